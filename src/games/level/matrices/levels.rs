//! Counts the surprises of every position, with the same plies that find its value.
//!
//! The mouse first wins all that it can by natural moves alone. Then it spends one surprise: it also wins
//! wherever any move leads to what it has won so far. That goes on until nothing more is won.

use super::bits::{Bits, Changes};
use super::{Half, Matrices};
use crate::base::control::{Cancelled, Control};
use crate::games::level::rules::LevelRules;
use crate::games::level::state::{NoCrates, State};
use crate::solver::game::Side;
use crate::solver::surprises::Need;

pub struct Levels {
    /// By position with the mouse to move: the round that won it, from 1.
    rounds: Vec<u16>,
    /// By round, from 1.
    surprises: Vec<u32>,
}

impl Levels {
    /// The natural moves are the safe ones that leave the least `distance`. `None` if the rounds are too many to number.
    pub fn new(
        matrices: &Matrices,
        rules: &LevelRules,
        distance: impl Fn(State<NoCrates>) -> u32,
        control: &Control,
    ) -> Result<Option<Self>, Cancelled> {
        let Matrices {
            shape,
            ref moves,
            ref unsafe_moves,
            ..
        } = *matrices;
        let [mut mouse, mut cat] = [Side::First, Side::Second]
            .map(|side| Half::new(rules, side, &moves[side as usize], shape));
        cat.bad.fill(0);
        let mouse_moves = mouse.moves;
        let distances = Vec::from_iter((0..shape.rows()).map(|row| {
            let (phase, mouse) = shape.split(row);
            if mouse_moves.to(row).is_empty() {
                u32::MAX
            } else {
                distance(State {
                    mouse,
                    ..rules.start_in(phase)
                })
            }
        }));

        let mut levels = Self {
            rounds: vec![0; shape.positions()],
            surprises: Vec::new(),
        };
        // The mouse's moves after which it wins, and the open positions that have such a move.
        let (mut good, mut one_surprise_away) = (Bits::empty(shape), Changes::empty(shape.words()));
        let [mut latest, mut next] = [(); 2].map(|()| Changes::empty(shape.words()));
        let mut surprises = 0;
        for round in 1..=u16::MAX {
            control.check()?;
            let settle = |word: usize, bits: u64| {
                shape.pass_on(word, bits, &mut next, |position| {
                    levels.rounds[position] = round
                })
            };
            if round == 1 {
                mouse.eat_last_cheese(shape, settle);
            } else if !latest.is_empty() {
                latest.add_to(&mut good);
                let by_natural_move = |_: &[u64], strip: usize, row: usize, bits: u64| {
                    let targets = mouse_moves.from(row).iter().map(|&to| {
                        let word = shape.word(strip, to as usize);
                        (distances[to as usize], !unsafe_moves[word], good[word])
                    });
                    let won = bits & natural_wins(targets);
                    one_surprise_away.add(shape.word(strip, row), bits & !won);
                    won
                };
                mouse.work_back(shape, &mut latest, false, by_natural_move, settle);
            } else if one_surprise_away.is_empty() {
                return Ok(Some(levels));
            } else {
                surprises += 1;
                let mut settle = settle;
                one_surprise_away.drain(0..shape.words(), |word, bits| {
                    settle(word, bits & mouse.open[word]);
                    mouse.open[word] &= !bits;
                });
            }
            levels.surprises.push(surprises);
            cat.lose(shape, &mut next, |word, bits| {
                shape.pass_on(word, bits, &mut latest, |_| {})
            });
        }
        Ok(None)
    }

    /// With the mouse to move.
    pub fn need(&self, matrices: &Matrices, rules: &LevelRules, state: State) -> Option<Need> {
        let round = self.rounds[matrices.shape.position(rules, state)];
        Some(Need {
            surprises: self.surprises[usize::from(round.checked_sub(1)?)],
            rank: round.into(),
        })
    }
}

/// Each move comes as the distance that it leaves, where it is safe, and where it wins.
fn natural_wins(moves: impl Iterator<Item = (u32, u64, u64)> + Clone) -> u64 {
    let mut wins = 0;
    for (distance, _, good) in moves.clone().filter(|&(.., good)| good != 0) {
        let nearer = moves.clone().filter(|&(other, ..)| other < distance);
        wins |= nearer.fold(good, |good, (_, safe, _)| good & !safe);
    }
    wins
}
