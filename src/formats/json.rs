//! JSON and JSON Lines, with LeetCode's names for things.

pub mod keys;
pub mod part_keys;
pub mod record;

use std::borrow::Cow;
use std::fmt;

use keys::{Key, is_spelling_of, misspelling};
use part_keys::WrittenParts;
use record::Record;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::error::{Cause, Place, ReadError};
use super::found::Finds;
use super::note::Note;
use super::options::ReadOptions;
use super::prose::names_a_rule;
use super::scanning::source::Source;
use super::stated_roles;
use crate::base::grid::Cell;
use crate::base::{limits, text};
use crate::games::Kind;
use crate::games::numbers::Overshoot;
use crate::games::puzzle::Puzzle;
use crate::pack::Entry;

/// The keys of Pounce's own answers. They say nothing of the rules, so an answer may be fed back in.
const ANSWER_KEYS: [&str; 14] = [
    "game",
    "winner",
    "plies",
    "moves",
    "line",
    "reachable",
    "steps",
    "route",
    "surprises",
    "difficulty",
    "ideas",
    "values",
    "warnings",
    "error",
];
/// These cannot change the answer, whatever their values.
const IDLE_KEYS: &str = "id par name author date version tags level index number seed size width height rows cols columns \
    expect expected output answer solution lesson";
const MOST_NAMED_KEYS: usize = 8;

/// Whether the text opens with an object that has a quoted key, alone or in an array.
pub(super) fn recognises(text: &str) -> bool {
    let object = text
        .strip_prefix('[')
        .unwrap_or(text)
        .trim_start()
        .strip_prefix('{')
        .map(str::trim_start);
    let after_key = object.and_then(|object| object.strip_prefix('"')?.split_once('"'));
    after_key.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
        || object.is_some_and(|object| object.starts_with('}'))
}

/// Reads objects that follow each other, or that fill one array. The keys that are passed over get one warning.
pub(super) fn read(source: &Source, options: &ReadOptions) -> Result<Finds, ReadError> {
    let mut unknown = Vec::new();
    let mut finds = read_objects(source, options, &mut unknown)?;
    if !unknown.is_empty()
        && let Some(found) = finds.iter_mut().flatten().next()
    {
        let keys = text::list(
            unknown
                .iter()
                .map(|key| format!("\"{}\"", text::excerpt(key, 40))),
        );
        let more = if unknown.len() == MOST_NAMED_KEYS {
            ", among others"
        } else {
            ""
        };
        found.notes.push(Note::remark(format!(
            "passed over what Pounce has no rule for in this file: {keys}{more}"
        )));
    }
    Ok(finds)
}

/// After a syntax error it goes on at the next line that opens an object.
fn read_objects<'a>(
    source: &Source<'a>,
    options: &ReadOptions,
    unknown: &mut Vec<Cow<'a, str>>,
) -> Result<Finds, ReadError> {
    let text = source.text.trim();
    let (mut rest, in_array) = text
        .strip_prefix('[')
        .map_or((text, false), |inside| (inside, true));
    let mut finds = Vec::new();
    // After a fault, an object ends where the next line opens one. A line that is cut after a colon
    // would otherwise take all later lines for its value.
    let mut boundary: Option<usize> = None;
    let next_object = |rest: &str| rest.find("\n{").map_or(0, |length| rest.len() - length);
    loop {
        rest =
            rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | '\u{feff}'));
        if in_array && rest.is_empty() {
            return Err(source.syntax(rest, "the array is never closed"));
        } else if rest.is_empty() || in_array && rest == "]" {
            return Ok(finds);
        } else if finds.len() == limits::PUZZLES {
            return Err(Cause::TooMany.into());
        }
        options.control.check().map_err(Cause::from)?;
        boundary = boundary.map(|left| {
            if left < rest.len() {
                left
            } else {
                next_object(rest)
            }
        });
        let mut stream =
            serde_json::Deserializer::from_str(&rest[..rest.len() - boundary.unwrap_or(0)])
                .into_iter::<Object>();
        match stream.next() {
            Some(Ok(Object {
                mut record,
                unknown_keys,
            })) => {
                record.at = rest;
                record.is_json = true;
                let mut found = record.build(source, options);
                for (key, value) in &unknown_keys {
                    let is_idle = value.starts_with('"')
                        || *value == "null"
                        || IDLE_KEYS.split(' ').any(|idle| is_spelling_of(key, idle));
                    match &mut found {
                        Ok(found) if !is_idle || names_a_rule(key) => found.ask_about_rule(key),
                        Ok(found) => found.heed(&stated_roles::in_text(value), options),
                        Err(_) => {}
                    }
                }
                let kind = found.as_ref().map(|found| found.entry.puzzle.kind());
                let is_unused = |key: &Key| match kind {
                    Ok(Kind::Numbers) => key.is_of_a_part(),
                    Ok(Kind::Maze) => *key == Key::Cats && !record.has_no_cats(),
                    _ => false,
                };
                let unused = record.values().map(|(key, _)| key).filter(is_unused);
                for key in unknown_keys
                    .into_iter()
                    .map(|(key, _)| key)
                    .chain(unused.map(|key| key.name().into()))
                {
                    if unknown.len() < MOST_NAMED_KEYS && !unknown.contains(&key) {
                        unknown.push(key);
                    }
                }
                finds.push(found);
                rest = &rest[stream.byte_offset()..];
            }
            Some(Err(error)) => {
                let left = *boundary.insert(if in_array { 0 } else { next_object(rest) });
                let object;
                (object, rest) = rest.split_at(rest.len() - left);
                finds.push(Err(syntax_error(source, object, error)));
                if left == 0 {
                    return Ok(finds);
                }
            }
            None => return Ok(finds),
        }
    }
}

/// Parses the bad `object` again by itself, or a line that is cut short would be blamed on the next.
fn syntax_error(source: &Source, object: &str, error: serde_json::Error) -> ReadError {
    let error = serde_json::from_str::<Object>(object)
        .err()
        .unwrap_or(error);
    let place = source.place(object).plus(Place {
        line: error.line(),
        column: error.column(),
    });
    let message = error.to_string();
    let message = message
        .rsplit_once(" at line ")
        .map_or(message.as_str(), |(cause, _)| cause);
    ReadError::new(Some(place), Cause::Syntax(format!("bad JSON: {message}")))
}

struct Object<'a> {
    record: Record<'a>,
    /// Each with its value.
    unknown_keys: Vec<(Cow<'a, str>, &'a str)>,
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object {
            record: Record::new(""),
            unknown_keys: Vec::new(),
        })
    }
}

impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object that describes a puzzle")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        #[derive(Deserialize)]
        struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

        while let Some((Name(name), value)) = map.next_entry::<Name, &RawValue>()? {
            // A goal that is no cell, or a lesson that is no text, is about something else.
            let fits = |key: &Key| match key {
                Key::Goal | Key::Entrance => value.get().starts_with(['[', '{']),
                Key::Lesson => value.get().starts_with('"'),
                _ => true,
            };
            match Key::named(&name).filter(fits) {
                Some(key) if self.record.has(key) => {
                    return Err(serde::de::Error::duplicate_field(key.name()));
                }
                Some(key) => self.record.set(key, value.get()),
                None if ANSWER_KEYS.contains(&&*name) => {}
                None if let Some(slip) = misspelling(&name) => {
                    return Err(serde::de::Error::custom(slip));
                }
                None => self.unknown_keys.push((name, value.get())),
            }
        }
        Ok(self)
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Written<'a> {
    #[serde(skip_serializing_if = "str::is_empty")]
    title: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    notes: &'a str,
    #[serde(flatten)]
    puzzle: Fields<'a>,
    #[serde(skip_serializing_if = "String::is_empty")]
    lesson: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pinned: Vec<[u16; 2]>,
}

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum Fields<'a> {
    Chase {
        grid: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        cat_jump: Option<u16>,
        mouse_jump: u16,
        turn_limit: u16,
        #[serde(flatten)]
        parts: Option<WrittenParts>,
    },
    MazeWithParts {
        grid: Vec<String>,
        /// Only for a mouse that the grid cannot show.
        #[serde(skip_serializing_if = "Option::is_none")]
        start: Option<[u16; 2]>,
        mouse_jump: u16,
        #[serde(flatten)]
        parts: WrittenParts,
    },
    Maze {
        maze: Vec<Vec<u8>>,
        start: Option<[u16; 2]>,
    },
    Numbers {
        #[serde(skip_serializing_if = "Option::is_none")]
        max_choosable_integer: Option<u16>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pool: Option<&'a [u16]>,
        desired_total: u16,
        overshoot: &'a str,
        reuse: bool,
    },
}

/// A line for each entry.
pub fn write(entries: &[&Entry]) -> String {
    let line = |entry: &&Entry| {
        let written = Written {
            title: &entry.title,
            notes: &entry.notes,
            puzzle: fields(&entry.puzzle),
            lesson: entry.lesson(),
            pinned: entry.pinned.iter().copied().map(part_keys::pair).collect(),
        };
        serde_json::to_string(&written).expect("strings and numbers always serialise") + "\n"
    };
    entries.iter().map(line).collect()
}

fn fields(puzzle: &Puzzle) -> Fields<'_> {
    match puzzle {
        Puzzle::Chase(chase) => Fields::Chase {
            grid: chase.level.written_rows(),
            parts: (!chase.is_classic()).then(|| WrittenParts::of(&chase.level)),
            cat_jump: chase.is_classic().then(|| chase.cat_jump()),
            mouse_jump: chase.mouse_jump(),
            turn_limit: chase.turn_limit(),
        },
        Puzzle::Maze(maze) if !maze.is_plain() => Fields::MazeWithParts {
            grid: maze.rows(),
            start: maze
                .level
                .board
                .hidden_mouse()
                .map(|Cell { row, col }| [row, col]),
            mouse_jump: maze.level.mouse_jump,
            parts: WrittenParts::of(&maze.level),
        },
        Puzzle::Maze(maze) => Fields::Maze {
            maze: maze
                .level
                .board
                .digit_rows()
                .map(|row| row.bytes().map(|digit| digit - b'0').collect())
                .collect(),
            start: maze.start().map(|Cell { row, col }| [row, col]),
        },
        Puzzle::Numbers(game) => Fields::Numbers {
            max_choosable_integer: game.highest(),
            pool: game.highest().is_none().then_some(&game.pool),
            desired_total: game.target,
            overshoot: match game.overshoot {
                Overshoot::Wins => "wins",
                Overshoot::Loses => "loses",
            },
            reuse: game.reuse,
        },
    }
}
