//! What a puzzle looks like, described once. The window and every export draw through [`Surface`].

mod arrows;
pub mod branches;
pub mod cards;
pub mod colours;
mod font;
mod frame;
pub mod furniture;
mod labels;
pub mod painter;
mod surface;
pub mod thumbnail;

pub use font::{FONT_BOLD, FONT_MEDIUM, Font};
pub use frame::{Frame, SMALLEST_LABELLED};
pub use furniture::Motion;
pub use labels::figure;
pub use surface::{Pen, Surface};
