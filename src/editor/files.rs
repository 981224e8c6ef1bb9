//! Leaving one pack for another, with the questions that keep work from being lost.

mod reading;
mod writing;

use std::path::{Path, PathBuf};

use super::disk::{Home, Input, Pack};
use super::document::{self, Document};
use super::recovery::{self, Refuge};
use super::{Editor, Request, examples};
use crate::export::{self, Format};
use crate::formats::ReadOptions;
use crate::games::Kind;

const MOST_RECENT: usize = 10;

/// Something that drops the open pack.
pub enum Departure {
    Open(Pack),
    Recover(Pack, Refuge),
    Quit,
}

/// What to do with puzzles once they are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    Open,
    Add,
}

/// What a file is being chosen for.
pub enum Purpose {
    Read(Arrival),
    Save(Option<Departure>),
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
    Unsaved(Departure),
    /// The text says why the file is worth a thought.
    Overwrite(&'static str, PathBuf, Purpose),
    WhichGame(Input, Arrival),
    /// The name of the pack that a dead window had open.
    Recover(String, Refuge),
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
            (Question::Unsaved(departure), Answer::Yes) => self.save(Some(departure)),
            (Question::Unsaved(departure), Answer::No) => self.depart(departure),
            (Question::Overwrite(_, path, purpose), Answer::Yes) => self.file_chosen(purpose, path, true),
            (Question::Overwrite(_, _, purpose), Answer::No) => self.choose_file(purpose),
            (Question::WhichGame(input, arrival), Answer::Game(game)) => {
                self.read(input, arrival, ReadOptions { game: Some(game), ..ReadOptions::default() });
            }
            (Question::Recover(_, refuge), Answer::Yes) => self.recover(refuge),
            (Question::Recover(_, refuge), Answer::No) => refuge.discard(),
            _ => {}
        }
    }

    pub fn new_pack(&mut self) {
        self.leave(Departure::Open(Pack::new(Vec::new())));
    }

    /// Asks first, if there is unsaved work.
    pub fn leave(&mut self, departure: Departure) {
        if !self.document.is_edited() {
            self.depart(departure);
        } else if !matches!(
            (self.questions.last(), &departure),
            (Some(Question::Unsaved(Departure::Quit)), Departure::Quit)
        ) {
            self.questions.push(Question::Unsaved(departure));
        }
    }

    fn depart(&mut self, departure: Departure) {
        match departure {
            Departure::Open(pack) => self.show_pack(pack),
            Departure::Recover(pack, refuge) => {
                self.show_pack(pack);
                self.recovery.as_ref().inspect(|recovery| recovery.adopt(refuge));
            }
            Departure::Quit => {
                self.document.mark_saved(self.document.items().clone());
                self.requests.push(Request::Quit);
            }
        }
    }

    fn show_pack(&mut self, Pack { mut entries, home, is_unsaved, .. }: Pack) {
        if entries.is_empty() {
            entries.push(examples::blank(Kind::Chase));
        }
        self.document = Document::new(document::items(entries));
        if is_unsaved {
            self.document.mark_saved(Vec::new());
        }
        self.move_home(home);
        self.select(0);
    }

    fn move_home(&mut self, home: Home) {
        // The settings are text, so they cannot hold a path that is not.
        if let Some(path) = home.path().filter(|path| path.to_str().is_some()) {
            self.recent.retain(|other| other != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MOST_RECENT);
        }
        self.home = home;
    }

    /// Keeps unsaved work under `folder` from now on, and offers what dead windows left there.
    pub fn guard_work_in(&mut self, folder: &Path) {
        let folder = folder.join("recovery");
        self.recovery = Some(recovery::Recovery::start(folder.clone()));
        self.start_task("Looking for unsaved work".into(), move |_| {
            let offers: Vec<_> = recovery::orphans(&folder)
                .into_iter()
                .map(|refuge| Question::Recover(refuge.home().name(), refuge))
                .collect();
            Ok(|editor: &mut Self| editor.questions.extend(offers))
        });
    }

    /// One window holds one pack, so any other offers wait for the next start.
    fn recover(&mut self, refuge: Refuge) {
        if self.questions.extract_if(.., |question| matches!(question, Question::Recover(..))).count() > 0 {
            self.notify("More unsaved work will be offered at the next start".into());
        }
        self.start_task("Recovering".into(), move |_| {
            let read = refuge.read();
            Ok(move |editor: &mut Self| match read {
                Ok(pack) => editor.leave(Departure::Recover(pack, refuge)),
                Err(error) => editor.complain("Cannot recover the unsaved work", error),
            })
        });
    }
}
