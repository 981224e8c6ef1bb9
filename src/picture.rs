//! What a puzzle looks like, described once. The window and every export draw through [`Surface`].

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
