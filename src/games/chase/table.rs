//! A solved chase: its rules of play, and the clock laid over the sweep's answers.

use std::cell::OnceCell;
use std::sync::OnceLock;

use super::Arena;
use super::sweep::{Extent, Sweep};
use super::tiles::{Jumps, Spread};
use crate::control::{Cancelled, Control};
use crate::game::{Choice, Ending, Game, Move, Side, Status, Value};
use crate::grid::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub mouse: Cell,
    pub cat: Cell,
    pub mover: Side,
}

impl State {
    fn mover_cell(self) -> Cell {
        if self.mover == Side::First { self.mouse } else { self.cat }
    }
}

pub struct Table {
    arena: Arena,
    sweep: Sweep,
    single_steps: OnceLock<Jumps>,
    steps_to_cheese: OnceLock<Spread>,
}

impl Table {
    pub fn solve(arena: Arena, extent: Extent, control: &Control) -> Result<Self, Cancelled> {
        Ok(Self {
            sweep: Sweep::solve(&arena, extent, control)?,
            arena,
            single_steps: OnceLock::new(),
            steps_to_cheese: OnceLock::new(),
        })
    }

    /// The value of a setup, for no more work than that takes.
    pub fn verdict(arena: Arena, control: &Control) -> Result<Value, Cancelled> {
        let table = Self::solve(arena, Extent::Start, control)?;
        Ok(table.value(table.start(), 0))
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// Every start from which the mouse wins in time and `within` so many plies, but not at once.
    /// The longest wins come first, each with its plies.
    pub fn winning_starts(&self, within: u32) -> impl Iterator<Item = (State, u32)> {
        let longest = self.sweep.longest_mouse_win().min(within.min(self.arena.rules.turn_limit.into()).div_ceil(2));
        (2..=longest).rev().flat_map(|moves| self.sweep.mouse_wins_in(moves).map(move |state| (state, 2 * moves - 1)))
    }

    #[inline]
    fn ending(&self, state: State) -> Option<Ending> {
        if state.mouse == state.cat {
            Some(Ending::Caught(state.cat))
        } else if state.cat == self.arena.cheese {
            Some(Ending::Cheese(Side::Second))
        } else {
            (state.mouse == self.arena.cheese).then_some(Ending::Cheese(Side::First))
        }
    }

    /// The value if there were no turn limit.
    #[inline(always)]
    pub fn value_without_clock(&self, state: State) -> Value {
        match self.ending(state) {
            Some(Ending::Cheese(side)) => Value::Wins(side, 0),
            Some(_) => Value::Wins(Side::Second, 0),
            None => self.sweep.win(state).map_or(Value::OnTime, |(side, plies)| Value::Wins(side, plies)),
        }
    }

    /// Whether the mouse could not reach the cheese even with no cat.
    pub fn is_cut_off(&self, mouse: Cell) -> bool {
        mouse != self.arena.cheese && self.steps_to_cheese(mouse) == 0
    }

    fn steps_to_cheese(&self, from: Cell) -> u16 {
        self.steps_to_cheese.get_or_init(|| self.steps_to(self.arena.cheese)).at(self.sweep.tiling.locate(from))
    }

    fn steps_to(&self, cell: Cell) -> Spread {
        self.sweep.tiling.spread(cell, self.single_steps.get_or_init(|| self.sweep.tiling.jumps(1)))
    }
}

impl Game for Table {
    type State = State;

    fn start(&self) -> State {
        self.arena.start()
    }

    fn status(&self, state: State, ply: u32) -> Status {
        let out_of_time = (ply >= self.arena.rules.turn_limit.into()).then_some(Ending::OutOfTime);
        self.ending(state).or(out_of_time).map_or(Status::ToMove(state.mover), Status::Over)
    }

    #[inline]
    fn for_each_move(&self, state: State, mut visit: impl FnMut(Move)) {
        let (from, reach) = (state.mover_cell(), self.arena.rules.jump(state.mover));
        visit(Move::To(from));
        self.arena.walls.for_each_in_reach(from, reach, |cell| visit(Move::To(cell)));
    }

    #[inline]
    fn play(&self, state: State, play: Move) -> State {
        let (to, mover) = (play.cell().unwrap_or(state.mover_cell()), state.mover.other());
        match state.mover {
            Side::First => State { mouse: to, mover, ..state },
            Side::Second => State { cat: to, mover, ..state },
        }
    }

    #[inline]
    fn value(&self, state: State, ply: u32) -> Value {
        match self.value_without_clock(state) {
            Value::Wins(_, plies) if ply + plies > self.arena.rules.turn_limit.into() => Value::OnTime,
            value => value,
        }
    }

    /// Each side heads for what it is after: the mouse for the cheese, the cat for the mouse. Where
    /// the clock decides, each first plays as it would with no clock.
    #[inline]
    fn tie_break(&self, state: State) -> impl Fn(&Choice) -> i64 {
        let goal = if state.mover == Side::First { self.arena.cheese } else { state.mouse };
        // The way round the walls takes a search, which only a side with no forced win has need of.
        let steps_to_mouse = OnceCell::new();
        let is_winning = matches!(self.value_without_clock(state), Value::Wins(winner, _) if winner == state.mover);
        move |choice| {
            let cell = choice.play.cell().unwrap_or(goal);
            let steps_left = match state.mover {
                _ if is_winning => cell.steps_from(goal) as u16,
                Side::First => self.steps_to_cheese(cell),
                Side::Second => steps_to_mouse.get_or_init(|| self.steps_to(goal)).at(self.sweep.tiling.locate(cell)),
            };
            let without_clock = || self.value_without_clock(self.play(state, choice.play)).merit(state.mover);
            let merit = if choice.value == Value::OnTime { without_clock() } else { 0 };
            (-i64::from(merit) << 16) + i64::from(steps_left)
        }
    }
}
