//! The board of a chase or a maze.

mod gestures;
pub mod pinned;
mod tokens;

use std::sync::Arc;

use egui::{Color32, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use tokens::tokens;

use super::context::Cx;
use super::state::layers::{Layer, Spread};
use super::widgets::icons::{self, Icon};
use crate::base::grid::{Aim, Cell, CellSet, Direction, Edge};
use crate::board::parts::Part;
use crate::board::{Board, Piece};
use crate::editor::paint::stroke::Tool;
use crate::editor::view::navigator::{Current, Navigator};
use crate::editor::view::play::Mode;
use crate::explain::inspect::Fork;
use crate::games::maps::{Map, Overlay};
use crate::pack::lesson::comment::Drawing;
use crate::picture::Pen;
use crate::picture::colours::{self, MARKER};
use crate::picture::painter::{BoardPainter, COORDINATES, Showing};
use crate::solver::game::{Side, Value};

/// With more cells of a plain maze than this in view, they are drawn as an image in the background.
const MOST_DRAWN_CELLS: usize = 20_000;

pub fn show(ui: &mut Ui, cx: &mut Cx, board: &Board) {
    let whole = ui.available_rect_before_wrap();
    let right = if cx.is_designing() {
        14.0
    } else {
        COORDINATES.x
    };
    let corner = whole.min + COORDINATES + vec2(8.0, 0.0);
    let room = Rect::from_min_max(corner, whole.max - vec2(right, 8.0));
    let response = ui.interact(room, ui.scope_id().with("board"), Sense::click_and_drag());
    // A projector's board fills its room.
    let is_projected = cx.mode() == Mode::Present;
    let largest_cell = if is_projected { f32::MAX } else { 110.0 };
    cx.view.canvas.camera.aim(board.size(), room, largest_cell);
    let pointed = gestures::follow(ui, cx, board, &response);
    let frame = cx.view.canvas.camera.frame();
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Canvas, true, describe(board, cx.view.canvas.cursor))
    });
    if std::mem::replace(&mut cx.view.canvas.serial, cx.editor.viewer.serial())
        != cx.editor.viewer.serial()
    {
        (cx.view.canvas.answers, cx.view.canvas.glide) = Default::default();
    }

    let mut margin = cx.surface(ui.painter());
    BoardPainter::new(&mut margin, frame).coordinates(frame.origin.max(room.min), cx.palette.muted);
    // On a board of tiny cells, a piece at the edge hangs over it.
    let overhang = if room.expand(1.0).contains_rect(frame.bounds()) {
        10.0
    } else {
        4.0
    };
    let painter = ui.painter().with_clip_rect(room.expand(overhang));
    let mut surface = cx.surface(&painter);
    let mut stage = BoardPainter::new(&mut surface, frame);
    stage.floor();
    if let Some(offer) = &cx.offered {
        return pinned::offer(&mut stage, cx, offer);
    }
    ground(&mut stage, &painter, cx, board);
    // A cell's token lies under the pieces, and an edge's over the fences.
    let maps_edges = cx.editor.viewer.shown().maps_edges();
    if !maps_edges {
        for (cell, token) in tokens(cx) {
            stage.token(cell, token.side, token.is_loud, &token.text);
        }
    }
    locks(&mut stage, cx);
    if cx.editor.viewer.shown_overlay() == Overlay::Pinned {
        pinned::line(&mut stage, cx, board);
    } else {
        pieces(&mut stage, cx, board);
    }
    if maps_edges {
        for (middle, token) in tokens(cx) {
            Edge::at_middle(middle)
                .inspect(|&edge| stage.edge_token(edge, token.side, token.is_loud, &token.text));
        }
    }
    if cx.editor.viewer.shown_overlay() == Overlay::WhatIf {
        pinned::mark_changes(stage.surface, frame, cx.editor.viewer.inspection.mends());
    }
    if let Some(region) = cx.editor.region() {
        let Cell { row, col } = region.top_left;
        let rect = frame.span(row..row + region.size.rows, col..col + region.size.cols);
        let wash = MARKER.gamma_multiply(0.15);
        stage.surface.rect(rect, 2.0, wash, Pen::new(2.5, MARKER));
    }
    let arrow = cx.view.canvas.arrow.zip(pointed);
    let being_drawn = arrow.map(|(from, to)| Drawing::Arrow(from, to.cell));
    stage.drawings(&Vec::from_iter(
        cx.drawings().into_iter().chain(being_drawn),
    ));
    cursor(&mut stage, cx, board, pointed);
}

/// The walls and tiles, and the answers that lie among them.
fn ground(stage: &mut BoardPainter, painter: &egui::Painter, cx: &mut Cx, board: &Board) {
    let (layers, canvas, frame) = (answer_layers(cx), &mut cx.view.canvas, stage.frame);
    let [rows, cols] = frame.visible();
    if !board.is_plain() || rows.len() * cols.len() <= MOST_DRAWN_CELLS {
        (canvas.ground, canvas.answers) = Default::default();
        stage.ground(board);
        layers.iter().for_each(|layer| layer.draw(stage));
        return;
    }
    let ground = vec![
        Layer::Walls(board.walls.clone()),
        Layer::Cheeses(board.cheeses.clone()),
    ];
    let jobs = cx.editor.jobs();
    let drawn = [
        canvas.ground.show(painter, frame, ground, jobs),
        canvas.answers.show(painter, frame, layers, jobs),
    ];
    for failure in drawn.into_iter().filter_map(Result::err) {
        cx.act(|editor| editor.messages.complain("Cannot draw the maze", failure));
    }
}

/// Outlines the keyboard's cell, or else what a press would work on.
fn cursor(stage: &mut BoardPainter, cx: &Cx, board: &Board, pointed: Option<Aim>) {
    if let Some(cell) = cx.view.canvas.cursor {
        return stage.outline(cell, MARKER);
    }
    let Some(aim) = pointed else { return };
    if cx.is_designing()
        && let Some(edge) = cx.view.tool.edge_at(board, aim)
    {
        stage.outline_edge(edge, MARKER.gamma_multiply(0.6));
    } else {
        stage.outline(aim.cell, Color32::from_gray(140));
    }
}

/// The board's name for a screen reader, which follows the keyboard's cell.
fn describe(board: &Board, cursor: Option<Cell>) -> String {
    let content = |cell| {
        let part = board.part_at(cell).map(Part::name);
        let pieces = board.pieces_at(cell).map(Piece::name);
        let mut things = Vec::from_iter(pieces.chain(part).map(String::from));
        if things.is_empty() {
            things.push("floor".into());
        }
        for (side, name) in Direction::ALL
            .into_iter()
            .zip(["right", "below", "left", "above"])
        {
            let part =
                Edge::beside(cell, side, board.size()).and_then(|edge| board.edges.get(&edge));
            things.extend(part.map(|part| format!("{} {name}", part.name())));
        }
        things.join(", ")
    };
    cursor.map_or("Board".into(), |cell| {
        format!("Board, {cell}, {}", content(cell))
    })
}

fn locks(stage: &mut BoardPainter, cx: &Cx) {
    let (Some(locks), Mode::Design) = (cx.editor.document().entry().locked(), cx.mode()) else {
        return;
    };
    stage.fill(|cell| locks.contains(cell), MARKER.gamma_multiply(0.22));
    if stage.frame.cell >= 30.0 {
        for cell in locks.iter() {
            let corner = stage.frame.rect(cell).left_bottom() + vec2(11.0, -12.0);
            let square = Rect::from_center_size(corner, Vec2::splat(14.0));
            stage.surface.fill(square.expand(2.0), 4.0, colours::FLOOR);
            icons::draw(stage.surface, Icon::Tool(Tool::Lock), square, MARKER);
        }
    }
}

/// The pieces, with the moves and the line of the position that they stand in.
fn pieces(stage: &mut BoardPainter, cx: &mut Cx, board: &Board) {
    let shows_moves = cx.editor.viewer.shown_overlay() == Overlay::Moves;
    if !cx.is_designing()
        && let Some(navigator) = cx.navigator()
        && let Some(ply) = navigator.ply().checked_sub(1)
        && let before = navigator.position_at(ply)
        && let Some(mover) = before.to_move()
    {
        for cell in [&before, &navigator.here.position]
            .into_iter()
            .filter_map(|position| position.cell_of(mover))
        {
            let tint = colours::of(mover).tint.gamma_multiply(0.5);
            stage.surface.fill(stage.frame.rect(cell), 0.0, tint);
        }
    }
    let card = cx.card();
    let scene = cx.scene();
    if let Some(scene) = &scene {
        stage.shade(&scene.cells);
    }
    let showing = cx.navigator().map(|navigator| {
        let Current {
            position,
            choices,
            preview,
            ..
        } = &navigator.here;
        let line = match preview {
            // The move that is pointed at, and the reply to it.
            Some(preview) if shows_moves => {
                &preview.moves[..preview.moves.len().min(position.game().sides.len())]
            }
            _ => card.map_or(&[][..], |card| card.arrows_after(navigator.ply())),
        };
        Showing {
            position,
            choices: if shows_moves { choices } else { &[] },
            line,
            is_numbered: preview.is_none(),
        }
    });
    if shows_moves && let Some(navigator) = cx.navigator() {
        let blockade = navigator
            .here
            .preview
            .as_ref()
            .or((cx.is_designing()).then_some(&*navigator.here.outlook));
        if let Some(line) = blockade {
            stage.posts(line);
        }
    }
    let speed = cx.editor.viewer.play.speed;
    let motion = cx
        .navigator()
        .and_then(|navigator| cx.view.canvas.glide.motion(cx.ctx, navigator, speed));
    stage.pieces(board, showing, motion.as_ref());
    if let Some(scene) = &scene {
        stage.pitfalls(scene);
    }
    dots(stage, cx, board);
    if let Some(Fork {
        position, moves, ..
    }) = cx
        .navigator()
        .and_then(|navigator| navigator.here.fork.as_ref())
    {
        let circles = moves.iter().map(|&play| Drawing::Circle(play));
        let arrows = moves
            .iter()
            .filter_map(|play| Some(Drawing::Arrow(position.cell_of(Side::First)?, play.cell()?)));
        stage.drawings(&Vec::from_iter(circles.chain(arrows)));
    }
    if let Some(cell) = cx
        .navigator()
        .and_then(|navigator| navigator.here.hint?.cell())
    {
        stage.outline(cell, colours::CHEESE);
    }
}

/// Where a person may move, unless the values mark that. Around a piece it is a ring, which does not hide it.
fn dots(stage: &mut BoardPainter, cx: &Cx, board: &Board) {
    let viewer = &cx.editor.viewer;
    let Some(Navigator { here, .. }) = cx
        .navigator()
        .filter(|navigator| !cx.is_designing() && viewer.play.awaits_person(navigator))
    else {
        return;
    };
    if viewer.shown_overlay() == Overlay::Moves && here.position.value() != Value::Unreachable {
        return;
    }
    let (mover, placing) = (
        here.position.to_move().unwrap_or(Side::First),
        here.position.situation().placing(),
    );
    let colour = colours::of(mover).strong.gamma_multiply(0.55);
    for cell in here.choices.iter().filter_map(|choice| choice.play.cell()) {
        let (rect, size) = (stage.frame.rect(cell), stage.frame.cell);
        let has_cheese =
            board.cheeses.contains(cell) && placing.eaten_cells(board).all(|eaten| eaten != cell);
        if has_cheese
            || placing.standing_crates().any(|other| other == cell)
            || placing.runners().any(|(_, other)| other == cell)
        {
            let ring = rect.shrink(size * 0.03);
            let pen = Pen::new(size * 0.06, colour);
            stage.surface.token(mover, ring, Color32::TRANSPARENT, pen);
        } else {
            stage
                .surface
                .token(mover, rect.shrink(size * 0.37), colour, Pen::NONE);
        }
    }
}

/// The answers to draw on the selected maze.
fn answer_layers(cx: &Cx) -> Vec<Layer> {
    let (Some(navigator), Some(board)) = (cx.navigator(), cx.puzzle().board()) else {
        return Vec::new();
    };
    let marks = |cells: &CellSet, is_loud| Layer::Marks {
        cells: cells.clone(),
        walls: board.walls.clone(),
        is_loud,
    };
    let shows_way = cx.editor.viewer.shown_overlay() == Overlay::Moves && cx.is_designing();
    match cx.editor.viewer.shown().map() {
        Some(overlay_data @ Map::Steps(steps)) => {
            vec![Layer::Steps(Spread {
                steps: Arc::clone(steps),
                horizon: cx.view.horizon.unwrap_or(u32::MAX),
                longest: overlay_data.longest(),
            })]
        }
        Some(Map::WhatIf(what_if)) => {
            vec![marks(&what_if.changes, false), marks(&what_if.flips, true)]
        }
        Some(Map::CutOff {
            reach,
            walls,
            cheeses,
        }) if shows_way => {
            vec![
                Layer::Reach(reach.clone()),
                marks(walls, true),
                Layer::Beyond(cheeses.clone()),
            ]
        }
        _ => match &navigator.here.outlook.trail {
            Some(trail) if shows_way && navigator.card().is_trail() => {
                vec![Layer::Trail(trail.clone())]
            }
            _ => Vec::new(),
        },
    }
}
