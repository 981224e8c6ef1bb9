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

/// What it says with nothing on the PATH but this folder.
fn complaint(game: &str, file: &str, tools: &Path) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_pounce"))
        .args(["check", game, &format!("tests/solutions/{file}")])
        .env("PATH", tools)
        .output()
        .unwrap();
    String::from_utf8(output.stderr).unwrap()
}

fn game(file: &str) -> String {
    file.split('.').next().unwrap().to_lowercase()
}

/// A right solution in each language, and the tool that it needs first.
const RIGHT: [[&str; 2]; 8] = [
    ["chase.py", "python3"],
    ["chase.cpp", "g++"],
    ["numbers.c", "gcc"],
    ["Numbers.java", "javac"],
    ["maze.js", "node"],
    ["maze.ts", "tsc"],
    ["maze.go", "go"],
    ["numbers.rs", "rustc"],
];

#[test]
fn a_missing_tool_is_named() {
    let tools = tempfile::tempdir().unwrap();
    for [file, tool] in RIGHT {
        let said = complaint(&game(file), file, tools.path());
        assert!(said.contains(&format!("it needs {tool}")), "{said}");
    }
}

#[cfg(unix)]
#[test]
fn a_stub_in_the_place_of_python_is_passed_over() {
    use std::os::unix::fs::PermissionsExt;

    let tools = tempfile::tempdir().unwrap();
    for (name, script) in [
        ("python3", "exit 49"),
        ("python", "echo the second choice >&2"),
    ] {
        let path = tools.path().join(name);
        fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    assert!(complaint("chase", "chase.py", tools.path()).contains("the second choice"));
}

#[test]
fn a_report_has_the_diagnosis_then_the_input_then_the_line() {
    let output = Command::new(env!("CARGO_BIN_EXE_pounce"))
        .args(["check", "maze", "--seconds=600", "--"])
        .args([STAND_IN.to_str().unwrap(), "two-ways"])
        .output()
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let places =
        ["Wrong", "As a test case", "finds no cheese"].map(|words| text.find(words).unwrap());
    assert!(
        places.is_sorted() && !text.contains("random") && !text.contains("overlook"),
        "{text}"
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
    ["chase.py", "print(\"true\")", "print \"true\"", "Python 2"],
    [
        "chase.py",
        "in range(1, jump + 1)",
        "in xrange(1, jump)",
        "Python 2",
    ],
    [
        "chase.py",
        "in count()",
        "in range(len(floor) // 4)",
        "a limit on turns",
    ],
    [
        "chase.cpp",
        "r >= rows ||",
        "r > rows ||",
        "heap-buffer-overflow\\n    at chase.cpp:15",
    ],
    ["chase.cpp", "return won[cells", "won[cells", "return-type"],
    [
        "numbers.c",
        "known[1 << 20]",
        "known[1 << 19]",
        "AddressSanitizer",
    ],
    [
        "numbers.c",
        "return known[taken] > 0;",
        "if (known[taken] > 0) return true;",
        "numbers.c:10:",
    ],
    ["maze.ts", ", [row - 1, col]", "", "cannot step up"],
    ["maze.ts", "grid[row]?.[col]", "grid[row][col]", "maze.ts:6"],
    ["maze.ts", "return false", "return 0", "maze.ts(11,"],
    ["maze.go", ", {-1, 0}", "", "cannot step up"],
    ["maze.go", "col < 0 || ", "", "maze.go:6"],
    ["maze.go", "return true", "return 1", "maze.go:10:"],
    [
        "numbers.rs",
        "/ 2 >= target",
        "/ 2 > target",
        "exactly the target",
    ],
    [
        "numbers.rs",
        "1 << highest]",
        "1 << (highest - 1)]",
        "numbers.rs:8:",
    ],
    ["numbers.rs", "return answer", "return 1", "numbers.rs:9:"],
    [
        "numbers.c",
        "card >= left",
        "card > left",
        "making it exactly does not count",
    ],
    [
        "numbers.c",
        "1) / 2 >= target",
        "1) / 2 + INT_MAX >= target",
        "signed integer overflow",
    ],
    [
        "numbers.c",
        "bool canIWin(",
        "bool canIWin(int more, ",
        "must be declared as bool canIWin(",
    ],
    [
        "numbers.rs",
        "fn can_i_win(",
        "fn can_i_win(_: u8, ",
        "must be declared as fn can_i_win(",
    ],
    [
        "chase.cpp",
        "canMouseWin(",
        "canMouseWin(int more, ",
        "must be declared as bool Solution::",
    ],
    [
        "chase.py",
        "canMouseWin(self, ",
        "canMouseWin(self, more, ",
        "must be declared as def",
    ],
    [
        "maze.go",
        "canReachCheese(",
        "canReachCheese(more int, ",
        "must be declared as func",
    ],
    [
        "Numbers.java",
        "canIWin(",
        "canIWin(int more, ",
        "must be declared as boolean",
    ],
];

/// A right solution, and a change that the site would take.
const HABITS: &[[&str; 3]] = &[
    ["maze.go", "func can", "const debug, os = 0, 1\nfunc can"],
    [
        "numbers.rs",
        "impl Solution",
        "enum Own { One }\nuse crate::Own::*;\nimpl Solution",
    ],
    [
        "chase.py",
        "class Solution:",
        "array.array('b')\nclass Solution:",
    ],
    [
        "chase.py",
        "class Solution:",
        "from dataclasses import dataclass\n@dataclass\nclass Node:\n    up: 'Node'\nclass Solution:",
    ],
    [
        "chase.py",
        "class Solution:",
        "@cache\ndef deep(n): return n == 0 or any(deep(m) for m in [n - 1])\ndeep(5000)\nclass Solution:",
    ],
    [
        "chase.cpp",
        "int food =",
        "assert(cells.contains('F')); int food =",
    ],
    [
        "chase.cpp",
        "class Solution",
        "int main() {}\nclass Solution",
    ],
    [
        "Numbers.java",
        "boolean found = false;",
        "boolean found = new Pair<>(1, 2).hashCode() == new Pair<>(2, 1).hashCode();",
    ],
    [
        "Numbers.java",
        "class Solution",
        "class Pair {}\nclass Solution",
    ],
    [
        "maze.ts",
        "function canReachCheese",
        "class Node {}\nconsole.log(1);\nexport function canReachCheese",
    ],
    [
        "maze.go",
        "func can",
        "package main\nimport \"container/list\"\nfunc main() { fmt.Println() }\nfunc can",
    ],
    [
        "numbers.rs",
        "impl Solution",
        "use std::collections::HashMap;\nstruct Solution;\nfn main() {}\nimpl Solution",
    ],
];

fn check_changed(file: &str, old: &str, new: &str, flag: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(file);
    let source = fs::read_to_string(format!("tests/solutions/{file}")).unwrap();
    assert!(source.contains(old), "{old}");
    fs::write(&path, source.replacen(old, new, 1)).unwrap();
    check(&[&game(file), path.to_str().unwrap(), flag])
}

#[test]
#[ignore = "it needs the tools of every language; .ci/solutions runs it"]
fn in_every_language_right_solutions_pass() {
    for [file, _] in RIGHT {
        let report = check_changed(file, "", "", "--seconds=3");
        let mut counts = report["kinds"].as_object().unwrap().values();
        assert!(
            report["verdict"] == "passed" && counts.all(|count| count != 0),
            "{file}: {report}"
        );
    }
    for &[file, old, new] in HABITS {
        let report = check_changed(file, old, new, "--seconds=1");
        assert_eq!(report["verdict"], "passed", "{file}, {new}: {report}");
    }
}

#[test]
#[ignore = "it needs the tools of every language; .ci/solutions runs it"]
fn in_every_language_bugs_are_found() {
    for &[file, right, wrong, words] in BUGS {
        let report = check_changed(file, right, wrong, "--timeout=3");
        assert!(
            report["verdict"] != "passed" && report.to_string().contains(words),
            "{file}, {wrong}: {report}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_solution_outlives_a_check_that_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    let noted = folder.path().join("id");
    let script = format!(
        "echo $$ > {0}.new; mv {0}.new {0}; while :; do sleep 1; done",
        noted.display()
    );
    let mut pounce = Command::new(env!("CARGO_BIN_EXE_pounce"))
        .args([
            "check",
            "maze",
            "--timeout",
            "600",
            "--",
            "sh",
            "-c",
            &script,
        ])
        .spawn()
        .unwrap();
    let eventually = |is_so: &dyn Fn() -> bool| {
        assert!((0..3000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            is_so()
        }))
    };
    eventually(&|| noted.exists());
    // The guard starts just after the solution.
    let children = || {
        fs::read_dir(format!("/proc/{}/task", pounce.id()))
            .unwrap()
            .flatten()
            .flat_map(|task| fs::read_to_string(task.path().join("children")))
            .collect::<String>()
    };
    eventually(&|| children().split_whitespace().count() != 1);
    pounce.kill().unwrap();
    pounce.wait().unwrap();
    let status = format!(
        "/proc/{}/status",
        fs::read_to_string(&noted).unwrap().trim()
    );
    eventually(&|| fs::read_to_string(&status).map_or(true, |status| status.contains("zombie")));
}

#[cfg(unix)]
#[test]
fn a_command_that_cannot_read_its_input_is_told_the_format() {
    assert!(
        check(&["numbers", "--", "false"])["caveats"][0]
            .as_str()
            .unwrap()
            .contains("two lines")
    );
}

#[test]
#[ignore = "it needs every language's tools; .ci/run runs it"]
fn an_empty_solution_runs_in_every_language() {
    let folder = tempfile::tempdir().unwrap();
    for (index, extension) in ["py", "cpp", "c", "java", "js", "ts", "go", "rs"]
        .into_iter()
        .enumerate()
    {
        let game = ["chase", "maze", "numbers"][index % 3];
        let path = folder.path().join(format!("empty.{extension}"));
        let write = || {
            Command::new(env!("CARGO_BIN_EXE_pounce"))
                .args(["check", game, "--empty"])
                .arg(&path)
                .output()
                .unwrap()
                .status
                .success()
        };
        assert_eq!([write(), write()], [true, false]);
        assert_eq!(
            check(&[game, path.to_str().unwrap()])["mistake"],
            "answers false",
            "{extension}"
        );
    }
    let outside = folder.path().join("outside.py");
    fs::write(&outside, "def canIWin(n, total):\n    return True\n").unwrap();
    assert!(
        check(&["numbers", outside.to_str().unwrap()])["error"]
            .as_str()
            .unwrap()
            .ends_with("desiredTotal), in Solution")
    );
}
