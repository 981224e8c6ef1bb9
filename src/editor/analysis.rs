//! Everything that is worked out about the selected puzzle. An edit starts a new study.

use std::sync::Arc;

use super::job::{Job, Jobs, Keyed};
use super::navigator::Navigator;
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

pub enum Solution {
    Incomplete(Incomplete),
    Solving(Job<Line>),
    Ready(Box<Navigator>),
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
pub enum OverlayData {
    Chase(ValueMap),
    Steps(Arc<Distances>),
    WhatIf(WhatIf),
    /// For a mouse that is cut off: where it can go, and the fewest walls that would free it.
    CutOff {
        reach: CellSet,
        walls: CellSet,
    },
}

impl OverlayData {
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

pub struct Analysis {
    pub puzzle: Puzzle,
    /// Differs from that of every earlier study.
    pub serial: u64,
    pub solution: Solution,
    pub overlay_data: Keyed<Overlay, OverlayData>,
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
        match self.overlay_data.latest().filter(|_| is_done).zip(self.navigator()) {
            Some((OverlayData::Chase(map), navigator)) => {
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
        let best = self.navigator().map(|navigator| Arc::clone(&navigator.best));
        if let Puzzle::Chase(chase) = &self.puzzle
            && let Ok(arena) = chase.arena()
        {
            let change = if let Overlay::Starts(piece) = overlay { Change::Start(piece) } else { Change::Wall };
            let is_wanted = matches!(overlay, Overlay::Starts(_) | Overlay::WhatIf) && self.has_time_to_spare();
            self.overlay_data.want(is_wanted.then_some(overlay), |_| {
                jobs.start_showing(move |control, show| {
                    maps::chase(&arena, change, control, |map| show(OverlayData::Chase(map.clone())))
                        .map(OverlayData::Chase)
                })
            })?;
        }
        let Some(best) = best else { return Ok(()) };
        if let Solved::Maze(table, _) = &best.from.solved {
            let is_wanted =
                overlay != Overlay::Off && (overlay != Overlay::Moves || best.from.value() == Value::Unreachable);
            let table = Arc::clone(table);
            self.overlay_data.want(is_wanted.then_some(overlay), |_| {
                jobs.start(move |control| maze_overlay(&table, overlay, control))
            })?;
        }
        self.quality.want(Some(()), |()| jobs.start(move |control| Quality::of(&best, control)))
    }
}

fn maze_overlay(table: &games::maze::Table, overlay: Overlay, control: &Control) -> Result<OverlayData, Cancelled> {
    Ok(match overlay {
        Overlay::Starts(Piece::Cheese) => OverlayData::Steps(maze::steps_from_start(table, control)?.into()),
        Overlay::Starts(_) => OverlayData::Steps(Arc::clone(&table.steps_to_cheese)),
        Overlay::WhatIf => OverlayData::WhatIf(maze::what_if(table, control)?),
        Overlay::Moves | Overlay::Off => OverlayData::CutOff {
            reach: table.reach(control)?,
            walls: CellSet::from_cells(table.board.size(), maze::fewest_walls(table, control)?),
        },
    })
}
