//! The bare test case of a number game: a number a line, or two on the only line.

use std::collections::BTreeSet;

use crate::base::limits;
use crate::formats::error::{Cause, ReadError};
use crate::formats::found::{Finds, Found};
use crate::formats::notations::plain;
use crate::formats::note::{Note, Remedy};
use crate::formats::options::ReadOptions;
use crate::formats::scanning::source::{Source, has_word, is_decoration};
use crate::games::Kind;
use crate::games::numbers::Numbers;

/// `None` if the text is better read as a board.
pub fn read(source: &Source, options: &ReadOptions) -> Option<Result<Finds, ReadError>> {
    if options.game == Some(Kind::Maze) || options.wall.is_some() {
        return None;
    }
    let lines = source.text.lines().filter(|line| !is_decoration(line));
    let lines = Vec::from_iter(lines.take(2 * limits::PUZZLES + 1000));
    // A row such as `xxo` has too few letters to be a word.
    let is_prose = |line: &&&str| {
        let has_small_letter = line.contains(|c: char| c.is_lowercase() && c != 'x');
        has_word(line) && has_small_letter && BTreeSet::from_iter(line.chars()).len() > 2
    };
    let (above, rest) = lines.split_at(lines.iter().take_while(is_prose).count());
    let (lines, below) = rest.split_at(rest.len() - rest.iter().rev().take_while(is_prose).count());
    let figures = figures(lines)?;
    let pairs = figures.as_chunks().0;
    let mut games = Finds::from_iter(pairs.iter().map(|pair| game(source, pair)));
    if let Some(Ok(first)) = games.first_mut() {
        first.add_prose(above, below, true);
    }

    let is_valid = games.iter().all(Result::is_ok);
    let is_a_row = |figure: &&str| figure.chars().all(|digit| "019".contains(digit));
    let is_mazelike = figures.iter().all(is_a_row);
    let all_within = |digits: usize| figures.iter().all(|figure| figure.len() <= digits);
    let is_a_maze = || {
        let mazes = plain::read(source, &[], options).unwrap_or_default();
        let [Ok(maze)] = &mazes[..] else { return false };
        let rows = maze
            .entry
            .puzzle
            .board()
            .map_or(0, |board| board.size().rows);
        let has_size_above = figures.len() > rows.into();
        is_mazelike || has_size_above && figures.last().is_some_and(is_a_row)
    };
    if options.game == Some(Kind::Numbers) {
        Some(Ok(games))
    } else if (lines.len() > 1 || is_mazelike && all_within(1)) && is_a_maze() {
        let why = "this is ambiguous: it reads both as a maze and as a number game";
        let question = Cause::Undecided(Note::question(why, Remedy::Game));
        (is_valid && lines.len() > 1).then(|| Err(source.error(lines[0], question)))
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
    let [highest_card, total] = [(limits::HIGHEST, highest), (limits::TARGET, target)]
        .map(|(limit, text)| limit.parse(text).map_err(|error| source.error(text, error)));
    let game =
        Numbers::up_to(highest_card?, total?).map_err(|error| source.error(highest, error))?;
    Ok(Found::untitled(game, Some(source.place(highest))))
}
