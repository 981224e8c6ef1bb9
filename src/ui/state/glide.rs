//! Pieces on their way from one position to the next.

use egui::Context;

use crate::board::placing::{Beat, Placing};
use crate::editor::view::navigator::Navigator;
use crate::picture::Motion;

const BEAT_SECONDS: f64 = 0.28;
/// A reply of many beats is hurried into this, so that it ends before playback goes on.
const MOST_SECONDS: f64 = 0.6;

#[derive(Default)]
pub struct Glide {
    /// The ply that is on show, and where its pieces stand.
    shown: Option<(usize, Placing)>,
    from: Placing,
    beats: Vec<Beat>,
    started: f64,
}

impl Glide {
    /// `None` once the pieces have arrived. A move or a turn on, they take their real paths.
    pub fn motion(&mut self, ctx: &Context, navigator: &Navigator, speed: f64) -> Option<Motion> {
        let now = ctx.input(|input| input.time);
        let here = (
            navigator.ply(),
            navigator.here.position.situation().placing(),
        );
        if let Some((ply, from)) = self.shown.replace(here).filter(|&shown| shown != here) {
            let before = (ply < here.0 && here.0 <= ply + 2).then(|| navigator.position_at(ply));
            self.beats = match before.filter(|before| before.situation().placing() == from) {
                Some(before) => {
                    let steps = before.steps(navigator.moves().take(here.0).skip(ply));
                    steps
                        .flat_map(|(position, play)| position.situation().beats(play))
                        .collect()
                }
                // A straight glide would go through walls and fences.
                None => Vec::new(),
            };
            self.from = from;
            self.started = now;
        }
        let each = BEAT_SECONDS.min(MOST_SECONDS / self.beats.len().max(1) as f64);
        let beats_done = (now - self.started) * speed / each;
        let index = beats_done as usize;
        let beat = self.beats.get(index)?;
        ctx.request_repaint();
        Some(Motion {
            before: index
                .checked_sub(1)
                .map_or(self.from, |last| self.beats[last].after),
            hops: beat.hops.clone(),
            done: beats_done.fract() as f32,
        })
    }
}
