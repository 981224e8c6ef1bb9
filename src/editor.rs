//! The state of the editor. Nothing here knows of egui, so all of it can be tested without a window.
//!
//! [`Editor`] holds the parts, and does what takes more than one of them. Each part keeps its own invariant:
//!
//! - [`document`] is the open pack with its history. Every change goes through it.
//! - [`paint`] turns strokes, regions and transforms into such changes.
//! - [`view`] has the answers for the selected puzzle, and the ways of looking at them.
//! - [`files`] reads and saves, and `workspace` asks the questions that keep work from being lost.
//! - [`jobs`] runs slow work on other threads. [`Editor::update`] takes in the results once a frame.

pub mod building;
pub mod checking;
pub mod document;
pub mod files;
pub mod jobs;
pub mod messages;
mod outcomes;
pub mod paint;
pub mod preview;
pub mod search;
mod tasks;
#[cfg(test)]
mod tests;
pub mod view;
mod workspace;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use document::{Document, EntryId, Gesture};
use files::disk::Opened;
use jobs::Jobs;
use paint::{Painting, clipboard, region};
use search::Search;
use tasks::{Outcome, TaskKind, Tasks};
use view::play::Mode;
use view::verdicts::Verdicts;
use view::viewer::Viewer;
use workspace::Workspace;

use crate::base::limits::PackTooLarge;
use crate::base::text;
use crate::design::generator::Request;
use crate::explain::describe;
use crate::explain::difficulty::Rating;
use crate::games::level::moot::MootRules;
use crate::games::puzzle::Puzzle;
use crate::pack::Entry;

pub struct Editor {
    document: Document,
    pub workspace: Workspace,
    pub messages: messages::Messages,
    pub tasks: Tasks,
    /// The text that was last copied, and what it stood for.
    copied: Option<(String, clipboard::Copied)>,
    pub viewer: Viewer,
    pub verdicts: Verdicts,
    tour: view::present::Tour,
    pub search: Option<Search>,
    pub checker: Option<checking::Checker>,
    /// The puzzles that were brought in LeetCode's terms, of which the user cares what it expects.
    pub test_cases: Vec<Puzzle>,
    /// Each check that is running holds a copy.
    running_checks: std::sync::Arc<()>,
    pub preview: preview::Preview,
    /// The puzzles that have been won in Play.
    solved: HashSet<EntryId>,
    moot_rules: HashMap<EntryId, MootRules>,
    painting: Option<Painting>,
    route: Option<paint::route::Route>,
    pub building: Option<building::Building>,
    selection: Option<region::Selection>,
    jobs: Jobs,
}

impl Editor {
    pub fn new(first: Opened, recent: Vec<PathBuf>, jobs: Jobs) -> Self {
        let document = first.into_document();
        Self {
            viewer: Viewer::new(document.item(), &jobs),
            document,
            workspace: Workspace::new(recent, &jobs),
            messages: Default::default(),
            tasks: Tasks::new(jobs.clone()),
            copied: None,
            verdicts: Verdicts::default(),
            tour: Default::default(),
            search: None,
            checker: None,
            test_cases: Vec::new(),
            running_checks: Default::default(),
            preview: Default::default(),
            solved: HashSet::new(),
            moot_rules: HashMap::new(),
            painting: None,
            route: None,
            building: None,
            selection: None,
            jobs,
        }
    }

    /// What was under way in the last pack ends with it.
    fn open(&mut self, opened: Opened) {
        self.document = opened.into_document();
        self.checker = None;
        self.painting = None;
        self.route = None;
        self.selection = None;
    }

    pub fn jobs(&self) -> &Jobs {
        &self.jobs
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// For what cannot make the pack too large.
    pub fn document_mut(&mut self) -> &mut Document {
        &mut self.document
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.document().entry().puzzle
    }

    /// Takes in what the jobs have found, and starts those that are now needed. `now` is in seconds.
    /// Returns how long it is until something happens by itself.
    pub fn update(&mut self, now: f64) -> Option<f64> {
        self.take_in_outcomes();
        let next_for_files = self.update_workspace(now);
        let next_look = self.update_checker();
        let review = self.messages.review_mut();
        let reviewed = review.map_or(Ok(()), |review| review.update(&self.jobs));
        self.follow_document();
        let document = &self.document;
        let (jobs, is_stopped) = (&self.jobs, self.viewer.analysis.is_stopped());
        let polls = [
            reviewed,
            self.preview.update(document, jobs),
            self.viewer.update(),
            self.verdicts.update(document, is_stopped, jobs),
            self.search.as_mut().map_or(Ok(()), |it| it.update(jobs)),
            self.building.as_mut().map_or(Ok(()), |it| it.update()),
        ];
        if let Some(rating) = self.viewer.analysis.rating() {
            self.verdicts.record(document.item(), rating.clone());
        }
        if let Some(intended) = self.viewer.inspection.intended()
            && intended.stops == document.entry().pinned()
        {
            self.verdicts.record_line(document.item(), intended);
        }
        if self.is_won() {
            self.solved.insert(document.item().id);
        }
        self.return_to_stop();
        for failure in polls.into_iter().filter_map(Result::err) {
            self.messages.complain("A background job failed", failure);
        }
        let next_move = self
            .viewer
            .navigate(|play, navigator| play.tick(navigator, now))
            .flatten();
        next_move
            .into_iter()
            .chain(next_for_files)
            .chain(next_look)
            .chain(self.messages.update(now))
            .reduce(f64::min)
    }

    /// Whatever uses the pack together with its analysis does this first.
    pub fn follow_document(&mut self) {
        self.viewer.follow(self.document.item());
        self.building
            .take_if(|building| !building.is_for(self.document.item()));
    }

    /// Whether the game on show has been won against the computer.
    pub fn is_won(&self) -> bool {
        self.viewer
            .navigator()
            .is_some_and(|navigator| self.viewer.play.is_won(navigator))
    }

    pub fn is_solved(&self, id: EntryId) -> bool {
        self.solved.contains(&id)
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.release();
        self.messages.clear_notice();
        self.deselect();
        self.tour = Default::default();
        self.viewer.set_mode(mode);
    }

    pub fn start_search(&mut self, mut request: Request) {
        let name = request.name();
        let number = |title: &str| title.strip_prefix(&name)?.trim().parse::<u32>().ok();
        let last = self
            .document
            .items()
            .iter()
            .filter_map(|item| number(&item.entry.title))
            .max();
        request.first_number = last.map_or(1, |last| last as usize + 1);
        match Search::start(request, &self.jobs) {
            Ok(search) => self.search = Some(search),
            Err(refusal) => self.messages.complain("Cannot search for that", refusal),
        }
    }

    /// Ends a stroke, or any other gesture.
    pub fn release(&mut self) {
        self.end_stroke();
        self.drop_region();
        self.document_mut().end_gesture();
    }

    /// Ends the gesture of a text or number field, but not a stroke whose first click took the keyboard from it.
    pub fn end_typing(&mut self) {
        if !self.is_painting() {
            self.release();
        }
    }

    /// Changes the pack, or says why that is refused.
    pub fn try_change(
        &mut self,
        change: impl FnOnce(&mut Document) -> Result<(), PackTooLarge>,
    ) -> bool {
        let result = change(&mut self.document);
        if let Err(limit) = result {
            self.messages
                .complain("The pack is full", format!("{limit}."));
        }
        result.is_ok()
    }

    /// Changes a puzzle or its words, or says which limit that would pass.
    pub fn edit(&mut self, id: EntryId, gesture: Option<Gesture>, change: impl FnOnce(&mut Entry)) {
        let Some(index) = self.document.index_of(id) else {
            return;
        };
        let mut entry = self.document.items()[index].entry.clone();
        let old = entry.puzzle.clone();
        change(&mut entry);
        if entry.puzzle != old {
            if let Some((old, new)) = old.level().zip(entry.puzzle.level_mut()) {
                self.moot_rules.entry(id).or_default().carry_over(old, new);
            }
            if let Err(limit) = entry.puzzle.check() {
                return self.messages.notify(format!("Not changed: {limit}"));
            }
        }
        self.try_change(|document| document.edit(id, gesture, |old| *old = entry));
    }

    pub fn set_puzzle(&mut self, id: EntryId, puzzle: Puzzle, gesture: Option<Gesture>) {
        self.edit(id, gesture, |entry| entry.puzzle = puzzle);
    }

    /// Changes the list of puzzles. Any stroke ends first.
    pub fn change(&mut self, change: impl FnOnce(&mut Document) -> Result<(), PackTooLarge>) {
        self.release();
        self.try_change(change);
    }

    pub fn select(&mut self, index: usize) {
        self.release();
        self.document_mut().select(index);
    }

    pub fn undo(&mut self) {
        self.release();
        self.document_mut().undo();
    }

    pub fn redo(&mut self) {
        self.release();
        self.document_mut().redo();
    }

    pub fn add(&mut self, entries: Vec<Entry>) {
        self.change(|document| document.add(entries));
    }

    pub fn duplicate(&mut self) {
        self.change(|document| document.add_derived("copy", vec![document.entry().clone()]));
    }

    /// Adds puzzles that the search has found. Harder ones go after the puzzle that they came from.
    pub fn add_found(&mut self, entries: Vec<Entry>) {
        let origin = self
            .search
            .as_ref()
            .and_then(|search| search.request.origin.as_ref())
            .map(|origin| Puzzle::from(origin.level.clone()));
        let is_origin =
            |index: &usize| Some(&self.document.items()[*index].entry.puzzle) == origin.as_ref();
        let mut places = [self.document.selected()]
            .into_iter()
            .chain(0..self.document.items().len());
        match places.find(is_origin) {
            Some(index) => {
                self.select(index);
                self.change(|document| document.add_derived("harder", entries));
            }
            None => self.add(entries),
        }
    }

    pub fn delete(&mut self) {
        let name = match self.document().chosen().len() {
            1 => text::excerpt(&self.document().entry().name(), 60),
            count => format!("{count} puzzles"),
        };
        self.change(Document::delete);
        self.messages
            .notify(format!("Deleted {name}. That can be undone."));
    }

    pub fn sort_by_difficulty(&mut self) {
        let revision = self.document.revision();
        let items = self.document.items().clone();
        let label = "Rating the puzzles".into();
        let bytes = self.document.snapshot().solving_bytes();
        self.tasks
            .start(TaskKind::Solve { bytes }, label, move |control| {
                let mut rated = Vec::new();
                for item in &items {
                    control.report(rated.len(), items.len())?;
                    let rating = Rating::of_puzzle(&item.entry.puzzle, &control.part())?;
                    let order = rating.map_or((u32::MAX, None), |rating| rating.order());
                    rated.push((order, item.clone()));
                }
                rated.sort_by_key(|&(order, _)| order);
                let sorted = rated.into_iter().map(|(_, item)| item).collect();
                Ok(Outcome::Sorted(revision, sorted))
            });
    }

    /// Selects an example, once it is in the pack.
    pub fn show_example(&mut self, example: &Entry) {
        match self
            .document()
            .items()
            .iter()
            .position(|item| item.entry == *example)
        {
            Some(index) => self.select(index),
            None => self.add(vec![example.clone()]),
        }
    }

    /// Adds a puzzle that starts in the position on show.
    pub fn use_position(&mut self) {
        self.follow_document();
        let Some(navigator) = self.viewer.navigator() else {
            return;
        };
        let remark = format!(
            "after {}",
            describe::length(navigator.best.from.game(), navigator.ply() as u32)
        );
        if let Some(puzzle) = navigator.as_puzzle(self.viewer.shown().puzzle()) {
            self.change(|document| document.add_derived(&remark, vec![Entry::new("", puzzle)]));
        } else {
            let first = self.puzzle().game().side(crate::solver::game::Side::First);
            self.messages.notify(format!(
                "A puzzle starts with the {first} to move: step to such a position first"
            ));
        }
    }
}
