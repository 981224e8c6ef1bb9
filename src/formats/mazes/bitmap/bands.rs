//! Finds the rows or the columns of a maze in a picture, as bands of pixels.

use std::ops::Range;

pub type Band = Range<f32>;

/// The runs of ink along one axis, from every line of pixels across the other.
pub struct Runs {
    ink: Vec<Range<u16>>,
    length: usize,
}

impl Runs {
    pub fn new(length: usize, lines: usize, is_ink: impl Fn(usize, usize) -> bool) -> Self {
        const MOST_LINES: usize = 1500;
        let mut ink = Vec::new();
        for line in (0..lines).step_by(lines.div_ceil(MOST_LINES) | 1) {
            let mut start = None;
            for at in 0..=length {
                match (at < length && is_ink(at, line), start) {
                    (true, None) => start = Some(at),
                    (false, Some(first)) => {
                        ink.push(first as u16..at as u16);
                        start = None;
                    }
                    _ => {}
                }
            }
        }
        Self { ink, length }
    }

    /// The usual width of the narrowest walls, and of the narrowest corridors.
    pub fn widths(&self) -> Option<[f32; 2]> {
        let gaps = self
            .ink
            .windows(2)
            .filter(|pair| pair[1].start > pair[0].end)
            .map(|pair| pair[1].start - pair[0].end);
        let narrow = |mut widths: Vec<u16>| {
            widths.sort_unstable();
            let low = f32::from(*widths.get(widths.len() / 10)?);
            let is_alike = |&width: &f32| {
                (low - 1.0..=low * 1.3 + 1.0).contains(&width)
                    && width < 2.0 * low + f32::from(low < 2.0)
            };
            mean(widths.into_iter().map(f32::from).filter(is_alike))
        };
        Some([
            narrow(self.ink.iter().map(|run| run.end - run.start).collect())?,
            narrow(gaps.collect())?,
        ])
    }

    /// Bands of about `pitch` pixels each.
    pub fn blocks(&self, pitch: f32) -> Vec<Band> {
        let edges = self
            .ink
            .iter()
            .flat_map(|run| [run.start, run.end])
            .map(f32::from);
        let lines = lattice(self.peaks(edges, pitch, [0.0, self.length as f32]), pitch);
        lines.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    /// Walls of this thickness, and the rooms between them.
    pub fn rooms(&self, wall: f32, pitch: f32) -> Vec<Band> {
        let crossings = self
            .ink
            .iter()
            .filter(|run| run.len() as f32 <= wall * 1.5 + 1.5);
        let centres = crossings.map(|run| f32::from(run.start + run.end) / 2.0);
        let ends = [wall / 2.0, self.length as f32 - wall / 2.0];
        around_walls(&lattice(self.peaks(centres, pitch, ends), pitch), wall)
    }

    /// The places at which many marks gather, at least half a pitch apart, from one end to the other.
    fn peaks(
        &self,
        marks: impl Iterator<Item = f32>,
        pitch: f32,
        [first, last]: [f32; 2],
    ) -> Vec<f32> {
        // In half pixels.
        let mut counts = vec![0_usize; 2 * self.length + 1];
        marks.for_each(|mark| counts[(2.0 * mark) as usize] += 1);
        let mut order: Vec<_> = (0..counts.len()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(counts[index]));
        let reach = ((pitch * 1.2).ceil() as usize).saturating_sub(1);
        let faint = (pitch / 4.0) as usize;
        let (mut is_near_a_peak, mut peaks) = (vec![false; counts.len()], Vec::new());
        for index in order.into_iter().take_while(|&index| counts[index] > faint) {
            if !is_near_a_peak[index] {
                is_near_a_peak[index.saturating_sub(reach)..counts.len().min(index + reach + 1)]
                    .fill(true);
                peaks.push(index as f32 / 2.0);
            }
        }
        peaks.sort_by(f32::total_cmp);
        // What is left at an end is a band of its own, unless it is only a rim.
        if peaks.first().is_none_or(|&peak| peak - first > 0.6 * pitch) {
            peaks.insert(0, first);
        }
        if peaks.last().is_none_or(|&peak| last - peak > 0.6 * pitch) {
            peaks.push(last);
        }
        peaks
    }
}

/// Fills in the lines that nothing was drawn on. Each gap is measured by itself, so the spacing may drift.
fn lattice(peaks: Vec<f32>, pitch: f32) -> Vec<f32> {
    let gaps = peaks.windows(2).map(|pair| pair[1] - pair[0]);
    let pitch = mean(gaps.filter(|gap| (gap / pitch).round() == 1.0)).unwrap_or(pitch);
    let between = |pair: &[f32]| {
        let (from, gap) = (pair[0], pair[1] - pair[0]);
        let parts = (gap / pitch).round().max(1.0);
        (0..parts as usize).map(move |part| from + gap * part as f32 / parts)
    };
    peaks
        .windows(2)
        .flat_map(between)
        .chain(peaks.last().copied())
        .collect()
}

fn mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let values = Vec::from_iter(values);
    (!values.is_empty()).then(|| values.iter().sum::<f32>() / values.len() as f32)
}

fn around_walls(centres: &[f32], wall: f32) -> Vec<Band> {
    let edges: Vec<_> = centres
        .iter()
        .flat_map(|centre| [centre - wall / 2.0, centre + wall / 2.0])
        .collect();
    edges.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// So many bands over a length: equal ones, or with a `wall` thickness walls and rooms in turn.
pub fn even(length: usize, count: u16, wall: Option<f32>) -> Vec<Band> {
    let length = length as f32;
    match wall {
        Some(wall) if count % 2 == 1 && count > 1 => {
            let centre =
                |index: u16| wall / 2.0 + (length - wall) * f32::from(index) / f32::from(count / 2);
            around_walls(&Vec::from_iter((0..=count / 2).map(centre)), wall)
        }
        _ => {
            let edge = |index: u16| length * f32::from(index) / f32::from(count);
            Vec::from_iter((0..count).map(|index| edge(index)..edge(index + 1)))
        }
    }
}
