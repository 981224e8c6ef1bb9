//! Where the panels go.

use std::ops::RangeInclusive;

use egui::{CentralPanel, Frame, Margin, Panel, Ui, UiBuilder, Vec2};

use super::context::Cx;
use super::panels::{game_tree, list, menus, palette, present, side, status, toolbar, transport};
use super::{board, card_table};
use crate::editor::view::play::Mode;
use crate::games::puzzle::Layout;

fn fixed(panel: Panel, size: f32, frame: Frame) -> Panel {
    panel.exact_size(size).resizable(false).frame(frame)
}

/// A panel that can be dragged to another size, which is remembered under its name.
struct Resizable {
    side: fn(egui::Id) -> Panel,
    name: String,
    /// 0 for its width, 1 for its height.
    axis: usize,
    usual: f32,
    range: RangeInclusive<f32>,
    frame: Frame,
}

impl Resizable {
    fn show(self, ui: &mut Ui, cx: &mut Cx, contents: fn(&mut Ui, &mut Cx)) {
        let chosen = cx.view.panel_sizes.get(&self.name).copied();
        let size = chosen.unwrap_or(self.usual);
        let panel = (self.side)(egui::Id::unique(&self.name))
            .default_size(size)
            .size_range(self.range);
        // egui gives a resizable panel the size of what it holds, so each scrollbar that slides in
        // would widen it a little. Only a drag should.
        let shown = panel.frame(self.frame).resizable(true).show(ui, |ui| {
            contents(&mut ui.new_child(UiBuilder::new()), cx);
            ui.take_available_space();
        });
        cx.view
            .panel_sizes
            .insert(self.name, shown.response.rect.size()[self.axis]);
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let panel = |x, y| {
        Frame::new()
            .fill(cx.palette.panel)
            .inner_margin(Margin::symmetric(x, y))
    };
    let (top, left, right, bottom) = (panel(10, 6), panel(8, 10), panel(14, 14), panel(14, 8));
    let (width, stage) = (ui.available_width(), Frame::new().fill(cx.palette.backdrop));
    if cx.mode() == Mode::Present && cx.view.is_blank {
        CentralPanel::no_frame()
            .frame(Frame::new().fill(egui::Color32::BLACK))
            .show(ui, |_| {});
        return;
    } else if cx.mode() == Mode::Present {
        fixed(Panel::right("words"), width * 0.34, panel(18, 18))
            .show(ui, |ui| present::show(ui, cx));
        let panel = CentralPanel::no_frame().frame(stage.inner_margin(8));
        panel.show(ui, |ui| {
            if cx.view.projects_tree {
                game_tree::whole::show(ui, cx)
            } else {
                puzzle(ui, cx)
            }
        });
        return;
    }
    fixed(Panel::top("menus"), 44.0, top).show(ui, |ui| menus::show(ui, cx));
    // Each width of window has its own sizes, so that dragging in one does not spoil another.
    let (list_width, side_width) = if cx.is_cramped() {
        (170.0, 266.0)
    } else if width < 1200.0 {
        (196.0, 292.0)
    } else {
        (244.0, 320.0)
    };
    let column = |side, name: &str, usual: f32, least: f32, frame| Resizable {
        side,
        name: format!("{name} {usual}"),
        axis: 0,
        usual,
        range: least..=(width * 0.42).max(usual),
        frame,
    };
    if cx.shows_list() {
        column(Panel::left, "list", list_width, 170.0, left).show(ui, cx, list::show);
    }
    if !cx.view.hides_side {
        column(
            Panel::right,
            "side",
            side_width,
            side_width.min(290.0),
            right,
        )
        .show(ui, cx, side::show);
    }
    let (is_teaching, height) = (cx.mode() == Mode::Teach, ui.available_height());
    if is_teaching {
        // Larger text makes the window lower, and the tree must not keep its height at the board's cost.
        let tree = Resizable {
            side: Panel::bottom,
            name: format!("tree {}", height as u32 / 100),
            axis: 1,
            usual: (height * 0.36).min(330.0),
            range: 60.0..=(height * 0.6).max(60.0),
            frame: bottom,
        };
        tree.show(ui, cx, game_tree::show);
    } else {
        transport::decide_on_strip(cx);
        fixed(Panel::bottom("transport"), transport::height(cx), bottom)
            .show(ui, |ui| transport::show(ui, cx));
    }
    CentralPanel::no_frame()
        .frame(stage)
        .show(ui, |ui| centre(ui, cx));
}

/// The puzzle, with the bars and the palette round it.
fn centre(ui: &mut Ui, cx: &mut Cx) {
    let bare = |panel, size, y| {
        fixed(
            panel,
            size,
            Frame::new().inner_margin(Margin::symmetric(12, y)),
        )
        .show_separator_line(false)
    };
    if cx.is_playing() {
        bare(Panel::top("toolbar"), 56.0, 6).show(ui, |ui| toolbar::show(ui, cx));
    }
    if !cx.is_cramped()
        || cx.editor.messages.notice().is_some()
        || cx.editor.tasks.latest().is_some()
    {
        bare(Panel::bottom("status"), 42.0, 2).show(ui, |ui| status::show(ui, cx));
    }
    if cx.is_designing() && cx.puzzle().board().is_some() {
        let margin = Margin {
            left: 12,
            right: 0,
            top: 12,
            bottom: 0,
        };
        let fit = palette::Fit::within(ui.available_size() - Vec2::splat(12.0));
        let panel = fixed(
            Panel::left("palette"),
            fit.width() + 12.0,
            Frame::new().inner_margin(margin),
        );
        panel
            .show_separator_line(false)
            .show(ui, |ui| palette::show(ui, cx, fit));
    }
    if !cx.is_playing() {
        ui.add_space(10.0);
    }
    puzzle(ui, cx);
}

fn puzzle(ui: &mut Ui, cx: &mut Cx) {
    match cx.puzzle().layout() {
        Layout::Board(board) => board::show(ui, cx, board),
        Layout::Cards(game) => card_table::show(ui, cx, game),
    }
}
