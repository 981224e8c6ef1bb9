//! From a file dialog to what the file was chosen for.

use std::path::PathBuf;

use crate::base::store;
use crate::editor::Editor;
use crate::editor::document::Snapshot;
use crate::editor::document::location::{Location, file_name};
use crate::editor::files::disk::{Expected, Input};
use crate::editor::messages::{Purpose, Question};
use crate::editor::tasks::{Outcome, TaskKind};
use crate::export::{self, Format};
use crate::formats::ReadOptions;

impl Editor {
    /// Opens the file dialog, unless one is open.
    pub fn choose_file(&mut self, purpose: Purpose) {
        if let Purpose::Export(format, _) = purpose
            && let Err(refusal) = export::check_capacity(&self.exported(format).entries(), format)
        {
            self.messages.complain("Cannot export", refusal);
        } else if matches!(purpose, Purpose::Save(_)) && self.tasks.is_saving() {
            self.messages.notify("Wait for the save to end first");
        } else {
            self.workspace.choosing.get_or_insert(purpose);
        }
    }

    pub fn cancel_choice(&mut self) {
        self.workspace.choosing = None;
    }

    /// `is_confirmed` says that the user has agreed to replace a file of this name.
    pub fn file_chosen(&mut self, mut path: PathBuf, mut is_confirmed: bool) {
        let Some(purpose) = self.workspace.choosing.take() else {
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

    pub(super) fn use_file(&mut self, purpose: Purpose, path: PathBuf, expected: Expected) {
        match purpose {
            Purpose::Read(mode) => self.read(Input::File(path), mode, ReadOptions::default()),
            Purpose::Check => self.check(path),
            Purpose::Save(then) => self.start_save(path, expected, then),
            Purpose::Export(format, mut options) => {
                let (pack, name) = (self.exported(format), file_name(&path));
                options.opening.retain(|_| pack.items.len() == 1);
                options.credits = self.document.credits().clone();
                let bytes = pack.solving_bytes();
                let (kind, label) = (TaskKind::Export { bytes }, format!("Writing {name}"));
                self.tasks.start(kind, label, move |control| {
                    let result = export::write(&pack.entries(), format, &options, &path, control);
                    Ok(Outcome::Exported { name, result })
                });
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
}
