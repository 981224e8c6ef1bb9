//! The first steps, the list of keys, and the rules of the games. Each returns whether it stays open.

use egui::{RichText, ScrollArea, Sides, Ui};

use super::modal::dialog;
use crate::games::Kind;
use crate::ui::context::Cx;
use crate::ui::theme::bold;
use crate::ui::{commands, widgets};

const POINTER: &str = "Shift-drag draws a line and right-drag erases. \
    The wheel zooms; middle-drag, Space-drag or two fingers pan. Tab moves between the controls.";
const LEGEND: &str = "A length counts the winner's own moves, and a move and its reply share a number. \
    Blue circles are the mouse or first player; orange squares are the cat or second player.";

fn page(cx: &mut Cx, title: &str, width: f32, body: impl FnOnce(&mut Ui, &mut Cx)) -> bool {
    let height = cx.ctx.content_rect().height() - 170.0;
    dialog(cx, title, width, &[((), "Close")], |ui, cx| {
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| body(ui, cx));
    })
    .is_none()
}

/// The manual's first page in brief.
const FIRST_STEPS: [(&str, &str); 6] = [
    (
        "Start a board",
        "Choose File › New. Blue arrows are the mouse's best play, and orange ones the cat's.",
    ),
    (
        "Paint",
        "Pick a part in the palette and drag on the board. A right-click erases, and a piece can be dragged.",
    ),
    (
        "Read the answer",
        "It follows each stroke. The arrows are the whole solution. Each point of difficulty halves the chance of solving a level blindly.",
    ),
    (
        "Make it the only way",
        "With no clever cat, choose Draw a solution, and drag through the cells where the mouse should stop. Make it the only way then offers boards that are built round it.",
    ),
    (
        "Play and save",
        "Play hides the answers. File › Save keeps the pack, and File › Export makes a booklet or a web page.",
    ),
    (
        "Try numbers",
        "Choose Puzzle › New number game, and drag the target along its track.",
    ),
];

pub fn first_steps(cx: &mut Cx) -> bool {
    page(cx, "Your first puzzle", 560.0, |ui, _| {
        for (number, (step, words)) in (1..).zip(FIRST_STEPS) {
            ui.label(RichText::new(format!("{number}. {step}")).font(bold(14.0)));
            ui.label(words);
            ui.add_space(6.0);
        }
    })
}

pub fn keys(cx: &mut Cx) -> bool {
    page(cx, "Keys", 860.0, |ui, cx| {
        let keyed: Vec<_> = commands::ALL
            .iter()
            .filter(|command| !command.keys.is_empty())
            .collect();
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().item_spacing = egui::vec2(26.0, 4.0);
        ui.columns(3, |columns| {
            for (ui, commands) in columns
                .iter_mut()
                .zip(keyed.chunks(keyed.len().div_ceil(3)))
            {
                for command in commands {
                    let key = RichText::new(command.key_names(cx.ctx)).font(bold(12.5));
                    Sides::new().show(
                        ui,
                        |ui| widgets::note(ui, command.name.trim_end_matches('…')),
                        |ui| ui.label(key),
                    );
                }
            }
        });
        ui.add_space(8.0);
        widgets::note(ui, POINTER);
    })
}

pub fn rules(cx: &mut Cx) -> bool {
    page(cx, "Rules of the games", 560.0, |ui, _| {
        for kind in Kind::ALL {
            ui.label(kind.facts().how_to_play);
            ui.add_space(6.0);
        }
        ui.label(LEGEND);
        widgets::note(ui, concat!("Pounce ", env!("CARGO_PKG_VERSION")));
    })
}
