//! Writes the saved file. It goes row by row, as a pack can be far too large to hold twice.

use std::fmt::{self, Write};
use std::io;

use crate::board::{Board, Square};
use crate::games::numbers::Overshoot;
use crate::grid::{Cell, ones};
use crate::limits;
use crate::puzzle::{Entry, Puzzle};

/// More than a file has apart from its entries.
pub const FRAME_BYTES: usize = 64;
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

/// Fails, before it takes any memory, if the text could not be opened again.
pub fn write_checked(entries: &[&Entry]) -> io::Result<String> {
    let bytes = FRAME_BYTES + entries.iter().copied().map(size).sum::<usize>();
    limits::check_pack(entries.len(), bytes).map_err(io::Error::other)?;
    Ok(write(entries))
}

pub fn write(entries: &[&Entry]) -> String {
    let mut text = String::from("(\n    version: 1,\n    puzzles: [\n");
    for entry in entries {
        write_entry(&mut text, entry).expect("a string has room");
    }
    text + "    ],\n)\n"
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
    out.write_str("            ),\n        ),\n")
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
