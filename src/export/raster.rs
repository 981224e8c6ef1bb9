//! Pictures in pixels: a PNG of a sheet, and a GIF of best play.

use rayon::prelude::*;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;

use super::ExportError;
use super::figure::{self, Figure};
use super::svg::{self, Svg};
use crate::base::control::Control;
use crate::formats::mazes::bitmap::label;
use crate::pack::Entry;

/// A line with more plies than this skips some between frames.
const MOST_FRAMES: usize = 120;

pub fn pixels(tree: &Tree, scale: f32) -> Option<Pixmap> {
    let size = tree.size().to_int_size().scale_by(scale)?;
    let mut pixmap = Pixmap::new(size.width(), size.height())?;
    resvg::render(
        tree,
        Transform::from_scale(scale, scale),
        &mut pixmap.as_mut(),
    );
    Some(pixmap)
}

/// `scale` is given the picture's longer side.
pub fn draw(svg: &str, scale: impl Fn(f32) -> f32) -> Result<Pixmap, ExportError> {
    let tree = svg::tree(svg)?;
    pixels(&tree, scale(tree.size().height().max(tree.size().width())))
        .ok_or_else(|| ExportError::drawing("it has no size"))
}

/// Twice the size of the SVG, for sharp screens, unless that would be huge.
pub(super) fn png(svg: &str, label: &str) -> Result<Vec<u8>, ExportError> {
    let pixels = draw(svg, |longer_side| (8192.0 / longer_side).min(2.0))?;
    label::on_png(pixels.data(), [pixels.width(), pixels.height()], label)
        .map_err(ExportError::drawing)
}

/// A frame for each ply of each puzzle in turn.
pub(super) fn gif(
    pack: &[&Entry],
    opening: &[crate::solver::game::Move],
    control: &Control,
) -> Result<Vec<u8>, ExportError> {
    let (width, height) = (figure::SIZE.x as u16, figure::SIZE.y as u16);
    let mut encoder =
        gif::Encoder::new(Vec::new(), width, height, &[]).map_err(ExportError::drawing)?;
    encoder
        .set_repeat(gif::Repeat::Infinite)
        .map_err(ExportError::drawing)?;
    for (done, entry) in pack.iter().enumerate() {
        control.report(done, pack.len())?;
        let figure = Figure::new(entry, Some(opening), control)?;
        let plies = match &figure.answer {
            Some(Err(why)) => {
                return Err(ExportError::NoPlay {
                    title: crate::base::text::excerpt(&entry.name(), 60),
                    why: why.clone(),
                });
            }
            answer => answer
                .iter()
                .flatten()
                .map(|line| line.moves.len())
                .sum::<usize>(),
        };
        let shown: Vec<_> = (0..plies)
            .step_by(plies.div_ceil(MOST_FRAMES).max(1))
            .chain([plies])
            .collect();
        let frame = |&ply: &usize| -> Result<gif::Frame<'static>, ExportError> {
            control.check()?;
            let mut svg = Svg::new(figure::SIZE);
            figure.draw(&mut svg, Some(ply));
            let mut frame = gif::Frame::from_rgba_speed(
                width,
                height,
                draw(&svg.finish(), |_| 1.0)?.data_mut(),
                10,
            );
            // In hundredths of a second: a rest at each end, and a long line at a quicker pace.
            frame.delay = if ply == 0 || ply == plies {
                200
            } else {
                (2000 / shown.len() as u16).clamp(15, 80)
            };
            frame.make_lzw_pre_encoded();
            Ok(frame)
        };
        for frame in shown.par_iter().map(frame).collect::<Result<Vec<_>, _>>()? {
            encoder
                .write_lzw_pre_encoded_frame(&frame)
                .map_err(ExportError::drawing)?;
        }
    }
    encoder.into_inner().map_err(ExportError::drawing)
}
