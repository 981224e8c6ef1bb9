//! The marks of a map on the board: one for each place where a change has something to say.

use crate::base::grid::Cell;
use crate::explain::difficulty::Rating;
use crate::games::maps::{Map, Overlay};
use crate::picture::figure;
use crate::solver::game::{Game, Side, Value};
use crate::ui::context::Cx;

pub struct Token {
    /// Who would win.
    pub side: Side,
    pub is_loud: bool,
    pub text: String,
}

/// A place of a map for edges is one of the board spread out.
pub fn tokens(cx: &Cx) -> Vec<(Cell, Token)> {
    let analysis = cx.editor.viewer.shown();
    let (Some(map), Some(navigator)) = (analysis.map(), cx.navigator()) else {
        return Vec::new();
    };
    let (now, game) = (navigator.best.from.value(), navigator.best.from.game());
    let is_what_if = cx.editor.viewer.shown_overlay() == Overlay::WhatIf;
    let plans_now = analysis
        .rating()
        .and_then(|rating| rating.measures)
        .map(|measures| measures.plans);
    let token = |place: Cell| match map {
        Map::Values(map) if is_what_if => effect(game, now, map[place]?),
        Map::Values(map) => start(game, map[place]?, cx.view.horizon),
        Map::Counts(map) => {
            let (value, plans) = map[place]?;
            effect(game, now, value).or_else(|| other_plans(plans_now?, plans))
        }
        Map::Hardness(map) => hardness(analysis.rating()?, map[place]?, is_what_if),
        _ => None,
    };
    let size = match map {
        Map::Values(map) => map.size(),
        Map::Counts(map) => map.size(),
        Map::Hardness(map) => map.size(),
        _ => return Vec::new(),
    };
    size.cells()
        .filter_map(|place| Some((place, token(place)?)))
        .collect()
}

fn winner(value: Value) -> Side {
    value.winner().unwrap_or(Side::Second)
}

fn start(game: &Game, value: Value, horizon: Option<u32>) -> Option<Token> {
    let is_within = |horizon| {
        value
            .plies()
            .is_some_and(|plies| game.moves_in(plies) <= horizon)
    };
    horizon.is_none_or(is_within).then(|| Token {
        side: winner(value),
        is_loud: false,
        text: figure(game, value, Side::First),
    })
}

/// A new winner with its length, or by how much the old winner's length changes.
fn effect(game: &Game, now: Value, then: Value) -> Option<Token> {
    let (side, is_loud) = (winner(then), winner(then) != winner(now));
    if then == now || !is_loud && game.is_solitaire && side == Side::Second {
        return None;
    }
    let text = match [now, then].map(|value| game.winner_moves(value, Side::First)) {
        [Some(now), Some(then)] if !is_loud && then > now => format!("+{}", then - now),
        [Some(now), Some(then)] if !is_loud && then < now => format!("−{}", now - then),
        _ => figure(game, then, Side::First),
    };
    Some(Token {
        side,
        is_loud,
        text,
    })
}

fn other_plans(now: u64, then: u64) -> Option<Token> {
    (then != now && then > 0).then(|| Token {
        side: Side::First,
        is_loud: false,
        text: if then > 99 {
            "×99+".into()
        } else {
            format!("×{then}")
        },
    })
}

/// What makes the puzzle harder stands out.
fn hardness(rating: &Rating, then: Option<u32>, only_changes: bool) -> Option<Token> {
    (!only_changes || then != rating.hardness).then(|| Token {
        side: if then.is_some() {
            Side::First
        } else {
            Side::Second
        },
        is_loud: then > rating.hardness.or(Some(0)),
        text: then.map_or(String::new(), |figure| figure.to_string()),
    })
}
