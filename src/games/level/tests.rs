//! The general rules and solver: against the plain reference, against the bit sweep, and under symmetry.

use std::collections::HashSet;

use proptest::prelude::*;

use super::forward_search::ForwardSearch;
use super::measures::{Measures, Survey};
use crate::base::control::Control;
use crate::base::grid::Direction;
use crate::board::Piece;
use crate::board::parts::Part;
use crate::explain::describe;
use crate::games::level::Level;
use crate::games::level::reference::Reference;
use crate::games::level::table::LevelTable;
use crate::games::maps::Change;
use crate::games::setup::Complete;
use crate::solver::line::Line;
use crate::solver::table::Extent;
use crate::{Cell, Chase, Entry, Kind, Maze, Mind, Move, Position, Puzzle, Side, Value, testing};

fn solved(chase: &Chase) -> Position {
    Puzzle::from(chase.clone()).solve().unwrap()
}

fn reference(puzzle: &Puzzle) -> Reference {
    let json = crate::formats::json::write(&[&Entry::new("", puzzle.clone())]);
    Reference::new(&serde_json::from_str(&json).unwrap())
}

/// Walks every position that can be reached, in Pounce and in the reference together.
fn assert_matches_reference(puzzle: &Puzzle) {
    let (reference, start) = (reference(puzzle), puzzle.solve().unwrap().without_clock());
    assert_eq!(start.surprises(), reference.surprises());
    if puzzle.game().is_level() {
        assert_measures(&start, &reference);
    }
    let wins = reference.wins();
    let is_maze = puzzle.kind() == Kind::Maze;
    let (mut open, mut seen) = (vec![(reference.start.clone(), start)], HashSet::new());
    while let Some((state, position)) = open.pop() {
        let expected = match wins.get(&state) {
            Some(&(true, plies)) => Value::Wins(Side::First, plies),
            Some((false, _)) | None if is_maze => Value::Unreachable,
            Some(&(false, plies)) => Value::Wins(Side::Second, plies),
            None => Value::OnTime,
        };
        assert_eq!(position.value(), expected, "{state:?}");
        let moves = reference.moves(&state);
        assert_eq!(position.moves().len(), moves.len());
        for ((row, col), next) in moves
            .into_iter()
            .filter(|(_, next)| seen.insert(next.clone()))
        {
            let play = Move::To(Cell::new(row as u16, col as u16));
            open.push((next, position.play(play).unwrap()));
        }
    }
}

fn assert_measures(start: &Position, reference: &Reference) {
    let control = &Control::default();
    let (measures, expected) = (Measures::of(start, control).unwrap(), reference.measures());
    let counts = measures.map(|measures| (measures.decisions, measures.plans as usize));
    assert_eq!(
        counts,
        expected.map(|(_, decisions, plans)| (decisions, plans))
    );
    let (Some(measures), Some((difficulty, ..))) = (measures, expected) else {
        return;
    };
    assert!((measures.difficulty.points() - difficulty).abs() < 0.011);

    let survey = Survey::known(start).unwrap();
    let best = Line::best(start.clone(), control).unwrap();
    let rival = survey.rival_of(&best, control).unwrap();
    assert_eq!(rival.is_some(), measures.plans > 1);
    assert!(rival.is_none_or(|rival| rival.keeps_the_value() && rival.moves != best.moves));
    if let Some(easiest) = survey.easier_than(&best, control).unwrap() {
        assert_eq!(easiest.end.value(), Value::Wins(Side::First, 0));
        assert!(survey.easier_than(&easiest, control).unwrap().is_none());
    }
}

fn with_one_clever_cat(mut chase: Chase) -> Chase {
    chase.level.board.cats.truncate(1);
    chase.level.board.cats[0].mind = Mind::Clever;
    chase
        .level
        .board
        .cheeses
        .set(chase.level.board.cats[0].at.unwrap(), false);
    Chase {
        level: chase.level.tidied(),
    }
}

proptest! {
    #![proptest_config(testing::cases(8))]

    /// Past 64 cells, a row of the matrices spans several words.
    #[test]
    fn so_do_those_of_larger_boards(chase in testing::general_chase(12).prop_filter("large", |chase| chase.level.board.size().area() > 64)) {
        let mut clockwork = with_one_clever_cat(chase);
        // With crates it would be too large, and no longer for the matrices.
        clockwork.level.board.crates.clear();
        clockwork.level.board.tiles.retain(|_, tile| tile.part != Part::Plate);
        assert_matches_reference(&clockwork.clone().into());
        clockwork.level.board.cats[0].mind = Mind::Down;
        assert_matches_reference(&clockwork.into());
    }
}

proptest! {
    #![proptest_config(testing::cases(150))]

    #[test]
    fn every_position_and_the_surprises_match_the_reference(puzzle in testing::general(5)) {
        // A plain maze is written in digits, and has a reference of its own.
        prop_assume!(!puzzle.game().is_plain_walk);
        assert_matches_reference(&puzzle);
    }

    #[test]
    fn the_forward_search_agrees_with_the_solver(puzzle in testing::general(5)) {
        let mut level = puzzle.level().unwrap().clone();
        for cat in level.board.cats.iter_mut().filter(|cat| cat.mind == Mind::Clever) {
            cat.mind = Mind::Down;
        }
        prop_assume!(level.board.crates.is_empty());
        let found = ForwardSearch::default().shortest_win(&level.rules().unwrap(), &Control::default()).unwrap();
        prop_assert_eq!(found, Puzzle::from(level).solve().unwrap().moves_to_win());
    }

    #[test]
    fn a_partial_solve_gives_the_same_start_and_line(chase in testing::general_chase(7)) {
        let puzzle = Puzzle::from(with_one_clever_cat(chase));
        let [whole, opening, start] = [Extent::Whole, Extent::Opening, Extent::Start]
            .map(|extent| puzzle.try_solve(extent, &Control::default()).unwrap().unwrap());
        prop_assert_eq!((opening.moves(), opening.best_line()), (whole.moves(), whole.best_line()));
        prop_assert_eq!((start.value(), start.surprises()), (whole.value(), whole.surprises()));
    }

    #[test]
    fn a_plain_maze_has_the_same_answer_from_either_solver(maze in testing::maze(7)) {
        prop_assume!(maze.level.board.cheeses.len() == 1);
        let general = Complete::new::<LevelTable>(maze.level.rules().unwrap()).solve(&Control::default()).unwrap();
        let plain = Puzzle::from(maze).solve().unwrap();
        prop_assert_eq!((general.moves(), general.best_line()), (plain.moves(), plain.best_line()));
    }

    #[test]
    fn on_a_classic_board_it_agrees_with_the_sweep(chase in testing::chase(8, 8)) {
        let general = Complete::new::<LevelTable>(chase.level.rules().unwrap()).solve(&Control::default()).unwrap();
        let classic = solved(&chase);
        prop_assert_eq!(general.surprises(), classic.surprises());
        let line = classic.best_line();
        prop_assert_eq!(&general.best_line(), &line);
        for ((a, _), (b, _)) in general.steps(line.iter().copied()).zip(classic.steps(line.iter().copied())) {
            prop_assert_eq!(a.moves(), b.moves());
        }
    }

    #[test]
    fn no_flip_or_turn_changes_a_value(puzzle in testing::general(5)) {
        let answer = |puzzle: &Puzzle| {
            let start = puzzle.solve().unwrap();
            (start.value(), start.surprises(), Vec::from_iter(start.moves().iter().map(|choice| choice.value)))
        };
        for board in puzzle.board().unwrap().symmetries() {
            prop_assert_eq!(answer(&puzzle.with_board(board)), answer(&puzzle));
        }
    }

    #[test]
    fn the_paths_of_a_move_join_up_and_a_later_position_is_a_puzzle(puzzle in testing::general(5)) {
        let start = puzzle.solve().unwrap();
        for (position, play) in start.steps(start.best_line().into_iter()) {
            let mut placing = position.situation().placing();
            for beat in position.situation().beats(play) {
                for hop in &beat.hops {
                    let crates = placing.standing_crates().map(|cell| (Piece::Crate, cell));
                    prop_assert!(placing.runners().chain(crates).any(|piece| piece == (hop.piece, hop.from)));
                    prop_assert!(hop.from.row == hop.stop.row || hop.from.col == hop.stop.col);
                    prop_assert!(beat.after.runners().all(|(piece, cell)| piece != hop.piece || cell == hop.rest));
                }
                placing = beat.after;
            }
            prop_assert_eq!(placing, position.after(&[play]).situation().placing());
            // No crate goes where a cheese was painted, which the later puzzle does not know.
            let has_forgotten = placing.eaten != 0 && !placing.crates.is_empty();
            if position.to_move() == Some(Side::First) && !has_forgotten {
                let rest = puzzle.starting_at(position.situation());
                prop_assert_eq!(rest.solve().unwrap().value(), position.value());
            }
        }
    }
}

proptest! {
    #![proptest_config(testing::cases(12))]

    #[test]
    fn each_place_of_a_map_is_the_value_of_a_legal_puzzle(puzzle in testing::general(4)) {
        let starts = puzzle.game().pieces.iter().copied().map(Change::Start);
        for change in Part::all().map(Change::Part).chain(starts).chain([Change::Arrow(Direction::Up)]) {
            let counts = testing::hardness_map(&puzzle, change);
            for (at, &value) in testing::value_map(&puzzle, change).iter() {
                let changed = puzzle.level().unwrap().changed(change, at).map(Puzzle::from).inspect(|puzzle| puzzle.check().unwrap());
                let start = changed.and_then(|puzzle| puzzle.solve().ok());
                prop_assert_eq!(value, start.as_ref().map(Position::value), "{:?} {}", change, at);
                if start.as_ref().is_none_or(|start| start.game().is_level() == puzzle.game().is_level()) {
                    prop_assert_eq!(counts[at], start.map(|start| start.hardness(&Control::default()).unwrap()));
                }
            }
        }
    }
}

#[test]
fn too_many_positions_are_refused_with_what_to_take_away() {
    let mut rows = vec![".".repeat(32); 32];
    rows[0] = format!("M{}", ".F..".repeat(8).split_at(31).0);
    rows[31] = format!("C{}", ".".repeat(31));
    let chase = Chase::new(&rows, 1, 1).unwrap().with_all_cheeses(true);
    let refusal = Puzzle::from(chase).solve().unwrap_err().to_string();
    assert!(
        refusal.contains("5,000,000 positions")
            && refusal.contains("take away a cat, a crate or a cheese"),
        "{refusal}"
    );
}

#[test]
fn a_tunnel_with_no_twin_is_unfinished() {
    let chase = Chase::new(&["M.CF"], 1, 1)
        .unwrap()
        .with_tiles(&[".3.."])
        .unwrap();
    assert_eq!(
        Puzzle::from(chase).solve().unwrap_err().to_string(),
        "the board has no twin for the tunnel on b1"
    );
}

#[test]
fn the_theseus_style_blank_takes_a_lure() {
    let blank = Chase {
        level: Level::fenced_blank(),
    };
    assert_eq!(blank.level.board.cats[0].mind, Mind::Across);
    assert!(solved(&blank).surprises() > Some(0));
}

/// The mouse is soon caught, on a board where it alone would have too many moves.
#[test]
fn a_small_chase_is_answered_though_its_board_with_no_cat_is_too_large() {
    let mut json = serde_json::json!({
        "grid": vec![".".repeat(64); 64], "tiles": vec![".".repeat(64); 64], "mouseJump": 64,
        "gates": [[[63, 62], [63, 63]]], "cheeses": "all",
        "cats": [{"at": [32, 32], "mind": "across", "jump": 64}],
    });
    let row = |col: usize, mark: char| format!("{}{mark}{}", ".".repeat(col), ".".repeat(63 - col));
    for cheese in 2..10 {
        json["grid"][cheese] = row(cheese + 1, 'F').into();
    }
    json["grid"][31] = row(30, 'M').into();
    json["tiles"][60] = row(5, 'K').into();
    let start = testing::solved(&json.to_string());
    assert_eq!(start.value().winner(), Some(Side::Second));
    assert_eq!(
        start.best_line().len() as u32,
        start.value().plies().unwrap()
    );
    let line = Line::best(start, &Control::default()).unwrap();
    let table = line.from.table::<LevelTable>().unwrap();
    assert!(
        table.alone().is_none(),
        "the reason is not worth that solve"
    );
}

#[test]
fn only_a_job_finds_out_why_the_mouse_loses() {
    let chase = Chase::new(&["M.#F", "..##"], 1, 1).unwrap();
    let start = solved(
        &chase
            .with_cats(&[(Cell::new(1, 1), Mind::Down, 1)])
            .unwrap(),
    );
    assert_eq!(start.obstacle(), None);
    assert!(start.table::<LevelTable>().unwrap().alone().is_none());
    start.find_obstacles(&Control::default()).unwrap();
    assert_eq!(start.obstacle().unwrap(), "the mouse is cut off");
}

#[test]
fn an_idle_fence_does_not_change_the_best_line() {
    let classic = Chase::new(&["M....#", ".....#", "..C..#", "....F#"], 1, 2).unwrap();
    let between_walls = [Cell::new(0, 5), Cell::new(1, 5)];
    let fenced = classic.clone().with_fences(&[between_walls]).unwrap();
    assert_eq!(solved(&fenced).best_line(), solved(&classic).best_line());
}

#[test]
fn a_cheese_that_cannot_be_reached_is_named() {
    let obstacle = |row, tiles| {
        let maze = Maze::new(&[row]).unwrap().with_tiles(&[tiles]).unwrap();
        let start = Puzzle::from(maze.with_all_cheeses(true).unwrap()).solve();
        let line = Line::best(start.unwrap(), &Control::default()).unwrap();
        line.from.obstacle().unwrap()
    };
    assert_eq!(
        obstacle("F.M.F", "...<."),
        "the cheese on e1 is out of reach"
    );
    assert_eq!(obstacle("F.M.F", ".<.>."), "no one way passes every cheese");
}

#[test]
fn sixteen_cheeses_and_six_cats_fit_a_position() {
    let rows = [
        format!("M{}", "F".repeat(16)),
        "#".repeat(17),
        ".".repeat(17),
    ];
    let cats = Vec::from_iter((0..6).map(|cat| (Cell::new(2, 3 * cat), Mind::Across, 1)));
    let chase = Chase::new(&rows, 1, 1).unwrap().with_cats(&cats).unwrap();
    assert_eq!(
        solved(&chase.with_all_cheeses(true)).value(),
        Value::Wins(Side::First, 31)
    );
}

#[test]
fn a_lost_game_says_why() {
    let ending = |level: &str, moves: &str| {
        let moves = moves.split(' ').map(|name| Move::named(name).unwrap());
        describe::ending(&Line::new(testing::solved(level), moves.collect()))
    };
    assert_eq!(
        ending("######\n# $@.#\n######", "c2"),
        "The crate on b2 can never reach a plate."
    );
    let pit = r#"{"grid":["..M."],"tiles":["O..P"],"crates":[[0,1]],"cats":[]}"#;
    assert_eq!(ending(pit, "b1"), "Too few crates are left for the plates.");
    let pit = r#"{"grid":["M.F"],"tiles":[".O."],"cats":[]}"#;
    assert_eq!(
        ending(pit, "b1"),
        "The mouse falls into the pit on b1 on move 1."
    );
}

#[test]
fn a_board_with_too_few_crates_is_unfinished() {
    let maze = Maze::new(&["M..."]).unwrap().with_tiles(&["..PP"]).unwrap();
    let puzzle = Puzzle::from(maze.with_crates(&[Cell::new(0, 1)]).unwrap());
    assert_eq!(
        puzzle.solve().unwrap_err().to_string(),
        "the board has no crate for 1 of its 2 plates"
    );
}

proptest! {
    #![proptest_config(testing::cases(15))]

    #[test]
    fn so_do_those_of_boards_that_are_about_crates(puzzle in testing::with_crates()) {
        assert_matches_reference(&puzzle);
    }
}

#[test]
fn a_walk_round_a_room_is_one_plan_with_no_difficulty() {
    let start = testing::solved(
        r#"{"grid":["M...","....","...F"],"tiles":["....",".H..","...."],"cats":[]}"#,
    );
    let measures = Measures::of(&start, &Control::default()).unwrap().unwrap();
    assert_eq!(
        (
            measures.difficulty.whole(),
            measures.decisions,
            measures.plans
        ),
        (0, 1, 1)
    );
    assert_eq!(start.surprises(), None);
}

#[test]
fn sokobans_fast_path_matches_the_reference() {
    for level in [
        "######\n#@   #\n# $$ #\n# .. #\n######",
        "#######\n#     #\n#+$#$.#\n#  *  #\n#     #\n#######",
    ] {
        let puzzle = &testing::read(level)[0].puzzle;
        assert!(puzzle.level().unwrap().rules().unwrap().is_sokoban());
        assert_matches_reference(puzzle);
    }
}
