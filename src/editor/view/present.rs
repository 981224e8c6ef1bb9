//! The way through a presentation, forwards and back.

use std::collections::HashSet;

use super::play::Mode;
use crate::editor::Editor;
use crate::editor::document::EntryId;
use crate::explain::question::written_answer;
use crate::pack::lesson::{NodeId, ROOT};
use crate::solver::game::Move;

/// What the class has seen.
#[derive(Default)]
pub struct Tour {
    /// The stops before the one on show.
    trail: Vec<Stop>,
    /// One to go back to, once its puzzle is solved.
    pending: Option<Stop>,
}

struct Stop {
    entry: EntryId,
    /// `None` after a guess, or in best play.
    node: Option<NodeId>,
    moves: Vec<Move>,
    is_answered: bool,
}

/// Where a step leads.
enum Step {
    Answer,
    Node(NodeId),
    /// A move that the lesson lacks.
    Play(Move),
    Ply(usize),
    NextPuzzle,
}

impl Editor {
    pub(super) fn remember_stop(&mut self) {
        if self.viewer.play.mode == Mode::Present
            && let Some(navigator) = self.viewer.navigator()
        {
            self.tour.trail.push(Stop {
                entry: self.document.item().id,
                node: navigator
                    .node()
                    .filter(|&node| self.document.entry().lesson.has(node)),
                moves: navigator.moves().take(navigator.ply()).collect(),
                is_answered: !self.viewer.withholds_comment(),
            });
        }
    }

    /// One step on. With `every_line`, as for a clicker, that is through each variation before the main line.
    pub fn present_next(&mut self, every_line: bool) {
        self.follow_document();
        let Some(step) = self.next_step(every_line) else {
            return;
        };
        if !matches!(step, Step::NextPuzzle) {
            self.remember_stop();
        }
        match step {
            Step::Answer => self.viewer.show_answer(),
            Step::Node(node) => self.go_to(node),
            Step::Play(play) => self.viewer.choose(play),
            Step::Ply(ply) => self.viewer.seek(ply),
            Step::NextPuzzle => self.present_next_puzzle(),
        }
    }

    pub fn present_next_puzzle(&mut self) {
        let next = self.document.selected() + 1;
        if next < self.document.items().len() {
            self.remember_stop();
            self.select(next);
        }
    }

    /// Whether a clicker has nothing more to show of this puzzle's lesson.
    pub fn has_presented_all(&self) -> bool {
        matches!(self.next_step(true), Some(Step::NextPuzzle))
    }

    /// `None` while the puzzle is being solved.
    fn next_step(&self, every_line: bool) -> Option<Step> {
        let Some(navigator) = self.viewer.navigator() else {
            return self
                .puzzle()
                .complete()
                .is_err()
                .then_some(Step::NextPuzzle);
        };
        let (lesson, position) = (&self.document.entry().lesson, &navigator.here.position);
        if self.viewer.withholds_comment() {
            return Some(Step::Answer);
        } else if lesson[ROOT].children.is_empty() && !lesson[ROOT].comment.asks() {
            let next = navigator.ply() + 1;
            return Some(if next <= navigator.len() {
                Step::Ply(next)
            } else {
                Step::NextPuzzle
            });
        }
        // A guess that the lesson lacks is in the walk's tree, but not in this one.
        let written: HashSet<_> = lesson
            .legal_nodes(navigator.best.from.situation())
            .into_iter()
            .chain([ROOT])
            .collect();
        let way = (0..=navigator.ply())
            .rev()
            .filter_map(|ply| navigator.node_at(ply).map(|node| (ply, node)));
        let id = self.document.item().id;
        let stops = self.tour.trail.iter().filter(|stop| stop.entry == id);
        let mut seen = HashSet::new();
        for mut node in stops
            .filter_map(|stop| stop.node)
            .chain(navigator.node().filter(|&node| lesson.has(node)))
        {
            // So has the way to it, even if a key skipped that.
            while seen.insert(node)
                && let Some((parent, _)) = lesson[node].step
            {
                node = parent;
            }
        }
        for (ply, node) in way.filter(|(_, node)| written.contains(node)) {
            let mut lines = lesson[node].children.clone();
            lines.retain(|line| written.contains(line));
            let answer = lesson[node]
                .comment
                .asks()
                .then(|| written_answer(lesson, node, &navigator.position_at(ply)));
            let main = answer.map_or(lines.first().copied(), |answer| {
                answer.map(|(node, _)| node)
            });
            lines.retain(|&line| every_line && Some(line) != main);
            if let Some(line) = lines
                .into_iter()
                .chain(main)
                .find(|line| !seen.contains(line))
            {
                return Some(Step::Node(line));
            } else if ply == navigator.ply()
                && let Some(main) = main
            {
                return Some(Step::Node(main));
            } else if ply == navigator.ply()
                && answer == Some(None)
                && let Some(&best) = position.best_line_within(1).first()
            {
                return Some(Step::Play(best));
            }
        }
        Some(Step::NextPuzzle)
    }

    pub fn present_previous(&mut self) {
        let Some(stop) = self.tour.trail.pop() else {
            return match self
                .viewer
                .navigator()
                .and_then(|navigator| navigator.ply().checked_sub(1))
            {
                Some(ply) => self.viewer.seek(ply),
                None => self.select(self.document.selected().saturating_sub(1)),
            };
        };
        if let Some(index) = self.document.index_of(stop.entry) {
            self.select(index);
            self.follow_document();
            self.tour.pending = Some(stop);
            self.return_to_stop();
        }
    }

    pub(in crate::editor) fn return_to_stop(&mut self) {
        if self.viewer.navigator().is_none() {
            return;
        }
        let Some(stop) = self
            .tour
            .pending
            .take()
            .filter(|stop| stop.entry == self.document.item().id)
        else {
            return;
        };
        match stop.node {
            Some(node) => self.go_to(node),
            None => {
                _ = self
                    .viewer
                    .navigate(|_, navigator| navigator.look_at(&stop.moves))
            }
        }
        self.viewer.hide_answer();
        if stop.is_answered {
            self.viewer.show_answer();
        }
    }
}
