//! A line of play as numbered arrows: solid for the mouse, dashed for the cat.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashSet};

use emath::{Pos2, Rect, Vec2, vec2};

use super::colours;
use super::frame::{Frame, SMALLEST_LABELLED};
use super::surface::{Pen, Surface};
use crate::base::grid::{Cell, Edge};
use crate::board::Piece;
use crate::solver::game::{Move, Side};
use crate::solver::position::Position;

#[derive(Clone, Copy)]
struct Step {
    side: Side,
    /// Of the move that it is part of.
    number: u32,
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
fn steps_of(position: &Position, play: Move, number: u32) -> Vec<Step> {
    let Some(side) = position.to_move() else {
        return Vec::new();
    };
    let mut hops = position.situation().hops(play);
    hops.retain(|hop| hop.piece != Piece::Crate);
    hops.sort_by_key(|hop| {
        if let Piece::Cat(index) = hop.piece {
            index
        } else {
            0
        }
    });
    let step = |from, to, leg| Step {
        side,
        number,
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

fn pushes(position: &Position, moves: &[Move]) -> Vec<Vec<Cell>> {
    let mut ways: Vec<Vec<Cell>> = Vec::new();
    let hops = position
        .steps(moves.iter().copied())
        .flat_map(|(position, play)| position.situation().hops(play));
    for hop in hops.filter(|hop| hop.piece == Piece::Crate) {
        match ways.iter_mut().rfind(|way| way.last() == Some(&hop.from)) {
            Some(way) => way.push(hop.rest),
            None => ways.push(vec![hop.from, hop.rest]),
        }
    }
    ways
}

fn heading(from: Cell, to: Cell) -> (Ordering, Ordering) {
    (from.row.cmp(&to.row), from.col.cmp(&to.col))
}

pub struct Arrows {
    frame: Frame,
    steps: Vec<Step>,
    /// The cells that each crate goes through, from where it stands.
    pushes: Vec<Vec<Cell>>,
    /// How far each side's lane is from the middle of a cell, in cells.
    spread: f32,
    is_numbered: bool,
}

impl Arrows {
    /// The moves are those of one card of a storyboard, so they are few.
    pub fn new(position: &Position, moves: &[Move], is_numbered: bool, frame: Frame) -> Self {
        let of_ply = |(position, play): (Position, Move)| {
            steps_of(
                &position,
                play,
                position.game().moves_in(position.ply() + 1),
            )
        };
        let mut steps = Vec::from_iter(position.steps(moves.iter().copied()).flat_map(of_ply));
        // A clockwork cat that cannot move has not chosen to wait.
        steps.retain(|step| {
            step.from != step.to || step.side == Side::First || !position.game().is_solitaire
        });
        let covered = |side| -> HashSet<Cell> {
            steps
                .iter()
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
            pushes: pushes(position, moves),
            spread,
            is_numbered,
        }
    }

    /// Whether arrows leave a cell's corner no room for a word. A short one fits beside an arrow in the middle.
    pub fn crowd(&self, cell: Cell, is_short: bool) -> bool {
        let mut through = self
            .steps
            .iter()
            .filter(|step| step.cells().any(|other| other == cell));
        through.any(|step| !is_short || self.spread > 0.0 || self.is_retraced(step))
    }

    /// Whether a piece goes over an edge.
    pub fn cross(&self, edge: Edge) -> bool {
        let runs = self
            .steps
            .iter()
            .filter(|step| !step.is_underground())
            .map(|step| [step.from, step.to]);
        let pushes = self
            .pushes
            .iter()
            .flat_map(|way| way.windows(2))
            .map(|run| [run[0], run[1]]);
        let has_both = |[from, to]: [Cell; 2]| {
            from.span_to(to)
                .filter(|cell| edge.cells().contains(cell))
                .count()
                == 2
        };
        runs.chain(pushes).any(has_both)
    }

    /// For each crate that is pushed, a broad, pale band, and an outline where it ends.
    pub fn crate_ways(&self, surface: &mut dyn Surface) {
        let (frame, half) = (self.frame, self.frame.cell * 0.14);
        for way in &self.pushes {
            for run in way.windows(2) {
                let band = Rect::from_two_pos(frame.centre(run[0]), frame.centre(run[1]));
                surface.fill(band.expand(half), half, colours::CRATE_WAY);
            }
            let end = frame.rect(way[way.len() - 1]).shrink(frame.cell * 0.22);
            let pen = Pen::new((frame.cell * 0.04).max(1.0), colours::CRATE);
            surface.rect(end, frame.cell * 0.05, colours::CRATE_WAY, pen);
        }
    }

    fn is_retraced(&self, step: &Step) -> bool {
        self.steps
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
        (self.is_numbered && self.frame.cell >= SMALLEST_LABELLED).then(|| {
            (self.frame.cell * 0.38)
                .clamp(14.0, 22.0)
                .max(self.frame.cell * 0.31)
        })
    }

    pub fn shafts(&self, surface: &mut dyn Surface, has_piece: impl Fn(Cell) -> bool) {
        let cell = self.frame.cell;
        let width = (cell * 0.065).max(1.6);
        let mut drawn = HashSet::new();
        let clearance = |end: Cell| {
            if has_piece(end) {
                cell * 0.3
            } else {
                self.badge_size().map_or(0.0, |size| size * 0.56)
            }
        };
        for step in self
            .steps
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
            let is_after_a_turn = self.steps.iter().any(|other| {
                (other.number, other.to, other.leg) == (step.number, step.from, Leg::Turning)
            });
            // There and back again are two lanes, each on its own right.
            let aside = if self.is_retraced(step) {
                -along.rot90() * width * 1.3
            } else {
                Vec2::ZERO
            };
            let gap = if is_after_a_turn {
                0.0
            } else {
                clearance(step.from)
            };
            let tail = from + aside + along * gap;
            if step.leg == Leg::Turning {
                let pen = Pen::new(width, colour);
                stroke(surface, [tail, to + aside], step.side, pen);
                continue;
            }
            let tip = to + aside - along * clearance(step.to);
            let head = (width * 3.0).min((tip - tail).dot(along)).max(0.0);
            let (neck, wing) = (tip - along * head, along.rot90() * head * 0.58);
            let pen = Pen::new(width, colour);
            stroke(surface, [tail, neck + along * 0.5], step.side, pen);
            surface.triangle([tip, neck + wing, neck - wing], colour);
        }
    }

    pub fn badges(&self, surface: &mut dyn Surface, has_piece: impl Fn(Cell) -> bool) {
        let Some(size) = self.badge_size() else {
            // With no numbers, a wait would not show at all.
            for step in self
                .steps
                .iter()
                .filter(|step| step.from == step.to && step.side == Side::First)
            {
                let corner = self.frame.rect(step.to).lerp_inside([0.2, 0.2]);
                let size = (self.frame.cell * 0.4).max(11.0);
                stay_mark(surface, corner, size, step.side);
            }
            return;
        };
        let mut visits: BTreeMap<(Cell, bool), Vec<Step>> = BTreeMap::new();
        let is_last =
            |step: &&Step| matches!(step.leg, Leg::Last | Leg::Underground { goes_on: false });
        for step in self.steps.iter().filter(is_last) {
            visits
                .entry((step.to, step.side == Side::Second))
                .or_default()
                .push(*step);
        }
        for steps in visits.values() {
            let (first, last) = (steps[0], steps[steps.len() - 1]);
            // Two cats can arrive in one move.
            let text = if first.number == last.number {
                first.number.to_string()
            } else if self.frame.cell < 1.6 * SMALLEST_LABELLED {
                format!("{}+", first.number)
            } else {
                match steps.len() {
                    2 => format!("{},{}", first.number, last.number),
                    3 => format!("{},{},{}", first.number, steps[1].number, last.number),
                    _ => format!("{}…{}", first.number, last.number),
                }
            };
            let across = if first.side == Side::First {
                -0.28
            } else {
                0.28
            };
            let corner = vec2(across, -0.3) * self.frame.cell;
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
        let rect =
            Rect::from_center_size(from.lerp(to, dot as f32 / count), Vec2::splat(width * 0.8));
        surface.fill(rect, width, colour);
    }
}

/// A pause sign.
fn stay_mark(surface: &mut dyn Surface, centre: Pos2, size: f32, side: Side) {
    let plate = Rect::from_center_size(centre, vec2(0.62, 0.56) * size);
    surface.fill(plate, size * 0.12, ecolor::Color32::WHITE);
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
