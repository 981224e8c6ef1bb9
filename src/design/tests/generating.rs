//! The generator gives what was asked for, or says why not.

use super::*;
use crate::base::grid::{CellSet, Size};
use crate::board::parts::{Mind, Part};
use crate::design::generator::{Candidate, Goal, Origin, Request, Results, generate};
use crate::games::chase::reference::CAT;
use crate::games::level::Level;
use crate::games::numbers;
use crate::{Kind, Overshoot};

fn results(request: &Request) -> Results {
    generate(request, &Control::default(), |_| {}).unwrap()
}

fn arenas(results: Results) -> Vec<Arena> {
    let arena = |puzzle| {
        if let Puzzle::Chase(chase) = puzzle {
            chase.level.arena()
        } else {
            None
        }
    };
    results
        .candidates
        .into_iter()
        .map(|candidate| arena(candidate.puzzle).unwrap())
        .collect()
}

#[test]
fn generated_chases_are_what_was_asked_for() {
    let set = arenas(results(&Request {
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
                Level::from(arena.clone())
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
                .install(|| results(&request))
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
        results(&request)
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
        assert_eq!(results(&request).shortfall(&request), None);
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
    let locked = CellSet::from_fn(chase.level.board.size(), |cell| {
        cell.row == 0 || cell.col == 5
    });
    let origin = Origin {
        level: chase.level.clone(),
        locked: locked.clone(),
        pinned: Default::default(),
        solution: Default::default(),
    };
    let harder = arenas(results(&Request {
        count: 3,
        min_hardness: 1,
        origin: Some(origin),
        ..Request::new(Kind::Chase)
    }));
    assert_eq!(harder.len(), 3);
    for arena in harder {
        assert!(surprises(&arena) >= Some(1));
        assert!(
            locked
                .iter()
                .all(|cell| Level::from(arena.clone()).board.square(cell)
                    == chase.level.board.square(cell))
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
        let candidates = results(&request).candidates;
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
    let candidates = results(&Request {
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

#[test]
fn a_rising_set_rises_evenly_and_has_no_sealed_floor() {
    let request = Request {
        size: Size::new(6, 6),
        count: 5,
        min_hardness: 1,
        goal: Goal::RisingTo(3),
        unique: true,
        ..Request::new(Kind::Chase)
    };
    let set = arenas(results(&request));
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
        let counts = results(&request)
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
        Level::from(arenas(results(&request)).remove(0))
            .board
            .rows(),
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
    .level
    .arena()
    .unwrap();
    let (now, locked) = (
        surprises(&arena).unwrap_or(0),
        CellSet::empty(arena.walls.size()),
    );
    let request = Request {
        count: 2,
        min_hardness: now + 1,
        origin: Some(Origin {
            level: Level::from(arena),
            locked,
            pinned: Default::default(),
            solution: Default::default(),
        }),
        ..Request::new(Kind::Chase)
    };
    assert_eq!(results(&request).candidates[0].changed.len(), 1);
}

proptest! {
    #![proptest_config(testing::cases(300))]

    #[test]
    fn no_mouse_is_tricky_against_a_cat_that_is_as_fast(mut chase in testing::chase(7, 7)) {
        chase.level.board.cats[0].jump = chase.cat_jump().max(chase.level.mouse_jump);
        prop_assert!(Puzzle::from(chase).solve().unwrap().surprises() <= Some(0));
    }
}

fn chases(request: &Request) -> Vec<Chase> {
    let as_chase = |candidate: Candidate| match candidate.puzzle {
        Puzzle::Chase(chase) => chase,
        other => panic!("{other:?}"),
    };
    results(request)
        .candidates
        .into_iter()
        .map(as_chase)
        .collect()
}

fn value(chase: &Chase) -> Value {
    Puzzle::from(chase.clone()).solve().unwrap().value()
}

#[test]
fn a_varied_set_brings_each_part_alone_first_and_every_part_and_cat_matters() {
    let with = vec![Part::Fence, Part::Ice, Part::Key];
    let request = Request {
        size: Size::new(5, 5),
        count: 6,
        min_hardness: 1,
        goal: Goal::RisingTo(3),
        varied: true,
        decoys: 1,
        cats: vec![(Mind::Across, 2), (Mind::Down, 1)],
        with: with.clone(),
        by_surprises: true,
        seed: 3,
        ..Request::new(Kind::Chase)
    };
    let set = chases(&request);
    assert_eq!(
        set.iter()
            .filter(|chase| value(chase).winner() == Some(Side::Second))
            .count(),
        1
    );
    assert_eq!(set.len(), 6);
    let answer = |chase: &Chase| {
        (
            value(chase),
            Puzzle::from(chase.clone())
                .solve()
                .unwrap()
                .difficulty()
                .map(f64::to_bits),
        )
    };
    for (place, chase) in set.iter().enumerate() {
        let used = Vec::from_iter(
            with.iter()
                .copied()
                .filter(|&part| chase.level.board.has(part)),
        );
        assert!(
            with.get(place)
                .map_or(used.len() > 1, |&part| used == [part]),
            "{place}: {used:?}"
        );
        for part in Part::all().filter(|&part| chase.level.board.has(part)) {
            let mut board = chase.level.board.clone();
            board.tiles.retain(|_, tile| tile.part != part);
            board.edges.retain(|_, other| *other != part);
            assert_ne!(
                answer(&Chase {
                    level: chase.level.with_board(board)
                }),
                answer(chase),
                "{place}: {part:?}"
            );
        }
        for cat in 0..2 {
            let mut board = chase.level.board.clone();
            board.cats.remove(cat);
            assert_ne!(
                answer(&Chase {
                    level: chase.level.with_board(board)
                }),
                answer(chase),
                "{place}: cat {cat}"
            );
        }
    }
}

#[test]
fn a_varied_classic_set_has_several_sizes_and_cats_that_jump() {
    let request = Request {
        min_hardness: 1,
        goal: Goal::RisingTo(2),
        count: 10,
        varied: true,
        ..Request::new(Kind::Chase)
    };
    let set = chases(&request);
    assert!(set.len() == 10 && set.iter().all(Chase::is_classic));
    assert!(set.iter().filter(|chase| chase.cat_jump() > 1).count() >= 2);
    assert!(HashSet::<_>::from_iter(set.iter().map(|chase| chase.level.board.size())).len() >= 4);
}

#[test]
fn each_preset_finds_puzzles_and_the_first_keeps_to_the_level_on_show() {
    let level = Puzzle::from(Level::fenced_blank());
    for (name, preset) in Request::presets(&level) {
        let request = Request {
            count: 2,
            goal: Goal::RisingTo(preset.min_hardness + 1),
            ..preset
        };
        request.check().unwrap();
        assert_eq!(results(&request).candidates.len(), 2, "{name}");
    }
    let request = Request {
        count: 1,
        ..Request::like(&level)
    };
    let (found, old) = (&chases(&request)[0].level.board, level.board().unwrap());
    assert_eq!(
        (found.size(), found.cats[0].mind, found.cats[0].jump),
        (old.size(), Mind::Across, 2)
    );
    assert!(found.has(Part::Fence) && !found.has(Part::Wall));
}

#[test]
fn a_level_has_one_plan_and_needs_each_of_its_parts() {
    use crate::games::level::measures::Measures;
    use crate::games::level::omission::Omission;
    let measures = |level: &Level| {
        Measures::of(
            &Puzzle::from(level.clone()).solve().unwrap(),
            &Control::default(),
        )
        .unwrap()
    };
    for (part, cats) in [
        (Part::Ice, 0),
        (Part::Arrow, 0),
        (Part::Tunnel, 0),
        (Part::Key, 0),
        (Part::Plate, 0),
        (Part::Crate, 1),
        (Part::Pit, 1),
        (Part::Key, 1),
    ] {
        let request = Request {
            size: Size::new(5, 5),
            count: 2,
            min_hardness: 2,
            with: vec![Part::Wall, part],
            crates: 1,
            cats: vec![(Mind::Across, 2); cats],
            ..Request::new(if cats > 0 { Kind::Chase } else { Kind::Maze })
        };
        let found = results(&request).candidates;
        assert_eq!(found.len(), 2, "{part:?}");
        for level in found.iter().filter_map(|found| found.puzzle.level()) {
            let (own, board) = (measures(level).unwrap(), &level.board);
            assert!(
                own.plans == 1 && own.difficulty.whole() >= 2 && board.has(part),
                "{level:?}"
            );
            for omission in Omission::all(board) {
                let is_needed = matches!(
                    omission,
                    Omission::Part(Part::Key | Part::Tunnel | Part::Crate)
                );
                let is_easier =
                    |left: Measures| !is_needed && left.difficulty.whole() < own.difficulty.whole();
                assert!(
                    measures(&omission.apply(level)).is_none_or(is_easier),
                    "{omission:?} of {level:?}"
                );
            }
            for (&cell, way) in board
                .tiles
                .iter()
                .filter_map(|(cell, tile)| Some((cell, tile.way()?)))
            {
                assert!(
                    board
                        .size()
                        .step(cell, way)
                        .is_some_and(|next| !board.walls.contains(next))
                );
            }
        }
    }
}

#[test]
fn more_like_a_rink_is_a_rink() {
    let rink = testing::read(r##"{"grid": ["M..#..", "......", "#.....", "....#.", ".#..F.", "......"], "tiles": ["~~~~~~", "~~~~~~", "~~~~~~", "~~~~~~", "~~~~~~", "~~~~~~"]}"##).remove(0).puzzle;
    let found = results(&Request {
        count: 3,
        goal: Goal::RisingTo(6),
        ..Request::like(&rink)
    })
    .candidates;
    assert_eq!(found.len(), 3);
    for board in found.iter().filter_map(|found| found.puzzle.board()) {
        assert!(
            board
                .size()
                .cells()
                .all(|cell| board.part_at(cell).is_some())
                && (2..=7).contains(&board.walls.len()),
            "{board:?}"
        );
    }
}

#[test]
fn a_symmetric_board_is_its_own_mirror_image() {
    let with = vec![Part::Fence, Part::Tunnel];
    let request = Request {
        size: Size::new(5, 5),
        count: 2,
        symmetric: true,
        cats: vec![(Mind::Down, 2)],
        with,
        ..Request::new(Kind::Chase)
    };
    let set = chases(&request);
    assert_eq!(set.len(), 2);
    for chase in set {
        let mirrored = &chase.level.board.symmetries()[0];
        assert_eq!(
            (&mirrored.edges, &mirrored.tiles),
            (&chase.level.board.edges, &chase.level.board.tiles)
        );
    }
}

#[test]
fn the_first_chases_of_the_campaign_can_each_be_made_harder() {
    for entry in crate::testing::read_file("saves/campaign.ron")
        .iter()
        .filter(|entry| entry.puzzle.kind() == Kind::Chase)
        .take(6)
    {
        let now = entry.puzzle.solve().unwrap().surprises().unwrap();
        let request = Request {
            count: 1,
            ..Request::harder(Origin::of(entry).unwrap(), now)
        };
        assert_eq!(request.with, [Part::Wall]);
        // Where walls alone will not do, the dialog offers the remedies.
        let remedies = request.remedies().into_iter().map(|(_, remedy)| remedy);
        let is_harder = |request: Request| {
            results(&request)
                .candidates
                .first()
                .is_some_and(|found| found.rating.surprises > Some(now))
        };
        assert!(
            [request].into_iter().chain(remedies).any(is_harder),
            "{}",
            entry.title
        );
    }
}

#[test]
fn a_search_for_a_record_runs_to_a_result() {
    let fenced = Request {
        with: vec![Part::Fence],
        cats: vec![(Mind::Across, 2)],
        ..Request::new(Kind::Chase)
    };
    for (goal, request) in [Goal::Longest, Goal::Hardest]
        .into_iter()
        .flat_map(|goal| [(goal, Request::new(Kind::Chase)), (goal, fenced.clone())])
    {
        // A busy machine gets more time, so that the result does not hang on its speed.
        let search = |tenths: u64| {
            let time_limit = Some(std::time::Duration::from_millis(100 << tenths));
            results(&Request {
                goal,
                size: Size::new(5, 5),
                count: 1,
                time_limit,
                ..request.clone()
            })
            .candidates
            .pop()
        };
        let is_record = |found: &Candidate| match goal {
            Goal::Longest => found.rating.value.plies() >= Some(19),
            _ => found.rating.surprises >= Some(2),
        };
        let found = (1..10)
            .filter_map(search)
            .find(is_record)
            .expect("a record");
        assert_eq!(found.puzzle.solve().unwrap().value(), found.rating.value);
    }
}

#[test]
fn boards_with_parts_are_unique_and_tricky_when_asked() {
    let clever = Request {
        with: vec![Part::Fence],
        ..Request::new(Kind::Chase)
    };
    let clockwork = Request {
        cats: vec![(Mind::Across, 2)],
        ..clever.clone()
    };
    let rink = Request {
        with: vec![Part::Wall, Part::Ice],
        ..Request::new(Kind::Maze)
    };
    for request in [clever, clockwork, rink] {
        let found = results(&Request {
            size: Size::new(5, 5),
            count: 2,
            unique: true,
            tricky: true,
            ..request
        })
        .candidates;
        assert_eq!(found.len(), 2);
        for Candidate { puzzle, .. } in found {
            let (start, board) = (puzzle.solve().unwrap(), puzzle.board().unwrap());
            assert_eq!(start.winning_moves().len(), 1);
            let obvious = if board.cats.is_empty() {
                board
                    .mouse
                    .unwrap()
                    .steps_from(board.cheeses.first().unwrap())
            } else {
                let alone = puzzle.with_board(Board {
                    cats: Vec::new(),
                    ..board.clone()
                });
                alone.solve().unwrap().moves_to_win().unwrap()
            };
            assert!(
                start.moves_to_win().unwrap() > obvious,
                "{:?}",
                board.rows()
            );
        }
    }
}
