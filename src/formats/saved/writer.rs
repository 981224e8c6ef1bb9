//! Turns a pack into the types of the saved file, from which serde writes it.

use ron::ser::PrettyConfig;
use serde::Serialize;

use super::schema::SavedEdges;
use super::schema::{
    AtMost, SavedCat, SavedEntry, SavedGame, SavedMind, SavedNeed, SavedOvershoot, SavedPack, ron,
};
use crate::base::grid::Cell;
use crate::board::parts::{Mind, Part};
use crate::board::{Board, Cat};
use crate::games::fronts::Chase;
use crate::games::fronts::Maze;
use crate::games::numbers::Overshoot;
use crate::games::puzzle::Puzzle;
use crate::pack::{Credits, Entry};

/// The indent, the quotes, the comma and the line end of a row of a maze.
const AROUND_A_ROW: usize = 24;

/// In the oldest version that can hold the pack, so that the most programs can read it.
pub fn write(credits: &Credits, entries: &[&Entry]) -> String {
    let saved = entries.iter().map(|entry| saved_entry(entry)).collect();
    text_of(credits, saved)
}

/// The bytes that an entry takes in a file. It is asked on every stroke, so a maze's rows are
/// counted, not written.
pub fn size(entry: &Entry) -> usize {
    let maze = match &entry.puzzle {
        Puzzle::Maze(maze) if maze.is_plain() => maze,
        _ => return written_size(saved_entry(entry)),
    };
    let size = maze.level.board.size();
    let game = saved_maze(maze, vec![String::new()]);
    written_size(with_words(entry, game)) + size.area() + usize::from(size.rows - 1) * AROUND_A_ROW
}

fn written_size(entry: SavedEntry) -> usize {
    let credits = Credits::default();
    text_of(&credits, vec![entry]).len() - frame_size(&credits)
}

/// The bytes of a file apart from its entries.
pub fn frame_size(credits: &Credits) -> usize {
    text_of(credits, Vec::new()).len()
}

fn text_of(credits: &Credits, entries: Vec<SavedEntry>) -> String {
    let newest = entries.iter().map(SavedEntry::version).max();
    let is_empty = entries.is_empty();
    let pack = SavedPack {
        version: newest
            .unwrap_or(1)
            .max(if credits.is_empty() { 1 } else { 2 }),
        title: unless_empty(&credits.title),
        author: unless_empty(&credits.author),
        puzzles: AtMost(entries),
    };
    let text = pretty(&pack) + "\n";
    match text.strip_suffix("],\n)\n") {
        // The list closes on a line of its own, even with nothing in it.
        Some(start) if is_empty => format!("{start}\n    ],\n)\n"),
        _ => text,
    }
}

fn pretty(value: &impl Serialize) -> String {
    ron()
        .to_string_pretty(value, PrettyConfig::new().new_line("\n"))
        .expect("strings and numbers always serialise")
}

fn unless_empty(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.into())
}

fn saved_entry(entry: &Entry) -> SavedEntry {
    with_words(entry, saved_game(&entry.puzzle))
}

fn with_words(entry: &Entry, game: SavedGame) -> SavedEntry {
    let locks = entry.locked().cloned().map(Board::with_walls);
    SavedEntry {
        title: entry.title.clone(),
        notes: entry.notes.clone(),
        game,
        locked: locks.map(|locks| AtMost(locks.rows())),
        lesson: unless_empty(&entry.lesson()),
    }
}

fn saved_game(puzzle: &Puzzle) -> SavedGame {
    match puzzle {
        Puzzle::Chase(chase) => saved_chase(chase),
        Puzzle::Maze(maze) => saved_maze(maze, maze.rows()),
        Puzzle::Numbers(game) => SavedGame::Numbers {
            pool: AtMost(game.pool.iter().map(|&card| card.into()).collect()),
            target: game.target.into(),
            overshoot: if game.overshoot == Overshoot::Wins {
                SavedOvershoot::Wins
            } else {
                SavedOvershoot::Loses
            },
            reuse: game.reuse,
        },
    }
}

fn saved_chase(chase: &Chase) -> SavedGame {
    let board = &chase.level.board;
    let cat = |cat: &Cat| SavedCat {
        at: cat.at.map(|cell| cell.to_string()),
        mind: match cat.mind {
            Mind::Clever => SavedMind::Clever,
            Mind::Across => SavedMind::Across,
            Mind::Down => SavedMind::Down,
        },
        jump: cat.jump.into(),
    };
    SavedGame::Chase {
        grid: AtMost(chase.level.written_rows()),
        tiles: tiles(board),
        fences: edges(board, Part::Fence),
        gates: edges(board, Part::Gate),
        gates_open: board.has(Part::Gate).then_some(board.gates_open),
        cheeses: need(board, chase.level.needs_all),
        cats: (!chase.is_classic()).then(|| AtMost(board.cats.iter().map(cat).collect())),
        mouse_jump: chase.mouse_jump().into(),
        cat_jump: chase.is_classic().then(|| chase.cat_jump().into()),
        turn_limit: chase.turn_limit().into(),
    }
}

fn saved_maze(maze: &Maze, rows: Vec<String>) -> SavedGame {
    let board = &maze.level.board;
    SavedGame::Maze {
        grid: AtMost(rows),
        start: board.hidden_mouse().map(|Cell { row, col }| (row, col)),
        tiles: tiles(board),
        fences: edges(board, Part::Fence),
        gates: edges(board, Part::Gate),
        gates_open: board.has(Part::Gate).then_some(board.gates_open),
        cheeses: (!maze.is_plain())
            .then(|| need(board, maze.level.needs_all))
            .flatten(),
        mouse_jump: (!maze.is_plain()).then_some(maze.level.mouse_jump.into()),
    }
}

fn tiles(board: &Board) -> Option<AtMost<String, 64>> {
    (!board.tiles.is_empty()).then(|| AtMost(board.tile_rows()))
}

fn edges(board: &Board, part: Part) -> Option<SavedEdges> {
    let names = board.edges_with(part).map(|edge| edge.to_string());
    board.has(part).then(|| AtMost(names.collect()))
}

fn need(board: &Board, needs_all: bool) -> Option<SavedNeed> {
    (board.cheeses.len() > 1).then_some(if needs_all {
        SavedNeed::All
    } else {
        SavedNeed::Any
    })
}
