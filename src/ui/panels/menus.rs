//! The bar at the top: menus, the mode, the switch that hides answers, and the file's name.

use egui::{Align, Button, Label, Layout, MenuBar, Rect, RichText, Ui, vec2};

use crate::editor::document::location::file_name;
use crate::editor::files::disk::Input;
use crate::editor::files::examples::{self, EXAMPLES};
use crate::editor::messages::{NextStep, ReadMode};
use crate::editor::view::play::Mode;
use crate::games::Kind;
use crate::ui::commands::*;
use crate::ui::context::Cx;
use crate::ui::widgets;

pub const ADD: &[Command] = &[NEW_CHASE, NEW_FENCED_CHASE, NEW_MAZE, NEW_NUMBERS];
pub const ARRANGE: &[Command] = &[DUPLICATE, RENAME, MOVE_UP, MOVE_DOWN, DELETE];

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let bar = ui.max_rect();
    let menus = MenuBar::new().ui(ui, |ui| {
        if cx.is_cramped() {
            menu(ui, "Menu", &mut |ui| _ = menus(ui, cx))
        } else {
            menus(ui, cx)
        }
    });
    let menus_end = menus.inner;

    let switch = Rect::from_center_size(bar.center(), vec2(222.0, bar.height()));
    let switch = switch.translate(vec2(
        (menus_end + 10.0 - switch.left()).max(if cx.is_cramped() { f32::MIN } else { 0.0 }),
        0.0,
    ));
    let mut middle = widgets::row_within(ui, switch.with_max_x(bar.right()));
    let modes = [
        (Mode::Design, "Design"),
        (Mode::Play, "Play"),
        (Mode::Teach, "Teach"),
    ];
    if let Some(mode) = widgets::segmented(&mut middle, switch.width(), cx.mode(), &modes) {
        set_mode(cx, mode);
    }
    middle.add_space(8.0);
    let mut is_hidden = cx.editor.viewer.hides_lesson();
    HIDE.attach(
        middle.checkbox(&mut is_hidden, RichText::new(HIDE.name).size(13.0).weak()),
        cx,
    );
    middle.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if cx.mode() == Mode::Teach {
            PRESENT.button(ui, cx);
        }
        let mut name = cx.editor.document().location().name();
        name.extend(cx.editor.document().is_edited().then_some(" • edited"));
        if ui.available_width() > 40.0 {
            ui.add(Label::new(RichText::new(name).size(13.0).weak()).truncate());
        }
    });
}

/// Returns where the menus end.
fn menus(ui: &mut Ui, cx: &mut Cx) -> f32 {
    ui.spacing_mut().button_padding = vec2(8.0, 7.0);
    ui.spacing_mut().item_spacing.x = 2.0;
    menu(ui, "File", &mut |ui| {
        groups(ui, cx, &[&[NEW, OPEN]]);
        ui.add_enabled_ui(!cx.editor.workspace.recent().is_empty(), |ui| {
            menu(ui, "Open recent", &mut |ui| recent(ui, cx))
        });
        groups(ui, cx, &[&[IMPORT], &[SAVE, SAVE_AS, CREDITS]]);
        let pictures = &[SVG, SVG_SOLVED, PNG, PNG_SOLVED, GIF];
        menu(ui, "Export", &mut |ui| {
            groups(ui, cx, &[pictures, &[PAGE, BOOKLET, SOKOBAN]])
        });
        groups(ui, cx, &[&[], &[QUIT]]);
    });
    menu(ui, "Edit", &mut |ui| {
        let board = &[FLIP_LEFT_RIGHT, FLIP_UP_DOWN, ROTATE, RESIZE, CLEAR];
        let lesson = &[
            DRAFT,
            COMMENT,
            ASK,
            MARK_GOOD,
            MARK_BAD,
            PROMOTE,
            DELETE_MOVE,
        ];
        let clipboard = &[CUT, COPY, PASTE, CLEAR_REGION, SELECT_ALL];
        let is_teaching = cx.mode() == Mode::Teach;
        let own: &[_] = if is_teaching { lesson } else { board };
        groups(ui, cx, &[&[UNDO, REDO], clipboard, own, &[KEYBOARD]]);
    });
    menu(ui, "Puzzle", &mut |ui| {
        groups(ui, cx, &[ADD, ARRANGE, &[DRAW, PIN, UNPIN, BUILD], &[]]);
        groups(ui, cx, &[&[USE_POSITION, KEEP_LINE, TIDY, SORT], &[]]);
        groups(ui, cx, &[&[GENERATE, HARDER, LOCK], &[]]);
        menu(ui, "For programmers", &mut |ui| {
            menu(ui, "Copy an empty solution", &mut |ui| {
                for language in crate::checker::Language::all() {
                    if ui.button(language.name).clicked() {
                        cx.act(|editor| editor.copy_empty_solution(language));
                    }
                }
            });
            groups(ui, cx, &[&[CHECK], &[JSON, TEXT]])
        });
    });
    menu(ui, "Examples", &mut |ui| examples(ui, cx));
    let shown = &[SWITCH_MODE, PRESENT, OVERLAY];
    let zoom = &[ZOOM_IN, ZOOM_OUT, FIT];
    let text = &[LARGER_TEXT, SMALLER_TEXT, USUAL_TEXT];
    let themes = &[DARK, LIGHT, SYSTEM];
    menu(ui, "View", &mut |ui| {
        groups(ui, cx, &[shown, zoom, text, &[LIST, SIDE], themes])
    });
    menu(ui, "Help", &mut |ui| {
        groups(ui, cx, &[&[FIRST_STEPS, RULES, KEYS]])
    })
}

/// Returns where its button ends. One that is taller than the window scrolls.
// With a generic `items`, egui's large menu code would be compiled again for each menu.
fn menu(ui: &mut Ui, name: &str, items: &mut dyn FnMut(&mut Ui)) -> f32 {
    let height = ui.ctx().content_rect().height() - 70.0;
    let button = ui.menu_button(name, |ui| {
        egui::ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, items)
    });
    button.response.rect.right()
}

/// Menu items, with a line between one group and the next.
pub fn groups(ui: &mut Ui, cx: &mut Cx, groups: &[&[Command]]) {
    compact(ui);
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        group.iter().for_each(|command| command.menu_item(ui, cx));
    }
}

fn compact(ui: &mut Ui) {
    ui.set_min_width(210.0);
    let spacing = ui.spacing_mut();
    (
        spacing.item_spacing.y,
        spacing.interact_size.y,
        spacing.button_padding,
    ) = (1.0, 26.0, vec2(8.0, 3.0));
}

fn recent(ui: &mut Ui, cx: &mut Cx) {
    compact(ui);
    for path in cx.editor.workspace.recent() {
        if ui
            .add(Button::new(file_name(path)))
            .on_hover_text(path.display().to_string())
            .clicked()
        {
            let input = Input::File(path.clone());
            cx.act(|editor| editor.read(input, ReadMode::Open, Default::default()));
        }
    }
}

fn examples(ui: &mut Ui, cx: &mut Cx) {
    compact(ui);
    widgets::heading(ui, "Packs");
    for (name, pack, mode) in [
        ("The campaign", examples::campaign as fn() -> _, Mode::Play),
        ("The clockwork campaign", examples::clockwork, Mode::Play),
        ("No cats", examples::no_cats, Mode::Play),
        ("Crates", examples::crates, Mode::Play),
        ("Three lessons", examples::lessons, Mode::Teach),
    ] {
        if ui.button(name).clicked() {
            cx.act(move |editor| {
                editor.leave(NextStep::Open(pack()));
                editor.set_mode(mode);
            });
        }
    }
    for &kind in Kind::ALL {
        widgets::heading(ui, &format!("{}s", kind.facts().noun));
        for example in EXAMPLES
            .iter()
            .filter(|example| example.puzzle.kind() == kind)
        {
            if ui.button(&example.title).clicked() {
                cx.act(|editor| editor.show_example(example));
            }
        }
    }
}
