//! A number game's surprises. The natural pick wins at once, or else is the highest safe one: it
//! neither loses at once nor lets the opponent win at once.

use super::rules::{Numbers, State, available};
use crate::base::control::{Cancelled, Control};
use crate::solver::game::{Move, Side};
use crate::solver::rules::Situation;
use crate::solver::surprises::{Counts, Need};

/// The most numbers of a game in which each is taken once, for its surprises to be counted.
const MOST_CARDS: usize = 20;

#[derive(Clone, Copy, Default)]
struct Slot {
    surprises: Option<u16>,
    mover_wins_at_once: bool,
}

pub struct NumbersCounts {
    game: Numbers,
    slots: Vec<Slot>,
}

/// Where a pick leads.
enum Next {
    WonBy(Side),
    Open(Slot),
}

impl NumbersCounts {
    pub fn new(game: &Numbers, control: &Control) -> Result<Option<Self>, Cancelled> {
        if !game.reuse && game.pool.len() > MOST_CARDS {
            return Ok(None);
        }
        let slots = if game.reuse {
            2 * usize::from(game.target.max(1))
        } else {
            1 << game.pool.len()
        };
        let mut counts = Self {
            game: game.clone(),
            slots: vec![Slot::default(); slots],
        };
        // A pick always leads to a later slot.
        for index in (0..slots).rev() {
            control.check()?;
            let (state, mover) = counts.position(index as u32);
            if state.total < game.target.max(1).into() {
                counts.slots[index] = counts.work_out(state, mover);
            }
        }
        Ok(Some(counts))
    }

    fn position(&self, index: u32) -> (State, Side) {
        if self.game.reuse {
            let total = index / 2;
            return (State { taken: 0, total }, Side::after(index));
        }
        let total = crate::base::grid::ones(index.into())
            .map(|card| u32::from(self.game.pool[card]))
            .sum();
        (
            State {
                taken: index,
                total,
            },
            Side::after(index.count_ones()),
        )
    }

    fn slot(&self, state: State, mover: Side) -> Slot {
        self.slots[if self.game.reuse {
            2 * state.total + mover as u32
        } else {
            state.taken
        } as usize]
    }

    /// From the lowest to the highest.
    fn picks(&self, state: State, mover: Side) -> impl Iterator<Item = (u16, Next)> {
        let (game, target) = (&self.game, u32::from(self.game.target));
        available(&game.pool, state.taken).map(move |index| {
            let (card, total) = (game.pool[index], state.total + u32::from(game.pool[index]));
            if total >= target {
                return (card, Next::WonBy(game.winner(mover, total == target)));
            }
            let taken = state.taken | u32::from(!game.reuse) << index;
            (
                card,
                Next::Open(self.slot(State { taken, total }, mover.other())),
            )
        })
    }

    /// The first player's natural pick.
    fn natural(&self, state: State) -> Option<u16> {
        let appeal = |(card, next)| match next {
            Next::WonBy(winner) => (winner == Side::First).then_some((true, card)),
            Next::Open(slot) => (!slot.mover_wins_at_once).then_some((false, card)),
        };
        Some(self.picks(state, Side::First).filter_map(appeal).max()?.1)
    }

    fn work_out(&self, state: State, mover: Side) -> Slot {
        let natural = (mover == Side::First)
            .then(|| self.natural(state))
            .flatten();
        let (mut slot, mut can_escape) = (Slot::default(), false);
        for (card, next) in self.picks(state, mover) {
            slot.mover_wins_at_once |= matches!(next, Next::WonBy(winner) if winner == mover);
            let need = match next {
                Next::WonBy(winner) => (winner == Side::First).then_some(0),
                Next::Open(next) => next
                    .surprises
                    .map(|count| count + u16::from(mover == Side::First && natural != Some(card))),
            };
            can_escape |= mover == Side::Second && need.is_none();
            let needs = slot.surprises.into_iter().chain(need);
            slot.surprises = if mover == Side::First {
                needs.min()
            } else {
                needs.max()
            };
        }
        slot.surprises.take_if(|_| can_escape);
        slot
    }
}

impl Counts for NumbersCounts {
    fn need(&self, at: &Situation) -> Option<Need> {
        let state = at.state::<State>();
        let surprises = self.slot(state, Side::after(at.ply())).surprises?.into();
        Some(Need {
            surprises,
            rank: u32::from(self.game.target) + 1 - state.total,
        })
    }

    fn natural_moves(&self, at: &Situation) -> Vec<Move> {
        let state = at.state::<State>();
        let at_once = self
            .picks(state, Side::First)
            .filter(|(_, next)| matches!(next, Next::WonBy(Side::First)));
        let mut picks: Vec<_> = at_once
            .map(|(card, _)| card)
            .chain(self.natural(state))
            .map(Move::Pick)
            .collect();
        picks.dedup();
        picks
    }
}
