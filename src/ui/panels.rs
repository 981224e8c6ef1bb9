//! The panels round the puzzle. Each has a `show` function, which [`layout`](super::layout) calls.
//!
//! The [`menus`] are at the top, the [`list`] of puzzles at the left, and the [`side`] panel with the verdict at the
//! right. The [`toolbar`] is above the puzzle, and the [`status`] line below it. At the bottom is the [`transport`], or in
//! Teach the [`game_tree`]. [`present`] takes the place of them all on a projector.

pub mod game_tree;
pub mod list;
pub mod menus;
pub mod outline;
pub mod palette;
pub mod present;
pub mod side;
pub mod status;
mod storyboard;
pub mod toolbar;
pub mod transport;
