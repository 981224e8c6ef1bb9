//! Reading the files that a command names.

use std::fmt::Display;
use std::path::Path;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::base::grid::Cell;
use crate::base::{limits, text};
pub use crate::formats::cat;
use crate::formats::{self, Found, Note, ReadError, ReadOptions, Reading, Remedy};
use crate::games::Kind;

/// The names of the [`Flags`].
pub const FLAGS: &[&str] = &[
    "game",
    "cat-jump",
    "mouse-jump",
    "turn-limit",
    "start",
    "goal",
    "wall",
    "fit",
    "rooms",
    "symbol",
    "cheeses",
];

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
    /// The symbols that are wall in a maze, such as 1, X or '#x'
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    wall: Option<String>,
    /// Count --start and --goal in the cells that fit a PNG, not in pixels; accept a poor fit
    #[arg(long)]
    fit: bool,
    /// Read a drawing of rooms as a chase, in which a wall between two rooms is a fence
    #[arg(long)]
    rooms: bool,
    /// What a character of a drawing is: wall, floor, mouse, cheese, crate, plate, hole, trap, pit, ice, key, tunnel, arrow-up, arrow-down, arrow-left, arrow-right, gate, open-gate, or a cat such as across:2. A piece and its tile are joined as in cheese+ice
    #[arg(long, value_name = "X=ROLE", allow_hyphen_values = true, value_parser = formats::symbol)]
    symbol: Vec<formats::Mark>,
    /// Whether the mouse needs any one cheese, or all
    #[arg(long, value_name = "WHICH", value_parser = ["any", "all"])]
    cheeses: Option<String>,
}

#[derive(Args)]
pub struct RuleFlags {
    /// The cat's jump in a chase
    #[arg(long, value_name = "CELLS", value_parser = |text: &str| limits::CAT_JUMP.parse(text))]
    pub cat_jump: Option<u16>,
    /// The mouse's jump in a chase or a maze with parts
    #[arg(long, value_name = "CELLS", value_parser = |text: &str| limits::MOUSE_JUMP.parse(text))]
    pub mouse_jump: Option<u16>,
    /// The ply by which the mouse must be on the cheese
    #[arg(long, value_name = "PLIES", value_parser = |text: &str| limits::TURN_LIMIT.parse(text))]
    pub turn_limit: Option<u16>,
}

/// Not a `ValueEnum`, which would make clap a part of the library's interface.
pub fn game() -> impl TypedValueParser<Value = Kind> {
    let kinds = || Kind::ALL.iter().copied();
    let named = move |name: String| {
        kinds()
            .find(|kind| kind.facts().key == name)
            .ok_or("no such game")
    };
    PossibleValuesParser::new(Kind::ALL.iter().map(|kind| kind.facts().key)).try_map(named)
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
            ref wall,
            fit,
            rooms,
            ref symbol,
            ref cheeses,
        } = *self;
        ReadOptions {
            game,
            cat_jump,
            mouse_jump,
            turn_limit,
            start,
            goal,
            wall: wall.clone(),
            fit,
            rooms,
            symbols: symbol.clone(),
            needs_all: cheeses.as_ref().map(|which| which == "all"),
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
    match found.place {
        Some(place) => about(path, format_args!("{place}: {message}")),
        None => about(path, message),
    }
}

/// A fault in a file, with the flags that would mend it.
pub fn about_error(path: &Path, error: &ReadError) -> String {
    let advice = String::from_iter(error.remedy().iter().map(advice));
    about(path, format_args!("{error}{advice}"))
}

/// What was assumed in reading a puzzle.
pub fn warnings(found: &Found) -> impl Iterator<Item = String> {
    let advised =
        |note: &Note| note.text.clone() + &String::from_iter(note.remedy.iter().map(advice));
    found.notes.iter().map(advised)
}

fn advice(remedy: &Remedy) -> String {
    let give = |flags: [(bool, &str); 2]| {
        let needed = flags.into_iter().filter(|&(is_needed, _)| is_needed);
        text::list(needed.map(|(_, flag)| flag))
    };
    // Advice gets pasted into a shell.
    let quoted = |symbols: &str| {
        if symbols.chars().all(|c| c.is_alphanumeric() || c == ',') {
            symbols.into()
        } else {
            format!("'{}'", symbols.replace('\'', r"'\''"))
        }
    };
    let roles = formats::roles();
    match *remedy {
        Remedy::Game => "; choose with --game maze or --game numbers".into(),
        Remedy::Jumps { cat, mouse } => format!(
            "; give {}",
            give([(cat, "--cat-jump"), (mouse, "--mouse-jump")])
        ),
        Remedy::Ends { start, goal } => format!(
            "; set the ends with {}",
            give([(start, "--start R,C"), (goal, "--goal R,C")])
        ),
        Remedy::Rooms => format!(
            "; give --symbol X=ROLE for each mark, where a role is {roles}. Each character is then a cell, \
            so add --rooms if the walls stand between rooms. For a maze, give --game maze"
        ),
        Remedy::Symbols(ref marks) => {
            let flag = |mark: &String| format!(" --symbol {}=ROLE", quoted(mark));
            let flags = String::from_iter(marks.iter().map(flag));
            format!(
                "; give{flags}, where a role is {roles}. Walls can also be named with --wall SYMBOLS"
            )
        }
        Remedy::Wall(ref symbols) => format!(
            "; name the walls with --wall, as in --wall {}",
            quoted(symbols)
        ),
        Remedy::Digits => "; give --wall SYMBOLS, and --start R,C and --goal R,C unless it runs \
            from gap to gap. If there is truly no cheese, give --symbol 9=cheese"
            .into(),
        Remedy::Cheeses => "; give --cheeses any or --cheeses all".into(),
        Remedy::Roll(ref symbol) => format!(
            "; give --symbol {0}=ice if it rolls, or --symbol {0}=floor if it walks",
            quoted(symbol)
        ),
        Remedy::Accept(kind) => format!(
            "; to solve it by Pounce's rules, give --game {}",
            kind.facts().key
        ),
        Remedy::Fit => "; --fit reads that grid".into(),
    }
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
    let mut reading = reading.unwrap_or_else(|error| Reading::imported(vec![Err(error)]));
    if flags.rooms && !reading.is_ron && !is_standard_input(path) {
        name_levels(&mut reading, path);
    }
    reading
}

/// Most drawn levels have no name but their file's, and a folder of them needs telling apart.
fn name_levels(reading: &mut Reading, path: &Path) {
    let stem = path.file_stem().unwrap_or_default().display();
    let count = reading.puzzles.len();
    for (number, level) in (1..).zip(&mut reading.puzzles) {
        if let Ok(Found { entry, .. }) = level
            && entry.title.is_empty()
        {
            entry.title = match count {
                1 => stem.to_string(),
                _ => format!("{stem} {number}"),
            };
        }
    }
}
