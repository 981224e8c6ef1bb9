//! Designing a number game by hand.

use super::*;
use crate::{Numbers, Puzzle};

impl Window {
    fn game(&self) -> &Numbers {
        let Puzzle::Numbers(game) = self.editor().puzzle() else {
            panic!("it is no number game")
        };
        game
    }
}

const OWN_POOL: &str = r#"{"pool":[2,3,5],"desiredTotal":7}"#;

#[test]
fn cards_are_added_repeated_and_removed_on_the_cards_and_a_flip_is_marked() {
    let mut window = Window::with(OWN_POOL);
    window.assert_shows("Second player wins in 1 move");
    // Without the 5 the cards fall short, and with another the second player still wins.
    window.click("Remove 5: nobody wins");
    window.click("Add card");
    assert_eq!(window.game().pool, [2, 3, 4]);
    window.0.get_by_label_contains("Repeat 2").click();
    window.settle();
    assert_eq!(window.game().pool, [2, 2, 3, 4]);
}

#[test]
fn the_strip_takes_a_target_and_keeps_the_pool_which_has_no_map_of_1_to_n() {
    let mut window = Window::with(OWN_POOL);
    window.0.state_mut().editor.viewer.shows_chart = true;
    window.settle();
    assert!(!window.shows("Map of winners"));
    let map = window.editor().viewer.by_target().unwrap();
    for (cell, answer) in map.iter() {
        let game = Numbers::new(&[2, 3, 5], cell.col + 1).unwrap();
        let ((value, openings), start) = (answer.unwrap(), Puzzle::from(game).solve().unwrap());
        assert_eq!(
            (value.winner(), openings),
            (start.value().winner(), start.winning_moves().len() as u64)
        );
    }
    let strip = window.0.get_by_label("Winners by target").rect();
    window.drag_through(PointerButton::Primary, vec![strip.lerp_inside([0.35, 0.5])]);
    window.settle();
    assert_eq!(*window.game(), Numbers::new(&[2, 3, 5], 4).unwrap());
}

#[test]
fn the_target_is_dragged_along_the_track_in_one_undo() {
    let mut window = Window::with("maxChoosableInteger = 10, desiredTotal = 40");
    let handle = window.0.get_by_label("Target on the track").rect().center();
    window.drag_through(
        PointerButton::Primary,
        [0.0, 40.0, 80.0, 120.0]
            .map(|left| handle - egui::vec2(left, 0.0))
            .into(),
    );
    window.settle();
    assert!(
        (25..35).contains(&window.game().target),
        "{}",
        window.game().target
    );
    window.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.game().target, 40);
}
