//! A number game: its numbers as cards, and the running total as a track.

use ecolor::Color32;
use emath::{Rect, Vec2, pos2, vec2};

use super::colours::{self, Margin};
use super::font::Font;
use super::labels::{figure, word};
use super::surface::{Pen, Surface};
use crate::games::facts;
use crate::games::numbers::{Numbers, NumbersTable, State};
use crate::pack::lesson::comment::Drawing;
use crate::solver::game::{Choice, Move, Side};
use crate::solver::position::Position;

const LARGEST_CARD: Vec2 = vec2(72.0, 100.0);
/// The height that a track needs, with its labels.
pub const TRACK_HEIGHT: f32 = 88.0;

/// Places for `count` cards in `room`, as large as they fit, in even rows.
pub fn deal(count: usize, room: Rect, most_scale: f32) -> Vec<Rect> {
    const GAP: f32 = 0.1;
    let scale = |rows: usize| {
        let cards = vec2(count.div_ceil(rows) as f32, rows as f32);
        (room.size() / (cards * LARGEST_CARD + (cards - Vec2::splat(1.0)) * GAP * LARGEST_CARD.x))
            .min_elem()
            .min(most_scale)
    };
    // A further row must gain a fair amount of size.
    let rows = (2..=4).fold(1, |best, rows| {
        if scale(rows) > 1.15 * scale(best) {
            rows
        } else {
            best
        }
    });
    let (size, per_row) = (LARGEST_CARD * scale(rows), count.div_ceil(rows));
    let pitch = size + Vec2::splat(GAP * size.x);
    let corner =
        |index| room.min + pitch * vec2((index % per_row) as f32, (index / per_row) as f32);
    let place = |index| Rect::from_min_size(corner(index), size);
    (0..count).map(place).collect()
}

/// Whether a position has used up the card at an index of the pool.
pub fn is_taken(position: &Position, index: usize) -> bool {
    position.situation().state::<State>().taken >> index & 1 == 1
}

pub fn winning_totals(position: &Position) -> Vec<u16> {
    position
        .table::<NumbersTable>()
        .map_or(Vec::new(), NumbersTable::winning_totals)
}

/// The author's circles, around cards.
pub fn drawings(surface: &mut dyn Surface, game: &Numbers, places: &[Rect], drawings: &[Drawing]) {
    for (&number, rect) in game.pool.iter().zip(places) {
        if drawings.contains(&Drawing::Circle(Move::Pick(number))) {
            let pen = Pen::new(4.0, colours::MARKER);
            surface.outline(rect.expand(4.0), rect.width() * 0.2, pen);
        }
    }
}

/// The pool's cards in their `places`. Those that are among the `choices` carry their values.
pub fn cards(
    surface: &mut dyn Surface,
    game: &Numbers,
    places: &[Rect],
    at: Option<(&Position, &[Choice])>,
    margin: Margin,
) {
    for (index, (&number, &rect)) in game.pool.iter().zip(places).enumerate() {
        let (text, radius) = (number.to_string(), rect.width() * 0.13);
        let numeral =
            |colour| Font::bold(rect.width() * 0.48, colour).fitting(&text, rect.width() * 0.82);
        if at.is_some_and(|(position, _)| is_taken(position, index)) {
            surface.fill(rect, radius, margin.well);
            let font = numeral(margin.muted.gamma_multiply(0.6));
            surface.label(rect.center(), &text, font);
            continue;
        }
        let verdict = at.and_then(|(position, choices)| {
            let value = choices
                .iter()
                .find(|choice| choice.play == Move::Pick(number))?
                .value;
            Some((value, value.winner()?, position.to_move()?))
        });
        let (fill, outline, ink) = match verdict {
            Some((_, winner, mover)) if winner == mover => {
                let hues = colours::of(winner);
                (
                    hues.tint,
                    Pen::new(rect.width() * 0.05, hues.strong),
                    hues.ink,
                )
            }
            _ => (
                colours::FLOOR,
                Pen::new(1.0, colours::GRID.lerp_to_gamma(colours::WALL, 0.25)),
                colours::INK,
            ),
        };
        surface.rect(rect, radius, fill, outline);
        let middle = if verdict.is_some() { 0.41 } else { 0.5 };
        surface.label(rect.lerp_inside([0.5, middle]), &text, numeral(ink));
        if let Some((value, winner, mover)) = verdict {
            let label = format!(
                "{} {}",
                word(&facts::NUMBERS, value, mover),
                figure(&facts::NUMBERS, value, mover)
            );
            let font = Font::bold((rect.width() * 0.17).max(10.0), colours::of(winner).ink)
                .fitting(&label, rect.width() * 0.96);
            surface.label(rect.lerp_inside([0.5, 0.8]), label.trim(), font);
        }
    }
}

/// Where a track lies, and the totals that it spans.
#[derive(Clone, Copy)]
pub struct Track {
    pub room: Rect,
    pub target: u16,
    /// The total at its right end.
    pub longest: f32,
}

impl Track {
    /// Just long enough for the target and the picks.
    pub fn new(room: Rect, target: u16, picks: &[Move]) -> Self {
        let total: f32 = picks
            .iter()
            .filter_map(|pick| pick.number())
            .map(f32::from)
            .sum();
        Self {
            room,
            target,
            longest: total.max(target.into()).max(1.0),
        }
    }

    pub fn x(&self, total: f32) -> f32 {
        self.room.left() + self.room.width() * total.min(self.longest) / self.longest
    }
}

/// The `picks` from the start, end to end on the way to the target. Those after the first `played`
/// are paler, unless none has been played.
pub fn track(
    surface: &mut dyn Surface,
    track @ Track { room, target, .. }: Track,
    picks: &[Move],
    played: usize,
    winning_totals: &[u16],
    margin: Margin,
) {
    let numbers = || picks.iter().filter_map(|pick| pick.number()).map(f32::from);
    let bar = Rect::from_min_max(room.min + vec2(0.0, 22.0), room.max - vec2(0.0, 20.0));
    let x = |total: f32| track.x(total);
    let inside = |x: f32, text: &str, font: Font| {
        x.min(room.right() - font.width(text) / 2.0)
            .max(room.left() + font.width(text) / 2.0)
    };
    surface.fill(bar, 8.0, margin.well);

    // With too many to tell apart, they would only blur the track.
    let has_totals = !winning_totals.is_empty() && winning_totals.len() as f32 * 24.0 < bar.width();
    if has_totals {
        for total in winning_totals.iter() {
            let (text, font) = (total.to_string(), Font::bold(12.0, colours::INK));
            let flag = Rect::from_center_size(
                pos2(inside(x((*total).into()), &text, font), bar.bottom() + 12.0),
                vec2(font.width(&text) + 10.0, 18.0),
            );
            surface.fill(flag, 9.0, colours::CHEESE);
            surface.label(flag.center(), &text, font);
        }
    }

    let (mut total, mut labelled_to) = (0.0, f32::MIN);
    for (ply, number) in numbers().enumerate() {
        let (side, is_ahead) = (Side::after(ply as u32), played > 0 && ply >= played);
        let rect = Rect::from_x_y_ranges(x(total)..=x(total + number), bar.y_range());
        let rect = rect.shrink2(vec2((rect.width() * 0.1).min(1.0), 0.0));
        total += number;
        let hues = colours::of(side);
        let (fill, ink) = if is_ahead {
            (hues.tint, hues.ink)
        } else {
            (hues.strong, Color32::WHITE)
        };
        let most = if side == Side::First { 12.0 } else { 2.0 };
        surface.fill(rect, (rect.width() / 2.0).min(most), fill);
        let (text, sum) = (number.to_string(), total.to_string());
        let font = Font::bold((bar.height() * 0.35).max(16.0), ink).fitting(&text, rect.width());
        if font.size >= 8.0 {
            surface.label(rect.center(), &text, font);
        }
        let font = if ply + 1 == played {
            Font::bold(12.0, margin.text)
        } else {
            Font::plain(11.5, margin.muted)
        };
        let (middle, half) = (inside(x(total), &sum, font), font.width(&sum) / 2.0);
        let is_clear = |&other: &u16| (x(other.into()) - middle).abs() > half + 16.0;
        if middle - half > labelled_to + 3.0 && (!has_totals || winning_totals.iter().all(is_clear))
        {
            surface.label(pos2(middle, bar.bottom() + 12.0), &sum, font);
            labelled_to = middle + half;
        }
    }

    let (text, font, at) = (
        format!("target {target}"),
        Font::bold(12.0, margin.target),
        x(target.into()),
    );
    // Two notches, as a line across the bar would strike a number through.
    for (edge, outwards) in [(bar.top() + 7.0, -1.0), (bar.bottom() - 7.0, 1.0)] {
        surface.line(
            [pos2(at, edge), pos2(at, edge + outwards * 11.0)],
            Pen::new(2.5, margin.target),
        );
    }
    let middle = pos2(inside(at, &text, font), room.top() + 8.0);
    surface.label(middle, &text, font);
}

/// Numbers an empty track, so that it can be written on.
pub fn ruler(surface: &mut dyn Surface, room: Rect, target: u16, margin: Margin) {
    let (font, pitch) = (
        Font::plain(11.5, margin.muted),
        room.width() / f32::from(target.max(1)),
    );
    let every = |width: f32| {
        [1, 2, 5, 10, 20, 50, 100, 500, 1000, 5000]
            .into_iter()
            .find(|&step| f32::from(step) * pitch >= width)
            .unwrap_or(target)
    };
    let (ticks, labels) = (every(5.0), every(font.width(&target.to_string()) + 5.0));
    for total in 0..=target {
        let foot = pos2(room.left() + pitch * f32::from(total), room.bottom() - 20.0);
        if total % ticks == 0 || total % labels == 0 {
            let height = if total % labels == 0 { 14.0 } else { 8.0 };
            surface.line(
                [foot, foot - vec2(0.0, height)],
                Pen::new(1.0, margin.muted),
            );
        }
        if total % labels == 0 {
            surface.label(foot + vec2(0.0, 12.0), &total.to_string(), font);
        }
    }
}
