//! The rules that a board has only at times: a turn limit with a cat, "any or all" with several cheeses, and how
//! the gates start with a gate. An edit that takes such a thing away for a while must not change its rule.

use crate::board::parts::Part;
use crate::games::puzzle::Puzzle;

/// `None` for a rule that is moot.
#[derive(Clone, Copy, Debug, Default)]
pub struct MootRules {
    turn_limit: Option<u16>,
    needs_all: Option<bool>,
    gates_open: Option<bool>,
}

impl MootRules {
    fn of(puzzle: &Puzzle) -> Self {
        let (board, turn_limit, needs_all) = match puzzle {
            Puzzle::Chase(chase) => (&chase.board, Some(chase.turn_limit), chase.needs_all),
            Puzzle::Maze(maze) => (&maze.board, None, maze.needs_all),
            Puzzle::Numbers(_) => return Self::default(),
        };
        Self {
            turn_limit,
            needs_all: board.cheeses.iter().nth(1).map(|_| needs_all),
            gates_open: board.has(Part::Gate).then_some(board.gates_open),
        }
    }

    /// Remembers the rules of the `old` puzzle, and gives the `new` one those that have come to matter again.
    pub fn carry_over(&mut self, old: &Puzzle, new: &mut Puzzle) {
        let (before, after) = (Self::of(old), Self::of(new));
        fn carried<T: Copy>(
            known: &mut Option<T>,
            before: Option<T>,
            after: Option<T>,
        ) -> Option<T> {
            *known = before.or(*known);
            known.filter(|_| before.is_none() && after.is_some())
        }
        let turn_limit = carried(&mut self.turn_limit, before.turn_limit, after.turn_limit);
        let needs_all = carried(&mut self.needs_all, before.needs_all, after.needs_all);
        let gates_open = carried(&mut self.gates_open, before.gates_open, after.gates_open);
        let (board, own_needs_all) = match new {
            Puzzle::Chase(chase) => {
                chase.turn_limit = turn_limit.unwrap_or(chase.turn_limit);
                (&mut chase.board, &mut chase.needs_all)
            }
            Puzzle::Maze(maze) => (&mut maze.board, &mut maze.needs_all),
            Puzzle::Numbers(_) => return,
        };
        *own_needs_all = needs_all.unwrap_or(*own_needs_all);
        board.gates_open = gates_open.unwrap_or(board.gates_open);
    }
}
