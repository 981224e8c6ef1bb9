//! The buttons of a game, above the board.

use egui::{Button, Color32, RichText, ScrollArea, Ui};

use crate::picture::colours;
use crate::solver::game::Side;
use crate::ui::context::Cx;
use crate::ui::{commands, widgets};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    if ui.available_width() < 470.0 {
        ScrollArea::horizontal().show(ui, |ui| ui.horizontal(|ui| row(ui, cx)));
    } else {
        widgets::centred_row(ui, |ui| row(ui, cx));
    }
}

fn row(ui: &mut Ui, cx: &mut Cx) {
    ui.spacing_mut().interact_size.y = 34.0;
    for command in [commands::TAKE_BACK, commands::HINT, commands::RESTART] {
        command.button(ui, cx);
    }
    if cx.editor.is_won() && commands::NEXT.applies(cx) {
        let name = RichText::new(commands::NEXT.name).color(Color32::WHITE);
        commands::NEXT.attach_new(
            ui,
            cx,
            Button::new(name).fill(colours::of(Side::First).strong),
        );
    } else {
        commands::USE_POSITION.button(ui, cx);
    }
}
