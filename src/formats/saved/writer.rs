//! Writes the saved file. It goes row by row, as a pack can be far too large to hold twice.

use std::fmt::{self, Write};
use std::io;

use crate::base::grid::{Cell, ones};
use crate::base::limits;
use crate::engine::board::{Board, Square};
use crate::games::numbers::Overshoot;
use crate::games::puzzle::Puzzle;
use crate::pack::{Credits, Entry};

const END: &str = "    ],\n)\n";
const ROW_INDENT: &str = "                    ";

/// Where the text goes: into a string, or into a count of its bytes.
trait Sink: Write {
    fn rows(&mut self, board: &Board) -> fmt::Result;
}

impl Sink for String {
    fn rows(&mut self, board: &Board) -> fmt::Result {
        let size = board.size();
        let mut letters = Vec::new();
        for row in 0..size.rows {
            letters.clear();
            letters.resize(size.cols.into(), b'.');
            for left in (0..size.cols).step_by(64) {
                for (cells, letter) in [(&board.walls, b'#'), (&board.cheeses, b'F')] {
                    ones(cells.word(Cell::new(row, left)))
                        .for_each(|bit| letters[usize::from(left) + bit] = letter);
                }
            }
            for cell in [board.mouse, board.cat].into_iter().flatten() {
                if cell.row == row && board.ground(cell) == Square::Floor {
                    letters[usize::from(cell.col)] = board.square(cell).letter() as u8;
                }
            }
            writeln!(
                self,
                "{ROW_INDENT}\"{}\",",
                str::from_utf8(&letters).map_err(|_| fmt::Error)?
            )?;
        }
        Ok(())
    }
}

struct ByteCount(usize);

impl Write for ByteCount {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.len();
        Ok(())
    }
}

impl Sink for ByteCount {
    fn rows(&mut self, board: &Board) -> fmt::Result {
        self.0 += board.size().area()
            + usize::from(board.size().rows) * (ROW_INDENT.len() + "\"\",\n".len());
        Ok(())
    }
}

/// The bytes that an entry takes in a file. A board's size does not matter to how long this takes.
pub fn size(entry: &Entry) -> usize {
    let mut count = ByteCount(0);
    write_entry(&mut count, entry).expect("counting cannot fail");
    count.0
}

/// The bytes of a file apart from its entries.
pub fn frame_size(credits: &Credits) -> usize {
    let mut count = ByteCount(END.len());
    write_start(&mut count, 1, credits).expect("counting cannot fail");
    count.0
}

/// Fails, before it takes any memory, if the text could not be opened again.
pub fn write_checked(credits: &Credits, entries: &[&Entry]) -> io::Result<String> {
    let bytes = frame_size(credits) + entries.iter().copied().map(size).sum::<usize>();
    limits::check_pack(entries.len(), bytes).map_err(io::Error::other)?;
    Ok(write(credits, entries))
}

/// In the oldest version that can hold the pack, so that the most programs can read it.
pub fn write(credits: &Credits, entries: &[&Entry]) -> String {
    let fits_version_1 = credits.is_empty()
        && entries
            .iter()
            .all(|entry| entry.lesson.is_empty() && entry.locked.is_none());
    let mut text = String::new();
    write_start(&mut text, if fits_version_1 { 1 } else { 2 }, credits).expect("a string has room");
    for entry in entries {
        write_entry(&mut text, entry).expect("a string has room");
    }
    text + END
}

fn write_start(out: &mut impl Sink, version: u32, credits: &Credits) -> fmt::Result {
    writeln!(out, "(\n    version: {version},")?;
    for (name, text) in [("title", &credits.title), ("author", &credits.author)] {
        if !text.is_empty() {
            write_text(out, 4, name, text)?;
        }
    }
    out.write_str("    puzzles: [\n")
}

fn write_text(out: &mut impl Sink, indent: usize, name: &str, text: &str) -> fmt::Result {
    write!(out, "{:indent$}{name}: ", "")?;
    ron::ser::to_writer(&mut *out, text).map_err(|_| fmt::Error)?;
    out.write_str(",\n")
}

fn write_entry(out: &mut impl Sink, entry: &Entry) -> fmt::Result {
    out.write_str("        (\n")?;
    write_text(out, 12, "title", &entry.title)?;
    if !entry.notes.is_empty() {
        write_text(out, 12, "notes", &entry.notes)?;
    }
    let (name, fields) = fields(&entry.puzzle);
    writeln!(out, "            game: {name}(")?;
    if let Some(board) = entry.puzzle.board() {
        out.write_str("                grid: [\n")?;
        out.rows(board)?;
        out.write_str("                ],\n")?;
    }
    for (name, value) in fields {
        writeln!(out, "                {name}: {value},")?;
    }
    out.write_str("            ),\n")?;
    if let Some(locked) = &entry.locked {
        out.write_str("            locked: [\n")?;
        out.rows(&Board::with_walls(locked.clone()))?;
        out.write_str("            ],\n")?;
    }
    if !entry.lesson.is_empty() {
        write_text(out, 12, "lesson", &entry.lesson())?;
    }
    out.write_str("        ),\n")
}

/// A game's name in the file, and its fields apart from the grid.
fn fields(puzzle: &Puzzle) -> (&'static str, Vec<(&'static str, String)>) {
    match puzzle {
        Puzzle::Chase(chase) => {
            let figures = [
                ("mouse_jump", chase.mouse_jump()),
                ("cat_jump", chase.cat_jump()),
                ("turn_limit", chase.turn_limit()),
            ];
            (
                "Chase",
                figures
                    .map(|(name, figure)| (name, figure.to_string()))
                    .into(),
            )
        }
        Puzzle::Maze(maze) => {
            let hidden = maze
                .start()
                .filter(|&cell| maze.board.ground(cell) != Square::Floor);
            (
                "Maze",
                Vec::from_iter(
                    hidden.map(|Cell { row, col }| ("start", format!("({row}, {col})"))),
                ),
            )
        }
        Puzzle::Numbers(game) => {
            let overshoot = if game.overshoot == Overshoot::Wins {
                "Wins"
            } else {
                "Loses"
            };
            let fields = vec![
                ("pool", format!("{:?}", game.pool)),
                ("target", game.target.to_string()),
                ("overshoot", overshoot.into()),
                ("reuse", game.reuse.to_string()),
            ];
            ("Numbers", fields)
        }
    }
}
