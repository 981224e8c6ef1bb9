//! The general rules and solver: against the plain reference, against the bit sweep, and under symmetry.

use std::collections::HashSet;

use proptest::prelude::*;

use crate::base::control::Control;
use crate::board::Piece;
use crate::board::parts::Part;
use crate::games::chase::general::reference::Reference;
use crate::games::chase::general::table::GeneralTable;
use crate::games::chase::maps;
use crate::games::maps::Change;
use crate::games::setup::Complete;
use crate::{Cell, Chase, Entry, Mind, Position, Puzzle, Side, Value, testing};

fn solved(chase: &Chase) -> Position {
    Puzzle::from(chase.clone()).solve().unwrap()
}

fn reference(chase: &Chase) -> Reference {
    let json = crate::formats::json::write(&[&Entry::new("", chase.clone())]);
    Reference::new(&serde_json::from_str(&json).unwrap())
}

proptest! {
    #![proptest_config(testing::cases(150))]

    #[test]
    fn every_position_and_the_surprises_match_the_reference(chase in testing::general_chase(5)) {
        let chase = chase.with_turn_limit(60_000).unwrap();
        let (reference, start) = (reference(&chase), solved(&chase));
        prop_assert_eq!(start.surprises(), reference.surprises());
        let wins = reference.wins();
        let (mut open, mut seen) = (vec![(reference.start.clone(), start)], HashSet::new());
        while let Some((state, position)) = open.pop() {
            let win = wins.get(&state).map(|&(is_mouse, plies)| Value::Wins(Side::after((!is_mouse).into()), plies));
            prop_assert_eq!(position.without_clock().value(), win.unwrap_or(Value::OnTime), "{:?}", state);
            let moves = reference.moves(&state);
            prop_assert_eq!(position.moves().len(), moves.len());
            for ((row, col), next) in moves.into_iter().filter(|(_, next)| seen.insert(next.clone())) {
                open.push((next, position.play(crate::Move::To(Cell::new(row as u16, col as u16))).unwrap()));
            }
        }
    }

    #[test]
    fn on_a_classic_board_it_agrees_with_the_sweep(chase in testing::chase(8, 8)) {
        let general = Complete::new::<GeneralTable>(chase.general_rules()).solve(&Control::default()).unwrap();
        let classic = solved(&chase);
        prop_assert_eq!(general.surprises(), classic.surprises());
        let line = classic.best_line();
        prop_assert_eq!(&general.best_line(), &line);
        for ((a, _), (b, _)) in general.steps(line.iter().copied()).zip(classic.steps(line.iter().copied())) {
            prop_assert_eq!(a.moves(), b.moves());
        }
    }

    #[test]
    fn no_flip_or_turn_changes_a_value(chase in testing::general_chase(5)) {
        let answer = |start: Position| (start.value(), start.surprises(), Vec::from_iter(start.moves().iter().map(|choice| choice.value)));
        for board in chase.board.symmetries() {
            prop_assert_eq!(answer(solved(&chase.with_board(board))), answer(solved(&chase)));
        }
    }

    #[test]
    fn the_paths_of_a_move_join_up_and_a_later_position_is_a_puzzle(chase in testing::general_chase(5)) {
        let start = solved(&chase);
        for (position, play) in start.steps(start.best_line().into_iter()) {
            let mut placing = position.situation().placing();
            for beat in position.situation().beats(play) {
                for hop in &beat.hops {
                    prop_assert!(placing.runners().any(|runner| runner == (hop.piece, hop.from)));
                    prop_assert!(hop.from.row == hop.stop.row || hop.from.col == hop.stop.col);
                    prop_assert!(beat.after.runners().all(|(piece, cell)| piece != hop.piece || cell == hop.rest));
                }
                placing = beat.after;
            }
            prop_assert_eq!(placing, position.after(&[play]).situation().placing());
            if position.to_move() == Some(Side::First) {
                let rest = Puzzle::from(chase.clone()).starting_at(position.situation());
                prop_assert_eq!(rest.solve().unwrap().value(), position.value());
            }
        }
    }
}

proptest! {
    #![proptest_config(testing::cases(12))]

    #[test]
    fn each_place_of_a_map_is_the_value_of_a_legal_chase(chase in testing::general_chase(4)) {
        let control = &Control::default();
        for change in Part::all().map(Change::Part).chain(Piece::ALL.map(Change::Start)) {
            let counts = maps::surprises(&chase, change, control, |_| {}).unwrap();
            for (at, &value) in maps::map(&chase, change, control, |_| {}).unwrap().iter() {
                let changed = maps::changed(&chase, change, at).map(|chase| chase.checked().unwrap());
                let start = changed.and_then(|chase| Puzzle::from(chase).solve().ok());
                prop_assert_eq!(value, start.as_ref().map(Position::value), "{:?} {}", change, at);
                prop_assert_eq!(counts[at], start.as_ref().map(Position::surprises));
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
        refusal.contains("5,000,000 positions") && refusal.contains("take away a cat or a cheese"),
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
    let blank = Chase::fenced_blank();
    assert_eq!(blank.board.cats[0].mind, Mind::Across);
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
}

#[test]
fn an_idle_fence_does_not_change_the_best_line() {
    let classic = Chase::new(&["M....#", ".....#", "..C..#", "....F#"], 1, 2).unwrap();
    let between_walls = [Cell::new(0, 5), Cell::new(1, 5)];
    let fenced = classic.clone().with_fences(&[between_walls]).unwrap();
    assert_eq!(solved(&fenced).best_line(), solved(&classic).best_line());
}
