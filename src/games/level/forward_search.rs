//! The mouse's shortest win against clockwork, or with no cat. With nothing for the cats to choose, a forward search
//! finds it. That stops at the win and keeps no moves, and the generator asks for hundreds of thousands a second.

use rustc_hash::FxHashSet;

use super::rules::LevelRules;
use super::state::{NoCrates, State};
use crate::base::control::Control;
use crate::base::limits;
use crate::board::parts::Part;
use crate::board::terrain::Place;
use crate::solver::error::{SolveError, TooLarge};

/// Keeps its memory from one search to the next.
#[derive(Default)]
pub struct ForwardSearch {
    /// By slot: the latest search that came there.
    visits: Vec<u32>,
    searches: u32,
    /// For rules with too many states to have slots.
    seen: FxHashSet<State<NoCrates>>,
    queue: Vec<State<NoCrates>>,
}

impl ForwardSearch {
    pub fn suits(rules: &LevelRules) -> bool {
        !rules.has_clever_cat() && rules.start.crates.is_empty()
    }

    /// In moves of the mouse.
    pub fn shortest_win(
        &mut self,
        rules: &LevelRules,
        control: &Control,
    ) -> Result<Option<u32>, SolveError> {
        if rules.start.cheeses == 0 {
            return Ok(Some(0));
        }
        self.search(rules, control, |state, _| state.cheeses == 0)
    }

    /// The place that takes the most moves to reach, of those where a cheese `may_lie`.
    pub fn farthest_place(
        &mut self,
        rules: &LevelRules,
        may_lie: impl Fn(Place) -> bool,
        control: &Control,
    ) -> Result<Option<(Place, u32)>, SolveError> {
        let mut is_reached = vec![false; rules.terrain.size().area()];
        is_reached[usize::from(rules.start.mouse)] = true;
        let mut farthest = None;
        self.search(rules, control, |state, moves| {
            if !std::mem::replace(&mut is_reached[usize::from(state.mouse)], true)
                && may_lie(state.mouse)
            {
                farthest = Some((state.mouse, moves));
            }
            false
        })?;
        Ok(farthest)
    }

    /// Visits the state after each move that meets no cat and no pit, the nearest first, until one `is_goal`.
    #[inline(always)]
    fn search(
        &mut self,
        rules: &LevelRules,
        control: &Control,
        mut is_goal: impl FnMut(State<NoCrates>, u32) -> bool,
    ) -> Result<Option<u32>, SolveError> {
        let Self {
            visits,
            searches,
            seen,
            queue,
        } = self;
        let slots = rules.slots();
        visits.resize(slots.unwrap_or(0).max(visits.len()), 0);
        *searches += 1;
        seen.clear();
        let mut is_new = |state: State<NoCrates>| match slots {
            Some(_) => std::mem::replace(&mut visits[rules.slot(state)], *searches) != *searches,
            None => seen.insert(state),
        };
        queue.clear();
        let start = rules.start.with_crates([]);
        queue.push(start);
        is_new(start);
        let mut done = 0;
        for moves in 1.. {
            let wave = done..queue.len();
            if wave.is_empty() {
                break;
            }
            done = wave.end;
            for index in wave {
                if queue.len() > limits::POSITIONS {
                    return Err(TooLarge {
                        advice: "take away a cat or a cheese",
                    }
                    .into());
                } else if index.is_multiple_of(4096) {
                    control.check()?;
                }
                let mut has_won = false;
                let from = queue[index];
                rules.for_each_hop(
                    from,
                    #[inline(always)]
                    |hop| {
                        let moved = rules.after_mouse(from, hop.rest);
                        if moved.is_caught() || rules.terrain[hop.rest].is(Part::Pit) {
                            return;
                        }
                        has_won |= is_goal(moved, moves);
                        let next = rules.after_clockwork(moved);
                        if !next.is_caught() && is_new(next) {
                            queue.push(next);
                        }
                    },
                );
                if has_won {
                    return Ok(Some(moves));
                }
            }
        }
        Ok(None)
    }
}
