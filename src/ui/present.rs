//! The words of a presentation: the title, the move and its comment, in large type.

use egui::{Align, Button, Layout, RichText, ScrollArea, Ui};

use super::commands::LEAVE_PRESENTATION;
use super::context::Cx;
use super::theme::{bold, plain};
use super::widgets::{self, paragraph};
use crate::base::text;
use crate::editor::navigator::Navigator;
use crate::explain::describe;
use crate::explain::describe::Unit;
use crate::pack::lesson::ROOT;

const MOST_LETTERS: usize = 4000;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let (document, size) = (
        cx.editor.document(),
        (cx.ctx.content_rect().height() / 30.0).round(),
    );
    ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
        ui.horizontal(|ui| {
            LEAVE_PRESENTATION.attach(ui.button("Leave"), cx);
            widgets::note(
                ui,
                format!("{} of {}", document.selected() + 1, document.items().len()),
            );
        });
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = size * 0.5;
                paragraph(
                    ui,
                    &super::bidi::in_reading_order(&text::excerpt(&document.entry().name(), 200)),
                    bold(size * 0.8),
                    cx.palette.muted,
                );
                if let Some(navigator) = cx.navigator() {
                    words(ui, cx, navigator, size);
                }
            });
        });
    });
}

fn words(ui: &mut Ui, cx: &mut Cx, navigator: &Navigator, size: f32) {
    let (position, tree, palette) = (&navigator.here.position, navigator.tree(), cx.palette);
    let shows_lesson = !cx.editor.analysis.hides_answers();
    let mut prose = Vec::new();
    if let Some((before, play)) = navigator
        .ply()
        .checked_sub(1)
        .and_then(|ply| Some((navigator.position_at(ply), navigator.moves().nth(ply)?)))
    {
        let mark = navigator
            .node()
            .filter(|_| shows_lesson)
            .map_or("", |node| tree[node].mark);
        paragraph(
            ui,
            &(describe::play(&before, play) + mark),
            bold(size * 1.6),
            palette.ink(before.to_move()),
        );
    } else {
        prose.push(cx.editor.document().entry().notes.clone());
    }
    prose.extend(shows_lesson.then(|| navigator.comment().prose()));
    for text in prose
        .iter()
        .map(|text| text.trim())
        .filter(|text| !text.is_empty())
    {
        paragraph(
            ui,
            &text::shortened(text, MOST_LETTERS),
            plain(size),
            palette.text,
        );
    }
    if let Some(mover) = position.to_move().filter(|_| !cx.shows_answers()) {
        let question = format!(
            "Which {} should the {} make?",
            position.game().move_noun,
            position.game().side(mover)
        );
        paragraph(ui, &question, bold(size), palette.target);
        return;
    }
    let verdict = navigator.last_move().map_or(
        Unit::Moves.verdict(position.game(), position.value()),
        |last| describe::ending(&last, Unit::Moves),
    );
    paragraph(
        ui,
        &verdict,
        bold(size * 0.8),
        palette.ink(position.value().winner()),
    );
    let forks = &tree[navigator.node().unwrap_or(ROOT)].children;
    ui.horizontal_wrapped(|ui| {
        for (&node, (_, play)) in forks
            .iter()
            .filter(|_| forks.len() > 1)
            .filter_map(|node| Some((node, tree[*node].step?)))
        {
            let name = RichText::new(describe::play(position, play) + tree[node].mark)
                .font(bold(size * 0.8));
            if ui.add(Button::new(name)).clicked() {
                cx.choose(play);
            }
        }
    });
}
