//! Makes a failing puzzle smaller, for as long as it still fails.

use std::time::{Duration, Instant};

use super::examiner::Examiner;
use super::problems::expected;
use super::{CheckError, Failure, Outcome};
use crate::base::grid::{Cell, CellSet, Size};
use crate::engine::board::{Board, Piece};
use crate::games::puzzle::Puzzle;

/// Shrinking a wrong answer or a crash may take this long, or as long as the search if that is more.
const SHRINKING_TIME: Duration = Duration::from_secs(60);

impl Examiner<'_> {
    /// The failure must be one that a fresh process has. So is the result.
    pub fn shrunk(&mut self, failure: Failure) -> Result<Failure, CheckError> {
        // State that is kept between calls can lead astray, so the second try starts afresh for each puzzle.
        for is_always_fresh in [false, true] {
            let (puzzle, outcome, is_smallest) = self.descend(&failure, is_always_fresh)?;
            self.solution.restart();
            let is_known =
                is_always_fresh || puzzle == failure.puzzle || outcome == Outcome::TimedOut;
            if let Some(outcome) = if is_known {
                Some(outcome)
            } else {
                self.fault(&puzzle)?
            } {
                return Ok(Failure {
                    expected: expected(&puzzle),
                    puzzle,
                    outcome,
                    is_smallest,
                    ..failure
                });
            }
        }
        Ok(failure)
    }

    /// Also says whether it got to the end in time.
    fn descend(
        &mut self,
        failure: &Failure,
        is_always_fresh: bool,
    ) -> Result<(Puzzle, Outcome, bool), CheckError> {
        let (mut puzzle, mut outcome, started) = (
            failure.puzzle.clone(),
            failure.outcome.clone(),
            Instant::now(),
        );
        // Each step of shrinking a timeout takes a whole one.
        let is_timeout = outcome == Outcome::TimedOut;
        let time = if is_timeout {
            self.request.time
        } else {
            self.request.time.max(SHRINKING_TIME)
        };
        'smaller: loop {
            let mut steps = (self.problem.smaller)(&puzzle);
            // Those with the same right answer are the likeliest to fail the same way.
            let right = expected(&puzzle);
            steps.sort_by_cached_key(|step| expected(step) != right);
            for step in steps {
                if started.elapsed() > time {
                    return Ok((puzzle, outcome, false));
                } else if is_always_fresh {
                    self.solution.restart();
                }
                if let Some(fault) = self
                    .fault(&step)?
                    .filter(|fault| is_timeout || *fault != Outcome::TimedOut)
                {
                    (puzzle, outcome) = (step, fault);
                    continue 'smaller;
                }
            }
            return Ok((puzzle, outcome, true));
        }
    }
}

/// Each board with a row, a column or a wall less, or with one of the `pieces` a cell up or to the left.
pub fn smaller_boards(board: &Board, pieces: &[Piece]) -> Vec<Board> {
    let Size { rows, cols } = board.size();
    let without_line = |size: Size, source: &dyn Fn(Cell) -> Cell| {
        let find = |old: Option<Cell>| size.cells().find(|&cell| Some(source(cell)) == old);
        let [walls, cheeses] = [&board.walls, &board.cheeses]
            .map(|cells| CellSet::from_fn(size, |cell| cells.contains(source(cell))));
        let smaller = Board {
            walls,
            cheeses,
            mouse: find(board.mouse),
            cat: find(board.cat),
        };
        (smaller.missing(pieces) == board.missing(pieces)).then_some(smaller)
    };
    let past = |gone: u16, index: u16| index + u16::from(index >= gone);
    let fewer_rows = (0..rows).rev().filter(|_| rows > 1).filter_map(|gone| {
        without_line(Size::new(rows - 1, cols), &|cell| {
            Cell::new(past(gone, cell.row), cell.col)
        })
    });
    let fewer_cols = (0..cols).rev().filter(|_| cols > 1).filter_map(|gone| {
        without_line(Size::new(rows, cols - 1), &|cell| {
            Cell::new(cell.row, past(gone, cell.col))
        })
    });
    let mut boards: Vec<_> = fewer_rows.chain(fewer_cols).collect();
    for wall in board.walls.iter() {
        let mut opened = board.clone();
        opened.walls.set(wall, false);
        boards.push(opened);
    }
    for (piece, from) in pieces
        .iter()
        .filter_map(|&piece| Some((piece, board.find(piece)?)))
    {
        let is_free = |to: &Cell| *to < from && !board.walls.contains(*to) && !board.has_piece(*to);
        for to in board.size().neighbours(from).filter(is_free) {
            let mut moved = board.clone();
            moved.put(piece, to);
            boards.push(moved);
        }
    }
    boards
}
