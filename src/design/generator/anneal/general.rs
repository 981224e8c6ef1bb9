//! The search for a board with any parts, cats and cheeses.
//!
//! It knows a part only as something that lies in a cell or on an edge, so one search serves them all.

pub mod changes;

use std::time::Duration;

use rand::RngExt;

use self::changes::Changes;
use super::{Length, Plan, RECORD, Rank, Search, Verdict, WORTHLESS, anneal};
use crate::base::control::{Cancelled, Control};
use crate::base::limits;
use crate::board::parts::Part;
use crate::design::criteria::{self, Criterion, Form, Trial};
use crate::design::generator::{ATTEMPTS_PER_ROUND, Attempt, Goal, Request, quality};
use crate::games::level::Level;
use crate::games::level::forward_search::ForwardSearch;
use crate::games::level::rules::LevelRules;
use crate::games::level::state::GONE;
use crate::solver::error::unless_too_large;

/// What a board is measured by, and how much of that is wanted.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Moves(u32),
    Hardness(u32),
}

impl Aim {
    fn of(attempt: &mut Attempt) -> Self {
        let request = attempt.request;
        if request.goal == Goal::Longest {
            Self::Moves(RECORD)
        } else if request.goal == Goal::Hardest {
            Self::Hardness(RECORD)
        } else if request.counts_difficulty() && request.min_plies <= 1 && !request.is_by_hardness()
        {
            // With no figure asked for, a set runs over what suits its size.
            let side = u32::from(request.size.longer_side()).min(10);
            Self::Hardness(attempt.rng.random_range(side.div_ceil(2)..=2 * side))
        } else if request.is_by_hardness() {
            // Half of the attempts aim higher, so that a set is not all of one kind.
            let more = request.origin.is_none() && attempt.number % 4 > 1;
            Self::Hardness(
                attempt
                    .aim
                    .unwrap_or(request.min_hardness + u32::from(more)),
            )
        } else {
            let least = request
                .kind
                .facts()
                .moves_in(request.min_plies)
                .max(request.size.longer_side().into());
            Self::Moves(least.saturating_add(attempt.rng.random_range(0..8)))
        }
    }

    fn figure(self) -> u32 {
        let (Self::Moves(figure) | Self::Hardness(figure)) = self;
        figure
    }

    /// A board's figure, and what that adds to its score.
    fn measure(
        self,
        trial: &mut Trial,
        moves: u32,
        request: &Request,
    ) -> Result<(u32, f32), Cancelled> {
        let nearness = |figure: u32, weight: f32| {
            if request.goal.is_a_record() {
                figure as f32
            } else {
                -weight * self.figure().abs_diff(figure) as f32
            }
        };
        if let Self::Moves(_) = self {
            return Ok((moves, nearness(moves, MOVE)));
        }
        if request.counts_difficulty() {
            let difficulty = trial.difficulty()?.unwrap_or_default();
            let points = difficulty.points() as f32;
            // Any figure that rounds to the aim is as good as another.
            let miss = ((points - self.figure() as f32).abs() - 0.45).max(0.0);
            let score = if request.goal.is_a_record() {
                points
            } else {
                -POINT * miss
            };
            return Ok((difficulty.whole(), score));
        }
        let surprises = trial.surprises()?.unwrap_or(0);
        // Length leads towards a first surprise, but beyond a few moves for each it is only a chore.
        let enough = (4 + 3 * surprises).max(request.kind.facts().moves_in(request.min_plies));
        let length = 0.06 * moves.min(enough) as f32 - 0.03 * moves.saturating_sub(enough) as f32;
        Ok((surprises, nearness(surprises, 1.0) + length))
    }
}

/// For a board of 36 cells. Larger ones get fewer.
const STEPS: usize = 12_000;
/// The steps that follow once the aim is reached, to find a neater board.
const POLISHING: usize = 1500;
/// Until there is a board that the mouse wins, the search starts afresh after so many steps.
const STEPS_WITHOUT_A_WIN: u32 = 32;
/// Solving so many positions counts as a step.
const POSITIONS_IN_A_STEP: usize = 400;
/// A new board with crates is given up past so many moves. It is too open to be a good one, and slow to solve.
const MOST_MOVES_AMONG_CRATES: usize = 150_000;

// What each is worth, beside a surprise.
const CRITERION: f32 = 0.7;
const MOVE: f32 = 0.4;
const POINT: f32 = 0.5;
const CHANGE: f32 = 0.22;
const CLUTTER: f32 = 0.035;

struct GeneralSearch<'a> {
    goal: Goal,
    aim: Aim,
    criteria: Vec<Criterion>,
    changes: &'a Changes<'a>,
    forward: ForwardSearch,
    /// The steps so far, until there is a board that the mouse wins.
    fruitless: Option<u32>,
    /// That were solved so far.
    positions: usize,
}

impl GeneralSearch<'_> {
    /// In a search for the longest, a lone cheese is put where it takes the most moves, which costs no more than
    /// looking for it. Returns those moves.
    fn place_cheese(
        &mut self,
        rules: &mut LevelRules,
        control: &Control,
    ) -> Result<Option<u32>, Cancelled> {
        if self.goal != Goal::Longest
            || rules.plates.count > 0
            || rules.cheeses.len() != 1
            || !ForwardSearch::suits(rules)
        {
            return Ok(None);
        }
        rules.cheeses[0] = GONE;
        let is_free =
            |place| !rules.start.cats.contains(&place) && !rules.terrain[place].is(Part::Key);
        let farthest = self.forward.farthest_place(rules, is_free, control);
        let Some((place, moves)) = unless_too_large(farthest)?.flatten() else {
            return Ok(None);
        };
        rules.cheeses[0] = place;
        Ok(Some(moves))
    }

    /// Zero at best.
    fn looks(&self, rules: &LevelRules) -> f32 {
        match &self.changes.origin {
            Some(origin) => -CHANGE * changes::count(origin, rules) as f32,
            None if self.goal == Goal::Longest => 0.0,
            None => {
                -CLUTTER
                    * quality::clutter(&rules.terrain, &self.changes.ice, self.changes.request.look)
            }
        }
    }
}

/// What a board with a win of so many moves loses if it fails a criterion.
fn worth(criterion: &Criterion, goal: Goal, moves: u32) -> f32 {
    match criterion {
        // The aim leads to these already.
        Criterion::LeastMoves(_) | Criterion::LeastSurprises(_) | Criterion::LeastDifficulty(_) => {
            0.0
        }
        // A search hardly finds its way back to a pinned line.
        Criterion::Allows(_) | Criterion::Moves(_) => 5.0 * CRITERION,
        Criterion::Matters(_) if goal == Goal::Longest => 0.1 * moves as f32,
        _ => CRITERION,
    }
}

impl Search for GeneralSearch<'_> {
    type Board = LevelRules;

    fn propose(&mut self, rules: &mut LevelRules, attempt: &mut Attempt) -> bool {
        if let Some(steps) = &mut self.fruitless {
            *steps += 1;
            if *steps % STEPS_WITHOUT_A_WIN == 0 || rules.cheeses.contains(&GONE) {
                *rules = self.changes.first_board(&mut attempt.rng);
                return true;
            }
        }
        self.changes.make(rules, &mut attempt.rng)
    }

    fn score(
        &mut self,
        rules: &mut LevelRules,
        least: f32,
        best: Option<Rank>,
        attempt: &Attempt,
    ) -> Result<Verdict<LevelRules>, Cancelled> {
        let moves = self.place_cheese(rules, &attempt.control)?;
        if rules.cheeses.contains(&GONE) {
            return Ok(Verdict::without_find(WORTHLESS));
        }
        let looks = self.looks(rules);
        let trial = Trial::new(
            Form::Rules(rules),
            &self.criteria,
            &mut self.forward,
            &attempt.control,
        );
        let is_capped = self.changes.origin.is_none() && !rules.start.crates.is_empty();
        let mut trial = trial.won_in(moves).within(if is_capped {
            MOST_MOVES_AMONG_CRATES
        } else {
            limits::MOVES
        });
        let is_in_time = |&moves: &u32| {
            moves > 0
                && rules
                    .turn_limit
                    .is_none_or(|limit| 2 * moves - 1 <= limit.into())
        };
        let Some(moves) = trial.moves_to_win()?.filter(is_in_time) else {
            self.positions += trial.positions;
            return Ok(Verdict::without_find(WORTHLESS));
        };
        self.fruitless = None;

        let (reach, nearness) = self.aim.measure(&mut trial, moves, attempt.request)?;
        let (mut score, mut is_met) = (looks + nearness, true);
        for criterion in &self.criteria {
            if score >= least && !trial.meets(criterion)? {
                score -= worth(criterion, self.goal, moves);
                is_met = false;
            }
        }
        self.positions += trial.positions;
        let rank = Rank {
            reach: reach.min(self.aim.figure()),
            polish: score,
        };
        let is_exact = attempt.aim.is_none_or(|aim| reach <= aim);
        let is_find = is_met && is_exact && score >= least && Some(rank) > best;
        Ok(Verdict {
            score,
            find: is_find.then(|| (rank, rules.clone())),
        })
    }

    fn surcharge(&self) -> usize {
        self.positions / POSITIONS_IN_A_STEP
    }

    /// A long line hangs on every part, so a change that helps it on must first lose some of it.
    /// The figures are tuned on fenced boards from 6 × 6 to 8 × 9.
    fn heat(&self, score: f32, progress: f32) -> f32 {
        match self.goal {
            Goal::Longest => score.max(25.0).sqrt() * (0.4 - 0.29 * progress),
            Goal::Hardest => (0.03 * score).max(0.25) * (1.2 - 0.7 * progress),
            _ => 0.24 - 0.12 * progress,
        }
    }
}

pub fn search(attempt: &mut Attempt) -> Result<Option<Level>, Cancelled> {
    let request = attempt.request;

    let changes = &Changes {
        request,
        moves_pieces: true,
        origin: request
            .origin
            .as_ref()
            .map(|origin| LevelRules::of(&origin.level)),
        ice: changes::ice(request, &mut attempt.rng),
    };
    let aim = Aim::of(attempt);
    let first = changes.first_board(&mut attempt.rng);
    let mut criteria = request.criteria(first.cats.len(), attempt.is_decoy);
    // A record with one part and one cat needs both, so that is only checked at the end.
    if request.goal.is_a_record()
        && request.with.len() + first.cats.len() == 2
        && request.with != [Part::Key]
    {
        criteria.retain(|criterion| !matches!(criterion, Criterion::Matters(_)));
    }
    let search = GeneralSearch {
        goal: request.goal,
        aim,
        criteria,
        changes,
        forward: ForwardSearch::default(),
        fruitless: Some(0),
        positions: 0,
    };
    match anneal(search, first, plan(aim, attempt), attempt)? {
        Some(rules) if request.origin.is_some() => Ok(Some(rules.level())),
        Some(rules) => finished(&rules, attempt),
        None => Ok(None),
    }
}

fn plan(aim: Aim, attempt: &Attempt) -> Plan {
    let request = attempt.request;
    // A search for a record is split into rounds, and each cools fully in its own time.
    let share =
        rayon::current_num_threads().min(ATTEMPTS_PER_ROUND) as f32 / ATTEMPTS_PER_ROUND as f32;
    let span = request
        .record_time()
        .map(|time| time.min(Duration::from_secs(600)).mul_f32(share * 0.96));
    let scale = |steps: usize| (steps * 36 * 36 / request.size.area().max(36).pow(2)).max(40);
    let steps = scale(STEPS / if request.origin.is_some() { 3 } else { 1 })
        * attempt.effort.min(2) as usize;
    Plan {
        aim: aim.figure(),
        length: span.map_or(Length::Steps(steps), Length::Time),
        polishing: scale(POLISHING).min(steps / 2),
    }
}

/// With time enough for its win, and no idle part.
fn finished(rules: &LevelRules, attempt: &Attempt) -> Result<Option<Level>, Cancelled> {
    let Attempt {
        request, control, ..
    } = attempt;
    let mut level = rules.level();
    if level.is_chase() && request.turn_limit.is_none() {
        let search = &mut ForwardSearch::default();
        let moves = Trial::new(Form::Rules(rules), &[], search, control).moves_to_win()?;
        let plies = 2 * moves.unwrap_or(1);
        level.turn_limit = plies
            .next_multiple_of(1000)
            .min(limits::TURN_LIMIT.max.into()) as u16;
    }
    let mut criteria = Vec::from_iter(request.with.iter().copied().map(Criterion::Has));
    criteria.extend(request.criteria(rules.cats.len(), attempt.is_decoy));
    let walls = request
        .look
        .map(|look| look.walls(request.size).min(level.board.walls.len()));
    criteria.extend(walls.map(Criterion::LeastWalls));
    let neat = quality::neatened(&level, &criteria, attempt)?;
    Ok(criteria::are_met(&criteria, &neat, control)?.then_some(neat))
}
