//! Pounce's own file: a versioned pack in RON.

mod schema;
mod writer;

use std::{fmt, io};

use ron::error::SpannedError;
use ron::value::RawValue;
use schema::{
    AtMost, SavedCat, SavedCrates, SavedEdges, SavedEntry, SavedGame, SavedMind, SavedNeed,
    SavedOvershoot, SavedPack, SavedTiles, ron,
};
pub use writer::{frame_size, size, write};

use super::error::{Cause, Place, ReadError};
use super::found::{Finds, Found};
use super::options::ReadOptions;
use super::scanning::literal::{Lexeme, Lexer};
use super::scanning::source::Source;
use crate::base::grid::{Cell, Edge};
use crate::base::limits::{self, SetupError};
use crate::base::text;
use crate::board::parts::{Mind, Part};
use crate::board::{Board, Cat};
use crate::games::fronts::{Chase, Maze};
use crate::games::numbers::{Numbers, Overshoot};
use crate::games::puzzle::Puzzle;
use crate::pack::{Credits, Entry};

/// The text for a file. It fails if that would be past the limits, or would not open as the same pack.
pub fn write_checked(credits: &Credits, entries: &[&Entry]) -> io::Result<String> {
    let bytes = frame_size(credits) + entries.iter().copied().map(size).sum::<usize>();
    limits::check_pack(entries.len(), bytes).map_err(io::Error::other)?;
    let text = write(credits, entries);
    let refusal =
        |why: &dyn fmt::Display| io::Error::other(format!("the file would not open again: {why}"));
    let reopened =
        read(&Source::new(&text), &ReadOptions::default()).map_err(|error| refusal(&error))?;
    for (number, (found, entry)) in (1..).zip(reopened.puzzles.iter().zip(entries)) {
        if found.as_ref().map_err(|error| refusal(error))?.entry.puzzle != entry.puzzle {
            return Err(refusal(&format_args!(
                "puzzle {number} would come back changed"
            )));
        }
    }
    Ok(text)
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
    let pack: SavedPack<&RawValue> = ron()
        .from_str(source.text)
        .map_err(|error| syntax_error(Place::START, &error))?;
    let read_entry = |raw: &RawValue| {
        let text = raw.trim().get_ron();
        let place = source.place(text);
        let saved: SavedEntry = ron()
            .from_str(text)
            .map_err(|error| syntax_error(place, &error))?;
        let puzzle = saved.game.into_puzzle().map_err(|Fault { field, error }| {
            let part = field.map_or_else(
                || faulty_row(text, "grid", &error).unwrap_or(text),
                |field| faulty_row(text, field, &error).unwrap_or(value_of(text, field)),
            );
            source.error(part, error)
        })?;

        let mut entry = Entry {
            notes: saved.notes,
            ..Entry::new(saved.title, puzzle)
        };
        if let Some(lesson) = saved.lesson {
            entry
                .set_lesson(&lesson)
                .map_err(|error| source.syntax(value_of(text, "lesson"), error.to_string()))?;
        }
        if let Some(names) = saved.pinned {
            let cells: Result<_, _> = names.split_whitespace().map(cell).collect();
            cells
                .and_then(|cells| entry.set_pinned(cells))
                .map_err(|error| source.error(value_of(text, "pinned"), error))?;
        }
        if let Some(AtMost(rows)) = saved.locked {
            let fits = |locks: &Maze| {
                entry.puzzle.board().is_some_and(|board| {
                    locks.level.board == Board::with_walls(locks.level.board.walls.clone())
                        && board.size() == locks.level.board.size()
                })
            };
            let misfit = || {
                source.syntax(
                    value_of(text, "locked"),
                    "`locked` needs a row of . and # for each row of the board, as long as it",
                )
            };
            let locks = Maze::new(&rows).ok().filter(fits).ok_or_else(misfit)?;
            entry.set_locked(locks.level.board.walls);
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

/// The row of a list in an entry that an error is about.
fn faulty_row<'a>(entry: &'a str, field: &str, error: &SetupError) -> Option<&'a str> {
    let list =
        Lexer::new(entry).skip_while(|token| (token.kind, token.text) != (Lexeme::Word, field));
    Some(
        list.filter(|token| token.kind == Lexeme::Text)
            .nth(error.row()?)?
            .text,
    )
}

/// An error, and the field that it is in unless that is the grid or a figure.
struct Fault {
    field: Option<&'static str>,
    error: SetupError,
}

impl From<SetupError> for Fault {
    fn from(error: SetupError) -> Self {
        Self { field: None, error }
    }
}

fn in_field(field: &'static str) -> impl Fn(SetupError) -> Fault {
    move |error| Fault {
        field: Some(field),
        error,
    }
}

fn no_name(name: &str, example: &str) -> SetupError {
    SetupError::conflict(format!(
        "\"{}\" is not a name such as \"{example}\"",
        text::excerpt(name, 20)
    ))
}

/// The fields that a chase and a maze have alike.
struct SavedParts {
    tiles: Option<SavedTiles>,
    /// The fences, the gates and the open gates.
    edges: [Option<SavedEdges>; 3],
    gates_open: Option<bool>,
    crates: Option<SavedCrates>,
}

impl SavedParts {
    fn add_to(self, board: &mut Board) -> Result<(), Fault> {
        if let Some(AtMost(rows)) = self.tiles {
            board
                .set_tiles(&rows)
                .and_then(|()| board.check())
                .map_err(in_field("tiles"))?;
        }
        let kinds = [
            (Part::Fence, "fences"),
            (Part::Gate, "gates"),
            (Part::OpenGate, "open_gates"),
        ];
        for ((part, field), edges) in kinds.into_iter().zip(self.edges) {
            let names = edges.into_iter().flat_map(|edges| edges.0);
            let pairs: Result<Vec<_>, _> = names
                .map(|name| Edge::cells_named(&name).ok_or_else(|| no_name(&name, "b3-c3")))
                .collect();
            pairs
                .and_then(|pairs| board.add_edges(part, &pairs))
                .map_err(in_field(field))?;
        }
        if self.gates_open == Some(true) {
            board.set_gates(true);
        }
        if let Some(AtMost(names)) = self.crates {
            let cells: Result<Vec<_>, _> = names.iter().map(|name| cell(name)).collect();
            cells
                .and_then(|cells| board.add_crates(&cells))
                .map_err(in_field("crates"))?;
        }
        Ok(())
    }
}

fn cell(name: &str) -> Result<Cell, SetupError> {
    Cell::named(&name.trim().to_ascii_lowercase()).ok_or_else(|| no_name(name, "b3"))
}

impl SavedCat {
    fn into_cat(self) -> Result<Cat, SetupError> {
        Ok(Cat {
            at: self.at.as_deref().map(cell).transpose()?,
            mind: match self.mind {
                SavedMind::Clever => Mind::Clever,
                SavedMind::Across => Mind::Across,
                SavedMind::Down => Mind::Down,
            },
            jump: limits::CAT_JUMP.check(self.jump)?,
        })
    }
}

impl SavedGame {
    fn into_puzzle(self) -> Result<Puzzle, Fault> {
        Ok(match self {
            Self::Chase {
                grid,
                tiles,
                fences,
                gates,
                gates_open,
                open_gates,
                crates,
                cheeses,
                cats,
                mouse_jump,
                cat_jump,
                turn_limit,
            } => {
                if cats.is_some() == cat_jump.is_some() {
                    return Err(
                        SetupError::conflict("a chase needs either `cat_jump` or `cats`").into(),
                    );
                }
                let cat_jump = limits::CAT_JUMP.check(cat_jump.unwrap_or(1))?;
                let mut chase =
                    Chase::new(&grid.0, cat_jump, limits::MOUSE_JUMP.check(mouse_jump)?)?
                        .with_turn_limit(limits::TURN_LIMIT.check(turn_limit)?)?
                        .with_all_cheeses(cheeses == Some(SavedNeed::All));
                SavedParts {
                    tiles,
                    edges: [fences, gates, open_gates],
                    gates_open,
                    crates,
                }
                .add_to(&mut chase.level.board)?;
                match cats {
                    Some(AtMost(cats)) => {
                        let cats: Result<_, _> = cats.into_iter().map(SavedCat::into_cat).collect();
                        cats.and_then(|cats| chase.level.with_listed_cats(cats))
                            .map_err(in_field("cats"))?
                            .into()
                    }
                    None => chase.level.checked()?.into(),
                }
            }
            Self::Maze {
                grid,
                start,
                tiles,
                fences,
                gates,
                gates_open,
                open_gates,
                crates,
                cheeses,
                mouse_jump,
            } => {
                let mut maze = Maze::new(&grid.0)?;
                match (maze.start(), start.map(|(row, col)| Cell::new(row, col))) {
                    (Some(first), Some(second)) if first != second => {
                        return Err(SetupError::Twice {
                            piece: "start",
                            first,
                            second,
                        }
                        .into());
                    }
                    (_, Some(start)) => maze = maze.with_start(start)?,
                    (_, None) => {}
                }
                SavedParts {
                    tiles,
                    edges: [fences, gates, open_gates],
                    gates_open,
                    crates,
                }
                .add_to(&mut maze.level.board)?;
                maze.level.mouse_jump = limits::MOUSE_JUMP.check(mouse_jump.unwrap_or(1))?;
                maze.with_all_cheeses(cheeses == Some(SavedNeed::All))?
                    .into()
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
