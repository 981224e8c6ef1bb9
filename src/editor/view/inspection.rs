//! The designer's answers that take more than the puzzle's own table: what it would be without each part, and
//! how its pinned line stands. They start once the verdict is in, so they never hold it up.

use std::sync::Arc;

use crate::design::generator::build::Order;
use crate::design::tidy::Site;
use crate::editor::document::{Item, Revision};
use crate::editor::jobs::pool::Lane;
use crate::editor::jobs::{Jobs, Keyed};
use crate::explain::inspect::Without;
use crate::explain::intended::{Intended, Standing};
use crate::explain::storyboard::{Card, Storyboard};
use crate::games::level::omission::Omission;
use crate::games::maps::Change;
use crate::solver::position::Position;

/// It is for one puzzle, and an edit replaces it whole.
#[derive(Default)]
pub struct Inspection {
    /// In the order of [`Omission::all`], as far as they are solved.
    without: Keyed<(), Vec<(Omission, Without)>>,
    judging: Keyed<Revision, Option<Arc<Judged>>>,
    /// It stays until the next is in, so that a line does not flicker as it is drawn.
    judged: Option<Arc<Judged>>,
    mends: Keyed<(Revision, Change), Vec<Site>>,
}

struct Judged {
    intended: Intended,
    /// The last of its legal moves.
    card: Card,
}

impl Inspection {
    /// By its place in [`Omission::all`].
    pub fn without(&self, index: usize) -> Option<Without> {
        Some(self.without.latest()?.get(index)?.1)
    }

    pub fn intended(&self) -> Option<&Intended> {
        Some(&self.judged.as_ref()?.intended)
    }

    /// The picture in which the legal part of the pinned line ends.
    pub fn last_card(&self) -> Option<&Card> {
        Some(&self.judged.as_ref()?.card)
    }

    /// Where the change that What if tries would make the pinned line the only way.
    pub fn mends(&self) -> &[Site] {
        self.mends.latest().map_or(&[], Vec::as_slice)
    }

    /// `start` is the item's own.
    pub fn update(
        &mut self,
        item: &Arc<Item>,
        start: &Position,
        what_if: Option<Change>,
        jobs: &Jobs,
    ) -> Result<(), String> {
        self.judging.want(Some(item.revision), |_| {
            let (stops, start) = (Arc::clone(&item.entry.pinned), start.clone());
            jobs.start(Lane::Foreground, move |control| {
                Ok(Intended::of(&stops, &start, control)?.map(|intended| {
                    let card = Storyboard::of(&intended.line.clone().into())
                        .card_at(intended.line.moves.len())
                        .clone();
                    Arc::new(Judged { intended, card })
                }))
            })
        })?;
        if let Some(judged) = self.judging.latest() {
            self.judged.clone_from(judged);
        }
        let needs_mending = self
            .intended()
            .is_some_and(|line| line.standing != Standing::OnlyWay);
        let mend = match what_if {
            Some(change) if needs_mending => Some((item.revision, change)),
            _ => None,
        };
        self.mends.want(mend, |&(_, change)| {
            let order = Order::of(&item.entry).ok();
            let needs = Lane::Background.needing(2 * item.entry.puzzle.solving_bytes());
            jobs.start(needs, move |control| match order {
                Some(order) => Ok(order.single_mends(change, control)?),
                None => Ok(Vec::new()),
            })
        })?;
        self.without.want(Some(()), |()| {
            let puzzle = item.entry.puzzle.clone();
            let needs = Lane::Background.needing(puzzle.solving_bytes());
            jobs.start_showing(needs, move |control, show| {
                Ok(Without::each(&puzzle, control, |found| show(found.into()))?)
            })
        })
    }
}
