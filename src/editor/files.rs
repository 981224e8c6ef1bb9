//! Leaving one pack for another, with the questions that keep work from being lost.

mod reading;
mod writing;

use std::path::{Path, PathBuf};

use super::disk::{Input, Location, Pack};
use super::document::{self, Document};
use super::recovery::{self, RecoveryFolder};
use super::{Editor, Request, examples};
use crate::export::{self, Format};
use crate::formats::ReadOptions;
use crate::games::Kind;

const MOST_RECENT: usize = 10;

/// Something that drops the open pack.
pub enum NextStep {
    Open(Pack),
    Recover(Pack, RecoveryFolder),
    Quit,
}

/// What to do with puzzles once they are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReadMode {
    Open,
    Add,
}

/// What a file is being chosen for.
pub enum Purpose {
    Read(ReadMode),
    Save(Option<NextStep>),
    Export(Format, export::Options),
}

impl Purpose {
    /// The format of the file to be written.
    pub fn format(&self) -> Option<Format> {
        match self {
            Self::Read(_) => None,
            Self::Save(_) => Some(Format::Ron),
            Self::Export(format, _) => Some(*format),
        }
    }
}

/// Something that the user must see or settle before going on.
pub enum Question {
    Problem {
        title: String,
        detail: String,
    },
    Unsaved(NextStep),
    /// The text says why the file is worth a thought.
    Overwrite(&'static str, PathBuf, Purpose),
    WhichGame(Input, ReadMode),
    /// The name of the pack that a dead window had open.
    Recover(String, RecoveryFolder),
}

#[derive(Clone, Copy)]
pub enum Answer {
    Yes,
    No,
    Game(Kind),
    Cancel,
}

impl Editor {
    /// Settles the question that is being asked.
    pub fn answer(&mut self, answer: Answer) {
        let Some(question) = self.questions.pop() else { return };
        match (question, answer) {
            (Question::Unsaved(next), Answer::Yes) => self.save(Some(next)),
            (Question::Unsaved(next), Answer::No) => self.depart(next),
            (Question::Overwrite(_, path, purpose), Answer::Yes) => self.file_chosen(purpose, path, true),
            (Question::Overwrite(_, _, purpose), Answer::No) => self.choose_file(purpose),
            (Question::WhichGame(input, mode), Answer::Game(game)) => {
                self.read(input, mode, ReadOptions { game: Some(game), ..ReadOptions::default() });
            }
            (Question::Recover(_, copy), Answer::Yes) => self.recover(copy),
            (Question::Recover(_, copy), Answer::No) => copy.discard(),
            _ => {}
        }
    }

    pub fn new_pack(&mut self) {
        self.leave(NextStep::Open(Pack::new(Vec::new())));
    }

    /// Asks first, if there is unsaved work.
    pub fn leave(&mut self, next: NextStep) {
        if !self.document.is_edited() {
            self.depart(next);
        } else if !matches!((self.questions.last(), &next), (Some(Question::Unsaved(NextStep::Quit)), NextStep::Quit)) {
            self.questions.push(Question::Unsaved(next));
        }
    }

    fn depart(&mut self, next: NextStep) {
        match next {
            NextStep::Open(pack) => self.show_pack(pack),
            NextStep::Recover(pack, copy) => {
                self.show_pack(pack);
                self.recovery.as_ref().inspect(|recovery| recovery.adopt(copy));
            }
            NextStep::Quit => {
                self.document.mark_saved(self.document.items().clone());
                self.requests.push(Request::Quit);
            }
        }
    }

    fn show_pack(&mut self, Pack { mut entries, location, is_unsaved, .. }: Pack) {
        if entries.is_empty() {
            entries.push(examples::blank(Kind::Chase));
        }
        self.document = Document::new(document::items(entries));
        if is_unsaved {
            self.document.mark_saved(Vec::new());
        }
        self.move_to_location(location);
        self.select(0);
    }

    fn move_to_location(&mut self, location: Location) {
        // The settings are text, so they cannot hold a path that is not.
        if let Some(path) = location.path().filter(|path| path.to_str().is_some()) {
            self.recent.retain(|other| other != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MOST_RECENT);
        }
        self.location = location;
    }

    /// Keeps unsaved work under `folder` from now on, and offers what dead windows left there.
    pub fn guard_work_in(&mut self, folder: &Path) {
        let folder = folder.join("recovery");
        self.recovery = Some(recovery::Recovery::start(folder.clone()));
        self.start_task("Looking for unsaved work".into(), move |_| {
            let offers: Vec<_> = recovery::orphans(&folder)
                .into_iter()
                .map(|copy| Question::Recover(copy.location().name(), copy))
                .collect();
            Ok(|editor: &mut Self| editor.questions.extend(offers))
        });
    }

    /// One window holds one pack, so any other offers wait for the next start.
    fn recover(&mut self, copy: RecoveryFolder) {
        if self.questions.extract_if(.., |question| matches!(question, Question::Recover(..))).count() > 0 {
            self.notify("More unsaved work will be offered at the next start".into());
        }
        self.start_task("Recovering".into(), move |_| {
            let read = copy.read();
            Ok(move |editor: &mut Self| match read {
                Ok(pack) => editor.leave(NextStep::Recover(pack, copy)),
                Err(error) => editor.complain("Cannot recover the unsaved work", error),
            })
        });
    }
}
