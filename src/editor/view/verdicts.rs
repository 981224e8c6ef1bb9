//! The answers in the list of puzzles. Only those in view are worked out.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::editor::document::{Document, Item, Items, Revision};
use crate::editor::jobs::pool::Lane;
use crate::editor::jobs::{Jobs, Keyed};
use crate::explain::difficulty::Rating;
use crate::explain::intended::{Intended, Standing};
use crate::solver::table::Extent;

#[derive(Default)]
pub struct Verdicts {
    known: HashMap<Revision, Rating>,
    in_view: Range<usize>,
    /// The puzzles whose pinned line is not the only way.
    lost_lines: HashSet<Revision>,
    job: Keyed<Vec<Revision>, Vec<Verdict>>,
}

#[derive(Clone)]
struct Verdict {
    revision: Revision,
    rating: Rating,
    has_lost_line: bool,
}

impl Verdicts {
    pub fn of(&self, item: &Item) -> Option<&Rating> {
        self.known.get(&item.revision)
    }

    pub fn has_lost_line(&self, item: &Item) -> bool {
        self.lost_lines.contains(&item.revision)
    }

    pub fn record_line(&mut self, item: &Item, line: &Intended) {
        self.lost_lines
            .extend((line.standing != Standing::OnlyWay).then_some(item.revision));
    }

    pub fn in_view(&self) -> &Range<usize> {
        &self.in_view
    }

    pub fn set_in_view(&mut self, rows: Range<usize>) {
        self.in_view = rows;
    }

    pub fn record(&mut self, item: &Item, rating: Rating) {
        self.known.insert(item.revision, rating);
    }

    /// The selected puzzle is left to its analysis. While `is_paused`, nothing is solved.
    pub fn update(
        &mut self,
        document: &Document,
        is_paused: bool,
        jobs: &Jobs,
    ) -> Result<(), String> {
        let in_view = document
            .items()
            .iter()
            .skip(self.in_view.start)
            .take(self.in_view.len());
        let others: Items = in_view
            .filter(|item| item.id != document.item().id)
            .cloned()
            .collect();
        let key = (!is_paused).then(|| others.iter().map(|item| item.revision).collect());
        let polled = self.job.want(key, |_| {
            let mut unsolved: Items = others
                .into_iter()
                .filter(|item| !self.known.contains_key(&item.revision))
                .collect();
            unsolved.sort_by_key(|item| item.entry.puzzle.solving_bytes());
            let bytes = unsolved
                .last()
                .map_or(0, |item| item.entry.puzzle.solving_bytes());
            jobs.start_showing(Lane::Background.needing(bytes), move |control, show| {
                let mut found = Vec::new();
                for item in unsolved {
                    let Ok(start) = item.entry.puzzle.try_solve(Extent::Whole, control)? else {
                        continue;
                    };
                    let line = Intended::of(item.entry.pinned(), &start, control)?;
                    found.push(Verdict {
                        revision: item.revision,
                        rating: Rating::of(&start, control)?,
                        has_lost_line: line.is_some_and(|line| line.standing != Standing::OnlyWay),
                    });
                    show(found.clone());
                }
                Ok(found)
            })
        });
        for verdict in self.job.latest().into_iter().flatten() {
            self.known.insert(verdict.revision, verdict.rating.clone());
            self.lost_lines
                .extend(verdict.has_lost_line.then_some(verdict.revision));
        }
        polled
    }
}
