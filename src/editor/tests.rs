//! What the editor's tests share, and the tests of its jobs.

mod bundled;
mod editing;
mod files;
mod keeping;
mod model;
mod playing;

use super::messages::Question;
use super::paint::stroke::{Shape, Tool};
use super::tasks::TaskKind;
use super::*;
use crate::base::grid::Cell;
use crate::{Chase, Entry, Side, Value};

fn editor_with(puzzle: impl Into<Puzzle>) -> Editor {
    Editor::new(
        Opened::new(vec![Entry::new("", puzzle)]),
        Vec::new(),
        Jobs::new(|| {}),
    )
}

fn questions(editor: &Editor) -> &[Question] {
    editor.messages.questions()
}

/// Updates until no job is running, and none starts.
fn settle(editor: &mut Editor) {
    editor.jobs().clone().settle(|| {
        editor.update(f64::INFINITY);
    });
}

fn stroke(editor: &mut Editor, tool: Tool, shape: Shape, cells: &[(u16, u16)]) {
    editor.press(Cell::new(cells[0].0, cells[0].1), tool, shape);
    cells
        .iter()
        .for_each(|&(row, col)| editor.drag_to(Cell::new(row, col)));
    editor.release();
}

#[test]
fn a_panic_in_a_job_becomes_a_message() {
    let mut editor = editor_with(Chase::new(&["MF.C"], 1, 1).unwrap());
    editor
        .tasks
        .start(TaskKind::Other, "Testing".into(), |_| panic!("on purpose"));
    settle(&mut editor);
    assert!(
        matches!(questions(&editor), [Question::Problem { detail, .. }] if detail.contains("on purpose"))
    );
    assert_eq!(
        editor.viewer.navigator().unwrap().best.from.value(),
        Value::Wins(Side::First, 1)
    );
}

#[test]
fn stop_ends_the_solves_of_the_list_too() {
    let pack = (400..410).map(|target| Entry::new("", crate::Numbers::up_to(32, target).unwrap()));
    let mut editor = Editor::new(Opened::new(pack.collect()), Vec::new(), Jobs::new(|| {}));
    editor.verdicts.set_in_view(0..10);
    editor.update(0.0);
    editor.viewer.analysis.stop();
    settle(&mut editor);
    assert!(
        editor
            .document()
            .items()
            .iter()
            .all(|item| editor.verdicts.of(item).is_none())
    );
}
