//! The table of a number game: its cards, its track, and the map of who wins the games like it.

mod chart;

use egui::{
    Align2, Button, Color32, DragValue, Key, Rect, Role, Sense, Ui, UiBuilder, Vec2, WidgetInfo,
    vec2,
};

use super::context::Cx;
use super::state::Focus;
use super::theme::bold;
use super::widgets;
use crate::base::grid::Cell;
use crate::base::limits;
use crate::editor::Editor;
use crate::editor::document::Gesture;
use crate::editor::view::navigator::Navigator;
use crate::editor::view::play::Mode;
use crate::explain::describe;
use crate::games::facts;
use crate::games::numbers::{Numbers, maps};
use crate::pack::lesson::comment::Drawing;
use crate::picture::cards::Track;
use crate::picture::{Font, Pen, Surface, cards, colours};
use crate::solver::game::{Move, Side, Value};

const CAPTION_HEIGHT: f32 = 24.0;

fn set_game(cx: &mut Cx, mut game: Numbers) {
    game.pool.sort_unstable();
    cx.act(|editor| match limits::POOL_SIZE.check(game.pool.len()) {
        Ok(_) => editor.set_puzzle(editor.document().item().id, game.into(), None),
        Err(_) => editor.messages.notify(format!(
            "A game has at most {} numbers",
            limits::POOL_SIZE.max
        )),
    });
}

pub fn show(ui: &mut Ui, cx: &mut Cx, game: &Numbers) {
    let room = ui.available_rect_before_wrap();

    let mut room = room.shrink2(vec2(
        (room.width() * 0.045).max((room.width() - 1100.0 * zoom(cx)) / 2.0),
        0.0,
    ));

    let has_chart = cx.editor.viewer.has_chart();
    let for_cards = (room.height() * if has_chart { 0.24 } else { 0.42 }).max(90.0);

    if cx.editor.viewer.is_in_lesson() {
        // There is no map to fill the room below.
        room.min.y += ((room.height() - 300.0 * zoom(cx).min(2.0)) * 0.35).max(0.0);
    }
    caption(ui, &mut room, "Pick a number");
    let places = cards::deal(
        game.pool.len() + usize::from(cx.is_designing()),
        room.with_max_y(room.top() + for_cards),
        zoom(cx),
    );
    hand(ui, cx, game, &places);
    if cx.is_designing() {
        (0..)
            .zip(&places[..game.pool.len()])
            .for_each(|(index, &card)| card_buttons(ui, cx, game, index, card));
        blank_card(ui, cx, game, places[game.pool.len()]);
    }
    room.min.y = places.last().map_or(room.top(), Rect::bottom) + 12.0;

    cards::drawings(&mut cx.surface(ui.painter()), game, &places, &cx.drawings());
    track(ui, cx, game, &mut room);
    charts(ui, cx, game, room);
}

/// A projector's game fills its room.
fn zoom(cx: &Cx) -> f32 {
    if cx.mode() == Mode::Present { 3.0 } else { 1.0 }
}

fn track(ui: &mut Ui, cx: &mut Cx, game: &Numbers, room: &mut Rect) {
    let navigator = cx.navigator();
    let totals = cx.answers().map_or(Vec::new(), |navigator| {
        cards::winning_totals(&navigator.best.from)
    });
    let is_best_play = cx.shows_answers() && cx.is_designing();
    caption(
        ui,
        room,
        if !totals.is_empty() {
            "Whoever makes a yellow total wins"
        } else if is_best_play {
            "Best play, to the target"
        } else {
            "The total so far"
        },
    );
    let picks = navigator.map_or(Vec::new(), |navigator| match &navigator.here.preview {
        Some(preview) => navigator
            .moves()
            .take(navigator.ply())
            .chain(preview.moves.iter().copied())
            .collect(),
        None if cx.editor.viewer.is_in_lesson() => {
            navigator.moves().take(navigator.ply()).collect()
        }
        None => navigator.moves().collect(),
    });
    let height = (cards::TRACK_HEIGHT * zoom(cx)).min(room.height() * 0.7);
    let size = vec2(room.width(), height.max(cards::TRACK_HEIGHT));
    let track = Rect::from_min_size(room.min - vec2(0.0, 14.0), size);
    let mut scale = Track::new(track, game.target, &picks);
    if cx.is_designing() {
        // The track goes on past the target, so that there is room to drag it to.
        scale.longest = cx
            .view
            .table
            .held_length
            .unwrap_or(scale.longest.max(f32::from(game.target) * 1.25 + 2.0));
        target_handle(ui, cx, game, scale);
    }
    let mut surface = cx.surface(ui.painter());
    let ply = navigator.map_or(0, Navigator::ply);
    let margin = cx.palette.margin();
    cards::track(&mut surface, scale, &picks, ply, &totals, margin);
    room.min.y = track.bottom() + 8.0;
}

/// Who wins the games like this one, as far as there is room.
fn charts(ui: &mut Ui, cx: &mut Cx, game: &Numbers, mut room: Rect) {
    let map = cx
        .editor
        .viewer
        .chart()
        .filter(|map| map.size() == maps::NUMBERS);
    let has_answers = cx.is_designing() && cx.shows_answers();
    if has_answers && maps::is_quick(game) && room.height() > CAPTION_HEIGHT + chart::STRIP_HEIGHT {
        caption(
            ui,
            &mut room,
            "Who wins each target: first (tall) or second (low)",
        );
        chart::strip(ui, cx, game, room);
        room.min.y += chart::STRIP_HEIGHT + 6.0;
    }
    if has_answers && game.highest().is_some() && room.height() > CAPTION_HEIGHT {
        let is_open = cx.editor.viewer.shows_chart;
        let header = egui::CollapsingHeader::new(widgets::caption(
            ui,
            "Who wins: highest number (down) by target (across)",
        ));
        let mut row = ui.new_child(UiBuilder::new().max_rect(room));
        row.spacing_mut().interact_size.y = 20.0;
        row.spacing_mut().button_padding.y = 2.0;
        let shown = header.open(Some(is_open)).show(&mut row, |_| {});
        if shown.header_response.clicked() {
            cx.act(move |editor| editor.viewer.shows_chart = !is_open);
        }
        room.min.y += CAPTION_HEIGHT;
    }
    if game.highest().is_some()
        && room.height() > 106.0
        && let Some(map) = map
    {
        let plot = room.with_max_y(room.bottom().min(room.top() + 460.0));
        chart::winners(ui, cx, game, map, plot);
    }
}

fn caption(ui: &mut Ui, room: &mut Rect, text: &str) {
    ui.new_child(UiBuilder::new().max_rect(room.with_min_y(room.top() + 4.0)))
        .label(widgets::caption(ui, text));
    room.min.y += CAPTION_HEIGHT;
}

fn hand(ui: &Ui, cx: &mut Cx, game: &Numbers, places: &[Rect]) {
    let here = cx.navigator().map(|navigator| &navigator.here);
    let choices = cx
        .answers()
        .map_or(&[][..], |navigator| &navigator.here.choices);
    let at = here.map(|here| (&here.position, choices));
    let mut surface = cx.surface(ui.painter());
    cards::cards(&mut surface, game, places, at, cx.palette.margin());
    // As on a board, Enter plays the hint, unless something else has the keyboard.
    if let Some(hint) = here.and_then(|here| here.hint)
        && cx.is_keyboard_free()
        && ui.input(|input| input.key_pressed(Key::Enter))
    {
        cx.choose(hint);
    }
    for (index, (&number, &rect)) in game.pool.iter().zip(places).enumerate() {
        let is_taken = here.is_some_and(|here| cards::is_taken(&here.position, index));
        let name = format!("Card {number}{}", if is_taken { ", taken" } else { "" });
        let response = widgets::hotspot(ui, rect, index, &name, false);
        cx.hand_focus(Focus::Board, &response);
        let is_hinted = here.is_some_and(|here| here.hint == Some(Move::Pick(number)));
        if (is_hinted || response.hovered()) && !is_taken {
            let (hinted, hovered) = (colours::CHEESE, cx.palette.muted);
            let pen = Pen::new(2.5, if is_hinted { hinted } else { hovered });
            surface.outline(rect.expand(3.0), rect.width() * 0.17, pen);
        }
        let is_pressed = |key| response.has_focus() && ui.input(|input| input.key_pressed(key));
        let change = |row| maps::with_card_changed(game, Cell::new(row, index as u16));
        if cx.is_designing() && (response.secondary_clicked() || is_pressed(Key::Minus)) {
            set_game(cx, change(0));
        } else if cx.is_designing() && (is_pressed(Key::Plus) || is_pressed(Key::Equals)) {
            set_game(cx, change(1));
        } else if response.secondary_clicked() {
            cx.draw(Drawing::Circle(Move::Pick(number)));
        } else if !is_taken {
            cx.offer(&response, Move::Pick(number));
        }
    }
}

/// A card's − and +. One that would change the winner has the new winner's colour and shape.
fn card_buttons(ui: &Ui, cx: &mut Cx, game: &Numbers, index: u16, card: Rect) {
    let side = (card.width() * 0.3).clamp(13.0, 22.0);
    let now = cx
        .navigator()
        .map(|navigator| navigator.best.from.value().winner());
    for (row, sign, verb, corner) in [
        (0, "−", "Remove", Align2::LEFT_TOP),
        (1, "+", "Repeat", Align2::RIGHT_TOP),
    ] {
        let (cell, rect) = (
            Cell::new(row, index),
            corner.align_size_within_rect(Vec2::splat(side), card.expand(1.0)),
        );
        let then = cx.editor.viewer.by_card().and_then(|map| map[cell]);
        let flip = then.filter(|then| now.is_some_and(|now| now != then.winner()));
        let result = flip.map_or(String::new(), |value| {
            format!(": {}", describe::outcome(&facts::NUMBERS, value))
        });
        let name = format!("{verb} {}{result}", game.pool[usize::from(index)]);
        // A card that has the keyboard takes the − and + keys, so these need no stop of their own for Tab.
        let faint = colours::INK.gamma_multiply(0.6);
        let response = widgets::area(ui, rect, cell, Role::Button, &name);
        let (shape, fill, ink) = match flip.map(Value::winner) {
            Some(Some(winner)) => (winner, colours::of(winner).strong, Color32::WHITE),
            Some(None) => (Side::Second, colours::INK, Color32::WHITE),
            None if response.hovered() => (Side::First, colours::GRID, faint),
            None => (Side::First, Color32::TRANSPARENT, faint),
        };
        let mut surface = cx.surface(ui.painter());
        surface.token(shape, rect, fill, Pen::NONE);
        let font = Font::bold(side * 0.72, ink);
        surface.label(rect.center(), sign, font);
        if response.on_hover_text(name).clicked() {
            set_game(cx, maps::with_card_changed(game, cell));
        }
    }
}

/// The place after the last card: a number to drag or type, and a button that adds it.
fn blank_card(ui: &mut Ui, cx: &mut Cx, game: &Numbers, card: Rect) {
    let next = game
        .pool
        .last()
        .map_or(1, |highest| (highest + 1).min(limits::CARD.max));
    let mut number = cx.view.table.to_add.unwrap_or(next);
    let mut surface = cx.surface(ui.painter());
    surface.outline(card, card.width() * 0.13, Pen::new(1.0, cx.palette.muted));
    let (upper, lower) = card.shrink(3.0).split_top_bottom_at_fraction(0.55);
    let mut ui = widgets::within(ui, card, "blank card");
    ui.spacing_mut().interact_size = Vec2::ZERO;
    ui.spacing_mut().button_padding = Vec2::ZERO;
    ui.style_mut().override_font_id = Some(bold((card.width() * 0.3).max(10.0)));
    let field = DragValue::new(&mut number)
        .range(limits::CARD.min..=limits::CARD.max)
        .speed(0.1);
    ui.put(upper.with_max_y(upper.bottom() - 2.0), field)
        .accessible_name("Number to add");
    cx.view.table.to_add = (number != next).then_some(number);
    ui.style_mut().override_font_id = Some(bold((card.width() * 0.2).max(9.0)));
    if ui
        .put(lower, Button::new("Add"))
        .accessible_name("Add card")
        .clicked()
    {
        let mut game = game.clone();
        game.pool.push(number);
        set_game(cx, game);
    }
}

/// Lets the target be dragged along the track, and past its end.
fn target_handle(ui: &Ui, cx: &mut Cx, game: &Numbers, track: Track) {
    let x = track.x(game.target.into());
    let rect = Rect::from_x_y_ranges(x - 30.0..=x + 30.0, track.room.y_range());
    let response = ui
        .interact(rect, ui.scope_id().with("target"), Sense::DRAG)
        .on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Target on the track"));
    cx.view.table.held_length = response.dragged().then_some(track.longest);
    if response.dragged()
        && response.drag_delta().x != 0.0
        && let Some(pointer) = response.interact_pointer_pos()
    {
        let total = (pointer.x - track.room.left()) / track.room.width() * track.longest;
        let game = Numbers {
            target: (total.round() as u16).clamp(1, limits::TARGET.max),
            ..game.clone()
        };
        let id = cx.editor.document().item().id;
        cx.act(move |editor| editor.set_puzzle(id, game.into(), Some(Gesture::Rule)));
    } else if response.drag_stopped() {
        cx.act(Editor::release);
    }
}
