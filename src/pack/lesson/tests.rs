use proptest::prelude::*;

use super::comment::Drawing;
use super::*;
use crate::testing;

const LURE: &str = "{The cat guards both ways up.} f5! {Away from the cheese.} (f4? {Too close.}) c5 e5 (f5? {A blockade.}) c5 e6";

fn lesson(text: &str) -> Lesson {
    text.parse().unwrap()
}

fn shape(lesson: &Lesson, id: NodeId) -> String {
    let node = &lesson[id];
    let children: String = node
        .children
        .iter()
        .map(|&child| shape(lesson, child))
        .collect();
    format!(
        "[{:?} {} {:?} {children}]",
        node.step.map(|(_, play)| play),
        node.mark,
        node.comment
    )
}

proptest! {
    #![proptest_config(testing::cases(300))]

    #[test]
    fn any_tree_and_any_comment_read_back(tree in testing::lesson()) {
        prop_assert_eq!(shape(&lesson(&tree.to_string()), ROOT), shape(&tree, ROOT));
    }

    #[test]
    fn any_text_is_refused_or_reads_back(text in r"([a1-3 (){}!?\\é]|f5 ){0,30}") {
        if let Ok(tree) = text.parse::<Lesson>() {
            prop_assert_eq!(shape(&lesson(&tree.to_string()), ROOT), shape(&tree, ROOT));
        }
    }

    #[test]
    fn prose_and_drawings_leave_each_other_alone(prose in r"[a-c \n\]é]{0,12}", number in 1..40_u16) {
        let drawings = [Drawing::Arrow(Cell::new(number, 30), Cell::new(0, number)), Drawing::Circle(Move::Pick(number))];
        let comment = Comment::new("[%clk 1:00]").toggled(drawings[0]).with_body(&prose).with_ask(Some("")).toggled(drawings[1]);
        prop_assert_eq!((comment.prose(), comment.drawings(), comment.asks()), (prose.clone(), drawings.into(), true));
        let bare = comment.toggled(drawings[0]).toggled(drawings[1]).with_ask(None).with_body("");
        prop_assert_eq!(bare.written(), "[%clk 1:00]");
    }
}

#[test]
fn variations_are_promoted_and_deleted() {
    let mut tree = lesson(LURE);
    assert_eq!(tree.to_string(), LURE);
    let [main, other] = tree[ROOT].children[..] else {
        panic!("two first moves")
    };
    tree.promote(other);
    assert!(
        tree.to_string()
            .contains("f4? {Too close.} (f5! {Away from the cheese.} c5 e5 (f5?")
    );
    tree.delete(main);
    assert_eq!(
        tree,
        lesson("{The cat guards both ways up.} F4? {Too} {close.}")
    );
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (text, message) in [
        ("é f5", "character 1 of the lesson, \"é\" is no move"),
        (
            "{é} 1. f5",
            "character 5 of the lesson, \"1.\" is no move; leave move numbers out",
        ),
        (
            "f5 (f4 c5",
            "character 4 of the lesson, this ( is never closed",
        ),
        (
            "f5 {oh",
            "character 4 of the lesson, this { is never closed",
        ),
        ("(f4)", "must follow the move"),
        (&"1 (".repeat(201), "deeper than the limit of 200"),
        (&"1 ".repeat(100_001), "limit of 100,000"),
    ] {
        let error = text.parse::<Lesson>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    assert_eq!(lesson(&"1 ".repeat(100_000)).to_string().len(), 199_999);
}

#[test]
fn a_turn_of_the_board_carries_moves_drawings_and_named_cells() {
    let size = Size::new(2, 3);
    let turned = lesson("a1 {Not c2, in 2026 or mp3. [%cal Ra1c1,Gb2b1] [%csl Yc2]}")
        .rearranged(size, Rearrangement::flip_left_right(size));
    assert_eq!(
        turned.to_string(),
        "c1 {Not a2, in 2026 or mp3. [%cal Rc1a1,Gb2b1] [%csl Ya2]}"
    );
    let cropped = lesson("a1 c1").rearranged(
        size,
        Rearrangement::resize(size, Size::new(2, 2), Cell::new(0, 2)),
    );
    assert_eq!(cropped.to_string(), "zzz1 b1", "what falls off stays off");
}

#[test]
fn a_resize_and_its_inverse_leave_a_lesson_as_it_was() {
    let text = "{Avoid a1 and d3, not b2. [%csl Ra1] [%cal Ga1d3]} c1 (a1? {The corner.} d3)";
    let old = Size::new(3, 4);
    for new in Size::new(6, 6)
        .cells()
        .map(|cell| Size::new(cell.row + 1, cell.col + 1))
    {
        for anchor in Size::new(3, 3).cells() {
            let there = lesson(text).rearranged(old, Rearrangement::resize(old, new, anchor));
            let back =
                lesson(&there.to_string()).rearranged(new, Rearrangement::resize(new, old, anchor));
            assert_eq!(back.to_string(), text, "{new} {anchor}");
        }
    }
}

#[test]
fn a_tag_can_be_typed_a_letter_at_a_time_anywhere_in_a_comment() {
    for (before, after) in [("Look", ""), ("Look", " at [1]"), ("", "Look")] {
        let mut comment = Comment::new(&format!("{before}{after} [%cal Ga1b1] [%ask]"));
        for letter in " here [%csl Gc2] now".chars() {
            let typed = comment.body().strip_suffix(after).unwrap();
            comment = comment.with_body(&format!("{typed}{letter}{after}"));
        }
        assert_eq!(comment.prose(), format!("{before} here now{after}"));
        assert_eq!((comment.drawings().len(), comment.asks()), (2, true));
    }
}

#[test]
fn a_quiz_may_have_brackets_and_line_breaks_and_its_answer_never_becomes_a_prompt() {
    for (written, question) in [
        ("[%quiz Is a[0][1] open?] Yes.", "Is a[0][1] open?"),
        ("[%quiz\nWhy?] Yes.", "Why?"),
    ] {
        let comment = Comment::new(written);
        assert_eq!(
            (comment.quiz(), comment.prose().as_str()),
            (Some(question), "Yes.")
        );
        let cleared = comment.with_ask(Some("Go on?")).with_quiz("");
        assert_eq!((cleared.quiz(), cleared.ask()), (Some(""), Some("Go on?")));
    }
}
