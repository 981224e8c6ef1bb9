//! The storyboard and the designer's answers.

use super::*;
use crate::editor::files::examples;

impl Window {
    fn with_clockwork(title: &str) -> Self {
        let mut window = Self::new();
        let pack = examples::clockwork().entries;
        window
            .0
            .state_mut()
            .editor
            .show_example(pack.iter().find(|entry| entry.title == title).unwrap());
        window.settle();
        window
    }

    fn ply(&self) -> usize {
        self.editor().viewer.navigator().unwrap().ply()
    }
}

#[test]
fn a_click_on_a_card_shows_its_picture_and_the_keys_step_a_move() {
    let mut window = Window::with_clockwork("The frozen yard");
    window.assert_shows("Solvable in 16 moves");
    window.assert_shows("Picture 1 of 2");
    window.click("Moves 8 to 16");
    window.assert_shows("Picture 2 of 2");
    window.keys(&[Key::ArrowRight]);
    window.assert_shows("Solvable in 8 moves");
    window.key(Modifiers::SHIFT, Key::ArrowLeft);
    assert_eq!(window.ply(), 14);
    window.keys(&[Key::ArrowLeft]);
    assert_eq!(window.ply(), 12);
}

#[test]
fn the_longest_level_fits_a_small_window_and_the_strip_follows_the_walk() {
    let mut window = Window::with_clockwork("The longest night");
    window.0.set_size([1024.0, 768.0].into());
    window.keys(&[Key::End]);
    window.wait(1.0);
    let cards = &window
        .editor()
        .viewer
        .navigator()
        .unwrap()
        .storyboard()
        .cards;
    let last = describe::span(cards[0].line.from.game(), cards[cards.len() - 1].plies());
    assert!(cards.len() >= 10 && last.ends_with("391"));
    assert!(
        window
            .0
            .ctx
            .content_rect()
            .contains_rect(window.0.get_by_label(&last).rect())
    );
}

#[test]
fn a_row_of_without_shows_that_solution_and_leaves_the_design_alone() {
    let mut window = Window::with_clockwork("The frozen yard");
    let design = window.editor().puzzle().clone();
    window.assert_shows("Without the ice: no solution");
    window.click("Without the cat: 9 moves");
    window.assert_shows("Solvable in 9 moves");
    window.drag("a1");
    window.assert_shows("Solvable in 16 moves");
    assert_eq!(*window.editor().puzzle(), design);
    window.keys(&[Key::A]);
    assert!(!window.shows("Without") && !window.shows("Picture") && !window.shows("Pin this one"));
}

#[test]
fn a_click_shows_where_two_plans_part() {
    let mut window =
        Window::with(r#"{"grid": ["M..", "...", "..F"], "tiles": ["~~~", "~~~", "~~~"]}"#);
    window.assert_shows("There are 2 plans that are as short.");
    window.click("Show where they part");
    window.assert_shows("On move 1, a3 in place of c1 wins in 2 moves.");
}

#[test]
fn painting_a_part_does_not_move_the_board() {
    let mut window = Window::with("M...F\n.....");
    let before = window.point("a1");
    window.click("Ice");
    window.drag("b1");
    assert_eq!(window.point("a1"), before);
}

#[test]
fn nothing_in_the_window_counts_plies() {
    let mut window = Window::new();
    for example in EXAMPLES.iter() {
        window.0.state_mut().editor.show_example(example);
        for key in [Key::ArrowRight, Key::O, Key::M, Key::M, Key::M] {
            window.keys(&[key]);
            assert!(
                ["plies", " ply", "Ply"]
                    .iter()
                    .all(|word| !window.shows(word)),
                "{}",
                example.title
            );
        }
    }
}
