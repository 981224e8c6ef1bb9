//! Makes a failing puzzle smaller, for as long as it still fails.

use std::time::{Duration, Instant};

use rand::SeedableRng;

use super::Examiner;
use crate::checker::problems::{Family, expected, extent};
use crate::checker::report::{Failure, Outcome};
use crate::checker::submission::CheckError;
use crate::games::puzzle::Puzzle;

/// Shrinking a wrong answer or a crash may take this long, or as long as the search if that is more.
const SHRINKING_TIME: Duration = Duration::from_secs(60);

impl Examiner<'_> {
    /// The failure must be one that a fresh process has. So is the result.
    pub fn shrunk(&mut self, failure: Failure) -> Result<Failure, CheckError> {
        // State that is kept between calls can lead astray, so the second try starts afresh for each puzzle.
        for is_always_fresh in [false, true] {
            let (puzzle, outcome, is_smallest) = self.descend(&failure, is_always_fresh)?;
            self.solution.restart();
            let is_known =
                is_always_fresh || puzzle == failure.puzzle || outcome == Outcome::TimedOut;
            if let Some(outcome) = if is_known {
                Some(outcome)
            } else {
                self.fault(&puzzle)?
            } {
                return Ok(Failure {
                    expected: expected(&puzzle),
                    puzzle,
                    outcome,
                    is_smallest,
                    ..failure
                });
            }
        }
        Ok(failure)
    }

    /// Also says whether it got to the end in time.
    fn descend(
        &mut self,
        failure: &Failure,
        is_always_fresh: bool,
    ) -> Result<(Puzzle, Outcome, bool), CheckError> {
        let (mut puzzle, mut outcome, started) = (
            failure.puzzle.clone(),
            failure.outcome.clone(),
            Instant::now(),
        );
        // Each step of shrinking a timeout takes a whole one.
        let is_timeout = outcome == Outcome::TimedOut;
        let time = if is_timeout {
            self.request.time
        } else {
            self.request.time.max(SHRINKING_TIME)
        };
        let fault = |examiner: &mut Self, puzzle: &Puzzle| {
            if is_always_fresh {
                examiner.solution.restart();
            }
            let fault = examiner.fault(puzzle)?;
            Ok::<_, CheckError>(fault.filter(|fault| is_timeout || *fault != Outcome::TimedOut))
        };
        // Single steps end at a local minimum, so the tiny puzzles come first, in order.
        let case = self.problem.case;
        let rng = &mut SeedableRng::seed_from_u64(self.request.seed);
        for tiny in (0..).map_while(|index| case(Family::Smallest, index, rng)) {
            if tiny == puzzle
                || extent(&tiny) > extent(&puzzle)
                || started.elapsed() > self.request.time.mul_f32(0.75)
            {
                break;
            }
            // The long rows come last, and have the last third of the time to themselves.
            let is_a_long_row = tiny
                .board()
                .is_some_and(|board| board.size().rows == 1 && board.size().cols > 5);
            if (is_a_long_row || started.elapsed() <= self.request.time / 2)
                && let Some(fault) = fault(self, &tiny)?
            {
                (puzzle, outcome) = (tiny, fault);
                break;
            }
        }
        'smaller: loop {
            let mut steps = (self.problem.smaller)(&puzzle);
            // Those with the same right answer are the likeliest to fail the same way.
            let right = expected(&puzzle);
            steps.sort_by_cached_key(|step| expected(step) != right);
            for step in steps {
                if started.elapsed() > time {
                    return Ok((puzzle, outcome, false));
                } else if let Some(fault) = fault(self, &step)? {
                    (puzzle, outcome) = (step, fault);
                    continue 'smaller;
                }
            }
            return Ok((puzzle, outcome, true));
        }
    }
}
