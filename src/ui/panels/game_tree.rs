//! The game tree in Teach. A column holds the moves of one position on the way to the one on show, so
//! it costs the same in any puzzle. It can also be shown whole, as far as it fits.

pub mod whole;

use egui::epaint::CubicBezierShape;
use egui::{Align, Color32, Layout, Pos2, Rect, ScrollArea, Stroke, Ui, vec2};

use crate::base::text;
use crate::editor::view::navigator::Navigator;
use crate::explain::describe;
use crate::solver::game::{Choice, Move, Side};
use crate::solver::position::Position;
use crate::ui::context::Cx;
use crate::ui::theme::{bold, plain};
use crate::ui::widgets;

const NODE: egui::Vec2 = vec2(116.0, 28.0);
const PITCH: egui::Vec2 = vec2(164.0, 33.0);
const HEADING: f32 = 22.0;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let Some(navigator) = cx.answers() else {
        widgets::heading(ui, "Game tree");
        return;
    };
    let whole = cx.view.shows_whole_tree.then(|| navigator.game_tree());
    ui.horizontal(|ui| {
        ui.label(widgets::caption(ui, "Game tree"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let views = [(false, "By move"), (true, "Whole")];
            cx.view.shows_whole_tree =
                widgets::segmented(ui, 150.0, cx.view.shows_whole_tree, &views)
                    .unwrap_or(cx.view.shows_whole_tree);
            if let Some(tree) = &whole {
                whole::controls(ui, cx, tree);
            }
        });
    });
    match whole {
        Some(tree) => {
            let words = format!("{} {}", tree.scope(), tree.step(cx.view.coloured_levels));
            widgets::paragraph(ui, &words, plain(12.5), cx.palette.muted);
            whole::show(ui, cx);
        }
        None => drop(
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| columns(ui, cx, navigator)),
        ),
    }
}

fn columns(ui: &mut Ui, cx: &mut Cx, navigator: &Navigator) {
    let count = (((ui.available_width() - 24.0 + PITCH.x - NODE.x) / PITCH.x) as usize).max(1);
    let last = navigator.ply()
        - usize::from(navigator.here.position.to_move().is_none()).min(navigator.ply());
    let first = (last + 1).saturating_sub(count);
    let (corner, mut position) = (
        ui.cursor().min + vec2(24.0, HEADING),
        navigator.position_at(first),
    );
    let mut parent = corner + vec2(-20.0, NODE.y / 2.0);
    ui.painter().circle_filled(parent, 4.0, cx.palette.muted);
    for (column, ply) in (first..=last).enumerate() {
        let (top, taken) = (
            corner + vec2(PITCH.x * column as f32, 0.0),
            navigator.moves().take(navigator.ply()).nth(ply),
        );
        let (choices, mover) = (position.moves(), position.to_move());
        let width = (PITCH.x - 4.0).min(ui.max_rect().right() - top.x);
        let room = Rect::from_min_size(top - vec2(0.0, HEADING), vec2(width, HEADING - 4.0));
        widgets::clipped_text(ui, room, &aim(&position), bold(11.0), cx.palette.ink(mover));
        let from = parent;
        for (row, choice) in choices.iter().enumerate() {
            let rect = Rect::from_min_size(top + vec2(0.0, PITCH.y * row as f32), NODE);
            let is_taken = taken == Some(choice.play);
            let edge = if is_taken {
                Stroke::new(2.5, cx.palette.ink(mover))
            } else {
                Stroke::new(1.0, cx.palette.hovered)
            };
            curve(ui, [from, rect.left_center()], edge);
            node(ui, cx, navigator, &position, choice, rect, is_taken);
            parent = if is_taken {
                rect.right_center()
            } else {
                parent
            };
        }
        position = position.after(taken.as_slice());
    }
}

/// What the side to move is after.
fn aim(position: &Position) -> String {
    let (game, value) = (position.game(), position.value());
    let Some(mover) = position.to_move() else {
        return String::new();
    };
    let aim = if value.plies().is_none() {
        "to move"
    } else if game.only_shortest_wins {
        "takes the shortest"
    } else if value.winner() == Some(mover) {
        "picks the fastest win"
    } else {
        "picks the slowest loss"
    };
    format!(
        "{} {aim}",
        text::capitalised(describe::short_side(game, mover))
    )
}

fn curve(ui: &Ui, [from, to]: [Pos2; 2], stroke: Stroke) {
    let bend = vec2((to.x - from.x) / 2.0, 0.0);
    let points = [from, from + bend, to - bend, to];
    let curve = CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke);
    ui.painter().add(curve);
}

fn node(
    ui: &mut Ui,
    cx: &mut Cx,
    navigator: &Navigator,
    position: &Position,
    choice: &Choice,
    rect: Rect,
    is_taken: bool,
) {
    let (ply, play, tree) = (position.ply() as usize, choice.play, navigator.tree());
    let noted = navigator
        .node_at(ply)
        .and_then(|parent| tree.child(parent, play))
        .map(|node| &tree[node]);
    let name = describe::marked(
        &describe::in_brief(position, play),
        noted.map_or("", |node| node.mark),
    );
    let game = position.game();
    let verdict = describe::verdict(game, choice.value, game.mover_after(position.ply()));
    let label = format!("Move {}, {name}: {verdict}", game.moves_in(ply as u32 + 1));
    let mut place = widgets::within(ui, rect, (ply, play));
    let response = widgets::plate(&mut place, rect.size(), &label, is_taken);
    ui.expand_to_include_rect(rect);
    let at = rect.left_center() + vec2(10.0, 0.0);
    let end = widgets::text_from(ui, at, name, bold(13.5), cx.palette.text);
    if noted.is_some() {
        // A dot marks the moves that the lesson has.
        ui.painter()
            .circle_filled(end.right_center() + vec2(8.0, 0.0), 2.5, cx.palette.muted);
    }
    let mut surface = cx.surface(ui.painter());
    let is_won = choice.value.winner() == Some(Side::First);
    widgets::value_badge(&mut surface, rect, position, choice.value, is_won);
    if response.on_hover_text(label).clicked() {
        look_at(cx, navigator.moves().take(ply).chain([play]).collect());
    }
}

fn look_at(cx: &mut Cx, moves: Vec<Move>) {
    cx.act(move |editor| {
        editor
            .viewer
            .navigate(|_, navigator| navigator.look_at(&moves))
    });
}
