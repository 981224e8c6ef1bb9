//! The dialogs: the editor's questions, resizing, and the frame that they all share.

use egui::{Align, Frame, Id, Key, Layout, Modal, Ui, Vec2};

use super::view::{Cx, Dialog};
use super::{generator, help, widgets};
use crate::editor::disk::file_name;
use crate::editor::files::{Answer, Question};
use crate::editor::transform::Transform;
use crate::games::Kind;
use crate::grid::{Cell, Size};
use crate::limits;

pub fn show(cx: &mut Cx) {
    if let Some(mut dialog) = cx.view.dialog.take() {
        let stays = match &mut dialog {
            Dialog::Resize { size, anchor } => resize(cx, size, anchor),
            Dialog::Generator => generator::show(cx),
            Dialog::Keys => help::keys(cx),
            Dialog::Rules => help::rules(cx),
        };
        cx.view.dialog = stays.then_some(dialog);
    }
    if let Some(question) = cx.editor.questions.last() {
        ask(cx, question);
    }
}

/// A dialog with a row of buttons, the first of them at the right. Returns the value of the one
/// that was clicked, or that of the last if Escape was pressed.
pub fn dialog<T: Copy>(
    cx: &mut Cx,
    title: &str,
    width: f32,
    buttons: &[(T, &str)],
    body: impl FnOnce(&mut Ui, &mut Cx),
) -> Option<T> {
    let frame = Frame::popup(&cx.ctx.global_style()).corner_radius(12).inner_margin(20);
    let id = Id::unique(title);
    let modal = Modal::new(id).frame(frame).show(cx.ctx, |ui| {
        ui.set_width(width.min(cx.ctx.content_rect().width() - 70.0));
        ui.heading(title);
        ui.add_space(4.0);
        body(ui, cx);
        ui.add_space(8.0);
        let row = |ui: &mut Ui| {
            let responses: Vec<_> = buttons.iter().map(|(_, name)| ui.button(*name)).collect();
            // The keyboard starts on the first button, so that Enter presses it.
            let is_inside =
                |focused| ui.ctx().read_response(focused).is_some_and(|response| response.layer_id == ui.layer_id());
            if !ui.memory(|memory| memory.focused()).is_some_and(is_inside)
                && !ui.input(|input| input.key_down(Key::Tab))
            {
                responses[0].request_focus();
            }
            responses.iter().position(egui::Response::clicked)
        };
        ui.allocate_ui_with_layout(Vec2::new(ui.available_width(), 30.0), Layout::right_to_left(Align::Center), row)
            .inner
    });
    let is_escaped = modal.is_top_modal
        && !modal.any_popup_open
        && cx.ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape));
    modal.inner.or(is_escaped.then_some(buttons.len() - 1)).map(|index| buttons[index].0)
}

fn ask(cx: &mut Cx, question: &Question) {
    let cancel = (Answer::Cancel, "Cancel");
    let (title, text, buttons): (&str, _, &[_]) = match question {
        Question::Problem { title, detail } => (title, crate::text::capitalised(detail), &[(Answer::Cancel, "OK")]),
        Question::Unsaved(_) => (
            "Save your changes?",
            format!("{} has changes that are not saved.", cx.editor.location.name()),
            &[(Answer::Yes, "Save"), (Answer::No, "Don't save"), cancel],
        ),
        Question::Overwrite(why, path, _) => (
            "Replace the file?",
            format!("{} {why}.", file_name(path)),
            &[(Answer::No, "Choose another name…"), (Answer::Yes, "Replace"), cancel],
        ),
        Question::WhichGame(input, _) => (
            "Which game is this?",
            format!("The text of {} reads both as a maze and as a number game.", input.name()),
            &[(Answer::Game(Kind::Numbers), "A number game"), (Answer::Game(Kind::Maze), "A maze"), cancel],
        ),
        Question::Recover(name, _) => (
            "Recover unsaved work?",
            format!("Pounce ended while {name} had changes that were not saved."),
            &[(Answer::Yes, "Recover"), (Answer::No, "Discard"), (Answer::Cancel, "Ask next time")],
        ),
    };
    if let Some(answer) = dialog(cx, title, 420.0, buttons, |ui, _| drop(ui.label(text))) {
        // It is about the question that was shown, so it goes before anything that may ask another.
        cx.actions.insert(0, Box::new(move |editor| editor.answer(answer)));
    }
}

/// Returns whether the dialog stays open.
fn resize(cx: &mut Cx, size: &mut Size, anchor: &mut Cell) -> bool {
    const PLACES: [[&str; 3]; 3] =
        [["top left", "top", "top right"], ["left", "middle", "right"], ["bottom left", "bottom", "bottom right"]];
    let limit = cx.editor.puzzle().kind().game().side_limit.unwrap_or(limits::CHASE_SIDE);
    let answer = dialog(cx, "Resize the board", 270.0, &[(true, "Resize"), (false, "Cancel")], |ui, cx| {
        for (name, side) in [("Rows", &mut size.rows), ("Columns", &mut size.cols)] {
            widgets::setting(ui, name, |ui| widgets::stepper(ui, name, side, limit));
        }
        widgets::note(
            ui,
            format!(
                "Keep the {} in place. A piece that would fall off moves inside.",
                PLACES[usize::from(anchor.row)][usize::from(anchor.col)]
            ),
        );
        for (row, names) in (0..).zip(PLACES) {
            ui.horizontal(|ui| {
                ui.add_space((ui.available_width() - 102.0) / 2.0);
                for (cell, name) in (0..).map(|col| Cell::new(row, col)).zip(names) {
                    let response = widgets::plate(ui, Vec2::splat(30.0), &format!("Keep the {name}"), cell == *anchor);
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
        let transform = Transform::Resize { size: *size, anchor: *anchor };
        cx.act(move |editor| editor.transform(transform));
    }
    answer.is_none()
}
