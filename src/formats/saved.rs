//! Pounce's own file: a versioned pack in RON.

mod schema;
mod writer;

use std::{fmt, io};

use ron::value::RawValue;
use schema::{AtMost, SavedBoard, SavedCat, SavedEntry, SavedGame, SavedNeed, SavedPack, ron};
use serde::Deserialize;
pub use writer::{frame_size, size, write};

use super::error::{Cause, Place, ReadError};
use super::found::{Found, Reading};
use super::keys::{Key, is_spelling_of};
use super::options::ReadOptions;
use super::parts::{Fault, Parts, about};
use super::scanning::literal::{Lexeme, Lexer, Token};
use super::scanning::source::Source;
use crate::base::grid::{Cell, CellSet, Edge};
use crate::base::limits::{self, SetupError};
use crate::base::text;
use crate::board::{Board, Cat};
use crate::games::fronts::{Chase, Maze};
use crate::games::numbers::Numbers;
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

/// Each puzzle is parsed by itself, so that a fault in one does not hide the others.
pub(super) fn read(source: &Source, options: &ReadOptions) -> Result<Reading, ReadError> {
    let pack: SavedPack<&RawValue> = parse(source.text, Place::START)?;
    let found = |raw: &&RawValue| {
        options.control.check()?;
        Ok(read_entry(source, raw.trim().get_ron()))
    };
    let finds: Result<_, Cause> = pack.puzzles.0.iter().map(found).collect();
    Ok(Reading {
        credits: Credits {
            title: pack.title.unwrap_or_default(),
            author: pack.author.unwrap_or_default(),
        },
        is_ron: true,
        ..Reading::imported(finds?)
    })
}

fn read_entry(source: &Source, text: &str) -> Result<Found, ReadError> {
    let place = source.place(text);
    let saved: SavedEntry = parse(text, place)?;
    let puzzle = saved.game.puzzle();
    let puzzle = puzzle.map_err(|fault| source.error(culprit(text, &fault), fault.1))?;
    let mut entry = Entry::new(saved.title, puzzle);
    entry.notes = saved.notes;
    if let Some(lesson) = saved.lesson {
        let lesson = entry.set_lesson(&lesson);
        lesson.map_err(|error| source.syntax(value_of(text, "lesson"), error.to_string()))?;
    }
    if let Some(names) = saved.pinned {
        let cells: Result<_, _> = names.split_whitespace().map(cell).collect();
        let pinned = cells.and_then(|cells| entry.set_pinned(cells));
        pinned.map_err(|error| source.error(value_of(text, "pinned"), error))?;
    }
    if let Some(AtMost(rows)) = saved.locked {
        let locks = Maze::new(&rows).ok().map(|maze| maze.level.board.walls);
        let fits = locks.as_ref().map(CellSet::size) == entry.puzzle.board().map(Board::size);
        let why = "`locked` needs a row of . and # for each row of the board, as long as it";
        match locks {
            Some(locks) if fits && !rows.concat().contains(|c| !".#".contains(c)) => {
                entry.set_locked(locks)
            }
            _ => return Err(source.syntax(value_of(text, "locked"), why)),
        }
    }
    Ok(Found::new(entry, Some(place)))
}

/// The tokens of an entry from a field's name on.
fn field<'a>(entry: &'a str, name: &str) -> impl Iterator<Item = Token<'a>> {
    Lexer::new(entry)
        .skip_while(move |token| token.kind != Lexeme::Word || !is_spelling_of(token.text, name))
}

fn value_of<'a>(entry: &'a str, name: &str) -> &'a str {
    field(entry, name).nth(2).map_or(entry, |value| value.text)
}

/// The row or else the value that an error is about.
fn culprit<'a>(entry: &'a str, Fault(key, error): &Fault) -> &'a str {
    let mut rows =
        field(entry, key.unwrap_or(Key::Grid).name()).filter(|token| token.kind == Lexeme::Text);
    match error.row().and_then(|row| rows.nth(row)) {
        Some(row) => row.text,
        None => key.map_or(entry, |key| value_of(entry, key.name())),
    }
}

/// `origin` is where the text starts in its file.
fn parse<'a, T: Deserialize<'a>>(text: &'a str, origin: Place) -> Result<T, ReadError> {
    ron().from_str(text).map_err(|error| {
        let (line, column) = (error.span.start.line, error.span.start.col);
        let place = origin.plus(Place { line, column });
        ReadError::new(Some(place), Cause::Syntax(error.code.to_string()))
    })
}

fn no_name(name: &str, example: &str) -> SetupError {
    let name = text::excerpt(name, 20);
    SetupError::conflict(format!("\"{name}\" is not a name such as \"{example}\""))
}

fn cell(name: &str) -> Result<Cell, SetupError> {
    Cell::named(&name.trim().to_ascii_lowercase()).ok_or_else(|| no_name(name, "b3"))
}

fn edge(name: &str) -> Result<[Cell; 2], SetupError> {
    Edge::cells_named(name).ok_or_else(|| no_name(name, "b3-c3"))
}

/// What each name of a list stands for.
fn named<T, const LIMIT: usize>(
    names: &Option<AtMost<String, LIMIT>>,
    key: Key,
    read: fn(&str) -> Result<T, SetupError>,
) -> Result<Vec<T>, Fault> {
    let names = names.iter().flat_map(|names| &names.0);
    names.map(|name| read(name).map_err(about(key))).collect()
}

impl SavedCat {
    fn cat(&self) -> Result<Cat, SetupError> {
        Ok(Cat {
            at: self.at.as_deref().map(cell).transpose()?,
            mind: self.mind,
            jump: limits::CAT_JUMP.check(self.jump)?,
        })
    }
}

impl SavedGame {
    fn puzzle(self) -> Result<Puzzle, Fault> {
        match self {
            Self::Chase(board) => Ok(board.parts()?.add_to(board.chase()?.level)?.into()),
            Self::Maze(board) => Ok(board.parts()?.add_to(board.maze()?.level)?.into()),
            Self::Numbers {
                pool,
                target,
                overshoot,
                reuse,
            } => {
                let cards = pool.0.into_iter().map(|card| limits::CARD.check(card));
                let cards = cards.collect::<Result<Vec<_>, _>>()?;
                let game = Numbers::new(&cards, limits::TARGET.check(target)?)?;
                Ok(game.with_overshoot(overshoot).with_reuse(reuse).into())
            }
        }
    }
}

impl SavedBoard {
    fn chase(&self) -> Result<Chase, SetupError> {
        let refusal = SetupError::conflict;
        if self.cats.is_some() == self.cat_jump.is_some() {
            return Err(refusal("a chase needs either `cat_jump` or `cats`"));
        } else if self.start.is_some() {
            return Err(refusal("a chase has no `start`: its grid shows the mouse"));
        }
        let mouse_jump = self
            .mouse_jump
            .ok_or(refusal("a chase needs `mouse_jump`"))?;
        let cat_jump = limits::CAT_JUMP.check(self.cat_jump.unwrap_or(1))?;
        let mouse_jump = limits::MOUSE_JUMP.check(mouse_jump)?;
        let chase = Chase::new(&self.grid.0, cat_jump, mouse_jump)?;
        match self.turn_limit {
            Some(plies) => chase.with_turn_limit(limits::TURN_LIMIT.check(plies)?),
            None => Ok(chase),
        }
    }

    fn maze(&self) -> Result<Maze, SetupError> {
        if self.cats.is_some() || self.cat_jump.or(self.turn_limit).is_some() {
            let why = "a maze has no `cats`, `cat_jump` or `turn_limit`";
            return Err(SetupError::conflict(why));
        }
        let mut maze = Maze::new(&self.grid.0)?;
        if let Some(second) = self.start.map(|(row, col)| Cell::new(row, col)) {
            if let Some(first) = maze.start().filter(|&first| first != second) {
                return Err(SetupError::Twice {
                    piece: "start",
                    first,
                    second,
                });
            }
            maze = maze.with_start(second)?;
        }
        maze.level.mouse_jump = limits::MOUSE_JUMP.check(self.mouse_jump.unwrap_or(1))?;
        Ok(maze)
    }

    fn parts(&self) -> Result<Parts, Fault> {
        let cats = self
            .cats
            .as_ref()
            .map(|cats| cats.0.iter().map(SavedCat::cat).collect());
        Ok(Parts {
            tiles: self.tiles.as_ref().map(|rows| rows.0.clone()),
            edges: [
                named(&self.fences, Key::Fences, edge)?,
                named(&self.gates, Key::Gates, edge)?,
                named(&self.open_gates, Key::OpenGates, edge)?,
            ],
            gates_open: self.gates_open,
            crates: named(&self.crates, Key::Crates, cell)?,
            needs_all: Some(self.cheeses == Some(SavedNeed::All)),
            cats: cats.transpose().map_err(about(Key::Cats))?,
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
