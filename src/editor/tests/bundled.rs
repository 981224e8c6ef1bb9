//! What the examples, the campaign and the lessons claim is true, as is what a drafted lesson does.

use std::fs;

use proptest::prelude::*;

use crate::base::control::Control;
use crate::board::ideas::Idea;
use crate::board::parts::Part;
use crate::editor::files::examples::{self, EXAMPLES};
use crate::explain::storyboard::Storyboard;
use crate::solver::game::{Side, Value};
use crate::solver::line::Line;
use crate::{Entry, Move, testing};

#[test]
fn every_file_in_saves_is_a_titled_example_with_its_known_answer() {
    let files = fs::read_dir("saves")
        .unwrap()
        .flat_map(|file| crate::testing::read_file(file.unwrap().path()));
    assert_eq!(
        files.filter(|entry| EXAMPLES.contains(entry)).count(),
        EXAMPLES.len()
    );
    let answer = |entry: &Entry| {
        format!(
            "{}: {}",
            entry.title,
            crate::explain::describe::label(
                entry.puzzle.game(),
                entry.puzzle.solve().unwrap().value()
            )
        )
    };
    let expected = "The lure: Mouse in 9; Detour: Mouse in 6; A close race: Mouse in 3; Leapfrog: Mouse in 2; Blockade: Cat holds out; \
        The long way round: Mouse in 38; The longest: Mouse in 40; Small maze: 5 moves; Walled off: No solution; \
        Labyrinth: 74 moves; Race to 38: First in 4; Ten to eleven: Second in 1; Dudeney's 31: First in 5; \
        Dudeney's 22: First in 5; Race to 100: First in 10";
    assert_eq!(
        Vec::from_iter(EXAMPLES.iter().map(answer)).join("; "),
        expected
    );
    for (title, openings) in [
        ("Dudeney's 31", &[1, 2, 5][..]),
        ("Dudeney's 22", &[1]),
        ("Race to 100", &[1]),
    ] {
        let start = EXAMPLES
            .iter()
            .find(|entry| entry.title == title)
            .unwrap()
            .puzzle
            .solve()
            .unwrap();
        let mut winning: Vec<_> = start
            .winning_moves()
            .into_iter()
            .filter_map(Move::number)
            .collect();
        winning.sort_unstable();
        assert_eq!(winning, openings);
    }
}

#[test]
fn the_campaign_rises_from_one_surprise_and_shows_each_idea_on_a_small_board() {
    let entries = examples::campaign().entries;
    let rate = |entry: &Entry| {
        crate::explain::difficulty::Rating::of_puzzle(&entry.puzzle, &Control::default())
            .unwrap()
            .unwrap()
    };
    let counts: Vec<_> = entries
        .iter()
        .map(|entry| rate(entry).surprises.unwrap())
        .collect();
    assert!(
        counts.is_sorted() && (counts.len(), counts[0], counts[23]) == (24, 1, 13),
        "{counts:?}"
    );
    for idea in [Idea::Waiting, Idea::Retreating, Idea::Luring, Idea::Leaping] {
        let first = entries
            .iter()
            .find(|entry| rate(entry).ideas.contains(&idea))
            .unwrap();
        assert_eq!(
            first.puzzle.board().unwrap().size().longer_side(),
            5,
            "{idea:?}"
        );
    }
}

#[test]
fn the_clockwork_campaign_brings_in_each_part_on_a_tiny_board_and_ends_with_the_record() {
    let entries = examples::clockwork().entries;
    let moves = |entry: &Entry| match entry.puzzle.solve().unwrap().value() {
        Value::Wins(Side::First, plies) => plies.div_ceil(2),
        other => panic!("{}: {other:?}", entry.title),
    };
    for entry in &entries {
        let claimed = entry.notes.split(' ').find_map(|word| word.parse().ok());
        assert_eq!(
            moves(entry),
            claimed.unwrap_or(moves(entry)),
            "{}",
            entry.title
        );
    }
    assert_eq!(entries.last().map(moves), Some(391));
    // These come in with the other packs.
    let later = [
        Part::Arrow,
        Part::Pit,
        Part::OpenGate,
        Part::Crate,
        Part::Plate,
    ];
    for part in Part::all().filter(|part| !later.contains(part)) {
        let first = entries
            .iter()
            .find(|entry| entry.puzzle.board().unwrap().has(part))
            .unwrap();
        assert!(
            first.puzzle.board().unwrap().size().area() == 16 && !first.notes.is_empty(),
            "{part:?}"
        );
    }
}

#[test]
fn the_pack_with_no_cats_brings_in_each_of_its_parts_with_a_note_and_the_welcome_has_one_of_each_kind()
 {
    let entries = examples::no_cats().entries;
    assert!(entries.len() >= 20);
    for entry in &entries {
        let start = entry.puzzle.solve().unwrap();
        assert!(
            !start.game().has_opponent() && start.value().plies().is_some(),
            "{}",
            entry.title
        );
    }
    for part in [Part::Ice, Part::Arrow, Part::Tunnel, Part::Key] {
        let first = entries
            .iter()
            .find(|entry| entry.puzzle.board().unwrap().has(part));
        assert!(!first.unwrap().notes.is_empty(), "{part:?}");
    }
    let welcome = examples::welcome();
    let first = Line::best(welcome[0].puzzle.solve().unwrap(), &Control::default()).unwrap();
    assert_eq!(
        (welcome.len(), Storyboard::of(&first.into()).cards.len()),
        (7, 1)
    );
    assert!(
        welcome
            .iter()
            .filter_map(|entry| entry.puzzle.board())
            .any(|board| board.has_cat() && board.has(Part::Crate))
    );
}

#[test]
fn each_level_of_a_pack_has_one_plan_and_is_no_easier_than_the_last_unless_a_note_brings_something_new()
 {
    use crate::explain::intended::{Intended, Standing};
    use crate::games::level::measures::Measures;
    let control = &Control::default();
    for pack in [
        examples::clockwork(),
        examples::no_cats(),
        examples::crates(),
    ] {
        let mut last = None;
        for entry in pack.entries {
            let start = entry.puzzle.solve().unwrap();
            let measures = Measures::of(&start, control).unwrap();
            let difficulty = measures.map(|measures| measures.difficulty.whole());
            assert!(
                start.moves_to_win().is_some()
                    && measures.is_none_or(|measures| measures.plans == 1),
                "{}",
                entry.title
            );
            assert!(
                !entry.notes.is_empty() || difficulty >= last,
                "{}",
                entry.title
            );
            assert!(
                Intended::of(entry.pinned(), &start, control)
                    .unwrap()
                    .is_none_or(|line| line.standing == Standing::OnlyWay)
            );
            last = difficulty;
        }
    }
    assert_eq!(examples::crates().entries.len(), 24);
}

#[test]
fn the_bundled_lessons_are_legal_and_their_marks_are_true() {
    for entry in examples::lessons().entries {
        assert_lesson_is_sound(&entry.lesson, &entry.puzzle.solve().unwrap());
    }
}

fn assert_lesson_is_sound(lesson: &crate::pack::lesson::Lesson, start: &crate::Position) {
    for (token, before) in lesson.replay(Some(start.situation().clone())) {
        if let crate::pack::lesson::Token::Move(node, play) = token {
            let wins = start
                .at(before.unwrap_or_else(|| panic!("{play} in {lesson}")))
                .winning_moves()
                .contains(&play);
            assert!(
                lesson[node].mark != if wins { "?" } else { "!" },
                "{play} in {lesson}"
            );
        }
    }
}

proptest! {
    #![proptest_config(testing::cases(200))]

    #[test]
    fn a_draft_is_sound_and_marks_each_surprise(puzzle in testing::puzzle()) {
        let start = puzzle.solve().unwrap();
        let lesson = crate::design::draft::draft(&puzzle, &start, &Control::default()).unwrap();
        assert_lesson_is_sound(&lesson, &start);
        let marked = lesson.path(lesson.end_of_line(crate::pack::lesson::ROOT)).into_iter().filter(|&(node, _)| lesson[node].mark == "!");
        // A puzzle's draft is best play, which may take more surprises than the easiest way.
        if !start.game().is_solitaire {
            prop_assert_eq!(marked.count() as u32, start.surprises().unwrap_or(0));
        }
    }
}
