use proptest::prelude::*;

use super::*;
use crate::explain::describe;
use crate::games::chase::reference;
use crate::{Chase, testing};

const LURE: [&str; 6] = [".F...#", ".....#", ".##.#M", ".#C...", "......", "#....#"];

fn rated(puzzle: impl Into<Puzzle>) -> (Position, Rating) {
    let start = puzzle.into().solve().unwrap();
    let rating = Rating::of(&start, &Control::default()).unwrap();
    (start, rating)
}

/// The count of a game with no circles, by trying every line.
fn by_search(position: &Position, natural: &impl Fn(&Position) -> Vec<Move>) -> Option<u32> {
    let after = |play: Move| by_search(&position.after(&[play]), natural);
    if position.value().winner() != Some(Side::First) {
        return None;
    }
    match position.to_move() {
        None => Some(0),
        Some(Side::First) => {
            let plain = natural(position);
            position
                .winning_moves()
                .into_iter()
                .filter_map(|play| Some(after(play)? + u32::from(!plain.contains(&play))))
                .min()
        }
        Some(Side::Second) => position
            .moves()
            .into_iter()
            .map(|choice| after(choice.play))
            .max()?,
    }
}

fn greedy_picks(position: &Position) -> Vec<Move> {
    let picks = |keep: &dyn Fn(Value) -> bool| {
        Vec::from_iter(
            position
                .moves()
                .into_iter()
                .filter(|choice| keep(choice.value))
                .map(|choice| choice.play),
        )
    };
    let at_once = picks(&|value| value == Value::Wins(Side::First, 1));
    let loses_at_once = |&play: &Move| {
        let next = position.after(&[play]);
        next.to_move().is_none()
            || next
                .moves()
                .iter()
                .any(|reply| reply.value == Value::Wins(Side::Second, 1))
    };
    let safe = picks(&|_| true)
        .into_iter()
        .filter(|play| !loses_at_once(play));
    if at_once.is_empty() {
        Vec::from_iter(safe.max_by_key(|play| play.number()))
    } else {
        at_once
    }
}

proptest! {
    #![proptest_config(testing::cases(150))]

    #[test]
    fn a_chase_has_the_count_of_the_reference(mut chase in prop_oneof![8 => testing::chase(7, 7), 2 => testing::chase(12, 12), 1 => testing::chase(5, 60)]) {
        (chase.level.turn_limit, chase.level.board.cats[0].jump) = (1000, chase.cat_jump().min(chase.level.mouse_jump.max(2) - 1));
        let expected = reference::surprises(&chase.rows(), chase.cat_jump().into(), chase.mouse_jump().into());
        prop_assert_eq!(rated(chase).1.surprises, expected);
    }

    #[test]
    fn a_number_game_has_the_count_of_a_search(game in testing::numbers(6)) {
        prop_assume!(!game.reuse || game.target <= 8 * game.pool[0]);
        let (start, rating) = rated(game);
        prop_assert_eq!(rating.surprises, by_search(&start, &greedy_picks));
    }

    #[test]
    fn the_main_line_wins_and_has_as_many_surprises_as_the_count(puzzle in testing::puzzle()) {
        prop_assume!(puzzle.game().has_opponent() || puzzle.game().is_plain_walk);
        let (start, rating) = rated(puzzle);
        let line = easiest_way(&start, &Control::default()).unwrap();
        let marked = line.steps().filter(|(position, play)| is_surprise(position, *play)).count() as u32;
        prop_assert_eq!(rating.surprises, (line.end.value() == Value::Wins(Side::First, 0)).then_some(marked));
    }
}

#[test]
fn a_beaten_cat_makes_the_mouse_find_every_surprise() {
    let (start, rating) = rated(Chase::new(&LURE, 1, 3).unwrap());
    assert_eq!(
        (rating.value.plies(), rating.surprises),
        (Some(17), Some(5))
    );
    assert!(rating.ideas.contains(&Idea::Luring) && !rating.ideas.contains(&Idea::Waiting));
    let line = easiest_way(&start, &Control::default()).unwrap();
    assert_eq!(
        line.steps()
            .filter(|(position, play)| is_surprise(position, *play))
            .count(),
        5
    );
    assert!(
        describe::surprise(&start)
            .unwrap()
            .starts_with("The natural move, f4, fails to d4: the mouse is caught")
    );
}

#[test]
fn a_win_that_the_clock_takes_away_has_no_count() {
    let chase = |limit| {
        Chase::new(&LURE, 1, 3)
            .unwrap()
            .with_turn_limit(limit)
            .unwrap()
    };
    assert_eq!(
        [16, 17].map(|limit| rated(chase(limit)).1.surprises),
        [None, Some(5)]
    );
}

#[test]
fn a_maze_has_a_surprise_where_the_fork_towards_the_cheese_is_wrong() {
    let count = |rows: &[&str]| rated(crate::Maze::new(rows).unwrap()).1.surprises;
    assert_eq!(count(&["M.#F", ".##.", "...."]), Some(1));
    assert_eq!(
        count(&["M##F", ".##.", "...."]),
        Some(0),
        "a detour with no fork"
    );
}

proptest! {
    #![proptest_config(testing::cases(400))]

    #[test]
    fn the_marks_of_the_main_line_add_up_to_the_count_and_each_run_is_explained(chase in prop_oneof![testing::chase(6, 6), testing::general_chase(5)]) {
        let start = Puzzle::from(chase.with_turn_limit(60_000).unwrap())
            .solve()
            .unwrap();
        if let Some(count) = start.surprises() {
            let line = easiest_way(&start, &Control::default()).unwrap();
            let runs = manoeuvres(&line);
            prop_assert_eq!(
                runs.iter()
                    .map(|run| run.plies.len().div_ceil(2))
                    .sum::<usize>(),
                count as usize
            );
            prop_assert!(
                runs.windows(2)
                    .all(|pair| pair[0].plies.end < pair[1].plies.start)
            );
            for run in &runs {
                let plan = crate::explain::manoeuvres::plan(&line, run);
                let before = line.from.after(&line.moves[..run.plies.start]);
                let stays = line.moves[run.plies.start].cell() == before.cell_of(Side::First);
                prop_assert!(!plan.is_empty());
                prop_assert_eq!(plan.starts_with("Wait"), stays, "{}", plan);
            }
        }
    }
}
