//! The choice of what is drawn on the board, and the scrubber.

use egui::Ui;

use crate::base::grid::Direction;
use crate::base::text;
use crate::board::Piece;
use crate::board::parts::Part;
use crate::games::maps::Overlay;
use crate::solver::game::Game;
use crate::ui::context::Cx;
use crate::ui::widgets::{self, segmented};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    widgets::heading(ui, "Show on the board");
    let (shown, game, width) = (
        cx.editor.viewer.shown_overlay(),
        cx.puzzle().game(),
        ui.available_width(),
    );
    let starts = if let Overlay::Starts(_) = shown {
        shown
    } else {
        Overlay::Starts(Piece::Mouse)
    };
    let mut overlays = vec![
        (Overlay::Moves, "Solution"),
        (starts, "Starts"),
        (Overlay::WhatIf, "What if"),
        (Overlay::Off, "Off"),
    ];
    overlays.retain(|(overlay, _)| {
        !cx.is_playing() || matches!(overlay, Overlay::Moves | Overlay::Off)
    });
    let mut chosen = segmented(ui, width, shown, &overlays);
    if shown == starts {
        let mut pieces = vec![
            (Piece::Mouse, "of the mouse"),
            (Piece::CAT, "of the cat"),
            (Piece::Cheese, "of the cheese"),
        ];
        pieces.retain(|&(piece, _)| game.pieces.contains(&piece));
        let pieces: Vec<_> = pieces
            .into_iter()
            .map(|(piece, name)| (Overlay::Starts(piece), name))
            .collect();
        chosen = chosen.or(segmented(ui, width, shown, &pieces));
    }
    if shown == Overlay::WhatIf && cx.view.part == Part::Arrow {
        let ways = Direction::ALL.map(|way| (way, way.name()));
        if let Some(way) = segmented(ui, width, cx.editor.viewer.arrow_in_hand, &ways) {
            cx.act(move |editor| editor.viewer.arrow_in_hand = way);
        }
    }
    if shown.change().is_some() && cx.editor.viewer.shown().can_map_hardness() {
        let hardness = if game.is_level() {
            "in difficulty"
        } else {
            "in surprises"
        };
        let measures = [(false, "in moves"), (true, hardness)];
        if let Some(by_hardness) = segmented(ui, width, cx.editor.viewer.maps_hardness, &measures) {
            cx.act(move |editor| editor.viewer.maps_hardness = by_hardness);
        }
    }
    if shown == starts && !cx.editor.viewer.shows_hardness_map() {
        scrubber(ui, cx, game);
    }
    if let Some(progress) = cx.editor.viewer.shown().map_progress()
        && progress > 0.0
    {
        widgets::progress_bar(ui, width, progress);
    }
    if let Some(overlay) = chosen {
        crate::ui::commands::set_overlay(cx, overlay);
    }
}

/// Its last notch, one past the longest win, shows everything: the blockades too.
fn scrubber(ui: &mut Ui, cx: &mut Cx, game: &Game) {
    let map = cx.editor.viewer.shown().map();
    let everything = map.map_or(u32::MAX, |map| game.moves_in(map.longest()) + 1);
    let mut horizon = cx.view.horizon.unwrap_or(everything).min(everything);
    ui.horizontal(|ui| {
        ui.spacing_mut().slider_width = ui.available_width() - 112.0;
        let slider = widgets::slider(ui, "Solved so far", &mut horizon, everything);
        let tip = "Drag to watch the answer spread, a move at a time";
        if slider.on_hover_text(tip).changed() {
            cx.view.horizon = (horizon < everything).then_some(horizon);
        }
        match cx.view.horizon {
            Some(_) => widgets::note(
                ui,
                format!("up to {}", text::count(horizon, "move", "moves")),
            ),
            None => widgets::note(ui, "all solved"),
        };
    });
}
