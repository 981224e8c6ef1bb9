//! What the benchmarks share.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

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

/// A square chase as JSON, with fences on a sixth of its edges, ice, a tunnel, a key and a gate.
pub fn with_parts(side: usize, minds: &[&str], rng: &mut ChaCha8Rng) -> serde_json::Value {
    let places = rand::seq::index::sample(rng, side * side, 5 + minds.len()).into_vec();
    let mut grid = vec!['.'; side * side];
    let mut tiles =
        Vec::from_iter((0..side * side).map(|_| if rng.random_bool(0.05) { '~' } else { '.' }));
    (grid[places[0]], grid[places[1]]) = ('M', 'F');
    (tiles[places[2]], tiles[places[3]], tiles[places[4]]) = ('1', '1', 'K');
    let cat = |(mind, at): (&&str, &usize)| json!({"at": [at / side, at % side], "mind": mind, "jump": 2});
    let edges = (0..side)
        .flat_map(|a| (1..side).flat_map(move |b| [[[a, b - 1], [a, b]], [[b - 1, a], [b, a]]]));
    let mut fences = Vec::from_iter(edges.filter(|_| rng.random_bool(1.0 / 6.0)));
    let gate = fences.swap_remove(fences.len() / 2);
    let rows = |cells: &[char]| Vec::from_iter(cells.chunks(side).map(String::from_iter));
    json!({
        "grid": rows(&grid), "tiles": rows(&tiles), "fences": fences, "gates": [gate],
        "cats": Vec::from_iter(minds.iter().zip(&places[5..]).map(cat)),
        "mouseJump": if minds[0] == "clever" { 2 } else { 1 },
    })
}

/// A Sokoban level of 9 × 9.
#[allow(dead_code, reason = "only the window is timed on it")]
pub const CRATES: &str = "#########\n###   ###\n#  $    #\n# #.$.  #\n#   #   #\n#  $. # #\n##  @   #\n###   ###\n#########";
