//! Drawn levels, cut from their text a character a cell. Unlike in a maze, every space and blank
//! line counts, as the border may be undrawn.

use super::blocks::{self, Block};
use super::rooms;
use crate::base::limits;
use crate::formats::error::{Cause, ReadError};
use crate::formats::found::{Finds, Found};
use crate::formats::mazes::drawn_chase::{self, LONGEST_SIDE};
use crate::formats::mazes::symbol_grid::{Role, SymbolGrid, padded, symbols_of, widest};
use crate::formats::options::ReadOptions;
use crate::formats::scanning::source::Source;

/// Whether the text starts with a drawing of rooms that has more marks than a maze.
pub fn recognises(source: &Source) -> bool {
    let drawings = split(source.text.lines().take(2 * LONGEST_SIDE));
    let first = drawings
        .first()
        .and_then(|drawing| grid(source, &drawing.lines).ok());
    first.is_some_and(|grid| drawn_chase::marks_of_a_hunt(&grid).is_some())
}

pub fn read(source: &Source, options: &ReadOptions) -> Result<Finds, ReadError> {
    let drawings = blocks::counted(split(source.lines()?.into_iter()))?;
    let found = |drawing: &Block| {
        options.control.check().map_err(Cause::from)?;
        let place = Some(source.place(drawing.lines[0]));
        let mut found = Found::level(grid(source, &drawing.lines)?, options)
            .map_err(|cause| ReadError::new(place, cause))?;
        found.add_prose(&drawing.above, &drawing.below, true);
        Ok(Found { place, ..found })
    };
    Ok(drawings.iter().map(found).collect())
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// A word, or only figures.
fn is_prose(line: &str) -> bool {
    let is_word = |run: &str| {
        let letters: std::collections::BTreeSet<_> = run.chars().take(20).collect();
        // Two pieces with a gate between them make three letters too, but those stand among walls.
        let is_spelt =
            run.chars().skip(1).all(char::is_lowercase) || !line.contains(['#', '%', '.']);
        letters.len() >= 3 && is_spelt && !line.contains('|')
    };
    line.split(|c: char| !c.is_alphabetic()).any(is_word)
        || !is_blank(line)
            && line.trim().len() <= 5
            && line.chars().all(|c| c.is_ascii_digit() || c == ' ')
}

/// Whether a line can be the top or the bottom of a drawn border.
fn is_level_wall(line: &str) -> bool {
    let symbols = || symbols_of(line.trim());
    let walls = symbols().filter(|&name| drawn_chase::ground(name) == Some(Role::Wall));
    !line.contains(['|', '│']) && 3 * walls.count() >= symbols().count()
}

/// Drawings are parted by prose, by two blank lines, or by one between two borders.
fn split<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Block<'a>> {
    let mut drawings: Vec<Block> = Vec::new();
    let mut prose = Vec::new();
    let mut gap = Vec::new();
    for line in lines.filter(|line| !line.starts_with("```")) {
        if is_blank(line) {
            gap.push(line);
            continue;
        } else if is_prose(line) {
            prose.push(line);
            gap.clear();
            continue;
        }
        let goes_on = |drawing: &&mut Block| {
            let last = drawing.lines[drawing.lines.len() - 1];
            prose.is_empty()
                && (gap.is_empty()
                    || gap.len() == 1 && !(is_level_wall(last) && is_level_wall(line)))
        };
        if let Some(drawing) = drawings.last_mut().filter(goes_on) {
            drawing.lines.append(&mut gap);
            drawing.lines.push(line);
        } else {
            // The blank line above may be the border.
            let border = if is_level_wall(line) { None } else { gap.pop() };
            gap.clear();
            drawings.push(Block {
                above: std::mem::take(&mut prose),
                lines: border.into_iter().chain([line]).collect(),
                ..Block::default()
            });
        }
    }
    if let Some(last) = drawings.last_mut() {
        last.below = prose;
    }
    drawings
}

fn grid(source: &Source, lines: &[&str]) -> Result<SymbolGrid, ReadError> {
    if widest(lines).max(lines.len()) > 4 * LONGEST_SIDE {
        return Err(source.error(lines[0], limits::SIDE_WITH_PARTS.refuse("more")));
    }
    let drawn = &lines[usize::from(is_blank(lines[0]))..];
    if let Some(Ok(grid)) = rooms::grid(source, drawn) {
        return Ok(grid);
    }
    let rows = narrowed(source, lines)?;
    let width = widest(&rows);
    let row = |row| padded(row, width).map(|name| if name == "\u{a0}" { " " } else { name });
    source.grid(lines, rows.iter().map(|text| row(text)))
}

/// The lines with one character from post to post. Unlike a maze, a level need not be a rectangle,
/// as its way out may lie beyond the border.
fn narrowed(source: &Source, lines: &[&str]) -> Result<Vec<String>, ReadError> {
    let is_drawn_with =
        |&(wide, ..): &(&str, char, char)| lines.iter().any(|line| line.contains(wide));
    let Some((_, post, wall)) = [("--+-", '+', '-'), ("__._", '.', '_')]
        .into_iter()
        .find(is_drawn_with)
    else {
        return Ok(lines.iter().map(|line| line.trim_end().into()).collect());
    };
    let mut posts = Vec::new();
    for (y, line) in lines
        .iter()
        .enumerate()
        .filter(|(_, line)| line.trim_start().starts_with(post) || line.contains(wall))
    {
        let columns = line
            .chars()
            .enumerate()
            .filter(|&(_, letter)| letter == post);
        posts.extend(columns.map(|(x, _)| [y, x]));
    }
    let [y, x] = posts[0];
    let spacing = |axis: usize, from: usize| {
        posts
            .iter()
            .map(|at| at[axis].abs_diff(from))
            .fold(0, rooms::common_divisor)
    };
    let pitch = spacing(1, x);
    if pitch < 3 || spacing(0, y) != 2 {
        let why = "the posts must stand evenly apart, on every other line";
        return Err(source.syntax(lines[y], why));
    }
    let margin = x.next_multiple_of(pitch) - x;
    let narrow = |line: &&str| {
        let mut cells = Vec::new();
        for (x, letter) in (margin..)
            .zip(line.chars())
            .filter(|(_, letter)| !letter.is_whitespace())
        {
            let is_on_posts = x % pitch == 0;
            let symbol = if letter == wall {
                '-'
            } else if letter == post && is_on_posts {
                '+'
            } else {
                letter
            };
            let col = 2 * (x / pitch) + usize::from(!is_on_posts);
            cells.resize(col + 1, ' ');
            if symbol == '|' && !is_on_posts || ![' ', symbol].contains(&cells[col]) {
                return Err(source.syntax(line, format!("the {letter:?} of this line does not line up with the posts, or shares its room")));
            }
            cells[col] = symbol;
        }
        Ok(String::from_iter(cells))
    };
    lines.iter().map(narrow).collect()
}
