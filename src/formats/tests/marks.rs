//! Every character of a board is read as a cell or asked about, and nothing beside it that matters is dropped.

use super::*;

fn with_symbols(symbols: &[&str]) -> ReadOptions {
    let mut options = ReadOptions::default();
    symbols
        .iter()
        .for_each(|symbol| options.add_symbol(symbol).unwrap());
    options
}

fn moves(text: &str, symbols: &[&str]) -> Option<u32> {
    read(text, &with_symbols(symbols)).expect(text)[0]
        .puzzle
        .solve()
        .unwrap()
        .moves_to_win()
}

proptest! {
    #![proptest_config(testing::cases(1500))]

    #[test]
    fn any_board_in_any_layout_with_any_marks_reads_back_the_same(
        (cols, mut cells) in (3..7_usize, 2..6_usize).prop_flat_map(|(cols, rows)| (Just(cols), prop::collection::vec(0..4_usize, rows * cols))),
        marks in Just(Vec::from_iter("#.oxvXO~*<>^_kSEGTMabn@%+?".chars())).prop_shuffle(),
        ends in any::<[prop::sample::Index; 2]>(),
        gap in prop::sample::select(vec!["", " ", "  ", ",", "\t", ";"]),
        title in prop::sample::select(vec!["", "Level 1\n", "The frozen lake\n\n"]),
    ) {
        let [mouse, cheese] = ends.map(|end| end.index(cells.len()));
        prop_assume!(mouse != cheese);
        (cells[mouse], cells[cheese]) = (4, 5);
        let rows = |letters: &[char], gap: &str| Vec::from_iter(cells.chunks(cols).map(|row| Vec::from_iter(row.iter().map(|&cell| letters[cell].to_string())).join(gap)));
        let roles = ["wall", "floor", "ice", "pit", "mouse", "cheese"];
        let symbols = Vec::from_iter(marks.iter().zip(roles).map(|(mark, role)| format!("{mark}={role}")));
        let text = title.to_owned() + &rows(&marks, gap).join("\n");
        let found = read(&text, &with_symbols(&Vec::from_iter(symbols.iter().map(String::as_str)))).map_err(|error| TestCaseError::fail(format!("{text}\n{error}")))?;
        let expected = crate::Maze::new(&rows(&['#', '.', '.', '.', 'M', 'F'], "")).unwrap().with_tiles(&rows(&['.', '.', '~', 'O', '.', '.'], "")).unwrap();
        prop_assert_eq!(Vec::from_iter(found.into_iter().map(|entry| entry.puzzle)), [Puzzle::from(expected)], "{}", text);
    }
}

#[test]
fn one_question_lists_every_mark_that_has_no_role() {
    let error = first("..?#\n.!!.\nS..E", &ReadOptions::default()).unwrap_err();
    assert!(
        error
            .to_string()
            .ends_with("no role for '?' (1 cell) and '!' (2 cells)"),
        "{error}"
    );
    assert!(
        message(&first("#####\n#S?G#\n#####", &with_symbols(&["?=hole"]))).contains("is a pit")
    );
}

#[test]
fn a_piece_may_stand_on_a_tile_and_a_gate_may_fill_a_cell() {
    assert_eq!(moves("S.G.\n####", &[".=ice"]), Some(1));
    assert_eq!(moves("S.G.\n####", &[".=ice", "G=cheese+ice"]), None);
    assert_eq!(moves("k.S.D.G\n#######", &["k=key", "D=gate"]), Some(8));
    assert_eq!(moves("S..\n.ov\n..E", &["o=wall", "v=ice"]), Some(3));
    assert_eq!(moves("Sb.p\n####", &["b=crate", "p=plate"]), Some(2));
}

#[test]
fn a_legend_or_a_key_that_could_change_the_answer_is_a_question() {
    let maze = "0 0 0\n1 1 0\n9 0 0";
    for legend in [
        "0 = open, 1 = wall",
        "// 0 is open",
        "Walls are marked as 1",
        "wall: '1'",
        "0 open\n1 wall",
        "Key: 0 - path, 1 - wall",
        "'0' marks the path",
    ] {
        let text = format!("{legend}\n{maze}");
        assert!(
            refusal(&text).contains("the words beside the board"),
            "{legend}"
        );
        assert_eq!(moves(&text, &["0=floor", "1=wall"]), Some(6));
    }
    assert_eq!(moves(&format!("1 = open, 0 = wall\n{maze}"), &[]), None);
    assert!(
        refusal(r#"{"maze": [[1, 1, 9]], "obstacles": [[0, 1]]}"#)
            .contains("\"obstacles\" may name a rule")
    );
    assert_eq!(
        moves(
            r#"{"maze": [[1, 1, 9]], "par": 2, "source": "a book"}"#,
            &[]
        ),
        Some(2)
    );
}

#[test]
fn a_value_with_an_unknown_name_is_a_question_in_any_text() {
    for (text, key) in [
        ("grid = [[1,0,9]], k = 1", "k"),
        ("maze = [[1,1,9]], walls = [[0,1]], start = [0,0]", "walls"),
        ("maze = [[1,1,9]]\nobstacles = [(0, 1)]", "obstacles"),
        (
            "Level 1\n{\"maze\": [[1,1,9]], \"traps\": [[0,1]]}",
            "traps",
        ),
        ("[[1,1,9]]\nwalls = [[0,1]]", "walls"),
        ("moveLimit = 2\nS..\n..E", "moveLimit"),
        (
            "maxChoosableInteger = 4, desiredTotal = 6, players = 3",
            "players",
        ),
    ] {
        let said = refusal(text);
        assert!(
            said.contains(&format!("\"{key}\" may name a rule")),
            "{said}"
        );
    }
    for words in [
        "n = 3",
        "name = \"x\"",
        "int count = 0;",
        "Time: 5",
        "So the total = 2",
    ] {
        assert_eq!(moves(&format!("maze = [[1,1,9]]\n{words}"), &[]), Some(2));
    }
}

#[test]
fn words_about_a_cell_are_a_question() {
    for text in [
        "S..\n.#.\n..E\nThe cell (0,1) is blocked",
        "# There is a wall at [0, 1]\nS..\n.#.\n..E",
        "1 1 1\n0 0 1\n9 1 1\nStart at (2,2)",
        "maze = [[1,0,9]]\nmaze[0][1] = 1",
        "int maze[1][3] = {{1,0,9}}; maze[0][1] = 1;",
        "grid = [\"M.C.F\"], catJump = 1, mouseJump = 2\ngrid[0, 1] = '#'",
    ] {
        assert!(refusal(text).contains("is about a cell"), "{text}");
    }
    for words in [
        "The mouse starts at (0,0) and the exit is at (0,2)",
        "Path: (0,0) (0,1) (0,2)",
        "Output: 2\nThe cell (0,1) is open",
    ] {
        assert_eq!(moves(&format!("maze = [[1,1,9]]\n{words}"), &[]), Some(2));
    }
    assert_eq!(moves("int maze[1][3] = {{1,1,9}};", &[]), Some(2));
    let boards = read("Open: [[1,1,9]]\nWall: [[1,0,9]]", &ReadOptions::default());
    assert_eq!(boards.unwrap().len(), 2);
}

#[test]
fn no_row_is_taken_for_words() {
    for (text, line, column) in [
        ("S.#.E\n..#..\n.....  // the way round", 3, 8),
        (".....  <- top\n..#..\nS.#.E", 1, 8),
        ("S . # . E\n. . # . . (the middle)\n. . . . .", 2, 11),
    ] {
        let said = refusal(text);
        let expected = format!("line {line}, column {column}: words stand beside a row");
        assert!(said.starts_with(&expected), "{said}");
    }
    assert!(refusal("S.#.E\n..#..\nooooo").contains("no role for 'o' (5 cells)"));
    assert_eq!(moves("S....\nXXXXX\n....E", &[]), None);
    assert!(refusal("0 0 0 0 0\n1 1 1 1 0\n0 0 0 0 0\n0 1 1 1 1\n0 0 0 0 0").contains("has no 9"));
    assert_eq!(moves("hello\nS.#.E\n.....", &[]), Some(6));
}

#[test]
fn a_ruled_line_is_never_walked_on() {
    for text in ["Maze\n-----\nS.#.E\n..#..", "S.#.E\n..#..\n-----"] {
        assert!(
            refusal(text).contains("no role for '-' (5 cells)"),
            "{text}"
        );
        assert_eq!(moves(text, &["-=wall"]), None);
    }
    assert_eq!(moves("Maze\n----\nS.#.E\n..#..", &[]), None);
    assert_eq!(moves("S-#-E\n-----", &[]), Some(6));
}

#[test]
fn blanks_round_an_open_board_are_asked_about() {
    for text in [
        "S,,#,,E\n,,#,,\n,,,,",
        ";;\nS;#;E",
        "S\t\t\n#\t#\t\nE\t\t",
        "S  \n## \nE  ",
        " S#\n ##\n E#",
    ] {
        assert!(refusal(text).contains("the empty cells round"), "{text}");
    }
    assert_eq!(moves("S,,#,,E\n,,#,,\n.,.,.,.,.", &[]), Some(8));
    assert_eq!(
        moves(",,,,,\n,#,#,#,#,#\n,#,S,,E,#\n,#,#,#,#,#", &[]),
        Some(2)
    );
}

#[test]
fn ends_that_are_counted_another_way_are_asked_about() {
    let maze = "...\n##.\n...\n...\nstart = (0, 0)\ngoal = (2, 0)";
    assert_eq!(moves(maze, &[]), Some(6));
    for words in [
        " (1-indexed)",
        "\nCells are 1-based.",
        "\nPairs are (x, y).",
    ] {
        assert!(refusal(format!("{maze}{words}")).contains("row, then column"));
    }
    assert_eq!(moves("S..E\nCells are 1-based.", &[]), Some(3));
}

#[test]
fn the_ends_may_follow_rows_that_have_a_size() {
    assert_eq!(moves("3 4\n....\n###.\n....\n0 0\n2 0", &[]), Some(8));
    assert_eq!(moves("2 3\n0 0 0\n1 1 0\n0 0\n1 2", &[]), Some(3));
}

#[test]
fn a_rule_in_words_is_a_question_in_any_game() {
    for text in [
        "S.#E\nYou may break one wall.",
        "maxChoosableInteger = 4, desiredTotal = 20\nNumbers can be reused.",
        "grid = [\"M.C.F\"], catJump = 1, mouseJump = 2\nThe cat moves first.",
    ] {
        assert!(refusal(text).contains("may name a rule"), "{text}");
    }
}

#[test]
fn a_legend_is_no_board_and_no_title() {
    for text in [
        "S.#\n#.E\n\nLegend:\n# wall\n. path\nS start\nE exit",
        "# = wall\nS.#\n#.E",
        "# wall\n. path\nS.#\n#.E",
    ] {
        let entries = read(text, &ReadOptions::default()).unwrap();
        assert_eq!((entries.len(), &*entries[0].title), (1, ""), "{text}");
    }
    assert_eq!(moves("# open\nS#E\n...", &[]), Some(4));
}

#[test]
fn other_programs_files_are_refused_by_name() {
    for (text, name) in [
        (
            "OBJECTS\nWall\n10101\n11119\nLEGEND\nLEVELS\n#P#",
            "PuzzleScript",
        ),
        (r#"{"levels": [{"layerInstances": []}]}"#, "LDtk"),
        (
            "class Solution:\n    def canIWin(self, n, total):\n        return True",
            "Check a solution",
        ),
        (
            "int ways[2][2] = {{-1, 0}, {1, 0}};\nbool canMouseWin(char** grid) {\n    return false;\n}",
            "Check a solution",
        ),
        (
            "def solve(maze):\n    print(maze)\n    return False",
            "Check a solution",
        ),
        (
            "#include <stdio.h>\nint main() {\n    return 0;\n}",
            "Check a solution",
        ),
    ] {
        assert!(refusal(text).contains(name), "{name}");
    }
}

#[test]
fn the_paragraphs_of_an_answer_stay_with_their_example() {
    for answer in [
        "> Output: 2\n\n* Note: the mouse passes (0,1).",
        "Output: 2\nExplanation: it walks.\nThe mouse passes (0,1).",
    ] {
        let text = format!("Input: maze = [[1,1,9]]\n{answer}\n\nInput: maze = [[1,0,9]]");
        let entries = read(text, &ReadOptions::default()).unwrap();
        assert!(entries[0].notes.contains("passes") && entries[1].notes.is_empty());
    }
}

#[test]
fn each_example_of_a_page_has_a_title_and_its_own_claim() {
    let example = |total, output| {
        format!("Input: maxChoosableInteger = 10, desiredTotal = {total}\nOutput: {output}\n\n")
    };
    let entries = read(
        "Some words\n".repeat(20) + &example(1, true) + &example(40, false),
        &ReadOptions::default(),
    )
    .unwrap();
    assert_eq!(
        Vec::from_iter(entries.iter().map(|entry| (&*entry.title, &*entry.notes))),
        [
            ("Example 1", "Output: true"),
            ("Example 2", "Output: false")
        ]
    );
}
