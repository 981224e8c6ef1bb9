use super::*;
use crate::editor::view::analysis::Solution;
use crate::games::maps::Map;
use crate::{Numbers, Overshoot, Puzzle};

#[test]
fn painting_changes_the_verdict_and_one_undo_takes_a_stroke_back() {
    let mut window = Window::with(RACE);
    window.assert_shows("Mouse wins in 3 moves");
    window.drag("b3 e3");
    assert_eq!(window.rows(), "####F #C... M####");
    window.assert_shows("Cat wins");
    window.key(Modifiers::COMMAND, Key::Z);
    window.assert_shows("Mouse wins in 3 moves");
    window.key(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(window.rows(), "####F #C... M####");
}

#[test]
fn a_piece_is_dragged_and_an_unfinished_board_says_what_it_lacks() {
    let mut window = Window::with(RACE);
    window.drag("a3 b3 c3");
    window.start_drag(PointerButton::Secondary, "e1 b1 b2");
    window.settle();
    assert_eq!(window.rows(), "#.... #.... ..M..");
    window.assert_shows("The board has no cheese yet.");
    window.click("Clever cat");
    window.drag("a3");
    window.assert_shows("The board has no cheese yet.");
}

#[test]
fn an_edit_during_a_solve_replaces_it_and_no_stale_verdict_shows() {
    let rows = format!(
        "MF{}\n{}{}C",
        ".".repeat(62),
        format!("{}\n", ".".repeat(64)).repeat(62),
        ".".repeat(63)
    );
    let mut window = Window::new();
    window.keys(&[Key::A]);
    window.paste(&rows);
    window.0.state_mut().editor.viewer.toggle_answers();
    window.0.step();
    window.assert_shows("Mouse wins in 1 move");
    let serial = window.editor().viewer.serial();
    window.start_drag(PointerButton::Primary, "b1 f1");
    assert!(!window.shows("Mouse wins in 1 move"));
    window.start_drag(PointerButton::Primary, "f1 h1");
    while !matches!(
        window.editor().viewer.analysis.solution(),
        Solution::Ready(_)
    ) {
        assert!(!window.shows("Mouse wins") || window.shows("in 4 moves"));
        window.0.step();
    }
    window.0.step();
    window.assert_shows("in 4 moves");
    assert!(window.editor().viewer.serial() >= serial + 2);
}

#[test]
fn the_keyboard_paints_and_drags() {
    let mut window = Window::with(RACE);
    window.keys(&[
        Key::K,
        Key::ArrowRight,
        Key::ArrowRight,
        Key::ArrowUp,
        Key::Enter,
    ]);
    window.assert_shows("Board, c2, wall");
    window.keys(&[Key::ArrowLeft]);
    window.key(Modifiers::SHIFT, Key::ArrowDown);
    assert_eq!(window.rows(), "####F #.#.. MC...");
}

#[test]
fn the_list_duplicates_renames_reorders_and_deletes_and_all_of_it_is_undone() {
    let mut window = Window::new();
    window.key(Modifiers::COMMAND, Key::D);
    window.keys(&[Key::F2]);
    window.enter("Zigzag 1");
    window.key(Modifiers::ALT, Key::ArrowDown);
    window.click("Detour: Mouse in 6");
    window.menu("Puzzle", "Delete");
    let titles = Vec::from_iter(
        window
            .editor()
            .document()
            .items()
            .iter()
            .map(|item| item.entry.title.as_str()),
    );
    assert_eq!(titles, ["Blockade", "Zigzag 1", "Small maze", "Race to 38"]);
    (0..4).for_each(|_| window.key(Modifiers::COMMAND, Key::Z));
    assert!(!window.editor().document().is_edited() && !window.editor().document().can_undo());
}

#[test]
fn a_pool_is_designed_by_clicking() {
    let mut window = Window::with("maxChoosableInteger = 3, desiredTotal = 5");
    for name in [
        "Add card",
        "Repeat 2",
        "Remove 1",
        "Target: more",
        "loses",
        "reuse",
    ] {
        window
            .0
            .get_all_by_label_contains(name)
            .last()
            .unwrap()
            .click();
        window.settle();
    }
    let expected = Numbers::new(&[2, 2, 3, 4], 6)
        .unwrap()
        .with_overshoot(Overshoot::Loses)
        .with_reuse(true);
    assert_eq!(*window.editor().puzzle(), expected.into());
}

#[test]
fn a_click_in_a_table_of_winners_opens_that_game() {
    let mut window = Window::new();
    window.click("WHO WINS, BY JUMP LENGTH");
    window.click("Mouse 1, cat 2: Cat wins in 5 moves");
    assert!(
        matches!(window.editor().puzzle(), Puzzle::Chase(chase) if (chase.mouse_jump(), chase.cat_jump()) == (1, 2))
    );
    window.click("Race to 38: First in 4, 1 surprise");
    let corner = window
        .0
        .get_by_label("Map of winners")
        .rect()
        .lerp_inside([5.5 / 70.0, 3.5 / 20.0]);
    window.0.drag_at(corner);
    window.0.drop_at(corner);
    window.settle();
    assert_eq!(
        *window.editor().puzzle(),
        Numbers::up_to(4, 6).unwrap().into()
    );
}

#[test]
fn what_if_follows_the_board() {
    let mut window = Window::with(RACE);
    window.click("What if");
    window.assert_shows("the mouse fails");
    window.drag("c3");
    let Some(Map::Values(map)) = window.editor().viewer.analysis.map() else {
        panic!("there is no map")
    };
    assert_eq!(map[Cell::new(2, 2)].unwrap().plies(), Some(5));
}

#[test]
fn a_maze_that_is_cut_off_shows_the_fewest_walls() {
    let mut window = Window::with("1 0 0 1\n0 0 0 9");
    window.wait(6.0);
    window.assert_shows("the fewest walls to remove: 2");
}

#[test]
fn tidying_is_one_undo_step() {
    let mut window = Window::new();
    let before = window.rows();
    window.menu("Puzzle", "Tidy");
    assert!(window.rows().matches('#').count() < before.matches('#').count());
    window.assert_shows("Only b3 wins");
    window.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.rows(), before);
}

#[test]
fn a_harder_board_is_found_around_the_locks_and_added_by_a_click() {
    let mut window = Window::with("catJump = 1, mouseJump = 2\n...F\n....\n.M..\nC...");
    let before = window.rows();
    window.keys(&[Key::Num6]);
    window.drag("a1 d1");
    window.menu("Puzzle", "Make this harder");
    window.click("Allow fences and every tile");
    window.click("Harder 1");
    assert_eq!(
        window.editor().document().items().len(),
        5,
        "a click only shows it large"
    );
    window.click("Tick Harder 1");
    window.click("Add 1 ticked");
    window.click("Close");
    assert_eq!(
        (
            window.editor().document().items().len(),
            &window.rows()[..4]
        ),
        (6, &before[..4])
    );
    assert!(window.editor().viewer.analysis.rating().unwrap().surprises > Some(0));
}

#[test]
fn a_tap_on_a_menu_does_not_paint_the_board_under_it() {
    let mut window = Window::new();
    window.click("View");
    let pos = window
        .0
        .get_by_label_contains("Light theme")
        .rect()
        .right_center()
        - egui::vec2(4.0, 0.0);
    assert!(
        window
            .0
            .state()
            .view
            .canvas
            .camera
            .frame()
            .cell_at(pos)
            .is_some()
    );
    window.0.hover_at(pos);
    window.settle();
    let button = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    window
        .0
        .input_mut()
        .events
        .extend([true, false].map(button));
    window.settle();
    assert!(window.0.ctx.theme() == egui::Theme::Light && !window.editor().document().is_edited());
}

#[test]
fn a_generated_set_opens_as_an_unsaved_pack() {
    let mut window = Window::new();
    for name in [
        "Generate…",
        "Classic chase",
        "Search",
        "Open as a new pack",
        "Close",
    ] {
        window.click(name);
    }
    assert!(
        window.editor().document().items().len() == 10 && window.editor().document().is_edited()
    );
}

#[test]
fn generate_starts_from_the_level_on_show_and_its_titles_are_new() {
    let mut window = Window::new();
    window.menu("Puzzle", "New Theseus-style chase");
    window.keys(&[Key::F2]);
    window.enter("Chase 7");
    window.click("Generate…");
    window.assert_shows("Chases of 6 × 6, with 1 cat and fences");
    assert!(!window.shows("Seed"));
    window.enter("2");
    window.click("Search");
    for text in [
        "There is one solution.",
        "Without the cat: ",
        "Difficulty ",
        "Add 0 ticked",
    ] {
        window.assert_shows(text);
    }
    let found = |window: &Window| {
        window
            .editor()
            .search
            .as_ref()
            .unwrap()
            .chosen()
            .unwrap()
            .clone()
    };
    let first = found(&window);
    window.click("Search");
    assert_ne!(found(&window), first);
    let best = window
        .editor()
        .search
        .as_ref()
        .unwrap()
        .navigator
        .as_ref()
        .unwrap()
        .best
        .clone();
    let frame = crate::picture::Frame::fit(
        crate::base::grid::Size::new(6, 6),
        window.0.get_by_label("The chosen board").rect().shrink(4.0),
        90.0,
    );
    for play in best.moves.iter().step_by(2) {
        window.drag_through(
            PointerButton::Primary,
            vec![frame.centre(play.cell().unwrap())],
        );
        window.settle();
    }
    window.assert_shows("The mouse reaches the cheese");
    for name in ["Tick Chase 8", "Tick Chase 9", "Add 2 ticked", "Close"] {
        window.click(name);
    }
    assert!(window.shows("Chase 8: ") && window.shows("Chase 9: ") && window.shows("7 PUZZLES"));
}

#[test]
fn the_rating_follows_a_stroke_and_sorts_the_list() {
    let mut window = Window::with(LURE);
    window.assert_shows("5 surprises: ");
    window.assert_shows("Untitled chase: Mouse in 9, 5 surprises");
    window.keys(&[Key::ArrowRight]);
    window.wait(6.0);
    assert!(window.shows("f5! Walk to ") && window.shows("The natural move, f4, fails"));
    window.keys(&[Key::Home]);
    window.click("What if");
    window.click("in surprises");
    window.assert_shows("harder");
    window.menu("Puzzle", "Sort by difficulty");
    let last = window.editor().document().items().last().unwrap();
    assert_eq!(
        (
            last.entry.title.as_str(),
            window.editor().document().selected()
        ),
        ("Blockade", 3)
    );
    window.drag("c3");
    assert!(!window.shows("5 surprises"));
}

/// What the latest copy put on the clipboard.
fn copy(window: &mut Window) -> String {
    window.0.event(Event::Copy);
    let mut copied = None;
    crate::testing::eventually(|| {
        window.0.step();
        copied = window
            .0
            .output()
            .platform_output
            .commands
            .iter()
            .find_map(|command| {
                if let egui::OutputCommand::CopyText(text) = command {
                    Some(text.clone())
                } else {
                    None
                }
            });
        copied.is_some()
    });
    copied.unwrap()
}

#[test]
fn a_region_is_moved_copied_pasted_and_cleared() {
    let mut window = Window::with("M#...\n#....\n..#.C\n....F");
    window.keys(&[Key::S]);
    window.drag("a1 b2");
    window.drag("a1 b2");
    assert_eq!(window.rows(), "..... .M#.. .#..C ....F");
    window.drag("b2 c1");
    assert_eq!(
        window.rows(),
        "..M#. ..#.. ..#.C ....F",
        "what it passed over comes back"
    );
    let text = copy(&mut window);
    window.0.hover_at(window.point("a3"));
    window.paste(&text);
    assert_eq!(window.rows(), "..M#. ..#.. .##.C #...F");
    window.keys(&[Key::Delete]);
    (0..4).for_each(|_| window.key(Modifiers::COMMAND, Key::Z));
    assert_eq!(window.rows(), "M#... #.... ..#.C ....F");
}

#[test]
fn several_puzzles_are_moved_copied_whole_and_deleted() {
    let mut window = Window::new();
    let titles = |window: &Window| {
        String::from_iter(
            window
                .editor()
                .document()
                .items()
                .iter()
                .map(|item| &item.entry.title[..1]),
        )
    };
    window
        .0
        .get_by_label("Small maze: 5 moves")
        .click_modifiers(Modifiers::COMMAND);
    window.settle();
    window.key(Modifiers::ALT, Key::ArrowDown);
    assert_eq!(titles(&window), "BRDS");
    let text = copy(&mut window);
    window.key(Modifiers::COMMAND, Key::Delete);
    assert_eq!(titles(&window), "BR");
    window.paste(&text);
    assert!(titles(&window) == "BRDS" && !window.editor().document().entry().notes.is_empty());
}

#[test]
fn the_key_for_a_harder_board_works_on_a_chase_and_not_on_a_number_game() {
    let mut window = Window::with("maxChoosableInteger = 4, desiredTotal = 6");
    window.key(Modifiers::COMMAND | Modifiers::SHIFT, Key::G);
    assert!(!window.shows("The search makes this board harder"));
    window.paste("catJump = 1, mouseJump = 2\nM.F\n..C");
    window.key(Modifiers::COMMAND | Modifiers::SHIFT, Key::G);
    window.assert_shows("The search makes this board harder");
}

#[test]
fn the_first_page_of_the_manual_can_be_followed() {
    let mut window = Window::new();
    window.menu("Help", "Your first puzzle");
    window.assert_shows("1. Start a board");
    window.click("Close");
    window.key(Modifiers::COMMAND, Key::N);
    window.assert_shows("Mouse wins in 6 moves");
    window.click("Erase");
    window.drag("a7");
    window.click("Mouse jump: less");
    window.assert_shows("Solvable in 10 moves");
    window.click("Ice");
    window.click("Rectangle");
    window.drag("a1 h8");
    window.assert_shows("No solution");
    window.click("Draw a solution");
    window.drag("b2 e2 e5 c5 c7 g7");
    window.assert_shows("Your line is broken at move 1");
    window.click("Make it the only way");
    window.0.get_by_label_contains("Board 1: ").click();
    window.settle();
    assert!(window.shows("Solvable in 5 moves") && window.shows("Your line is the only way"));
    window.click("Play");
    window.keys(&[
        Key::ArrowRight,
        Key::ArrowDown,
        Key::ArrowLeft,
        Key::ArrowDown,
        Key::ArrowRight,
    ]);
    assert!(window.editor().viewer.navigator().unwrap().is_played_out());
    window.click("Design");
    window.menu("Puzzle", "New Theseus-style chase");
    window.menu("Edit", "Clear the walls and fences");
    window.click("Draw a solution");
    window.drag("a3 a5 c5 c1 f1");
    window.assert_shows("Your line is broken");
    window.click("Make it the only way");
    window.0.get_by_label_contains("Board 1: ").click();
    window.settle();
    window.assert_shows("Your line is the only way");
    window.menu("Puzzle", "New number game");
    window.assert_shows("Second player wins");
}

#[test]
fn panel_sizes_and_folds_are_remembered() {
    #[derive(Default)]
    struct Memory(std::collections::HashMap<String, String>);
    impl eframe::Storage for Memory {
        fn get_string(&self, key: &str) -> Option<String> {
            self.0.get(key).cloned()
        }
        fn set_string(&mut self, key: &str, value: String) {
            self.0.insert(key.into(), value);
        }
        fn remove_string(&mut self, key: &str) {
            self.0.remove(key);
        }
        fn flush(&mut self) {}
    }
    let (mut window, mut memory) = (Window::new(), Memory::default());
    let width = |window: &Window| window.0.get_by_label("Title").rect().width();
    let usual = width(&window);
    window.click("WHO WINS, BY JUMP LENGTH");
    window.keys(&[Key::F10]);
    window.0.drag_at(egui::pos2(244.0, 400.0));
    window.settle();
    window.0.hover_at(egui::pos2(314.0, 400.0));
    window.settle();
    window.0.drop_at(egui::pos2(314.0, 400.0));
    window.settle();
    eframe::App::save(window.0.state_mut(), &mut memory);

    let builder = Harness::builder().with_size([1280.0, 860.0]);
    let mut next =
        Window(builder.build_eframe(|creation| {
            App::new(&creation.egui_ctx, Some(&memory), Chooser::default())
        }));
    next.settle();
    assert!(width(&next) == width(&window) && width(&next) > usual + 50.0);
    assert!(next.editor().viewer.shows_chart && !next.shows("RULES"));
}

#[test]
fn on_a_mac_backspace_deletes_and_the_hint_says_cmd() {
    let mut window = Window::with("M#.\n.#F");
    window.0.ctx.set_os(egui::os::OperatingSystem::Mac);
    window.keys(&[Key::S]);
    window.drag("b1 b2");
    window.keys(&[Key::Backspace]);
    assert_eq!(window.rows(), "M.. ..F");
    window.click("Design");
    window.assert_shows("Cmd+C");
}

#[test]
fn typing_in_a_dialog_goes_to_its_fields_and_never_to_a_shortcut() {
    let mut window = Window::with(RACE);
    let rows = window.rows();
    window.menu("File", "Title and author");
    for text in ["Lazy x y z", "Dizzy", " xyz"] {
        for letter in text.chars() {
            let key = Key::from_name(&letter.to_string()).unwrap();
            window.0.key_press(key);
            window.0.event(Event::Text(letter.into()));
            window.settle();
        }
        if !text.starts_with(' ') {
            window.keys(&[Key::Enter]);
        }
    }
    let credits = window.editor().document().credits();
    assert_eq!([&credits.title, &credits.author], ["Lazy x y z", "Dizzy"]);
    assert_eq!(window.rows(), rows);
}
