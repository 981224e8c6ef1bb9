//! The search for a board with any parts, cats and cheeses.
//!
//! It knows a part only as something that lies in a cell or on an edge, so one search serves them all.

mod changes;

use super::{Length, Plan, Rank, Search, Verdict, WORTHLESS, anneal};
use std::time::Duration;

use rand::RngExt;

use crate::base::control::Cancelled;
use crate::base::limits;
use crate::board::parts::{Part, Tile};
use crate::design::generator::{ATTEMPTS_PER_ROUND, Attempt, Goal, quality};
use crate::games::Kind;
use crate::games::level::forward_search::ForwardSearch;
use crate::games::level::rules::LevelRules;
use crate::games::level::state::GONE;
use crate::games::level::surprises::LevelCounts;
use crate::games::level::table::LevelTable;
use crate::games::puzzle::Puzzle;
use crate::solver::error::unless_too_large;
use crate::solver::game::{Clock, Side, Value};
use crate::solver::rules::Rules;
use crate::solver::table::{Extent, Table};

/// What a board is measured by, and how much of that is wanted.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Moves(u32),
    Surprises(u32),
}

impl Aim {
    fn figure(self) -> u32 {
        let (Self::Moves(figure) | Self::Surprises(figure)) = self;
        figure
    }
}

/// For a board of 36 cells. Larger ones get fewer.
const STEPS: usize = 12_000;
/// The steps that follow once the aim is reached, to find a neater board.
const POLISHING: usize = 1500;
// What each is worth, beside a surprise.
const MATTERING: f32 = 0.7;
const CLUTTER: f32 = 0.035;
const CHANGE: f32 = 0.22;

struct GeneralSearch {
    goal: Goal,
    aim: Aim,
    origin: Option<LevelRules>,
    /// What the board is covered with where nothing else is: ice, or none for floor.
    ground: Option<Tile>,
    forward: ForwardSearch,
    /// The steps so far, until there is a board that the mouse wins.
    fruitless: Option<u32>,
}

impl GeneralSearch {
    fn first_board(&self, attempt: &mut Attempt) -> LevelRules {
        let bare = || changes::bare(attempt.request, self.ground, &mut attempt.rng);
        let mut rules = self.origin.clone().unwrap_or_else(bare);
        rules.has_gates |= attempt.request.with.contains(&Part::Key);
        rules
    }

    /// The mouse's win in its own moves, and the table if the request needs one. For a record, a lone cheese
    /// is put where it takes the longest, which costs no more than looking for it.
    fn solve(
        &mut self,
        rules: &mut LevelRules,
        attempt: &Attempt,
    ) -> Result<Option<(u32, Option<LevelTable>)>, Cancelled> {
        let Attempt {
            request, control, ..
        } = attempt;
        let mut moves = None;
        if self.aim == Aim::Moves(u32::MAX) && rules.cheeses.len() == 1 && !rules.has_clever_cat() {
            rules.cheeses[0] = GONE;
            let is_free =
                |place| !rules.start.cats.contains(&place) && !rules.terrain[place].is(Part::Key);
            let Some((place, most)) = self.forward.farthest_place(rules, is_free) else {
                return Ok(None);
            };
            rules.cheeses[0] = place;
            moves = Some(most);
        }
        let needs_table = request.unique || request.tricky || request.is_by_surprises();
        let mut table = None;
        if needs_table {
            let extent = if request.unique {
                Extent::Opening
            } else {
                Extent::Start
            };
            table = unless_too_large(LevelTable::solve(rules.clone().into(), extent, control))?;
            moves = table.as_ref().and_then(quality::moves_to_win);
        } else if moves.is_none() {
            moves = quality::shortest_win(rules, &mut self.forward, control)?;
        }
        let is_in_time = |moves: &u32| {
            rules
                .turn_limit
                .is_none_or(|limit| 2 * moves - 1 <= limit.into())
        };
        Ok(moves.filter(is_in_time).map(|moves| (moves, table)))
    }
}

impl Search for GeneralSearch {
    type Board = LevelRules;

    /// Until there is a board that the mouse wins, the search often starts afresh.
    fn propose(&mut self, rules: &mut LevelRules, attempt: &mut Attempt) -> bool {
        if let Some(steps) = &mut self.fruitless {
            *steps += 1;
            if *steps % 32 == 0 || rules.cheeses.contains(&GONE) {
                *rules = self.first_board(attempt);
                return true;
            }
        }
        changes::make(
            rules,
            attempt.request,
            self.origin.as_ref(),
            self.ground,
            &mut attempt.rng,
        )
    }

    /// The dear tests come last.
    fn score(
        &mut self,
        rules: &mut LevelRules,
        least: f32,
        best: Option<Rank>,
        attempt: &Attempt,
    ) -> Result<Verdict<LevelRules>, Cancelled> {
        let Attempt {
            request, control, ..
        } = attempt;
        let Some((moves, table)) = self.solve(rules, attempt)? else {
            return Ok(Verdict::without_find(WORTHLESS));
        };
        self.fruitless = None;
        let is_record = request.goal.is_a_record();
        let least_moves = rules.game().moves_in(request.min_plies);
        let mut is_met = moves >= least_moves;
        let mut score = match &self.origin {
            Some(origin) => -CHANGE * changes::count(origin, rules) as f32,
            None if request.goal == Goal::Longest => 0.0,
            None => -CLUTTER * quality::clutter(&rules.terrain, self.ground),
        };
        let counts = table
            .as_ref()
            .filter(|_| request.is_by_surprises())
            .map(|table| LevelCounts::new(table, control))
            .transpose()?;
        let surprises = counts
            .flatten()
            .and_then(|counts| counts.of(rules.start))
            .map_or(0, |need| need.surprises);
        let reach = match self.aim {
            Aim::Moves(aim) => {
                score += if is_record {
                    moves as f32
                } else {
                    -0.4 * aim.abs_diff(moves) as f32
                };
                is_met &= surprises >= request.min_surprises;
                moves
            }
            Aim::Surprises(aim) => {
                score += if is_record {
                    surprises as f32
                } else {
                    -(aim.abs_diff(surprises) as f32)
                };
                // Length leads towards a first surprise, but beyond a few moves for each it is only a chore.
                let enough = (4 + 3 * surprises).max(least_moves);
                score +=
                    0.06 * moves.min(enough) as f32 - 0.03 * moves.saturating_sub(enough) as f32;
                surprises
            }
        };
        if let Some(table) = &table {
            let is_too_plain =
                request.tricky && is_straightforward(table, moves, &mut self.forward);
            let faults = [request.unique && winning_moves(table) != 1, is_too_plain]
                .into_iter()
                .filter(|&is_fault| is_fault)
                .count();
            score -= MATTERING * faults as f32;
            is_met &= faults == 0;
        }
        if score < least {
            return Ok(Verdict::without_find(score));
        }
        // A record with one part and one cat needs both, and is only checked at the end.
        if self.origin.is_none()
            && !(is_record
                && request.with.len() + rules.cats.len() == 2
                && request.with != [Part::Key])
        {
            let worth = if request.goal == Goal::Longest {
                0.1 * moves as f32
            } else {
                MATTERING
            };
            for less in quality::with_one_thing_less(rules, &request.with) {
                if score >= least
                    && quality::shortest_win(&less, &mut self.forward, control)? == Some(moves)
                {
                    score -= worth;
                    is_met = false;
                }
            }
        }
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

/// How many first moves win in time, or in a maze keep to a shortest way.
fn winning_moves(table: &LevelTable) -> u32 {
    let rules = table.rules();
    let (clock, best) = (Clock::new(rules.turn_limit), table.value(rules.start, 0));
    let mut count = 0;
    rules.for_each_move(rules.start, |play| {
        let value = clock.value(table.value(rules.play(rules.start, play), 1), 1);
        let is_short_enough = !rules.game().only_shortest_wins || value.a_ply_earlier() == best;
        count += u32::from(matches!(value, Value::Wins(Side::First, _)) && is_short_enough);
    });
    count
}

/// Whether the cats cost the mouse no move, or in a maze whether it needs no detour.
fn is_straightforward(table: &LevelTable, moves: u32, search: &mut ForwardSearch) -> bool {
    let (rules, terrain) = (table.rules(), &table.rules().terrain);
    if rules.cats.is_empty() {
        let steps = rules.cheeses.iter().map(|&cheese| {
            terrain[cheese]
                .cell
                .steps_from(terrain[rules.start.mouse].cell)
        });
        return steps.max() >= Some(moves);
    }
    search.shortest_win(&rules.without_cats()) == Some(moves)
}

pub fn search(attempt: &mut Attempt) -> Result<Option<Puzzle>, Cancelled> {
    let request = attempt.request;
    let origin = request
        .origin
        .as_ref()
        .map(|origin| LevelRules::of(&origin.level));
    let is_rink = request.kind == Kind::Maze
        && origin.is_none()
        && request.with.contains(&Part::Ice)
        && attempt.rng.random_bool(0.7);
    let ground = Part::Ice.tiles().next().filter(|_| is_rink);
    let aim = match request.goal {
        Goal::Longest => Aim::Moves(u32::MAX),
        Goal::Hardest => Aim::Surprises(u32::MAX),
        _ if request.is_by_surprises() => Aim::Surprises(attempt.aim.unwrap_or(
            request.min_surprises + u32::from(origin.is_none() && attempt.number % 4 > 1),
        )),
        _ => Aim::Moves(
            request
                .kind
                .facts()
                .moves_in(request.min_plies)
                .max(request.size.longer_side().into())
                .saturating_add(attempt.rng.random_range(0..8)),
        ),
    };
    let search = GeneralSearch {
        goal: request.goal,
        aim,
        origin,
        ground,
        forward: ForwardSearch::default(),
        fruitless: Some(0),
    };

    // A search for a record is split into rounds, and each cools fully in its own time.
    let share =
        rayon::current_num_threads().min(ATTEMPTS_PER_ROUND) as f32 / ATTEMPTS_PER_ROUND as f32;
    let span = request
        .time()
        .filter(|_| request.goal.is_a_record())
        .map(|time| time.min(Duration::from_secs(600)).mul_f32(share * 0.96));
    let scale = |steps: usize| (steps * 36 * 36 / request.size.area().max(36).pow(2)).max(40);
    let steps = scale(STEPS / if request.origin.is_some() { 3 } else { 1 })
        * attempt.effort.min(2) as usize;
    let plan = Plan {
        aim: aim.figure(),
        length: span.map_or(Length::Steps(steps), Length::Time),
        polishing: scale(POLISHING).min(steps / 2),
    };
    let first = search.first_board(attempt);
    match anneal(search, first, plan, attempt)? {
        Some(rules) => finished(&rules, is_rink, attempt),
        None => Ok(None),
    }
}

fn finished(
    rules: &LevelRules,
    is_rink: bool,
    attempt: &Attempt,
) -> Result<Option<Puzzle>, Cancelled> {
    let Attempt {
        request, control, ..
    } = attempt;
    let mut puzzle = Puzzle::from(rules.level());
    if request.origin.is_some() {
        return Ok(Some(puzzle));
    }
    if let (Puzzle::Chase(chase), None) = (&mut puzzle, request.turn_limit) {
        let plies =
            2 * quality::shortest_win(rules, &mut ForwardSearch::default(), control)?.unwrap_or(1);
        chase.level.turn_limit = plies
            .next_multiple_of(1000)
            .min(limits::TURN_LIMIT.max.into()) as u16;
    }
    let matters = |puzzle: &Puzzle| {
        let has_all = puzzle
            .board()
            .is_some_and(|board| request.with.iter().all(|&part| board.has(part)));
        Ok(has_all && quality::all_matters(puzzle, control)?)
    };
    // Taking idle ice away would leave a rink in patches.
    let ice = |puzzle: &Puzzle| {
        puzzle.board().map(|board| {
            board
                .tiles
                .values()
                .filter(|tile| tile.part == Part::Ice)
                .count()
        })
    };
    let may_be_less = |less: &Puzzle| Ok((!is_rink || ice(less) == ice(&puzzle)) && matters(less)?);
    if request.size.area() <= quality::MOST_NEATENED {
        puzzle = quality::neatened(&puzzle, request.symmetric, may_be_less, attempt)?;
    }
    Ok(matters(&puzzle)?.then_some(puzzle))
}
