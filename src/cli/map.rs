//! `pounce map`.

use std::error::Error;
use std::io;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::json_line::Json;
use super::{Terminal, ascii, input};
use crate::base::control::Control;
use crate::base::grid::{Cell, column_name};
use crate::base::text;
use crate::engine::board::Piece;
use crate::engine::game::{Game, Side, Value};
use crate::engine::maps::{Change, Query, ValueMap};
use crate::explain::describe;
use crate::pack::Entry;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  pounce map walls level.ron\n  pounce map jumps --json case.txt"
)]
pub struct Arguments {
    /// What to change
    kind: MapKind,
    /// Print one line of JSON for each puzzle
    #[arg(long)]
    json: bool,
    /// Chases or mazes in any notation; - is standard input
    file: PathBuf,
    #[command(flatten)]
    reading: input::Flags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum MapKind {
    /// The mouse starts in each cell
    Mouse,
    /// The cat starts in each cell
    Cat,
    /// The cheese lies in each cell
    Cheese,
    /// Each cell's wall is added or removed
    Walls,
    /// Each pair of jumps from 1 to 8
    Jumps,
}

impl MapKind {
    fn change(self) -> Change {
        match self {
            Self::Mouse => Change::Start(Piece::Mouse),
            Self::Cat => Change::Start(Piece::Cat),
            Self::Cheese => Change::Start(Piece::Cheese),
            Self::Walls => Change::Wall,
            Self::Jumps => Change::Jumps,
        }
    }
}

pub fn run(arguments: &Arguments, terminal: &mut Terminal) -> io::Result<()> {
    let (path, change) = (&arguments.file, arguments.kind.change());
    for found in input::read(path, &arguments.reading).puzzles {
        let text = found
            .map_err(|error| input::about_error(path, &error))
            .and_then(|found| {
                input::warn(path, &found, terminal);
                let mapped =
                    terminal.with_progress("Mapping", |control| map(&found.entry, change, control));
                let (now, map) =
                    mapped.map_err(|error| input::about_puzzle(path, &found, error))?;
                Ok(if arguments.json {
                    for_programs(found.entry.puzzle.game(), &map)
                } else {
                    for_people(&found.entry, change, now, &map).into_bytes()
                })
            });
        match text {
            Ok(text) => terminal.print(text)?,
            Err(message) => terminal.fail_puzzle(&message, arguments.json)?,
        }
    }
    Ok(())
}

/// The value as it is, and after each change.
fn map(
    entry: &Entry,
    change: Change,
    control: &Control,
) -> Result<(Value, ValueMap), Box<dyn Error>> {
    let start = entry.puzzle.complete()?.solve_opening(&control.part())?;
    let map = entry
        .puzzle
        .map(Query::Values(change), Some(&start), control, &|_| {})?;
    Ok((
        start.value(),
        map.values().ok_or("the map has no values")?.clone(),
    ))
}

fn for_programs(game: &'static Game, map: &ValueMap) -> Vec<u8> {
    let mut json = Json::new(game);
    json.raw(r#"{"values":"#)
        .list(0..map.size().rows, |json, row| {
            json.list(0..map.size().cols, |json, col| {
                match map[Cell::new(row, col)] {
                    Some(value) => json.raw("{").value(value).raw("}"),
                    None => json.raw("null"),
                }
            })
        });
    json.raw("}");
    json.finish()
}

fn for_people(entry: &Entry, change: Change, now: Value, map: &ValueMap) -> String {
    let game = entry.puzzle.game();
    let code = |value: Value| match value {
        Value::Wins(_, steps) if game.is_solo() => steps.to_string(),
        Value::Wins(side, plies) => {
            format!("{}{plies}", if side == Side::First { 'm' } else { 'c' })
        }
        Value::OnTime => "time".into(),
        _ => "-".into(),
    };
    let text = |cell: Cell| {
        let letter = || {
            entry
                .puzzle
                .board()
                .map_or(' ', |board| board.square(cell).letter())
        };
        match map[cell] {
            Some(value) if change == Change::Wall && value == now => letter().to_string(),
            Some(value) if change == Change::Wall && value.winner() != now.winner() => {
                format!("!{}", code(value))
            }
            Some(value) => code(value),
            None => letter().to_string(),
        }
    };
    let (heading, table) = match change {
        Change::Start(piece) => {
            (format!("With the {} in each cell:", piece.name()), ascii::table(map.size(), column_name, text))
        }
        Change::Wall => (
            "With a wall added or removed in each cell (! flips the outcome; . and # change nothing):".into(),
            ascii::table(map.size(), column_name, text),
        ),
        Change::Jumps => (
            "By the cat's jump (down) and the mouse's (across):".into(),
            ascii::table(map.size(), |col| (col + 1).to_string(), text),
        ),
    };
    let legend = if game.is_solo() {
        "A number is the steps to the cheese; - is unreachable."
    } else {
        "m5: the mouse wins in 5 plies. c6: the cat wins in 6. time: the cat wins on time."
    };
    format!(
        "{}: {}.\n{heading}\n{table}\n{legend}\n\n",
        text::one_line(&entry.name()),
        describe::verdict(game, now)
    )
}
