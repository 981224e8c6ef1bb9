//! What can be played in a puzzle. None of it needs the puzzle to be solved.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::game::{Clock, Game, Move, Side, Status};
use super::key::{GameState, Key};
use crate::base::grid::{Cell, Direction, Size};
use crate::board::Piece;
use crate::board::placing::{Beat, Hop, Placing};

/// The rules of one complete puzzle. `ply` is always the number of plies played to reach `state`.
pub trait Rules: Send + Sync + RefUnwindSafe + 'static {
    /// A position without its clock.
    type State: GameState;

    fn game(&self) -> &'static Game;

    fn start(&self) -> Self::State;

    /// The clock plays no part: a [`Situation`] lays that over the rules.
    fn status(&self, state: Self::State, ply: u32) -> Status;

    /// The ply by which the first side must have won, in a game with a clock.
    fn turn_limit(&self) -> Option<u16> {
        None
    }

    /// Visits each legal move of a position in which the game goes on.
    fn for_each_move(&self, state: Self::State, visit: impl FnMut(Move));

    /// The position after a move, which must be legal.
    fn play(&self, state: Self::State, play: Move) -> Self::State;

    /// A game without a board has no cells.
    fn board_size(&self) -> Size {
        Size::new(0, 0)
    }

    /// A game without a board has no pieces.
    fn placing(&self, _state: Self::State) -> Placing {
        Placing::default()
    }

    /// The start with the mouse or a cat in another cell, in a game whose tables can hold such [starts](super::table::Extent::Starts).
    fn start_with(&self, _piece: Piece, _cell: Cell) -> Self::State {
        self.start()
    }

    /// The running score, in a game that keeps one.
    fn score(&self, _state: Self::State) -> Option<u32> {
        None
    }

    /// How the pieces get where a legal move takes them.
    fn beats(&self, state: Self::State, play: Move) -> Vec<Beat> {
        vec![Beat::between(
            self.placing(state.clone()),
            self.placing(self.play(state, play)),
        )]
    }

    /// The move that a single step of the mouse would be. It need not be legal.
    fn step(&self, state: Self::State, direction: Direction) -> Option<Move> {
        self.board_size()
            .step(self.placing(state).mouse?, direction)
            .map(Move::To)
    }
}

/// [`Rules`] with the game's type taken away.
trait AnyRules: Send + Sync + RefUnwindSafe {
    fn game(&self) -> &'static Game;
    fn board_size(&self) -> Size;
    fn status(&self, state: &Key, ply: u32) -> Status;
    fn for_each_move(&self, state: &Key, visit: &mut dyn FnMut(Move));
    fn after(&self, state: &Key, moves: &[Move]) -> Key;
    fn placing(&self, state: &Key) -> Placing;
    fn start_with(&self, piece: Piece, cell: Cell) -> Key;
    fn score(&self, state: &Key) -> Option<u32>;
    fn beats(&self, state: &Key, play: Move) -> Vec<Beat>;
    fn step(&self, state: &Key, direction: Direction) -> Option<Move>;
}

impl<R: Rules> AnyRules for R {
    fn game(&self) -> &'static Game {
        Rules::game(self)
    }

    fn board_size(&self) -> Size {
        Rules::board_size(self)
    }

    fn status(&self, state: &Key, ply: u32) -> Status {
        Rules::status(self, state.get(), ply)
    }

    fn for_each_move(&self, state: &Key, visit: &mut dyn FnMut(Move)) {
        Rules::for_each_move(self, state.get(), visit);
    }

    fn after(&self, state: &Key, moves: &[Move]) -> Key {
        Key::new(
            moves
                .iter()
                .fold(state.get(), |state, &play| self.play(state, play)),
        )
    }

    fn placing(&self, state: &Key) -> Placing {
        Rules::placing(self, state.get())
    }

    fn start_with(&self, piece: Piece, cell: Cell) -> Key {
        Key::new(Rules::start_with(self, piece, cell))
    }

    fn score(&self, state: &Key) -> Option<u32> {
        Rules::score(self, state.get())
    }

    fn beats(&self, state: &Key, play: Move) -> Vec<Beat> {
        Rules::beats(self, state.get(), play)
    }

    fn step(&self, state: &Key, direction: Direction) -> Option<Move> {
        Rules::step(self, state.get(), direction)
    }
}

/// A point in a game of any kind, as far as the rules alone know it.
#[derive(Clone)]
pub struct Situation {
    rules: Arc<dyn AnyRules>,
    state: Key,
    ply: u32,
    clock: Clock,
}

impl Situation {
    pub fn start<R: Rules>(rules: Arc<R>) -> Self {
        Self {
            state: Key::new(rules.start()),
            clock: Clock::new(rules.turn_limit()),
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
    pub fn key(&self) -> Key {
        self.state.clone()
    }

    /// The state in its own type, for the code of its game.
    pub fn state<S: GameState>(&self) -> S {
        self.state.get()
    }

    pub fn ply(&self) -> u32 {
        self.ply
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    pub fn without_clock(&self) -> Self {
        Self {
            clock: Clock::new(None),
            ..self.clone()
        }
    }

    pub fn status(&self) -> Status {
        self.clock
            .status(self.rules.status(&self.state, self.ply), self.ply)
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
            .for_each_move(&self.state, &mut |other| is_listed |= other == play);
        is_listed && self.to_move().is_some()
    }

    /// The situation after some moves, which must be legal.
    pub fn after(&self, moves: &[Move]) -> Self {
        Self {
            rules: Arc::clone(&self.rules),
            state: self.rules.after(&self.state, moves),
            ply: self.ply + moves.len() as u32,
            clock: self.clock,
        }
    }

    /// The plies that take the mouse through some stops, with the replies of clockwork cats, as far as they are legal.
    pub fn turns_to(&self, stops: &[Cell]) -> Vec<Move> {
        let (mut here, mut moves) = (self.clone(), Vec::new());
        for play in stops.iter().copied().map(Move::To) {
            if !here.allows(play) {
                break;
            }
            here = here.after(&[play]);
            moves.push(play);
            if let Some(reply) = here.forced_reply() {
                here = here.after(&[reply]);
                moves.push(reply);
            }
        }
        moves
    }

    /// The move of clockwork cats, if it is their turn.
    pub fn forced_reply(&self) -> Option<Move> {
        let is_due = self.game().is_solitaire && self.to_move() == Some(Side::Second);
        if is_due { self.moves().pop() } else { None }
    }

    /// Each legal move, in no order of merit.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.to_move().is_some() {
            self.rules
                .for_each_move(&self.state, &mut |play| moves.push(play));
        }
        moves
    }

    /// The situation after a legal move, and after any reply that is forced.
    pub fn after_turn(&self, play: Move) -> Self {
        let moved = self.after(&[play]);
        moved.after(moved.forced_reply().as_slice())
    }

    /// The start, with the mouse or a cat in another cell.
    pub fn start_with(&self, piece: Piece, cell: Cell) -> Self {
        Self {
            rules: Arc::clone(&self.rules),
            state: self.rules.start_with(piece, cell),
            ply: 0,
            clock: self.clock,
        }
    }

    /// The mouse's cell, or the first cat's.
    pub fn cell_of(&self, side: Side) -> Option<Cell> {
        let placing = self.placing();
        match side {
            Side::First => placing.mouse,
            Side::Second => placing.cats[0],
        }
    }

    pub fn score(&self) -> Option<u32> {
        self.rules.score(&self.state)
    }

    pub fn placing(&self) -> Placing {
        self.rules.placing(&self.state)
    }

    /// How the pieces get where a legal move takes them.
    pub fn beats(&self, play: Move) -> Vec<Beat> {
        self.rules.beats(&self.state, play)
    }

    /// The runs of a legal move that are worth drawing. A cat that goes out and comes straight back has stayed put.
    pub fn hops(&self, play: Move) -> Vec<Hop> {
        let (before, after) = (self.placing(), self.after(&[play]).placing());
        let has_moved = |hop: &Hop| !matches!(hop.piece, Piece::Cat(index) if before.cats[index] == after.cats[index]);
        self.beats(play)
            .into_iter()
            .flat_map(|beat| beat.hops)
            .filter(has_moved)
            .collect()
    }

    /// The move that is a single step of the mouse, if it may take one that way now.
    pub fn step(&self, direction: Direction) -> Option<Move> {
        let play = self.rules.step(&self.state, direction)?;
        (self.to_move() == Some(Side::First) && self.allows(play)).then_some(play)
    }
}
