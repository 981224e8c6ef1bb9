//! The words of a presentation: the title, the move and its comment, in large type.

use egui::{Align, Button, Layout, RichText, ScrollArea, Ui};

use crate::base::text;
use crate::editor::Editor;
use crate::editor::view::navigator::Navigator;
use crate::explain::describe;
use crate::explain::question::Question;
use crate::ui::commands::{HIDE, LEAVE_PRESENTATION, PROJECT_TREE};
use crate::ui::context::Cx;
use crate::ui::theme::{bold, plain};
use crate::ui::widgets::{self, paragraph};

const MOST_LETTERS: usize = 4000;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let (document, size) = (
        cx.editor.document(),
        (cx.ctx.content_rect().height() / 30.0).round(),
    );
    ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
        ui.horizontal(|ui| {
            LEAVE_PRESENTATION.attach(ui.button("Leave"), cx);
            HIDE.attach(
                ui.add(Button::new("Values").selected(cx.shows_answers())),
                cx,
            );
            PROJECT_TREE.attach(
                ui.add(Button::new("Tree").selected(cx.view.projects_tree)),
                cx,
            );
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
                    &crate::ui::widgets::bidi::in_reading_order(&text::excerpt(
                        &document.entry().name(),
                        200,
                    )),
                    bold(size * 0.8),
                    cx.palette.muted,
                );
                match cx.navigator() {
                    Some(navigator) if cx.view.projects_tree => {
                        let tree = navigator.game_tree();
                        paragraph(ui, &tree.scope(), plain(size * 0.8), cx.palette.muted);
                        paragraph(
                            ui,
                            &tree.step(cx.view.coloured_levels),
                            plain(size),
                            cx.palette.text,
                        );
                    }
                    Some(navigator) => words(ui, cx, navigator, size),
                    None => {}
                }
            });
        });
    });
}

fn words(ui: &mut Ui, cx: &mut Cx, navigator: &Navigator, size: f32) {
    let (position, tree, palette) = (&navigator.here.position, navigator.tree(), cx.palette);
    let comment = navigator.comment();
    let mut prose = Vec::new();
    if let Some((before, play)) = navigator
        .ply()
        .checked_sub(1)
        .and_then(|ply| Some((navigator.position_at(ply), navigator.moves().nth(ply)?)))
    {
        let mark = navigator.node().map_or("", |node| tree[node].mark);
        paragraph(
            ui,
            &(describe::deed(&before, play) + describe::mark(mark)),
            bold(size * 1.2),
            palette.ink(before.to_move()),
        );
    } else {
        prose.push(cx.editor.document().entry().notes.clone());
    }
    let question = Question::of(&comment, position);
    prose.extend(question.is_none().then(|| comment.prose()));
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
    if let Some(Question { prompt, answer, .. }) = question {
        paragraph(
            ui,
            &text::shortened(&prompt, MOST_LETTERS),
            bold(size),
            palette.target,
        );
        if cx.shows_answers()
            && let Some(answer) = answer
        {
            paragraph(
                ui,
                &text::shortened(&answer, MOST_LETTERS),
                plain(size),
                palette.text,
            );
        }
    }
    let verdict = match navigator.last_move() {
        Some(last) if !cx.editor.viewer.withholds_comment() => Some(describe::ending(&last)),
        _ => cx.shows_answers().then(|| describe::standing(position)),
    };
    if let Some(verdict) = verdict {
        paragraph(
            ui,
            &verdict,
            bold(size * 0.8),
            palette.ink(position.value().winner()),
        );
    }
    if navigator.has_guessed_right() == Some(false) {
        paragraph(
            ui,
            "There is a better answer.",
            bold(size * 0.8),
            palette.warning,
        );
        if ui
            .button(RichText::new("Guess again").font(bold(size * 0.8)))
            .clicked()
        {
            cx.act(Editor::present_previous);
        }
    }
    fork(ui, cx, navigator, size * 0.8);
}

/// The lines that part here. At a question, their moves would be a list of the answers.
fn fork(ui: &mut Ui, cx: &mut Cx, navigator: &Navigator, size: f32) {
    let tree = navigator.tree();
    let Some(lines) = navigator
        .node()
        .map(|node| &tree[node].children)
        .filter(|lines| lines.len() > 1)
    else {
        return;
    };
    let count = format!("The lesson has {} lines from here.", lines.len());
    paragraph(ui, &count, plain(size), cx.palette.muted);
    if cx.editor.viewer.is_asking() && !cx.shows_answers() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for (node, (_, play)) in lines
            .iter()
            .filter_map(|&node| Some((node, tree[node].step?)))
        {
            let mark = if cx.shows_answers() {
                tree[node].mark
            } else {
                ""
            };
            let name = describe::spelt_out(&navigator.here.position, play) + mark;
            if ui.button(RichText::new(name).font(bold(size))).clicked() {
                cx.choose(play);
            }
        }
    });
}
