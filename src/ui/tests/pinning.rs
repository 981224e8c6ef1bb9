//! The pinned line: drawing it, how it is judged, and building a level round it.

use super::*;

const RINK: &str = r#"{"grid": ["M.....", "......", "......", "......", "....F.", "......"],
    "tiles": ["~~~~~~", "~~~~~~", "~~~~~~", "~~~~~~", "~~~~~~", "~~~~~~"]}"#;

impl Window {
    fn pinned(&self) -> String {
        Vec::from_iter(
            self.editor()
                .document()
                .entry()
                .pinned()
                .iter()
                .map(Cell::to_string),
        )
        .join(" ")
    }
}

#[test]
fn a_pinned_line_is_judged_after_each_edit_and_leaves_the_lesson_alone() {
    let mut window = Window::with("M#F\n.#.\n...");
    window.click("Pin this one");
    window.assert_shows("Your line is the only way");
    assert!(!window.shows("no longer holds"));
    window.drag("b1");
    window.assert_shows("Your line is beaten by a shorter way");
    window.assert_shows("its pinned line no longer holds");
    window.click("Show the rival way");
    window.assert_shows("On move 1, b1 in place of a2 wins in 2 moves.");
    window.drag("b3");
    window.assert_shows("Your line is broken at move 3");
    window.keys(&[Key::I]);
    assert_eq!(
        (window.pinned(), window.editor().document().entry().lesson()),
        ("b1 c1".into(), String::new())
    );
}

#[test]
fn a_way_that_is_drawn_on_an_empty_rink_is_built() {
    let mut window = Window::with(RINK);
    window.click("Draw a solution");
    window.drag("a1 d1 d3 b3 b5 e5");
    assert_eq!(window.pinned(), "d1 d3 b3 b5 e5");
    window.assert_shows("Your line is broken at move 1");
    window.click("Make it the only way");
    window.0.get_by_label_contains("Board 1: ").hover();
    window.settle();
    window.assert_shows("With 5 changes, your line is the only way");
    window.0.get_by_label_contains("Board 1: ").click();
    window.settle();
    window.assert_shows("Your line is the only way");
    window.assert_shows("Solvable in 5 moves");
    assert!(!window.shows("Board 1: "));
    window.key(Modifiers::COMMAND, Key::Z);
    window.assert_shows("Your line is broken at move 1");
    window.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.pinned(), "");
}

#[test]
fn the_board_shows_the_pinned_line_among_walks_that_are_as_short() {
    let shown = |pinned: &str| {
        let window = Window::with(&format!(
            r#"{{"grid": ["M..", "..F"], "pinned": {pinned}}}"#
        ));
        let moves = window.editor().viewer.navigator().unwrap().moves();
        Vec::from_iter(moves.map(|play| play.to_string())).join(" ")
    };
    assert_eq!(shown("[[1,0],[1,1],[1,2]]"), "a2 b2 c2");
    assert_eq!(shown("[[0,1],[1,1],[1,2]]"), "b1 b2 c2");
    assert_eq!(shown("[[1,0],[0,0],[0,1]]"), shown("[]"));
}

#[test]
fn a_click_on_the_end_waits_and_a_right_click_takes_a_stop_back() {
    let mut window = Window::new();
    window.menu("Puzzle", "New Theseus-style chase");
    window.keys(&[Key::D]);
    for cell in ["a4", "a4", "c4"] {
        window.drag(cell);
    }
    assert_eq!(window.pinned(), "a4 a4 b4 c4");
    let point = window.point("f6");
    window.drag_through(PointerButton::Secondary, vec![point]);
    window.settle();
    assert_eq!(window.pinned(), "a4 a4 b4");
}

#[test]
fn the_line_follows_the_board_and_a_game_can_be_pinned() {
    let mut window = Window::with("M.\n.F");
    window.keys(&[Key::M, Key::ArrowDown, Key::ArrowRight]);
    window.click("Pin this game");
    window.keys(&[Key::M, Key::M, Key::X]);
    assert_eq!(window.pinned(), "b2 a2");
    window.keys(&[Key::Z]);
    window.assert_shows("Your line is the only way");
}

#[test]
fn what_if_marks_each_single_change_that_would_do() {
    let mut window = Window::with(
        r#"{"grid": ["M..", "...", "..F"], "tiles": ["~~~", "~~~", "~~~"], "pinned": [[0, 2], [2, 2]]}"#,
    );
    window.assert_shows("Your line is one of 2 plans");
    window.click("What if");
    let mends = [(1, 0), (2, 0), (2, 1)]
        .map(|(row, col)| crate::design::tidy::Site::Cell(Cell::new(row, col)));
    assert_eq!(window.editor().viewer.inspection.mends(), mends);
}

#[test]
fn four_turns_of_a_selection_bring_the_board_back() {
    let mut window = Window::with("M.#..\n.#.#.\n#.#.#\n##..F");
    let before = window.rows();
    window.keys(&[Key::S]);
    window.drag("b3 d3");
    for _ in 0..4 {
        window.keys(&[Key::Z]);
    }
    assert_eq!(window.rows(), before);
}

#[test]
fn a_selection_of_the_whole_board_turns_the_minds_of_its_cats() {
    let mut window = Window::new();
    window.menu("Puzzle", "New Theseus-style chase");
    let value = |window: &Window| window.editor().puzzle().solve().unwrap().value();
    let before = value(&window);
    window.keys(&[Key::S]);
    window.drag("a1 f6");
    window.keys(&[Key::Z]);
    assert_eq!(value(&window), before);
    assert_eq!(
        window.editor().puzzle().board().unwrap().cats[0].mind,
        crate::board::parts::Mind::Down
    );
    window.0.event(Event::Cut);
    window.settle();
    window.assert_shows("Cut 6 × 6 cells");
}

#[test]
fn a_key_can_be_dragged_onto_ice_and_is_named_when_it_falls_off() {
    let mut window = Window::with(r#"{"grid": ["MF..", "...."], "tiles": ["...~", "K..."]}"#);
    window.drag("a2 d1");
    assert_eq!(
        window.editor().puzzle().board().unwrap().tile_rows(),
        ["...K", "...."]
    );
    let (size, anchor) = (crate::base::grid::Size::new(2, 3), Cell::default());
    window
        .0
        .state_mut()
        .editor
        .transform(crate::editor::paint::transform::Transform::Resize { size, anchor });
    window.settle();
    window.assert_shows("1 key fell off the board");
}
