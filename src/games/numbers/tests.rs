use std::collections::HashSet;

use proptest::prelude::*;

use super::reference::Reference;
use super::subsets::Detail;
use super::*;
use crate::base::control::Control;
use crate::solver::game::{Move, Side, Status, Value};
use crate::solver::rules::Rules;
use crate::solver::table::{Node, Table};
use crate::{Puzzle, testing};

/// Visits every position that play can reach and in which the game goes on.
fn for_each_position(table: &NumbersTable, mut visit: impl FnMut(&Node<NumbersTable>)) {
    let (mut seen, mut stack) = (
        HashSet::new(),
        vec![Node {
            clock: crate::solver::game::Clock::new(None),
            table,
            state: table.rules().start(),
            ply: 0,
        }],
    );
    while let Some(node) = stack.pop() {
        if matches!(node.status(), Status::ToMove(_)) && seen.insert((node.state, node.ply % 2)) {
            visit(&node);
            table
                .rules()
                .for_each_move(node.state, |play| stack.push(node.after(play)));
        }
    }
}

proptest! {
    #![proptest_config(testing::cases(80))]

    /// Sixteen cards cross the bits of a word, the words of a page, and pages.
    #[test]
    fn the_whole_table_matches_the_reference(game in testing::numbers(16)) {
        let mut reference = Reference::new(&game.pool, game.target, game.overshoot == Overshoot::Wins, game.reuse);
        let [plies, winners] =
            [Detail::Plies, Detail::Winners].map(|detail| NumbersTable::new(game.clone().into(), detail, crate::solver::table::Extent::Whole, &Control::default()).unwrap());
        for_each_position(&plies, |node| {
            let mover = Side::after(node.ply);
            let expected = reference.solve(node.state.taken, node.state.total).map_or(Value::Nobody, |(wins, plies)| {
                Value::Wins(if wins { mover } else { mover.other() }, plies.into())
            });
            assert_eq!(node.value(), expected, "{:?}", node.state);
            assert_eq!(winners.value(node.state, node.ply).winner(), expected.winner());
        });
    }

    #[test]
    fn each_entry_is_the_best_of_its_successors(game in testing::numbers(13)) {
        let table: NumbersTable = testing::table(game.clone());
        for_each_position(&table, |node| assert_eq!(node.value(), node.choices()[0].value, "{:?}", node.state));
    }
}

fn start(highest: u16, target: u16) -> crate::Position {
    Puzzle::from(Numbers::up_to(highest, target).unwrap())
        .solve()
        .unwrap()
}

#[test]
fn two_answers_that_practice_sites_get_wrong() {
    assert_eq!(start(10, 11).value().winner(), Some(Side::Second));
    assert_eq!(start(4, 6).winning_moves(), [Move::Pick(1)]);
}

#[test]
fn the_first_pick_reaches_a_target_of_zero_and_nobody_one_past_the_sum() {
    assert_eq!(
        [start(3, 0).value(), start(3, 7).value()],
        [Value::Wins(Side::First, 1), Value::Nobody]
    );
}

#[test]
fn thirty_two_numbers_with_a_small_target_have_their_plies_counted() {
    assert_eq!(start(32, 40).value(), Value::Wins(Side::First, 3));
}

/// From 25 cards on, one level has enough pages to be shared among threads.
#[test]
fn the_parallel_sweep_matches_the_reference() {
    use rand::seq::IndexedRandom;
    let rng = &mut <rand_chacha::ChaCha8Rng as rand::SeedableRng>::seed_from_u64(464);
    let game = Numbers::up_to(25, 230).unwrap();
    let (table, mut reference) = (
        testing::table::<NumbersTable>(game.clone()),
        Reference::new(&game.pool, game.target, true, false),
    );
    let mut compared = 0;
    for _ in 0..20 {
        let mut node = Node {
            clock: crate::solver::game::Clock::new(None),
            table: &table,
            state: game.start(),
            ply: 0,
        };
        while let Status::ToMove(mover) = node.status() {
            // The reference is too slow for the first plies.
            if node.ply >= 7 {
                let (wins, plies) = reference.solve(node.state.taken, node.state.total).unwrap();
                assert_eq!(
                    node.value(),
                    Value::Wins(if wins { mover } else { mover.other() }, plies.into())
                );
                compared += 1;
            }
            node = node.after(node.choices().choose(rng).unwrap().play);
        }
    }
    assert!(compared > 100);
}

#[test]
fn an_opening_that_drops_its_endgames_plays_as_the_whole_table_does() {
    for (target, overshoot) in [(300, Overshoot::Wins), (301, Overshoot::Loses)] {
        let puzzle = crate::Puzzle::from(
            Numbers::up_to(28, target)
                .unwrap()
                .with_overshoot(overshoot),
        );
        let (whole, opening) = (
            puzzle.solve().unwrap(),
            puzzle
                .complete()
                .unwrap()
                .solve_opening(&Control::default())
                .unwrap(),
        );
        assert_eq!(
            (
                opening.value().plies(),
                opening.moves(),
                opening.best_line()
            ),
            (None, whole.moves(), whole.best_line())
        );
    }
}

#[test]
fn a_pick_that_passes_the_target_is_none_of_the_winners_moves() {
    use crate::explain::describe::standing;
    let verdict = |target| {
        let game = crate::Numbers::new(&[2], target).unwrap().with_reuse(true);
        standing(
            &crate::Puzzle::from(game.with_overshoot(crate::Overshoot::Loses))
                .solve()
                .unwrap(),
        )
    };
    assert_eq!(verdict(5), "Second player wins in 1 move");
    assert_eq!(verdict(4), "Second player wins in 1 move");
    assert_eq!(verdict(1), "Second player wins");
}
