//! The open pack and its way to and from the disk, with the questions that keep work from being lost.
//!
//! One rule holds it together: a pack is never closed while something about it is unsettled, be
//! that a save, a file dialog or a question. What would close it waits.

use std::path::{Path, PathBuf};

use super::clipboard::Copied;
use super::disk::{self, Expected, Input, Location, Opened, SaveError, file_name};
use super::document::{Document, EntryId, Gesture, Snapshot};
use super::job::Jobs;
use super::messages::{Answer, Messages, NextStep, Purpose, Question, ReadMode, Request};
use super::recovery::{self, Recovery, RecoveryFolder};
use super::review::Review;
use super::tasks::{Outcome, TaskKind, Tasks};
use crate::difficulty::Rating;
use crate::export::{self, Format};
use crate::formats::{ErrorKind, ReadError, ReadOptions, store, test_case};
use crate::limits::PackTooLarge;
use crate::pack::Entry;
use crate::puzzle::Puzzle;
use crate::text;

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

    /// Opens the file dialog, unless one is open.
    pub fn choose_file(&mut self, purpose: Purpose) {
        if let Purpose::Export(format, _) = purpose
            && let Err(refusal) = export::check_capacity(&self.exported(format).entries(), format)
        {
            self.messages.complain("Cannot export", refusal);
        } else if matches!(purpose, Purpose::Save(_)) && self.tasks.is_saving() {
            self.messages.notify("Wait for the save to end first");
        } else {
            self.choosing.get_or_insert(purpose);
        }
    }

    pub fn take_solution(&mut self) -> Option<PathBuf> {
        self.solution.take()
    }

    pub fn cancel_choice(&mut self) {
        self.choosing = None;
    }

    /// `is_confirmed` says that the user has agreed to replace a file of this name.
    pub fn file_chosen(&mut self, mut path: PathBuf, mut is_confirmed: bool) {
        let Some(purpose) = self.choosing.take() else {
            return;
        };
        if path.is_dir() || path.file_name().is_none() {
            let why = format!(
                "“{}” is a folder, or has no name at its end.",
                path.display()
            );
            return self.messages.complain("That is not a file", why);
        }
        let Some(format) = purpose.format() else {
            return self.use_file(purpose, path, Expected::Anything);
        };
        if Format::of(&path) != Some(format) {
            path.as_mut_os_string()
                .push(format!(".{}", format.extension()));
            is_confirmed = false;
        }
        if matches!(self.document.location(), Location::Imported(source) if store::is_same_file(source, &path))
        {
            let why = "The puzzles were imported from that file, so it is left as it is. Choose another name.";
            self.messages
                .complain(format!("Cannot replace {}", file_name(&path)), why);
        } else if !path.exists() {
            self.use_file(purpose, path, Expected::Nothing);
        } else if is_confirmed {
            self.use_file(purpose, path, Expected::Anything);
        } else {
            self.messages.ask(Question::Overwrite {
                why: "already exists",
                path,
                purpose,
                agreed: Expected::Anything,
            });
        }
    }

    fn use_file(&mut self, purpose: Purpose, path: PathBuf, expected: Expected) {
        match purpose {
            Purpose::Read(mode) => self.read(Input::File(path), mode, ReadOptions::default()),
            Purpose::Check => self.solution = Some(path),
            Purpose::Save(then) => self.start_save(path, expected, then),
            Purpose::Export(format, mut options) => {
                let (pack, name) = (self.exported(format), file_name(&path));
                options.opening.retain(|_| pack.items.len() == 1);
                options.credits = self.document.credits().clone();
                let bytes = pack.solving_bytes();
                self.tasks.start(
                    TaskKind::Export { bytes },
                    format!("Writing {name}"),
                    move |control| {
                        Ok(Outcome::Exported {
                            name,
                            result: export::write(
                                &pack.entries(),
                                format,
                                &options,
                                &path,
                                control,
                            ),
                        })
                    },
                );
            }
        }
    }

    /// A picture shows what is selected. The other formats hold the pack, unless several puzzles are.
    fn exported(&self, format: Format) -> Snapshot {
        let mut pack = self.document.to_publish();
        if matches!(format, Format::Svg | Format::Png | Format::Gif) {
            pack.items = self.document.chosen_items();
        }
        pack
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

    /// What waited for the task is called off, so that the user sees the fault.
    fn fail(&mut self, title: String, detail: impl std::fmt::Display) {
        (self.waiting, self.saves_again) = (None, false);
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

    fn receive(&mut self, name: String, opened: Opened, mode: ReadMode) {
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
