mod model;

use std::fs;
use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::disk::Input;
use super::examples::EXAMPLES;
use super::messages::{Answer, NextStep, Question, ReadMode};
use super::stroke::{Shape, Tool};
use super::tasks::TaskKind;
use super::transform::Transform;
use super::*;
use crate::board::{Board, Piece};
use crate::control::Control;
use crate::grid::{Cell, Size};
use crate::{Chase, Entry, Maze, Move, Side, Value, testing};

fn editor_with(puzzle: impl Into<Puzzle>) -> Editor {
    Editor::new(
        Opened::new(vec![Entry::new("", puzzle)]),
        Vec::new(),
        Jobs::new(|| {}),
    )
}

fn questions(editor: &Editor) -> &[Question] {
    editor.workspace.messages.questions()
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

/// The rows, with spaces between them, after a stroke on a chase.
fn painted(rows: &str, tool: Tool, shape: Shape, cells: &[(u16, u16)]) -> String {
    let mut editor = editor_with(Chase::new(&Vec::from_iter(rows.split(' ')), 1, 1).unwrap());
    stroke(&mut editor, tool, shape, cells);
    editor.puzzle().board().unwrap().rows().join(" ")
}

#[test]
fn copies_of_copies_are_counted() {
    let mut editor = editor_with(Chase::new(&["MFC"], 1, 1).unwrap());
    editor.add(vec![Entry::new("Cat (copycat)", editor.puzzle().clone())]);
    for source in [1, 2, 3, 1] {
        editor.select(source);
        editor.duplicate();
    }
    let titles = Vec::from_iter(
        editor.document().items()[2..]
            .iter()
            .map(|item| item.entry.title.as_str()),
    );
    let expected = ["(copy, 4)", "(copy)", "(copy, 2)", "(copy, 3)"]
        .map(|remark| format!("Cat (copycat) {remark}"));
    assert_eq!(titles, expected);

    editor.select(1);
    for remark in ["from ply 12", "from ply 1"] {
        editor.change(|document| document.add_derived(remark, document.entry().clone()));
    }
    assert_eq!(
        editor.document().entry().title,
        "Cat (copycat) (from ply 12) (from ply 1)"
    );
}

#[test]
fn strokes() {
    use Shape::{Brush, Fill, Line, Rectangle};
    for (before, tool, shape, cells, after) in [
        (
            "..... ..M..",
            Tool::Wall,
            Brush,
            &[(0, 0), (0, 2), (1, 4)][..],
            "####. ..M##",
        ),
        ("#.#M#", Tool::Wall, Brush, &[(0, 0), (0, 4)], "...M."),
        ("#.#M#", Tool::Erase, Brush, &[(0, 1), (0, 4)], "#...."),
        (
            "... ... ...",
            Tool::Wall,
            Line,
            &[(0, 0), (2, 0), (0, 2)],
            "### ... ...",
        ),
        (
            ".... .F.. ....",
            Tool::Wall,
            Rectangle,
            &[(0, 0), (2, 3), (1, 2)],
            "###. #F#. ....",
        ),
        (".M#. ..#.", Tool::Wall, Fill, &[(0, 0)], "#M#. ###."),
        (
            "M#.#C",
            Tool::Wall,
            Brush,
            &[(0, 0), (0, 1), (0, 3), (0, 4)],
            ".#.MC",
        ),
        ("...", Tool::Wall, Brush, &[(0, 0), (5, 5)], "#.."),
        ("F.#", Tool::Piece(Piece::Cheese), Brush, &[(0, 2)], "..F"),
    ] {
        assert_eq!(
            painted(before, tool, shape, cells),
            after,
            "{tool:?} {shape:?} on {before}"
        );
    }
}

#[test]
fn a_smaller_board_keeps_its_pieces() {
    let mut editor = editor_with(Chase::new(&["#..F", "M..C"], 1, 1).unwrap());
    editor.transform(Transform::Resize {
        size: Size::new(3, 2),
        anchor: Cell::new(2, 0),
    });
    assert_eq!(editor.puzzle().board().unwrap().rows(), ["..", "#F", "MC"]);
}

#[test]
fn undo_on_a_large_maze_stores_what_changed() {
    let before = Board::empty(Size::new(6001, 6001));
    let mut editor = editor_with(Maze {
        board: before.clone(),
    });
    stroke(
        &mut editor,
        Tool::Wall,
        Shape::Brush,
        &[(100, 100), (100, 400)],
    );
    let bytes = editor
        .puzzle()
        .board()
        .unwrap()
        .walls
        .bytes_apart_from(&before.walls);
    assert!(bytes < before.size().area() / 8 / 20, "{bytes}");
}

#[derive(Clone, Debug)]
enum Edit {
    Stroke(Tool, Shape, Vec<Index>),
    Transform(Transform),
    Add(Puzzle),
    Select(usize),
    MoveTo(usize),
    Retitle(String),
    Delete,
    Undo,
}

fn edit() -> impl Strategy<Value = Edit> {
    let tools = select(
        [Tool::Wall, Tool::Erase]
            .into_iter()
            .chain(Piece::ALL.map(Tool::Piece))
            .collect::<Vec<_>>(),
    );
    let shapes = select(vec![
        Shape::Brush,
        Shape::Line,
        Shape::Rectangle,
        Shape::Fill,
    ]);
    let resize = (1..9_u16, 1..9_u16, 0..9_u16).prop_map(|(rows, cols, at)| Transform::Resize {
        size: Size::new(rows, cols),
        anchor: Cell::new(at / 3, at % 3),
    });
    let strokes = (tools, shapes, vec(any::<Index>(), 1..4));
    let transforms = select(vec![
        Transform::Rotate,
        Transform::FlipUpDown,
        Transform::FlipLeftRight,
        Transform::ClearWalls,
    ]);
    prop_oneof![
        5 => strokes.prop_map(|(tool, shape, cells)| Edit::Stroke(tool, shape, cells)),
        1 => transforms.prop_map(Edit::Transform),
        1 => resize.prop_map(Edit::Transform),
        1 => testing::puzzle().prop_map(Edit::Add),
        1 => (0..4_usize).prop_map(Edit::Select),
        1 => (0..4_usize).prop_map(Edit::MoveTo),
        1 => "[ab]?".prop_map(Edit::Retitle),
        1 => select(vec![Edit::Delete, Edit::Undo]),
    ]
}

fn apply(editor: &mut Editor, edit: Edit) {
    match edit {
        Edit::Stroke(tool, shape, picks) => {
            let Some(cells) = editor
                .puzzle()
                .board()
                .map(|board| Vec::from_iter(board.size().cells()))
            else {
                return;
            };
            stroke(
                editor,
                tool,
                shape,
                &Vec::from_iter(
                    picks
                        .iter()
                        .map(|pick| pick.get(&cells))
                        .map(|cell| (cell.row, cell.col)),
                ),
            );
        }
        Edit::Transform(transform) => editor.transform(transform),
        Edit::Add(puzzle) => editor.add(vec![Entry::new("", puzzle)]),
        Edit::Select(index) => editor.select(index),
        Edit::MoveTo(index) => editor.change(|document| document.move_to(index)),
        Edit::Retitle(title) => editor.workspace.edit(
            editor.document().item().id,
            Some(document::Gesture::Title),
            |entry| entry.title = title,
        ),
        Edit::Delete => editor.delete(),
        Edit::Undo => editor.undo(),
    }
}

proptest! {
    #![proptest_config(testing::cases(150))]

    #[test]
    fn any_edits_can_be_saved_and_undo_to_their_start(puzzle in testing::puzzle(), edits in vec(edit(), 1..25)) {
        let mut editor = editor_with(puzzle);
        edits.into_iter().for_each(|edit| apply(&mut editor, edit));
        editor.release();
        let end = editor.document().items().clone();
        let entries: Vec<_> = end.iter().map(|item| item.entry.clone()).collect();
        prop_assert_eq!(crate::read(crate::write(&entries), &Default::default()).unwrap(), entries);

        let mut steps = 0;
        while editor.document().can_undo() {
            editor.undo();
            steps += 1;
        }
        prop_assert!(!editor.document().is_edited());
        (0..steps).for_each(|_| editor.redo());
        prop_assert_eq!(editor.document().items(), &end);
    }

    #[test]
    fn the_computer_never_lets_a_win_go(puzzle in testing::puzzle(), luck in vec(any::<Index>(), 64)) {
        let mut position = puzzle.solve().unwrap();
        let (value, mut luck) = (position.value(), luck.iter().cycle());
        let Some(winner) = value.winner() else { return Ok(()) };
        while let Some(mover) = position.to_move() {
            let mut at_random = || luck.next().unwrap().get(&position.moves()).play;
            let play = if mover == winner { position.toughest_move().unwrap() } else { at_random() };
            position = position.play(play).unwrap();
        }
        prop_assert_eq!(position.value().winner(), Some(winner));
        prop_assert!(value.plies().is_none_or(|plies| position.ply() <= plies));
    }

    #[test]
    fn a_lost_computer_holds_out_longest_and_leaves_the_fewest_winning_replies(puzzle in testing::puzzle()) {
        let start = puzzle.solve().unwrap();
        if start.value().winner() == Some(Side::Second) {
            let replies = |play| start.play(play).unwrap().winning_moves().len();
            let slowest = start.moves().into_iter().filter(|choice| choice.value == start.value());
            let slowest: Vec<_> = slowest.map(|choice| choice.play).collect();
            let chosen = start.toughest_move().unwrap();
            prop_assert!(slowest.contains(&chosen) && slowest.iter().all(|&other| replies(chosen) <= replies(other)));
        }
    }

    #[test]
    fn a_position_made_into_a_puzzle_keeps_its_value(puzzle in testing::puzzle()) {
        let best = crate::line::Line::best(puzzle.solve().unwrap(), &Control::default()).unwrap();
        let mut navigator = navigator::Navigator::new(best.into(), false);
        navigator.seek(2);
        if let Some(puzzle) = navigator.as_puzzle(&puzzle) {
            prop_assert_eq!(puzzle.solve().unwrap().value(), navigator.here.position.value());
        }
    }
}

#[test]
fn every_file_in_saves_is_a_titled_example_with_its_known_answer() {
    let files = fs::read_dir("saves")
        .unwrap()
        .flat_map(|file| crate::read_file(file.unwrap().path(), &Default::default()).unwrap());
    assert_eq!(
        files.filter(|entry| EXAMPLES.contains(entry)).count(),
        EXAMPLES.len()
    );
    let answer = |entry: &Entry| {
        format!(
            "{}: {}",
            entry.title,
            crate::describe::label(entry.puzzle.game(), entry.puzzle.solve().unwrap().value())
        )
    };
    let expected = "The lure: Mouse in 17; Detour: Mouse in 11; A close race: Mouse in 5; Leapfrog: Mouse in 3; Blockade: Cat, on time; \
        The long way round: Mouse in 75; The longest: Mouse in 79; Small maze: 5 steps; Walled off: Unreachable; \
        Labyrinth: 74 steps; Race to 38: First in 7; Ten to eleven: Second in 2; Dudeney's 31: First in 9; \
        Dudeney's 22: First in 10; Race to 100: First in 19";
    assert_eq!(
        Vec::from_iter(EXAMPLES.iter().map(answer)).join("; "),
        expected
    );
    for (title, openings) in [
        ("Dudeney's 31", &[1, 2, 5][..]),
        ("Dudeney's 22", &[1]),
        ("Race to 100", &[1]),
    ] {
        let start = EXAMPLES
            .iter()
            .find(|entry| entry.title == title)
            .unwrap()
            .puzzle
            .solve()
            .unwrap();
        let mut winning: Vec<_> = start
            .winning_moves()
            .into_iter()
            .filter_map(Move::number)
            .collect();
        winning.sort_unstable();
        assert_eq!(winning, openings);
    }
}

#[test]
fn a_panic_in_a_job_becomes_a_message() {
    let mut editor = editor_with(Chase::new(&["MF.C"], 1, 1).unwrap());
    editor
        .workspace
        .tasks
        .start(TaskKind::Other, "Testing".into(), |_| panic!("on purpose"));
    settle(&mut editor);
    assert!(
        matches!(questions(&editor), [Question::Problem { detail, .. }] if detail.contains("on purpose"))
    );
    assert_eq!(
        editor.analysis.navigator().unwrap().best.from.value(),
        Value::Wins(Side::First, 1)
    );
}

/// A window that has painted a wall in this column, and keeps its recovery copy in `folder`.
fn window_with_work(folder: &Path, col: u16) -> Editor {
    let mut editor = editor_with(Maze::new(&["M....F"]).unwrap());
    editor.workspace.guard_work_in(folder);
    stroke(&mut editor, Tool::Wall, Shape::Brush, &[(0, col)]);
    settle(&mut editor);
    editor
}

fn next_start(folder: &Path) -> Editor {
    let mut editor = Editor::new(Opened::default(), Vec::new(), Jobs::new(|| {}));
    editor.workspace.guard_work_in(folder);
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
        editor.workspace.answer(Answer::Yes);
        settle(&mut editor);
        assert!(editor.document().is_edited());
        assert_eq!(
            questions(&next_start(folder.path())).len(),
            offers - 1,
            "a living window's work is no orphan"
        );
        recovered.extend(editor.puzzle().board().unwrap().rows());
        editor.workspace.leave(NextStep::Quit);
        editor.workspace.answer(Answer::No);
        settle(&mut editor);
    }
    recovered.sort();
    assert_eq!(recovered, ["M#...F", "M.#..F"]);
    assert!(questions(&next_start(folder.path())).is_empty());
}

fn opened(path: &Path, text: &str, options: crate::ReadOptions) -> Editor {
    fs::write(path, text).unwrap();
    let mut editor = Editor::new(Opened::default(), Vec::new(), Jobs::new(|| {}));
    editor
        .workspace
        .read(Input::File(path.into()), ReadMode::Open, options);
    settle(&mut editor);
    editor
}

#[test]
fn an_imported_file_is_never_written_to_even_if_it_is_named_ron() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maze.ron");
    let mut editor = opened(&path, "1 1 9", Default::default());
    editor.workspace.save(None);
    assert!(editor.workspace.choosing().is_some());
    editor.workspace.file_chosen(path.clone(), true);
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
    let mut editor = opened(&path, &crate::write(&EXAMPLES[..1]), options);
    assert!(editor.document().is_edited());
    editor.workspace.save(None);
    editor.transform(Transform::Rotate);
    editor.workspace.save(None);
    settle(&mut editor);
    assert!(questions(&editor).is_empty() && !editor.document().is_edited());
    assert_eq!(
        crate::read_file(path, &Default::default()).unwrap()[0],
        *editor.document().entry()
    );
}

#[test]
fn a_save_asks_before_it_drops_comments() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut entry) = (folder.path().join("pack.ron"), EXAMPLES[0].clone());
    entry.notes = r#"a \" // in a string"#.into();
    for (comment, asked) in [("", 0), ("// mine\n", 1), ("/* mine */", 1)] {
        let text = comment.to_owned() + &crate::write(&[entry.clone()]);
        let mut editor = opened(&path, &text, Default::default());
        editor.workspace.save(None);
        settle(&mut editor);
        assert_eq!(
            (questions(&editor).len(), fs::read_to_string(&path).unwrap()),
            (asked, text)
        );
        editor.workspace.answer(Answer::Yes);
        settle(&mut editor);
        assert!(!fs::read_to_string(&path).unwrap().contains("mine"));
    }
}

#[test]
fn an_edit_that_could_not_be_saved_is_refused_with_the_limit() {
    let mut editor = editor_with(Maze {
        board: Board::empty(Size::new(8192, 8192)),
    });
    (0..5).for_each(|_| editor.duplicate());
    assert_eq!(editor.document().items().len(), 3);
    assert!(
        matches!(questions(&editor), [Question::Problem { detail, .. }] if detail.contains("256 MiB"))
    );
}

#[test]
fn locked_cells_stay_with_their_puzzle_and_turn_with_it() {
    let mut editor = editor_with(Chase::new(&["MF.C"], 1, 1).unwrap());
    let locked = |editor: &Editor| {
        Vec::from_iter(
            editor
                .document()
                .entry()
                .locked
                .iter()
                .flat_map(|cells| cells.iter()),
        )
    };
    stroke(&mut editor, Tool::Lock, Shape::Brush, &[(0, 1)]);
    editor.add(vec![Entry::new("", Chase::new(&["M.FC"], 1, 1).unwrap())]);
    assert_eq!(locked(&editor), []);
    editor.undo();
    editor.transform(Transform::Rotate);
    assert_eq!(locked(&editor), [Cell::new(1, 0)]);
}

#[test]
fn quitting_asks_about_an_export_and_can_wait_for_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = editor_with(Chase::new(&["MF.C"], 1, 1).unwrap());
    editor.workspace.choose_file(messages::Purpose::Export(
        crate::export::Format::Svg,
        Default::default(),
    ));
    editor
        .workspace
        .choose_file(messages::Purpose::Read(ReadMode::Open));
    editor
        .workspace
        .file_chosen(folder.path().join("a.svg"), false);
    editor.workspace.leave(NextStep::Quit);
    assert!(matches!(questions(&editor), [Question::Exporting]));
    editor.workspace.answer(Answer::Yes);
    assert!(!editor.workspace.is_closing());
    settle(&mut editor);
    assert!(editor.workspace.may_close() && folder.path().join("a.svg").exists());
}

#[test]
fn stop_ends_the_solves_of_the_list_too() {
    let pack = (400..410).map(|target| Entry::new("", crate::Numbers::up_to(32, target).unwrap()));
    let mut editor = Editor::new(Opened::new(pack.collect()), Vec::new(), Jobs::new(|| {}));
    editor.verdicts.set_in_view(0..10);
    editor.update(0.0);
    editor.analysis.stop();
    settle(&mut editor);
    assert!(
        editor
            .document()
            .items()
            .iter()
            .all(|item| editor.verdicts.of(item).is_none())
    );
}

#[test]
fn the_campaign_rises_from_one_surprise_and_shows_each_idea_on_a_small_board() {
    let entries = examples::campaign().entries;
    let rate = |entry: &Entry| {
        crate::difficulty::Rating::of_puzzle(&entry.puzzle, &Control::default())
            .unwrap()
            .unwrap()
    };
    let counts: Vec<_> = entries
        .iter()
        .map(|entry| rate(entry).surprises.unwrap())
        .collect();
    assert!(
        counts.is_sorted() && (counts.len(), counts[0], counts[23]) == (24, 1, 13),
        "{counts:?}"
    );
    for idea in crate::surprises::Idea::ALL {
        let first = entries
            .iter()
            .find(|entry| rate(entry).ideas.contains(&idea))
            .unwrap();
        assert_eq!(
            first.puzzle.board().unwrap().size().longer_side(),
            5,
            "{idea:?}"
        );
    }
}

#[test]
fn the_bundled_lessons_are_legal_and_their_marks_are_true() {
    for entry in examples::lessons().entries {
        assert_lesson_is_sound(&entry.lesson, &entry.puzzle.solve().unwrap());
    }
}

fn assert_lesson_is_sound(lesson: &crate::lesson::Lesson, start: &crate::Position) {
    for (token, before) in lesson.replay(Some(start.situation().clone())) {
        if let crate::lesson::Token::Move(node, play) = token {
            let wins = start
                .at(before.unwrap_or_else(|| panic!("{play} in {lesson}")))
                .winning_moves()
                .contains(&play);
            assert!(
                lesson[node].mark != if wins { "?" } else { "!" },
                "{play} in {lesson}"
            );
        }
    }
}

proptest! {
    #![proptest_config(testing::cases(200))]

    #[test]
    fn a_draft_is_sound_and_marks_each_surprise(puzzle in testing::puzzle()) {
        let start = puzzle.solve().unwrap();
        let lesson = crate::design::draft::draft(&start, &Control::default()).unwrap();
        assert_lesson_is_sound(&lesson, &start);
        let marked = lesson.path(lesson.end_of_line(crate::lesson::ROOT)).into_iter().filter(|&(node, _)| lesson[node].mark == "!");
        prop_assert_eq!(marked.count() as u32, start.surprises().unwrap_or(0));
    }
}
