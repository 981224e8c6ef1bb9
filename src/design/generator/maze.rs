//! Carves a maze by a depth-first walk over its rooms: the cells in even rows and even columns.

use rand::RngExt;

use super::Attempt;
use crate::base::control::Cancelled;
use crate::base::grid::{Cell, CellSet, Direction, Distances};
use crate::board::{Board, Piece};
use crate::games::level::Level;
use crate::games::puzzle::Puzzle;

/// The share of the walls between rooms that a maze with loops loses.
const LOOP_SHARE: f64 = 0.12;

pub(super) fn carve(attempt: &mut Attempt) -> Result<Option<Puzzle>, Cancelled> {
    let (request, size, start) = (attempt.request, attempt.request.size, Cell::default());
    let rng = &mut attempt.rng;
    let mut walls = CellSet::from_fn(size, |cell| cell != start);
    let mut path = vec![start];
    while let Some(&room) = path.last() {
        attempt.control.check()?;
        let door = |direction| {
            size.step(room, direction)
                .and_then(|door| Some((door, size.step(door, direction)?)))
        };
        let doors = || {
            Direction::ALL
                .into_iter()
                .filter_map(door)
                .filter(|&(_, next)| walls.contains(next))
        };
        let count = doors().count();
        let chosen = doors().nth(rng.random_range(0..count.max(1)));
        if let Some((door, next)) = chosen {
            walls.set(door, false);
            walls.set(next, false);
            path.push(next);
        } else {
            path.pop();
        }
    }

    let (mut shut, mut opened) = (None, false);
    for cell in size.cells().filter(|cell| (cell.row + cell.col) % 2 == 1) {
        // An even side leaves a strip with no rooms beyond it. Dead ends fill that.
        let is_strip = cell.row % 2 == 1 && cell.row + 1 == size.rows
            || cell.col % 2 == 1 && cell.col + 1 == size.cols;
        if is_strip {
            walls.set(cell, size.area() > 4 && rng.random_bool(0.5));
        } else if request.loops && walls.contains(cell) {
            let opens = rng.random_bool(LOOP_SHARE);
            walls.set(cell, !opens);
            (shut, opened) = (Some(cell), opened || opens);
        }
    }
    if !opened && let Some(door) = shut {
        walls.set(door, false);
    }

    let from_start = Distances::search(&walls, [start], 1, &attempt.control)?;
    let Some(cheese) = from_start.farthest().filter(|&cheese| cheese != start) else {
        return Ok(None);
    };
    if request.tricky && from_start.get(cheese) == Some(cheese.steps_from(start)) {
        return Ok(None);
    }
    if request.unique {
        let to_cheese = Distances::search(&walls, [cheese], 1, &attempt.control)?;
        let shortest = size
            .neighbours(start)
            .filter(|&next| to_cheese.get(next).map(|steps| steps + 1) == to_cheese.get(start));
        if shortest.count() > 1 {
            return Ok(None);
        }
    }
    let mut board = Board {
        mouse: Some(start),
        ..Board::with_walls(walls)
    };
    board.put(Piece::Cheese, cheese);
    Ok(Some(Level::on(board).into()))
}
