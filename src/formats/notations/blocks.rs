//! Sorts the lines of a plain text into boards and the prose around them.
//!
//! A line is prose if it has a word, and is not mostly the marks that the boards are made of. Any other line is a row.
//! Rows that follow each other are one board.

use std::collections::{BTreeMap, BTreeSet};

use crate::formats::mazes::symbol_grid::{Role, symbols_of};
use crate::formats::mazes::symbols;
use crate::formats::prose::{is_code, is_heading, is_sentence};
use crate::formats::scanning::literal::truth;
use crate::formats::scanning::source::{has_word, is_decoration};

/// The lines of one board, and what stands around it.
#[derive(Default)]
pub struct Block<'a> {
    pub above: Vec<&'a str>,
    pub lines: Vec<&'a str>,
    pub below: Vec<&'a str>,
    /// The first line among its rows that is no row, and might have been meant to end it.
    pub stray: Option<&'a str>,
    /// The lines that say nothing, just above it.
    gap: Vec<&'a str>,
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
            .filter(|line| !is_decoration(line))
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
            || is_mostly_marks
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

/// Whether a line is `====` or `----` between a blank line and a title.
fn is_underline(lines: &[&str], index: usize) -> bool {
    let sides = [index.wrapping_sub(1), index + 1]
        .map(|side| lines.get(side).map_or("", |line| line.trim()));
    let ([title, ""] | ["", title]) = sides else {
        return false;
    };
    let is_made_of = |mark| lines[index].trim().chars().all(|c| c == mark) && !title.contains(mark);
    let letters = || BTreeSet::from_iter(title.chars().filter(|c| c.is_alphabetic()));
    lines[index].trim().len() >= 3 && ['=', '-'].into_iter().any(is_made_of) && letters().len() >= 4
}

/// The blocks of some lines. `is_rule` picks out those that have been read as named values.
pub fn split<'a>(lines: &[&'a str], given: &str, is_rule: impl Fn(&str) -> bool) -> Vec<Block<'a>> {
    let kept = (0..lines.len()).filter(|&index| !is_underline(lines, index));
    let lines = &Vec::from_iter(kept.map(|index| lines[index]));
    let alphabet = Alphabet::of(lines, given);
    let (mut blocks, mut prose, mut is_apart) = (Vec::<Block>::new(), Vec::new(), true);
    let mut gap = Vec::new();
    let is_page = lines
        .iter()
        .filter(|line| is_code(line) || is_sentence(line) && has_word(line))
        .nth(4)
        .is_some();
    // On a page, a line or two of code can look like rows.
    let is_stray = |line: &str| {
        is_page
            && (is_code(line)
                || has_word(line)
                    && line.trim().contains(' ')
                    && !is_of_truths(line)
                    && !line.contains(['#', '|']))
    };
    for &line in lines {
        if line.contains("---")
            && line.contains('|')
            && line.chars().all(|c| "|-: ".contains(c))
            && blocks.last().is_some_and(|block| block.lines.len() == 1)
        {
            // The rule under the first row of a Markdown table.
        } else if is_decoration(line) || is_rule(line) {
            gap.push(line);
            is_apart = true;
        } else if !alphabet.is_row(line) || is_stray(line) {
            prose.push(line);
            is_apart = true;
        } else if !is_apart && let Some(block) = blocks.last_mut() {
            block.lines.push(line);
        } else {
            // What stands before a heading is about the board above it.
            if let (Some(last), Some(heading)) = (
                blocks.last_mut(),
                prose.iter().rposition(|line| is_heading(line)),
            ) {
                last.below.extend(prose.drain(..heading));
            }
            blocks.push(Block {
                above: std::mem::take(&mut prose),
                lines: vec![line],
                gap: std::mem::take(&mut gap),
                ..Block::default()
            });
            is_apart = false;
        }
    }
    let mut blocks = join_parts(blocks);
    blocks.retain(|block| !is_page || block.lines.len() > 1 || has_goal(block) && has_start(block));

    if let Some(last) = blocks.last_mut() {
        last.below.extend(prose);
    }
    blocks
}

/// Joins the blocks that only a blank line parts, where they are no boards by themselves.
fn join_parts(blocks: Vec<Block>) -> Vec<Block> {
    let is_double_spaced = blocks
        .iter()
        .all(|block| block.lines.len() == 1 || is_header(block));
    let any_has_goal = blocks.iter().any(has_goal);
    let is_whole = |block: &Block| {
        if any_has_goal {
            has_goal(block) && has_start(block) || is_closed(block)
        } else {
            block.lines.len() >= 3
        }
    };
    let mut joined: Vec<Block> = Vec::new();
    let mut last_is_whole = false;
    for mut block in blocks {
        let is_a_board = is_whole(&block);
        let first = width(block.lines[0]);
        let is_as_wide = |last: &Block| width(last.lines[last.lines.len() - 1]) == first;
        let before = if block.above.is_empty() {
            joined.last_mut()
        } else {
            None
        };
        match before {
            Some(last) if !(last_is_whole && is_a_board) && is_open_floor(last, &block) => {
                last.lines.append(&mut block.gap);
                last.lines.append(&mut block.lines);
            }
            Some(last)
                if is_double_spaced
                    || matches!(last.lines[..], [line] if is_column_labels(line))
                    || is_header(last) && !last_is_whole && !is_as_wide(last)
                    || is_header(&block)
                        && !is_a_board
                        && block.lines.len() == 2
                        && has_cat(last) =>
            {
                last.lines.append(&mut block.lines);
                last_is_whole = is_a_board;
            }
            Some(last)
                if !(last_is_whole && (is_a_board || is_header(&block))) && is_as_wide(last) =>
            {
                last.lines.append(&mut block.lines);
                last.stray =
                    last.stray
                        .or(block.gap.iter().copied().find(|line| is_decoration(line)));
            }
            _ => {
                last_is_whole = is_a_board;
                joined.push(block);
            }
        }
    }
    joined
}

/// Whether what parts two blocks is rows of a drawing whose floor is spaces.
fn is_open_floor(above: &Block, below: &Block) -> bool {
    let sides = [above.lines[above.lines.len() - 1], below.lines[0]];
    let is_blank_row = |line: &&str| {
        line.bytes().all(|byte| byte == b' ')
            && sides.iter().all(|row| row.chars().count() == line.len())
    };
    let is_drawn_in_walls = |row: &&str| row.chars().all(|c| "# ".contains(c) || is_marker(c));
    let is_a_chase = has_cat(above) || has_cat(below);
    below.gap.iter().all(is_blank_row) && sides.iter().all(is_drawn_in_walls) && !is_a_chase
}

fn is_header(block: &Block) -> bool {
    block.lines.len() <= 4
        && block.lines.iter().all(|line| {
            figures(line).is_some_and(|figures| {
                figures.len() <= 2 && figures.iter().all(|&figure| figure <= 8192)
            })
        })
}

fn has_cat(block: &Block) -> bool {
    block.lines.iter().any(|line| line.contains(['C', 'c']))
}

fn has_marker(lines: &[&str], role: Role) -> bool {
    let mut others = lines
        .iter()
        .flat_map(|line| line.matches(|c: char| c > '9' || c == '$'));
    others.any(|letter| symbols::marker(letter) == Some(role))
}

fn has_goal(block: &Block) -> bool {
    block.lines.iter().any(|line| line.contains('9')) && !is_header(block)
        || has_marker(&block.lines, Role::Goal)
}

/// A grid of digits starts top left.
fn has_start(block: &Block) -> bool {
    block.lines[0].contains(|c: char| c.is_ascii_digit()) || has_marker(&block.lines, Role::Start)
}

/// Whether the first and last lines are nearly all wall.
fn is_closed(block: &Block) -> bool {
    let is_wall = |line: &str| 4 * line.matches(['.', ' ', '0']).count() < width(line);
    block.lines.len() >= 3 && is_wall(block.lines[0]) && is_wall(block.lines[block.lines.len() - 1])
}
