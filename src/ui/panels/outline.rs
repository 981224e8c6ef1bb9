//! A move tree as text to click in: the lesson in Teach, and elsewhere the lines that were tried.

use std::sync::Arc;

use egui::{Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use super::menus;
use crate::editor::view::navigator::Navigator;
use crate::editor::view::play::Mode;
use crate::ui::commands::{DELETE_MOVE, MARK_BAD, MARK_GOOD, PROMOTE};
use crate::ui::context::Cx;
use crate::ui::state::paragraphs::{Paragraph, Word};
use crate::ui::theme::{bold, plain};
use crate::ui::widgets;

/// Of a longer tree, only so many paragraphs around the move on show are laid out.
const MOST_PARAGRAPHS: usize = 150;

pub fn show(ui: &mut Ui, cx: &mut Cx, navigator: &Navigator) {
    let paragraphs = Arc::clone(cx.view.outline.of(navigator, cx.editor.viewer.serial()));
    let is_here = |paragraph: &Paragraph| {
        paragraph
            .words
            .iter()
            .any(|word| Some(word.node) == navigator.node())
    };
    let first = paragraphs
        .iter()
        .position(is_here)
        .unwrap_or(0)
        .saturating_sub(MOST_PARAGRAPHS / 2);
    let has_moved =
        std::mem::replace(&mut cx.view.outline.followed, navigator.node()) != navigator.node();
    ui.spacing_mut().item_spacing = vec2(1.0, 3.0);
    ui.spacing_mut().interact_size.y = 20.0;
    for paragraph in paragraphs.iter().skip(first).take(MOST_PARAGRAPHS) {
        let indent = 10.0 * paragraph.level.min(8) as f32;
        let margin = egui::Margin {
            left: indent as i8,
            ..Default::default()
        };
        let rect = egui::Frame::new().inner_margin(margin).show(ui, |ui| {
            ui.set_width(ui.available_width());
            if !paragraph.words.is_empty() {
                ui.horizontal_wrapped(|ui| {
                    paragraph
                        .words
                        .iter()
                        .for_each(|word| token(ui, cx, navigator, word, has_moved))
                });
            }
            let (size, ink) = if paragraph.level == 0 {
                (13.5, cx.palette.text)
            } else {
                (12.5, cx.palette.muted)
            };
            if !paragraph.prose.is_empty() {
                widgets::paragraph(ui, &paragraph.prose, plain(size), ink);
            }
        });
        if paragraph.level > 0 {
            let rect = rect.response.rect;
            ui.painter().vline(
                rect.left() + indent - 6.0,
                rect.y_range(),
                Stroke::new(2.0, cx.palette.hovered),
            );
        }
    }
    if paragraphs.len() > first + MOST_PARAGRAPHS {
        widgets::note(ui, "More follows as you go on.");
    }
}

fn token(ui: &mut Ui, cx: &mut Cx, navigator: &Navigator, word: &Word, has_moved: bool) {
    let (node, is_here) = (word.node, Some(word.node) == navigator.node());
    let (rect, response) = ui.allocate_exact_size(
        vec2(widgets::text_width(ui, &word.text, bold(13.5)) + 10.0, 23.0),
        Sense::click(),
    );
    let fault = word
        .fault
        .map_or(String::new(), |fault| format!(": {fault}"));
    let name = format!("Move {}{}", word.text, fault);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_here, &name));
    widgets::focus_ring(ui, &response);
    if is_here || response.hovered() {
        let edge = if is_here {
            Stroke::new(1.2, cx.palette.accent())
        } else {
            Stroke::NONE
        };
        ui.painter()
            .rect(rect, 5.0, cx.palette.control, edge, StrokeKind::Inside);
    }
    let ink = if word.fault.is_some() {
        cx.palette.warning
    } else {
        cx.palette.ink(word.mover)
    };
    let text = widgets::text_at(ui, rect.center(), &word.text, bold(13.5), ink);
    if let Some(fault) = word.fault {
        let y = if word.mover.is_some() {
            text.bottom()
        } else {
            text.center().y
        };
        ui.painter().hline(text.x_range(), y, Stroke::new(1.2, ink));
        response
            .clone()
            .on_hover_text(crate::base::text::capitalised(fault));
    }
    let is_teaching = cx.mode() == Mode::Teach;
    if is_here && has_moved && is_teaching {
        response.scroll_to_me(None);
    }
    if response.clicked() || response.secondary_clicked() {
        cx.act(move |editor| editor.go_to(node));
    }
    if is_teaching {
        response.context_menu(|ui| {
            menus::groups(ui, cx, &[&[MARK_GOOD, MARK_BAD], &[PROMOTE, DELETE_MOVE]])
        });
    }
}
