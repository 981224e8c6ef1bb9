//! Everything that is worked out about the selected puzzle. An edit starts a new study.

use std::sync::Arc;

use super::job::{Job, Jobs, Keyed};
use super::walk::Walk;
use crate::board::Piece;
use crate::control::{Cancelled, Control};
use crate::design::maps::{self, Change, ValueMap};
use crate::design::maze::{self, WhatIf};
use crate::design::quality::Quality;
use crate::game::Value;
use crate::games;
use crate::grid::{CellSet, Distances};
use crate::line::Line;
use crate::position::Solved;
use crate::puzzle::{Incomplete, Puzzle};

pub enum Analysis {
    Incomplete(Incomplete),
    Solving(Job<Line>),
    Ready(Box<Walk>),
    /// The user stopped the solver, or it failed. The text says which.
    Unsolved(String),
}

/// What is drawn over the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overlay {
    #[default]
    Moves,
    Starts(Piece),
    WhatIf,
    Off,
}

/// What an overlay needs beyond the solved game.
pub enum Survey {
    Chase(ValueMap),
    Steps(Arc<Distances>),
    WhatIf(WhatIf),
    /// For a mouse that is cut off: where it can go, and the fewest walls that would free it.
    CutOff {
        reach: CellSet,
        walls: CellSet,
    },
}

impl Survey {
    /// The longest win that it holds, which is as far as a scrubber need go.
    pub fn longest(&self) -> u32 {
        let longest = match self {
            Self::Chase(map) => map.iter().filter_map(|(_, value)| value.as_ref()?.plies()).max(),
            Self::Steps(steps) => steps.farthest().and_then(|cell| steps.get(cell)),
            Self::WhatIf(_) | Self::CutOff { .. } => None,
        };
        longest.unwrap_or(0)
    }
}

pub struct Study {
    pub puzzle: Puzzle,
    /// Differs from that of every earlier study.
    pub serial: u64,
    pub analysis: Analysis,
    pub survey: Keyed<Overlay, Survey>,
    pub quality: Keyed<(), Quality>,
}

impl Study {
    pub fn new(puzzle: Puzzle, jobs: &Jobs) -> Self {
        let analysis = match puzzle.complete() {
            Ok(complete) => Analysis::Solving(jobs.start(|control| Line::best(complete.solve(control)?, control))),
            Err(incomplete) => Analysis::Incomplete(incomplete),
        };
        Self { puzzle, serial: 0, analysis, survey: Keyed::default(), quality: Keyed::default() }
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

    pub fn walk(&self) -> Option<&Walk> {
        if let Analysis::Ready(walk) = &self.analysis { Some(walk) } else { None }
    }

    pub fn walk_mut(&mut self) -> Option<&mut Walk> {
        if let Analysis::Ready(walk) = &mut self.analysis { Some(walk) } else { None }
    }

    /// Whether the what-if survey has ended with nothing to mark.
    pub fn no_wall_matters(&self) -> bool {
        let is_done = self.survey.key() == Some(&Overlay::WhatIf) && self.survey.progress().is_none();
        match self.survey.latest().filter(|_| is_done).zip(self.walk()) {
            Some((Survey::Chase(map), walk)) => {
                map.iter().all(|(_, value)| value.is_none_or(|value| value == walk.best.from.value()))
            }
            Some((Survey::WhatIf(WhatIf { flips, changes }), _)) => flips.first().or(changes.first()).is_none(),
            _ => false,
        }
    }

    /// Whether further solves may start. On a large puzzle they would slow the verdict down.
    pub fn has_time_to_spare(&self) -> bool {
        self.walk().is_some() || matches!(self.analysis, Analysis::Solving(_)) && self.puzzle.solving_bytes() < 1 << 20
    }

    pub fn update(&mut self, overlay: Overlay, hides_best_play: bool, jobs: &Jobs) -> Result<(), String> {
        if let Analysis::Solving(job) = &mut self.analysis
            && let Some(solved) = job.finish()
        {
            self.analysis = solved.map_or_else(Analysis::Unsolved, |best| {
                Analysis::Ready(Walk::new(best.into(), hides_best_play).into())
            });
        }
        let best = self.walk().map(|walk| Arc::clone(&walk.best));
        if let Puzzle::Chase(chase) = &self.puzzle
            && let Ok(arena) = chase.arena()
        {
            let change = if let Overlay::Starts(piece) = overlay { Change::Start(piece) } else { Change::Wall };
            let is_wanted = matches!(overlay, Overlay::Starts(_) | Overlay::WhatIf) && self.has_time_to_spare();
            self.survey.want(is_wanted.then_some(overlay), |_| {
                jobs.start_showing(move |control, show| {
                    maps::chase(&arena, change, control, |map| show(Survey::Chase(map.clone()))).map(Survey::Chase)
                })
            })?;
        }
        let Some(best) = best else { return Ok(()) };
        if let Solved::Maze(table, _) = &best.from.solved {
            let is_wanted =
                overlay != Overlay::Off && (overlay != Overlay::Moves || best.from.value() == Value::Unreachable);
            let table = Arc::clone(table);
            self.survey.want(is_wanted.then_some(overlay), |_| {
                jobs.start(move |control| survey_maze(&table, overlay, control))
            })?;
        }
        self.quality.want(Some(()), |()| jobs.start(move |control| Quality::of(&best, control)))
    }
}

fn survey_maze(table: &games::maze::Table, overlay: Overlay, control: &Control) -> Result<Survey, Cancelled> {
    Ok(match overlay {
        Overlay::Starts(Piece::Cheese) => Survey::Steps(maze::steps_from_start(table, control)?.into()),
        Overlay::Starts(_) => Survey::Steps(Arc::clone(&table.steps_to_cheese)),
        Overlay::WhatIf => Survey::WhatIf(maze::what_if(table, control)?),
        Overlay::Moves | Overlay::Off => Survey::CutOff {
            reach: table.reach(control)?,
            walls: CellSet::from_cells(table.board.size(), maze::fewest_walls(table, control)?),
        },
    })
}
