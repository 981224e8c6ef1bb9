//! An edit changes only what it says.

use proptest::prelude::*;

use super::*;
use crate::base::grid::{Aim, Edge, Size};
use crate::board::parts::{Mind, Part};
use crate::board::{Board, Piece};
use crate::editor::messages::Request;
use crate::editor::paint::transform::Transform;
use crate::testing;

fn editor_of(json: &str) -> Editor {
    editor_with(testing::read(json).remove(0).puzzle)
}

fn board(editor: &Editor) -> &Board {
    editor.puzzle().board().unwrap()
}

/// Any cell of the board, for any two numbers.
fn on_board(editor: &Editor, (row, col): (u16, u16)) -> (u16, u16) {
    (
        row % board(editor).size().rows,
        col % board(editor).size().cols,
    )
}

fn select(editor: &mut Editor, corners: [(u16, u16); 2]) {
    let corners = corners.map(|corner| on_board(editor, corner));
    stroke(editor, Tool::Select, Shape::Brush, &corners);
}

fn copied(editor: &mut Editor) -> String {
    editor.copy();
    let text = |request| {
        if let Request::Copy(text) = request {
            Some(text)
        } else {
            None
        }
    };
    editor
        .messages
        .take_requests()
        .into_iter()
        .find_map(text)
        .unwrap()
}

fn corner() -> impl Strategy<Value = (u16, u16)> {
    (0..6_u16, 0..6_u16)
}

proptest! {
    #![proptest_config(testing::cases(300))]

    #[test]
    fn cut_and_paste_in_place_gives_the_same_puzzle(puzzle in testing::general(6), corners in [corner(), corner()]) {
        let mut editor = editor_with(puzzle.clone());
        select(&mut editor, corners);
        let text = copied(&mut editor);
        editor.clear_region();
        editor.paste(text, None);
        prop_assert_eq!(editor.puzzle(), &puzzle);
    }

    #[test]
    fn a_region_keeps_its_pieces_and_comes_back_the_same(puzzle in testing::general(6), corners in [corner(), corner()], to in corner()) {
        let mut editor = editor_with(puzzle.clone());
        let pieces = board(&editor).count_pieces();
        select(&mut editor, corners);
        let [from, to] = [corners[0], to].map(|cell| on_board(&editor, cell));
        editor.press(Cell::new(from.0, from.1), Tool::Select, Shape::Brush);
        editor.drag_to(Cell::new(to.0, to.1));
        prop_assert!(board(&editor).count_pieces() == pieces || editor.messages.notice().is_some());
        editor.drag_to(Cell::new(from.0, from.1));
        prop_assert_eq!(editor.puzzle(), &puzzle);
    }

    #[test]
    fn a_selection_that_is_flipped_twice_or_turned_four_times_is_the_same(puzzle in testing::general(6), side in 0..4_u16) {
        let mut editor = editor_with(puzzle.clone());
        let side = side.min(board(&editor).size().rows.min(board(&editor).size().cols) - 1);
        select(&mut editor, [(0, 0), (side, side)]);
        for transform in [[Transform::FlipUpDown; 4], [Transform::Rotate; 4]].concat() {
            editor.transform(transform);
        }
        prop_assert_eq!(editor.puzzle(), &puzzle);
    }

    #[test]
    fn a_resize_loses_a_piece_only_if_it_has_no_room_and_then_says_so(puzzle in testing::general(6), (rows, cols) in (1..7_u16, 1..7_u16)) {
        let mut editor = editor_with(puzzle);
        let pieces = board(&editor).count_pieces();
        editor.transform(Transform::Resize { size: Size::new(rows, cols), anchor: Cell::new(1, 1) });
        let has_room = usize::from(rows * cols) >= pieces + board(&editor).tiles.len();
        prop_assert!(board(&editor).count_pieces() == pieces || !has_room && editor.messages.notice().is_some());
    }
}

const TWO_CATS: &str = r#"{"grid":["M...F",".....","....F"],"mouseJump":1,"cheeses":"all","tiles":["....~","..K..","....."],
"gates":[[[1,0],[1,1]]],"gatesOpen":true,"cats":[{"at":[2,0],"mind":"down","jump":3},{"at":[2,2],"mind":"across","jump":2}]}"#;

#[test]
fn a_copied_cat_is_pasted_and_one_that_lands_on_the_mouse_steps_aside() {
    let mut editor = editor_of(TWO_CATS);
    select(&mut editor, [(2, 0), (2, 0)]);
    let text = copied(&mut editor);
    editor.paste(text, Some(Cell::new(0, 0)));
    let cats = &board(&editor).cats;
    assert_eq!((cats.len(), cats[2].mind, cats[2].jump), (3, Mind::Down, 3));
    assert_eq!(
        cats[2]
            .at
            .unwrap()
            .steps_from(board(&editor).mouse.unwrap()),
        1
    );
    assert!(
        editor
            .messages
            .notice()
            .unwrap()
            .contains("beside its place")
    );
}

#[test]
fn a_flip_with_a_selection_flips_only_that() {
    let mut editor = editor_of(TWO_CATS);
    select(&mut editor, [(0, 0), (0, 2)]);
    editor.transform(Transform::FlipLeftRight);
    assert_eq!(board(&editor).rows(), ["..M.F", ".....", "C.C.F"]);
}

#[test]
fn the_eraser_takes_a_cheese_and_leaves_its_ice_and_the_rule_for_cheeses() {
    let mut editor = editor_of(TWO_CATS);
    let before = editor.puzzle().clone();
    stroke(&mut editor, Tool::Erase, Shape::Brush, &[(0, 4), (0, 4)]);
    assert_eq!(
        (board(&editor).cheeses.len(), board(&editor).has(Part::Ice)),
        (1, true)
    );
    stroke(&mut editor, Tool::MoreCheese, Shape::Brush, &[(0, 4)]);
    assert_eq!(*editor.puzzle(), before);
}

#[test]
fn a_drag_moves_a_key_and_a_click_takes_it_away() {
    let mut editor = editor_of(TWO_CATS);
    for (tool, cells) in [
        (Tool::WALL, [(1, 2), (1, 3)]),
        (Tool::Part(Part::Key), [(1, 3), (0, 3)]),
    ] {
        stroke(&mut editor, tool, Shape::Brush, &cells);
    }
    assert_eq!(board(&editor).tile_rows(), ["...K~", ".....", "....."]);
    stroke(&mut editor, Tool::Part(Part::Key), Shape::Brush, &[(0, 3)]);
    assert!(!board(&editor).has(Part::Key) && !board(&editor).has(Part::Wall));
}

#[test]
fn a_fence_drag_from_a_corner_draws_no_stray_fence_whichever_edge_is_nearest() {
    let (corner, far) = (Cell::new(1, 2), Cell::new(1, 4));
    for other in [(0, 2), (2, 2), (1, 1), (1, 3)].map(|(row, col)| Cell::new(row, col)) {
        let mut editor = editor_of("M...F\n.....\n.....");
        let edge = Edge::along(corner, other, Size::new(3, 5));
        let aim = |corner| Aim {
            cell: corner,
            edge,
            is_on_edge: true,
            corner: Some(corner),
        };
        editor.press(aim(corner), Tool::Part(Part::Fence), Shape::Brush);
        editor.drag_to(aim(far));
        editor.release();
        assert_eq!(
            Vec::from_iter(board(&editor).edges.keys().map(Edge::to_string)),
            ["c1-c2", "d1-d2"]
        );
    }
}

#[test]
fn each_click_adds_a_clockwork_cat_and_moves_the_clever_one() {
    let mut editor = editor_of("M...F\n.....\n.....");
    for (mind, col) in [
        (Mind::Down, 0),
        (Mind::Down, 1),
        (Mind::Clever, 2),
        (Mind::Clever, 3),
    ] {
        stroke(&mut editor, Tool::Cat(mind), Shape::Brush, &[(2, col)]);
    }
    assert_eq!(board(&editor).cats.len(), 3);
    assert_eq!(board(&editor).find(Piece::CAT), Some(Cell::new(2, 3)));
}
