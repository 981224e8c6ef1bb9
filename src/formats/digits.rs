//! Text that is all digits: a maze of 0, 1 and 9, or the bare test case of a number game.

use super::source::{DELIMITERS, Framed, Row, Source, has_word};
use super::{Cause, Finds, Found, ReadError, ReadOptions};
use crate::board::{Board, Legend, Piece, Square};
use crate::games::Kind;
use crate::games::maze::Maze;
use crate::games::numbers::Numbers;
use crate::grid::Cell;
use crate::limits;

const LEGEND: Legend = Legend {
    square: |digit| match digit {
        b'0' => Some(Square::Wall),
        b'1' => Some(Square::Floor),
        b'9' => Some(Square::Piece(Piece::Cheese)),
        _ => None,
    },
    symbols: "1 for floor, 0 for a wall and 9 for cheese",
    side: limits::MAZE_SIDE,
};

/// Whether the lines without prose hold more digits than walls and floor.
pub(super) fn recognises(text: &str) -> bool {
    let lines = || {
        text.lines()
            .take(100)
            .filter(|line| !has_word(line) || line.contains(['#', '.']) && !line.contains(' '))
    };
    let count = |is_symbol: fn(&u8) -> bool| {
        lines()
            .map(|line| line.bytes().filter(is_symbol).count())
            .sum::<usize>()
    };
    let has_board_line = lines().any(|line| {
        line.contains(['#', '.']) && !line.contains(char::is_numeric) && line.contains(['C', 'c'])
    });
    !has_board_line && count(u8::is_ascii_digit) > count(|byte| matches!(byte, b'#' | b'.'))
}

pub(super) fn read(source: &Source, options: &ReadOptions) -> Result<Finds, ReadError> {
    let is_number = |cell: &str| {
        cell.trim_start_matches('-')
            .starts_with(|c: char| c.is_ascii_digit())
    };
    let plain_line = source
        .filled_lines()
        .filter(|line| cells(line).1.all(is_number))
        .take(4)
        .last();
    let width = plain_line.map(|line| cells(line).1.count());
    let mut framed = source.frame(2 * limits::PUZZLES, |line| {
        let count = |keep: &dyn Fn(&str) -> bool| cells(line).1.filter(|cell| keep(cell)).count();
        let (all, numbers, valid) = (
            count(&|_| true),
            count(&is_number),
            count(&|cell| matches!(cell, "0" | "1" | "9")),
        );
        if has_word(line) {
            2 * valid > all
        } else {
            2 * numbers >= all + usize::from(valid == 0 || Some(all) != width) && numbers > 0
        }
    })?;

    // The rule under the first row of a Markdown table.
    framed
        .lines
        .retain(|line| !(line.contains("---") && line.chars().all(|c| "|-: ".contains(c))));

    let maze = || {
        Ok(vec![Ok(framed.found(
            source,
            framed.lines[0],
            framed_maze(source, &framed.lines)?,
        ))])
    };
    let Some(figures) = figures(&framed.lines).filter(|_| options.game != Some(Kind::Maze)) else {
        return maze();
    };
    let games = number_games(source, &framed, &figures);
    let (is_valid, on_one_line) = (games.iter().all(Result::is_ok), framed.lines.len() == 1);
    let is_mazelike = || {
        figures
            .iter()
            .all(|figure| figure.bytes().all(|digit| (LEGEND.square)(digit).is_some()))
    };
    let all_within = |digits: usize| figures.iter().all(|figure| figure.len() <= digits);
    match maze() {
        _ if options.game == Some(Kind::Numbers) => Ok(games),
        Ok(_) if is_valid && !on_one_line => Err(source.error(framed.lines[0], Cause::Ambiguous)),
        // Where both readings fail, the fault of the likelier one is told.
        Err(_) if is_valid || figures.len() == 2 && (all_within(5) || !is_mazelike()) => Ok(games),
        Err(_) if all_within(3) && !is_mazelike() => Ok(games),
        maze => maze,
    }
}

/// A line's cells, and how many empty spreadsheet cells come before them.
fn cells(line: &str) -> (usize, Box<dyn Iterator<Item = &str> + '_>) {
    let is_padding = |c: char| c.is_whitespace() || "[]{}()\"'".contains(c);
    let is_empty = move |c: char| is_padding(c) || DELIMITERS.contains(&c);
    let filled = line.trim_matches(is_empty);
    if let Some(delimiter) = DELIMITERS
        .into_iter()
        .find(|&delimiter| filled.contains(delimiter))
    {
        let indent = line[..line.len() - line.trim_start_matches(is_empty).len()]
            .matches(delimiter)
            .count();
        (
            indent,
            Box::new(
                filled
                    .split(delimiter)
                    .map(move |cell| whole(cell.trim_matches(is_empty))),
            ),
        )
    } else if filled.contains(char::is_whitespace) {
        (0, Box::new(filled.split_whitespace().map(whole)))
    } else {
        (0, Box::new(filled.split_inclusive(|_| true)))
    }
}

/// A digit without the `.0`, `,00` or `.0e+00` that a spreadsheet or NumPy may give it.
fn whole(cell: &str) -> &str {
    let value = |text: &str| text.replace(',', ".").parse::<f64>().ok();
    let digit = cell
        .get(..1)
        .filter(|_| cell.contains(['.', ',', 'e', 'E']));
    digit
        .filter(|digit| value(digit).is_some() && value(digit) == value(cell))
        .unwrap_or(cell)
}

fn row<'a>(source: &Source, line: &'a str, expected_indent: usize) -> Result<Row<'a>, ReadError> {
    let (indent, cells) = cells(line);
    if indent != expected_indent {
        return Err(source.syntax(
            line,
            "this row starts in another column than the first row; is a cell empty?",
        ));
    }
    let mut packed = String::new();
    for cell in cells.take(usize::from(limits::MAZE_SIDE.max) + 1) {
        if cell.chars().count() != 1 {
            let found = if cell.is_empty() { "empty" } else { cell };
            return Err(source.syntax(
                cell,
                format!("a cell of this row is {found:.40}; use {}", LEGEND.symbols),
            ));
        }
        packed.push_str(cell);
    }
    Ok(Row {
        at: line,
        cells: packed.into(),
    })
}

/// The rows as they are or, failing that, after a size on the first line or two.
fn framed_maze(source: &Source, lines: &[&str]) -> Result<Maze, ReadError> {
    let read = |lines: &[&str]| {
        let indent = cells(lines[0]).0;
        maze(
            source,
            &lines
                .iter()
                .map(|line| row(source, line, indent))
                .collect::<Result<Vec<_>, _>>()?,
        )
    };
    let mut error = match read(lines) {
        Ok(maze) => return Ok(maze),
        Err(error) => error,
    };
    for header in (1..lines.len().min(3)).rev() {
        let Some([rows, cols]) = stated_size(&lines[..header]) else {
            continue;
        };
        match read(&lines[header..]).map(|maze| (maze.board.size(), maze)) {
            Ok((size, maze))
                if [[rows, cols], [cols, rows]].contains(&[size.rows.into(), size.cols.into()]) =>
            {
                return Ok(maze);
            }
            Ok((size, _)) => {
                let found = format!("{} rows of {}", size.rows, size.cols);
                error = source.syntax(
                    lines[0],
                    format!("the size says {rows} rows of {cols} cells, but there are {found}"),
                );
            }
            // A first line that is no row at all was meant as a size, so the fault is further down.
            Err(inner) if read(&lines[..1]).is_err() => error = inner,
            Err(_) => {}
        }
    }
    Err(error)
}

/// Rows and columns as in `5 5`, `5x5`, a number a line, or one number for a square.
fn stated_size(lines: &[&str]) -> Option<[u32; 2]> {
    let parts = lines
        .iter()
        .flat_map(|line| line.split(|c: char| c.is_whitespace() || "x×X,;\"".contains(c)));
    let figure = |part: &str| {
        part.parse()
            .ok()
            .filter(|_| !part.starts_with('0') && part.len() <= 6)
    };
    match parts
        .filter(|part| !part.is_empty())
        .take(3)
        .map(figure)
        .collect::<Option<Vec<u32>>>()?[..]
    {
        [side] if side <= limits::MAZE_SIDE.max.into() => Some([side, side]),
        [rows, cols] if lines.len() == 1 || rows.max(cols) <= limits::MAZE_SIDE.max.into() => {
            Some([rows, cols])
        }
        _ => None,
    }
}

/// A maze of packed rows. The mouse starts top left.
pub(super) fn maze(source: &Source, rows: &[Row]) -> Result<Maze, ReadError> {
    let board = Board::from_rows(rows, &LEGEND).map_err(|error| source.board_error(rows, error))?;
    Ok(Maze {
        board: Board {
            mouse: Some(Cell::new(0, 0)),
            ..board
        },
    })
}

/// The numbers of one or more test cases: a number a line, or two on the only line.
fn figures<'a>(lines: &[&'a str]) -> Option<Vec<&'a str>> {
    let parts = |line: &'a str| {
        line.split(|c: char| c.is_whitespace() || ",;\"()".contains(c))
            .filter(|part| !part.is_empty())
    };
    let per_line = if lines.len() == 1 { 2 } else { 1 };
    let is_figure =
        |part: &&str| part.parse::<f64>().is_ok() && (part.len() == 1 || !part.starts_with('0'));
    let fits = lines
        .iter()
        .all(|line| parts(line).take(3).count() == per_line);
    let figures: Vec<_> = fits.then(|| lines.iter().flat_map(|line| parts(line)).collect())?;
    (figures.len().is_multiple_of(2) && figures.iter().all(is_figure)).then_some(figures)
}

fn number_games(source: &Source, framed: &Framed, figures: &[&str]) -> Finds {
    let game = |&[highest, target]: &[&str; 2]| -> Result<Found, ReadError> {
        let at = highest;
        let highest = limits::HIGHEST
            .parse(highest)
            .map_err(|error| source.error(highest, error))?;
        let target = limits::TARGET
            .parse(target)
            .map_err(|error| source.error(target, error))?;
        Ok(framed.found(
            source,
            at,
            Numbers::up_to(highest, target).map_err(|error| source.error(at, error))?,
        ))
    };
    figures.as_chunks().0.iter().map(game).collect()
}
