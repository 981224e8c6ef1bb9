//! Turns a pack into the types of the saved file, from which serde writes it.

use ron::ser::PrettyConfig;
use serde::Serialize;

use super::schema::{
    AtMost, SavedCat, SavedEntry, SavedGame, SavedMind, SavedNeed, SavedOvershoot, SavedPack,
    SavedTiles, ron,
};
use crate::base::grid::Cell;
use crate::board::parts::{Mind, Part};
use crate::board::{Board, Cat};
use crate::formats::gates::Gates;
use crate::games::fronts::{Chase, Maze};
use crate::games::level::Level;
use crate::games::numbers::Overshoot;
use crate::games::puzzle::Puzzle;
use crate::pack::{Credits, Entry};

/// The indent, the quotes, the comma and the line end of a row of a maze.
const AROUND_A_ROW: usize = 24;

/// In the oldest version that can hold the pack, so that the most programs can read it.
pub fn write(credits: &Credits, entries: &[&Entry]) -> String {
    let saved = entries.iter().map(|entry| saved_entry(entry)).collect();
    let version = entries.iter().copied().map(version).max();
    text_of(credits, saved, version.unwrap_or(1))
}

/// The oldest version that has all that an entry needs.
fn version(entry: &Entry) -> u32 {
    if !entry.pinned.is_empty() {
        return 5;
    }
    match entry.puzzle.level() {
        Some(level) if !level.is_plain() && !level.is_classic() => version_with_parts(level),
        _ if !entry.lesson.is_empty() || entry.locked().is_some() => 2,
        _ => 1,
    }
}

fn version_with_parts(level: &Level) -> u32 {
    let board = &level.board;
    if [Part::Crate, Part::Plate, Part::Pit]
        .into_iter()
        .any(|part| board.has(part))
        || board.has(Part::Gate) && board.has(Part::OpenGate)
        || board.tiles.keys().any(|&cell| board.walls.contains(cell))
        || board.size().longer_side() > 64
    {
        5
    } else if !level.is_chase()
        || board.cats.len() > 3
        || board.cheeses.len() > 8
        || board.has(Part::Arrow)
    {
        4
    } else {
        3
    }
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
    text_of(&credits, vec![entry], 1).len() - frame_size(&credits)
}

/// The bytes of a file apart from its entries.
pub fn frame_size(credits: &Credits) -> usize {
    text_of(credits, Vec::new(), 1).len()
}

fn text_of(credits: &Credits, entries: Vec<SavedEntry>, version: u32) -> String {
    let is_empty = entries.is_empty();
    let pack = SavedPack {
        version: version.max(if credits.is_empty() { 1 } else { 2 }),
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
        pinned: unless_empty(&Vec::from_iter(entry.pinned.iter().map(Cell::to_string)).join(" ")),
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
    let gates = Gates::of(board);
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
        fences: names(board.edges_with(Part::Fence)),
        gates: names(gates.listed),
        gates_open: gates.are_open,
        open_gates: names(gates.open),
        crates: names(&board.crates),
        cheeses: need(board, chase.level.needs_all),
        cats: (!chase.is_classic()).then(|| AtMost(board.cats.iter().map(cat).collect())),
        mouse_jump: chase.mouse_jump().into(),
        cat_jump: chase.is_classic().then(|| chase.cat_jump().into()),
        turn_limit: chase.turn_limit().into(),
    }
}

fn saved_maze(maze: &Maze, rows: Vec<String>) -> SavedGame {
    let board = &maze.level.board;
    let gates = Gates::of(board);
    SavedGame::Maze {
        grid: AtMost(rows),
        start: board.hidden_mouse().map(|Cell { row, col }| (row, col)),
        tiles: tiles(board),
        fences: names(board.edges_with(Part::Fence)),
        gates: names(gates.listed),
        gates_open: gates.are_open,
        open_gates: names(gates.open),
        crates: names(&board.crates),
        cheeses: (!maze.is_plain())
            .then(|| need(board, maze.level.needs_all))
            .flatten(),
        mouse_jump: (!maze.is_plain()).then_some(maze.level.mouse_jump.into()),
    }
}

fn tiles(board: &Board) -> Option<SavedTiles> {
    (!board.tiles.is_empty()).then(|| AtMost(board.tile_rows()))
}

/// `None` if there is nothing to name.
fn names<const LIMIT: usize>(
    things: impl IntoIterator<Item = impl ToString>,
) -> Option<AtMost<String, LIMIT>> {
    let names = Vec::from_iter(things.into_iter().map(|thing| thing.to_string()));
    (!names.is_empty()).then_some(AtMost(names))
}

fn need(board: &Board, needs_all: bool) -> Option<SavedNeed> {
    (board.cheeses.len() > 1).then_some(if needs_all {
        SavedNeed::All
    } else {
        SavedNeed::Any
    })
}
