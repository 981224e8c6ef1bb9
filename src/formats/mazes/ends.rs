//! From a symbol grid and the roles of its symbols to a board, with its ends where they usually are.

use std::collections::HashSet;

use super::symbol_grid::{Role, SymbolGrid, UsualEnds};
use crate::base::grid::{Cell, CellSet, Edge, Size};
use crate::base::limits;
use crate::base::limits::SetupError;
use crate::board::parts::Part;
use crate::board::{Board, Cat, Piece};

/// `start` and `goal` take the place of any that the symbols mark.
pub fn board(
    grid: &SymbolGrid,
    roles: &[Role],
    [start, goal]: [Option<Cell>; 2],
) -> Result<Board, SetupError> {
    let size = grid.size();
    let cells_of = |role: Role| {
        let is_used = grid
            .symbols
            .iter()
            .zip(roles)
            .any(|(symbol, &other)| other == role && symbol.count > 0);
        if is_used {
            CellSet::from_fn(size, |cell| roles[grid.at(cell)] == role)
        } else {
            CellSet::empty(size)
        }
    };
    let mut board = Board {
        cheeses: cells_of(Role::Goal),
        ..Board::with_walls(cells_of(Role::Wall))
    };
    let has_tiles_under_pieces = grid.symbols.iter().any(|symbol| symbol.under.is_some());
    if has_tiles_under_pieces || !roles.iter().all(|role| role.is_of_a_plain_maze()) {
        limits::SIDE_WITH_PARTS.check(size.longer_side())?;
        for cell in size.cells() {
            board
                .tiles
                .extend(grid.tile_at(cell, roles).map(|tile| (cell, tile)));
            match roles[grid.at(cell)] {
                Role::Cat(mind, jump) => board.cats.push(Cat {
                    at: Some(cell),
                    mind,
                    jump,
                }),
                Role::Crate => _ = board.crates.insert(cell),
                Role::Gate { is_open } => {
                    let beyond = size
                        .neighbours(cell)
                        .filter(|&next| !board.walls.contains(next));
                    let sides = beyond.filter_map(|next| Edge::between(cell, next));
                    board
                        .edges
                        .extend(sides.map(|side| (side, Part::Gate.turned(is_open))));
                }
                _ => {}
            }
        }
    }

    let marked: Vec<_> = cells_of(Role::Start).iter().take(2).collect();
    board.mouse = match (start, &marked[..]) {
        (None, &[first, second]) => {
            return Err(SetupError::Twice {
                piece: Piece::Mouse.name(),
                first,
                second,
            });
        }
        _ => start.or(marked.first().copied()),
    };
    if let Some(cell) = goal {
        if board.walls.contains(cell) {
            return Err(SetupError::misplaced("goal", cell, "that is a wall"));
        }
        board.put(Piece::Cheese, cell);
    } else if grid.seeks_exit && board.find(Piece::Cheese).is_none() {
        let exits = border(size)
            .into_iter()
            .filter(|&cell| !board.walls.contains(cell) && Some(cell) != board.mouse);
        board.cheeses = CellSet::from_cells(size, exits);
    }
    Ok(board)
}

/// Places the ends that are missing, if the notation has usual ones. Returns what that assumed, if
/// it was a guess.
pub fn place_usual(board: &mut Board, usual: UsualEnds) -> Option<String> {
    let (size, goal) = (board.size(), board.find(Piece::Cheese));
    if matches!(usual, UsualEnds::None | UsualEnds::Unplaced)
        || board.mouse.is_some() && goal.is_some()
    {
        return None;
    }
    let doors = doors(board);
    match (&doors[..], board.mouse, goal) {
        (&[start, goal], None, None) => {
            board.put(Piece::Mouse, start);
            board.put(Piece::Cheese, goal);
            None
        }
        ([], start, goal) if matches!(usual, UsualEnds::DoorsOrContest | UsualEnds::Contest) => {
            // A contest runs from the bottom left room to any of the rooms in the centre.
            let corner = Cell::new(size.rows.checked_sub(2)?, 1);
            let middle =
                |side: u16| [(side / 2).saturating_sub(1) / 2, side / 4].map(|room| 2 * room + 1);
            let centre =
                middle(size.rows).map(|row| middle(size.cols).map(|col| Cell::new(row, col)));
            let centre = centre.as_flattened();
            board.mouse.get_or_insert(corner);
            if goal.is_none() {
                board.cheeses = CellSet::from_cells(size, centre.iter().copied());
            }
            let has_its_size = size.rows == size.cols && [16, 32].contains(&(size.rows / 2));
            let has_its_marks =
                start == Some(corner) || goal.is_some_and(|goal| centre.contains(&goal));
            let assumed = match (start, goal) {
                (None, None) => "runs from the bottom left to the centre",
                (None, _) => "starts at the bottom left",
                _ => "ends in the centre",
            };
            (usual != UsualEnds::Contest && !has_its_size && !has_its_marks).then(|| {
                format!("the maze is closed; the best guess is that it {assumed}, as in micromouse")
            })
        }
        _ => None,
    }
}

/// Whether some symbols fill the border, but for a few doors.
pub fn is_closed_by(grid: &SymbolGrid, is_wall: impl Fn(usize) -> bool) -> bool {
    const MOST_DOORS: usize = 4;
    let (size, border) = (grid.size(), border(grid.size()));
    let doors = border.iter().filter(|&&cell| !is_wall(grid.at(cell)));
    size.rows.min(size.cols) >= 3 && doors.count() <= MOST_DOORS.min(border.len() / 6)
}

/// The outermost cells, clockwise from the top left.
pub fn border(Size { rows, cols }: Size) -> Vec<Cell> {
    let top = (0..cols).map(|col| Cell::new(0, col));
    let mut border: Vec<_> = top
        .chain((1..rows).map(|row| Cell::new(row, cols - 1)))
        .collect();
    if rows > 1 && cols > 1 {
        border.extend((0..cols - 1).rev().map(|col| Cell::new(rows - 1, col)));
        border.extend((1..rows - 1).rev().map(|row| Cell::new(row, 0)));
    }
    border
}

/// The first cell of each run of floor along the border, in reading order.
pub fn doors(board: &Board) -> Vec<Cell> {
    let Size { rows, cols } = board.size();
    let mut border = border(board.size());
    if rows > 1 && cols > 1 {
        // Start at a wall, so that no gap is cut in two.
        let first_wall = border.iter().position(|&cell| board.walls.contains(cell));
        border.rotate_left(first_wall.unwrap_or(0));
    }
    let mut gaps: Vec<_> = border
        .split(|&cell| board.walls.contains(cell))
        .filter_map(|gap| gap.iter().min().copied())
        .collect();
    // Where a picture was cropped through its outer wall, the side is riddled with gaps that are no doors.
    const RIDDLED: usize = 8;
    let (first, last) = (Cell::default(), Cell::new(rows - 1, cols - 1));
    let corners = [
        Cell::new(first.row, last.col),
        Cell::new(last.row, first.col),
    ];
    for side in corners
        .into_iter()
        .flat_map(|corner| [corner.span_to(first), corner.span_to(last)])
    {
        let side: HashSet<_> = side.collect();
        let is_mostly_floor = 2 * side
            .iter()
            .filter(|&&cell| board.walls.contains(cell))
            .count()
            < side.len();
        if is_mostly_floor && gaps.iter().filter(|gap| side.contains(gap)).count() >= RIDDLED {
            gaps.retain(|gap| !side.contains(gap));
        }
    }
    gaps.sort_unstable();
    gaps
}
