//! The left panel: the pack's puzzles, and the title and notes of the selected one.

use egui::{
    Align2, Button, Frame, Panel, Popup, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, TextEdit, Ui,
    Vec2, WidgetInfo, vec2,
};

use super::theme::{bold, plain};
use super::view::{Cx, Focus};
use super::{commands, menus, widgets};
use crate::board::Piece;
use crate::editor::Editor;
use crate::editor::document::{Gesture, Item};
use crate::game::Side;
use crate::grid::{Cell, Size};
use crate::picture::{self, Font, Pen, Surface, colours};
use crate::puzzle::{Entry, Layout, Puzzle};
use crate::{describe, text};

const ROW_HEIGHT: f32 = 66.0;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    Panel::bottom("details")
        .frame(Frame::new().inner_margin(4))
        .resizable(false)
        .show_separator_line(false)
        .show(ui, |ui| details(ui, cx));
    Frame::new().inner_margin(egui::Margin::symmetric(8, 0)).show(ui, |ui| widgets::heading(ui, "Puzzles"));
    let (items, selected) = (cx.editor.document.items(), cx.editor.document.selected());
    ui.spacing_mut().item_spacing.y = 2.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, items.len(), |ui, rows| {
        let top = ui.cursor().top() - rows.start as f32 * (ROW_HEIGHT + 2.0);
        if std::mem::replace(&mut cx.view.followed, selected) != selected {
            let top = top + selected as f32 * (ROW_HEIGHT + 2.0);
            ui.scroll_to_rect(Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + ROW_HEIGHT), None);
        }
        rows.clone().for_each(|index| row(ui, cx, index, &items[index]));
        if rows != cx.editor.listed {
            cx.act(|editor| editor.listed = rows);
        }
    });
}

fn row(ui: &mut Ui, cx: &mut Cx, index: usize, item: &Item) {
    let (is_selected, palette) = (index == cx.editor.document.selected(), cx.palette);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui.interact(rect, ui.scope_id().with(index), Sense::click_and_drag());
    let name = text::one_line(&item.entry.name());
    let (game, verdict) = (item.entry.puzzle.game(), item.verdict.get().filter(|_| cx.shows_answers()));
    let remark = match verdict {
        Some(&value) => describe::label(game, value),
        None if !cx.shows_answers() => text::capitalised(game.noun),
        None if item.entry.puzzle.complete().is_err() => "Unfinished".into(),
        None => "…".into(),
    };
    response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_selected, format!("{name}: {remark}")));
    widgets::focus_ring(ui, &response);
    if is_selected || response.hovered() {
        let edge = if is_selected { Stroke::new(1.0, palette.muted.gamma_multiply(0.5)) } else { Stroke::NONE };
        ui.painter().rect(
            rect,
            9.0,
            palette.control.gamma_multiply(if is_selected { 1.0 } else { 0.4 }),
            edge,
            StrokeKind::Inside,
        );
    }
    let picture = Rect::from_min_size(rect.min + Vec2::splat(7.0), Vec2::splat(ROW_HEIGHT - 14.0));
    thumbnail(&mut cx.surface(ui.painter()), &item.entry.puzzle, picture);
    let (upper, lower) =
        rect.shrink2(vec2(4.0, 13.0)).with_min_x(picture.right() + 11.0).split_top_bottom_at_fraction(0.5);
    widgets::clipped_text(ui, upper, &name, if is_selected { bold(14.0) } else { plain(14.0) }, palette.text);
    widgets::clipped_text(ui, lower, &remark, plain(12.5), palette.ink(verdict.and_then(|value| value.winner())));
    respond(ui, cx, index, &response);
}

fn respond(ui: &Ui, cx: &mut Cx, index: usize, response: &Response) {
    let selected = cx.editor.document.selected();
    if (response.clicked() || response.secondary_clicked() || response.drag_started()) && index != selected {
        cx.act(move |editor| editor.select(index));
    }
    if response.double_clicked() {
        cx.view.focus = Some(Focus::Title);
    }
    response.context_menu(|ui| menus::groups(ui, cx, &[menus::ARRANGE]));
    response.dnd_set_drag_payload(index);
    if response.dnd_hover_payload::<usize>().is_some() && index != selected {
        let y = if index < selected { response.rect.top() } else { response.rect.bottom() };
        ui.painter().hline(response.rect.x_range(), y, Stroke::new(2.5, cx.palette.accent()));
    }
    if response.dnd_release_payload::<usize>().is_some() {
        cx.act(move |editor| editor.move_to(index));
    }
}

/// A puzzle in a small square. Of a large board, only as many cells are sampled as there is room for.
pub fn thumbnail(surface: &mut dyn Surface, puzzle: &Puzzle, square: Rect) {
    let board = match puzzle.layout() {
        Layout::Board(board) => board,
        Layout::Cards(game) => {
            let text = game.target.to_string();
            surface.rect(square, 4.0, colours::FLOOR, Pen::new(1.0, colours::GRID));
            let font = Font::bold(square.width() * 0.4, colours::INK).fitting(&text, square.width() * 0.85);
            return surface.text(square.center(), Align2::CENTER_CENTER, &text, font);
        }
    };
    // An odd stride does not keep falling on the posts of a maze.
    let stride = board.size().longer_side().div_ceil(square.width() as u16) | 1;
    let size = Size::new(board.size().rows.div_ceil(stride), board.size().cols.div_ceil(stride));
    let frame = picture::Frame::fit(size, square, square.width());
    surface.rect(frame.bounds().expand(1.0), 2.0, colours::WALL, Pen::NONE);
    surface.blocks(
        &mut frame.runs(|cell| !board.walls.contains(Cell::new(cell.row * stride, cell.col * stride))),
        colours::FLOOR,
    );
    let hues = [colours::of(Side::First).strong, colours::of(Side::Second).strong, colours::CHEESE];
    for (piece, colour) in Piece::ALL.into_iter().zip(hues) {
        if let Some(cell) = board.find(piece) {
            let dot = Rect::from_center_size(
                frame.centre(Cell::new(cell.row / stride, cell.col / stride)),
                Vec2::splat(frame.cell.max(4.0)),
            );
            surface.token(if piece == Piece::Mouse { Side::First } else { Side::Second }, dot, colour, Pen::NONE);
        }
    }
}

fn details(ui: &mut Ui, cx: &mut Cx) {
    let Entry { title, notes, .. } = cx.editor.document.entry();
    let (mut new_title, mut new_notes) = (title.clone(), notes.clone());
    // Each puzzle's fields are its own, so that a field's undo cannot bring in another's text.
    let selected = cx.editor.document.selected();
    let field = TextEdit::singleline(&mut new_title).id_salt(("title", selected)).hint_text("Title").font(bold(13.0));
    let mut title_field = field.desired_width(f32::INFINITY).margin(6).show(ui);
    let title_response = title_field.response.response.clone().accessible_name("Title");
    if cx.hand_focus(Focus::Title, &title_response) {
        title_field.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&title_field.galley)));
        title_field.state.store(ui.ctx(), title_response.id);
    }
    let notes_response = ScrollArea::vertical().max_height(76.0).min_scrolled_height(76.0).show(ui, |ui| {
        let field =
            TextEdit::multiline(&mut new_notes).id_salt(("notes", selected)).hint_text("Notes").font(plain(12.5));
        ui.add(field.desired_rows(4).desired_width(f32::INFINITY).margin(6)).accessible_name("Notes")
    });
    if title_response.changed() {
        cx.act(|editor| editor.document.edit(Some(Gesture::Title), |entry| entry.title = new_title));
    }
    if notes_response.inner.changed() {
        cx.act(|editor| editor.document.edit(Some(Gesture::Notes), |entry| entry.notes = new_notes));
    }
    if title_response.lost_focus() || notes_response.inner.lost_focus() {
        cx.act(Editor::end_typing);
    }

    ui.horizontal(|ui| {
        let width = ui.available_width() - 6.0;
        let new = ui.add_sized([width * 0.44, 32.0], Button::new("+ New"));
        Popup::menu(&new).show(|ui| menus::groups(ui, cx, &[menus::ADD]));
        commands::GENERATE.attach(ui.add_sized([width * 0.56, 32.0], Button::new(commands::GENERATE.name)), cx);
    });
}
