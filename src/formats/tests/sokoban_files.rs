//! Sokoban's collections, as people have them.

use super::*;
use crate::pack::Credits;

const LEVEL: &str = "######\n#@$ .#\n######\n";

fn titles(text: &str) -> Vec<String> {
    let entries = testing::read(text.replace('L', LEVEL));
    entries.into_iter().map(|entry| entry.title).collect()
}

#[test]
fn every_spelling_is_the_same_level() {
    for text in [
        "######\n#@$-.#\n######",
        "######\r\n#@$_.#\r\n######\r\n",
        "6#|#@$-.#|2(3#)",
    ] {
        assert_eq!(puzzles(text), puzzles(LEVEL), "{text}");
    }
    assert_eq!(testing::solved(LEVEL).value().plies(), Some(2));
}

#[test]
fn what_lies_outside_the_walls_is_wall() {
    let found = first("  ####\n###+ #\n#  $ #\n#  ###\n####", &Default::default()).unwrap();
    assert_eq!(rows(&found), "###### ###M.# #....# #..### ######");
}

#[test]
fn a_title_may_stand_before_or_after_its_level() {
    for text in [
        "; one\n\nL\n; two\n\nL",
        "one\nL\ntwo\nL",
        "L; one\n\nL; two\n",
        "L\n; one\n\nL\n; two\n",
        "Made by hand\n\nL\n; one\n\nL\n; two\n",
        "; 1\nLTitle: one\nAuthor: A\n\n; 2\nLTitle: two\n",
    ] {
        assert_eq!(titles(text), ["one", "two"], "{text}");
    }
}

#[test]
fn a_collection_is_written_back_with_its_words_and_its_solution() {
    let text = format!(
        "Collection: Two\nAuthor: A\n\n{LEVEL}Title: one\n; Easy.\nSolution: RR\n\n{LEVEL}"
    );
    let pack = crate::read(&text, &Default::default()).unwrap();
    assert_eq!(pack.entries[0].pinned(), [Cell::new(1, 2), Cell::new(1, 3)]);
    assert_eq!(
        sokoban::write(&pack.credits(), &Vec::from_iter(&pack.entries)).unwrap(),
        text
    );
    let counted = testing::read(format!("{LEVEL}\nSolution/Moves\n2R\n"));
    assert_eq!(counted[0].pinned(), pack.entries[0].pinned());
}

#[test]
fn a_faulty_level_is_refused_at_its_place() {
    for (bad, why) in [
        ("######\n#@$x.#\n######", "line 6, column 1: cell d2 is 'x'"),
        ("######\n#@$@.#\n######", "a second mouse on d2"),
        ("### ##\n#@$ .#\n######", "has a gap, which leads to d1"),
        ("######\n#@$ .#\n######\nuuu", "solution leaves the board"),
    ] {
        let refusal = refusal(format!("{LEVEL}\n{bad}"));
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn a_maze_with_the_same_marks_is_no_sokoban() {
    let maze = &puzzles("#####\n#@..#\n#..$#\n#####")[0];
    assert!(maze.game().is_plain_walk);
    assert!(sokoban::write(&Credits::default(), &[&Entry::new("", maze.clone())]).is_err());
}
