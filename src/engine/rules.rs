//! What can be played in a puzzle. None of it needs the puzzle to be solved.

use std::any::Any;
use std::hash::Hash;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use crate::base::grid::{Cell, Size};
use crate::engine::game::{Game, Move, Side, Status};

/// A state that fits a word, so that one type can hold that of any game.
pub trait Packed: Copy + Eq + Hash {
    fn pack(self) -> u64;
    fn unpack(bits: u64) -> Self;
}

impl Packed for Cell {
    #[inline]
    fn pack(self) -> u64 {
        u64::from(self.row) << 16 | u64::from(self.col)
    }

    #[inline]
    fn unpack(bits: u64) -> Self {
        Self::new((bits >> 16) as u16, bits as u16)
    }
}

/// The rules of one complete puzzle. `ply` is always the number of plies played to reach `state`.
pub trait Rules: Send + Sync + RefUnwindSafe + 'static {
    /// A position without its clock.
    type State: Packed;
    const GAME: &'static Game;

    fn start(&self) -> Self::State;

    fn status(&self, state: Self::State, ply: u32) -> Status;

    /// Visits each legal move of a position in which the game goes on.
    fn for_each_move(&self, state: Self::State, visit: impl FnMut(Move));

    /// The position after a move, which must be legal.
    fn play(&self, state: Self::State, play: Move) -> Self::State;

    /// A game without a board has no cells.
    fn board_size(&self) -> Size {
        Size::new(0, 0)
    }

    /// Where a side's piece stands, in a game that has one.
    fn cell_of(&self, _state: Self::State, _side: Side) -> Option<Cell> {
        None
    }
}

/// [`Rules`] with the game's type taken away.
trait AnyRules: Any + Send + Sync + RefUnwindSafe {
    fn game(&self) -> &'static Game;
    fn board_size(&self) -> Size;
    fn status(&self, state: u64, ply: u32) -> Status;
    fn for_each_move(&self, state: u64, visit: &mut dyn FnMut(Move));
    fn after(&self, state: u64, moves: &[Move]) -> u64;
    fn cell_of(&self, state: u64, side: Side) -> Option<Cell>;
}

impl<R: Rules> AnyRules for R {
    fn game(&self) -> &'static Game {
        R::GAME
    }

    fn board_size(&self) -> Size {
        Rules::board_size(self)
    }

    fn status(&self, state: u64, ply: u32) -> Status {
        Rules::status(self, Packed::unpack(state), ply)
    }

    fn for_each_move(&self, state: u64, visit: &mut dyn FnMut(Move)) {
        Rules::for_each_move(self, Packed::unpack(state), visit);
    }

    fn after(&self, state: u64, moves: &[Move]) -> u64 {
        moves
            .iter()
            .fold(Packed::unpack(state), |state, &play| self.play(state, play))
            .pack()
    }

    fn cell_of(&self, state: u64, side: Side) -> Option<Cell> {
        Rules::cell_of(self, Packed::unpack(state), side)
    }
}

/// A point in a game of any kind, as far as the rules alone know it.
#[derive(Clone)]
pub struct Situation {
    rules: Arc<dyn AnyRules>,
    state: u64,
    ply: u32,
}

impl Situation {
    pub fn start<R: Rules>(rules: Arc<R>) -> Self {
        Self {
            state: rules.start().pack(),
            rules,
            ply: 0,
        }
    }

    pub fn game(&self) -> &'static Game {
        self.rules.game()
    }

    pub fn board_size(&self) -> Size {
        self.rules.board_size()
    }

    /// The same for two situations of a puzzle whose pieces or cards lie alike.
    pub fn key(&self) -> u64 {
        self.state
    }

    /// The state in its own type, for the code of one game.
    pub fn state<R: Rules>(&self) -> Option<R::State> {
        (&*self.rules as &dyn Any)
            .is::<R>()
            .then(|| Packed::unpack(self.state))
    }

    pub fn ply(&self) -> u32 {
        self.ply
    }

    pub fn status(&self) -> Status {
        self.rules.status(self.state, self.ply)
    }

    pub fn to_move(&self) -> Option<Side> {
        if let Status::ToMove(side) = self.status() {
            Some(side)
        } else {
            None
        }
    }

    pub fn allows(&self, play: Move) -> bool {
        let mut is_listed = false;
        self.rules
            .for_each_move(self.state, &mut |other| is_listed |= other == play);
        is_listed && self.to_move().is_some()
    }

    /// The situation after some moves, which must be legal.
    pub fn after(&self, moves: &[Move]) -> Self {
        Self {
            rules: Arc::clone(&self.rules),
            state: self.rules.after(self.state, moves),
            ply: self.ply + moves.len() as u32,
        }
    }

    pub fn cell_of(&self, side: Side) -> Option<Cell> {
        self.rules.cell_of(self.state, side)
    }
}
