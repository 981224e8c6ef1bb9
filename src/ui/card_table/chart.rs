//! The maps of who wins a number game: by its target, and for the numbers 1 to n by the highest too.

use egui::{Align2, Color32, Rect, Role, Ui, Vec2, pos2, vec2};

use crate::base::grid::{Cell, Size};
use crate::explain::describe;
use crate::games::facts;
use crate::games::maps::ValueMap;
use crate::games::numbers::{Numbers, maps};
use crate::picture::{Font, Pen, Surface, colours};
use crate::solver::game::{Side, Value};
use crate::ui::context::Cx;
use crate::ui::widgets;

/// The targets that the map shows at a time.
const PAGE: u16 = 70;
pub const STRIP_HEIGHT: f32 = 40.0;

/// Who wins with this pool, for every target. The first player's bars are the taller, so it reads without colour.
/// A white dot marks those where exactly one opening wins.
pub fn strip(ui: &Ui, cx: &mut Cx, game: &Numbers, room: Rect) {
    let (targets, map) = (maps::targets(game), cx.editor.viewer.by_target());
    let (first, pitch) = (
        *targets.start(),
        (room.width() / targets.len() as f32).min(40.0),
    );
    let bar = Rect::from_min_size(room.min, vec2(pitch * targets.len() as f32, 22.0));
    let left = |target: u16| bar.min + vec2(pitch * f32::from(target - first), 0.0);
    let place = |target| Rect::from_min_size(left(target), vec2(pitch, bar.height()));
    let answer = |target: u16| map.and_then(|map| map[Cell::new(0, target - first)]);
    let value = |target| answer(target).map(|(value, _)| value);
    let has_one_opening = |target| answer(target).is_some_and(|(_, openings)| openings == 1);
    let mut surface = cx.surface(ui.painter());
    surface.fill(bar, 2.0, cx.palette.control);
    for (side, lowered) in [(Side::First, 0.0), (Side::Second, 11.0)] {
        let won = targets
            .clone()
            .filter(|&target| value(target).and_then(Value::winner) == Some(side));
        let gap = if pitch >= 4.0 { 1.0 } else { 0.0 };
        let mut bars = won.map(place).map(|rect| {
            rect.with_min_y(rect.top() + lowered)
                .with_max_x(rect.right() - gap)
        });
        surface.blocks(&mut bars, map_colour(cx, Some(side)));
    }
    let dots = targets
        .clone()
        .filter(|&target| has_one_opening(target))
        .map(place);
    let side = (pitch - 2.0).clamp(1.0, 6.0);
    let centres = dots.map(|rect| rect.center_top() + vec2(-0.5, 6.0));
    let mut dots = centres.map(|centre| Rect::from_center_size(centre, vec2(side, 6.0)));
    surface.blocks(&mut dots, Color32::WHITE);

    let every = [1, 2, 5, 10, 20, 50, 100]
        .into_iter()
        .find(|&every| f32::from(every) * pitch >= 36.0)
        .unwrap_or(200);
    for target in targets.clone().filter(|target| target % every == 0) {
        let at = place(target).center_bottom() + vec2(0.0, 9.0);
        let font = Font::plain(11.0, cx.palette.muted);
        surface.label(at, &target.to_string(), font);
    }
    let response = widgets::area(ui, bar, "targets", Role::Canvas, "Winners by target");
    let pointed = response.hover_pos().and_then(|point| {
        targets
            .clone()
            .find(|&target| place(target).x_range().contains(point.x))
    });
    for target in pointed
        .into_iter()
        .chain([game.target])
        .filter(|target| targets.contains(target))
    {
        let pen = Pen::new(2.0, cx.palette.text);
        surface.outline(place(target).expand(2.0), 3.0, pen);
    }
    if let Some(target) = pointed {
        let mut outcome = outcome(value(target));
        if has_one_opening(target) {
            outcome += ", with exactly one opening";
        }
        if response
            .on_hover_text_at_pointer(format!("Target {target}: {outcome}. Click to take it."))
            .clicked()
        {
            let game = Numbers {
                target,
                ..game.clone()
            };
            cx.set_puzzle(game);
        }
    }
}

pub fn winners(ui: &mut Ui, cx: &mut Cx, game: &Numbers, map: &ValueMap, room: Rect) {
    let (plot, footer) = room.split_top_bottom_at_y(room.bottom() - 30.0);
    let page = turn_page(ui, cx, game, footer);
    let plot = Rect::from_min_max(plot.min + vec2(20.0, 0.0), plot.max - vec2(0.0, 18.0));
    let (size, palette) = (Size::new(map.size().rows, PAGE), cx.palette);
    let pitch = plot.size() / vec2(size.cols.into(), size.rows.into());
    let corner = |cell: Cell| plot.min + pitch * vec2(cell.col.into(), cell.row.into());
    let place = |cell| Rect::from_min_size(corner(cell), pitch);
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
        let at = pos2(plot.left() - 6.0, place(Cell::new(row, 0)).center().y);
        surface.text(at, Align2::RIGHT_CENTER, &(row + 1).to_string(), font);
    }
    for cell in (9..size.cols).step_by(10).map(|col| Cell::new(0, col)) {
        let at = pos2(place(cell).center().x, plot.bottom() + 9.0);
        surface.label(at, &(in_map(cell).col + 1).to_string(), font);
    }

    let response = widgets::area(ui, plot, "winners", Role::Canvas, "Map of winners");
    let pointed = response
        .hover_pos()
        .and_then(|point| size.cells().find(|&cell| place(cell).contains(point)));
    let current = size
        .cells()
        .find(|&cell| (Some(cell.row + 1), in_map(cell).col + 1) == (game.highest(), game.target));
    for cell in current.into_iter().chain(pointed) {
        surface.outline(place(cell).expand(1.5), 3.0, Pen::new(2.0, palette.text));
    }
    if let Some(cell) = pointed.map(in_map) {
        let outcome = outcome(map[cell]);
        let tip = format!(
            "1 to {}, target {}: {outcome}. Click to open.",
            cell.row + 1,
            cell.col + 1
        );
        if response.on_hover_text_at_pointer(tip).clicked() {
            let game = maps::numbers_at(game, cell);
            cx.set_puzzle(game);
        }
    }
}

fn outcome(value: Option<Value>) -> String {
    value.map_or("solving…".into(), |value| {
        describe::outcome(&facts::NUMBERS, value)
    })
}

/// One side is dark and the other light, so that the map reads without its colours.
fn map_colour(cx: &Cx, winner: Option<Side>) -> Color32 {
    match winner {
        Some(Side::First) => colours::of(Side::First).strong,
        Some(Side::Second) => colours::rgb(0xffab5c),
        None => cx.palette.control,
    }
}

/// Shows the legend and the pages, and returns the page to show.
fn turn_page(ui: &mut Ui, cx: &mut Cx, game: &Numbers, footer: Rect) -> u16 {
    let mut ui = widgets::row_within(ui, footer);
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
    let turned = cx.view.table.page;
    let turned = turned.and_then(|(page, target)| (target == game.target).then_some(page));
    let page = turned.unwrap_or((game.target.clamp(1, maps::NUMBERS.cols) - 1) / PAGE);
    ui.add_space(ui.available_width() - 204.0);
    let pages = [(0, "1–70"), (1, "71–140"), (2, "141–210")];
    if let Some(page) = widgets::segmented(&mut ui, 204.0, page, &pages) {
        cx.view.table.page = Some((page, game.target));
    }
    page
}
