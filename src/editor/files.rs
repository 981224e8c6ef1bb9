//! Opening, saving, sharing and quitting, with the questions that keep work from being lost.

use std::path::{Path, PathBuf};

use super::disk::{self, Home, Input, Pack, file_name};
use super::document::{self, Document};
use super::recovery::{self, Refuge};
use super::{Editor, Request, examples};
use crate::export::{self, Format};
use crate::formats::{Cause, ReadOptions, image, store, text};
use crate::puzzle::{Kind, Puzzle};
use crate::words;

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
        self.leave(Departure::Open(Pack { entries: Vec::new(), home: Home::Nowhere, skipped: Vec::new() }));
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
                self.document.mark_saved(Vec::new());
                self.recovery.as_ref().inspect(|recovery| recovery.adopt(refuge));
            }
            Departure::Quit => {
                self.document.mark_saved(self.document.items().clone());
                self.requests.push(Request::Quit);
            }
        }
    }

    fn show_pack(&mut self, Pack { mut entries, home, .. }: Pack) {
        if entries.is_empty() {
            entries.push(examples::blank(Kind::Chase));
        }
        self.document = Document::new(document::items(entries));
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

    /// Reads in the background. Bare chase rows get the jumps of the selected puzzle.
    pub fn read(&mut self, mut input: Input, arrival: Arrival, options: ReadOptions) {
        let rules =
            if let Puzzle::Chase(chase) = &self.document.entry().puzzle { chase.rules } else { Default::default() };
        let options = ReadOptions { draft: Some(rules), ..options };
        // Flags may change what a file says, and then the pack is no longer what the file holds.
        let is_altered = options.overrides();
        self.start_task(format!("Reading {}", input.name()), move |_| {
            let read = input.read(&options);
            Ok(move |editor: &mut Self| match read {
                Ok(pack) => editor.receive(pack, &input.name(), arrival, is_altered),
                Err(error) if matches!(error.cause, Cause::Ambiguous) => {
                    editor.questions.push(Question::WhichGame(input, arrival))
                }
                Err(error) => editor.complain(format!("Cannot read {}", input.name()), error),
            })
        });
    }

    fn receive(&mut self, pack: Pack, name: &str, arrival: Arrival, is_altered: bool) {
        if let Some(first) = pack.skipped.first() {
            let title = format!("Left out {} of {name}", words::count(pack.skipped.len(), "puzzle", "puzzles"));
            self.complain(title, first);
        }
        if arrival == Arrival::Add {
            self.notify(format!("Added {} from {name}", words::count(pack.entries.len(), "puzzle", "puzzles")));
            return self.add(pack.entries);
        }
        self.leave(Departure::Open(pack));
        if is_altered {
            self.document.mark_saved(Vec::new());
        }
    }

    /// Adds a picture, given as rows of RGBA pixels.
    pub fn add_picture(&mut self, [width, height]: [usize; 2], pixels: impl FnOnce() -> Vec<u8> + Send + 'static) {
        self.start_task("Reading the picture".into(), move |_| {
            let entry = image::checked_size(height, width).map(|size| image::from_pixels(size, 4, &pixels()));
            Ok(move |editor: &mut Self| match entry {
                Ok(entry) => editor.add(vec![entry]),
                Err(cause) => editor.complain("Cannot read the picture", cause),
            })
        });
    }

    pub fn copy(&mut self) {
        let item = self.document.item().clone();
        self.start_task("Copying".into(), move |_| {
            let text::Text { text, remark } = text::write(&[&item.entry]);
            Ok(move |editor: &mut Self| {
                editor.notify(remark.map_or("Copied as a test case".into(), |remark| format!("Copied; {remark}")));
                editor.requests.push(Request::Copy(text));
            })
        });
    }

    pub fn choose_file(&mut self, purpose: Purpose) {
        if let Purpose::Export(format, _) = purpose
            && let Err(refusal) = export::check_capacity(&document::entries(self.exported(format)), format)
        {
            return self.complain("Cannot export", refusal);
        }
        self.requests.push(Request::ChooseFile(purpose));
    }

    /// A picture shows the selected puzzle, and the other formats hold the pack.
    fn exported(&self, format: Format) -> &[std::sync::Arc<document::Item>] {
        let is_picture = matches!(format, Format::Svg | Format::Png | Format::Gif);
        if is_picture { std::slice::from_ref(self.document.item()) } else { self.document.items() }
    }

    /// `is_confirmed` says that the user has agreed to replace a file of this name.
    pub fn file_chosen(&mut self, purpose: Purpose, mut path: PathBuf, mut is_confirmed: bool) {
        if path.is_dir() || path.file_name().is_none() {
            return self.complain(
                "That is not a file",
                format!("“{}” is a folder, or has no name at its end.", path.display()),
            );
        } else if let Some(format) = purpose.format() {
            if Format::of(&path) != Some(format) {
                path.as_mut_os_string().push(format!(".{}", format.extension()));
                is_confirmed = false;
            }
            if matches!(&self.home, Home::Imported(source) if store::is_same_file(source, &path)) {
                let why = "The puzzles were imported from that file, so it is left as it is. Choose another name.";
                return self.complain(format!("Cannot replace {}", file_name(&path)), why);
            } else if !is_confirmed && path.exists() {
                return self.questions.push(Question::Overwrite("already exists", path, purpose));
            }
        }
        match purpose {
            Purpose::Read(arrival) => self.read(Input::File(path), arrival, ReadOptions::default()),
            Purpose::Save(then) => self.write_pack(path, None, then),
            Purpose::Export(format, options) => self.export(path, format, options),
        }
    }

    pub fn save(&mut self, then: Option<Departure>) {
        match &self.home {
            // A second save would take the first one's file for somebody else's change.
            _ if self.is_saving() => self.queued_save = Some(then),
            Home::Saved(path, known) => self.write_pack(path.clone(), Some(*known), then),
            _ => self.choose_file(Purpose::Save(then)),
        }
    }

    fn write_pack(&mut self, path: PathBuf, known: Option<disk::Fingerprint>, then: Option<Departure>) {
        let (items, home) = (self.document.items().clone(), self.home.clone());
        let task = self.start_task(format!("Saving {}", file_name(&path)), move |_| {
            let saved = (!known.is_some_and(|known| disk::has_changed(&path, known))).then(|| disk::save(&path, &items));
            Ok(move |editor: &mut Self| match saved {
                None => editor.questions.push(Question::Overwrite("has changed on disk since it was opened", path, Purpose::Save(then))),
                Some(Err(error)) => {
                    let detail = format!("{}: {error}. Your work is still open, and nothing on disk was changed.", path.display());
                    editor.complain(format!("Cannot save {}", file_name(&path)), detail);
                }
                // Another pack may have been opened meanwhile.
                Some(Ok(_)) if editor.home != home => {}
                Some(Ok(home)) => {
                    editor.document.mark_saved(items);
                    editor.move_home(home);
                    editor.notify(format!("Saved {}", file_name(&path)));
                    // What was read from this very file is older than what it holds now.
                    let is_outdated = |then: &Departure| matches!(then, Departure::Open(pack) if pack.home.path() == editor.home.path());
                    then.filter(|then| !is_outdated(then)).into_iter().for_each(|then| editor.leave(then));
                }
            })
        });
        task.can_cancel = false;
    }

    pub fn is_saving(&self) -> bool {
        self.tasks.iter().any(|task| !task.can_cancel)
    }

    fn export(&mut self, path: PathBuf, format: Format, options: export::Options) {
        let (items, name) = (self.exported(format).to_vec(), file_name(&path));
        self.start_task(format!("Writing {name}"), move |control| {
            let written = export::write(&document::entries(&items), format, options, &path, control);
            Ok(move |editor: &mut Self| match written {
                Ok(remark) => {
                    editor.notify(remark.map_or(format!("Wrote {name}"), |remark| format!("Wrote {name}; {remark}")))
                }
                Err(error) => editor.complain(format!("Cannot write {name}"), error),
            })
        });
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
