//! Backward induction for one clever cat among any parts but crates, on 64 positions at a time.
//!
//! Where a piece can go does not depend on where the other one is. So each side has a matrix of bits: a
//! *row* for each place of its own piece in each [phase](LevelRules::phases), and a column for each place of
//! the other piece. A move leads from one row to another, whatever ice, tunnels or arrows lie between.
//!
//! ```text
//!                      the cat on  a1 b1 c1 …
//! the mouse has gone to b2          1  0  1      the cat, to move, has lost
//! the mouse has gone to c2          1  1  0
//!                                  ─────────
//! the mouse, with these two moves   1  1  1      wins: OR of the rows that its moves lead to
//! ```
//!
//! A side that loses needs every move to be bad, which is an AND. What one ply settles is then transposed,
//! and the other side goes on from it. Only the words that have changed are looked at.

mod bits;
mod levels;
mod moves;

use bits::{Bits, Changes, Shape};
pub use levels::Levels;
use moves::Moves;

use super::rules::LevelRules;
use super::state::State;
use crate::base::control::{Cancelled, Control};
use crate::board::Piece;
use crate::board::parts::Mind;
use crate::solver::game::Side;

/// These take 400 MB.
const MOST_POSITIONS: usize = 200_000_000;

pub struct Matrices {
    shape: Shape,
    /// By mover, as all that follows.
    moves: [Moves; 2],
    /// By position: the plies to the end, or 0 if neither side forces one. The mover wins if they are odd.
    plies: [Vec<u16>; 2],
    /// Where a move of the mouse is caught at once, or by the reply.
    unsafe_moves: Bits,
}

/// What one side's positions need while they are being settled.
struct Half<'a> {
    moves: &'a Moves,
    /// The positions that go on, and have no value yet.
    open: Bits,
    /// By the row that a move leads to: where the other side then wins.
    bad: Bits,
    /// Room for the positions that a ply may settle, in one strip.
    touched: Changes,
}

impl Matrices {
    /// How many positions they would hold for a board of so many cells and phases, unless that is too many.
    pub fn positions(area: usize, phases: usize) -> Option<usize> {
        Some(2 * Shape::new(area, phases).positions()).filter(|&count| count <= MOST_POSITIONS)
    }

    pub fn suit(rules: &LevelRules) -> bool {
        // Every field is named, so that a new rule cannot reach a solver that ignores it.
        let LevelRules {
            terrain,
            start,
            cats,
            cheeses: _,
            needs_all: _,
            mouse_jump: _,
            has_gates: _,
            plates: _,
            turn_limit: _,
        } = rules;
        let State {
            crates,
            mouse: _,
            cats: _,
            cheeses: _,
            turned: _,
            mover: _,
        } = start;
        crates.is_empty()
            && matches!(cats[..], [(Mind::Clever, _)])
            && Self::positions(terrain.size().area(), rules.phases()).is_some()
    }

    /// If any positions are `wanted`, it stops once those are settled.
    pub fn solve(
        rules: &LevelRules,
        wanted: &[State],
        control: &Control,
    ) -> Result<Self, Cancelled> {
        let shape = Shape::new(rules.terrain.size().area(), rules.phases());
        let moves = [Side::First, Side::Second].map(|side| Moves::new(rules, side, shape));
        let mut plies = [(); 2].map(|()| vec![0; shape.positions()]);
        let mut halves = [Side::First, Side::Second]
            .map(|side| Half::new(rules, side, &moves[side as usize], shape));
        let mut unsafe_moves = Bits::empty(shape);

        // By winner: what the last ply settled, as the side that moves before it sees that.
        let mut latest = [(); 2].map(|()| Changes::empty(shape.words()));
        let mut next = Changes::empty(shape.words());
        for (word, &bits) in halves[Side::Second as usize].bad.iter().enumerate() {
            latest[Side::Second as usize].add(word, bits);
        }
        // A cat that lands on the mouse or a cheese has won, so for the cat those moves are not bad.
        halves[Side::Second as usize].bad.fill(0);

        let mut settled = 0;
        for ply in 1..=u16::MAX {
            control.report(settled, 2 * shape.positions())?;
            for winner in [Side::First, Side::Second] {
                let mover = if ply % 2 == 1 { winner } else { winner.other() };
                let (half, latest) = (&mut halves[mover as usize], &mut latest[winner as usize]);
                let plies = &mut plies[mover as usize];
                let settle = |word: usize, bits: u64| {
                    settled += bits.count_ones() as usize;
                    shape.pass_on(word, bits, &mut next, |position| plies[position] = ply);
                };
                if (ply, winner) == (1, Side::First) {
                    half.eat_last_cheese(shape, settle)
                } else if mover == winner {
                    half.win(shape, latest, settle)
                } else {
                    half.lose(shape, latest, settle)
                }
                std::mem::swap(latest, &mut next);
            }
            if ply == 2 {
                unsafe_moves.clone_from(&halves[Side::First as usize].bad);
            }
            let is_settled =
                |&state: &State| plies[state.mover as usize][shape.position(rules, state)] != 0;
            let is_enough = !wanted.is_empty() && wanted.iter().all(is_settled);
            if ply >= 2 && (is_enough || latest.iter().all(Changes::is_empty)) {
                break;
            }
        }
        drop(halves);
        Ok(Self {
            shape,
            moves,
            plies,
            unsafe_moves,
        })
    }

    /// Who forces a win from a position in which the game goes on, and in how many plies.
    #[inline]
    pub fn win(&self, rules: &LevelRules, state: State) -> Option<(Side, u32)> {
        let plies = self.plies[state.mover as usize][self.shape.position(rules, state)];
        let winner = if plies % 2 == 1 {
            state.mover
        } else {
            state.mover.other()
        };
        (plies != 0).then_some((winner, plies.into()))
    }
}

impl<'a> Half<'a> {
    /// The `bad` moves are those that end the game in the cat's favour.
    fn new(rules: &LevelRules, side: Side, moves: &'a Moves, shape: Shape) -> Self {
        let terrain = &rules.terrain;
        let other = if side == Side::First {
            Piece::CAT
        } else {
            Piece::Mouse
        };
        let everywhere = shape.columns(
            terrain
                .places()
                .filter(|&place| terrain.lets_in(other, place)),
        );
        let (mut open, mut bad) = (Bits::empty(shape), Bits::empty(shape));
        for phase in 0..rules.phases() {
            let cheeses = shape.columns(rules.cheeses_left(rules.start_in(phase)));
            for place in terrain
                .places()
                .filter(|&place| !moves.from(shape.row(phase, place)).is_empty())
            {
                let (own_strip, own_bit) = (usize::from(place / 64), 1 << (place % 64));
                let is_on_cheese = cheeses[own_strip] & own_bit != 0;
                for (strip, &others) in everywhere.iter().enumerate() {
                    let caught = if strip == own_strip { own_bit } else { 0 };
                    let robbed = match side {
                        Side::First => cheeses[strip],
                        Side::Second if is_on_cheese => u64::MAX,
                        Side::Second => 0,
                    };
                    let word = shape.word(strip, shape.row(phase, place));
                    bad[word] = others & (caught | robbed);
                    open[word] = others & !(caught | robbed);
                }
            }
        }
        Self {
            moves,
            open,
            bad,
            touched: Changes::empty(shape.rows()),
        }
    }

    fn eat_last_cheese(&mut self, shape: Shape, mut settle: impl FnMut(usize, u64)) {
        for strip in 0..shape.strips() {
            for &row in &self.moves.finishing {
                let word = shape.word(strip, row as usize);
                settle(word, std::mem::take(&mut self.open[word]));
            }
        }
    }

    /// Settles the open positions with a move to one of the `latest`, which the mover wins.
    fn win(&mut self, shape: Shape, latest: &mut Changes, settle: impl FnMut(usize, u64)) {
        self.work_back(shape, latest, false, |_, _, _, bits| bits, settle);
    }

    /// Settles the open positions from which every move is bad, now that the `latest` are.
    fn lose(&mut self, shape: Shape, latest: &mut Changes, settle: impl FnMut(usize, u64)) {
        let moves = self.moves;
        let all_are_bad = |bad: &[u64], _, row: usize, bits| {
            moves
                .from(row)
                .iter()
                .fold(bits, |bits, &to| bits & bad[to as usize])
        };
        self.work_back(shape, latest, true, all_are_bad, settle);
    }

    /// Takes in the `latest`, and settles what `decide` keeps of the open positions that lead to them.
    /// It is given one strip of the bad moves, that strip's number, a row and the bits in question.
    #[inline(always)]
    fn work_back(
        &mut self,
        shape: Shape,
        latest: &mut Changes,
        are_bad: bool,
        mut decide: impl FnMut(&[u64], usize, usize, u64) -> u64,
        mut settle: impl FnMut(usize, u64),
    ) {
        let Self {
            moves,
            open,
            bad,
            touched,
        } = self;
        for strip in 0..shape.strips() {
            let words = shape.word(strip, 0)..shape.word(strip + 1, 0);
            let (open, bad) = (&mut open[words.clone()], &mut bad[words.clone()]);
            latest.drain(words.clone(), |to, bits| {
                bad[to] |= if are_bad { bits } else { 0 };
                for &row in moves.to(to) {
                    touched.add(row as usize, bits & open[row as usize]);
                }
            });
            touched.drain(0..shape.rows(), |row, bits| {
                let bits = decide(bad, strip, row, bits);
                open[row] &= !bits;
                settle(words.start + row, bits);
            });
        }
    }
}
