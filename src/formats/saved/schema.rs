//! The types that are the saved file. They are kept apart from the puzzle types so that a change to
//! those cannot change what is on disk.

use std::fmt;
use std::marker::PhantomData;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use ron::value::RawValue;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::base::limits;
use crate::board::parts::Mind;
use crate::board::{MOST_CATS, MOST_CRATES};
use crate::games::numbers::Overshoot;

/// Each version only adds fields, so an older file needs no migration.
const LATEST_VERSION: u32 = 5;

pub fn ron() -> ron::Options {
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    ron::Options::default().with_default_extension(extensions)
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Pack", deny_unknown_fields)]
pub struct SavedPack<Entry> {
    #[serde(deserialize_with = "known_version")]
    pub version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
    pub puzzles: AtMost<Entry, { limits::PUZZLES }>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Puzzle", deny_unknown_fields)]
pub struct SavedEntry {
    #[serde(default)]
    pub title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub notes: String,
    pub game: SavedGame,
    /// A row for each row of the board, with `#` for a locked cell.
    #[serde(
        skip_serializing_if = "Option::is_none",
        serialize_with = "under_the_grid"
    )]
    pub locked: Option<AtMost<String, 8192>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lesson: Option<String>,
    /// The names of its cells, with spaces between.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pinned: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
pub enum SavedGame {
    Chase(SavedBoard),
    Maze(SavedBoard),
    Numbers {
        #[serde(serialize_with = "on_one_line")]
        pool: AtMost<i64, 32>,
        target: i64,
        #[serde(default, with = "SavedOvershoot")]
        overshoot: Overshoot,
        #[serde(default)]
        reuse: bool,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board", deny_unknown_fields)]
pub struct SavedBoard {
    pub grid: AtMost<String, 8192>,
    /// Only for a maze's mouse on a wall or a cheese, which the grid cannot show.
    #[serde(default, deserialize_with = "pair")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<(u16, u16)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tiles: Option<AtMost<String, SIDE>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "on_one_line")]
    pub fences: Option<SavedEdges>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "on_one_line")]
    pub gates: Option<SavedEdges>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gates_open: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "on_one_line")]
    pub open_gates: Option<SavedEdges>,
    /// Each as its cell: `b3`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "on_one_line")]
    pub crates: Option<AtMost<String, MOST_CRATES>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cheeses: Option<SavedNeed>,
    /// In place of `cat_jump` and the grid's `C`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "on_one_line")]
    pub cats: Option<AtMost<SavedCat, MOST_CATS>>,
    /// Only a plain maze lacks it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mouse_jump: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cat_jump: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_limit: Option<i64>,
}

/// Each as its two cells: `b3-c3`.
type SavedEdges = AtMost<String, { 2 * SIDE * SIDE }>;

const SIDE: usize = limits::SIDE_WITH_PARTS.max as usize;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Cat", deny_unknown_fields)]
pub struct SavedCat {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<String>,
    #[serde(with = "SavedMind")]
    pub mind: Mind,
    pub jump: i64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Mind", rename = "Mind")]
enum SavedMind {
    Clever,
    Across,
    Down,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "Cheeses")]
pub enum SavedNeed {
    Any,
    All,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Overshoot", rename = "Overshoot")]
enum SavedOvershoot {
    Wins,
    Loses,
}

fn on_one_line<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    let config = PrettyConfig::new().compact_arrays(true);
    let text = ron().to_string_pretty(value, config.compact_structs(true));
    as_written(&text.map_err(serde::ser::Error::custom)?, serializer)
}

/// The locked cells line up with the rows of the grid, which lies a level deeper.
fn under_the_grid<S: Serializer>(
    rows: &Option<AtMost<String, 8192>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let rows = rows.iter().flat_map(|rows| &rows.0);
    let lines: String = rows.map(|row| format!("{:20}\"{row}\",\n", "")).collect();
    as_written(&format!("[\n{lines}{:12}]", ""), serializer)
}

fn as_written<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    RawValue::from_ron(text)
        .map_err(serde::ser::Error::custom)?
        .serialize(serializer)
}

/// `UNWRAP_VARIANT_NEWTYPES` would refuse `Some((1, 2))`, which is how RON usually has it.
fn pair<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<(u16, u16)>, D::Error> {
    let usual = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let pair = usual.from_str(<&RawValue>::deserialize(deserializer)?.get_ron());
    pair.map_err(|error| D::Error::custom(error.code))
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        known @ 1..=LATEST_VERSION => Ok(known),
        0 => Err(D::Error::custom("there is no format version 0")),
        newer => Err(D::Error::custom(format!(
            "format version {newer} is from a newer Pounce; this one reads up to version {LATEST_VERSION}"
        ))),
    }
}

/// A list that is refused as soon as it passes its limit, rather than once it is in memory.
#[derive(Serialize)]
#[serde(transparent)]
pub struct AtMost<T, const LIMIT: usize>(pub Vec<T>);

impl<'de, T: Deserialize<'de>, const LIMIT: usize> Deserialize<'de> for AtMost<T, LIMIT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Items<T, const LIMIT: usize>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>, const LIMIT: usize> Visitor<'de> for Items<T, LIMIT> {
            type Value = Vec<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
                let mut items = Vec::new();
                while let Some(item) = list.next_element()? {
                    if items.len() == LIMIT {
                        return Err(A::Error::custom(format!(
                            "this list is longer than the limit of {LIMIT}"
                        )));
                    }
                    items.push(item);
                }
                Ok(items)
            }
        }

        deserializer
            .deserialize_seq(Items::<T, LIMIT>(PhantomData))
            .map(Self)
    }
}
