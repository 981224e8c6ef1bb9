//! Requests to start from.

use super::request::{CRATES, Goal, Look, Request};
use crate::base::grid::Size;
use crate::board::parts::{Mind, Part};
use crate::games::Kind;
use crate::games::level::Level;
use crate::games::puzzle::Puzzle;

impl Request {
    /// Ten puzzles, from a hardness of one to `most`.
    fn rising(kind: Kind, most: u32) -> Self {
        Self {
            count: 10,
            min_hardness: 1,
            goal: Goal::RisingTo(most),
            ..Self::new(kind)
        }
    }

    /// Each with its name. The first is for more puzzles like this one.
    pub fn presets(puzzle: &Puzzle) -> [(&'static str, Self); 7] {
        let classic = Self {
            unique: true,
            varied: true,
            ..Self::rising(Kind::Chase, 6)
        };
        let clockwork = Self {
            size: Size::new(6, 6),
            with: vec![Part::Fence],
            cats: vec![(Mind::Across, 2)],
            mouse_jump: Some(1),
            min_hardness: 5,
            ..Self::rising(Kind::Chase, 18)
        };
        let ice = Self {
            size: Size::new(7, 7),
            with: vec![Part::Wall, Part::Ice],
            min_hardness: 5,
            ..Self::rising(Kind::Maze, 16)
        };
        let crates = Self {
            size: Size::new(6, 6),
            with: vec![Part::Wall, Part::Plate],
            min_hardness: 6,
            ..Self::rising(Kind::Maze, 20)
        };
        let crates_and_cat = Self {
            size: Size::new(5, 6),
            with: vec![Part::Wall, Part::Crate],
            crates: 1,
            cats: vec![(Mind::Across, 2)],
            mouse_jump: Some(1),
            min_hardness: 6,
            ..Self::rising(Kind::Chase, 18)
        };
        [
            ("More like this", Self::like(puzzle)),
            ("Classic chase", classic),
            ("Clockwork cat", clockwork),
            ("Ice maze", ice),
            ("Crates", crates),
            ("Crates and a cat", crates_and_cat),
            ("Numbers", Self::rising(Kind::Numbers, 4)),
        ]
    }

    /// For puzzles of this one's game, with its size, its cats, its jumps, its kinds of part and its look.
    pub fn like(puzzle: &Puzzle) -> Self {
        let mut request = Self::rising(puzzle.kind(), 4);
        if let Some(Level {
            board,
            mouse_jump,
            needs_all,
            ..
        }) = puzzle.level()
        {
            request.size = board.size();
            request.with = Self::parts_of(board);
            request.cats = board.cats.iter().map(|cat| (cat.mind, cat.jump)).collect();
            request.mouse_jump = Some(*mouse_jump);
            request.cheeses = if *needs_all && !board.has(Part::Plate) {
                board.cheeses.len() as u16
            } else {
                1
            };
            if !board.crates.is_empty() {
                request.crates = (board.crates.len() as u16).min(CRATES.max);
            }
            if request.makes_levels() {
                let side = u32::from(request.size.longer_side()).min(10);
                request.look = Some(Look::of(board));
                request.min_hardness = side.div_ceil(2);
                request.goal = Goal::RisingTo(2 * side);
            }
        }
        // Some boards are too large for surprises to be counted, and some jumps allow none.
        if request.check().is_err() {
            request.goal = Goal::Any;
            request.min_hardness = 0;
        }
        request
    }
}
