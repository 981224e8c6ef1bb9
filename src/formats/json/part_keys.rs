//! The keys of a board with parts, however they are quoted.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::keys::Key;
use super::record::Record;
use crate::base::grid::{Cell, Edge};
use crate::base::limits::{self, SetupError};
use crate::board::Cat;
use crate::board::parts::{Mind, Part};
use crate::formats::error::ReadError;
use crate::formats::gates::Gates;
use crate::formats::scanning::literal::{self, Lexer};
use crate::formats::scanning::source::Source;
use crate::games::level::Level;

type Pairs = Vec<[[u16; 2]; 2]>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct JsonCat {
    at: Option<[u16; 2]>,
    mind: String,
    jump: serde_json::Number,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Need {
    Any,
    All,
}

fn cell([row, col]: [u16; 2]) -> Cell {
    Cell::new(row, col)
}

pub fn pair(Cell { row, col }: Cell) -> [u16; 2] {
    [row, col]
}

impl<'a> Record<'a> {
    pub fn has_parts(&self) -> bool {
        self.values().any(|(key, _)| key.is_of_a_part())
    }

    /// Whether the list of cats is there, and empty.
    pub fn has_no_cats(&self) -> bool {
        let is_empty = |list| {
            Lexer::new(list)
                .map(|token| token.text)
                .take(2)
                .eq(["[", "]"])
        };
        self.get(Key::Cats).is_some_and(is_empty)
    }

    /// A key's value, with its text.
    fn part<T: DeserializeOwned>(
        &self,
        source: &Source,
        key: Key,
    ) -> Result<Option<(T, &'a str)>, ReadError> {
        let Some(text) = self.get(key) else {
            return Ok(None);
        };
        let expected = match key {
            Key::Tiles => "a list of rows",
            Key::Cats => r#"a list such as [{"at":[2,4],"mind":"across","jump":2}]"#,
            Key::GatesOpen => "true or false",
            Key::Crates | Key::Pinned => "a list of cells, such as [[1,0],[2,0]]",
            Key::Cheeses => r#""any" or "all""#,
            _ => "a list of pairs of cells, such as [[[1,0],[2,0]]]",
        };
        let value: Option<T> = serde_json::from_str(&literal::as_json(text))
            .map_err(|_| source.syntax(text, format!("{} must be {expected}", key.name())))?;
        Ok(value.map(|value| (value, text)))
    }

    /// A list of cells, with its text.
    pub fn cells(
        &self,
        source: &Source,
        key: Key,
    ) -> Result<Option<(Vec<Cell>, &'a str)>, ReadError> {
        let pairs = self.part::<Vec<[u16; 2]>>(source, key)?;
        Ok(pairs.map(|(pairs, at)| (pairs.into_iter().map(cell).collect(), at)))
    }

    pub fn add_parts(&self, mut level: Level, source: &Source) -> Result<Level, ReadError> {
        if !self.has_parts() && level.is_chase() {
            return Ok(level);
        }
        let board = &mut level.board;
        if let Some((rows, at)) = self.part::<Vec<String>>(source, Key::Tiles)? {
            board
                .set_tiles(&rows)
                .and_then(|()| board.check())
                .map_err(|error| source.error(at, error))?;
        }
        for (key, part) in [
            (Key::Fences, Part::Fence),
            (Key::Gates, Part::Gate),
            (Key::OpenGates, Part::OpenGate),
        ] {
            if let Some((pairs, at)) = self.part::<Pairs>(source, key)? {
                let pairs = Vec::from_iter(pairs.into_iter().map(|pair| pair.map(cell)));
                board
                    .add_edges(part, &pairs)
                    .map_err(|error| source.error(at, error))?;
            }
        }
        if let Some((true, _)) = self.part(source, Key::GatesOpen)? {
            board.set_gates(true);
        }
        if let Some((cells, at)) = self.cells(source, Key::Crates)? {
            board
                .add_crates(&cells)
                .map_err(|error| source.error(at, error))?;
        }
        level.needs_all = matches!(self.part(source, Key::Cheeses)?, Some((Need::All, _)));
        match self.part::<Vec<JsonCat>>(source, Key::Cats)? {
            Some((cats, at)) if level.is_chase() => {
                let cats: Result<_, _> = cats.into_iter().map(JsonCat::into_cat).collect();
                cats.and_then(|cats| level.with_listed_cats(cats))
                    .map_err(|error| source.error(at, error))
            }
            _ => level
                .checked()
                .map_err(|error| source.error(self.at, error)),
        }
    }
}

impl JsonCat {
    fn into_cat(self) -> Result<Cat, SetupError> {
        let unknown = || {
            SetupError::conflict(format!(
                "a cat's mind is clever, across or down, not \"{:.20}\"",
                self.mind
            ))
        };
        Ok(Cat {
            at: self.at.map(cell),
            mind: Mind::named(&self.mind).ok_or_else(unknown)?,
            jump: limits::CAT_JUMP.parse(&self.jump.to_string())?,
        })
    }
}

/// The keys as they are written.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WrittenParts {
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<Vec<String>>,
    cats: Vec<JsonCat>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fences: Pairs,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    gates: Pairs,
    #[serde(skip_serializing_if = "Option::is_none")]
    gates_open: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    open_gates: Pairs,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    crates: Vec<[u16; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cheeses: Option<Need>,
}

impl WrittenParts {
    pub fn of(level: &Level) -> Self {
        let board = &level.board;
        let gates = Gates::of(board);
        let edges = |edges: Vec<Edge>| edges.iter().map(|edge| edge.cells().map(pair)).collect();
        let cat = |cat: &Cat| JsonCat {
            at: cat.at.map(pair),
            mind: cat.mind.key().into(),
            jump: cat.jump.into(),
        };
        Self {
            tiles: (!board.tiles.is_empty()).then(|| board.tile_rows()),
            cats: board.cats.iter().map(cat).collect(),
            fences: edges(board.edges_with(Part::Fence).collect()),
            gates: edges(gates.listed),
            gates_open: gates.are_open,
            open_gates: edges(gates.open),
            crates: board.crates.iter().copied().map(pair).collect(),
            cheeses: (board.cheeses.len() > 1).then_some(if level.needs_all {
                Need::All
            } else {
                Need::Any
            }),
        }
    }
}
