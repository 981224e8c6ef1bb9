//! Where a board begins and ends in a plain text.
//!
//! A line is prose if it has a word, unless it is mostly the marks that the boards are made of, or is
//! [like a row that it touches](Alphabet::is_like). Any other line is a row.
//! A board is a run of rows. Prose always ends it, and a blank line does unless [the board goes on](goes_on).

use std::collections::{BTreeMap, BTreeSet};

use crate::base::limits;
use crate::formats::error::Cause;
use crate::formats::mazes::symbol_grid::{Role, symbols_of};
use crate::formats::mazes::symbols;
use crate::formats::prose::{is_code, is_sentence, starts_a_program};
use crate::formats::scanning::literal::truth;
use crate::formats::scanning::source::{has_word, is_decoration, is_heading};
use crate::formats::stated_roles::names_a_role;

/// The lines of one board, and what stands around it.
#[derive(Default)]
pub struct Block<'a> {
    pub above: Vec<&'a str>,
    pub lines: Vec<&'a str>,
    pub below: Vec<&'a str>,
    /// The blank lines among its rows, one for each gap.
    pub gaps: Vec<&'a str>,
    /// The first words that share a line with one of its rows.
    pub aside: Option<&'a str>,
}

/// What parts the cells of a row, and is no cell itself.
fn is_filler(letter: char) -> bool {
    letter.is_whitespace() || ",;\"'[]{}()\u{fe0f}".contains(letter)
}

fn is_marker(letter: char) -> bool {
    symbols::marker(letter.encode_utf8(&mut [0; 4])).is_some() || matches!(letter, 'C' | 'c')
}

/// The numbers of a line that holds a few and nothing else, as a size or a pair of ends does.
pub fn figures(line: &str) -> Option<Vec<u32>> {
    let parts = line
        .split(|c: char| is_filler(c) || "x×X".contains(c))
        .filter(|part| !part.is_empty());
    let figure = |part: &str| {
        if part.len() > 6 || part != "0" && part.starts_with('0') {
            return None;
        }
        part.parse().ok()
    };
    parts
        .take(7)
        .map(figure)
        .collect::<Option<Vec<_>>>()
        .filter(|figures| (1..=6).contains(&figures.len()))
}

/// Whether a line is made of `True` and `False`, after any label.
pub fn is_of_truths(line: &str) -> bool {
    let mut fields = line
        .split(is_filler)
        .filter(|field| !field.is_empty())
        .skip(1)
        .peekable();
    fields.peek().is_some()
        && fields.all(|field| truth(field).is_some())
        && !line.contains([':', '='])
        && !line.contains("return")
}

/// Whether names can be those of a table's rows or columns: several, and all different.
pub fn are_labels<'a>(names: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = BTreeSet::new();
    names
        .take(400)
        .all(|name| !name.is_empty() && seen.insert(name))
        && seen.len() >= 2
}

/// Whether a line can head a table from pandas: an empty corner, and a label for each column.
pub fn is_column_labels(line: &str) -> bool {
    let mut fields = line
        .split([',', ';', '\t'])
        .map(|field| field.trim_matches(is_filler));
    fields.next() == Some("") && are_labels(fields)
}

/// The characters that the boards of a text are mostly made of.
struct Alphabet {
    ground: BTreeSet<char>,
    width: usize,
}

impl Alphabet {
    /// Learns from the lines of the commonest width that have few different characters, and from the marks that
    /// were `given` a role.
    fn of(lines: &[&str], given: &str) -> Self {
        const SAMPLE: usize = 200;
        const MOST_SYMBOLS: usize = 7;
        let mut by_width: BTreeMap<usize, Vec<BTreeSet<char>>> = BTreeMap::new();
        for line in lines
            .iter()
            .filter(|line| !is_decoration(line) && !names_a_role(line))
            .take(SAMPLE)
        {
            let letters: BTreeSet<_> = line
                .chars()
                .take(SAMPLE)
                .filter(|&c| !is_filler(c))
                .collect();
            if letters.len() <= MOST_SYMBOLS {
                by_width.entry(width(line)).or_default().push(letters);
            }
        }
        let (width, rows) = by_width
            .into_iter()
            .max_by_key(|(width, rows)| (rows.len(), *width))
            .unwrap_or_default();
        let is_common = |letter: &char| {
            rows.iter().filter(|row| row.contains(letter)).count() >= (rows.len() / 3).max(2)
        };
        Self {
            ground: rows
                .iter()
                .flatten()
                .copied()
                .filter(is_common)
                .chain(given.chars())
                .collect(),
            width,
        }
    }

    fn is_ground(&self, letter: char) -> bool {
        letter.is_ascii_digit()
            || "#.|+-_".contains(letter)
            || self.ground.contains(&letter)
            || !letter.is_ascii() && symbols::ground(letter.encode_utf8(&mut [0; 4])).is_some()
    }

    fn is_row(&self, line: &str) -> bool {
        const SAMPLE: usize = 400;
        let marks = || line.chars().filter(|&c| !is_filler(c)).take(SAMPLE);
        let ground = marks().filter(|&c| self.is_ground(c)).count();
        let others = || marks().filter(|&c| !self.is_ground(c));
        let (letters, is_as_wide) = (others().count(), width(line) == self.width);
        // Two letters are a word in a script that has none of the usual marks.
        let is_foreign = others()
            .filter(|c| !c.is_ascii() && c.is_alphabetic())
            .nth(1)
            .is_some();
        let aliens = others().filter(|&c| !is_marker(c)).count();
        let fits = is_as_wide
            && ground >= aliens
            && !line.split_whitespace().next().is_some_and(is_a_word);
        let is_spelt = ground > 0
            && aliens == 0
            && !line.trim().contains(' ')
            && (ground > letters || !is_a_word(line.trim()));
        let is_mostly_marks = fits || is_spelt || ground > 2 * letters;
        // A table's row with one slip in it is still a row: taking it for a title would lose it.
        let fields = || line.split([',', ';', '\t']).take(SAMPLE);
        let digits = fields()
            .filter(|field| matches!(field.trim().as_bytes(), [b'0'..=b'9']))
            .count();
        !has_word(line) && !is_foreign
            || digits >= 2 && digits + 1 >= fields().count()
            || is_of_truths(line)
            || is_column_labels(line)
            || letters == 0
            || is_mostly_marks && !names_a_role(line)
    }

    /// Whether a line is as wide as a row and repeats its letters as no word does, or is a row with words after it.
    fn is_like(&self, row: &str, line: &str) -> bool {
        let is_alien = |&c: &char| !is_filler(c) && !self.is_ground(c) && !is_marker(c);
        let aliens = || line.chars().filter(is_alien);
        let repeats = || 2 * BTreeSet::from_iter(aliens()).len() <= aliens().count();
        width(line) == width(row) && aliens().next().is_some() && repeats()
            || self.aside(row, line).is_some()
    }

    /// What follows, on a line that starts with as many cells as a row has.
    fn aside<'a>(&self, row: &str, line: &'a str) -> Option<&'a str> {
        let (end, next) = line.char_indices().nth(width(row))?;
        let marks = || line[..end].chars().filter(|&c| !is_filler(c));
        let starts_as_a_row = marks().nth(1).is_some()
            && marks().any(|c| self.is_ground(c))
            && marks().all(|c| self.is_ground(c) || is_marker(c));
        (starts_as_a_row && !next.is_alphanumeric()).then(|| line[end..].trim_start())
    }
}

fn width(line: &str) -> usize {
    if line.is_ascii() {
        line.trim_end().len()
    } else {
        symbols_of(line.trim_end()).count()
    }
}

/// `Egg` and `Maze` are words, where `MCF` and `mcf` are rows.
fn is_a_word(line: &str) -> bool {
    let mut letters = line.chars();
    line.len() >= 3
        && letters.next().is_some_and(char::is_uppercase)
        && letters.all(char::is_lowercase)
}

/// Whether a line is `====` or `----` beside a title, and is no row of a board on its other side.
fn is_underline(lines: &[&str], index: usize) -> bool {
    let line = lines[index];
    let title = match beside(lines, index).map(str::trim_end) {
        ["", title] => title,
        [title, below] if width(below) != width(line) && !below.contains(['=', '-', '|']) => title,
        _ => return false,
    };
    let is_made_of = |mark| line.trim().chars().all(|c| c == mark) && !title.contains(mark);
    let letters = || BTreeSet::from_iter(title.chars().filter(|c| c.is_alphabetic()));
    line.trim().len() >= 3 && ['=', '-'].into_iter().any(is_made_of) && letters().len() >= 4
}

fn beside<'a>(lines: &[&'a str], index: usize) -> [&'a str; 2] {
    [index.wrapping_sub(1), index + 1].map(|at| *lines.get(at).unwrap_or(&""))
}

/// As Markdown has one under the first row of a table.
fn is_table_rule(line: &str) -> bool {
    line.contains("---") && line.contains('|') && line.chars().all(|c| "|-: ".contains(c))
}

/// The blocks of some lines. `given` are the marks that have a role, and `is_value` picks out the lines that
/// have been read as named values.
pub fn split<'a>(
    lines: &[&'a str],
    given: &str,
    is_value: impl Fn(&str) -> bool,
) -> Vec<Block<'a>> {
    let kept = (0..lines.len()).filter(|&index| !is_underline(lines, index));
    let lines = Vec::from_iter(kept.map(|index| lines[index]));
    let alphabet = Alphabet::of(&lines, given);
    let is_text = |line: &&&str| is_code(line) || is_sentence(line) && has_word(line);
    // On a page of text and code, a line or two can look like rows.
    let is_page = lines.iter().filter(is_text).nth(4).is_some()
        || lines.iter().any(|line| starts_a_program(line));
    let (mut runs, mut next, mut is_apart) = (Vec::<Block>::new(), Block::default(), true);
    let is_row = |line: &str| alphabet.is_row(line) && !(is_page && is_of_a_page(line));
    for (index, (line, is_blank)) in with_blanks(&lines, given).into_iter().enumerate() {
        let is_its_like =
            |row: &&str| !is_decoration(row) && is_row(row) && alphabet.is_like(row, line);
        let like = || beside(&lines, index).into_iter().find(is_its_like);
        if is_table_rule(line) && runs.last().is_some_and(|run| run.lines.len() == 1) {
            continue;
        } else if is_value(line) {
            is_apart = true;
        } else if is_blank {
            next.gaps = vec![line];
            is_apart = true;
        } else if !is_row(line) && like().is_none() {
            next.above.push(line);
            is_apart = true;
        } else {
            if std::mem::take(&mut is_apart) {
                // What stands before a heading is about the board above it.
                let heading = next.above.iter().rposition(|line| is_heading(line));
                if let Some((last, heading)) = runs.last_mut().zip(heading) {
                    last.below.extend(next.above.drain(..heading));
                }
                runs.push(std::mem::take(&mut next));
            }
            let run = runs.last_mut().expect("the first row stands apart");
            run.lines.push(line);
            if !is_row(line) {
                run.aside = run
                    .aside
                    .or(like().and_then(|row| alphabet.aside(row, line)));
            }
        }
    }
    let mut blocks = joined(runs);
    blocks.retain(|block| !is_page || block.lines.len() > 1 || has_ends(block));
    if let Some(last) = blocks.last_mut() {
        last.below.extend(next.above);
    }
    blocks
}

/// Fails if there are none, or too many.
pub fn counted(blocks: Vec<Block>) -> Result<Vec<Block>, Cause> {
    match blocks.len() {
        0 => Err(Cause::Unrecognised),
        1..=limits::PUZZLES => Ok(blocks),
        _ => Err(Cause::TooMany),
    }
}

fn is_of_a_page(line: &str) -> bool {
    let has_words = has_word(line) && line.trim().contains(' ') && !is_of_truths(line);
    is_code(line) || has_words && !line.contains(['#', '|'])
}

/// Each line, and whether it says nothing. Spaces are a row beside one of their length that has no other floor.
fn with_blanks<'a>(lines: &[&'a str], given: &str) -> Vec<(&'a str, bool)> {
    let is_drawn = |c: char| "# ".contains(c) || is_marker(c) || given.contains(c);
    let mut marked = Vec::new();
    for alike in lines.chunk_by(|a, b| a == b) {
        let (first, line) = (marked.len(), alike[0]);
        let around = [
            beside(lines, first)[0],
            beside(lines, first + alike.len() - 1)[1],
        ];
        let is_its_row = |row: &&str| {
            row.chars().count() == line.len() && row.chars().all(is_drawn) && row.contains(' ')
        };
        let is_floor = line.bytes().all(|byte| byte == b' ') && around.iter().any(is_its_row);
        marked.extend(
            alike
                .iter()
                .map(|&line| (line, is_decoration(line) && !is_floor)),
        );
    }
    marked
}

fn joined(runs: Vec<Block>) -> Vec<Block> {
    let is_double_spaced = runs.iter().all(|run| run.lines.len() == 1 || is_head(run));
    let are_marked = runs.iter().any(|run| has_end(run, Role::Goal));
    let mut blocks: Vec<Block> = Vec::new();
    let mut last_is_whole = false;
    for mut run in runs {
        let is_whole = !is_double_spaced
            && if are_marked {
                has_ends(&run) || is_closed(&run)
            } else {
                run.lines.len() >= 3
            };
        if let Some(last) = blocks.last_mut()
            && run.above.is_empty()
            && (is_double_spaced || goes_on(last, &run, [last_is_whole, is_whole]))
        {
            last_is_whole |= is_head(last) && is_whole;
            last.lines.append(&mut run.lines);
            last.gaps.append(&mut run.gaps);
            last.aside = last.aside.or(run.aside);
        } else {
            last_is_whole = is_whole;
            blocks.push(Block {
                gaps: Vec::new(),
                ..run
            });
        }
    }
    blocks
}

/// Rows of one width go on across a gap, unless those on each side are a whole board. A few numbers are the size
/// of the rows below them, or the jumps of the chase above.
fn goes_on(above: &Block, below: &Block, are_whole: [bool; 2]) -> bool {
    let is_as_wide = above.lines.last().map(|line| width(line)) == Some(width(below.lines[0]));
    let are_jumps = is_head(below)
        && below.lines.len() == 2
        && above.lines.iter().any(|row| row.contains(['C', 'c']));
    match are_whole {
        [true, true] => false,
        [true, false] => are_jumps || is_as_wide && !is_head(below),
        [false, _] => are_jumps || is_as_wide || is_head(above),
    }
}

/// Whether some lines may stand above a board without being its rows: its size and its ends, or its columns' labels.
fn is_head(block: &Block) -> bool {
    let is_pair = |figures: Vec<u32>| {
        figures.len() <= 2
            && figures
                .iter()
                .all(|&figure| figure <= limits::MAZE_SIDE.max.into())
    };
    matches!(block.lines[..], [line] if is_column_labels(line))
        || block.lines.len() <= 4
            && block
                .lines
                .iter()
                .all(|line| figures(line).is_some_and(is_pair))
}

/// A grid of digits starts top left, and ends on a 9.
fn has_end(block: &Block, end: Role) -> bool {
    let rows = || block.lines.iter();
    let mut letters = rows().flat_map(|row| row.matches(|c: char| c > '9' || c == '$'));
    let is_in_digits = match end {
        Role::Start => block.lines[0].contains(|c: char| c.is_ascii_digit()),
        _ => rows().any(|row| row.contains('9')) && !is_head(block),
    };
    is_in_digits || letters.any(|letter| symbols::marker(letter) == Some(end))
}

fn has_ends(block: &Block) -> bool {
    has_end(block, Role::Start) && has_end(block, Role::Goal)
}

/// Whether the first and last lines are nearly all wall.
fn is_closed(block: &Block) -> bool {
    let is_wall = |line: &str| 4 * line.matches(['.', ' ', '0']).count() < width(line);
    matches!(block.lines[..], [top, _, .., bottom] if is_wall(top) && is_wall(bottom))
}
