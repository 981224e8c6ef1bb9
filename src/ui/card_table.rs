//! The table of a number game: its cards, its track, and the map of who wins the games like it.

use egui::{
    Align2, Button, Color32, Key, Rect, Role, Sense, Ui, UiBuilder, Vec2, WidgetInfo, pos2, vec2,
};

use super::context::Cx;
use super::state::{CardTool, Focus};
use super::widgets;
use crate::base::grid::{Cell, Size};
use crate::base::limits;
use crate::editor::view::navigator::Navigator;
use crate::explain::describe;
use crate::games::facts;
use crate::games::maps::ValueMap;
use crate::games::numbers::{Numbers, maps};
use crate::pack::lesson::comment::Drawing;
use crate::picture::{Font, Pen, Surface, cards, colours};
use crate::solver::game::{Move, Side, Value};

/// The targets that the map shows at a time.
const PAGE: u16 = 70;
const CAPTION_HEIGHT: f32 = 24.0;

fn set_pool(cx: &mut Cx, game: &Numbers, change: impl FnOnce(&mut Vec<u16>)) {
    let mut game = game.clone();
    change(&mut game.pool);
    game.pool.sort_unstable();
    cx.act(|editor| match limits::POOL_SIZE.check(game.pool.len()) {
        Ok(_) => editor.set_puzzle(editor.document().item().id, game.into(), None),
        Err(_) => editor.messages.notify(format!(
            "A game has at most {} numbers",
            limits::POOL_SIZE.max
        )),
    });
}

pub fn tools(ui: &mut Ui, cx: &mut Cx, game: &Numbers) {
    let options = [
        (CardTool::Try, "Try"),
        (CardTool::Repeat, "Repeat"),
        (CardTool::Remove, "Remove"),
    ];
    cx.view.table.tool =
        widgets::segmented(ui, 225.0, cx.view.table.tool, &options).unwrap_or(cx.view.table.tool);
    ui.add_space(12.0);
    let next = game
        .pool
        .last()
        .map_or(1, |highest| (highest + 1).min(limits::CARD.max));
    let mut number = cx.view.table.to_add.unwrap_or(next);
    widgets::stepper(ui, "Number to add", &mut number, limits::CARD);
    cx.view.table.to_add = (number != next).then_some(number);
    if ui.add(Button::new("Add card")).clicked() {
        set_pool(cx, game, |pool| pool.push(number));
    }
}

pub fn instruction(cx: &Cx) -> &'static str {
    match cx.view.table.tool {
        CardTool::Try => "Click a card to try it · right-click removes it",
        CardTool::Repeat => "Click a card to add another like it",
        CardTool::Remove => "Click a card to remove it",
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx, game: &Numbers) {
    let room = ui.available_rect_before_wrap();

    let mut room = room.shrink2(vec2(
        (room.width() * 0.045).max((room.width() - 1100.0) / 2.0),
        0.0,
    ));
    let map = cx
        .editor
        .viewer
        .chart()
        .filter(|map| map.size() == maps::NUMBERS);
    let for_cards = (room.height()
        * if cx.editor.viewer.has_chart() {
            0.26
        } else {
            0.5
        })
    .max(90.0);

    if cx.editor.viewer.is_in_lesson() {
        // There is no map to fill the room below.
        room.min.y += ((room.height() - 300.0) * 0.35).max(0.0);
    }
    caption(ui, &mut room, "Pick a number");
    let places = cards::deal(game.pool.len(), room.with_max_y(room.top() + for_cards));
    hand(ui, cx, game, &places);
    room.min.y = places.last().map_or(room.top(), Rect::bottom) + 12.0;

    cards::drawings(&mut cx.surface(ui.painter()), game, &places, &cx.drawings());
    let navigator = cx.navigator();
    let totals = navigator
        .filter(|_| cx.shows_answers())
        .map_or(Vec::new(), |navigator| {
            cards::winning_totals(&navigator.best.from)
        });
    let is_best_play = cx.shows_answers() && cx.is_designing();
    caption(
        ui,
        &mut room,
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
    let track = Rect::from_min_size(
        room.min - vec2(0.0, 14.0),
        vec2(room.width(), cards::TRACK_HEIGHT),
    );
    cards::track(
        &mut cx.surface(ui.painter()),
        track,
        game.target,
        &picks,
        navigator.map_or(0, Navigator::ply),
        &totals,
        cx.palette.margin(),
    );
    room.min.y = track.bottom() + 8.0;
    if cx.is_designing() && cx.shows_answers() && room.height() > CAPTION_HEIGHT {
        let is_open = cx.editor.viewer.shows_chart;
        let header = egui::CollapsingHeader::new(widgets::caption(
            ui,
            "Who wins: highest number (down) by target (across)",
        ));
        let mut row = ui.new_child(UiBuilder::new().max_rect(room));
        row.spacing_mut().interact_size.y = 20.0;
        row.spacing_mut().button_padding.y = 2.0;
        if header
            .open(Some(is_open))
            .show(&mut row, |_| {})
            .header_response
            .clicked()
        {
            cx.act(move |editor| editor.viewer.shows_chart = !is_open);
        }
        room.min.y += CAPTION_HEIGHT;
    }
    if let Some(map) = map.filter(|_| room.height() > 106.0) {
        winners(
            ui,
            cx,
            game,
            map,
            room.with_max_y(room.bottom().min(room.top() + 460.0)),
        );
    }
}

fn caption(ui: &mut Ui, room: &mut Rect, text: &str) {
    ui.new_child(UiBuilder::new().max_rect(room.with_min_y(room.top() + 4.0)))
        .label(widgets::caption(ui, text));
    room.min.y += CAPTION_HEIGHT;
}

fn hand(ui: &Ui, cx: &mut Cx, game: &Numbers, places: &[Rect]) {
    let here = cx.navigator().map(|navigator| &navigator.here);
    let choices = here
        .filter(|_| cx.shows_answers())
        .map_or(&[][..], |here| &here.choices);
    let at = here.map(|here| (&here.position, choices));
    let mut surface = cx.surface(ui.painter());
    cards::cards(&mut surface, game, places, at, cx.palette.margin());
    let tool = if !cx.is_designing() {
        CardTool::Try
    } else {
        cx.view.table.tool
    };
    // As on a board, Enter plays the hint, unless something else has the keyboard.
    if let Some(hint) = here.and_then(|here| here.hint)
        && cx.is_keyboard_free()
        && ui.input(|input| input.key_pressed(Key::Enter))
    {
        cx.choose(hint);
    }
    for (index, (&number, &rect)) in game.pool.iter().zip(places).enumerate() {
        let is_taken = here.is_some_and(|here| cards::is_taken(&here.position, index));
        let response = widgets::hotspot(
            ui,
            rect,
            index,
            &format!("Card {number}{}", if is_taken { ", taken" } else { "" }),
            false,
        );
        cx.hand_focus(Focus::Board, &response);
        let is_hinted = here.is_some_and(|here| here.hint == Some(Move::Pick(number)));
        if (is_hinted || response.hovered()) && !is_taken {
            let pen = Pen::new(
                2.5,
                if is_hinted {
                    colours::CHEESE
                } else {
                    cx.palette.muted
                },
            );
            surface.rect(
                rect.expand(3.0),
                rect.width() * 0.17,
                Color32::TRANSPARENT,
                pen,
            );
        }
        match tool {
            _ if cx.is_designing() && response.secondary_clicked()
                || tool == CardTool::Remove && response.clicked() =>
            {
                set_pool(cx, game, |pool| drop(pool.drain(index..=index)));
            }
            _ if response.secondary_clicked() => cx.draw(Drawing::Circle(Move::Pick(number))),
            CardTool::Repeat if response.clicked() => set_pool(cx, game, |pool| pool.push(number)),
            CardTool::Try if !is_taken => cx.offer(&response, Move::Pick(number)),
            _ => {}
        }
    }
}

fn winners(ui: &mut Ui, cx: &mut Cx, game: &Numbers, map: &ValueMap, room: Rect) {
    let (plot, footer) = room.split_top_bottom_at_y(room.bottom() - 30.0);
    let page = turn_page(ui, cx, game, footer);
    let plot = Rect::from_min_max(plot.min + vec2(20.0, 0.0), plot.max - vec2(0.0, 18.0));
    let (size, palette) = (Size::new(map.size().rows, PAGE), cx.palette);
    let pitch = plot.size() / vec2(size.cols.into(), size.rows.into());
    let place = |cell: Cell| {
        Rect::from_min_size(
            plot.min + pitch * vec2(cell.col.into(), cell.row.into()),
            pitch,
        )
    };
    let in_map = |cell: Cell| Cell::new(cell.row, cell.col + page * PAGE);

    let (mut surface, font) = (cx.surface(ui.painter()), Font::plain(11.0, palette.muted));
    for winner in [None, Some(Side::First), Some(Side::Second)] {
        let cells = size
            .cells()
            .filter(|&cell| map[in_map(cell)].is_some_and(|value| value.winner() == winner));
        surface.blocks(
            &mut cells.map(|cell| Rect::from_min_size(place(cell).min, pitch - Vec2::splat(1.0))),
            map_colour(cx, winner),
        );
    }
    let every = if pitch.y < 7.0 { 5 } else { 2 };
    for row in (every - 1..size.rows).step_by(every.into()) {
        surface.text(
            pos2(plot.left() - 6.0, place(Cell::new(row, 0)).center().y),
            Align2::RIGHT_CENTER,
            &(row + 1).to_string(),
            font,
        );
    }
    for cell in (9..size.cols).step_by(10).map(|col| Cell::new(0, col)) {
        surface.text(
            pos2(place(cell).center().x, plot.bottom() + 9.0),
            Align2::CENTER_CENTER,
            &(in_map(cell).col + 1).to_string(),
            font,
        );
    }

    let response = ui.interact(plot, ui.scope_id().with("winners"), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map of winners"));
    let pointed = response
        .hover_pos()
        .and_then(|point| size.cells().find(|&cell| place(cell).contains(point)));
    let current = size
        .cells()
        .find(|&cell| (Some(cell.row + 1), in_map(cell).col + 1) == (game.highest(), game.target));
    for cell in current.into_iter().chain(pointed) {
        surface.rect(
            place(cell).expand(1.5),
            3.0,
            Color32::TRANSPARENT,
            Pen::new(2.0, palette.text),
        );
    }
    if let Some(cell) = pointed.map(in_map) {
        let outcome = map[cell].map_or("solving…".into(), |value: Value| {
            describe::outcome(&facts::NUMBERS, value)
        });
        let tip = format!(
            "1 to {}, target {}: {outcome}. Click to open.",
            cell.row + 1,
            cell.col + 1
        );
        if response.on_hover_text_at_pointer(tip).clicked() {
            let game = maps::numbers_at(game, cell);
            cx.act(|editor| editor.set_puzzle(editor.document().item().id, game.into(), None));
        }
    }
}

/// One side is dark and the other light, so that the map reads without its colours.
fn map_colour(cx: &Cx, winner: Option<Side>) -> Color32 {
    winner.map_or(cx.palette.control, |side| {
        if side == Side::First {
            colours::of(side).strong
        } else {
            colours::rgb(0xffab5c)
        }
    })
}

/// Shows the legend and the pages, and returns the page to show.
fn turn_page(ui: &mut Ui, cx: &mut Cx, game: &Numbers, footer: Rect) -> u16 {
    let mut ui = ui.new_child(
        UiBuilder::new()
            .max_rect(footer)
            .layout(egui::Layout::left_to_right(egui::Align::Center)),
    );
    for (winner, name) in [
        (Some(Side::First), "first"),
        (Some(Side::Second), "second"),
        (None, "out of reach"),
    ] {
        let (_, swatch) = ui.allocate_space(Vec2::splat(12.0));
        ui.painter()
            .rect_filled(swatch, 2.0, map_colour(cx, winner));
        widgets::note(&mut ui, name);
        ui.add_space(4.0);
    }
    let turned = cx
        .view
        .table
        .page
        .filter(|&(_, target)| target == game.target)
        .map(|(page, _)| page);
    let page = turned.unwrap_or((game.target.clamp(1, maps::NUMBERS.cols) - 1) / PAGE);
    ui.add_space(ui.available_width() - 204.0);
    if let Some(page) = widgets::segmented(
        &mut ui,
        204.0,
        page,
        &[(0, "1–70"), (1, "71–140"), (2, "141–210")],
    ) {
        cx.view.table.page = Some((page, game.target));
    }
    page
}
