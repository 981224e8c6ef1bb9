//! One frame: take in the news, lay out the panels, and carry out what they asked for.

use std::path::PathBuf;
use std::time::Duration;

use egui::{
    CentralPanel, Context, Event, Frame, Margin, Panel, ThemePreference, Ui, ViewportCommand,
};
use serde::{Deserialize, Serialize};

use super::chooser::Chooser;
use super::context::Cx;
use super::state::View;
use super::surface::Art;
use super::{
    canvas, commands, dialogs, list, menus, numbers, side, status, theme, toolbar, transport,
};
use super::{game_tree, present};
use crate::editor::disk::Input;
use crate::editor::disk::Opened;
use crate::editor::job::Jobs;
use crate::editor::messages::Request;
use crate::editor::messages::{NextStep, ReadMode};
use crate::editor::play::Mode;
use crate::editor::stroke::Tool;
use crate::editor::{Editor, examples};
use crate::puzzle::Layout;

/// How often progress is redrawn while a job runs.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub struct App {
    pub editor: Editor,
    pub view: View,
    art: Art,
    chooser: Chooser,
    ctx: Context,
    title: String,
}

/// What is remembered between runs. eframe adds the window's size.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    theme: ThemePreference,
    recent: Vec<PathBuf>,
}

impl App {
    pub fn new(ctx: &Context, storage: Option<&dyn eframe::Storage>, chooser: Chooser) -> Self {
        let settings: Settings = storage
            .and_then(|storage| eframe::get_value(storage, eframe::APP_KEY))
            .unwrap_or_default();
        theme::install(ctx);
        ctx.set_theme(settings.theme);
        let waker = ctx.clone();
        let editor = Editor::new(
            Opened::new(examples::welcome()),
            settings.recent,
            Jobs::new(move || waker.request_repaint()),
        );
        let (view, art) = (View::default(), Art::load(ctx));
        Self {
            editor,
            view,
            art,
            chooser,
            ctx: ctx.clone(),
            title: String::new(),
        }
    }

    fn update_editor(&mut self) {
        if let Some(seconds) = self.editor.update(self.ctx.input(|input| input.time)) {
            self.ctx.request_repaint_after_secs(seconds as f32);
        }
        for request in self.editor.workspace.messages.take_requests() {
            match request {
                Request::Copy(text) => self.ctx.copy_text(text),
                Request::Close => self.ctx.send_viewport_cmd(ViewportCommand::Close),
            }
        }
    }

    /// A presentation is laid out for one height, whatever the screen, so that all of it is large.
    fn set_zoom(&self) {
        const PRESENTED_HEIGHT: f32 = 600.0;
        let height = self.ctx.content_rect().height() * self.ctx.zoom_factor();
        let zoom = if self.editor.analysis.play.mode == Mode::Present {
            (height / PRESENTED_HEIGHT).max(1.0)
        } else {
            1.0
        };
        if (zoom - self.ctx.zoom_factor()).abs() > 0.01 {
            self.ctx.set_zoom_factor(zoom);
        }
    }

    /// Takes in what was pasted or dropped.
    fn receive(&mut self, is_covered: bool) {
        let is_typing = self.ctx.text_edit_focused() || is_covered;
        let (events, files) = self
            .ctx
            .input(|input| (input.events.clone(), input.raw.dropped_files.clone()));
        for event in events.into_iter().filter(|_| !is_typing) {
            match event {
                Event::Copy => self.editor.copy(),
                Event::Cut => {
                    self.editor.copy();
                    self.editor.clear_region();
                }
                Event::Paste(text) => {
                    let pointed = self
                        .ctx
                        .pointer_hover_pos()
                        .and_then(|point| self.view.canvas.camera.frame().cell_at(point));
                    if self.editor.paste(text, self.view.canvas.cursor.or(pointed)) {
                        self.view.tool = Tool::Select;
                    }
                }
                Event::PasteImage(image) => {
                    let [width, height] = image.resolution().map(|side| side as u32);
                    let bytes = image
                        .pixels()
                        .iter()
                        .flat_map(|pixel| pixel.to_srgba_unmultiplied())
                        .collect();
                    if let Some(pixels) = image::RgbaImage::from_raw(width, height, bytes) {
                        self.editor.workspace.read(
                            Input::Pixels(pixels.into()),
                            ReadMode::Add,
                            Default::default(),
                        );
                    }
                }
                _ => {}
            }
        }
        files.iter().for_each(|file| {
            self.editor.workspace.read(
                Input::File(file.path().into()),
                ReadMode::Add,
                Default::default(),
            )
        });
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, frame: &mut eframe::Frame) {
        let workspace = &mut self.editor.workspace;
        if ctx.input(|input| input.viewport().close_requested()) && !workspace.may_close() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            workspace.leave(NextStep::Quit);
            if !workspace.is_closing() {
                // There is a question, which a minimised window would hide.
                ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
                ctx.send_viewport_cmd(ViewportCommand::Focus);
            }
        }
        self.chooser.update(&mut self.editor, ctx, frame);
        self.update_editor();
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.editor.workspace.finish_writing();
        self.editor.end_checks();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let workspace = &self.editor.workspace;
        let has_dialog = !workspace.messages.questions().is_empty()
            || self.view.dialog.is_some()
            || workspace.choosing().is_some();
        // Asked before any menu is drawn, or the tap that closes one would paint the board under it.
        let is_covered = has_dialog || egui::Popup::is_any_open(ui.ctx());
        self.view.follow(self.editor.document().item().id);
        self.receive(is_covered);
        self.set_zoom();
        let mut cx = Cx {
            ctx: &self.ctx,
            editor: &self.editor,
            view: &mut self.view,
            art: &self.art,
            palette: theme::palette(ui),
            is_covered,
            actions: Vec::new(),
            pointed: None,
        };
        commands::follow_keys(&mut cx);
        lay_out(ui, &mut cx);
        dialogs::show(&mut cx);
        self.chooser.show(&mut cx);

        let Cx {
            actions, pointed, ..
        } = cx;
        let mut has_changed = !actions.is_empty();
        actions
            .into_iter()
            .for_each(|action| action(&mut self.editor));
        self.update_editor();
        let pointed = pointed.filter(|_| {
            !self.editor.analysis.hides_answers() && !self.editor.analysis.is_in_lesson()
        });
        self.editor
            .analysis
            .navigate(|_, navigator| has_changed |= navigator.preview(pointed));
        if has_changed {
            ui.request_repaint();
        } else if self.editor.jobs().are_running() {
            ui.request_repaint_after(PROGRESS_INTERVAL);
        }

        let title = format!(
            "{}{} – Pounce",
            if self.editor.document().is_edited() {
                "• "
            } else {
                ""
            },
            self.editor.document().location().name()
        );
        if title != self.title {
            self.title.clone_from(&title);
            ui.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        let settings = Settings {
            theme: self.ctx.options(|options| options.theme_preference),
            recent: self.editor.workspace.recent().to_vec(),
        };
        eframe::set_value(storage, eframe::APP_KEY, &settings);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}

fn lay_out(ui: &mut Ui, cx: &mut Cx) {
    let panel = |x, y| {
        Frame::new()
            .fill(cx.palette.panel)
            .inner_margin(Margin::symmetric(x, y))
    };
    let (top, left, right, bottom) = (panel(10, 6), panel(8, 10), panel(14, 14), panel(14, 8));
    let is_narrow = ui.available_width() < 1200.0;
    let fixed = |panel: Panel, size, frame| panel.exact_size(size).resizable(false).frame(frame);
    if cx.mode() == Mode::Present {
        let width = ui.available_width();
        let words = Frame::new()
            .fill(cx.palette.panel)
            .inner_margin((width / 50.0).min(40.0));
        fixed(Panel::right("words"), width * 0.34, words).show(ui, |ui| present::show(ui, cx));
        let stage = Frame::new().fill(cx.palette.backdrop).inner_margin(8);
        CentralPanel::no_frame()
            .frame(stage)
            .show(ui, |ui| puzzle(ui, cx));
        return;
    }
    fixed(Panel::top("menus"), 44.0, top).show(ui, |ui| menus::show(ui, cx));
    fixed(
        Panel::left("list"),
        if is_narrow { 196.0 } else { 230.0 },
        left,
    )
    .show(ui, |ui| list::show(ui, cx));
    fixed(
        Panel::right("side"),
        if is_narrow { 300.0 } else { 336.0 },
        right,
    )
    .show(ui, |ui| side::show(ui, cx));
    let is_teaching = cx.mode() == Mode::Teach;
    if is_teaching {
        let height = (ui.available_height() * 0.36).min(330.0);
        fixed(Panel::bottom("tree"), height, bottom).show(ui, |ui| game_tree::show(ui, cx));
    } else {
        fixed(Panel::bottom("transport"), 72.0, bottom).show(ui, |ui| transport::show(ui, cx));
    }
    CentralPanel::no_frame()
        .frame(Frame::new().fill(cx.palette.backdrop))
        .show(ui, |ui| {
            let bare = |panel, size, y| {
                fixed(
                    panel,
                    size,
                    Frame::new().inner_margin(Margin::symmetric(12, y)),
                )
                .show_separator_line(false)
            };
            if !is_teaching {
                bare(Panel::top("toolbar"), 56.0, 10).show(ui, |ui| toolbar::show(ui, cx));
            }
            bare(Panel::bottom("status"), 42.0, 2).show(ui, |ui| status::show(ui, cx));
            puzzle(ui, cx);
        });
}

fn puzzle(ui: &mut Ui, cx: &mut Cx) {
    match cx.editor.puzzle().layout() {
        Layout::Board(board) => canvas::show(ui, cx, board),
        Layout::Cards(game) => numbers::show(ui, cx, game),
    }
}
