//! The smallest puzzle that shows each known mistake. `search_for_witnesses` makes the file.

use std::sync::LazyLock;

use crate::games::Kind;
use crate::games::puzzle::Puzzle;

static WITNESSES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    include_str!("../../../assets/check/witnesses.jsonl")
        .lines()
        .flat_map(|line| crate::formats::read(line, &Default::default()))
        .flat_map(|pack| pack.entries)
        .map(|entry| entry.puzzle)
        .collect()
});

pub fn of(game: Kind) -> impl Iterator<Item = Puzzle> {
    WITNESSES
        .iter()
        .filter(move |puzzle| puzzle.kind() == game)
        .cloned()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::base::control::to_the_end;
    use crate::checker::problems::chase::mistakes::{Fault, singles_and_pairs, wins};
    use crate::checker::problems::chase::{arena, layouts};
    use crate::checker::problems::{self, Family, expected, extent};

    /// Many solutions first deal rightly with a piece that is walled off, which would hide their mistake.
    fn is_connected(puzzle: &Puzzle) -> bool {
        let arena = arena(puzzle).unwrap();
        let region = to_the_end(|control| arena.walls.region_of(arena.cheese, control));
        region.contains(arena.mouse) && region.contains(arena.cat)
    }

    /// Each set of faults, and whether its witness must be connected.
    fn wanted() -> Vec<(Vec<Fault>, bool)> {
        let mut wanted = Vec::new();
        for faults in singles_and_pairs() {
            // A cat that can reach the cheese leaves no game endless.
            let needs_parting = faults
                .iter()
                .all(|&fault| fault.is_harmless_alone() || fault == Fault::EndlessIsWon);
            if !needs_parting {
                wanted.push((faults.clone(), true));
            }
            wanted.push((faults, false));
        }
        wanted
    }

    fn shows(puzzle: &Puzzle, right: bool, (faults, must_connect): &(Vec<Fault>, bool)) -> bool {
        (!must_connect || is_connected(puzzle)) && wins(puzzle, faults) != right
    }

    #[test]
    fn each_known_mistake_and_each_pair_of_faults_has_a_witness() {
        for &game in Kind::ALL {
            let problem = problems::of(game);
            assert!(of(game).all(|puzzle| (problem.allows)(&puzzle)));
            for (name, answer) in problem.mistakes {
                assert!(
                    of(game).any(|puzzle| answer(&puzzle) != expected(&puzzle)),
                    "{name}"
                );
            }
        }
        for one in wanted() {
            assert!(
                of(Kind::Chase).any(|puzzle| shows(&puzzle, expected(&puzzle), &one)),
                "{one:?}"
            );
        }
    }

    #[test]
    #[ignore = "it rewrites assets/check/witnesses.jsonl; run it after adding a mistake"]
    fn search_for_witnesses() {
        let mut found = Vec::new();
        let mut wanted = wanted();
        let sizes = [
            (1, 3),
            (1, 4),
            (2, 2),
            (1, 5),
            (1, 6),
            (2, 3),
            (2, 4),
            (3, 3),
            (2, 5),
        ];
        // No fault tells a board from its mirror image.
        let chases = sizes
            .into_iter()
            .flat_map(|size| layouts(&[size]))
            .filter(|layout| {
                let mouse = layout.pieces[0];
                2 * mouse.row < layout.size.rows
                    && 2 * mouse.col < layout.size.cols
                    && layout.walls.count_ones() <= 2
            });
        for puzzle in chases.map(|layout| layout.puzzle()) {
            let before = wanted.len();
            let right = expected(&puzzle);
            wanted.retain(|one| !shows(&puzzle, right, one));
            if wanted.len() < before {
                found.push(puzzle);
            }
            if wanted.is_empty() {
                break;
            }
        }
        for game in [Kind::Maze, Kind::Numbers] {
            let problem = problems::of(game);
            let rng = &mut SeedableRng::seed_from_u64(1);
            let mut cases = Vec::new();
            for family in [Family::Smallest, Family::OneRule] {
                cases.extend((0..2000).map_while(|index| (problem.case)(family, index, rng)));
            }
            cases.sort_by_key(extent);
            for (_, answer) in problem.mistakes {
                let witness = cases
                    .iter()
                    .find(|puzzle| answer(puzzle) != expected(puzzle));
                found.extend(witness.filter(|puzzle| !found.contains(puzzle)).cloned());
            }
        }
        let line = |puzzle: &Puzzle| format!("{}\n", (problems::of(puzzle.kind()).json)(puzzle));
        std::fs::write(
            "assets/check/witnesses.jsonl",
            String::from_iter(found.iter().map(line)),
        )
        .unwrap();
        assert!(wanted.is_empty(), "{wanted:?}");
    }
}
