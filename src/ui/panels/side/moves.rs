//! The list of legal moves, the best first. The board shows the same, so it folds away.

use egui::{Ui, vec2};

use crate::editor::view::navigator::Current;
use crate::explain::describe;
use crate::picture::figure;
use crate::solver::game::{Choice, Side};
use crate::ui::context::Cx;
use crate::ui::theme::{bold, plain};
use crate::ui::widgets;

pub fn show(ui: &mut Ui, cx: &mut Cx, here: &Current) {
    let Some(mover) = here.position.to_move() else {
        return;
    };

    let mut choices = here.choices.clone();
    if !cx.shows_answers() {
        // Their order would give the answer away.
        choices.sort_by_key(|choice| (choice.play.cell(), choice.play.number()));
    }
    let name = format!(
        "{}: every {}",
        describe::short_side(here.position.game(), mover),
        here.position.game().move_noun
    );
    cx.view.shows_moves ^= widgets::fold(ui, &name, cx.view.shows_moves, |ui| {
        choices.iter().for_each(|choice| row(ui, cx, here, choice))
    });
}

fn row(ui: &mut Ui, cx: &mut Cx, here: &Current, choice: &Choice) {
    let (game, palette, value) = (here.position.game(), cx.palette, choice.value);
    let name = describe::play(&here.position, choice.play);
    let mover = game.mover_after(here.position.ply());
    let label = if cx.shows_answers() {
        format!("{name}: {}", describe::verdict(game, value, mover))
    } else {
        format!("Play {name}")
    };
    let is_previewed = here
        .preview
        .as_ref()
        .is_some_and(|line| line.moves[0] == choice.play);
    let response = widgets::plate(ui, vec2(ui.available_width(), 28.0), &label, is_previewed);
    let (rect, is_winning) = (
        response.rect,
        cx.shows_answers() && here.position.is_winning(choice),
    );
    if is_winning && !is_previewed {
        ui.painter()
            .rect_filled(rect, widgets::RADIUS, palette.card(value.winner()));
    }
    let at = rect.left_center() + vec2(12.0, 0.0);
    let brief = describe::in_brief(&here.position, choice.play);
    let name_end = widgets::text_from(ui, at, brief, bold(14.0), palette.text).right();
    cx.offer(&response, choice.play);
    if !cx.shows_answers() {
        return;
    }
    let (outcome, winner) = match value.winner() {
        Some(Side::First) if game.is_solitaire && value == here.position.value() => {
            ("shortest way".into(), value.winner())
        }
        Some(Side::First) if game.is_solitaire => ("longer way".into(), None),
        winner => (describe::outcome(game, value), winner),
    };
    let room = rect.with_min_x((rect.left() + 68.0).max(name_end + 10.0));
    widgets::clipped_text(ui, room, &outcome, plain(13.0), palette.ink(winner));
    if value.plies().is_some() && !figure(game, value, mover).is_empty() {
        let mut surface = cx.surface(ui.painter());
        widgets::value_badge(&mut surface, rect, &here.position, value, is_winning);
    }
}
