//! From a grid of symbols to a board.
//!
//! Every notation of a maze, and every picture ([`bitmap`]), comes down to a [`symbol_grid::SymbolGrid`]. Then
//! [`legend`] alone decides what each symbol means, from the [`symbols`] that people usually use and from the
//! grid itself. [`ends`] finds the start and the goal, and [`drawn_chase`] builds a chase where there are cats.

pub mod bitmap;
pub mod drawn_chase;
pub mod ends;
pub mod legend;
pub mod symbol_grid;
pub mod symbols;
