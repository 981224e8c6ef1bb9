//! The controls that the panels share.

pub mod bidi;
pub mod fields;
pub mod icons;
pub mod painted;
pub mod text_field;

use egui::emath::Numeric;
use egui::{
    Align, Align2, Color32, Context, DragValue, FontId, Id, Label, Layout, Memory, Pos2, Rect,
    Response, RichText, Role, Sense, Slider, Stroke, StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo,
    vec2,
};

use super::theme::{self, bold, plain};
use crate::base::limits::Limit;
use crate::picture::{Font, Pen, Surface, colours, figure};
use crate::solver::game::Value;
use crate::solver::position::Position;

pub const RADIUS: f32 = 7.0;

pub fn caption(ui: &Ui, text: &str) -> RichText {
    RichText::new(text.to_uppercase())
        .font(bold(11.0))
        .color(theme::palette(ui).muted)
}

pub fn heading(ui: &mut Ui, text: &str) -> Response {
    ui.add_space(8.0);
    ui.label(caption(ui, text))
}

pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).size(12.5).weak())
}

/// The heading of something that folds away. Returns whether it was clicked.
pub fn fold(ui: &mut Ui, name: &str, is_open: bool, contents: impl FnOnce(&mut Ui)) -> bool {
    ui.add_space(6.0);
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        ui.spacing_mut().button_padding.y = 2.0;
        let header =
            egui::CollapsingHeader::new(caption(ui, name)).id_salt(name.split(' ').next_back());
        header
            .open(Some(is_open))
            .show_unindented(ui, contents)
            .header_response
            .clicked()
    })
    .inner
}

/// A place for further widgets.
pub fn within(ui: &mut Ui, rect: Rect, id: impl egui::AsIdSalt) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).id_salt(id))
}

/// A place for a row of them.
pub fn row_within(ui: &mut Ui, rect: Rect) -> Ui {
    let layout = Layout::left_to_right(Align::Center);
    ui.new_child(UiBuilder::new().max_rect(rect).layout(layout))
}

/// A row as wide as the room.
pub fn row<R>(ui: &mut Ui, height: f32, layout: Layout, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(ui.available_width(), height);
    ui.allocate_ui_with_layout(size, layout, contents).inner
}

/// Text with its middle at a point.
pub fn text_at(ui: &Ui, at: Pos2, text: impl ToString, font: FontId, ink: Color32) -> Rect {
    let anchor = Align2::CENTER_CENTER;
    ui.painter().text(at, anchor, text, font, ink)
}

/// Text that starts at a point.
pub fn text_from(ui: &Ui, at: Pos2, text: impl ToString, font: FontId, ink: Color32) -> Rect {
    ui.painter().text(at, Align2::LEFT_CENTER, text, font, ink)
}

/// A bare slider from zero.
pub fn slider<T: Numeric>(ui: &mut Ui, name: &str, value: &mut T, most: T) -> Response {
    let slider = Slider::new(value, T::from_f64(0.0)..=most).show_value(false);
    let slider = slider.smart_aim(false).trailing_fill(true);
    ui.add(slider).accessible_name(name)
}

/// A named area for the pointer alone: Tab passes it by.
pub fn area(ui: &Ui, rect: Rect, id: impl egui::AsIdSalt, role: Role, name: &str) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(id), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(role, true, name));
    response
}

/// A clickable area with a name. It shows that it has the keyboard, and scrolls into view for it.
pub fn hotspot(
    ui: &Ui,
    rect: Rect,
    id: impl egui::AsIdSalt,
    name: &str,
    is_chosen: bool,
) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(id), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_chosen, name));
    focus_ring(ui, &response);
    response
}

pub fn focus_ring(ui: &Ui, response: &Response) {
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.has_focus() {
        let on_top = ui
            .ctx()
            .layer_painter(egui::LayerId::new(egui::Order::Tooltip, ui.layer_id().id))
            .with_clip_rect(ui.clip_rect().expand(2.0));
        let ring = Stroke::new(2.0, theme::palette(ui).accent());
        on_top.rect_stroke(response.rect, RADIUS, ring, StrokeKind::Middle);
    }
}

/// A button's plate, for the caller to draw on.
pub fn plate(ui: &mut Ui, size: Vec2, name: &str, is_chosen: bool) -> Response {
    let (id, rect) = ui.allocate_space(size);
    let (response, palette) = (hotspot(ui, rect, id, name, is_chosen), theme::palette(ui));
    let (fill, edge) = match (is_chosen, response.hovered()) {
        (true, _) => (palette.chosen, Stroke::new(1.2, palette.accent())),
        (false, true) => (palette.hovered, Stroke::NONE),
        (false, false) => (palette.control, Stroke::NONE),
    };
    ui.painter()
        .rect(rect, RADIUS, fill, edge, StrokeKind::Inside);
    response
}

pub fn text_width(ui: &Ui, text: &str, font: FontId) -> f32 {
    ui.painter()
        .layout_no_wrap(text.into(), font, Color32::WHITE)
        .size()
        .x
}

/// One line of text at the left of `rect`, cut short with an ellipsis if need be.
pub fn clipped_text(ui: &Ui, rect: Rect, text: &str, font: FontId, colour: Color32) {
    let mut job =
        egui::text::LayoutJob::simple_singleline(bidi::in_reading_order(text).into(), font, colour);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width());
    let galley = ui.painter().layout_job(job);
    let place = Align2::LEFT_CENTER.anchor_size(rect.left_center(), galley.size());
    ui.painter().galley(place.min, galley, colour);
}

/// One choice among a few. Returns the one that was clicked.
pub fn segmented<T: Copy + PartialEq>(
    ui: &mut Ui,
    width: f32,
    current: T,
    options: &[(T, &str)],
) -> Option<T> {
    let (id, rect) = ui.allocate_space(vec2(width, 29.0));
    let (palette, inner) = (theme::palette(ui), rect.shrink(2.0));
    ui.painter().rect_filled(rect, RADIUS, palette.control);
    let size = inner.size() / vec2(options.len() as f32, 1.0);
    let segment = |(index, &(value, name)): (usize, &(T, &str))| {
        let rect = Rect::from_min_size(inner.min + vec2(size.x * index as f32, 0.0), size);
        let response = hotspot(ui, rect, (id, index), name, value == current);
        if value == current || response.hovered() {
            let fill = if value == current {
                palette.chosen
            } else {
                palette.hovered
            };
            ui.painter().rect_filled(rect, RADIUS - 1.0, fill);
        }
        let (font, ink) = if value == current {
            (bold(13.0), palette.text)
        } else {
            (plain(13.0), palette.muted)
        };
        text_at(ui, rect.center(), name, font, ink);
        response.clicked().then_some(value)
    };
    options.iter().enumerate().filter_map(segment).last()
}

/// A setting: its name at the left, and its control at the right.
pub fn setting<R>(ui: &mut Ui, name: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    let row = |ui: &mut Ui| {
        ui.label(name);
        ui.with_layout(Layout::right_to_left(Align::Center), control)
            .inner
    };
    self::row(ui, 29.0, Layout::left_to_right(Align::Center), row)
}

/// A number that can be stepped, dragged or typed. Returns the response of its field.
pub fn stepper(ui: &mut Ui, name: &str, value: &mut u16, limit: Limit) -> Response {
    let (id, rect) = ui.allocate_space(vec2(112.0, 28.0));
    let palette = theme::palette(ui);
    ui.painter().rect_filled(rect, RADIUS, palette.control);
    let step = |ui: &Ui, value: &mut u16, edge: Align2, (sign, word, next): (&str, &str, u16)| {
        let rect = edge.align_size_within_rect(Vec2::splat(28.0), rect);
        // The field takes the up and down keys, so these need no stop of their own for Tab.
        let response = area(
            ui,
            rect,
            (id, word),
            Role::Button,
            &format!("{name}: {word}"),
        );
        if response.hovered() {
            ui.painter().rect_filled(rect, RADIUS, palette.hovered);
        }
        text_at(ui, rect.center(), sign, plain(14.0), palette.muted);
        if response.clicked() {
            *value = next.clamp(limit.min, limit.max);
        }
    };
    let less = ("−", "less", value.saturating_sub(1));
    step(ui, value, Align2::LEFT_CENTER, less);
    let more = ("+", "more", value.saturating_add(1));
    step(ui, value, Align2::RIGHT_CENTER, more);
    let layout = Layout::centered_and_justified(egui::Direction::LeftToRight);
    let inside = UiBuilder::new().max_rect(rect.shrink2(vec2(28.0, 0.0)));
    let mut field = ui.new_child(inside.layout(layout));
    field.spacing_mut().button_padding.x = 2.0;
    field.style_mut().override_font_id = Some(bold(14.0));
    let drag = DragValue::new(value)
        .range(limit.min..=limit.max)
        .clamp_existing_to_range(false)
        .update_while_editing(false);
    let response = field.add(drag.speed(0.1)).accessible_name(name);
    list_field(ui, response.id);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(response.id, HalfTyped));
    }
    response
}

/// The fields that can be typed in, in the order that they were shown.
#[derive(Clone, Default)]
struct Listed(Vec<Id>);

/// Only a dialog asks for them, so the fields of the panels are not listed.
fn list_field(ui: &Ui, field: Id) {
    if ui.layer_id().order != egui::Order::Background {
        ui.data_mut(|data| {
            data.get_temp_mut_or_default::<Listed>(Id::NULL)
                .0
                .push(field)
        });
    }
}

/// The fields that have been shown since this was last asked.
pub fn take_fields(ui: &Ui) -> Vec<Id> {
    ui.data_mut(|data| data.remove_temp::<Listed>(Id::NULL))
        .unwrap_or_default()
        .0
}

/// Marks a field whose number counts only once it is left.
#[derive(Clone)]
struct HalfTyped;

/// Leaves the stepper that is being typed in, so that it hands over its number when it is next shown.
pub fn finish_number(ctx: &Context) {
    let focused = ctx.memory(Memory::focused);
    let is_stepper = |&id: &Id| ctx.data(|data| data.get_temp::<HalfTyped>(id).is_some());
    if let Some(id) = focused.filter(is_stepper) {
        ctx.memory_mut(|memory| memory.surrender_focus(id));
    }
}

/// A row of things in the middle of the room. It is placed by the width that it had a frame ago.
pub fn centred_row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let (id, room) = (
        ui.scope_id().with("row width"),
        ui.available_rect_before_wrap(),
    );
    let known: f32 = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
    let place = room.with_min_x(room.left() + ((room.width() - known) / 2.0).max(0.0).round());
    let mut row = row_within(ui, place);
    contents(&mut row);
    if (row.min_rect().width() - known).abs() > 1.0 {
        ui.data_mut(|data| data.insert_temp(id, row.min_rect().width()));
        ui.request_repaint();
    }
}

/// Wrapped text in a set colour and font.
pub fn paragraph(ui: &mut Ui, text: &str, font: FontId, colour: Color32) -> Response {
    ui.add(Label::new(RichText::new(text).font(font).color(colour)).wrap())
}

pub fn progress_bar(ui: &mut Ui, width: f32, progress: f32) {
    let bar = egui::ProgressBar::new(progress)
        .desired_width(width)
        .desired_height(6.0)
        .fill(theme::palette(ui).accent());
    ui.add(bar).accessible_name("Progress");
}

/// At the right of a row: a value's length, in the winner's shape.
pub fn value_badge(
    surface: &mut dyn Surface,
    row: Rect,
    position: &Position,
    value: Value,
    is_filled: bool,
) {
    let Some(winner) = value.winner() else { return };
    let game = position.game();
    let (hues, text) = (
        colours::of(winner),
        figure(game, value, game.mover_after(position.ply())),
    );
    let (fill, ink, rim) = if is_filled {
        (hues.strong, Color32::WHITE, Color32::WHITE)
    } else {
        (Color32::WHITE, hues.ink, hues.strong)
    };
    let font = Font::bold(11.5, ink);
    let rect = Align2::RIGHT_CENTER.anchor_size(
        row.right_center() - vec2(7.0, 0.0),
        vec2((font.width(&text) + 7.0).max(22.0), 22.0),
    );
    surface.token(winner, rect, fill, Pen::new(1.3, rim));
    surface.label(rect.center(), &text, font);
}
