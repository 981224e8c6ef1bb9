//! What a generated board must have beyond its length or its surprises: parts that matter, a designed
//! look, and for a decoy a win for the cat that does not show.

use super::Attempt;
use rand::seq::SliceRandom;

use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Cell, Edge, Rearrangement, Size};
use crate::board::parts::{Part, Tile};
use crate::board::terrain::Terrain;
use crate::board::{Board, Piece};
use crate::design::tidy::without_idle_parts;
use crate::games::level::Level;
use crate::games::level::forward_search::ForwardSearch;
use crate::games::level::omission::Omission;
use crate::games::level::rules::LevelRules;
use crate::games::level::table::LevelTable;
use crate::games::maps::Change;
use crate::games::puzzle::Puzzle;
use crate::solver::error::unless_too_large;
use crate::solver::game::{Side, Value};
use crate::solver::rules::Rules;
use crate::solver::table::{Extent, Table};

/// Neatening takes a solve for each part, which on more cells than this is longer than the search.
pub const MOST_NEATENED: usize = 144;

/// The mouse's win in its own moves, by the quickest means that the cats allow.
pub fn shortest_win(
    rules: &LevelRules,
    search: &mut ForwardSearch,
    control: &Control,
) -> Result<Option<u32>, Cancelled> {
    if !rules.has_clever_cat() {
        return Ok(search.shortest_win(rules));
    }
    let table = unless_too_large(LevelTable::solve(
        rules.clone().into(),
        Extent::Start,
        control,
    ))?;
    Ok(table.and_then(|table| moves_to_win(&table)))
}

/// With no clock.
pub fn moves_to_win(table: &LevelTable) -> Option<u32> {
    match table.value(table.rules().start, 0) {
        Value::Wins(Side::First, plies) => Some(table.rules().game().moves_in(plies)),
        _ => None,
    }
}

/// The chase without each kind of part, and then without each cat. Keys and gates are two kinds.
pub fn with_one_thing_less(rules: &LevelRules, parts: &[Part]) -> Vec<LevelRules> {
    let kinds = parts
        .iter()
        .copied()
        .chain(parts.contains(&Part::Key).then_some(Part::Gate));
    let omissions = kinds
        .map(Omission::Part)
        .chain((0..rules.cats.len()).map(Omission::Cat));
    omissions.map(|omission| omission.left_of(rules)).collect()
}

/// Whether taking away all of any one kind of part, or any cat, changes the winner or the length of the mouse's win.
pub fn all_matters(puzzle: &Puzzle, control: &Control) -> Result<bool, Cancelled> {
    let (Some(rules), Some(board)) = (puzzle.level().and_then(Level::rules), puzzle.board()) else {
        return Ok(false);
    };
    let search = &mut ForwardSearch::default();
    let parts = Vec::from_iter(Part::all().filter(|&part| board.has(part)));
    let length = shortest_win(&rules, search, control)?;
    for less in with_one_thing_less(&rules, &parts) {
        if shortest_win(&less, search, control)? == length {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Each part counts against a board, and one that touches nothing like it counts more. On a board whose
/// `ground` is a tile, it is the bare floor that counts in its place.
pub fn clutter(terrain: &Terrain, ground: Option<Tile>) -> f32 {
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
    let of_cell = |cell| match tile(cell).map(|tile| tile.part) {
        _ if tile(cell) == ground => 0.0,
        Some(Part::Wall | Part::Ice)
            if ground.is_none() && size.neighbours(cell).all(|next| tile(next) != tile(cell)) =>
        {
            1.0 + LOOSE
        }
        Some(Part::Wall | Part::Ice) => 0.7,
        _ => 2.0,
    };
    edges
        .iter()
        .map(of_edge)
        .chain(size.cells().map(of_cell))
        .sum()
}

/// Removes what changes neither the value, the count of winning first moves nor the surprises, and leaves all that `matters`.
pub fn neatened(
    puzzle: &Puzzle,
    is_symmetric: bool,
    matters: impl Fn(&Puzzle) -> Result<bool, Cancelled>,
    attempt: &Attempt,
) -> Result<Puzzle, Cancelled> {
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
    let wanted = answer(puzzle)?;
    without_idle_parts(puzzle, is_symmetric, control, |fewer| {
        Ok(attempt.has_time_to_neaten() && answer(fewer)? == wanted && matters(fewer)?)
    })
}

/// The chase after one small edit that lets the cat win, though not at once and not by cutting the mouse off.
pub fn decoy(chase: &Puzzle, attempt: &mut Attempt) -> Result<Option<Puzzle>, Cancelled> {
    const SHORTEST_LOSS: u32 = 6;
    const MOST_TRIED: usize = 400;
    let (request, control) = (attempt.request, &attempt.control);
    let map_size = |change| match change {
        Change::Part(part) if part.is_edge() => request.size.with_edges(),
        _ => request.size,
    };
    let changes = request
        .with
        .iter()
        .copied()
        .map(Change::Part)
        .chain(Piece::ALL.map(Change::Start));
    let mut edits = Vec::from_iter(
        changes.flat_map(|change| map_size(change).cells().map(move |at| (change, at))),
    );
    edits.shuffle(&mut attempt.rng);
    let edited = |(change, at): (Change, Cell)| {
        let next = Puzzle::from(chase.level()?.changed(change, at)?);
        let board = next.board()?;
        Some(if request.symmetric {
            next.with_board(mirrored(board, 2 * at.col < map_size(change).cols))
        } else {
            next
        })
    };
    let kinds = |puzzle: &Puzzle| {
        Vec::from_iter(
            Part::all().filter(|&part| puzzle.board().is_some_and(|board| board.has(part))),
        )
    };
    let keys = |puzzle: &Puzzle| {
        puzzle.board().map(|board| {
            board
                .tiles
                .values()
                .filter(|tile| tile.part == Part::Key)
                .count()
        })
    };
    for next in edits.into_iter().filter_map(edited).take(MOST_TRIED) {
        if kinds(&next) != kinds(chase) || keys(&next) != keys(chase) || next.check().is_err() {
            continue;
        }
        let Ok(start) = next.try_solve(Extent::Start, control)? else {
            continue;
        };
        let value = start.value();
        let is_quiet_loss = value.winner() == Some(Side::Second)
            && value.plies().is_none_or(|plies| plies >= SHORTEST_LOSS);
        if !is_quiet_loss {
            continue;
        }
        start.find_obstacles(control)?;
        if start.obstacle().is_none() && all_matters(&next, control)? {
            return Ok(Some(next));
        }
    }
    Ok(None)
}

/// The board with the parts of its left or right half on both sides. The pieces stay.
fn mirrored(board: &Board, keeps_left: bool) -> Board {
    let size = board.size();
    let flip = Rearrangement::flip_left_right(size);
    let is_kept =
        |doubled_col: u16| doubled_col == size.cols - 1 || (doubled_col < size.cols) == keeps_left;
    let mut new = board.clone();
    for cell in size.cells().filter(|cell| !is_kept(2 * cell.col)) {
        let source = flip.nearest(cell);
        new.lift(cell);
        new.walls.set(cell, board.walls.contains(source));
        new.tiles.extend(
            board
                .tiles
                .get(&source)
                .map(|tile| (cell, tile.rearranged(flip))),
        );
    }
    new.edges.retain(|edge, _| is_kept(edge.middle().col));
    let images = Vec::from_iter(
        new.edges
            .iter()
            .filter_map(|(&edge, &part)| Some((flip.edge(edge)?, part))),
    );
    new.edges.extend(images);
    new
}
