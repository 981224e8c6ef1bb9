//! How any chase is played: with tiles, edges, several cats and several cheeses.

use std::cmp::Ordering;

use smallvec::SmallVec;

use crate::base::grid::{Cell, Direction, Size};
use crate::board::parts::{Mind, Part};
use crate::board::placing::{Beat, Hop, Placing};
use crate::board::terrain::{Leg, Place, Runner, Terrain};
use crate::board::{Board, Piece};
use crate::games::chase::GAME;
use crate::solver::game::{Ending, Game, Move, Side, Status};
use crate::solver::graph::Explorable;
use crate::solver::rules::{Packed, Rules};

/// The place of a cat that is not on the board.
pub const GONE: Place = 0x1fff;
/// States get a slot each while that takes no more than 128 MiB, of which only the used pages count.
const MOST_SLOTS: usize = 1 << 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub mouse: Place,
    pub cats: [Place; 3],
    /// A bit for each cheese that the mouse has yet to eat. With none left, it has won.
    pub cheeses: u8,
    pub gates_open: bool,
    pub mover: Side,
}

impl Packed for State {
    #[inline]
    fn pack(self) -> u64 {
        let flags =
            (self.mover as u64) << 9 | u64::from(self.gates_open) << 8 | u64::from(self.cheeses);
        let [first, second, third] = self.cats;
        [third, second, first, self.mouse]
            .into_iter()
            .fold(flags, |bits, place| bits << 13 | u64::from(place))
    }

    #[inline]
    fn unpack(bits: u64) -> Self {
        let place = |index: u32| (bits >> (13 * index)) as Place & GONE;
        Self {
            mouse: place(0),
            cats: [place(1), place(2), place(3)],
            cheeses: (bits >> 52) as u8,
            gates_open: bits >> 60 & 1 == 1,
            mover: Side::after((bits >> 61) as u32),
        }
    }
}

/// A finished chase.
#[derive(Clone, Debug)]
pub struct GeneralRules {
    pub terrain: Terrain,
    pub start: State,
    /// In reading order.
    pub cheeses: SmallVec<[Place; 8]>,
    pub needs_all: bool,
    pub mouse_jump: u16,
    /// Each cat's mind and jump.
    pub cats: SmallVec<[(Mind, u16); 3]>,
    /// Without any, a key changes nothing, and is left out of the state.
    pub has_gates: bool,
    pub turn_limit: u16,
}

impl GeneralRules {
    /// The board must have all its pieces.
    pub fn new(board: &Board, mouse_jump: u16, needs_all: bool, turn_limit: u16) -> Self {
        let terrain = Terrain::of(board);
        let place = |piece| board.find(piece).map_or(GONE, |cell| terrain.place(cell));
        let cheeses: SmallVec<_> = board
            .cheeses
            .iter()
            .map(|cell| terrain.place(cell))
            .collect();
        Self {
            start: State {
                mouse: place(Piece::Mouse),
                cats: [0, 1, 2].map(|index| place(Piece::Cat(index))),
                cheeses: u8::MAX >> (8 - cheeses.len()),
                gates_open: board.gates_open,
                mover: Side::First,
            },
            cheeses,
            needs_all,
            mouse_jump,
            cats: board.cats.iter().map(|cat| (cat.mind, cat.jump)).collect(),
            has_gates: board.has(Part::Gate),
            turn_limit,
            terrain,
        }
    }

    #[inline]
    pub fn has_clever_cat(&self) -> bool {
        matches!(self.cats.first(), Some((Mind::Clever, _)))
    }

    /// The bit of the cheese in a place, if there is one.
    #[inline(always)]
    fn cheese_at(&self, place: Place) -> u8 {
        self.cheeses
            .iter()
            .position(|&cheese| cheese == place)
            .map_or(0, |index| 1 << index)
    }

    #[inline(always)]
    fn presses_key(&self, leg: Leg) -> bool {
        self.has_gates && leg.rest != leg.from && self.terrain[leg.rest].is(Part::Key)
    }

    #[inline(always)]
    pub fn ending(&self, state: State) -> Option<Ending> {
        if state.cats.contains(&state.mouse) {
            Some(Ending::Caught(self.terrain[state.mouse].cell))
        } else if self.has_clever_cat() && state.cheeses & self.cheese_at(state.cats[0]) != 0 {
            Some(Ending::Cheese(Side::Second))
        } else {
            (state.cheeses == 0).then_some(Ending::Cheese(Side::First))
        }
    }

    /// The ways that the mover may go. A clockwork cat has no choice, which stands here as a stay.
    #[inline(always)]
    fn for_each_leg(&self, state: State, visit: impl FnMut(Leg)) {
        let (from, jump, runner) = match state.mover {
            Side::First => (state.mouse, self.mouse_jump, Runner::Mouse),
            Side::Second if self.has_clever_cat() => (state.cats[0], self.cats[0].1, Runner::Cat),
            Side::Second => (state.cats[0], 0, Runner::Cat),
        };
        self.terrain
            .for_each_leg(from, jump, runner, state.gates_open, visit);
    }

    #[inline(always)]
    fn after_mouse(&self, state: State, leg: Leg) -> State {
        let eaten = match self.cheese_at(leg.rest) {
            bit if bit == 0 || self.needs_all => bit,
            _ => u8::MAX,
        };
        State {
            mouse: leg.rest,
            cats: state.cats,
            cheeses: state.cheeses & !eaten,
            gates_open: state.gates_open != self.presses_key(leg),
            mover: Side::Second,
        }
    }

    #[inline(always)]
    pub fn for_each_mouse_move(&self, state: State, mut visit: impl FnMut(State)) {
        self.terrain.for_each_leg(
            state.mouse,
            self.mouse_jump,
            Runner::Mouse,
            state.gates_open,
            #[inline(always)]
            |leg| visit(self.after_mouse(state, leg)),
        );
    }

    /// The cats' whole reply. `watch` sees each beat of it, with the state after that.
    #[inline(always)]
    pub fn after_cats(
        &self,
        mut state: State,
        clever: Leg,
        mut watch: impl FnMut(&[Leg; 3], State),
    ) -> State {
        state.mover = Side::First;
        if clever.rest != clever.from {
            let legs = [clever, Leg::stay(state.cats[1]), Leg::stay(state.cats[2])];
            state = self.after_beat(state, &legs);
            watch(&legs, state);
            if self.cats.len() == 1 || self.ending(state).is_some() {
                return state;
            }
        }
        // One cat is by far the most usual, and has nobody to meet.
        if let [(mind, jump)] = self.cats[..] {
            for _ in 0..if mind == Mind::Clever { 0 } else { jump } {
                let Some(leg) = self.clockwork_step(state.cats[0], mind, state) else {
                    break;
                };
                state.cats[0] = leg.rest;
                state.gates_open ^= self.presses_key(leg);
                watch(&[leg, Leg::stay(GONE), Leg::stay(GONE)], state);
                if leg.rest == state.mouse {
                    break;
                }
            }
            return state;
        }
        for step in 0.. {
            let mut legs = state.cats.map(Leg::stay);
            let mut has_moved = false;
            for (leg, &(mind, jump)) in legs.iter_mut().zip(&self.cats) {
                if mind != Mind::Clever
                    && step < jump
                    && leg.from != GONE
                    && let Some(taken) = self.clockwork_step(leg.from, mind, state)
                {
                    *leg = taken;
                    has_moved = true;
                }
            }
            if !has_moved {
                break;
            }
            state = self.after_beat(state, &legs);
            watch(&legs, state);
            if state.cats.contains(&state.mouse) {
                break;
            }
        }
        state
    }

    #[inline(always)]
    fn clockwork_step(&self, from: Place, mind: Mind, state: State) -> Option<Leg> {
        let towards = |order, less, more| match order {
            Ordering::Less => self.terrain.step(from, less, Runner::Cat, state.gates_open),
            Ordering::Greater => self.terrain.step(from, more, Runner::Cat, state.gates_open),
            Ordering::Equal => None,
        };
        let cat = self.terrain[from].cell;
        let mouse = self.terrain[state.mouse].cell;
        let across = || towards(mouse.col.cmp(&cat.col), Direction::Left, Direction::Right);
        let down = || towards(mouse.row.cmp(&cat.row), Direction::Up, Direction::Down);
        if mind == Mind::Across {
            across().or_else(down)
        } else {
            down().or_else(across)
        }
    }

    /// The gates turn once however many keys are pressed, and of cats that meet the earliest stays.
    #[inline(always)]
    fn after_beat(&self, state: State, legs: &[Leg; 3]) -> State {
        let [first, second, third] = legs.map(|leg| leg.rest);
        State {
            cats: [
                first,
                if second == first { GONE } else { second },
                if third == first || third == second {
                    GONE
                } else {
                    third
                },
            ],
            gates_open: state.gates_open != legs.iter().any(|&leg| self.presses_key(leg)),
            ..state
        }
    }

    #[inline(always)]
    fn after(&self, state: State, leg: Leg) -> State {
        match state.mover {
            Side::First => self.after_mouse(state, leg),
            Side::Second => self.after_cats(state, leg, |_, _| {}),
        }
    }

    /// The most direct of the legs that end in a move's cell.
    fn leg_of(&self, state: State, play: Move) -> Leg {
        let length = |leg: Leg| {
            self.terrain[leg.from]
                .cell
                .steps_from(self.terrain[leg.stop].cell)
        };
        let rank = |leg: Leg| {
            (
                Some(self.terrain[leg.rest].cell) != play.cell(),
                leg.stop != leg.rest,
                length(leg),
            )
        };
        let mut legs = SmallVec::<[Leg; 32]>::new();
        self.for_each_leg(state, |leg| legs.push(leg));
        legs.into_iter()
            .min_by_key(|&leg| rank(leg))
            .expect("a stay is always there")
    }

    fn hop(&self, piece: Piece, leg: Leg) -> Option<Hop> {
        (leg.from != leg.stop).then(|| {
            let [from, stop, rest] =
                [leg.from, leg.stop, leg.rest].map(|place| self.terrain[place].cell);
            Hop {
                piece,
                from,
                stop,
                rest,
            }
        })
    }
}

impl Rules for GeneralRules {
    type State = State;
    const GAME: &'static Game = &GAME;

    fn start(&self) -> State {
        self.start
    }

    #[inline(always)]
    fn status(&self, state: State, _ply: u32) -> Status {
        self.ending(state)
            .map_or(Status::ToMove(state.mover), Status::Over)
    }

    fn turn_limit(&self) -> Option<u16> {
        Some(self.turn_limit)
    }

    fn for_each_move(&self, state: State, visit: impl FnMut(Move)) {
        let mut cells = SmallVec::<[Cell; 32]>::new();
        self.for_each_successor(state, |next| {
            let cell = self.terrain[if state.mover == Side::First {
                next.mouse
            } else {
                next.cats[0]
            }]
            .cell;
            if !cells.contains(&cell) {
                cells.push(cell);
            }
        });
        cells.into_iter().map(Move::To).for_each(visit);
    }

    fn play(&self, state: State, play: Move) -> State {
        self.after(state, self.leg_of(state, play))
    }

    fn start_with(&self, piece: Piece, cell: Cell) -> State {
        let mut start = self.start;
        match piece {
            Piece::Cat(index) => start.cats[index] = self.terrain.place(cell),
            _ => start.mouse = self.terrain.place(cell),
        }
        start
    }

    fn board_size(&self) -> Size {
        self.terrain.size()
    }

    fn placing(&self, state: State) -> Placing {
        let cell = |place| (place != GONE).then(|| self.terrain[place].cell);
        Placing {
            mouse: cell(state.mouse),
            cats: state.cats.map(cell),
            eaten: if self.needs_all {
                self.start.cheeses & !state.cheeses
            } else {
                0
            },
            gates_open: state.gates_open,
        }
    }

    fn beats(&self, state: State, play: Move) -> Vec<Beat> {
        let leg = self.leg_of(state, play);
        if state.mover == Side::First {
            let after = self.placing(self.after_mouse(state, leg));
            return vec![Beat {
                hops: Vec::from_iter(self.hop(Piece::Mouse, leg)),
                after,
            }];
        }
        let mut beats = Vec::new();
        self.after_cats(state, leg, |legs, after| {
            let hops = (0..)
                .zip(legs)
                .filter_map(|(index, &leg)| self.hop(Piece::Cat(index), leg));
            beats.push(Beat {
                hops: hops.collect(),
                after: self.placing(after),
            });
        });
        beats
    }

    fn step(&self, state: State, direction: Direction) -> Option<Move> {
        let leg = self
            .terrain
            .step(state.mouse, direction, Runner::Mouse, state.gates_open)?;
        Some(Move::To(self.terrain[leg.rest].cell))
    }
}

impl GeneralRules {
    /// How many ways the cheeses and the gates can be, and which of them a state has.
    #[inline(always)]
    pub fn phase(&self, state: State) -> (usize, usize) {
        let (count, cheeses) = if self.needs_all {
            (1 << self.cheeses.len(), usize::from(state.cheeses))
        } else {
            (2, usize::from(state.cheeses != 0))
        };
        let gates = 1 + usize::from(self.has_gates);
        (
            count * gates,
            cheeses * gates + usize::from(self.has_gates && state.gates_open),
        )
    }
}

impl Explorable for GeneralRules {
    const ADVICE: &'static str =
        "take away a cat or a cheese, shorten a jump or make the board smaller";

    #[inline(always)]
    fn for_each_successor(&self, state: State, mut visit: impl FnMut(State)) {
        match state.mover {
            Side::First => self.for_each_mouse_move(state, visit),
            Side::Second => {
                self.for_each_leg(state, |leg| visit(self.after_cats(state, leg, |_, _| {})))
            }
        }
    }

    fn slots(&self) -> Option<usize> {
        let slots = 2 * self.phase(self.start).0 * self.terrain.size().area().pow(2);
        (self.cats.len() == 1 && slots <= MOST_SLOTS).then_some(slots)
    }

    #[inline(always)]
    fn slot(&self, state: State) -> usize {
        let area = self.terrain.size().area();
        let layer = 2 * self.phase(state).1 + state.mover as usize;
        (layer * area + usize::from(state.cats[0])) * area + usize::from(state.mouse)
    }
}

/// The same chase with no cat about.
pub struct Alone(pub GeneralRules);

impl Alone {
    #[inline]
    pub fn state(state: State) -> State {
        State {
            cats: [GONE; 3],
            mover: Side::First,
            ..state
        }
    }
}

impl Rules for Alone {
    type State = State;
    const GAME: &'static Game = &GAME;

    fn start(&self) -> State {
        Self::state(self.0.start)
    }

    fn status(&self, state: State, _ply: u32) -> Status {
        self.0.status(state, 0)
    }

    fn for_each_move(&self, state: State, visit: impl FnMut(Move)) {
        self.0.for_each_move(state, visit);
    }

    fn play(&self, state: State, play: Move) -> State {
        Self::state(self.0.play(state, play))
    }
}

impl Explorable for Alone {
    fn for_each_successor(&self, state: State, mut visit: impl FnMut(State)) {
        self.0
            .for_each_successor(state, |next| visit(Self::state(next)));
    }

    fn slots(&self) -> Option<usize> {
        Some(self.0.phase(self.0.start).0 * self.0.terrain.size().area())
    }

    fn slot(&self, state: State) -> usize {
        self.0.phase(state).1 * self.0.terrain.size().area() + usize::from(state.mouse)
    }
}
