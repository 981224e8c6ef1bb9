//! Words beside a board that say how to read it, as `0 = open, 1 = wall` and `1-based` do.

use super::mazes::symbol_grid::{Role, symbols_of};
use super::mazes::symbols::quoted;
use super::options::ReadOptions;
use crate::formats::found::{Draft, Found};
use crate::formats::note::{Note, Remedy};
use crate::formats::scanning::source::is_heading;

const LINKS: &str =
    "= : is are means mean represents represent denotes mark marks indicates for as by";
const FILLERS: &str = "a an the represented marked shown stands cell cells space spaces";
const OTHER_COUNTINGS: &str = "1-based|1-indexed|1 based|1 indexed|one-based|one-indexed|x, y|x,y";
const WORDS: [(Role, &str); 4] = [
    (Role::Wall, "wall blocked obstacle rock solid"),
    (Role::Floor, "open floor path empty free passage walkable"),
    (Role::Start, "start mouse entrance player"),
    (Role::Goal, "cheese goal exit end target destination finish"),
];

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

pub fn role_named(word: &str) -> Option<Role> {
    let word = word.to_lowercase();
    let word = word.trim_end_matches('.').trim_end_matches('s');
    let usual = WORDS
        .iter()
        .find(|(_, list)| is_among(list, word))
        .map(|&(role, _)| role);
    usual.or_else(|| Some(Role::NAMED.iter().find(|&&(name, _)| name == word)?.1))
}

/// No row of a board does.
pub fn names_a_role(line: &str) -> bool {
    let is_a_role = |word: &str| word.len() > 2 && role_named(word).is_some();
    line.contains(char::is_lowercase) && line.split_whitespace().take(4).any(is_a_role)
}

/// What a text says about the boards in it.
pub struct Stated {
    pub roles: Vec<(String, Role)>,
    /// Words for a way to name a cell other than row, then column, from zero.
    counting: Option<&'static str>,
}

impl Stated {
    pub fn of(text: &str) -> Self {
        let (mut roles, mut listed, mut counting) = (Vec::new(), Vec::new(), None);
        let has_words = |line: &&str| line.contains(char::is_lowercase) && !is_heading(line);
        for line in text.lines().filter(has_words) {
            counting = counting.or(named_in(line, OTHER_COUNTINGS));
            let spaced = format!(", {line},")
                .replace('=', " = ")
                .replace(':', " : ")
                .replace([',', ';'], " , ");
            let words = spaced
                .split_whitespace()
                .map(|word| word.trim_matches(|c| "'\"`()".contains(c)));
            let mut words = Vec::from_iter(words.filter(|word| !is_among(FILLERS, word)));
            words.dedup_by(|a, b| is_among(LINKS, a) && is_among(LINKS, b));
            for &[first, link, second, next] in words.array_windows() {
                if is_among(LINKS, link) || is_among("- -> – →", link) {
                    add(&mut roles, first, role_named(second));
                    // In a program, `start = 0` names no mark.
                    let ground =
                        role_named(first).filter(|role| matches!(role, Role::Wall | Role::Floor));
                    add(&mut roles, second.trim_end_matches('.'), ground);
                } else if is_among(", : - *", first) && next == "," {
                    add(&mut listed, link, role_named(second));
                }
            }
        }
        // With no link, `# open` is a legend only beside another mark. Alone it is a comment.
        if listed.iter().any(|(mark, _)| *mark != listed[0].0) {
            roles.append(&mut listed);
        }
        Self { roles, counting }
    }
}

fn add(roles: &mut Vec<(String, Role)>, mark: &str, role: Option<Role>) {
    if let Some(pair) = role.map(|role| (mark.into(), role))
        && symbols_of(mark).count() == 1
        && !roles.contains(&pair)
    {
        roles.push(pair);
    }
}

/// The first of a list of phrases, with `|` between them, that starts a word of a text.
pub fn named_in(text: &str, phrases: &'static str) -> Option<&'static str> {
    let text = text.to_lowercase();
    let starts_a_word = |(at, _): (usize, &str)| !text[..at].ends_with(char::is_alphanumeric);
    phrases
        .split('|')
        .find(|phrase| text.match_indices(phrase).any(starts_a_word))
}

impl Found {
    /// Asks, where the words disagree with the reading and no flag gives the role. They become the best guess.
    pub fn heed(&mut self, stated: &Stated, options: &ReadOptions) {
        let Some(Draft { grid, legend, .. }) = self.draft.as_deref_mut() else {
            return;
        };
        if let Some(words) = stated.counting
            && grid.start.or(grid.goal).is_some()
        {
            let why = format!(
                "the text says \"{words}\", but Pounce names a cell by row, then column, from zero"
            );
            self.notes.push(Note::question(why, Remedy::BOTH_ENDS));
        }
        let mut marks = Vec::new();
        for (mark, role) in &stated.roles {
            let is_ground = matches!(role, Role::Wall | Role::Floor);
            if let Some(index) = grid.index_of(mark)
                && grid.symbols[index].role.is_none()
                && !(is_ground && options.wall.is_some())
                && std::mem::replace(&mut legend.roles[index], *role) != *role
            {
                marks.push(mark.clone());
            }
        }
        if let Some(first) = marks.first() {
            let why = format!(
                "the words beside the board give {} another role than it usually has",
                quoted(first)
            );
            self.notes
                .insert(0, Note::question(why, Remedy::Symbols(marks)));
        }
    }
}
