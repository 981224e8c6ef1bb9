//! Painting a board: from the press of a button to its release.

use crate::base::grid::{Aim, Cell, Direction, Edge};
use crate::board::parts::{Mind, Part, Tile};
use crate::board::placing::Placing;
use crate::board::{Board, Cat, Piece, Square};
use crate::solver::game::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Part(Part),
    Erase,
    EraseEdges,
    /// The mouse or the cheese.
    Piece(Piece),
    /// Adds a cat of this mind. A board has one clever cat at most, so that one is moved.
    Cat(Mind),
    /// Adds a cheese where the usual tool would move the only one.
    MoreCheese,
    /// Marks the cells that a search for a changed board must leave alone.
    Lock,
    Select,
    /// Draws the pinned line.
    Route,
}

impl Default for Tool {
    fn default() -> Self {
        Self::WALL
    }
}

impl Tool {
    pub const WALL: Self = Self::Part(Part::Wall);

    /// The edge that a press would work on, if it would not work on the cell.
    pub fn edge_at(self, board: &Board, aim: Aim) -> Option<Edge> {
        let is_on_piece = has_handle(board, aim.cell) && !aim.is_on_edge;
        aim.edge.filter(|edge| match self {
            Self::Part(part) => part.is_edge() && !is_on_piece,
            Self::EraseEdges => !is_on_piece,
            Self::Erase => aim.is_on_edge && board.edges.contains_key(edge),
            _ => false,
        })
    }
}

/// A key or the end of a tunnel is a single thing, which is dragged as a piece is.
fn loose_tile(board: &Board, cell: Cell) -> Option<Tile> {
    board
        .tiles
        .get(&cell)
        .copied()
        .filter(|tile| matches!(tile.part, Part::Key | Part::Tunnel) && !board.has_piece(cell))
}

/// Whether a drag from this cell moves something, and does not paint.
pub fn has_handle(board: &Board, cell: Cell) -> bool {
    board.has_piece(cell) || loose_tile(board, cell).is_some()
}

/// The board with a cat of this mind to place, and the tool that places it.
pub fn cat_in_hand(board: &Board, mind: Mind) -> (Board, Tool) {
    let mut board = board.clone();
    board
        .cats
        .retain(|cat| cat.at.is_some() || cat.mind == mind);
    let known = board
        .cats
        .iter()
        .position(|cat| cat.mind == mind && (cat.at.is_none() || mind == Mind::Clever));
    let index = known.unwrap_or_else(|| {
        let index = if mind == Mind::Clever {
            0
        } else {
            board.cats.len()
        };
        board.cats.insert(index, Cat::usual(None, mind));
        index
    });
    (board, Tool::Piece(Piece::Cat(index)))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Brush,
    Line,
    Rectangle,
    Fill,
}

/// What a stroke does, which its first cell or edge decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Lay(Tile),
    /// Removes this part, and leaves all else.
    Lift(Part),
    Erase,
    Carry(Piece),
    /// Draws this part along the grid, or with none takes edges away.
    Edges(Option<Part>),
}

impl Ink {
    /// `None` if the tool can do nothing there.
    pub fn of(tool: Tool, board: &Board, game: &Game, aim: Aim) -> Option<Self> {
        if let Some(edge) = tool.edge_at(board, aim) {
            let part = if let Tool::Part(part) = tool {
                Some(part)
            } else {
                None
            };
            return Some(Self::Edges(
                part.filter(|part| board.edges.get(&edge) != Some(part)),
            ));
        }
        let part = if let Tool::Part(part) = tool {
            part
        } else {
            Part::Wall
        };
        if matches!(tool, Tool::Erase | Tool::EraseEdges) {
            return Some(Self::Erase);
        }
        if let Square::Piece(piece) = board.square(aim.cell) {
            return Some(Self::Carry(piece));
        }
        if tool.adds_cheese(board, game) {
            return Some(Self::Carry(Piece::Cheese));
        }
        if let Tool::Piece(piece) = tool {
            return Some(Self::Carry(piece));
        }
        // A click turns an arrow, and after a whole turn takes it away.
        if part == Part::Arrow
            && let Some(way) = board.tiles.get(&aim.cell).and_then(|tile| tile.way())
            && let Some(&next) = Direction::ALL.get(way as usize + 1)
        {
            return Some(Self::Lay(Tile::arrow(next)));
        }
        // With a fence in hand, a drag moves a loose tile and a click leaves it.
        if board.part_at(aim.cell) == Some(part)
            || part.is_edge() && loose_tile(board, aim.cell).is_some()
        {
            return Some(Self::Lift(part));
        }
        board.next_tile(part).map(Self::Lay)
    }
}

impl Tool {
    /// The cheese tool moves a chase's only cheese, and otherwise adds one.
    pub fn adds_cheese(self, board: &Board, game: &Game) -> bool {
        self == Self::MoreCheese
            || self == Self::Piece(Piece::Cheese) && (game.is_plain_walk || board.cheeses.len() > 1)
    }
}

pub struct Stroke {
    ink: Ink,
    shape: Shape,
    /// What the next move of the pointer paints on. Only the brush builds on its own marks.
    base: Board,
    /// A cell, or along the grid a corner. That is known once the pointer nears one.
    anchor: Option<Cell>,
    /// Whether the anchor has been painted in `base`.
    has_begun: bool,
    first_edge: Option<Edge>,
    /// Set while the press may yet turn out to be a click or a drag.
    undecided: Option<Undecided>,
    /// What lay under the pieces and the walls at the press. The eraser takes one layer, so that stays.
    covered: Vec<(Cell, Option<Tile>, bool)>,
}

#[derive(Clone, Copy)]
enum Undecided {
    /// On a [loose tile](loose_tile): a click paints its cell, and a drag moves it.
    Tile(Tile),
    /// At a corner of the grid, with this part in hand: a click is for the nearest edge, and a drag starts at the corner.
    Corner(Cell, Option<Part>),
}

impl Stroke {
    pub fn begin(tool: Tool, ink: Ink, shape: Shape, board: &Board, game: &Game, aim: Aim) -> Self {
        let (mut base, adds_cheese) = (board.clone(), tool.adds_cheese(board, game));
        let in_hand = if let Tool::Part(part) = tool {
            Some(part)
        } else {
            None
        };
        let undecided = match ink {
            Ink::Edges(_) => aim.corner.map(|corner| Undecided::Corner(corner, in_hand)),
            Ink::Lay(_) | Ink::Lift(_) => loose_tile(board, aim.cell).map(Undecided::Tile),
            _ => None,
        };
        let runners = Placing::of(board).runners().map(|(_, cell)| cell);
        let is_covered = |&cell: &Cell| board.has_piece(cell) || board.walls.contains(cell);
        let cells = runners.chain(board.tiles.keys().copied().filter(is_covered));
        let under = |cell| {
            (
                cell,
                board.tiles.get(&cell).copied(),
                board.pieces_at(cell).count() > 1,
            )
        };
        let covered = if ink == Ink::Erase {
            cells.map(under).collect()
        } else {
            Vec::new()
        };
        if undecided.is_none() {
            match ink {
                Ink::Carry(Piece::Cheese) if adds_cheese || board.has_piece(aim.cell) => {
                    base.pick_up(Piece::Cheese, aim.cell)
                }
                Ink::Carry(Piece::Crate) => base.pick_up(Piece::Crate, aim.cell),
                Ink::Carry(piece) => {
                    if let Some(cell) = board.find(piece) {
                        base.pick_up(piece, cell);
                    }
                }
                Ink::Edges(part) => aim
                    .edge
                    .into_iter()
                    .for_each(|edge| set_edge(&mut base, edge, part)),
                // A new tunnel gets its first end here, and a drag then places the twin.
                Ink::Lay(tile)
                    if tile.part == Part::Tunnel && board.cells_with(tile).next().is_none() =>
                {
                    base.lay(aim.cell, tile)
                }
                _ => {}
            }
        }
        let is_on_edges = matches!(ink, Ink::Edges(_));
        Self {
            ink,
            shape,
            base,
            anchor: (!is_on_edges).then_some(aim.cell),
            has_begun: false,
            first_edge: aim.edge,
            undecided,
            covered,
        }
    }

    /// The board once the button is let go, if that changes it.
    pub fn end(mut self) -> Option<Board> {
        let (Some(Undecided::Tile(_)), Some(cell), false) =
            (self.undecided, self.anchor, self.has_begun)
        else {
            return None;
        };
        paint_cell(&mut self.base, cell, self.ink);
        Some(self.base)
    }

    /// The board with the stroke drawn as far as the pointer, or `None` if it cannot go there.
    pub fn reach(&mut self, aim: Aim) -> Option<Board> {
        let mut board = self.base.clone();
        let cell = Some(aim.cell).filter(|&cell| board.size().contains(cell))?;
        if let Some(Undecided::Tile(tile)) = self.undecided {
            let from = self.anchor?;
            self.has_begun |= cell != from;
            board.lift(from);
            // A rink closes behind it.
            let around = Vec::from_iter(
                board
                    .size()
                    .neighbours(from)
                    .filter(|&next| !board.walls.contains(next)),
            );
            if around.len() > 1 && around.iter().all(|&next| board.is_tiled(next, Part::Ice)) {
                board.tiles.extend(Part::Ice.tiles().map(|ice| (from, ice)));
            }
            if board.part_at(cell).is_some_and(|part| part != Part::Ice) {
                return None;
            }
            board.lay(cell, tile);
            return Some(board);
        }
        match (self.ink, self.shape) {
            (Ink::Edges(part), _) => return self.reach_corner(part, aim),
            (Ink::Carry(piece), _) => {
                if !board.has_room_for(piece, cell) {
                    return None;
                }
                board.walls.set(cell, false);
                board.add_piece(piece, cell);
            }
            (Ink::Lay(tile), _) if tile.part == Part::Tunnel => board.lay(cell, tile),
            (ink, Shape::Rectangle) => paint_rectangle(&mut board, self.anchor?, cell, ink),
            (ink, shape) => {
                let mut last = self.anchor?;
                for cell in gapless_line(last, cell) {
                    match (ink, Direction::between(last, cell)) {
                        // Arrows point the way that they are drawn.
                        (Ink::Lay(tile), Some(way)) if tile.part == Part::Arrow => {
                            board.lay(last, Tile::arrow(way));
                            board.lay(cell, Tile::arrow(way));
                        }
                        (Ink::Lay(tile), None) if tile.part == Part::Arrow && self.has_begun => {}
                        _ => paint_cell(&mut board, cell, ink),
                    }
                    if ink == Ink::Erase
                        && let Some(crossed) = Edge::between(last, cell)
                    {
                        board.edges.remove(&crossed);
                    }
                    last = cell;
                }
                if shape != Shape::Line {
                    self.base = board.clone();
                    self.has_begun = true;
                    self.anchor = Some(cell);
                }
            }
        }
        for &(cell, tile, has_cheese) in &self.covered {
            board.tiles.extend(tile.map(|tile| (cell, tile)));
            if has_cheese {
                board.cheeses.set(cell, true);
            }
        }
        Some(board)
    }

    /// The pointer joins the corners that it passes, so a wobble draws no stray edge.
    fn reach_corner(&mut self, mut part: Option<Part>, aim: Aim) -> Option<Board> {
        let mut board = self.base.clone();
        if let Some(Undecided::Corner(start, in_hand)) = self.undecided {
            let Some(next) = aim.corner.and_then(|to| gapless_line(start, to).nth(1)) else {
                set_edge(&mut board, self.first_edge?, part);
                return Some(board);
            };
            // The first edge that is drawn decides whether the stroke adds or takes away.
            let there =
                Edge::along(start, next, board.size()).and_then(|edge| board.edges.get(&edge));
            part = in_hand.filter(|part| there != Some(part));
            self.ink = Ink::Edges(part);
            self.anchor = Some(start);
            self.undecided = None;
        }
        let Some(to) = aim.corner else {
            return self.anchor.is_none().then_some(board);
        };
        let ends = self.first_edge?.ends();
        let end = |is_far: bool| {
            ends[usize::from((ends[1].steps_from(to) > ends[0].steps_from(to)) == is_far)]
        };
        let from = *self.anchor.get_or_insert(end(self.shape != Shape::Brush));
        let corners = match self.shape {
            Shape::Rectangle => vec![
                from,
                Cell::new(from.row, to.col),
                to,
                Cell::new(to.row, from.col),
                from,
            ],
            _ => vec![from, to],
        };
        for pair in corners.windows(2) {
            let line = || gapless_line(pair[0], pair[1]);
            for (a, b) in line().zip(line().skip(1)) {
                Edge::along(a, b, board.size()).inspect(|&edge| set_edge(&mut board, edge, part));
            }
        }
        if matches!(self.shape, Shape::Brush | Shape::Fill) {
            self.base = board.clone();
            self.anchor = Some(to);
        }
        Some(board)
    }
}

fn set_edge(board: &mut Board, edge: Edge, part: Option<Part>) {
    match part {
        Some(part) => board.edges.insert(edge, part),
        None => board.edges.remove(&edge),
    };
}

fn between(a: u16, b: u16) -> std::ops::Range<u16> {
    a.min(b)..a.max(b) + 1
}

fn paint_rectangle(board: &mut Board, from: Cell, to: Cell, ink: Ink) {
    let rows = between(from.row, to.row);
    let cols = between(from.col, to.col);
    let is_inside = |cell: &Cell| rows.contains(&cell.row) && cols.contains(&cell.col);
    let is_wall = match ink {
        Ink::Lay(tile) if tile.part == Part::Wall => true,
        Ink::Lift(Part::Wall) | Ink::Erase => false,
        _ => {
            return from
                .span_to(to)
                .for_each(|cell| paint_cell(board, cell, ink));
        }
    };
    // A maze may have millions of cells, so walls are set a row at a time, and the rest is mended.
    let runners = Placing::of(board).runners().map(|(_, cell)| cell);
    let others = runners.chain(board.tiles.keys().copied()).filter(is_inside);
    let others = Vec::from_iter(others.chain(board.cheeses.iter_in(rows.clone(), cols.clone())));
    let crates = Vec::from_iter(board.crates.iter().copied().filter(is_inside));
    for row in rows.clone() {
        board.walls.set_span(row, cols.clone(), is_wall);
    }
    for cell in others.into_iter().chain(crates) {
        board.walls.set(cell, false);
        paint_cell(board, cell, ink);
    }
    if ink == Ink::Erase {
        board
            .edges
            .retain(|edge, _| !edge.cells().iter().all(is_inside));
    }
}

/// Paints one cell. Nothing is laid that would bar a piece.
pub fn paint_cell(board: &mut Board, cell: Cell, ink: Ink) {
    match ink {
        Ink::Lay(tile) => board.lay(cell, tile),
        Ink::Lift(part) if board.part_at(cell) == Some(part) => board.lift(cell),
        Ink::Erase => {
            board
                .pieces_at(cell)
                .for_each(|piece| board.pick_up(piece, cell));
            board.lift(cell);
        }
        _ => {}
    }
}

/// A line whose cells each share a side with the next, so that an erased one can be walked.
pub fn gapless_line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (down, across) = (
        u32::from(from.row.abs_diff(to.row)),
        u32::from(from.col.abs_diff(to.col)),
    );
    let towards = |from: u16, to: u16| if from < to { from + 1 } else { from - 1 };
    std::iter::successors(Some(from), move |&Cell { row, col }| {
        let (gone_down, gone_across) = (
            u32::from(row.abs_diff(from.row)),
            u32::from(col.abs_diff(from.col)),
        );
        let goes_across = (2 * gone_across + 1) * down < (2 * gone_down + 1) * across;
        let next = || {
            if goes_across {
                Cell::new(row, towards(col, to.col))
            } else {
                Cell::new(towards(row, to.row), col)
            }
        };
        (Cell::new(row, col) != to).then(next)
    })
}
