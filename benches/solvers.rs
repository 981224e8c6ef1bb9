//! Each solver beside its plain reference, on the same puzzles in the same run.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../src/games/chase/reference.rs"]
mod chase;
#[path = "../src/games/maze/reference.rs"]
mod maze;
#[path = "../src/games/numbers/reference.rs"]
mod numbers;
mod support;

use std::error::Error;
use std::hint::black_box;

use pounce::{Chase, Maze, Numbers, Puzzle};
use rand::RngExt;
use support::{median_time, random_rows, report};

fn compare<T: Clone + Into<Puzzle>, R>(name: &str, games: &[T], reference: impl Fn(&T) -> R) {
    let puzzles: Vec<Puzzle> = games.iter().cloned().map(Into::into).collect();
    let each = |work: &dyn Fn()| median_time(3, work) / games.len() as u32;
    let ours = each(&|| puzzles.iter().for_each(|puzzle| drop(black_box(puzzle.solve()))));
    let plain = each(&|| games.iter().for_each(|game| drop(black_box(reference(game)))));
    report(format_args!("{name:<22}{ours:>10.1?}{plain:>12.1?}{:>8.1}×", plain.div_duration_f64(ours)));
}

fn main() -> Result<(), Box<dyn Error>> {
    // The references have one thread, so Pounce gets no more.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let rng = &mut support::rng();
    report(format_args!("{:<22}{:>10}{:>12}{:>9}", "Whole table", "Pounce", "Reference", "Ratio"));
    for (side, count) in [(8, 2000), (26, 20), (64, 2)] {
        let random = |_| Chase::new(&random_rows(side, "MCF", rng), rng.random_range(1..=4), rng.random_range(1..=4));
        let games = (0..count).map(random).collect::<Result<Vec<_>, _>>()?;
        compare(&format!("Chase {side} × {side}"), &games, |game| {
            chase::Reference::solve(&game.rows(), game.cat_jump().into(), game.mouse_jump().into())
        });
    }
    for (highest, count) in [(20, 12), (23, 4)] {
        let targets = (1..=count).map(|step| highest * (highest + 1) / 2 * step / (count + 1));
        let games = targets.map(|target| Numbers::up_to(highest, target)).collect::<Result<Vec<_>, _>>()?;
        compare(&format!("Numbers 1 to {highest}"), &games, |game| {
            numbers::Reference::new(game.pool(), game.target(), true, false).solve(0, 0)
        });
    }
    for side in [100, 316] {
        let games = (0..50).map(|_| Maze::new(&random_rows(side, "MF", rng))).collect::<Result<Vec<_>, _>>()?;
        compare(&format!("Maze {side} × {side}"), &games, |game| maze::solve(&game.rows()));
    }
    Ok(())
}
