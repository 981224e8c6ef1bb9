//! "Make it the only way", as the window runs it.

use super::Editor;
use super::document::{Item, Revision};
use super::jobs::Job;
use super::jobs::pool::Lane;
use crate::base::limits;
use crate::board::parts::Part;
use crate::design::generator::build::{Built, Order, build};

/// It is for one state of one puzzle, and ends with any edit.
pub struct Building {
    revision: Revision,
    pub with: Vec<Part>,
    job: Job<Built>,
}

impl Building {
    pub fn is_for(&self, item: &Item) -> bool {
        self.revision == item.revision
    }

    pub fn result(&self) -> Option<&Built> {
        self.job.latest()
    }

    /// `None` once it has ended.
    pub fn progress(&self) -> Option<f32> {
        self.job.progress()
    }

    pub fn update(&mut self) -> Result<(), String> {
        self.job.poll()
    }
}

impl Editor {
    /// With no parts, it uses the usual ones.
    pub fn start_building(&mut self, with: Vec<Part>) {
        self.release();
        let item = self.document.item();
        let mut order = match Order::of(&item.entry) {
            Ok(order) => order,
            Err(why) => return self.messages.notify(format!("Not built: {why}")),
        };
        if !with.is_empty() {
            order.with = with;
        } else if order.with == [Part::Ice] {
            // Who draws on a rink wants it to stay one.
            order.with = vec![Part::Wall];
        }
        let bytes = item.entry.puzzle.solving_bytes();
        let needs = Lane::Background.needing(bytes * limits::side_by_side(bytes));
        self.building = Some(Building {
            revision: item.revision,
            with: order.with.clone(),
            job: self
                .jobs
                .start(needs, move |control| Ok(build(&order, control)?)),
        });
    }
}
