//! A game's tree, from left to right.

use ecolor::Color32;
use emath::{Align2, Pos2, Rect, pos2, vec2};

use super::colours::{self, Margin};
use super::font::Font;
use super::surface::{Pen, Surface};
use crate::explain::tree::{Branch, GameTree};
use crate::solver::game::Side;

const HEADING: f32 = 18.0;

/// Draws a tree with so many of its levels `coloured`, and returns where each node is.
pub fn draw(
    surface: &mut dyn Surface,
    tree: &GameTree,
    room: Rect,
    coloured: usize,
    margin: Margin,
) -> Vec<Rect> {
    let nodes = &tree.nodes;
    // A total that comes at different plies has one column, and each side to move has a row.
    let is_by_total = nodes.iter().any(|node| {
        node.children
            .iter()
            .any(|&child| nodes[child].layer > node.layer + 1)
    });
    let total = |node: &Branch| node.position.situation().total();
    let mut totals = Vec::from_iter(nodes.iter().map(total));
    totals.sort_unstable();
    totals.dedup();
    let place = |(index, node): (usize, &Branch)| {
        if is_by_total {
            let column = totals.partition_point(|&other| other < total(node));
            return ([column, node.position.ply() as usize % 2], 2);
        }
        let beside = |nodes: &[Branch]| {
            nodes
                .iter()
                .filter(|other| other.layer == node.layer)
                .count()
        };
        ([node.layer, beside(&nodes[..index])], beside(nodes))
    };
    let places = Vec::from_iter(nodes.iter().enumerate().map(place));
    let columns = if is_by_total {
        totals.len()
    } else {
        tree.levels()
    } as f32;
    let rows = places.iter().map(|&(_, rows)| rows).max().unwrap_or(1) as f32;
    let inside = room.with_min_y(room.top() + HEADING);
    let pitch = inside.size() / vec2(columns, rows);
    let height = (pitch.y - 2.0).min(pitch.x * 0.8).clamp(8.0, 34.0);
    // A low node gives up its padding before its label becomes too small to read.
    let font = Font::bold((height * 0.55).max(11.0).min(height * 0.85), margin.text);
    let rect = |(node, &([column, row], rows)): (&Branch, &([usize; 2], usize))| {
        let centre = inside.lerp_inside([
            (column as f32 + 0.5) / columns,
            (row as f32 + 0.5) / rows as f32,
        ]);
        let width = (font.width(&node.label()) + height * 0.45)
            .min(pitch.x * 0.8)
            .max(height);
        Rect::from_center_size(centre, vec2(width, height))
    };
    let rects = Vec::from_iter(nodes.iter().zip(&places).map(rect));

    let mut headings: Vec<(Pos2, Align2, String)> = Vec::new();
    for (node, rect) in nodes.iter().zip(&rects) {
        for child in node.children.iter().map(|&child| rects[child]) {
            let ends = if is_by_total {
                [rect.center(), child.center()]
            } else {
                [rect.right_center(), child.left_center()]
            };
            surface.line(ends, Pen::new(1.0, margin.muted));
        }
        let (at, anchor) = match (is_by_total, node.position.to_move()) {
            (true, Some(Side::First)) => (pos2(room.left(), rect.top() - 4.0), Align2::LEFT_BOTTOM),
            (true, _) => (pos2(room.left(), rect.bottom() + 4.0), Align2::LEFT_TOP),
            _ => (pos2(rect.center().x, room.top()), Align2::CENTER_TOP),
        };
        let is_new = headings.iter().all(|(other, ..)| other.distance(at) > 1.0);
        headings.extend(
            node.turn()
                .filter(|_| is_new)
                .map(|side| (at, anchor, format!("{side} to move"))),
        );
    }
    for (at, anchor, text) in headings {
        let width = if is_by_total {
            room.width()
        } else {
            pitch.x - 4.0
        };
        surface.text(
            at,
            anchor,
            &text,
            Font::plain(12.0, margin.muted).fitting(&text, width),
        );
    }
    for (node, &rect) in nodes.iter().zip(&rects) {
        let colour = match node
            .position
            .value()
            .winner()
            .filter(|_| node.height < coloured)
        {
            Some(side) => {
                surface.token(side, rect, colours::of(side).strong, Pen::NONE);
                Color32::WHITE
            }
            None => {
                surface.rect(
                    rect,
                    height * 0.3,
                    Color32::WHITE,
                    Pen::new(1.0, margin.muted),
                );
                colours::INK
            }
        };
        let label = node.label();
        surface.text(
            rect.center(),
            Align2::CENTER_CENTER,
            &label,
            Font { colour, ..font }.fitting(&label, rect.width() - 4.0),
        );
    }
    rects
}
