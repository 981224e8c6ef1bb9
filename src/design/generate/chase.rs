//! Searches for a chase by simulated annealing on the walls and the cheese.
//!
//! One solve values every placing of the mouse and the cat, so those are not searched for: a board
//! scores as the best start that it has.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Attempt;
use crate::control::Cancelled;
use crate::design::quality::{is_tricky, moves_with_no_cat};
use crate::game::Side;
use crate::games::chase::{Arena, Chase, ChaseTable, RuleSet, State};
use crate::grid::{Cell, CellSet, Distances, Size};
use crate::limits;
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use crate::table::{Extent, Table};

/// Cat's and mouse's jumps that make good puzzles, the best more than once.
const JUMPS: [(u16, u16); 6] = [(1, 2), (1, 2), (1, 2), (2, 3), (1, 3), (2, 2)];
/// Jumps that make long ones.
const LONG_JUMPS: [(u16, u16); 1] = [(1, 1)];
/// The changes tried on a board of one tile at the least effort. Larger boards get fewer.
const STEPS: usize = 2500;
const STEPS_FOR_LONGEST: usize = 60_000;
/// A board is judged by this many of its longest wins.
const STARTS_TRIED: usize = 64;
const CHEESES_TRIED: usize = 4;

#[derive(Clone)]
struct Scored {
    /// With the mouse and the cat on the best start, if there is one.
    arena: Arena,
    /// The length from the best start that is as unique and tricky as was asked.
    plies: Option<u32>,
    /// What the search climbs. Long wins that do not qualify count a little, as they lead to some that do.
    score: f32,
}

pub(super) fn search(attempt: &mut Attempt) -> Result<Option<Puzzle>, Cancelled> {
    let request = attempt.request;
    let first = request
        .origin
        .as_ref()
        .map_or_else(|| random_arena(attempt), |origin| Ok(origin.arena.clone()))?;
    let size = first.walls.size();
    // Attempts aim at different lengths, so that a set runs from easy to hard.
    let usual = if request.min_plies > 1 {
        request.min_plies
    } else {
        size.longer_side().into()
    };
    let aim = if request.longest {
        u32::MAX
    } else {
        usual.saturating_add(attempt.rng.random_range(0..12))
    };
    let tiles = usize::from(size.rows.div_ceil(8) * size.cols.div_ceil(8));
    let budget = if request.longest {
        STEPS_FOR_LONGEST
    } else {
        STEPS * attempt.effort as usize
    };
    let steps = (budget / (tiles * tiles)).max(2 * attempt.effort as usize);

    let mut current = judge(first, aim, attempt)?;
    let mut best = current.clone();
    for step in 0..steps {
        if best.plies >= Some(aim) || step % 16 == 0 && attempt.is_late() {
            break;
        }
        let next = judge(changed(&current.arena, attempt), aim, attempt)?;
        let heat = if request.longest {
            3.0 - 2.0 * step as f32 / steps as f32
        } else {
            1.0
        };
        if next.plies > best.plies {
            best = next.clone();
        }
        if attempt.rng.random::<f32>() < ((next.score - current.score) / heat).exp() {
            current = next;
        }
    }
    Ok(best.plies.map(|_| Chase::from(best.arena).into()))
}

fn random_cell(size: Size, attempt: &mut Attempt) -> Cell {
    Cell::new(
        attempt.rng.random_range(0..size.rows),
        attempt.rng.random_range(0..size.cols),
    )
}

fn random_arena(attempt: &mut Attempt) -> Result<Arena, Cancelled> {
    let (request, size) = (attempt.request, attempt.request.size);
    let choices: &[_] = if request.longest { &LONG_JUMPS } else { &JUMPS };
    let (cat_jump, mouse_jump) = choices
        .choose(&mut attempt.rng)
        .copied()
        .unwrap_or(JUMPS[0]);
    // Only a faster mouse can afford to be tricky.
    let lead = (mouse_jump - cat_jump).max(request.tricky.into());
    let cat_jump = request
        .cat_jump
        .or(request
            .mouse_jump
            .map(|mouse| mouse.saturating_sub(lead).max(1)))
        .unwrap_or(cat_jump);
    let rules = RuleSet {
        cat_jump,
        mouse_jump: request
            .mouse_jump
            .unwrap_or((cat_jump + lead).min(limits::MOUSE_JUMP.max)),
        turn_limit: request.turn_limit.unwrap_or(RuleSet::default().turn_limit),
    };
    let density = attempt.rng.random_range(0.1..0.3);
    let mut walls = CellSet::from_fn(size, |_| attempt.rng.random_bool(density));
    let cheese = roomy_cell(&walls, attempt)?;
    walls.set(cheese, false);
    Ok(Arena {
        walls,
        mouse: cheese,
        cat: cheese,
        cheese,
        rules,
    })
}

/// Of a few random cells, the one joined to the most floor. A cheese that is walled in allows only
/// short wins, and a large board gets too few changes to free it.
fn roomy_cell(walls: &CellSet, attempt: &mut Attempt) -> Result<Cell, Cancelled> {
    let mut roomiest = (0, Cell::new(0, 0));
    for _ in 0..CHEESES_TRIED {
        let cell = random_cell(walls.size(), attempt);
        let room = Distances::search(walls, [cell], 1, &attempt.control)?.reached();
        if room > roomiest.0 {
            roomiest = (room, cell);
        }
    }
    Ok(roomiest.1)
}

fn is_locked(cell: Cell, attempt: &Attempt) -> bool {
    attempt
        .request
        .origin
        .as_ref()
        .is_some_and(|origin| origin.locked.contains(cell))
}

/// The board with its cheese moved, a wall toggled or a wall slid to the next cell.
fn changed(arena: &Arena, attempt: &mut Attempt) -> Arena {
    let (mut arena, size) = (arena.clone(), arena.walls.size());
    let cell = random_cell(size, attempt);
    let neighbour = size.neighbours(cell).nth(attempt.rng.random_range(0..4));
    let roll = attempt.rng.random_range(0..10);
    if roll == 0 && !is_locked(cell, attempt) && !is_locked(arena.cheese, attempt) {
        arena.cheese = cell;
    } else {
        let cells = [Some(cell), neighbour.filter(|_| roll < 5)]
            .into_iter()
            .flatten();
        cells
            .filter(|&cell| !is_locked(cell, attempt))
            .for_each(|cell| arena.walls.toggle(cell));
    }
    arena.walls.set(arena.cheese, false);
    arena
}

fn judge(arena: Arena, aim: u32, attempt: &Attempt) -> Result<Scored, Cancelled> {
    let request = attempt.request;
    let table = ChaseTable::solve(arena.clone().into(), Extent::FirstWins, &attempt.control)?;
    let alone = request
        .tricky
        .then(|| moves_with_no_cat(&arena, &attempt.control))
        .transpose()?;
    let respects_locks = |start: &State| {
        let may_move = |from: Cell, to: Cell| {
            from == to || !is_locked(from, attempt) && !is_locked(to, attempt)
        };
        request.origin.as_ref().is_none_or(|origin| {
            may_move(origin.arena.mouse, start.mouse) && may_move(origin.arena.cat, start.cat)
        })
    };
    let qualifies = |&(start, plies): &(State, u32)| {
        alone
            .as_ref()
            .is_none_or(|alone| is_tricky(plies, alone.get(start.mouse)))
            && (!request.unique || winning_moves(&table, start) == 1)
    };
    // A win far beyond the aim would crowd the easy end of the set out.
    let starts = table
        .winning_starts(aim.saturating_add(3))
        .filter(|(start, _)| respects_locks(start));
    let mut starts = starts.take(STARTS_TRIED).peekable();
    let longest = starts.peek().map_or(0, |&(_, plies)| plies) as f32;
    Ok(match starts.find(qualifies) {
        Some((State { mouse, cat, .. }, plies)) => Scored {
            arena: Arena {
                mouse,
                cat,
                ..arena
            },
            plies: Some(plies),
            score: plies as f32,
        },
        None => Scored {
            arena,
            plies: None,
            score: longest / 4.0,
        },
    })
}

fn winning_moves(table: &ChaseTable, start: State) -> usize {
    let mut count = 0;
    table.rules().for_each_move(start, |play| {
        count += usize::from(
            table.value(table.rules().play(start, play), 1).winner() == Some(Side::First),
        )
    });
    count
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::control::Control;
    use crate::design::generate::Request;
    use crate::games::Kind;

    #[test]
    fn a_large_board_never_starts_with_its_cheese_walled_in() {
        let request = Request {
            size: Size::new(64, 64),
            ..Request::new(Kind::Chase)
        };
        let (rng, control) = (ChaCha8Rng::seed_from_u64(1), Control::default());
        let mut attempt = Attempt {
            request: &request,
            rng,
            effort: 1,
            deadline: None,
            control,
        };
        for _ in 0..300 {
            let distances =
                moves_with_no_cat(&random_arena(&mut attempt).unwrap(), &attempt.control).unwrap();
            assert!(
                request
                    .size
                    .cells()
                    .filter_map(|cell| distances.get(cell))
                    .count()
                    > request.size.area() / 2
            );
        }
    }
}
