//! A designer's questions about a board: how many solutions it has, where they part, and what it would be without
//! each part. The turn limit plays no part in any of them.

use rustc_hash::FxHashMap;

use super::describe;
use crate::base::control::{Cancelled, Control};
use crate::base::text;
use crate::games::level::Level;
use crate::games::level::forward_search::ForwardSearch;
use crate::games::level::measures::Survey;
use crate::games::level::omission::Omission;
use crate::games::level::plans::MOST_COUNTED;
use crate::games::level::rules::LevelRules;
use crate::games::puzzle::Puzzle;
use crate::games::setup::Setup;
use crate::solver::error::unless_too_large;
use crate::solver::game::{Move, Side, Value};
use crate::solver::line::Line;
use crate::solver::position::Position;
use crate::solver::table::Extent;

/// The moves of a position that are as good as its best.
fn best_moves(position: &Position) -> Vec<Move> {
    let (value, choices) = (position.value(), position.moves());
    choices
        .iter()
        .filter(|choice| choice.value == value)
        .map(|choice| choice.play)
        .collect()
}

/// How many shortest solutions there are, or any figure past [`MOST_COUNTED`]. `None` against a clever cat, and in a
/// number game.
pub fn count_solutions(start: &Position, control: &Control) -> Result<Option<u64>, Cancelled> {
    let start = start.without_clock();
    if !start.game().is_solitaire {
        return Ok(None);
    }
    let Value::Wins(Side::First, plies) = start.value() else {
        return Ok(Some(0));
    };
    // The positions that shortest ways are in after so many plies, with the number of ways to each.
    let (mut reached, mut count) = (vec![(start, 1)], 1);
    for _ in 0..plies {
        control.check()?;
        let mut next = FxHashMap::default();
        for (position, ways) in reached {
            for play in best_moves(&position) {
                let after = position.after(&[play]);
                next.entry(after.situation().key()).or_insert((after, 0)).1 += ways;
            }
        }
        reached = next.into_values().collect();
        // Each of these ways goes on to a solution, so the count never falls.
        count = reached.iter().map(|(_, ways)| ways).sum();
        if count > MOST_COUNTED {
            break;
        }
    }
    Ok(Some(count))
}

/// Where a rival leaves a line.
#[derive(Clone, Debug)]
pub struct Fork {
    pub position: Position,
    /// The line's own move, and the rival's.
    pub moves: [Move; 2],
    pub rival: Line,
}

impl Fork {
    /// `None` if they never differ.
    pub fn between(line: &Line, rival: Line) -> Option<Self> {
        let differs = |((_, own), other): &((Position, Move), &Move)| own != *other;
        let ((position, own), &other) = line.steps().zip(&rival.moves).find(differs)?;
        Some(Self {
            position,
            moves: [own, other],
            rival,
        })
    }

    /// Where another plan leaves a shortest solution of a level.
    pub fn of_plans(solution: &Line, control: &Control) -> Result<Option<Self>, Cancelled> {
        let Some(survey) = Survey::of(&solution.from, control)? else {
            return Ok(None);
        };
        let rival = survey.rival_of(solution, control)?;
        Ok(rival.and_then(|rival| Self::between(solution, rival)))
    }

    /// "On move 5, d4 in place of c3 wins in 12 moves."
    pub fn sentence(&self) -> String {
        let game = self.position.game();
        let when = text::capitalised(&describe::moment(game, self.position.ply() + 1));
        let [own, other] = self
            .moves
            .map(|play| describe::play_as_noun(&self.position, play));
        let length = describe::length(game, self.rival.end.ply());
        format!("{when}, {other} in place of {own} wins in {length}.")
    }
}

/// What is left of a puzzle once something is taken away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Without {
    /// The mouse's own moves in best play.
    Moves(u32),
    Lost,
    /// A board can have more positions without its cat than with it.
    TooLarge,
}

impl Without {
    /// For each of a puzzle's [omissions](Omission::all). It `shows` what it has after each.
    pub fn each(
        puzzle: &Puzzle,
        control: &Control,
        show: impl Fn(&[(Omission, Self)]),
    ) -> Result<Vec<(Omission, Self)>, Cancelled> {
        let mut found = Vec::new();
        if let Some(level) = puzzle.level() {
            for omission in Omission::all(&level.board) {
                found.push((omission, Self::of(level, omission, control)?));
                show(&found);
            }
        }
        Ok(found)
    }

    /// The puzzle must be finished.
    pub fn of(level: &Level, omission: Omission, control: &Control) -> Result<Self, Cancelled> {
        let rules = omission.left_of(&LevelRules::of(level));
        // With no cat to cut it short a board can be vast, and a table of it would keep every move.
        if ForwardSearch::suits(&rules) {
            let search = ForwardSearch::default().shortest_win(&rules, control);
            return Ok(unless_too_large(search)?.map_or(Self::TooLarge, Self::from_moves));
        }
        let start = rules.level().try_solve(Extent::Start, control)?;
        Ok(start.as_ref().map_or(Self::TooLarge, Self::from_start))
    }

    pub fn from_start(start: &Position) -> Self {
        Self::from_moves(start.moves_to_win())
    }

    fn from_moves(moves: Option<u32>) -> Self {
        moves.map_or(Self::Lost, Self::Moves)
    }

    pub fn words(self, is_solitaire: bool) -> String {
        match self {
            Self::Moves(moves) => text::count(moves, "move", "moves"),
            Self::Lost if is_solitaire => "no solution".into(),
            Self::Lost => "the cat wins".into(),
            Self::TooLarge => "too large to solve".into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing;

    proptest! {
        #![proptest_config(testing::cases(60))]

        #[test]
        fn what_is_left_is_won_as_its_own_table_says(puzzle in testing::general(5)) {
            for (omission, left) in Without::each(&puzzle, &Control::default(), |_| {}).unwrap() {
                let rest = Puzzle::from(omission.apply(puzzle.level().unwrap()));
                prop_assert_eq!(left, Without::from_start(&rest.solve().unwrap()));
            }
        }
    }

    #[test]
    fn the_search_without_a_cat_can_be_cancelled() {
        let control = Control::default();
        control.cancel();
        let left = Without::of(&Level::fenced_blank(), Omission::Cat(0), &control);
        assert_eq!(left, Err(Cancelled));
    }
}
