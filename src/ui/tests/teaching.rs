use super::*;

fn teach(text: &str) -> Window {
    let mut window = Window::with(text);
    window.click("Teach");
    window
}

fn lesson(window: &Window) -> String {
    window.editor().document().entry().lesson()
}

#[test]
fn a_lesson_is_written_by_clicking_and_undone_step_by_step() {
    let mut window = teach(RACE);
    window.drag("b3");
    window.keys(&[Key::W, Key::ArrowLeft]);
    window.click("Ply 1, c3: Mouse wins in 5 plies");
    window.keys(&[Key::G, Key::V, Key::C]);
    window.0.event(Event::Text("Far } enough".into()));
    window.keys(&[Key::Escape]);
    window.start_drag(PointerButton::Secondary, "c3 e3");
    window.settle();
    assert_eq!(lesson(&window), r"c3! {Far \} enough [%cal Gc3e3]} (b3?)");
    window.click("Move b3?");
    window.keys(&[Key::Delete]);
    assert!(!lesson(&window).contains("b3"));
    (0..8).for_each(|_| window.key(Modifiers::COMMAND, Key::Z));
    assert_eq!(
        (lesson(&window).as_str(), window.rows().as_str()),
        ("", "####F #C... M....")
    );
}

#[test]
fn a_lesson_turns_with_the_board_and_outlives_an_edit() {
    let mut window = teach(RACE);
    window.drag("c3");
    window.keys(&[Key::G]);
    window.click("Design");
    window.keys(&[Key::Y]);
    assert_eq!(lesson(&window), "c1!");
    window.drag("d1 e1 e2");
    window.click("Teach");
    window.assert_shows("Move c1!: marked as good, but it does not win");
    window.click("Design");
    window.drag("b1");
    window.click("Teach");
    window.click("Move c1!: not legal on this board");
    window.click("Hide answers");
    assert!(!window.shows("Move c1"));
}

#[test]
fn lines_that_were_tried_stay_and_can_be_kept() {
    let mut window = Window::with(RACE);
    window.click("Play");
    window.drag("b3");
    window.keys(&[Key::Backspace]);
    window.drag("c3");
    window.keys(&[Key::PageUp, Key::PageDown]);
    window.click("Move b3");
    window.click("Keep as a variation");
    assert!(window.shows("Move c3") && lesson(&window).starts_with("b3"));
}

#[test]
fn a_draft_is_presented_and_its_question_hides_the_values() {
    let mut window = teach(LURE);
    window.click("Draft a lesson");
    let drafted = lesson(&window);
    assert!(
        drafted.contains("f5! {") && drafted.contains("(f4? {The natural move fails to d4"),
        "{drafted}"
    );
    window.keys(&[Key::F5]);
    assert!(window.shows("Which move should the mouse make?") && !window.shows("File"));
    assert!(!window.shows("wins"));
    window.drag("f3");
    window.assert_shows("Cat wins in 11 plies");
    window.keys(&[Key::PageDown, Key::PageDown]);
    window.assert_shows("f5!");
    window.keys(&[Key::PageUp, Key::PageUp]);
    window.assert_shows("Race to 38");
    window.keys(&[Key::Escape, Key::PageDown]);
    assert!(window.shows("File") && lesson(&window) == drafted);
}

#[test]
fn a_small_tree_is_coloured_from_its_leaves_back() {
    let mut window = teach("canIWin(4, 6)");
    window.click("Whole");
    window.click("Colour a step");
    assert!(window.shows("After 4 2: second player wins") && window.shows("After 4: not coloured"));
    (0..3).for_each(|_| window.click("Colour a step"));
    window.assert_shows("The start: first player wins");
    let race = crate::testing::solved(r#"{"pool":[1,2,3],"desiredTotal":10,"reuse":true}"#);
    assert_eq!(crate::picture::cards::winning_totals(&race), [2, 6, 10]);
}

#[test]
fn a_row_that_slides_under_a_still_pointer_is_not_previewed() {
    let mut window = Window::with(RACE);
    let row = window
        .0
        .get_by_label("c3: Mouse wins in 5 plies")
        .rect()
        .center();
    let button = |pressed| Event::PointerButton {
        pos: row,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    window.0.hover_at(row);
    [true, false]
        .into_iter()
        .for_each(|pressed| window.0.event(button(pressed)));
    window.settle();
    assert!(window.shows("CAT TO MOVE") && !window.shows("After "));
}
