//! Choosing a file: in the system's dialog, or by typing a path where the system has none.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use egui::{Context, Key, TextEdit};
use rfd::AsyncFileDialog;

use super::dialogs::dialog;
use super::view::Cx;
use super::widgets;
use crate::editor::Editor;
use crate::editor::files::Purpose;
use crate::editor::job::{Job, Jobs};

/// With no portal and no zenity, rfd answers as if the user had cancelled. Only its log tells them apart.
struct Listener;
static SYSTEM_HAS_NONE: AtomicBool = AtomicBool::new(false);

impl log::Log for Listener {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("rfd")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) && record.args().to_string().contains("with zenity") {
            SYSTEM_HAS_NONE.store(true, Relaxed);
        }
    }

    fn flush(&self) {}
}

enum Way {
    System(Job<Option<PathBuf>>),
    Typed { path: String, is_new: bool },
}

#[derive(Default)]
pub struct Chooser {
    tries_system: bool,
    open: Option<(Purpose, Way)>,
}

/// The folder to start in, and a name for a file that is to be written.
fn suggestion(purpose: &Purpose, editor: &Editor) -> (PathBuf, String) {
    let known = editor
        .location
        .path()
        .or(editor.recent.first().map(PathBuf::as_path))
        .and_then(Path::parent)
        .map(Path::to_owned);
    let stem = editor.location.path().and_then(Path::file_stem).map_or("puzzles".into(), |stem| stem.to_string_lossy());
    let name = purpose.format().map_or(String::new(), |format| format!("{stem}.{}", format.extension()));
    (known.or_else(|| std::env::current_dir().ok()).unwrap_or_default(), name)
}

fn typed(purpose: &Purpose, editor: &Editor) -> Way {
    let (folder, name) = suggestion(purpose, editor);
    Way::Typed { path: folder.join(name).display().to_string(), is_new: true }
}

impl Chooser {
    pub fn system() -> Self {
        if log::set_logger(&Listener).is_ok() {
            log::set_max_level(log::LevelFilter::Error);
        }
        Self { tries_system: true, open: None }
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn ask(&mut self, purpose: Purpose, editor: &Editor, ctx: &Context) {
        let (folder, name) = suggestion(&purpose, editor);
        let (system, ctx) = (AsyncFileDialog::new().set_directory(folder), ctx.clone());
        // Jobs of their own, since an open dialog has no progress to redraw.
        let jobs = Jobs::new(move || ctx.request_repaint());
        // macOS needs the dialog made on this thread. Only the wait is on another.
        let way = match purpose.format() {
            _ if !self.tries_system => typed(&purpose, editor),
            Some(format) => {
                let choice =
                    system.set_file_name(name).add_filter(format.extension(), &[format.extension()]).save_file();
                Way::System(jobs.start(|_| Ok(pollster::block_on(choice).map(PathBuf::from))))
            }
            None => {
                let choice = system.pick_file();
                Way::System(jobs.start(|_| Ok(pollster::block_on(choice).map(PathBuf::from))))
            }
        };
        self.open = Some((purpose, way));
    }

    pub fn poll(&mut self, editor: &mut Editor) {
        let Some((_, Way::System(job))) = &mut self.open else { return };
        let Some((choice, (purpose, _))) = job.finish().and_then(|choice| Some((choice, self.open.take()?))) else {
            return;
        };
        match choice {
            Ok(Some(path)) => editor.file_chosen(purpose, path, true),
            Ok(None) if !SYSTEM_HAS_NONE.swap(false, Relaxed) => {}
            _ => self.open = Some(typed(&purpose, editor)).map(|way| (purpose, way)),
        }
    }

    pub fn show(&mut self, cx: &mut Cx) {
        let Some((purpose, Way::Typed { path, is_new })) = &mut self.open else { return };
        let (title, verb) = if purpose.format().is_some() { ("Save as", "Save") } else { ("Open a file", "Open") };
        let mut is_entered = false;
        let answer = dialog(cx, title, 520.0, &[(true, verb), (false, "Cancel")], |ui, _| {
            widgets::note(ui, "This desktop has no file dialog, so please type the path.");
            let field =
                ui.add(TextEdit::singleline(path).desired_width(f32::INFINITY).margin(6)).accessible_name("Path");
            if !ui.is_sizing_pass() && std::mem::take(is_new) {
                field.request_focus();
            }
            is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        });
        let path = match path.trim().strip_prefix("~/").zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None => path.trim().into(),
        };
        if answer == Some(false) {
            self.open = None;
        } else if let Some((purpose, _)) = self.open.take_if(|_| is_entered || answer.is_some()) {
            cx.act(|editor| editor.file_chosen(purpose, path, false));
        }
    }
}
