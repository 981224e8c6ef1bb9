//! The files of micromouse simulators, which list the four walls of each room: `.num` and binary `.maz`.
//! Rooms are counted from the bottom left.

use crate::base::grid::{Cell, CellSet, Direction, Size};
use crate::base::limits;
use crate::formats::mazes::symbol_grid::{SymbolGrid, UsualEnds};
use crate::formats::note::{Note, Remedy};
use crate::formats::scanning::source::is_decoration;
use crate::games::Kind;

/// In the order of a `.num` line's columns and of a `.maz` byte's bits.
const SIDES: [Direction; 4] = [
    Direction::Up,
    Direction::Right,
    Direction::Down,
    Direction::Left,
];

/// A byte for each room of a 16 × 16 or 32 × 32 maze, column by column.
pub fn binary(bytes: &[u8]) -> Option<SymbolGrid> {
    let side = [16, 32]
        .into_iter()
        .find(|side| side * side == bytes.len())?;
    // Text can be made of tabs and line ends, but its first room would not have both outer walls.
    let is_a_maze = bytes.iter().all(|&walls| walls < 16) && bytes[0] & 0b1100 == 0b1100;
    is_a_maze.then(|| grid([side, side], |x, y| bytes[x * side + y]))
}

/// A line for each room: x, y, and a 0 or 1 for each side.
pub fn listed(text: &str) -> Option<SymbolGrid> {
    let room = |line: &str| {
        let figures: Vec<usize> = line
            .split_whitespace()
            .take(7)
            .map(|part| part.parse().ok())
            .collect::<Option<_>>()?;
        let &[x, y, ref sides @ ..] = &figures[..] else {
            return None;
        };
        let is_a_room = sides.len() == 4
            && sides.iter().all(|&side| side <= 1)
            && x.max(y) < usize::from(limits::MAZE_SIDE.max / 2);
        let walls = sides
            .iter()
            .rfold(0, |walls, &side| walls << 1 | side as u8);
        is_a_room.then_some(([x, y], walls))
    };
    let mut rooms: Vec<_> = text
        .lines()
        .filter(|line| !is_decoration(line))
        .map(room)
        .collect::<Option<_>>()?;
    rooms.sort_unstable();
    let [width, height] = rooms.last()?.0.map(|last| last + 1);
    let is_complete = rooms.len() == width * height
        && (0..)
            .zip(&rooms)
            .all(|(index, (at, _))| *at == [index / height, index % height]);
    (is_complete && width.max(height) > 2)
        .then(|| grid([width, height], |x, y| rooms[x * height + y].1))
}

fn grid([width, height]: [usize; 2], walls_of: impl Fn(usize, usize) -> u8) -> SymbolGrid {
    let size = Size::new(2 * height as u16 + 1, 2 * width as u16 + 1);
    let mut walls = CellSet::from_fn(size, |cell| cell.row % 2 == 0 && cell.col % 2 == 0);
    let mut gaps = CellSet::empty(size);
    for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
        let room = Cell::new(size.rows - 2 - 2 * y as u16, 2 * x as u16 + 1);
        let sides = SIDES.into_iter().filter_map(|side| size.step(room, side));
        for (bit, side) in sides.enumerate() {
            if walls_of(x, y) >> bit & 1 == 1 {
                walls.set(side, true);
            } else {
                gaps.set(side, true);
            }
        }
    }
    let mut grid = SymbolGrid::of_walls(size, [" ", "#"], |cell| walls.contains(cell));
    grid.usual_ends = UsualEnds::Contest;
    if let Some(cell) = gaps.iter().find(|&cell| walls.contains(cell)) {
        let why = format!(
            "only one of the rooms beside {cell} has a wall there, which was read as a wall"
        );
        grid.notes
            .push(Note::question(why, Remedy::Accept(Kind::Maze)));
    }
    grid
}
