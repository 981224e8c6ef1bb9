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
            HIDE.attach_new(ui, cx, Button::new("Values").selected(cx.shows_answers()));
            PROJECT_TREE.attach_new(ui, cx, Button::new("Tree").selected(cx.view.projects_tree));
            widgets::note(
                ui,
                format!("{} of {}", document.selected() + 1, document.items().len()),
            );
        });
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = size * 0.5;
                let title = text::excerpt(&document.entry().name(), 200);
                let title = widgets::bidi::in_reading_order(&title);
                paragraph(ui, &title, bold(size * 0.8), cx.palette.muted);
                match cx.navigator() {
                    Some(navigator) if cx.view.projects_tree => {
                        let tree = navigator.game_tree();
                        paragraph(ui, &tree.scope(), plain(size * 0.8), cx.palette.muted);
                        let step = tree.step(cx.view.coloured_levels);
                        paragraph(ui, &step, plain(size), cx.palette.text);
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
        let deed = describe::deed(&before, play) + describe::mark(mark);
        paragraph(ui, &deed, bold(size * 1.2), palette.ink(before.to_move()));
    } else {
        prose.push(cx.editor.document().entry().notes.clone());
    }
    let (free, for_a_move) = (
        Question::free(&comment),
        Question::for_a_move(&comment, position),
    );
    prose.extend((comment.quiz().is_none() && for_a_move.is_none()).then(|| comment.prose()));
    let mut passages = Vec::from_iter(prose.into_iter().map(|text| (text, false)));
    passages.extend(
        free.as_ref()
            .map(|question| (question.prompt.clone(), true)),
    );
    if !cx.editor.viewer.withholds_comment() {
        passages.extend(
            free.and_then(|question| question.answer)
                .map(|answer| (answer, false)),
        );
        passages.extend(for_a_move.map(|question| (question.prompt, true)));
    }
    for (words, is_question) in passages
        .iter()
        .filter(|(words, _)| !words.trim().is_empty())
    {
        let (font, colour) = if *is_question {
            (bold(size), palette.target)
        } else {
            (plain(size), palette.text)
        };
        let words = text::shortened(words.trim(), MOST_LETTERS);
        paragraph(ui, &words, font, colour);
    }

    let verdict = match navigator.last_move() {
        Some(last) if !cx.editor.viewer.withholds_comment() => Some(describe::ending(&last)),
        _ => cx.shows_answers().then(|| describe::standing(position)),
    };
    if let Some(verdict) = verdict {
        let ink = palette.ink(position.value().winner());
        paragraph(ui, &verdict, bold(size * 0.8), ink);
    }
    if navigator.has_guessed_right() == Some(false) {
        let words = "There is a better answer.";
        paragraph(ui, words, bold(size * 0.8), palette.warning);
        if ui
            .button(RichText::new("Guess again").font(bold(size * 0.8)))
            .clicked()
        {
            cx.act(Editor::present_previous);
        }
    }
    fork(ui, cx, navigator, size * 0.8);
    rules(ui, cx, navigator.ply() == 0, size * 0.6);
}

/// The lines that part here. At a question, their moves would be a list of the answers.
fn fork(ui: &mut Ui, cx: &mut Cx, navigator: &Navigator, size: f32) {
    // The walk's tree has the class's guesses too.
    let tree = &cx.editor.document().entry().lesson;
    let Some(lines) = navigator
        .node()
        .filter(|&node| tree.has(node))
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
            let name = describe::marked(&describe::spelt_out(&navigator.here.position, play), mark);
            if ui.button(RichText::new(name).font(bold(size))).clicked() {
                cx.choose(play);
            }
        }
    });
}

/// The parts are explained at the start alone.
fn rules(ui: &mut Ui, cx: &Cx, is_at_start: bool, size: f32) {
    let puzzle = cx.editor.puzzle();
    let mut words = format!("{} {}.", puzzle.setup().goal(), puzzle.setup().caption());
    if is_at_start {
        for topic in puzzle.setup().topics() {
            words += &format!(" {}", topic.sentence);
        }
    }
    paragraph(ui, &words, plain(size), cx.palette.muted);
}
