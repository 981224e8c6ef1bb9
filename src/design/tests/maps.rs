//! Each cell of a map says what a solve of the changed puzzle says.

use super::*;
use crate::base::grid::CellSet;
use crate::board::Piece;
use crate::games::level::Level;
use crate::games::maps::Change;
use crate::games::maze::maps as maze;
use crate::games::numbers;
use crate::{Numbers, Overshoot};

fn changed(arena: &Arena, change: Change, cell: Cell) -> Option<Arena> {
    let mut changed = arena.clone();
    match change {
        Change::Start(Piece::Mouse) => changed.mouse = cell,
        Change::Start(Piece::Cat(_)) => changed.cat = cell,
        Change::Start(_) => changed.cheese = cell,
        Change::Arrow(_) | Change::Part(_) => changed.walls.toggle(cell),
        Change::Jumps => {
            (changed.rules.cat_jump, changed.rules.mouse_jump) = (cell.row + 1, cell.col + 1)
        }
    }
    let places = HashSet::from([changed.mouse, changed.cat, changed.cheese]);
    (places.len() == 3 && !places.iter().any(|&cell| changed.walls.contains(cell)))
        .then_some(changed)
}

proptest! {
    #![proptest_config(testing::cases(25))]

    #[test]
    fn chase_maps(chase in testing::chase(5, 6)) {
        let arena = chase.level.arena().unwrap();
        for change in Piece::ALL.map(Change::Start).into_iter().chain([Change::WALL, Change::Jumps]) {
            for (cell, &value) in testing::value_map(&chase.clone().into(), change).iter() {
                prop_assert_eq!(value, changed(&arena, change, cell).map(|arena| chase_value(&arena)), "{:?} {}", change, cell);
            }
        }
    }
}

proptest! {
    #![proptest_config(testing::cases(300))]

    #[test]
    fn maze_maps(Maze { level: Level { board, .. } } in testing::maze(8)) {
        let (control, now) = (&Control::default(), maze_steps(&board));
        let table = testing::table(Level::on(board.clone()).course().unwrap());
        let (what_if, walls) = (maze::what_if(&table, control).unwrap(), maze::wall_map(&table, control).unwrap());
        let [mice, cheeses] = [Piece::Mouse, Piece::Cheese].map(|piece| maze::start_map(&table, piece, control).unwrap());
        for cell in board.size().cells().filter(|&cell| !board.has_piece(cell)) {
            let mut toggled = board.clone();
            toggled.walls.toggle(cell);
            let then = maze_steps(&toggled);
            prop_assert_eq!(walls[cell].unwrap().plies(), then);
            prop_assert_eq!(what_if.flips.contains(cell), then.is_some() != now.is_some());
            prop_assert_eq!(what_if.changes.contains(cell), then.is_some() && now.is_some() && then != now);
            for (piece, map) in [(Piece::Mouse, &mice), (Piece::Cheese, &cheeses)] {
                let mut moved = board.clone();
                moved.put(piece, cell);
                prop_assert_eq!(map[cell].map(Value::plies), (!board.walls.contains(cell)).then(|| maze_steps(&moved)));
            }
        }
    }

    #[test]
    fn no_fewer_walls_open_a_maze(Maze { level: Level { board, .. } } in testing::maze(5)) {
        prop_assume!(board.find(Piece::Cheese).is_some());
        let table = testing::table(Level::on(board.clone()).course().unwrap());
        let fewest = maze::fewest_walls(&table, &Control::default()).unwrap();
        let walls: Vec<_> = board.walls.iter().collect();
        let opens = |gone: &[Cell]| {
            let walls = CellSet::from_cells(board.size(), walls.iter().copied().filter(|wall| !gone.contains(wall)));
            maze_steps(&Board { walls, ..board.clone() }).is_some()
        };
        prop_assert!(opens(&fewest));
        for subset in (0..1_u32 << walls.len()).filter(|subset| subset.count_ones() as usize + 1 == fewest.len()) {
            prop_assert!(!opens(&Vec::from_iter(crate::base::grid::ones(subset.into()).map(|index| walls[index]))));
        }
    }
}

#[test]
fn the_numbers_map() {
    let rules = Numbers::up_to(1, 1)
        .unwrap()
        .with_overshoot(Overshoot::Loses);
    let map = numbers::maps::winners(&rules, &Control::default(), |_| {}).unwrap();
    for (cell, value) in map
        .iter()
        .filter(|(cell, _)| cell.row < 12 || (cell.row, cell.col) == (19, 99))
    {
        let game = numbers::maps::numbers_at(&rules, cell);
        let outcome =
            numbers::reference::Reference::new(&game.pool, game.target, false, false).solve(0, 0);
        assert_eq!(
            value.unwrap().winner(),
            outcome.map(|(wins, _)| Side::after(u32::from(!wins))),
            "{cell:?}"
        );
    }
}

proptest! {
    #![proptest_config(testing::cases(10))]

    #[test]
    fn maps_of_surprises(mut chase in testing::chase(4, 5)) {
        chase = Chase::new(&chase.rows(), 1, 2).unwrap();
        let arena = chase.level.arena().unwrap();
        for change in Piece::ALL.map(Change::Start).into_iter().chain([Change::WALL]) {
            for (cell, &count) in testing::hardness_map(&chase.clone().into(), change).iter() {
                prop_assert_eq!(count, changed(&arena, change, cell).as_ref().map(surprises), "{:?} {}", change, cell);
            }
        }
    }
}
