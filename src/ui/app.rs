//! One frame: take in the news, lay out the panels, and carry out what they asked for.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use egui::{Context, ThemePreference, Ui, Vec2, ViewportCommand, vec2};
use serde::{Deserialize, Serialize};

use super::context::Cx;
use super::dialogs::chooser::Chooser;
use super::state::{TEXT_SIZES, View};
use super::widgets::painted::Textures;
use super::{clipboard, commands, dialogs, theme, widgets};
use crate::editor::Editor;
use crate::editor::files::disk::Opened;
use crate::editor::files::examples;
use crate::editor::jobs::Jobs;
use crate::editor::messages::{NextStep, Request};
use crate::editor::view::play::Mode;

/// How often progress is redrawn while a job runs.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub const USUAL_SIZE: Vec2 = vec2(1280.0, 860.0);

pub struct App {
    /// The window's size at the usual text size, and whether it has been given that yet.
    size: Vec2,
    is_placed: bool,
    pub editor: Editor,
    pub view: View,
    art: Textures,
    chooser: Chooser,
    ctx: Context,
    title: String,
    /// The window was asked to close in the last frame, whose letters have yet to reach the pack.
    is_asked_to_close: bool,
}

/// What is remembered between runs.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    theme: ThemePreference,
    recent: Vec<PathBuf>,
    size: Option<Vec2>,
    text_size: i8,
    panel_sizes: BTreeMap<String, f32>,
    shows_list: Option<bool>,
    hides_side: bool,
    shows_chart: bool,
}

impl App {
    pub fn new(ctx: &Context, storage: Option<&dyn eframe::Storage>, chooser: Chooser) -> Self {
        let settings: Settings = storage
            .and_then(|storage| eframe::get_value(storage, eframe::APP_KEY))
            .unwrap_or_default();
        theme::install(ctx);
        ctx.set_theme(settings.theme);
        let waker = ctx.clone();
        let mut editor = Editor::new(
            Opened::new(examples::welcome()),
            settings.recent,
            Jobs::new(move || waker.request_repaint()),
        );
        let mut view = View::default();
        view.is_first_start = settings.size.is_none();
        view.text_size = settings.text_size;
        view.panel_sizes = settings.panel_sizes;
        view.shows_list = settings.shows_list;
        view.hides_side = settings.hides_side;
        editor.viewer.shows_chart = settings.shows_chart;
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        Self {
            size: settings.size.unwrap_or(USUAL_SIZE),
            // With no settings there is no window of its own either, as in a test.
            is_placed: storage.is_none(),
            editor,
            view,
            art: Textures::default(),
            chooser,
            ctx: ctx.clone(),
            title: String::new(),
            is_asked_to_close: false,
        }
    }

    fn update_editor(&mut self) {
        if let Some(seconds) = self.editor.update(self.ctx.input(|input| input.time)) {
            self.ctx.request_repaint_after_secs(seconds as f32);
        }
        for request in self.editor.messages.take_requests() {
            match request {
                Request::Copy(text) => self.ctx.copy_text(text),
                Request::Close => self.ctx.send_viewport_cmd(ViewportCommand::Close),
            }
        }
    }

    /// Gives the window its size, within the screen, and from then on follows it.
    fn place(&mut self) {
        const TITLE_BAR: f32 = 40.0;
        const FRAME: Vec2 = vec2(16.0, 2.0 * TITLE_BAR);
        let zoom = self.ctx.zoom_factor();
        let viewport = self.ctx.input(|input| input.viewport().clone());
        if std::mem::replace(&mut self.is_placed, true) {
            if viewport.fullscreen != Some(true) && viewport.maximized != Some(true) {
                self.size = self.ctx.content_rect().size() * zoom;
            }
        } else if let Some(screen) = viewport.monitor_size {
            // On a lower screen, every row counts, so room is left for a task bar as well.
            let size = if screen.min_elem() * zoom >= USUAL_SIZE.y + TITLE_BAR {
                self.size.min(screen * zoom)
            } else {
                self.size.min(screen * zoom - FRAME)
            } / zoom;
            if size * zoom != USUAL_SIZE {
                self.ctx.send_viewport_cmd(ViewportCommand::InnerSize(size));
                self.ctx.send_viewport_cmd(ViewportCommand::OuterPosition(
                    ((screen - size) / 2.0 - vec2(0.0, TITLE_BAR / 2.0))
                        .max(Vec2::ZERO)
                        .to_pos2(),
                ));
            }
        }
    }

    /// A presentation is laid out for one height, whatever the screen, so that all of it is large.
    fn set_zoom(&self) {
        const PRESENTED_HEIGHT: f32 = 600.0;
        let height = self.ctx.content_rect().height() * self.ctx.zoom_factor();
        let zoom = if self.editor.viewer.play.mode == Mode::Present {
            (height / PRESENTED_HEIGHT).max(1.0)
        } else {
            1.0 + f32::from(
                self.view
                    .text_size
                    .clamp(*TEXT_SIZES.start(), *TEXT_SIZES.end()),
            ) / 8.0
        };
        if (zoom - self.ctx.zoom_factor()).abs() > 0.01 {
            self.ctx.set_zoom_factor(zoom);
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, frame: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().close_requested())
            && !self.editor.workspace.may_close()
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.request_repaint();
            self.is_asked_to_close = true;
        } else if std::mem::take(&mut self.is_asked_to_close) {
            self.editor.leave(NextStep::Quit);
            if !self.editor.workspace.is_closing() {
                // There is a question, which a minimised window would hide.
                ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
                ctx.send_viewport_cmd(ViewportCommand::Focus);
            }
        }
        self.chooser.update(&mut self.editor, ctx, frame);
        self.update_editor();
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.editor.finish_writing();
        self.editor.end_checks();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let workspace = &self.editor.workspace;
        let has_dialog = !self.editor.messages.questions().is_empty()
            || self.view.dialog.is_some()
            || workspace.choosing().is_some();
        // Asked before any menu is drawn, or the tap that closes one would paint the board under it.
        let is_covered = has_dialog || egui::Popup::is_any_open(ui.ctx());

        self.place();
        self.set_zoom();
        let mut cx = Cx::begin(
            &self.ctx,
            &mut self.editor,
            &mut self.view,
            &self.art,
            is_covered,
        );
        clipboard::receive(&mut cx);
        commands::follow_keys(&mut cx);
        // A key is taken before any field can see it, but acts after what was typed in its frame.
        let commanded = std::mem::take(&mut cx.actions);
        if !commanded.is_empty() {
            widgets::finish_number(ui.ctx());
        }
        super::layout::show(ui, &mut cx);
        dialogs::show(&mut cx);
        self.chooser.show(&mut cx);
        cx.actions.extend(commanded);

        let Cx {
            actions, pointed, ..
        } = cx;
        let mut has_changed = !actions.is_empty();
        for action in actions {
            action(&mut self.editor);
        }
        self.editor.viewer.part_in_hand = self.view.part;
        self.update_editor();
        let has_previews = !self.editor.viewer.hides_lesson() && !self.editor.viewer.is_in_lesson();
        let pointed = if has_previews { pointed } else { None };
        self.editor
            .viewer
            .navigate(|_, navigator| has_changed |= navigator.preview(pointed));
        if has_changed {
            ui.request_repaint();
        } else if self.editor.jobs().are_running() {
            ui.request_repaint_after(PROGRESS_INTERVAL);
        }

        let document = self.editor.document();
        let mark = if document.is_edited() { "• " } else { "" };
        let title = format!("{mark}{} – Pounce", document.location().name());
        if title != self.title {
            self.title.clone_from(&title);
            ui.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        let settings = Settings {
            theme: self.ctx.options(|options| options.theme_preference),
            recent: self.editor.workspace.recent().to_vec(),
            size: Some(self.size),
            text_size: self.view.text_size,
            panel_sizes: self.view.panel_sizes.clone(),
            shows_list: self.view.shows_list,
            hides_side: self.view.hides_side,
            shows_chart: self.editor.viewer.shows_chart,
        };
        eframe::set_value(storage, eframe::APP_KEY, &settings);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
