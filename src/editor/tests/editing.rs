//! Strokes, transforms and changes to the list, and their undo.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::base::grid::Size;
use crate::board::{Board, Piece};
use crate::design::generator::Origin;
use crate::editor::paint::transform::Transform;
use crate::games::level::Level;
use crate::{Maze, testing};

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
        editor.change(|document| document.add_derived(remark, vec![document.entry().clone()]));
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
            Tool::WALL,
            Brush,
            &[(0, 0), (0, 2), (1, 4)][..],
            "####. ..M##",
        ),
        ("#.#M#", Tool::WALL, Brush, &[(0, 0), (0, 4)], "...M."),
        ("#.#M#", Tool::Erase, Brush, &[(0, 1), (0, 4)], "#...."),
        (
            "... ... ...",
            Tool::WALL,
            Line,
            &[(0, 0), (2, 0), (0, 2)],
            "### ... ...",
        ),
        (
            ".... .F.. ....",
            Tool::WALL,
            Rectangle,
            &[(0, 0), (2, 3), (1, 2)],
            "###. #F#. ....",
        ),
        (".M#. ..#.", Tool::WALL, Fill, &[(0, 0)], "#M#. ###."),
        (
            "M#.#C",
            Tool::WALL,
            Brush,
            &[(0, 0), (0, 1), (0, 3), (0, 4)],
            ".#.MC",
        ),
        ("...", Tool::WALL, Brush, &[(0, 0), (5, 5)], "#.."),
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
    let mut editor = editor_with(Level::on(before.clone()));
    stroke(
        &mut editor,
        Tool::WALL,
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
        [Tool::WALL, Tool::Erase]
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
        Edit::Retitle(title) => editor.edit(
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
        prop_assert_eq!(crate::testing::read(crate::testing::write(&entries)), entries);

        let mut steps = 0;
        while editor.document().can_undo() {
            editor.undo();
            steps += 1;
        }
        prop_assert!(!editor.document().is_edited());
        (0..steps).for_each(|_| editor.redo());
        prop_assert_eq!(editor.document().items(), &end);
    }
}

#[test]
fn locked_cells_stay_with_their_puzzle_and_turn_with_it() {
    let mut editor = editor_with(Chase::new(&["MF.C"], 1, 1).unwrap());
    let locked = |editor: &Editor| {
        Vec::from_iter(
            editor
                .document()
                .entry()
                .locked()
                .into_iter()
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
fn harder_boards_keep_the_locks_of_their_origin_whatever_is_selected() {
    let chase = Chase::new(&["M....", "..#..", "...C.", "....F"], 1, 3).unwrap();
    let mut editor = editor_with(chase.clone());
    stroke(&mut editor, Tool::Lock, Shape::Brush, &[(0, 0), (0, 1)]);
    let locked = editor.document().entry().locked().unwrap().clone();
    editor.start_search(Request {
        size: locked.size(),
        count: 2,
        origin: Some(Origin {
            level: chase.level.clone(),
            locked: locked.clone(),
            pinned: Default::default(),
            solution: Default::default(),
        }),
        ..Request::new(crate::Kind::Chase)
    });
    editor.add(vec![Entry::new(
        "Other",
        Chase::new(&["MCF"], 1, 1).unwrap(),
    )]);
    stroke(&mut editor, Tool::Lock, Shape::Brush, &[(0, 2)]);
    settle(&mut editor);
    let search = editor.search.as_ref().unwrap();
    editor.add_found(search.results().unwrap().entries(&search.request));
    let [_, first, second, other] = editor.document().snapshot().entries()[..]
        .iter()
        .map(|&entry| entry.clone())
        .collect::<Vec<_>>()
        .try_into()
        .unwrap();
    assert_eq!([first.locked(), second.locked()], [Some(&locked); 2]);
    assert_eq!(
        [second.title, other.title],
        ["Untitled chase (harder, 2)", "Other"]
    );
}

#[test]
fn locks_that_no_longer_fit_their_board_are_not_saved() {
    let mut entry = Entry::new("", Chase::new(&["MCF"], 1, 1).unwrap());
    entry.set_locked(crate::base::grid::CellSet::from_fn(Size::new(1, 3), |_| {
        true
    }));
    entry.puzzle = Chase::new(&["MC", ".F"], 1, 1).unwrap().into();
    let read = crate::testing::read(crate::testing::write(&[entry.clone()]));
    assert_eq!(read, [Entry::new("", entry.puzzle)]);
}

#[test]
fn edits_of_a_lesson_in_one_frame_all_count() {
    let mut editor = editor_with(Maze::new(&["M..F"]).unwrap());
    editor.set_mode(Mode::Teach);
    settle(&mut editor);
    editor.edit_comment(None, |comment| comment.with_body("Go"));
    editor.edit_comment(None, |comment| comment.with_ask(Some("")));
    editor.choose(crate::Move::To(Cell::new(0, 1)));
    editor.edit_comment(None, |comment| comment.with_body("Undone"));
    editor.undo();
    editor.choose(crate::Move::To(Cell::new(0, 2)));
    assert_eq!(editor.document().entry().lesson(), "{Go [%ask]} b1 c1");
}
