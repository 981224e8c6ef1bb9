//! Tries a setting before it is offered, so that advice leads to a maze with a way through.

use super::ends;
use super::legend::Legend;
use super::symbol_grid::{Role, SymbolGrid};
use super::symbols::quoted;
use crate::base::grid::Cell;
use crate::formats::note::{Note, Remedy};

/// A grid that fits a picture poorly is offered only if it is a maze with a way through.
pub fn poor_fit(grid: &mut SymbolGrid, [start, goal]: [Option<Cell>; 2]) {
    let Some(index) = grid
        .notes
        .iter()
        .position(|note| note.remedy == Some(Remedy::Fit) && note.is_question)
    else {
        return;
    };
    let ends = [start.or(grid.start), goal.or(grid.goal)];
    let are_inside = ends.iter().flatten().all(|&end| grid.size().contains(end));
    if !are_inside || Legend::infer(grid, None, ends).0.steps(grid).is_none() {
        let note = &mut grid.notes[index];
        note.text = format!(
            "the picture seems to have no grid of square cells, as in a round, hexagonal or tilted maze: {}",
            note.text
        );
        note.remedy = None;
    }
}

/// What a grid of 0 and 1 with no goal may have meant, and that reading if it has one. `wall` and
/// `start` are those that were given.
pub fn bare_digits(
    grid: &SymbolGrid,
    wall: Option<&str>,
    start: Option<Cell>,
) -> (Note, Option<Legend>) {
    const NO_GOAL: &str = "the maze has no 9, so its ends and its wall are unknown";

    let ask_for_ends = Remedy::Ends {
        start: start.is_none(),
        goal: true,
    };
    if start.is_some_and(|start| start != Cell::default()) {
        return (Note::question(NO_GOAL, ask_for_ends), None);
    }
    let size = grid.size();
    let corner = grid.at(Cell::default());
    let top_left = grid.symbols[corner].name.as_str();

    let holes = ends::border(size)
        .into_iter()
        .filter(|&cell| grid.at(cell) != corner);
    if wall.is_none() && start.is_none() && holes.count() == 2 {
        let legend = Legend::infer(grid, Some(top_left), [None; 2]).0;
        if legend.steps(grid).is_some() {
            let text = format!(
                "{NO_GOAL}; it may run from gap to gap, with {} as wall",
                quoted(top_left)
            );
            return (
                Note::question(text, Remedy::Wall(top_left.into())),
                Some(legend),
            );
        }
    }

    let wall = wall.unwrap_or(if top_left == "0" { "1" } else { "0" });
    let goal = Cell::new(size.rows - 1, size.cols - 1);
    let legend = Legend::infer(grid, Some(wall), [Some(Cell::default()), Some(goal)]).0;
    let is_wall = |cell| legend.roles[grid.at(cell)] == Role::Wall;
    if is_wall(Cell::default()) || is_wall(goal) {
        return (Note::question(NO_GOAL, ask_for_ends), None);
    }
    let remedy = match legend.steps(grid) {
        Some(_) => Remedy::Corners {
            wall: wall.into(),
            goal,
        },
        None => ask_for_ends,
    };
    let text = format!(
        "{NO_GOAL}; it may run from corner to corner, with {} as wall",
        quoted(wall)
    );
    (Note::question(text, remedy), Some(legend))
}
