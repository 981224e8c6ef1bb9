//! Puzzles as text to paste elsewhere: the plainest notation that reads back as the same puzzles.

use super::{ReadOptions, digits, json};
use crate::puzzle::{Entry, Puzzle};

pub struct Text {
    pub text: String,
    /// Set when the usual notation could not hold the puzzles: says what was written instead.
    pub remark: Option<&'static str>,
}

pub fn write(entries: &[&Entry]) -> Text {
    type Notation = fn(&Puzzle) -> Option<String>;
    let notations: [(Notation, _); 2] = [
        (test_case, None),
        (spelt_out, Some("the bare form would not read back as the same puzzle, so it is spelt out")),
    ];
    for (notation, remark) in notations {
        let text: Option<String> = entries.iter().map(|entry| notation(&entry.puzzle)).collect();
        if let Some(text) = text.filter(|text| reads_back(text, entries)) {
            return Text { text, remark };
        }
    }
    Text {
        text: json::write(entries),
        remark: Some("the usual notation cannot hold all of this, so it is written as JSON"),
    }
}

fn reads_back(text: &str, entries: &[&Entry]) -> bool {
    let read = super::read(text, &ReadOptions::default());
    read.is_ok_and(|read| read.iter().map(|entry| &entry.puzzle).eq(entries.iter().map(|entry| &entry.puzzle)))
}

fn quoted(rows: &[String]) -> String {
    format!("[\"{}\"]", rows.join("\",\""))
}

/// LeetCode's test case, a value a line, or a maze's rows of 0, 1 and 9.
fn test_case(puzzle: &Puzzle) -> Option<String> {
    let spaced = |row: String| row.split_inclusive(|_| true).collect::<Vec<_>>().join(" ") + "\n";
    match puzzle {
        Puzzle::Chase(chase) => {
            Some(format!("{}\n{}\n{}\n", quoted(&chase.rows()), chase.cat_jump(), chase.mouse_jump()))
        }
        Puzzle::Maze(maze) => (maze.start()? == Default::default()).then(|| digits::rows(maze).map(spaced).collect()),
        Puzzle::Numbers(game) => Some(format!("{}\n{}\n", game.highest()?, game.target)),
    }
}

/// LeetCode's problem statement, or a maze drawn with its start.
fn spelt_out(puzzle: &Puzzle) -> Option<String> {
    Some(match puzzle {
        Puzzle::Chase(chase) => format!(
            "grid = {}, catJump = {}, mouseJump = {}, turnLimit = {}\n",
            quoted(&chase.rows()),
            chase.cat_jump(),
            chase.mouse_jump(),
            chase.turn_limit()
        ),
        Puzzle::Maze(maze) => maze.rows().join("\n") + "\n",
        Puzzle::Numbers(game) => format!("maxChoosableInteger = {}, desiredTotal = {}\n", game.highest()?, game.target),
    })
}
