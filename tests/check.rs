//! `pounce check`, on real processes.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::{Value, json};

static STAND_IN: LazyLock<PathBuf> = LazyLock::new(|| {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("stand_in.exe");
    let rustc = Command::new("rustc")
        .args([
            "--edition=2024",
            "-Dwarnings",
            "tests/solutions/stand_in.rs",
            "-o",
        ])
        .arg(&program)
        .status();
    assert!(rustc.unwrap().success());
    program
});

/// Also makes sure that it leaves no temporary file.
fn check(arguments: &[&str]) -> Value {
    let scratch = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_pounce"))
        .args(["check", "--json"])
        .args(arguments)
        .env("TMPDIR", scratch.path())
        .output()
        .unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        output.status.code(),
        Some(i32::from(report["verdict"] != "passed")),
        "{report}"
    );
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
    report
}

fn stand_in(flags: &[&str], behaviour: &[&str]) -> Value {
    check(
        &[
            &["maze"],
            flags,
            &["--", STAND_IN.to_str().unwrap()],
            behaviour,
        ]
        .concat(),
    )
}

#[test]
fn a_right_command_passes_and_a_wrong_one_gets_its_smallest_maze() {
    assert_eq!(stand_in(&["--seconds=1"], &["right"])["verdict"], "passed");
    let report = stand_in(&["--seconds=600"], &["two-ways"]);
    assert_eq!(
        [&report["verdict"], &report["expected"], &report["got"]],
        [&json!("wrong"), &json!(true), &json!(false)]
    );
    assert_eq!(
        report["puzzle"]["maze"]
            .to_string()
            .matches(char::is_numeric)
            .count(),
        6
    );
}

#[test]
fn a_crash_and_a_flood_are_reported() {
    for (behaviour, words) in [("crash", "one row only"), ("flood", "more than 64 MiB")] {
        let report = stand_in(&["--timeout=600"], &[behaviour]);
        assert!(
            report["verdict"] == "crashed" && report["message"].to_string().contains(words),
            "{report}"
        );
    }
}

#[test]
fn an_endless_solution_is_ended_with_its_child() {
    let lock = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(
        stand_in(
            &["--timeout=0.5"],
            &["parent", lock.path().to_str().unwrap()]
        )["verdict"],
        "timeout"
    );
    let (freed, is_freed) = std::sync::mpsc::channel();
    std::thread::spawn(move || freed.send(File::open(lock.path()).unwrap().lock().is_ok()));
    assert_eq!(
        is_freed.recv_timeout(std::time::Duration::from_secs(120)),
        Ok(true)
    );
}

#[test]
fn a_missing_compiler_is_named() {
    let output = Command::new(env!("CARGO_BIN_EXE_pounce"))
        .args(["check", "chase", "tests/solutions/chase.cpp"])
        .env("PATH", "")
        .output()
        .unwrap();
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("it needs g++")
    );
}

/// A right solution, a change that breaks it, and what the report must then hold.
const BUGS: &[[&str; 4]] = &[
    ["chase.py", "in count()", "in range(35)", "gives up"],
    [
        "chase.py",
        "not in floor:\n                        break",
        "not in floor:\n                        continue",
        "through walls",
    ],
    [
        "chase.py",
        "range(1, jump + 1)",
        "range(1, jump)",
        "too short",
    ],
    ["chase.py", "print(\"true\")", "print(grid[2])", "line 25"],
    ["chase.py", "def moves(", "def moves((", "line 7"],
    ["chase.cpp", "found{at}", "found", "cannot stay"],
    [
        "chase.cpp",
        "to == c || c == food || ",
        "(to == c && c != food) || ",
        "cannot take the cheese",
    ],
    [
        "chase.cpp",
        "int catJump, int mouseJump",
        "int mouseJump, int catJump",
        "swapped",
    ],
    ["chase.cpp", "int food =", "int food = =", "chase.cpp:8:"],
    [
        "Numbers.java",
        "if (highest * (highest + 1) / 2 < target) return false;",
        "",
        "fall short",
    ],
    [
        "Numbers.java",
        "private final Map",
        "private static final Map",
        "State is kept",
    ],
    ["Numbers.java", "card >= left", "card > left", "\"wrong\""],
    [
        "Numbers.java",
        "boolean found = false;",
        "boolean found = 0;",
        "Numbers.java:11:",
    ],
    [
        "numbers.c",
        "/ 2 >= target",
        "/ 2 > target",
        "exactly the target",
    ],
    [
        "numbers.c",
        "memset(known, 0, (size_t)1 << highest);",
        "",
        "State is kept",
    ],
    [
        "numbers.c",
        "memset(",
        "if (highest == 20) abort();\n    memset(",
        "\"maxChoosableInteger\":20",
    ],
    ["maze.js", ", [row - 1, col]", "", "cannot step up"],
    ["maze.js", "grid[row]?.[col]", "grid[row][col]", "maze.js:7"],
    [
        "maze.js",
        "const open",
        "while (grid.length > 1);\n  const open",
        "\"timeout\"",
    ],
];

#[test]
#[ignore = "it needs Python, C, C++, Java and Node; .ci/run installs them and runs it"]
fn in_five_languages_right_solutions_pass_and_bugs_are_found() {
    let (folder, game) = (tempfile::tempdir().unwrap(), |file: &str| {
        file.split('.').next().unwrap().to_lowercase()
    });
    for file in [
        "chase.py",
        "chase.cpp",
        "Numbers.java",
        "numbers.c",
        "maze.js",
    ] {
        let report = check(&[
            &game(file),
            &format!("tests/solutions/{file}"),
            "--seconds=3",
        ]);
        assert!(
            report["verdict"] == "passed"
                && report["kinds"]
                    .as_object()
                    .unwrap()
                    .values()
                    .all(|count| count != 0),
            "{report}"
        );
    }
    for &[file, right, wrong, words] in BUGS {
        let (source, path) = (
            fs::read_to_string(format!("tests/solutions/{file}")).unwrap(),
            folder.path().join(file),
        );
        assert!(source.contains(right), "{right}");
        fs::write(&path, source.replacen(right, wrong, 1)).unwrap();
        let report = check(&[&game(file), path.to_str().unwrap(), "--timeout=3"]);
        assert!(
            report["verdict"] != "passed" && report.to_string().contains(words),
            "{file}, {wrong}: {report}"
        );
    }
}
