//! Puzzles as text to paste elsewhere: the plainest notation that reads back as the same puzzles.

use super::json;
use super::options::ReadOptions;
use crate::games::puzzle::Puzzle;
use crate::pack::Entry;

pub struct Text {
    pub text: String,
    /// Set when the usual notation could not hold the puzzles: says what was written instead.
    pub remark: Option<&'static str>,
    /// Only JSON has titles, notes and lessons.
    pub is_json: bool,
}

pub fn write(entries: &[&Entry]) -> Text {
    type Notation = fn(&Puzzle) -> Option<String>;
    let notations: [(Notation, _); 3] = [
        (|puzzle| puzzle.setup().test_case(), None),
        (|puzzle| Some(super::sokoban::text_of(puzzle)? + "\n"), None),
        (
            |puzzle| puzzle.setup().statement(),
            Some("the bare form would not read back as the same puzzle, so it is spelt out"),
        ),
    ];
    for (notation, remark) in notations {
        let text: Option<String> = entries
            .iter()
            .map(|entry| notation(&entry.puzzle))
            .collect();
        if let Some(text) = text.filter(|text| reads_back(text, entries)) {
            return Text {
                text,
                remark,
                is_json: false,
            };
        }
    }
    Text {
        text: json::write(entries),
        is_json: true,
        remark: Some("the usual notation cannot hold all of this, so it is written as JSON"),
    }
}

fn reads_back(text: &str, entries: &[&Entry]) -> bool {
    let read = super::read(text, &ReadOptions::default()).map(|pack| pack.entries);
    read.is_ok_and(|read| {
        read.iter()
            .map(|entry| &entry.puzzle)
            .eq(entries.iter().map(|entry| &entry.puzzle))
    })
}
