//! How a piece moves over walls, edges and tiles. Every move, step and slide comes down to this.

use super::Board;
use super::parts::{Part, Tile};
use super::placing::Hop;
use crate::base::grid::{Cell, Direction, Edge, Size, ones};
use crate::board::Piece;
use std::collections::VecDeque;
use std::ops::Range;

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
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub cell: Cell,
    pub tile: Option<Tile>,
    /// Where a piece that stops here comes to rest: this place, or the twin of its tunnel.
    pub outlet: Place,
    /// A bit for each side that has a fence, a gate or the border, while the gates are as they started and once turned.
    closed: [u8; 2],
    /// By piece and by gates: a bit for each direction in which it can leave. All that blocks a step is in here.
    exits: [[u8; 2]; 2],
}

impl Spot {
    #[inline]
    pub fn is(&self, part: Part) -> bool {
        self.tile.is_some_and(|tile| tile.part == part)
    }
}

/// A board without its pieces, in a form that is quick to walk and to change.
#[derive(Clone, Debug)]
pub struct Terrain {
    size: Size,
    spots: Vec<Spot>,
    /// By direction: what a step adds to a place.
    strides: [i16; 4],
    /// How the gates start.
    gates_open: bool,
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
                tile: board.walls.contains(cell).then_some(Tile::WALL),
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
            gates_open: board.gates_open,
        };
        for place in terrain.places() {
            terrain.find_exits(place);
        }
        for (&cell, &tile) in &board.tiles {
            terrain.set_tile(terrain.place(cell), Some(tile));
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
        let ways = match spot.tile {
            Some(tile) if tile.part == Part::Wall => 0,
            Some(tile) if let Some(way) = tile.way() => 1 << way as u8,
            _ => EVERY_WAY,
        };
        let exits = [Piece::Mouse, Piece::CAT].map(|piece| {
            let unfenced = ones((ways & !(spot.closed[0] & spot.closed[1])).into());
            let entering = unfenced.filter(|&way| self.lets_in(piece, self.beside(place, way)));
            let while_open: u8 = entering.map(|way| 1 << way).sum();
            spot.closed.map(|closed| while_open & !closed)
        });
        self.spots[usize::from(place)].exits = exits;
    }

    #[inline(always)]
    fn beside(&self, place: Place, way: usize) -> Place {
        place.wrapping_add_signed(self.strides[way % 4])
    }

    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn place(&self, cell: Cell) -> Place {
        self.size.index_of(cell) as Place
    }

    /// A wall counts as a tile here.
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
        spot.tile = tile;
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
            let is_closed = [false, true].map(|turned| {
                part == Some(Part::Fence) || part.is_some() && self.gates_open == turned
            });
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

    /// Takes away every one of a part.
    pub fn remove(&mut self, part: Part) {
        for edge in self.size.edges() {
            if self.part_on(edge) == Some(part) {
                self.set_edge(edge, None);
            }
        }
        for place in self.places() {
            if self[place].is(part) {
                self.set_tile(place, None);
            }
        }
    }

    #[inline]
    pub fn part_on(&self, edge: Edge) -> Option<Part> {
        let [at_first, once_turned] = self[self.place(edge.cells()[0])]
            .closed
            .map(|bits| bits >> edge.crossing() as u8 & 1 == 1);
        (at_first || once_turned).then_some(if at_first == once_turned {
            Part::Fence
        } else {
            Part::Gate
        })
    }

    /// Its walls, tiles and edges, with no piece.
    pub fn board(&self) -> Board {
        let mut board = Board {
            gates_open: self.gates_open,
            ..Board::empty(self.size)
        };
        for Spot { cell, tile, .. } in &self.spots {
            tile.inspect(|&tile| board.lay(*cell, tile));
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
        let bars = |tile: Tile| tile.part == Part::Wall || piece.blocked_by() == Some(tile.part);
        !self[place].tile.is_some_and(bars)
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

    /// A bit for each direction in which a piece can take a step.
    #[inline(always)]
    pub fn exits(&self, from: Place, piece: Piece, turned: bool) -> u8 {
        self[from].exits[gait(piece)][usize::from(turned)]
    }

    #[inline(always)]
    fn next(&self, from: Place, way: Direction, piece: Piece, turned: bool) -> Option<Place> {
        let is_open = self.exits(from, piece, turned) >> way as u8 & 1 == 1;
        is_open.then(|| self.beside(from, way as usize))
    }

    /// The run of a piece that would stop on `at`.
    #[inline(always)]
    fn settle(
        &self,
        from: Place,
        mut at: Place,
        way: Direction,
        piece: Piece,
        turned: bool,
    ) -> Hop<Place> {
        while self[at].is(Part::Ice)
            && let Some(next) = self.next(at, way, piece, turned)
        {
            at = next;
        }
        Hop {
            piece,
            from,
            stop: at,
            rest: self[at].outlet,
        }
    }

    #[inline(always)]
    pub fn step(
        &self,
        from: Place,
        way: Direction,
        piece: Piece,
        turned: bool,
    ) -> Option<Hop<Place>> {
        let at = self.next(from, way, piece, turned)?;
        Some(self.settle(from, at, way, piece, turned))
    }

    /// Visits the stay, and then each jump. Two may end in one place.
    #[inline(always)]
    pub fn for_each_hop(
        &self,
        from: Place,
        jump: u16,
        piece: Piece,
        turned: bool,
        mut visit: impl FnMut(Hop<Place>),
    ) {
        visit(Hop::straight(piece, from, from));
        for way in Direction::ALL {
            let mut at = from;
            for _ in 0..jump {
                let Some(next) = self.next(at, way, piece, turned) else {
                    break;
                };
                at = next;
                visit(self.settle(from, at, way, piece, turned));
            }
        }
    }
}
