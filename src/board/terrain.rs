//! How a piece moves over walls, edges and tiles. Every move, step and slide comes down to this.

use super::Board;
use super::parts::{Part, Tile};
use crate::base::grid::{Cell, Direction, Edge, Size, ones};
use crate::board::Piece;
use std::collections::VecDeque;
use std::ops::Range;

/// A cell's number in reading order.
pub type Place = u16;

/// A bit for each [`Direction`].
const EVERY_WAY: u8 = 0b1111;

/// Who is moving.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Runner {
    Mouse,
    Cat,
}

impl From<Piece> for Runner {
    fn from(piece: Piece) -> Self {
        match piece {
            Piece::Cat(_) => Self::Cat,
            // A cheese is of use only where the mouse can go.
            Piece::Mouse | Piece::Cheese => Self::Mouse,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub cell: Cell,
    pub tile: Option<Tile>,
    /// Where a piece that stops here comes to rest: this place, or the twin of its tunnel.
    pub outlet: Place,
    /// A bit for each side that has a fence, a gate or the border, while the gates are shut and while they are open.
    closed: [u8; 2],
    /// By runner and by gates: a bit for each direction in which it can leave. All that blocks a step is in here.
    exits: [[u8; 2]; 2],
}

impl Spot {
    #[inline]
    pub fn is(&self, part: Part) -> bool {
        self.tile.is_some_and(|tile| tile.part == part)
    }
}

/// One straight run, as a [`Hop`](crate::board::placing::Hop) is.
#[derive(Clone, Copy)]
pub struct Leg {
    pub from: Place,
    pub stop: Place,
    pub rest: Place,
}

impl Leg {
    #[inline]
    pub fn stay(at: Place) -> Self {
        Self {
            from: at,
            stop: at,
            rest: at,
        }
    }
}

/// A board without its pieces, in a form that is quick to walk and to change.
#[derive(Clone, Debug)]
pub struct Terrain {
    size: Size,
    spots: Vec<Spot>,
    /// By direction: what a step adds to a place.
    strides: [i16; 4],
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
                tile: Part::Wall
                    .tiles()
                    .next()
                    .filter(|_| board.walls.contains(cell)),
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
        let exits = [Runner::Mouse, Runner::Cat].map(|runner| {
            let unfenced = ones((ways & !spot.closed[1]).into());
            let entering = unfenced.filter(|&way| self.lets_in(runner, self.beside(place, way)));
            let while_open: u8 = entering.map(|way| 1 << way).sum();
            [while_open & !spot.closed[0], while_open]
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
            let is_closed = [part.is_some(), part == Some(Part::Fence)];
            for (bits, is_closed) in closed.iter_mut().zip(is_closed) {
                *bits = *bits & !(1 << side as u8) | u8::from(is_closed) << side as u8;
            }
            self.find_exits(place);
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
        let [shut, open] = self[self.place(edge.cells()[0])]
            .closed
            .map(|bits| bits >> edge.crossing() as u8 & 1 == 1);
        shut.then_some(if open { Part::Fence } else { Part::Gate })
    }

    /// Its walls, tiles and edges, with no piece.
    pub fn board(&self) -> Board {
        let mut board = Board::empty(self.size);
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
    pub fn lets_in(&self, runner: Runner, place: Place) -> bool {
        match self[place].tile.map(|tile| tile.part) {
            Some(Part::Wall) => false,
            Some(Part::Trap) => runner != Runner::Mouse,
            Some(Part::Hole) => runner != Runner::Cat,
            _ => true,
        }
    }

    /// By place: the single steps to the nearest goal, round walls and edges but over any tile. It is
    /// `u16::MAX` where there is no way.
    pub fn steps_on_foot(&self, goals: impl Iterator<Item = Place>, gates_open: bool) -> Vec<u16> {
        let mut steps = vec![u16::MAX; self.spots.len()];
        let mut queue = VecDeque::from_iter(goals.map(|goal| (goal, 0)));
        while let Some((place, count)) = queue.pop_front() {
            if steps[usize::from(place)] != u16::MAX || self[place].is(Part::Wall) {
                continue;
            }
            steps[usize::from(place)] = count;
            let closed = self[place].closed[usize::from(gates_open)];
            for way in ones((!closed & EVERY_WAY).into()) {
                queue.push_back((self.beside(place, way), count + 1));
            }
        }
        steps
    }

    /// A bit for each direction in which a piece can take a step.
    #[inline(always)]
    pub fn exits(&self, from: Place, runner: Runner, gates_open: bool) -> u8 {
        self[from].exits[runner as usize][usize::from(gates_open)]
    }

    #[inline(always)]
    fn next(&self, from: Place, way: Direction, runner: Runner, gates_open: bool) -> Option<Place> {
        let is_open = self.exits(from, runner, gates_open) >> way as u8 & 1 == 1;
        is_open.then(|| self.beside(from, way as usize))
    }

    /// The run of a piece that would stop on `at`.
    #[inline(always)]
    fn settle(
        &self,
        from: Place,
        mut at: Place,
        way: Direction,
        runner: Runner,
        gates_open: bool,
    ) -> Leg {
        while self[at].is(Part::Ice)
            && let Some(next) = self.next(at, way, runner, gates_open)
        {
            at = next;
        }
        Leg {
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
        runner: Runner,
        gates_open: bool,
    ) -> Option<Leg> {
        let at = self.next(from, way, runner, gates_open)?;
        Some(self.settle(from, at, way, runner, gates_open))
    }

    /// Visits the stay, and then each jump. Two may end in one place.
    #[inline(always)]
    pub fn for_each_leg(
        &self,
        from: Place,
        jump: u16,
        runner: Runner,
        gates_open: bool,
        mut visit: impl FnMut(Leg),
    ) {
        visit(Leg::stay(from));
        for way in Direction::ALL {
            let mut at = from;
            for _ in 0..jump {
                let Some(next) = self.next(at, way, runner, gates_open) else {
                    break;
                };
                at = next;
                visit(self.settle(from, at, way, runner, gates_open));
            }
        }
    }
}
