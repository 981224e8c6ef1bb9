//! Tries a setting before it is offered, so that advice leads to a maze with a way through.

use std::cmp::Reverse;

use super::ends;
use super::legend::Legend;
use super::symbol_grid::{Role, Sketch};
use super::symbols::quoted;
use crate::base::grid::Cell;
use crate::base::text;
use crate::formats::note::{Doubt, Remedy};

/// Leaves a doubt about the walls with an example that works, or with none.
pub fn walls(doubt: &mut Doubt, sketch: &Sketch, legend: &Legend) {
    /// Each try is a search of the whole maze.
    const MOST_TRIED: usize = 4;
    let Some(Remedy::Wall(example)) = &mut doubt.remedy else {
        return;
    };
    let mut commonest: Vec<_> = (0..sketch.symbols.len()).collect();
    commonest.sort_by_key(|&index| Reverse(sketch.symbols[index].count));
    // Apart from its ends, a maze is mostly one wall and one floor.
    let ground: usize = commonest
        .iter()
        .take(2)
        .map(|&index| sketch.symbols[index].count)
        .sum();
    if commonest.len() > 4 && 3 * ground < 2 * (sketch.size().area() - 2) {
        let is_hex = sketch.has_only(|name| name.chars().all(|c| c.is_ascii_hexdigit()));
        doubt.text += if is_hex {
            "; this seems to be a table of figures, such as heights or codes for each room's walls, which Pounce does not read"
        } else {
            "; with so many symbols this seems to be no maze, or in a notation that Pounce does not know"
        };
        *example = None;
        return;
    }
    let walls_with = |extra: usize| {
        sketch.list(
            (0..sketch.symbols.len())
                .filter(|&index| index == extra || legend.roles[index] == Role::Wall),
        )
    };
    let works = |wall: &String| {
        let tried = Legend::infer(sketch, Some(wall), [legend.start, legend.goal]).0;
        !wall.trim().is_empty()
            && tried.roles.contains(&Role::Wall)
            && tried.steps(sketch).is_some_and(|steps| steps > 0)
    };
    let others = commonest.into_iter().take(MOST_TRIED).map(walls_with);
    *example = example.take().into_iter().chain(others).find(works);
}

/// A grid that fits a picture poorly is offered only if it is a maze with a way through.
pub fn poor_fit(sketch: &mut Sketch, [start, goal]: [Option<Cell>; 2]) {
    let Some(index) = sketch.doubts.iter().position(|doubt| doubt.is_open) else {
        return;
    };
    let ends = [start.or(sketch.start), goal.or(sketch.goal)];
    let are_inside = ends
        .iter()
        .flatten()
        .all(|&end| sketch.size().contains(end));
    if !are_inside || Legend::infer(sketch, None, ends).0.steps(sketch).is_none() {
        let doubt = &mut sketch.doubts[index];
        doubt.text = format!(
            "the picture seems to have no grid of square cells, as in a round, hexagonal or tilted maze: {}",
            doubt.text
        );
        doubt.remedy = None;
    }
}

/// What a grid of 0 and 1 with no goal may have meant, and that reading if it has one. `wall` and
/// `start` are those that were given.
pub fn bare_digits(
    sketch: &Sketch,
    wall: Option<&str>,
    start: Option<Cell>,
) -> (Doubt, Option<Legend>) {
    const NO_GOAL: &str = "the maze has no 9, so it has no cheese";
    let steps = |count| text::count(count, "step", "steps");
    let ask_for_ends = Remedy::Ends {
        start: start.is_none(),
        goal: true,
    };
    if start.is_some_and(|start| start != Cell::default()) {
        return (Doubt::guess(NO_GOAL, ask_for_ends), None);
    }
    let size = sketch.size();
    let corner = sketch.at(Cell::default());
    let top_left = sketch.symbols[corner].name.as_str();

    let holes = ends::border(size)
        .into_iter()
        .filter(|&cell| sketch.at(cell) != corner);
    if wall.is_none() && start.is_none() && holes.count() == 2 {
        let legend = Legend::infer(sketch, Some(top_left), [None; 2]).0;
        if let Some(count) = legend.steps(sketch) {
            let text = format!(
                "{NO_GOAL}; from gap to gap, with {} as wall, it takes {}",
                quoted(top_left),
                steps(count)
            );
            return (
                Doubt::guess(text, Remedy::Wall(Some(top_left.into()))),
                Some(legend),
            );
        }
    }

    let wall = wall.unwrap_or(if top_left == "0" { "1" } else { "0" });
    let goal = Cell::new(size.rows - 1, size.cols - 1);
    let legend = Legend::infer(sketch, Some(wall), [Some(Cell::default()), Some(goal)]).0;
    let is_wall = |cell| legend.roles[sketch.at(cell)] == Role::Wall;
    if is_wall(Cell::default()) || is_wall(goal) {
        return (Doubt::guess(NO_GOAL, ask_for_ends), None);
    }
    let (outcome, remedy) = match legend.steps(sketch) {
        Some(count) => (
            format!("it takes {}", steps(count)),
            Remedy::Corners {
                wall: wall.into(),
                goal,
            },
        ),
        None => ("there is no way".into(), ask_for_ends),
    };
    let text = format!(
        "{NO_GOAL}; from corner to corner, with {} as wall, {outcome}",
        quoted(wall)
    );
    (Doubt::guess(text, remedy), Some(legend))
}
