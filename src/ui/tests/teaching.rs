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
    window.click("Move 1, c3: Mouse wins in 3 moves");
    assert_eq!(lesson(&window), "b3?", "looking edits nothing");
    window.click("Keep as a variation");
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
    assert!(!window.shows("wins in"));
    window.assert_shows("lines from here");
    window.drag("f3");
    assert!(!window.shows("wins in"));
    window.keys(&[Key::A]);
    window.assert_shows("Cat wins in 6 moves");
    window.click("Guess again");
    assert!(window.shows("Which move should the mouse make?") && !window.shows("wins in"));
    window.drag("f4");
    window.keys(&[Key::End, Key::ArrowRight]);
    window.assert_shows("Mouse to f5: well found");
    window.keys(&[Key::F5, Key::B]);
    assert!(!window.shows("File") && !window.shows("Mouse to f5"));
    window.keys(&[Key::PageDown]);
    window.assert_shows("Mouse to f5: well found");
    window.keys(&[Key::Escape, Key::PageDown]);
    assert!(window.shows("File") && lesson(&window) == drafted);
}

#[test]
fn a_question_never_shows_its_answer() {
    let answers = ["wins in", "Only ", "loses", " ply", "plies"];
    for puzzle in [LURE, "canIWin(7, 16)"] {
        let mut window = teach(puzzle);
        window.click("Draft a lesson");
        window.click("Play");
        assert!(!window.shows("wins in"), "{puzzle}");
        window.keys(&[Key::F5]);
        let (shown, mut questions) = (window.editor().document().selected(), 0);
        while window.editor().document().selected() == shown && !window.shows("reaches the") {
            if window.editor().viewer.is_asking() {
                questions += 1;
                assert!(
                    answers.iter().all(|answer| !window.shows(answer)),
                    "{puzzle}"
                );
                assert_eq!(
                    window.editor().viewer.shown_overlay(),
                    crate::games::maps::Overlay::Off
                );
                // Values that are asked for here must be gone again at the next question.
                window.keys(&[Key::A]);
                window.assert_shows("wins in");
            }
            window.keys(&[Key::PageDown]);
        }
        assert!(questions > 0, "{puzzle}");
    }
}

#[test]
fn a_quiz_keeps_its_answer_in_present_on_the_page_and_in_print() {
    use crate::export::{Booklet, Format, Options, booklet, render};
    let mut window = teach("canIWin(4, 6)");
    for (field, text) in [
        ("Question", "Which totals [of 6] are safe?"),
        ("Answer", "Only one."),
    ] {
        window.0.get_by_label(field).focus();
        window.settle();
        window.0.event(Event::Text(text.into()));
        window.settle();
    }
    assert_eq!(
        lesson(&window),
        "{Only one. [%quiz Which totals (of 6) are safe?]}"
    );
    window.keys(&[Key::Escape, Key::F5]);
    assert!(window.shows("are safe?") && !window.shows("Only one."));
    window.keys(&[Key::PageDown]);
    window.assert_shows("Only one.");
    assert!(!window.shows("wins in"));

    let (pack, control) = ([window.editor().document().entry()], Default::default());
    let booklet = Booklet {
        is_worksheet: true,
        key: booklet::Key::Without,
        ..Booklet::default()
    };
    let options = Options {
        booklet,
        ..Options::default()
    };
    let sheet = booklet::pages(&pack, &options, &mut Vec::new(), &control)
        .unwrap()
        .svgs
        .concat();
    assert!(sheet.contains("are safe?") && !sheet.contains("Only one."));
    let page =
        String::from_utf8(render(&pack, Format::Html, &options, &control).unwrap().0).unwrap();
    assert!(
        page.contains(r#""quiz":"Which totals (of 6) are safe?""#)
            && page.contains(r#""prose":"Only one.""#)
    );
}

#[test]
fn a_clicker_goes_through_the_variations_and_then_the_main_line() {
    let mut window = teach(
        r#"{"pool":[1,2,3,4],"desiredTotal":6,"lesson":"1 {Main} (4 {Big} 2 {Over}) (2 {Small})"}"#,
    );
    window.keys(&[Key::F5]);
    for comment in ["Big", "Over", "Small", "Main"] {
        window.keys(&[Key::PageDown]);
        window.assert_shows(comment);
    }
}

#[test]
fn a_guess_skips_no_variation_and_the_clicker_goes_back_and_through_the_tree() {
    let puzzle = r#"{"pool":[1,2,3,4],"desiredTotal":6,"lesson":"{[%ask]} 4? {Big} (2? {Small}) (1! {Best})"}"#;
    let mut window = teach(&format!(
        "{puzzle}\n{}",
        r#"{"title":"Second","maze":[[1,9]]}"#
    ));
    window.keys(&[Key::F5]);
    window.0.state_mut().editor.choose(crate::Move::Pick(3));
    window.settle();
    for comment in ["Big", "Small", "Best", "Start from the ends."] {
        window.keys(&[Key::PageDown]);
        window.assert_shows(comment);
    }
    let levels = window
        .editor()
        .viewer
        .navigator()
        .unwrap()
        .game_tree()
        .levels();
    (0..=levels).for_each(|_| window.keys(&[Key::PageDown]));
    assert_eq!(window.editor().document().entry().title, "Second");
    for comment in [
        "Best",
        "Small",
        "Big",
        "picks 3",
        "The lesson has 3 lines from here.",
    ] {
        window.keys(&[Key::PageUp]);
        window.assert_shows(comment);
    }
    window.keys(&[Key::ArrowRight]);
    window.assert_shows("Best");
}

#[test]
fn teach_points_out_a_question_with_no_answer_and_a_mistake_that_is_none() {
    let window = teach(r#"{"pool":[1,2,3,4],"desiredTotal":6,"lesson":"1? {[%ask Now what?]}"}"#);
    window.assert_shows("Move +1? = 1: marked as a mistake, but it wins as fast as any");
    window.assert_shows("Now what? It has no answer yet");
}

#[test]
fn an_authors_question_takes_the_place_of_the_stock_one() {
    let mut window = teach(LURE);
    window.keys(&[Key::Q, Key::C]);
    window
        .0
        .event(Event::Text("Can it draw the cat out?".into()));
    window.keys(&[Key::Escape, Key::F5]);
    assert!(
        window.shows("draw the cat out?")
            && !window.shows("Which move")
            && !window.shows("wins in")
    );
}

#[test]
fn a_large_games_tree_starts_at_the_position_on_show() {
    let mut window = teach(LURE);
    window.click("Whole");
    window.assert_shows("ahead from here");
    window.assert_shows("f3 c4, Mouse to move");
}

#[test]
fn a_small_tree_is_coloured_from_its_leaves_back() {
    let mut window = teach("canIWin(4, 6)");
    window.click("Whole");
    window.click("Colour a step");
    assert!(
        window.shows("2+4=6, over: second player wins")
            && window.shows("4, Second to move: not coloured")
    );
    window.click("2+4=6, over: second player wins");
    assert_eq!(lesson(&window), "");
    window.keys(&[Key::F5, Key::F6]);
    window.keys(&[Key::PageDown; 3]);
    window.assert_shows("0, First to move: not coloured");
    window.keys(&[Key::PageDown]);
    window.assert_shows("0, First to move: first player wins");
    let race = crate::testing::solved(r#"{"pool":[1,2,3],"desiredTotal":10,"reuse":true}"#);
    assert_eq!(crate::picture::cards::winning_totals(&race), [2, 6, 10]);
}

#[test]
fn a_row_that_slides_under_a_still_pointer_is_not_previewed() {
    let mut window = Window::with(RACE);
    let row = window
        .0
        .get_by_label("c3: Mouse wins in 3 moves")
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
    assert!(window.shows("CAT: EVERY MOVE") && !window.shows("After "));
}
