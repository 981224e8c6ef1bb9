//! Puzzles on their way out: copied, saved or exported.

use std::path::PathBuf;
use std::sync::Arc;

use super::{NextStep, Purpose, Question};
use crate::editor::disk::{self, Input, Location, file_name};
use crate::editor::{Editor, Request, document};
use crate::export::{self, Format};
use crate::formats::{ReadOptions, store, test_case};

impl Editor {
    pub fn copy(&mut self) {
        let item = self.document.item().clone();
        self.start_task("Copying".into(), move |_| {
            let test_case::Text { text, remark } = test_case::write(&[&item.entry]);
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
    fn exported(&self, format: Format) -> &[Arc<document::Item>] {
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
            if matches!(&self.location, Location::Imported(source) if store::is_same_file(source, &path)) {
                let why = "The puzzles were imported from that file, so it is left as it is. Choose another name.";
                return self.complain(format!("Cannot replace {}", file_name(&path)), why);
            } else if !is_confirmed && path.exists() {
                return self.questions.push(Question::Overwrite("already exists", path, purpose));
            }
        }
        match purpose {
            Purpose::Read(mode) => self.read(Input::File(path), mode, ReadOptions::default()),
            Purpose::Save(then) => self.write_pack(path, None, then),
            Purpose::Export(format, options) => self.export(path, format, options),
        }
    }

    pub fn save(&mut self, then: Option<NextStep>) {
        match &self.location {
            // A second save would take the first one's file for somebody else's change.
            _ if self.is_saving() => self.queued_save = Some(then),
            Location::Saved(path, known) => self.write_pack(path.clone(), Some(*known), then),
            _ => self.choose_file(Purpose::Save(then)),
        }
    }

    /// `known` is what the file should still hold. With none, whatever is there is replaced.
    fn write_pack(&mut self, path: PathBuf, known: Option<disk::Fingerprint>, then: Option<NextStep>) {
        let (items, old_location) = (self.document.items().clone(), self.location.clone());
        let task = self.start_task(format!("Saving {}", file_name(&path)), move |_| {
            let has_changed = known.is_some_and(|known| disk::has_changed(&path, known));
            let saved = (!has_changed).then(|| disk::save(&path, &items));
            Ok(move |editor: &mut Self| match saved {
                None => {
                    let why = "has changed on disk since it was opened";
                    editor.questions.push(Question::Overwrite(why, path, Purpose::Save(then)));
                }
                Some(Err(error)) => {
                    let comfort = "Your work is still open, and nothing on disk was changed.";
                    let detail = format!("{}: {error}. {comfort}", path.display());
                    editor.complain(format!("Cannot save {}", file_name(&path)), detail);
                }
                // Another pack may have been opened meanwhile.
                Some(Ok(_)) if editor.location != old_location => {}
                Some(Ok(location)) => editor.finish_save(items, location, then),
            })
        });
        task.can_cancel = false;
    }

    fn finish_save(&mut self, items: document::Items, location: Location, then: Option<NextStep>) {
        self.notify(format!("Saved {}", location.name()));
        self.document.mark_saved(items);
        self.move_to_location(location);
        match then {
            // What was read from this very file is older than what it holds now.
            Some(NextStep::Open(pack)) if pack.location.path() == self.location.path() => {}
            Some(next) => self.leave(next),
            None => {}
        }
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
}
