//! The storyboard: the line on show as a row of small boards.

use egui::{Align2, Rect, ScrollArea, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::base::grid::Cell;
use crate::base::text;
use crate::board::Board;
use crate::editor::view::navigator::Navigator;
use crate::explain::describe;
use crate::explain::storyboard::Card;
use crate::games::maps::Overlay;
use crate::picture::Frame;
use crate::picture::painter::BoardPainter;
use crate::solver::game::Side;
use crate::ui::context::Cx;
use crate::ui::theme::plain;
use crate::ui::widgets;

const LABEL_HEIGHT: f32 = 17.0;
const PADDING: f32 = 5.0;
/// A card of a board that is larger than this shows only the part around its moves.
const MOST_CELLS_A_SIDE: u16 = 12;

/// "Picture 5 of 6 · moves 8 to 12".
pub fn heading(ui: &mut Ui, navigator: &Navigator) {
    let (storyboard, game) = (navigator.storyboard(), navigator.best.from.game());
    let (index, count) = (storyboard.index_at(navigator.ply()), storyboard.cards.len());
    let moves = text::uncapitalised(&describe::span(game, navigator.card().plies()));
    let is_hopeless =
        game.is_solitaire && navigator.best.from.value().winner() != Some(Side::First);
    let noun = if is_hopeless {
        "The longest try"
    } else {
        "The whole line"
    };
    let words = match count {
        1 => format!("{noun} · {moves}"),
        _ if is_hopeless => format!("{noun}: picture {} of {count} · {moves}", index + 1),
        _ => format!("Picture {} of {count} · {moves}", index + 1),
    };
    let label = egui::Label::new(egui::RichText::new(words).size(13.0).weak());
    ui.add(label.truncate());
}

pub fn cards(ui: &mut Ui, cx: &mut Cx, navigator: &Navigator) {
    let (Some(board), 1..) = (cx.puzzle().board(), navigator.len()) else {
        return;
    };
    let (storyboard, height) = (navigator.storyboard(), ui.available_height());
    let side = height - LABEL_HEIGHT - 2.0 * PADDING;
    let shape = f32::from(board.size().cols) / f32::from(board.size().rows);
    let size = vec2(side * shape.clamp(0.6, 1.6) + 2.0 * PADDING, height);
    let chosen = storyboard.index_at(navigator.ply());
    // The wheel has nowhere else to go here.
    ui.style_mut().always_scroll_the_only_direction = true;
    ScrollArea::horizontal()
        .auto_shrink(false)
        .show_viewport(ui, |ui, in_view| {
            let (_, strip) = ui.allocate_space(size * vec2(storyboard.cards.len() as f32, 1.0));
            let place = |index: usize| {
                Rect::from_min_size(strip.min + vec2(size.x * index as f32, 0.0), size)
            };
            if cx.view.canvas.followed_card.replace(chosen) != Some(chosen) {
                ui.scroll_to_rect(place(chosen).expand2(vec2(size.x * 0.6, 0.0)), None);
            }
            let [first, last] = [in_view.left(), in_view.right()].map(|x| (x / size.x) as usize);
            let cards = storyboard.cards.iter().enumerate();
            for (index, card) in cards.take(last + 1).skip(first) {
                small_card(ui, cx, board, card, place(index), index == chosen);
            }
        });
}

fn small_card(ui: &Ui, cx: &mut Cx, board: &Board, card: &Card, rect: Rect, is_chosen: bool) {
    let (moves, ply) = (
        describe::span(card.line.from.game(), card.plies()),
        card.plies().start,
    );
    let response = widgets::hotspot(ui, rect, ply, &moves, is_chosen);
    if is_chosen {
        let edge = Stroke::new(1.2, cx.palette.accent());
        let fill = cx.palette.card(Some(Side::First));
        ui.painter()
            .rect(rect, widgets::RADIUS, fill, edge, StrokeKind::Inside);
    } else if response.hovered() {
        ui.painter()
            .rect_filled(rect, widgets::RADIUS, cx.palette.hovered);
    }
    let picture = rect
        .with_max_y(rect.bottom() - LABEL_HEIGHT)
        .shrink(PADDING);
    let mut surface = cx.surface(&ui.painter().with_clip_rect(picture.expand(2.0)));
    BoardPainter::new(&mut surface, frame(board, card, picture)).card(board, card);
    let ink = if is_chosen {
        cx.palette.text
    } else {
        cx.palette.muted
    };
    let at = rect.center_bottom() - vec2(0.0, 4.0);
    ui.painter()
        .text(at, Align2::CENTER_BOTTOM, card.numbers(), plain(12.0), ink);
    if response
        .on_hover_ui(|ui| drop(ui.label(format!("{moves}. {}", card.sentence(board, 0)))))
        .clicked()
    {
        cx.act(move |editor| {
            if editor.viewer.shown_overlay() != Overlay::Moves {
                editor.viewer.set_overlay(Overlay::Moves);
            }
            editor.viewer.seek(ply);
        });
    }
}

fn frame(board: &Board, card: &Card, picture: Rect) -> Frame {
    let whole = Frame {
        clip: picture,
        ..Frame::fit(board.size(), picture, picture.height() / 3.0)
    };
    if board.size().longer_side() <= MOST_CELLS_A_SIDE {
        return whole;
    }
    let line = &card.line;
    let runners = line.from.situation().placing().runners();
    let stops = line.moves.iter().filter_map(|play| play.cell());
    let stops = stops.chain(runners.map(|(_, cell)| cell));
    let corner = |cell: Cell| egui::pos2(cell.col.into(), cell.row.into());
    let in_cells = |cell| Rect::from_min_size(corner(cell), Vec2::splat(1.0));
    let around = stops
        .map(in_cells)
        .fold(Rect::NOTHING, Rect::union)
        .expand(1.0);
    let cell = (picture.size() / around.size())
        .min_elem()
        .min(picture.height() / f32::from(MOST_CELLS_A_SIDE));
    if cell <= whole.cell {
        return whole;
    }
    // The picture stays on the board, and in the middle of a side that fits whole.
    let spare = picture.size() - vec2(board.size().cols.into(), board.size().rows.into()) * cell;
    let shift = (picture.size() / 2.0 - around.center().to_vec2() * cell)
        .clamp(spare.min(spare / 2.0), (spare / 2.0).max(Vec2::ZERO));
    Frame {
        cell,
        origin: picture.min + shift,
        ..whole
    }
}
