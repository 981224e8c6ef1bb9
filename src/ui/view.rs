//! What a view is given: the editor to read, the window's own state, and a queue for its actions.

use super::canvas::Canvas;
use super::generator::Form;
use super::numbers::Table;
use super::surface::{Art, Painted};
use super::theme::Palette;
use crate::editor::navigator::Navigator;
use crate::editor::play::Mode;
use crate::editor::stroke::{Shape, Tool};
use crate::editor::{Action, Editor, Subject};
use crate::game::Move;
use crate::grid::{Cell, Size};

/// What the window remembers from frame to frame. None of it is saved or undone.
#[derive(Default)]
pub struct View {
    pub tool: Tool,
    pub shape: Shape,
    pub canvas: Canvas,
    pub table: Table,
    /// The scrubber: only wins of at most this many plies show.
    pub horizon: Option<u32>,
    pub dialog: Option<Dialog>,
    /// The generator's settings, which outlive its dialog.
    pub form: Form,
    /// Where a command wants the keyboard.
    pub focus: Option<Focus>,
    /// The puzzle that the list last scrolled to.
    pub followed: usize,
    subject: Subject,
}

impl View {
    /// Forgets what belonged to the last puzzle, once another is on show.
    pub fn follow(&mut self, subject: Subject) {
        if std::mem::replace(&mut self.subject, subject) != subject {
            (self.canvas, self.table, self.horizon) = Default::default();
        }
    }
}

pub enum Dialog {
    Resize { size: Size, anchor: Cell },
    Generator,
    Keys,
    Rules,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Title,
    Board,
}

pub struct Cx<'a> {
    pub ctx: &'a egui::Context,
    pub editor: &'a Editor,
    pub view: &'a mut View,
    pub art: &'a Art,
    pub palette: &'static Palette,
    /// Whether a dialog or a menu is in front of everything.
    pub is_covered: bool,
    pub actions: Vec<Action>,
    /// The move that the pointer or the keyboard is on.
    pub pointed: Option<Move>,
}

impl<'a> Cx<'a> {
    pub fn act(&mut self, action: impl FnOnce(&mut Editor) + Send + 'static) {
        self.actions.push(Box::new(action));
    }

    pub fn navigator(&self) -> Option<&'a Navigator> {
        self.editor.analysis.navigator()
    }

    pub fn is_playing(&self) -> bool {
        self.editor.play.mode == Mode::Play
    }

    pub fn shows_answers(&self) -> bool {
        !self.editor.hides_answers
    }

    pub fn surface(&self, painter: &egui::Painter) -> Painted<'a> {
        Painted { painter: painter.clone(), art: self.art }
    }

    /// Plays a move for the user.
    pub fn choose(&mut self, play: Move) {
        self.act(move |editor| editor.navigate(|game, navigator| game.choose(navigator, play)));
    }

    /// Makes a widget stand for a move: pointing at it previews the move, and a click plays it.
    pub fn offer(&mut self, response: &egui::Response, play: Move) {
        if response.hovered() || response.has_focus() && self.pointed.is_none() {
            self.pointed = Some(play);
        }
        if response.clicked() {
            self.choose(play);
        }
    }

    /// Gives a widget the keyboard if a command asked for that.
    pub fn hand_focus(&mut self, focus: Focus, response: &egui::Response) -> bool {
        self.view.focus.take_if(|wanted| *wanted == focus).inspect(|_| response.request_focus()).is_some()
    }
}
