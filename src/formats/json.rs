//! JSON and JSON Lines, with LeetCode's names for things.

pub mod part_keys;
pub mod record;

use std::borrow::Cow;
use std::fmt;

use part_keys::{WrittenParts, pair};
use record::Record;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::error::{Cause, Place, ReadError};
use super::found::{Finds, Found};
use super::keys::{Key, is_idle, is_of_an_answer, misspelling};
use super::note::Note;
use super::options::ReadOptions;
use super::prose::names_a_rule;
use super::scanning::source::Source;
use super::stated_roles::Stated;
use crate::base::{limits, text};
use crate::games::Kind;
use crate::games::numbers::Overshoot;
use crate::games::puzzle::Puzzle;
use crate::pack::Entry;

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
    let (mut finds, mut unused) = (Vec::new(), Vec::new());
    for_each_object(source, |object| {
        options.control.check()?;
        finds.push(object.and_then(|object| object.build(source, options, &mut unused)));
        if finds.len() > limits::PUZZLES {
            return Err(Cause::TooMany);
        }
        Ok(())
    })?;
    if let Some(found) = finds.iter_mut().flatten().next()
        && !unused.is_empty()
    {
        let is_full = unused.len() == MOST_NAMED_KEYS;
        let keys = unused
            .iter()
            .map(|key| format!("\"{}\"", text::excerpt(key, 40)));
        let keys = text::list(keys.chain(is_full.then(|| "perhaps others".into())));
        let remark = format!("passed over what Pounce has no rule for in this file: {keys}");
        found.notes.push(Note::remark(remark));
    }
    Ok(finds)
}

/// After a syntax error it goes on at the next line that opens an object.
fn for_each_object<'a>(
    source: &Source<'a>,
    mut take: impl FnMut(Result<Object<'a>, ReadError>) -> Result<(), Cause>,
) -> Result<(), ReadError> {
    let text = source.text.trim();
    let (mut rest, in_array) = text
        .strip_prefix('[')
        .map_or((text, false), |inside| (inside, true));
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
            return Ok(());
        }
        if boundary.is_some_and(|left| left >= rest.len()) {
            boundary = Some(next_object(rest));
        }
        let text = &rest[..rest.len() - boundary.unwrap_or(0)];
        let mut stream = serde_json::Deserializer::from_str(text).into_iter::<Object>();
        match stream.next() {
            Some(Ok(mut object)) => {
                (object.record.at, object.record.is_json) = (rest, true);
                take(Ok(object))?;
                rest = &rest[stream.byte_offset()..];
            }
            Some(Err(error)) => {
                let left = *boundary.insert(if in_array { 0 } else { next_object(rest) });
                let object;
                (object, rest) = rest.split_at(rest.len() - left);
                take(Err(syntax_error(source, object, error)))?;
                if left == 0 {
                    return Ok(());
                }
            }
            None => return Ok(()),
        }
    }
}

/// Parses the bad `object` again by itself, or a line that is cut short would be blamed on the next.
fn syntax_error(source: &Source, object: &str, error: serde_json::Error) -> ReadError {
    let error = serde_json::from_str::<Object>(object)
        .err()
        .unwrap_or(error);
    let (line, column) = (error.line(), error.column());
    let place = source.place(object).plus(Place { line, column });
    let message = error.to_string();
    let (message, _) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
    ReadError::new(Some(place), Cause::Syntax(format!("bad JSON: {message}")))
}

struct Object<'a> {
    record: Record<'a>,
    /// Each with its value.
    unknown_keys: Vec<(Cow<'a, str>, &'a str)>,
}

impl<'a> Object<'a> {
    /// Adds the keys that it passes over to `unused`.
    fn build(
        self,
        source: &Source,
        options: &ReadOptions,
        unused: &mut Vec<Cow<'a, str>>,
    ) -> Result<Found, ReadError> {
        let mut found = self.record.build(source, options)?;
        for (key, value) in &self.unknown_keys {
            if value.starts_with('"') && !names_a_rule(key) {
                found.heed(&Stated::of(value), options);
            } else if *value != "null" && !is_idle(key) || names_a_rule(key) {
                found.ask_about_rule(key);
            }
        }
        let is_unused = |key: &Key| match found.entry.puzzle.kind() {
            Kind::Numbers => key.is_of_a_part(),
            Kind::Maze => *key == Key::Cats && !self.record.has_no_cats(),
            Kind::Chase => false,
        };
        let known = self.record.values().map(|(key, _)| key).filter(is_unused);
        let unknown = self.unknown_keys.into_iter().map(|(key, _)| key);
        for key in unknown.chain(known.map(|key| key.name().into())) {
            if unused.len() < MOST_NAMED_KEYS && !unused.contains(&key) {
                unused.push(key);
            }
        }
        Ok(found)
    }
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
                None if is_of_an_answer(&name) => {}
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
            pinned: entry.pinned.iter().copied().map(pair).collect(),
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
            start: maze.level.board.hidden_mouse().map(pair),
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
            start: maze.start().map(pair),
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
