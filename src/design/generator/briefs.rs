//! A set whose puzzles are each asked for by themselves: a varied one, or one with decoys.

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::request::{Goal, Request};
use crate::base::grid::Size;
use crate::board::parts::{Mind, Part};
use crate::games::Kind;

const SMALLEST_SIDE: u16 = 4;
/// The rows and columns fewer than the most, from the start of a set to its end.
const SHRINKAGES: [(u16, u16); 6] = [(2, 2), (2, 1), (1, 1), (1, 0), (0, 1), (0, 0)];
/// After this many failures, a place gives up a cat's longer jump.
const PATIENCE: usize = 12;

/// After this many, it may take one more kind of part.
const PATIENCE_WITH_PARTS: usize = 4;

/// The hardness of a place in a rising set.
pub fn hardness_at(request: &Request, place: usize) -> Option<u32> {
    let Goal::RisingTo(most) = request.goal else {
        return None;
    };
    let rise =
        f64::from(most.saturating_sub(request.min_hardness)) / (request.count - 1).max(1) as f64;
    Some(request.min_hardness + (rise * place as f64).round() as u32)
}

/// The places of the decoys. The first comes last to be one, as it sets the tone.
pub fn decoy_places(request: &Request) -> Vec<usize> {
    let mut places = Vec::from_iter((0..request.count).rev());
    places[..request.count - 1].shuffle(&mut ChaCha8Rng::seed_from_u64(request.seed));
    places.truncate(request.decoys);
    places
}

/// The request for one puzzle. A place that has `failed` before gets more room.
pub fn brief(request: &Request, place: usize, failed: usize) -> Request {
    let mut brief = Request {
        count: 1,
        ..request.clone()
    };
    if !request.varied {
        return brief;
    }
    let rng = &mut ChaCha8Rng::seed_from_u64(request.seed);
    rng.set_stream((place + failed / 4 * request.count) as u64);
    let (rows, cols) = SHRINKAGES
        [(place * SHRINKAGES.len() / request.count + failed / 3).min(SHRINKAGES.len() - 1)];
    let shrunk = |side: u16, by: u16| side.saturating_sub(by).max(SMALLEST_SIDE.min(side));
    brief.size = Size::new(
        shrunk(request.size.rows, rows),
        shrunk(request.size.cols, cols),
    );

    let kinds = request.with.len();
    brief.with = match place.checked_sub(kinds) {
        None => vec![request.with[place]],
        Some(later) => {
            let count = 2 + later * kinds.saturating_sub(1) / (request.count - kinds);
            request.with.sample(rng, count.min(4)).copied().collect()
        }
    };

    // Some parts make no puzzle alone: traps, for one, keep no cat from the mouse.
    let blockers = [Part::Wall, Part::Fence];
    if failed >= PATIENCE_WITH_PARTS && !blockers.iter().any(|part| brief.with.contains(part)) {
        let asked = blockers
            .into_iter()
            .find(|part| request.with.contains(part));
        let other = asked
            .or(request.with.choose(rng).copied())
            .filter(|part| !brief.with.contains(part));
        brief.with.extend(other);
    }
    if request.kind != Kind::Chase {
        return brief;
    }

    let has_clever_cat = request
        .cats
        .first()
        .is_none_or(|&(mind, _)| mind == Mind::Clever);
    if !has_clever_cat {
        brief.mouse_jump = request
            .mouse_jump
            .or(Some(if place % 4 == 3 { 2 } else { 1 }));
    } else if request.fixed_cat_jump().is_none() {
        // A cat that jumps leaves room for few surprises, so those come early in the set.
        let may_jump = request.mouse_jump.is_none_or(|mouse| mouse > 2);
        let jumps =
            may_jump && place.is_multiple_of(2) && 2 * place < request.count && failed < PATIENCE;
        brief.cat_jump = Some(1 + u16::from(jumps));
    }
    if brief.mouse_jump.is_none()
        && let Some(cat) = brief.fixed_cat_jump()
    {
        brief.mouse_jump = [1, 2, 2, 3]
            .choose(rng)
            .map(|lead| (cat + lead).min(crate::base::limits::MOUSE_JUMP.max));
    }
    // A clever cat changes the length only of a chase that is tricky.
    brief.tricky |= brief.is_classic() && brief.mouse_jump > brief.fixed_cat_jump();
    brief
}
