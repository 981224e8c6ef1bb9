//! What one change would do to a maze. A few searches answer for every cell at once.

use std::collections::VecDeque;
use std::sync::Arc;

use super::table::MazeTable;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Cell, CellSet, Direction, Distances, Grid};
use crate::board::Piece;
use crate::games::maps::{self, Change, Map, MapError, Overlay, Query, ValueMap, WhatIf};
use crate::solver::game::{Side, Value};
use crate::solver::table::Table;

/// A map has a search for each cell that would make the way longer.
const LONGEST_MAPPED_SIDE: u16 = 256;

/// `None` for a map that takes a solve for each cell.
pub fn answer(table: &MazeTable, query: Query, control: &Control) -> Result<Option<Map>, MapError> {
    let course = table.rules();
    let is_cut_off = table.value(course.start, 0) == Value::Unreachable;
    Ok(Some(match query {
        Query::Overlay(Overlay::Moves) if !is_cut_off => return Ok(None),
        Query::Overlay(shown) if shown != Overlay::Off => overlay(table, shown, control)?,
        Query::Values(_) if course.board.size().longer_side() > LONGEST_MAPPED_SIDE => {
            return Err(MapError::Unavailable(format!(
                "the limit for a maze's map is {LONGEST_MAPPED_SIDE} cells a side; the editor shows larger ones"
            )));
        }
        Query::Values(Change::Start(piece @ (Piece::Mouse | Piece::Cheese))) => {
            Map::Values(start_map(table, piece, control)?)
        }
        Query::Values(Change::WALL) => Map::Values(wall_map(table, control)?),
        _ => return Ok(None),
    }))
}

pub fn overlay(maze: &MazeTable, overlay: Overlay, control: &Control) -> Result<Map, Cancelled> {
    Ok(match overlay {
        Overlay::Starts(Piece::Cheese) => Map::Steps(steps_from_start(maze, control)?.into()),
        Overlay::Starts(_) => Map::Steps(Arc::clone(&maze.steps_to_cheese)),
        Overlay::WhatIf => Map::WhatIf(what_if(maze, control)?),
        Overlay::Moves | Overlay::Pinned | Overlay::Off => Map::CutOff {
            reach: maze.reach(control)?,
            cheeses: CellSet::empty(maze.rules().board.size()),
            walls: CellSet::from_cells(maze.rules().board.size(), fewest_walls(maze, control)?),
        },
    })
}

/// The steps from the start to each cell.
pub fn steps_from_start(maze: &MazeTable, control: &Control) -> Result<Distances, Cancelled> {
    let walls = &maze.rules().board.walls;
    Distances::search(
        walls,
        (!walls.contains(maze.rules().start)).then_some(maze.rules().start),
        1,
        control,
    )
}

pub fn what_if(maze: &MazeTable, control: &Control) -> Result<WhatIf, Cancelled> {
    let (walls, size) = (&maze.rules().board.walls, maze.rules().board.size());
    let from_start = steps_from_start(maze, control)?;
    let length = maze.steps_to_cheese.get(maze.rules().start);
    let mut what_if = WhatIf {
        flips: CellSet::empty(size),
        changes: CellSet::empty(size),
    };

    // For each step of the way, how many cells a shortest way can be on, and the last of them.
    let mut stages = vec![(0_u8, Cell::default()); length.unwrap_or(0) as usize];
    for cell in size.cells() {
        control.check()?;
        if walls.contains(cell) {
            if through(cell, &from_start, maze)
                .is_some_and(|steps| length.is_none_or(|length| steps < length))
            {
                if length.is_some() {
                    &mut what_if.changes
                } else {
                    &mut what_if.flips
                }
                .set(cell, true);
            }
        } else if let Some(before) = from_start.get(cell)
            && let Some((count, last)) = stages.get_mut(before as usize)
            && maze.steps_to_cheese.get(cell).map(|after| before + after) == length
        {
            (*count, *last) = (count.saturating_add(1), cell);
        }
    }
    what_if.flips = what_if.flips.with(cuts(maze, &from_start, control)?);
    let bottlenecks = stages
        .into_iter()
        .skip(1)
        .filter(|&(count, cell)| count == 1 && !what_if.flips.contains(cell));
    what_if.changes = what_if
        .changes
        .clone()
        .with(bottlenecks.map(|(_, cell)| cell));
    Ok(what_if)
}

/// The length of the way through a wall's cell, were it floor.
fn through(wall: Cell, from_start: &Distances, maze: &MazeTable) -> Option<u32> {
    let beside = || maze.rules().board.size().neighbours(wall);
    let nearest = |steps: &Distances| beside().filter_map(|cell| steps.get(cell)).min();
    Some(nearest(from_start)? + 2 + nearest(&maze.steps_to_cheese)?)
}

/// The cells that every way to a cheese passes. They all lie on one shortest way, and are those
/// that no detour from an earlier cell of it gets beyond.
fn cuts(
    maze: &MazeTable,
    from_start: &Distances,
    control: &Control,
) -> Result<Vec<Cell>, Cancelled> {
    let (board, size) = (&maze.rules().board, maze.rules().board.size());
    let downhill = |&cell: &Cell| {
        let next = maze.steps_to_cheese.get(cell)?.checked_sub(1)?;
        size.neighbours(cell)
            .find(|&cell| maze.steps_to_cheese.get(cell) == Some(next))
    };
    let way: Vec<_> = std::iter::successors(Some(maze.rules().start), downhill).collect();
    let on_way = CellSet::from_cells(size, way.iter().copied());
    let (mut seen, mut farthest, mut cuts) = (board.walls.clone(), 0, Vec::new());
    for (step, &cell) in (0..).zip(&way[..way.len() - 1]) {
        if step > 0 && step == farthest {
            cuts.push(cell);
        }
        let mut detours = vec![cell];
        while let Some(cell) = detours.pop() {
            control.check()?;
            for next in size.neighbours(cell) {
                if on_way.contains(next) {
                    farthest = farthest.max(from_start.get(next).unwrap_or(0));
                } else if board.cheeses.contains(next) {
                    return Ok(cuts);
                } else if !seen.contains(next) {
                    seen.set(next, true);
                    detours.push(next);
                }
            }
        }
    }
    Ok(cuts)
}

/// The fewest walls whose removal lets the mouse reach a cheese. Empty if there is no cheese.
pub fn fewest_walls(maze: &MazeTable, control: &Control) -> Result<Vec<Cell>, Cancelled> {
    let (board, size) = (&maze.rules().board, maze.rules().board.size());
    let mut came_by: Grid<Option<Direction>> = Grid::filled(size, None);
    // Floor costs nothing and goes to the front, so the queue stays sorted by walls passed.
    let mut queue = VecDeque::from([maze.rules().start]);
    while let Some(cell) = queue.pop_front() {
        control.check()?;
        if board.cheeses.contains(cell) {
            let way_back = std::iter::successors(Some(cell), |&cell| {
                size.step(cell, came_by[cell]?.reversed())
            });
            return Ok(way_back
                .filter(|&cell| board.walls.contains(cell))
                .collect());
        }
        for direction in Direction::ALL {
            let Some(next) = size
                .step(cell, direction)
                .filter(|&next| next != maze.rules().start && came_by[next].is_none())
            else {
                continue;
            };
            came_by[next] = Some(direction);
            if board.walls.contains(next) {
                queue.push_back(next)
            } else {
                queue.push_front(next)
            }
        }
    }
    Ok(Vec::new())
}

fn value(steps: Option<u32>) -> Value {
    steps.map_or(Value::Unreachable, |steps| Value::Wins(Side::First, steps))
}

/// The value with the mouse, or else the only cheese, on each floor cell.
pub fn start_map(maze: &MazeTable, piece: Piece, control: &Control) -> Result<ValueMap, Cancelled> {
    let from_start = steps_from_start(maze, control)?;
    let steps = if piece == Piece::Mouse {
        &maze.steps_to_cheese
    } else {
        &from_start
    };
    Ok(Grid::from_fn(maze.rules().board.size(), |cell| {
        (!maze.rules().board.walls.contains(cell)).then(|| value(steps.get(cell)))
    }))
}

/// The value with each cell's wall toggled. Only a change of length takes a search of its own.
pub fn wall_map(maze: &MazeTable, control: &Control) -> Result<ValueMap, Cancelled> {
    let (what_if, from_start) = (what_if(maze, control)?, steps_from_start(maze, control)?);
    let (board, size) = (&maze.rules().board, maze.rules().board.size());
    let cells = Vec::from_iter(size.cells().filter(|&cell| !board.has_piece(cell)));
    let toggled = |cell| match (
        maze.rules().board.walls.contains(cell),
        what_if.flips.contains(cell),
        what_if.changes.contains(cell),
    ) {
        (_, false, false) => Ok(maze.value(maze.rules().start, 0)),
        (true, ..) => Ok(value(through(cell, &from_start, maze))),
        (false, true, _) => Ok(Value::Unreachable),
        (false, false, true) => {
            let walls = maze.rules().board.walls.clone().with([cell]);
            let steps = Distances::search(&walls, board.cheeses.iter(), 1, &control.part())?;
            Ok(value(steps.get(maze.rules().start)))
        }
    };
    let solve = |cell| toggled(cell).map(Some);
    maps::fill(size, &cells, 5 * size.area(), control, |_| {}, solve)
}
