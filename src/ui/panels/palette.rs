//! The parts that the first tool can paint. They drop from an arrow beside it.

use egui::{Align2, Popup, Rect, Sense, Ui, Vec2, vec2};

use crate::base::text;
use crate::board::parts::Part;
use crate::editor::paint::stroke::Tool;
use crate::ui::context::Cx;
use crate::ui::theme::{bold, plain};
use crate::ui::widgets::icons::{self, Icon};
use crate::ui::widgets::{self};

pub fn show(ui: &mut Ui, cx: &mut Cx, height: f32) {
    ui.add_space(1.0 - ui.spacing().item_spacing.x);
    let arrow = widgets::plate(ui, vec2(17.0, height), "Parts", false)
        .on_hover_text("Fences, ice, keys and more (T takes the next)");
    let square = Rect::from_center_size(arrow.rect.center(), Vec2::splat(16.0));
    icons::draw(
        &mut cx.surface(ui.painter()),
        Icon::Arrow,
        square,
        cx.palette.muted,
    );
    Popup::menu(&arrow).show(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let height = cx.ctx.content_rect().height() - 110.0;
        egui::ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| {
                for facts in Part::all().map(Part::facts) {
                    if row(
                        ui,
                        cx,
                        Tool::Part(facts.part),
                        facts.art.name,
                        facts.sentence,
                    ) {
                        cx.view.take_part(facts.part);
                    }
                }
                if row(
                    ui,
                    cx,
                    Tool::MoreCheese,
                    "another cheese",
                    "The mouse needs any one, or all.",
                ) {
                    cx.view.tool = Tool::MoreCheese;
                }
            });
    });
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, cx: &Cx, tool: Tool, name: &str, sentence: &str) -> bool {
    let name = text::capitalised(name);
    let (rect, _) = ui.allocate_exact_size(vec2(310.0, 44.0), Sense::hover());
    let response = widgets::hotspot(ui, rect, &name, &name, cx.view.tool == tool);
    if cx.view.tool == tool || response.hovered() {
        let fill = if cx.view.tool == tool {
            cx.palette.chosen
        } else {
            cx.palette.hovered
        };
        ui.painter().rect_filled(rect, widgets::RADIUS, fill);
    }
    let square = Rect::from_center_size(rect.left_center() + vec2(23.0, 0.0), Vec2::splat(32.0));
    icons::draw(
        &mut cx.surface(ui.painter()),
        Icon::Tool(tool),
        square,
        cx.palette.text,
    );
    let left = square.right_center() + vec2(11.0, 0.0);
    ui.painter()
        .text(left, Align2::LEFT_BOTTOM, name, bold(13.5), cx.palette.text);
    ui.painter().text(
        left + vec2(0.0, 1.0),
        Align2::LEFT_TOP,
        sentence,
        plain(12.0),
        cx.palette.muted,
    );
    response.clicked()
}
