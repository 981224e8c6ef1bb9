//! What the commands do that is too long for their table.

use egui::ViewportCommand;

use crate::base::grid::Cell;
use crate::board::Piece;
use crate::board::parts::Part;
use crate::design::generator::{Origin, Request};
use crate::editor::messages::Purpose;
use crate::editor::paint::transform::Transform;
use crate::editor::view::navigator::Navigator;
use crate::editor::view::play::Mode;
use crate::explain::intended::{Intended, stops_of};
use crate::export::{Format, Options};
use crate::games::maps::Overlay;
use crate::games::puzzle::Puzzle;
use crate::pack::Entry;
use crate::ui::context::Cx;
use crate::ui::state::Dialog;

/// Puts a mark on the move on show, or takes it off.
pub fn mark(cx: &mut Cx, sign: &'static str) {
    cx.act(move |editor| {
        editor.edit_lesson(None, |lesson, node| {
            lesson[node].mark = if lesson[node].mark == sign { "" } else { sign }
        })
    });
}

pub fn next_mode(cx: &mut Cx) {
    set_mode(
        cx,
        match cx.mode() {
            Mode::Design => Mode::Play,
            Mode::Play => Mode::Teach,
            Mode::Teach | Mode::Present => Mode::Design,
        },
    );
}

pub fn present(cx: &mut Cx, is_on: bool) {
    (cx.view.projects_tree, cx.view.is_blank) = (false, false);
    cx.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(is_on));
    set_mode(cx, if is_on { Mode::Present } else { Mode::Teach });
}

pub fn choose_file(cx: &mut Cx, purpose: Purpose) {
    cx.act(|editor| editor.choose_file(purpose));
}

pub fn export(cx: &mut Cx, format: Format, solution: bool) {
    let is_picture = matches!(format, Format::Svg | Format::Png | Format::Gif);
    let opening = match cx.navigator() {
        Some(navigator) if is_picture && cx.editor.viewer.omission().is_none() => {
            navigator.moves().take(navigator.tried()).collect()
        }
        _ => Vec::new(),
    };
    let options = Options {
        solution,
        opening,
        ..Options::default()
    };
    choose_file(cx, Purpose::Export(format, options));
}

pub fn transform(cx: &mut Cx, transform: Transform) {
    cx.act(move |editor| editor.transform(transform));
}

pub fn resize(cx: &mut Cx) {
    cx.view.dialog = cx.editor.puzzle().board().map(|board| Dialog::Resize {
        size: board.size(),
        anchor: Cell::default(),
    });
}

pub fn next_part(cx: &mut Cx) {
    cx.view.take_part(
        Part::all()
            .nth(cx.view.part as usize + 1)
            .unwrap_or_default(),
    );
}

pub fn add_blank(cx: &mut Cx, puzzle: Puzzle) {
    cx.act(move |editor| {
        editor.add(vec![Entry::new("", puzzle)]);
        editor.set_mode(Mode::Design);
    });
}

pub fn seek(cx: &mut Cx, ply: fn(&Navigator) -> usize) {
    cx.act(move |editor| editor.viewer.seek(editor.viewer.navigator().map_or(0, ply)));
}

pub fn set_mode(cx: &mut Cx, mode: Mode) {
    cx.act(move |editor| editor.set_mode(mode));
}

pub fn hint(cx: &mut Cx) {
    // Enter then plays the hint, not the cell that the keyboard was on.
    cx.view.canvas.cursor = None;
    cx.act(|editor| editor.viewer.navigate(|_, navigator| navigator.give_hint()));
}

pub fn next_overlay(cx: &mut Cx) {
    let next = match cx.editor.viewer.overlay() {
        Overlay::Moves => Overlay::Starts(Piece::Mouse),
        Overlay::Starts(_) => Overlay::WhatIf,
        Overlay::WhatIf => Overlay::Off,
        Overlay::Pinned | Overlay::Off => Overlay::Moves,
    };
    set_overlay(cx, next);
}

pub fn set_overlay(cx: &mut Cx, overlay: Overlay) {
    cx.view.horizon = None;
    cx.act(move |editor| {
        editor.messages.clear_notice();
        editor.viewer.set_overlay(overlay);
    });
}

pub fn open_generator(cx: &mut Cx) {
    if cx.view.form.harder.take().is_some() {
        cx.act(|editor| editor.search = None);
    }
    // Settings are kept for as long as the same puzzle is on show.
    let puzzle = cx.editor.puzzle();
    if cx.view.form.opened_on.replace(puzzle.clone()).as_ref() != Some(puzzle) {
        cx.view.form.usual = Request::like(puzzle);
    }
    cx.view.dialog = Some(Dialog::Generator);
}

pub fn open_harder(cx: &mut Cx) {
    let (Some(mut origin), Some(rating)) = (
        Origin::of(cx.editor.document().entry()),
        cx.editor.viewer.analysis.rating(),
    ) else {
        return;
    };
    if let Some(best) = cx.editor.viewer.analysis.line() {
        origin.solution = stops_of(&best.from, best.moves.iter().copied()).into();
    }
    // A line that does not win is no solution to keep.
    let intended = cx.editor.viewer.inspection.intended();
    if !intended.is_some_and(Intended::wins) {
        origin.pinned = Default::default();
    }
    let request = Request::harder(origin, rating.hardness.unwrap_or(0));
    if request.check().is_ok() {
        (cx.view.form.harder, cx.view.dialog) = (Some(request.clone()), Some(Dialog::Generator));
    }
    cx.act(|editor| editor.start_search(request));
}
