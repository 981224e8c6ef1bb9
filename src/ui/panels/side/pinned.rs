//! The pinned line: how it stands, and the boards on which it would be the only way.

use egui::{Button, Rect, RichText, Ui, Vec2, vec2};

use super::answers::{row, show_button};
use crate::base::text;
use crate::design::generator::Request;
use crate::design::generator::build::Offer;
use crate::editor::Editor;
use crate::editor::paint::stroke::Tool;
use crate::explain::intended::{Intended, Standing};
use crate::games::form::Form;
use crate::games::maps::Overlay;
use crate::picture::thumbnail::thumbnail;
use crate::solver::game::Side;
use crate::ui::commands::{self, Command};
use crate::ui::context::Cx;
use crate::ui::theme::{bold, plain};
use crate::ui::widgets;
use crate::ui::widgets::fields::Fields;

/// The row that stays on screen.
pub fn show(ui: &mut Ui, cx: &mut Cx) {
    if cx.is_playing() && commands::PIN.applies(cx) && cx.editor.is_won() {
        return short(ui, cx, "Pin this game", &commands::PIN);
    } else if !commands::DRAW.applies(cx) || !cx.shows_answers() {
        return;
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        ui.spacing_mut().button_padding = vec2(8.0, 3.0);
        let has_line = !cx.editor.document().entry().pinned().is_empty();
        let intended = if has_line {
            cx.editor.viewer.inspection.intended()
        } else {
            None
        };
        if let Some(intended) = intended {
            standing(ui, cx, intended);
        } else if has_line {
            row(
                ui,
                RichText::new("The pinned line awaits a verdict").weak(),
                |_| {},
            );
        }
        ui.horizontal_wrapped(|ui| {
            if !has_line {
                short(ui, cx, "Draw a solution", &commands::DRAW);
                return short(ui, cx, "Pin this one", &commands::PIN);
            }
            if intended.is_none_or(|intended| intended.standing != Standing::OnlyWay) {
                commands::BUILD.button(ui, cx);
            } else {
                short(ui, cx, "Draw on", &commands::DRAW);
            }
            short(ui, cx, "Unpin", &commands::UNPIN);
        });
    });
}

fn short(ui: &mut Ui, cx: &mut Cx, name: &str, command: &Command) {
    let is_lit = command.name == commands::DRAW.name && cx.view.tool == Tool::Route;
    command.attach_new(ui, cx, Button::new(name).selected(is_lit));
}

fn standing(ui: &mut Ui, cx: &mut Cx, intended: &Intended) {
    const NAME: &str = "Show the pinned line";
    let colour = if intended.standing == Standing::OnlyWay {
        cx.palette.accent()
    } else {
        cx.palette.warning
    };
    let words = RichText::new(format!("Your line is {}", intended.verdict())).color(colour);
    let response = row(ui, words, |ui| {
        if intended.standing == Standing::OnlyWay {
            return show_button(ui, cx, NAME, &intended.line);
        }
        let is_shown = match &intended.rival {
            Some(fork) => cx
                .navigator()
                .is_some_and(|navigator| navigator.is_showing(&fork.rival)),
            None => cx.editor.viewer.shown_overlay() == Overlay::Pinned,
        };
        let name = if intended.rival.is_some() {
            "Show the rival way"
        } else {
            NAME
        };
        if ui
            .add(Button::new("Show").selected(is_shown))
            .accessible_name(name)
            .clicked()
        {
            match intended.rival.clone() {
                _ if is_shown => cx.in_design(|navigator| navigator.show(&[])),
                Some(fork) => cx.in_design(|navigator| navigator.show_fork(fork)),
                None => commands::set_overlay(cx, Overlay::Pinned),
            }
        }
    });
    if let Some(reason) = intended.reason() {
        response.on_hover_text(reason);
    }
}

/// What "Make it the only way" has found.
pub fn offers(ui: &mut Ui, cx: &mut Cx) {
    if !cx.editor.viewer.inspection.mends().is_empty() {
        widgets::note(
            ui,
            "A change in a purple frame would make your line the only way.",
        );
    }
    let Some(building) = &cx.editor.building else {
        return;
    };
    match building.result() {
        Some(Ok(offers)) => {
            widgets::note(ui, "Point at a board to see it. Click to take it.");
            let side = (ui.available_width() - 6.0) / 2.0;
            for (pair, offers) in offers.chunks(2).enumerate() {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    for (index, offer) in (2 * pair..).zip(offers) {
                        tile(ui, cx, index, offer, side);
                    }
                });
            }
        }
        Some(Err(nearest)) => {
            let words = format!("Nothing was found. {nearest} Other parts may help.");
            widgets::note(ui, words);
        }
        None => widgets::progress_bar(ui, ui.available_width(), building.progress().unwrap_or(0.0)),
    }
    let names = Vec::from_iter(Request::changeable().map(|part| part.facts().plural));
    let mut are_on =
        Vec::from_iter(Request::changeable().map(|part| building.with.contains(&part)));
    let before = are_on.clone();
    Fields::new(ui, cx.art).switches("It may change", &names, &mut are_on);
    if are_on != before {
        let with = Request::changeable()
            .zip(are_on)
            .filter_map(|(part, is_on)| is_on.then_some(part))
            .collect();
        cx.act(|editor| editor.start_building(with));
    }
    if ui.button("Leave it as it is").clicked() {
        cx.act(|editor| editor.building = None);
    }
}

/// While an offer is on the board, its verdict covers the design's. That moves nothing under the pointer.
pub fn cover_with_offer(ui: &mut Ui, cx: &Cx, room: Rect) {
    let Some(offer) = &cx.offered else { return };
    let (palette, won) = (cx.palette, Some(Side::First));
    let moves = text::count(cx.editor.document().entry().pinned().len(), "move", "moves");
    let changes = text::count(offer.changed.len(), "change", "changes");
    let lines = [
        (format!("Solvable in {moves}"), bold(20.0), palette.text),
        (
            format!("With {changes}, your line is the only way."),
            plain(13.0),
            palette.text,
        ),
        (
            format!("Difficulty {}", offer.difficulty.whole()),
            bold(13.0),
            palette.ink(won),
        ),
    ];
    ui.painter().rect_filled(room, 0.0, palette.panel);
    ui.painter().rect_filled(room, 10.0, palette.card(won));
    let ui = &mut widgets::within(ui, room.shrink(13.0), "offer");
    for (words, font, ink) in lines {
        widgets::paragraph(ui, &words, font, ink);
    }
}

fn tile(ui: &mut Ui, cx: &mut Cx, index: usize, offer: &Offer, width: f32) {
    let lines = [
        text::count(offer.changed.len(), "change", "changes"),
        format!("difficulty {}", offer.difficulty.whole()),
    ];
    let name = format!("Board {}: {}", index + 1, lines.join(", "));
    let response = widgets::plate(ui, vec2(width, 54.0), &name, false);
    let (picture, puzzle) = (
        Rect::from_min_size(response.rect.min + Vec2::splat(5.0), Vec2::splat(44.0)),
        offer.level.clone().into(),
    );
    thumbnail(&mut cx.surface(ui.painter()), &puzzle, picture);
    for (line, (drop, colour)) in lines
        .into_iter()
        .zip([(-8.0, cx.palette.text), (8.0, cx.palette.muted)])
    {
        let at = picture.right_center() + vec2(6.0, drop);
        widgets::text_from(ui, at, line, plain(12.0), colour);
    }
    if response.hovered() || response.has_focus() {
        cx.offered = Some(offer.clone());
    }
    if response.clicked() {
        cx.act(|editor: &mut Editor| {
            editor.set_puzzle(editor.document().item().id, puzzle, None);
            editor.viewer.set_overlay(Overlay::Moves);
        });
    }
}
