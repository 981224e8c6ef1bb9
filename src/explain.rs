//! What a solved puzzle means to a person: how hard it is, and its answer in words.
//!
//! [`storyboard`] puts a solution on as few cards as can be read, [`deeds`] says what its moves achieve, and
//! [`scene`] finds where the mouse can roam. [`inspect`] answers a designer's questions, and [`intended`] judges the
//! line that they pinned.
//!
//! [`difficulty`] rates a puzzle. Against an opponent it counts surprises, the moves that few think of first, and
//! [`manoeuvres`] says what a run of them achieves. [`describe`] has the sentences for values, moves and endings,
//! so that the window, the terminal and print say the same. [`scoresheet`] writes a line down, and [`tree`] cuts out
//! a game tree that is small enough to colour by hand.

pub mod deeds;
pub mod describe;
pub mod difficulty;
pub mod inspect;
pub mod intended;
pub mod manoeuvres;
pub mod question;
pub mod scene;
pub mod scoresheet;
pub mod storyboard;
pub mod tree;
