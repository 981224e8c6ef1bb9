//! Which key press runs which command.

use egui::{Key, KeyboardShortcut, Modifiers};

use super::{ALL, HIDE, LEAVE_PRESENTATION, NONE, PROJECT_TREE, QUIT, TO_END, TO_START, has_board};
use crate::editor::Editor;
use crate::editor::view::navigator::Navigator;
use crate::editor::view::play::Mode;
use crate::explain::tree::GameTree;
use crate::ui::context::Cx;

/// Runs the commands whose keys were pressed.
pub fn follow_keys(cx: &mut Cx) {
    if cx.is_covered {
        return;
    }
    let (is_typing, has_focus) = (cx.ctx.text_edit_focused(), !cx.is_keyboard_free());
    if !is_typing {
        cx.ctx
            .input_mut(|input| input.events.iter_mut().for_each(take_as_digit));
    }
    let steers_pieces = cx.is_playing() && has_board(cx);
    let is_free = |shortcut: &KeyboardShortcut| match shortcut.logical_key {
        // A text field has its own undo, and a focused widget its own arrows.
        Key::Z | Key::Y | Key::Delete | Key::A | Key::X | Key::C | Key::V if is_typing => false,
        Key::ArrowLeft | Key::ArrowRight => !has_focus && !steers_pieces,
        _ => !is_typing || shortcut.modifiers.command,
    };
    let commands = if cx.mode() == Mode::Present {
        follow_presenter(cx);
        // Some clickers send F5 again, which must not leave and show every answer.
        &[
            LEAVE_PRESENTATION,
            TO_START,
            TO_END,
            HIDE,
            PROJECT_TREE,
            QUIT,
        ]
    } else {
        ALL
    };
    let mut bindings: Vec<_> = commands
        .iter()
        .flat_map(|command| command.keys.iter().map(move |key| (key, command)))
        .collect();
    // Ctrl+S would also match Ctrl+Shift+S.
    bindings.sort_by_key(|(key, _)| !key.modifiers.shift);
    for (key, command) in bindings {
        // With Shift, a key that does not apply is still taken, or the one without Shift would answer.
        let applies = command.applies(cx);
        if is_free(key) && (applies || key.modifiers.shift) {
            let mut presses = take_presses(cx, key.modifiers, key.logical_key);
            // A Mac's key for deleting is Backspace.
            if key.logical_key == Key::Delete && cx.ctx.os().is_mac() {
                presses += take_presses(cx, key.modifiers, Key::Backspace);
            }
            if applies {
                (0..presses).for_each(|_| (command.run)(cx));
            }
        }
    }
}

fn take_presses(cx: &Cx, modifiers: Modifiers, key: Key) -> usize {
    cx.ctx
        .input_mut(|input| input.count_and_consume_key(modifiers, key))
}

/// In a presentation, only the keys that walk it work. A clicker sends PageUp and PageDown.
fn follow_presenter(cx: &mut Cx) {
    let presses = |keys: &[Key]| {
        keys.iter()
            .map(|&key| take_presses(cx, NONE, key))
            .sum::<usize>()
    };
    let (clicks, next, previous) = (
        presses(&[Key::PageDown]),
        presses(&[Key::ArrowRight, Key::ArrowDown, Key::Space]),
        presses(&[Key::ArrowLeft, Key::ArrowUp, Key::PageUp]),
    );
    let blanks = presses(&[Key::Period, Key::B]);
    if cx.view.is_blank || blanks > 0 {
        // The key that brings the screen back does nothing else.
        cx.view.is_blank ^= blanks + clicks + next + previous > 0;
        return;
    }
    let tree = || cx.navigator().map(Navigator::game_tree);
    if cx.view.projects_tree {
        let levels = tree().map_or(0, GameTree::levels);
        match (cx.view.coloured_levels + clicks + next).checked_sub(previous) {
            Some(coloured) if coloured <= levels => cx.view.coloured_levels = coloured,
            Some(_) => {
                cx.view.projects_tree = false;
                cx.act(Editor::present_next_puzzle);
            }
            None => cx.view.projects_tree = false,
        }
    } else if clicks > 0 && cx.editor.has_presented_all() && tree().is_some_and(GameTree::is_whole)
    {
        (cx.view.projects_tree, cx.view.coloured_levels) = (true, 0);
    } else {
        (0..clicks).for_each(|_| cx.act(|editor| editor.present_next(true)));
        (0..next).for_each(|_| cx.act(|editor| editor.present_next(false)));
        (0..previous).for_each(|_| cx.act(Editor::present_previous));
    }
}

/// The tools go by their keys' places, since on a French or a Czech keyboard those give other signs.
fn take_as_digit(event: &mut egui::Event) {
    const TOOL_KEYS: [Key; 9] = [
        Key::Num1,
        Key::Num2,
        Key::Num3,
        Key::Num4,
        Key::Num5,
        Key::Num6,
        Key::Num7,
        Key::Num8,
        Key::Num9,
    ];
    // Some keyboards have these only on the digit row, and their commands need them.
    const SIGNS: [Key; 6] = [
        Key::Minus,
        Key::Plus,
        Key::Equals,
        Key::OpenBracket,
        Key::CloseBracket,
        Key::Questionmark,
    ];
    if let egui::Event::Key {
        key,
        physical_key: Some(place),
        modifiers,
        ..
    } = event
        && TOOL_KEYS.contains(place)
        && !SIGNS.contains(key)
        && !modifiers.command
    {
        *key = *place;
    }
}
