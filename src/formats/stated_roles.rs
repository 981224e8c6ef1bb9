//! Words beside a board that name its marks, as in `0 = open, 1 = wall`.

use super::mazes::symbol_grid::{Role, symbols_of};
use super::mazes::symbols::quoted;
use super::options::ReadOptions;
use crate::formats::found::{Draft, Found};
use crate::formats::note::{Note, Remedy};
use crate::formats::scanning::source::is_heading;

const LINKS: &str = "= : is are means mean represents represent denotes for as by";
const FILLERS: &str = "a an the represented marked shown stands cell cells space spaces";
const WORDS: [(Role, &str); 4] = [
    (Role::Wall, "wall blocked obstacle rock solid"),
    (Role::Floor, "open floor path empty free passage walkable"),
    (Role::Start, "start mouse entrance player"),
    (Role::Goal, "cheese goal exit end target destination finish"),
];

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn role_named(word: &str) -> Option<Role> {
    let word = word.to_lowercase();
    let word = word.trim_end_matches('.').trim_end_matches('s');
    let usual = WORDS
        .iter()
        .find(|(_, list)| is_among(list, word))
        .map(|&(role, _)| role);
    usual.or_else(|| Some(Role::NAMED.iter().find(|&&(name, _)| name == word)?.1))
}

/// Each mark that a text gives a role.
pub fn in_text(text: &str) -> Vec<(String, Role)> {
    let mut stated = Vec::new();
    for line in text
        .lines()
        .filter(|line| line.contains(char::is_lowercase) && !is_heading(line))
    {
        let spaced = line
            .replace('=', " = ")
            .replace(':', " : ")
            .replace([',', ';'], " , ");
        let words = spaced
            .split_whitespace()
            .map(|word| word.trim_matches(|c| "'\"`()".contains(c)));
        let mut words = Vec::from_iter(words.filter(|word| !is_among(FILLERS, word)));
        words.dedup_by(|a, b| is_among(LINKS, a) && is_among(LINKS, b));
        for &[first, _, second] in words
            .array_windows()
            .filter(|[_, link, _]| is_among(LINKS, link))
        {
            // In a program, `start = 0` names no mark.
            let reversed =
                role_named(first).filter(|role| matches!(role, Role::Wall | Role::Floor));
            let pair = role_named(second)
                .map(|role| (first, role))
                .or(reversed.map(|role| (second.trim_end_matches('.'), role)));
            let pair = pair
                .filter(|(mark, _)| symbols_of(mark).count() == 1)
                .map(|(mark, role)| (mark.into(), role));
            stated.extend(pair.filter(|pair| !stated.contains(pair)));
        }
    }
    stated
}

impl Found {
    /// Asks, where the words disagree with the reading and no flag gives the role. They become the best guess.
    pub fn heed(&mut self, stated: &[(String, Role)], options: &ReadOptions) {
        let Some(Draft { grid, legend, .. }) = self.draft.as_deref_mut() else {
            return;
        };
        let mut marks = Vec::new();
        for (mark, role) in stated {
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
