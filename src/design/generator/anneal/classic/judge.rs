//! What the search for a chase climbs: length, surprises, or nearness to a board that it changes.
//!
//! One solve values every placing of the mouse and the cat, so those are not searched for: a board
//! scores as the best start that it has.

use crate::base::control::Cancelled;
use crate::base::grid::{Cell, Distances};
use crate::board::ideas::Idea;
use crate::design::generator::anneal::{Rank, Verdict};
use crate::design::generator::{Attempt, Origin};
use crate::explain::difficulty::Rating;
use crate::games::chase::surprises::{HardestStarts, of_start};
use crate::games::chase::{Arena, ClassicTable, State};
use crate::games::level::Level;
use crate::solver::game::{Clock, Side, Value};
use crate::solver::rules::Rules;
use crate::solver::table::{Extent, Node, Table};

/// A board is judged by this many of its best starts.
const STARTS_TRIED: usize = 64;
/// The plies that an attempt gives for a board that shows its idea.
const WORTH_OF_IDEA: f32 = 5.0;

#[derive(Clone, Copy)]
pub enum Judge<'a> {
    Length { aim: u32 },
    Surprises { aim: u32, idea: Option<Idea> },
    Changes { aim: u32, origin: &'a Origin },
}

impl Judge<'_> {
    pub fn aim(self) -> u32 {
        let (Self::Length { aim } | Self::Surprises { aim, .. } | Self::Changes { aim, .. }) = self;
        aim
    }

    /// A start need not be looked for on a board that falls short of `best`.
    pub(super) fn judge(
        self,
        arena: &Arena,
        best: Option<Rank>,
        attempt: &Attempt,
    ) -> Result<Verdict<Arena>, Cancelled> {
        match self {
            Self::Length { aim } => by_length(arena, aim, attempt),
            Self::Surprises { aim, idea } => by_surprises(arena, aim, idea, best, attempt),
            Self::Changes { aim, origin } => by_changes(arena, aim, origin, attempt),
        }
    }
}

fn solve(arena: &Arena, attempt: &Attempt) -> Result<ClassicTable, Cancelled> {
    ClassicTable::new(arena.clone().into(), Extent::FirstWins, &attempt.control)
}

fn starting(arena: &Arena, State { mouse, cat, .. }: State) -> Arena {
    Arena {
        mouse,
        cat,
        ..arena.clone()
    }
}

fn plies_of_win(table: &ClassicTable, state: State, ply: u32) -> Option<u32> {
    match Clock::new(table.rules().turn_limit()).value(table.value(state, ply), ply) {
        Value::Wins(Side::First, plies) => Some(plies),
        _ => None,
    }
}

/// Whether a start that the mouse wins has a cat that takes part, and is as unique as was asked.
fn will_do(table: &ClassicTable, start: State, attempt: &Attempt) -> bool {
    let winning_moves = || {
        let node = Node {
            table,
            state: start,
            ply: 0,
            clock: Clock::new(table.rules().turn_limit()),
        };
        node.count_winning_moves()
    };
    (attempt.request.origin.is_some() || table.is_joined_to_cheese(start.cat))
        && (!attempt.request.unique || winning_moves() == 1)
}

fn by_length(arena: &Arena, aim: u32, attempt: &Attempt) -> Result<Verdict<Arena>, Cancelled> {
    let table = solve(arena, attempt)?;
    let (jump, control) = (arena.rules.mouse_jump, &attempt.control);
    let search = || Distances::search(&arena.walls, [arena.cheese], jump, control);
    let alone = attempt.request.tricky.then(search).transpose()?;
    let qualifies = |&(start, plies): &(State, u32)| {
        let is_tricky = |alone: &Distances| {
            alone
                .get(start.mouse)
                .is_some_and(|moves| plies.div_ceil(2) > moves)
        };
        alone.as_ref().is_none_or(is_tricky) && will_do(&table, start, attempt)
    };
    // A win far beyond the aim would crowd the easy end of the set out.
    let mut starts = table
        .winning_starts(aim.saturating_add(3))
        .take(STARTS_TRIED)
        .peekable();
    let longest = starts.peek().map_or(0, |&(_, plies)| plies);
    let at_once = (longest == 0)
        .then(|| wins_at_once(arena))
        .into_iter()
        .flatten();
    Ok(match starts.chain(at_once).find(qualifies) {
        Some((start, plies)) => {
            let rank = Rank {
                reach: plies.min(aim),
                polish: start.mouse.steps_from(arena.cheese) as f32,
            };
            Verdict {
                score: plies as f32,
                find: Some((rank, starting(arena, start))),
            }
        }
        // Long wins that do not qualify count a little, as they lead to some that do.
        None => Verdict::without_find(longest as f32 / 4.0),
    })
}

/// For a board too small for any longer win. The farthest mouse comes first.
fn wins_at_once(arena: &Arena) -> impl Iterator<Item = (State, u32)> {
    let mut mice = Vec::new();
    arena
        .walls
        .for_each_in_reach(arena.cheese, arena.rules.mouse_jump, |cell| mice.push(cell));
    mice.sort_by_key(|mouse| mouse.steps_from(arena.cheese));
    let with_cats = move |mouse| {
        let cats =
            arena.walls.size().cells().filter(move |&cat| {
                !arena.walls.contains(cat) && cat != mouse && cat != arena.cheese
            });
        let mover = Side::First;
        cats.map(move |cat| (State { mouse, cat, mover }, 1))
    };
    mice.into_iter()
        .rev()
        .flat_map(with_cats)
        .take(STARTS_TRIED)
}

fn by_surprises(
    arena: &Arena,
    aim: u32,
    idea: Option<Idea>,
    best: Option<Rank>,
    attempt: &Attempt,
) -> Result<Verdict<Arena>, Cancelled> {
    let starts = HardestStarts::new(arena, aim, &attempt.control)?;
    // Many starts at the top, won over many rounds, are the likeliest to lead to one that is harder.
    let promise = 0.1 * (starts.len() as f32 + 1.0).ln() + 0.03 * starts.rounds as f32;
    let mut verdict = Verdict::without_find(starts.surprises as f32 + promise.min(0.95));
    if best.is_some_and(|best| starts.surprises < best.reach) {
        return Ok(verdict);
    }
    let table = solve(arena, attempt)?;
    // With no surprise to find, a puzzle should at least take a few moves.
    let least = attempt.request.min_plies.max(if aim == 0 { 5 } else { 1 });
    let wins = starts
        .iter()
        .filter_map(|start| Some((plies_of_win(&table, start, 0)?, start)));
    let wins = wins.filter(|&(plies, start)| plies >= least && will_do(&table, start, attempt));
    let Some((plies, start)) = wins.take(STARTS_TRIED).min_by_key(|&(plies, _)| plies) else {
        return Ok(verdict);
    };
    let arena = starting(arena, start);
    let walls = &arena.walls;
    let touches = |&wall: &Cell| walls.size().neighbours(wall).any(|it| walls.contains(it));
    let loose = walls.iter().filter(|wall| !touches(wall));
    let mut polish = -(plies as f32) - arena.walls.len() as f32 / 4.0 - 1.5 * loose.count() as f32;
    if starts.surprises == aim {
        let may_be_best =
            best.is_none_or(|best| best.reach < aim || polish + WORTH_OF_IDEA > best.polish);
        if may_be_best && let Some(idea) = idea {
            let rating = Rating::of_puzzle(&Level::from(arena.clone()).into(), &attempt.control)?;
            polish += if rating.is_some_and(|rating| rating.ideas.contains(&idea)) {
                WORTH_OF_IDEA
            } else {
                0.0
            };
        }
        // Far above any board that falls short, so that the search stays here and polishes.
        verdict.score = 1e4 + polish / 6.0;
    }
    let reach = starts.surprises;
    let find = Some((Rank { reach, polish }, arena));
    Ok(Verdict { find, ..verdict })
}

fn by_changes(
    arena: &Arena,
    aim: u32,
    origin: &Origin,
    attempt: &Attempt,
) -> Result<Verdict<Arena>, Cancelled> {
    let locked = &origin.locked;
    let old = &origin
        .level
        .arena()
        .expect("the origin of a classic search is classic");
    let changes = |arena: &Arena| {
        let contents = |arena: &Arena, cell| {
            (
                arena.walls.contains(cell),
                [arena.mouse, arena.cat, arena.cheese].map(|piece| piece == cell),
            )
        };
        old.walls
            .size()
            .cells()
            .filter(|&cell| contents(old, cell) != contents(arena, cell))
            .count() as f32
    };
    let may_move =
        |from: Cell, to: Cell| from == to || !locked.contains(from) && !locked.contains(to);
    let (starts, table) = (
        HardestStarts::new(arena, aim, &attempt.control)?,
        solve(arena, attempt)?,
    );
    let allowed = starts
        .iter()
        .filter(|start| may_move(old.mouse, start.mouse) && may_move(old.cat, start.cat));
    // The pieces may stay where they are even if that needs more than the aim.
    let is_clear = [old.mouse, old.cat]
        .iter()
        .all(|&cell| !arena.walls.contains(cell) && cell != arena.cheese);
    let reaches_aim =
        starts.surprises == aim && is_clear && of_start(arena, &attempt.control)? >= Some(aim);
    let wins = allowed
        .chain(reaches_aim.then(|| old.start()))
        .filter_map(|start| Some((start, plies_of_win(&table, start, 0)?)));
    let moved = |start: State| u8::from(start.mouse != old.mouse) + u8::from(start.cat != old.cat);
    let wins =
        wins.filter(|&(start, _)| starts.surprises == aim && will_do(&table, start, attempt));
    let nearest = wins.min_by_key(|&(start, plies)| (moved(start), plies));
    let Some((start, plies)) = nearest else {
        // As if both pieces had to move, which changes four cells.
        return Ok(Verdict::without_find(
            starts.surprises as f32 - (changes(arena) + 5.0) / 3.0,
        ));
    };
    let arena = starting(arena, start);
    let polish = -changes(&arena) - plies as f32 / 1000.0;
    Ok(Verdict {
        score: aim as f32 + polish / 3.0,
        find: Some((Rank { reach: aim, polish }, arena)),
    })
}
