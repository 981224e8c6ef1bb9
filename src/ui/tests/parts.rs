//! Painting fences, tiles and cats, and playing among them.

use super::*;
use crate::base::grid::Edge;
use crate::board::Board;
use crate::board::parts::{Mind, Part};

const OPEN: &str = "catJump = 1, mouseJump = 1\nM...\n....\n....\nC..F";
const EVERY_PART: &str = include_str!("../../../tests/data/version-3.ron");

impl Window {
    fn board(&self) -> &Board {
        self.editor().puzzle().board().unwrap()
    }

    fn edges(&self, part: Part) -> String {
        Vec::from_iter(self.board().edges_with(part).map(|edge| edge.to_string())).join(" ")
    }

    /// Drags through points that are given in cells from the board's corner.
    fn trace(&mut self, button: PointerButton, points: &[[f32; 2]]) {
        let frame = self.0.state().view.canvas.camera.frame();
        self.drag_through(
            button,
            Vec::from_iter(
                points
                    .iter()
                    .map(|&point| frame.origin + egui::Vec2::from(point) * frame.cell),
            ),
        );
        self.settle();
    }
}

#[test]
fn fences_follow_a_wobbly_drag_along_the_grid_and_undo_as_one() {
    let mut window = Window::with(OPEN);
    window.click("Fence");
    window.trace(
        PointerButton::Primary,
        &[
            [0.5, 0.95],
            [0.9, 1.1],
            [1.5, 0.8],
            [2.05, 1.0],
            [2.1, 1.5],
            [1.9, 2.0],
        ],
    );
    assert_eq!(window.edges(Part::Fence), "a1-a2 b1-b2 b2-c2");
    window.trace(PointerButton::Secondary, &[[1.5, 1.0]]);
    assert_eq!(window.edges(Part::Fence), "a1-a2 b2-c2");
    (0..2).for_each(|_| window.key(Modifiers::COMMAND, Key::Z));
    assert!(window.board().edges.is_empty());
}

#[test]
fn the_keyboard_draws_a_gate_and_an_open_one_beside_it() {
    let mut window = Window::with(OPEN);
    window.click("Gate");
    window.keys(&[Key::K, Key::ArrowRight]);
    window.key(Modifiers::SHIFT, Key::ArrowDown);
    window.click("Open gate");
    window.keys(&[Key::K, Key::ArrowRight]);
    window.key(Modifiers::SHIFT, Key::ArrowRight);
    window.assert_shows("Board, b1, floor, open gate right, gate below");
}

#[test]
fn tunnels_pair_themselves_and_no_tile_bars_a_piece() {
    let mut window = Window::with(OPEN);
    window.click("Tunnel");
    window.drag("b1");
    window.assert_shows("no twin for the tunnel on b1");
    window.drag("c2");
    window.drag("c1 d2");
    window.click("Trap");
    window.drag("a2 a1");
    window.drag("a1 a2");
    assert_eq!(window.board().tile_rows(), [".12.", "T.12", "....", "...."]);
    assert_eq!(window.board().mouse, Some(Cell::new(0, 0)));
}

#[test]
fn cats_are_added_turned_and_removed_and_the_chase_is_classic_again() {
    let mut window = Window::with(OPEN);
    let classic = window.editor().puzzle().clone();
    window.click("+ Add a cat");
    window.click("One that goes across first");
    window.click("Second cat jump: more");
    assert_eq!(
        (window.board().cats[1].mind, window.board().cats[1].jump),
        (Mind::Across, 3)
    );
    window.keys(&[Key::Z]);
    assert_eq!(window.board().cats[1].mind, Mind::Down);
    window.keys(&[Key::Z; 3]);
    window.click("Second cat mind");
    window.click("Remove this cat");
    assert_eq!(*window.editor().puzzle(), classic);
}

#[test]
fn a_region_carries_its_tiles_fences_and_cats_there_and_back() {
    let mut window = Window::with(EVERY_PART);
    let before = window.board().clone();
    window.keys(&[Key::S]);
    window.drag("d3 e4");
    window.drag("d3 c1");
    assert_eq!(
        (window.edges(Part::Fence), window.edges(Part::OpenGate)),
        ("a2-a3 c2-d2".into(), "c1-d1".into())
    );
    assert_eq!(window.board().cats[1].at, Some(Cell::new(0, 3)));
    window.drag("c1 d3");
    assert_eq!(*window.board(), before);
}

#[test]
fn what_if_maps_the_part_in_hand() {
    let mut window = Window::with("catJump = 1, mouseJump = 1\nM.F..C");
    window.click("Fence");
    window.click("What if");
    window.assert_shows("for each fence added or removed");
    let map = window
        .editor()
        .viewer
        .analysis
        .map()
        .unwrap()
        .values()
        .unwrap();
    let flips = map.iter().filter(|(_, value)| {
        value.is_some_and(|value| value.winner() == Some(crate::Side::Second))
    });
    assert_eq!(
        Vec::from_iter(flips.map(|(at, _)| Edge::at_middle(at).unwrap().to_string())),
        ["a1-b1", "b1-c1"]
    );
}

#[test]
fn an_arrow_key_is_a_step_that_slides_and_waits_for_no_reply() {
    let chase = r#######"{"grid":["M....F","######","......"],"tiles":[".~~...","......","......"],"mouseJump":1,"cats":[{"at":[2,0],"mind":"across","jump":2}]}"#######;
    let mut window = Window::with(chase);
    window.click("Play");
    window.keys(&[
        Key::Escape,
        Key::ArrowRight,
        Key::ArrowRight,
        Key::ArrowRight,
    ]);
    assert!(window.editor().is_won());
}

#[test]
fn the_whole_palette_is_in_sight_beside_the_board_in_any_window() {
    let mut window = Window::with(OPEN);
    for size in [
        [1280.0, 860.0],
        [1024.0, 768.0],
        [900.0, 560.0],
        [640.0, 420.0],
    ] {
        window.0.set_size(size.into());
        window.settle();
        let board = window.0.get_by_label("Board").rect();
        for name in [
            "Wall",
            "Gate",
            "Erase",
            "Down-first cat",
            "Another cheese",
            "Lock cells",
        ] {
            let button = window.0.get_by_label(name).rect();
            assert!(
                button.right() < board.left() && button.bottom() <= board.bottom() + 9.0,
                "{name} at {size:?}"
            );
        }
    }
}

#[test]
fn a_maze_takes_ice_and_a_cat_and_loses_nothing_when_the_cat_goes() {
    let mut window = Window::with("M...F\n.....\n.....");
    window.click("Ice");
    window.drag("b1 c1 d1");
    let maze = window.editor().puzzle().clone();
    assert_eq!(maze.solve().unwrap().value().plies(), Some(1));
    window.click("Clever cat");
    window.drag("e3");
    assert_eq!(window.editor().puzzle().kind(), crate::Kind::Chase);
    window.start_drag(PointerButton::Secondary, "e3");
    window.settle();
    assert_eq!(*window.editor().puzzle(), maze);
}

#[test]
fn arrows_point_the_way_that_they_are_drawn_and_a_click_turns_one() {
    let mut window = Window::with("M...F\n.....\n.....");
    window.click("Arrow");
    window.drag("d2 c2 c3");
    window.drag("d2");
    assert_eq!(
        window.editor().puzzle().board().unwrap().tile_rows(),
        [".....", "..v^.", "..v.."]
    );
}

#[test]
fn a_level_with_a_crate_is_painted_and_played() {
    let mut window = Window::with(r#"{"grid":["M....","....."],"cats":[]}"#);
    window.click("Plate");
    window.drag("d1");
    window.assert_shows("The board has no crate for its plate yet.");
    window.click("Crate");
    window.drag("b2");
    window.assert_shows("The crate on b2 can never reach a plate.");
    window.drag("b2 b1");
    window.assert_shows("Solvable in 2 moves");
    window.click("Play");
    window.keys(&[Key::ArrowRight, Key::ArrowRight]);
    window.assert_shows("The mouse wins on move 2, with a crate on every plate.");
}

#[test]
fn a_wall_on_ice_does_not_melt_it() {
    let mut window = Window::with(r#"{"grid":["M...F"],"tiles":[".~~~."],"cats":[]}"#);
    for tool in ["Wall", "Erase"] {
        window.click("Wall");
        window.drag("c1");
        window.assert_shows("No solution");
        window.click(tool);
        window.drag("c1 c1");
        window.assert_shows("Solvable in 1 move");
    }
}
