//! Everything that is worked out about the selected puzzle. An edit starts a new study.

use std::sync::Arc;

use super::job::{Job, Jobs, Keyed};
use super::navigator::Navigator;
use crate::design::quality::Quality;
use crate::line::Line;
use crate::maps::{Overlay, OverlayData, WhatIf};
use crate::puzzle::Puzzle;
use crate::setup::Incomplete;

pub enum Solution {
    Incomplete(Incomplete),
    Solving(Job<Line>),
    Ready(Box<Navigator>),
    /// The user stopped the solver, or it failed. The text says which.
    Unsolved(String),
}

pub struct Analysis {
    pub puzzle: Puzzle,
    /// Differs from that of every earlier study.
    pub serial: u64,
    pub solution: Solution,
    pub overlay_data: Keyed<Overlay, Option<OverlayData>>,
    pub quality: Keyed<(), Quality>,
}

impl Analysis {
    pub fn new(puzzle: Puzzle, jobs: &Jobs) -> Self {
        let solution = match puzzle.complete() {
            Ok(complete) => Solution::Solving(jobs.start(|control| Line::best(complete.solve(control)?, control))),
            Err(incomplete) => Solution::Incomplete(incomplete),
        };
        Self { puzzle, serial: 0, solution, overlay_data: Keyed::default(), quality: Keyed::default() }
    }

    pub fn restart(&mut self, puzzle: Puzzle, jobs: &Jobs) {
        let next = Self { serial: self.serial + 1, ..Self::new(puzzle, jobs) };
        let old = std::mem::replace(self, next);
        // Giving half a gigabyte back takes a few frames.
        jobs.start(move |_| {
            drop(old);
            Ok(())
        });
    }

    pub fn navigator(&self) -> Option<&Navigator> {
        if let Solution::Ready(navigator) = &self.solution { Some(navigator) } else { None }
    }

    pub fn navigator_mut(&mut self) -> Option<&mut Navigator> {
        if let Solution::Ready(navigator) = &mut self.solution { Some(navigator) } else { None }
    }

    /// Whether the what-if survey has ended with nothing to mark.
    pub fn no_wall_matters(&self) -> bool {
        let is_done = self.overlay_data.key() == Some(&Overlay::WhatIf) && self.overlay_data.progress().is_none();
        match self.overlay_data.latest().and_then(Option::as_ref).filter(|_| is_done).zip(self.navigator()) {
            Some((OverlayData::Values(map), navigator)) => {
                map.iter().all(|(_, value)| value.is_none_or(|value| value == navigator.best.from.value()))
            }
            Some((OverlayData::WhatIf(WhatIf { flips, changes }), _)) => flips.first().or(changes.first()).is_none(),
            _ => false,
        }
    }

    /// Whether further solves may start. On a large puzzle they would slow the verdict down.
    pub fn has_time_to_spare(&self) -> bool {
        self.navigator().is_some()
            || matches!(self.solution, Solution::Solving(_)) && self.puzzle.solving_bytes() < 1 << 20
    }

    pub fn update(&mut self, overlay: Overlay, hides_best_play: bool, jobs: &Jobs) -> Result<(), String> {
        if let Solution::Solving(job) = &mut self.solution
            && let Some(solved) = job.finish()
        {
            self.solution = solved.map_or_else(Solution::Unsolved, |best| {
                Solution::Ready(Navigator::new(best.into(), hides_best_play).into())
            });
        }
        let Some(best) = self.navigator().map(|navigator| Arc::clone(&navigator.best)) else { return Ok(()) };
        self.overlay_data.want(Some(overlay), |_| {
            let (puzzle, start) = (self.puzzle.clone(), best.from.clone());
            jobs.start_showing(move |control, show| puzzle.overlay(&start, overlay, control, &|data| show(Some(data))))
        })?;
        self.quality.want(Some(()), |()| jobs.start(move |control| Quality::of(&best, control)))
    }
}
