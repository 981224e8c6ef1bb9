//! A game's tree, from left to right, or a race's strip of totals.

use std::collections::BTreeSet;

use ecolor::Color32;
use emath::{Align2, Rect, Vec2, pos2, vec2};

use super::colours::{self, Margin};
use super::font::Font;
use super::frame::Frame;
use super::painter::{BoardPainter, Showing};
use super::surface::{Pen, Surface};
use crate::board::Board;
use crate::explain::tree::{Branch, GameTree};
use crate::solver::game::Side;

const HEADING: f32 = 18.0;
const MOST_TOTALS_IN_A_ROW: usize = 22;
/// With smaller cells, a node names the cells of its pieces instead.
const SMALLEST_CELL: f32 = 18.0;
/// For the names of a race's two strips.
const LANE_NAME: f32 = 92.0;

/// Draws a tree with so many of its levels `coloured`, and returns where each node is.
pub fn draw(
    surface: &mut dyn Surface,
    tree: &GameTree,
    board: Option<&Board>,
    room: Rect,
    coloured: usize,
    margin: Margin,
) -> Vec<Rect> {
    let slots = if tree.is_race {
        strip(surface, tree, room, margin)
    } else {
        layers(tree, room.with_min_y(room.top() + HEADING))
    };
    let pitch = slots[0].size();
    let for_board = vec2(pitch.x * 0.7, pitch.y - 12.0);
    let frame = |board: &Board, slot: Rect| {
        Frame::fit(
            board.size(),
            Rect::from_center_size(slot.center(), for_board),
            48.0,
        )
    };
    let board = board.filter(|board| {
        frame(board, slots[0]).bounds().width() >= SMALLEST_CELL * f32::from(board.size().cols)
    });
    let height = (pitch.y - 2.0)
        .min(pitch.x * 0.85)
        .clamp(8.0, if tree.is_race { 70.0 } else { 34.0 });
    // A low node gives up its padding before its label becomes too small to read.
    let font = Font::bold((height * 0.55).max(11.0).min(height * 0.85), margin.text);
    let rect = |(node, slot): (&Branch, &Rect)| match board {
        Some(board) => frame(board, *slot).bounds().expand(5.0),
        None => {
            let width = (font.width(&tree.label(node)) + height * 0.45).min(pitch.x * 0.85);
            Rect::from_center_size(slot.center(), vec2(width.max(height), height))
        }
    };
    let rects = Vec::from_iter(tree.nodes.iter().zip(&slots).map(rect));
    if !tree.is_race {
        links(surface, tree, &rects, room.top(), pitch.x, margin);
    }
    for ((node, &rect), &slot) in tree.nodes.iter().zip(&rects).zip(&slots) {
        let side = if node.height < coloured {
            node.position.value().winner()
        } else {
            None
        };
        match (side, board) {
            (Some(side), Some(_)) => surface.fill(rect, 3.0, colours::of(side).strong),
            (Some(side), None) => surface.token(side, rect, colours::of(side).strong, Pen::NONE),
            (None, _) => surface.rect(rect, 4.0, Color32::WHITE, Pen::new(1.0, margin.muted)),
        }
        if let Some(board) = board {
            let mut painter = BoardPainter::new(&mut *surface, frame(board, slot));
            let showing = Showing {
                position: &node.position,
                choices: &[],
                line: &[],
                is_numbered: false,
            };
            painter.floor();
            painter.ground(board);
            painter.pieces(board, Some(showing), None);
        } else {
            let (label, colour) = (
                tree.label(node),
                side.map_or(colours::INK, |_| Color32::WHITE),
            );
            let font = Font { colour, ..font }.fitting(&label, rect.width() - 4.0);
            surface.label(rect.center(), &label, font);
        }
    }
    rects
}

/// The room of each total: in reading order, with the first player's turn above the second's.
fn strip(surface: &mut dyn Surface, tree: &GameTree, room: Rect, margin: Margin) -> Vec<Rect> {
    let order = |node: &Branch| {
        node.position
            .to_move()
            .and(node.position.situation().score())
            .unwrap_or(u32::MAX)
    };
    let totals = BTreeSet::from_iter(tree.nodes.iter().map(order));
    let bands = totals.len().div_ceil(MOST_TOTALS_IN_A_ROW);
    let columns = totals.len().div_ceil(bands);
    let grid = room.with_min_x(room.left() + LANE_NAME);
    let pitch = vec2(
        grid.width() / columns as f32,
        (grid.height() / (2 * bands) as f32).min(110.0),
    );
    let corner = pos2(grid.left(), grid.center().y - pitch.y * bands as f32);
    for lane in 0..2 * bands {
        let name = ["First to move", "Second to move"][lane % 2];
        let at = pos2(room.left(), corner.y + pitch.y * (lane as f32 + 0.5));
        let font = Font::plain(11.0, margin.muted);
        surface.text(at, Align2::LEFT_CENTER, name, font);
    }
    let slot = |node: &Branch| {
        let place = totals.range(..order(node)).count();
        let side = node
            .position
            .to_move()
            .or(node.position.value().winner().map(Side::other));
        let lane = 2 * (place / columns) + usize::from(side == Some(Side::Second));
        Rect::from_min_size(
            corner + pitch * vec2((place % columns) as f32, lane as f32),
            pitch,
        )
    };
    tree.nodes.iter().map(slot).collect()
}

/// The room of each node: a column for each layer.
fn layers(tree: &GameTree, room: Rect) -> Vec<Rect> {
    let beside = |nodes: &[Branch], node: &Branch| {
        nodes
            .iter()
            .filter(|other| other.layer == node.layer)
            .count() as f32
    };
    let rows = tree
        .nodes
        .iter()
        .map(|node| beside(&tree.nodes, node))
        .fold(1.0, f32::max);
    let grid = Vec2::new(tree.levels() as f32, rows);
    let slot = |(index, node): (usize, &Branch)| {
        let row = (beside(&tree.nodes[..index], node) + 0.5) / beside(&tree.nodes, node);
        Rect::from_center_size(
            room.lerp_inside([(node.layer as f32 + 0.5) / grid.x, row]),
            room.size() / grid,
        )
    };
    tree.nodes.iter().enumerate().map(slot).collect()
}

/// The moves, and over each column who makes them.
fn links(
    surface: &mut dyn Surface,
    tree: &GameTree,
    rects: &[Rect],
    top: f32,
    width: f32,
    margin: Margin,
) {
    let mut is_headed = vec![false; tree.levels()];
    for (node, rect) in tree.nodes.iter().zip(rects) {
        for &child in &node.children {
            surface.line(
                [rect.right_center(), rects[child].left_center()],
                Pen::new(1.0, margin.muted),
            );
        }
        if !is_headed[node.layer]
            && let Some(side) = node.turn()
        {
            is_headed[node.layer] = true;
            let text = format!("{side} to move");
            let at = pos2(rect.center().x, top);
            let font = Font::plain(12.0, margin.muted).fitting(&text, width - 4.0);
            surface.text(at, Align2::CENTER_TOP, &text, font);
        }
    }
}
