//! What a chase or a maze is painted on: walls, tiles, edges and pieces on a grid.
//!
//! A [`Board`] is the design, as the editor changes it and files store it. It may be unfinished. [`parts`] lists
//! what it can be built of, with one row for each part that the palette, the files and the pictures all read.
//!
//! Play does not change a `Board`. A solver copies it to a [`terrain::Terrain`], which says how one piece runs
//! over it, and describes each position as a [`placing::Placing`], which is all that a picture needs.

mod building;
pub mod ideas;
pub mod parts;
pub mod placing;
mod rows;
pub mod terrain;

use std::collections::{BTreeMap, BTreeSet};

use parts::{Art, Mind, Part, Tile};
use placing::Placing;

use crate::base::control::{Cancelled, Control, to_the_end};
use crate::base::grid::{Cell, CellSet, Edge, Rearrangement, Size};
use crate::base::limits::{self, Limit};

pub const MOST_CATS: usize = limits::CATS.max as usize;
pub const MOST_CRATES: usize = limits::CRATES.max as usize;
const CAT_NAMES: [&str; MOST_CATS] = [
    "cat",
    "second cat",
    "third cat",
    "fourth cat",
    "fifth cat",
    "sixth cat",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Mouse,
    /// By its place among the cats.
    Cat(usize),
    Cheese,
    Crate,
}

impl Piece {
    /// The first cat.
    pub const CAT: Self = Self::Cat(0);
    pub const ALL: [Self; 3] = [Self::Mouse, Self::CAT, Self::Cheese];

    pub fn name(self) -> &'static str {
        match self {
            Self::Mouse => "mouse",
            Self::Cat(index) => CAT_NAMES[index.min(MOST_CATS - 1)],
            Self::Cheese => "cheese",
            Self::Crate => "crate",
        }
    }

    pub fn art(self) -> Art {
        match self {
            Self::Mouse => Art::MOUSE,
            Self::Cat(_) => Art::CAT,
            Self::Cheese => Art::CHEESE,
            Self::Crate => Art::CRATE,
        }
    }

    /// Whether a part keeps it out of a cell.
    #[inline]
    pub fn is_barred_by(self, part: Part) -> bool {
        match self {
            Self::Mouse => matches!(part, Part::Wall | Part::Trap),
            Self::Cat(_) => matches!(part, Part::Wall | Part::Hole | Part::Pit),
            Self::Cheese => part == Part::Wall,
            Self::Crate => !matches!(part, Part::Ice | Part::Plate | Part::Pit),
        }
    }

    pub fn may_start_on(self, part: Part) -> bool {
        !self.is_barred_by(part) && part != Part::Pit
    }
}

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    Floor,
    Wall,
    Piece(Piece),
}

impl Square {
    /// In Pounce's own notation.
    pub const fn letter(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Wall => '#',
            Self::Piece(Piece::Mouse) => 'M',
            Self::Piece(Piece::Cat(_)) => 'C',
            Self::Piece(Piece::Cheese) => 'F',
            Self::Piece(Piece::Crate) => '$',
        }
    }
}

/// How a notation spells a board, a character a cell.
pub struct Legend {
    pub pieces: &'static [Piece],
    /// The symbols, as an error message lists them.
    pub symbols: &'static str,
    pub side: Limit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cat {
    /// Only a cat that is the only one may be without a cell.
    pub at: Option<Cell>,
    pub mind: Mind,
    pub jump: u16,
}

impl Cat {
    /// With the jump that such a cat most often has.
    pub fn usual(at: Option<Cell>, mind: Mind) -> Self {
        Self {
            at,
            mind,
            jump: if mind == Mind::Clever { 1 } else { 2 },
        }
    }

    pub fn clever(at: Option<Cell>, jump: u16) -> Self {
        Self {
            at,
            mind: Mind::Clever,
            jump,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub walls: CellSet,
    pub cheeses: CellSet,
    pub mouse: Option<Cell>,
    pub cats: Vec<Cat>,
    pub crates: BTreeSet<Cell>,
    /// Of these, only ice may lie under a wall.
    pub tiles: BTreeMap<Cell, Tile>,
    pub edges: BTreeMap<Edge, Part>,
}

impl Board {
    pub fn empty(size: Size) -> Self {
        Self::with_walls(CellSet::empty(size))
    }

    pub fn with_walls(walls: CellSet) -> Self {
        Self {
            cheeses: CellSet::empty(walls.size()),
            walls,
            mouse: None,
            cats: Vec::new(),
            crates: BTreeSet::new(),
            tiles: BTreeMap::new(),
            edges: BTreeMap::new(),
        }
    }

    pub fn size(&self) -> Size {
        self.walls.size()
    }

    /// What lies in a cell, under the mouse or cat if one stands there.
    pub fn ground(&self, cell: Cell) -> Square {
        if self.walls.contains(cell) {
            Square::Wall
        } else if self.cheeses.contains(cell) {
            Square::Piece(Piece::Cheese)
        } else {
            Square::Floor
        }
    }

    pub fn square(&self, cell: Cell) -> Square {
        if self.mouse == Some(cell) {
            Square::Piece(Piece::Mouse)
        } else if let Some(index) = self.cats.iter().position(|cat| cat.at == Some(cell)) {
            Square::Piece(Piece::Cat(index))
        } else if self.crates.contains(&cell) {
            Square::Piece(Piece::Crate)
        } else {
            self.ground(cell)
        }
    }

    pub fn has_piece(&self, cell: Cell) -> bool {
        matches!(self.square(cell), Square::Piece(_))
    }

    /// Where a piece stands. Of several cheeses or crates, the first in reading order.
    pub fn find(&self, piece: Piece) -> Option<Cell> {
        match piece {
            Piece::Mouse => self.mouse,
            Piece::Cat(index) => self.cats.get(index)?.at,
            Piece::Cheese => self.cheeses.first(),
            Piece::Crate => self.crates.first().copied(),
        }
    }

    /// Those of the `pieces` that are not on the board.
    pub fn missing(&self, pieces: &[Piece]) -> Vec<Piece> {
        pieces
            .iter()
            .copied()
            .filter(|&piece| self.find(piece).is_none())
            .collect()
    }

    /// Moves a piece to a cell, whatever is there. A cheese replaces every other cheese.
    pub fn put(&mut self, piece: Piece, cell: Cell) {
        if piece == Piece::Cheese {
            self.cheeses = CellSet::empty(self.size());
        }
        self.add_piece(piece, cell);
    }

    /// The same, but a cheese joins the others.
    pub fn add_piece(&mut self, piece: Piece, cell: Cell) {
        match piece {
            Piece::Mouse => self.mouse = Some(cell),
            Piece::Cat(index) if index < self.cats.len() => self.cats[index].at = Some(cell),
            Piece::Cat(_) => self.cats.push(Cat::clever(Some(cell), 1)),
            Piece::Cheese => self.cheeses.set(cell, true),
            Piece::Crate => _ = self.crates.insert(cell),
        }
    }

    /// Takes a piece from a cell. A cat keeps its mind, its jump and its place in the order.
    pub fn pick_up(&mut self, piece: Piece, cell: Cell) {
        match piece {
            Piece::Mouse => self.mouse = None,
            Piece::Cat(index) => self.cats[index].at = None,
            Piece::Cheese => self.cheeses.set(cell, false),
            Piece::Crate => _ = self.crates.remove(&cell),
        }
    }

    /// The pieces in a cell. A clockwork cat may stand on a cheese, and so may a maze's mouse.
    pub fn pieces_at(&self, cell: Cell) -> impl Iterator<Item = Piece> + use<> {
        let top = if let Square::Piece(piece) = self.square(cell) {
            Some(piece)
        } else {
            None
        };
        let is_over_cheese = top != Some(Piece::Cheese) && self.cheeses.contains(cell);
        top.into_iter()
            .chain(is_over_cheese.then_some(Piece::Cheese))
    }

    /// Whether the pieces and the tile in a cell let a piece stand there.
    pub fn has_room_for(&self, piece: Piece, cell: Cell) -> bool {
        let may_share = |other| match (piece, other) {
            (Piece::Cat(index), Piece::Cheese) | (Piece::Cheese, Piece::Cat(index)) => self
                .cats
                .get(index)
                .is_some_and(|cat| cat.mind != Mind::Clever),
            _ => false,
        };
        self.pieces_at(cell).all(may_share)
            && self
                .tiles
                .get(&cell)
                .is_none_or(|tile| piece.may_start_on(tile.part))
    }

    /// The nearest cell that has no piece and lets this one in: floor if there is any near, and otherwise a wall.
    fn room_near(&self, piece: Piece, cell: Cell) -> Option<Cell> {
        /// Enough for every piece that a board can have, even in a single row.
        const REACH: u16 = 32;
        let near = Cell::new(
            cell.row.saturating_sub(REACH),
            cell.col.saturating_sub(REACH),
        )
        .span_to(Cell::new(cell.row + REACH, cell.col + REACH));
        let free = near.filter(|&other| {
            self.size().contains(other) && !self.has_piece(other) && self.has_room_for(piece, other)
        });
        free.min_by_key(|&other| other.steps_from(cell) + 3 * u32::from(self.walls.contains(other)))
    }

    /// Puts a piece that has no place [near a cell](Self::room_near). Returns whether there was room.
    pub fn add_near(&mut self, piece: Piece, cell: Cell) -> bool {
        let room = self.room_near(piece, cell);
        if let Some(cell) = room {
            self.walls.set(cell, false);
            self.add_piece(piece, cell);
        }
        room.is_some()
    }

    pub fn count_pieces(&self) -> usize {
        Placing::of(self).runners().count() + self.cheeses.len() + self.crates.len()
    }

    /// The wall or the tile in a cell.
    pub fn part_at(&self, cell: Cell) -> Option<Part> {
        let wall = self.walls.contains(cell).then_some(Part::Wall);
        wall.or_else(|| Some(self.tiles.get(&cell)?.part))
    }

    /// Puts a wall, a crate or a tile in a cell, unless that has no room beside a piece. Ice stays under a wall.
    pub fn lay(&mut self, cell: Cell, tile: Tile) {
        if tile.part == Part::Crate {
            if self.has_room_for(Piece::Crate, cell) {
                self.walls.set(cell, false);
                self.crates.insert(cell);
            }
        } else if self
            .pieces_at(cell)
            .all(|piece| piece.may_start_on(tile.part))
        {
            self.walls.set(cell, tile == Tile::WALL);
            if tile != Tile::WALL {
                self.tiles.insert(cell, tile);
            } else if !self.is_tiled(cell, Part::Ice) {
                self.tiles.remove(&cell);
            }
        }
    }

    pub fn is_tiled(&self, cell: Cell, part: Part) -> bool {
        self.tiles.get(&cell).is_some_and(|tile| tile.part == part)
    }

    /// Takes the wall from a cell, or else the tile.
    pub fn lift(&mut self, cell: Cell) {
        if self.walls.contains(cell) {
            self.walls.set(cell, false);
        } else {
            self.tiles.remove(&cell);
        }
    }

    /// Takes both.
    pub fn clear(&mut self, cell: Cell) {
        self.walls.set(cell, false);
        self.tiles.remove(&cell);
    }

    pub fn cells_with(&self, tile: Tile) -> impl Iterator<Item = Cell> {
        self.tiles
            .iter()
            .filter(move |(_, other)| **other == tile)
            .map(|(&cell, _)| cell)
    }

    /// The tile that a part is laid as. A tunnel takes the mark of one with no twin, or else a free one.
    pub fn next_tile(&self, part: Part) -> Option<Tile> {
        let with_ends = |count| {
            part.tiles()
                .find(|&tile| self.cells_with(tile).count() == count)
        };
        if part == Part::Tunnel {
            with_ends(1).or_else(|| with_ends(0))
        } else {
            part.tiles().next()
        }
    }

    pub fn has(&self, part: Part) -> bool {
        if part == Part::Wall {
            self.walls.first().is_some()
        } else if part == Part::Crate {
            !self.crates.is_empty()
        } else if part.is_edge() {
            self.edges.values().any(|&other| other == part)
        } else {
            self.tiles.values().any(|tile| tile.part == part)
        }
    }

    pub fn has_gates(&self) -> bool {
        self.edges.values().any(|part| part.is_gate())
    }

    /// Makes every gate start open, or shut.
    pub fn set_gates(&mut self, are_open: bool) {
        for part in self.edges.values_mut().filter(|part| part.is_gate()) {
            *part = Part::Gate.turned(are_open);
        }
    }

    pub fn count_tiles(&self, part: Part) -> usize {
        self.tiles.values().filter(|tile| tile.part == part).count()
    }

    /// The cells of the tunnels that have no twin.
    pub fn lone_tunnels(&self) -> Vec<Cell> {
        let tunnels = self
            .tiles
            .iter()
            .filter(|(_, tile)| tile.part == Part::Tunnel);
        let lone = tunnels.filter(|(_, tile)| self.cells_with(**tile).count() == 1);
        lone.map(|(&cell, _)| cell).collect()
    }

    /// The mouse's cell if that is a wall or a cheese, which its [rows](Self::rows) cannot show.
    pub fn hidden_mouse(&self) -> Option<Cell> {
        self.mouse
            .filter(|&cell| self.ground(cell) != Square::Floor)
    }

    pub fn has_cat(&self) -> bool {
        self.cats.iter().any(|cat| cat.at.is_some())
    }

    /// The board with its pieces and gates as they are in a position.
    pub fn with_placing(&self, placing: Placing) -> Self {
        let mut board = Self {
            mouse: placing.mouse,
            crates: placing.standing_crates().collect(),
            ..self.clone()
        };
        for (cat, cell) in board.cats.iter_mut().zip(placing.cats) {
            cat.at = cell;
        }
        for cheese in placing.eaten_cells(self) {
            board.cheeses.set(cheese, false);
        }
        for pit in placing.filled_pits() {
            board.lift(pit);
        }
        for part in board.edges.values_mut() {
            *part = part.turned(placing.turned);
        }
        board
    }

    /// Whether it has only what a classic chase or a plain maze may have.
    pub fn is_plain(&self) -> bool {
        // Every field is named, so that a new one cannot reach a solver that ignores it.
        let Self {
            walls: _,
            cheeses: _,
            mouse: _,
            cats,
            crates,
            tiles,
            edges,
        } = self;
        crates.is_empty()
            && tiles.is_empty()
            && edges.is_empty()
            && cats.iter().all(|cat| cat.mind == Mind::Clever)
    }

    /// The cells that are joined to `seed` and have the same part as it. Fences and gates bound them.
    pub fn region_of(&self, seed: Cell, control: &Control) -> Result<CellSet, Cancelled> {
        if self.is_plain() {
            return self.walls.region_of(seed, control);
        }
        let mut region = CellSet::from_cells(self.size(), [seed]);
        let mut open = vec![seed];
        while let Some(cell) = open.pop() {
            for next in self.size().neighbours(cell) {
                let is_fenced =
                    Edge::between(cell, next).is_some_and(|edge| self.edges.contains_key(&edge));
                if !is_fenced && !region.contains(next) && self.part_at(next) == self.part_at(seed)
                {
                    region.set(next, true);
                    open.push(next);
                }
            }
        }
        Ok(region)
    }

    pub fn edges_with(&self, part: Part) -> impl Iterator<Item = Edge> {
        self.edges
            .iter()
            .filter(move |(_, other)| **other == part)
            .map(|(&edge, _)| edge)
    }

    pub fn rearranged(&self, how: Rearrangement, control: &Control) -> Result<Self, Cancelled> {
        let cat = |cat: &Cat| Cat {
            at: cat.at.and_then(|cell| how.target(cell)),
            mind: if how.swaps() {
                cat.mind.turned()
            } else {
                cat.mind
            },
            jump: cat.jump,
        };
        Ok(Self {
            walls: how.cells(&self.walls, control)?,
            cheeses: CellSet::from_cells(
                how.size,
                self.cheeses.iter().filter_map(|cell| how.target(cell)),
            ),
            mouse: self.mouse.and_then(|cell| how.target(cell)),
            cats: self.cats.iter().map(cat).collect(),
            crates: self
                .crates
                .iter()
                .filter_map(|&cell| how.target(cell))
                .collect(),
            tiles: self
                .tiles
                .iter()
                .filter_map(|(&cell, &tile)| Some((how.target(cell)?, tile.rearranged(how))))
                .collect(),
            edges: self
                .edges
                .iter()
                .filter_map(|(&edge, &part)| Some((how.edge(edge)?, part)))
                .collect(),
        })
    }

    /// The eight ways to turn and mirror the board.
    pub fn symmetries(&self) -> Vec<Self> {
        let changed = |board: &Self, how: fn(Size) -> Rearrangement| {
            to_the_end(|control| board.rearranged(how(board.size()), control))
        };
        let turns = std::iter::successors(Some(self.clone()), |board| {
            Some(changed(board, Rearrangement::rotate))
        });
        turns
            .take(4)
            .flat_map(|board| [changed(&board, Rearrangement::flip_left_right), board])
            .collect()
    }
}
