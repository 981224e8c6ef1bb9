//! How a piece moves over walls, edges and tiles. Every move, step and slide comes down to this.

use std::collections::VecDeque;
use std::ops::Range;

use super::Board;
use super::parts::{Part, Tile};
use super::placing::Hop;
use crate::base::grid::{Cell, Direction, Edge, Size, ones};
use crate::board::Piece;

/// A cell's number in reading order.
pub type Place = u16;

/// A bit for each [`Direction`].
const EVERY_WAY: u8 = 0b1111;

/// Which of a spot's exits are a piece's. A cheese is of use only where the mouse can go.
#[inline(always)]
fn gait(piece: Piece) -> usize {
    match piece {
        Piece::Mouse | Piece::Cheese => 0,
        Piece::Cat(_) => 1,
        Piece::Crate => 2,
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub cell: Cell,
    pub is_wall: bool,
    pub tile: Option<Tile>,
    /// Where a piece that stops here comes to rest: this place, or the twin of its tunnel.
    pub outlet: Place,
    /// A bit for each side that has a fence, a gate or the border, while the gates are as they started and once turned.
    closed: [u8; 2],
    /// By piece and by gates: a bit for each direction in which it can leave. All but crates that blocks a step is in here.
    exits: [[u8; 2]; 3],
}

impl Spot {
    #[inline]
    pub fn is(&self, part: Part) -> bool {
        if part == Part::Wall {
            self.is_wall
        } else {
            self.tile.is_some_and(|tile| tile.part == part)
        }
    }

    /// The wall, or else the tile.
    #[inline]
    pub fn top(&self) -> Option<Tile> {
        if self.is_wall {
            Some(Tile::WALL)
        } else {
            self.tile
        }
    }
}

/// A piece that moves, with all that can differ from one position to another in its way.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub piece: Piece,
    pub turned: bool,
    /// In order. The first crate in the place of a pit has filled it.
    pub crates: &'a [Place],
}

/// A board without its pieces, in a form that is quick to walk and to change.
#[derive(Clone, Debug)]
pub struct Terrain {
    size: Size,
    spots: Vec<Spot>,
    /// By direction: what a step adds to a place.
    strides: [i16; 4],
    /// With none, a crate is simply in the way, which is much quicker to see.
    pits: usize,
}

impl std::ops::Index<Place> for Terrain {
    type Output = Spot;

    #[inline]
    fn index(&self, place: Place) -> &Spot {
        &self.spots[usize::from(place)]
    }
}

impl Terrain {
    pub fn of(board: &Board) -> Self {
        let size = board.size();
        let spot = |cell| {
            let off_board = Direction::ALL
                .into_iter()
                .filter(|&way| size.step(cell, way).is_none());
            Spot {
                cell,
                is_wall: board.walls.contains(cell),
                tile: None,
                outlet: size.index_of(cell) as Place,
                closed: [off_board.map(|way| 1 << way as u8).sum(); 2],
                exits: Default::default(),
            }
        };
        let cols = size.cols as i16;
        let mut terrain = Self {
            size,
            spots: size.cells().map(spot).collect(),
            strides: [1, cols, -1, -cols],
            pits: 0,
        };
        for place in terrain.places() {
            terrain.find_exits(place);
        }
        for (&cell, &tile) in &board.tiles {
            terrain.set_tile(terrain.place(cell), Some(tile));
            if board.walls.contains(cell) {
                terrain.set_tile(terrain.place(cell), Some(Tile::WALL));
            }
        }
        for (&edge, &part) in &board.edges {
            terrain.set_edge(edge, Some(part));
        }
        terrain
    }

    pub fn places(&self) -> Range<Place> {
        0..self.spots.len() as Place
    }

    fn find_exits(&mut self, place: Place) {
        let spot = self[place];
        let ways = match spot.top() {
            Some(tile) if tile.part == Part::Wall => 0,
            Some(tile) if let Some(way) = tile.way() => 1 << way as u8,
            _ => EVERY_WAY,
        };
        let exits = [Piece::Mouse, Piece::CAT, Piece::Crate].map(|piece| {
            let unfenced = ones((ways & !(spot.closed[0] & spot.closed[1])).into());
            let entering = unfenced.filter(|&way| self.lets_in(piece, self.beside(place, way)));
            let while_open: u8 = entering.map(|way| 1 << way).sum();
            spot.closed.map(|closed| while_open & !closed)
        });
        self.spots[usize::from(place)].exits = exits;
    }

    #[inline(always)]
    pub fn beside(&self, place: Place, way: usize) -> Place {
        place.wrapping_add_signed(self.strides[way % 4])
    }

    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn place(&self, cell: Cell) -> Place {
        self.size.index_of(cell) as Place
    }

    /// A wall counts as a tile here, but leaves ice under it.
    pub fn set_tile(&mut self, place: Place, tile: Option<Tile>) {
        let old_twin = self[place].outlet;
        self.spots[usize::from(old_twin)].outlet = old_twin;
        let mut twin = place;
        if tile.is_some_and(|tile| tile.part == Part::Tunnel) {
            let is_twin = |&other: &Place| other != place && self[other].tile == tile;
            twin = self.places().find(is_twin).unwrap_or(place);
        }
        self.spots[usize::from(twin)].outlet = place;
        let spot = &mut self.spots[usize::from(place)];
        self.pits -= usize::from(spot.is(Part::Pit));
        spot.is_wall = tile == Some(Tile::WALL);
        if !spot.is_wall {
            spot.tile = tile;
        } else if !spot.is(Part::Ice) {
            spot.tile = None;
        }
        self.pits += usize::from(spot.is(Part::Pit));
        spot.outlet = twin;
        let cell = spot.cell;
        for cell in self.size.neighbours(cell).chain([cell]) {
            self.find_exits(self.place(cell));
        }
    }

    pub fn set_edge(&mut self, edge: Edge, part: Option<Part>) {
        let sides = [edge.crossing(), edge.crossing().reversed()];
        for (cell, side) in edge.cells().into_iter().zip(sides) {
            let place = self.place(cell);
            let closed = &mut self.spots[usize::from(place)].closed;
            let is_closed = [false, true]
                .map(|turned| part.is_some_and(|part| part.turned(turned) != Part::OpenGate));
            for (bits, is_closed) in closed.iter_mut().zip(is_closed) {
                *bits = *bits & !(1 << side as u8) | u8::from(is_closed) << side as u8;
            }
            self.find_exits(place);
        }
    }

    pub fn has(&self, part: Part) -> bool {
        if part.is_edge() {
            self.size
                .edges()
                .any(|edge| self.part_on(edge) == Some(part))
        } else {
            self.spots.iter().any(|spot| spot.is(part))
        }
    }

    /// The cells that have a part.
    pub fn count(&self, part: Part) -> usize {
        self.spots.iter().filter(|spot| spot.is(part)).count()
    }

    /// Takes away every one of a part.
    pub fn remove(&mut self, part: Part) {
        for edge in self.size.edges() {
            if self.part_on(edge) == Some(part) {
                self.set_edge(edge, None);
            }
        }
        for place in self.places() {
            if self[place].is(part) {
                if self[place].is_wall && part == Part::Ice {
                    self.spots[usize::from(place)].tile = None;
                } else {
                    self.set_tile(place, None);
                }
            }
        }
    }

    #[inline]
    pub fn part_on(&self, edge: Edge) -> Option<Part> {
        let [at_first, once_turned] = self[self.place(edge.cells()[0])]
            .closed
            .map(|bits| bits >> edge.crossing() as u8 & 1 == 1);
        match (at_first, once_turned) {
            (true, true) => Some(Part::Fence),
            (true, false) => Some(Part::Gate),
            (false, true) => Some(Part::OpenGate),
            (false, false) => None,
        }
    }

    /// Its walls, tiles and edges, with no piece.
    pub fn board(&self) -> Board {
        let mut board = Board::empty(self.size);
        for spot in &self.spots {
            board.walls.set(spot.cell, spot.is_wall);
            board.tiles.extend(spot.tile.map(|tile| (spot.cell, tile)));
        }
        board.edges = self
            .size
            .edges()
            .filter_map(|edge| Some((edge, self.part_on(edge)?)))
            .collect();
        board
    }

    #[inline]
    pub fn lets_in(&self, piece: Piece, place: Place) -> bool {
        !self[place]
            .top()
            .is_some_and(|tile| piece.is_barred_by(tile.part))
    }

    /// By place: the single steps to the nearest goal, round walls and edges but over any tile. It is
    /// `u16::MAX` where there is no way.
    pub fn steps_on_foot(&self, goals: impl Iterator<Item = Place>, turned: bool) -> Vec<u16> {
        let mut steps = vec![u16::MAX; self.spots.len()];
        let mut queue = VecDeque::from_iter(goals.map(|goal| (goal, 0)));
        while let Some((place, count)) = queue.pop_front() {
            if steps[usize::from(place)] != u16::MAX || self[place].is(Part::Wall) {
                continue;
            }
            steps[usize::from(place)] = count;
            let closed = self[place].closed[usize::from(turned)];
            for way in ones((!closed & EVERY_WAY).into()) {
                queue.push_back((self.beside(place, way), count + 1));
            }
        }
        steps
    }

    /// By place: whether a lone crate could be pushed from there to a plate, with the gates open and with ice and
    /// pits as floor. It cannot stand in the places that are `barred`.
    pub fn leads_to_a_plate(&self, barred: &[Place]) -> Vec<bool> {
        let joined = |place: Place, way: usize| {
            let [at_first, once_turned] = self[place].closed;
            let is_fenced = (at_first & once_turned) >> way & 1 == 1;
            Some(self.beside(place, way)).filter(|&next| !is_fenced && !self[next].is_wall)
        };
        let mut leads = Vec::from_iter(self.spots.iter().map(|spot| spot.is(Part::Plate)));
        let mut open = Vec::from_iter(self.places().filter(|&place| leads[usize::from(place)]));
        while let Some(place) = open.pop() {
            for way in 0..4 {
                if let Some(from) = joined(place, way)
                    && !leads[usize::from(from)]
                    && self.lets_in(Piece::Crate, from)
                    && !barred.contains(&from)
                    && joined(from, way).is_some()
                {
                    leads[usize::from(from)] = true;
                    open.push(from);
                }
            }
        }
        leads
    }

    /// Each crate's place, and whether it has sunk into a pit there.
    #[inline(always)]
    pub fn crates<'a>(&'a self, crates: &'a [Place]) -> impl Iterator<Item = (Place, bool)> {
        crates.iter().enumerate().map(move |(index, &place)| {
            let is_sunk = self[place].is(Part::Pit) && (index == 0 || crates[index - 1] != place);
            (place, is_sunk)
        })
    }

    /// A bit for each direction in which a piece can take a step.
    #[inline(always)]
    pub fn exits(&self, from: Place, runner: Runner) -> u8 {
        let usual = |piece| self[from].exits[gait(piece)][usize::from(runner.turned)];
        let neighbours = [0, 1, 2, 3].map(|way| self.beside(from, way));
        let towards = |place| {
            (0..4).fold(0, |ways, way| {
                ways | u8::from(neighbours[way] == place) << way
            })
        };
        let mut exits = usual(runner.piece);
        if self.pits == 0 {
            return runner
                .crates
                .iter()
                .fold(exits, |exits, &place| exits & !towards(place));
        }
        for (place, is_sunk) in self.crates(runner.crates) {
            if is_sunk {
                // A filled pit lets anybody in, as any pit does the mouse.
                exits |= usual(Piece::Mouse) & towards(place);
            } else {
                exits &= !towards(place);
            }
        }
        exits
    }

    /// The place after a single step, with no slide.
    #[inline(always)]
    pub fn next(&self, from: Place, way: Direction, runner: Runner) -> Option<Place> {
        let is_open = self.exits(from, runner) >> way as u8 & 1 == 1;
        is_open.then(|| self.beside(from, way as usize))
    }

    /// The run of a piece that would stop on `at`.
    #[inline(always)]
    fn settle(&self, from: Place, mut at: Place, way: Direction, runner: Runner) -> Hop<Place> {
        while self[at].is(Part::Ice)
            && let Some(next) = self.next(at, way, runner)
        {
            at = next;
        }
        Hop {
            piece: runner.piece,
            from,
            stop: at,
            rest: self[at].outlet,
        }
    }

    #[inline(always)]
    pub fn step(&self, from: Place, way: Direction, runner: Runner) -> Option<Hop<Place>> {
        let at = self.next(from, way, runner)?;
        Some(self.settle(from, at, way, runner))
    }

    /// Visits the stay, and then each jump. Two may end in one place.
    #[inline(always)]
    pub fn for_each_hop(
        &self,
        from: Place,
        jump: u16,
        runner: Runner,
        mut visit: impl FnMut(Hop<Place>),
    ) {
        visit(Hop::straight(runner.piece, from, from));
        let exits = self.exits(from, runner);
        for way in Direction::ALL {
            if jump == 0 || exits >> way as u8 & 1 == 0 {
                continue;
            }
            let mut at = self.beside(from, way as usize);
            visit(self.settle(from, at, way, runner));
            for _ in 1..jump {
                let Some(next) = self.next(at, way, runner) else {
                    break;
                };
                at = next;
                visit(self.settle(from, at, way, runner));
            }
        }
    }
}
