//! Changes to the selected puzzle's lesson.

use std::sync::Arc;

use super::navigator::Navigator;
use super::play::Mode;
use crate::base::text;
use crate::design::draft::draft;
use crate::editor::Editor;
use crate::editor::document::Gesture;
use crate::editor::tasks::{Outcome, TaskKind};
use crate::explain::intended::stops_of;
use crate::pack::Entry;
use crate::pack::lesson::{Comment, Lesson, NodeId, ROOT};
use crate::solver::game::Move;

impl Editor {
    /// Plays the user's move. In Teach it goes into the lesson.
    pub fn choose(&mut self, play: Move) {
        self.follow_document();
        if self.viewer.play.mode != Mode::Teach {
            self.remember_stop();
            return self.viewer.choose(play);
        }
        if self
            .viewer
            .navigator()
            .is_some_and(|navigator| navigator.here.allows(play))
        {
            self.write_way(Some(play));
        }
    }

    /// Adds the way to the position on show to the lesson, with one move more if there is one.
    fn write_way(&mut self, next: Option<Move>) {
        let Some((from, moves)) = self.viewer.navigator().map(Navigator::way_from_tree) else {
            return;
        };
        let mut lesson = Lesson::clone(&self.document.entry().lesson);
        let node = lesson.play_line(from, moves.into_iter().chain(next));
        let fits = lesson.check_size().is_ok();
        self.set_lesson(lesson.into(), None);
        if fits {
            self.go_to(node);
        }
    }

    pub fn go_to(&mut self, node: NodeId) {
        self.release();
        self.follow_document();
        self.viewer.navigate(|play, navigator| {
            play.pause();
            navigator.go_to(node);
        });
    }

    fn set_lesson(&mut self, lesson: Arc<Lesson>, gesture: Option<Gesture>) {
        match lesson.check_size() {
            Ok(()) => self.edit(self.document().item().id, gesture, |entry| {
                entry.lesson = lesson
            }),
            Err(limit) => self.messages.complain("The lesson is full", limit),
        }
        self.follow_document();
    }

    /// Changes the lesson at the node on show.
    pub fn edit_lesson(
        &mut self,
        gesture: Option<Gesture>,
        change: impl FnOnce(&mut Lesson, NodeId),
    ) {
        self.follow_document();
        let is_teaching = self.viewer.play.mode == Mode::Teach;
        if is_teaching
            && let Some(navigator) = self.viewer.navigator()
            && let Some(node) = navigator.node()
        {
            let mut lesson = Lesson::clone(&self.document.entry().lesson);
            change(&mut lesson, node);
            self.set_lesson(lesson.into(), gesture);
        }
    }

    pub fn edit_comment(
        &mut self,
        gesture: Option<Gesture>,
        change: impl FnOnce(&Comment) -> Comment,
    ) {
        self.edit_lesson(gesture, |lesson, node| {
            lesson[node].comment = change(&lesson[node].comment)
        });
    }

    /// Adds the line that was played to the lesson.
    pub fn keep_line(&mut self) {
        self.follow_document();
        if self.viewer.play.mode == Mode::Teach {
            self.write_way(None);
        } else if let Some(navigator) = self.viewer.navigator() {
            let mut lesson = Lesson::clone(&self.document().entry().lesson);
            lesson.play_line(
                ROOT,
                navigator
                    .moves()
                    .take(navigator.tried().max(navigator.ply())),
            );
            self.messages
                .notify("The line is now in the lesson: see Teach");
            self.set_lesson(lesson.into(), None);
        }
    }

    /// Pins the line on show, or in Play the game so far.
    pub fn pin_line(&mut self) {
        self.follow_document();
        if self.viewer.omission().is_none()
            && let Some(navigator) = self.viewer.navigator()
        {
            let plies = if self.viewer.play.mode == Mode::Design {
                navigator.len()
            } else {
                navigator.ply()
            };
            let stops = stops_of(&navigator.best.from, navigator.moves().take(plies));
            self.messages.notify(format!(
                "Pinned a line of {}",
                text::count(stops.len(), "move", "moves")
            ));
            self.pin(stops, None);
        }
    }

    /// Adds the solver's lesson to the author's. Nothing that they wrote is replaced.
    pub fn draft_lesson(&mut self) {
        self.follow_document();
        let Some(start) = self
            .viewer
            .navigator()
            .map(|navigator| navigator.best.from.clone())
        else {
            return;
        };
        let item = Arc::clone(self.document().item());
        let bytes = item.entry.puzzle.solving_bytes();
        self.tasks.start(
            TaskKind::Solve { bytes },
            "Drafting".into(),
            move |control| {
                let mut lesson = Lesson::clone(&item.entry.lesson);
                lesson.merge(&draft(&item.entry.puzzle, &start, control)?);
                let remark = lesson
                    .check_size()
                    .err()
                    .map(|limit| format!("Not drafted: {limit}"));
                let lesson = if remark.is_some() {
                    Arc::clone(&item.entry.lesson)
                } else {
                    lesson.into()
                };
                Ok(Outcome::Edited {
                    id: item.id,
                    revision: item.revision,
                    entry: Entry {
                        lesson,
                        ..item.entry.clone()
                    }
                    .into(),
                    remark,
                })
            },
        );
    }
}
