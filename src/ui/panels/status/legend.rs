//! What the marks of the map on show mean.

use egui::{Ui, Vec2};

use crate::board::Piece;
use crate::editor::paint::stroke::Tool;
use crate::games::maps::{Map, Overlay};
use crate::picture::{Pen, Surface, colours};
use crate::solver::game::Side::{self, First, Second};
use crate::ui::context::Cx;
use crate::ui::widgets;

/// A side's shape or else the shade, whether it is loud, and what it means.
type Key<Whose = Option<Side>, Text = String> = (Whose, bool, Text);

pub fn keys(cx: &Cx) -> Vec<Key> {
    let viewer = &cx.editor.viewer;
    if cx.view.canvas.cursor.is_some() || cx.view.tool == Tool::Lock || viewer.no_part_matters() {
        return Vec::new();
    }
    if let Some(Map::CutOff { walls, cheeses, .. }) = viewer.shown().map()
        && !cx.is_playing()
    {
        let mut keys = vec![(None, false, "where the mouse can stop".into())];
        if walls.len() > 0 {
            keys.push((
                Some(First),
                true,
                format!("the fewest walls to remove: {}", walls.len()),
            ));
        }
        if cheeses.len() > 0 {
            keys.push((Some(Second), true, "a cheese that it cannot get to".into()));
        }
        return keys;
    }
    of_overlay(cx)
        .iter()
        .map(|&(side, is_loud, text)| (Some(side), is_loud, text.into()))
        .collect()
}

fn of_overlay(cx: &Cx) -> &'static [Key<Side, &'static str>] {
    if cx.editor.viewer.shows_hardness_map() {
        return &[
            (First, true, "harder"),
            (First, false, "no harder"),
            (Second, false, "the mouse does not win"),
        ];
    }
    let game = cx.puzzle().game();
    let is_won = cx
        .navigator()
        .is_some_and(|navigator| navigator.best.from.value().winner() == Some(First));
    match (cx.editor.viewer.shown_overlay(), !game.is_plain_walk) {
        (Overlay::Starts(_), true) if game.is_solitaire => &[
            (First, false, "solvable in so many moves"),
            (Second, false, "no solution"),
        ],
        (Overlay::Starts(_), true) => &[
            (First, false, "mouse wins in so many moves"),
            (Second, false, "cat wins; ∞ is by holding out"),
        ],
        (Overlay::Starts(Piece::Cheese), _) => {
            &[(First, false, "moves from the mouse; darker is nearer")]
        }
        (Overlay::Starts(_), _) => &[(First, false, "moves to the cheese; darker is nearer")],
        (Overlay::WhatIf, true) if is_won && game.is_level() => &[
            (Second, true, "no solution"),
            (First, false, "+2 moves, or ×2 plans"),
        ],
        (Overlay::WhatIf, true) if is_won => &[
            (Second, true, "the mouse fails"),
            (First, false, "more or fewer moves"),
        ],
        (Overlay::WhatIf, true) if game.is_solitaire => &[(First, true, "there is a solution")],
        (Overlay::WhatIf, true) => &[
            (First, true, "the mouse wins"),
            (Second, false, "more or fewer moves"),
        ],
        (Overlay::WhatIf, _) if !is_won => &[(First, true, "the mouse gets through")],
        (Overlay::WhatIf, _) => &[
            (Second, true, "cut off"),
            (Second, false, "longer"),
            (First, false, "shorter"),
        ],
        _ => &[],
    }
}

pub fn show(ui: &mut Ui, cx: &Cx, (side, is_loud, text): &Key) {
    let (mut surface, (_, rect)) = (
        cx.surface(ui.painter()),
        ui.allocate_space(Vec2::splat(14.0)),
    );
    if let Some(side) = *side {
        let hues = colours::of(side);
        let fill = if *is_loud { hues.strong } else { hues.tint };
        surface.token(side, rect, fill, Pen::new(1.0, hues.strong));
    } else {
        surface.fill(rect, 0.0, colours::FLOOR);
        surface.rect(rect, 0.0, colours::SHADE, Pen::new(1.0, cx.palette.muted));
    }
    widgets::note(ui, text);
    ui.add_space(8.0);
}
