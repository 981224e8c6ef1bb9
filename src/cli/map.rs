//! `pounce map`.

use std::error::Error;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::failure::Failure;
use super::json::{self, Verdict};
use super::{Terminal, ascii, input};
use crate::base::control::Control;
use crate::base::grid::{Cell, Direction, column_name};
use crate::base::text;
use crate::board::Piece;
use crate::board::parts::Part;
use crate::explain::describe;
use crate::games::maps::{Change, Query, ValueMap};
use crate::pack::Entry;
use crate::solver::game::{Game, Side, Value};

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
    /// Each edge's fence is added or removed
    Fences,
    /// Each edge's gate is added or removed
    Gates,
    /// Each cell's ice is added or removed
    Ice,
    /// Each cell's arrow to the right is added or removed
    ArrowRight,
    /// The same for an arrow down
    ArrowDown,
    /// The same for an arrow to the left
    ArrowLeft,
    /// The same for an arrow up
    ArrowUp,
    /// An end of the last tunnel is in each cell, or a pair is removed
    Tunnels,
    /// Each cell's hole is added or removed
    Holes,
    /// Each cell's trap is added or removed
    Traps,
    /// Each cell's key is added or removed
    Keys,
    /// Each edge's open gate is added or removed
    OpenGates,
    /// Each cell's pit is added or removed
    Pits,
    /// Each cell's crate is added or removed
    Crates,
    /// Each cell's plate is added or removed
    Plates,
}

const WALL_CHANGES: &str = "(! flips the outcome; . and # change nothing):";
const CHANGES: &str = "(! flips the outcome; only changes are shown):";

impl MapKind {
    fn change(self) -> Change {
        match self {
            Self::Mouse => Change::Start(Piece::Mouse),
            Self::Cat => Change::Start(Piece::CAT),
            Self::Cheese => Change::Start(Piece::Cheese),
            Self::Walls => Change::WALL,
            Self::Jumps => Change::Jumps,
            Self::Fences => Change::Part(Part::Fence),
            Self::Gates => Change::Part(Part::Gate),
            Self::Ice => Change::Part(Part::Ice),
            Self::ArrowRight => Change::Arrow(Direction::Right),
            Self::ArrowDown => Change::Arrow(Direction::Down),
            Self::ArrowLeft => Change::Arrow(Direction::Left),
            Self::ArrowUp => Change::Arrow(Direction::Up),
            Self::Tunnels => Change::Part(Part::Tunnel),
            Self::Holes => Change::Part(Part::Hole),
            Self::Traps => Change::Part(Part::Trap),
            Self::Keys => Change::Part(Part::Key),
            Self::OpenGates => Change::Part(Part::OpenGate),
            Self::Pits => Change::Part(Part::Pit),
            Self::Crates => Change::Part(Part::Crate),
            Self::Plates => Change::Part(Part::Plate),
        }
    }
}

pub fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<(), Failure> {
    let (path, change) = (&arguments.file, arguments.kind.change());
    for found in input::read(path, &arguments.reading).puzzles {
        let text = found
            .map_err(|error| input::about_error(path, &error))
            .and_then(|found| {
                terminal.warn(path, &found);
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
    terminal.outcome()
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
        .setup()
        .map(Query::Values(change), Some(&start), control, &|_| {})?;
    Ok((
        start.value(),
        map.values().ok_or("the map has no values")?.clone(),
    ))
}

fn for_programs(game: &Game, map: &ValueMap) -> Vec<u8> {
    #[derive(Serialize)]
    struct Keys {
        values: Vec<Vec<Option<Verdict>>>,
    }
    let verdict = |row, col| map[Cell::new(row, col)].map(|value| Verdict::new(game, value));
    let row = |row| (0..map.size().cols).map(|col| verdict(row, col)).collect();
    json::line(&Keys {
        values: (0..map.size().rows).map(row).collect(),
    })
}

fn for_people(entry: &Entry, change: Change, now: Value, map: &ValueMap) -> String {
    let game = entry.puzzle.game();
    let code = |value: Value| match value {
        Value::Wins(Side::First, plies) if game.is_solitaire => game.moves_in(plies).to_string(),
        Value::Wins(side, plies) if !game.is_solitaire => format!(
            "{}{}",
            if side == Side::First { 'm' } else { 'c' },
            game.moves_in(plies)
        ),
        Value::OnTime if !game.is_solitaire => "time".into(),
        _ => "-".into(),
    };
    let is_toggled = matches!(change, Change::Part(_) | Change::Arrow(_));
    let is_spread = matches!(change, Change::Part(part) if part.is_edge());
    let text = |cell: Cell| {
        let letter = || {
            let board = entry.puzzle.board();
            board.map_or(' ', |board| {
                if is_spread {
                    ascii::spread_letter(board, cell)
                } else {
                    ascii::letter(board, cell)
                }
            })
        };
        match map[cell] {
            Some(value) if is_toggled && value == now => letter().to_string(),
            Some(value) if is_toggled && value.winner() != now.winner() => {
                format!("!{}", code(value))
            }
            Some(value) => code(value),
            None => letter().to_string(),
        }
    };
    let heading = match change {
        Change::Start(piece) => format!("With the {} in each cell:", piece.name()),
        Change::WALL => format!("With a wall added or removed in each cell {WALL_CHANGES}"),
        Change::Part(Part::Tunnel) => {
            format!("With a tunnel's end, if any, in each cell {CHANGES}")
        }
        Change::Part(part) => format!("With each {} added or removed {CHANGES}", part.name()),
        Change::Arrow(way) => format!("With an arrow {} added or removed {CHANGES}", way.name()),
        Change::Jumps => "By the cat's jump (down) and the mouse's (across):".into(),
    };
    let table = if change == Change::Jumps {
        ascii::table(map.size(), |col| (col + 1).to_string(), text)
    } else if is_spread {
        ascii::spread_table(map.size(), text)
    } else {
        ascii::table(map.size(), column_name, text)
    };
    let legend = if game.is_solitaire {
        "A number is the moves of the shortest solution, and - is no solution."
    } else {
        "m5: the mouse wins in 5 moves. c6: the cat wins in 6. time: the cat holds out."
    };
    format!(
        "{}: {}.\n{heading}\n{table}\n{legend}\n\n",
        text::one_line(&entry.name()),
        describe::verdict(game, now, Side::First)
    )
}
