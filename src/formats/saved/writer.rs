//! Turns a pack into the types of the saved file, from which serde writes it.

use ron::ser::PrettyConfig;

use super::schema::{
    AtMost, SavedBoard, SavedCat, SavedEntry, SavedGame, SavedNeed, SavedPack, ron,
};
use crate::base::grid::Cell;
use crate::board::parts::Part;
use crate::board::{Board, Cat};
use crate::formats::parts::Parts;
use crate::games::level::Level;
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
    let game = SavedGame::Maze(saved_board(&maze.level, vec![String::new()]));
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
    let text = ron().to_string_pretty(&pack, PrettyConfig::new().new_line("\n"));
    let text = text.expect("strings and numbers always serialise") + "\n";
    match text.strip_suffix("],\n)\n") {
        // The list closes on a line of its own, even with nothing in it.
        Some(start) if is_empty => format!("{start}\n    ],\n)\n"),
        _ => text,
    }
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
        Puzzle::Chase(chase) => {
            SavedGame::Chase(saved_board(&chase.level, chase.level.written_rows()))
        }
        Puzzle::Maze(maze) => SavedGame::Maze(saved_board(&maze.level, maze.rows())),
        Puzzle::Numbers(game) => SavedGame::Numbers {
            pool: AtMost(game.pool.iter().map(|&card| card.into()).collect()),
            target: game.target.into(),
            overshoot: game.overshoot,
            reuse: game.reuse,
        },
    }
}

fn saved_board(level: &Level, rows: Vec<String>) -> SavedBoard {
    let parts = Parts::of(level);
    let name = |[a, b]: [Cell; 2]| format!("{a}-{b}");
    let [fences, gates, open_gates] = parts.edges.map(|edges| listed(edges, name));
    let cat = |cat: Cat| SavedCat {
        at: cat.at.map(|cell| cell.to_string()),
        mind: cat.mind,
        jump: cat.jump.into(),
    };
    let need = |all| if all { SavedNeed::All } else { SavedNeed::Any };
    SavedBoard {
        grid: AtMost(rows),
        start: level.board.hidden_mouse().map(|cell| (cell.row, cell.col)),
        tiles: parts.tiles.map(AtMost),
        fences,
        gates,
        gates_open: parts.gates_open,
        open_gates,
        crates: listed(parts.crates, |cell| cell.to_string()),
        cheeses: parts.needs_all.map(need),
        cats: listed(parts.cats.unwrap_or_default(), cat),
        mouse_jump: (!level.is_plain()).then_some(level.mouse_jump.into()),
        cat_jump: level.is_classic().then(|| level.board.cats[0].jump.into()),
        turn_limit: level.is_chase().then_some(level.turn_limit.into()),
    }
}

/// `None` if there is nothing to list.
fn listed<T, U, const LIMIT: usize>(
    things: Vec<T>,
    saved: impl Fn(T) -> U,
) -> Option<AtMost<U, LIMIT>> {
    (!things.is_empty()).then(|| AtMost(things.into_iter().map(saved).collect()))
}
