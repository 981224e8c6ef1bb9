//! The row above the board: the tools when designing, and the game's buttons when playing.

use crate::engine::game::Side;
use crate::picture::colours;
use egui::{Align2, Button, Color32, Rect, RichText, ScrollArea, Ui, Vec2, vec2};

use super::commands::{self, Command};
use super::context::Cx;
use super::icons::{self, Icon};
use super::theme::plain;
use super::{card_table, widgets};
use crate::base::grid::Size;
use crate::editor::stroke::{Shape, Tool};
use crate::engine::board::Piece;
use crate::games::puzzle::Layout;

const HEIGHT: f32 = 36.0;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let has_room_for_names = ui.available_width() > 685.0;
    if ui.available_width() < 470.0 {
        ScrollArea::horizontal().show(ui, |ui| ui.horizontal(|ui| row(ui, cx, false)));
    } else {
        widgets::centred_row(ui, |ui| row(ui, cx, has_room_for_names));
    }
}

fn row(ui: &mut Ui, cx: &mut Cx, has_room_for_names: bool) {
    match cx.editor.puzzle().layout() {
        _ if cx.is_playing() => {
            ui.spacing_mut().interact_size.y = HEIGHT - 2.0;
            let buttons = [commands::TAKE_BACK, commands::HINT, commands::RESTART];
            buttons.iter().for_each(|command| command.button(ui, cx));
            if cx.editor.is_won() && commands::NEXT.applies(cx) {
                let name = RichText::new(commands::NEXT.name).color(Color32::WHITE);
                commands::NEXT.attach(
                    ui.add(Button::new(name).fill(colours::of(Side::First).strong)),
                    cx,
                );
            } else {
                commands::USE_POSITION.button(ui, cx);
            }
        }
        Layout::Board(board) => tools(ui, cx, board.size(), has_room_for_names),
        Layout::Cards(game) => card_table::tools(ui, cx, game),
    }
}

fn tools(ui: &mut Ui, cx: &mut Cx, size: Size, with_names: bool) {
    let is_locking = cx.view.tool == Tool::Lock || cx.editor.document().entry().locked().is_some();
    let tools = [
        (Tool::Wall, commands::WALL),
        (Tool::Erase, commands::ERASE),
        (Tool::Piece(Piece::Mouse), commands::MOUSE),
        (Tool::Piece(Piece::Cat), commands::CAT),
        (Tool::Piece(Piece::Cheese), commands::CHEESE),
        (Tool::Select, commands::SELECT),
        (Tool::Lock, commands::LOCK),
    ];
    ui.spacing_mut().item_spacing.x = 4.0;
    for (tool, command) in tools {
        if !command.applies(cx) && cx.view.tool == tool {
            cx.view.tool = Tool::Wall;
        } else if command.applies(cx) && (tool != Tool::Lock || is_locking) {
            button(
                ui,
                cx,
                &command,
                Icon::Tool(tool),
                cx.view.tool == tool,
                with_names && !matches!(tool, Tool::Lock | Tool::Select),
            );
        }
    }
    ui.add_space(10.0);
    let shapes = [
        (Shape::Brush, commands::BRUSH),
        (Shape::Line, commands::LINE),
        (Shape::Rectangle, commands::RECTANGLE),
        (Shape::Fill, commands::FILL),
    ];
    for (shape, command) in shapes {
        button(
            ui,
            cx,
            &command,
            Icon::Shape(shape),
            cx.view.shape == shape,
            false,
        );
    }
    ui.add_space(10.0);
    commands::RESIZE.attach(
        ui.add(Button::new(size.to_string()).min_size(vec2(0.0, HEIGHT))),
        cx,
    );
}

fn button(
    ui: &mut Ui,
    cx: &mut Cx,
    command: &Command,
    icon: Icon,
    is_chosen: bool,
    with_name: bool,
) {
    let width = if with_name {
        HEIGHT + 8.0 + widgets::text_width(ui, command.name, plain(13.5))
    } else {
        HEIGHT - 2.0
    };
    let response = widgets::plate(ui, vec2(width, HEIGHT), command.name, is_chosen);
    let square = Rect::from_center_size(
        response.rect.left_center() + vec2(HEIGHT / 2.0 - 1.0, 0.0),
        Vec2::splat(18.0),
    );
    icons::draw(&mut cx.surface(ui.painter()), icon, square, cx.palette.text);
    if with_name {
        ui.painter().text(
            square.right_center() + vec2(8.0, 0.0),
            Align2::LEFT_CENTER,
            command.name,
            plain(13.5),
            cx.palette.text,
        );
    }
    command.attach(response, cx);
}
