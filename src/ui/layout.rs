//! Where the panels go.

use egui::{CentralPanel, Frame, Margin, Panel, Ui, UiBuilder};

use super::context::Cx;
use super::{
    canvas, card_table, game_tree, list, menus, present, side, status, toolbar, transport,
};
use crate::editor::play::Mode;
use crate::games::puzzle::Layout;

fn fixed(panel: Panel, size: f32, frame: Frame) -> Panel {
    panel.exact_size(size).resizable(false).frame(frame)
}

/// egui gives a resizable panel the size of what it holds, so each scrollbar that slides in would widen
/// it a little. Only a drag should.
fn at_its_size(panel: Panel, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    panel.resizable(true).show(ui, |ui| {
        contents(&mut ui.new_child(UiBuilder::new()));
        ui.take_available_space();
    });
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let panel = |x, y| {
        Frame::new()
            .fill(cx.palette.panel)
            .inner_margin(Margin::symmetric(x, y))
    };
    let (top, left, right, bottom) = (panel(10, 6), panel(8, 10), panel(14, 14), panel(14, 8));
    let (width, stage) = (ui.available_width(), Frame::new().fill(cx.palette.backdrop));
    if cx.mode() == Mode::Present {
        fixed(Panel::right("words"), width * 0.34, panel(18, 18))
            .show(ui, |ui| present::show(ui, cx));
        CentralPanel::no_frame()
            .frame(stage.inner_margin(8))
            .show(ui, |ui| puzzle(ui, cx));
        return;
    }
    fixed(Panel::top("menus"), 44.0, top).show(ui, |ui| menus::show(ui, cx));
    // Each width of window has its own sizes, so that dragging in one does not spoil another.
    let (list_width, side_width) = match width {
        _ if cx.is_cramped() => (170.0, 266.0),
        ..1200.0 => (196.0, 300.0),
        _ => (230.0, 336.0),
    };
    let column = |panel: Panel, usual: f32, least: f32, frame| {
        panel
            .default_size(usual)
            .size_range(least..=(width * 0.42).max(usual))
            .frame(frame)
    };
    if cx.shows_list() {
        let list = Panel::left(("list", list_width as u32));
        at_its_size(column(list, list_width, 170.0, left), ui, |ui| {
            list::show(ui, cx)
        });
    }
    if !cx.view.hides_side {
        let side = Panel::right(("side", side_width as u32));
        let side = column(side, side_width, side_width.min(290.0), right);
        at_its_size(side, ui, |ui| side::show(ui, cx));
    }
    let (is_teaching, height) = (cx.mode() == Mode::Teach, ui.available_height());
    if is_teaching {
        // Larger text makes the window lower, and the tree must not keep its height at the board's cost.
        let tree = Panel::bottom(("tree", height as u32 / 100))
            .default_size((height * 0.36).min(330.0))
            .size_range(60.0..=(height * 0.6).max(60.0));
        at_its_size(tree.frame(bottom), ui, |ui| game_tree::show(ui, cx));
    } else {
        fixed(
            Panel::bottom("transport"),
            if cx.is_cramped() { 58.0 } else { 72.0 },
            bottom,
        )
        .show(ui, |ui| transport::show(ui, cx));
    }
    CentralPanel::no_frame().frame(stage).show(ui, |ui| {
        let bare = |panel, size, y| {
            fixed(
                panel,
                size,
                Frame::new().inner_margin(Margin::symmetric(12, y)),
            )
            .show_separator_line(false)
        };
        if !is_teaching {
            bare(Panel::top("toolbar"), 56.0, 6).show(ui, |ui| toolbar::show(ui, cx));
        }
        if !cx.is_cramped()
            || cx.editor.messages.notice().is_some()
            || cx.editor.tasks.latest().is_some()
        {
            bare(Panel::bottom("status"), 42.0, 2).show(ui, |ui| status::show(ui, cx));
        }
        puzzle(ui, cx);
    });
}

fn puzzle(ui: &mut Ui, cx: &mut Cx) {
    match cx.editor.puzzle().layout() {
        Layout::Board(board) => canvas::show(ui, cx, board),
        Layout::Cards(game) => card_table::show(ui, cx, game),
    }
}
