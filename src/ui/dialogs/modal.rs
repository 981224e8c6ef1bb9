//! The frame that all dialogs share.

use egui::{Align, Frame, Id, Key, Layout, Memory, Modal, Rect, ScrollArea, Ui, Vec2, vec2};

use crate::ui::context::Cx;
use crate::ui::widgets;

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
        widgets::take_fields(ui);
        body(ui, cx);
        let fields = widgets::take_fields(ui);
        // Somebody who is typing into a dialog does not mean a space to press a button.
        if !fields.is_empty() && !ui.ctx().text_edit_focused() {
            ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Space));
        }
        ui.add_space(8.0);
        let row = |ui: &mut Ui| {
            let responses: Vec<_> = buttons.iter().map(|(_, name)| ui.button(*name)).collect();
            keep_focus(ui, id, &fields, responses[0].id);
            responses.iter().position(egui::Response::clicked)
        };
        widgets::row(ui, 30.0, Layout::right_to_left(Align::Center), row)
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

/// The room for a wide dialog's columns. Where large text leaves less than they need, it scrolls.
pub fn wide_room(ui: &mut Ui, height: f32, columns: impl FnOnce(&mut Ui, Rect)) {
    const LEAST: Vec2 = vec2(600.0, 220.0);
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), height));
    if room.width() >= LEAST.x && room.height() >= LEAST.y {
        return columns(ui, room);
    }
    ScrollArea::both().show(&mut widgets::within(ui, room, "room"), |ui| {
        let (_, room) = ui.allocate_space(ui.available_size().max(LEAST));
        columns(ui, room);
    });
}

/// The keyboard starts in the first field. Enter takes it to the next, and from the last to the first button.
fn keep_focus(ui: &Ui, dialog: Id, fields: &[Id], first_button: Id) {
    let (ctx, pass) = (ui.ctx(), ui.ctx().cumulative_pass_nr());
    let is_inside = |&focused: &Id| {
        ctx.read_response(focused)
            .is_some_and(|response| response.layer_id == ui.layer_id())
    };
    if let Some(focused) = ui.memory(Memory::focused).filter(is_inside) {
        ui.data_mut(|data| data.insert_temp(dialog, (pass, focused)));
    } else if !ui.input(|input| input.key_down(Key::Tab)) {
        let last = ui
            .data(|data| data.get_temp::<(u64, Id)>(dialog))
            .filter(|&(seen, _)| seen + 2 >= pass);
        let next = match last {
            Some((_, last)) => fields.iter().skip_while(|&&field| field != last).nth(1),
            None => fields.first(),
        };
        ui.memory_mut(|memory| memory.request_focus(*next.unwrap_or(&first_button)));
    }
}
