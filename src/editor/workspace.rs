//! The open pack and its way to and from the disk, with the questions that keep work from being lost.
//!
//! One rule holds it together: a pack is never closed while something about it is unsettled, be
//! that a save, a file dialog or a question. What would close it waits.

mod choosing;
mod outcomes;

use std::path::{Path, PathBuf};

use super::clipboard::Copied;
use super::disk::{self, Expected, Input, Location, Opened, file_name};
use super::document::{Document, EntryId, Gesture, Snapshot};
use super::job::Jobs;
use super::messages::{Answer, Messages, NextStep, Purpose, Question, ReadMode, Request};
use super::recovery::{self, Recovery, RecoveryFolder};
use super::tasks::{Outcome, TaskKind, Tasks};
use crate::base::limits::PackTooLarge;
use crate::explain::difficulty::Rating;
use crate::formats::{ReadOptions, test_case};
use crate::games::puzzle::Puzzle;
use crate::pack::Entry;

const MOST_RECENT: usize = 10;

pub struct Workspace {
    document: Document,
    pub messages: Messages,
    pub tasks: Tasks,
    /// The text that was last copied, and what it stood for.
    pub(super) copied: Option<(String, Copied)>,
    recovery: Recovery,
    recent: Vec<PathBuf>,
    /// What the open file dialog is for.
    choosing: Option<Purpose>,
    /// A file that the user has just chosen to have checked.
    solution: Option<PathBuf>,
    waiting: Option<NextStep>,
    /// Save was asked for during a save.
    saves_again: bool,
    is_closing: bool,
}

impl Workspace {
    pub fn new(first: Opened, recent: Vec<PathBuf>, jobs: &Jobs) -> Self {
        Self {
            document: Document::new(first),
            messages: Messages::default(),
            tasks: Tasks::new(jobs.clone()),
            copied: None,
            recovery: Recovery::new(jobs.clone()),
            recent,
            choosing: None,
            solution: None,
            waiting: None,
            saves_again: false,
            is_closing: false,
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn recent(&self) -> &[PathBuf] {
        &self.recent
    }

    pub fn choosing(&self) -> Option<&Purpose> {
        self.choosing.as_ref()
    }

    /// Whether the user has let the pack go, and the window is about to close.
    pub fn is_closing(&self) -> bool {
        self.is_closing
    }

    /// Whether the user has let the pack go, and nothing is left to write.
    pub fn may_close(&self) -> bool {
        self.is_closing && self.recovery.is_up_to_date(None)
    }

    /// For what cannot make the pack too large.
    pub fn document_mut(&mut self) -> &mut Document {
        &mut self.document
    }

    /// Changes the pack, or says why that is refused.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut Document) -> Result<(), PackTooLarge>,
    ) -> bool {
        let refuse = |limit: &PackTooLarge| {
            self.messages
                .complain("The pack is full", format!("{limit}."))
        };
        change(&mut self.document).inspect_err(refuse).is_ok()
    }

    pub fn edit(&mut self, id: EntryId, gesture: Option<Gesture>, change: impl FnOnce(&mut Entry)) {
        self.change(|document| document.edit(id, gesture, change));
    }

    /// Keeps unsaved work under `folder` from now on, and offers what dead windows left there.
    pub fn guard_work_in(&mut self, folder: &Path) {
        let root = folder.join("recovery");
        self.recovery.keep_in(root.clone());
        let label = "Looking for unsaved work".into();
        self.tasks.start(TaskKind::Other, label, move |_| {
            Ok(Outcome::Orphans(recovery::orphans(&root)))
        });
    }

    /// Reads in the background. Bare chase rows get the jumps of the selected puzzle.
    pub fn read(&mut self, mut input: Input, mode: ReadMode, mut options: ReadOptions) {
        let rules = if let Puzzle::Chase(chase) = &self.document.entry().puzzle {
            chase.rules
        } else {
            Default::default()
        };
        options.draft = Some(rules);
        self.tasks.start(
            TaskKind::Read,
            format!("Reading {}", input.name()),
            move |control| {
                options.control = control.clone();
                let result = input.read(&options);
                Ok(Outcome::Read {
                    input,
                    mode,
                    result,
                })
            },
        );
    }

    pub fn copy(&mut self) {
        let pack = Snapshot {
            items: self.document.chosen_items(),
            ..Snapshot::default()
        };
        self.tasks
            .start(TaskKind::Other, "Copying".into(), move |_| {
                Ok(Outcome::Copied(
                    test_case::write(&pack.entries()),
                    pack.entries().into_iter().cloned().collect(),
                ))
            });
    }

    pub fn sort_by_difficulty(&mut self) {
        let (revision, items) = (self.document.revision(), self.document.items().clone());
        self.tasks.start(
            TaskKind::Other,
            "Rating the puzzles".into(),
            move |control| {
                let (mut rated, count) = (Vec::new(), items.len());
                for item in items {
                    control.report(rated.len(), count)?;
                    let rating = Rating::of_puzzle(&item.entry.puzzle, &control.part())?;
                    rated.push((
                        rating.map_or((u32::MAX, None), |rating| rating.order()),
                        item,
                    ));
                }
                rated.sort_by_key(|&(order, _)| order);
                Ok(Outcome::Sorted(
                    revision,
                    rated.into_iter().map(|(_, item)| item).collect(),
                ))
            },
        );
    }

    pub fn save(&mut self, then: Option<NextStep>) {
        match self.document.location().clone() {
            // A second save would take the first one's file for somebody else's change.
            _ if self.tasks.is_saving() => {
                (self.saves_again, self.waiting) = (true, then.or(self.waiting.take()))
            }
            Location::Saved(path, known) => self.start_save(path, Expected::Opened(known), then),
            _ => self.choose_file(Purpose::Save(then)),
        }
    }

    fn start_save(&mut self, path: PathBuf, expected: Expected, then: Option<NextStep>) {
        let (document, snapshot) = (self.document.id(), self.document.snapshot());
        self.waiting = then.or(self.waiting.take());
        self.tasks.start(
            TaskKind::Save,
            format!("Saving {}", file_name(&path)),
            move |_| {
                let result = disk::save(&path, &snapshot.credits, &snapshot.entries(), expected);
                Ok(Outcome::Saved {
                    document,
                    snapshot,
                    path,
                    result,
                })
            },
        );
    }

    /// Closes the pack, after a question if that would lose something.
    pub fn leave(&mut self, next: NextStep) {
        let is_about_quitting = |question: &Question| {
            matches!(
                question,
                Question::Unsaved(NextStep::Quit) | Question::Exporting
            )
        };
        match next {
            _ if self.is_closing => {}
            NextStep::Quit if self.messages.questions().iter().any(is_about_quitting) => {}
            _ if self.is_unsettled() => self.waiting = Some(next),
            NextStep::QuitAfterExports if self.tasks.is_exporting() => self.waiting = Some(next),
            NextStep::Quit if self.tasks.is_exporting() => self.messages.ask(Question::Exporting),
            _ if self.document.is_edited() => self.messages.ask(Question::Unsaved(next)),
            _ => self.take_step(next),
        }
    }

    fn is_unsettled(&self) -> bool {
        let is_about_the_pack = |question: &Question| {
            matches!(question, Question::Unsaved(_) | Question::Overwrite { .. })
        };
        self.tasks.is_saving()
            || self.choosing.is_some()
            || self.messages.questions().iter().any(is_about_the_pack)
    }

    fn take_step(&mut self, next: NextStep) {
        match next {
            NextStep::Open(opened) => self.document = Document::new(opened),
            NextStep::Recover(opened, folder) => {
                self.document = Document::new(opened);
                self.recovery.adopt(folder);
            }
            NextStep::Quit | NextStep::QuitAfterExports => self.is_closing = true,
        }
        self.remember_location();
    }

    fn remember_location(&mut self) {
        // The settings are text, so they cannot hold a path that is not.
        if let Some(path) = self
            .document
            .location()
            .path()
            .filter(|path| path.to_str().is_some())
        {
            self.recent.retain(|other| other != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MOST_RECENT);
        }
    }

    /// Settles the question that is being asked.
    pub fn answer(&mut self, answer: Answer) {
        let Some(question) = self.messages.take_question() else {
            return;
        };
        match (question, answer) {
            (Question::Unsaved(next), Answer::Yes) => self.save(Some(next)),
            (Question::Unsaved(next), Answer::No) => self.take_step(next),
            (
                Question::Overwrite {
                    path,
                    purpose,
                    agreed,
                    ..
                },
                Answer::Yes,
            ) => self.use_file(purpose, path, agreed),
            (Question::Overwrite { purpose, .. }, Answer::No) => self.choose_file(purpose),
            (Question::Exporting, Answer::Yes) => self.leave(NextStep::QuitAfterExports),
            (Question::Exporting, Answer::No) => {
                self.tasks.cancel_exports();
                self.leave(NextStep::Quit);
            }
            (Question::WhichGame(input, mode), Answer::Game(game)) => {
                self.read(
                    input,
                    mode,
                    ReadOptions {
                        game: Some(game),
                        ..ReadOptions::default()
                    },
                );
            }
            (Question::Review(review, mode), Answer::Yes | Answer::No) => {
                let name = review.name.clone();
                self.receive(name, review.accept(matches!(answer, Answer::No)), mode);
            }
            (Question::Recover(_, folder), Answer::Yes) => self.recover(folder),
            (Question::Recover(_, folder), Answer::No) => folder.discard(),
            _ => {}
        }
    }

    /// One window holds one pack, so any other offers wait for the next start.
    fn recover(&mut self, folder: RecoveryFolder) {
        if self
            .messages
            .withdraw(|question| matches!(question, Question::Recover(..)))
        {
            self.messages
                .notify("More unsaved work will be offered at the next start");
        }
        self.tasks
            .start(TaskKind::Read, "Recovering".into(), move |_| {
                let result = folder.read();
                Ok(Outcome::Recovered(folder, result))
            });
    }

    /// Takes in what the tasks have found. Returns the seconds until something happens by itself.
    pub fn update(&mut self, now: f64) -> Option<f64> {
        while let Some((label, end)) = self.tasks.take_finished() {
            match end {
                Ok(outcome) => self.take_in(outcome),
                Err(panic) => self.fail(format!("{label} failed"), panic),
            }
        }
        if !self.tasks.is_saving() && std::mem::take(&mut self.saves_again) {
            self.save(None);
        }
        if let Some(next) = self.waiting.take() {
            self.leave(next);
        }
        let unsaved = (self.document.is_edited() && !self.is_closing).then_some(&self.document);
        let next_copy = self.recovery.update(unsaved, now).unwrap_or_else(|fault| {
            let advice = "Save often: unsaved work would not survive a crash.";
            self.messages
                .complain("Cannot keep a recovery copy", format!("{fault}. {advice}"));
            None
        });
        if self.may_close() {
            self.messages.request(Request::Close);
        }
        next_copy
            .into_iter()
            .chain(self.messages.update(now))
            .reduce(f64::min)
    }

    /// For when the system ends the program without asking: waits for a save, and for the recovery copy.
    pub fn finish_writing(&mut self) {
        let is_done = |this: &Self| {
            let unsaved = (this.document.is_edited() && !this.is_closing).then_some(&this.document);
            !this.tasks.is_saving() && this.recovery.is_up_to_date(unsaved)
        };
        while !is_done(self) {
            self.update(f64::INFINITY);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
    }
}
