//! A line of play as numbered arrows: solid for the mouse, dashed for the cat.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashSet};

use emath::{Pos2, Vec2, vec2};

use super::colours;
use super::frame::{Frame, SMALLEST_LABELLED};
use super::surface::{Pen, Surface};
use crate::base::grid::Cell;
use crate::board::Piece;
use crate::solver::game::{Move, Side};
use crate::solver::position::Position;

/// The plies that are drawn in full. Later ones are a faint line.
const IN_FULL: usize = 14;
/// On a board with tiles or edges, where a ply may have many legs.
const IN_FULL_AMONG_PARTS: usize = 6;
/// A line that is no longer than those by more than this is drawn in full to its end.
const SLACK: usize = 6;
const FAINT: usize = 2000;

#[derive(Clone, Copy)]
struct Step {
    side: Side,
    ply: u32,
    from: Cell,
    to: Cell,
    leg: Leg,
}

/// Which part of a piece's path in one ply a step is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Leg {
    /// Another follows round a corner.
    Turning,
    /// It ends on a tunnel.
    Entering,
    /// From a tunnel to its twin, where the path ends unless `goes_on`.
    Underground {
        goes_on: bool,
    },
    Last,
}

/// The straight legs of each piece that a move takes somewhere, or else the mover's stay.
fn steps_of(position: &Position, play: Move, ply: u32) -> Vec<Step> {
    let Some(side) = position.to_move() else {
        return Vec::new();
    };
    let mut hops = Vec::from_iter(
        position
            .situation()
            .beats(play)
            .into_iter()
            .flat_map(|beat| beat.hops),
    );
    hops.sort_by_key(|hop| {
        if let Piece::Cat(index) = hop.piece {
            index
        } else {
            0
        }
    });
    let step = |from, to, leg| Step {
        side,
        ply,
        from,
        to,
        leg,
    };
    let mut steps: Vec<Step> = Vec::new();
    for (index, hop) in hops.iter().enumerate() {
        let goes_on = hops
            .get(index + 1)
            .is_some_and(|next| next.piece == hop.piece);
        let is_in_line = |last: &mut Step| {
            last.leg == Leg::Turning && heading(last.from, last.to) == heading(hop.from, hop.stop)
        };
        let from = steps.pop_if(is_in_line).map_or(hop.from, |last| last.from);
        if hop.stop == hop.rest {
            steps.push(step(
                from,
                hop.stop,
                if goes_on { Leg::Turning } else { Leg::Last },
            ));
        } else {
            steps.extend([
                step(from, hop.stop, Leg::Entering),
                step(hop.stop, hop.rest, Leg::Underground { goes_on }),
            ]);
        }
    }
    if steps.is_empty() {
        steps.extend(play.cell().map(|cell| step(cell, cell, Leg::Last)));
    }
    steps
}

fn heading(from: Cell, to: Cell) -> (Ordering, Ordering) {
    (from.row.cmp(&to.row), from.col.cmp(&to.col))
}

pub struct Arrows {
    frame: Frame,
    steps: Vec<Step>,
    in_full: usize,
    /// How far each side's lane is from the middle of a cell, in cells.
    spread: f32,
}

impl Arrows {
    pub fn new(
        position: &Position,
        line: &[Move],
        in_pairs: bool,
        is_plain: bool,
        frame: Frame,
    ) -> Self {
        let usual = if is_plain {
            IN_FULL
        } else {
            IN_FULL_AMONG_PARTS
        };
        let slack = if is_plain { SLACK } else { SLACK / 3 };
        let full_plies = if line.len() <= usual + slack {
            line.len()
        } else {
            usual
        };
        // The rest of a maze's way is its trail.
        let shown = if position.game().is_plain_walk {
            full_plies
        } else {
            FAINT
        };
        let plies_a_number = if in_pairs {
            position.game().sides.len() as u32
        } else {
            1
        };
        let mut steps = Vec::new();
        let mut in_full = 0;
        for (index, (position, play)) in
            position.steps(line.iter().copied().take(shown)).enumerate()
        {
            // The later paths of clockwork cats would cover the board.
            if index < full_plies || is_plain || position.to_move() == Some(Side::First) {
                steps.extend(steps_of(
                    &position,
                    play,
                    position.ply() / plies_a_number + 1,
                ));
            }
            if index < full_plies {
                in_full = steps.len();
            }
        }
        let covered = |side| -> HashSet<Cell> {
            steps
                .iter()
                .take(in_full)
                .filter(|step| step.side == side)
                .flat_map(|step| step.cells())
                .collect()
        };
        let spread = if covered(Side::First).is_disjoint(&covered(Side::Second)) {
            0.0
        } else {
            0.18
        };
        Self {
            frame,
            steps,
            in_full,
            spread,
        }
    }

    fn in_full(&self) -> &[Step] {
        &self.steps[..self.steps.len().min(self.in_full)]
    }

    /// Whether arrows leave a cell's corner no room for a word. A short one fits beside an arrow in the middle.
    pub fn crowd(&self, cell: Cell, is_short: bool) -> bool {
        let mut through = self
            .in_full()
            .iter()
            .filter(|step| step.cells().any(|other| other == cell));
        through.any(|step| !is_short || self.spread > 0.0 || self.is_retraced(step))
    }

    fn is_retraced(&self, step: &Step) -> bool {
        self.in_full()
            .iter()
            .any(|other| other.side == step.side && other.covers(step.to, step.from))
    }

    /// The lanes run bottom left and top right, clear of the label in a cell's corner.
    fn point(&self, cell: Cell, side: Side) -> Pos2 {
        self.frame.centre(cell)
            + vec2(-1.0, 1.0)
                * self.spread
                * self.frame.cell
                * if side == Side::First { 1.0 } else { -1.0 }
    }

    fn badge_size(&self) -> Option<f32> {
        (self.frame.cell >= SMALLEST_LABELLED).then(|| {
            (self.frame.cell * 0.38)
                .clamp(14.0, 22.0)
                .max(self.frame.cell * 0.31)
        })
    }

    pub fn shafts(&self, surface: &mut dyn Surface, has_piece: impl Fn(Cell) -> bool) {
        let cell = self.frame.cell;
        let width = (cell * 0.065).max(1.6);
        let mut drawn = HashSet::new();
        for step in self.steps.iter().skip(self.in_full).filter(|step| {
            !step.is_underground()
                && drawn.insert((step.side, step.from.min(step.to), step.from.max(step.to)))
        }) {
            let pen = Pen::new(
                (width * 0.6).max(1.8),
                colours::of(step.side).strong.gamma_multiply(0.55),
            );
            // Faint lines keep to lanes of their own even where the full ones need none.
            let lane = vec2(-1.0, 1.0)
                * cell
                * if self.spread > 0.0 { 0.0 } else { 0.06 }
                * if step.side == Side::First { 1.0 } else { -1.0 };
            stroke(
                surface,
                [step.from, step.to].map(|end| self.point(end, step.side) + lane),
                step.side,
                pen,
            );
        }

        let clearance = |end: Cell| {
            if has_piece(end) {
                cell * 0.3
            } else {
                self.badge_size().map_or(0.0, |size| size * 0.56)
            }
        };
        drawn.clear();
        for step in self
            .in_full()
            .iter()
            .filter(|step| step.from != step.to && drawn.insert((step.side, step.from, step.to)))
        {
            let [from, to] = [step.from, step.to].map(|end| self.point(end, step.side));
            let colour = colours::of(step.side).strong;
            if step.is_underground() {
                dots(surface, [from, to], width, colour.gamma_multiply(0.6));
                continue;
            }
            let along = (to - from).normalized();
            let is_after_a_turn = self.in_full().iter().any(|other| {
                (other.ply, other.to, other.leg) == (step.ply, step.from, Leg::Turning)
            });
            // There and back again are two lanes, each on its own right.
            let aside = if self.is_retraced(step) {
                -along.rot90() * width * 1.3
            } else {
                Vec2::ZERO
            };
            let tail = from
                + aside
                + along
                    * if is_after_a_turn {
                        0.0
                    } else {
                        clearance(step.from)
                    };
            if step.leg == Leg::Turning {
                stroke(
                    surface,
                    [tail, to + aside],
                    step.side,
                    Pen::new(width, colour),
                );
                continue;
            }
            let tip = to + aside - along * clearance(step.to);
            let head = (width * 3.0).min((tip - tail).dot(along)).max(0.0);
            let (neck, wing) = (tip - along * head, along.rot90() * head * 0.58);
            stroke(
                surface,
                [tail, neck + along * 0.5],
                step.side,
                Pen::new(width, colour),
            );
            surface.triangle([tip, neck + wing, neck - wing], colour);
        }
    }

    pub fn badges(&self, surface: &mut dyn Surface, has_piece: impl Fn(Cell) -> bool) {
        let Some(size) = self.badge_size() else {
            return;
        };
        let mut visits: BTreeMap<(Cell, bool), Vec<Step>> = BTreeMap::new();
        let is_last =
            |step: &&Step| matches!(step.leg, Leg::Last | Leg::Underground { goes_on: false });
        for step in self.in_full().iter().filter(is_last) {
            visits
                .entry((step.to, step.side == Side::Second))
                .or_default()
                .push(*step);
        }
        for steps in visits.values() {
            let (first, last) = (steps[0], steps[steps.len() - 1]);
            let text = match steps.len() {
                // Two cats can arrive in one ply.
                _ if first.ply == last.ply => first.ply.to_string(),
                _ if self.frame.cell < 3.0 * SMALLEST_LABELLED => format!("{}+", first.ply),
                2 => format!("{},{}", first.ply, last.ply),
                _ => format!("{}…{}", first.ply, last.ply),
            };
            let corner = vec2(
                if first.side == Side::First {
                    -0.28
                } else {
                    0.28
                },
                -0.3,
            ) * self.frame.cell;
            let centre = if has_piece(first.to) {
                self.frame.centre(first.to) + corner
            } else {
                self.point(first.to, first.side)
            };
            if steps.iter().any(|step| step.from == step.to) {
                stay_mark(surface, centre - Vec2::splat(size * 0.72), size, first.side);
            }
            surface.badge(first.side, centre, size, &text);
        }
    }
}

impl Step {
    fn is_underground(&self) -> bool {
        matches!(self.leg, Leg::Underground { .. })
    }

    /// The cells that it is drawn over.
    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        if self.is_underground() {
            self.to
        } else {
            self.from
        }
        .span_to(self.to)
    }
    /// Whether this step goes over some of the way from one cell to another, in that direction.
    fn covers(&self, from: Cell, to: Cell) -> bool {
        let shared = self
            .cells()
            .filter(|&cell| from.span_to(to).any(|other| other == cell));
        heading(self.from, self.to) == heading(from, to) && shared.count() > 1
    }
}

fn dots(surface: &mut dyn Surface, [from, to]: [Pos2; 2], width: f32, colour: ecolor::Color32) {
    let count = (from.distance(to) / (width * 2.4)).round().max(1.0);
    for dot in 1..count as usize {
        let rect = emath::Rect::from_center_size(
            from.lerp(to, dot as f32 / count),
            Vec2::splat(width * 0.8),
        );
        surface.rect(rect, width, colour, Pen::NONE);
    }
}

/// A pause sign.
fn stay_mark(surface: &mut dyn Surface, centre: Pos2, size: f32, side: Side) {
    let plate = emath::Rect::from_center_size(centre, vec2(0.62, 0.56) * size);
    surface.rect(plate, size * 0.12, ecolor::Color32::WHITE, Pen::NONE);
    for offset in [-0.12, 0.12] {
        let ends = [-0.18, 0.18].map(|y| centre + vec2(offset, y) * size);
        surface.line(ends, Pen::new(size * 0.13, colours::of(side).strong));
    }
}

fn stroke(surface: &mut dyn Surface, [from, to]: [Pos2; 2], side: Side, pen: Pen) {
    if side == Side::First {
        return surface.line([from, to], pen);
    }
    let dashes = (from.distance(to) / (pen.width * 2.6)).round().max(1.0);
    for dash in 0..dashes as usize {
        surface.line(
            [0.0, 0.62].map(|part| from.lerp(to, (dash as f32 + part) / dashes)),
            pen,
        );
    }
}
