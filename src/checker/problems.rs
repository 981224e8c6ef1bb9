//! The three problems as a judge sets them: their inputs, their telling cases and their usual mistakes.

mod chase;
mod maze;
mod numbers;
mod smaller;
mod witnesses;

use std::collections::HashMap;

use rand_chacha::ChaCha8Rng;

use crate::base::control::to_the_end;
use crate::base::grid::{Cell, CellSet, Size};
use crate::games::Kind;
use crate::games::puzzle::Puzzle;
use crate::solver::game::{Side, Value};
use crate::solver::table::Extent;

pub struct Problem {
    /// The function that a solution has.
    pub function: &'static str,
    pub is_on_leetcode: bool,
    /// What a command is told if it cannot read its first puzzle.
    pub input: &'static str,
    /// Whether a puzzle is one of the problem's own inputs.
    pub allows: fn(&Puzzle) -> bool,
    /// The function's two numbers, and its rows.
    pub arguments: fn(&Puzzle) -> ([u16; 2], Vec<String>),
    pub json: fn(&Puzzle) -> serde_json::Value,
    /// A family's case of this number, unless it has no more. Cases may repeat.
    pub case: fn(Family, usize, &mut ChaCha8Rng) -> Option<Puzzle>,
    /// The inputs that cost a solution the most. No solution passes without them.
    pub heaviest: fn() -> Vec<Puzzle>,
    /// The puzzles that are one step smaller.
    pub smaller: fn(&Puzzle) -> Vec<Puzzle>,
    pub mistakes: &'static [Mistake],
}

/// What a solution with a known fault does, and the answer that it then gives.
pub type Mistake = (&'static str, fn(&Puzzle) -> bool);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// The smallest puzzle that shows each known mistake.
    Witnesses,
    /// Every tiny puzzle, in order of [`extent`].
    Smallest,
    Edges,
    /// Those that a known mistake gets wrong.
    OneRule,
    Longest,
    Random,
}

impl Family {
    pub const ALL: [Self; 6] = [
        Self::Witnesses,
        Self::Smallest,
        Self::Edges,
        Self::OneRule,
        Self::Longest,
        Self::Random,
    ];

    pub fn key(self) -> &'static str {
        [
            "witnesses",
            "smallest",
            "edges",
            "oneRule",
            "longest",
            "random",
        ][self as usize]
    }
}

pub fn of(game: Kind) -> &'static Problem {
    match game {
        Kind::Chase => &chase::PROBLEM,
        Kind::Maze => &maze::PROBLEM,
        Kind::Numbers => &numbers::PROBLEM,
    }
}

/// The game whose function a solution has.
pub fn game_of(source: &str) -> Option<Kind> {
    Kind::ALL
        .iter()
        .copied()
        .find(|&game| of(game).is_solved_in(source))
}

fn value(puzzle: &Puzzle) -> Option<Value> {
    let start = to_the_end(|control| puzzle.try_solve(Extent::Opening, control));
    Some(start.ok()?.value())
}

/// The right answer.
pub fn expected(puzzle: &Puzzle) -> bool {
    value(puzzle).and_then(Value::winner) == Some(Side::First)
}

/// The plies of the first side's win, if it has one.
pub fn plies_to_win(puzzle: &Puzzle) -> Option<u32> {
    value(puzzle)
        .filter(|value| value.winner() == Some(Side::First))?
        .plies()
}

/// How large a puzzle is: its cells, or its highest number.
pub fn extent(puzzle: &Puzzle) -> usize {
    let highest = || (of(puzzle.kind()).arguments)(puzzle).0[0].into();
    puzzle
        .board()
        .map_or_else(highest, |board| board.size().area())
}

/// The walls of one corridor that winds over a square from its top left corner, along the rows or the columns.
fn winding(side: u16, is_along_rows: bool) -> CellSet {
    CellSet::from_fn(Size::new(side, side), |Cell { row, col }| {
        let (lane, along) = if is_along_rows {
            (row, col)
        } else {
            (col, row)
        };
        let gap = if lane % 4 == 1 { side - 1 } else { 0 };
        lane % 2 == 1 && along != gap
    })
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
    /// Whether a solution has this problem's function, in camel case or in snake case.
    pub fn is_solved_in(&self, source: &str) -> bool {
        let plain = |text: &str| text.replace('_', "").to_lowercase();
        plain(source).contains(&plain(self.function))
    }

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
        (answers.len() >= ENOUGH).then(|| named().or_else(|| turn_limit(answers)))?
    }
}

/// The plies of the longest win that a solution found, and of the shortest that it missed.
#[derive(Clone, Copy, Default)]
struct Reach {
    found: Option<u32>,
    missed: Option<u32>,
}

impl Reach {
    fn note(&mut self, plies: u32, is_found: bool) {
        if is_found {
            self.found = self.found.max(Some(plies));
        } else {
            self.missed = Some(self.missed.map_or(plies, |missed| missed.min(plies)));
        }
    }

    fn bounds(self) -> Option<(u32, u32)> {
        self.found.zip(self.missed)
    }
}

/// Fits a solution that finds each win up to some length, and no other. The length may be any formula of the
/// board's size, its walls and the jumps, so only puzzles that are alike in those are compared.
fn turn_limit(answers: &[(Puzzle, bool)]) -> Option<String> {
    /// A constant limit below this would fit too many other mistakes.
    const LEAST_CONSTANT: u32 = 6;
    /// So would a formula, if wins were missed on fewer kinds of board.
    const LEAST_BOARDS: usize = 3;
    /// A memo that is keyed on whose turn it is also misses wins, but it does so however short they are. A limit
    /// shows itself on a board where wins of this many plies are found, and only longer ones missed.
    const LEAST_FOUND: u32 = 5;
    let mut overall = Reach::default();
    let mut by_board = HashMap::<_, Reach>::new();
    for (puzzle, given) in answers {
        match plies_to_win(puzzle) {
            Some(plies) => {
                let (numbers, rows) = (of(puzzle.kind()).arguments)(puzzle);
                let walls = puzzle.board().map(|board| board.walls.len());
                let board = (numbers, rows.len(), extent(puzzle), walls);
                by_board.entry(board).or_default().note(plies, *given);
                overall.note(plies, *given);
            }
            None if *given => return None,
            None => {}
        }
    }
    let game = answers.first()?.0.game();
    let (found, missed) = overall.bounds()?;
    let detail = if LEAST_CONSTANT <= found && found < missed {
        let [least, about, most] =
            [found, found.midpoint(missed), missed].map(|plies| game.moves_in(plies));
        match missed - found {
            ..=6 => format!("it gives up after about {about} moves"),
            _ => format!("it gives up somewhere between {least} and {most} moves"),
        }
    } else {
        let bounds = Vec::from_iter(by_board.values().filter_map(|reach| reach.bounds()));
        let boards = by_board.values().filter(|reach| reach.missed.is_some());
        let follows_length = bounds.iter().any(|&(found, _)| found >= LEAST_FOUND)
            && bounds.iter().all(|(found, missed)| found < missed);
        (follows_length && boards.count() >= LEAST_BOARDS)
            .then(|| "on each board, it misses only the longest wins".to_owned())?
    };
    Some(format!("agrees with a limit on turns: {detail}"))
}
