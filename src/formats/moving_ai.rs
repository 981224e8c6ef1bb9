//! The `.map` files of the Moving AI pathfinding benchmarks.

use super::source::{Row, Source};
use super::{Found, ReadError, ReadOptions};
use crate::board::{Board, Legend, Square};
use crate::games::maze::Maze;
use crate::limits;
use crate::puzzle::Entry;

const LEGEND: Legend = Legend {
    square: |terrain| match terrain.to_ascii_uppercase() {
        b'.' | b'G' | b'S' => Some(Square::Floor),
        b'@' | b'O' | b'T' | b'W' => Some(Square::Wall),
        _ => None,
    },
    symbols: "., G or S for floor and @, O, T or W for a wall",
    side: limits::MAZE_SIDE,
};

/// `None` if the text is in another notation.
pub(super) fn read(source: &Source, options: &ReadOptions) -> Option<Result<Found, ReadError>> {
    let header: Vec<_> = source.filled_lines().take(20).map(str::trim).collect();
    let header = &header[..header
        .iter()
        .rposition(|line| line.eq_ignore_ascii_case("map"))?];
    let field = |name: &str| {
        let mut fields = header
            .iter()
            .filter_map(|line| line.split_once(char::is_whitespace));
        fields
            .find(|(key, _)| key.eq_ignore_ascii_case(name))
            .map(|(_, value)| value)
    };
    let (height, width) = (field("height")?, field("width")?);
    Some(map(source, header.len() + 1, [height, width], options))
}

fn map(
    source: &Source,
    header_lines: usize,
    stated: [&str; 2],
    options: &ReadOptions,
) -> Result<Found, ReadError> {
    let [height, width] = stated.map(|side| {
        limits::MAZE_SIDE
            .parse(side)
            .map_err(|error| source.error(side, error))
    });
    let (height, width) = (height?, width?);
    let lines = source
        .filled_lines()
        .skip(header_lines)
        .take(usize::from(height) + 1);
    let rows: Vec<_> = lines
        .map(|line| Row {
            at: line,
            cells: line.trim().into(),
        })
        .collect();
    if rows.len() != usize::from(height) {
        let found = if rows.len() > height.into() {
            "more".into()
        } else {
            rows.len().to_string()
        };
        return Err(source.syntax(
            stated[0],
            format!("the header says {height} rows, but there are {found}"),
        ));
    }
    let board =
        Board::from_rows(&rows, &LEGEND).map_err(|error| source.board_error(&rows, error))?;
    if board.size().cols != width {
        return Err(source.syntax(
            stated[1],
            format!(
                "the header says rows of {width} cells, but they have {}",
                board.size().cols
            ),
        ));
    }
    options.require_ends(&board)?;
    Ok(Found {
        entry: Entry::new("", Maze { board }),
        place: Some(source.place(rows[0].at)),
    })
}
