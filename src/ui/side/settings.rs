//! The rules when designing, and the players when playing.

use egui::Ui;

use crate::base::limits::{self, Limit};
use crate::base::text;
use crate::editor::Editor;
use crate::editor::document::Gesture;
use crate::editor::play::Player;
use crate::engine::game::Side;
use crate::games::chase::Chase;
use crate::games::numbers::{Numbers, Overshoot};
use crate::games::puzzle::Puzzle;
use crate::ui::context::Cx;
use crate::ui::widgets::{self, segmented, setting};

/// The steppers of one frame. Dragging or typing in one is a single gesture.
#[derive(Default)]
struct Steppers {
    is_held: bool,
    was_let_go: bool,
}

impl Steppers {
    fn show(&mut self, ui: &mut Ui, name: &str, value: &mut u16, limit: Limit) {
        let field = setting(ui, name, |ui| widgets::stepper(ui, name, value, limit));
        self.is_held |= field.dragged() || field.has_focus();
        self.was_let_go |= field.drag_stopped() || field.lost_focus();
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let (mut puzzle, mut steppers) = (cx.editor.puzzle().clone(), Steppers::default());
    // Each puzzle has its own fields, so that a half-typed number cannot land in another.
    let id = cx.editor.document().item().id;
    ui.push_id(id, |ui| match &mut puzzle {
        Puzzle::Chase(game) => chase(ui, game, &mut steppers),
        Puzzle::Numbers(game) => numbers(ui, game, &mut steppers),
        _ => {}
    });
    let problem = crate::checker::problems::of(puzzle.kind());
    if let Some(navigator) = cx.navigator().filter(|_| {
        cx.shows_answers() && problem.is_on_leetcode && (problem.allows)(cx.editor.puzzle())
    }) {
        widgets::note(
            ui,
            format!(
                "LeetCode expects {}",
                navigator.best.from.value().winner() == Some(Side::First)
            ),
        );
    }
    if puzzle != *cx.editor.puzzle() {
        cx.act(move |editor| {
            editor.set_puzzle(id, puzzle, steppers.is_held.then_some(Gesture::Rule))
        });
    }
    if steppers.was_let_go {
        cx.act(Editor::end_typing);
    }
}

fn chase(ui: &mut Ui, Chase { rules, .. }: &mut Chase, steppers: &mut Steppers) {
    widgets::heading(ui, "Rules");
    steppers.show(ui, "Mouse jump", &mut rules.mouse_jump, limits::MOUSE_JUMP);
    steppers.show(ui, "Cat jump", &mut rules.cat_jump, limits::CAT_JUMP);
    steppers.show(
        ui,
        "Turn limit (plies)",
        &mut rules.turn_limit,
        limits::TURN_LIMIT,
    );
}

fn numbers(ui: &mut Ui, game: &mut Numbers, steppers: &mut Steppers) {
    widgets::heading(ui, "Rules");
    if let Some(mut highest) = game.highest() {
        steppers.show(ui, "Numbers 1 to", &mut highest, limits::HIGHEST);
        game.pool = (1..=highest).collect();
    } else if setting(ui, &text::count(game.pool.len(), "card", "cards"), |ui| {
        ui.button("Use 1, 2, 3…").clicked()
    }) {
        game.pool = (1..=game.pool.len().max(2) as u16).collect();
    }
    steppers.show(ui, "Target", &mut game.target, limits::TARGET);
    let endings = [(Overshoot::Wins, "wins"), (Overshoot::Loses, "loses")];
    game.overshoot = setting(ui, "Passing it", |ui| {
        segmented(ui, 124.0, game.overshoot, &endings)
    })
    .unwrap_or(game.overshoot);
    game.reuse = setting(ui, "Each number", |ui| {
        segmented(ui, 124.0, game.reuse, &[(false, "once"), (true, "reuse")])
    })
    .unwrap_or(game.reuse);
}

pub fn players(ui: &mut Ui, cx: &mut Cx) {
    widgets::heading(ui, "Players");
    let game = cx.editor.puzzle().game();
    for side in [Side::First, Side::Second]
        .into_iter()
        .take(game.sides.len())
    {
        let options = [(Player::Person, "Person"), (Player::Computer, "Computer")];
        let current = cx.editor.analysis.play.players[side as usize];
        if let Some(player) = setting(ui, &text::capitalised(game.side(side)), |ui| {
            segmented(ui, 164.0, current, &options)
        }) {
            cx.act(move |editor| editor.analysis.play.players[side as usize] = player);
        }
    }
    widgets::note(ui, cx.editor.puzzle().caption());
}
