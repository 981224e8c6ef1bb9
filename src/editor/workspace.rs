//! The open pack and its way to and from the disk, with the questions that keep work from being lost.
//!
//! One rule holds it together: a pack is never closed while something about it is unsettled, be
//! that a save, a file dialog or a question. What would close it waits.

mod choosing;
mod reading;
mod saving;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::Editor;
use super::files::recovery::{self, Recovery};
use super::jobs::Jobs;
use super::messages::{Answer, NextStep, Purpose, Question, Request};
use super::tasks::{Outcome, TaskKind};
use crate::editor::files::disk::{Input, Opened};
use crate::editor::messages::ReadMode;
use crate::formats::ReadOptions;

const MOST_RECENT: usize = 10;

pub struct Workspace {
    recovery: Recovery,
    recent: Vec<PathBuf>,
    saved_at: HashMap<PathBuf, Instant>,
    /// What the open file dialog is for.
    choosing: Option<Purpose>,

    waiting: Option<NextStep>,
    /// Save was asked for during a save.
    saves_again: bool,
    is_closing: bool,
}

impl Workspace {
    pub fn new(recent: Vec<PathBuf>, jobs: &Jobs) -> Self {
        Self {
            recovery: Recovery::new(jobs.clone()),
            recent,
            saved_at: HashMap::new(),
            choosing: None,
            waiting: None,
            saves_again: false,
            is_closing: false,
        }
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

    /// The file of something that was read, if this window has saved over that since.
    fn saved_since(&self, opened: &Opened) -> Option<PathBuf> {
        let path = opened.location.path()?;
        (*self.saved_at.get(path)? > opened.read_at?).then(|| path.to_owned())
    }

    /// Calls off what waited for a task that has failed, so that the user sees the fault.
    pub fn call_off(&mut self) {
        self.waiting = None;
        self.saves_again = false;
    }
}

impl Editor {
    /// Keeps unsaved work under `folder` from now on, and offers what dead windows left there.
    pub fn guard_work_in(&mut self, folder: &Path) {
        let root = folder.join("recovery");
        self.workspace.recovery.keep_in(root.clone());
        let label = "Looking for unsaved work".into();
        self.tasks.start(TaskKind::Other, label, move |_| {
            Ok(Outcome::Orphans(recovery::orphans(&root)))
        });
    }

    /// Closes the pack, after a question if that would lose something.
    pub fn leave(&mut self, next: NextStep) {
        let is_about_quitting = |question: &Question| {
            matches!(
                question,
                Question::Unsaved(NextStep::Quit) | Question::Exporting
            )
        };
        let is_quit = matches!(next, NextStep::Quit);
        if self.workspace.is_closing
            || is_quit && self.messages.questions().iter().any(is_about_quitting)
        {
            return;
        }
        if self.is_unsettled()
            || matches!(next, NextStep::QuitAfterExports) && self.tasks.is_exporting()
        {
            self.workspace.waiting = Some(next);
        } else if is_quit && self.tasks.is_exporting() {
            self.messages.ask(Question::Exporting);
        } else if self.document.is_edited() {
            self.messages.ask(Question::Unsaved(next));
        } else {
            self.take_step(next);
        }
    }

    fn is_unsettled(&self) -> bool {
        let is_about_the_pack = |question: &Question| {
            matches!(question, Question::Unsaved(_) | Question::Overwrite { .. })
        };
        self.tasks.is_saving()
            || self.workspace.choosing.is_some()
            || self.messages.questions().iter().any(is_about_the_pack)
    }

    fn take_step(&mut self, next: NextStep) {
        match next {
            NextStep::Open(opened) if let Some(path) = self.workspace.saved_since(&opened) => {
                return self.read(Input::File(path), ReadMode::Open, Default::default());
            }
            NextStep::Open(opened) => self.open(opened),
            NextStep::Recover(opened, folder) => {
                self.open(opened);
                self.workspace.recovery.adopt(folder);
            }
            NextStep::Quit | NextStep::QuitAfterExports => self.workspace.is_closing = true,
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
            self.workspace.recent.retain(|other| other != path);
            self.workspace.recent.insert(0, path.to_owned());
            self.workspace.recent.truncate(MOST_RECENT);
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
            (Question::WhichGame(input, mode, _), Answer::Game(game)) => {
                let (game, usual) = (Some(game), ReadOptions::default());
                self.read(input, mode, ReadOptions { game, ..usual });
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

    /// Whether the pack has work that only the recovery copy would keep.
    fn is_unsaved(&self) -> bool {
        self.document.is_edited() && !self.workspace.is_closing
    }

    /// Goes on with what waited. Returns the seconds until the next recovery copy.
    pub(super) fn update_workspace(&mut self, now: f64) -> Option<f64> {
        if !self.tasks.is_saving() && std::mem::take(&mut self.workspace.saves_again) {
            self.save(None);
        }
        if let Some(next) = self.workspace.waiting.take() {
            self.leave(next);
        }
        let unsaved = self.is_unsaved().then_some(&self.document);
        let next_copy = self
            .workspace
            .recovery
            .update(unsaved, now)
            .unwrap_or_else(|fault| {
                let advice = "Save often: unsaved work would not survive a crash.";
                self.messages
                    .complain("Cannot keep a recovery copy", format!("{fault}. {advice}"));
                None
            });
        if self.workspace.may_close() {
            self.messages.request(Request::Close);
        }
        next_copy
    }

    /// For when the system ends the program without asking: waits for a save, and for the recovery copy.
    pub fn finish_writing(&mut self) {
        let is_done = |this: &Self| {
            let unsaved = this.is_unsaved().then_some(&this.document);
            !this.tasks.is_saving() && this.workspace.recovery.is_up_to_date(unsaved)
        };
        while !is_done(self) {
            self.take_in_outcomes();
            self.update_workspace(f64::INFINITY);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
    }
}
