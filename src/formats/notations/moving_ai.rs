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
            .filter(|line| !is_decoration(line))
            .map(str::trim)
    };
    let header: Vec<_> = lines().take(20).collect();
    if let [first, second, ..] = header[..]
        && first.starts_with("version")
        && second.split_whitespace().count() == 9
    {
        return Some(Err(Cause::OtherProblem(
            "a list of start and goal pairs (.scen); open the .map file that it names",
        )
        .into()));
    }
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
    let grid = map(
        source,
        lines().skip(header.len() + 1),
        [field("height")?, field("width")?],
    );
    Some(grid.map(|mut grid| {
        let mut keys = vec!["type", "height", "width"];
        for line in header {
            match keys
                .iter()
                .position(|key| line.to_lowercase().starts_with(key))
            {
                Some(index) => drop(keys.remove(index)),
                None => grid.notes.push(Note::remark(format!(
                    "\"{}\" in the header was passed over",
                    text::excerpt(line, 60)
                ))),
            }
        }
        grid
    }))
}

fn map<'a>(
    source: &Source,
    lines: impl Iterator<Item = &'a str>,
    stated: [&str; 2],
) -> Result<SymbolGrid, ReadError> {
    let [height, width] = stated.map(|side| {
        limits::MAZE_SIDE
            .parse(side)
            .map_err(|error| source.error(side, error))
    });
    let (height, width) = (height?, width?);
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
