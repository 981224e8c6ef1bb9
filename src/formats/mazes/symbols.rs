//! What symbols usually mean in a maze.

use super::symbol_grid::{Role, symbols_of};
use crate::base::text;

/// Wall wherever they stand.
const WALLS: &str = "#█▓▒■◼⬛🧱🌲🌳🟫";
/// Wall unless there is a plainer one.
const LIKELY_WALLS: &str = "Xx*+%@Ww|=H";
const FLOORS: &str = ". -_·•░□◻⬜\u{3000}";
const STARTS: &str = "SsAaMmPp@🐭🐁🐀🟩🟢🚀🏃🚶🙂😀🤖";
const GOALS: &str = "EeFfGgBbTtDd$🧀🏁🎯🟥🔴⭐🚩🏆🏠🚪";

fn is_among(symbols: &str, name: &str) -> bool {
    symbols.contains(name) && symbols_of(symbols).any(|symbol| symbol == name)
}

/// Wall or floor, for a symbol that is hardly ever anything else.
pub fn ground(name: &str) -> Option<Role> {
    let is_wall = is_among(WALLS, name) || name.starts_with(is_box_drawing);
    is_wall
        .then_some(Role::Wall)
        .or(is_among(FLOORS, name).then_some(Role::Floor))
}

pub fn is_likely_wall(name: &str) -> bool {
    is_among(LIKELY_WALLS, name)
}

/// Start or goal, for a symbol that is used to mark one.
pub fn marker(name: &str) -> Option<Role> {
    is_among(STARTS, name)
        .then_some(Role::Start)
        .or(is_among(GOALS, name).then_some(Role::Goal))
}

pub fn is_box_drawing(letter: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&letter)
}

/// A symbol as a message names it.
pub fn quoted(name: &str) -> String {
    if name == " " {
        "a space".into()
    } else {
        format!("'{}'", text::excerpt(name, 20))
    }
}

/// The first few of some symbols, as a message lists them.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    text::list(names.into_iter().take(12).map(quoted))
}
