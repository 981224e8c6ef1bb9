//! One Sokoban level and its solution, from text and back.

use crate::base::control::to_the_end;
use crate::base::grid::{Cell, CellSet, Direction, Size};
use crate::base::limits::{self, SetupError};
use crate::board::Board;
use crate::board::parts::{Part, Tile};
use crate::formats::error::ReadError;
use crate::formats::scanning::source::Source;
use crate::games::level::Level;
use crate::games::puzzle::Puzzle;
use crate::pack::Entry;

const MICE: &str = "@+";
const CRATES: &str = "$*";
const PLATES: &str = ".*+";
/// In the order of [`Direction`].
const WAYS: &str = "rdlu";
/// No run length spells out more than this, which is past every limit.
const LONGEST: usize = 1 << 16;

/// Whether a line is part of a board. It may have a wrong mark, which must then be told and not passed over.
pub fn is_row(line: &str) -> bool {
    let inside = line
        .trim()
        .trim_matches(|c: char| c.is_ascii_digit() || "-_|()".contains(c));
    let has_only_marks = inside
        .chars()
        .all(|c| c.is_ascii_digit() || "#@+$*.-_ |()".contains(c));
    let is_walled = inside.len() > 1 && inside.starts_with('#') && inside.ends_with('#');
    inside.contains('#') && (has_only_marks && !is_numbering(line) || is_walled)
}

/// "#12" is a title.
fn is_numbering(line: &str) -> bool {
    line.trim_end().ends_with(|c: char| c.is_ascii_digit())
}

/// Spells out the run lengths, as in `3#` and `2(#-)`.
pub fn spelt_out(text: &str) -> String {
    let (mut spelt, mut groups, mut count) = (String::new(), Vec::new(), None);
    for letter in text.chars() {
        if let Some(digit) = letter.to_digit(10) {
            count = Some((10 * count.unwrap_or(0) + digit as usize).min(LONGEST));
            continue;
        }
        let mut run = (spelt.len(), count.take().unwrap_or(1));
        match letter {
            '(' => {
                groups.push(run);
                continue;
            }
            ')' if let Some(group) = groups.pop() => run = group,
            _ => spelt.push(letter),
        }
        let once = spelt.split_off(run.0);
        spelt += &once.repeat(run.1.min(LONGEST.div_ceil(once.len().max(1))));
        if spelt.len() > LONGEST {
            break;
        }
    }
    spelt
}

/// Each row with the line that it is on. It stops past the limit.
fn rows<'a>(lines: &[&'a str]) -> Vec<(&'a str, String)> {
    let of_line = |&line: &&'a str| {
        let spelt = spelt_out(line.trim_end().trim_end_matches('|'));
        Vec::from_iter(spelt.split('|').map(|row| (line, row.to_owned())))
    };
    let most = usize::from(limits::SIDE_WITH_PARTS.max) + 1;
    lines.iter().flat_map(of_line).take(most).collect()
}

/// Whether a board can only be Sokoban. A maze may have `@` and `$` too, but then its dots are floor.
pub fn is_certain(lines: &[&str]) -> bool {
    let marks = String::from_iter(rows(lines).into_iter().map(|(_, row)| row));
    let count = |wanted: &str| marks.matches(|mark| wanted.contains(mark)).count();
    let has_floor = marks.contains([' ', '-', '_']);
    let is_maze = count("$") == 0 && count(".") > 0 || count(CRATES) != count(PLATES) && !has_floor;
    count(MICE) == 1 && count(CRATES) > 0 && count(PLATES) > 0 && !is_maze
}

pub fn read(source: &Source, lines: &[&str]) -> Result<Level, ReadError> {
    let rows = rows(lines);
    let fault = |error: SetupError| source.error(rows[error.row().unwrap_or(0)].0, error);
    let width = rows
        .iter()
        .map(|(_, row)| row.chars().count())
        .max()
        .unwrap_or(0);
    let side = |cells| limits::SIDE_WITH_PARTS.check(cells).map_err(fault);
    let mut board = Board::empty(Size::new(side(rows.len())?, side(width)?));
    for (row, (_, marks)) in (0..).zip(&rows) {
        for (col, mark) in (0..).zip(marks.chars()) {
            add(&mut board, Cell::new(row, col), mark).map_err(fault)?;
        }
    }
    if let Some(mouse) = board.mouse {
        let inside = to_the_end(|control| board.walls.region_of(mouse, control));
        let size = board.size();
        if let Some(gap) = inside
            .iter()
            .find(|&cell| size.neighbours(cell).count() < 4)
        {
            let why = format!("the wall round this Sokoban level has a gap, which leads to {gap}");
            return Err(source.syntax(rows[usize::from(gap.row)].0, why));
        }
        let is_marked = |cell| board.crates.contains(&cell) || board.tiles.contains_key(&cell);
        board.walls = CellSet::from_fn(size, |cell| !inside.contains(cell) && !is_marked(cell));
    }
    Level::on(board).checked().map_err(fault)
}

fn add(board: &mut Board, cell: Cell, mark: char) -> Result<(), SetupError> {
    if !"#@+$*.-_ ".contains(mark) {
        let expected = "Sokoban's marks: # @ + $ * . and a space, - or _ for floor";
        return Err(SetupError::UnknownSymbol {
            cell,
            found: mark,
            expected,
        });
    }
    board.walls.set(cell, mark == '#');
    if MICE.contains(mark)
        && let Some(first) = board.mouse.replace(cell)
    {
        return Err(SetupError::Twice {
            piece: "mouse",
            first,
            second: cell,
        });
    }
    if CRATES.contains(mark) {
        board.crates.insert(cell);
    }
    if PLATES.contains(mark) {
        board
            .tiles
            .extend(Tile::marked('P').map(|plate| (cell, plate)));
    }
    Ok(())
}

/// The cells that a solution in the letters `lurd` goes through.
pub fn stops(board: &Board, solution: &str) -> Result<Vec<Cell>, SetupError> {
    let Some(mut at) = board.mouse else {
        return Ok(Vec::new());
    };
    let step = |letter: char| {
        let way = WAYS
            .find(letter.to_ascii_lowercase())
            .map(|way| Direction::ALL[way]);
        let next = way.and_then(|way| board.size().step(at, way));
        at = next.ok_or_else(|| {
            SetupError::conflict(format!("the level's solution leaves the board at {at}"))
        })?;
        Ok(at)
    };
    spelt_out(solution).chars().map(step).collect()
}

/// An entry's pinned line, with a capital for each push. `None` if it is no run of single steps.
pub fn letters(entry: &Entry) -> Option<String> {
    let board = entry.puzzle.board()?;
    let (mut at, mut crates) = (board.mouse?, board.crates.clone());
    let letter = |&to: &Cell| {
        let way = Direction::ALL
            .into_iter()
            .find(|&way| board.size().step(at, way) == Some(to))?;
        let letter = char::from(WAYS.as_bytes()[way as usize]);
        at = to;
        if !crates.remove(&to) {
            return Some(letter);
        }
        crates.extend(board.size().step(to, way));
        Some(letter.to_ascii_uppercase())
    };
    entry.pinned.iter().map(letter).collect()
}

/// A puzzle's rows, if it is a maze with crates on plates and no other part. An open border gets a wall round it.
pub fn text_of(puzzle: &Puzzle) -> Option<String> {
    let level = puzzle.level()?;
    let (board, size) = (&level.board, level.board.size());
    let is_sokoban = |part| [Part::Wall, Part::Crate, Part::Plate].contains(&part);
    if level.is_chase()
        || level.mouse_jump > 1
        || board.cheeses.first().is_some()
        || board.mouse.is_none_or(|mouse| board.walls.contains(mouse))
        || Part::all().any(|part| part != Part::Wall && board.has(part) != is_sokoban(part))
    {
        return None;
    }
    let mark = |cell: Cell| match (
        board.is_tiled(cell, Part::Plate),
        board.crates.contains(&cell),
    ) {
        (true, true) => '*',
        (false, true) => '$',
        (true, false) if board.mouse == Some(cell) => '+',
        (true, false) => '.',
        _ if board.mouse == Some(cell) => '@',
        _ if board.walls.contains(cell) => '#',
        _ => ' ',
    };
    let mut rows = Vec::from_iter(board.spell(mark));
    if size
        .cells()
        .any(|cell| size.neighbours(cell).count() < 4 && !board.walls.contains(cell))
    {
        let wall = "#".repeat(size.cols.into());
        rows.insert(0, wall.clone());
        rows.push(wall);
        rows.iter_mut().for_each(|row| *row = format!("#{row}#"));
    }
    Some(rows.join("\n") + "\n")
}
