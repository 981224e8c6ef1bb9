//! The board that a search starts from, and the small changes that it tries.

use rand::RngExt;
use rand::seq::{IndexedRandom, index};
use rand_chacha::ChaCha8Rng;

use crate::base::grid::{Cell, Direction, Edge, Rearrangement, Size};
use crate::base::limits;
use crate::board::parts::{Mind, Part, Tile};
use crate::board::terrain::Place;
use crate::board::{Board, Cat, Piece};
use crate::design::generator::Request;
use crate::design::tidy::Site;
use crate::games::Kind;
use crate::games::level::Level;
use crate::games::level::rules::LevelRules;

/// The pieces on a board that has only its `ground`.
pub fn bare(request: &Request, ground: Option<Tile>, rng: &mut ChaCha8Rng) -> LevelRules {
    let usual_cat = [(Mind::Clever, request.cat_jump.unwrap_or(1))];
    let cats = if request.cats.is_empty() && request.kind == Kind::Chase {
        &usual_cat[..]
    } else {
        &request.cats
    };
    let size = request.size;
    let mut cells = index::sample(
        rng,
        size.area(),
        1 + cats.len() + usize::from(request.cheeses),
    )
    .into_iter()
    .map(|index| size.cell_at(index));
    let mut board = Board {
        mouse: cells.next(),
        ..Board::empty(size)
    };
    board.cats = cats
        .iter()
        .map(|&(mind, jump)| Cat {
            at: cells.next(),
            mind,
            jump,
        })
        .collect();
    cells.for_each(|cell| board.add_piece(Piece::Cheese, cell));
    board.tiles.extend(
        ground
            .into_iter()
            .flat_map(|tile| size.cells().map(move |cell| (cell, tile))),
    );
    let usual_jump = match cats.first() {
        Some(&(Mind::Clever, jump)) => (jump + 1).min(limits::MOUSE_JUMP.max),
        _ => 1,
    };
    LevelRules::of(&Level {
        board,
        mouse_jump: request.mouse_jump.unwrap_or(usual_jump),
        needs_all: request.cheeses > 1,
        turn_limit: request.turn_limit.unwrap_or(limits::TURN_LIMIT.max),
    })
}

fn random_cell(size: Size, rng: &mut ChaCha8Rng) -> Cell {
    Cell::new(
        rng.random_range(0..size.rows),
        rng.random_range(0..size.cols),
    )
}

fn beside(cell: Cell, size: Size, rng: &mut ChaCha8Rng) -> Option<Cell> {
    size.step(cell, Direction::ALL[rng.random_range(0..4)])
}

/// Each piece's place, and what it runs as. A cheese must lie where the mouse can go.
fn pieces(rules: &LevelRules) -> impl Iterator<Item = (Place, Piece)> {
    let cats = rules.start.cats[..rules.cats.len()]
        .iter()
        .map(|&cat| (cat, Piece::CAT));
    let cheeses = rules.cheeses.iter().map(|&cheese| (cheese, Piece::Mouse));
    [(rules.start.mouse, Piece::Mouse)]
        .into_iter()
        .chain(cats)
        .chain(cheeses)
}

/// Makes one random change. Returns whether the board is legal, and leaves the locked cells alone.
pub fn make(
    rules: &mut LevelRules,
    request: &Request,
    origin: Option<&LevelRules>,
    ground: Option<Tile>,
    rng: &mut ChaCha8Rng,
) -> bool {
    let size = rules.terrain.size();
    let is_free = |cell| {
        request
            .origin
            .as_ref()
            .is_none_or(|origin| !origin.locked.contains(cell))
    };
    let roll = rng.random_range(0..16);
    if roll < 2 {
        return move_piece(rules, is_free, rng).is_some() && is_legal(rules, origin);
    }
    let mut part = *request.with.choose(rng).expect("a request has a part");
    if part == Part::Key && rng.random_bool(0.6) {
        part = Part::Gate;
    }
    let first = random_cell(size, rng);
    let Some(second) = beside(first, size, rng) else {
        return false;
    };
    let mut sites = smallvec::SmallVec::<[Site; 4]>::new();
    match origin.map(|origin| differences(origin, rules)) {
        // Chance alone would undo a change too seldom.
        Some(differences) if roll < 5 => {
            return differences
                .choose(rng)
                .zip(origin)
                .is_some_and(|(&site, origin)| restore(rules, origin, site));
        }
        _ if part == Part::Tunnel => {
            return move_tunnel(rules, request, first, is_free, ground, rng).is_some()
                && is_legal(rules, origin);
        }
        // Two at once slide a part along, or grow a shape.
        _ if part.is_edge() => {
            let third =
                beside(if roll % 2 == 0 { first } else { second }, size, rng).filter(|_| roll > 10);
            let edges = [
                Edge::between(first, second),
                third.and_then(|third| {
                    Edge::between(third, if roll % 2 == 0 { first } else { second })
                }),
            ];
            sites.extend(edges.into_iter().flatten().map(Site::Edge));
        }
        _ => sites.extend(
            [Some(first), (roll > 10).then_some(second)]
                .into_iter()
                .flatten()
                .map(Site::Cell),
        ),
    }
    sites.dedup();
    let tile = match part {
        Part::Arrow => Some(Tile::arrow(Direction::ALL[rng.random_range(0..4)])),
        _ => part.tiles().next(),
    };
    if part == Part::Key && origin.is_none() {
        // One key is easier to follow than several, so a new one takes the place of the old.
        sites.truncate(1);
        for place in rules.terrain.places() {
            if rules.terrain[place].is(Part::Key) {
                rules.terrain.set_tile(place, ground);
            }
        }
    }
    let flip = Rearrangement::flip_left_right(size);
    for site in sites {
        let is_there = match site {
            Site::Edge(edge) => rules.terrain.part_on(edge) == Some(part),
            Site::Cell(cell) => rules.terrain[rules.terrain.place(cell)].tile == tile,
        };
        let laid = if is_there {
            ground.filter(|_| ground != tile)
        } else {
            tile
        };
        let image = (site.mirrored(size), laid.map(|tile| tile.rearranged(flip)));
        if request.symmetric && image.0 == site && image.1 != laid {
            return false;
        }
        for (site, laid) in [(site, laid)]
            .into_iter()
            .chain(request.symmetric.then_some(image))
        {
            match site {
                Site::Edge(edge) if edge.cells().into_iter().all(is_free) => {
                    rules.terrain.set_edge(edge, (!is_there).then_some(part))
                }
                Site::Cell(cell)
                    if is_free(cell)
                        && !rules.terrain[rules.terrain.place(cell)].is(Part::Tunnel) =>
                {
                    rules.terrain.set_tile(rules.terrain.place(cell), laid);
                }
                _ => return false,
            }
        }
    }
    is_legal(rules, origin)
}

/// No piece is barred from its cell, and on a new board none hides a key, an arrow or a tunnel.
fn is_legal(rules: &LevelRules, origin: Option<&LevelRules>) -> bool {
    pieces(rules).all(|(place, piece)| {
        let is_hidden = [Part::Key, Part::Arrow, Part::Tunnel]
            .into_iter()
            .any(|part| rules.terrain[place].is(part));
        rules.terrain.lets_in(piece, place) && (origin.is_some() || !is_hidden)
    })
}

fn move_piece(
    rules: &mut LevelRules,
    is_free: impl Fn(Cell) -> bool,
    rng: &mut ChaCha8Rng,
) -> Option<()> {
    let size = rules.terrain.size();
    let index = rng.random_range(0..pieces(rules).count());
    let from = rules.terrain[pieces(rules).nth(index)?.0].cell;
    let to = if rng.random() {
        random_cell(size, rng)
    } else {
        beside(from, size, rng)?
    };
    let place = rules.terrain.place(to);
    (is_free(from) && is_free(to) && pieces(rules).all(|(other, _)| other != place))
        .then_some(())?;
    match index.checked_sub(1) {
        None => rules.start.mouse = place,
        Some(cat) if cat < rules.cats.len() => rules.start.cats[cat] = place,
        Some(later) => rules.cheeses[later - rules.cats.len()] = place,
    }
    Some(())
}

/// Removes the pair that has an end in a cell, or else brings an end of one of the first two pairs there.
fn move_tunnel(
    rules: &mut LevelRules,
    request: &Request,
    cell: Cell,
    is_free: impl Fn(Cell) -> bool,
    ground: Option<Tile>,
    rng: &mut ChaCha8Rng,
) -> Option<()> {
    let terrain = &mut rules.terrain;
    let size = terrain.size();
    let here = terrain[terrain.place(cell)].tile;
    let is_removal = here.is_some_and(|tile| tile.part == Part::Tunnel);
    let tile = if is_removal {
        here
    } else {
        Part::Tunnel.tiles().nth(usize::from(rng.random_bool(0.2)))
    };
    let ends = Vec::from_iter(
        size.cells()
            .filter(|&end| terrain[terrain.place(end)].tile == tile),
    );
    let mirror = Cell::new(cell.row, size.cols - 1 - cell.col);
    let other = if request.symmetric {
        mirror
    } else {
        ends.choose(rng)
            .copied()
            .unwrap_or_else(|| random_cell(size, rng))
    };
    ends.iter()
        .chain([&cell, &other])
        .all(|&end| is_free(end))
        .then_some(())?;
    ends.iter()
        .for_each(|&end| terrain.set_tile(terrain.place(end), ground));
    for end in [cell, other].into_iter().filter(|_| !is_removal) {
        (terrain[terrain.place(end)].tile == ground).then_some(())?;
        terrain.set_tile(terrain.place(end), tile);
    }
    Some(())
}

fn differences(origin: &LevelRules, rules: &LevelRules) -> Vec<Site> {
    let size = origin.terrain.size();
    let tile = |rules: &LevelRules, cell| rules.terrain[rules.terrain.place(cell)].tile;
    let cells = size
        .cells()
        .filter(|&cell| tile(origin, cell) != tile(rules, cell));
    let edges = size
        .edges()
        .filter(|&edge| origin.terrain.part_on(edge) != rules.terrain.part_on(edge));
    cells.map(Site::Cell).chain(edges.map(Site::Edge)).collect()
}

fn restore(rules: &mut LevelRules, origin: &LevelRules, site: Site) -> bool {
    match site {
        Site::Edge(edge) => rules.terrain.set_edge(edge, origin.terrain.part_on(edge)),
        Site::Cell(cell) => {
            let place = origin.terrain.place(cell);
            // One end of a tunnel cannot change alone.
            if [origin, rules]
                .iter()
                .any(|rules| rules.terrain[place].is(Part::Tunnel))
            {
                return false;
            }
            rules.terrain.set_tile(place, origin.terrain[place].tile);
        }
    }
    is_legal(rules, Some(origin))
}

/// How far a board is from its origin. A piece that has moved changes two cells.
pub fn count(origin: &LevelRules, rules: &LevelRules) -> usize {
    let moved = pieces(origin)
        .zip(pieces(rules))
        .filter(|(old, new)| old.0 != new.0);
    differences(origin, rules).len() + 2 * moved.count()
}
