//! The frame that all dialogs share.

use egui::{Align, Frame, Id, Key, Layout, Modal, Ui, Vec2};

use crate::ui::context::Cx;

/// A dialog with a row of buttons, the first of them at the right. Returns the value of the one
/// that was clicked, or that of the last if Escape was pressed.
pub fn dialog<T: Copy>(
    cx: &mut Cx,
    title: &str,
    width: f32,
    buttons: &[(T, &str)],
    body: impl FnOnce(&mut Ui, &mut Cx),
) -> Option<T> {
    let frame = Frame::popup(&cx.ctx.global_style())
        .corner_radius(12)
        .inner_margin(20);
    let id = Id::unique(title);
    let modal = Modal::new(id).frame(frame).show(cx.ctx, |ui| {
        ui.set_width(width.min(cx.ctx.content_rect().width() - 70.0));
        ui.heading(title);
        ui.add_space(4.0);
        body(ui, cx);
        ui.add_space(8.0);
        let row = |ui: &mut Ui| {
            let responses: Vec<_> = buttons.iter().map(|(_, name)| ui.button(*name)).collect();
            // The keyboard starts on the first button, so that Enter presses it.
            let is_inside = |focused| {
                ui.ctx()
                    .read_response(focused)
                    .is_some_and(|response| response.layer_id == ui.layer_id())
            };
            if !ui.memory(|memory| memory.focused()).is_some_and(is_inside)
                && !ui.input(|input| input.key_down(Key::Tab))
            {
                responses[0].request_focus();
            }
            responses.iter().position(egui::Response::clicked)
        };
        ui.allocate_ui_with_layout(
            Vec2::new(ui.available_width(), 30.0),
            Layout::right_to_left(Align::Center),
            row,
        )
        .inner
    });
    let is_escaped = modal.is_top_modal
        && !modal.any_popup_open
        && cx
            .ctx
            .input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape));
    modal
        .inner
        .or(is_escaped.then_some(buttons.len() - 1))
        .map(|index| buttons[index].0)
}
