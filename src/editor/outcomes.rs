//! What the editor does with the work that has ended.

use super::Editor;
use super::messages::{NextStep, Question, Request};
use super::paint::clipboard::Copied;
use super::tasks::Outcome;
use crate::formats::test_case;

impl Editor {
    pub(super) fn take_in_outcomes(&mut self) {
        while let Some((label, end)) = self.tasks.take_finished() {
            match end {
                Ok(outcome) => self.take_in(outcome),
                Err(panic) => self.fail(format!("{label} failed"), panic),
            }
        }
    }

    pub(super) fn fail(&mut self, title: String, detail: impl std::fmt::Display) {
        self.workspace.call_off();
        self.messages.complain(title, detail);
    }

    fn take_in(&mut self, outcome: Outcome) {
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
            Outcome::Copied(test_case::Text { text, remark, .. }, entries) => {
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
                    if let Some(remark) = remark {
                        self.messages.notify(remark);
                    }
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
            Outcome::Sorted(_, items) => drop(self.try_change(|document| document.reorder(items))),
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
}
