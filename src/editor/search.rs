//! The generator's search, as the window runs it.

use std::sync::Arc;

use super::jobs::pool::Lane;
use super::jobs::{Job, Jobs, Keyed};
use super::view::navigator::Navigator;
use crate::design::generator::{self, Refusal, Request, Results};
use crate::explain::inspect::Without;
use crate::games::level::omission::Omission;
use crate::games::puzzle::Puzzle;
use crate::solver::game::{Move, Side};
use crate::solver::line::Line;
use crate::solver::table::Extent;

pub struct Search {
    pub request: Request,
    job: Job<Results>,
    /// The results that are to be added.
    pub ticked: Vec<Puzzle>,
    /// The result that is shown large, unless that is the first.
    chosen: Option<Puzzle>,
    study: Keyed<Puzzle, Option<Study>>,
    /// A walk through the chosen one, once it is solved.
    pub navigator: Option<Navigator>,
}

struct Study {
    best: Arc<Line>,
    without: Vec<(Omission, Without)>,
}

impl Search {
    pub fn start(request: Request, jobs: &Jobs) -> Result<Self, Refusal> {
        request.check()?;
        let asked = request.clone();
        let needs = Lane::Background.needing(request.solving_bytes());
        let job = jobs.start_showing(needs, move |control, show| {
            Ok(generator::generate(&asked, control, |results| {
                show(results.clone())
            })?)
        });
        Ok(Self {
            request,
            job,
            ticked: Vec::new(),
            chosen: None,
            study: Keyed::default(),
            navigator: None,
        })
    }

    pub fn results(&self) -> Option<&Results> {
        self.job.latest()
    }

    /// `None` once it has ended.
    pub fn progress(&self) -> Option<f32> {
        self.job.progress()
    }

    /// Keeps what has been found.
    pub fn stop(&mut self) {
        self.job.stop();
    }

    pub fn chosen(&self) -> Option<&Puzzle> {
        let mut puzzles = self
            .results()?
            .candidates
            .iter()
            .map(|candidate| &candidate.puzzle);
        puzzles
            .clone()
            .find(|&puzzle| Some(puzzle) == self.chosen.as_ref())
            .or(puzzles.next())
    }

    pub fn choose(&mut self, puzzle: Puzzle) {
        self.chosen = Some(puzzle);
        self.navigator = None;
    }

    pub fn toggle_tick(&mut self, puzzle: Puzzle) {
        match self.ticked.iter().position(|other| *other == puzzle) {
            Some(index) => _ = self.ticked.remove(index),
            None => self.ticked.push(puzzle),
        }
    }

    /// What the chosen one would be without each of its parts.
    pub fn without(&self) -> &[(Omission, Without)] {
        self.study
            .latest()
            .and_then(Option::as_ref)
            .map_or(&[], |study| &study.without)
    }

    /// Makes a move in the chosen one, and has it answered.
    pub fn play(&mut self, play: Move) {
        let Some(navigator) = &mut self.navigator else {
            return;
        };
        navigator.play(play);
        if navigator.here.position.to_move() == Some(Side::Second)
            && let Some(&reply) = navigator.here.best_play().first()
        {
            navigator.play(reply);
        }
    }

    pub fn update(&mut self, jobs: &Jobs) -> Result<(), String> {
        self.job.poll()?;
        let chosen = self.chosen().cloned();
        if self.study.key() != chosen.as_ref() {
            self.navigator = None;
        }
        self.study.want(chosen, |puzzle| {
            let puzzle = puzzle.clone();
            let needs = Lane::Foreground.needing(puzzle.solving_bytes());
            jobs.start(needs, move |control| {
                let Ok(start) = puzzle.try_solve(Extent::Whole, control)? else {
                    return Ok(None);
                };
                Ok(Some(Study {
                    without: Without::each(&puzzle, control, |_| {})?,
                    best: Line::best(start, control)?.into(),
                }))
            })
        })?;
        if self.navigator.is_none()
            && let Some(Some(study)) = self.study.latest()
        {
            self.navigator = Some(Navigator::new(Arc::clone(&study.best), false));
        }
        Ok(())
    }
}
