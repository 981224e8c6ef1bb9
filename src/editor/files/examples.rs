//! The puzzles that come with the program: those in `saves/`, and a blank one of each game.

use std::sync::LazyLock;

use super::disk::Opened;
use crate::formats;
use crate::pack::{Credits, Entry, Pack};

macro_rules! saves {
    ($($name:literal)*) => { [$(include_str!(concat!("../../../saves/", $name, ".ron"))),*] };
}

pub static EXAMPLES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let files = saves!(
        "lure" "detour" "close-race" "leapfrog" "blockade" "long-way-round" "longest"
        "small-maze" "walled-off" "labyrinth"
        "race-to-38" "ten-to-eleven" "dudeney-31" "dudeney-22" "race-to-100"
    );
    let read = |text| formats::read(text, &Default::default()).expect("a test reads each example");
    let packs = files.into_iter().map(read);
    packs.flat_map(|pack| pack.entries).collect()
});

/// The pack that the editor opens with.
pub fn welcome() -> Vec<Entry> {
    let titles = [
        "Round the rink",
        "Wall it in",
        "The frozen yard",
        "The lure",
        "Blockade",
        "Small maze",
        "Race to 38",
    ];
    let all = [
        EXAMPLES.clone(),
        clockwork().entries,
        no_cats().entries,
        crates().entries,
    ]
    .concat();
    let titled = |title| all.iter().find(|entry| entry.title == title).cloned();
    titles.into_iter().filter_map(titled).collect()
}

/// Puzzles to play in order, from one surprise to the hardest.
pub fn campaign() -> Opened {
    opened(saves!("campaign"))
}

/// Each part on a tiny board, then twisted, then with others.
pub fn clockwork() -> Opened {
    opened(saves!("clockwork"))
}

/// Mazes with ice, arrows, tunnels, keys and several cheeses.
pub fn no_cats() -> Opened {
    opened(saves!("no-cats"))
}

/// Crates, plates and pits, and then those with ice and with cats.
pub fn crates() -> Opened {
    opened(saves!("crates"))
}

pub fn lessons() -> Opened {
    opened(saves!("lessons"))
}

fn opened([text]: [&str; 1]) -> Opened {
    let Pack {
        title,
        author,
        entries,
        ..
    } = formats::read(text, &Default::default()).expect("a test reads each pack");
    Opened {
        credits: Credits { title, author },
        ..Opened::new(entries)
    }
}
