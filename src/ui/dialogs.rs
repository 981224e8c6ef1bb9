//! The dialogs: the editor's questions, and resizing.

pub mod booklet;
pub mod chooser;
pub mod credits;
pub mod generator;
pub mod help;
pub mod modal;
pub mod review;

use egui::Vec2;
use modal::dialog;

use super::context::Cx;
use super::state::Dialog;
use super::widgets;
use crate::base::grid::{Cell, Size};
use crate::base::limits;
use crate::editor::document::location::file_name;
use crate::editor::messages::{Answer, Question};
use crate::editor::paint::transform::Transform;
use crate::formats::Remedy;
use crate::games::Kind;

pub fn show(cx: &mut Cx) {
    if let Some(mut dialog) = cx.view.dialog.take() {
        let stays = match &mut dialog {
            Dialog::Resize { size, anchor } => resize(cx, size, anchor),
            Dialog::Generator => generator::show(cx),
            Dialog::Credits => {
                let close = &[((), "Close")];
                modal::dialog(cx, "Title and author", 380.0, close, credits::show).is_none()
            }
            Dialog::Booklet { page } => booklet::show(cx, page),
            Dialog::FirstSteps => help::first_steps(cx),
            Dialog::Keys => help::keys(cx),
            Dialog::Rules => help::rules(cx),
        };
        cx.view.dialog = stays.then_some(dialog);
    }
    if let Some(question) = cx.editor.messages.questions().last()
        && let Some(answer) = ask(cx, question)
    {
        cx.view.review = Default::default();
        // It is about the question that was shown, so it goes before anything that may ask another.
        cx.actions
            .insert(0, Box::new(move |editor| editor.answer(answer)));
    }
}

fn ask(cx: &mut Cx, question: &Question) -> Option<Answer> {
    let cancel = (Answer::Cancel, "Cancel");
    let (title, text, buttons): (&str, _, &[_]) = match question {
        Question::Problem { title, detail } => (
            title,
            crate::base::text::capitalised(detail),
            &[(Answer::Cancel, "OK")],
        ),
        Question::Review(review, _) => return review::show(cx, review),
        Question::Unsaved(_) => (
            "Save your changes?",
            format!(
                "{} has changes that are not saved.",
                cx.editor.document().location().name()
            ),
            &[(Answer::Yes, "Save"), (Answer::No, "Don't save"), cancel],
        ),
        Question::Exporting => (
            "Wait for the export?",
            "An export is still being written. Quitting now would stop it.".into(),
            &[
                (Answer::Yes, "Wait, then quit"),
                (Answer::No, "Quit now"),
                cancel,
            ],
        ),
        Question::Overwrite { why, path, .. } => (
            "Replace the file?",
            format!("{} {why}.", file_name(path)),
            &[
                (Answer::No, "Choose another name…"),
                (Answer::Yes, "Replace"),
                cancel,
            ],
        ),
        Question::WhichGame(input, _, doubt) if let Some(Remedy::Accept(kind)) = doubt.remedy() => {
            (
                "Solve it by Pounce's rules?",
                format!("In {}, {doubt}.", input.name()),
                &[(Answer::Game(kind), "Use Pounce's rules"), cancel],
            )
        }
        Question::WhichGame(input, ..) => (
            "Which game is this?",
            format!(
                "The text of {} reads both as a maze and as a number game.",
                input.name()
            ),
            &[
                (Answer::Game(Kind::Numbers), "A number game"),
                (Answer::Game(Kind::Maze), "A maze"),
                cancel,
            ],
        ),
        Question::Recover(name, _) => (
            "Recover unsaved work?",
            format!("Pounce ended while {name} had changes that were not saved."),
            &[
                (Answer::Yes, "Recover"),
                (Answer::No, "Discard"),
                (Answer::Cancel, "Ask next time"),
            ],
        ),
    };
    dialog(cx, title, 420.0, buttons, |ui, _| drop(ui.label(text)))
}

/// Returns whether the dialog stays open.
fn resize(cx: &mut Cx, size: &mut Size, anchor: &mut Cell) -> bool {
    const PLACES: [[&str; 3]; 3] = [
        ["top left", "top", "top right"],
        ["left", "middle", "right"],
        ["bottom left", "bottom", "bottom right"],
    ];
    let game = cx.editor.puzzle().kind().facts();
    let limit = game.side_limit.unwrap_or(limits::CHASE_SIDE);
    let buttons = [(true, "Resize"), (false, "Cancel")];
    let answer = dialog(cx, "Resize the board", 270.0, &buttons, |ui, cx| {
        for (name, side) in [("Rows", &mut size.rows), ("Columns", &mut size.cols)] {
            widgets::setting(ui, name, |ui| widgets::stepper(ui, name, side, limit));
        }
        let place = PLACES[usize::from(anchor.row)][usize::from(anchor.col)];
        let words = format!("Keep the {place} in place. A piece that would fall off moves inside.");
        widgets::note(ui, words);
        for (row, names) in (0..).zip(PLACES) {
            ui.horizontal(|ui| {
                ui.add_space((ui.available_width() - 102.0) / 2.0);
                for (cell, name) in (0..).map(|col| Cell::new(row, col)).zip(names) {
                    let name = format!("Keep the {name}");
                    let response = widgets::plate(ui, Vec2::splat(30.0), &name, cell == *anchor);
                    ui.painter().circle_filled(
                        response.rect.center(),
                        if cell == *anchor { 5.0 } else { 2.0 },
                        cx.palette.muted,
                    );
                    *anchor = if response.clicked() { cell } else { *anchor };
                }
            });
        }
    });
    if answer == Some(true) {
        let transform = Transform::Resize {
            size: *size,
            anchor: *anchor,
        };
        cx.act(move |editor| editor.transform(transform));
    }
    answer.is_none()
}
