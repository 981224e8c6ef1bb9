//! Saving, recovering and quitting lose no work.

use std::fs;
use std::path::Path;

use super::*;
use crate::Maze;
use crate::base::grid::Size;
use crate::board::Board;
use crate::editor::files::disk::Input;
use crate::editor::files::examples::EXAMPLES;
use crate::editor::messages::{Answer, NextStep, ReadMode};
use crate::editor::paint::transform::Transform;
use crate::games::level::Level;

/// A window that has painted a wall in this column, and keeps its recovery copy in `folder`.
fn window_with_work(folder: &Path, col: u16) -> Editor {
    let mut editor = editor_with(Maze::new(&["M....F"]).unwrap());
    editor.guard_work_in(folder);
    stroke(&mut editor, Tool::WALL, Shape::Brush, &[(0, col)]);
    settle(&mut editor);
    editor
}

fn next_start(folder: &Path) -> Editor {
    let mut editor = Editor::new(Opened::default(), Vec::new(), Jobs::new(|| {}));
    editor.guard_work_in(folder);
    settle(&mut editor);
    editor
}

#[test]
fn each_dead_window_has_its_own_work_offered_until_that_is_saved_or_discarded() {
    let folder = tempfile::tempdir().unwrap();
    drop([
        window_with_work(folder.path(), 1),
        window_with_work(folder.path(), 2),
    ]);
    let mut recovered = Vec::new();
    for offers in [2, 1] {
        let mut editor = next_start(folder.path());
        assert_eq!(questions(&editor).len(), offers);
        editor.answer(Answer::Yes);
        settle(&mut editor);
        assert!(editor.document().is_edited());
        assert_eq!(
            questions(&next_start(folder.path())).len(),
            offers - 1,
            "a living window's work is no orphan"
        );
        recovered.extend(editor.puzzle().board().unwrap().rows());
        editor.leave(NextStep::Quit);
        editor.answer(Answer::No);
        settle(&mut editor);
    }
    recovered.sort();
    assert_eq!(recovered, ["M#...F", "M.#..F"]);
    assert!(questions(&next_start(folder.path())).is_empty());
}

fn opened(path: &Path, text: &str, options: crate::ReadOptions) -> Editor {
    fs::write(path, text).unwrap();
    let mut editor = Editor::new(Opened::default(), Vec::new(), Jobs::new(|| {}));
    editor.read(Input::File(path.into()), ReadMode::Open, options);
    settle(&mut editor);
    editor
}

#[test]
fn an_imported_file_is_never_written_to_even_if_it_is_named_ron() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maze.ron");
    let mut editor = opened(&path, "1 1 9", Default::default());
    editor.save(None);
    assert!(editor.workspace.choosing().is_some());
    editor.file_chosen(path.clone(), true);
    settle(&mut editor);
    assert!(matches!(questions(&editor)[..], [Question::Problem { .. }]));
    assert_eq!(fs::read_to_string(path).unwrap(), "1 1 9");
}

#[test]
fn two_quick_saves_are_no_conflict_and_flags_that_change_a_pack_mark_it_edited() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut options) = (
        folder.path().join("pack.ron"),
        crate::ReadOptions::default(),
    );
    options.cat_jump = Some(5);
    let mut editor = opened(&path, &crate::testing::write(&EXAMPLES[..1]), options);
    assert!(editor.document().is_edited());
    editor.save(None);
    editor.transform(Transform::Rotate);
    editor.save(None);
    settle(&mut editor);
    assert!(questions(&editor).is_empty() && !editor.document().is_edited());
    assert_eq!(
        crate::testing::read_file(path)[0],
        *editor.document().entry()
    );
}

#[test]
fn a_save_asks_before_it_drops_comments() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut entry) = (folder.path().join("pack.ron"), EXAMPLES[0].clone());
    entry.notes = r#"a \" // in a string"#.into();
    for (comment, asked) in [("", 0), ("// mine\n", 1), ("/* mine */", 1)] {
        let text = comment.to_owned() + &crate::testing::write(&[entry.clone()]);
        let mut editor = opened(&path, &text, Default::default());
        editor.save(None);
        settle(&mut editor);
        assert_eq!(
            (questions(&editor).len(), fs::read_to_string(&path).unwrap()),
            (asked, text)
        );
        editor.answer(Answer::Yes);
        settle(&mut editor);
        assert!(!fs::read_to_string(&path).unwrap().contains("mine"));
    }
}

#[test]
fn an_edit_that_could_not_be_saved_is_refused_with_the_limit() {
    let mut editor = editor_with(Level::on(Board::empty(Size::new(8192, 8192))));
    (0..5).for_each(|_| editor.duplicate());
    assert_eq!(editor.document().items().len(), 3);
    assert!(
        matches!(questions(&editor), [Question::Problem { detail, .. }] if detail.contains("256 MiB"))
    );
}

#[test]
fn quitting_asks_about_an_export_and_can_wait_for_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = editor_with(Chase::new(&["MF.C"], 1, 1).unwrap());
    editor.choose_file(messages::Purpose::Export(
        crate::export::Format::Svg,
        Default::default(),
    ));
    editor.choose_file(messages::Purpose::Read(ReadMode::Open));
    editor.file_chosen(folder.path().join("a.svg"), false);
    editor.leave(NextStep::Quit);
    assert!(matches!(questions(&editor), [Question::Exporting]));
    editor.answer(Answer::Yes);
    assert!(!editor.workspace.is_closing());
    settle(&mut editor);
    assert!(editor.workspace.may_close() && folder.path().join("a.svg").exists());
}
