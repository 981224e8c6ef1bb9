//! What the workspace does with the work that has ended.

use super::Workspace;
use crate::base::text;
use crate::editor::clipboard::Copied;
use crate::editor::disk::{Expected, Input, Location, Opened, SaveError, file_name};
use crate::editor::document::Snapshot;
use crate::editor::messages::{NextStep, Purpose, Question, ReadMode, Request};
use crate::editor::review::Review;
use crate::editor::tasks::Outcome;
use crate::formats::{ErrorKind, ReadError, test_case};
use std::path::PathBuf;

impl Workspace {
    /// What waited for the task is called off, so that the user sees the fault.
    pub(super) fn fail(&mut self, title: String, detail: impl std::fmt::Display) {
        (self.waiting, self.saves_again) = (None, false);
        self.messages.complain(title, detail);
    }

    pub(super) fn take_in(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Read {
                input,
                mode,
                result,
            } => self.finish_read(input, mode, result),
            Outcome::Saved { document, .. } if document != self.document.id() => {}
            Outcome::Saved {
                snapshot,
                path,
                result,
                ..
            } => self.finish_save(snapshot, path, result),
            Outcome::Exported {
                name,
                result: Ok(None),
            } => self.messages.notify(format!("Wrote {name}")),
            Outcome::Exported {
                name,
                result: Ok(Some(remark)),
            } => self.messages.notify(format!("Wrote {name}; {remark}")),
            Outcome::Exported {
                name,
                result: Err(error),
            } => self.fail(format!("Cannot write {name}"), error),
            Outcome::Copied(test_case::Text { text, remark }, entries) => {
                self.copied = Some((text.clone(), Copied::Puzzles(entries)));
                self.messages
                    .notify(remark.map_or("Copied as a test case".into(), |remark| {
                        format!("Copied; {remark}")
                    }));
                self.messages.request(Request::Copy(text));
            }
            Outcome::Edited {
                id,
                revision,
                entry,
                remark,
            } => {
                let now = self
                    .document
                    .index_of(id)
                    .map(|index| self.document.items()[index].revision);
                if now == Some(revision) {
                    self.edit(id, None, |old| *old = *entry);
                    remark
                        .into_iter()
                        .for_each(|remark| self.messages.notify(remark));
                } else if now.is_some() {
                    self.messages
                        .notify("The change was dropped, as the puzzle has been edited since");
                }
            }
            Outcome::Sorted(revision, _) if revision != self.document.revision() => self
                .messages
                .notify("Not sorted, as the pack has changed since"),
            Outcome::Sorted(_, items) if items == *self.document.items() => self
                .messages
                .notify("The puzzles already run from easy to hard"),
            Outcome::Sorted(_, items) => drop(self.change(|document| document.reorder(items))),
            Outcome::Orphans(folders) => {
                for folder in folders {
                    self.messages
                        .ask(Question::Recover(folder.location().name(), folder));
                }
            }
            Outcome::Recovered(folder, Ok(opened)) => self.leave(NextStep::Recover(opened, folder)),
            Outcome::Recovered(_, Err(error)) => self
                .messages
                .complain("Cannot recover the unsaved work", error),
        }
    }

    fn finish_read(&mut self, input: Input, mode: ReadMode, result: Result<Opened, ReadError>) {
        let name = input.name();
        let opened = match result {
            Ok(opened) => opened,
            Err(error) if error.kind() == ErrorKind::Ambiguous => {
                return self.messages.ask(Question::WhichGame(input, mode));
            }
            Err(error) => return self.messages.complain(format!("Cannot read {name}"), error),
        };
        if let Some(first) = opened.skipped.first() {
            let title = format!(
                "Left out {} of {name}",
                text::count(opened.skipped.len(), "puzzle", "puzzles")
            );
            self.messages.complain(title, first);
        }
        if let Some(first) = opened.warnings.first() {
            let more = opened.warnings.len() - 1;
            let more = if more == 0 {
                String::new()
            } else {
                format!(" (and {more} more)")
            };
            self.messages
                .complain(format!("A warning about {name}"), format!("{first}{more}."));
        }
        self.receive(name, opened, mode);
    }

    pub(super) fn receive(&mut self, name: String, opened: Opened, mode: ReadMode) {
        if !opened.guesses.is_empty() {
            return self
                .messages
                .ask(Question::Review(Review::new(name, opened).into(), mode));
        }
        let count = text::count(opened.entries.len(), "puzzle", "puzzles");
        if mode == ReadMode::Open {
            self.leave(NextStep::Open(opened));
        } else if self.change(|document| document.add(opened.entries)) {
            self.messages.notify(format!("Added {count} from {name}"));
        }
    }

    fn finish_save(
        &mut self,
        snapshot: Snapshot,
        path: PathBuf,
        result: Result<Location, SaveError>,
    ) {
        match result {
            Ok(location) => {
                // What was read from this very file is older than what it holds now.
                self.waiting.take_if(
                    |next| matches!(next, NextStep::Open(opened) if opened.location.path() == location.path()),
                );
                self.messages.notify(format!("Saved {}", location.name()));
                self.document.mark_saved(snapshot, location);
                self.remember_location();
            }
            Err(SaveError::WouldLose { why, found }) => {
                self.saves_again = false;
                let purpose = Purpose::Save(self.waiting.take());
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
