//! What stands on a board: its tiles, its edges and its pieces, at rest or on their way.

use ecolor::Color32;
use emath::{Align2, Pos2, Rect, Vec2, vec2};

use super::colours;
use super::font::Font;
use super::frame::{Frame, SMALLEST_LABELLED};
use super::surface::{Pen, Surface};
use crate::base::grid::{Cell, Edge};
use crate::board::parts::{Art, Mind, Part, Tile};
use crate::board::placing::{Hop, Placing};
use crate::board::{Board, Cat, Piece};
use crate::solver::game::Side;

/// However small the cells are, a piece can be found. Only a small picture has smaller ones.
const SMALLEST_PIECE: f32 = 18.0;

/// Pieces that are part of the way through a beat.
#[derive(Clone)]
pub struct Motion {
    pub before: Placing,
    pub hops: Vec<Hop>,
    /// From 0 to 1.
    pub done: f32,
}

impl Motion {
    /// Where a piece is, and how large. It rises over a longer jump, and shrinks into a tunnel.
    fn pose(&self, frame: Frame, piece: Piece) -> Option<(Pos2, f32)> {
        let hop = self.hops.iter().find(|hop| hop.piece == piece)?;
        let running = if hop.stop == hop.rest { 1.0 } else { 0.5 };
        if self.done > running {
            let through = (self.done - running) * 4.0 - 1.0;
            return Some((
                frame.centre(if through < 0.0 { hop.stop } else { hop.rest }),
                through.abs(),
            ));
        }
        let done = self.done / running;
        let rise = if piece != Piece::Crate && hop.from.steps_from(hop.stop) > 1 {
            1.2 * done * (1.0 - done)
        } else {
            0.0
        };
        let share = emath::easing::sin_in_out(done);
        Some((
            frame.centre(hop.from).lerp(frame.centre(hop.stop), share),
            1.0 + rise,
        ))
    }
}

pub fn tiles(surface: &mut dyn Surface, frame: Frame, board: &Board) {
    let in_view = || {
        board.tiles.iter().filter(|&(&cell, _)| {
            frame.clip.intersects(frame.rect(cell)) && !board.walls.contains(cell)
        })
    };
    // A large rink would be tens of thousands of pictures, too small to see.
    let is_plain_ice = |tile: &Tile| frame.cell < 8.0 && tile.part == Part::Ice;
    surface.blocks(
        &mut in_view()
            .filter(|(_, tile)| is_plain_ice(tile))
            .map(|(&cell, _)| frame.rect(cell)),
        colours::ICE,
    );
    for (&cell, tile) in in_view().filter(|(_, tile)| !is_plain_ice(tile)) {
        surface.art(tile.art(), frame.rect(cell));
        if frame.cell >= SMALLEST_LABELLED
            && let Some(letter) = tile.label()
        {
            let font = Font::bold(frame.cell * 0.34, Color32::WHITE);
            surface.label(frame.centre(cell), &letter.to_string(), font);
        }
    }
}

/// A bar along the part of an edge between two shares of its length.
pub fn bar(surface: &mut dyn Surface, frame: Frame, edge: Edge, shares: [f32; 2], colour: Color32) {
    let [a, b] = edge.ends().map(|corner| frame.rect(corner).min);
    let half = (frame.cell * 0.05).max(0.6);
    let rect = Rect::from_two_pos(a.lerp(b, shares[0]), a.lerp(b, shares[1])).expand(half);
    if frame.clip.intersects(rect) {
        surface.fill(rect, half, colour);
    }
}

/// A shut gate is a solid bar with studs, and an open one only its two posts. A shut one that `is_passed` later in the
/// line on show is parted in the middle.
pub fn edges(
    surface: &mut dyn Surface,
    frame: Frame,
    board: &Board,
    turned: bool,
    is_passed: &dyn Fn(Edge) -> bool,
) {
    for (&edge, part) in board.edges.iter().filter(|(_, part)| part.is_gate()) {
        if part.turned(turned) == Part::OpenGate {
            let colour = colours::GATE.gamma_multiply(0.16);
            bar(surface, frame, edge, [0.06, 0.94], colour);
            bar(surface, frame, edge, [0.06, 0.11], colours::GATE);
            bar(surface, frame, edge, [0.89, 0.94], colours::GATE);
            continue;
        }
        let is_parted = is_passed(edge);
        let (bars, studs): (&[_], &[_]) = if is_parted {
            (&[[0.04, 0.24], [0.76, 0.96]], &[0.14, 0.86])
        } else {
            (&[[0.04, 0.96]], &[0.2, 0.4, 0.6, 0.8])
        };
        for &shares in bars {
            bar(surface, frame, edge, shares, colours::GATE);
        }
        let [a, b] = edge.ends().map(|corner| frame.rect(corner).min);
        for &share in studs {
            let stud = Rect::from_center_size(a.lerp(b, share), Vec2::splat(frame.cell * 0.045));
            surface.fill(stud, frame.cell, Color32::WHITE);
        }
    }
    for edge in board.edges_with(Part::Fence) {
        bar(surface, frame, edge, [0.0, 1.0], colours::WALL);
    }
}

fn square(frame: Frame, centre: Pos2, scale: f32) -> Rect {
    let least = SMALLEST_PIECE.min(frame.bounds().intersect(frame.clip).size().max_elem() / 9.0);
    Rect::from_center_size(centre, Vec2::splat((frame.cell * 0.74).max(least) * scale))
}

/// Where the cheeses are too many to draw one by one, their cells are coloured.
pub fn cheeses(surface: &mut dyn Surface, frame: Frame, board: &Board, placing: Placing) {
    const MOST_DRAWN: usize = 400;
    let [rows, cols] = frame.visible();
    let visible: Vec<_> = board
        .cheeses
        .iter_in(rows, cols)
        .take(MOST_DRAWN + 1)
        .collect();
    let eaten = Vec::from_iter(placing.eaten_cells(board));
    if visible.len() <= MOST_DRAWN {
        for cell in visible.into_iter().filter(|cell| !eaten.contains(cell)) {
            surface.art(Art::CHEESE, square(frame, frame.centre(cell), 1.0));
        }
    } else if frame.visible_cells().nth(1 << 20).is_none() {
        surface.blocks(
            &mut frame.runs(|cell| board.cheeses.contains(cell)),
            colours::CHEESE,
        );
    }
}

/// These lie with the tiles, under all that is drawn on the board.
pub fn filled_pits(surface: &mut dyn Surface, frame: Frame, placing: Placing) {
    for cell in placing.filled_pits() {
        surface.art(Art::FILLED_PIT, frame.rect(cell));
    }
}

pub fn crates(
    surface: &mut dyn Surface,
    frame: Frame,
    board: &Board,
    placing: Placing,
    motion: Option<&Motion>,
) {
    for cell in placing.standing_crates() {
        let is_pushed = |motion: &&Motion| {
            motion
                .hops
                .iter()
                .any(|hop| (hop.piece, hop.from) == (Piece::Crate, cell))
        };
        let pose = motion
            .filter(is_pushed)
            .and_then(|motion| motion.pose(frame, Piece::Crate));
        let is_placed = pose.is_none() && board.is_tiled(cell, Part::Plate);
        let centre = pose.map_or(frame.centre(cell), |(centre, _)| centre);
        let art = if is_placed {
            Art::PLACED_CRATE
        } else {
            Art::CRATE
        };
        surface.art(
            art,
            Rect::from_center_size(centre, Vec2::splat(frame.cell * 0.94)),
        );
    }
}

/// Shows in a corner the tile that a piece hides. Ice and plates show round a piece.
pub fn covered_tiles(surface: &mut dyn Surface, frame: Frame, board: &Board, placing: Placing) {
    let eaten = Vec::from_iter(placing.eaten_cells(board));
    let cheeses = board
        .tiles
        .keys()
        .filter(|&&cell| board.cheeses.contains(cell) && !eaten.contains(&cell));
    for (piece, cell) in cheeses
        .map(|&cell| (Piece::Cheese, cell))
        .chain(placing.runners())
    {
        covered_tile(surface, frame, board, piece, cell);
    }
}

pub fn covered_tile(
    surface: &mut dyn Surface,
    frame: Frame,
    board: &Board,
    piece: Piece,
    cell: Cell,
) {
    let is_hidden = |tile: &&Tile| ![Part::Ice, Part::Plate, Part::Pit].contains(&tile.part);
    if let Some(tile) = board.tiles.get(&cell).filter(is_hidden) {
        // The other corner is for the number of the piece's move.
        let across = if matches!(piece, Piece::Cat(_)) {
            0.2
        } else {
            0.8
        };
        let chip = Rect::from_center_size(
            frame.rect(cell).lerp_inside([across, 0.2]),
            Vec2::splat(frame.cell * 0.38),
        );
        let rim = Pen::new(1.0, colours::GRID);
        surface.rect(chip, frame.cell * 0.08, colours::FLOOR, rim);
        surface.art(tile.art(), chip);
    }
}

/// The mouse and the cats.
pub fn runners(
    surface: &mut dyn Surface,
    frame: Frame,
    board: &Board,
    placing: Placing,
    motion: Option<&Motion>,
) {
    let caught = placing
        .mouse
        .filter(|&cell| placing.cats.contains(&Some(cell)));
    for (piece, cell) in placing.runners() {
        let pose = motion.and_then(|motion| motion.pose(frame, piece));
        let (centre, scale) = pose.unwrap_or((frame.centre(cell), 1.0));
        // A cheese peeps out from under a cat.
        let is_on_cheese = pose.is_none() && piece != Piece::Mouse && board.cheeses.contains(cell);
        let (centre, scale) = if is_on_cheese {
            (centre - vec2(0.1, 0.12) * frame.cell, 0.8)
        } else {
            (centre, scale)
        };
        match piece {
            Piece::Cat(index) => cat_of(surface, square(frame, centre, scale), board, index),
            Piece::Mouse if caught.is_none() => {
                surface.art(Art::MOUSE, square(frame, centre, scale))
            }
            _ => {}
        }
    }
    if let Some(cell) = caught {
        // Under the cat it would show only as a pair of ears.
        let plate = Rect::from_center_size(
            frame.rect(cell).lerp_inside([0.76, 0.76]),
            Vec2::splat(frame.cell * 0.44),
        );
        let rim = Pen::new(1.5, colours::of(Side::Second).strong);
        surface.token(Side::First, plate, Color32::WHITE, rim);
        surface.art(Art::MOUSE, plate.shrink(plate.width() * 0.12));
    }
}

/// One of a board's cats. Where there are several, each wears its place in the order.
pub fn cat_of(surface: &mut dyn Surface, rect: Rect, board: &Board, index: usize) {
    cat(surface, rect, board.cats[index]);
    if board.cats.len() > 1 {
        cat_tag(surface, rect, index);
    }
}

/// In Roman numerals, since on a board the numbers are moves and the letters are tunnels.
pub fn cat_tag(surface: &mut dyn Surface, rect: Rect, index: usize) {
    let height = (rect.height() * 0.3).max(11.0);
    if rect.height() >= 1.5 * height {
        let (text, font) = (
            ["I", "II", "III", "IV", "V", "VI"][index],
            Font::bold(height * 0.78, colours::INK),
        );
        let plate = Align2::RIGHT_BOTTOM.anchor_size(
            rect.lerp_inside([1.12, 1.1]),
            vec2(font.width(text) + height * 0.5, height),
        );
        let rim = Pen::new(1.0, colours::of(Side::Second).ink);
        surface.rect(plate, height * 0.3, Color32::WHITE, rim);
        surface.label(plate.center(), text, font);
    }
}

/// A clockwork cat wears a plate with the way that it tries first, and its steps.
pub fn cat(surface: &mut dyn Surface, rect: Rect, cat: Cat) {
    surface.art(cat.mind.art(), rect);
    let height = (rect.height() * 0.3).max(10.0);
    if cat.mind == Mind::Clever || rect.height() < 1.5 * height {
        return;
    }
    let steps = cat.jump.to_string();
    let font = Font::bold(height * 0.78, Color32::WHITE);
    let size = vec2(height * 1.3 + font.width(&steps), height);
    let plate = Align2::LEFT_BOTTOM.anchor_size(rect.lerp_inside([-0.1, 1.1]), size);
    surface.fill(plate, height * 0.3, colours::rgb(0x5e2c06));
    let centre = plate.left_center() + vec2(height * 0.58, 0.0);
    let axis = if cat.mind == Mind::Across {
        Vec2::X
    } else {
        Vec2::Y
    } * height;
    surface.line(
        [centre - axis * 0.2, centre + axis * 0.2],
        Pen::new(height * 0.1, Color32::WHITE),
    );
    for way in [axis, -axis] {
        let neck = centre + way * 0.14;
        let wing = way.rot90() * 0.22;
        surface.triangle(
            [centre + way * 0.42, neck + wing, neck - wing],
            Color32::WHITE,
        );
    }
    let at = plate.right_center() - vec2(height * 0.2, 0.0);
    surface.text(at, Align2::RIGHT_CENTER, &steps, font);
}
