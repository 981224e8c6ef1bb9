//! How a classic chase is played: the form that the bit sweeps take, and the tests hold against the
//! [general rules](crate::games::level::rules).

use crate::base::grid::{Cell, CellSet, Size};
use crate::board::Piece;
use crate::board::placing::Placing;
use crate::games::facts;
use crate::solver::game::{Ending, Game, Move, Side, Status};
use crate::solver::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleSet {
    pub cat_jump: u16,
    pub mouse_jump: u16,
    pub turn_limit: u16,
}

impl Default for RuleSet {
    fn default() -> Self {
        Self {
            cat_jump: 1,
            mouse_jump: 2,
            turn_limit: 1000,
        }
    }
}

impl RuleSet {
    pub fn jump(self, side: Side) -> u16 {
        match side {
            Side::First => self.mouse_jump,
            Side::Second => self.cat_jump,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State {
    pub cat: Cell,
    pub mouse: Cell,
    pub mover: Side,
}

impl State {
    fn mover_cell(self) -> Cell {
        if self.mover == Side::First {
            self.mouse
        } else {
            self.cat
        }
    }
}

/// A chase with all three pieces, each on a floor cell of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arena {
    pub walls: CellSet,
    pub mouse: Cell,
    pub cat: Cell,
    pub cheese: Cell,
    pub rules: RuleSet,
}

impl Arena {
    pub fn new(walls: CellSet, [mouse, cat, cheese]: [Cell; 3], rules: RuleSet) -> Self {
        Self {
            walls,
            mouse,
            cat,
            cheese,
            rules,
        }
    }

    pub fn has_piece(&self, cell: Cell) -> bool {
        [self.mouse, self.cat, self.cheese].contains(&cell)
    }

    #[inline]
    pub fn ending(&self, state: State) -> Option<Ending> {
        if state.mouse == state.cat {
            Some(Ending::Caught(state.cat))
        } else if state.cat == self.cheese {
            Some(Ending::Arrived(Side::Second))
        } else {
            (state.mouse == self.cheese).then_some(Ending::Arrived(Side::First))
        }
    }
}

impl Rules for Arena {
    type State = State;

    fn game(&self) -> &'static Game {
        &facts::CHASE
    }

    fn start(&self) -> State {
        State {
            mouse: self.mouse,
            cat: self.cat,
            mover: Side::First,
        }
    }

    fn status(&self, state: State, _ply: u32) -> Status {
        self.ending(state)
            .map_or(Status::ToMove(state.mover), Status::Over)
    }

    fn turn_limit(&self) -> Option<u16> {
        Some(self.rules.turn_limit)
    }

    #[inline]
    fn for_each_move(&self, state: State, mut visit: impl FnMut(Move)) {
        let (from, reach) = (state.mover_cell(), self.rules.jump(state.mover));
        visit(Move::To(from));
        self.walls
            .for_each_in_reach(from, reach, |cell| visit(Move::To(cell)));
    }

    #[inline]
    fn play(&self, state: State, play: Move) -> State {
        let (to, mover) = (
            play.cell().unwrap_or(state.mover_cell()),
            state.mover.other(),
        );
        match state.mover {
            Side::First => State {
                mouse: to,
                mover,
                ..state
            },
            Side::Second => State {
                cat: to,
                mover,
                ..state
            },
        }
    }

    fn start_with(&self, piece: Piece, cell: Cell) -> State {
        match piece {
            Piece::Cat(_) => State {
                cat: cell,
                ..self.start()
            },
            _ => State {
                mouse: cell,
                ..self.start()
            },
        }
    }

    fn board_size(&self) -> Size {
        self.walls.size()
    }

    fn placing(&self, state: State) -> Placing {
        Placing {
            mouse: Some(state.mouse),
            cats: std::array::from_fn(|index| (index == 0).then_some(state.cat)),
            ..Placing::default()
        }
    }
}
