//! Micromouse mazes: posts `o` or `+`, with `---` and `|` for the walls between rooms.

use super::source::{Row, Source};
use super::{Found, ReadError};
use crate::board::Piece;
use crate::games::maze::Maze;
use crate::grid::Cell;
use crate::limits;

const POSTS: [char; 3] = ['o', 'O', '+'];

fn is_post_line(line: &str) -> bool {
    let line = line.trim();
    line.starts_with(POSTS)
        && line.ends_with(POSTS)
        && line.len() > 2
        && line.chars().all(|c| POSTS.contains(&c) || "- ".contains(c))
}

/// `None` if the text is in another notation.
pub(super) fn read(source: &Source) -> Option<Result<Found, ReadError>> {
    let top = source
        .filled_lines()
        .take(20)
        .find(|line| is_post_line(line) && line.contains('-'))?;
    let indent = top.len() - top.trim_start().len();
    let pitch = top.trim()[1..].find(POSTS)? + 1;
    let width = 2 * ((top.trim().len() - 1) / pitch) + 1;
    (pitch > 1).then(|| {
        limits::MAZE_SIDE
            .check(width)
            .map_err(|error| source.error(top, error))?;
        let framed = source.frame(limits::MAZE_SIDE.max.into(), |line| {
            is_post_line(line) || line.trim_start().starts_with('|')
        })?;
        let row = |(index, line)| row(source, line, indent, pitch, width, index % 2 == 0);
        let rows = framed
            .lines
            .iter()
            .copied()
            .enumerate()
            .map(row)
            .collect::<Result<Vec<_>, _>>()?;
        if rows.len() < 3 || rows.len().is_multiple_of(2) {
            return Err(source.syntax(
                rows.last().map_or(top, |row| row.at),
                "the maze must end with a line of posts below its last rooms",
            ));
        }
        let maze = Maze::new(&rows).map_err(|error| source.board_error(&rows, error))?;
        Ok(framed.found(source, top, with_usual_ends(maze)))
    })
}

/// One line as a row of cells: a cell for each post or upright wall, and one for what is between.
fn row<'a>(
    source: &Source,
    line: &'a str,
    indent: usize,
    pitch: usize,
    width: usize,
    has_posts: bool,
) -> Result<Row<'a>, ReadError> {
    let drawing = line
        .trim_end()
        .get(indent..)
        .filter(|drawing| drawing.is_ascii() && drawing.len() <= width / 2 * pitch + 1);
    let drawing = drawing.ok_or_else(|| {
        source.syntax(
            line,
            "this line does not line up with the first line of posts",
        )
    })?;
    let cell = |col: usize| {
        let (from, to) = (
            col / 2 * pitch + col % 2,
            col / 2 * pitch + if col.is_multiple_of(2) { 1 } else { pitch },
        );
        let part = &drawing[from.min(drawing.len())..to.min(drawing.len())];
        match (has_posts, col.is_multiple_of(2), part.trim()) {
            (true, true, "o" | "O" | "+") | (false, true, "|") => Ok('#'),
            (true, false, wall) if !wall.is_empty() && wall.bytes().all(|byte| byte == b'-') => {
                Ok('#')
            }
            (true, false, "") | (false, _, "") | (false, false, ".") => Ok('.'),
            (false, false, "S" | "s") => Ok('M'),
            (false, false, "G" | "g") => Ok('F'),
            (true, _, found) => Err(source.syntax(
                part,
                format!("expected a line of posts and --- walls, but found {found:?}"),
            )),
            (false, _, found) => Err(source.syntax(
                part,
                format!("expected a line of rooms with | walls, S or G, but found {found:?}"),
            )),
        }
    };
    Ok(Row {
        at: line,
        cells: (0..width).map(cell).collect::<Result<String, _>>()?.into(),
    })
}

/// A contest runs from the bottom left room to any of the rooms in the centre.
fn with_usual_ends(Maze { mut board }: Maze) -> Maze {
    let size = board.size();
    board.mouse.get_or_insert(Cell::new(size.rows - 2, 1));
    if board.find(Piece::Cheese).is_none() {
        let centre = |side: u16| [(side / 2 - 1) / 2, side / 4].map(|room| 2 * room + 1);
        for row in centre(size.rows) {
            centre(size.cols)
                .into_iter()
                .for_each(|col| board.cheeses.set(Cell::new(row, col), true));
        }
    }
    Maze { board }
}
