//! Removing the walls that make no difference.

use std::collections::HashSet;

use crate::base::control::{Control, Halt};
use crate::base::grid::Cell;
use crate::engine::game::{Move, Value};
use crate::games::puzzle::Puzzle;

/// Tidying takes a solve for each wall, which is too slow for a maze with a longer side than this.
pub const LONGEST_SIDE: u16 = 128;

/// The puzzle without every wall that changes neither its value, its winning first moves nor its surprises.
pub fn tidy(puzzle: &Puzzle, control: &Control) -> Result<Puzzle, Halt> {
    let (Some(board), Some(wanted)) = (puzzle.board(), answer(puzzle, control)?) else {
        return Ok(puzzle.clone());
    };
    let mut board = board.clone();
    // A wall can be needed only for the sake of one that goes later, so it takes several passes.
    loop {
        let walls: Vec<Cell> = board.walls.iter().collect();
        for (done, &wall) in walls.iter().enumerate() {
            control.report(done, walls.len())?;
            board.walls.set(wall, false);
            let is_needed =
                answer(&puzzle.with_board(board.clone()), control)?.as_ref() != Some(&wanted);
            board.walls.set(wall, is_needed);
        }
        if board.walls.len() == walls.len() {
            return Ok(puzzle.with_board(board));
        }
    }
}

type Answer = (Value, HashSet<Move>, Option<u32>);

fn answer(puzzle: &Puzzle, control: &Control) -> Result<Option<Answer>, Halt> {
    let Ok(complete) = puzzle.complete() else {
        return Ok(None);
    };
    let start = complete.solve_opening(&control.part())?;
    if start.value().winner() == Some(crate::engine::game::Side::First) {
        start.count_surprises(&control.part())?;
    }
    let surprises = start.need().map(|need| need.surprises);
    Ok(Some((
        start.value(),
        start.winning_moves().into_iter().collect(),
        surprises,
    )))
}
