mod advice;
mod hunters;
mod marks;
mod saved_files;
mod sokoban_files;
mod styles;
mod tiled_maps;

use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::base::grid::Cell;
use crate::games::Kind;
use crate::games::puzzle::Puzzle;
use crate::testing::write;
use crate::{Chase, Entry, Maze, Numbers, testing};

fn puzzles(text: impl AsRef<[u8]>) -> Vec<Puzzle> {
    read(text, &ReadOptions::default())
        .unwrap()
        .into_iter()
        .map(|entry| entry.puzzle)
        .collect()
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    read(text, &ReadOptions::default()).unwrap_err().to_string()
}

/// The first puzzle of an input.
fn first(input: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Found, ReadError> {
    read_each(input.as_ref(), options)?.puzzles.remove(0)
}

fn rows(found: &Found) -> String {
    found.entry.puzzle.board().unwrap().rows().join(" ")
}

/// The error, or else the warnings.
fn message(reading: &Result<Found, ReadError>) -> String {
    match reading {
        Ok(found) => Vec::from_iter(found.notes.iter().map(|note| note.text.as_str())).join("; "),
        Err(error) => error.to_string(),
    }
}

fn samples() -> Vec<Vec<u8>> {
    let mut paths: Vec<PathBuf> = fs::read_dir("tests/data/samples")
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    paths.sort();
    paths
        .iter()
        .chain([&"tests/data/version-1.ron".into()])
        .map(|path| fs::read(path).unwrap())
        .collect()
}

/// Options with which every sample reads.
fn draft() -> ReadOptions {
    ReadOptions {
        draft: Some(Default::default()),
        ..ReadOptions::default()
    }
}

proptest! {
    #![proptest_config(testing::cases(200))]

    #[test]
    fn any_pack_survives_ron_and_json(pack in testing::pack()) {
        prop_assert_eq!(&read(write(&pack), &ReadOptions::default()).unwrap(), &pack);
        prop_assert_eq!(&read(json::write(&Vec::from_iter(&pack)), &ReadOptions::default()).unwrap(), &pack);
    }

    #[test]
    fn any_pack_reads_back_from_its_text(pack in testing::pack()) {
        let text = test_case::write(&Vec::from_iter(&pack)).text;
        prop_assert_eq!(puzzles(text), Vec::from_iter(pack.into_iter().map(|entry| entry.puzzle)));
    }

    #[test]
    fn a_mutated_sample_is_refused_or_read_as_something_that_can_be_saved(
        edits in prop::collection::vec((any::<Index>(), 0..4_usize, r#"[\[\](){}"',:=#.019MCFS \n|+é-]{0,3}"#), 1..5),
    ) {
        for mut bytes in samples() {
            for (place, cut, insert) in &edits {
                let at = place.index(bytes.len() + 1);
                bytes.splice(at..bytes.len().min(at + cut), insert.bytes());
            }
            match read(&bytes, &draft()) {
                Ok(pack) => prop_assert_eq!(read(write(&pack), &draft()).unwrap(), pack),
                Err(error) => {
                    let lines = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count();
                    prop_assert!(error.line().is_none_or(|line| (1..=lines).contains(&line)), "{}", error);
                    prop_assert!(error.kind() != ErrorKind::Malformed || error.line().is_some() || bytes.starts_with(b"\x89PNG"), "{}", error);
                }
            }
        }
    }
}

#[test]
fn samples_read_the_same_however_they_were_saved() {
    for text in samples()
        .into_iter()
        .filter_map(|bytes| String::from_utf8(bytes).ok())
    {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let utf16 = format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let resaved = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}{text}"),
            format!("\n\n{text}\n\n"),
        ];
        for bytes in resaved.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(
                read(bytes, &draft()).unwrap(),
                read(&text, &draft()).unwrap(),
                "{text}"
            );
        }
    }
}

#[test]
fn a_chase_has_many_spellings() {
    let chase = [Puzzle::from(
        Chase::new(&["####F", "#C...", "M...."], 1, 2).unwrap(),
    )];
    for text in [
        r#####"Input: grid = ["####F","#C...","M...."], catJump = 1, mouseJump = 2 Output: true"#####,
        r#####"mouse_jump=2; cat_jump=1; grid=['####F', '#C...', 'M....']"#####,
        r#####"vector<string> grid = {"####F", "#C...", "M...."}; int catJump = 1, mouseJump = 2;"#####,
        r#####"canMouseWin(["####F","#C...","M...."], 1, 2)"#####,
        r#####"{"grid": ["####F", "#C...", "M...."], "catJump": 1, "mouseJump": 2, "tags": [{}]}"#####,
        "####F\n#C...\nM....\nCat jump: 1\nMouse jump: 2",
        "catJump = 1, mouseJump = 2\n####F\n#C...\nM....\n",
    ] {
        assert_eq!(puzzles(text), chase, "{text}");
    }
}

#[test]
fn a_maze_has_many_spellings() {
    let maze = [Puzzle::from(Maze::new(&["M.#", "#.F"]).unwrap())];
    for text in [
        "110\n019",
        "1;1;0\n0;1;9",
        "| 1 | 1 | 0 |\n|---|---|---|\n| 0 | 1 | 9 |",
        "1.0e+00 1E+00 0.000\n0 1.0 9.0e+00",
        "1\t1\t0\n\n0\t1\t9",
        "Level 7\n2 3\n1 1 0\n0 1 9",
        "{{1,1,0},{0,1,9}}",
        "s.#\n#.e",
    ] {
        assert_eq!(puzzles(text), maze, "{text}");
    }
}

#[test]
fn text_that_reads_as_two_games_is_refused_until_one_is_chosen() {
    let text = "10\n19\n";
    assert!(refusal(text).contains("ambiguous"));
    let chosen = |game| {
        read(
            text,
            &ReadOptions {
                game: Some(game),
                ..ReadOptions::default()
            },
        )
        .unwrap()
        .remove(0)
        .puzzle
    };
    assert_eq!(
        chosen(Kind::Numbers),
        Numbers::up_to(10, 19).unwrap().into()
    );
    assert_eq!(chosen(Kind::Maze), Maze::new(&["M#", ".F"]).unwrap().into());
}

#[test]
fn what_the_bare_form_cannot_hold_is_written_another_way_with_a_remark() {
    let chase = Chase::new(&["M.C.F"], 1, 2).unwrap();
    let written = |puzzle: Puzzle| test_case::write(&[&Entry::new("", puzzle)]);
    assert_eq!(written(chase.clone().into()).text, "[\"M.C.F\"]\n1\n2\n");
    assert_eq!(
        written(Maze::new(&["M.#", "#.F"]).unwrap().into()).text,
        "1 1 0\n0 1 9\n"
    );
    let moved = Maze::new(&["..F"])
        .unwrap()
        .with_start(Cell::new(0, 1))
        .unwrap();
    for puzzle in [
        chase.with_turn_limit(7).unwrap().into(),
        moved.into(),
        Numbers::new(&[2, 2, 5], 6).unwrap().into(),
    ] {
        assert!(written(puzzle).remark.is_some());
    }
}

#[test]
fn each_limit_is_named() {
    let wide = format!(
        "{{\"grid\":[\"MCF{}\"],\"catJump\":1,\"mouseJump\":1}}",
        ".".repeat(62)
    );
    for (text, limit) in [
        (wide, "1 to 64"),
        ("1".repeat(8193) + "\n" + &"1".repeat(8193), "1 to 8192"),
        (
            r#"{"grid":["MCF"],"catJump":1,"mouseJump":1,"turnLimit":60001}"#.into(),
            "1 to 60000",
        ),
        (
            "maxChoosableInteger = 33, desiredTotal = 1".into(),
            "1 to 32",
        ),
        (r#"{"pool":[1001],"desiredTotal":1}"#.into(), "1 to 1000"),
        (
            "maxChoosableInteger = 3, desiredTotal = 32001".into(),
            "0 to 32000",
        ),
        (
            "{\"pool\":[1],\"desiredTotal\":1}\n".repeat(100_001),
            "100,000",
        ),
    ] {
        assert!(refusal(&text).contains(limit), "{}", refusal(&text));
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file()
        .set_len(limits::FILE_BYTES as u64 + 1)
        .unwrap();
    assert!(
        read_file(file.path(), &ReadOptions::default())
            .unwrap_err()
            .to_string()
            .contains("256 MiB")
    );
}

#[test]
fn a_side_that_was_cropped_off_has_no_doors_but_a_third_door_needs_a_choice() {
    let maze = |left: &str| {
        format!(
            "## #\n{}# ##\n",
            left.chars()
                .map(|side| format!("{side}  #\n"))
                .collect::<String>()
        )
    };
    let Puzzle::Maze(cropped) = &puzzles(maze(&"#  ".repeat(9)).replace(' ', "."))[0] else {
        panic!("not a maze")
    };
    assert_eq!(cropped.start(), Some(Cell::new(0, 2)));
    assert!(refusal(maze("## ##").replace(' ', ".")).contains("3 gaps"));
}

#[test]
fn each_line_that_is_cut_after_a_colon_is_one_bad_puzzle() {
    let text = "{\"pool\":[1],\"desiredTotal\":\n".repeat(3) + "{\"pool\":[1],\"desiredTotal\":1}";
    let reading = read_each(text.as_bytes(), &ReadOptions::default()).unwrap();
    assert_eq!(
        Vec::from_iter(reading.puzzles.iter().map(Result::is_ok)),
        [false, false, false, true]
    );
}

#[test]
fn an_error_has_a_kind_and_a_source() {
    let missing = read_file("no such file", &draft()).unwrap_err();
    assert!(
        missing.kind() == ErrorKind::Io
            && std::error::Error::source(&missing)
                .unwrap()
                .is::<std::io::Error>()
    );
    let kinds = ["", "10\n19", "M.C.F", "M.C\nF"]
        .map(|text| read(text, &ReadOptions::default()).unwrap_err().kind());
    assert_eq!(
        kinds,
        [
            ErrorKind::Unrecognised,
            ErrorKind::Ambiguous,
            ErrorKind::Incomplete,
            ErrorKind::Malformed
        ]
    );
}

#[test]
fn a_line_that_is_added_to_a_sample_changes_the_result_or_gets_a_message() {
    let outcome = |text: &str| {
        let reading = read_each(text.as_bytes(), &draft()).ok()?;
        let finds = reading
            .puzzles
            .into_iter()
            .collect::<Result<Vec<_>, _>>()
            .ok()?;
        Some(Vec::from_iter(
            finds.into_iter().map(|found| (found.entry, found.notes)),
        ))
    };
    for text in samples()
        .into_iter()
        .filter_map(|bytes| String::from_utf8(bytes).ok())
    {
        let (lines, before) = (
            Vec::from_iter(text.trim_start_matches('\u{feff}').lines()),
            outcome(&text).unwrap(),
        );
        for at in 0..=lines.len() {
            for extra in ["Keys open doors", "7", "1 0 1", "#.#", "k = 3"] {
                let changed = [&lines[..at], &[extra], &lines[at..]].concat().join("\n");
                assert_ne!(outcome(&changed).as_ref(), Some(&before), "{changed}");
            }
        }
    }
}

#[test]
fn what_stands_around_a_maze_is_told_from_its_rows() {
    for (text, title, rows, warnings) in [
        ("```text\nS.#\n#.E\n```", "", "M.# #.F", 0),
        ("BEAST\nS.#\n#.E", "BEAST", "M.# #.F", 0),
        ("Level 1\n=======\n\nS.#\n#.E", "Level 1", "M.# #.F", 0),
        (
            "Level 1\n====\n=SE=\n=..=\n====",
            "Level 1",
            "#### #MF# #..# ####",
            0,
        ),
        ("S.#\n\n#..\n#.E", "", "M.# #.. #.F", 1),
        (r##"grid = [["X","*"],["#","O"]]"##, "", "#M F.", 0),
        ("[[\"+\",\".\"],[\".\",\".\"]]\n[1,1]", "", "#F FM", 0),
        ("[[0,1],[0,0]]\n[0,0]\n[1,1]", "", "M# .F", 0),
        (
            r#"{"grid":[[0,0],[1,0]],"start":{"x":0,"y":0},"end":{"x":1,"y":0}}"#,
            "",
            "MF #.",
            0,
        ),
        (" _ _\n|S| |\n|_ E|", "", "##### #M#.# #.#.# #..F# ###.#", 0),
        (
            "/* a /* nested */ comment */ (version: 1, puzzles: [(game: Maze(grid: [\"MF\"]))])",
            "",
            "MF",
            0,
        ),
    ] {
        let found = read_each(text.as_bytes(), &ReadOptions::default())
            .unwrap()
            .puzzles
            .remove(0)
            .unwrap();
        let read = (
            found.entry.title.as_str(),
            found.entry.puzzle.board().unwrap().rows().join(" "),
            found.notes.len(),
        );
        assert_eq!(read, (title, rows.into(), warnings), "{text}");
    }
    for (text, question) in [
        ("Diagonal moves\nS.#\n#.E", "may name a rule"),
        ("110\n\n011\n019", "one board or two"),
        ("S #\n\n# #\n# E", "may have been one of floor"),
        ("2 1 0\n0 0 3\n0 1 1", "no role for '2' (1 cell)"),
    ] {
        assert!(refusal(text).contains(question), "{text}");
    }
}

#[test]
fn two_numbers_on_a_line_are_a_number_game_unless_both_are_cells_of_a_maze() {
    for (highest, target) in (1..=20).flat_map(|a| [0, 1, 9, 10, 11, 19, 100].map(|b| (a, b))) {
        for between in [" ", ",", "\t"] {
            let read = read(format!("{highest}{between}{target}"), &draft()).unwrap();
            let read = Vec::from_iter(read.into_iter().map(|entry| entry.puzzle));
            if [highest, target].iter().all(|n| [0, 1, 9].contains(n)) {
                assert!(matches!(read[..], [Puzzle::Maze(_)]));
            } else {
                assert_eq!(read, [Numbers::up_to(highest, target).unwrap().into()]);
            }
        }
    }
}

#[test]
fn a_size_or_title_as_wide_as_the_maze_is_no_row_and_spaces_can_be_a_whole_row_or_column() {
    let rows = "#######\n##.#..#\n#.##.e#\n#.#####\n#.#...#\n#s###.#\n#######";
    for (text, plainly) in [
        ("2 2\n1 1\n0 9", "1 1\n0 9"),
        ("2 5\n11111\n01911", "11111\n01911"),
        (&format!("Level 1\n{rows}"), rows),
        (
            "   #  \n      \ne   #s\n###   ",
            "...#..\n......\ne...#s\n###...",
        ),
        ("    \n    \nS# E\n    ", "....\n....\nS#.E\n...."),
        ("2 3\nS.#\n\n#.E", "S.#\n#.E"),
        ("S #\n# #\n# E", "S.#\n#.#\n#.E"),
    ] {
        assert_eq!(puzzles(text), puzzles(plainly), "{text}");
    }
}

#[test]
fn a_named_value_belongs_to_the_board_among_whose_rows_it_stands() {
    let maze = ["#####", "#S..#", "#.#.#", "#...#", "#####"];
    let with_goal_at = |index| {
        let mut lines = maze.to_vec();
        lines.insert(index, "goal: 3,3");
        puzzles(lines.join("\n") + "\n\nNext\nS.E\n...\n")
    };
    let expected = puzzles("#####\n#S..#\n#.#.#\n#..E#\n#####\n\nNext\nS.E\n...\n");
    assert_eq!(expected.len(), 2);
    for index in 0..=maze.len() {
        assert_eq!(with_goal_at(index), expected, "on line {}", index + 1);
    }
}

#[test]
fn a_value_given_twice_among_one_boards_rows_is_not_passed_to_the_next() {
    let text = "goal: 3,3\n#####\n#S..#\ngoal: 1,1\n#.#.#\n#...#\n#####\n\nNext\nS.E\n...\n";
    let refusal = refusal(text);
    assert!(
        refusal.contains("line 4") && refusal.contains("given twice"),
        "{refusal}"
    );
}

#[test]
fn a_line_that_parts_a_boards_rows_is_named() {
    let said = message(&first(
        "#####\n#S..#\n\n#.#.#\n#..E#\n#####\n",
        &ReadOptions::default(),
    ));
    assert!(said.contains("line 3 is no row"), "{said}");
}

#[test]
fn a_spreadsheet_error_among_digits_is_refused() {
    for slip in ["NaN", "#DIV/0!", "n/a", "about 1"] {
        let error = read(format!("{slip},1,0\n0,1,1\n1,0,9"), &ReadOptions::default()).unwrap_err();
        assert!(error.to_string().contains(slip), "{error}");
    }
}

#[test]
fn a_lesson_with_an_illegal_move_is_kept_with_a_warning_and_one_of_another_type_is_ignored() {
    let found = |lesson: &str| {
        let text = format!(r#"{{"maxChoosableInteger":4,"desiredTotal":6,"lesson":{lesson}}}"#);
        read_each(text.as_bytes(), &ReadOptions::default())
            .unwrap()
            .puzzles
            .remove(0)
            .unwrap()
    };
    let twice = found(r#""1 1 {Again}""#);
    assert!(
        twice.entry.lesson() == "1 1 {Again}"
            && twice.notes[0]
                .text
                .contains("lesson's 1, on move 1, is not legal")
    );
    assert!(found("3").entry.lesson.is_empty());
}

fn read(input: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Vec<Entry>, ReadError> {
    Ok(super::read(input, options)?.entries)
}
