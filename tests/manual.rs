//! Runs the commands that the README and the first page show.

use std::fs;

use assert_cmd::cargo::cargo_bin;

/// The arguments of each line of a page's code blocks that starts with `pounce`.
fn commands(page: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = page.lines().filter_map(|line| line.strip_prefix("pounce "));
    lines.map(|line| {
        line.split_whitespace()
            .take_while(|&word| word != "#")
            .collect()
    })
}

#[test]
fn the_commands_of_the_readme_and_the_first_page_work() {
    let folder = tempfile::tempdir().unwrap();
    for (from, to) in [
        ("saves/lure.ron", "saves/lure.ron"),
        ("tests/data/first.ron", "first.ron"),
        ("tests/data/wild/thin-walls.png", "maze.png"),
    ] {
        fs::create_dir_all(folder.path().join(to).parent().unwrap()).unwrap();
        fs::copy(from, folder.path().join(to)).unwrap();
    }
    let pages = [
        include_str!("../README.md"),
        include_str!("../docs/first-puzzle.md"),
    ];
    let mut printed = String::new();
    for arguments in pages.into_iter().flat_map(commands) {
        let mut command = assert_cmd::Command::new(cargo_bin!("pounce"));
        let run = command
            .current_dir(folder.path())
            .args(&arguments)
            .assert()
            .success();
        printed += &String::from_utf8_lossy(&run.get_output().stdout);
    }
    assert!(printed.contains("There is one solution."), "{printed}");
    for written in ["set.ron", "play.html", "set.pdf", "first.html"] {
        assert!(folder.path().join(written).exists(), "{written}");
    }
}
