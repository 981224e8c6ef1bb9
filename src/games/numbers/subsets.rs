//! The game in which each number is taken once, as a handful of yes-or-no questions.
//!
//! A game can end in only a few ways. Ranked from the first player's worst to their best, they form
//! a ladder:
//!
//! ```text
//!   second wins at ply 6 < second at 8 < second at 10 < first at 9 < first at 7
//!                        ↑             ↑              ↑            ↑
//! ```
//!
//! Each gap is a question: can the first player get above it? The [sweep](super::sweep) answers a
//! question with a bit for every position, and a position's count of yeses is its rung. When only
//! winners are wanted, or there is room for no more, the ladder has two rungs and one question.

use std::sync::{Mutex, PoisonError};

use super::rules::{Numbers, State};
use super::sweep::{Answers, LANES, Layout, PAGE_SHIFT};
use crate::base::control::{Cancelled, Control, to_the_end};
use crate::base::grid::ones;
use crate::solver::game::{Side, Value};
use crate::solver::table::Extent;

/// Up to this many numbers the plies are always counted.
const ALWAYS_COUNTED: usize = 26;
/// With more numbers they are counted if the table is no larger than this.
const COUNTED_BYTES: usize = 64 << 20;

/// Of a table that is too large to count, an opening keeps the positions with up to this many of the
/// larger cards taken. It is even, so that the first player starts what is left after them.
const KEPT_CARDS: u32 = 6;

/// How much is wanted of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Plies,
    Winners,
}

pub struct Subsets {
    layout: Layout,
    /// The ways to end, with plies counted from the start.
    ladder: Vec<Value>,
    answers: Vec<Answers>,
    /// If the later positions were dropped: the game, and the latest endgame of it that was solved again.
    endgames: Option<Endgames>,
}

/// Only a command's opening has these. The window asks for whole tables, so no frame waits for one.
struct Endgames {
    game: Numbers,
    /// With the cards that were taken before it.
    latest: Mutex<Option<(u32, Box<Subsets>)>>,
}

impl Endgames {
    fn value(&self, taken: u32) -> Value {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|(before, _)| taken & *before != *before);
        let (before, endgame) = latest.get_or_insert_with(|| {
            let larger = ones(taken.into()).skip((taken.count_ones() - KEPT_CARDS) as usize);
            let (before, total) = larger.fold((0, 0), |(cards, total), card| {
                (cards | 1 << card, total + u32::from(self.game.pool[card]))
            });
            let rest = self.game.left_at(State {
                taken: before,
                total,
            });
            (
                before,
                to_the_end(|control| {
                    Subsets::solve(&rest, Detail::Winners, Extent::Whole, control)
                })
                .into(),
            )
        });
        let left = ones((!*before).into())
            .enumerate()
            .fold(0, |cards, (place, card)| {
                cards | (taken >> card & 1) << place
            });
        endgame
            .value(left)
            .winner()
            .map_or(Value::Nobody, Value::WinsUncounted)
    }
}

impl Subsets {
    /// The numbers must add up to the target or more.
    pub fn solve(
        game: &Numbers,
        detail: Detail,
        extent: Extent,
        control: &Control,
    ) -> Result<Self, Cancelled> {
        let layout = Layout::new(game);
        let mut ladder = endings(game);
        let sweeps = (ladder.len() - 1).div_ceil(LANES);
        let fits = game.pool.len() <= ALWAYS_COUNTED
            || sweeps * LANES * layout.bytes_per_question() <= COUNTED_BYTES;
        let is_partial = extent != Extent::Whole && !fits && ladder.len() > 1;
        let answers = if ladder.len() == 1 {
            Vec::new()
        } else if detail == Detail::Plies && fits {
            let sweep = |(index, rungs): (usize, &[Value])| {
                // Spare lanes ask for a win before the first ply, to which the answer is no.
                let bars: [_; LANES] = std::array::from_fn(|lane| {
                    *rungs.get(lane).unwrap_or(&Value::Wins(Side::First, 0))
                });
                layout.answer(game, bars, u32::MAX, |done, total| {
                    control.report(index * total + done, sweeps * total)
                })
            };
            ladder[1..]
                .chunks(LANES)
                .enumerate()
                .map(sweep)
                .collect::<Result<_, _>>()?
        } else {
            ladder = vec![
                Value::WinsUncounted(Side::Second),
                Value::WinsUncounted(Side::First),
            ];
            let kept = if is_partial { KEPT_CARDS } else { u32::MAX };
            vec![layout.answer(game, [ladder[1]], kept, |done, total| {
                control.report(done, total)
            })?]
        };
        Ok(Self {
            layout,
            ladder,
            answers,
            endgames: is_partial.then(|| Endgames {
                game: game.clone(),
                latest: Mutex::default(),
            }),
        })
    }

    /// The value of a position in which the game goes on.
    pub fn value(&self, taken: u32) -> Value {
        if (taken >> PAGE_SHIFT).count_ones() > KEPT_CARDS
            && let Some(endgames) = self.endgames.as_ref()
        {
            return endgames.value(taken);
        }
        let rung: usize = self
            .answers
            .iter()
            .map(|answers| answers.yeses(&self.layout, taken))
            .sum();
        match self.ladder[rung] {
            Value::Wins(side, last_ply) => Value::Wins(side, last_ply - taken.count_ones()),
            uncounted => uncounted,
        }
    }
}

/// Every way in which the game might end, from the first player's worst to their best.
fn endings(game: &Numbers) -> Vec<Value> {
    let picks_needed = |cards: &mut dyn Iterator<Item = &u16>| {
        let totals = cards.scan(0, |total, &card| {
            *total += u32::from(card);
            Some(*total)
        });
        1 + totals
            .take_while(|&total| total < game.target.into())
            .count() as u32
    };
    let lengths = picks_needed(&mut game.pool.iter().rev())..=picks_needed(&mut game.pool.iter());
    // Nobody lands on a target of 0.
    let ending = |plies, exact| {
        Value::Wins(
            game.winner(Side::after(plies - 1), exact && game.target > 0),
            plies,
        )
    };
    let mut ladder: Vec<_> = lengths
        .flat_map(|plies| [ending(plies, true), ending(plies, false)])
        .collect();
    ladder.sort_by_key(|value| value.merit(Side::First));
    ladder.dedup();
    ladder
}
