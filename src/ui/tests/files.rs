use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{OutputCommand, ViewportCommand, ViewportEvent, ViewportId};

use super::*;

impl Window {
    /// Presses Ctrl and a key, and types a path into the dialog that stands in for the system's.
    pub fn with_file(&mut self, key: Key, path: &Path) {
        self.key(Modifiers::COMMAND, key);
        self.enter(path.to_str().unwrap());
    }

    fn sent(&self, command: &ViewportCommand) -> bool {
        self.0.output().viewport_output[&ViewportId::ROOT]
            .commands
            .contains(command)
    }
}

#[test]
fn a_saved_pack_opens_the_same() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::with(RACE));
    window.drag("c2");
    window.assert_shows("Untitled • edited");
    window.with_file(Key::S, &folder.path().join("evening"));
    assert!(window.shows("evening.ron") && !window.shows("edited"));

    let mut other = Window::new();
    other.with_file(Key::O, &folder.path().join("evening.ron"));
    assert_eq!(
        other.editor().document().items(),
        window.editor().document().items()
    );
    other.menu("File", "Open recent");
    other
        .0
        .get(by().role(Role::Button).label("evening.ron"))
        .click();
    other.settle();
    other.assert_shows("Race to 38: First in 4, 1 surprise");
    assert_eq!(
        other.editor().workspace.recent(),
        [folder.path().join("evening.ron")]
    );
}

#[test]
fn a_broken_file_is_named_with_its_line_and_column_and_the_open_work_stays() {
    let mut window = Window::with(RACE);
    let before = window.editor().document().items().clone();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "(\n  version: 1,\n  puzles: [],\n)").unwrap();
    window.with_file(Key::O, file.path());
    window.assert_shows("Line 3, column 3");
    window.click("OK");
    assert!(*window.editor().document().items() == before && window.editor().document().can_undo());
}

#[test]
fn a_warning_stands_over_its_own_example_whether_opened_or_pasted() {
    let page = "Input: maze = [[1,1,9]]\nOutput: 2\n\nInput: maze = [[1,9]]\nOutput: 5";
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, page).unwrap();
    let mut opened = Window::new();
    opened.with_file(Key::O, file.path());
    for window in [opened, Window::with(page)] {
        window.assert_shows("A warning about Example 2");
        assert_eq!(window.editor().document().entry().title, "Example 2");
    }
}

#[test]
fn a_failed_save_says_why_and_the_work_stays_open() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::with(RACE));
    window.with_file(Key::S, &folder.path().join("missing/pack.ron"));
    window.assert_shows("Cannot save pack.ron");
    assert!(window.shows("missing") && window.editor().document().is_edited());
}

#[test]
fn a_file_that_changed_on_disk_is_replaced_only_after_a_question() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::with(RACE));
    let path = folder.path().join("pack.ron");
    window.with_file(Key::S, &path);
    fs::write(&path, "somebody else's").unwrap();
    window.key(Modifiers::COMMAND, Key::S);
    window.assert_shows("pack.ron has changed on disk");
    assert_eq!(fs::read_to_string(&path).unwrap(), "somebody else's");
    window.click("Replace");
    assert_eq!(crate::testing::read_file(&path).len(), 5);
}

#[test]
fn unsaved_work_is_dropped_only_after_a_question() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::with(RACE));
    window
        .0
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default()
        .events
        .push(ViewportEvent::Close);
    window.0.step();
    assert!(window.sent(&ViewportCommand::CancelClose));
    window.settle();
    window.click("Cancel");
    window.key(Modifiers::COMMAND, Key::N);
    window.click("Save");
    window.enter(folder.path().join("kept.ron").to_str().unwrap());
    assert_eq!(
        crate::testing::read_file(folder.path().join("kept.ron")).len(),
        5
    );
    assert_eq!(window.editor().document().items().len(), 1);
}

#[test]
fn a_test_case_is_pasted_changed_and_copied_back() {
    let mut window = Window::with("[\"M.C...F\"]\n1\n3");
    window.click("Mouse jump: more");
    window.0.event(Event::Copy);
    let mut copied = None;
    crate::testing::eventually(|| {
        window.0.step();
        copied = window.0.output().platform_output.commands.first().cloned();
        copied.is_some()
    });
    assert_eq!(
        copied,
        Some(OutputCommand::CopyText("[\"M.C...F\"]\n1\n4\n".into()))
    );
}

#[test]
fn bare_rows_keep_the_jumps_and_text_of_two_games_gets_a_question() {
    let mut window = Window::with("[\"M.C...F\"]\n3\n5");
    window.paste("M.F\n..C");
    assert_eq!(
        window.editor().puzzle().setup().caption(),
        "Mouse jumps 5, cat jumps 3"
    );
    window.paste("10\n19");
    window.click("A maze");
    assert_eq!(window.rows(), "M# .F");
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn dropped_files_join_the_pack_in_order_and_a_maze_with_no_ends_waits_for_them() {
    let mut window = Window::new();
    for name in ["picture-1.png", "terrain.map"] {
        window.0.input_mut().dropped_files.push(Arc::new(Dropped(
            Path::new("tests/data/samples").join(name),
        )));
    }
    window.settle();
    window.assert_shows("114 moves");
    window.assert_shows("The board has no mouse and no cheese yet.");
}

#[test]
fn a_large_maze_is_drawn_painted_and_undone() {
    let mut window = Window::with(&format!(
        "{}{}9",
        format!("{}\n", "1".repeat(600)).repeat(599),
        "1".repeat(599)
    ));
    window.assert_shows("in 1198 moves");
    window.drag("a9 i9 i1");
    window.assert_shows("Walls cut the mouse off");
    window.key(Modifiers::COMMAND, Key::Z);
    window.assert_shows("in 1198 moves");
}

#[test]
fn the_pack_is_printed_from_the_window() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::new());
    window.key(Modifiers::COMMAND, Key::P);
    window.click("1");
    window.click("Without");
    window.assert_shows("Page 1 of 4");
    assert!(window.editor().preview.picture().is_some());
    window.click("Export…");
    window.enter(folder.path().join("booklet").to_str().unwrap());
    window.assert_shows("Wrote booklet.pdf");
    assert!(
        fs::read(folder.path().join("booklet.pdf"))
            .unwrap()
            .starts_with(b"%PDF")
    );
}

#[test]
fn notes_too_long_to_lay_out_stay_whole() {
    let notes = "lorem ipsum ".repeat(100_000);
    let mut window = Window::with(&format!(
        r#"{{"notes":"{notes}","pool":[1,2],"desiredTotal":3}}"#
    ));
    window.assert_shows("too long to edit here");
    window.click("Target: more");
    assert!(window.editor().document().entry().notes == notes);
}

#[test]
fn a_guess_is_shown_beside_the_original_and_a_click_corrects_it() {
    let mut window = Window::with("0 0 1\n1 0 1\n1 0 0");
    window.assert_shows("Click to place the ends");
    let maze = window.0.get_by_label("The maze as it is read").rect();
    for corner in [0.1, 0.9] {
        let point = maze.lerp_inside([corner; 2]);
        window.0.drag_at(point);
        window.0.drop_at(point);
        window.settle();
    }
    window.assert_shows("Solvable in 4 moves");
    window.click("Cancel");
    window.paste("nuuu\nSnnu\nunEn");
    window.assert_shows("no role for 'n' (5 cells) and 'u' (5 cells)");
    window.click("Role of u");
    window.click("wall");
    window.click("Swap wall and floor");
    assert!(!window.shows("Cheese reachable"));
    window.click("Swap wall and floor");
    window.assert_shows("Solvable in 3 moves");
    window.click("Use this reading");
    assert_eq!(
        (window.editor().document().items().len(), window.rows()),
        (5, ".### M..# #.F.".into())
    );
}

#[test]
fn the_goal_of_a_guess_never_lies_in_a_wall() {
    let mut window = Window::with("0 0 1\n1 0 1\n1 0 0");
    let maze = window.0.get_by_label("The maze as it is read").rect();
    for [x, y] in [[0.1, 0.1], [0.9, 0.1], [0.9, 0.9]] {
        let point = maze.lerp_inside([x, y]);
        window.0.drag_at(point);
        window.0.drop_at(point);
        window.settle();
        assert!(!window.shows("that is a wall"));
    }
    window.assert_shows("Solvable in 4 moves");
    window.click("Swap wall and floor");
    window.assert_shows("Click to place the ends");
}

#[test]
fn a_drawn_level_becomes_a_chase_by_clicks() {
    let mut window = Window::new();
    let level = "+-+-+-+\n|M|. Y|\n+-+ + +\n|. . .X\n+-+-+-+\n\n";
    window.paste(&level.repeat(2));
    window.assert_shows("Choose the mouse, a cat and the cheese");
    assert!(window.shows("Role of walls") && !window.shows("Role of #"));
    for (mark, role) in [("Y", "mouse"), ("X", "cheese"), ("M", "down-first cat")] {
        window.click(&format!("Role of {mark}"));
        window.click(role);
    }
    window.click("Jump of M: more");
    // The second level starts with the roles of the first.
    window.click("Use this reading");
    window.click("Use this reading");
    assert_eq!(window.rows(), "C.M# ...F");
    let cat = window.editor().puzzle().board().unwrap().cats[0];
    assert_eq!((cat.mind, cat.jump), (crate::Mind::Down, 3));
}

#[test]
fn a_picture_with_no_ends_gets_them_by_clicks() {
    let mut window = Window::new();
    window.0.input_mut().dropped_files.push(Arc::new(Dropped(
        "tests/data/wild/thin-walls-no-ends.png".into(),
    )));
    window.settle();
    window.assert_shows("Click to place the ends");
    let maze = window.0.get_by_label("The maze as it is read").rect();
    for col in [1.5, 19.5] {
        let point = maze.lerp_inside([col / 21.0, 7.5 / 17.0]);
        window.0.drag_at(point);
        window.0.drop_at(point);
        window.settle();
    }
    window.assert_shows("in 78 moves");
}

#[test]
fn a_solution_that_cannot_be_checked_says_why() {
    assert!(!Window::new().shows("LeetCode"));
    let mut window = Window::with("canIWin(10, 11)");
    window.assert_shows("LeetCode expects false");
    window.with_file(Key::K, Path::new("Cargo.toml"));
    window.assert_shows("must end in .py");
    window.click("Close");
    assert!(window.editor().checker.is_none());
}

#[test]
#[ignore = "it needs Node; .ci/run runs it"]
fn with_node_a_counterexample_is_shown_and_a_save_runs_the_check_again() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::new());
    let (path, right) = (
        folder.path().join("maze.js"),
        fs::read_to_string("tests/solutions/maze.js").unwrap(),
    );
    fs::write(&path, right.replace(", [row - 1, col]", "")).unwrap();
    window.with_file(Key::K, &path);
    window.assert_shows("cannot step up");
    assert!(
        window.shows("The first cell of the way")
            && window.shows("Solvable in")
            && !window.shows("Draft a lesson")
    );
    window.click("On each save");
    fs::write(&path, right.replace(", [row, col - 1]", "")).unwrap();
    window.wait(1.0);
    window.assert_shows("cannot step left");
    assert_eq!(window.editor().document().items().len(), 5);
    window.assert_shows("Copy");
    fs::write(&path, right).unwrap();
    window.wait(1.0);
    window.assert_shows("That is no proof");
    assert_eq!(window.editor().document().items().len(), 4);
}

#[test]
fn a_save_has_the_letters_that_were_typed_in_its_frame() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::with(RACE));
    let path = folder.path().join("pack.ron");
    window.with_file(Key::S, &path);
    window.keys(&[Key::F2]);
    let save = Event::Key {
        key: Key::S,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    };
    window
        .0
        .input_mut()
        .events
        .extend([Event::Text("Last letters".into()), save]);
    window.settle();
    assert!(fs::read_to_string(path).unwrap().contains("Last letters"));
}

#[test]
fn a_save_has_the_number_that_is_still_being_typed() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::with(RACE));
    let path = folder.path().join("pack.ron");
    window.with_file(Key::S, &path);
    let field = by().role(Role::SpinButton).label("Mouse jump");
    window.0.get(field).focus();
    window.settle();
    window.key(Modifiers::COMMAND, Key::A);
    window.0.event(Event::Text("7".into()));
    window.settle();
    window.key(Modifiers::COMMAND, Key::S);
    assert!(fs::read_to_string(path).unwrap().contains("mouse_jump: 7"));
}
