//! The one table of commands: their names, their keys, when they apply and what they do.

mod actions;
mod conditions;
mod keys;

use actions::*;
pub use actions::{set_mode, set_overlay};
use conditions::*;
use egui::{
    Button, Key, KeyboardShortcut, Modifiers, Response, ThemePreference, Ui, ViewportCommand,
};
pub use keys::follow_keys;

use super::context::Cx;
use super::state::{Dialog, Focus, TEXT_SIZES};
use crate::board::Piece;
use crate::board::parts::{Mind, Part};
use crate::editor::Editor;
use crate::editor::files::disk::Opened;
use crate::editor::messages::{NextStep, Purpose, ReadMode};
use crate::editor::paint::stroke::{Shape, Tool};
use crate::editor::paint::transform::Transform;
use crate::editor::view::navigator::Navigator;
use crate::editor::view::play::Mode;
use crate::export::Format;
use crate::games::Kind;
use crate::games::level::Level;
use crate::games::maps::Overlay;
use crate::games::puzzle::Puzzle;
use crate::pack::lesson::Lesson;

pub struct Command {
    pub name: &'static str,
    pub keys: &'static [KeyboardShortcut],
    applies: fn(&Cx) -> bool,
    run: fn(&mut Cx),
}

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;

macro_rules! commands {
    ($($constant:ident: $name:literal, [$($modifiers:ident + $key:ident),*], $applies:expr, $run:expr;)*) => {
        $(pub const $constant: Command = Command {
            name: $name,
            keys: &[$(KeyboardShortcut::new($modifiers, Key::$key)),*],
            applies: $applies,
            run: $run,
        };)*
        pub const ALL: &[Command] = &[$($constant),*];
    };
}

commands! {
    NEW: "New", [CTRL + N], always, |cx| cx.act(|editor| editor.leave(NextStep::Open(Opened::default())));
    OPEN: "Open…", [CTRL + O], always, |cx| choose_file(cx, Purpose::Read(ReadMode::Open));
    IMPORT: "Add from a file…", [CTRL + I], always, |cx| choose_file(cx, Purpose::Read(ReadMode::Add(cx.editor.document().id())));
    SAVE: "Save", [CTRL + S], always, |cx| cx.act(|editor| editor.save(None));
    SAVE_AS: "Save as…", [CTRL_SHIFT + S], always, |cx| choose_file(cx, Purpose::Save(None));
    SVG: "Puzzle as SVG…", [], always, |cx| export(cx, Format::Svg, false);
    SVG_SOLVED: "Solution as SVG…", [], always, |cx| export(cx, Format::Svg, true);
    PNG: "Puzzle as PNG…", [], always, |cx| export(cx, Format::Png, false);
    PNG_SOLVED: "Solution as PNG…", [], always, |cx| export(cx, Format::Png, true);
    GIF: "Best play as GIF…", [], always, |cx| export(cx, Format::Gif, true);
    BOOKLET: "Pack as a PDF booklet…", [CTRL + P], always, |cx| cx.view.dialog = Some(Dialog::Booklet { page: 0 });
    PAGE: "Pack as a playable page…", [], always, |cx| export(cx, Format::Html, false);
    JSON: "Pack as JSON Lines…", [], always, |cx| export(cx, Format::JsonLines, false);
    TEXT: "Pack as test cases…", [], always, |cx| export(cx, Format::Text, false);
    SOKOBAN: "Pack as Sokoban levels…", [], always, |cx| export(cx, Format::Sokoban, false);
    CREDITS: "Title and author…", [], always, |cx| cx.view.dialog = Some(Dialog::Credits);
    QUIT: "Quit", [CTRL + Q], always, |cx| cx.act(|editor| editor.leave(NextStep::Quit));

    UNDO: "Undo", [CTRL + Z], |cx| if is_in_a_game(cx) { has_moved(cx) } else { cx.editor.document().can_undo() },
        |cx| if is_in_a_game(cx) { (TAKE_BACK.run)(cx) } else { cx.act(Editor::undo) };
    REDO: "Redo", [CTRL_SHIFT + Z, CTRL + Y], |cx| cx.editor.document().can_redo() && !is_in_a_game(cx), |cx| cx.act(Editor::redo);
    // These three keys reach the app as clipboard events, not through this table.
    CUT: "Cut the region", [CTRL + X], has_region, |cx| cx.act(Editor::cut);
    COPY: "Copy", [CTRL + C], always, |cx| cx.act(Editor::copy);
    PASTE: "Paste", [CTRL + V], always, |cx| cx.ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
    SELECT_ALL: "Select every puzzle", [CTRL + A], always, |cx| cx.act(|editor| {
        editor.select(0);
        editor.document_mut().select_to(usize::MAX);
    });
    SELECT: "Select a region", [NONE + Num7, NONE + S], on_board, |cx| cx.view.tool = Tool::Select;
    PART: "Wall, fence or tile", [NONE + Num1], on_board, |cx| cx.view.take_part(cx.view.part);
    NEXT_PART: "Next part", [NONE + T], on_board, next_part;
    ERASE: "Erase", [NONE + Num2], on_board, |cx| cx.view.tool = Tool::Erase;
    MOUSE: "Mouse", [NONE + Num3], on_board, |cx| cx.view.tool = Tool::Piece(Piece::Mouse);
    CAT: "Clever cat", [NONE + Num4], on_board, |cx| cx.view.tool = Tool::Cat(Mind::Clever);
    ACROSS_CAT: "Across-first cat", [NONE + Num8], on_board, |cx| cx.view.tool = Tool::Cat(Mind::Across);
    DOWN_CAT: "Down-first cat", [NONE + Num9], on_board, |cx| cx.view.tool = Tool::Cat(Mind::Down);
    MORE_CHEESE: "Another cheese", [NONE + E], on_board, |cx| cx.view.tool = Tool::MoreCheese;
    CHEESE: "Cheese", [NONE + Num5], on_board, |cx| cx.view.tool = Tool::Piece(Piece::Cheese);
    LOCK: "Lock cells", [NONE + Num6], on_small_board, |cx| cx.view.tool = Tool::Lock;
    BRUSH: "Brush", [NONE + B], on_board, |cx| cx.view.shape = Shape::Brush;
    LINE: "Line", [NONE + L], on_board, |cx| cx.view.shape = Shape::Line;
    RECTANGLE: "Rectangle", [NONE + R], on_board, |cx| cx.view.shape = Shape::Rectangle;
    FILL: "Fill", [NONE + F], on_board, |cx| cx.view.shape = Shape::Fill;
    KEYBOARD: "Keyboard on the board", [NONE + K], always, |cx| cx.view.focus = Some(Focus::Board);
    FLIP_LEFT_RIGHT: "Flip left to right", [NONE + X], on_board, |cx| transform(cx, Transform::FlipLeftRight);
    FLIP_UP_DOWN: "Flip top to bottom", [NONE + Y], on_board, |cx| transform(cx, Transform::FlipUpDown);
    ROTATE: "Rotate", [NONE + Z], on_board, |cx| transform(cx, Transform::Rotate);
    RESIZE: "Resize…", [CTRL + R], on_board, resize;
    CLEAR: "Clear the walls and fences", [], on_board, |cx| transform(cx, Transform::ClearWalls);

    NEW_CHASE: "New chase", [], always, |cx| add_blank(cx, Puzzle::blank(Kind::Chase));
    NEW_FENCED_CHASE: "New Theseus-style chase", [], always, |cx| {
        add_blank(cx, Level::fenced_blank().into());
        cx.view.take_part(Part::Fence);
    };
    NEW_MAZE: "New maze", [], always, |cx| add_blank(cx, Puzzle::blank(Kind::Maze));
    NEW_NUMBERS: "New number game", [], always, |cx| add_blank(cx, Puzzle::blank(Kind::Numbers));
    DUPLICATE: "Duplicate", [CTRL + D], always,
        |cx| cx.act(Editor::duplicate);
    RENAME: "Rename", [NONE + F2], always, |cx| cx.view.focus = Some(Focus::Title);
    DELETE: "Delete", [CTRL + Delete], always, |cx| cx.act(Editor::delete);
    MOVE_UP: "Move up", [ALT + ArrowUp], has_previous,
        |cx| cx.act(|editor| editor.change(|document| document.move_to(document.chosen()[0].saturating_sub(1))));
    MOVE_DOWN: "Move down", [ALT + ArrowDown], has_next,
        |cx| cx.act(|editor| editor.change(|document| document.move_to(document.chosen().pop().unwrap_or(0) + 1)));
    PREVIOUS: "Previous puzzle", [NONE + PageUp], has_previous,
        |cx| cx.act(|editor| editor.select(editor.document().selected().saturating_sub(1)));
    NEXT: "Next puzzle", [NONE + PageDown], has_next,
        |cx| cx.act(|editor| editor.select(editor.document().selected() + 1));
    CHECK: "Check a solution…", [CTRL + K], always, |cx| choose_file(cx, Purpose::Check);
    SORT: "Sort by difficulty", [], |cx| cx.editor.document().items().len() > 1, |cx| cx.act(|editor| editor.sort_by_difficulty());
    TIDY: "Tidy the board", [CTRL + T], can_tidy, |cx| transform(cx, Transform::Tidy);
    GENERATE: "Generate…", [CTRL + G], always, open_generator;
    HARDER: "Make this harder…", [CTRL_SHIFT + G],
        |cx| on_small_board(cx) && cx.editor.viewer.analysis.rating().is_some(), open_harder;

    SWITCH_MODE: "Design, Play or Teach", [NONE + M], always, next_mode;
    PRESENT: "Present", [NONE + F5], always, |cx| present(cx, cx.mode() != Mode::Present);
    PROJECT_TREE: "Project the game tree", [NONE + F6], |cx| cx.mode() == Mode::Present, |cx| (cx.view.projects_tree, cx.view.coloured_levels) = (!cx.view.projects_tree, 0);
    LEAVE_PRESENTATION: "Leave the presentation", [NONE + Escape], |cx| cx.mode() == Mode::Present, |cx| present(cx, false);
    DRAFT: "Draft a lesson", [], |cx| is_teaching(cx), |cx| cx.act(Editor::draft_lesson);
    COMMENT: "Write a comment", [NONE + C], is_teaching, |cx| cx.view.focus = Some(Focus::Comment);
    ASK: "Ask for a move", [NONE + Q], is_teaching, |cx| cx.act(|editor| editor.edit_comment(None, |comment| comment.with_ask((!comment.asks()).then_some(""))));
    MARK_GOOD: "Mark as good", [NONE + G], is_on_a_move, |cx| mark(cx, "!");
    MARK_BAD: "Mark as a mistake", [NONE + W], is_on_a_move, |cx| mark(cx, "?");
    PROMOTE: "Promote the variation", [NONE + V], is_in_a_variation, |cx| cx.act(|editor| editor.edit_lesson(None, Lesson::promote));
    DELETE_MOVE: "Delete from here", [NONE + Delete], is_on_a_move, |cx| cx.act(|editor| editor.edit_lesson(None, Lesson::delete));
    CLEAR_REGION: "Clear the region", [NONE + Delete], has_region, |cx| cx.act(Editor::clear_region);
    KEEP_LINE: "Keep as a variation", [], has_unkept_line,
        |cx| cx.act(Editor::keep_line);
    PIN: "Pin the line on show", [NONE + I], can_pin, |cx| cx.act(Editor::pin_line);
    DRAW: "Draw the solution", [NONE + D], on_level, |cx| {
        cx.view.tool = Tool::Route;
        set_overlay(cx, Overlay::Pinned);
    };
    UNPIN: "Unpin the line", [], has_pinned_line, |cx| cx.act(|editor| editor.pin(Vec::new(), None));
    BUILD: "Make it the only way", [CTRL + B], |cx| on_level(cx) && has_pinned_line(cx), |cx| cx.act(|editor| editor.start_building(Vec::new()));
    PREVIOUS_CARD: "Previous picture", [SHIFT + ArrowLeft], |cx| cx.shows_card() && has_moved(cx),
        |cx| seek(cx, |navigator| navigator.storyboard().card_at(navigator.ply().saturating_sub(1)).plies().start);
    NEXT_CARD: "Next picture", [SHIFT + ArrowRight], |cx| cx.shows_card() && can_step(cx),
        |cx| seek(cx, |navigator| navigator.card().plies().end);
    TO_START: "To the start", [NONE + Home], has_moved, |cx| seek(cx, |_| 0);
    STEP_BACK: "Step back", [NONE + ArrowLeft, NONE + OpenBracket], has_moved,
        |cx| seek(cx, |navigator| navigator.next_stop(false));
    PLAYBACK: "Play or pause", [NONE + P], |cx| has_moved(cx) || can_step(cx),
        |cx| cx.act(|editor| editor.viewer.navigate(|play, navigator| play.toggle_playback(navigator)));
    STEP_FORWARD: "Step forward", [NONE + ArrowRight, NONE + CloseBracket], can_step,
        |cx| seek(cx, |navigator| navigator.next_stop(true));
    TO_END: "To the end", [NONE + End], can_step, |cx| seek(cx, Navigator::len);
    TAKE_BACK: "Take back", [NONE + Backspace], |cx| has_moved(cx) && !cx.editor.viewer.is_in_lesson(),
        |cx| cx.act(|editor| editor.viewer.navigate(|play, navigator| play.take_back(navigator)));
    HINT: "Hint", [NONE + H], |cx| cx.navigator().is_some_and(|navigator| cx.editor.viewer.play.awaits_person(navigator)), hint;
    RESTART: "Restart", [NONE + N], |cx| has_moved(cx) || cx.navigator().is_some_and(|navigator| navigator.tried() > 0),
        |cx| cx.act(|editor| editor.set_mode(editor.viewer.play.mode));
    USE_POSITION: "Use this position", [NONE + U], has_moved, |cx| cx.act(Editor::use_position);

    HIDE: "Hide answers", [NONE + A], always, |cx| cx.act(|editor| editor.viewer.toggle_answers());
    OVERLAY: "Next overlay", [NONE + O], |cx| has_board(cx) && cx.shows_answers(), next_overlay;
    ZOOM_IN: "Zoom in", [NONE + Plus, NONE + Equals], has_board, |cx| cx.view.canvas.camera.zoom_at_centre(1.4);
    ZOOM_OUT: "Zoom out", [NONE + Minus], has_board, |cx| cx.view.canvas.camera.zoom_at_centre(1.0 / 1.4);
    FIT: "Fit the board", [NONE + Num0], has_board, |cx| cx.view.canvas.camera.fit();
    LARGER_TEXT: "Larger text", [CTRL + Plus, CTRL + Equals], |cx| cx.view.text_size < *TEXT_SIZES.end(), |cx| cx.view.text_size += 1;
    SMALLER_TEXT: "Smaller text", [CTRL + Minus], |cx| cx.view.text_size > *TEXT_SIZES.start(), |cx| cx.view.text_size -= 1;
    USUAL_TEXT: "Usual text size", [CTRL + Num0], |cx| cx.view.text_size != 0, |cx| cx.view.text_size = 0;
    LIST: "Show or hide the list", [NONE + F9], always, |cx| cx.view.shows_list = Some(!cx.shows_list());
    SIDE: "Show or hide the side panel", [NONE + F10], always, |cx| cx.view.hides_side ^= true;
    DARK: "Dark theme", [], always, |cx| cx.ctx.set_theme(ThemePreference::Dark);
    LIGHT: "Light theme", [], always, |cx| cx.ctx.set_theme(ThemePreference::Light);
    SYSTEM: "The system's theme", [], always, |cx| cx.ctx.set_theme(ThemePreference::System);
    FIRST_STEPS: "Your first puzzle", [], always, |cx| (cx.view.dialog, cx.view.is_first_start) = (Some(Dialog::FirstSteps), false);
    RULES: "Rules of the games", [NONE + F1], always, |cx| cx.view.dialog = Some(Dialog::Rules);
    KEYS: "Keys", [NONE + Questionmark], always, |cx| cx.view.dialog = Some(Dialog::Keys);
}

impl Command {
    pub fn applies(&self, cx: &Cx) -> bool {
        (self.applies)(cx)
    }

    pub fn key_names(&self, ctx: &egui::Context) -> String {
        let name = |key: &KeyboardShortcut| match key.logical_key {
            Key::Plus | Key::Minus | Key::Questionmark if key.modifiers.is_none() => {
                key.logical_key.symbol_or_name().into()
            }
            _ => ctx.format_shortcut(key),
        };
        self.keys.first().map_or(String::new(), name)
    }

    /// Runs the command if a widget was clicked.
    pub fn on_click(&self, response: Response, cx: &mut Cx) {
        if response.clicked() && self.applies(cx) {
            (self.run)(cx);
            cx.ctx.request_repaint();
        }
    }

    /// The same, with the command's name and key as the widget's tooltip.
    pub fn attach(&self, response: Response, cx: &mut Cx) {
        let tip = format!(
            "{} ({})",
            self.name.trim_end_matches('…'),
            self.key_names(cx.ctx)
        );
        let tip = tip.trim_end_matches(" ()");
        self.on_click(response.on_hover_text(tip), cx);
    }

    pub fn button(&self, ui: &mut Ui, cx: &mut Cx) {
        self.attach_new(ui, cx, Button::new(self.name));
    }

    /// Adds a button that is enabled while the command applies.
    pub fn attach_new(&self, ui: &mut Ui, cx: &mut Cx, button: Button) {
        self.attach(ui.add_enabled(self.applies(cx), button), cx);
    }

    pub fn menu_item(&self, ui: &mut Ui, cx: &mut Cx) {
        let button = Button::new(self.name).shortcut_text(self.key_names(cx.ctx));
        self.on_click(ui.add_enabled(self.applies(cx), button), cx);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_commands_share_a_key_or_a_name() {
        let (mut keys, mut names) = (HashSet::new(), HashSet::new());
        // A region is for Design and a move for Teach, so those two never apply together.
        for command in ALL
            .iter()
            .filter(|command| command.name != CLEAR_REGION.name)
        {
            assert!(
                names.insert(command.name) && command.keys.iter().all(|key| keys.insert(*key)),
                "{}",
                command.name
            );
        }
    }
}
