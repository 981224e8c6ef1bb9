//! What a puzzle looks like, described once for the window and for print.
//!
//! Everything here draws on a [`Surface`], which the window implements with egui and the exports with SVG. A
//! [`Frame`] says where a board's cells lie on it.
//!
//! Start with [`painter`], which draws a board a layer at a time, and calls on [`parts`] for the tiles and pieces.
//! [`cards`] draws a number game, [`branches`] a game tree, and [`thumbnail`] any puzzle very small.

mod arrows;
pub mod branches;
pub mod cards;
pub mod colours;
mod font;
mod frame;
mod labels;
pub mod painter;
pub mod parts;
mod surface;
pub mod thumbnail;

pub use font::{FONT_BOLD, FONT_MEDIUM, Font};
pub use frame::{Frame, SMALLEST_LABELLED};
pub use labels::figure;
pub use parts::Motion;
pub use surface::{Pen, Surface};
