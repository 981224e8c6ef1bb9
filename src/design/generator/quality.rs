//! What a generated board must have beyond its length or its surprises: parts that matter, a designed
//! look, and for a decoy a win for the cat that does not show.

use rand::seq::SliceRandom;

use super::Attempt;
use super::request::Look;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Cell, CellSet, Edge, Rearrangement, Size};
use crate::board::parts::{Part, Tile};
use crate::board::terrain::{Place, Terrain};
use crate::board::{Board, Piece};
use crate::design::criteria::{self, Criterion};
use crate::design::tidy::without_idle_parts;
use crate::games::level::Level;
use crate::games::level::rules::LevelRules;
use crate::games::maps::Change;
use crate::games::setup::Setup;
use crate::solver::game::Side;
use crate::solver::table::Extent;

/// Neatening takes a solve for each part, which on more cells than this is longer than the search.
const MOST_NEATENED: usize = 144;

/// Whether taking away all of any one kind of part, or any cat, changes the winner or the length of the mouse's win.
pub fn all_matters(level: &Level, control: &Control) -> Result<bool, Cancelled> {
    let parts = Vec::from_iter(Part::all().filter(|&part| level.board.has(part)));
    let criteria = Vec::from_iter(Criterion::all_matter(&parts, level.board.cats.len()));
    Ok(level.rules().is_some() && criteria::are_met(&criteria, level, control)?)
}

/// Each part counts against a board, and one that touches nothing like it counts more. The `ice` that it was laid
/// out with is free, and a hole in that counts. With a `look`, it is the miss of its walls that counts.
pub fn clutter(terrain: &Terrain, ice: &CellSet, look: Option<Look>) -> f32 {
    const LOOSE: f32 = 2.5;
    const MISSED_WALL: f32 = 4.0;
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
    let tile = |cell| terrain[terrain.place(cell)].top();
    let of_cell = |cell| {
        // On ice a wall is a rock to stop at, and stands well alone.
        let is_on_border = size.neighbours(cell).count() < 4;
        let is_loose = !ice.contains(cell)
            && !is_on_border
            && size.neighbours(cell).all(|next| tile(next) != tile(cell));
        match tile(cell).map(|tile| tile.part) {
            None if !ice.contains(cell) => 0.0,
            Some(Part::Ice) if ice.contains(cell) => 0.0,
            Some(Part::Wall | Part::Ice) if is_loose => 1.0 + LOOSE,
            Some(Part::Wall) if look.is_some() => 0.0,
            Some(Part::Wall | Part::Ice) => 0.7,
            _ => 2.0,
        }
    };
    let missed = look.map_or(0, |look| {
        look.walls(size).abs_diff(terrain.count(Part::Wall))
    });
    edges
        .iter()
        .map(of_edge)
        .chain(size.cells().map(of_cell))
        .sum::<f32>()
        + MISSED_WALL * missed as f32
}

/// Tidies a level for as long as it meets some criteria.
pub fn neatened(
    level: &Level,
    criteria: &[Criterion],
    attempt: &Attempt,
) -> Result<Level, Cancelled> {
    let control = &attempt.control;
    if level.board.size().area() > MOST_NEATENED {
        return Ok(level.clone());
    }
    let Some(mut kept) = Criterion::kept_by(level, &[], control)? else {
        return Ok(level.clone());
    };
    kept.extend_from_slice(criteria);
    let is_as_good = |other: &Level| {
        Ok(attempt.has_time_to_neaten() && criteria::are_met(&kept, other, control)?)
    };
    let neat = without_idle_parts(level, attempt.request.symmetric, control, is_as_good)?;
    let filled = with_pockets_filled(&neat);
    let may_fill = attempt.request.with.contains(&Part::Wall) && !attempt.request.symmetric;
    Ok(if may_fill && is_as_good(&filled)? {
        filled
    } else {
        neat
    })
}

/// With a wall wherever no piece could walk.
fn with_pockets_filled(level: &Level) -> Level {
    let (rules, mut board) = (LevelRules::of(level), level.board.clone());
    let terrain = &rules.terrain;
    let is_source =
        |&place: &Place| board.has_piece(terrain[place].cell) || terrain[place].is(Part::Tunnel);
    let steps = [false, true]
        .map(|turned| terrain.steps_on_foot(terrain.places().filter(is_source), turned));
    for place in terrain.places().filter(|&place| {
        steps
            .iter()
            .all(|steps| steps[usize::from(place)] == u16::MAX)
    }) {
        board.lay(terrain[place].cell, Tile::WALL);
    }
    level.with_board(board)
}

/// The chase after one small edit that lets the cat win, though not at once and not by cutting the mouse off.
pub fn decoy(chase: &Level, attempt: &mut Attempt) -> Result<Option<Level>, Cancelled> {
    const SHORTEST_LOSS: u32 = 6;
    const MOST_TRIED: usize = 400;
    let (request, control) = (attempt.request, &attempt.control);
    let map_size = |change: Change| change.map_size(request.size);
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
        let next = chase.changed(change, at)?;
        if !request.symmetric {
            return Some(next);
        }
        Some(next.with_board(mirrored(&next.board, 2 * at.col < map_size(change).cols)))
    };
    let kinds = |level: &Level| Vec::from_iter(Part::all().filter(|&part| level.board.has(part)));
    let keys = |level: &Level| level.board.count_tiles(Part::Key);
    for next in edits.into_iter().filter_map(edited).take(MOST_TRIED) {
        if kinds(&next) != kinds(chase)
            || keys(&next) != keys(chase)
            || next.clone().checked().is_err()
        {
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
        new.clear(cell);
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
