//! The visible part of a large maze as an image, made in the background.
//!
//! Until a new image is ready the last one is drawn where its cells now are, so that panning and
//! zooming cost a frame nothing.

use std::ops::Range;

use egui::{Color32, ColorImage, Painter, TextureFilter, TextureHandle, TextureOptions};

use super::layers::Layer;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::Size;
use crate::editor::jobs::pool::Lane;
use crate::editor::jobs::{Job, Jobs};
use crate::picture::Frame;
use crate::ui::widgets::painted::WHOLE;

#[derive(Clone, PartialEq)]
struct ImageRequest {
    layers: Vec<Layer>,
    size: Size,
    /// The rows and the columns.
    window: [Range<u16>; 2],
    /// The cells along the side of a pixel.
    stride: u16,
}

#[derive(Default)]
pub struct Backdrop {
    shown: Option<(ImageRequest, TextureHandle)>,
    pending: Option<(ImageRequest, Job<ColorImage>)>,
}

impl Backdrop {
    pub fn show(
        &mut self,
        painter: &Painter,
        frame: Frame,
        layers: Vec<Layer>,
        jobs: &Jobs,
    ) -> Result<(), String> {
        if layers.is_empty() {
            *self = Self::default();
            return Ok(());
        }
        let mut outcome = Ok(());
        if let Some(done) = self.pending.as_mut().and_then(|(_, job)| job.finish())
            && let Some((request, _)) = self.pending.take()
        {
            let image = done
                .map_err(|failure| outcome = Err(failure))
                .unwrap_or_else(|()| ColorImage::filled([1, 1], Color32::TRANSPARENT));
            let options = TextureOptions {
                minification: TextureFilter::Linear,
                ..TextureOptions::NEAREST
            };
            self.shown = Some((request, painter.ctx().load_texture("maze", image, options)));
        }
        let request = ImageRequest::new(painter, frame, layers);
        // A job is left to finish, or a long drag would never see one do so.
        if self.pending.is_none()
            && self
                .shown
                .as_ref()
                .is_none_or(|(shown, _)| *shown != request)
        {
            let asked = request.clone();
            let job = jobs.start(Lane::Foreground, move |control| Ok(asked.render(control)?));
            self.pending = Some((request, job));
        }
        if let Some((shown, texture)) = &self.shown
            && shown.size == frame.size
        {
            let [rows, cols] = shown.window.clone();
            painter.image(texture.id(), frame.span(rows, cols), WHOLE, Color32::WHITE);
        }
        outcome
    }
}

impl ImageRequest {
    fn new(painter: &Painter, frame: Frame, layers: Vec<Layer>) -> Self {
        let [rows, cols] = frame.visible();
        let largest = painter.ctx().input(|input| input.max_texture_side) / 2;
        let stride = (1.0 / (frame.cell * painter.pixels_per_point()))
            .ceil()
            .max(rows.len().max(cols.len()).div_ceil(largest) as f32) as u16;
        // A margin on a coarse grid, so that a small pan needs no new image.
        let widened = |Range { start, end }: Range<u16>, limit: u16| {
            let step = stride * 64;
            start / step * step..end.next_multiple_of(step).min(limit)
        };
        Self {
            layers,
            size: frame.size,
            window: [
                widened(rows, frame.size.rows),
                widened(cols, frame.size.cols),
            ],
            stride,
        }
    }

    fn render(&self, control: &Control) -> Result<ColorImage, Cancelled> {
        let [rows, cols] = self.window.clone().map(|Range { start, end }| {
            Vec::from_iter(
                (start..end)
                    .step_by(self.stride.into())
                    .map(|first| first..end.min(first + self.stride)),
            )
        });
        let mut pixels = Vec::with_capacity(rows.len() * cols.len());
        for rows in &rows {
            control.check()?;
            let layers = || self.layers.iter().rev();
            let colour = |cols| layers().find_map(|layer| layer.colour(rows, cols));
            pixels.extend(cols.iter().map(|cols| colour(cols).unwrap_or_default()));
        }
        Ok(ColorImage::new([cols.len(), rows.len()], pixels))
    }
}
