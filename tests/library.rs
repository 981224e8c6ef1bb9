//! The library as a program that depends on it sees it.

use pounce::{Cell, Chase, Entry, Maze, Move, Numbers, Overshoot, Side, Value};

fn read(path: &str) -> Vec<Entry> {
    pounce::read_file(path, &Default::default())
        .expect("the file reads")
        .entries
}

#[test]
fn a_file_of_format_version_1_opens_whole() -> Result<(), pounce::SetupError> {
    let race = Chase::new(&["####F", "#C...", "M...."], 1, 2)?.with_turn_limit(30)?;
    let mut expected = vec![
        Entry::new("A close \"race\"", race),
        Entry::new("Half finished", Chase::new(&["M.#"], 4, 3)?),
        Entry::new("Two cheeses", Maze::new(&["F#.", ".MF"])?),
        Entry::new(
            "On a wall",
            Maze::new(&["F#"])?.with_start(Cell::new(0, 1))?,
        ),
        Entry::new(
            "",
            Numbers::new(&[1, 1, 5], 9)?
                .with_overshoot(Overshoot::Loses)
                .with_reuse(true),
        ),
    ];
    expected[0].notes = "Two lines,\nand a ü.".into();
    assert_eq!(read("tests/data/version-1.ron"), expected);
    Ok(())
}

#[test]
fn an_unfinished_puzzle_lists_all_that_it_lacks() {
    let lack = read("tests/data/version-1.ron")[1]
        .puzzle
        .solve()
        .unwrap_err();
    assert_eq!(lack.to_string(), "the board has no cat and no cheese");
}

#[test]
fn an_illegal_move_is_refused_and_a_finished_game_has_no_moves() {
    let start = read("tests/data/version-1.ron")[0].puzzle.solve().unwrap();
    assert!(start.play(Move::To(Cell::new(0, 4))).is_none() && start.play(Move::Pick(1)).is_none());
    let end = start
        .best_line()
        .into_iter()
        .try_fold(start, |position, play| position.play(play))
        .unwrap();
    assert_eq!(
        (end.value(), end.to_move(), end.moves()),
        (Value::Wins(Side::First, 0), None, Vec::new())
    );
}

#[test]
fn each_public_type_keeps_its_auto_traits() {
    use std::panic::{RefUnwindSafe, UnwindSafe};
    fn is_shareable<T: Send + Sync + Unpin>() {}
    fn has_them_all<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    macro_rules! each {
        ($($name:ident)*) => { $(has_them_all::<pounce::$name>();)* };
    }
    each!(Cell Chase Choice Entry ErrorKind Incomplete Kind Maze Mind Move Numbers Overshoot Pack Position Puzzle ReadOptions SetupError Side Value Warning LessonError);
    // It may hold an `io::Error`, which is not unwind safe.
    is_shareable::<pounce::ReadError>();

    let start = read("tests/data/version-1.ron")[0].puzzle.solve().unwrap();
    assert_eq!(
        std::panic::catch_unwind(|| start.value()).ok(),
        Some(start.value())
    );
}

#[test]
fn a_pack_goes_round_by_path_with_its_title_and_a_new_lesson() {
    let mut pack = pounce::read_file("tests/data/version-2.ron", &Default::default()).unwrap();
    assert!(pack.warnings().is_empty() && !pack.title.is_empty());
    assert!(pack.entries[0].set_lesson("a1 (").is_err());
    pack.entries[0].set_lesson("{Off the board.} z9").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pack.ron");
    pounce::write_file(&path, &pack).unwrap();
    let again = pounce::read_file(&path, &Default::default()).unwrap();
    assert_eq!(again, pack);
    assert!(
        matches!(again.warnings(), [only] if only.puzzle() == 0 && only.to_string().contains("z9"))
    );
}
