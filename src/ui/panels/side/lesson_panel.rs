//! The side panel in Teach: the lesson, and the comment on the move on show.

use egui::{Button, Frame, Panel, Ui};

use crate::editor::Editor;
use crate::editor::document::Gesture;
use crate::editor::view::navigator::Navigator;
use crate::ui::commands::{ASK, DRAFT, KEEP_LINE, MARK_BAD, MARK_GOOD};
use crate::ui::context::Cx;
use crate::ui::panels::outline;
use crate::ui::state::Focus;
use crate::ui::widgets;
use crate::ui::widgets::text_field::TextField;

pub fn show(ui: &mut Ui, cx: &mut Cx, is_low: bool) {
    let Some(navigator) = cx.answers() else {
        widgets::heading(ui, "Lesson");
        widgets::note(
            ui,
            if cx.shows_answers() {
                "The lesson is kept, and shows once the puzzle is solved."
            } else {
                "The lesson is hidden with the answers."
            },
        );
        return;
    };
    if is_low {
        comment(ui, cx, navigator);
    } else {
        Panel::bottom("comment")
            .frame(Frame::NONE)
            .resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| comment(ui, cx, navigator));
    }
    widgets::heading(ui, "Lesson");
    super::scrolled_if(!is_low, ui, |ui| {
        if navigator.tree().is_empty() {
            let drawing = match cx.editor.puzzle().board() {
                Some(_) => "Right-drag on the board draws an arrow, and right-click a circle.",
                None => "Right-click circles a card.",
            };
            widgets::note(
                ui,
                format!(
                    "Play moves to write a lesson: another move makes a variation. {drawing} Or start from a draft."
                ),
            );
        }
        outline::show(ui, cx, navigator);
    });
}

fn comment(ui: &mut Ui, cx: &mut Cx, navigator: &Navigator) {
    let Some(node) = navigator.node() else {
        widgets::note(ui, "This position is not in the lesson.");
        KEEP_LINE.button(ui, cx);
        return;
    };
    let here = &navigator.tree()[node];
    match here.step {
        Some((_, play)) => widgets::heading(ui, &format!("Comment on {play}")),
        None => widgets::heading(ui, "Comment at the start"),
    };
    let takes_focus = cx.takes_focus(Focus::Comment);
    let id = egui::Id::unique((cx.editor.document().item().id, node));
    let quiz = here.comment.quiz().unwrap_or_default().to_owned();
    let question = TextField::new("Question", id.with("question"), 1).show(ui, &quiz);
    // Each question has its own field, wherever in the comment its tag was written.
    let comment = if here.comment.quiz().is_some() {
        here.comment.with_quiz(&quiz)
    } else {
        here.comment.clone()
    };
    let name = if comment.quiz().is_some() {
        "Answer"
    } else {
        "Comment"
    };
    let typing = TextField::new(name, id, 3)
        .taking_focus(takes_focus)
        .show(ui, comment.body());
    let asking = comment
        .ask()
        .map(|prompt| TextField::new("Question for a move", id.with("ask"), 1).show(ui, prompt));
    let was_left =
        question.was_left || typing.was_left || asking.as_ref().is_some_and(|field| field.was_left);
    let with_prose = |prose: String| match comment.with_body(&prose) {
        emptied if emptied.quiz() == Some("") => emptied.with_quiz(""),
        changed => changed,
    };
    let changed = (question.changed.map(|quiz| comment.with_quiz(&quiz)))
        .or(typing.changed.map(with_prose))
        .or(asking
            .and_then(|field| field.changed)
            .map(|prompt| comment.with_ask(Some(&prompt))));
    if let Some(changed) = changed {
        cx.act(move |editor| editor.edit_comment(Some(Gesture::Comment), |_| changed));
    }
    if was_left {
        cx.act(Editor::end_typing);
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 8.0;
        for (command, sign) in [(MARK_GOOD, "!"), (MARK_BAD, "?")] {
            let button = Button::new(sign).selected(here.mark == sign);
            command.attach_new(ui, cx, button.min_size(egui::vec2(28.0, 0.0)));
        }
        ASK.attach_new(ui, cx, Button::new(ASK.name).selected(here.comment.asks()));
        DRAFT.button(ui, cx);
    });
}
