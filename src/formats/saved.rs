//! Pounce's own file: a versioned pack in RON.
//!
//! The types here are the format. They are kept apart from the puzzle types so that a change to
//! those cannot change what is on disk.

mod writer;

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use ron::error::SpannedError;
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::Deserialize;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};

use super::error::{Cause, Place, ReadError};
use super::found::{Finds, Found};
use super::literal::{Lexeme, Lexer};
use super::options::ReadOptions;
use super::source::Source;
use crate::base::grid::Cell;
use crate::base::limits::{self, SetupError};
use crate::engine::board::Board;
use crate::games::chase::{Chase, RuleSet};
use crate::games::maze::Maze;
use crate::games::numbers::{Numbers, Overshoot};
use crate::games::puzzle::Puzzle;
use crate::pack::{Credits, Entry};

/// Version 2 only adds fields: a pack's title and author, and a puzzle's lesson and locked cells. So
/// a file of version 1 needs no migration.
const LATEST_VERSION: u32 = 2;

#[derive(Deserialize)]
#[serde(rename = "Pack", deny_unknown_fields)]
struct SavedPack<'a> {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    title: Option<String>,
    author: Option<String>,
    #[serde(borrow)]
    puzzles: AtMost<&'a RawValue, { limits::PUZZLES }>,
}

#[derive(Deserialize)]
#[serde(rename = "Puzzle", deny_unknown_fields)]
struct SavedEntry {
    #[serde(default)]
    title: String,
    #[serde(default)]
    notes: String,
    game: SavedGame,
    lesson: Option<String>,
    /// A row for each row of the board, with `#` for a locked cell.
    locked: Option<AtMost<String, 64>>,
}

#[derive(Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
enum SavedGame {
    Chase {
        grid: AtMost<String, 64>,
        mouse_jump: i64,
        cat_jump: i64,
        #[serde(default = "usual_turn_limit")]
        turn_limit: i64,
    },
    Maze {
        grid: AtMost<String, 8192>,
        /// Only for a mouse on a wall or a cheese, which the grid cannot show.
        #[serde(default)]
        start: Option<(u16, u16)>,
    },
    Numbers {
        pool: AtMost<i64, 32>,
        target: i64,
        #[serde(default)]
        overshoot: SavedOvershoot,
        #[serde(default)]
        reuse: bool,
    },
}

#[derive(Default, Deserialize)]
#[serde(rename = "Overshoot")]
enum SavedOvershoot {
    #[default]
    Wins,
    Loses,
}

fn usual_turn_limit() -> i64 {
    RuleSet::default().turn_limit.into()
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
struct AtMost<T, const LIMIT: usize>(Vec<T>);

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

fn ron() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Whether the text opens, after any comments, with a RON struct that has a named field.
pub(super) fn recognises(text: &str) -> bool {
    let mut tokens = Lexer::new(text).skip_while(|token| token.text == "Pack");
    let opens = tokens.next().is_some_and(|token| token.text == "(");
    opens
        && tokens.next().is_none_or(|token| token.kind == Lexeme::Word)
        && tokens.next().is_none_or(|token| token.text == ":")
}

pub(super) struct Saved {
    pub puzzles: Finds,
    pub credits: Credits,
}

/// Each puzzle is parsed by itself, so that a fault in one does not hide the others.
pub(super) fn read(source: &Source, options: &ReadOptions) -> Result<Saved, ReadError> {
    let pack: SavedPack = ron()
        .from_str(source.text)
        .map_err(|error| syntax_error(Place::START, &error))?;
    let check_version = |text: &str, fields: [(&str, bool); 2]| match fields
        .into_iter()
        .find(|&(_, is_there)| is_there && pack.version < 2)
    {
        Some((name, _)) => Err(source.syntax(
            value_of(text, name),
            format!("format version 1 has no `{name}` here; write `version: 2`"),
        )),
        None => Ok(()),
    };
    check_version(
        source.text,
        [
            ("title", pack.title.is_some()),
            ("author", pack.author.is_some()),
        ],
    )?;
    let read_entry = |raw: &RawValue| {
        let text = raw.trim().get_ron();
        let place = source.place(text);
        let saved: SavedEntry = ron()
            .from_str(text)
            .map_err(|error| syntax_error(place, &error))?;
        let puzzle = saved
            .game
            .into_puzzle()
            .map_err(|error| source.error(faulty_part(text, &error), error))?;
        check_version(
            text,
            [
                ("lesson", saved.lesson.is_some()),
                ("locked", saved.locked.is_some()),
            ],
        )?;
        let mut entry = Entry {
            notes: saved.notes,
            ..Entry::new(saved.title, puzzle)
        };
        if let Some(lesson) = saved.lesson {
            entry.lesson =
                Arc::new(lesson.parse().map_err(|error| {
                    source.syntax(value_of(text, "lesson"), format!("{error}"))
                })?);
        }
        if let Some(AtMost(rows)) = saved.locked {
            let fits = |locks: &Maze| {
                entry.puzzle.board().is_some_and(|board| {
                    locks.board == Board::with_walls(locks.board.walls.clone())
                        && board.size() == locks.board.size()
                })
            };
            let misfit = || {
                source.syntax(
                    value_of(text, "locked"),
                    "`locked` needs a row of . and # for each row of the board, as long as it",
                )
            };
            let locks = Maze::new(&rows).ok().filter(fits).ok_or_else(misfit)?;
            entry.set_locked(locks.board.walls);
        }
        Ok(Found::new(entry, Some(place)))
    };
    let entries = pack
        .puzzles
        .0
        .iter()
        .map(|raw| options.control.check().map(|()| read_entry(raw)));
    Ok(Saved {
        puzzles: entries.collect::<Result<_, _>>().map_err(Cause::from)?,
        credits: Credits {
            title: pack.title.unwrap_or_default(),
            author: pack.author.unwrap_or_default(),
        },
    })
}

/// The text from the value of a field on.
fn value_of<'a>(text: &'a str, field: &str) -> &'a str {
    let mut tokens =
        Lexer::new(text).skip_while(|token| (token.kind, token.text) != (Lexeme::Word, field));
    tokens.nth(2).map_or(text, |value| value.text)
}

fn syntax_error(origin: Place, error: &SpannedError) -> ReadError {
    let place = origin.plus(Place {
        line: error.span.start.line,
        column: error.span.start.col,
    });
    ReadError::new(Some(place), Cause::Syntax(error.code.to_string()))
}

/// The row of an entry's grid that an error is about, or else the entry.
fn faulty_part<'a>(entry: &'a str, error: &SetupError) -> &'a str {
    let grid =
        Lexer::new(entry).skip_while(|token| (token.kind, token.text) != (Lexeme::Word, "grid"));
    let row = error
        .row()
        .and_then(|row| grid.filter(|token| token.kind == Lexeme::Text).nth(row));
    row.map_or(entry, |row| row.text)
}

impl SavedGame {
    fn into_puzzle(self) -> Result<Puzzle, SetupError> {
        Ok(match self {
            Self::Chase {
                grid,
                mouse_jump,
                cat_jump,
                turn_limit,
            } => {
                let chase = Chase::new(
                    &grid.0,
                    limits::CAT_JUMP.check(cat_jump)?,
                    limits::MOUSE_JUMP.check(mouse_jump)?,
                )?;
                chase
                    .with_turn_limit(limits::TURN_LIMIT.check(turn_limit)?)?
                    .into()
            }
            Self::Maze { grid, start } => {
                let maze = Maze::new(&grid.0)?;
                match (maze.start(), start.map(|(row, col)| Cell::new(row, col))) {
                    (Some(first), Some(second)) if first != second => {
                        return Err(SetupError::Twice {
                            piece: "start",
                            first,
                            second,
                        });
                    }
                    (_, Some(start)) => maze.with_start(start)?.into(),
                    (_, None) => maze.into(),
                }
            }
            Self::Numbers {
                pool,
                target,
                overshoot,
                reuse,
            } => {
                let pool = pool
                    .0
                    .into_iter()
                    .map(|card| limits::CARD.check(card))
                    .collect::<Result<Vec<_>, _>>()?;
                let overshoot = if matches!(overshoot, SavedOvershoot::Wins) {
                    Overshoot::Wins
                } else {
                    Overshoot::Loses
                };
                Numbers::new(&pool, limits::TARGET.check(target)?)?
                    .with_overshoot(overshoot)
                    .with_reuse(reuse)
                    .into()
            }
        })
    }
}

pub use writer::{frame_size, size, write, write_checked};

/// Whether a saved file has comments, which are lost when it is written again.
pub fn has_comments(bytes: &[u8]) -> bool {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if !text.contains('/') {
        return false;
    }
    let (mut is_in_string, mut letters) = (false, text.bytes());
    while let Some(letter) = letters.next() {
        match letter {
            b'"' => is_in_string = !is_in_string,
            b'\\' => drop(letters.next()),
            b'/' if !is_in_string => return true,
            _ => {}
        }
    }
    false
}
