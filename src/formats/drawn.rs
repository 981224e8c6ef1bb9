//! Boards drawn with `#` and `.`: bare chase rows, and mazes with letters or gaps for their ends.

use std::collections::HashSet;

use super::record::{Key, Record};
use super::source::{Row, Source};
use super::{Found, ReadError, ReadOptions};
use crate::board::{Board, Legend, Piece, Square};
use crate::games::maze::Maze;
use crate::grid::{Cell, Size};
use crate::limits;

const LEGEND: Legend = Legend {
    square: |symbol| match symbol.to_ascii_uppercase() {
        b'#' => Some(Square::Wall),
        b'.' | b' ' => Some(Square::Floor),
        b'S' | b'A' | b'M' => Some(Square::Piece(Piece::Mouse)),
        b'E' | b'F' | b'G' | b'B' => Some(Square::Piece(Piece::Cheese)),
        _ => None,
    },
    symbols: "# for a wall, a space or . for floor, S, A or M for the start and E, F, G or B for the goal",
    side: limits::MAZE_SIDE,
};

/// `rules` are any named values that were found around the board.
pub(super) fn read<'a>(
    source: &Source<'a>,
    rules: Option<Record<'a>>,
    options: &ReadOptions,
) -> Result<Found, ReadError> {
    let is_alien =
        |c: &char| !c.is_ascii() || (LEGEND.square)(*c as u8).is_none() && !matches!(c, 'C' | 'c');
    let clean_line = source
        .filled_lines()
        .map(packed)
        .find(|line| !line.chars().any(|c| is_alien(&c)));
    let width = clean_line.map(|line| line.trim().len());
    let framed = source.frame(limits::MAZE_SIDE.max.into(), |line| {
        let line = packed(line);
        let (aliens, ground) = (
            line.chars().filter(is_alien).count(),
            line.matches(['#', '.']).count(),
        );
        // A row with a slip in it is still a row: taking it for a title would lose it silently.
        let has_one_slip = aliens == 1
            && ground > 0
            && width.is_none_or(|width| line.trim().chars().count() == width);
        aliens == 0 || ground > aliens + line.matches(char::is_alphabetic).count() || has_one_slip
    })?;

    let mut record = rules.unwrap_or_else(|| Record::new(framed.lines[0]));
    if let [cat, mouse] = framed.below[..]
        && [cat, mouse]
            .iter()
            .all(|line| line.trim().parse::<i64>().is_ok())
    {
        record.set(Key::CatJump, cat);
        record.set(Key::MouseJump, mouse);
    }
    let puzzle = record.board(source, rows(&framed.lines), options)?;
    Ok(framed.found(source, framed.lines[0], puzzle))
}

/// A line without a spreadsheet's delimiters and quotes. An empty cell becomes a space.
fn packed(line: &str) -> String {
    let cell = |field| {
        let (field, symbols): (&str, &str) = (field, str::trim_matches(field, [' ', '"', '\'']));
        match symbols.chars().count() {
            0 => " ",
            1 if field.len() < line.len() => symbols,
            _ if field.trim_start().starts_with(['"', '\'']) => {
                field.trim().trim_matches(['"', '\''])
            }
            _ => field,
        }
    };
    line.split(['\t', ';', ','])
        .map(cell)
        .collect::<String>()
        .replace('\u{a0}', " ")
}

/// Undoes what editors and people do to a drawing: indenting it, spacing it out, trimming its ends.
fn rows<'a>(lines: &[&'a str]) -> Vec<Row<'a>> {
    let mut texts: Vec<String> = lines
        .iter()
        .map(|line| packed(line).trim_end().to_owned())
        .collect();
    let has = |texts: &[String], symbols: &[char]| texts.iter().any(|text| text.contains(symbols));
    if has(&texts, &['C', 'c']) {
        // A space means nothing in a chase.
        texts.iter_mut().for_each(|text| text.retain(|c| c != ' '));
    } else {
        let indent = texts
            .iter()
            .map(|text| text.len() - text.trim_start_matches(' ').len())
            .min()
            .unwrap_or(0);
        texts.iter_mut().for_each(|text| drop(text.drain(..indent)));
        let is_spaced_out = texts
            .iter()
            .all(|text| text.chars().skip(1).step_by(2).all(|c| c == ' '));
        if is_spaced_out && (texts.len() > 1 || has(&texts, &['.'])) {
            texts
                .iter_mut()
                .for_each(|text| *text = text.chars().step_by(2).collect());
        }
        if has(&texts, &[' ']) || !has(&texts, &['.']) {
            let width = texts
                .iter()
                .map(String::len)
                .max()
                .unwrap_or(0)
                .min(usize::from(limits::MAZE_SIDE.max) + 1);
            texts
                .iter_mut()
                .for_each(|text| *text = format!("{text:width$}"));
        }
    }
    lines
        .iter()
        .zip(texts)
        .map(|(at, cells)| Row {
            at,
            cells: cells.into(),
        })
        .collect()
}

pub(super) fn maze(source: &Source, rows: &[Row]) -> Result<Maze, ReadError> {
    let board = Board::from_rows(rows, &LEGEND).map_err(|error| source.board_error(rows, error))?;
    Ok(between_gaps(board))
}

/// With no markers and exactly two gaps in its border, a maze runs from the first to the second.
pub(super) fn between_gaps(mut board: Board) -> Maze {
    if board.mouse.is_none()
        && board.find(Piece::Cheese).is_none()
        && let [start, goal] = gaps(&board)[..]
    {
        board.put(Piece::Mouse, start);
        board.put(Piece::Cheese, goal);
    }
    Maze { board }
}

/// The first cell of each run of floor along the border, in reading order.
fn gaps(board: &Board) -> Vec<Cell> {
    let Size { rows, cols } = board.size();
    let mut border: Vec<_> = (0..cols)
        .map(|col| Cell::new(0, col))
        .chain((1..rows).map(|row| Cell::new(row, cols - 1)))
        .collect();
    if rows > 1 && cols > 1 {
        border.extend((0..cols - 1).rev().map(|col| Cell::new(rows - 1, col)));
        border.extend((1..rows - 1).rev().map(|row| Cell::new(row, 0)));
        // Start at a wall, so that no gap is cut in two.
        let first_wall = border.iter().position(|&cell| board.walls.contains(cell));
        border.rotate_left(first_wall.unwrap_or(0));
    }
    let mut gaps: Vec<_> = border
        .split(|&cell| board.walls.contains(cell))
        .filter_map(|gap| gap.iter().min().copied())
        .collect();
    // Where a picture was cropped through its outer wall, the side is riddled with gaps that are no doors.
    const RIDDLED: usize = 8;
    let (first, last) = (Cell::default(), Cell::new(rows - 1, cols - 1));
    let corners = [
        Cell::new(first.row, last.col),
        Cell::new(last.row, first.col),
    ];
    for side in corners
        .into_iter()
        .flat_map(|corner| [corner.span_to(first), corner.span_to(last)])
    {
        let side: HashSet<_> = side.collect();
        let is_mostly_floor = 2 * side
            .iter()
            .filter(|&&cell| board.walls.contains(cell))
            .count()
            < side.len();
        if is_mostly_floor && gaps.iter().filter(|gap| side.contains(gap)).count() >= RIDDLED {
            gaps.retain(|gap| !side.contains(gap));
        }
    }
    gaps.sort_unstable();
    gaps
}
