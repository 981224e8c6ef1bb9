//! When a command applies.

use crate::base::limits;
use crate::board::Board;
use crate::design::tidy;
use crate::editor::view::navigator::Navigator;
use crate::editor::view::play::Mode;
use crate::pack::lesson::ROOT;
use crate::ui::context::Cx;

pub fn always(_: &Cx) -> bool {
    true
}

pub fn has_board(cx: &Cx) -> bool {
    cx.editor.puzzle().board().is_some()
}

pub fn on_board(cx: &Cx) -> bool {
    has_board(cx) && cx.is_designing()
}

/// Only such a board can be searched for a harder one.
pub fn on_small_board(cx: &Cx) -> bool {
    let is_small = |board: &Board| board.size().longer_side() <= limits::SEARCHED_SIDE;
    cx.is_designing() && cx.editor.puzzle().board().is_some_and(is_small)
}

pub fn has_region(cx: &Cx) -> bool {
    cx.editor.region().is_some()
}

pub fn can_tidy(cx: &Cx) -> bool {
    let is_small = cx
        .editor
        .puzzle()
        .board()
        .is_some_and(|board| board.size().longer_side() <= tidy::LONGEST_SIDE);
    on_board(cx) && is_small && cx.navigator().is_some()
}

pub fn has_previous(cx: &Cx) -> bool {
    cx.editor.document().selected() > 0
}

pub fn has_next(cx: &Cx) -> bool {
    cx.editor.document().selected() + 1 < cx.editor.document().items().len()
}

pub fn has_moved(cx: &Cx) -> bool {
    cx.navigator().is_some_and(|navigator| navigator.ply() > 0)
}

/// From the first move on, even once all are taken back, so that one Ctrl+Z too many leaves the design alone.
pub fn is_in_a_game(cx: &Cx) -> bool {
    cx.is_playing()
        && cx
            .navigator()
            .is_some_and(|navigator| !navigator.tree().is_empty())
}

pub fn can_step(cx: &Cx) -> bool {
    cx.navigator()
        .is_some_and(|navigator| navigator.ply() < navigator.len())
}

/// Whether one person solves the board, so that a line of the mouse's moves is all there is to a solution.
pub fn on_level(cx: &Cx) -> bool {
    on_board(cx) && cx.editor.puzzle().game().is_solitaire
}

pub fn has_pinned_line(cx: &Cx) -> bool {
    cx.is_designing() && !cx.editor.document().entry().pinned().is_empty()
}

/// A solution of the design itself, or a game of it.
pub fn can_pin(cx: &Cx) -> bool {
    let is_solution = cx.is_designing()
        && cx.shows_answers()
        && cx.navigator().is_some_and(Navigator::ends_in_a_win);
    cx.puzzle().game().is_solitaire
        && cx.editor.viewer.omission().is_none()
        && (is_solution || cx.is_playing() && has_moved(cx))
}

pub fn is_teaching(cx: &Cx) -> bool {
    cx.mode() == Mode::Teach && cx.navigator().is_some() && cx.shows_answers()
}

pub fn is_on_a_move(cx: &Cx) -> bool {
    is_teaching(cx) && cx.navigator().and_then(Navigator::node) != Some(ROOT)
}

pub fn is_in_a_variation(cx: &Cx) -> bool {
    is_teaching(cx)
        && cx
            .navigator()
            .and_then(|navigator| navigator.tree().variation_of(navigator.node()?))
            .is_some()
}

pub fn has_unkept_line(cx: &Cx) -> bool {
    cx.navigator().is_some_and(|navigator| {
        if cx.editor.viewer.is_in_lesson() {
            navigator.node().is_none()
        } else {
            navigator.tried() + navigator.ply() > 0 && cx.editor.viewer.omission().is_none()
        }
    })
}
