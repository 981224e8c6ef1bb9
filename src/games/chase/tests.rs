use proptest::prelude::*;

use super::reference::Reference;
use super::*;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::{CellSet, Size};
use crate::solver::game::{Clock, Move, Side, Status, Value};
use crate::solver::rules::Rules;
use crate::solver::table::{Extent, Node, Table};
use crate::{Cell, Chase, testing};

fn solve(chase: &Chase) -> ClassicTable {
    testing::table(chase.level.arena().unwrap())
}

fn states(chase: &Chase) -> Vec<State> {
    let floor = || {
        chase
            .level
            .board
            .size()
            .cells()
            .filter(|&cell| !chase.level.board.walls.contains(cell))
    };
    let both_movers =
        |mouse, cat| [Side::First, Side::Second].map(|mover| State { mouse, cat, mover });
    floor()
        .flat_map(|mouse| floor().flat_map(move |cat| both_movers(mouse, cat)))
        .collect()
}

fn assert_matches_reference(chase: &Chase) {
    let table = solve(chase);
    let reference = Reference::solve(
        &chase.rows(),
        chase.cat_jump().into(),
        chase.mouse_jump().into(),
    );
    let number = |cell: Cell| usize::from(cell.row * chase.level.board.size().cols + cell.col);
    for state in states(chase) {
        let win = reference.win(
            [number(state.mouse), number(state.cat)],
            state.mover as usize,
        );
        let expected = win.map_or(Value::OnTime, |(winner, plies)| {
            Value::Wins(Side::after(winner as u32), plies)
        });
        assert_eq!(table.value(state, 0), expected, "{state:?}");
    }
}

proptest! {
    #![proptest_config(testing::cases(40))]

    #[test]
    fn the_whole_table_matches_the_reference(chase in testing::chase(18, 18)) {
        assert_matches_reference(&chase);
    }

    #[test]
    fn so_does_that_of_a_board_as_long_as_the_limit(wide in testing::chase(3, 64), tall in testing::chase(64, 3)) {
        assert_matches_reference(&wide);
        assert_matches_reference(&tall);
    }

    #[test]
    fn each_entry_is_the_best_of_its_successors(chase in testing::chase(10, 10), ply in 0..6_u32) {
        let table = &solve(&chase);
        for node in states(&chase).into_iter().map(|state| Node { table, state, ply, clock: Clock::new(Some(chase.level.turn_limit)) }) {
            if let Status::ToMove(_) = node.status() {
                prop_assert_eq!(node.value(), node.choices()[0].value, "{:?}", node.state);
            }
        }
    }

    #[test]
    fn an_opening_alone_has_the_same_moves_and_line(chases in prop::collection::vec(testing::chase(10, 10), 20)) {
        for puzzle in chases.into_iter().map(crate::Puzzle::from) {
            let complete = || puzzle.complete().unwrap();
            let starts = [complete().solve(&Control::default()), complete().solve_opening(&Control::default())];
            let [whole, opening] = starts.map(Result::unwrap).map(|start| (start.value(), start.moves(), start.best_line()));
            prop_assert_eq!(opening, whole);
        }
    }

    #[test]
    fn a_verdict_alone_agrees_with_the_table(chase in testing::chase(12, 12)) {
        let table = solve(&chase);
        let verdict = crate::Puzzle::from(chase.clone()).complete().unwrap().solve_for(Extent::Start, &Control::default()).map(|start| start.value());
        prop_assert_eq!(verdict, Ok(Clock::new(Some(chase.level.turn_limit)).value(table.value(table.rules().start(), 0), 0)));
    }
}

#[test]
fn the_mouse_wins_a_board_that_practice_sites_give_to_the_cat() {
    let start = testing::solved(r##"["C...#....",".........","#.....#..","..M.....F"] 2 5"##);
    assert_eq!(start.value(), Value::Wins(Side::First, 3));
}

#[test]
fn a_win_counts_only_within_the_turn_limit() {
    let value = |limit| {
        let chase = Chase::new(&["####F", "#C...", "M...."], 1, 2).unwrap();
        crate::Puzzle::from(chase.with_turn_limit(limit).unwrap())
            .solve()
            .unwrap()
            .value()
    };
    assert_eq!(
        [value(5), value(4)],
        [Value::Wins(Side::First, 5), Value::OnTime]
    );
}

#[test]
fn a_beaten_cat_still_closes_in() {
    let start = testing::solved(r#"["F....M......C"] 1 1"#);
    assert_eq!(start.best_line()[1], Move::To(Cell::new(0, 11)));
}

#[test]
fn a_cancelled_solve_gives_no_table() {
    let control = Control::default();
    control.cancel();
    let arena = Chase::new(&["M.C.F"], 1, 1).unwrap().level.arena().unwrap();
    assert_eq!(
        ClassicTable::new(arena.into(), Extent::Whole, &control).err(),
        Some(Cancelled)
    );
}

#[test]
fn boards_of_many_tiles_match_the_reference() {
    use rand::{RngExt, SeedableRng};
    let rng = &mut rand_chacha::ChaCha8Rng::seed_from_u64(1728);
    for (rows, cols, cat_jump, mouse_jump) in [(33, 41, 1, 2), (26, 26, 9, 11), (57, 64, 2, 3)] {
        let walls = CellSet::from_fn(Size::new(rows, cols), |_| {
            rng.random_bool(if rows > 50 { 0.38 } else { 0.2 })
        });
        let floor: Vec<_> = walls
            .size()
            .cells()
            .filter(|&cell| !walls.contains(cell))
            .collect();
        let [mouse, cheese, cat] = [0, floor.len() / 2, floor.len() - 1].map(|index| floor[index]);
        let rules = RuleSet {
            cat_jump,
            mouse_jump,
            ..RuleSet::default()
        };
        assert_matches_reference(&Chase {
            level: Arena {
                walls,
                mouse,
                cat,
                cheese,
                rules,
            }
            .into(),
        });
    }
}
