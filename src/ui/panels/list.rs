//! The left panel: the pack's puzzles, and the title and notes of the selected one.

use egui::{
    Button, Frame, Panel, Popup, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    Vec2, WidgetInfo, vec2,
};

use super::menus;
use crate::base::text;
use crate::editor::Editor;
use crate::editor::document::{Gesture, Item};
use crate::explain::describe;
use crate::explain::difficulty::Rating;
use crate::picture::Surface;
use crate::picture::thumbnail::thumbnail;
use crate::solver::game::Side;
use crate::ui::commands;
use crate::ui::context::Cx;
use crate::ui::state::Focus;
use crate::ui::theme::{bold, plain};
use crate::ui::widgets::icons::{self, Icon};
use crate::ui::widgets::text_field::TextField;
use crate::ui::widgets::{self};

const ROW_HEIGHT: f32 = 66.0;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    Panel::bottom("details")
        .frame(Frame::new().inner_margin(4))
        .resizable(false)
        .show_separator_line(false)
        .show(ui, |ui| details(ui, cx));
    let count = text::count(cx.editor.document().items().len(), "puzzle", "puzzles");
    let margin = Frame::new().inner_margin(egui::Margin::symmetric(8, 0));
    margin.show(ui, |ui| widgets::heading(ui, &count));
    let (items, selected) = (
        cx.editor.document().items(),
        cx.editor.document().selected(),
    );
    ui.spacing_mut().item_spacing.y = 2.0;
    ScrollArea::vertical()
        .auto_shrink(false)
        .show_rows(ui, ROW_HEIGHT, items.len(), |ui, rows| {
            let top = ui.cursor().top() - rows.start as f32 * (ROW_HEIGHT + 2.0);
            if std::mem::replace(&mut cx.view.followed, selected) != selected {
                let top = top + selected as f32 * (ROW_HEIGHT + 2.0);
                ui.scroll_to_rect(
                    Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + ROW_HEIGHT),
                    None,
                );
            }
            rows.clone()
                .for_each(|index| row(ui, cx, index, &items[index]));
            if rows != *cx.editor.verdicts.in_view() {
                cx.act(|editor| editor.verdicts.set_in_view(rows));
            }
        });
}

fn row(ui: &mut Ui, cx: &mut Cx, index: usize, item: &Item) {
    let (is_selected, palette) = (index == cx.editor.document().selected(), cx.palette);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui.interact(rect, ui.scope_id().with(index), Sense::click_and_drag());
    let name = text::excerpt(&item.entry.name(), 200);
    let game = item.entry.puzzle.game();
    let verdict = if cx.shows_answers() {
        cx.editor.verdicts.of(item)
    } else {
        None
    };
    let remark = match verdict {
        // There is no room for the length too.
        Some(&Rating {
            hardness: Some(figure @ 1..),
            ..
        }) if game.is_level() => text::capitalised(&describe::hardness(game, figure)),
        Some(&Rating {
            hardness: Some(figure @ 1..),
            value,
            ..
        }) => {
            format!(
                "{}, {}",
                describe::label(game, value),
                describe::hardness(game, figure)
            )
        }
        Some(rating) => describe::label(game, rating.value),
        None if !cx.shows_answers() => text::capitalised(game.noun),
        None if item.entry.puzzle.complete().is_err() => "Unfinished".into(),
        None => "…".into(),
    };
    let is_solved = cx.editor.is_solved(item.id);
    let has_lost_line = cx.shows_answers() && cx.editor.verdicts.has_lost_line(item);
    let mut label = format!("{name}: {remark}");
    label.extend(is_solved.then_some(", solved"));
    label.extend(has_lost_line.then_some(", its pinned line no longer holds"));
    response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_selected, &label));
    widgets::focus_ring(ui, &response);
    let is_chosen = cx.editor.document().is_chosen(item);
    if is_chosen || response.hovered() {
        let edge = if is_selected {
            Stroke::new(1.0, palette.muted.gamma_multiply(0.5))
        } else {
            Stroke::NONE
        };
        let strength = if is_chosen { 1.0 } else { 0.4 };
        let fill = palette.control.gamma_multiply(strength);
        ui.painter().rect(rect, 9.0, fill, edge, StrokeKind::Inside);
    }
    let picture = Rect::from_min_size(rect.min + Vec2::splat(7.0), Vec2::splat(ROW_HEIGHT - 14.0));
    thumbnail(&mut cx.surface(ui.painter()), &item.entry.puzzle, picture);
    let (upper, lower) = rect
        .shrink2(vec2(4.0, 13.0))
        .with_min_x(picture.right() + 11.0)
        .split_top_bottom_at_fraction(0.5);
    let title = format!("{}. {name}", index + 1);
    let font = if is_selected { bold(14.0) } else { plain(14.0) };
    widgets::clipped_text(ui, upper, &title, font, palette.text);
    let ink = palette.ink(verdict.and_then(|rating| rating.value.winner()));
    widgets::clipped_text(ui, lower, &remark, plain(12.5), ink);
    if has_lost_line {
        let corner = picture.right_top() + vec2(-4.0, 4.0);
        cx.surface(ui.painter())
            .badge(Side::Second, corner, 18.0, "!");
    }
    if is_solved {
        let corner =
            Rect::from_center_size(picture.right_bottom() - Vec2::splat(5.0), Vec2::splat(20.0));
        let mut surface = cx.surface(ui.painter());
        icons::draw(&mut surface, Icon::Tick, corner, egui::Color32::WHITE);
    }
    respond(ui, cx, index, &response);
}

fn respond(ui: &Ui, cx: &mut Cx, index: usize, response: &Response) {
    let selected = cx.editor.document().selected();
    let (modifiers, document) = (ui.input(|input| input.modifiers), cx.editor.document());
    let is_taken_up = response.secondary_clicked() || response.drag_started();
    if response.clicked() && modifiers.shift {
        cx.act(move |editor| editor.document_mut().select_to(index));
    } else if response.clicked() && modifiers.command {
        cx.act(move |editor| editor.document_mut().toggle_selected(index));
    } else if response.clicked() || is_taken_up && !document.is_chosen(&document.items()[index]) {
        cx.act(move |editor| editor.select(index));
    }
    if response.double_clicked() {
        cx.view.focus = Some(Focus::Title);
    }
    response.context_menu(|ui| menus::groups(ui, cx, &[menus::ARRANGE, &[commands::SORT]]));
    response.dnd_set_drag_payload(index);
    if response.dnd_hover_payload::<usize>().is_some() && index != selected {
        let y = if index < selected {
            response.rect.top()
        } else {
            response.rect.bottom()
        };
        ui.painter().hline(
            response.rect.x_range(),
            y,
            Stroke::new(2.5, cx.palette.accent()),
        );
    }
    if response.dnd_release_payload::<usize>().is_some() {
        cx.act(move |editor| editor.change(|document| document.move_to(index)));
    }
}

fn details(ui: &mut Ui, cx: &mut Cx) {
    if cx.view.is_first_start {
        let link = egui::RichText::new("Make your first puzzle")
            .size(12.5)
            .underline();
        commands::FIRST_STEPS.on_click(ui.link(link), cx);
    }
    let Item { id, entry, .. } = &**cx.editor.document().item();
    let id = *id;
    // Each puzzle's fields are its own, so that a field's undo cannot bring in another's text.
    let takes_focus = cx.takes_focus(Focus::Title);
    let title = TextField::new("Title", egui::Id::unique(id), 1)
        .taking_focus(takes_focus)
        .show(ui, &entry.title);
    let notes = TextField::new("Notes", egui::Id::unique(id), 4).show(ui, &entry.notes);
    if let Some(text) = title.changed {
        cx.act(move |editor| editor.edit(id, Some(Gesture::Title), |entry| entry.title = text));
    }
    if let Some(text) = notes.changed {
        cx.act(move |editor| editor.edit(id, Some(Gesture::Notes), |entry| entry.notes = text));
    }
    if title.was_left || notes.was_left {
        cx.act(Editor::end_typing);
    }

    ui.horizontal(|ui| {
        let width = ui.available_width() - 6.0;
        let new = ui.add_sized([width * 0.44, 32.0], Button::new("+ New"));
        Popup::menu(&new).show(|ui| menus::groups(ui, cx, &[menus::ADD]));
        commands::GENERATE.attach(
            ui.add_sized([width * 0.56, 32.0], Button::new(commands::GENERATE.name)),
            cx,
        );
    });
}
