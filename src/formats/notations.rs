//! The ways in which people write a board down. Each makes a symbol grid, and knows nothing of legends.

mod blocks;
mod cells;
pub mod drawings;
pub mod micromouse;
pub mod moving_ai;
pub mod plain;
mod rooms;
pub mod tiled;
