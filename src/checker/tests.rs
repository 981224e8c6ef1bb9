use std::time::Duration;

use super::problems::expected;
use super::report::Failure;
use super::runner::Solution;
use super::*;
use crate::games::Kind;
use crate::games::puzzle::Puzzle;

/// A solution that is told the puzzles since its last restart, the latest last.
struct Fake<F>(F, Vec<Puzzle>);

impl<F: Fn(&[Puzzle]) -> bool> Solution for Fake<F> {
    fn ask(&mut self, puzzle: &Puzzle, _: Duration) -> Result<Outcome, CheckError> {
        assert!((problems::of(puzzle.kind()).allows)(puzzle), "{puzzle:?}");
        self.1.push(puzzle.clone());
        Ok(Outcome::Answered(self.0(&self.1)))
    }

    fn restart(&mut self) {
        self.1.clear();
    }
}

fn failure(game: Kind, answer: impl Fn(&[Puzzle]) -> bool) -> Failure {
    let long = Duration::from_secs(600);
    let request = Request {
        game,
        program: Program::Command(Vec::new()),
        seed: 1,
        time: long,
        timeout: long,
    };
    examiner::Examiner::new(&mut Fake(answer, Vec::new()), &request, &Control::default())
        .run()
        .unwrap()
        .failure
        .unwrap()
}

#[test]
fn each_known_mistake_is_found_and_shrunk_until_no_step_fails() {
    for &game in Kind::ALL {
        let problem = problems::of(game);
        for &(name, answer) in problem.mistakes {
            let found = failure(game, |asked| answer(&asked[asked.len() - 1]));
            assert_eq!(
                found.outcome,
                Outcome::Answered(!expected(&found.puzzle)),
                "{name}"
            );
            assert!(
                (problem.smaller)(&found.puzzle)
                    .iter()
                    .all(|step| answer(step) == expected(step)),
                "{name}"
            );
        }
    }
}

#[test]
fn a_mistake_is_named_only_if_every_answer_fits_it() {
    for &game in Kind::ALL {
        let (problem, rng) = (problems::of(game), &mut rand::SeedableRng::seed_from_u64(1));
        let cases = Vec::from_iter(
            (0..150).filter_map(|index| (problem.case)(problems::Family::OneRule, index, rng)),
        );
        for &(name, answer) in problem.mistakes {
            let mut answers =
                Vec::from_iter(cases.iter().map(|puzzle| (puzzle.clone(), answer(puzzle))));
            assert_eq!(problem.mistake_behind(&answers).as_deref(), Some(name));
            answers.push((cases[0].clone(), !answer(&cases[0])));
            assert_eq!(problem.mistake_behind(&answers), None);
        }
    }
}

#[test]
fn a_constant_limit_on_turns_is_caught_and_the_line_wins() {
    let plies = |puzzle: &Puzzle| puzzle.solve().unwrap().value().plies();
    let found = failure(Kind::Chase, |asked| {
        expected(&asked[asked.len() - 1]) && plies(&asked[asked.len() - 1]) <= Some(70)
    });
    let (start, line) = (found.puzzle.solve().unwrap(), found.oversight.unwrap().line);
    assert_eq!(
        start.after(&line).value(),
        crate::Value::Wins(crate::Side::First, 70)
    );
}

#[test]
fn a_failure_that_needs_an_earlier_puzzle_says_so() {
    let found = failure(Kind::Numbers, |asked| expected(&asked[0]));
    assert!(
        found.earlier.as_ref().unwrap().len() == 1
            && found.reasons()[0].starts_with("State is kept between calls")
    );
}

#[test]
fn a_limit_that_follows_the_board_gets_the_smallest_board_and_its_name() {
    let is_found = |puzzle: &Puzzle| {
        let board = puzzle.board().unwrap();
        let free = board.size().area() - board.walls.len();
        expected(puzzle) && puzzle.solve().unwrap().value().plies() < Some(free as u32)
    };
    let found = failure(Kind::Chase, |asked| is_found(&asked[asked.len() - 1]));
    assert_eq!(problems::extent(&found.puzzle), 5);

    let (problem, rng) = (
        problems::of(Kind::Chase),
        &mut rand::SeedableRng::seed_from_u64(1),
    );
    let cases = Vec::from_iter(
        (0..2500).filter_map(|index| (problem.case)(problems::Family::Smallest, index, rng)),
    );
    let longest = (0..60).filter_map(|index| (problem.case)(problems::Family::Longest, index, rng));
    let cases = Vec::from_iter(longest.chain(cases));
    let mistake = |answer: &dyn Fn(&Puzzle) -> bool| {
        problem.mistake_behind(&Vec::from_iter(
            cases.iter().map(|puzzle| (puzzle.clone(), answer(puzzle))),
        ))
    };
    assert!(mistake(&is_found).unwrap().contains("a limit on turns"));
    let starts_with_cat = |puzzle: &Puzzle| (problem.arguments)(puzzle).1[0].starts_with('C');
    assert_eq!(
        mistake(&|puzzle| expected(puzzle) && !starts_with_cat(puzzle)),
        None
    );
}

#[test]
fn the_edges_reach_the_end_of_every_range_at_once() {
    for (game, numbers, extent) in [
        (Kind::Chase, [8, 8], 64),
        (Kind::Maze, [0, 0], 900),
        (Kind::Numbers, [20, 300], 20),
    ] {
        let (problem, rng) = (problems::of(game), &mut rand::SeedableRng::seed_from_u64(1));
        let walls = Vec::from_iter(
            (0..12)
                .filter_map(|index| (problem.case)(problems::Family::Edges, index, rng))
                .filter(|puzzle| {
                    (problem.arguments)(puzzle).0 == numbers && problems::extent(puzzle) == extent
                })
                .map(|puzzle| puzzle.board().map_or(0, |board| board.walls.len())),
        );
        assert!(walls.contains(&0), "{game:?}");
        assert!(
            game == Kind::Numbers || walls.iter().any(|&walls| walls > extent / 3),
            "{game:?}"
        );
    }
}

#[test]
fn missing_every_win_that_takes_a_reply_is_no_limit_on_turns() {
    let found = failure(Kind::Chase, |asked| {
        problems::plies_to_win(&asked[asked.len() - 1]) == Some(1)
    });
    assert_eq!(found.mistake, None);
}

#[test]
fn the_heaviest_input_is_tried_however_short_the_search_and_slow_is_called_slow() {
    /// It times out on 20 and 150 the first time only.
    struct Slow(bool);
    impl Solution for Slow {
        fn ask(&mut self, puzzle: &Puzzle, _: Duration) -> Result<Outcome, CheckError> {
            let is_heavy = (problems::of(Kind::Numbers).arguments)(puzzle).0 == [20, 150];
            Ok(if is_heavy && !std::mem::replace(&mut self.0, true) {
                Outcome::TimedOut
            } else {
                Outcome::Answered(expected(puzzle))
            })
        }

        fn restart(&mut self) {}
    }
    let [time, timeout] = [Duration::from_nanos(1), Duration::from_secs(600)];
    let request = Request {
        game: Kind::Numbers,
        program: Program::Command(Vec::new()),
        seed: 1,
        time,
        timeout,
    };
    let report = examiner::Examiner::new(&mut Slow(false), &request, &Control::default())
        .run()
        .unwrap();
    assert_eq!(report.verdict(), "timeout");
    assert_eq!(
        report.failure.unwrap().reasons(),
        ["It is slow: asked again, it answered only just in time."]
    );
}
