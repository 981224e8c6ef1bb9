//! TODO

pub mod game_tree;
pub mod list;
pub mod menus;
pub mod outline;
pub mod palette;
pub mod present;
pub mod side;
pub mod status;
pub mod toolbar;
pub mod transport;
