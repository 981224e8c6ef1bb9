//! The right panel: the verdict, the rules, the designer's answers, and the moves.

mod answers;
mod assistant;
mod check_card;
mod lesson_panel;
mod moves;
mod overlay;
mod pinned;
mod settings;
mod verdict;

use egui::{ScrollArea, Ui};

use crate::ui::context::Cx;

/// With less height than this, nothing holds still, and the whole panel scrolls.
const LOW: f32 = 470.0;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let has_card = cx.editor.checker.is_some();
    let is_low = ui.available_height() < LOW + if has_card { 200.0 } else { 0.0 };
    scrolled_if(is_low, ui, |ui| contents(ui, cx, is_low));
}

fn scrolled_if(is_scrolled: bool, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    if is_scrolled {
        ScrollArea::vertical().auto_shrink(false).show(ui, contents);
    } else {
        contents(ui);
    }
}

fn contents(ui: &mut Ui, cx: &mut Cx, is_low: bool) {
    verdict::show(ui, cx);
    if let Some(checker) = &cx.editor.checker {
        check_card::show(ui, cx, checker);
    }
    if cx.editor.viewer.is_in_lesson() {
        return lesson_panel::show(ui, cx, is_low);
    }
    let has_answers = cx.shows_answers() && cx.is_designing();
    pinned::show(ui, cx);
    let verdicts = ui
        .min_rect()
        .with_max_y(ui.cursor().top() - ui.spacing().item_spacing.y);
    scrolled_if(!is_low, ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        if has_answers {
            pinned::offers(ui, cx);
        }
        if cx.is_playing() {
            settings::players(ui, cx)
        } else {
            settings::show(ui, cx)
        }
        if cx.shows_answers() && cx.editor.puzzle().board().is_some() {
            overlay::show(ui, cx);
        }
        if has_answers {
            answers::show(ui, cx);
        }
        if let Some(navigator) = cx.navigator() {
            moves::show(ui, cx, &navigator.here);
        }
        if let Some(navigator) = cx
            .navigator()
            .filter(|navigator| !navigator.tree().is_empty())
        {
            crate::ui::widgets::heading(ui, "Lines tried");
            ui.scope(|ui| super::outline::show(ui, cx, navigator));
            crate::ui::commands::KEEP_LINE.button(ui, cx);
        }
        if has_answers {
            assistant::show(ui, cx);
        }
    });
    pinned::cover_with_offer(ui, cx, verdicts);
}
