//! The window.
//!
//! Start with [`app`], which runs one frame. It makes a [`context::Cx`], through which every view reads the editor.
//! A view cannot change the editor: it queues an action, and the actions run when the frame ends. So a board is
//! never drawn with the answers of another.
//!
//! [`layout`] places the [`panels`] round the [`board`] or the [`card_table`], with the [`dialogs`] in front. They share
//! the [`widgets`], and keep what they remember in [`state`]. [`commands`] is the one table of menu items and keys.

mod app;
mod board;
mod card_table;
mod clipboard;
mod commands;
#[cfg(windows)]
mod console;
mod context;
mod dialogs;
mod layout;
mod panels;
mod state;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

use std::path::PathBuf;

use app::App;
use dialogs::chooser;
use widgets::painted;

use crate::editor::files::disk::Input;
use crate::editor::messages::ReadMode;
use crate::formats::ReadOptions;

const APP_ID: &str = "pounce";

/// Opens the editor, on a file if one is given, and returns when it closes.
pub fn run(file: Option<PathBuf>, options: ReadOptions) -> Result<(), String> {
    #[cfg(windows)]
    console::close_if_own();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_title("Pounce")
        .with_icon(painted::window_icon())
        .with_inner_size(app::USUAL_SIZE)
        .with_min_inner_size([900.0, 560.0]);
    let create = |creation: &eframe::CreationContext| {
        let mut app = App::new(
            &creation.egui_ctx,
            creation.storage,
            chooser::Chooser::system(),
        );
        if let Some(path) = file {
            let input = if path.as_os_str() == "-" {
                Input::Piped
            } else {
                Input::File(path)
            };
            app.editor.read(input, ReadMode::Open, options);
        }
        eframe::storage_dir(APP_ID).inspect(|folder| app.editor.guard_work_in(folder));
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    let options = eframe::NativeOptions {
        viewport,
        // eframe would remember a size that depends on the text size. The app remembers its own.
        persist_window: false,
        // The Quit item of winit's own menu ends the program without asking. Without it, Cmd+Q is a key.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    eframe::run_native(APP_ID, options, Box::new(create)).map_err(|error| match error {
        // Its own message is about a line of winit's source.
        eframe::Error::WinitEventLoop(_) => "there is no display to use".into(),
        error => error.to_string(),
    })
}

/// The editor with no settings, no recovery folder and no system dialogs.
pub fn bare_app(ctx: &egui::Context) -> impl eframe::App + use<> {
    App::new(ctx, None, chooser::Chooser::default())
}
