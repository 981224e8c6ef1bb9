//! The three problems as a judge sets them: their inputs, their telling cases and their usual mistakes.

mod chase;
mod maze;
mod numbers;
mod smaller;

use rand_chacha::ChaCha8Rng;

use crate::base::control::to_the_end;
use crate::engine::game::{Side, Value};
use crate::games::Kind;
use crate::games::puzzle::Puzzle;

pub struct Problem {
    /// The function that a solution has.
    pub function: &'static str,
    pub is_on_leetcode: bool,
    /// Whether a puzzle is one of the problem's own inputs.
    pub allows: fn(&Puzzle) -> bool,
    /// The function's two numbers, and its rows.
    pub arguments: fn(&Puzzle) -> ([u16; 2], Vec<String>),
    pub json: fn(&Puzzle) -> serde_json::Value,
    /// A family's case of this number, unless it has no more. Cases may repeat.
    pub case: fn(Family, usize, &mut ChaCha8Rng) -> Option<Puzzle>,
    /// The puzzles that are one step smaller.
    pub smaller: fn(&Puzzle) -> Vec<Puzzle>,
    pub mistakes: &'static [Mistake],
}

/// What a solution with a known fault does, and the answer that it then gives.
pub type Mistake = (&'static str, fn(&Puzzle) -> bool);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Smallest,
    Edges,
    /// Those that a known mistake gets wrong.
    OneRule,
    Longest,
    Random,
}

impl Family {
    pub const ALL: [Self; 5] = [
        Self::Smallest,
        Self::Edges,
        Self::OneRule,
        Self::Longest,
        Self::Random,
    ];

    pub fn name(self) -> &'static str {
        [
            "smallest",
            "at the edges",
            "on one rule",
            "longest",
            "random",
        ][self as usize]
    }

    pub fn key(self) -> &'static str {
        ["smallest", "edges", "oneRule", "longest", "random"][self as usize]
    }
}

pub fn of(game: Kind) -> &'static Problem {
    match game {
        Kind::Chase => &chase::PROBLEM,
        Kind::Maze => &maze::PROBLEM,
        Kind::Numbers => &numbers::PROBLEM,
    }
}

fn value(puzzle: &Puzzle) -> Option<Value> {
    let complete = puzzle.complete().ok()?;
    Some(to_the_end(|control| complete.solve_opening(control)).value())
}

/// The right answer.
pub fn expected(puzzle: &Puzzle) -> bool {
    value(puzzle).and_then(Value::winner) == Some(Side::First)
}

/// The first of some draws that is wanted, or else the last.
fn draw_until(
    tries: usize,
    mut draw: impl FnMut() -> Puzzle,
    is_wanted: impl Fn(&Puzzle) -> bool,
) -> Puzzle {
    (1..tries)
        .map(|_| draw())
        .find(is_wanted)
        .unwrap_or_else(draw)
}

/// Even cases are true and odd ones false, where that can be had.
fn balanced(index: usize, draw: impl FnMut() -> Puzzle) -> Puzzle {
    draw_until(30, draw, |puzzle| {
        expected(puzzle) == index.is_multiple_of(2)
    })
}

/// A case for each mistake in turn.
fn telling(mistakes: &[Mistake], index: usize, draw: impl FnMut() -> Puzzle) -> Puzzle {
    let (_, answer) = mistakes[index % mistakes.len()];
    draw_until(400, draw, |puzzle| answer(puzzle) != expected(puzzle))
}

impl Problem {
    /// The known mistake that gives all these answers, some of which are wrong.
    pub fn mistake_behind(&self, answers: &[(Puzzle, bool)]) -> Option<String> {
        /// Fewer answers than this would fit too many mistakes.
        const ENOUGH: usize = 20;
        let constants: [Mistake; 2] = [("answers true", |_| true), ("answers false", |_| false)];
        let fits = |(_, answer): &&Mistake| {
            answers
                .iter()
                .rev()
                .all(|(puzzle, given)| answer(puzzle) == *given)
        };
        let named = || {
            constants
                .iter()
                .chain(self.mistakes)
                .find(fits)
                .map(|(name, _)| (*name).to_owned())
        };
        (answers.len() >= ENOUGH).then(|| named().or_else(|| depth_cap(answers)))?
    }
}

/// Fits a solution that finds each win up to some length, and no other.
fn depth_cap(answers: &[(Puzzle, bool)]) -> Option<String> {
    const LEAST_CAP: u32 = 6;
    let (mut found, mut missed) = (0, u32::MAX);
    for (puzzle, given) in answers {
        match (
            value(puzzle)
                .filter(|value| value.winner() == Some(Side::First))
                .and_then(Value::plies),
            given,
        ) {
            (Some(plies), true) => found = found.max(plies),
            (Some(plies), false) => missed = missed.min(plies),
            (None, true) => return None,
            (None, false) => {}
        }
    }
    let unit = answers.first()?.0.game().unit[1];
    (LEAST_CAP <= found && found < missed).then(|| match missed - found {
        ..=6 => format!("gives up after about {} {unit}", found.midpoint(missed)),
        _ => format!("gives up somewhere between {found} and {missed} {unit}"),
    })
}
