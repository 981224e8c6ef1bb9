//! The `.map` files of the Moving AI pathfinding benchmarks.

use crate::base::{limits, text};
use crate::formats::error::{Cause, ReadError};
use crate::formats::mazes::symbol_grid::{Role, SymbolGrid, UsualEnds, symbols_of};
use crate::formats::note::Note;
use crate::formats::scanning::source::{Source, is_decoration};

/// `None` if the text is in another notation.
pub fn grid(source: &Source) -> Option<Result<SymbolGrid, ReadError>> {
    let lines = || {
        source
            .text
            .lines()
            .map(str::trim)
            .filter(|line| !is_decoration(line))
    };
    let header: Vec<_> = lines().take(20).collect();
    if let [first, second, ..] = header[..]
        && first.starts_with("version")
        && second.split_whitespace().count() == 9
    {
        let what = "a list of start and goal pairs (.scen); open the .map file that it names";
        return Some(Err(Cause::OtherProblem(what).into()));
    }
    let end = header
        .iter()
        .rposition(|line| line.eq_ignore_ascii_case("map"))?;
    let mut unread = header[..end].to_vec();
    let [_, height, width] = ["type", "height", "width"].map(|name| {
        let is_named = |line: &&str| line.to_lowercase().split_whitespace().next() == Some(name);
        let line = unread.remove(unread.iter().position(is_named)?);
        Some(line.split_once(char::is_whitespace)?.1)
    });
    let grid = map(source, lines().skip(end + 1), [height?, width?]);
    Some(grid.map(|mut grid| {
        let remark = |line| {
            format!(
                "\"{}\" in the header was passed over",
                text::excerpt(line, 60)
            )
        };
        grid.notes
            .extend(unread.into_iter().map(remark).map(Note::remark));
        grid
    }))
}

fn map<'a>(
    source: &Source,
    lines: impl Iterator<Item = &'a str>,
    stated: [&str; 2],
) -> Result<SymbolGrid, ReadError> {
    let side = |text| {
        limits::MAZE_SIDE
            .parse(text)
            .map_err(|error| source.error(text, error))
    };
    let (height, width) = (side(stated[0])?, side(stated[1])?);
    let rows: Vec<_> = lines.take(usize::from(height) + 1).collect();
    if rows.len() != usize::from(height) {
        let found = if rows.len() > height.into() {
            "more".into()
        } else {
            rows.len().to_string()
        };
        let why = format!("the header says {height} rows, but there are {found}");
        return Err(source.syntax(stated[0], why));
    }
    let mut grid = source.grid(&rows, rows.iter().map(|row| symbols_of(row)))?;
    let found = grid.size().cols;
    if found != width {
        let why = format!("the header says rows of {width} cells, but they have {found}");
        return Err(source.syntax(stated[1], why));
    }
    for symbol in &mut grid.symbols {
        symbol.role = match symbol.name.to_ascii_uppercase().as_str() {
            "." | "G" | "S" => Some(Role::Floor),
            "@" | "O" | "T" | "W" => Some(Role::Wall),
            _ => None,
        };
    }
    grid.usual_ends = UsualEnds::None;
    Ok(grid)
}
