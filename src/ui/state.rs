//! What the window remembers from frame to frame. The panels are above this, and none keeps its own.

pub mod backdrop;
pub mod camera;
pub mod glide;
pub mod layers;
pub mod paragraphs;

use std::collections::BTreeMap;

use backdrop::Backdrop;
use camera::Camera;
use glide::Glide;

use crate::base::grid::{Cell, Size};
use crate::board::parts::Part;
use crate::design::generator::Request;
use crate::editor::document::EntryId;
use crate::editor::paint::stroke::{Shape, Tool};
use crate::games::Kind;
use crate::games::puzzle::Puzzle;

pub const TEXT_SIZES: std::ops::RangeInclusive<i8> = -2..=8;

/// None of it is undone, or saved with a pack.
#[derive(Default)]
pub struct View {
    pub tool: Tool,
    /// What the first tool paints.
    pub part: Part,
    pub shape: Shape,
    /// In eighths above the usual size.
    pub text_size: i8,
    /// Unless the user has said, the list shows if there is room for it.
    pub shows_list: Option<bool>,
    pub hides_side: bool,
    /// Whether the line on show takes more than one card.
    pub needs_strip: bool,
    /// Whether the list points to the first steps, as it does until they have been opened or the editor has run before.
    pub is_first_start: bool,
    /// Whether the list of moves is unfolded.
    pub shows_moves: bool,
    pub canvas: Canvas,
    pub table: CardTable,
    /// The scrubber: only wins of at most this many moves show.
    pub horizon: Option<u32>,
    pub dialog: Option<Dialog>,
    /// The generator's settings, which outlive its dialog.
    pub form: Form,
    pub review: ReviewState,
    pub outline: paragraphs::Outline,
    pub booklet: crate::export::Booklet,
    /// The page of the booklet that was last drawn.
    pub page: Option<(
        std::sync::Arc<resvg::tiny_skia::Pixmap>,
        egui::TextureHandle,
    )>,
    /// The width or height that each resizable panel has been given, by its name.
    pub panel_sizes: BTreeMap<String, f32>,
    pub shows_whole_tree: bool,
    /// Whether a presentation shows the tree in place of the puzzle.
    pub projects_tree: bool,
    /// Whether a presentation shows nothing at all.
    pub is_blank: bool,
    /// How many levels of the whole tree are coloured, from its leaves.
    pub coloured_levels: usize,
    /// Where the pointer was when it played a move. What slides under it there is not pointed at.
    pub resting_pointer: Option<egui::Pos2>,
    /// Where a command wants the keyboard.
    pub focus: Option<Focus>,
    /// The puzzle that the list last scrolled to.
    pub followed: usize,
    subject: Option<EntryId>,
}

impl View {
    pub fn take_part(&mut self, part: Part) {
        self.part = part;
        self.tool = Tool::Part(part);
    }
    /// Forgets what belonged to the last puzzle, once another is on show.
    pub fn follow(&mut self, subject: EntryId) {
        if self.subject.replace(subject) != Some(subject) {
            (self.canvas, self.table, self.horizon, self.coloured_levels) = Default::default();
        }
    }
}

pub enum Dialog {
    Resize { size: Size, anchor: Cell },
    Generator,
    Credits,
    Booklet { page: usize },
    FirstSteps,
    Keys,
    Rules,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Title,
    Board,
    Comment,
}

#[derive(Default)]
pub struct Canvas {
    pub camera: Camera,
    /// The keyboard's cell, while the keyboard is in use.
    pub cursor: Option<Cell>,
    pub ground: Backdrop,
    pub answers: Backdrop,
    /// The analysis that `answers` belongs to.
    pub serial: u64,
    pub glide: Glide,
    /// Where the arrow that is being drawn starts.
    pub arrow: Option<Cell>,
    /// The card that the storyboard last scrolled to.
    pub followed_card: Option<usize>,
    /// Whether this puzzle has had an answer since it came on show.
    pub has_been_answered: bool,
}

#[derive(Default)]
pub struct CardTable {
    /// While the target is dragged: the total at the end of the track, which must hold still.
    pub held_length: Option<f32>,
    /// The number on the blank card, if the user has set one.
    pub to_add: Option<u16>,
    /// The page of the map that the user turned to, and the target at that time.
    pub page: Option<(u16, u16)>,
}

pub struct Form {
    pub usual: Request,
    /// The puzzle that was on show when the dialog was last opened.
    pub opened_on: Option<Puzzle>,
    pub shows_more: bool,
    /// Set while the dialog is for "Make this harder".
    pub harder: Option<Request>,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            usual: Request::new(Kind::Chase),
            opened_on: None,
            shows_more: false,
            harder: None,
        }
    }
}

#[derive(Default)]
pub struct ReviewState {
    pub original: Option<egui::TextureHandle>,
    pub places_goal: bool,
}
