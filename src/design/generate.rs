//! Finding sets of puzzles that meet a request.
//!
//! The search runs in rounds of a fixed number of attempts. An attempt depends only on the seed,
//! its own number and the rounds before it, so the threads cannot change what is found.

mod chase;
mod duplicates;
mod maze;
mod numbers;

use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::quality::Quality;
use crate::control::{Cancelled, Control};
use crate::games::Kind;
use crate::games::chase::Arena;
use crate::grid::{CellSet, Size};
use crate::limits::{self, SetupError};
use crate::line::Line;
use crate::puzzle::{Entry, Puzzle};
use crate::{describe, text};

const ATTEMPTS_PER_ROUND: usize = 8;
/// With no time limit, the search gives up after this many rounds in a row find nothing new.
const PATIENCE: u32 = 5;
/// How long a search for the longest puzzle runs unless it is told.
pub const USUAL_SECONDS: u32 = 60;

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub game: Kind,
    pub size: Size,
    pub count: usize,
    pub seed: u64,
    pub min_plies: u32,
    /// Exactly one first move wins.
    pub unique: bool,
    /// The obvious plan fails: running for the cheese, or taking the highest number.
    pub tricky: bool,
    /// Keep the longest puzzles found in the time, rather than the first that will do.
    pub longest: bool,
    pub time_limit: Option<Duration>,
    pub cat_jump: Option<u16>,
    pub mouse_jump: Option<u16>,
    pub turn_limit: Option<u16>,
    /// A maze has more than one way between its cells.
    pub loops: bool,
    /// A chase to search from, in place of random boards.
    pub origin: Option<Origin>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    pub arena: Arena,
    /// Cells whose wall, floor or piece must stay.
    pub locked: CellSet,
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("the count must be from 1 to the limit of 100,000 puzzles")]
    Count,
    /// A cat that is as fast and can get in a running mouse's way is no farther from the cheese than
    /// the mouse, so a mouse that loses a move loses the race.
    #[error("found 0 puzzles: a chase can be tricky only if the mouse jumps further than the cat")]
    NeverTricky,
    #[error("a {0} board has no room for the pieces")]
    Cramped(Size),
    #[error("{0} boards of {1} would pass a file's limit of 256 MiB; ask for fewer")]
    TooLarge(usize, Size),
}

impl Request {
    pub fn new(game: Kind) -> Self {
        Self {
            game,
            size: Size::new(8, 8),
            count: 20,
            seed: 1,
            min_plies: 1,
            unique: false,
            tricky: false,
            longest: false,
            time_limit: None,
            cat_jump: None,
            mouse_jump: None,
            turn_limit: None,
            loops: false,
            origin: None,
        }
    }

    pub fn check(&self) -> Result<(), Refusal> {
        let figures = [
            (limits::CAT_JUMP, self.cat_jump),
            (limits::MOUSE_JUMP, self.mouse_jump),
            (limits::TURN_LIMIT, self.turn_limit),
        ];
        figures
            .into_iter()
            .try_for_each(|(limit, figure)| limit.check(figure.unwrap_or(limit.min)).map(drop))?;
        if !(1..=limits::PUZZLES).contains(&self.count) {
            return Err(Refusal::Count);
        }
        let rules = self.origin.as_ref().map(|origin| origin.arena.rules);
        let cat = rules
            .map(|rules| rules.cat_jump)
            .or(self.cat_jump)
            .unwrap_or(limits::CAT_JUMP.min);
        let mouse = rules
            .map(|rules| rules.mouse_jump)
            .or(self.mouse_jump)
            .unwrap_or(limits::MOUSE_JUMP.max);
        if self.game == Kind::Chase && self.tricky && cat >= mouse {
            return Err(Refusal::NeverTricky);
        }
        let Some(side) = self.game.game().side_limit else {
            return Ok(());
        };
        side.check(self.size.rows).and(side.check(self.size.cols))?;
        if self.size.area() < if self.game == Kind::Chase { 3 } else { 2 } {
            Err(Refusal::Cramped(self.size))
        } else if self.count * self.size.area() > limits::FILE_BYTES / 100 * 99 {
            Err(Refusal::TooLarge(self.count, self.size))
        } else {
            Ok(())
        }
    }
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub puzzle: Puzzle,
    pub quality: Quality,
}

/// What a search has found so far.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// From easy to hard.
    pub candidates: Vec<Candidate>,
    /// The longest puzzle that was too short for the request.
    nearest_miss: Option<u32>,
}

impl Findings {
    pub fn entries(&self, request: &Request) -> Vec<Entry> {
        let name = if request.origin.is_some() {
            "Harder".into()
        } else {
            text::capitalised(request.game.game().key)
        };
        let entry = |(number, candidate): (usize, &Candidate)| {
            Entry::new(format!("{name} {number}"), candidate.puzzle.clone())
        };
        (1..).zip(&self.candidates).map(entry).collect()
    }

    /// What was found, if that is less than was asked for.
    pub fn shortfall(&self, request: &Request) -> Option<String> {
        let miss = self.nearest_miss.map(|plies| {
            format!(
                "; the longest that fell short has {}",
                describe::length(request.game.game(), plies)
            )
        });
        let found = format!(
            "found {} of {}",
            self.candidates.len(),
            text::count(request.count, "puzzle", "puzzles")
        );
        (self.candidates.len() < request.count).then(|| {
            format!(
                "{found} before the search ended{}",
                miss.unwrap_or_default()
            )
        })
    }

    /// Returns whether the candidate was kept.
    fn offer(
        &mut self,
        candidate: Candidate,
        request: &Request,
        seen: &mut duplicates::Seen,
    ) -> bool {
        if candidate.quality.plies < Some(request.min_plies) {
            self.nearest_miss = self.nearest_miss.max(candidate.quality.plies);
            return false;
        }
        let is_full = self.candidates.len() == request.count;
        if is_full && !(request.longest && candidate.quality > self.candidates[0].quality)
            || !seen.insert(&candidate.puzzle)
        {
            return false;
        }
        if is_full {
            self.candidates[0] = candidate
        } else {
            self.candidates.push(candidate)
        }
        // Sorting a long list after each find would take longer than the search.
        if request.longest || self.candidates.len() <= 1000 {
            self.candidates.sort_by_key(|candidate| candidate.quality);
        }
        true
    }
}

/// One try at a puzzle.
struct Attempt<'a> {
    request: &'a Request,
    rng: ChaCha8Rng,
    /// Doubles with each round that finds nothing.
    effort: u32,
    deadline: Option<Instant>,
    control: Control,
}

impl Attempt<'_> {
    fn run(mut self) -> Result<Option<Candidate>, Cancelled> {
        let puzzle = match self.request.game {
            Kind::Chase => chase::search(&mut self)?,
            Kind::Maze => maze::carve(&mut self)?,
            Kind::Numbers => numbers::deal(&mut self)?,
        };
        let Some((Ok(complete), puzzle)) = puzzle.map(|puzzle| (puzzle.complete(), puzzle)) else {
            return Ok(None);
        };
        let best = Line::best(complete.solve(&self.control)?, &self.control)?;
        Ok(Some(Candidate {
            puzzle,
            quality: Quality::of(&best, &self.control)?,
        }))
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
) -> Result<Findings, Cancelled> {
    let started = Instant::now();
    let time_limit = request.time_limit.or(request
        .longest
        .then_some(Duration::from_secs(USUAL_SECONDS.into())));
    let deadline = time_limit.and_then(|limit| started.checked_add(limit));
    let (mut findings, mut seen) = (Findings::default(), duplicates::Seen::new(request));
    let (mut attempts, mut fruitless) = (0, 0);
    loop {
        // A large maze fills the memory, and its attempts hardly ever fail.
        let round = if request.size.area() > 1 << 20 {
            1
        } else {
            ATTEMPTS_PER_ROUND
        };
        let attempt = |number: usize| {
            let mut rng = ChaCha8Rng::seed_from_u64(request.seed);
            rng.set_stream(number as u64);
            let attempt = Attempt {
                request,
                rng,
                effort: 1 << fruitless.min(PATIENCE),
                deadline,
                control: control.part(),
            };
            if number > 0 && attempt.is_late() {
                Ok(None)
            } else {
                attempt.run()
            }
        };
        let found: Vec<_> = (attempts..attempts + round)
            .into_par_iter()
            .map(attempt)
            .collect::<Result<_, _>>()?;
        attempts += round;
        let kept = found
            .into_iter()
            .flatten()
            .map(|candidate| findings.offer(candidate, request, &mut seen))
            .filter(|&kept| kept);
        fruitless = if kept.count() > 0 { 0 } else { fruitless + 1 };
        show(&findings);

        match time_limit.filter(|_| request.longest) {
            Some(limit) => control.report(
                started.elapsed().as_millis() as usize,
                limit.as_millis() as usize,
            )?,
            None => control.report(findings.candidates.len(), request.count)?,
        }
        let is_met = findings.candidates.len() == request.count && !request.longest;
        if is_met
            || control.is_wrapping_up()
            || deadline.map_or(fruitless >= PATIENCE, |deadline| Instant::now() >= deadline)
        {
            findings
                .candidates
                .sort_by_key(|candidate| candidate.quality);
            return Ok(findings);
        }
    }
}
