//! The row above the board: the tools when designing, and the game's buttons when playing.

use super::palette;
use crate::base::grid::Size;
use crate::base::text;
use crate::board::Piece;
use crate::editor::paint::stroke::{Shape, Tool};
use crate::games::puzzle::Layout;
use crate::picture::colours;
use crate::solver::game::Side;
use crate::ui::context::Cx;
use crate::ui::theme::plain;
use crate::ui::widgets::icons::{self, Icon};
use crate::ui::widgets::{self};
use crate::ui::{card_table, commands};
use egui::{Align2, Button, Color32, Rect, RichText, ScrollArea, Ui, Vec2, vec2};

const HEIGHT: f32 = 36.0;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    if ui.available_width() < 470.0 {
        ScrollArea::horizontal().show(ui, |ui| ui.horizontal(|ui| row(ui, cx, 0.0)));
    } else {
        let width = ui.available_width();
        widgets::centred_row(ui, |ui| row(ui, cx, width));
    }
}

fn row(ui: &mut Ui, cx: &mut Cx, width: f32) {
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
        Layout::Board(board) => tools(ui, cx, board.size(), width),
        Layout::Cards(game) => card_table::tools(ui, cx, game),
    }
}

fn tools(ui: &mut Ui, cx: &mut Cx, size: Size, width: f32) {
    let is_locking = cx.view.tool == Tool::Lock || cx.editor.document().entry().locked().is_some();
    let with_names = width > if is_locking { 745.0 } else { 710.0 };
    let tools = [
        (Tool::Erase, commands::ERASE),
        (Tool::Piece(Piece::Mouse), commands::MOUSE),
        (Tool::Piece(Piece::CAT), commands::CAT),
        (Tool::Piece(Piece::Cheese), commands::CHEESE),
        (Tool::Select, commands::SELECT),
        (Tool::Lock, commands::LOCK),
    ];
    ui.spacing_mut().item_spacing.x = if with_names { 4.0 } else { 2.0 };
    let gap = if with_names { 10.0 } else { 5.0 };
    let first = Tool::Part(cx.view.part);
    let name = text::capitalised(cx.view.part.name());
    let response = plate(
        ui,
        cx,
        &name,
        Icon::Tool(first),
        cx.view.tool == first,
        with_names,
    );
    commands::PART.attach(response, cx);
    palette::show(ui, cx, HEIGHT);
    for (tool, command) in tools {
        if command.applies(cx) && (tool != Tool::Lock || is_locking) {
            let is_chosen = cx.view.tool == tool
                || (cx.view.tool, tool) == (Tool::MoreCheese, Tool::Piece(Piece::Cheese));
            let with_name = with_names && !matches!(tool, Tool::Lock | Tool::Select);
            command.attach(
                plate(ui, cx, command.name, Icon::Tool(tool), is_chosen, with_name),
                cx,
            );
        }
    }
    ui.add_space(gap);
    let shapes = [
        (Shape::Brush, commands::BRUSH),
        (Shape::Line, commands::LINE),
        (Shape::Rectangle, commands::RECTANGLE),
        (Shape::Fill, commands::FILL),
    ];
    for (shape, command) in shapes {
        command.attach(
            plate(
                ui,
                cx,
                command.name,
                Icon::Shape(shape),
                cx.view.shape == shape,
                false,
            ),
            cx,
        );
    }
    ui.add_space(gap);
    commands::RESIZE.attach(
        ui.add(Button::new(size.to_string()).min_size(vec2(0.0, HEIGHT))),
        cx,
    );
}

fn plate(
    ui: &mut Ui,
    cx: &Cx,
    name: &str,
    icon: Icon,
    is_chosen: bool,
    with_name: bool,
) -> egui::Response {
    let width = if with_name {
        HEIGHT + 8.0 + widgets::text_width(ui, name, plain(13.5))
    } else {
        HEIGHT - 4.0
    };
    let response = widgets::plate(ui, vec2(width, HEIGHT), name, is_chosen);
    let square = Rect::from_center_size(
        response.rect.left_center() + vec2(HEIGHT / 2.0 - 2.0, 0.0),
        Vec2::splat(18.0),
    );
    icons::draw(&mut cx.surface(ui.painter()), icon, square, cx.palette.text);
    if with_name {
        ui.painter().text(
            square.right_center() + vec2(8.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            plain(13.5),
            cx.palette.text,
        );
    }
    response
}
