//! The board that a search starts from, and the small changes that it tries.

use rand::RngExt;
use rand::seq::{IndexedRandom, index};
use rand_chacha::ChaCha8Rng;
use smallvec::SmallVec;

use crate::base::grid::{Cell, CellSet, Direction, Edge, Rearrangement, Size};
use crate::base::limits;
use crate::board::parts::{Mind, Part, Tile};
use crate::board::terrain::{Place, Runner, Terrain};
use crate::board::{Board, Cat, Piece};
use crate::design::generator::Request;
use crate::design::generator::anneal::{pick, random_cell};
use crate::design::tidy::Site;
use crate::games::Kind;
use crate::games::level::Level;
use crate::games::level::rules::LevelRules;

#[derive(Clone, Copy, PartialEq)]
enum Change {
    MovePiece,
    /// Chance alone would undo a change to a designer's board too seldom. On a new board it is a toggle.
    Undo,
    Toggle,
    /// Two at once slide a part along, or grow a shape.
    TogglePair,
}

/// How often each is tried. A piece that moves makes a new puzzle, so most steps only change a part.
const CHANGES: [(Change, u32); 4] = [
    (Change::MovePiece, 2),
    (Change::Undo, 3),
    (Change::Toggle, 6),
    (Change::TogglePair, 5),
];

/// A key serves several gates, so they are tried more often than it.
const SHARE_OF_GATES: f64 = 0.6;

pub struct Changes<'a> {
    pub request: &'a Request,
    pub origin: Option<LevelRules>,
    pub moves_pieces: bool,
    /// The rink or the pond of a new board: where there is ice if there is nothing else.
    pub ice: CellSet,
}

/// A rink that covers a new board, or a pond with rounded corners.
pub fn ice(request: &Request, rng: &mut ChaCha8Rng) -> CellSet {
    let size = request.size;
    if request.origin.is_some() || !request.with.contains(&Part::Ice) {
        return CellSet::empty(size);
    }
    let is_rink =
        request.kind == Kind::Maze && request.crates_wanted() == 0 && rng.random_bool(0.7);
    let share = match request.look {
        Some(look) => look.ice / (1.0 - look.wall).max(0.1),
        None if is_rink => 1.0,
        None => rng.random_range(0.3..0.7),
    };
    let [row, col] =
        [size.rows, size.cols].map(|side| f32::from(side - 1) * rng.random_range(0.25..0.75));
    let distance = |cell: &Cell| {
        ((f32::from(cell.row) - row) / f32::from(size.rows)).powi(4)
            + ((f32::from(cell.col) - col) / f32::from(size.cols)).powi(4)
    };
    let mut cells = Vec::from_iter(size.cells());
    cells.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    CellSet::from_cells(
        size,
        cells
            .into_iter()
            .take((share * size.area() as f32).round().max(1.0) as usize),
    )
}

/// The pieces on a board that has only its ice. Crates come with their plates, and with walls that leave them little room.
fn bare(request: &Request, ice: &CellSet, rng: &mut ChaCha8Rng) -> LevelRules {
    let usual_cat = [(Mind::Clever, request.cat_jump.unwrap_or(1))];
    let cats = if request.cats.is_empty() && request.kind == Kind::Chase {
        &usual_cat[..]
    } else {
        &request.cats
    };
    let size = request.size;
    let crates = usize::from(request.crates_wanted());
    let plates = if request.with.contains(&Part::Plate) {
        crates
    } else {
        0
    };
    let cheeses = if plates > 0 {
        0
    } else {
        request.cheeses.into()
    };
    let pieces = 1 + cats.len() + cheeses + crates + plates;
    let walls = if crates > 0 && request.with.contains(&Part::Wall) {
        rng.random_range(0..=size.area() / 8) + size.area().saturating_sub(16) / 4
    } else {
        0
    };
    let mut cells = index::sample(rng, size.area(), (pieces + walls).min(size.area()))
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
    board.tiles.extend(
        ice.iter()
            .filter_map(|cell| Some((cell, Part::Ice.tiles().next()?))),
    );
    cells
        .by_ref()
        .take(cheeses)
        .for_each(|cell| board.add_piece(Piece::Cheese, cell));
    board.crates.extend(cells.by_ref().take(crates));
    board.tiles.extend(
        cells
            .by_ref()
            .take(plates)
            .filter_map(|cell| Some((cell, Part::Plate.tiles().next()?))),
    );
    cells.for_each(|cell| board.walls.set(cell, true));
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

fn beside(cell: Cell, size: Size, rng: &mut ChaCha8Rng) -> Option<Cell> {
    size.step(cell, Direction::ALL[rng.random_range(0..4)])
}

/// Each piece's place, and what it runs as. A cheese must lie where the mouse can go.
fn pieces(rules: &LevelRules) -> impl Iterator<Item = (Place, Piece)> {
    let cats = rules.start.cats[..rules.cats.len()]
        .iter()
        .map(|&cat| (cat, Piece::CAT));
    let cheeses = rules.cheeses.iter().map(|&cheese| (cheese, Piece::Mouse));
    let crates = rules.start.crates.iter().map(|&at| (at, Piece::Crate));
    let mouse = [(rules.start.mouse, Piece::Mouse)].into_iter();
    mouse.chain(cats).chain(cheeses).chain(crates)
}

impl Changes<'_> {
    pub fn first_board(&self, rng: &mut ChaCha8Rng) -> LevelRules {
        let mut rules = self
            .origin
            .clone()
            .unwrap_or_else(|| bare(self.request, &self.ice, rng));
        rules.has_gates |= self.request.with.contains(&Part::Key);
        rules
    }

    /// Makes one random change. Returns whether the board is legal, and leaves the locked cells alone.
    pub fn make(&self, rules: &mut LevelRules, rng: &mut ChaCha8Rng) -> bool {
        let is_made = match (pick(&CHANGES, rng), &self.origin) {
            (Change::MovePiece, _) if self.moves_pieces => self.move_piece(rules, rng),
            (Change::Undo, Some(origin)) => {
                let site = differences(origin, rules).choose(rng).copied();
                site.is_some_and(|site| undo(rules, origin, site))
            }
            (change, _) => self.change_part(&mut rules.terrain, change == Change::TogglePair, rng),
        };
        rules.follow_terrain();
        is_made && self.is_legal(rules)
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.request
            .origin
            .as_ref()
            .is_none_or(|origin| !origin.locked.contains(cell))
    }

    /// No piece is barred from its cell. On a new board none hides a tile that does something, and each arrow leads on.
    fn is_legal(&self, rules: &LevelRules) -> bool {
        let terrain = &rules.terrain;
        let may_stand = |(place, piece): (Place, Piece)| {
            let is_hidden = [Part::Key, Part::Arrow, Part::Tunnel]
                .into_iter()
                .any(|part| terrain[place].is(part));
            terrain.lets_in(piece, place)
                && !terrain[place].is(Part::Pit)
                && (self.origin.is_some() || !is_hidden)
        };
        let leads_on = |place| {
            let exits = |turned| {
                terrain.exits(
                    place,
                    Runner {
                        piece: Piece::Mouse,
                        turned,
                        crates: &[],
                    },
                )
            };
            !terrain[place].is(Part::Arrow) || exits(false) | exits(true) != 0
        };
        pieces(rules).all(may_stand)
            && (self.origin.is_some()
                || !self.request.with.contains(&Part::Arrow)
                || terrain.places().all(leads_on))
    }

    fn ground(&self, cell: Cell) -> Option<Tile> {
        if self.ice.contains(cell) {
            Part::Ice.tiles().next()
        } else {
            None
        }
    }

    /// Brings one of the plates to a bare cell.
    fn move_plate(&self, terrain: &mut Terrain, to: Cell, rng: &mut ChaCha8Rng) -> bool {
        let plates = Vec::from_iter(
            terrain
                .places()
                .filter(|&place| terrain[place].is(Part::Plate)),
        );
        let Some(&old) = plates.choose(rng) else {
            return false;
        };
        let (from, place) = (terrain[old].cell, terrain.place(to));
        let is_bare = terrain[place].top() == self.ground(to);
        terrain.set_tile(place, terrain[old].tile);
        terrain.set_tile(old, self.ground(from));
        is_bare && self.is_free(from) && self.is_free(to)
    }

    fn move_piece(&self, rules: &mut LevelRules, rng: &mut ChaCha8Rng) -> bool {
        let size = rules.terrain.size();
        let taken = SmallVec::<[Place; 16]>::from_iter(pieces(rules).map(|(place, _)| place));
        let index = rng.random_range(0..taken.len());
        let from = rules.terrain[taken[index]].cell;
        let to = if rng.random() {
            random_cell(size, rng)
        } else {
            beside(from, size, rng).unwrap_or(from)
        };
        let place = rules.terrain.place(to);
        if !self.is_free(from) || !self.is_free(to) || taken.contains(&place) {
            return false;
        }
        match index.checked_sub(1) {
            None => rules.start.mouse = place,
            Some(cat) if cat < rules.cats.len() => rules.start.cats[cat] = place,
            Some(later) => match (later - rules.cats.len()).checked_sub(rules.cheeses.len()) {
                None => rules.cheeses[later - rules.cats.len()] = place,
                Some(index) => {
                    rules.start.crates[index] = place;
                    rules.start.crates.sort_unstable();
                }
            },
        }
        true
    }

    fn change_part(&self, terrain: &mut Terrain, is_pair: bool, rng: &mut ChaCha8Rng) -> bool {
        let with = &self.request.with;
        // A new board keeps its ice whole, if there is anything else to stop at.
        let keeps_ice =
            self.origin.is_none() && (with.contains(&Part::Wall) || with.contains(&Part::Fence));
        let may_change = |&part: &Part| part != Part::Crate && !(part == Part::Ice && keeps_ice);
        let parts = SmallVec::<[Part; 16]>::from_iter(with.iter().copied().filter(may_change));
        let Some(&(mut part)) = parts.choose(rng) else {
            return false;
        };
        if part == Part::Key && rng.random_bool(SHARE_OF_GATES) {
            part = Part::Gate;
        }
        let size = terrain.size();
        let first = random_cell(size, rng);
        if part == Part::Tunnel {
            return self.move_tunnel(terrain, first, rng);
        } else if part == Part::Plate {
            return self.move_plate(terrain, first, rng);
        }
        let Some(second) = beside(first, size, rng) else {
            return false;
        };
        if part.is_edge() {
            let hinge = if rng.random() { first } else { second };
            let edge = Edge::between(first, second);
            let other = beside(hinge, size, rng).and_then(|third| Edge::between(third, hinge));
            let twin = other.filter(|&other| is_pair && Some(other) != edge);
            let edges = [edge, twin];
            return edges
                .into_iter()
                .flatten()
                .all(|edge| self.toggle_edge(terrain, edge, part));
        }
        let tile = match part {
            Part::Arrow => Some(Tile::arrow(Direction::ALL[rng.random_range(0..4)])),
            _ => part.tiles().next(),
        };
        if part == Part::Key && self.origin.is_none() {
            // One key is easier to follow than several, so a new one takes the place of the old.
            for place in terrain.places() {
                if terrain[place].is(Part::Key) {
                    terrain.set_tile(place, self.ground(terrain[place].cell));
                }
            }
            return self.toggle_tile(terrain, first, tile);
        }
        self.toggle_tile(terrain, first, tile)
            && (!is_pair || self.toggle_tile(terrain, second, tile))
    }

    fn toggle_edge(&self, terrain: &mut Terrain, edge: Edge, part: Part) -> bool {
        let laid = (terrain.part_on(edge) != Some(part)).then_some(part);
        let mut image = edge;
        if self.request.symmetric {
            image = Rearrangement::flip_left_right(terrain.size())
                .edge(edge)
                .unwrap_or(edge);
        }
        for edge in [edge, image] {
            terrain.set_edge(edge, laid);
        }
        [edge, image]
            .into_iter()
            .flat_map(Edge::cells)
            .all(|cell| self.is_free(cell))
    }

    fn toggle_tile(&self, terrain: &mut Terrain, cell: Cell, tile: Option<Tile>) -> bool {
        let spot = terrain[terrain.place(cell)];
        let laid = if spot.top() != tile {
            tile
        } else if spot.is_wall && spot.tile.is_some() {
            spot.tile
        } else if self.ground(cell) != tile {
            self.ground(cell)
        } else {
            None
        };
        let mut lay = |cell, tile| {
            let place = terrain.place(cell);
            let may_change = self.is_free(cell)
                && !terrain[place].is(Part::Tunnel)
                && !terrain[place].is(Part::Plate);
            if may_change {
                // A wall lies on the ice of its place.
                if tile == Some(Tile::WALL) && self.origin.is_none() {
                    terrain.set_tile(place, self.ground(cell));
                }
                terrain.set_tile(place, tile);
            }
            may_change
        };
        if !self.request.symmetric {
            return lay(cell, laid);
        }
        let flip = Rearrangement::flip_left_right(self.request.size);
        let (image, mirrored) = (flip.nearest(cell), laid.map(|tile| tile.rearranged(flip)));
        (image != cell || mirrored == laid) && lay(cell, laid) && lay(image, mirrored)
    }

    /// Removes the pair that has an end in a cell, or else brings an end of one of the first two pairs there.
    fn move_tunnel(&self, terrain: &mut Terrain, cell: Cell, rng: &mut ChaCha8Rng) -> bool {
        let size = terrain.size();
        let here = terrain[terrain.place(cell)].top();
        let is_removal = here.is_some_and(|tile| tile.part == Part::Tunnel);
        let tile = if is_removal {
            here
        } else {
            Part::Tunnel.tiles().nth(usize::from(rng.random_bool(0.2)))
        };
        let ends = Vec::from_iter(
            size.cells()
                .filter(|&end| terrain[terrain.place(end)].top() == tile),
        );
        let other = if self.request.symmetric {
            Cell::new(cell.row, size.cols - 1 - cell.col)
        } else {
            ends.choose(rng)
                .copied()
                .unwrap_or_else(|| random_cell(size, rng))
        };
        if !ends
            .iter()
            .chain([&cell, &other])
            .all(|&end| self.is_free(end))
        {
            return false;
        }
        for end in ends {
            terrain.set_tile(terrain.place(end), self.ground(end));
        }
        if !is_removal {
            for end in [cell, other] {
                if terrain[terrain.place(end)].top() != self.ground(end) {
                    return false;
                }
                terrain.set_tile(terrain.place(end), tile);
            }
        }
        true
    }
}

/// Puts one site back as it was. One end of a tunnel cannot change alone, so that is refused.
pub fn undo(rules: &mut LevelRules, origin: &LevelRules, site: Site) -> bool {
    match site {
        Site::Edge(edge) => rules.terrain.set_edge(edge, origin.terrain.part_on(edge)),
        Site::Cell(cell) => {
            let place = origin.terrain.place(cell);
            if [origin, rules]
                .iter()
                .any(|rules| rules.terrain[place].is(Part::Tunnel))
            {
                return false;
            }
            // A wall may have ice under it.
            rules.terrain.set_tile(place, origin.terrain[place].tile);
            rules.terrain.set_tile(place, origin.terrain[place].top());
        }
    }
    rules.follow_terrain();
    true
}

pub fn differences(origin: &LevelRules, rules: &LevelRules) -> Vec<Site> {
    let size = origin.terrain.size();
    let tile = |rules: &LevelRules, cell| rules.terrain[rules.terrain.place(cell)].top();
    let cells = size
        .cells()
        .filter(|&cell| tile(origin, cell) != tile(rules, cell));
    let edges = size
        .edges()
        .filter(|&edge| origin.terrain.part_on(edge) != rules.terrain.part_on(edge));
    cells.map(Site::Cell).chain(edges.map(Site::Edge)).collect()
}

/// How far a board is from its origin. A piece that has moved changes two cells.
pub fn count(origin: &LevelRules, rules: &LevelRules) -> usize {
    let moved = pieces(origin)
        .zip(pieces(rules))
        .filter(|(old, new)| old.0 != new.0);
    differences(origin, rules).len() + 2 * moved.count()
}
