//! The palette beside the board: every part, piece and shape, each one click away.

use egui::{Rect, Ui, UiBuilder, Vec2, vec2};

use crate::base::text;
use crate::board::Piece;
use crate::board::parts::{Mind, Part};
use crate::editor::paint::stroke::{Shape, Tool};
use crate::ui::commands::{self, Command};
use crate::ui::context::Cx;
use crate::ui::theme::bold;
use crate::ui::widgets;
use crate::ui::widgets::icons::{self, Icon};

const GAP: f32 = 3.0;
const GROUP_GAP: f32 = 11.0;

/// What a button takes in hand.
#[derive(Clone, Copy)]
enum Pick {
    Tool(Tool),
    Shape(Shape),
}

fn groups() -> [Vec<Pick>; 3] {
    let parts = Part::all().map(Tool::Part).chain([Tool::Erase]);
    let pieces = [Tool::Piece(Piece::Mouse), Tool::Piece(Piece::Cheese)]
        .into_iter()
        .chain(Mind::ALL.map(Tool::Cat))
        .chain([Tool::MoreCheese]);
    let shapes = [Shape::Brush, Shape::Line, Shape::Rectangle, Shape::Fill].map(Pick::Shape);
    [
        parts.map(Pick::Tool).collect(),
        pieces.map(Pick::Tool).collect(),
        shapes
            .into_iter()
            .chain([Tool::Select, Tool::Lock, Tool::Route].map(Pick::Tool))
            .collect(),
    ]
}

#[derive(Clone, Copy)]
pub struct Fit {
    /// Of a button.
    side: f32,
    columns: usize,
}

impl Fit {
    /// The fewest columns whose buttons are large enough, or else the largest buttons. The board keeps two thirds of the room.
    pub fn within(room: Vec2) -> Self {
        /// A smaller button is hard to hit, and worth a further column.
        const LARGE_ENOUGH: f32 = 28.0;
        let counts = groups().map(|group| group.len());
        let fit = |columns: usize| {
            let rows: usize = counts.iter().map(|count| count.div_ceil(columns)).sum();
            let pitch = vec2(
                room.x / 3.0 / columns as f32,
                (room.y - 2.0 * GROUP_GAP) / rows as f32,
            );
            let side = (pitch.min_elem() - GAP).floor().clamp(12.0, 38.0);
            Self { side, columns }
        };
        let larger = |best: Self, next: Self| {
            if best.side < next.side.min(LARGE_ENOUGH) {
                next
            } else {
                best
            }
        };
        (3..=6).map(fit).fold(fit(2), larger)
    }

    pub fn width(self) -> f32 {
        (self.side + GAP) * self.columns as f32
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx, fit: Fit) {
    let (room, Fit { side, columns }) = (ui.available_rect_before_wrap(), fit);
    let mut top = room.top();
    for (number, group) in groups().iter().enumerate() {
        if number > 0 {
            let right = room.left() + fit.width() - GAP;
            ui.painter().hline(
                room.left()..=right,
                top + (GROUP_GAP - GAP) / 2.0,
                (1.0, cx.palette.divider),
            );
            top += GROUP_GAP;
        }
        for (index, &pick) in group.iter().enumerate() {
            let corner = egui::pos2(room.left(), top)
                + vec2((index % columns) as f32, (index / columns) as f32) * (side + GAP);
            let place = UiBuilder::new()
                .max_rect(Rect::from_min_size(corner, Vec2::splat(side)))
                .id_salt((number, index));
            button(&mut ui.new_child(place), cx, pick, side);
        }
        top += group.len().div_ceil(columns) as f32 * (side + GAP);
    }
}

fn button(ui: &mut Ui, cx: &mut Cx, pick: Pick, side: f32) {
    let (name, sentence, command) = about(pick);
    if command.is_some_and(|command| !command.applies(cx)) {
        ui.disable();
    }
    let (icon, is_chosen) = match pick {
        Pick::Tool(tool) => (Icon::Tool(tool), cx.view.tool == tool),
        Pick::Shape(shape) => {
            let paints = !matches!(cx.view.tool, Tool::Select | Tool::Route);
            (Icon::Shape(shape), paints && cx.view.shape == shape)
        }
    };
    let response = widgets::plate(ui, Vec2::splat(side), &name, is_chosen);
    let is_picture = !matches!(
        pick,
        Pick::Shape(_) | Pick::Tool(Tool::Select | Tool::Lock | Tool::Route)
    );
    let square = response
        .rect
        .shrink(side * if is_picture { 0.15 } else { 0.26 });
    icons::draw(&mut cx.surface(ui.painter()), icon, square, cx.palette.text);
    let keys = match pick {
        Pick::Tool(Tool::Part(part)) if part == cx.view.part => commands::PART.key_names(cx.ctx),
        Pick::Tool(Tool::Part(_)) => format!(
            "{} steps through the parts",
            commands::NEXT_PART.key_names(cx.ctx)
        ),
        _ => command.map_or(String::new(), |command| command.key_names(cx.ctx)),
    };
    let response = response.on_hover_ui(|ui| {
        ui.label(egui::RichText::new(format!("{name} ({keys})")).font(bold(13.5)));
        ui.label(sentence);
    });
    if response.clicked() {
        match pick {
            Pick::Tool(Tool::Part(part)) => cx.view.take_part(part),
            Pick::Tool(tool) => cx.view.tool = tool,
            Pick::Shape(shape) => cx.view.shape = shape,
        }
    }
}

/// A button's name, its sentence, and the command that has its key.
fn about(pick: Pick) -> (String, String, Option<&'static Command>) {
    use commands::*;
    let (command, sentence) = match pick {
        Pick::Tool(Tool::Part(part)) => {
            let name = text::capitalised(part.name());
            return (name, part.facts().sentence.into(), None);
        }
        Pick::Tool(Tool::Cat(mind)) => {
            let command = [&CAT, &ACROSS_CAT, &DOWN_CAT][mind as usize];
            return (command.name.into(), mind.topic().sentence, Some(command));
        }
        Pick::Tool(Tool::Erase | Tool::EraseEdges) => (
            &ERASE,
            "Takes a piece, or else a part. A right-drag erases with any tool.",
        ),
        Pick::Tool(Tool::Piece(Piece::Mouse)) => {
            (&MOUSE, "The mouse moves first, and wants the cheese.")
        }
        Pick::Tool(Tool::Piece(_)) => (&CHEESE, "The mouse wins by landing on it."),
        Pick::Tool(Tool::MoreCheese) => (
            &MORE_CHEESE,
            "With several, the mouse needs any one, or all.",
        ),
        Pick::Tool(Tool::Select) => (&SELECT, "To move, copy, flip or turn a part of the board."),
        Pick::Tool(Tool::Lock) => (
            &LOCK,
            "“Make this harder” and “Make it the only way” leave locked cells alone.",
        ),
        Pick::Tool(Tool::Route) => (
            &DRAW,
            "Click or drag through the cells where the mouse should stop. \
            A click on the last one waits, and a right click takes it back.",
        ),
        Pick::Shape(Shape::Brush) => (&BRUSH, "Paints where you drag."),
        Pick::Shape(Shape::Line) => (&LINE, "Paints a straight line."),
        Pick::Shape(Shape::Rectangle) => (&RECTANGLE, "Paints a rectangle."),
        Pick::Shape(Shape::Fill) => (
            &FILL,
            "Paints all the cells like this one that are joined to it.",
        ),
    };
    (command.name.into(), sentence.into(), Some(command))
}
