//! The program as a script sees it. The expected answers are data, in `tests/data`.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use assert_cmd::cargo::cargo_bin;
use serde_json::{Value, json};

struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

fn pounce(arguments: &[&str], input: &str) -> Run {
    let mut command = assert_cmd::Command::new(cargo_bin!("pounce"));
    let command = command
        .current_dir("tests/data")
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    let output = command
        .args(arguments)
        .write_stdin(input)
        .timeout(std::time::Duration::from_secs(300))
        .output()
        .expect("the program starts");
    let text = |bytes| String::from_utf8(bytes).expect("the output is text");
    Run {
        code: output.status.code(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

fn lines(text: &str) -> Vec<Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).expect("a line of JSON"))
        .collect()
}

fn data(name: &str) -> Vec<Value> {
    lines(&fs::read_to_string(format!("tests/data/{name}")).expect("the data is there"))
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
}

/// The answer must have each expected key, with the moves in any order.
fn assert_answer(answer: &Value, case: &Value) {
    let sorted = |value: &Value| {
        let mut items: Vec<_> = value
            .as_array()
            .map_or(vec![value], |items| items.iter().collect());
        items.sort_by_key(|item| item.to_string());
        json!(items)
    };
    for (key, expected) in case["expect"].as_object().expect("a case has an answer") {
        assert_eq!(sorted(&answer[key]), sorted(expected), "{key} of {case}");
    }
}

const RACE: &str = r#####"{"grid":["####F","#C...","M...."],"catJump":1,"mouseJump":2}"#####;

#[test]
fn every_case_has_its_known_answer() {
    for file in ["rules.jsonl", "pools.jsonl"] {
        let (answers, cases) = (
            lines(&pounce(&["solve", "--json", file], "").out),
            data(file),
        );
        assert_eq!(answers.len(), cases.len());
        answers
            .iter()
            .zip(&cases)
            .for_each(|(answer, case)| assert_answer(answer, case));
    }
}

#[test]
fn every_sample_has_its_known_answer() {
    for case in data("samples.jsonl") {
        let arguments: Vec<_> = ["solve", "--json", case["file"].as_str().unwrap()]
            .into_iter()
            .chain(strings(&case["args"]))
            .collect();
        let run = pounce(&arguments, "");
        assert_answer(&lines(&run.out)[0], &case);
        assert_eq!(
            run.err.is_empty(),
            case["file"] != "samples/maze-no-cheese.txt",
            "{}",
            run.err
        );
    }
}

#[test]
fn every_bad_file_is_refused_with_its_name_and_the_cause() {
    for case in data("refused.jsonl") {
        let file = case["file"].as_str().unwrap();
        let run = pounce(&["solve", file], "");
        assert_eq!(run.code, Some(1), "{file}");
        assert!(
            run.err.contains(file) && strings(&case["mentions"]).any(|word| run.err.contains(word)),
            "{}",
            run.err
        );
    }
}

#[test]
fn a_bad_puzzle_keeps_its_line_and_stops_nothing() {
    let run = pounce(
        &["solve", "--json", "-"],
        &format!("{RACE}\n{{\"grid\":[\"M\"\n{RACE}\n"),
    );
    let answers = lines(&run.out);
    assert_eq!(
        (run.code, answers.len(), &answers[2]["plies"]),
        (Some(1), 3, &json!(5))
    );
    assert!(answers[1]["error"].as_str().unwrap().contains("line 2"));
}

#[test]
fn an_answer_for_people_has_the_board_the_verdict_and_the_line_but_no_escape_codes() {
    let out = pounce(
        &["solve", "-"],
        &RACE.replace('{', r#"{"title":"\u001b[2Jx","#),
    )
    .out;
    for part in [
        "3  M . . . .",
        "Mouse wins in 3 moves",
        "Only c3 wins",
        "Best play: 1. c3 c2 2. e3",
    ] {
        assert!(out.contains(part), "{out}");
    }
    assert!(!out.contains('\u{1b}'));
}

#[test]
fn a_map_has_null_where_a_change_makes_no_sense() {
    let map = &lines(&pounce(&["map", "mouse", "--json", "-"], RACE).out)[0]["values"];
    assert_eq!(
        [&map[0][0], &map[1][1], &map[2][0]],
        [
            &Value::Null,
            &Value::Null,
            &json!({"winner": "mouse", "plies": 5})
        ]
    );
}

#[test]
fn generated_puzzles_convert_to_every_format_and_read_back_from_the_texts() {
    let folder = tempfile::tempdir().unwrap();
    let path = |extension| {
        folder
            .path()
            .join("set")
            .with_extension(extension)
            .to_str()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        pounce(
            &[
                "generate",
                "chase",
                "--size",
                "4x5",
                "--count",
                "2",
                "--output",
                &path("ron")
            ],
            ""
        )
        .code,
        Some(0)
    );
    let best_lines = |extension| {
        Vec::from_iter(
            lines(&pounce(&["solve", "--json", &path(extension)], "").out)
                .iter()
                .map(|answer| answer["line"].clone()),
        )
    };
    for (extension, start) in [
        ("jsonl", "{"),
        ("txt", "["),
        ("svg", "<svg"),
        ("png", "\u{fffd}PNG"),
        ("pdf", "%PDF"),
    ] {
        assert_eq!(
            pounce(&["convert", &path("ron"), "-o", &path(extension)], "").code,
            Some(0)
        );
        assert!(String::from_utf8_lossy(&fs::read(path(extension)).unwrap()).starts_with(start));
    }
    assert_eq!(
        [best_lines("jsonl"), best_lines("txt")],
        [best_lines("ron"), best_lines("ron")]
    );
}

#[test]
fn bad_usage_exits_with_2() {
    for arguments in [
        &["solve"][..],
        &["convert", "a.ron"],
        &["convert", "a.ron", "b.ron"],
        &["convert", "a", "-o", "b.doc"],
        &["solve", "--start", "x", "-"],
        &["map", "dogs", "-"],
    ] {
        assert_eq!(pounce(arguments, "").code, Some(2), "{arguments:?}");
    }
}

#[test]
fn a_closed_pipe_is_no_fault() {
    let mut command = std::process::Command::new(cargo_bin!("pounce"));
    let command = command
        .args(["solve", "--json"])
        .args(["tests/data/rules.jsonl"; 4]);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 10])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(0));
    assert!(
        errors
            .lines()
            .all(|line| line.contains("warning: the maze has no cheese")
                || line.ends_with(r#"file: "expect""#)),
        "{errors}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_editor_points_to_the_commands() {
    let run = pounce(&[], "");
    assert!(
        run.code == Some(1) && run.err.contains("pounce --help") && run.err.lines().count() == 1,
        "{}",
        run.err
    );
}

#[test]
fn a_flag_that_does_not_apply_is_bad_usage() {
    for line in [
        "generate chase -o none/a.ron --loops",
        "generate maze -o none/a.ron --cat-jump 3",
        "generate numbers -o none/a.ron --size 4x4",
        "generate chase -o none/a.ron --hardest --varied",
        "generate chase -o none/a.ron --longest --surprises 1-3",
        "convert a.ron -o none/b.ron --worksheet",
        "convert a.ron -o none/b.html --paper a4",
        "convert a.ron -o none/b.pdf --solution",
        "convert a.ron -o none/b.png --title Mine",
        "convert a.ron -o none/b.pdf --key only --per-page 2",
        "--cat-jump 3",
    ] {
        let run = pounce(&Vec::from_iter(line.split(' ')), "");
        let flag = line
            .split(' ')
            .rfind(|word| word.starts_with("--"))
            .unwrap();
        assert_eq!(run.code, Some(2), "{line}");
        assert!(
            run.err.contains(&format!("{flag} does not apply")),
            "{}",
            run.err
        );
    }
    let mixed = format!("{RACE}\n{}\n", r#"{"maze":[[1,9]]}"#);
    let run = pounce(&["solve", "--json", "--cat-jump", "3", "-"], &mixed);
    assert_eq!((run.code, lines(&run.out).len()), (Some(0), 2));
}

#[test]
fn a_file_is_replaced_only_with_force() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let [pack, typo] = ["pack.ron", "typo.ron"].map(path);
    fs::write(&pack, "").unwrap();
    assert_eq!(
        pounce(&["convert", "-", "-o", &pack], "canIWin(4, 6)").code,
        Some(0)
    );
    let old = fs::read_to_string(&pack).unwrap();

    for (arguments, cause) in [
        (&["convert", "-"][..], "--force"),
        (
            &["generate", "chase", "--longest", "--seconds", "9999"],
            "--force",
        ),
        (&["check", "chase", "missing.py"], "--force"),
        (&["convert", "--force", "-", &typo], "could not be read"),
    ] {
        let run = pounce(&[arguments, &["-o", &pack]].concat(), RACE);
        assert!(
            run.code == Some(1) && run.err.contains(cause),
            "{}",
            run.err
        );
        assert_eq!(fs::read_to_string(&pack).unwrap(), old);
    }
    assert_eq!(
        pounce(&["convert", &pack, "-", "-o", &pack, "--force"], RACE).code,
        Some(0)
    );
    assert_eq!(lines(&pounce(&["solve", "--json", &pack], "").out).len(), 2);

    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    for extension in ["jsonl", "json", "txt", "svg", "png", "gif", "pdf", "html"] {
        let file = path(&format!("mine.{extension}"));
        fs::write(&file, "Precious").unwrap();
        for command in [["convert", "-"], ["generate", "numbers"]] {
            let run = pounce(&[&command[..], &["-o", &file]].concat(), RACE);
            assert!(run.code == Some(1) && run.err.contains("--force"), "{file}");
            assert_eq!(fs::read(&file).unwrap(), b"Precious");
        }
        let run = pounce(&["convert", "-", "-o", &file, "--force"], RACE);
        assert_eq!(run.code, Some(0), "{}", run.err);
        assert_ne!(fs::read(&file).unwrap(), b"Precious");
    }
}

#[test]
fn a_puzzle_that_is_too_large_is_named_and_stops_no_booklet() {
    let mut rows = vec![".".repeat(64); 64];
    rows[0] = format!("M{}", ".F......".repeat(8).split_at(63).0);
    let large = json!({"title": "Vast", "grid": rows, "mouseJump": 1, "cheeses": "all",
        "cats": [{"at": [63, 0], "mind": "clever", "jump": 1}]});
    let folder = tempfile::tempdir().unwrap();
    let booklet = folder.path().join("set.pdf");
    let run = pounce(
        &["convert", "-", "-o", booklet.to_str().unwrap()],
        &format!("{RACE}\n{large}\n"),
    );
    assert!(
        booklet.exists() && run.err.contains(r#"puzzle 2, "Vast", has no answer"#),
        "{}",
        run.err
    );
}

#[test]
fn generate_refuses_an_output_before_it_searches() {
    for (output, size, cause) in [
        ("missing/set.ron", "8x8", "not written"),
        ("set.gif", "300x300", "too large"),
    ] {
        let run = pounce(
            &[
                "generate",
                "maze",
                "--longest",
                "--seconds",
                "9999",
                "--size",
                size,
                "-o",
                output,
            ],
            "",
        );
        assert!(
            run.code == Some(1) && run.err.contains(cause),
            "{}",
            run.err
        );
    }
}

/// `answers`: it is solved. `warn`: it gets a message. Otherwise it gets a message and no answer.
fn assert_wild(file: &str, case: &Value) {
    let arguments: Vec<_> = ["solve", "--json", file]
        .into_iter()
        .chain(strings(&case["args"]))
        .collect();
    let run = pounce(&arguments, "");
    let answers: Vec<_> = lines(&run.out)
        .into_iter()
        .filter(|answer| answer["error"].is_null())
        .collect();
    if let Some(expected) = case["answers"].as_array() {
        assert_eq!(
            (run.code, answers.len()),
            (Some(0), expected.len()),
            "{file}: {}",
            run.err
        );
        for (answer, expected) in answers.iter().zip(expected) {
            assert_answer(answer, &json!({ "expect": expected, "file": file }));
        }
        return;
    }
    assert!(
        run.code == Some(1) && !run.err.is_empty() && answers.is_empty(),
        "{file}"
    );
    if case["settled"].is_object() {
        assert!(
            strings(&case["settled"]["args"])
                .any(|flag| flag.starts_with("--") && run.err.contains(flag)),
            "{}",
            run.err
        );
        assert_wild(file, &case["settled"]);
    }
}

#[test]
fn every_maze_from_the_wild_is_solved_or_gets_a_message() {
    for case in data("wild/expected.jsonl") {
        assert_wild(&format!("wild/{}", case["file"].as_str().unwrap()), &case);
    }
}

#[test]
fn a_route_is_spelt_in_directions() {
    let run = pounce(&["solve", "--json", "-"], "1 1 1\n0 0 1\n0 9 1");
    assert_eq!(
        (&lines(&run.out)[0]["route"], run.err.as_str()),
        (&json!("RRDDL"), "")
    );
}

#[test]
fn rate_counts_surprises_and_has_none_for_a_lost_puzzle() {
    let output = assert_cmd::Command::new(cargo_bin!("pounce"))
        .args(["rate", "--json", "saves/lure.ron", "saves/blockade.ron"])
        .output()
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        text.starts_with(r#"{"game":"chase","winner":"mouse","plies":17,"surprises":5,"#),
        "{text}"
    );
    assert!(
        text.contains(r#"{"game":"chase","winner":"cat","plies":null,"surprises":null,"#),
        "{text}"
    );
}

#[test]
fn json_escapes_what_a_terminal_would_obey() {
    let title = "é\u{9b}31m\u{202e}\u{7f}";
    let input = serde_json::json!({"title": title, "pool": [1], "desiredTotal": 1}).to_string();
    let output = assert_cmd::Command::new(cargo_bin!("pounce"))
        .args(["solve", "--json", "-"])
        .write_stdin(input)
        .output()
        .unwrap();
    assert!(
        String::from_utf8(output.stdout)
            .unwrap()
            .contains(r#""é\u009b31m\u202e\u007f""#)
    );
}

#[test]
fn a_conversion_says_what_it_drops_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let game = r#"puzzles:[(game:Numbers(pool:[1,1,5],target:6),lesson:"{The answer} 1")]"#;
    for (name, credits) in [
        ("a.ron", r#"author:"Ann""#),
        ("b.ron", r#"title:"Two""#),
        ("c.ron", r#"title:"Three""#),
    ] {
        fs::write(path(name), format!("(version:2,{credits},{game})")).unwrap();
    }
    let run = pounce(
        &[
            "convert",
            &path("a.ron"),
            &path("b.ron"),
            &path("c.ron"),
            "-o",
            &path("all.ron"),
        ],
        "",
    );
    let merged = pounce::read(fs::read(path("all.ron")).unwrap(), &Default::default()).unwrap();
    assert_eq!([merged.title, merged.author], ["Two", "Ann"]);
    assert!(
        run.err.contains("its title “Three”") && run.err.lines().count() == 1,
        "{}",
        run.err
    );

    let run = pounce(&["convert", &path("a.ron"), "-o", &path("a.txt")], "");
    assert!(
        fs::read_to_string(path("a.txt"))
            .unwrap()
            .contains("The answer")
    );
    assert!(!run.err.contains("lessons"), "{}", run.err);
}

#[test]
fn keys_that_are_passed_over_get_one_warning_and_those_of_an_answer_none() {
    let puzzle = json!({"grid": ["M.F", "..C"], "catJump": 1, "mouseJump": 1});
    let with = |more: &Value| {
        let mut object = puzzle.as_object().unwrap().clone();
        object.extend(more.as_object().unwrap().clone());
        format!("{}\n", json!(object))
    };
    let odd = with(&json!({"colour": "red"})).repeat(3) + &with(&json!({"level": 1}));
    let run = pounce(&["solve", "-"], &odd);
    assert!(
        run.err.contains(r#""colour" and "level""#) && run.err.lines().count() == 1,
        "{}",
        run.err
    );

    for (key, words) in [
        ("diagonal", "give --game chase"),
        ("turnLimt", "\"turnLimit\""),
    ] {
        let run = pounce(&["solve", "-"], &with(&json!({key: 1})));
        assert!(
            run.code == Some(1) && run.out.is_empty() && run.err.contains(words),
            "{}",
            run.err
        );
    }

    let maze = r#"{"maze": [[1, 9]]}"#;
    for (command, input) in [
        ("solve", puzzle.to_string()),
        ("rate", puzzle.to_string()),
        ("solve", maze.into()),
    ] {
        let answer = &lines(&pounce(&[command, "--json", "-"], &input).out)[0];
        assert_eq!(pounce(&["solve", "-"], &with(answer)).err, "");
    }
}

#[test]
fn a_folder_of_levels_becomes_a_pack_with_their_names() {
    const LEVEL: &str = "+-+-+-+-+\n|. M|. .|\n+ +-+ + +\n|T . . .X\n+-+-+-+-+\n\n";
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let [one, two, pack] = ["crypt.txt", "tomb.txt", "levels.ron"].map(path);
    fs::write(&one, LEVEL).unwrap();
    fs::write(&two, format!("{LEVEL}The pit\n{LEVEL}")).unwrap();
    let flags = "--rooms --symbol T=mouse --symbol M=across:2 --symbol X=cheese";
    let mut arguments = vec!["convert", &one, &two, "-o", &pack];
    arguments.extend(flags.split(' '));
    assert_eq!(pounce(&arguments, "").err, "");

    let ratings = lines(&pounce(&["rate", "--json", &pack], "").out);
    let titles = Vec::from_iter(ratings.iter().map(|rating| &rating["title"]));
    assert_eq!(titles, ["crypt", "tomb 1", "The pit"]);
    assert!(ratings.iter().all(|rating| rating["plies"] == 7));
}

#[test]
fn inspect_counts_solutions_and_scenes_and_tries_the_intended_solution() {
    let maze = |lesson| {
        format!(r#"{{"grid":["M..","..F"],"tiles":["...","~.."],"cats":[],"lesson":"{lesson}"}}"#)
    };
    let input = ["b1 c1 c2", "b1 a1 b1 b2 c2", "b1 c2"].map(maze).join("\n") + "\n" + RACE;
    let answers = lines(&pounce(&["inspect", "--json", "-"], &input).out);
    let figures =
        ["moves", "solutions", "positions", "winnable", "scenes"].map(|key| &answers[0][key]);
    assert_eq!(
        json!([figures, answers[0]["without"]]),
        json!([[3, 3, 5, 5, 1], {"ice": 3}])
    );
    assert_eq!(
        json!(Vec::from_iter(
            answers.iter().map(|answer| &answer["intended"])
        )),
        json!(["shortest", "longer", "fails", null])
    );
    assert_eq!(
        json!([answers[3]["moves"], answers[3]["scenes"]]),
        json!([3, null])
    );
    let out = pounce(&["inspect", "-"], include_str!("../saves/clockwork.ron")).out;
    assert!(out.contains("The frozen yard: Solvable in 16 moves.\n  Difficulty 10, in 9 decisions.\n  There is one solution.\n  It has 55 positions"), "{out}");
}

#[test]
fn a_puzzle_that_cannot_be_read_keeps_the_old_output() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let [good, old, new] = ["good.json", "old.ron", "new.ron"].map(path);
    let bad = r#"{"grid":["M.C.F"],"catJump":0,"mouseJump":1}"#;
    fs::write(&good, RACE).unwrap();
    fs::write(&old, "Precious").unwrap();
    for input in [format!("{bad}\n{bad}"), format!("{RACE}\n{bad}")] {
        let run = pounce(&["convert", &good, "-", "-o", &old, "--force"], &input);
        assert!(
            run.code == Some(1) && run.err.contains("line 2") && run.err.contains("left as it is"),
            "{}",
            run.err
        );
        assert_eq!(fs::read_to_string(&old).unwrap(), "Precious");
    }
    let run = pounce(&["convert", &good, "-", "-o", &new], bad);
    assert_eq!(run.code, Some(1));
    assert_eq!(lines(&pounce(&["solve", "--json", &new], "").out).len(), 1);
}

#[test]
fn a_picture_says_that_it_drops_notes() {
    let folder = tempfile::tempdir().unwrap();
    let noted = RACE.replace('{', r#"{"notes":"Precious","#);
    for (name, flags, words) in [
        (
            "a.png",
            &[][..],
            "shows the notes, but reads back without them",
        ),
        ("a.svg", &[], "shows the notes, but reads back without them"),
        ("b.svg", &["--solution"], "leaves out notes"),
        ("a.gif", &[], "leaves out notes"),
    ] {
        let file = folder.path().join(name);
        let arguments = [
            &["convert", "-", "--force", "-o", file.to_str().unwrap()],
            flags,
        ]
        .concat();
        let run = pounce(&arguments, &noted);
        assert!(
            run.code == Some(0) && run.err.contains(words),
            "{}",
            run.err
        );
        assert_eq!(pounce(&arguments, RACE).err, "");
    }
}

#[test]
fn a_maze_takes_the_mouse_jump_or_says_that_it_has_none() {
    let input = [
        r#"{"grid":["M....F"],"cats":[],"mouseJump":2}"#,
        r#"{"grid":["M....F"],"cats":[],"tiles":["....~."]}"#,
        r#"{"maze":[[1,1,1,1,1,9]]}"#,
    ];
    let run = pounce(
        &["solve", "--json", "--mouse-jump", "5", "-"],
        &input.join("\n"),
    );
    let steps = Vec::from_iter(lines(&run.out).iter().map(|answer| answer["steps"].clone()));
    assert_eq!(steps, [1, 1, 5]);
    assert!(
        run.err.contains("line 3")
            && run.err.contains("single steps")
            && run.err.lines().count() == 1,
        "{}",
        run.err
    );
}
