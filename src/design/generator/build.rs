//! Changing a level's parts until its pinned line is the only way.
//!
//! It tries every change and every pair of changes, which is enough to mend a stray edit. If none will do, it anneals.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::anneal::general::changes::{self, Changes};
use super::anneal::{Length, Plan, Rank, Search, Verdict, anneal};
use super::{ATTEMPTS_PER_ROUND, Attempt, Origin, Request, quality};
use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Cell, CellSet, Direction};
use crate::base::limits;
use crate::board::parts::{Mind, Part};
use crate::design::criteria::{self, Criterion, Form, Trial};
use crate::design::tidy::Site;
use crate::explain::intended::Intended;
use crate::games::level::Level;
use crate::games::level::forward_search::ForwardSearch;
use crate::games::level::measures::Difficulty;
use crate::games::level::rules::LevelRules;
use crate::games::maps::Change;
use crate::games::setup::Setup;
use crate::pack::Entry;
use crate::solver::table::Extent;

pub const USUAL_TIME: Duration = Duration::from_secs(10);
const MOST_OFFERS: usize = 4;
/// With more possible changes than this, their pairs are too many to try.
const MOST_PAIRED: usize = 200;
const STEPS: usize = 12_000;
/// What a change costs, where a broken line costs about three.
const CHANGE: f32 = 0.06;

/// What to build.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    origin: Origin,
    /// What it may add and remove.
    pub with: Vec<Part>,
    pub time: Duration,
}

#[derive(Debug, thiserror::Error)]
pub enum Unbuildable {
    #[error("it has no pinned line")]
    NoLine,
    #[error("only a maze, or a chase whose cats are all clockwork, can be built round a line")]
    NoLevel,
    #[error("{0}")]
    Unfinished(String),
    #[error(
        "only a board of up to {0} × {0} can be built round a line",
        limits::SEARCHED_SIDE
    )]
    TooLarge,
    #[error("its pinned line leaves the board at move {0}")]
    OffBoard(usize),
    #[error("its pinned line is longer than the turn limit allows")]
    OutOfTime,
}

/// A level on which the line is the only way.
#[derive(Clone, Debug)]
pub struct Offer {
    pub level: Level,
    pub changed: Vec<Site>,
    pub difficulty: Difficulty,
}

/// The best first, or else a sentence on how near the search came.
pub type Built = Result<Vec<Offer>, String>;

impl Order {
    pub fn of(entry: &Entry) -> Result<Self, Unbuildable> {
        let is_level = |level: &&Level| level.board.cats.iter().all(|cat| cat.mind != Mind::Clever);
        let level = entry
            .puzzle
            .level()
            .filter(is_level)
            .ok_or(Unbuildable::NoLevel)?;
        let (stops, size) = (entry.pinned(), level.board.size());
        if stops.is_empty() {
            return Err(Unbuildable::NoLine);
        } else if size.longer_side() > limits::SEARCHED_SIDE {
            return Err(Unbuildable::TooLarge);
        } else if let Some(index) = stops.iter().position(|&stop| !size.contains(stop)) {
            return Err(Unbuildable::OffBoard(index + 1));
        } else if level.is_chase() && 2 * stops.len() - 1 > level.turn_limit.into() {
            return Err(Unbuildable::OutOfTime);
        }
        let lack = || match entry.puzzle.complete() {
            Ok(_) => "it has too many cheeses".into(),
            Err(lack) => lack.to_string(),
        };
        let origin = Origin::of(entry).ok_or_else(|| Unbuildable::Unfinished(lack()))?;
        let mut with = Vec::from_iter(Request::changeable().filter(|&part| level.board.has(part)));
        if with.is_empty() {
            with.push(if level.is_chase() {
                Part::Fence
            } else {
                Part::Wall
            });
        }
        Ok(Self {
            origin,
            with,
            time: USUAL_TIME,
        })
    }

    /// The places where one change of some kind would do.
    pub fn single_mends(&self, change: Change, control: &Control) -> Result<Vec<Site>, Cancelled> {
        let offers = self.offers(&self.edits_of(change), 1, control)?;
        Ok(offers.into_iter().flat_map(|offer| offer.changed).collect())
    }

    fn edits_of(&self, change: Change) -> Vec<(Change, Cell)> {
        let places = change.map_size(self.origin.level.board.size()).cells();
        let is_possible = |&at: &Cell| self.origin.level.changed(change, at).is_some();
        places.filter(is_possible).map(|at| (change, at)).collect()
    }

    fn edits(&self) -> Vec<(Change, Cell)> {
        let changes = self.with.iter().flat_map(|&part| match part {
            Part::Arrow => Direction::ALL.map(Change::Arrow).into(),
            Part::Key => [part, Part::Gate, Part::OpenGate].map(Change::Part).into(),
            _ => vec![Change::Part(part)],
        });
        changes.flat_map(|change| self.edits_of(change)).collect()
    }

    /// All that one or two of some edits give.
    fn offers(
        &self,
        edits: &[(Change, Cell)],
        count: usize,
        control: &Control,
    ) -> Result<Vec<Offer>, Cancelled> {
        let beginning_with = |(index, &(change, at)): (usize, &(Change, Cell))| {
            control.check()?;
            let Some(once) = self.origin.level.changed(change, at) else {
                return Ok(Vec::new());
            };
            let levels = if count == 1 {
                vec![once]
            } else {
                edits[..index]
                    .iter()
                    .filter_map(|&(change, at)| once.changed(change, at))
                    .collect()
            };
            levels
                .into_iter()
                .filter_map(|level| self.offer(level, control).transpose())
                .collect()
        };
        let offers: Result<Vec<Vec<_>>, _> =
            edits.par_iter().enumerate().map(beginning_with).collect();
        Ok(offers?.concat())
    }

    /// `None` unless the line is the level's only way, and no locked cell has changed.
    fn offer(&self, level: Level, control: &Control) -> Result<Option<Offer>, Cancelled> {
        let Some(rules) = level.rules() else {
            return Ok(None);
        };
        let (criteria, search) = (
            Criterion::only_way(&self.origin.pinned),
            &mut ForwardSearch::default(),
        );
        let control = &control.part();
        let mut trial = Trial::new(Form::Rules(&rules), &criteria, search, control);
        if !trial.meets_all(&criteria)? {
            return Ok(None);
        }
        let changed = Site::changes(&self.origin.level.board, &level.board);
        let is_locked = |site: &Site| match *site {
            Site::Cell(cell) => self.origin.locked.contains(cell),
            Site::Edge(edge) => edge
                .cells()
                .iter()
                .any(|&cell| self.origin.locked.contains(cell)),
        };
        let difficulty = trial.difficulty()?.unwrap_or_default();
        Ok((!changed.iter().any(is_locked)).then_some(Offer {
            level,
            changed,
            difficulty,
        }))
    }

    /// The level that some rules stand for, with every change put back that the line does not need.
    fn pruned(
        &self,
        mut rules: LevelRules,
        origin: &LevelRules,
        control: &Control,
    ) -> Result<Level, Cancelled> {
        let criteria = Criterion::only_way(&self.origin.pinned);
        let level = |rules: &LevelRules| self.origin.level.with_board(rules.level().board);
        loop {
            let sites = changes::differences(origin, &rules);
            for &site in &sites {
                let mut fewer = rules.clone();
                if changes::undo(&mut fewer, origin, site)
                    && criteria::are_met(&criteria, &level(&fewer), control)?
                {
                    rules = fewer;
                }
            }
            if changes::differences(origin, &rules) == sites {
                return Ok(level(&rules));
            }
        }
    }

    fn shortfall(&self, nearest: &LevelRules, control: &Control) -> Result<String, Cancelled> {
        let start = self
            .origin
            .level
            .with_board(nearest.level().board)
            .try_solve(Extent::Whole, control)?;
        let judged = start
            .ok()
            .map(|start| Intended::of(&self.origin.pinned, &start, control));
        Ok(judged
            .transpose()?
            .flatten()
            .map_or("It is too large to solve.".into(), |line| {
                let reason = line
                    .reason()
                    .map_or(String::new(), |reason| format!(" {reason}"));
                format!(
                    "On the best board that was found, the line is {}.{reason}",
                    line.verdict()
                )
            }))
    }
}

/// Stops as soon as it has a level, or when its time is up.
pub fn build(order: &Order, control: &Control) -> Result<Built, Cancelled> {
    let started = Instant::now();
    let deadline = started.checked_add(order.time);
    let edits = order.edits();
    let mut offers = Vec::from_iter(order.offer(order.origin.level.clone(), control)?);
    for count in [1, 2] {
        if offers.is_empty() && (count == 1 || edits.len() <= MOST_PAIRED) {
            offers = control
                .until(deadline, |control| order.offers(&edits, count, control))
                .unwrap_or_default();
        }
    }

    let request = &Request {
        with: order.with.clone(),
        ..Request::harder(order.origin.clone(), 0)
    };
    let changes = &Changes {
        request,
        origin: Some(LevelRules::of(&order.origin.level)),
        moves_pieces: false,
        ice: CellSet::empty(request.size),
    };
    let origin = &LevelRules::of(&order.origin.level);
    let mut nearest = (f32::INFINITY, origin.clone());
    for round in 0.. {
        control.report(
            started.elapsed().as_millis() as usize,
            order.time.as_millis() as usize,
        )?;
        let is_late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if !offers.is_empty() || is_late || control.is_wrapping_up() {
            break;
        }
        let attempt = |number| {
            let attempt = &mut Attempt::new(request, number, deadline, control);
            let mut nearest = (f32::INFINITY, origin.clone());
            let search = LineSearch {
                stops: &order.origin.pinned,
                origin,
                changes,
                forward: ForwardSearch::default(),
                nearest: &mut nearest,
            };
            let plan = Plan {
                aim: 1,
                length: Length::Steps(STEPS << round.min(4)),
                polishing: STEPS / 4,
            };
            let found = anneal(search, changes.first_board(&mut attempt.rng), plan, attempt)?;
            let level = found
                .map(|rules| order.pruned(rules, origin, &attempt.control))
                .transpose()?;
            let offer = level.map(|level| order.offer(level, control)).transpose()?;
            Ok((offer.flatten(), nearest))
        };
        let numbers = round * ATTEMPTS_PER_ROUND..(round + 1) * ATTEMPTS_PER_ROUND;
        let ends: Result<Vec<_>, Cancelled> = numbers
            .into_par_iter()
            .with_max_len(1)
            .map(attempt)
            .collect();
        for (offer, near) in ends? {
            offers.extend(offer);
            if near.0 < nearest.0 {
                nearest = near;
            }
        }
    }

    if offers.is_empty() {
        return Ok(Err(order.shortfall(&nearest.1, control)?));
    }
    offers.sort_by_cached_key(|offer| {
        let clutter = quality::clutter(&LevelRules::of(&offer.level).terrain, &changes.ice, None);
        (
            offer.changed.len(),
            Reverse(offer.difficulty.whole()),
            (clutter * 10.0) as u32,
            offer.level.board.rows(),
        )
    });
    let mut different: Vec<Offer> = Vec::new();
    for offer in offers {
        if different.len() < MOST_OFFERS
            && different.iter().all(|other| other.changed != offer.changed)
        {
            different.push(offer);
        }
    }
    Ok(Ok(different))
}

struct LineSearch<'a> {
    stops: &'a [Cell],
    origin: &'a LevelRules,
    changes: &'a Changes<'a>,
    forward: ForwardSearch,
    /// The least fault so far, and its board.
    nearest: &'a mut (f32, LevelRules),
}

impl LineSearch<'_> {
    /// How far the line is from the only way. First it must win, then be shortest, and then have no rival.
    fn fault(&mut self, rules: &LevelRules, control: &Control) -> Result<f32, Cancelled> {
        let missteps = rules.missteps(self.stops);
        if missteps > 0 {
            return Ok(2.0 + 0.4 * missteps as f32);
        }
        let mut trial = Trial::new(Form::Rules(rules), &[], &mut self.forward, control);
        let length = self.stops.len() as f32;
        let saved = length - trial.moves_to_win()?.unwrap_or(0) as f32;
        if saved > 0.0 {
            return Ok(1.0 + 1.2 * saved / length);
        }
        let plans = trial
            .measures()?
            .map_or(u64::MAX, |measures| measures.plans);
        Ok(1.0 - 1.0 / (1.0 + (plans as f32).log2()))
    }
}

impl Search for LineSearch<'_> {
    type Board = LevelRules;

    fn propose(&mut self, rules: &mut LevelRules, attempt: &mut Attempt) -> bool {
        self.changes.make(rules, &mut attempt.rng)
    }

    fn score(
        &mut self,
        rules: &mut LevelRules,
        _least: f32,
        best: Option<Rank>,
        attempt: &Attempt,
    ) -> Result<Verdict<LevelRules>, Cancelled> {
        let fault = self.fault(rules, &attempt.control)?;
        if fault < self.nearest.0 {
            *self.nearest = (fault, rules.clone());
        }
        let count = changes::count(self.origin, rules) as f32;
        let rank = Rank {
            reach: 1,
            polish: -count,
        };
        Ok(Verdict {
            score: -fault - CHANGE * count,
            find: (fault == 0.0 && Some(rank) > best).then(|| (rank, rules.clone())),
        })
    }

    fn heat(&self, _score: f32, progress: f32) -> f32 {
        0.16 - 0.1 * progress
    }
}
