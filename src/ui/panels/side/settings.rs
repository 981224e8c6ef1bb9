//! The rules when designing, and the players when playing.

use egui::{Button, Ui, vec2};

use crate::base::text;
use crate::editor::Editor;
use crate::editor::document::Gesture;
use crate::editor::view::play::Player;
use crate::solver::game::Side;
use crate::ui::commands;
use crate::ui::context::Cx;
use crate::ui::widgets::fields::Fields;
use crate::ui::widgets::{self, segmented, setting};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let mut puzzle = cx.editor.puzzle().clone();
    widgets::heading(ui, "Rules");
    widgets::note(ui, puzzle.setup().goal());
    if cx.is_designing()
        && let Some(board) = puzzle.board()
    {
        let button = Button::new(board.size().to_string()).min_size(vec2(112.0, 28.0));
        commands::RESIZE.attach(setting(ui, "Size", |ui| ui.add(button)), cx);
    }
    // Each puzzle has its own fields, so that a half-typed number cannot land in another.
    let id = cx.editor.document().item().id;
    let is_out_of_time = cx.editor.viewer.analysis.line().is_some_and(|best| {
        best.from.value() != best.from.without_clock().value() && best.from.moves_to_win().is_some()
    });
    let scope = ui.push_id(id, |ui| {
        let mut fields = Fields::new(ui, cx.art);
        puzzle.settings(&mut fields, is_out_of_time);
        (fields.is_held, fields.was_let_go)
    });
    let (is_held, was_let_go) = scope.inner;
    let problem = crate::checker::problems::of(puzzle.kind());
    let is_wanted =
        cx.editor.test_cases.contains(cx.editor.puzzle()) || cx.editor.checker.is_some();
    if is_wanted
        && problem.is_on_leetcode
        && (problem.allows)(cx.editor.puzzle())
        && let Some(navigator) = cx.answers()
    {
        let is_won = navigator.best.from.value().winner() == Some(Side::First);
        widgets::note(ui, format!("LeetCode expects {}", is_won));
    }
    if puzzle != *cx.editor.puzzle() {
        cx.act(move |editor| editor.set_puzzle(id, puzzle, is_held.then_some(Gesture::Rule)));
    }
    if was_let_go {
        cx.act(Editor::end_typing);
    }
}

pub fn players(ui: &mut Ui, cx: &mut Cx) {
    widgets::heading(ui, "Players");
    let game = cx.editor.puzzle().game();
    for side in [Side::First, Side::Second]
        .into_iter()
        .take(if game.is_solitaire { 1 } else { 2 })
    {
        let options = [(Player::Person, "Person"), (Player::Computer, "Computer")];
        let current = cx.editor.viewer.play.players[side as usize];
        if let Some(player) = setting(ui, &text::capitalised(game.side(side)), |ui| {
            segmented(ui, 164.0, current, &options)
        }) {
            cx.act(move |editor| editor.viewer.play.players[side as usize] = player);
        }
    }
    widgets::note(ui, cx.editor.puzzle().setup().goal());
    widgets::note(ui, cx.editor.puzzle().setup().caption());
}
