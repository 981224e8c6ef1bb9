//! Deals random number games until one has exactly one winning opening.

use rand::RngExt;

use super::Attempt;
use crate::base::control::Cancelled;
use crate::base::limits;
use crate::games::numbers::{Numbers, Overshoot};
use crate::games::puzzle::Puzzle;
use crate::solver::game::Move;
use crate::solver::table::Extent;

const DEALS: u32 = 50;
/// Longer games than this reuse their numbers, as a pool that large is slow to solve.
const LONGEST_WITHOUT_REUSE: u16 = 14;

pub(super) fn deal(attempt: &mut Attempt) -> Result<Option<Puzzle>, Cancelled> {
    let request = attempt.request;
    // One pick that reaches the target is no puzzle.
    let least = request.min_plies.max(3);
    let mut longest = None;
    for _ in 0..DEALS * attempt.effort {
        let game = random_game(least.min(limits::TARGET.max.into()) as u16, attempt);
        let Ok(start) = Puzzle::from(game.clone()).try_solve(Extent::Whole, &attempt.control)?
        else {
            continue;
        };
        let (plies, [Move::Pick(opening)]) = (start.value().plies(), &start.winning_moves()[..])
        else {
            continue;
        };
        let is_obvious = request.tricky && game.pool.last() == Some(opening);
        if !is_obvious && plies >= Some(3) && longest.as_ref().is_none_or(|&(most, _)| plies > most)
        {
            longest = Some((plies, game));
            if plies >= Some(least) && request.goal != super::Goal::Longest {
                break;
            }
        }
    }
    Ok(longest.map(|(_, game)| game.into()))
}

fn random_game(plies: u16, attempt: &mut Attempt) -> Numbers {
    let rng = &mut attempt.rng;
    let reuse = plies > LONGEST_WITHOUT_REUSE;
    let count = if reuse {
        rng.random_range(2..=10)
    } else {
        rng.random_range(plies + 1..=(plies + 8).min(18))
    };
    let is_classic = rng.random_bool(0.5);
    let mut pool = Vec::from_iter(1..=count);
    if !is_classic {
        pool.fill_with(|| rng.random_range(1..=2 * count));
    }
    pool.sort_unstable();
    let (sum, highest) = (pool.iter().sum::<u16>(), pool[pool.len() - 1]);
    let targets = if reuse {
        let least = (plies / 2)
            .saturating_mul(highest + 1)
            .min(limits::TARGET.max - 100);
        least..=least + 100
    } else {
        highest + 1..=sum
    };
    let overshoot = if rng.random_bool(0.25) {
        Overshoot::Loses
    } else {
        Overshoot::Wins
    };
    Numbers {
        pool,
        target: rng.random_range(targets),
        overshoot,
        reuse,
    }
}
