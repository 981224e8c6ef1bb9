//! What the benchmarks share.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub fn rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(464)
}

/// A square board, a fifth of it walls, with each of the `pieces` somewhere.
pub fn random_rows(side: usize, pieces: &str, rng: &mut ChaCha8Rng) -> Vec<String> {
    let mut cells: Vec<_> = (0..side * side)
        .map(|_| if rng.random_bool(0.2) { '#' } else { '.' })
        .collect();
    for (piece, index) in
        pieces
            .chars()
            .zip(rand::seq::index::sample(rng, cells.len(), pieces.len()))
    {
        cells[index] = piece;
    }
    cells.chunks(side).map(String::from_iter).collect()
}
