//! The editor's ways of looking at the selected puzzle. None of them changes it.

use super::Editor;
use super::analysis::Solution;
use super::navigator::Navigator;
use super::play::{Mode, Play};
use crate::board::Piece;
use crate::maps::Overlay;

impl Editor {
    /// The overlay that is on show.
    pub fn shown_overlay(&self) -> Overlay {
        let is_under_way =
            self.play.mode == Mode::Play || self.analysis.navigator().is_some_and(|navigator| navigator.ply() > 0);
        match (self.overlay, self.puzzle().game().pieces) {
            _ if self.hides_answers => Overlay::Off,
            (_, []) => Overlay::Moves,
            // These are about the design, so they give way once the pieces move.
            (Overlay::Starts(_) | Overlay::WhatIf, _) if is_under_way => Overlay::Moves,
            (Overlay::Starts(piece), pieces) if !pieces.contains(&piece) => Overlay::Starts(Piece::Mouse),
            (overlay, _) => overlay,
        }
    }

    pub fn set_overlay(&mut self, overlay: Overlay) {
        (self.overlay, self.notice) = (overlay, None);
        if self.shown_overlay() != overlay && self.play.mode == Mode::Design {
            self.seek(0);
        }
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.release();
        (self.play.mode, self.notice) = (mode, None);
        let hides_best_play = self.hides_best_play();
        self.navigate(|play, navigator| {
            play.pause();
            *navigator = Navigator::new(navigator.best.clone(), hides_best_play);
        });
    }

    pub fn toggle_answers(&mut self) {
        self.hides_answers = !self.hides_answers;
        let hides_best_play = self.hides_best_play();
        self.navigate(|_, navigator| navigator.hide_best_play(hides_best_play));
    }

    pub(super) fn hides_best_play(&self) -> bool {
        self.hides_answers || self.play.mode == Mode::Play
    }

    /// Does something to the walk, once there is one.
    pub fn navigate(&mut self, navigate: impl FnOnce(&mut Play, &mut Navigator)) {
        if let Some(navigator) = self.analysis.navigator_mut() {
            navigate(&mut self.play, navigator);
        }
    }

    pub fn seek(&mut self, ply: usize) {
        self.navigate(|play, navigator| {
            play.pause();
            navigator.seek(ply);
        });
    }

    /// Adds a puzzle that starts where the walk is.
    pub fn use_position(&mut self) {
        if let Some((ply, puzzle)) =
            self.analysis.navigator().and_then(|navigator| Some((navigator.ply(), navigator.as_puzzle(self.puzzle())?)))
        {
            self.add_variation(&format!("from ply {ply}"), puzzle);
        }
    }

    pub fn stop_solving(&mut self) {
        if let Solution::Solving(_) = self.analysis.solution {
            self.analysis.solution = Solution::Unsolved("The solver was stopped.".into());
        }
    }

    pub fn solve_again(&mut self) {
        self.analysis.restart(self.puzzle().clone(), &self.jobs);
    }
}
