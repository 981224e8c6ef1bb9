//! Small pictures for buttons. They are drawn, as the font has no such symbols.

use egui::{Color32, Rect, Vec2, vec2};

use crate::board::Cat;
use crate::board::parts::Art;
use crate::editor::paint::stroke::{Shape, Tool};
use crate::picture::{Pen, Surface, colours, parts};
use crate::solver::game::Side;

#[derive(Clone, Copy)]
pub enum Icon {
    Start,
    Back,
    Play,
    Pause,
    Forward,
    End,
    Tick,

    Tool(Tool),
    Shape(Shape),
}

/// Draws an icon in a square.
pub fn draw(surface: &mut dyn Surface, icon: Icon, square: Rect, ink: Color32) {
    let at = |x, y| point(square, x, y);
    let area = |left, top, right, bottom| Rect::from_two_pos(at(left, top), at(right, bottom));
    let pen = Pen::new(1.7, ink);
    let pointer = |surface: &mut dyn Surface, base: f32, tip: f32, half: f32| {
        surface.triangle([at(base, -half), at(tip, 0.0), at(base, half)], ink);
    };
    match icon {
        Icon::Tick => {
            let fill = colours::of(Side::First).strong;
            surface.token(Side::First, square, fill, Pen::new(1.5, ink));
            surface.line([at(-0.45, 0.0), at(-0.1, 0.38)], pen);
            surface.line([at(-0.16, 0.38), at(0.45, -0.32)], pen);
        }
        Icon::Tool(tool) => draw_tool(surface, tool, square, ink),
        Icon::Back => pointer(surface, 0.35, -0.45, 0.55),
        Icon::Forward => pointer(surface, -0.35, 0.45, 0.55),
        Icon::Play => pointer(surface, -0.5, 0.7, 0.75),
        Icon::Pause => [-0.55, 0.15]
            .into_iter()
            .for_each(|x| surface.fill(area(x, -0.65, x + 0.4, 0.65), 1.0, ink)),
        Icon::Start | Icon::End => {
            let way = if matches!(icon, Icon::End) { 1.0 } else { -1.0 };
            pointer(surface, -0.55 * way, 0.3 * way, 0.55);
            surface.fill(area(0.35 * way, -0.55, 0.55 * way, 0.55), 0.0, ink);
        }
        Icon::Shape(Shape::Brush) => {
            surface.line(
                [at(0.7, -0.7), at(-0.25, 0.25)],
                Pen::new(square.width() * 0.24, ink),
            );
            surface.triangle([at(-0.5, 0.16), at(-0.16, 0.5), at(-0.8, 0.8)], ink);
        }
        Icon::Shape(Shape::Line) => {
            let ends = [at(-0.65, 0.65), at(0.65, -0.65)];
            surface.line(ends, pen);
            for end in ends {
                surface.fill(Rect::from_center_size(end, Vec2::splat(5.0)), 2.5, ink);
            }
        }
        Icon::Shape(Shape::Rectangle) => surface.outline(area(-0.8, -0.6, 0.8, 0.6), 1.0, pen),
        Icon::Shape(Shape::Fill) => {
            surface.fill(area(-0.55, -0.25, 0.55, 0.85), square.width(), ink);
            surface.triangle([at(0.0, -0.9), at(0.49, 0.05), at(-0.49, 0.05)], ink);
        }
    }
}

/// From -1 to 1 across and down.
fn point(square: Rect, x: f32, y: f32) -> emath::Pos2 {
    square.center() + vec2(x, y) * square.size() / 2.0
}

fn draw_tool(surface: &mut dyn Surface, tool: Tool, square: Rect, ink: Color32) {
    let at = |x, y| point(square, x, y);
    let area = |left, top, right, bottom| Rect::from_two_pos(at(left, top), at(right, bottom));
    let (pen, mortar) = (Pen::new(1.7, ink), Pen::new(1.0, Color32::from_gray(165)));
    match tool {
        Tool::Select => {
            for [x, y] in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]] {
                surface.line([at(0.85 * x, 0.8 * y), at(0.25 * x, 0.8 * y)], pen);
                surface.line([at(0.8 * x, 0.85 * y), at(0.8 * x, 0.25 * y)], pen);
            }
        }
        Tool::MoreCheese => {
            surface.art(Art::CHEESE, area(-1.1, -1.1, 0.4, 0.4));
            surface.art(Art::CHEESE, area(-0.4, -0.4, 1.1, 1.1));
        }
        Tool::Piece(piece) => surface.art(piece.art(), square.expand(1.0)),
        Tool::Cat(mind) => parts::cat(surface, square, Cat::usual(None, mind)),
        Tool::Erase | Tool::EraseEdges => {
            let rubber = |colour| Pen::new(square.width() * 0.42, colours::rgb(colour));
            surface.line([at(-0.15, 0.15), at(0.6, -0.6)], rubber(0xe8788f));
            surface.line([at(-0.6, 0.6), at(-0.15, 0.15)], rubber(0xc5cad6));
            surface.line([at(-0.3, 0.92), at(0.85, 0.92)], pen);
        }
        Tool::WALL => {
            surface.rect(square, 3.0, colours::WALL, mortar);
            [-0.33, 0.33]
                .into_iter()
                .for_each(|y| surface.line([at(-1.0, y), at(1.0, y)], mortar));
            for (x, y) in [(0.0, -0.67), (-0.45, 0.0), (0.45, 0.0), (0.0, 0.67)] {
                surface.line([at(x, y - 0.33), at(x, y + 0.33)], mortar);
            }
        }
        Tool::Part(part) => {
            surface.fill(square, 3.0, colours::FLOOR);
            surface.art(part.facts().art, square.shrink(1.0));
        }

        Tool::Route => {
            let corners = [
                at(-0.75, 0.8),
                at(-0.75, 0.0),
                at(0.1, 0.0),
                at(0.1, -0.55),
                at(0.5, -0.55),
            ];
            corners
                .windows(2)
                .for_each(|ends| surface.line([ends[0], ends[1]], pen));
            surface.triangle([at(0.4, -1.0), at(0.4, -0.1), at(1.0, -0.55)], ink);
        }
        Tool::Lock => {
            surface.outline(area(-0.45, -0.85, 0.45, 0.3), square.width() * 0.22, pen);
            surface.fill(area(-0.7, -0.15, 0.7, 0.85), 2.0, ink);
        }
    }
}
