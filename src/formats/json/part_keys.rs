//! The keys of a board with parts, however they are quoted.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::record::Record;
use crate::base::grid::Cell;
use crate::base::limits::{self, SetupError};
use crate::board::Cat;
use crate::board::parts::Mind;
use crate::formats::error::ReadError;
use crate::formats::keys::Key;
use crate::formats::parts::{EDGES, Fault, Parts};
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

    fn part<T: DeserializeOwned>(&self, source: &Source, key: Key) -> Result<Option<T>, ReadError> {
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
        serde_json::from_str(&literal::as_json(text))
            .map_err(|_| source.syntax(text, format!("{} must be {expected}", key.name())))
    }

    pub fn cells(&self, source: &Source, key: Key) -> Result<Vec<Cell>, ReadError> {
        let pairs: Option<Vec<_>> = self.part(source, key)?;
        Ok(pairs.into_iter().flatten().map(cell).collect())
    }

    /// An error, placed at the value of a key.
    pub fn error(&self, source: &Source, key: Option<Key>, error: SetupError) -> ReadError {
        source.error(key.and_then(|key| self.get(key)).unwrap_or(self.at), error)
    }

    pub fn add_parts(&self, level: Level, source: &Source) -> Result<Level, ReadError> {
        if !self.has_parts() && level.is_chase() {
            return Ok(level);
        }
        let [fences, gates, open_gates] = EDGES.map(|(key, _)| {
            let pairs = self.part::<Pairs>(source, key)?.into_iter().flatten();
            Ok::<_, ReadError>(pairs.map(|pair| pair.map(cell)).collect())
        });
        let cats = self.part::<Vec<JsonCat>>(source, Key::Cats)?;
        let cats = cats.map(|cats| cats.into_iter().map(JsonCat::into_cat).collect());
        let parts = Parts {
            tiles: self.part(source, Key::Tiles)?,
            edges: [fences?, gates?, open_gates?],
            gates_open: self.part(source, Key::GatesOpen)?,
            crates: self.cells(source, Key::Crates)?,
            needs_all: Some(matches!(self.part(source, Key::Cheeses)?, Some(Need::All))),
            cats: cats
                .transpose()
                .map_err(|error| self.error(source, Some(Key::Cats), error))?,
        };
        parts
            .add_to(level)
            .map_err(|Fault(key, error)| self.error(source, key, error))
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
        let parts = Parts::of(level);
        let [fences, gates, open_gates] = parts
            .edges
            .map(|edges| edges.iter().map(|edge| edge.map(pair)).collect());
        let cat = |cat: Cat| JsonCat {
            at: cat.at.map(pair),
            mind: cat.mind.key().into(),
            jump: cat.jump.into(),
        };
        Self {
            tiles: parts.tiles,
            cats: parts.cats.into_iter().flatten().map(cat).collect(),
            fences,
            gates,
            gates_open: parts.gates_open,
            open_gates,
            crates: parts.crates.into_iter().map(pair).collect(),
            cheeses: parts
                .needs_all
                .map(|all| if all { Need::All } else { Need::Any }),
        }
    }
}
