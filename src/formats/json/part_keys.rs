//! The keys of a board with parts, however they are quoted.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::grid::Cell;
use crate::base::limits::{self, SetupError};
use crate::board::Board;
use crate::board::Cat;
use crate::board::parts::{Mind, Part};
use crate::formats::error::ReadError;
use crate::formats::scanning::literal;
use crate::formats::scanning::source::Source;
use crate::games::chase::Chase;
use crate::games::maze::Maze;

/// Each key, and what its value must be.
pub const KEYS: [(&str, &str); 6] = [
    ("tiles", "a list of rows"),
    (
        "cats",
        r#"a list such as [{"at":[2,4],"mind":"across","jump":2}]"#,
    ),
    (
        "fences",
        "a list of pairs of cells, such as [[[1,0],[2,0]]]",
    ),
    ("gates", "a list of pairs of cells, such as [[[1,0],[2,0]]]"),
    ("gatesOpen", "true or false"),
    ("cheeses", r#""any" or "all""#),
];

type Pairs = Vec<[[u16; 2]; 2]>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct JsonCat {
    at: Option<[u16; 2]>,
    mind: String,
    jump: serde_json::Number,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Need {
    Any,
    All,
}

/// The text of each key's value.
#[derive(Clone, Debug, Default)]
pub struct PartKeys<'a>([Option<&'a str>; KEYS.len()]);

fn cell([row, col]: [u16; 2]) -> Cell {
    Cell::new(row, col)
}

impl<'a> PartKeys<'a> {
    /// Where a key's value goes, if it is one of these.
    pub fn slot(
        &mut self,
        is_named: impl Fn(&str) -> bool,
    ) -> Option<(&'static str, &mut Option<&'a str>)> {
        let index = KEYS.iter().position(|(name, _)| is_named(name))?;
        Some((KEYS[index].0, &mut self.0[index]))
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        KEYS.iter()
            .zip(&self.0)
            .filter_map(|((name, _), value)| value.map(|_| *name))
    }

    pub fn values(&self) -> impl Iterator<Item = &'a str> {
        self.0.into_iter().flatten()
    }

    pub fn has_cats(&self) -> bool {
        self.0[1].is_some_and(|value| value != "null")
    }

    /// A key's value, with its text.
    fn get<T: DeserializeOwned>(
        &self,
        source: &Source,
        key: &str,
    ) -> Result<Option<(T, &'a str)>, ReadError> {
        let index = KEYS
            .iter()
            .position(|(name, _)| *name == key)
            .expect("a known key");
        let Some(text) = self.0[index] else {
            return Ok(None);
        };
        let refusal = |_| source.syntax(text, format!("{key} must be {}", KEYS[index].1));
        Ok(serde_json::from_str::<Option<T>>(&literal::as_json(text))
            .map_err(refusal)?
            .map(|value| (value, text)))
    }

    /// Whether the list of cats is there, and empty.
    pub fn has_no_cats(&self) -> bool {
        self.0[1].is_some_and(|value| serde_json::from_str::<[(); 0]>(value).is_ok())
    }

    /// Adds the tiles and edges. Returns whether the mouse needs all the cheeses.
    fn add_to(&self, board: &mut Board, source: &Source) -> Result<bool, ReadError> {
        if let Some((rows, at)) = self.get::<Vec<String>>(source, "tiles")? {
            board
                .set_tiles(&rows)
                .and_then(|()| board.check())
                .map_err(|error| source.error(at, error))?;
        }
        for part in [Part::Fence, Part::Gate] {
            if let Some((pairs, at)) = self.get::<Pairs>(source, part.facts().plural)? {
                let pairs = Vec::from_iter(pairs.into_iter().map(|pair| pair.map(cell)));
                board
                    .add_edges(part, &pairs)
                    .map_err(|error| source.error(at, error))?;
            }
        }
        board.gates_open = self
            .get(source, "gatesOpen")?
            .is_some_and(|(are_open, _)| are_open);
        let need = self.get::<Need>(source, "cheeses")?;
        Ok(need.is_some_and(|(need, _)| need == Need::All))
    }

    pub fn add_to_chase(&self, mut chase: Chase, source: &Source) -> Result<Chase, ReadError> {
        if self.names().next().is_none() {
            return Ok(chase);
        }
        chase.needs_all = self.add_to(&mut chase.board, source)?;
        let Some((cats, at)) = self.get::<Vec<JsonCat>>(source, "cats")? else {
            return Ok(chase.tidied());
        };
        let cats: Result<_, _> = cats.into_iter().map(JsonCat::into_cat).collect();
        cats.and_then(|cats| chase.with_listed_cats(cats))
            .map_err(|error| source.error(at, error))
    }

    /// `at` is the whole object.
    pub fn add_to_maze(
        &self,
        mut maze: Maze,
        source: &Source,
        at: &str,
    ) -> Result<Maze, ReadError> {
        maze.needs_all = self.add_to(&mut maze.board, source)?;
        maze.checked().map_err(|error| source.error(at, error))
    }
}

impl JsonCat {
    fn into_cat(self) -> Result<Cat, SetupError> {
        let unknown = || SetupError::Conflict {
            why: format!(
                "a cat's mind is clever, across or down, not \"{:.20}\"",
                self.mind
            ),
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
    #[serde(skip_serializing_if = "Option::is_none")]
    cheeses: Option<Need>,
}

impl WrittenParts {
    pub fn of(board: &Board, needs_all: bool) -> Self {
        let pair = |Cell { row, col }| [row, col];
        let edges = |part| {
            board
                .edges_with(part)
                .map(|edge| edge.cells().map(pair))
                .collect()
        };
        let cat = |cat: &Cat| JsonCat {
            at: cat.at.map(pair),
            mind: cat.mind.key().into(),
            jump: cat.jump.into(),
        };
        Self {
            tiles: (!board.tiles.is_empty()).then(|| board.tile_rows()),
            cats: board.cats.iter().map(cat).collect(),
            fences: edges(Part::Fence),
            gates: edges(Part::Gate),
            gates_open: board.has(Part::Gate).then_some(board.gates_open),
            cheeses: (board.cheeses.len() > 1).then_some(if needs_all {
                Need::All
            } else {
                Need::Any
            }),
        }
    }
}
