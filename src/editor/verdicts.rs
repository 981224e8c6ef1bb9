//! Answers that outlive an edit: the tables of winners under other rules, and the list's verdicts.

use std::sync::Arc;

use super::Editor;
use super::document::Items;

use crate::puzzle::Puzzle;

/// The items whose verdicts are wanted. An equal item is not the same one: it has its own verdict to fill.
pub struct Listed(Items);

impl PartialEq for Listed {
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().map(Arc::as_ptr).eq(other.0.iter().map(Arc::as_ptr))
    }
}

impl Editor {
    pub(super) fn update_variants(&mut self) -> Result<(), String> {
        let is_affordable = |family: &Puzzle| {
            family.board().is_none() || self.analysis.has_time_to_spare() || self.variants.key() == Some(family)
        };
        let wanted = self.puzzle().family().filter(|family| !self.hides_best_play() && is_affordable(family));
        self.variants.want(wanted, |family| {
            let family = family.clone();
            self.jobs.start_showing(move |control, show| {
                let last = std::cell::RefCell::new(None);
                family.chart(control, &|map| show(last.borrow_mut().insert(map.clone()).clone()))?;
                last.into_inner().ok_or(crate::control::Cancelled)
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
