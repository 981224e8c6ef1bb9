//! Choosing a file: in the system's dialog, or by typing a path where the system has none.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use egui::{Context, Key, TextEdit};
use rfd::AsyncFileDialog;

use super::modal::dialog;
use crate::editor::Editor;
use crate::editor::jobs::pool::Lane;
use crate::editor::jobs::{Job, Jobs};
use crate::editor::messages::Purpose;
use crate::export::booklet;
use crate::ui::context::Cx;
use crate::ui::widgets;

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
    open: Option<Way>,
}

/// The folder to start in, and a name for a file that is to be written.
fn suggestion(purpose: &Purpose, editor: &Editor) -> (PathBuf, String) {
    let paths = editor
        .document()
        .location()
        .path()
        .into_iter()
        .chain(editor.workspace.recent().iter().map(PathBuf::as_path));
    // A dialog that is asked to start in a folder that is gone fails as if there were no dialog.
    let known = paths
        .filter_map(Path::parent)
        .find(|folder| folder.is_dir())
        .map(Path::to_owned);
    let stem = editor
        .document()
        .location()
        .path()
        .and_then(Path::file_stem)
        .map_or("puzzles".into(), |stem| stem.to_string_lossy());
    let name = purpose.format().map_or(String::new(), |format| {
        let is_key =
            matches!(purpose, Purpose::Export(_, options) if options.booklet.key == booklet::Key::Only);
        format!(
            "{stem}{}.{}",
            if is_key { "-key" } else { "" },
            format.extension()
        )
    });
    (
        known
            .or_else(|| std::env::current_dir().ok())
            .unwrap_or_default(),
        name,
    )
}

fn typed(purpose: &Purpose, editor: &Editor) -> Way {
    let (folder, name) = suggestion(purpose, editor);
    Way::Typed {
        path: folder.join(name).display().to_string(),
        is_new: true,
    }
}

fn system(purpose: &Purpose, editor: &Editor, ctx: &Context, window: &eframe::Frame) -> Way {
    let (folder, name) = suggestion(purpose, editor);
    let (dialog, ctx) = (
        AsyncFileDialog::new()
            .set_title(purpose.title())
            .set_parent(window)
            .set_directory(folder),
        ctx.clone(),
    );
    // Jobs of their own, since an open dialog has no progress to redraw.
    let jobs = Jobs::new(move || ctx.request_repaint());
    // macOS needs the dialog made on this thread. Only the wait is on another.
    let choice: Pin<Box<dyn Future<Output = _> + Send>> = match purpose.format() {
        Some(format) => Box::pin(
            dialog
                .set_file_name(name)
                .add_filter(format.extension(), &[format.extension()])
                .save_file(),
        ),
        None => Box::pin(dialog.pick_file()),
    };
    Way::System(jobs.start(Lane::Foreground, |_| {
        Ok(pollster::block_on(choice).map(PathBuf::from))
    }))
}

impl Chooser {
    pub fn system() -> Self {
        if log::set_logger(&Listener).is_ok() {
            log::set_max_level(log::LevelFilter::Error);
        }
        Self {
            tries_system: true,
            open: None,
        }
    }

    /// Opens a dialog when the editor wants a file, and hands over what was chosen in the system's.
    pub fn update(&mut self, editor: &mut Editor, ctx: &Context, window: &eframe::Frame) {
        let Some(purpose) = editor.workspace.choosing() else {
            self.open = None;
            return;
        };
        match &mut self.open {
            None if self.tries_system => self.open = Some(system(purpose, editor, ctx, window)),
            None => self.open = Some(typed(purpose, editor)),
            Some(Way::Typed { .. }) => {}
            Some(Way::System(job)) => {
                let Some(choice) = job.finish() else { return };
                self.open = None;
                match choice {
                    Ok(Some(path)) => editor.file_chosen(path, true),
                    Ok(None) if !SYSTEM_HAS_NONE.swap(false, Relaxed) => editor.cancel_choice(),
                    _ => self.open = Some(typed(purpose, editor)),
                }
            }
        }
    }

    pub fn show(&mut self, cx: &mut Cx) {
        let Some(purpose) = cx.editor.workspace.choosing() else {
            return;
        };
        let Some(Way::Typed { path, is_new }) = &mut self.open else {
            // Not every desktop keeps clicks from the parent of its dialog.
            egui::Modal::new(egui::Id::unique("file dialog"))
                .show(cx.ctx, |ui| ui.label("Choose a file in the dialog."));
            return;
        };
        let verb = if purpose.format().is_some() {
            "Save"
        } else {
            "Open"
        };
        let mut is_entered = false;
        let answer = dialog(
            cx,
            purpose.title(),
            520.0,
            &[(true, verb), (false, "Cancel")],
            |ui, _| {
                widgets::note(
                    ui,
                    "This desktop has no file dialog, so please type the path.",
                );
                let field = ui
                    .add(
                        TextEdit::singleline(path)
                            .desired_width(f32::INFINITY)
                            .margin(6),
                    )
                    .accessible_name("Path");
                if !ui.is_sizing_pass() && std::mem::take(is_new) {
                    field.request_focus();
                }
                is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            },
        );
        let path = match path.trim().strip_prefix("~/").zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None => path.trim().into(),
        };
        if answer == Some(false) {
            cx.act(|editor| editor.cancel_choice());
        } else if is_entered || answer.is_some() {
            cx.act(|editor| editor.file_chosen(path, false));
        }
    }
}
