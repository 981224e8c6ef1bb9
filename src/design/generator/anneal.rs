//! Simulated annealing: the one loop behind every search for a board.
//!
//! A [`Search`] proposes a small change to a board, and scores the result. The loop takes a better board
//! always, and a worse one by a chance that falls as the search cools. It remembers the best board that
//! met the request, and once that is good enough it goes on a little to find a neater one.
//!
//! There are two searches. [`classic`] changes only walls and the cheese, since one bit sweep values every
//! start of the mouse and the cat. [`general`] changes any part or piece.

pub mod classic;
pub mod general;

use std::time::{Duration, Instant};

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::Attempt;
use crate::base::control::Cancelled;
use crate::base::grid::{Cell, Size};

pub trait Search {
    type Board: Clone;

    /// Makes one random change. Returns whether the board is still legal.
    fn propose(&mut self, board: &mut Self::Board, attempt: &mut Attempt) -> bool;

    /// The dear tests may be skipped for a board that scores below `least`, or cannot beat the `best`.
    fn score(
        &mut self,
        board: &mut Self::Board,
        least: f32,
        best: Option<Rank>,
        attempt: &Attempt,
    ) -> Result<Verdict<Self::Board>, Cancelled>;

    /// About how much of the score a step may give up. `progress` runs from 0 to 1.
    fn heat(&self, score: f32, progress: f32) -> f32;

    /// What the dear boards so far have cost beyond their own steps, in steps.
    fn surcharge(&self) -> usize {
        0
    }
}

pub struct Verdict<Board> {
    /// What the search climbs.
    pub score: f32,
    /// A puzzle on this board that meets the request, apart from how long or hard it is.
    pub find: Option<(Rank, Board)>,
}

/// The score of a board that is no puzzle at all.
pub const WORTHLESS: f32 = f32::NEG_INFINITY;

impl<Board> Verdict<Board> {
    pub fn without_find(score: f32) -> Self {
        Self { score, find: None }
    }
}

/// Greater is better.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Rank {
    /// The length or the hardness, up to the aim.
    pub reach: u32,
    /// Decides between finds of equal reach.
    pub polish: f32,
}

/// An aim that no board reaches, so that the search goes on to its end.
pub const RECORD: u32 = u32::MAX;

pub struct Plan {
    /// The reach that is enough.
    pub aim: u32,
    pub length: Length,
    /// The steps that follow once the aim is reached.
    pub polishing: usize,
}

#[derive(Clone, Copy)]
pub enum Length {
    Steps(usize),
    Time(Duration),
}

/// One of some choices, each as likely as its weight says.
fn pick<T: Copy>(weighted: &[(T, u32)], rng: &mut ChaCha8Rng) -> T {
    weighted
        .choose_weighted(rng, |&(_, weight)| weight)
        .expect("there is a choice")
        .0
}

fn random_cell(size: Size, rng: &mut ChaCha8Rng) -> Cell {
    Cell::new(
        rng.random_range(0..size.rows),
        rng.random_range(0..size.cols),
    )
}

/// The best find, if there was any.
pub fn anneal<S: Search>(
    mut search: S,
    mut board: S::Board,
    plan: Plan,
    attempt: &mut Attempt,
) -> Result<Option<S::Board>, Cancelled> {
    // On a small board, a look at the clock takes as long as a step.
    let steps_between_looks = if attempt.request.size.area() > 100 {
        1
    } else {
        32
    };
    let started = Instant::now();
    let mut best: Option<(Rank, S::Board)> = None;
    let mut last_step = None;
    let (mut score, mut progress) = (WORTHLESS, 0.0);
    let mut next = board.clone();
    for turn in 0_usize.. {
        let step = turn + search.surcharge();
        if turn % steps_between_looks == 0 {
            attempt.control.check()?;
            progress = match plan.length {
                Length::Steps(steps) => step as f32 / steps as f32,
                Length::Time(time) => started.elapsed().div_duration_f32(time),
            };
            let is_done = last_step.map_or(progress >= 1.0, |last| step > last);
            if step > 0 && (is_done || attempt.is_late()) {
                break;
            }
        }
        next.clone_from(&board);
        if step > 0 && !search.propose(&mut next, attempt) {
            continue;
        }
        // Drawing the chance first tells the search what score is needed.
        let chance = attempt.rng.random::<f32>();
        let least = score + search.heat(score, progress.min(1.0)) * chance.ln();
        let best_rank = best.as_ref().map(|&(rank, _)| rank);
        let verdict = search.score(&mut next, least, best_rank, attempt)?;
        if let Some((rank, find)) = verdict.find.filter(|&(rank, _)| Some(rank) > best_rank) {
            if rank.reach >= plan.aim {
                last_step.get_or_insert(step + plan.polishing);
            }
            best = Some((rank, find));
        }
        if verdict.score >= least {
            score = verdict.score;
            std::mem::swap(&mut board, &mut next);
        }
    }
    Ok(best.map(|(_, find)| find))
}
