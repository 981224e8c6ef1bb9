//! The real app, driven as a user would drive it: by names, clicks and keys.

mod designing;
mod files;
mod numbers;
mod parts;
mod pinning;
mod playing;
mod random;
mod solutions;
mod teaching;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable, by};

use super::app::App;
use super::dialogs::chooser::Chooser;
use crate::base::grid::Cell;
use crate::base::text;
use crate::editor::files::disk::Opened;
use crate::editor::files::examples::EXAMPLES;
use crate::editor::messages::NextStep;
use crate::explain::describe;

const RACE: &str = "catJump = 1, mouseJump = 2\n####F\n#C...\nM....";

const LURE: &str = "catJump = 1, mouseJump = 3\n.F...#\n.....#\n.##.#M\n.#C...\n......\n#....#";

struct Window(Harness<'static, App>);

impl Window {
    fn new() -> Self {
        let builder = Harness::builder()
            .with_size([1280.0, 860.0])
            .with_step_dt(0.01);
        let mut window = Self(
            builder.build_eframe(|creation| App::new(&creation.egui_ctx, None, Chooser::default())),
        );
        // Most tests were written for the first of these.
        let titles = ["Detour", "Blockade", "Small maze", "Race to 38"];
        let pack = EXAMPLES
            .iter()
            .filter(|entry| titles.contains(&entry.title.as_str()));
        window
            .0
            .state_mut()
            .editor
            .leave(NextStep::Open(Opened::new(pack.cloned().collect())));
        // The list names each move with its value, which the board only draws.
        window.0.state_mut().view.shows_moves = true;
        window.settle();
        window
    }

    /// A window with a puzzle pasted into it.
    fn with(text: &str) -> Self {
        let mut window = Self::new();
        window.paste(text);
        window
    }

    fn editor(&self) -> &crate::editor::Editor {
        &self.0.state().editor
    }

    fn rows(&self) -> String {
        self.editor().puzzle().board().unwrap().rows().join(" ")
    }

    /// Draws frames until no job is running, and none starts.
    fn settle(&mut self) {
        self.editor().jobs().clone().settle(|| self.0.step());
    }

    /// Lets so much of the window's time pass.
    fn wait(&mut self, seconds: f32) {
        self.0.run_steps((seconds * 100.0) as usize);
        self.settle();
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    fn assert_shows(&self, text: &str) {
        let names = || {
            self.0
                .query_all_by_label_contains("")
                .map(|node| node.accesskit_node().label().or(node.value()))
        };
        assert!(
            self.shows(text),
            "{text:?} is not in {:?}",
            Vec::from_iter(names().flatten())
        );
    }

    fn click(&mut self, name: &str) {
        self.0.get_all_by_label(name).last().unwrap().click();
        self.settle();
    }

    /// Clicks a menu, and then an item by the start of its name.
    fn menu(&mut self, menu: &str, item: &str) {
        self.click(menu);
        self.0
            .get(by().role(Role::Button).label_contains(item))
            .click();
        self.settle();
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn keys(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.key(Modifiers::NONE, key));
    }

    fn paste(&mut self, text: &str) {
        self.0.event(Event::Paste(text.into()));
        self.settle();
    }

    /// Types over the text of the field that has the keyboard, and presses Enter.
    fn enter(&mut self, text: &str) {
        self.key(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(text.into()));
        self.keys(&[Key::Enter]);
    }

    /// The middle of a cell, named as on the screen.
    fn point(&self, name: &str) -> Pos2 {
        let cell = Cell::new(
            name[1..].parse::<u16>().unwrap() - 1,
            (name.as_bytes()[0] - b'a').into(),
        );
        self.0.state().view.canvas.camera.frame().centre(cell)
    }

    /// Presses on the first cell and lets go on the last. It does not wait for any job.
    fn start_drag(&mut self, button: PointerButton, cells: &str) {
        self.drag_through(
            button,
            cells.split(' ').map(|name| self.point(name)).collect(),
        );
    }

    fn drag_through(&mut self, button: PointerButton, points: Vec<Pos2>) {
        let event = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.0.hover_at(points[0]);
        self.0.event(event(points[0], true));
        points.iter().for_each(|&point| self.0.hover_at(point));
        self.0.event(event(points[points.len() - 1], false));
        self.0.remove_cursor();
        self.0.step();
    }

    fn drag(&mut self, cells: &str) {
        self.start_drag(PointerButton::Primary, cells);
        self.settle();
    }
}

#[test]
fn it_opens_on_a_solved_example_and_then_rests() {
    let mut window = Window::new();
    window.assert_shows("Mouse wins in 6 moves");
    window.assert_shows("Only b3 wins; the other 4 moves lose.");
    window.assert_shows("Race to 38: First in 4, 1 surprise");
    window.wait(1.0);
    assert!(
        !window.0.ctx.has_requested_repaint(),
        "{:?}",
        window.0.ctx.repaint_causes()
    );
}

#[test]
fn every_example_shows_under_every_overlay_in_the_smallest_window() {
    let mut window = Window::new();
    window.0.set_size([900.0, 560.0].into());
    for example in EXAMPLES.iter() {
        window.0.state_mut().editor.show_example(example);
        let mut shown = Vec::new();
        for _ in 0..4 {
            window.keys(&[Key::O]);
            let viewer = &window.editor().viewer;
            let is_mapped =
                viewer.shown_overlay().change().is_none() || viewer.analysis.map().is_some();
            assert!(is_mapped, "{}", example.title);
            shown.push(viewer.shown_overlay());
        }
        shown.dedup();
        assert_eq!(
            shown.len(),
            if example.puzzle.board().is_some() {
                4
            } else {
                1
            },
            "{}",
            example.title
        );
        let start = &window.editor().viewer.navigator().unwrap().best.from;
        window.assert_shows(&text::capitalised(&describe::outcome(
            start.game(),
            start.value(),
        )));
        let screen = window.0.ctx.content_rect();
        let stage = if example.puzzle.board().is_some() {
            "Board"
        } else {
            "Card 1"
        };
        assert!(
            screen.contains_rect(window.0.get_all_by_label(stage).next().unwrap().rect()),
            "{}",
            example.title
        );
        window.keys(&[Key::End]);
        assert!(
            window.editor().messages.questions().is_empty(),
            "{}",
            example.title
        );
    }
}

#[test]
fn the_board_keeps_its_room_at_twice_the_text_size() {
    let mut window = Window::new();
    window.0.set_size([512.0, 355.0].into());
    window.settle();
    let board = window.0.get_by_label("Board").rect();
    assert!(board.size().min_elem() >= 100.0, "{board}");
}

#[test]
fn a_question_mark_lists_the_keys_and_no_key_acts_behind_the_list() {
    let mut window = Window::new();
    window.keys(&[Key::Questionmark, Key::Z]);
    window.assert_shows("Flip left to right");
    window.keys(&[Key::Escape]);
    assert!(!window.shows("Flip left to right") && !window.editor().document().is_edited());
}

#[test]
fn a_tool_key_works_by_its_place_on_any_layout() {
    let mut window = Window::new();
    // The fourth key of a French keyboard.
    window.0.event(Event::Key {
        key: Key::Quote,
        physical_key: Some(Key::Num4),
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    });
    window.settle();
    window.assert_shows("Click to place the clever cat");
}

#[test]
fn a_sign_on_the_digit_row_keeps_its_command() {
    let mut window = Window::new();
    // As on a Russian keyboard.
    window.0.event(Event::Key {
        key: Key::Questionmark,
        physical_key: Some(Key::Num7),
        pressed: true,
        repeat: false,
        modifiers: Modifiers::SHIFT,
    });
    window.settle();
    window.assert_shows("Flip left to right");
}

#[test]
fn a_wheel_zooms_and_two_fingers_pan_though_both_send_lines() {
    let mut window = Window::new();
    let scrolled = |window: &mut Window, x, y| {
        window.0.hover_at(window.point("b2"));
        window.0.event(Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: egui::vec2(x, y),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers: Modifiers::NONE,
        });
        window.settle();
        window.0.state().view.canvas.camera.frame()
    };
    let before = scrolled(&mut window, 0.0, 0.0);
    let zoomed = scrolled(&mut window, 0.0, 3.0);
    assert!(zoomed.cell > before.cell);
    let panned = scrolled(&mut window, 0.3, -0.4);
    assert!(panned.cell == zoomed.cell && panned.origin != zoomed.origin);
}

#[test]
fn what_a_panel_shows_never_changes_its_width() {
    let mut window = Window::with(LURE);
    // Scrollbars slide in, as they do outside a test.
    window
        .0
        .ctx
        .all_styles_mut(|style| style.animation_time = 0.13);
    let edges = |window: &Window| window.0.get_by_label("Board").rect().x_range();
    let before = edges(&window);
    for button in ["Teach", "Draft a lesson", "Design"] {
        window.click(button);
        window.wait(0.2);
    }
    assert_eq!(edges(&window), before);
}

#[test]
fn panels_hide_and_the_board_takes_their_room() {
    let mut window = Window::new();
    window.0.set_size([900.0, 860.0].into());
    window.settle();
    let before = window.point("b1").x - window.point("a1").x;
    window.keys(&[Key::F9, Key::F10]);
    assert!(
        !window.shows("PUZZLES")
            && !window.shows("RULES")
            && window.point("b1").x - window.point("a1").x > before
    );
}
