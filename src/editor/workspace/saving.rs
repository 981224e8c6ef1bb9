//! From the open pack to its file.

use std::path::PathBuf;
use std::time::Instant;

use crate::editor::Editor;
use crate::editor::document::Snapshot;
use crate::editor::document::location::{Location, file_name};
use crate::editor::files::disk::{self, Expected, SaveError};
use crate::editor::messages::{NextStep, Purpose, Question};
use crate::editor::tasks::{Outcome, TaskKind};

impl Editor {
    pub fn save(&mut self, then: Option<NextStep>) {
        // A second save would take the first one's file for somebody else's change.
        if self.tasks.is_saving() {
            self.workspace.saves_again = true;
            self.workspace.waiting = then.or(self.workspace.waiting.take());
            return;
        }
        match self.document.location().clone() {
            Location::Saved(path, known) => self.start_save(path, Expected::Opened(known), then),
            _ => self.choose_file(Purpose::Save(then)),
        }
    }

    pub(super) fn start_save(&mut self, path: PathBuf, expected: Expected, then: Option<NextStep>) {
        let document = self.document.id();
        let snapshot = self.document.snapshot();
        let label = format!("Saving {}", file_name(&path));
        self.workspace.waiting = then.or(self.workspace.waiting.take());
        self.tasks.start(TaskKind::Save, label, move |_| {
            let result = disk::save(&path, &snapshot.credits, &snapshot.entries(), expected);
            Ok(Outcome::Saved {
                document,
                snapshot,
                path,
                result,
            })
        });
    }

    pub(in crate::editor) fn finish_save(
        &mut self,
        snapshot: Snapshot,
        path: PathBuf,
        result: Result<Location, SaveError>,
    ) {
        match result {
            Ok(location) => {
                self.workspace.saved_at.extend(
                    location
                        .path()
                        .map(|path| (path.to_owned(), Instant::now())),
                );
                self.messages.notify(format!("Saved {}", location.name()));
                self.document.mark_saved(snapshot, location);
                self.remember_location();
            }
            Err(SaveError::WouldLose { why, found }) => {
                self.workspace.saves_again = false;
                let purpose = Purpose::Save(self.workspace.waiting.take());
                self.messages.ask(Question::Overwrite {
                    why,
                    path,
                    purpose,
                    agreed: Expected::Agreed(found),
                });
            }
            Err(SaveError::Io(error)) => {
                let detail = format!("{}: {error}. Your work is still open.", path.display());
                self.fail(format!("Cannot save {}", file_name(&path)), detail);
            }
        }
    }
}
