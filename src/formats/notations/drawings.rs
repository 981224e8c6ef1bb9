//! Drawn levels, cut from their text a character a cell. Unlike in a maze, every space and blank
//! line counts, as the border may be undrawn.

use super::rooms;
use crate::base::limits;
use crate::formats::doubt::Doubt;
use crate::formats::drawn_chase::{self, LONGEST_SIDE};
use crate::formats::error::{Cause, ReadError};
use crate::formats::found::{Finds, Found};
use crate::formats::options::ReadOptions;
use crate::formats::sketch::{Builder, Role, Sketch, symbols_of};
use crate::formats::source::Source;

#[derive(Default)]
struct Drawing<'a> {
    above: Vec<&'a str>,
    lines: Vec<&'a str>,
    below: Vec<&'a str>,
}

/// Whether the text starts with a drawing of rooms that has more marks than a maze.
pub fn recognises(source: &Source) -> bool {
    let drawings = split(source.text.lines().take(2 * LONGEST_SIDE));
    let sketch = drawings
        .first()
        .and_then(|drawing| drawing.sketch(source).ok());
    sketch.is_some_and(|sketch| drawn_chase::marks_of_a_hunt(&sketch).is_some())
}

pub fn read(source: &Source, options: &ReadOptions) -> Result<Finds, ReadError> {
    let drawings = split(source.lines()?.into_iter());
    if drawings.is_empty() {
        return Err(Cause::Unrecognised.into());
    } else if drawings.len() > limits::PUZZLES {
        return Err(Cause::TooMany.into());
    }
    let found = |drawing: &Drawing| {
        options.control.check().map_err(Cause::from)?;
        let place = Some(source.place(drawing.lines[0]));
        let mut found = Found::level(drawing.sketch(source)?, place, options)
            .map_err(|cause| ReadError::new(place, cause))?;
        found.add_prose(&drawing.above, &drawing.below, true);
        if !found.entry.notes.is_empty() {
            found.doubts.push(Doubt::remark(
                "the text around the drawing was kept as notes, but not followed",
            ));
        }
        Ok(found)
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
fn split<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Drawing<'a>> {
    let mut drawings: Vec<Drawing> = Vec::new();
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
        let goes_on = |drawing: &&mut Drawing| {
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
            let border = gap.pop().filter(|_| !is_level_wall(line));
            gap.clear();
            drawings.push(Drawing {
                above: std::mem::take(&mut prose),
                lines: border.into_iter().chain([line]).collect(),
                below: Vec::new(),
            });
        }
    }
    if let Some(last) = drawings.last_mut() {
        last.below = prose;
    }
    drawings
}

impl Drawing<'_> {
    fn sketch(&self, source: &Source) -> Result<Sketch, ReadError> {
        let lines = &self.lines[..];
        let width = |line: &&str| {
            symbols_of(line.trim_end())
                .take(4 * LONGEST_SIDE + 1)
                .count()
        };
        let width = lines.iter().map(width).max().unwrap_or(0);
        if width.max(lines.len()) > 4 * LONGEST_SIDE {
            return Err(source.error(lines[0], limits::CHASE_SIDE.refuse("more")));
        }
        let drawn = &lines[usize::from(is_blank(lines[0]))..];
        if drawn
            .iter()
            .any(|line| line.contains("--+-") || line.contains("__._"))
        {
            return rooms::between_posts(source, drawn);
        } else if let Some(Ok(sketch)) = rooms::sketch(source, drawn) {
            return Ok(sketch);
        }
        let mut builder = Builder::new();
        for line in lines {
            let symbols =
                symbols_of(line.trim_end()).map(|name| if name == "\u{a0}" { " " } else { name });
            builder
                .push_row(symbols.chain(std::iter::repeat(" ")).take(width))
                .map_err(|error| source.error(line, error))?;
        }
        builder
            .finish()
            .map_err(|error| source.error(lines[0], error))
    }
}
