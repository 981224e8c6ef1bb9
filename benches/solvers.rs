//! Each solver beside its plain reference, on the same puzzles in the same run.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../src/games/chase/reference.rs"]
mod chase;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../src/games/level/reference.rs"]
mod general;
#[path = "../src/games/maze/reference.rs"]
mod maze;
#[path = "../src/games/numbers/reference.rs"]
mod numbers;
mod support;

use divan::Bencher;
use pounce::{Chase, Maze, Numbers, Puzzle};
use rand::RngExt;
use support::random_rows;

fn main() -> Result<(), rayon::ThreadPoolBuildError> {
    // The references have one thread, so Pounce gets no more.
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()?;
    divan::main();
    Ok(())
}

/// Two benchmarks for each size, whose ratio is the figure: `pounce` and `reference`.
macro_rules! compare {
    ($name:ident, $sizes:expr, $games:expr, $reference:expr) => {
        #[divan::bench_group(sample_count = 3, sample_size = 1)]
        mod $name {
            use super::*;

            #[divan::bench(args = $sizes)]
            fn pounce(bencher: Bencher, size: usize) {
                let puzzles: Vec<_> = $games(size).into_iter().map(Puzzle::from).collect();
                bencher.counter(puzzles.len()).bench(|| {
                    puzzles
                        .iter()
                        .map(Puzzle::solve)
                        .for_each(divan::black_box_drop)
                });
            }

            #[divan::bench(args = $sizes)]
            fn reference(bencher: Bencher, size: usize) {
                let games = $games(size);
                bencher
                    .counter(games.len())
                    .bench(|| games.iter().map($reference).for_each(divan::black_box_drop));
            }
        }
    };
}

compare!(chase_tables, [8, 26, 64], chases, |game: &Chase| {
    chase::Reference::solve(
        &game.rows(),
        game.cat_jump().into(),
        game.mouse_jump().into(),
    )
});
compare!(number_tables, [20, 23], number_games, |game: &Numbers| {
    numbers::Reference::new(game.pool(), game.target(), true, false).solve(0, 0)
});
compare!(maze_searches, [100, 316], mazes, |game: &Maze| maze::solve(
    &game.rows()
));

compare!(
    three_clockwork_cats,
    [10],
    |side| with_parts(side, &["across", "down", "across"]),
    General::by_reference
);
compare!(
    one_clever_cat,
    [10, 16],
    |side| with_parts(side, &["clever"]),
    General::by_reference
);

/// The generator's boards a second, on the two records that end the clockwork campaign.
#[divan::bench_group]
mod record_boards {
    use super::*;

    fn record(rows: usize) -> Chase {
        let pack = pounce::read(include_str!("../saves/clockwork.ron"), &Default::default())
            .map(|pack| pack.entries);
        let mut chases = pack
            .expect("a pack")
            .into_iter()
            .filter_map(|entry| match entry.puzzle {
                Puzzle::Chase(chase) => Some(chase),
                _ => None,
            });
        chases
            .rfind(|chase| chase.rows().len() == rows)
            .expect("a record of that size")
    }

    #[divan::bench(args = [6, 8])]
    fn search(bencher: Bencher, rows: usize) {
        bencher
            .counter(1_usize)
            .bench_local(pounce::internal::forward_searching(&record(rows)));
    }

    #[divan::bench(args = [6, 8])]
    fn whole_solve(bencher: Bencher, rows: usize) {
        let puzzle = Puzzle::from(record(rows));
        bencher.counter(1_usize).bench(|| puzzle.solve());
    }
}

/// A chase with tiles, as its JSON.
struct General(serde_json::Value);

impl General {
    fn by_reference(&self) -> usize {
        general::Reference::new(&self.0).wins().len()
    }
}

impl From<General> for Puzzle {
    fn from(General(json): General) -> Self {
        let mut pack = pounce::read(json.to_string(), &Default::default())
            .expect("a legal chase")
            .entries;
        pack.remove(0).puzzle
    }
}

fn with_parts(side: usize, minds: &[&str]) -> Vec<General> {
    let rng = &mut support::rng();
    (0..(100_000 / side.pow(4)).max(2))
        .map(|_| General(support::with_parts(side, minds, rng)))
        .collect()
}

/// A solve and a count of surprises for every start. The reference is the tests' own.
#[divan::bench_group(sample_count = 3, sample_size = 1)]
mod chase_surprises {
    use super::*;

    #[divan::bench(args = [8, 32])]
    fn pounce(bencher: Bencher, side: usize) {
        let puzzles: Vec<_> = won_chases(side).into_iter().map(Puzzle::from).collect();
        let rate = |puzzle: &Puzzle| puzzle.solve().ok()?.surprises();
        bencher
            .counter(puzzles.len())
            .bench(|| puzzles.iter().map(rate).for_each(divan::black_box_drop));
    }

    #[divan::bench(args = [8])]
    fn reference(bencher: Bencher, side: usize) {
        let games = won_chases(side);
        let rate = |game: &Chase| {
            chase::surprises(
                &game.rows(),
                game.cat_jump().into(),
                game.mouse_jump().into(),
            )
        };
        bencher
            .counter(games.len())
            .bench(|| games.iter().map(rate).for_each(divan::black_box_drop));
    }

    fn won_chases(side: usize) -> Vec<Chase> {
        let is_won = |game: &Chase| {
            Puzzle::from(game.clone())
                .solve()
                .is_ok_and(|start| start.surprises().is_some())
        };
        chases(side).into_iter().filter(is_won).collect()
    }
}

fn chases(side: usize) -> Vec<Chase> {
    let rng = &mut support::rng();
    let random = |_| {
        Chase::new(
            &random_rows(side, "MCF", rng),
            rng.random_range(1..=4),
            rng.random_range(1..=4),
        )
    };
    (0..(8_000_000 / side.pow(4)).max(2))
        .map(random)
        .collect::<Result<_, _>>()
        .expect("within the limits")
}

fn number_games(highest: usize) -> Vec<Numbers> {
    let highest = highest as u16;
    let targets = (1..=8).map(|step| highest * (highest + 1) / 2 * step / 9);
    targets
        .map(|target| Numbers::up_to(highest, target).expect("within the limits"))
        .collect()
}

fn mazes(side: usize) -> Vec<Maze> {
    let rng = &mut support::rng();
    (0..50)
        .map(|_| Maze::new(&random_rows(side, "MF", rng)).expect("within the limits"))
        .collect()
}
