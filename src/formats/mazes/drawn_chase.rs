//! From a drawing of rooms to a chase: the rooms are its cells, and a wall between two is a fence.

use super::symbol_grid::{Role, SymbolGrid};
use super::symbols::{self, quoted};
use crate::base::grid::{Cell, CellSet, Edge, Size};
use crate::base::limits::{self, SetupError};
use crate::board::parts::Part;
use crate::board::{Board, Cat, Piece};

/// The longest side of a drawing of rooms, with a cheese beyond each border.
pub const LONGEST_SIDE: usize = 2 * limits::SIDE_WITH_PARTS.max as usize + 5;

/// Wall or floor, for a symbol that is nothing else in a drawing of rooms.
pub fn ground(name: &str) -> Option<Role> {
    match name {
        "|" | "-" | "+" | "%" => Some(Role::Wall),
        "_" => None,
        _ => symbols::ground(name),
    }
}

/// By symbol. A mark has no role until it is given one, as every set of levels has its own letters.
pub fn known_roles(grid: &SymbolGrid) -> Vec<Option<Role>> {
    let cols = grid.size().cols;
    let fills_the_top = |index| {
        let count = (0..cols)
            .filter(|&col| grid.at(Cell::new(0, col)) == index)
            .count();
        count >= 3 && 3 * count >= cols.into()
    };
    let roles = grid.symbols.iter().enumerate().map(|(index, symbol)| {
        let usual = ground(&symbol.name).or(fills_the_top(index).then_some(Role::Wall));
        symbol.role.or(usual)
    });
    roles.collect()
}

/// The marks of a symbol grid that is a drawing of rooms with more of them than a maze has use for.
pub fn marks_of_a_hunt(grid: &SymbolGrid) -> Option<Vec<&str>> {
    /// More of one symbol are a trail or a floor.
    const MOST_OF_A_MARK: usize = 8;
    if usize::from(grid.size().longer_side()) > LONGEST_SIDE
        || grid.has_only(|name| "019 ".contains(name))
    {
        return None;
    }
    let known = known_roles(grid);
    let is_mark = |index: usize| !matches!(known[index], Some(Role::Wall | Role::Floor));
    let marks: Vec<_> = (0..known.len())
        .filter(|&index| is_mark(index))
        .map(|index| &grid.symbols[index])
        .collect();
    // A maze may have any tiles, and several goals.
    let pieces = marks.iter().map(|mark| match mark.role {
        Some(Role::Tile(_) | Role::Arrow(_) | Role::Crate | Role::Gate { .. }) => 0,
        _ if symbols::marker(&mark.name) == Some(Role::Goal) => 1,
        _ => mark.count,
    });
    if pieces.sum::<usize>() < 3
        || marks.iter().all(|mark| mark.role.is_some())
        || marks.iter().any(|mark| mark.count > MOST_OF_A_MARK)
    {
        return None;
    }
    let roles: Vec<_> = known
        .iter()
        .map(|role| role.unwrap_or(Role::Goal))
        .collect();
    let frame = Frame::of(grid, &roles).ok()?;
    let mut marked_rooms = 0;
    for cell in grid.size().cells() {
        let index = grid.at(cell);
        let is_drawn = grid.symbols[index].name != " ";
        match frame.offset(cell).map(|offset| offset.rem_euclid(2)) {
            [1, 1] if roles[index] == Role::Wall => return None,
            [0, 0] if roles[index] != Role::Wall && is_drawn => return None,
            [1, 1] => marked_rooms += usize::from(is_mark(index)),
            _ => {}
        }
    }
    let is_a_level = marked_rooms >= 2
        && frame.rooms.iter().all(|&rooms| rooms >= 2)
        && roles.contains(&Role::Wall);
    is_a_level.then(|| marks.iter().map(|mark| mark.name.as_str()).collect())
}

/// Where the border is, drawn or not. Each pair is down, then across.
struct Frame {
    corner: [i32; 2],
    rooms: [i32; 2],
}

fn axes(cell: Cell) -> [i32; 2] {
    [cell.row, cell.col].map(i32::from)
}

impl Frame {
    fn of(grid: &SymbolGrid, roles: &[Role]) -> Result<Self, SetupError> {
        // A cheese may lie outside, so it says nothing of the border.
        let ink: Vec<_> = grid
            .size()
            .cells()
            .filter(|&cell| grid.symbols[grid.at(cell)].name != " ")
            .map(|cell| (axes(cell), roles[grid.at(cell)]))
            .filter(|&(_, role)| role != Role::Goal)
            .collect();
        let extent = |axis: usize| {
            let lines = || ink.iter().map(|(at, _)| at[axis]);
            [lines().min().unwrap_or(0), lines().max().unwrap_or(0)]
        };
        let mut frame = Self {
            corner: [0; 2],
            rooms: [0; 2],
        };
        for axis in 0..2 {
            let ([first, last], across) = (extent(axis), extent(1 - axis));
            let length = across[1] - across[0] + 1;
            let count = |line, wanted| {
                ink.iter()
                    .filter(|&&(at, role)| at[axis] == line && role == wanted)
                    .count() as i32
            };
            // Some borders are drawn only beside the rooms, and some have a dot for a door.
            let is_border = |line| {
                3 * count(line, Role::Wall)
                    >= length * if count(line, Role::Floor) == 0 { 1 } else { 2 }
            };
            frame.corner[axis] = if is_border(first) {
                first
            } else if count(first, Role::Floor) > 0 {
                first - 1
            } else {
                0
            };
            let span = last - frame.corner[axis];
            if span % 2 == 1 && is_border(last) {
                let lines = ["rows", "columns"][axis];
                return Err(SetupError::conflict(format!(
                    "the drawing has {} {lines} from border to border, but rooms and walls in turn make an odd number",
                    span + 1
                )));
            }
            frame.rooms[axis] = (span + 1) / 2;
        }
        Ok(frame)
    }

    /// Odd both ways for a room, and one way for an edge.
    fn offset(&self, cell: Cell) -> [i32; 2] {
        [0, 1].map(|axis| axes(cell)[axis] - self.corner[axis])
    }

    fn room(&self, cell: Cell) -> Option<[i32; 2]> {
        let offset = self.offset(cell);
        let is_inside = |axis: usize| offset[axis] % 2 == 1 && offset[axis] < 2 * self.rooms[axis];
        (is_inside(0) && is_inside(1)).then(|| offset.map(|offset| offset / 2))
    }

    /// The room just outside, for a cell in or beyond the border.
    fn exit(&self, cell: Cell) -> Option<[i32; 2]> {
        let offset = self.offset(cell);
        let outside = |axis: usize| match offset[axis] {
            ..=0 => Some(-1),
            far => (far >= 2 * self.rooms[axis]).then_some(self.rooms[axis]),
        };
        match [outside(0), outside(1)] {
            [Some(row), None] if offset[1] % 2 == 1 => Some([row, offset[1] / 2]),
            [None, Some(col)] if offset[0] % 2 == 1 => Some([offset[0] / 2, col]),
            _ => None,
        }
    }

    /// The rooms on either side of an edge.
    fn beside(&self, cell: Cell) -> Option<[[i32; 2]; 2]> {
        let offset = self.offset(cell);
        let sides = [1, 0].map(|back| offset.map(|offset| (offset - back).div_euclid(2)));
        ((offset[0] + offset[1]) % 2 != 0).then_some(sides)
    }
}

pub fn board(grid: &SymbolGrid, roles: &[Role]) -> Result<Board, SetupError> {
    let frame = Frame::of(grid, roles)?;
    let drawn = || grid.size().cells().map(|cell| (cell, roles[grid.at(cell)]));
    let refusal = |cell: Cell, why: &str| {
        SetupError::conflict(format!(
            "the {} in row {}, column {} of the drawing, counted from zero, {why}",
            quoted(&grid.symbols[grid.at(cell)].name),
            cell.row,
            cell.col
        ))
    };

    let exits: Vec<_> = drawn()
        .filter(|&(_, role)| role == Role::Goal)
        .filter_map(|(cell, _)| frame.exit(cell))
        .collect();
    let has_exit = |axis: usize, line| i32::from(exits.iter().any(|exit| exit[axis] == line));
    let margin = [0, 1].map(|axis| has_exit(axis, -1));
    let side = |axis: usize| {
        limits::SIDE_WITH_PARTS
            .check((margin[axis] + frame.rooms[axis] + has_exit(axis, frame.rooms[axis])) as usize)
    };
    let size = Size::new(side(0)?, side(1)?);
    let on_board = |room: [i32; 2]| {
        let [row, col] = [0, 1].map(|axis| u16::try_from(room[axis] + margin[axis]).ok());
        Some(Cell::new(row?, col?)).filter(|&cell| size.contains(cell))
    };
    let is_added = |cell| {
        (0..2).any(|axis| !(0..frame.rooms[axis]).contains(&(axes(cell)[axis] - margin[axis])))
    };
    let mut board = Board::with_walls(CellSet::from_fn(size, is_added));

    for (cell, role) in drawn() {
        let room = match frame.room(cell) {
            None if role == Role::Goal => frame.exit(cell),
            room => room,
        };
        match (role, room.and_then(on_board)) {
            (Role::Floor, _) | (Role::Wall | Role::Gate { .. }, None) => {}
            (_, None) => {
                return Err(refusal(
                    cell,
                    "is not in a room: those are at the odd rows and columns",
                ));
            }
            (Role::Gate { .. }, _) => {
                return Err(refusal(cell, "is in a room, but a gate stands between two"));
            }
            (Role::Start, _) if board.mouse.is_some() => {
                return Err(refusal(cell, "is a second mouse"));
            }
            (Role::Start, at) => board.mouse = at,
            (Role::Wall, Some(at)) => board.walls.set(at, true),
            (Role::Goal, Some(at)) => {
                board.lift(at);
                board.add_piece(Piece::Cheese, at);
            }
            (Role::Crate, Some(at)) => _ = board.crates.insert(at),
            (Role::Tile(_) | Role::Arrow(_), Some(_)) => {}
            (Role::Cat(mind, jump), at) => board.cats.push(Cat { at, mind, jump }),
        }
        board
            .tiles
            .extend(room.and_then(on_board).zip(grid.tile_at(cell, roles)));
    }

    for (cell, role) in drawn() {
        let floor = |room| on_board(room).filter(|&cell| !board.walls.contains(cell));
        let edge = frame
            .beside(cell)
            .and_then(|[a, b]| Edge::between(floor(a)?, floor(b)?));
        match (role, edge) {
            (Role::Wall, Some(edge)) => _ = board.edges.insert(edge, Part::Fence),
            (Role::Gate { .. }, None) => {
                return Err(refusal(cell, "is a gate, but is not between two rooms"));
            }
            (Role::Gate { is_open }, Some(edge)) => {
                board.edges.insert(edge, Part::Gate.turned(is_open));
            }
            _ => {}
        }
    }

    if board.cats.is_empty() {
        board.cats.push(Cat::clever(None, 1));
    }
    Ok(board)
}
