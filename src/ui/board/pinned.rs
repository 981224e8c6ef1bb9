//! The pinned line on the board, and the changes that would make it the only way.

use egui::{Color32, Rect, vec2};

use crate::base::grid::Cell;
use crate::board::Board;
use crate::design::generator::build::Offer;
use crate::design::tidy::Site;
use crate::explain::intended::Standing;
use crate::pack::lesson::comment::Drawing;
use crate::picture::painter::{BoardPainter, Showing};
use crate::picture::{Frame, Pen, Surface, colours};
use crate::solver::game::{Move, Side};
use crate::ui::context::Cx;

/// The end of its legal part as any line is drawn, with the cats' replies, and all that follows in the marker's colour.
pub fn line(stage: &mut BoardPainter, cx: &Cx, board: &Board) {
    let (inspection, stops) = (
        &cx.editor.viewer.inspection,
        cx.editor.document().entry().pinned(),
    );
    let mut drawn = 0;
    match inspection.intended().zip(inspection.last_card()) {
        Some((intended, card)) if !card.is_trail() && !stops.is_empty() => {
            let (line, first) = (&intended.line, card.plies().start);
            let position = &line.from.after(&line.moves[..first]);
            let showing = Showing {
                position,
                choices: &[],
                line: card.arrows_after(first),
                is_numbered: true,
            };
            stage.pieces(board, Some(showing), None);
            drawn = line.moves.len().div_ceil(position.game().sides.len());
        }
        _ => stage.pieces(board, None, None),
    }
    arrows(stage, board, stops, drawn);
    if let Some(intended) = inspection.intended()
        && let Standing::Broken(number) = intended.standing
        && let Some(&stop) = stops
            .get(number - 1)
            .filter(|&&stop| board.size().contains(stop))
    {
        let (centre, size) = (stage.frame.centre(stop), stage.frame.cell);
        for (width, colour) in [
            (0.16, Color32::WHITE),
            (0.09, colours::of(Side::Second).strong),
        ] {
            for arm in [vec2(0.24, 0.24), vec2(0.24, -0.24)] {
                stage.surface.line(
                    [centre - arm * size, centre + arm * size],
                    Pen::new(size * width, colour),
                );
            }
        }
    }
}

/// One for each move, but for the first few.
fn arrows(stage: &mut BoardPainter, board: &Board, stops: &[Cell], skipped: usize) {
    let moves = board.mouse.iter().chain(stops).zip(stops).skip(skipped);
    let drawing = |(&from, &to)| {
        if from == to {
            Drawing::Circle(Move::To(to))
        } else {
            Drawing::Arrow(from, to)
        }
    };
    stage.drawings(&Vec::from_iter(moves.map(drawing)));
}

/// A board that was built, in place of the design.
pub fn offer(stage: &mut BoardPainter, cx: &Cx, Offer { level, changed, .. }: &Offer) {
    stage.ground(&level.board);
    stage.pieces(&level.board, None, None);
    let stops = cx.editor.document().entry().pinned();
    arrows(stage, &level.board, stops, 0);
    mark_changes(stage.surface, stage.frame, changed);
}

pub fn mark_changes(surface: &mut dyn Surface, frame: Frame, changed: &[Site]) {
    for &site in changed {
        let rect = match site {
            Site::Cell(cell) => frame.rect(cell).expand(2.0),
            Site::Edge(edge) => {
                let [a, b] = edge.ends().map(|corner| frame.rect(corner).min);
                Rect::from_two_pos(a, b).expand(frame.cell * 0.1 + 2.5)
            }
        };
        surface.outline(rect, 3.0, Pen::new(2.5, colours::MARKER));
    }
}
