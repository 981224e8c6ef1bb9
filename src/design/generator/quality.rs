//! What a generated chase must have beyond its length or its surprises: parts that matter, a designed
//! look, and for a decoy a win for the cat that does not show.

use super::Attempt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Edge, Size};
use crate::board::parts::Part;
use crate::board::terrain::{Place, Terrain};
use crate::design::tidy::without_idle_parts;
use crate::games::chase::general::forward_search::ForwardSearch;
use crate::games::chase::general::rules::{Alone, GONE, GeneralRules};
use crate::games::chase::general::table::GeneralTable;
use crate::games::chase::{Chase, maps};
use crate::games::maps::Change;
use crate::games::puzzle::Puzzle;
use crate::solver::error::unless_too_large;
use crate::solver::game::{Side, Value};
use crate::solver::graph::Graph;
use crate::solver::table::Extent;
use crate::solver::table::Table;

/// Neatening takes a solve for each part, which on more cells than this is longer than the search.
pub const MOST_NEATENED: usize = 144;

/// The mouse's win in its own moves, by the quickest means that the cats allow.
pub fn shortest_win(
    rules: &GeneralRules,
    search: &mut ForwardSearch,
    control: &Control,
) -> Result<Option<u32>, Cancelled> {
    if rules.cats.is_empty() {
        let alone = unless_too_large(Graph::solve(Alone(rules.clone()), [rules.start], control))?;
        return Ok(alone
            .and_then(|alone| alone.win(rules.start))
            .map(|(_, moves)| moves));
    } else if !rules.has_clever_cat() {
        return Ok(search.shortest_win(rules));
    }
    let table = unless_too_large(GeneralTable::from_starts(
        rules.clone(),
        [rules.start],
        control,
    ))?;
    let value = table.map(|table| table.value(rules.start, 0));
    Ok(value
        .filter(|value| value.winner() == Some(Side::First))
        .and_then(Value::plies)
        .map(|plies| plies.div_ceil(2)))
}

/// The chase without each kind of part, and then without each cat. Keys and gates are two kinds.
pub fn with_one_thing_less(rules: &GeneralRules, parts: &[Part]) -> Vec<GeneralRules> {
    let size = rules.terrain.size();
    let kinds = parts
        .iter()
        .copied()
        .chain(parts.contains(&Part::Key).then_some(Part::Gate));
    let without_part = |part: Part| {
        let mut less = rules.clone();
        if part.is_edge() {
            size.edges()
                .filter(|&edge| rules.terrain.part_on(edge) == Some(part))
                .for_each(|edge| less.terrain.set_edge(edge, None));
        } else {
            (0..size.area() as Place)
                .filter(|&place| rules.terrain[place].is(part))
                .for_each(|place| less.terrain.set_tile(place, None));
        }
        less
    };
    let without_cat = |index: usize| {
        let mut less = rules.clone();
        less.start.cats[index..].rotate_left(1);
        less.start.cats[2] = GONE;
        less.cats.remove(index);
        less
    };
    kinds
        .map(without_part)
        .chain((0..rules.cats.len()).map(without_cat))
        .collect()
}

/// Whether taking away all of any one kind of part, or any cat, changes the winner or the length of the mouse's win.
pub fn all_matters(chase: &Chase, control: &Control) -> Result<bool, Cancelled> {
    let (rules, search) = (chase.general_rules(), &mut ForwardSearch::default());
    let parts = Vec::from_iter(Part::all().filter(|&part| chase.board.has(part)));
    let length = shortest_win(&rules, search, control)?;
    for less in with_one_thing_less(&rules, &parts) {
        if shortest_win(&less, search, control)? == length {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Each part counts against a board, and one that touches nothing like it counts more.
pub fn clutter(terrain: &Terrain) -> f32 {
    const LOOSE: f32 = 1.5;
    let size = terrain.size();
    let corners = Size::new(size.rows + 1, size.cols + 1);
    let mut meeting = vec![0_u8; corners.area()];
    let edges = Vec::from_iter(size.edges().filter(|&edge| terrain.part_on(edge).is_some()));
    for corner in edges.iter().copied().flat_map(Edge::ends) {
        let is_on_border = corner.row % size.rows == 0 || corner.col % size.cols == 0;
        meeting[corners.index_of(corner)] += 1 + u8::from(is_on_border);
    }
    let of_edge = |edge: &Edge| {
        if edge
            .ends()
            .iter()
            .any(|&corner| meeting[corners.index_of(corner)] > 1)
        {
            1.0
        } else {
            1.0 + LOOSE
        }
    };
    let tile = |cell| terrain[terrain.place(cell)].tile;
    let of_cell = |cell| match tile(cell)?.part {
        Part::Wall | Part::Ice if size.neighbours(cell).all(|next| tile(next) != tile(cell)) => {
            Some(1.0 + LOOSE)
        }
        Part::Wall | Part::Ice => Some(0.7),
        _ => Some(2.0),
    };
    edges
        .iter()
        .map(of_edge)
        .chain(size.cells().filter_map(of_cell))
        .sum()
}

/// Removes what changes neither the value, the count of winning first moves nor the surprises, and leaves all that `matters`.
pub fn neatened(
    chase: Chase,
    is_symmetric: bool,
    matters: impl Fn(&Chase) -> Result<bool, Cancelled>,
    attempt: &Attempt,
) -> Result<Chase, Cancelled> {
    let control = &attempt.control;
    let answer = |puzzle: &Puzzle| {
        let Ok(start) = puzzle.try_solve(Extent::Opening, control)? else {
            return Ok(None);
        };
        start.count_surprises(control)?;
        Ok::<_, Cancelled>(Some((
            start.value(),
            start.winning_moves().len() == 1,
            start.need().map(|need| need.surprises),
        )))
    };
    let puzzle = Puzzle::from(chase.clone());
    let wanted = answer(&puzzle)?;
    let as_chase = |puzzle: &Puzzle| {
        puzzle
            .board()
            .map_or_else(|| chase.clone(), |board| chase.with_board(board.clone()))
    };
    let neat = without_idle_parts(&puzzle, is_symmetric, control, |fewer| {
        Ok(attempt.has_time_to_neaten() && answer(fewer)? == wanted && matters(&as_chase(fewer))?)
    })?;
    Ok(as_chase(&neat))
}

/// The chase after one small edit that lets the cat win, though not at once and not by cutting the mouse off.
pub fn decoy(
    chase: &Chase,
    parts: &[Part],
    rng: &mut ChaCha8Rng,
    control: &Control,
) -> Result<Option<Chase>, Cancelled> {
    const SHORTEST_LOSS: u32 = 6;
    const MOST_TRIED: usize = 400;
    let size = chase.board.size();
    let places = |part: Part| {
        if part.is_edge() {
            size.with_edges()
        } else {
            size
        }
        .cells()
        .map(move |at| (part, at))
    };
    let mut edits = Vec::from_iter(parts.iter().copied().flat_map(places));
    edits.shuffle(rng);
    for next in edits
        .into_iter()
        .filter_map(|(part, at)| maps::changed(chase, Change::Part(part), at))
        .take(MOST_TRIED)
    {
        let has_same_kinds = Part::all().all(|part| next.board.has(part) == chase.board.has(part));
        let Ok(start) = Puzzle::from(next.clone()).try_solve(Extent::Opening, control)? else {
            continue;
        };
        let is_quiet_loss = start.value().winner() == Some(Side::Second)
            && start
                .value()
                .plies()
                .is_none_or(|plies| plies >= SHORTEST_LOSS);
        if has_same_kinds
            && is_quiet_loss
            && start.obstacle().is_none()
            && all_matters(&next, control)?
        {
            return Ok(Some(next));
        }
    }
    Ok(None)
}
