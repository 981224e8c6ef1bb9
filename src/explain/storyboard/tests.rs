use proptest::prelude::*;

use super::*;
use crate::base::control::Control;
use crate::explain::scene::Scene;
use crate::games::puzzle::Puzzle;
use crate::testing;

fn best(puzzle: &Puzzle) -> Arc<Line> {
    Line::best(puzzle.solve().unwrap(), &Control::default())
        .unwrap()
        .into()
}

fn told(level: &str) -> Vec<String> {
    let puzzle = &testing::read(level)[0].puzzle;
    let deeds = deeds(&best(puzzle), puzzle.board().unwrap());
    deeds.into_iter().map(|deed| deed.sentence).collect()
}

proptest! {
    #![proptest_config(testing::cases(150))]

    #[test]
    fn the_cards_hold_the_whole_line_in_order(puzzle in prop_oneof![testing::puzzle(), testing::with_crates()]) {
        let line = best(&puzzle);
        let cards = Storyboard::of(&line).cards;
        prop_assert!(cards.iter().flat_map(|card| &card.line.moves).eq(&line.moves));
        prop_assert!(cards.len() == 1 || cards.iter().all(|card| !card.line.moves.is_empty()));
    }

    #[test]
    fn only_a_scene_with_stuck_cats_is_shaded(puzzle in testing::general(5)) {
        let start = puzzle.solve().unwrap();
        if let Some(scene) = Scene::around(&start) {
            prop_assert!(puzzle.game().is_level() && puzzle.game().has_opponent());
            prop_assert!(scene.cells.len() > 1 && scene.cells.contains(start.cell_of(Side::First).unwrap()));
        }
    }
}

#[test]
fn every_bundled_solution_of_up_to_twelve_moves_is_one_card() {
    for pack in ["clockwork", "no-cats"] {
        for entry in testing::read_file(format!("saves/{pack}.ron")) {
            let line = best(&entry.puzzle);
            if line.from.moves_to_win() <= Some(12) {
                assert_eq!(Storyboard::of(&line).cards.len(), 1, "{}", entry.title);
            }
        }
    }
}

#[test]
fn a_long_way_that_never_meets_itself_is_one_card() {
    let level = r#"{"grid":["M.........","..........","F........."],"tiles":["..........","TTTTTTTTT.",".........."],"cats":[]}"#;
    let line = best(&testing::read(level)[0].puzzle);
    assert_eq!(
        (line.moves.len(), Storyboard::of(&line).cards.len()),
        (20, 1)
    );
}

#[test]
fn a_sentence_names_the_decision_and_its_effect() {
    assert_eq!(
        told(r#"{"grid":["M...F"],"tiles":[".K..."],"gates":[[[0,3],[0,4]]],"cats":[]}"#),
        ["Press the key on b1, so that the gates open."]
    );
    assert_eq!(
        told("#######\n#@$  .#\n#######"),
        ["Push the crate from c2 onto the plate on f2."]
    );
    assert_eq!(
        told(r#"{"grid":["M...F"],"tiles":["..O.."],"crates":[[0,1]],"cats":[]}"#),
        ["Push the crate from b1 into the pit on c1."]
    );
    assert!(told(r#"{"grid":["M...F"],"tiles":[".~~.."],"cats":[]}"#).is_empty());
}
