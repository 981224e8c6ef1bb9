//! A chase or a maze: its ground, its pieces, and the answers that are drawn on it.

use ecolor::Color32;
use emath::{Align2, Pos2, Rect, Vec2, pos2, vec2};

use super::arrows::Arrows;
use super::colours;
use super::font::Font;
use super::frame::{Frame, SMALLEST_LABELLED};
use super::labels::{figure, word};
use super::parts::{self, Motion};
use super::surface::{Pen, Surface};
use crate::base::grid::{Cell, CellSet, Direction, Edge, column_name};
use crate::board::Board;
use crate::board::placing::Placing;
use crate::explain::scene::Scene;
use crate::explain::storyboard::Card;
use crate::pack::lesson::comment::Drawing;
use crate::solver::game::{Choice, Move, Side, Value};
use crate::solver::line::Line;
use crate::solver::position::Position;

/// The room that the coordinates take, left of a board and above it.
pub const COORDINATES: Vec2 = vec2(30.0, 22.0);

/// A position, and as much of its answer as is to be shown.
#[derive(Clone, Copy)]
pub struct Showing<'a> {
    pub position: &'a Position,
    /// Moves to mark with their values.
    pub choices: &'a [Choice],
    /// Moves to draw as arrows.
    pub line: &'a [Move],
    /// Whether the arrows carry the numbers of their moves. The marks then go without their lengths, so
    /// that a number means one thing.
    pub is_numbered: bool,
}

/// A board being drawn, a layer at a time.
pub struct BoardPainter<'a> {
    pub surface: &'a mut dyn Surface,
    pub frame: Frame,
}

impl<'a> BoardPainter<'a> {
    pub fn new(surface: &'a mut dyn Surface, frame: Frame) -> Self {
        Self { surface, frame }
    }

    pub fn floor(&mut self) {
        let bounds = self.frame.bounds().intersect(self.frame.clip.expand(10.0));
        let rim = (self.frame.cell / 6.0).clamp(1.0, 3.0);
        self.surface
            .fill(bounds.expand(rim), 2.0 * rim, colours::WALL);
        self.surface
            .blocks(&mut [bounds].into_iter(), colours::FLOOR);
    }

    pub fn fill(&mut self, wanted: impl Fn(Cell) -> bool + Copy, colour: Color32) {
        self.surface.blocks(&mut self.frame.runs(wanted), colour);
    }

    /// The tiles, the lines between cells, and the walls over them.
    pub fn ground(&mut self, board: &Board) {
        parts::tiles(self.surface, self.frame, board);
        if self.frame.cell >= 10.0 {
            let (frame, [rows, cols]) = (self.frame, self.frame.visible());
            let across = rows
                .clone()
                .skip(1)
                .map(|row| frame.span(row..row, cols.clone()));
            let down = cols
                .clone()
                .skip(1)
                .map(|col| frame.span(rows.clone(), col..col));
            let mut lines = across
                .chain(down)
                .map(|line| Rect::from_min_size(line.min, line.size().max(Vec2::splat(1.0))));
            self.surface.blocks(&mut lines, colours::GRID);
        }
        self.fill(|cell| board.walls.contains(cell), colours::WALL);
    }

    /// Column letters above `edge` and row numbers to its left, as many as there is room for.
    pub fn coordinates(&mut self, edge: Pos2, colour: Color32) {
        let (frame, [rows, cols]) = (self.frame, self.frame.visible());
        let font = Font::plain(if frame.size.rows > 999 { 9.5 } else { 11.5 }, colour);
        let every = |room: f32| {
            [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000]
                .into_iter()
                .find(|&n| f32::from(n) * frame.cell >= room)
        };
        // The last name may be a narrow one, such as bl.
        let letters = column_name(cols.end - 1).len();
        let widest = font.width(&"b".repeat(letters)).max(9.0) + 5.0;
        for col in cols.filter(|col| every(widest).is_some_and(|n| (col + 1) % n == 0)) {
            let x = frame.centre(Cell::new(0, col)).x;
            if frame.clip.x_range().contains(x) {
                let at = pos2(x, edge.y - 13.0);
                self.surface.label(at, &column_name(col), font);
            }
        }
        for row in rows.filter(|row| every(15.0).is_some_and(|n| (row + 1) % n == 0)) {
            let y = frame.centre(Cell::new(row, 0)).y;
            if frame.clip.y_range().contains(y) {
                let at = pos2(edge.x - 8.0, y);
                let number = (row + 1).to_string();
                self.surface.text(at, Align2::RIGHT_CENTER, &number, font);
            }
        }
    }

    /// A maze's way as one thick line. No two cells of a shortest way touch unless one follows the
    /// other, so the set of its cells says how they join.
    pub fn trail(&mut self, trail: &CellSet) {
        let frame = self.frame;
        let thickness = Vec2::splat((frame.cell * 0.07).max(frame.cell.min(5.0) * 0.6));
        let mut joints = frame
            .visible_cells()
            .filter(|&cell| trail.contains(cell))
            .flat_map(|cell| {
                let joined = Direction::ALL
                    .into_iter()
                    .filter_map(move |direction| frame.size.step(cell, direction));
                let half = move |next| {
                    Rect::from_two_pos(
                        frame.centre(cell),
                        frame.centre(cell).lerp(frame.centre(next), 0.5),
                    )
                };
                joined
                    .filter(|&next| trail.contains(next))
                    .map(move |next| half(next).expand2(thickness / 2.0))
            });
        self.surface
            .blocks(&mut joints, colours::of(Side::First).strong);
    }

    /// Shades the cells where the mouse can go. It goes over the tiles.
    pub fn shade(&mut self, cells: &CellSet) {
        self.fill(|cell| cells.contains(cell), colours::SHADE);
    }

    /// Crosses the steps that lose for good.
    pub fn pitfalls(&mut self, scene: &Scene) {
        let (size, colour) = (
            (self.frame.cell * 0.22).min(22.0),
            colours::of(Side::Second).strong,
        );
        if size >= 6.0 {
            for &(cell, way) in scene.pitfalls.iter() {
                let (down, right) = way.delta();
                // It stays on the near side of the edge, so that it shows which way the step goes.
                let centre = self.frame.centre(cell)
                    + vec2(right.into(), down.into()) * (self.frame.cell - size * 0.7) / 2.0;
                let pen = Pen::new(size * 0.1, colour);
                let rect = Rect::from_center_size(centre, Vec2::splat(size));
                self.surface.rect(rect, size, Color32::WHITE, pen);
                for arm in [vec2(0.2, 0.2), vec2(0.2, -0.2)] {
                    self.surface
                        .line([centre - arm * size, centre + arm * size], pen);
                }
            }
        }
    }

    /// A card of a storyboard, too small for numbers.
    pub fn card(&mut self, board: &Board, card: &Card) {
        self.floor();
        self.ground(board);

        if card.is_trail()
            && let Some(trail) = &card.line.trail
        {
            self.trail(trail);
        }
        let showing = Showing {
            position: &card.line.from,
            choices: &[],
            line: card.arrows_after(0),
            is_numbered: false,
        };
        self.pieces(board, Some(showing), None);
    }

    /// A side's shape in a cell, with a text in the middle if there is room.
    pub fn token(&mut self, cell: Cell, side: Side, is_loud: bool, text: &str) {
        let inset = self.frame.cell * if is_loud { 0.16 } else { 0.1 };
        let (hues, rect) = (colours::of(side), self.frame.rect(cell).shrink(inset));
        let (fill, ink) = if is_loud {
            (hues.strong, Color32::WHITE)
        } else {
            (hues.tint, hues.ink)
        };
        self.surface.token(side, rect, fill, Pen::NONE);
        if self.frame.cell >= SMALLEST_LABELLED && !text.is_empty() {
            let font = Font::bold((self.frame.cell * 0.26).max(10.0), ink)
                .fitting(text, rect.width() * 0.95);
            self.surface.label(rect.center(), text, font);
        }
    }

    /// The same on an edge: a bar, with the text on a small plate.
    pub fn edge_token(&mut self, edge: Edge, side: Side, is_loud: bool, text: &str) {
        let hues = colours::of(side);
        let colour = hues.strong.gamma_multiply(if is_loud { 1.0 } else { 0.4 });
        parts::bar(self.surface, self.frame, edge, [0.16, 0.84], colour);
        let [a, b] = edge.cells().map(|cell| self.frame.centre(cell));
        let size = self.frame.cell * if is_loud { 0.36 } else { 0.3 };
        let width = Font::bold(size * 0.55, Color32::WHITE).width(text) + size * 0.2;
        let plate = Rect::from_center_size(
            a.lerp(b, 0.5),
            vec2(width.clamp(size, self.frame.cell * 0.5), size),
        );
        let (fill, ink) = if is_loud {
            (hues.strong, Color32::WHITE)
        } else {
            (hues.tint, hues.ink)
        };
        self.surface.token(side, plate, fill, Pen::NONE);
        if size >= 13.0 {
            let font = Font::bold(size * 0.55, ink).fitting(text, plate.width() * 0.9);
            self.surface.label(plate.center(), text, font);
        }
    }

    pub fn outline_edge(&mut self, edge: Edge, colour: Color32) {
        parts::bar(self.surface, self.frame, edge, [0.0, 1.0], colour);
    }

    /// If a line ends in a blockade, hatches the cells that the cat holds it from.
    pub fn posts(&mut self, line: &Line) {
        let pen = Pen::new(
            (self.frame.cell * 0.03).max(1.0),
            colours::of(Side::Second).strong.gamma_multiply(0.45),
        );
        for cell in line.blockade().unwrap_or_default() {
            let rect = self.frame.rect(cell).shrink(self.frame.cell * 0.04);
            for along in (1..10).map(|stripe| stripe as f32 / 5.0) {
                let (near, far) = ((along - 1.0).max(0.0), along.min(1.0));
                self.surface.line(
                    [rect.lerp_inside([near, far]), rect.lerp_inside([far, near])],
                    pen,
                );
            }
        }
    }

    pub fn outline(&mut self, cell: Cell, colour: Color32) {
        let rect = Rect::from_center_size(
            self.frame.centre(cell),
            Vec2::splat(self.frame.cell.max(7.0)),
        );
        let pen = Pen::new((self.frame.cell * 0.05).clamp(1.5, 3.5), colour);
        self.surface.outline(rect, self.frame.cell * 0.08, pen);
    }

    /// An author's arrows and circles.
    pub fn drawings(&mut self, drawings: &[Drawing]) {
        let (frame, pen) = (
            self.frame,
            Pen::new((self.frame.cell * 0.07).max(2.0), colours::MARKER),
        );
        for &drawing in drawings {
            match drawing {
                Drawing::Circle(Move::To(cell)) if frame.size.contains(cell) => {
                    let rect = frame.rect(cell).shrink(frame.cell * 0.06);
                    self.surface
                        .token(Side::First, rect, Color32::TRANSPARENT, pen);
                }
                Drawing::Arrow(from, to)
                    if from != to && frame.size.contains(from) && frame.size.contains(to) =>
                {
                    let (along, tip) = (
                        (frame.centre(to) - frame.centre(from)).normalized(),
                        frame.centre(to),
                    );
                    let (neck, wing) = (
                        tip - along * pen.width * 3.4,
                        along.rot90() * pen.width * 2.0,
                    );
                    self.surface.line(
                        [frame.centre(from) + along * frame.cell * 0.34, neck + along],
                        pen,
                    );
                    self.surface
                        .triangle([tip, neck + wing, neck - wing], pen.colour);
                }
                _ => {}
            }
        }
    }

    /// Everything above the ground. With a `motion`, the pieces are still on their way to the position.
    pub fn pieces(&mut self, board: &Board, showing: Option<Showing>, motion: Option<&Motion>) {
        let placing = showing.map_or_else(
            || Placing::of(board),
            |showing| showing.position.situation().placing(),
        );
        let has_piece = |cell: Cell| {
            placing.runners().any(|(_, other)| other == cell)
                || board.cheeses.contains(cell)
                || placing.standing_crates().any(|other| other == cell)
        };
        let arrows = showing.map(|showing| {
            Arrows::new(
                showing.position,
                showing.line,
                showing.is_numbered,
                self.frame,
            )
        });
        let shown = motion.map_or(placing, |motion| motion.before);
        parts::filled_pits(self.surface, self.frame, shown);
        if let Some(showing) = &showing {
            self.marks(showing, board);
        }
        if let Some(arrows) = &arrows {
            arrows.crate_ways(self.surface);
        }
        parts::crates(self.surface, self.frame, board, shown, motion);
        let is_passed = |edge| arrows.as_ref().is_some_and(|arrows| arrows.cross(edge));
        parts::edges(self.surface, self.frame, board, shown.turned, &is_passed);
        if let Some(arrows) = &arrows {
            arrows.shafts(self.surface, has_piece);
        }
        parts::cheeses(self.surface, self.frame, board, shown);
        parts::runners(self.surface, self.frame, board, shown, motion);
        if motion.is_none() {
            parts::covered_tiles(self.surface, self.frame, board, shown);
        }
        let is_crowded = |cell, is_short| {
            has_piece(cell)
                || board.tiles.contains_key(&cell)
                || arrows
                    .as_ref()
                    .is_some_and(|arrows| arrows.crowd(cell, is_short))
        };
        showing
            .iter()
            .filter(|showing| !showing.is_numbered || showing.line.is_empty())
            .for_each(|showing| self.mark_labels(showing, is_crowded));
        if let Some(arrows) = &arrows {
            arrows.badges(self.surface, has_piece);
        }
    }

    fn marks(&mut self, showing: &Showing, board: &Board) {
        let size = self.frame.cell;
        for (cell, choice) in showing.marked() {
            let rect = self.frame.rect(cell).shrink(size * 0.04);
            let (fill, ink) = showing.mark_colours(choice);
            let can_win = choice.value.winner() == Some(Side::First);
            let outline = if showing.position.is_winning(choice) {
                Pen::new((size * 0.04).max(1.2), ink)
            } else if board.tiles.contains_key(&cell) {
                // A tile shows through the fill, which alone would be lost on ice. A detour matters least.
                let width = if showing.is_detour(choice) {
                    0.02
                } else {
                    0.07
                };
                Pen::new((size * width).max(1.2), fill.lerp_to_gamma(ink, 0.35))
            } else {
                Pen::NONE
            };
            let roundness = if can_win { 0.14 } else { 0.02 };
            let opacity = if board.tiles.contains_key(&cell) {
                0.4
            } else {
                1.0
            };
            let fill = fill.gamma_multiply(opacity);
            self.surface.rect(rect, size * roundness, fill, outline);
        }
    }

    fn mark_labels(&mut self, showing: &Showing, is_crowded: impl Fn(Cell, bool) -> bool) {
        let (size, Some(mover)) = (self.frame.cell, showing.position.to_move()) else {
            return;
        };
        if size >= 2.0 * SMALLEST_LABELLED {
            for (cell, choice) in showing.marked() {
                let (fill, ink) = showing.mark_colours(choice);
                // A cell has room for one word to a line: "loses", and under it "in 6".
                let words = word(showing.position.game(), choice.value, mover);
                let (word, link) = words
                    .strip_suffix(" in")
                    .map_or((words, ""), |word| (word, "in "));
                let has_word = size >= 60.0 && !is_crowded(cell, word.len() <= 4);
                let number = Font::bold((size * 0.17).max(9.5), ink);
                let lines = [
                    (
                        if has_word { link } else { "" }.to_owned()
                            + &figure(showing.position.game(), choice.value, mover),
                        number,
                    ),
                    (word.into(), Font::bold(size * 0.118, ink)),
                ];
                let mut corner = self.frame.rect(cell).max - vec2(0.11, 0.1) * size;
                for (text, font) in lines
                    .iter()
                    .take(1 + usize::from(has_word))
                    .filter(|(text, _)| !text.is_empty())
                {
                    // Arrows and whiskers pass behind a patch of the cell's colour.
                    let patch =
                        Rect::from_min_max(corner - vec2(font.width(text), font.size), corner);
                    self.surface.fill(patch, 2.0, fill);
                    self.surface
                        .text(patch.right_center(), Align2::RIGHT_CENTER, text, *font);
                    corner.y -= font.size;
                }
            }
        }
    }
}

impl Showing<'_> {
    fn marked(&self) -> impl Iterator<Item = (Cell, &Choice)> {
        self.choices
            .iter()
            .filter(|choice| choice.value != Value::Unreachable)
            .filter_map(|choice| Some((choice.play.cell()?, choice)))
    }

    /// Whether a move of a maze still arrives, but not by a shortest way.
    fn is_detour(&self, choice: &Choice) -> bool {
        self.position.game().only_shortest_wins
            && choice.value.winner() == Some(Side::First)
            && !self.position.is_winning(choice)
    }

    /// A mark's fill and its ink.
    fn mark_colours(&self, choice: &Choice) -> (Color32, Color32) {
        match choice.value.winner() {
            Some(winner) if !self.is_detour(choice) => {
                (colours::of(winner).tint, colours::of(winner).ink)
            }
            _ => (colours::NEUTRAL, colours::INK),
        }
    }
}
