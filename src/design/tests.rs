//! Every map and claim is checked against fresh solves by the reference solvers.

use std::collections::HashSet;

use proptest::prelude::*;

use super::generate::{Findings, Goal, Origin, Request, generate};

use super::tidy;
use crate::board::{Board, Piece};
use crate::control::Control;
use crate::games::chase::reference::{CAT, MOUSE, Reference};
use crate::games::chase::{Arena, RuleSet};
use crate::games::maze::maps as maze;
use crate::games::{self, numbers};
use crate::grid::{Cell, CellSet, Size};

use crate::maps::Change;
use crate::setup::Setup;
use crate::{Chase, Kind, Maze, Numbers, Overshoot, Puzzle, Side, Value, testing};

fn reference(arena: &Arena) -> impl Fn(Cell, usize) -> Option<(usize, u32)> + use<> {
    let RuleSet {
        cat_jump,
        mouse_jump,
        ..
    } = arena.rules;
    let table = Reference::solve(
        &Chase::from(arena.clone()).rows(),
        cat_jump.into(),
        mouse_jump.into(),
    );
    let (cols, cat) = (arena.walls.size().cols, arena.cat);
    move |mouse, mover| {
        table.win(
            [mouse, cat].map(|cell| usize::from(cell.row * cols + cell.col)),
            mover,
        )
    }
}

fn chase_value(arena: &Arena) -> Value {
    let win = reference(arena)(arena.mouse, MOUSE)
        .filter(|&(_, plies)| plies <= arena.rules.turn_limit.into());
    win.map_or(Value::OnTime, |(winner, plies)| {
        Value::Wins(Side::after(winner as u32), plies)
    })
}

fn maze_steps(board: &Board) -> Option<u32> {
    let start = board.mouse.unwrap();
    games::maze::reference::solve(
        &Maze {
            board: board.clone(),
        }
        .rows(),
    )[usize::from(start.row)][usize::from(start.col)]
}

fn changed(arena: &Arena, change: Change, cell: Cell) -> Option<Arena> {
    let mut changed = arena.clone();
    match change {
        Change::Start(Piece::Mouse) => changed.mouse = cell,
        Change::Start(Piece::Cat) => changed.cat = cell,
        Change::Start(Piece::Cheese) => changed.cheese = cell,
        Change::Wall => changed.walls.toggle(cell),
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
        let arena = chase.rules().unwrap();
        for change in Piece::ALL.map(Change::Start).into_iter().chain([Change::Wall, Change::Jumps]) {
            for (cell, &value) in games::chase::maps::map(&arena, change, &Control::default(), |_| {}).unwrap().iter() {
                prop_assert_eq!(value, changed(&arena, change, cell).map(|arena| chase_value(&arena)), "{:?} {}", change, cell);
            }
        }
    }

    #[test]
    fn tidying_keeps_the_answer_and_leaves_no_idle_wall(chase in testing::chase(6, 6)) {
        let answer = |puzzle: &Puzzle| {
            let start = puzzle.solve().unwrap();
            (start.value(), HashSet::<_>::from_iter(start.winning_moves()), start.surprises())
        };
        let tidied = tidy::tidy(&chase.clone().into(), &Control::default()).unwrap();
        prop_assert_eq!(answer(&tidied), answer(&chase.into()));
        for wall in tidied.board().unwrap().walls.iter() {
            let mut board = tidied.board().unwrap().clone();
            board.walls.set(wall, false);
            prop_assert_ne!(answer(&tidied.with_board(board)), answer(&tidied));
        }
    }
}

proptest! {
    #![proptest_config(testing::cases(300))]

    #[test]
    fn no_mouse_is_tricky_against_a_cat_that_is_as_fast(mut chase in testing::chase(7, 7)) {
        chase.rules.cat_jump = chase.rules.cat_jump.max(chase.rules.mouse_jump);
        prop_assert!(Puzzle::from(chase).solve().unwrap().surprises() <= Some(0));
    }

    #[test]
    fn maze_maps(Maze { board } in testing::maze(8)) {
        let (control, now) = (&Control::default(), maze_steps(&board));
        let table = testing::table(&Maze { board: board.clone() });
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
    fn no_fewer_walls_open_a_maze(Maze { board } in testing::maze(5)) {
        prop_assume!(board.find(Piece::Cheese).is_some());
        let table = testing::table(&Maze { board: board.clone() });
        let fewest = maze::fewest_walls(&table, &Control::default()).unwrap();
        let walls: Vec<_> = board.walls.iter().collect();
        let opens = |gone: &[Cell]| {
            let walls = CellSet::from_cells(board.size(), walls.iter().copied().filter(|wall| !gone.contains(wall)));
            maze_steps(&Board { walls, ..board.clone() }).is_some()
        };
        prop_assert!(opens(&fewest));
        for subset in (0..1_u32 << walls.len()).filter(|subset| subset.count_ones() as usize + 1 == fewest.len()) {
            prop_assert!(!opens(&Vec::from_iter(crate::grid::ones(subset.into()).map(|index| walls[index]))));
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

fn findings(request: &Request) -> Findings {
    generate(request, &Control::default(), |_| {}).unwrap()
}

fn arenas(findings: Findings) -> Vec<Arena> {
    let arena = |puzzle| {
        if let Puzzle::Chase(chase) = puzzle {
            chase.rules().ok()
        } else {
            None
        }
    };
    findings
        .candidates
        .into_iter()
        .map(|candidate| arena(candidate.puzzle).unwrap())
        .collect()
}

#[test]
fn generated_chases_are_what_was_asked_for() {
    let set = arenas(findings(&Request {
        count: 6,
        min_plies: 15,
        unique: true,
        tricky: true,
        ..Request::new(Kind::Chase)
    }));
    let lengths: Vec<_> = set
        .iter()
        .map(|arena| chase_value(arena).plies().unwrap())
        .collect();
    assert!(
        lengths.len() == 6
            && lengths.iter().all(|&plies| plies >= 15)
            && set.iter().map(surprises).zip(&lengths).is_sorted(),
        "{lengths:?}"
    );
    let mut shapes = HashSet::new();
    for (arena, plies) in set.iter().zip(lengths) {
        let moves_from = |cell| {
            let mut moves = vec![cell];
            arena
                .walls
                .for_each_in_reach(cell, arena.rules.mouse_jump, |next| moves.push(next));
            moves
        };
        let win = reference(arena);
        assert_eq!(
            moves_from(arena.mouse)
                .into_iter()
                .filter(|&to| matches!(win(to, CAT), Some((MOUSE, _))))
                .count(),
            1
        );
        let spread = |cells: HashSet<Cell>, _| cells.into_iter().flat_map(moves_from).collect();
        assert!(
            (1..plies.div_ceil(2))
                .fold(HashSet::from([arena.mouse]), spread)
                .contains(&arena.cheese),
            "not tricky"
        );
        assert!(
            shapes.insert(
                Chase::from(arena.clone())
                    .board
                    .symmetries()
                    .iter()
                    .map(Board::rows)
                    .min()
            )
        );
    }
}

#[test]
fn the_same_seed_gives_the_same_set_on_any_number_of_threads() {
    for &game in Kind::ALL {
        let request = Request {
            count: 10,
            min_plies: 5,
            seed: 7,
            ..Request::new(game)
        };
        let on = |threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| findings(&request))
        };
        let alone = on(1).entries(&request);
        assert_eq!((alone.len(), &alone), (10, &on(5).entries(&request)));
    }
}

#[test]
fn a_hopeless_request_stops_and_says_what_it_found() {
    let request = Request {
        size: Size::new(1, 4),
        min_plies: 50,
        ..Request::new(Kind::Chase)
    };
    assert!(
        findings(&request)
            .shortfall(&request)
            .unwrap()
            .starts_with("found 0 of 20 puzzles")
    );
}

#[test]
fn a_jump_that_is_left_open_is_chosen_so_that_a_chase_can_be_tricky() {
    let tricky = |cat_jump, mouse_jump| Request {
        count: 2,
        tricky: true,
        cat_jump,
        mouse_jump,
        ..Request::new(Kind::Chase)
    };
    for request in [tricky(Some(3), None), tricky(None, Some(2))] {
        assert_eq!(findings(&request).shortfall(&request), None);
    }
    assert!(tricky(Some(2), Some(2)).check().is_err() && tricky(None, Some(1)).check().is_err());
}

#[test]
fn a_harder_board_leaves_locked_cells_alone() {
    let chase = Chase::new(
        &[".F...#", ".....#", ".#..#M", ".#C...", "......", "#....#"],
        1,
        3,
    )
    .unwrap();
    let locked = CellSet::from_fn(chase.board.size(), |cell| cell.row == 0 || cell.col == 5);
    let origin = Origin {
        arena: chase.rules().unwrap(),
        locked: locked.clone(),
    };
    let harder = arenas(findings(&Request {
        count: 3,
        min_surprises: 1,
        origin: Some(origin),
        ..Request::new(Kind::Chase)
    }));
    assert_eq!(harder.len(), 3);
    for arena in harder {
        assert!(surprises(&arena) >= Some(1));
        assert!(
            locked
                .iter()
                .all(|cell| Chase::from(arena.clone()).board.square(cell)
                    == chase.board.square(cell))
        );
    }
}

#[test]
fn a_perfect_maze_is_a_tree_and_one_with_loops_is_not() {
    for (size, loops) in [(9, 9), (8, 13), (12, 12)]
        .into_iter()
        .flat_map(|size| [(size, false), (size, true)])
    {
        let request = Request {
            size: Size::new(size.0, size.1),
            count: 3,
            loops,
            ..Request::new(Kind::Maze)
        };
        let candidates = findings(&request).candidates;
        assert_eq!(candidates.len(), 3);
        for candidate in candidates {
            let board = candidate.puzzle.board().unwrap();
            let floor = || {
                board
                    .size()
                    .cells()
                    .filter(|&cell| !board.walls.contains(cell))
            };
            let joins = floor()
                .flat_map(|cell| board.size().neighbours(cell))
                .filter(|&cell| !board.walls.contains(cell));
            assert_eq!(
                joins.count() / 2 >= floor().count(),
                loops,
                "{:#?}",
                board.rows()
            );
            assert!(floor().all(|cell| {
                maze_steps(&Board {
                    mouse: Some(cell),
                    ..board.clone()
                })
                .is_some()
            }));
        }
    }
}

#[test]
fn a_generated_number_game_has_one_winning_opening() {
    let candidates = findings(&Request {
        count: 8,
        ..Request::new(Kind::Numbers)
    })
    .candidates;
    assert_eq!(candidates.len(), 8);
    for candidate in candidates {
        let Puzzle::Numbers(game) = candidate.puzzle else {
            panic!("not a number game")
        };
        let mut table = numbers::reference::Reference::new(
            &game.pool,
            game.target,
            game.overshoot == Overshoot::Wins,
            false,
        );
        let wins = |&(index, &card): &(usize, &u16)| {
            matches!(table.solve(1 << index, card.into()), Some((false, _)))
        };
        assert_eq!(
            HashSet::<_>::from_iter(
                game.pool
                    .iter()
                    .enumerate()
                    .filter(wins)
                    .map(|(_, card)| card)
            )
            .len(),
            1
        );
    }
}

fn surprises(arena: &Arena) -> Option<u32> {
    games::chase::reference::surprises(
        &Chase::from(arena.clone()).rows(),
        arena.rules.cat_jump.into(),
        arena.rules.mouse_jump.into(),
    )
}

#[test]
fn a_rising_set_rises_evenly_and_has_no_sealed_floor() {
    let request = Request {
        size: Size::new(6, 6),
        count: 5,
        min_surprises: 1,
        goal: Goal::RisingTo(3),
        unique: true,
        ..Request::new(Kind::Chase)
    };
    let set = arenas(findings(&request));
    assert_eq!(
        Vec::from_iter(set.iter().filter_map(surprises)),
        [1, 2, 2, 3, 3]
    );
    for Arena { walls, cheese, .. } in set {
        assert_eq!(
            walls.region_of(cheese, &Control::default()).unwrap().len() + walls.len(),
            36
        );
    }
}

#[test]
fn mazes_and_number_games_rise_too() {
    for game in [Kind::Maze, Kind::Numbers] {
        let request = Request {
            size: Size::new(15, 15),
            count: 3,
            goal: Goal::RisingTo(2),
            ..Request::new(game)
        };
        let counts = findings(&request)
            .candidates
            .into_iter()
            .map(|found| found.puzzle.solve().unwrap().surprises());
        assert_eq!(Vec::from_iter(counts.flatten()), [0, 1, 2]);
    }
}

#[test]
fn the_smallest_board_is_found() {
    let request = Request {
        size: Size::new(1, 3),
        count: 1,
        cat_jump: Some(1),
        mouse_jump: Some(2),
        ..Request::new(Kind::Chase)
    };
    assert_eq!(
        Chase::from(arenas(findings(&request)).remove(0)).rows(),
        ["MCF"]
    );
}

#[test]
fn where_one_wall_adds_a_surprise_the_harder_board_changes_one_cell() {
    let arena = Chase::new(
        &[".F...#", ".....#", ".#..#M", ".#C...", "......", "#....#"],
        1,
        3,
    )
    .unwrap()
    .rules()
    .unwrap();
    let (now, locked) = (
        surprises(&arena).unwrap_or(0),
        CellSet::empty(arena.walls.size()),
    );
    let request = Request {
        count: 2,
        min_surprises: now + 1,
        origin: Some(Origin { arena, locked }),
        ..Request::new(Kind::Chase)
    };
    assert_eq!(findings(&request).candidates[0].changed.len(), 1);
}

proptest! {
    #![proptest_config(testing::cases(10))]

    #[test]
    fn maps_of_surprises(mut chase in testing::chase(4, 5)) {
        chase.rules = RuleSet::default();
        let arena = chase.rules().unwrap();
        for change in Piece::ALL.map(Change::Start).into_iter().chain([Change::Wall]) {
            for (cell, &count) in games::chase::maps::surprises(&arena, change, &Control::default(), |_| {}).unwrap().iter() {
                prop_assert_eq!(count, changed(&arena, change, cell).as_ref().map(surprises), "{:?} {}", change, cell);
            }
        }
    }
}
