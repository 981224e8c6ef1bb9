//! Each version of the saved file, and the faults that it can have.

use super::*;

#[test]
fn what_the_first_release_wrote_is_written_the_same() {
    let text = fs::read_to_string("tests/data/version-1-written.ron").unwrap();
    let pack = read(&text, &draft()).unwrap();
    assert_eq!(write(&pack), text);
    assert_eq!(
        pack.iter().map(saved::size).sum::<usize>(),
        text.len() - write(&[]).len()
    );
}

#[test]
fn version_2_opens_whole_and_is_written_as_it_was() {
    let text = include_str!("../../../tests/data/version-2.ron");
    let pack = crate::read(text, &ReadOptions::default()).unwrap();
    assert_eq!(
        (pack.title.as_str(), pack.author.as_str()),
        ("A \"frozen\" pack", "Pounce")
    );
    assert_eq!(pack.entries[0].locked().unwrap().len(), 3);
    assert_eq!(
        pack.entries[1].lesson(),
        r"{Leave \} 5. [%ask]} 1! (4? 2) 2 3"
    );
    assert_eq!(crate::write(&pack), text);
    for (from, to, message) in [
        ("version: 2", "version: 6", "from a newer Pounce"),
        (
            "(4? 2)",
            "(4? 2",
            "line 33, column 22: at character 25 of the lesson, this ( is never closed",
        ),
        ("\"###..\",", "", "`locked` needs a row"),
    ] {
        let error = read(text.replace(from, to), &ReadOptions::default())
            .unwrap_err()
            .to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn version_3_opens_whole_and_is_written_as_it_was() {
    let text = include_str!("../../../tests/data/version-3.ron");
    let pack = crate::read(text, &Default::default()).unwrap();
    let json = r######"{"grid":[".....F","......","......","......","#.....",".M...F"],"mouseJump":1,
"tiles":["......","1.....","...T..","...H..",".K..1.","..~~.."],
"cats":[{"at":[0,0],"mind":"clever","jump":1},{"at":[2,4],"mind":"across","jump":2},{"at":[0,5],"mind":"down","jump":1}],
"fences":[[[1,0],[2,0]],[[3,4],[3,3]]],"gates":[[[2,3],[2,4]]],"gatesOpen":true,"cheeses":"all"}"######;
    assert_eq!(
        pack.entries[0].puzzle,
        read(json, &Default::default()).unwrap()[0].puzzle
    );
    assert!(pack.entries[1].puzzle.solve().is_err());
    assert_eq!(crate::write(&pack), text);
}

#[test]
fn version_4_opens_whole_and_is_written_as_it_was() {
    let text = include_str!("../../../tests/data/version-4.ron");
    let pack = crate::read(text, &Default::default()).unwrap();
    let json = include_str!("../../../tests/data/version-4.jsonl");
    assert_eq!(pack.entries, read(json, &Default::default()).unwrap());
    assert_eq!(crate::write(&pack), text);
}

#[test]
fn version_5_keeps_opening() {
    let text = include_str!("../../../tests/data/version-5.ron");
    let pack = crate::read(text, &Default::default()).unwrap();
    let json = include_str!("../../../tests/data/version-5.jsonl");
    assert_eq!(pack.entries, read(json, &Default::default()).unwrap());
    assert_eq!(crate::write(&pack), text);
}

#[test]
fn a_maze_with_parts_may_be_250_cells_a_side() {
    let rink = |side: usize| {
        let mut rows = vec![".".repeat(side); side];
        rows[0].replace_range(..1, "M");
        rows[side - 1].replace_range(side - 1.., "F");
        Maze::new(&rows)
            .unwrap()
            .with_tiles(&vec!["~".repeat(side); side])
    };
    let saved = write(&[Entry::new("", rink(250).unwrap())]);
    assert!(saved.contains("version: 5"));
    assert_eq!(testing::solved(&saved).value().plies(), Some(2));
    let refusal = rink(251).unwrap_err().to_string();
    assert!(
        refusal.contains("maze") && refusal.contains("250"),
        "{refusal}"
    );
}

#[test]
fn a_version_number_that_is_too_low_does_no_harm() {
    let text = include_str!("../../../tests/data/version-3.ron");
    let pack = crate::read(
        text.replace("version: 3", "version: 1"),
        &Default::default(),
    );
    assert_eq!(crate::write(&pack.unwrap()), text);
}

#[test]
fn a_board_has_only_the_fields_of_its_game_with_or_without_some() {
    let file = |game: &str| format!("(version: 5, puzzles: [(game: {game})])");
    assert_eq!(
        puzzles(file(
            r#"Maze(grid: [".#F"], start: Some((0, 1)), fences: Some(["a1-b1"]))"#
        )),
        puzzles(file(
            r#"Maze(grid: [".#F"], start: (0, 1), fences: ["a1-b1"])"#
        ))
    );
    for (game, cause) in [
        (r#"Maze(grid: ["MF"], turn_limit: 3)"#, "a maze has no"),
        (r#"Maze(grid: ["M.F"], cats: [])"#, "a maze has no"),
        (r#"Chase(grid: ["MCF"], cat_jump: 1)"#, "needs `mouse_jump`"),
        (
            r#"Chase(grid: [".CF"], start: (0, 0), cat_jump: 1)"#,
            "no `start`",
        ),
    ] {
        assert!(refusal(file(game)).contains(cause), "{game}");
    }
}

#[test]
fn a_saved_file_is_refused_at_the_place_of_its_fault() {
    let good = write(&[Entry::new(
        "One",
        Chase::new(&["M.C.F", "....."], 1, 2).unwrap(),
    )]);
    for (from, to, expected) in [
        (
            "version: 1",
            "version: 6",
            "line 2, column 14: format version 6 is from a newer Pounce",
        ),
        (
            "title",
            "titel",
            "line 5, column 13: Unexpected field named `titel`",
        ),
        (
            "\".....\"",
            "\"..?..\"",
            "line 9, column 22: cell c2 is '?'",
        ),
    ] {
        let message = refusal(good.replace(from, to));
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn parts_that_break_the_rules_are_refused_with_their_place() {
    let cat = r#""cats":[{"at":[1,0],"mind":"across","jump":2}]"#;
    let cats = |list: &str| format!(r#""cats":[{list}]"#);
    for (keys, cause) in [
        (
            format!(r#"{cat},"tiles":["T..","..."]"#),
            "the mouse cannot be on a1: that is a trap",
        ),
        (
            format!(r#"{cat},"tiles":["...","H.."]"#),
            "the cat cannot be on a2: that is a hole",
        ),
        (
            format!(r#"{cat},"tiles":["...","..K"]"#),
            "the key cannot be on c2: that is a wall",
        ),
        (
            format!(r#"{cat},"tiles":["111","..."]"#),
            "the tunnel cannot be on c1",
        ),
        (format!(r#"{cat},"tiles":[".x.","..."]"#), "cell b1 is 'x'"),
        (format!(r#"{cat},"tiles":["..."]"#), "the tiles need 2 rows"),
        (
            format!(r#"{cat},"fences":[[[0,0],[1,1]]]"#),
            "between a1 and b2: they are not side by side",
        ),
        (
            format!(r#"{cat},"fences":[[[0,2],[0,3]]]"#),
            "outside the board",
        ),
        (
            format!(r#"{cat},"fences":[[[0,0],[0,1]]],"gates":[[[0,1],[0,0]]]"#),
            "not two",
        ),
        (
            format!(r#"{cat},"fences":3"#),
            "fences must be a list of pairs",
        ),
        (format!(r#"{cat},"cheeses":"most""#), "cheeses must be"),
        (format!(r#"{cat},"catJump":1"#), "disagree"),
        (
            cats(&[r#"{"at":[1,1],"mind":"down","jump":1}"#; 7].join(",")),
            "the count of cats must be",
        ),
        (
            cats(r#"{"at":[0,2],"mind":"clever","jump":1}"#),
            "only a clockwork cat may start on a cheese",
        ),
        (
            cats(r#"{"at":[0,0],"mind":"down","jump":1}"#),
            "the mouse is there",
        ),
        (
            cats(r#"{"at":[9,9],"mind":"down","jump":1}"#),
            "outside the board",
        ),
        (
            cats(r#"{"at":[1,1],"mind":"sly","jump":1}"#),
            "clever, across or down",
        ),
        (
            cats(r#"{"at":[1,1],"mind":"down","jump":0}"#),
            "the cat's jump must be",
        ),
        (
            cats(r#"{"at":[1,1],"mind":"down","jump":1},{"at":[1,0],"mind":"clever","jump":1}"#),
            "only the first cat can be clever",
        ),
    ] {
        let json = format!(r#"{{"grid":["M.F","..#"],"mouseJump":1,{keys}}}"#);
        let error = read(&json, &Default::default()).unwrap_err();
        assert!(
            error.to_string().contains(cause) && error.line() == Some(1),
            "{keys}: {error}"
        );
    }
    let saved = include_str!("../../../tests/data/version-3.ron");
    for (old, new, cause) in [
        ("a2-a3", "a2-b3", "line 23"),
        ("\"...T..\"", "\"...X..\"", "line 18"),
        ("at: \"e3\"", "at: \"three\"", "is not a name such as"),
    ] {
        let error = read(saved.replace(old, new), &Default::default())
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn no_save_replaces_a_file_with_what_would_not_open_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pack.ron");
    std::fs::write(&path, "old").unwrap();
    let mut no_jump = crate::Chase::new(&["MCF"], 1, 1).unwrap();
    let mut mouse_in_a_wall = no_jump.clone();
    no_jump.level.mouse_jump = 0;
    mouse_in_a_wall
        .level
        .board
        .walls
        .set(crate::Cell::new(0, 0), true);
    for broken in [no_jump, mouse_in_a_wall] {
        let error = write_file(&path, &Pack::new([Entry::new("", broken)])).unwrap_err();
        assert!(
            error.to_string().contains("would not open again"),
            "{error}"
        );
    }
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
}
