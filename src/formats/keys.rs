//! The names of a puzzle's values, and the ways in which people spell them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Grid,
    CatJump,
    MouseJump,
    TurnLimit,
    Maze,
    Start,
    Entrance,
    Goal,
    Highest,
    Pool,
    Target,
    Overshoot,
    Reuse,
    Tiles,
    Cats,
    Fences,
    Gates,
    GatesOpen,
    OpenGates,
    Crates,
    Cheeses,
    Title,
    Notes,
    Lesson,
    Pinned,
}

pub const KEYS: [(Key, &str); 25] = [
    (Key::Grid, "grid"),
    (Key::CatJump, "catJump"),
    (Key::MouseJump, "mouseJump"),
    (Key::TurnLimit, "turnLimit"),
    (Key::Maze, "maze"),
    (Key::Start, "start"),
    (Key::Entrance, "entrance"),
    (Key::Goal, "goal"),
    (Key::Highest, "maxChoosableInteger"),
    (Key::Pool, "pool"),
    (Key::Target, "desiredTotal"),
    (Key::Overshoot, "overshoot"),
    (Key::Reuse, "reuse"),
    (Key::Tiles, "tiles"),
    (Key::Cats, "cats"),
    (Key::Fences, "fences"),
    (Key::Gates, "gates"),
    (Key::GatesOpen, "gatesOpen"),
    (Key::OpenGates, "openGates"),
    (Key::Crates, "crates"),
    (Key::Cheeses, "cheeses"),
    (Key::Title, "title"),
    (Key::Notes, "notes"),
    (Key::Lesson, "lesson"),
    (Key::Pinned, "pinned"),
];

const SYNONYMS: [(Key, &str); 7] = [
    (Key::Start, "ball"),
    (Key::Goal, "hole"),
    (Key::Goal, "end"),
    (Key::Goal, "destination"),
    (Key::Goal, "dest"),
    (Key::Goal, "finish"),
    (Key::Goal, "exit"),
];

/// The keys of Pounce's own answers say nothing of the rules, so an answer may be fed back in.
pub fn is_of_an_answer(key: &str) -> bool {
    let keys = "game winner plies moves line reachable steps route surprises difficulty ideas values warnings error";
    keys.split(' ').any(|known| known == key)
}

/// Whether an unknown key cannot change the answer, whatever its value.
pub fn is_idle(key: &str) -> bool {
    let keys = "id par name author date version tags level index number seed size width height rows cols columns \
        m n expect expected output answer solution lesson";
    keys.split(' ').any(|idle| is_spelling_of(key, idle))
}

/// Whether `word` is `name` in any letter case, with or without marks between its parts.
pub fn is_spelling_of(word: &str, name: &str) -> bool {
    let letters = word
        .bytes()
        .filter(|byte| !matches!(byte, b'_' | b'-' | b' '));
    word.len() >= name.len()
        && letters
            .map(|byte| byte.to_ascii_lowercase())
            .eq(name.bytes().map(|byte| byte.to_ascii_lowercase()))
}

/// A message about an unknown key, if it is a letter or two from one that can change the answer.
pub fn misspelling(word: &str) -> Option<String> {
    let is_near = |name: &&str| {
        let slips = if name.len() < 6 { 1 } else { 2 };
        word.len().abs_diff(name.len()) <= slips
            && strsim::osa_distance(&word.to_lowercase(), &name.to_lowercase()) <= slips
    };
    let mut rules = KEYS[..Key::Title as usize].iter().map(|&(_, name)| name);
    let meant = rules.find(is_near)?;
    Some(format!(
        "there is no key \"{word}\"; did you mean \"{meant}\"?"
    ))
}

impl Key {
    pub fn named(word: &str) -> Option<Self> {
        let mut keys = KEYS.iter().chain(&SYNONYMS);
        // Comparing whole words is much the quicker, and nearly always enough.
        (KEYS.iter().find(|&&(_, name)| word == name))
            .or_else(|| keys.find(|(_, name)| is_spelling_of(word, name)))
            .map(|&(key, _)| key)
    }

    pub fn is_of_a_part(self) -> bool {
        (Self::Tiles as usize..Self::Title as usize).contains(&(self as usize))
    }

    pub fn name(self) -> &'static str {
        KEYS[self as usize].1
    }
}
