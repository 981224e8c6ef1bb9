//! Answers that outlive an edit: the tables of winners under other rules, and the list's verdicts.

use std::sync::Arc;

use super::Editor;
use super::document::Items;
use crate::design::maps::{self, Change, ValueMap};
use crate::games::chase::{Arena, RuleSet};
use crate::games::numbers::Numbers;
use crate::puzzle::Puzzle;

/// What a table of winners depends on. That leaves out what a click in the table changes.
#[derive(Clone, PartialEq)]
pub enum Variants {
    Jumps(Arena),
    Targets(Numbers),
}

/// The items whose verdicts are wanted. An equal item is not the same one: it has its own verdict to fill.
pub struct Listed(Items);

impl PartialEq for Listed {
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().map(Arc::as_ptr).eq(other.0.iter().map(Arc::as_ptr))
    }
}

impl Editor {
    pub(super) fn update_variants(&mut self) -> Result<(), String> {
        let wanted = match self.puzzle() {
            _ if self.hides_best_play() => None,
            Puzzle::Chase(chase) => {
                let rules = RuleSet { turn_limit: chase.turn_limit(), ..RuleSet::default() };
                let jumps = chase.arena().ok().map(|arena| Variants::Jumps(Arena { rules, ..arena }));
                jumps.filter(|jumps| self.analysis.has_time_to_spare() || self.variants.key() == Some(jumps))
            }
            Puzzle::Numbers(game) => Some(Variants::Targets(Numbers { pool: Vec::new(), target: 0, ..*game })),
            Puzzle::Maze(_) => None,
        };
        self.variants.want(wanted, |wanted| {
            let wanted = wanted.clone();
            self.jobs.start_showing(move |control, show| {
                let show = |map: &ValueMap| show(map.clone());
                match wanted {
                    Variants::Jumps(arena) => maps::chase(&arena, Change::Jumps, control, show),
                    Variants::Targets(rules) => maps::numbers(&rules, control, show),
                }
            })
        })
    }

    pub(super) fn update_verdicts(&mut self) -> Result<(), String> {
        if let Some(navigator) = self.analysis.navigator() {
            self.document.item().verdict.get_or_init(|| navigator.best.from.value());
        }
        let listed = self.document.items().get(self.listed.clone()).unwrap_or_default();
        let others = listed.iter().filter(|&item| !Arc::ptr_eq(item, self.document.item())).cloned().collect();
        self.verdicts.want(Some(Listed(others)), |Listed(others)| {
            let mut unsolved: Items = others.iter().filter(|item| item.verdict.get().is_none()).cloned().collect();
            unsolved.sort_by_key(|item| item.entry.puzzle.solving_bytes());
            self.jobs.start_showing(move |control, show| {
                for item in unsolved {
                    let Ok(complete) = item.entry.puzzle.complete() else { continue };
                    let value = complete.solve_opening(control)?.value();
                    item.verdict.get_or_init(|| value);
                    show(());
                }
                Ok(())
            })
        })
    }
}
