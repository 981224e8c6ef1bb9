//! The text between the levels of a collection, and which level each line of it is about.

use crate::pack::Credits;

/// The lines between two levels, before the first or after the last.
pub struct Gap<'a>(pub &'a [&'a str]);

/// What is written of one level.
#[derive(Clone, Default)]
pub struct Words {
    pub title: String,
    pub notes: Vec<String>,
    pub solution: String,
}

impl<'a> Gap<'a> {
    fn paragraphs(&self) -> impl DoubleEndedIterator<Item = &'a [&'a str]> + use<'a> {
        self.0
            .split(|line| line.trim().is_empty())
            .filter(|lines| !lines.is_empty())
    }

    /// Whether text follows the level before it with no blank line between.
    fn hangs_on(&self) -> bool {
        self.0.first().is_some_and(|line| !line.trim().is_empty())
    }

    /// Whether text stands right above the next level.
    fn leads_in(&self) -> bool {
        self.0.last().is_some_and(|line| !line.trim().is_empty())
    }
}

/// The value of a line such as `Title: Two rooms`, if it has one of these names.
fn field<'a>(line: &'a str, names: &[&str]) -> Option<&'a str> {
    let (name, value) = uncommented(line).split_once(':')?;
    let is_named = names
        .iter()
        .any(|known| known.eq_ignore_ascii_case(name.trim()));
    is_named.then(|| value.trim())
}

fn uncommented(line: &str) -> &str {
    line.trim().trim_start_matches(';').trim()
}

/// The moves on a line of a solution.
fn moves(line: &str) -> Option<&str> {
    let text = field(line, &["solution", "moves"]).unwrap_or(line.trim());
    let is_move = |letter: char| "lurdLURD".contains(letter);
    let is_solution = text
        .chars()
        .all(|c| is_move(c) || c.is_ascii_digit() || "()".contains(c));
    (is_solution && text.contains(is_move)).then_some(text)
}

/// "Solution", "Solution/Moves" or the like, with its moves on the lines below.
fn heads_a_solution(line: &str) -> bool {
    uncommented(line).to_lowercase().starts_with("solution")
}

fn is_solution(line: &str) -> bool {
    moves(line).is_some() || heads_a_solution(line)
}

/// The collection's own words, and those of each level.
///
/// Text that touches one level is about that. The rest follows the habit of the file, whose titles come after their
/// levels if the text below the last one looks like that below the first.
pub fn share_out(gaps: &[Gap]) -> (Credits, Vec<Words>) {
    let levels = gaps.len() - 1;
    let opening = |gap: &Gap| {
        let mut lines = gap.paragraphs().flatten().filter(|line| !is_solution(line));
        lines.next()?.trim().chars().next()
    };
    let follows = opening(&gaps[levels]).is_some()
        && (opening(&gaps[0]).is_none()
            || levels > 1 && opening(&gaps[levels]) == opening(&gaps[1]));
    // The first is the collection's own.
    let mut lines = vec![Vec::new(); levels + 1];
    for (index, gap) in gaps.iter().enumerate() {
        let mut paragraphs = Vec::from_iter(gap.paragraphs());
        let hangs_on = index > 0 && gap.hangs_on() && paragraphs.len() == 1;
        let is_for_next = |paragraph: &mut &[&str]| {
            let is_heading = if gap.leads_in() != hangs_on {
                gap.leads_in()
            } else {
                !follows
            };
            let is_credits = index == 0
                && paragraph
                    .iter()
                    .any(|line| field(line, COLLECTION).is_some());
            index < levels
                && is_heading
                && !is_credits
                && !paragraph.iter().any(|line| is_solution(line))
        };
        if let Some(heading) = paragraphs.pop_if(is_for_next) {
            lines[index + 1].extend(heading);
        }
        lines[index].extend(paragraphs.concat());
    }
    let own = |names| lines[0].iter().find_map(|line| field(line, names));
    let credits = Credits {
        title: own(COLLECTION)
            .or(own(&["title"]))
            .unwrap_or_default()
            .into(),
        author: own(&["author"]).unwrap_or_default().into(),
    };
    (
        credits,
        lines[1..].iter().map(|lines| Words::of(lines)).collect(),
    )
}

const COLLECTION: &[&str] = &["collection", "set"];

impl Words {
    fn of(lines: &[&str]) -> Self {
        let mut words = Self::default();
        // Of several solutions, the first is kept.
        let solution = lines.iter().skip_while(|line| moves(line).is_none());
        for (index, line) in solution.enumerate() {
            match moves(line) {
                Some(moves) if index == 0 || !heads_a_solution(line) => words.solution += moves,
                _ => break,
            }
        }
        for line in lines.iter().filter(|line| !is_solution(line)) {
            match field(line, &["title"]) {
                Some(title) if words.title.is_empty() => words.title = title.into(),
                _ if uncommented(line).is_empty() => {}
                _ => words.notes.push(uncommented(line).into()),
            }
        }
        let is_a_title = |line: &String| field(line, &["author", "comment", "date"]).is_none();
        if words.title.is_empty() && words.notes.first().is_some_and(is_a_title) {
            words.title = words.notes.remove(0);
        }
        words
    }
}
