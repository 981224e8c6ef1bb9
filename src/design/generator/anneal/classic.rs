//! The search for a classic chase. It changes the walls and the cheese, and the best start follows from those.

mod judge;

use judge::Judge;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Length, Plan, RECORD, Rank, Search, Verdict, anneal, pick, random_cell};
use crate::base::control::Cancelled;
use crate::base::grid::{Cell, CellSet, Distances, Rearrangement};
use crate::base::limits;
use crate::board::ideas::Idea;
use crate::board::parts::Part;
use crate::design::criteria::Criterion;
use crate::design::generator::{Attempt, Goal, quality};
use crate::games::chase::{Arena, RuleSet};
use crate::games::level::Level;

/// Cat's and mouse's jumps that make good puzzles, the best more than once.
const JUMPS: [(u16, u16); 6] = [(1, 2), (1, 2), (1, 2), (2, 3), (1, 3), (2, 2)];
const LONG_JUMPS: [(u16, u16); 1] = [(1, 1)];
const HARD_JUMPS: [(u16, u16); 3] = [(1, 2), (1, 3), (1, 4)];
const CHEESES_TRIED: usize = 4;

/// How an attempt anneals. The steps are those for a board of 64 cells: larger ones get fewer.
struct ClassicSearch<'a> {
    judge: Judge<'a>,
    steps: usize,
    /// The steps that follow once the aim is reached, to find a neater board.
    polishing: usize,
    /// At the first step and at the last. A search for length gives up whole plies. One for surprises must keep most of
    /// them, so it runs at about a third of a surprise, and one for few changes at about the cost of one change.
    heat: [f32; 2],
}

impl<'a> ClassicSearch<'a> {
    fn new(attempt: &mut Attempt<'a>) -> Self {
        let (request, effort) = (attempt.request, attempt.effort as usize);
        let plan = |judge, steps, polishing, heat| Self {
            judge,
            steps,
            polishing,
            heat,
        };
        // Attempts aim at different figures, so that a set runs from easy to hard.
        let surprises = attempt.aim.unwrap_or(
            request
                .min_hardness
                .saturating_add((attempt.number % 4 / 2) as u32),
        );
        match (request.goal, &request.origin) {
            (_, Some(origin)) => plan(
                Judge::Changes {
                    aim: surprises,
                    origin,
                },
                4000 * effort.min(2),
                3000 / effort.pow(3),
                [0.11 + 0.07 * (attempt.number % 4) as f32; 2],
            ),
            (Goal::Longest, _) => plan(Judge::Length { aim: RECORD }, 60_000, 0, [3.0, 1.0]),
            (Goal::Hardest, _) => plan(
                Judge::Surprises {
                    aim: RECORD,
                    idea: None,
                },
                200_000,
                0,
                [0.42, 0.24],
            ),
            (Goal::Any | Goal::RisingTo(_), _) if request.is_by_hardness() => {
                let idea =
                    Some([Idea::Retreating, Idea::Luring, Idea::Leaping][attempt.number % 3]);
                let steps = 5000 * surprises.clamp(1, 8) as usize * effort.min(4);
                plan(
                    Judge::Surprises {
                        aim: surprises,
                        idea,
                    },
                    steps,
                    1500,
                    [0.38, 0.25],
                )
            }
            _ => {
                let usual = if request.min_plies > 1 {
                    request.min_plies
                } else {
                    request.size.longer_side().into()
                };
                let aim = usual.saturating_add(attempt.rng.random_range(0..12));
                plan(Judge::Length { aim }, 2500 * effort, 0, [1.0; 2])
            }
        }
    }
}

impl Search for ClassicSearch<'_> {
    type Board = Arena;

    fn propose(&mut self, arena: &mut Arena, attempt: &mut Attempt) -> bool {
        *arena = changed(arena, attempt);
        true
    }

    fn score(
        &mut self,
        arena: &mut Arena,
        _least: f32,
        best: Option<Rank>,
        attempt: &Attempt,
    ) -> Result<Verdict<Arena>, Cancelled> {
        self.judge.judge(arena, best, attempt)
    }

    fn heat(&self, _score: f32, progress: f32) -> f32 {
        let [hot, cold] = self.heat;
        hot + (cold - hot) * progress
    }
}

pub fn search(attempt: &mut Attempt) -> Result<Option<Level>, Cancelled> {
    let origin = attempt.request.origin.as_ref();
    let first = origin
        .and_then(|origin| origin.level.arena())
        .map_or_else(|| random_arena(attempt), Ok)?;
    let search = ClassicSearch::new(attempt);
    let size = first.walls.size();
    let tiles = usize::from(size.rows.div_ceil(8) * size.cols.div_ceil(8));
    let plan = Plan {
        aim: search.judge.aim(),
        length: Length::Steps((search.steps / tiles.pow(2)).max(2 * attempt.effort as usize)),
        polishing: search.polishing / tiles.pow(2),
    };
    let Some(arena) = anneal(search, first, plan, attempt)? else {
        return Ok(None);
    };
    let chase = if origin.is_some() {
        arena.into()
    } else {
        neatened(arena, attempt)?
    };
    // The smallest boards have no room for a wall.
    let lacks_walls = origin.is_none()
        && size.area() >= 9
        && size.rows.min(size.cols) > 1
        && !chase.board.has(Part::Wall);
    Ok((!lacks_walls).then_some(chase))
}

/// Idle walls go, walls fill the floor that no piece can reach, and the mouse starts left of the cheese.
fn neatened(mut arena: Arena, attempt: &Attempt) -> Result<Level, Cancelled> {
    // Without a wall, the mouse alone may be quicker, which keeps a tricky chase tricky.
    let neat = quality::neatened(
        &arena.clone().into(),
        &[Criterion::Has(Part::Wall)],
        attempt,
    )?;
    arena.walls = neat.board.walls;
    let (size, room) = (
        arena.walls.size(),
        arena.walls.region_of(arena.cheese, &attempt.control)?,
    );
    arena.walls = CellSet::from_fn(size, |cell| !room.contains(cell));
    let is_backwards = arena.mouse.col > arena.cheese.col;
    let mut chase = Level::from(arena);
    if is_backwards {
        chase.board = chase
            .board
            .rearranged(Rearrangement::flip_left_right(size), &attempt.control)?;
    }
    Ok(chase)
}

fn random_arena(attempt: &mut Attempt) -> Result<Arena, Cancelled> {
    let (request, size) = (attempt.request, attempt.request.size);
    let is_hard = request.goal == Goal::Hardest || attempt.aim.unwrap_or(request.min_hardness) > 1;
    let choices: &[_] = if request.goal == Goal::Longest {
        &LONG_JUMPS
    } else if is_hard {
        &HARD_JUMPS
    } else {
        &JUMPS
    };
    let (cat_jump, mouse_jump) = choices
        .choose(&mut attempt.rng)
        .copied()
        .unwrap_or(JUMPS[0]);
    // Only a faster mouse can afford to be tricky.
    let lead = (mouse_jump - cat_jump).max((request.tricky || request.is_by_hardness()).into());
    let cat_jump = request
        .fixed_cat_jump()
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
    Ok(Arena::new(walls, [cheese; 3], rules))
}

/// Of a few random cells, the one joined to the most floor. A cheese that is walled in allows only
/// short wins, and a large board gets too few changes to free it.
fn roomy_cell(walls: &CellSet, attempt: &mut Attempt) -> Result<Cell, Cancelled> {
    let mut roomiest = (0, Cell::new(0, 0));
    for _ in 0..CHEESES_TRIED {
        let cell = random_cell(walls.size(), &mut attempt.rng);
        let room = Distances::search(walls, [cell], 1, &attempt.control)?.reached();
        if room > roomiest.0 {
            roomiest = (room, cell);
        }
    }
    Ok(roomiest.1)
}

#[derive(Clone, Copy)]
enum Change {
    MoveCheese,
    Toggle,
    /// Two at once slide a wall along, or grow a shape.
    TogglePair,
    /// Chance alone would undo a change to a designer's board too seldom.
    Undo,
}

/// How often each is tried.
const CHANGES: [(Change, u32); 4] = [
    (Change::MoveCheese, 1),
    (Change::Toggle, 4),
    (Change::TogglePair, 4),
    (Change::Undo, 1),
];

fn changed(arena: &Arena, attempt: &mut Attempt) -> Arena {
    let (mut next, size) = (arena.clone(), arena.walls.size());
    let (origin, rng) = (attempt.request.origin.as_ref(), &mut attempt.rng);
    let cell = random_cell(size, rng);
    let is_locked = |cell| origin.is_some_and(|origin| origin.locked.contains(cell));
    let is_free = |cell: Cell| cell != arena.cheese && !is_locked(cell);
    let toggled = match (pick(&CHANGES, rng), origin) {
        (Change::MoveCheese, _) if is_free(cell) && !is_locked(arena.cheese) => {
            next.cheese = cell;
            next.walls.set(cell, false);
            return next;
        }
        (Change::Undo, Some(origin)) => {
            // Some attempts start afresh often, and others seldom.
            if rng.random_range(0..1 << (attempt.number % 4 * 2)) == 0 {
                return origin.level.arena().unwrap_or(next);
            }
            let differs = |&cell: &Cell| {
                origin.level.board.walls.contains(cell) != arena.walls.contains(cell)
                    && is_free(cell)
            };
            [
                Vec::from_iter(size.cells().filter(differs))
                    .choose(rng)
                    .copied(),
                None,
            ]
        }
        (Change::TogglePair, _) => [
            Some(cell),
            size.neighbours(cell).nth(rng.random_range(0..4)),
        ],
        _ => [Some(cell), None],
    };
    for cell in toggled.into_iter().flatten().filter(|&cell| is_free(cell)) {
        next.walls.toggle(cell);
    }
    next
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::base::control::Control;
    use crate::base::grid::Size;
    use crate::design::generator::Request;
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
            number: 0,
            aim: None,
            place: None,
            is_decoy: false,
            deadline: None,
            control,
        };
        for _ in 0..300 {
            let distances = {
                let arena = random_arena(&mut attempt).unwrap();
                Distances::search(&arena.walls, [arena.cheese], 1, &attempt.control).unwrap()
            };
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
