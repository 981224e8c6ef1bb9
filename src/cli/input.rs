//! Reading the files that a command names.

use std::fmt::Display;
use std::path::Path;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::formats::{self, Found, ReadError, ReadOptions, Reading};
use crate::games::Kind;
use crate::grid::Cell;
use crate::limits;

#[derive(Args)]
#[command(next_help_heading = "Reading puzzles")]
pub struct Flags {
    /// The game to expect; settles text that reads as two games
    #[arg(long, value_parser = game())]
    game: Option<Kind>,
    #[command(flatten)]
    rules: RuleFlags,
    /// The mouse's cell, counted from zero
    #[arg(long, value_name = "R,C", value_parser = cell)]
    start: Option<Cell>,
    /// The cheese's cell, counted from zero
    #[arg(long, value_name = "R,C", value_parser = cell)]
    goal: Option<Cell>,
}

#[derive(Args)]
pub struct RuleFlags {
    /// The cat's jump in a chase
    #[arg(long, value_name = "CELLS", value_parser = |text: &str| limits::CAT_JUMP.parse(text))]
    pub cat_jump: Option<u16>,
    /// The mouse's jump in a chase
    #[arg(long, value_name = "CELLS", value_parser = |text: &str| limits::MOUSE_JUMP.parse(text))]
    pub mouse_jump: Option<u16>,
    /// The ply by which the mouse must be on the cheese
    #[arg(long, value_name = "PLIES", value_parser = |text: &str| limits::TURN_LIMIT.parse(text))]
    pub turn_limit: Option<u16>,
}

/// Not a `ValueEnum`, which would make clap a part of the library's interface.
pub fn game() -> impl TypedValueParser<Value = Kind> {
    let named = |name: String| {
        Kind::ALL
            .iter()
            .copied()
            .find(|kind| kind.game().key == name)
            .ok_or("no such game")
    };
    PossibleValuesParser::new(Kind::ALL.iter().map(|kind| kind.game().key)).try_map(named)
}

/// Two whole numbers with one of `separators` between them.
pub fn pair(text: &str, separators: &[char]) -> Option<(u16, u16)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    pair(text, &[','])
        .map(|(row, col)| Cell::new(row, col))
        .ok_or("expected a row and a column from zero, such as 0,3")
}

impl Flags {
    pub fn options(&self) -> ReadOptions {
        let Self {
            game,
            rules:
                RuleFlags {
                    cat_jump,
                    mouse_jump,
                    turn_limit,
                },
            start,
            goal,
        } = *self;
        ReadOptions {
            game,
            cat_jump,
            mouse_jump,
            turn_limit,
            start,
            goal,
            ..ReadOptions::default()
        }
    }
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// A message about a file, with the file's name before it.
pub fn about(path: &Path, message: impl Display) -> String {
    if is_standard_input(path) {
        format!("standard input: {message}")
    } else {
        format!("{}: {message}", path.display())
    }
}

/// A message about a puzzle, with its file and its place before it.
pub fn about_puzzle(path: &Path, found: &Found, message: impl Display) -> String {
    about(
        path,
        format_args!(
            "{}{message}",
            found
                .place
                .map_or(String::new(), |place| format!("{place}: "))
        ),
    )
}

pub fn load(path: &Path) -> Result<Vec<u8>, ReadError> {
    if is_standard_input(path) {
        formats::load_stream(std::io::stdin().lock())
    } else {
        formats::load(path)
    }
}

/// A file's puzzles. One that cannot be read at all counts as a single bad puzzle.
pub fn read(path: &Path, flags: &Flags) -> Reading {
    let reading = load(path).and_then(|bytes| formats::read_each(&bytes, &flags.options()));
    reading.unwrap_or_else(|error| Reading {
        puzzles: vec![Err(error)],
        is_ron: false,
    })
}
