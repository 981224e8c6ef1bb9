//! Finding sets of puzzles that meet a request.
//!
//! The search runs in rounds of a fixed number of attempts. An attempt depends only on the seed,
//! its own number and the rounds before it, so the threads cannot change what is found.

mod chase;
mod choices;
mod duplicates;
mod findings;
mod maze;
mod numbers;
mod request;

use std::time::Instant;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use findings::Collector;
pub use findings::{Candidate, Findings};
pub use request::{Goal, Origin, Refusal, Request};

use crate::base::control::{Control, Halt};
use crate::explain::difficulty::Rating;
use crate::games::Kind;
use crate::games::chase::Chase;
use crate::games::puzzle::Puzzle;

const ATTEMPTS_PER_ROUND: usize = 8;
/// With no time limit, the search gives up after this many rounds in a row find nothing new.
const PATIENCE: u32 = 5;

/// One try at a puzzle.
struct Attempt<'a> {
    request: &'a Request,
    number: usize,
    /// The surprises that a rising set still lacks.
    aim: Option<u32>,
    rng: ChaCha8Rng,
    /// Doubles with each round that finds nothing.
    effort: u32,
    deadline: Option<Instant>,
    control: Control,
}

impl Attempt<'_> {
    fn run(mut self) -> Result<Option<Candidate>, Halt> {
        let request = self.request;
        let (draw, draws): (fn(&mut Self) -> _, _) = match request.game {
            Kind::Chase => (chase::search, 1),
            Kind::Maze => (maze::carve, (20_000 / request.size.area()).max(1)),
            Kind::Numbers => (numbers::deal, 4),
        };
        // A game with no search of its own is drawn again until its count fits.
        let draws = if request.is_by_surprises() { draws } else { 1 };
        let aim = self.aim.unwrap_or(if request.goal == Goal::Hardest {
            u32::MAX
        } else {
            request.min_surprises
        });
        let miss = |candidate: &Candidate| candidate.rating.surprises.unwrap_or(0).abs_diff(aim);
        let mut best: Option<Candidate> = None;
        for _ in 0..draws {
            let drawn = draw(&mut self)?
                .map(|puzzle| self.rate(puzzle))
                .transpose()?
                .flatten();
            best = best.into_iter().chain(drawn).min_by_key(miss);
            if best.as_ref().is_some_and(|best| miss(best) == 0) || self.is_late() {
                break;
            }
        }
        Ok(best)
    }

    fn rate(&self, puzzle: Puzzle) -> Result<Option<Candidate>, Halt> {
        let origin = self
            .request
            .origin
            .as_ref()
            .map(|origin| Chase::from(origin.arena.clone()).board);
        let changed = origin.zip(puzzle.board()).map_or(Vec::new(), |(old, new)| {
            old.size()
                .cells()
                .filter(|&cell| old.square(cell) != new.square(cell))
                .collect()
        });
        Ok(
            Rating::of_puzzle(&puzzle, &self.control)?.map(|rating| Candidate {
                puzzle,
                rating,
                changed,
            }),
        )
    }

    fn is_late(&self) -> bool {
        self.control.is_wrapping_up()
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// Searches until the request, which must have passed its check, is met or seems hopeless.
pub fn generate(
    request: &Request,
    control: &Control,
    mut show: impl FnMut(&Findings),
) -> Result<Findings, Halt> {
    let started = Instant::now();
    let deadline = request.time().and_then(|limit| started.checked_add(limit));
    let mut set = Collector::new(request);
    // A large maze fills the memory, and its attempts hardly ever fail.
    let round = if request.size.area() > 1 << 20 {
        1
    } else {
        ATTEMPTS_PER_ROUND
    };
    let mut fruitless = 0;
    for first in (0..).step_by(round) {
        let attempt = |number: usize| {
            let mut rng = ChaCha8Rng::seed_from_u64(request.seed);
            rng.set_stream(number as u64);
            let (aim, effort) = (set.vacancy(number), 1 << fruitless.min(PATIENCE));
            let attempt = Attempt {
                request,
                number,
                aim,
                rng,
                effort,
                deadline,
                control: control.part(),
            };
            Ok(if number > 0 && attempt.is_late() {
                None
            } else {
                attempt.run()?.map(|found| (found, aim))
            })
        };
        let found: Vec<_> = (first..first + round)
            .into_par_iter()
            .with_max_len(1)
            .map(attempt)
            .collect::<Result<_, _>>()?;
        let kept = found
            .into_iter()
            .flatten()
            .map(|(candidate, aim)| set.offer(candidate, aim))
            .filter(|&kept| kept);
        fruitless = if kept.count() > 0 { 0 } else { fruitless + 1 };
        let count = set.findings.candidates.len();
        // Sorting a long list after each round would take longer than the search.
        if count <= 1000 {
            set.findings.sort();
        }
        show(&set.findings);

        match request.time().filter(|_| request.goal.is_a_record()) {
            Some(limit) => control.report(
                started.elapsed().as_millis() as usize,
                limit.as_millis() as usize,
            )?,
            None => control.report(count, request.count)?,
        }
        let is_met = count == request.count && !request.goal.is_a_record();
        let is_spent =
            deadline.map_or(fruitless >= PATIENCE, |deadline| Instant::now() >= deadline);
        if is_met || is_spent || control.is_wrapping_up() {
            break;
        }
    }
    set.findings.sort();
    Ok(set.findings)
}
