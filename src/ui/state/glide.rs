//! Pieces on their way from one cell to the next.

use egui::{Context, Pos2};

use crate::base::grid::Cell;
use crate::engine::board::Piece;
use crate::picture::Frame;

const SECONDS: f64 = 0.28;

#[derive(Clone, Copy)]
struct Glide {
    from: Cell,
    to: Cell,
    started: f64,
}

/// For the mouse and the cat.
#[derive(Default)]
pub struct Glides([Option<Glide>; 2]);

impl Glides {
    /// Where to draw a piece that belongs on `cell`, and how large. It rises over a longer jump.
    pub fn place(
        &mut self,
        ctx: &Context,
        frame: Frame,
        piece: Piece,
        cell: Cell,
        speed: f64,
    ) -> (Pos2, f32) {
        let now = ctx.input(|input| input.time);
        let glide = self.0[usize::from(piece == Piece::Cat)].get_or_insert(Glide {
            from: cell,
            to: cell,
            started: f64::MIN,
        });
        if glide.to != cell {
            *glide = Glide {
                from: glide.to,
                to: cell,
                started: now,
            };
        }
        let done = ((now - glide.started) * speed / SECONDS).min(1.0) as f32;
        if done < 1.0 {
            ctx.request_repaint();
        }
        let rise = if glide.from.steps_from(glide.to) > 1 {
            1.2 * done * (1.0 - done)
        } else {
            0.0
        };
        (
            frame
                .centre(glide.from)
                .lerp(frame.centre(cell), egui::emath::easing::sin_in_out(done)),
            1.0 + rise,
        )
    }
}
