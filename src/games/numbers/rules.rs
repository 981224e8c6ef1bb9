//! A number game, and how it is played.

use crate::base::limits::{self, SetupError};
use crate::games::facts;
use crate::solver::game::{Ending, Game, Move, Side, Status};
use crate::solver::rules::Rules;

/// What passing the target does to the player who passes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overshoot {
    /// It wins, as reaching it does.
    #[default]
    Wins,
    /// It loses: only the exact target wins.
    Loses,
}

/// A number game (Can I Win): two players add numbers to one total, and race to a target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbers {
    /// In ascending order.
    pub(crate) pool: Vec<u16>,
    pub(crate) target: u16,
    pub(crate) overshoot: Overshoot,
    pub(crate) reuse: bool,
}

impl Numbers {
    /// A game with any numbers, repeats allowed. Each is taken once, and passing the target wins.
    ///
    /// # Errors
    /// If there are more than 32 numbers, one is not from 1 to 1000, or the target is above 32,000.
    pub fn new(pool: &[u16], target: u16) -> Result<Self, SetupError> {
        limits::POOL_SIZE.check(pool.len())?;
        let mut pool = pool
            .iter()
            .map(|&card| limits::CARD.check(card))
            .collect::<Result<Vec<_>, _>>()?;
        pool.sort_unstable();
        Ok(Self {
            pool,
            target: limits::TARGET.check(target)?,
            overshoot: Overshoot::Wins,
            reuse: false,
        })
    }

    /// The classic game, with the numbers from 1 to `highest`.
    ///
    /// # Errors
    /// If `highest` is not from 1 to 32, or the target is above 32,000.
    pub fn up_to(highest: u16, target: u16) -> Result<Self, SetupError> {
        Self::new(&Vec::from_iter(1..=limits::HIGHEST.check(highest)?), target)
    }

    /// Sets what passing the target does.
    #[must_use]
    pub fn with_overshoot(self, overshoot: Overshoot) -> Self {
        Self { overshoot, ..self }
    }

    /// Sets whether a number can be taken again.
    #[must_use]
    pub fn with_reuse(self, reuse: bool) -> Self {
        Self { reuse, ..self }
    }

    /// The numbers, in ascending order.
    pub fn pool(&self) -> &[u16] {
        &self.pool
    }

    /// The total that ends the game.
    pub fn target(&self) -> u16 {
        self.target
    }

    /// What passing the target does.
    pub fn overshoot(&self) -> Overshoot {
        self.overshoot
    }

    /// Whether a number can be taken again.
    pub fn reuse(&self) -> bool {
        self.reuse
    }

    /// The highest number, if the pool is 1, 2, 3 and so on up to it.
    pub(crate) fn highest(&self) -> Option<u16> {
        self.pool
            .last()
            .copied()
            .filter(|&highest| self.pool.iter().copied().eq(1..=highest))
    }

    pub(crate) fn sum(&self) -> u32 {
        self.pool.iter().copied().map(u32::from).sum()
    }

    /// How the game ends when `picker` brings the total to the target, exactly or not.
    fn ending(&self, picker: Side, exact: bool) -> Ending {
        if exact || self.overshoot == Overshoot::Wins {
            Ending::Reached(picker)
        } else {
            Ending::Passed(picker)
        }
    }

    pub(super) fn winner(&self, picker: Side, exact: bool) -> Side {
        if self.ending(picker, exact) == Ending::Reached(picker) {
            picker
        } else {
            picker.other()
        }
    }
}

/// The indices of the sorted `cards` that can be taken next. Equal cards go in order, so that a
/// position has one name however it came about.
pub(super) fn available(cards: &[u16], taken: u32) -> impl Iterator<Item = usize> {
    let is_taken = move |index: usize| taken >> index & 1 == 1;
    (0..cards.len()).filter(move |&index| {
        !is_taken(index) && (index == 0 || cards[index - 1] != cards[index] || is_taken(index - 1))
    })
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State {
    pub total: u32,
    /// A bit for each card of the pool that is used up.
    pub taken: u32,
}

impl Rules for Numbers {
    type State = State;

    fn game(&self) -> &'static Game {
        &facts::NUMBERS
    }

    fn score(&self, state: State) -> Option<u32> {
        Some(state.total)
    }

    fn start(&self) -> State {
        State::default()
    }

    fn status(&self, state: State, ply: u32) -> Status {
        let (mover, target) = (Side::after(ply), u32::from(self.target));
        if ply > 0 && state.total >= target {
            Status::Over(self.ending(mover.other(), state.total == target))
        } else if state.taken.count_ones() as usize == self.pool.len() {
            Status::Over(Ending::OutOfNumbers)
        } else {
            Status::ToMove(mover)
        }
    }

    fn for_each_move(&self, state: State, visit: impl FnMut(Move)) {
        available(&self.pool, state.taken)
            .map(|index| Move::Pick(self.pool[index]))
            .for_each(visit);
    }

    fn play(&self, state: State, play: Move) -> State {
        let pool = &self.pool;
        let Some(index) =
            available(pool, state.taken).find(|&index| play.number() == Some(pool[index]))
        else {
            return state;
        };
        State {
            taken: state.taken | u32::from(!self.reuse) << index,
            total: state.total + u32::from(pool[index]),
        }
    }
}
