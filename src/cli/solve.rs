//! `pounce solve`.

use std::io;
use std::path::PathBuf;

use clap::Args;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Terminal, batch, diagram, input};
use crate::control::{Cancelled, Control};
use crate::formats::Found;
use crate::game::{Choice, Game, Move, Side, Value};
use crate::line::Line;
use crate::pack::Entry;
use crate::position::Position;
use crate::{describe, text};

/// A line for people is cut short after this many moves.
const MOST_MOVES_SHOWN: usize = 300;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  pounce solve levels.ron\n  pounce solve --json cases.jsonl\n  \
    pounce solve --cat-jump 1 --mouse-jump 2 rows.txt"
)]
pub struct Arguments {
    /// Print one line of JSON for each puzzle
    #[arg(long)]
    json: bool,
    /// Files in any notation; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: input::Flags,
}

pub fn run(arguments: &Arguments, terminal: &mut Terminal) -> io::Result<()> {
    batch::answer_each(
        &arguments.files,
        &arguments.reading,
        arguments.json,
        terminal,
        |found, complete, control| {
            let start = complete.solve_opening(control)?;
            if arguments.json {
                Ok(batch::json_line(&Answer {
                    found,
                    start: &start,
                }))
            } else {
                for_people(&found.entry, start, control).map(String::into_bytes)
            }
        },
    )
}

fn for_people(entry: &Entry, start: Position, control: &Control) -> Result<String, Cancelled> {
    let line = Line::best(start, control)?;
    let mut parts = vec![
        text::one_line(&entry.title),
        diagram::puzzle(&entry.puzzle, line.trail.as_ref()),
    ];
    parts.extend([entry.puzzle.caption(), describe::summary(&line)]);
    parts.extend(describe::winning_moves(&line.from, &line.from.moves()));
    if !line.moves.is_empty() {
        let plays: Vec<_> = describe::plays(&line).take(MOST_MOVES_SHOWN).collect();
        let more = if line.moves.len() > plays.len() {
            " … (--json gives all of it)"
        } else {
            ""
        };
        parts.extend([
            format!("Best play: {}{more}", plays.join(" ")),
            describe::ending(&line),
        ]);
    }
    if let Some(start) = line
        .from
        .cell_of(Side::First)
        .filter(|_| line.trail.is_some())
    {
        parts.push(format!("Route: {}", describe::route(start, &line.moves)));
    }
    parts.retain(|part| !part.is_empty());
    Ok(parts.join("\n") + "\n\n")
}

struct Answer<'a> {
    found: &'a Found,
    start: &'a Position,
}

/// A value or a move in the terms of its game.
pub struct Json<T>(pub &'static Game, pub T);

fn put_value<M: SerializeMap>(map: &mut M, game: &Game, value: Value) -> Result<(), M::Error> {
    if game.is_solo() {
        map.serialize_entry("reachable", &value.plies().is_some())?;
        return map.serialize_entry("steps", &value.plies());
    }
    map.serialize_entry(
        "winner",
        &value
            .winner()
            .map(|winner| describe::short_side(game, winner)),
    )?;
    map.serialize_entry("plies", &value.plies())
}

impl Serialize for Answer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (start, game) = (self.start, self.start.game());
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("game", game.key)?;
        put_value(&mut map, game, start.value())?;
        if !game.is_solo() {
            map.serialize_entry(
                "moves",
                &Vec::from_iter(start.moves().into_iter().map(|choice| Json(game, choice))),
            )?;
        }
        let first_cell = start
            .cell_of(Side::First)
            .filter(|_| game.is_solo() && start.value() != Value::Unreachable);
        let best_line = start.best_line();
        let line = first_cell
            .map(Move::To)
            .into_iter()
            .chain(best_line.iter().copied());
        map.serialize_entry("line", &Vec::from_iter(line.map(|play| Json(game, play))))?;
        if game.is_solo() {
            map.serialize_entry(
                "route",
                &first_cell.map(|cell| describe::route(cell, &best_line)),
            )?;
        }
        if !self.found.entry.title.is_empty() {
            map.serialize_entry("title", &self.found.entry.title)?;
        }
        map.serialize_entry("warnings", &Vec::from_iter(input::warnings(self.found)))?;
        map.end()
    }
}

impl Serialize for Json<Value> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        put_value(&mut map, self.0, self.1)?;
        map.end()
    }
}

impl Serialize for Json<Choice> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("move", &Json(self.0, self.1.play))?;
        put_value(&mut map, self.0, self.1.value)?;
        map.end()
    }
}

impl Serialize for Json<Move> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.1 {
            Move::To(cell) => [cell.row, cell.col].serialize(serializer),
            Move::Pick(number) => number.serialize(serializer),
        }
    }
}
