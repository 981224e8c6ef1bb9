//! Finding sets of puzzles that meet a request.
//!
//! The search runs in rounds of a fixed number of attempts. An attempt depends only on the seed,
//! its own number and the rounds before it, so the threads cannot change what is found.

pub mod anneal;
mod briefs;
pub mod build;
mod choices;
mod duplicates;
mod maze;
mod numbers;
mod presets;
mod quality;
mod refusal;
mod request;
mod results;

use std::time::{Duration, Instant};

use anneal::{classic, general};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
pub use refusal::Refusal;
pub use request::{Goal, Origin, Request};
pub use results::{Candidate, Results};
use results::{Collector, Vacancy};

use super::tidy::Site;
use crate::base::control::{Cancelled, Control};
use crate::base::limits;
use crate::board::parts::Part;
use crate::explain::difficulty::Rating;
use crate::explain::intended::stops_of;
use crate::games::Kind;
use crate::games::chase::Arena;
use crate::games::puzzle::Puzzle;
use crate::solver::game::Side;
use crate::solver::table::Extent;

const ATTEMPTS_PER_ROUND: usize = 8;
/// With no time limit, the search gives up after this many rounds in a row find nothing new.
const PATIENCE: u32 = 5;

/// Past the time limit, what has been found may be neatened for so long, and must be rated within twice that.
const GRACE: Duration = Duration::from_millis(400);

/// One try at a puzzle.
pub struct Attempt<'a> {
    request: &'a Request,
    number: usize,
    /// The hardness that a rising set still lacks.
    aim: Option<u32>,
    /// In a set of [briefs], the puzzle's place.
    place: Option<usize>,
    is_decoy: bool,
    rng: ChaCha8Rng,
    /// Doubles with each round that finds nothing.
    effort: u32,
    deadline: Option<Instant>,
    control: Control,
}

impl<'a> Attempt<'a> {
    fn new(
        request: &'a Request,
        number: usize,
        deadline: Option<Instant>,
        control: &Control,
    ) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(request.seed);
        rng.set_stream(number as u64);
        Self {
            request,
            number,
            aim: None,
            place: None,
            is_decoy: false,
            rng,
            effort: 1,
            deadline,
            control: control.part(),
        }
    }

    fn run(mut self) -> Result<Option<Candidate>, Cancelled> {
        let request = self.request;
        let (draw, draws): (fn(&mut Self) -> _, _) = match request.kind {
            Kind::Maze if request.is_carved() => {
                (maze::carve, (20_000 / request.size.area()).max(1))
            }
            Kind::Chase | Kind::Maze => (Self::anneal, 1),
            Kind::Numbers => (numbers::deal, 4),
        };
        // A game with no search of its own is drawn again until its count fits.
        let draws = if request.is_by_hardness() { draws } else { 1 };
        let aim = self.aim.unwrap_or(if request.goal == Goal::Hardest {
            anneal::RECORD
        } else {
            request.min_hardness
        });
        let miss = |candidate: &Candidate| {
            request
                .hardness_of(&candidate.rating)
                .unwrap_or(0)
                .abs_diff(aim)
        };
        let mut best: Option<Candidate> = None;
        for _ in 0..draws {
            let drawn = draw(&mut self)?
                .map(|puzzle| self.rate(puzzle))
                .transpose()?
                .flatten();
            best = best.into_iter().chain(drawn).min_by_key(miss);
            if best.as_ref().is_some_and(|best| miss(best) == 0) || self.is_late() {
                break;
            }
        }
        Ok(best)
    }

    /// A classic board is searched with the bit sweeps, which value every start at once.
    fn anneal(&mut self) -> Result<Option<Puzzle>, Cancelled> {
        let request = self.request;
        // A harder board that stays classic is the better one, so some attempts look only for those.
        let is_faster = |arena: Arena| arena.rules.mouse_jump > arena.rules.cat_jump;
        let is_its_turn = request.with.contains(&Part::Wall) && self.number.is_multiple_of(4);
        let stays_classic =
            |origin: &Origin| is_its_turn && origin.level.arena().is_some_and(is_faster);
        let is_classic = request.is_classic() && !request.symmetric
            || request.origin.as_ref().is_some_and(stays_classic);
        let found = if is_classic {
            classic::search(self)?
        } else {
            general::search(self)?
        };
        let Some(level) = found else {
            return Ok(None);
        };
        if self.is_decoy {
            return Ok(quality::decoy(&level, self)?.map(Puzzle::from));
        }
        let is_idle = is_classic
            && request.varied
            && request.tricky
            && !quality::all_matters(&level, &self.control)?;
        Ok((!is_idle).then(|| level.into()))
    }

    fn rate(&self, puzzle: Puzzle) -> Result<Option<Candidate>, Cancelled> {
        let boards = self.request.origin.as_ref().zip(puzzle.board());
        let changed = boards.map_or(Vec::new(), |(origin, new)| {
            Site::changes(&origin.level.board, new)
        });
        let Ok(start) = puzzle.try_solve(Extent::Whole, &self.control)? else {
            return Ok(None);
        };
        let mut way = Vec::new();
        if start.game().is_level() && start.moves_to_win().is_some() {
            way.extend(start.cell_of(Side::First));
            way.extend(stops_of(&start, start.trace_best_line(&self.control)?));
        }
        Ok(Some(Candidate {
            rating: Rating::of(&start, &self.control)?,
            puzzle,
            way,
            changed,
            place: self.place,
        }))
    }

    fn is_late(&self) -> bool {
        self.control.is_wrapping_up()
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn has_time_to_neaten(&self) -> bool {
        self.deadline
            .is_none_or(|deadline| Instant::now().saturating_duration_since(deadline) < GRACE)
    }
}

/// Searches until the request, which must have passed its check, is met or seems hopeless.
pub fn generate(
    request: &Request,
    control: &Control,
    mut show: impl FnMut(&Results),
) -> Result<Results, Cancelled> {
    let started = Instant::now();
    let deadline = request.time().and_then(|limit| started.checked_add(limit));
    let mut set = Collector::new(request);
    // A large maze fills the memory, and its attempts hardly ever fail.
    let round = if request.size.area() > 1 << 20 {
        1
    } else {
        ATTEMPTS_PER_ROUND
    };
    let cutoff = deadline.and_then(|deadline| deadline.checked_add(2 * GRACE));
    // Attempts that would not fit the memory together follow each other on one thread.
    let in_a_row = round.div_ceil((limits::MEMORY / request.bytes_of_attempt()).max(1));
    let mut fruitless = 0;
    for first in (0..).step_by(round) {
        let attempt = |number: usize, control: &Control| {
            let Vacancy {
                brief,
                aim,
                place,
                is_decoy,
            } = set.vacancy(number);
            let effort = 1 << fruitless.min(PATIENCE);
            let attempt = Attempt {
                aim,
                place,
                is_decoy,
                effort,
                ..Attempt::new(&brief, number, deadline, control)
            };
            if number > 0 && attempt.is_late() {
                return None;
            }
            // One that was stopped has found nothing. If the user stopped it, the search ends below.
            let found = attempt.run().ok()?;
            Some((found, aim, place))
        };
        let found: Vec<_> = control.until(cutoff, |control| {
            let numbers = (first..first + round).into_par_iter();
            let numbers = numbers.with_min_len(in_a_row).with_max_len(in_a_row);
            numbers.map(|number| attempt(number, control)).collect()
        });
        let kept = found
            .into_iter()
            .flatten()
            .map(|(candidate, aim, place)| set.record(candidate, aim, place))
            .filter(|&kept| kept);
        fruitless = if kept.count() > 0 { 0 } else { fruitless + 1 };
        let count = set.results.candidates.len();
        // Sorting a long list after each round would take longer than the search.
        if count <= 1000 {
            set.results.sort();
        }
        show(&set.results);

        match request.record_time() {
            Some(limit) => control.report(
                started.elapsed().as_millis() as usize,
                limit.as_millis() as usize,
            )?,
            None => control.report(count, request.count)?,
        }
        let is_met = count == request.count && !request.goal.is_a_record();
        let is_spent =
            deadline.map_or(fruitless >= PATIENCE, |deadline| Instant::now() >= deadline);
        if is_met || is_spent || control.is_wrapping_up() {
            break;
        }
    }
    set.results.sort();
    Ok(set.results)
}
