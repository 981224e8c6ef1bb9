use super::*;

const FOUR_TO_SIX: &str = "maxChoosableInteger = 4, desiredTotal = 6";

fn game(text: &str) -> Window {
    let mut window = Window::with(text);
    window.click("Play");
    window
}

fn ply(window: &Window) -> usize {
    window.editor().viewer.navigator().unwrap().ply()
}

#[test]
fn playback_shows_each_position_for_the_side_that_moves() {
    let mut window = Window::with(RACE);
    window.keys(&[Key::ArrowRight]);
    window.assert_shows("CAT: EVERY MOVE");
    window.assert_shows("in 2 moves");
    window.click("Play or pause");
    window.wait(3.0);
    window.assert_shows("The mouse reaches the cheese on move 3.");
    window.keys(&[Key::Home]);
    window.keys(&[Key::ArrowRight]);
    assert_eq!(
        (ply(&window), window.rows()),
        (1, "####F #C... M....".into())
    );
}

#[test]
fn pointing_at_a_move_says_why_it_loses() {
    let mut window = Window::with(RACE);
    window.0.hover_at(window.point("b3"));
    window.settle();
    window.assert_shows("After b3: the mouse is caught on b3 on move 1.");
    window.paste(FOUR_TO_SIX);
    window.0.get_by_label("Card 4").hover();
    window.settle();
    window.assert_shows("After picking 4: the second player reaches the target with 2 on move 1.");
}

#[test]
fn a_blockade_and_a_short_clock_are_told_apart() {
    let mut window = Window::new();
    window.click("Blockade: Cat holds out");
    window.assert_shows("Play goes in circles while the cat guards a5");
    window.0.hover_at(window.point("a6"));
    window.settle();
    window.assert_shows("After a6: the cat blocks the way for ever from a5.");
    window.paste(&format!("turnLimit = 4, {RACE}"));
    window.assert_shows("the mouse would need 3 moves");
}

#[test]
fn a_chase_is_blundered_taken_back_and_won() {
    let mut window = game(RACE);
    window.drag("b3");
    window.wait(1.0);
    window.assert_shows("The mouse is caught on b3 on move 1.");
    window.assert_shows("On move 1, b3 threw the win away: c3 would have won.");
    window.click("Take back");
    assert_eq!(ply(&window), 0);
    for cell in ["c3", "e3", "e1"] {
        window.drag(cell);
        window.wait(1.0);
    }
    window.assert_shows("The mouse reaches the cheese on move 3.");
    assert!(!window.shows("mistake") && window.rows() == "####F #C... M....");
}

#[test]
fn a_number_game_is_blundered_taken_back_and_won() {
    let mut window = game(FOUR_TO_SIX);
    window.click("Card 4");
    window.wait(1.0);
    window.assert_shows("Second player wins");
    window.assert_shows("Move 1, first: 4, a mistake");
    window.keys(&[Key::Backspace]);
    window.click("Card 1");
    window.wait(1.0);
    window.keys(&[Key::H]);
    let hint = window
        .editor()
        .viewer
        .navigator()
        .unwrap()
        .here
        .hint
        .unwrap();
    window.assert_shows(&format!("Hint: {hint}"));
    window.click(&format!("Card {hint}"));
    window.assert_shows("The first player reaches the target");
}

#[test]
fn a_slower_win_is_no_mistake() {
    let mut window = game("catJump = 1, mouseJump = 4\nM.C...F");
    window.keys(&[Key::Enter, Key::Enter]);
    window.assert_shows("Move 1, mouse: stay");
    assert!(!window.shows("mistake"));
}

#[test]
fn a_maze_is_walked_with_the_arrows() {
    let mut window = game("1 1 1\n1 0 9");
    window.keys(&[Key::ArrowDown, Key::ArrowRight]);
    assert!(!window.shows("shortest way"));
    window.keys(&[Key::A]);
    window.assert_shows("On move 1, a2 left the shortest way: b1 kept to it.");
    window.keys(&[
        Key::ArrowUp,
        Key::ArrowRight,
        Key::ArrowRight,
        Key::ArrowDown,
    ]);
    window.assert_shows("The mouse reaches the cheese on move 5.");
}

#[test]
fn undo_in_a_game_takes_back_a_move_and_leaves_the_design() {
    let mut window = Window::with("S...\n...E");
    window.drag("d1");
    window.click("Play");
    window.keys(&[Key::ArrowDown, Key::ArrowRight]);
    for plies in [1, 0, 0] {
        window.key(Modifiers::COMMAND, Key::Z);
        assert_eq!((ply(&window), &*window.rows()), (plies, "M..# ...F"));
    }
    window.click("Design");
    window.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.rows(), "M... ...F");
}

#[test]
fn a_step_into_a_pit_is_no_detour() {
    let mut window = game(r#"{"grid": ["M.F", "..."], "cats": [], "tiles": ["...", "O.."]}"#);
    window.keys(&[Key::ArrowDown]);
    window.assert_shows("On move 1, a2 threw the win away: b1 would have won.");
}

#[test]
fn the_computer_can_take_both_sides() {
    let mut window = game(RACE);
    window
        .0
        .get_all_by_label("Computer")
        .next()
        .unwrap()
        .click();
    window.wait(3.0);
    window.assert_shows("The mouse reaches the cheese on move 3.");
}

#[test]
fn one_switch_hides_every_answer() {
    let mut window = Window::new();
    window.click("Hide answers");
    window.0.get_by_label("Play a1").hover();
    window.settle();
    for answer in [
        "wins", "in 6", "in 4", "5 moves", "Scene", "Move 1", "After a1",
    ] {
        assert!(!window.shows(answer), "{answer}");
    }
    window.click("Play a1");
    assert!(
        window.shows("Move 1, mouse: a1")
            && !window.shows("mistake")
            && !window.shows("Move 1, cat")
    );
}

#[test]
fn a_position_becomes_a_puzzle_of_its_own() {
    let mut window = Window::with(RACE);
    window.keys(&[Key::ArrowRight, Key::U]);
    window.assert_shows("A puzzle starts with the mouse to move");
    assert_eq!(
        window.editor().document().items().len(),
        5,
        "the cat is to move"
    );
    window.keys(&[Key::ArrowRight, Key::U]);
    window.assert_shows("(after 1 move): Mouse in 2");
}

#[test]
fn enter_after_a_hint_plays_the_hint() {
    let mut window = game(RACE);
    window.keys(&[Key::ArrowRight, Key::H, Key::Enter]);
    window.assert_shows("Move 1, mouse: c3");
    let mut window = game(FOUR_TO_SIX);
    window.keys(&[Key::H, Key::Enter]);
    window.assert_shows("Move 1, first: 1");
}

#[test]
fn a_mouse_that_is_walled_in_is_not_said_to_be_blocked_by_the_cat() {
    let mut window = Window::with("M.#.C#F");
    window.assert_shows("walls cut the mouse off");
    assert!(!window.shows("guards"));
    window.paste("M##C##F");
    window.click("What if");
    window.assert_shows("No single wall");
}

#[test]
fn each_campaign_is_won_by_its_hints_and_each_win_offers_the_next() {
    ["The campaign", "The clockwork campaign", "No cats"]
        .into_iter()
        .for_each(win_each_puzzle);
}

fn win_each_puzzle(campaign: &str) {
    let mut window = Window::new();
    window.menu("Examples", campaign);
    window.click("Play");
    window.0.state_mut().editor.viewer.play.speed = 100.0;
    for index in 0..window.editor().document().items().len() {
        if index > 0 {
            window.click("Next puzzle");
        }
        while window
            .editor()
            .viewer
            .navigator()
            .unwrap()
            .here
            .position
            .to_move()
            .is_some()
        {
            window.0.key_press(Key::H);
            window.0.step();
            let hint = window
                .editor()
                .viewer
                .navigator()
                .unwrap()
                .here
                .hint
                .expect("a hint");
            window.0.state_mut().editor.choose(hint);
            window.0.run_steps(3);
        }
        window.settle();
        window.assert_shows(", solved");
        assert!(
            window
                .editor()
                .is_solved(window.editor().document().item().id),
            "{index}"
        );
    }
    window.assert_shows("That was the last puzzle");
}
