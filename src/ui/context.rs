//! What a view is given: the editor to read, the window's own state, and a queue for its actions.

use super::state::{Focus, View};
use super::theme::Palette;
use super::widgets::painted::{Painted, Textures};
use crate::design::generator::build::Offer;
use crate::editor::Editor;
use crate::editor::search::Search;
use crate::editor::view::navigator::Navigator;
use crate::editor::view::play::Mode;
use crate::explain::scene::Scene;
use crate::explain::storyboard::Card;
use crate::games::maps::Overlay;
use crate::games::puzzle::Puzzle;
use crate::pack::lesson::comment::Drawing;
use crate::solver::game::{Move, Side};

/// A change to the editor, handed over by a view, which cannot make it itself.
pub type Action = Box<dyn FnOnce(&mut Editor)>;

/// One frame's drawing. It borrows the editor throughout, so nothing can change under it.
pub struct Cx<'a> {
    pub ctx: &'a egui::Context,
    pub editor: &'a Editor,
    pub view: &'a mut View,
    pub art: &'a Textures,
    pub palette: &'static Palette,
    /// Whether a dialog or a menu is in front of everything.
    pub is_covered: bool,
    pub actions: Vec<Action>,
    /// The move that the pointer or the keyboard is on.
    pub pointed: Option<Move>,
    /// The board that the pointer or the keyboard is on, among those that were built. It is drawn in place of the design.
    pub offered: Option<Offer>,
    /// Private, so that [`Cx::begin`] is the only way to make one.
    _begun: (),
}

impl<'a> Cx<'a> {
    /// Brings the analysis up to the document first, so a board is only ever drawn with its own answers.
    pub fn begin(
        ctx: &'a egui::Context,
        editor: &'a mut Editor,
        view: &'a mut View,
        art: &'a Textures,
        is_covered: bool,
    ) -> Self {
        editor.follow_document();
        view.follow(editor.document().item().id);
        Self {
            ctx,
            editor,
            view,
            art,
            palette: Palette::of(&ctx.global_style().visuals),
            is_covered,
            actions: Vec::new(),
            pointed: None,
            offered: None,
            _begun: (),
        }
    }

    /// Whatever the action returns is dropped.
    pub fn act<T>(&mut self, action: impl FnOnce(&mut Editor) -> T + 'static) {
        self.actions.push(Box::new(|editor| drop(action(editor))));
    }

    /// Replaces the selected puzzle.
    pub fn set_puzzle(&mut self, puzzle: impl Into<Puzzle>) {
        let (id, puzzle) = (self.editor.document().item().id, puzzle.into());
        self.act(move |editor| editor.set_puzzle(id, puzzle, None));
    }

    pub fn on_search(&mut self, change: impl FnOnce(&mut Search) + 'static) {
        self.act(|editor| editor.search.as_mut().map(change));
    }

    /// Does something to the walk through the design itself.
    pub fn in_design(&mut self, navigate: impl FnOnce(&mut Navigator) + 'static) {
        self.act(|editor| editor.viewer.navigate_design(navigate));
    }

    pub fn navigator(&self) -> Option<&'a Navigator> {
        self.editor.viewer.navigator()
    }

    pub fn mode(&self) -> Mode {
        self.editor.viewer.play.mode
    }

    /// Whether the window is small for its text, as at twice the size on a projector.
    pub fn is_cramped(&self) -> bool {
        self.ctx.content_rect().width() < 860.0
    }

    pub fn shows_list(&self) -> bool {
        self.view.shows_list.unwrap_or(!self.is_cramped())
    }

    pub fn is_designing(&self) -> bool {
        self.mode() == Mode::Design
    }

    /// The puzzle on show. It is the design, unless one of its parts has been taken away to look at.
    pub fn puzzle(&self) -> &'a Puzzle {
        self.editor.viewer.shown().puzzle()
    }

    /// Whether a card of the storyboard is drawn on the board.
    pub fn shows_card(&self) -> bool {
        self.is_designing()
            && self.editor.viewer.shown_overlay() == Overlay::Moves
            && self.puzzle().board().is_some()
    }

    /// The card that is drawn on the board.
    pub fn card(&self) -> Option<&'a Card> {
        if self.shows_card() {
            self.navigator().map(Navigator::card)
        } else {
            None
        }
    }

    /// Where the mouse can roam, if a card is drawn and the cats are stuck.
    pub fn scene(&self) -> Option<&'a Scene> {
        self.card().and(self.navigator())?.here.scene()
    }

    /// The navigator, unless the answers are hidden.
    pub fn answers(&self) -> Option<&'a Navigator> {
        if self.shows_answers() {
            self.navigator()
        } else {
            None
        }
    }

    pub fn is_playing(&self) -> bool {
        self.mode() == Mode::Play
    }

    /// Whether an arrow key is a move by itself: in a game where the mouse takes only single steps.
    pub fn walks(&self) -> bool {
        let is_mouse_to_move = self.navigator().is_some_and(|navigator| {
            navigator.here.position.to_move() == Some(Side::First)
                || !self.editor.viewer.play.awaits_person(navigator)
        });
        self.is_playing() && is_mouse_to_move && self.editor.puzzle().takes_single_steps()
    }

    /// Whether no dialog, menu or widget has the keyboard.
    pub fn is_keyboard_free(&self) -> bool {
        !self.is_covered && self.ctx.memory(|memory| memory.focused().is_none())
    }

    /// What the lesson draws on the position on show.
    pub fn drawings(&self) -> Vec<Drawing> {
        if self.editor.viewer.hides_lesson() || self.editor.viewer.withholds_comment() {
            return Vec::new();
        }
        self.navigator()
            .map_or(Vec::new(), |navigator| navigator.comment().drawings())
    }

    pub fn draw(&mut self, drawing: Drawing) {
        self.act(move |editor| editor.edit_comment(None, |comment| comment.toggled(drawing)));
    }

    /// Whether the pointer has moved since it last played a move.
    pub fn is_pointing(&self) -> bool {
        self.ctx.pointer_latest_pos() != self.view.resting_pointer
    }

    pub fn shows_answers(&self) -> bool {
        !self.editor.viewer.hides_values()
    }

    pub fn surface(&self, painter: &egui::Painter) -> Painted<'a> {
        Painted {
            painter: painter.clone(),
            art: self.art,
        }
    }

    /// Plays a move for the user.
    pub fn choose(&mut self, play: Move) {
        self.view.resting_pointer = self.ctx.pointer_latest_pos();
        self.act(move |editor| editor.choose(play));
    }

    /// Makes a widget stand for a move: pointing at it previews the move, and a click plays it.
    pub fn offer(&mut self, response: &egui::Response, play: Move) {
        if response.hovered() && self.is_pointing()
            || response.has_focus() && self.pointed.is_none()
        {
            self.pointed = Some(play);
        }
        if response.clicked() {
            self.choose(play);
        }
    }

    /// Whether a command has just asked for the keyboard to go there.
    pub fn takes_focus(&mut self, focus: Focus) -> bool {
        self.view.focus.take_if(|it| *it == focus).is_some()
    }

    /// Gives a widget the keyboard if a command asked for that.
    pub fn hand_focus(&mut self, focus: Focus, response: &egui::Response) -> bool {
        let is_handed = self.takes_focus(focus);
        if is_handed {
            response.request_focus();
        }
        is_handed
    }
}
