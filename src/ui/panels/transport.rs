//! The bar at the bottom: the buttons of playback, with the storyboard or a chip for each move that was played.

use egui::{Color32, Popup, Rect, Ui, Vec2, pos2, vec2};

use super::storyboard;
use crate::base::limits;
use crate::board::Board;
use crate::editor::view::navigator::Navigator;
use crate::explain::{describe, difficulty};
use crate::picture::colours;
use crate::solver::game::Side;
use crate::ui::commands::{self, Command};
use crate::ui::context::Cx;
use crate::ui::theme::{bold, plain};
use crate::ui::widgets::icons::{self, Icon};
use crate::ui::widgets::{self};

const SPEEDS: [f64; 5] = [0.5, 1.0, 2.0, 4.0, 16.0];

/// Whether the bar has the storyboard in it.
fn has_storyboard(cx: &Cx) -> bool {
    cx.is_designing() && cx.shows_answers() && cx.puzzle().board().is_some()
}

fn has_room_for_cards(cx: &Cx) -> bool {
    let is_small = |board: &Board| board.size().longer_side() <= limits::SEARCHED_SIDE;
    has_storyboard(cx)
        && cx.view.needs_strip
        && cx.editor.puzzle().board().is_some_and(is_small)
        && cx.ctx.content_rect().height() >= 620.0
}

/// One card needs no strip. That is decided only while the pointer is off the board, which must not move under the brush.
pub fn decide_on_strip(cx: &mut Cx) {
    let room = cx.view.canvas.camera.frame().clip.expand(20.0);
    let is_at_work = cx.editor.is_painting()
        || cx
            .ctx
            .pointer_hover_pos()
            .is_some_and(|point| room.contains(point));
    if let Some(navigator) = cx.navigator()
        && has_storyboard(cx)
        && (!std::mem::replace(&mut cx.view.canvas.has_been_answered, true) || !is_at_work)
    {
        cx.view.needs_strip = navigator.storyboard().cards.len() > 1;
    }
}

pub fn height(cx: &Cx) -> f32 {
    if has_room_for_cards(cx) {
        (cx.ctx.content_rect().height() * 0.22)
            .clamp(160.0, 210.0)
            .round()
    } else if cx.is_cramped() {
        58.0
    } else {
        72.0
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let mut room = ui.available_rect_before_wrap();
    if has_room_for_cards(cx)
        && let Some(navigator) = cx.navigator()
    {
        let mut strip = widgets::within(ui, room.with_min_y(room.top() + 34.0), "cards");
        storyboard::cards(&mut strip, cx, navigator);
    }
    if has_room_for_cards(cx) {
        room.set_height(28.0);
    }
    let ui = &mut widgets::row_within(ui, room);
    ui.spacing_mut().item_spacing.x = 4.0;
    let middle = if cx.editor.viewer.play.is_playing_back {
        Icon::Pause
    } else {
        Icon::Play
    };
    let has_room = ui.available_width() > 380.0;
    let buttons = [
        (commands::TO_START, Icon::Start),
        (commands::STEP_BACK, Icon::Back),
        (commands::PLAYBACK, middle),
        (commands::STEP_FORWARD, Icon::Forward),
        (commands::TO_END, Icon::End),
    ];
    for (command, icon) in &buttons[if has_room { 0..5 } else { 1..4 }] {
        button(ui, cx, command, *icon);
    }
    if has_room {
        speed(ui, cx);
    }
    ui.add_space(8.0);
    match cx.navigator() {
        Some(navigator) if navigator.len() > 0 && has_storyboard(cx) => {
            storyboard::heading(ui, navigator);
            if !has_room_for_cards(cx) || navigator.storyboard().cards.len() > 8 {
                let room = ui.available_rect_before_wrap().shrink2(vec2(6.0, 0.0));
                slider(ui, cx, navigator, room);
            }
        }
        Some(navigator) if navigator.len() > 0 => chips(ui, cx, navigator),
        Some(navigator)
            if navigator.here.position.to_move().is_some()
                && (cx.is_playing() || !cx.shows_answers()) =>
        {
            widgets::note(ui, "Moves appear here as they are played");
        }
        _ => {}
    }
}

fn slider(ui: &mut Ui, cx: &mut Cx, navigator: &Navigator, room: Rect) {
    if room.width() < 40.0 {
        return;
    }
    let room = Rect::from_center_size(room.center(), vec2(room.width(), 12.0));
    let (mut ui, mut ply) = (widgets::within(ui, room, "slider"), navigator.ply());
    let spacing = ui.spacing_mut();
    spacing.slider_width = room.width();
    spacing.interact_size.y = room.height();
    spacing.slider_rail_height = 4.0;
    if widgets::slider(&mut ui, "Place in the line", &mut ply, navigator.len()).changed() {
        cx.act(move |editor| editor.viewer.seek(ply));
    }
}

fn button(ui: &mut Ui, cx: &mut Cx, command: &Command, icon: Icon) {
    ui.add_enabled_ui(command.applies(cx), |ui| {
        let response = widgets::plate(ui, vec2(30.0, 28.0), command.name, false);
        let is_main = matches!(icon, Icon::Play | Icon::Pause);
        if is_main {
            ui.painter().rect_filled(
                response.rect,
                widgets::RADIUS,
                colours::of(Side::First).strong,
            );
        }
        let square = Rect::from_center_size(response.rect.center(), Vec2::splat(20.0));
        let plain = cx.palette.text;
        let ink = if is_main { Color32::WHITE } else { plain };
        icons::draw(&mut cx.surface(ui.painter()), icon, square, ink);
        command.attach(response, cx);
    });
}

fn speed(ui: &mut Ui, cx: &mut Cx) {
    let response = widgets::plate(ui, vec2(34.0, 28.0), "Speed", false).on_hover_text("Speed");
    let at = response.rect.center();
    let speed = format!("{}×", cx.editor.viewer.play.speed);
    widgets::text_at(ui, at, speed, plain(12.0), cx.palette.muted);
    Popup::menu(&response).show(|ui| {
        for speed in SPEEDS {
            if ui
                .selectable_label(speed == cx.editor.viewer.play.speed, format!("{speed}×"))
                .clicked()
            {
                cx.act(move |editor| editor.viewer.play.speed = speed);
            }
        }
    });
}

/// As many chips as fit, around the current ply. A longer line also gets a slider.
fn chips(ui: &mut Ui, cx: &mut Cx, navigator: &Navigator) {
    let (mut room, palette) = (ui.available_rect_before_wrap(), cx.palette);
    let is_vast = cx
        .editor
        .puzzle()
        .board()
        .is_some_and(|board| board.size().longer_side() > 99);
    let narrowest = if is_vast { 72.0 } else { 40.0 };
    let count = navigator
        .len()
        .min((room.width() / narrowest) as usize)
        .max(1);
    if count < navigator.len() && !cx.is_cramped() {
        let strip;
        (room, strip) = room.split_top_bottom_at_y(room.bottom() - 14.0);
        slider(ui, cx, navigator, strip);
    }
    let pitch = (room.width() / count as f32).min(narrowest + 18.0);
    // The chips turn over a page at a time, so that they hold still under the pointer.
    let page = count.saturating_sub(1).max(1);
    let first = (navigator.ply().saturating_sub(1) / page * page).min(navigator.len() - count);
    for (slot, (position, play)) in navigator
        .position_at(first)
        .steps(navigator.moves().skip(first).take(count))
        .enumerate()
    {
        let ply = first + slot + 1;
        let rect = Rect::from_center_size(
            pos2(room.left() + pitch * (slot as f32 + 0.5), room.center().y),
            vec2(pitch - 4.0, room.height().min(46.0)),
        );
        let is_blunder = navigator
            .blunders
            .iter()
            .any(|blunder| blunder.after + 1 == ply)
            && super::status::shows_blunders(cx);
        // A mark beside a number would be read as arithmetic.
        let is_surprise =
            cx.shows_answers() && play.cell().is_some() && difficulty::is_surprise(&position, play);
        let name = describe::play(&position, play) + if is_surprise { "!" } else { "" };
        let number = position.game().moves_in(ply as u32);
        let mut chip = widgets::within(ui, rect, slot);
        let label = format!(
            "Move {number}, {}: {name}{}",
            describe::short_side(position.game(), position.to_move().unwrap_or(Side::First)),
            if is_blunder { ", a mistake" } else { "" }
        );
        if widgets::plate(&mut chip, rect.size(), &label, ply == navigator.ply()).clicked() {
            cx.act(move |editor| editor.viewer.seek(ply));
        }

        let (number, ink) = if is_blunder {
            (format!("{number} ??"), palette.warning)
        } else {
            (number.to_string(), palette.muted)
        };
        let at = rect.lerp_inside([0.5, 0.24]);
        widgets::text_at(ui, at, number, plain(10.5), ink);
        let ink = if is_blunder {
            palette.warning
        } else {
            palette.text
        };
        let sign = if play.number().is_some() { "+" } else { "" };
        let at = rect.lerp_inside([0.5, 0.58]);
        widgets::text_at(ui, at, format!("{sign}{name}"), bold(13.5), ink);
        let bar = Rect::from_min_max(
            rect.left_bottom() + vec2(6.0, -6.0),
            rect.right_bottom() - vec2(6.0, 3.0),
        );
        ui.painter()
            .rect_filled(bar, 1.5, palette.ink(position.to_move()));
    }
}
