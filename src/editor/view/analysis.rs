//! What is worked out about one puzzle. It knows of no mode and no tool: it answers what it is asked.

use std::sync::Arc;

use crate::base::grid::Cell;
use crate::base::limits;
use crate::editor::jobs::pool::Lane;
use crate::editor::jobs::{Job, Jobs, Keyed};
use crate::explain::difficulty::{self, Rating};
use crate::explain::inspect::Fork;
use crate::explain::intended::best_along;
use crate::games::maps::{Change, Map, MapError, Query};
use crate::games::puzzle::Puzzle;
use crate::games::setup::Incomplete;
use crate::solver::line::Line;
use crate::solver::position::Position;

pub enum Solution {
    Incomplete(Incomplete),
    Solving(Job<Arc<Line>>),
    /// With best play from the start.
    Ready(Arc<Line>),
    Stopped,
    Failed(String),
}

/// What is worked out once the verdict is in.
struct Study {
    rating: Rating,
    /// Unless best play is as easy.
    easiest_way: Option<Line>,
    /// Where a level's second plan leaves best play.
    fork: Option<Fork>,
}

/// It owns its puzzle, and an edit replaces it whole, so no answer can be stale.
pub struct Analysis {
    puzzle: Puzzle,
    solution: Solution,
    map: Keyed<Query, Option<Map>>,
    study: Keyed<(), Study>,
}

impl Analysis {
    pub fn start(puzzle: &Puzzle, pinned: Arc<[Cell]>, jobs: &Jobs) -> Self {
        let solution = match puzzle.complete() {
            Ok(complete) => {
                let needs = Lane::Foreground.needing(puzzle.solving_bytes());
                Solution::Solving(jobs.start(needs, move |control| {
                    Ok(best_along(&pinned, complete.solve(control)?, control)?.into())
                }))
            }
            Err(incomplete) => Solution::Incomplete(incomplete),
        };
        Self {
            puzzle: puzzle.clone(),
            solution,
            map: Keyed::default(),
            study: Keyed::default(),
        }
    }

    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Best play, once the puzzle is solved.
    pub fn line(&self) -> Option<&Arc<Line>> {
        if let Solution::Ready(best) = &self.solution {
            Some(best)
        } else {
            None
        }
    }

    pub fn easiest_way(&self) -> Option<&Line> {
        self.study.latest()?.easiest_way.as_ref()
    }

    pub fn fork(&self) -> Option<&Fork> {
        self.study.latest()?.fork.as_ref()
    }

    pub fn rating(&self) -> Option<&Rating> {
        Some(&self.study.latest()?.rating)
    }

    /// The map that was last asked for, as far as it has come.
    pub fn map(&self) -> Option<&Map> {
        self.map.latest()?.as_ref()
    }

    pub fn map_progress(&self) -> Option<f32> {
        self.map.progress()
    }

    pub fn has_finished_map(&self, query: Query) -> bool {
        self.map.key() == Some(&query) && self.map_progress().is_none()
    }

    /// Whether the map has a place for each edge.
    pub fn maps_edges(&self) -> bool {
        matches!(self.map.key(), Some(Query::Values(Change::Part(part)) | Query::Hardness(Change::Part(part)) | Query::Plans(Change::Part(part))) if part.is_edge())
    }

    pub fn can_map_hardness(&self) -> bool {
        let most = self.puzzle.game().hardness_map_cells;
        self.puzzle
            .board()
            .is_some_and(|board| board.size().area() <= most)
    }

    /// Whether further solves may start. On a large puzzle they would slow the verdict down.
    pub fn has_time_to_spare(&self) -> bool {
        match self.solution {
            Solution::Ready(_) => true,
            Solution::Solving(_) => self.puzzle.solving_bytes() < 1 << 20,
            _ => false,
        }
    }

    pub fn stop(&mut self) {
        if let Solution::Solving(_) = self.solution {
            self.solution = Solution::Stopped;
        }
    }

    pub fn is_stopped(&self) -> bool {
        matches!(self.solution, Solution::Stopped)
    }

    /// Takes in what the jobs have found, and once the puzzle is solved starts on the rating and the `query`.
    pub fn update(&mut self, query: Query, jobs: &Jobs) -> Result<(), String> {
        if let Solution::Solving(job) = &mut self.solution
            && let Some(solved) = job.finish()
        {
            self.solution = solved.map_or_else(Solution::Failed, Solution::Ready);
        }
        let Solution::Ready(best) = &self.solution else {
            return Ok(());
        };
        self.map
            .want(self.puzzle.board().map(|_| query), |&query| {
                start_map(jobs, self.puzzle.clone(), query, Some(best.from.clone()))
            })?;
        self.study.want(Some(()), |()| {
            let best = Arc::clone(best);
            jobs.start(Lane::Foreground, move |control| {
                let rating = Rating::of(&best.from, control)?;
                let has_rival = rating
                    .hardness
                    .and(rating.measures)
                    .is_some_and(|measures| measures.plans > 1);
                Ok(Study {
                    easiest_way: difficulty::easier_than(&best, control)?,
                    fork: if has_rival {
                        Fork::of_plans(&best, control)?
                    } else {
                        None
                    },
                    rating,
                })
            })
        })
    }
}

pub fn start_map(
    jobs: &Jobs,
    puzzle: Puzzle,
    query: Query,
    solved: Option<Position>,
) -> Job<Option<Map>> {
    let bytes = puzzle.solving_bytes();
    let needs = Lane::Background.needing(bytes * limits::side_by_side(bytes));
    jobs.start_showing(needs, move |control, show| {
        let show = |map| show(Some(map));
        let map = puzzle.setup().map(query, solved.as_ref(), control, &show);
        Ok(MapError::if_any(map)?)
    })
}
