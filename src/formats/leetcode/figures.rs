//! The bare test case of a number game: a number a line, or two on the only line.

use crate::base::limits;
use crate::formats::error::{Cause, ReadError};
use crate::formats::found::{Finds, Found};
use crate::formats::notations::plain;
use crate::formats::options::ReadOptions;
use crate::formats::scanning::source::{Source, has_word, is_decoration};
use crate::games::Kind;
use crate::games::numbers::Numbers;

/// `None` if the text is better read as a board.
pub fn read(source: &Source, options: &ReadOptions) -> Option<Result<Finds, ReadError>> {
    if options.game == Some(Kind::Maze) || options.wall.is_some() {
        return None;
    }
    let lines: Vec<_> = source
        .text
        .lines()
        .filter(|line| !is_decoration(line))
        .take(2 * limits::PUZZLES + 1000)
        .collect();
    let is_prose = |line: &&&str| {
        has_word(line)
            && line
                .chars()
                .collect::<std::collections::BTreeSet<_>>()
                .len()
                > 2
            && line.contains(|c: char| c.is_lowercase() && c != 'x')
    };
    let (above, rest) = lines.split_at(lines.iter().take_while(is_prose).count());
    let (lines, below) = rest.split_at(rest.len() - rest.iter().rev().take_while(is_prose).count());
    let figures = figures(lines)?;
    let mut games: Finds = figures
        .as_chunks()
        .0
        .iter()
        .map(|pair| game(source, pair))
        .collect();
    if let Some(Ok(first)) = games.first_mut() {
        first.add_prose(above, below, true);
    }

    let is_valid = games.iter().all(Result::is_ok);
    let is_mazelike = figures
        .iter()
        .all(|figure| figure.chars().all(|digit| "019".contains(digit)));
    let all_within = |digits: usize| figures.iter().all(|figure| figure.len() <= digits);
    let is_a_maze = || {
        let mazes = plain::read(source, &[], options).unwrap_or_default();
        let is_classic = |found: &Found| {
            found
                .entry
                .puzzle
                .board()
                .is_some_and(|board| figures.len() > board.size().rows.into())
        };
        matches!(&mazes[..], [Ok(found)] if is_mazelike || is_classic(found) && figures[figures.len() - 1].chars().all(|digit| "019".contains(digit)))
    };
    if options.game == Some(Kind::Numbers) {
        Some(Ok(games))
    } else if (lines.len() > 1 || is_mazelike && all_within(1)) && is_a_maze() {
        (is_valid && lines.len() > 1).then(|| Err(source.error(lines[0], Cause::Ambiguous)))
    } else {
        // Where both readings fail, the fault of the likelier one is told.
        let is_likelier = is_valid
            || figures.len() == 2 && (all_within(5) || !is_mazelike)
            || all_within(3) && !is_mazelike;
        is_likelier.then_some(Ok(games))
    }
}

fn figures<'a>(lines: &[&'a str]) -> Option<Vec<&'a str>> {
    let parts = |line: &'a str| {
        line.split(|c: char| c.is_whitespace() || ",;\"()".contains(c))
            .filter(|part| !part.is_empty())
    };
    let per_line = if lines.len() == 1 { 2 } else { 1 };
    let is_figure =
        |part: &&str| part.parse::<f64>().is_ok() && (part.len() == 1 || !part.starts_with('0'));
    let fits = !lines.is_empty()
        && lines
            .iter()
            .all(|line| parts(line).take(3).count() == per_line);
    if !fits {
        return None;
    }
    let figures: Vec<_> = lines.iter().flat_map(|line| parts(line)).collect();
    (figures.len().is_multiple_of(2) && figures.iter().all(is_figure)).then_some(figures)
}

fn game(source: &Source, &[highest, target]: &[&str; 2]) -> Result<Found, ReadError> {
    let place = Some(source.place(highest));
    let highest = limits::HIGHEST
        .parse(highest)
        .map_err(|error| ReadError::new(place, error))?;
    let target = limits::TARGET
        .parse(target)
        .map_err(|error| source.error(target, error))?;
    Ok(Found::untitled(
        Numbers::up_to(highest, target).map_err(|error| ReadError::new(place, error))?,
        place,
    ))
}
