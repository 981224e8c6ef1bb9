//! How the selected puzzle is looked at: the mode, the overlay, what is hidden, and the walk through
//! its moves. None of it changes the puzzle.

use std::collections::HashMap;
use std::sync::Arc;

use super::analysis::{Analysis, start_map};
use super::inspection::Inspection;
use super::navigator::Navigator;
use super::play::{Mode, Play};
use crate::base::grid::{Direction, Grid};
use crate::board::Piece;
use crate::board::parts::Part;
use crate::editor::document::{EntryId, Item};
use crate::editor::jobs::{Jobs, Keyed};
use crate::explain::question::Question;
use crate::games::level::omission::Omission;
use crate::games::maps::{Change, Map, Overlay, Query, ValueMap, WhatIf};
use crate::games::numbers::{Numbers, maps};
use crate::games::puzzle::Puzzle;
use crate::pack::lesson::{Lesson, NodeId, ROOT};
use crate::solver::game::{Move, Value};
use crate::solver::line::Line;

pub struct Viewer {
    jobs: Jobs,
    /// The selected puzzle as the document has it. The lesson is read from here, and never changed.
    item: Arc<Item>,
    pub analysis: Analysis,
    pub inspection: Inspection,
    /// The puzzle with something taken away, while that is on show in place of the design.
    aside: Option<(Omission, Analysis)>,
    /// Once the puzzle on show is solved.
    navigator: Option<Navigator>,
    /// Counts the times that the answers were dropped.
    serial: u64,
    /// By the puzzle's family, so that a click in the chart does not start it again.
    chart: Keyed<Puzzle, Option<Map>>,
    /// By the number game with its first target, so that dragging the target does not start it again.
    targets: Keyed<Puzzle, Option<Map>>,
    cards: Keyed<Puzzle, Option<Map>>,
    /// The lines that were tried in each puzzle, outside its lesson.
    trials: HashMap<EntryId, Arc<Lesson>>,
    /// Where in the lesson the values were asked for, in a mode that starts without them.
    shown_at: Option<(EntryId, Option<NodeId>)>,
    /// Where the answer to a free question was asked for.
    answered_at: Option<(EntryId, Option<NodeId>)>,
    pub play: Play,
    overlay: Overlay,
    /// Whether the maps show how hard the puzzle would be, rather than how long.
    pub maps_hardness: bool,
    /// The part that What if adds and removes.
    pub part_in_hand: Part,
    pub arrow_in_hand: Direction,
    /// Whether the chart is unfolded. It is worked out only then.
    pub shows_chart: bool,
    /// The Hide answers switch of Design and Teach.
    is_hide_switched_on: bool,
}

impl Viewer {
    pub fn new(item: &Arc<Item>, jobs: &Jobs) -> Self {
        Self {
            jobs: jobs.clone(),
            item: Arc::clone(item),
            analysis: Analysis::start(&item.entry.puzzle, item.entry.pinned.clone(), jobs),
            inspection: Inspection::default(),
            aside: None,
            navigator: None,
            trials: HashMap::new(),
            shown_at: None,
            answered_at: None,
            serial: 0,
            chart: Keyed::default(),
            targets: Keyed::default(),
            cards: Keyed::default(),
            play: Play::default(),
            overlay: Overlay::Moves,
            maps_hardness: false,
            part_in_hand: Part::Wall,
            arrow_in_hand: Direction::Right,
            shows_chart: false,
            is_hide_switched_on: false,
        }
    }

    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// The analysis of the puzzle on show, which the navigator walks.
    pub fn shown(&self) -> &Analysis {
        self.aside
            .as_ref()
            .map_or(&self.analysis, |(_, aside)| aside)
    }

    pub fn shown_mut(&mut self) -> &mut Analysis {
        self.aside
            .as_mut()
            .map_or(&mut self.analysis, |(_, aside)| aside)
    }

    /// What the puzzle on show lacks of the design.
    pub fn omission(&self) -> Option<Omission> {
        self.aside.as_ref().map(|&(omission, _)| omission)
    }

    /// Shows the puzzle with something taken away, or with `None` the design again.
    pub fn omit(&mut self, omission: Option<Omission>) {
        if omission == self.omission() {
            return;
        }
        self.keep_trials();
        let level = self
            .item
            .entry
            .puzzle
            .level()
            .filter(|level| level.rules().is_some());
        let aside = omission.zip(level).map(|(omission, level)| {
            (
                omission,
                Analysis::start(&omission.apply(level).into(), Arc::default(), &self.jobs),
            )
        });
        let old = std::mem::replace(&mut self.aside, aside);
        self.drop_walk(old);
        self.start_walk();
    }

    /// Does something to the walk through the design itself.
    pub fn navigate_design(&mut self, navigate: impl FnOnce(&mut Navigator)) {
        self.omit(None);
        self.overlay = Overlay::Moves;
        self.play.pause();
        self.navigate(|_, navigator| navigate(navigator));
    }

    pub fn navigator(&self) -> Option<&Navigator> {
        self.navigator.as_ref()
    }

    pub fn shows_hardness_map(&self) -> bool {
        self.maps_hardness
            && self.shown().can_map_hardness()
            && self.shown_overlay().change().is_some()
    }

    pub fn has_chart(&self) -> bool {
        self.chart.key().is_some()
    }

    pub fn chart(&self) -> Option<&ValueMap> {
        self.chart.latest()?.as_ref()?.values()
    }

    /// Who wins the number game on show with each [target](maps::targets) and with how many openings, as far as that is known.
    pub fn by_target(&self) -> Option<&Grid<Option<(Value, u64)>>> {
        match self.targets.latest()? {
            Some(Map::Counts(map)) => Some(map),
            _ => None,
        }
    }

    /// Who wins [with each card changed](maps::by_card).
    pub fn by_card(&self) -> Option<&ValueMap> {
        self.cards.latest()?.as_ref()?.values()
    }

    /// The change that What if tries, while that is on show.
    fn what_if(&self) -> Option<Change> {
        (self.shown_overlay() == Overlay::WhatIf).then_some(match self.part_in_hand {
            Part::Arrow => Change::Arrow(self.arrow_in_hand),
            part => Change::Part(part),
        })
    }

    /// What the overlay that is on show needs.
    fn query(&self) -> Query {
        let (overlay, what_if) = (self.shown_overlay(), self.what_if());
        match what_if.or(overlay.change()) {
            Some(change) if self.shows_hardness_map() => Query::Hardness(change),
            Some(change) if what_if.is_some() && self.shown().puzzle().game().is_level() => {
                Query::Plans(change)
            }
            Some(change) if Some(change) != overlay.change() => Query::Values(change),
            _ => Query::Overlay(overlay),
        }
    }

    /// Whether the what-if map has ended with nothing to mark.
    pub fn no_part_matters(&self) -> bool {
        let is_done =
            self.shown_overlay() == Overlay::WhatIf && self.shown().has_finished_map(self.query());
        if !is_done {
            return false;
        }
        match self.shown().map().zip(self.navigator()) {
            Some((Map::Values(map), navigator)) => map
                .iter()
                .all(|(_, value)| value.is_none_or(|value| value == navigator.best.from.value())),
            Some((Map::Counts(map), navigator)) => {
                let plans = self
                    .shown()
                    .rating()
                    .and_then(|rating| rating.measures)
                    .map_or(0, |measures| measures.plans);
                map.iter().all(|(_, effect)| {
                    effect.is_none_or(|effect| effect == (navigator.best.from.value(), plans))
                })
            }
            Some((Map::WhatIf(WhatIf { flips, changes }), _)) => {
                flips.first().or(changes.first()).is_none()
            }
            _ => false,
        }
    }

    /// The overlay that the user chose.
    pub fn overlay(&self) -> Overlay {
        self.overlay
    }

    /// The overlay that is on show.
    pub fn shown_overlay(&self) -> Overlay {
        let is_under_way = self.play.mode != Mode::Design
            || self.aside.is_some()
            || self
                .navigator()
                .is_some_and(|navigator| navigator.ply() > 0);
        if self.hides_values() || self.play.mode == Mode::Teach {
            return Overlay::Off;
        }
        if self.play.mode == Mode::Present {
            return Overlay::Moves;
        }
        match (self.overlay, self.item.entry.puzzle.game().pieces) {
            (_, []) => Overlay::Moves,
            // These are about the design, so they give way once the pieces move.
            (Overlay::Starts(_) | Overlay::WhatIf | Overlay::Pinned, _) if is_under_way => {
                Overlay::Moves
            }
            (Overlay::Starts(piece), pieces) if !pieces.contains(&piece) => {
                Overlay::Starts(Piece::Mouse)
            }
            (overlay, _) => overlay,
        }
    }

    pub fn set_overlay(&mut self, overlay: Overlay) {
        self.omit(None);
        self.overlay = overlay;
        if self.shown_overlay() != overlay && self.play.mode == Mode::Design {
            self.seek(0);
        }
    }

    /// Goes back to the start, unless it only passes between teaching and presenting.
    pub fn set_mode(&mut self, mode: Mode) {
        self.omit(None);
        self.keep_trials();
        let stays = self.is_in_lesson()
            && matches!(mode, Mode::Teach | Mode::Present)
            && mode != self.play.mode;
        self.play.mode = mode;
        self.play.pause();
        (self.shown_at, self.answered_at) = (None, None);
        let (lesson, hides_best_play) =
            (Arc::clone(&self.item.entry.lesson), self.hides_best_play());
        if stays {
            self.navigate(|_, navigator| {
                navigator.hide_best_play(hides_best_play);
                navigator.set_tree(lesson);
            });
        } else if let Some(best) = self
            .navigator()
            .map(|navigator| Arc::clone(&navigator.best))
        {
            self.navigator = Some(self.new_navigator(best));
        }
    }

    /// Whether the navigator walks the lesson, rather than the lines that were tried.
    pub fn is_in_lesson(&self) -> bool {
        matches!(self.play.mode, Mode::Teach | Mode::Present)
    }

    fn new_navigator(&self, best: Arc<Line>) -> Navigator {
        let mut navigator = Navigator::new(best, self.hides_best_play());
        if self.is_in_lesson() {
            navigator.set_tree(Arc::clone(&self.item.entry.lesson));
        } else if self.aside.is_none()
            && let Some(trials) = self.trials.get(&self.item.id)
        {
            navigator.set_tree(Arc::clone(trials));
            navigator.cut(0);
        }
        navigator
    }

    fn keep_trials(&mut self) {
        if !self.is_in_lesson()
            && self.aside.is_none()
            && let Some(navigator) = self.navigator()
        {
            self.trials
                .insert(self.item.id, Arc::clone(navigator.tree()));
        }
    }

    /// Plays the user's move.
    pub fn choose(&mut self, play: Move) {
        self.navigate(|game, navigator| game.choose(navigator, play));
    }

    fn place(&self) -> (EntryId, Option<NodeId>) {
        (self.item.id, self.navigator().and_then(Navigator::node))
    }

    /// Whether a question is before the class.
    pub fn is_asking(&self) -> bool {
        self.play.mode == Mode::Present
            && self
                .navigator()
                .is_some_and(|navigator| navigator.comment().is_question())
    }

    /// Whether a quiz is before the class, so that its comment and drawings must wait.
    pub fn withholds_comment(&self) -> bool {
        self.is_asking()
            && self.hides_values()
            && self.answered_at != Some(self.place())
            && self
                .navigator()
                .is_some_and(|navigator| Question::free(&navigator.comment()).is_some())
    }

    /// Of a free question. The values stay as they are.
    pub fn show_answer(&mut self) {
        self.answered_at = Some(self.place());
    }

    pub fn hide_answer(&mut self) {
        self.answered_at = None;
    }

    /// A game and a presentation start without values. Once shown they stay for that puzzle, except
    /// that each question hides them anew.
    pub fn hides_values(&self) -> bool {
        match self.play.mode {
            Mode::Design | Mode::Teach => self.is_hide_switched_on,
            Mode::Present if self.is_asking() => self.shown_at != Some(self.place()),
            _ => self.shown_at.is_none_or(|(id, _)| id != self.item.id),
        }
    }

    /// Whether the lesson is hidden too.
    pub fn hides_lesson(&self) -> bool {
        self.play.mode != Mode::Present && self.hides_values()
    }

    pub fn toggle_answers(&mut self) {
        self.omit(None);
        match self.play.mode {
            Mode::Design | Mode::Teach => self.is_hide_switched_on ^= true,
            Mode::Play | Mode::Present => self.shown_at = self.hides_values().then(|| self.place()),
        }
        let hides_best_play = self.hides_best_play();
        self.navigate(|_, navigator| navigator.hide_best_play(hides_best_play));
    }

    fn hides_best_play(&self) -> bool {
        // A puzzle with no lesson is presented by its best play.
        let has_own_line =
            self.play.mode != Mode::Present || !self.item.entry.lesson[ROOT].children.is_empty();
        if self.play.mode == Mode::Design {
            self.is_hide_switched_on
        } else {
            has_own_line
        }
    }

    /// Does something to the navigator, once there is one.
    pub fn navigate<T>(
        &mut self,
        navigate: impl FnOnce(&mut Play, &mut Navigator) -> T,
    ) -> Option<T> {
        Some(navigate(&mut self.play, self.navigator.as_mut()?))
    }

    pub fn seek(&mut self, ply: usize) {
        self.navigate(|play, navigator| {
            play.pause();
            navigator.seek(ply);
        });
    }

    /// Catches up with the document's selected puzzle.
    pub fn follow(&mut self, item: &Arc<Item>) {
        if Arc::ptr_eq(&self.item, item) {
            return;
        }
        self.keep_trials();
        let old = std::mem::replace(&mut self.item, Arc::clone(item));
        let is_unpinned = item.entry.pinned().is_empty() && !old.entry.pinned().is_empty();
        if self.overlay == Overlay::Pinned && (old.id != item.id || is_unpinned) {
            self.overlay = Overlay::Moves;
        }
        if old.id != item.id || old.entry.puzzle != item.entry.puzzle {
            if old.id == item.id {
                self.trials.remove(&item.id);
            }
            self.restart();
        } else if self.is_in_lesson() && !Arc::ptr_eq(&old.entry.lesson, &item.entry.lesson) {
            self.navigate(|_, navigator| navigator.set_tree(Arc::clone(&item.entry.lesson)));
        }
    }

    pub fn restart(&mut self) {
        self.shown_at = None;
        let entry = &self.item.entry;
        let analysis = Analysis::start(&entry.puzzle, entry.pinned.clone(), &self.jobs);
        let old = std::mem::replace(&mut self.analysis, analysis);
        let old = (old, self.aside.take(), std::mem::take(&mut self.inspection));
        self.drop_walk(old);
        // No frame may draw the new cards with the old maps.
        _ = self.update_number_maps();
    }

    /// Ends the walk, and lets go of the answers that it was through.
    fn drop_walk(&mut self, answers: impl Send + 'static) {
        self.serial += 1;
        self.play.pause();
        if let Some(navigator) = self.navigator.take() {
            self.jobs.drop_later((answers, navigator));
        }
    }

    fn start_walk(&mut self) {
        if self.navigator.is_none()
            && let Some(line) = self.shown().line()
        {
            self.navigator = Some(self.new_navigator(Arc::clone(line)));
            self.play.has_clockwork = self.shown().puzzle().game().is_level();
        }
    }

    /// Takes in what the jobs have found.
    pub fn update(&mut self) -> Result<(), String> {
        let (query, what_if, jobs) = (self.query(), self.what_if(), self.jobs.clone());
        let mut updated = self.analysis.update(query, &jobs);
        if let Some((_, aside)) = &mut self.aside {
            updated = updated.and(aside.update(query, &jobs));
        }
        self.start_walk();
        if self.play.mode == Mode::Design
            && !self.is_hide_switched_on
            && let Some(best) = self.analysis.line()
        {
            updated = updated.and(
                self.inspection
                    .update(&self.item, &best.from, what_if, &jobs),
            );
        }
        updated
            .and(self.update_chart())
            .and(self.update_number_maps())
    }

    fn update_number_maps(&mut self) -> Result<(), String> {
        let is_wanted = self.play.mode == Mode::Design && !self.is_hide_switched_on;
        let game = match &self.item.entry.puzzle {
            Puzzle::Numbers(game) if is_wanted && maps::is_quick(game) => Some(game),
            _ => None,
        };
        let with_first_target = game.map(|game| {
            Numbers {
                target: *maps::targets(game).start(),
                ..game.clone()
            }
            .into()
        });
        self.targets.want(with_first_target, |game| {
            start_map(&self.jobs, game.clone(), Query::Targets, None)
        })?;
        self.cards
            .want(game.map(|game| game.clone().into()), |game| {
                start_map(&self.jobs, game.clone(), Query::Cards, None)
            })
    }

    fn update_chart(&mut self) -> Result<(), String> {
        let is_affordable = |family: &Puzzle| {
            family.board().is_none()
                || self.analysis.has_time_to_spare()
                || self.chart.key() == Some(family)
        };
        let is_wanted = self.shows_chart
            && self.play.mode == Mode::Design
            && !self.is_hide_switched_on
            && !self.analysis.is_stopped();
        let wanted = self
            .item
            .entry
            .puzzle
            .family()
            .filter(|family| is_wanted && !family.game().is_level() && is_affordable(family));
        self.chart.want(wanted, |family| {
            start_map(&self.jobs, family.clone(), Query::Chart, None)
        })
    }
}
