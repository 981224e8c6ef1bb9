//! What the commands' lines of JSON have in common.

use serde::Serialize;

use super::input;
use crate::base::text;
use crate::explain::describe;
use crate::formats::Found;
use crate::solver::game::{Game, Move, Value};

/// The keys that give a [`Value`].
#[derive(Serialize)]
#[serde(untagged)]
pub enum Verdict {
    Contest {
        winner: Option<&'static str>,
        plies: Option<u32>,
    },
    Maze {
        reachable: bool,
        steps: Option<u32>,
    },
}

impl Verdict {
    pub fn new(game: &Game, value: Value) -> Self {
        let plies = value.plies();
        if game.has_opponent() {
            let winner = value.winner().map(|side| describe::short_side(game, side));
            Self::Contest { winner, plies }
        } else {
            Self::Maze {
                reachable: plies.is_some(),
                steps: plies,
            }
        }
    }
}

/// A [`Move`], as `[row, column]` or the number picked.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Play {
    To(u16, u16),
    Pick(u16),
}

impl From<Move> for Play {
    fn from(play: Move) -> Self {
        match play {
            Move::To(cell) => Self::To(cell.row, cell.col),
            Move::Pick(number) => Self::Pick(number),
        }
    }
}

/// The line about one puzzle: a command's own `keys`, between those that every answer has.
pub fn answer(found: &Found, keys: impl Serialize) -> Vec<u8> {
    #[derive(Serialize)]
    struct Answer<'a, Keys> {
        game: &'static str,
        #[serde(flatten)]
        keys: Keys,
        #[serde(skip_serializing_if = "str::is_empty")]
        title: &'a str,
        warnings: Vec<String>,
    }
    line(&Answer {
        game: found.entry.puzzle.game().key,
        keys,
        title: &found.entry.title,
        warnings: input::warnings(found).collect(),
    })
}

/// It also escapes what JSON may hold raw but a terminal would obey.
pub fn line(value: &impl Serialize) -> Vec<u8> {
    let mut json = serde_json::to_string(value).expect("strings and numbers always serialise");
    while let Some(letter) = json.chars().find(|&letter| text::is_unsafe(letter)) {
        json = json.replace(letter, &format!("\\u{:04x}", u32::from(letter)));
    }
    json.push('\n');
    json.into_bytes()
}
