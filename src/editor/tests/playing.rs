//! The computer's play, and positions taken from a line.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::base::control::Control;
use crate::editor::view::navigator;
use crate::{Side, testing};

proptest! {
    #![proptest_config(testing::cases(150))]

    #[test]
    fn the_computer_never_lets_a_win_go(puzzle in testing::puzzle(), luck in vec(any::<Index>(), 64)) {
        let mut position = puzzle.solve().unwrap();
        let (value, mut luck) = (position.value(), luck.iter().cycle());
        let Some(winner) = value.winner() else { return Ok(()) };
        while let Some(mover) = position.to_move() {
            let mut at_random = || luck.next().unwrap().get(&position.moves()).play;
            let play = if mover == winner { position.toughest_move().unwrap() } else { at_random() };
            position = position.play(play).unwrap();
        }
        prop_assert_eq!(position.value().winner(), Some(winner));
        prop_assert!(value.plies().is_none_or(|plies| position.ply() <= plies));
    }

    #[test]
    fn a_lost_computer_holds_out_longest_and_leaves_the_fewest_winning_replies(puzzle in testing::puzzle()) {
        let start = puzzle.solve().unwrap();
        if start.value().winner() == Some(Side::Second) && start.to_move().is_some() {
            let replies = |play| start.play(play).unwrap().winning_moves().len();
            let slowest = start.moves().into_iter().filter(|choice| choice.value == start.value());
            let slowest: Vec<_> = slowest.map(|choice| choice.play).collect();
            let chosen = start.toughest_move().unwrap();
            prop_assert!(slowest.contains(&chosen) && slowest.iter().all(|&other| replies(chosen) <= replies(other)));
        }
    }

    #[test]
    fn a_position_made_into_a_puzzle_keeps_its_value(puzzle in testing::puzzle()) {
        let best = crate::solver::line::Line::best(puzzle.solve().unwrap(), &Control::default()).unwrap();
        let mut navigator = navigator::Navigator::new(best.into(), false);
        navigator.seek(2);
        if let Some(puzzle) = navigator.as_puzzle(&puzzle) {
            prop_assert_eq!(puzzle.solve().unwrap().value(), navigator.here.position.value());
        }
    }
}
