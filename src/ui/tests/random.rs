//! Random keys, clicks and clipboard events, over puzzles of every kind and size.

use egui::OutputCommand;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::ui::commands;
use crate::{Entry, Maze};

const TWO_CATS: &str = r#"{"grid":["M....F","......","......"],"mouseJump":2,
    "cats":[{"at":[2,3],"mind":"across","jump":2},{"at":[2,5],"mind":"down","jump":1}]}"#;

fn mixed_pack() -> Vec<Entry> {
    let texts = [
        "M..F",
        TWO_CATS,
        LURE,
        "catJump = 1, mouseJump = 1\nM.F.C",
        r#"{"grid":["M..F",".C.F"],"catJump":1,"mouseJump":1,"cheeses":"all"}"#,
        "maxChoosableInteger = 6, desiredTotal = 14",
    ];
    let read = |text| crate::testing::read(text);
    let mut rows = vec![".".repeat(200); 150];
    rows[0].replace_range(..3, "M#F");
    let large = Entry::new("Large", Maze::new(&rows).unwrap());
    let examples = EXAMPLES.iter().step_by(3).cloned();
    texts
        .into_iter()
        .flat_map(read)
        .chain([large])
        .chain(examples)
        .collect()
}

/// A window, with the clipboard that a desktop would keep for it.
struct Desktop {
    window: Window,
    clipboard: String,
}

impl Desktop {
    fn new(pack: Vec<Entry>) -> Self {
        let mut window = Window::new();
        let editor = &mut window.0.state_mut().editor;
        editor.leave(NextStep::Open(Opened::new(pack)));
        window.settle();
        Self {
            window,
            clipboard: String::new(),
        }
    }

    fn draw(&mut self) {
        self.window.0.step();
        for command in &self.window.0.output().platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
        assert!(!self.window.shows("Pounce has a bug"));
    }

    fn send(&mut self, event: Event) {
        self.window.0.input_mut().events.push(event);
        self.window.editor().jobs().clone().settle(|| self.draw());
    }

    fn do_something(&mut self, rng: &mut ChaCha8Rng) {
        let window = &mut self.window;
        let [pos, other] = [(); 2]
            .map(|()| Pos2::new(rng.random_range(0.0..1280.0), rng.random_range(0.0..860.0)));
        let button = if rng.random_ratio(1, 3) {
            PointerButton::Secondary
        } else {
            PointerButton::Primary
        };
        let press = |pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let shortcuts = Vec::from_iter(commands::ALL.iter().flat_map(|command| command.keys));
        let shortcut = shortcuts.choose(rng).unwrap();
        let key = [Key::Escape, Key::Tab, Key::Enter, Key::ArrowDown]
            .choose(rng)
            .unwrap();
        match rng.random_range(0..14) {
            // Stray keys must not change the path.
            _ if window.shows("type the path") => window.0.key_press(Key::Escape),
            0 | 1 => window
                .0
                .key_press_modifiers(shortcut.modifiers, shortcut.logical_key),
            2 => window.0.key_press(*key),
            3 => window.0.hover_at(pos),
            4 => window.0.event(press(rng.random())),
            5 => window.0.event(Event::Copy),
            6 => window.0.event(Event::Cut),
            7 => window.0.event(Event::Paste(self.clipboard.clone())),
            8 => {
                let puzzles = window.editor().document().items().len();
                window
                    .0
                    .state_mut()
                    .editor
                    .select(rng.random_range(0..puzzles));
            }
            9 => {
                window.0.key_press(Key::S);
                window.drag_through(PointerButton::Primary, vec![pos, other]);
            }
            _ => {
                let click = [Event::PointerMoved(pos), press(true), press(false)];
                window.0.input_mut().events.extend(click);
            }
        }
    }
}

#[test]
fn random_input_draws_every_frame_and_leaves_a_pack_that_can_be_saved() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1728);
    let folder = tempfile::tempdir().unwrap();
    let mut desktop = Desktop::new(mixed_pack());
    // Whatever it saves goes beside the most recent file.
    desktop
        .window
        .with_file(Key::S, &folder.path().join("pack.ron"));
    for _ in 0..2000 {
        desktop.do_something(rng);
        desktop.draw();
    }
    let items = desktop.window.editor().document().items();
    let pack = Vec::from_iter(items.iter().map(|item| item.entry.clone()));
    assert_eq!(crate::testing::read(crate::testing::write(&pack)), pack);
}

#[test]
fn a_puzzle_can_be_pasted_over_one_of_any_other_kind_and_size() {
    let pack = Vec::from_iter(mixed_pack().into_iter().take(7));
    let mut desktop = Desktop::new(pack.clone());
    for (from, copied) in pack.iter().enumerate() {
        desktop.window.0.state_mut().editor.select(from);
        desktop.send(Event::Copy);
        for to in 0..pack.len() {
            desktop.window.0.state_mut().editor.select(to);
            desktop.window.settle();
            desktop.send(Event::Paste(desktop.clipboard.clone()));
            assert_eq!(desktop.window.editor().puzzle(), &copied.puzzle);
            desktop.window.key(Modifiers::COMMAND, Key::Z);
        }
    }
}

#[test]
fn one_of_two_cats_can_be_cut() {
    let mut window = Window::with(TWO_CATS);
    window.keys(&[Key::S]);
    window.drag("c2 d3");
    window.0.event(Event::Cut);
    window.settle();
    assert_eq!(window.rows(), "M....F ...... .....C");
}
