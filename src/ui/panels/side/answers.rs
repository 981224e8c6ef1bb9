//! The designer's answers: the easiest way, and what the board would be without each part.

use egui::{Align, Align2, Button, Layout, Rect, RichText, Ui, Vec2, vec2};

use crate::board::Board;
use crate::explain::describe;
use crate::explain::inspect::Without;
use crate::games::level::omission::Omission;
use crate::picture::{Surface, colours, parts};
use crate::solver::game::Side;
use crate::solver::line::Line;
use crate::ui::context::Cx;
use crate::ui::theme::plain;
use crate::ui::widgets;

const WITHOUT: &str = "The shortest win with all of one kind taken away. Click a row to see it.";
const EASIEST: &str =
    "A way that is easier to find than best play. It is the one that the rating counts.";

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    easiest(ui, cx);
    let puzzle = cx.editor.puzzle();
    let (Some(board), Some(_)) = (puzzle.board(), puzzle.start()) else {
        return;
    };
    let omissions = Omission::all(board);
    if !omissions.is_empty() {
        widgets::heading(ui, "Without").on_hover_text(WITHOUT);
    }
    let best = cx.editor.viewer.analysis.line();
    let now = best.map(|best| Without::from_start(&best.from));
    let mut idle = Vec::new();
    for (index, omission) in omissions.into_iter().enumerate() {
        match cx.editor.viewer.inspection.without(index) {
            left @ Some(_) if left == now => idle.push(omission.name(board)),
            left => without(ui, cx, board, omission, left),
        }
    }
    if !idle.is_empty() {
        widgets::note(
            ui,
            format!("The same verdict without {}.", idle.join(", or ")),
        );
    }
}

fn easiest(ui: &mut Ui, cx: &mut Cx) {
    let analysis = &cx.editor.viewer.analysis;
    if let Some((line, count)) = analysis
        .easiest_way()
        .zip(analysis.rating().and_then(|rating| rating.hardness))
    {
        let length = describe::length(line.from.game(), line.moves.len() as u32);
        let text = RichText::new(format!(
            "Easiest way: {length}, {}",
            describe::hardness(line.from.game(), count)
        ));
        ui.add_space(4.0);
        row(ui, text, |ui| {
            show_button(ui, cx, "Show the easiest way", line)
        })
        .on_hover_text(EASIEST);
    }
}

/// `left` is `None` until it is solved.
fn without(ui: &mut Ui, cx: &mut Cx, board: &Board, omission: Omission, left: Option<Without>) {
    let name = omission.name(board);
    let words = left.map_or("…".into(), |left| {
        left.words(cx.editor.puzzle().game().is_solitaire)
    });
    let is_shown = cx.editor.viewer.omission() == Some(omission);
    let label = format!("Without {name}: {words}");
    let response = widgets::plate(ui, vec2(ui.available_width(), 28.0), &label, is_shown);
    let square = Rect::from_center_size(
        response.rect.left_center() + vec2(16.0, 0.0),
        Vec2::splat(22.0),
    );
    let mut surface = cx.surface(ui.painter());
    if let Omission::Part(_) = omission {
        surface.fill(square, 3.0, colours::FLOOR);
    }
    surface.art(omission.art(board), square);
    if let Omission::Cat(index) = omission
        && board.cats.len() > 1
    {
        parts::cat_tag(&mut surface, square, index);
    }
    let winner = match left {
        Some(Without::Moves(_)) => Some(Side::First),
        Some(Without::Lost) => Some(Side::Second),
        _ => None,
    };
    let right = response.rect.right_center() - vec2(10.0, 0.0);
    let ink = cx.palette.ink(winner);
    let words = ui
        .painter()
        .text(right, Align2::RIGHT_CENTER, words, plain(13.0), ink);
    let room = response.rect.with_min_x(square.right() + 9.0);
    let room = room.with_max_x(words.left() - 4.0);
    widgets::clipped_text(ui, room, &name, plain(13.5), cx.palette.text);
    if response.clicked() {
        cx.act(move |editor| editor.viewer.omit((!is_shown).then_some(omission)));
    }
}

/// Some words, which wrap, with a button at their right.
pub fn row(ui: &mut Ui, text: RichText, button: impl FnOnce(&mut Ui)) -> egui::Response {
    let contents = |ui: &mut Ui| {
        button(ui);
        let words = |ui: &mut Ui| ui.add(egui::Label::new(text.size(13.0)).wrap());
        ui.with_layout(Layout::left_to_right(Align::Center), words)
            .inner
    };
    widgets::row(ui, 32.0, Layout::right_to_left(Align::Center), contents)
}

/// Puts a line on show, and at a second click best play again.
pub fn show_button(ui: &mut Ui, cx: &mut Cx, name: &str, line: &Line) {
    let is_shown = cx.editor.viewer.omission().is_none()
        && cx
            .navigator()
            .is_some_and(|navigator| navigator.is_showing(line));
    if ui
        .add(Button::new("Show").selected(is_shown))
        .accessible_name(name)
        .clicked()
    {
        let moves = if is_shown {
            Vec::new()
        } else {
            line.moves.clone()
        };
        cx.in_design(move |navigator| navigator.show(&moves));
    }
}
