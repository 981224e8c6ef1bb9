//! Tries cases until one fails, and then finds out all that it can about the failure.

mod oversight;
mod shrink;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::problems::{self, Family, Problem, expected};
use super::report::{Failure, Outcome, Report};
use super::runner::Solution;
use super::submission::{CheckError, Request};
use crate::base::control::Control;
use crate::games::puzzle::Puzzle;

const MOST_CASES: usize = 20_000;
/// After the witnesses, the smallest cases have the field to themselves for so many, or for a tenth of the time.
const HEAD_START: usize = 300;
/// The search leaves the rest of the smallest cases to shrinking, since they would crowd out the others.
const MOST_SMALLEST: usize = 1000;
/// The further cases that tell one known mistake from another.
const PROBES: usize = 240;
/// In plies.
const SHORT_WIN: u32 = 11;
const PROBING_TIME: Duration = Duration::from_secs(2);

/// The cases of one family, and what they have cost.
struct Supply {
    family: Family,
    rng: ChaCha8Rng,
    drawn: usize,
    spent: Duration,
}

pub struct Examiner<'a> {
    pub solution: &'a mut dyn Solution,
    pub problem: &'static Problem,
    pub request: &'a Request,
    pub control: &'a Control,
    supplies: Vec<Supply>,
    seen: HashSet<String>,
    /// Every answer that it has given.
    answers: Vec<(Puzzle, bool)>,
}

impl<'a> Examiner<'a> {
    pub fn new(solution: &'a mut dyn Solution, request: &'a Request, control: &'a Control) -> Self {
        let supply = |family| {
            let mut rng = ChaCha8Rng::seed_from_u64(request.seed);
            rng.set_stream(family as u64);
            Supply {
                family,
                rng,
                drawn: 0,
                spent: Duration::ZERO,
            }
        };
        Self {
            solution,
            problem: problems::of(request.game),
            request,
            control,
            supplies: Family::ALL.map(supply).into(),
            seen: HashSet::new(),
            answers: Vec::new(),
        }
    }

    pub fn ask_within(
        &mut self,
        puzzle: &Puzzle,
        timeout: Duration,
    ) -> Result<Outcome, CheckError> {
        self.control.check()?;
        let outcome = self.solution.ask(puzzle, timeout)?;
        if let Outcome::Answered(answer) = outcome {
            self.answers.push((puzzle.clone(), answer));
        }
        Ok(outcome)
    }

    /// How it fails on a puzzle, if it does.
    pub fn fault(&mut self, puzzle: &Puzzle) -> Result<Option<Outcome>, CheckError> {
        Ok(Some(self.ask_within(puzzle, self.request.timeout)?)
            .filter(|outcome| *outcome != Outcome::Answered(expected(puzzle))))
    }

    /// Asks the next case of the family that has had the least time, so that a slow solution meets them all.
    fn try_next(
        &mut self,
        only_smallest: bool,
        left: Duration,
    ) -> Result<Option<(Family, Puzzle, Outcome)>, CheckError> {
        let started = Instant::now();
        loop {
            self.control.check()?;
            let cost = |(_, supply): &(usize, &Supply)| {
                if only_smallest || supply.family == Family::Witnesses {
                    Duration::ZERO
                } else {
                    supply.spent
                }
            };
            let Some((index, _)) = self.supplies.iter().enumerate().min_by_key(cost) else {
                return Ok(None);
            };
            let supply = &mut self.supplies[index];
            let (family, case) = (
                supply.family,
                (self.problem.case)(supply.family, supply.drawn, &mut supply.rng),
            );
            supply.drawn += 1;
            let most = if family == Family::Smallest {
                MOST_SMALLEST
            } else {
                4 * MOST_CASES
            };
            let case = if supply.drawn <= most { case } else { None };
            match case {
                None => drop(self.supplies.remove(index)),
                Some(puzzle)
                    if self
                        .seen
                        .insert(puzzle.setup().test_case().unwrap_or_default()) =>
                {
                    let outcome = self.ask_within(&puzzle, left.min(self.request.timeout))?;
                    self.supplies[index].spent += started.elapsed();
                    // Running into the end of the search is no fault of the solution's.
                    let is_cut_short = outcome == Outcome::TimedOut && left < self.request.timeout;
                    return Ok((!is_cut_short).then_some((family, puzzle, outcome)));
                }
                Some(_) => {}
            }
        }
    }

    pub fn run(mut self) -> Result<Report, CheckError> {
        let (started, time) = (Instant::now(), self.request.time);
        let mut report = Report {
            tried: Default::default(),
            failure: None,
            caveats: Vec::new(),
        };
        self.control.announce("Trying cases");
        while report.total() == 0 || report.total() < MOST_CASES && started.elapsed() < time {
            let share = (started.elapsed().as_secs_f64() / time.as_secs_f64())
                .max(report.total() as f64 / MOST_CASES as f64);
            self.control.report((1000.0 * share) as usize, 1000)?;
            // A case that starts in the first half gets its whole time, or an endless loop could pass.
            let left = if started.elapsed() <= time / 2 || report.total() == 0 {
                Duration::MAX
            } else {
                time.saturating_sub(started.elapsed())
            };
            let Some((family, puzzle, outcome)) = self.try_next(
                report.total() < HEAD_START && started.elapsed() < time / 10,
                left,
            )?
            else {
                break;
            };
            if self.fails(&mut report, family, puzzle, outcome)? {
                return Ok(report);
            }
        }
        // These come last, so that a slow solution shows its other faults first.
        self.control
            .announce("Trying the heaviest cases, each of which may take its whole timeout");
        for puzzle in (self.problem.heaviest)() {
            let outcome = self.ask_within(&puzzle, self.request.timeout)?;
            if self.fails(&mut report, Family::Edges, puzzle, outcome)? {
                break;
            }
        }
        Ok(report)
    }

    /// Adds a case to the report, with all that can be found out if it failed.
    fn fails(
        &mut self,
        report: &mut Report,
        family: Family,
        puzzle: Puzzle,
        outcome: Outcome,
    ) -> Result<bool, CheckError> {
        let expected = expected(&puzzle);
        report.tried[family as usize] += 1;
        if outcome != Outcome::Answered(expected) {
            let failure = Failure {
                puzzle,
                expected,
                outcome,
                is_smallest: false,
                earlier: None,
                oversight: None,
                mistake: None,
            };
            report.failure = Some(self.look_into(failure)?);
        }
        Ok(report.failure.is_some())
    }

    fn look_into(&mut self, mut failure: Failure) -> Result<Failure, CheckError> {
        let was_answered = matches!(failure.outcome, Outcome::Answered(_));
        let history = Vec::from_iter(
            self.answers
                .iter()
                .map(|(puzzle, _)| puzzle.clone())
                .take(self.answers.len() - usize::from(was_answered)),
        );
        self.solution.restart();
        if !history.is_empty() && self.fault(&failure.puzzle)?.is_none() {
            // Whether an answer comes just before the timeout or just after says nothing of its cause.
            let is_slow = failure.outcome == Outcome::TimedOut;
            failure.earlier = Some(if is_slow {
                Vec::new()
            } else {
                self.needed_history(&history, &failure.puzzle)?
            });
            return Ok(failure);
        }
        self.control
            .announce("It fails on one. Looking for a smaller one, for a minute or two");
        failure = self.shrunk(failure)?;
        self.control.announce("Looking for the cause");
        if let Outcome::Answered(_) = failure.outcome {
            failure.oversight = self.oversight(&failure.puzzle)?;
            failure.mistake = self.mistake()?;
        }
        Ok(failure)
    }

    /// Halves the earlier puzzles for as long as a half will do. Empty if not even all of them will.
    fn needed_history(
        &mut self,
        mut history: &[Puzzle],
        last: &Puzzle,
    ) -> Result<Vec<Puzzle>, CheckError> {
        let mut fails_after = |earlier: &[Puzzle]| {
            self.solution.restart();
            earlier
                .iter()
                .try_for_each(|puzzle| self.fault(puzzle).map(drop))?;
            Ok::<_, CheckError>(self.fault(last)?.is_some())
        };
        if !fails_after(history)? {
            return Ok(Vec::new());
        }
        while let (older @ [_, ..], newer) = history.split_at(history.len() / 2) {
            history = if fails_after(newer)? {
                newer
            } else if fails_after(older)? {
                older
            } else {
                break;
            };
        }
        Ok(history.into())
    }

    fn mistake(&mut self) -> Result<Option<String>, CheckError> {
        let started = Instant::now();
        self.supplies
            .retain(|supply| !matches!(supply.family, Family::Edges | Family::Random));
        for probe in 0..HEAD_START + PROBES {
            let only_smallest = probe < HEAD_START && started.elapsed() < PROBING_TIME / 2;
            let left = PROBING_TIME.saturating_sub(started.elapsed());
            if left.is_zero() || self.try_next(only_smallest, left)?.is_none() {
                break;
            }
        }
        // Short wins on large boards tell a limit on turns from faults that miss wins of any length.
        let rng = &mut ChaCha8Rng::seed_from_u64(self.request.seed);
        let (case, started) = (self.problem.case, Instant::now());
        let long_lines = (0..).map_while(|index| case(Family::Longest, index, rng));
        for puzzle in long_lines.filter(|puzzle| {
            puzzle.board().is_some()
                && problems::plies_to_win(puzzle).is_some_and(|plies| plies <= SHORT_WIN)
        }) {
            let left = PROBING_TIME.saturating_sub(started.elapsed());
            if left.is_zero() || !matches!(self.ask_within(&puzzle, left)?, Outcome::Answered(_)) {
                break;
            }
        }
        Ok(self.problem.mistake_behind(&self.answers))
    }
}
