//! `build`, Tidy and Make this harder keep to what the designer meant.

use std::time::Duration;

use super::*;
use crate::design::generator::build::{Order, build};
use crate::design::generator::{Origin, Request, generate};
use crate::explain::inspect::Without;
use crate::explain::intended::{Intended, Standing, stops_of};
use crate::games::level::measures::Measures;
use crate::games::level::omission::Omission;
use crate::pack::Entry;

fn standing(puzzle: &Puzzle, stops: &[Cell]) -> Standing {
    Intended::of(stops, &puzzle.solve().unwrap(), &Control::default())
        .unwrap()
        .unwrap()
        .standing
}

fn measures(puzzle: &Puzzle) -> Option<Measures> {
    Measures::of(&puzzle.solve().unwrap(), &Control::default()).unwrap()
}

/// `None` unless it is a level that takes a move to win.
fn solution(puzzle: &Puzzle) -> Option<Vec<Cell>> {
    let start = puzzle
        .solve()
        .ok()
        .filter(|start| start.game().is_level() && start.moves_to_win() > Some(0))?;
    Some(stops_of(&start, start.best_line()))
}

const LURE: &str = r#"{"grid": [".....F", "......", "M.....", "......", "......", "......"], "mouseJump": 1,
    "cats": [{"at": [2, 5], "mind": "across", "jump": 2}],
    "pinned": [[3, 0], [4, 0], [4, 1], [4, 2], [3, 2], [2, 2], [1, 2], [0, 2], [0, 3], [0, 4], [0, 5]]}"#;

#[test]
fn a_bare_board_is_built_round_its_line_and_a_stray_edit_is_mended_by_one_change() {
    let mut entry = testing::read(LURE).remove(0);
    let mut order = Order::of(&entry).unwrap();
    order.time = Duration::from_secs(120);
    let offers = build(&order, &Control::default()).unwrap().unwrap();
    assert!(offers.is_sorted_by_key(|offer| offer.changed.len()));
    for offer in &offers {
        assert_eq!(
            standing(&offer.level.clone().into(), entry.pinned()),
            Standing::OnlyWay
        );
    }

    let mut strayed = offers[0].level.clone();
    strayed.board.edges.pop_first();
    entry.puzzle = strayed.into();
    assert_ne!(standing(&entry.puzzle, entry.pinned()), Standing::OnlyWay);
    let mends = build(&Order::of(&entry).unwrap(), &Control::default())
        .unwrap()
        .unwrap();
    assert!(mends.iter().all(|mend| mend.changed.len() == 1));
}

#[test]
fn locked_cells_are_spared_and_a_failure_says_what_stayed_open() {
    let mut entry =
        testing::read(r#"{"grid": ["M.F", "..."], "pinned": [[1, 0], [1, 1], [1, 2], [0, 2]]}"#)
            .remove(0);
    let level = entry.puzzle.level().unwrap().clone();
    entry.set_locked(crate::base::grid::CellSet::from_fn(
        level.board.size(),
        |cell| cell.row == 0,
    ));
    let mut order = Order::of(&entry).unwrap();
    order.time = Duration::from_millis(50);
    let why = build(&order, &Control::default()).unwrap().unwrap_err();
    assert!(
        why.ends_with("beaten by a shorter way. On move 1, b1 in place of a2 wins in 2 moves."),
        "{why}"
    );
}

#[test]
fn the_turn_limit_counts_for_a_pinned_line() {
    let entry =
        testing::read(r##"{"grid": ["M..F#C"], "catJump": 1, "mouseJump": 1, "turnLimit": 4}"##)
            .remove(0);
    let mut level = entry.puzzle.level().unwrap().clone();
    level.board.cats[0].mind = crate::board::parts::Mind::Across;
    let stops = [1, 2, 3].map(|col| Cell::new(0, col));
    assert_eq!(standing(&level.clone().into(), &stops), Standing::Broken(2));
    level.turn_limit = 5;
    assert_eq!(standing(&level.into(), &stops), Standing::OnlyWay);
}

proptest! {
    #![proptest_config(testing::cases(60))]

    #[test]
    fn tidying_keeps_the_solution_its_plans_its_difficulty_and_what_it_needs(puzzle in testing::general(5)) {
        let Some(stops) = solution(&puzzle) else { return Ok(()) };
        let tidied = tidy::tidy(&puzzle, &[], &Control::default()).unwrap();
        prop_assert_eq!(standing(&tidied, &stops), standing(&puzzle, &stops));
        let figures = |puzzle| measures(puzzle).map(|measures| (measures.plans, measures.difficulty));
        prop_assert_eq!(figures(&tidied), figures(&puzzle));
        let is_needed = |puzzle: &Puzzle, omission| Without::of(puzzle.level().unwrap(), omission, &Control::default()).unwrap() == Without::Lost;
        for omission in Omission::all(puzzle.board().unwrap()) {
            prop_assert!(!is_needed(&puzzle, omission) || is_needed(&tidied, omission));
        }
    }
}

#[test]
fn a_harder_level_has_one_plan_keeps_a_pinned_line_and_is_never_the_old_way_padded() {
    let mut found = [0, 0];
    for entry in crate::editor::files::examples::clockwork()
        .entries
        .iter()
        .take(3)
    {
        let (stops, before) = (
            solution(&entry.puzzle).unwrap(),
            measures(&entry.puzzle).unwrap(),
        );
        for is_pinned in [false, true] {
            let mut entry: Entry = entry.clone();
            entry
                .set_pinned(if is_pinned { stops.clone() } else { Vec::new() })
                .unwrap();
            let origin = Origin {
                solution: stops.clone().into(),
                ..Origin::of(&entry).unwrap()
            };
            let request = Request {
                count: 2,
                ..Request::harder(origin, before.difficulty.whole())
            };
            for harder in generate(&request, &Control::default(), |_| {})
                .unwrap()
                .entries(&request)
            {
                let (after, way) = (
                    measures(&harder.puzzle).unwrap(),
                    solution(&harder.puzzle).unwrap(),
                );
                assert!(after.plans == 1 && after.difficulty.whole() > before.difficulty.whole());
                assert!(
                    way.len() != stops.len() + 1
                        || !way.starts_with(&stops) && !way.ends_with(&stops)
                );
                assert!(
                    !is_pinned || standing(&harder.puzzle, harder.pinned()) == Standing::OnlyWay
                );
                found[usize::from(is_pinned)] += 1;
            }
        }
    }
    assert!(found.iter().all(|&count| count > 0), "{found:?}");
}
