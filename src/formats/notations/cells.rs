//! Cuts the lines of a board into cells: delimited, spaced, packed or doubled.

use std::borrow::Cow;

use super::blocks::{are_labels, is_column_labels, is_of_truths};
use crate::base::limits;
use crate::formats::error::ReadError;
use crate::formats::mazes::symbol_grid::{Role, SymbolGrid, padded, symbols_of, widest};
use crate::formats::mazes::symbols;
use crate::formats::note::Note;
use crate::formats::scanning::literal::{SHORTENED, truth};
use crate::formats::scanning::source::{Source, indent};

/// What spreadsheets put between cells, the least ambiguous first.
const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];

pub fn grid(source: &Source, lines: &[&str]) -> Result<SymbolGrid, ReadError> {
    if let Some(line) = lines.iter().find(|line| is_shortened(line)) {
        return Err(source.syntax(line, SHORTENED));
    }
    if is_a_printed_table(lines) {
        let rows = lines[1..]
            .iter()
            .map(|line| line.split_whitespace().skip(1).map(whole));
        return source.grid(&lines[1..], rows);
    }
    let labels = usize::from(lines.len() > 1 && is_column_labels(lines[0]));
    let is_numeric = lines[labels..].iter().take(20).all(|line| {
        line.contains(|c: char| c.is_ascii_digit()) && !line.contains('#') || is_of_truths(line)
    });
    let inner: Vec<_> = lines
        .iter()
        .map(|line| {
            if is_numeric {
                line.trim_matches(|c| "[]{}() ".contains(c))
            } else {
                line
            }
        })
        .collect();
    let parts_cells = |&delimiter: &char| {
        // A drawing may have bars for its walls.
        let is_regular = |line: &&str| line.matches('|').count() == lines[0].matches('|').count();
        let is_table = is_numeric || delimiter != '|' || lines.iter().all(is_regular);
        is_table && 2 * inner.iter().filter(|line| line.contains(delimiter)).count() >= lines.len()
    };
    let delimiter = DELIMITERS.into_iter().find(parts_cells);
    if delimiter.is_none() && !lines.iter().any(|line| line.contains('"')) {
        let rows = inner.into_iter().map(Cow::from).collect();
        return undelimited(source, lines, rows, is_numeric);
    }
    let mut table = table(&inner, delimiter.unwrap_or(','), is_numeric);
    let assumed = take_labels(&mut table);
    let lines = &lines[lines.len().saturating_sub(table.len())..];
    if table.iter().all(|row| row.len() <= 1) {
        // A whole row in each cell of one column.
        let rows = table.into_iter().map(|row| row.concat().into()).collect();
        return undelimited(source, lines, rows, is_numeric);
    }
    if is_numeric && let Some(row) = table.iter().position(|row| row.contains(&String::new())) {
        let why = "a cell of this row is empty, or the row has too few";
        return Err(source.syntax(lines[row], why));
    }
    let is_digit = |cell: &String| matches!(cell.as_bytes(), [b'0'..=b'9']);
    let is_a_slip = |cell: &&String| {
        symbols_of(cell).count() > 1 && !cell.chars().all(|c| "0123456789.,-+eE".contains(c))
    };
    if 2 * table.iter().flatten().filter(|cell| is_digit(cell)).count()
        > table.len() * table[0].len()
        && let Some((line, slip)) = lines
            .iter()
            .zip(&table)
            .find_map(|(line, row)| Some((line, row.iter().find(is_a_slip)?)))
    {
        let why = symbols::quoted(slip) + " stands among numbers; a cell is one number";
        return Err(source.syntax(line, why));
    }
    let rows = table.iter().map(|row| {
        row.iter()
            .map(|cell| if cell.is_empty() { " " } else { whole(cell) })
    });
    let mut grid = source.grid(lines, rows)?;
    grid.notes.extend(assumed);
    Ok(grid)
}

/// As pandas prints one: numbered columns above an empty corner, and a number before each row.
fn is_a_printed_table(lines: &[&str]) -> bool {
    let columns = lines[0].split_whitespace().count();
    let has_label = |(number, line): (usize, &&str)| {
        let mut fields = line.split_whitespace();
        fields.next() == Some(&number.to_string()) && fields.count() == columns
    };
    lines.len() > 1
        && lines[0].starts_with(' ')
        && lines[0]
            .split_whitespace()
            .zip(0..)
            .all(|(label, number)| label.parse() == Ok(number))
        && lines[1..].iter().enumerate().all(has_label)
}

/// Whether a row of numbers has dots in the place of some.
fn is_shortened(line: &str) -> bool {
    let fields = || {
        line.split([' ', '\t', ',', '[', ']'])
            .filter(|field| !field.is_empty())
    };
    let is_value = |field: &str| field.parse::<f64>().is_ok() || truth(field).is_some();
    line.contains(" ...")
        && fields().any(is_value)
        && fields().all(|field| field == "..." || is_value(field))
}

/// Removes the labels of the rows and columns, as pandas writes them. Numbers around an empty corner
/// are sure to be labels. Names, or one kind alone, are a guess, which is returned.
fn take_labels(table: &mut Vec<Vec<String>>) -> Option<Note> {
    /// Fewer could be the cells of a maze with numbered ends.
    const FEWEST_ALONE: usize = 5;
    fn counts<'a>(labels: impl Iterator<Item = &'a str>, from: usize) -> bool {
        labels
            .zip(from..)
            .all(|(label, number)| label.parse() == Ok(number as f64))
    }
    let (top, rest) = table
        .split_first()
        .filter(|(top, rest)| top.len() > 1 && !rest.is_empty())?;
    let across = |from: usize| top[from..].iter().map(String::as_str);
    let down = |from: usize| table[from..].iter().map(|row| row[0].as_str());
    let has_corner = top[0].is_empty();
    let are_numbered =
        has_corner && (0..2).any(|from| counts(across(1), from) && counts(down(1), from));
    let are_named = has_corner
        && are_labels(across(1))
        && are_labels(down(1))
        && (rest.len() > 2 || counts(down(1), 0));
    let has_both = are_numbered || are_named;
    let has_header = has_both || top.len() >= FEWEST_ALONE && counts(across(0), 0);
    let has_index = has_both || !has_header && table.len() >= FEWEST_ALONE && counts(down(0), 0);
    if has_header {
        table.remove(0);
    }
    if has_index {
        table.iter_mut().for_each(|row| drop(row.remove(0)));
    }
    let assumed = match (has_header, has_index) {
        (true, true) if !are_numbered => {
            "the first row and column have an empty corner, so they were read as labels"
        }
        (true, false) => "the first row counts up from 0, so it was read as labels",
        (false, true) => "the first column counts up from 0, so it was read as labels",
        _ => return None,
    };
    Some(Note::remark(assumed))
}

/// The cells of a spreadsheet, without the empty columns around them.
fn table(lines: &[&str], delimiter: char, is_numeric: bool) -> Vec<Vec<String>> {
    let text = lines.join("\n");
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter as u8)
        .from_reader(text.as_bytes());
    let is_padding =
        |c: char| c.is_whitespace() || "\"'".contains(c) || is_numeric && "[]{}()".contains(c);
    let cells = |record: csv::StringRecord| {
        record
            .iter()
            .take(2 * usize::from(limits::MAZE_SIDE.max))
            .map(|cell| cell.trim_matches(is_padding).to_owned())
            .collect()
    };
    let mut rows: Vec<Vec<String>> = reader
        .records()
        .flatten()
        .take(usize::from(limits::MAZE_SIDE.max) + 1)
        .map(cells)
        .collect();
    let is_filled = |cell: &String| !cell.is_empty();
    let firsts = rows.iter().filter_map(|row| row.iter().position(is_filled));
    let lasts = rows
        .iter()
        .filter_map(|row| row.iter().rposition(is_filled));
    let (first, end) = (
        firsts.min().unwrap_or(0),
        lasts.max().map_or(0, |last| last + 1),
    );
    for row in &mut rows {
        row.resize(end, String::new());
        row.drain(..first.min(end));
    }
    rows
}

/// A digit without the `.0`, `,00` or `.0e+00` that a spreadsheet or NumPy may give it.
fn whole(cell: &str) -> &str {
    let value = |text: &str| text.replace(',', ".").parse::<f64>().ok();
    if cell.len() < 2 || !cell.contains(['.', ',', 'e', 'E']) {
        return cell;
    }
    cell.get(..1)
        .filter(|digit| value(digit).is_some() && value(digit) == value(cell))
        .unwrap_or(cell)
}

/// Undoes what editors and people do to a drawing: indenting it, spacing it out, trimming its ends.
fn undelimited(
    source: &Source,
    lines: &[&str],
    mut rows: Vec<Cow<str>>,
    is_numeric: bool,
) -> Result<SymbolGrid, ReadError> {
    for row in rows.iter_mut().filter(|row| row.contains('\u{a0}')) {
        *row = row.replace('\u{a0}', " ").into();
    }
    let indent = indent(&rows);
    let rows: Vec<_> = rows.iter().map(|row| row[indent..].trim_end()).collect();
    let has = |letters: &[char]| rows.iter().any(|row| row.contains(letters));
    let has_inner_space = rows.iter().any(|row| row.trim_start().contains(' '));
    // The widest pitch at which all but every so many columns are blank.
    let has_pitch = |&pitch: &usize| {
        rows.iter().all(|row| {
            symbols_of(row)
                .enumerate()
                .all(|(col, symbol)| col % pitch == 0 || symbol == " ")
        })
    };
    let pitch = (2..widest(&rows[..1]).clamp(3, 6)).rev().find(has_pitch);
    let has_only_walls_and_ends = || {
        rows.iter().all(|row| {
            !row.contains("   ")
                && symbols_of(row)
                    .all(|symbol| "# ".contains(symbol) || symbols::marker(symbol).is_some())
        })
    };
    // Among ones, a space can be the floor.
    let has_spaces_for_floor = || {
        rows.iter().any(|row| {
            row.split_whitespace()
                .any(|run| run.len() > 4 && run.bytes().all(|byte| byte == b'1'))
        })
    };

    if is_numeric && has_inner_space && !has_spaces_for_floor() {
        let rows = rows.iter().map(|row| row.split_whitespace().map(whole));
        source.grid(lines, rows)
    } else if is_numeric && !has_inner_space || has(&['C', 'c']) && has(&['M', 'm']) {
        // A space means nothing here.
        let cells = |row| symbols_of(row).filter(|&symbol| symbol != " ");
        source.grid(lines, rows.into_iter().map(cells))
    } else if let Some(pitch) = pitch
        && (rows.len() > 1 || has(&['.']))
        && (pitch > 2 || !has_only_walls_and_ends())
    {
        let has_blank_cells = rows
            .iter()
            .any(|row| row.contains(&" ".repeat(pitch + 1)) || row.starts_with(' '));
        let width = if has_blank_cells { widest(&rows) } else { 0 };
        let cells = |row| padded(row, width).step_by(pitch);
        source.grid(lines, rows.into_iter().map(cells))
    } else {
        // Editors trim the spaces at the end of a line, which may have been floor.
        let is_usual = |symbol| {
            symbols::ground(symbol)
                .or(symbols::marker(symbol))
                .is_some()
        };
        let has_blank_cells =
            has(&[' ']) || !has(&['.']) && rows.iter().all(|row| symbols_of(row).all(is_usual));
        packed(source, lines, &rows, has_blank_cells)
    }
}

fn packed(
    source: &Source,
    lines: &[&str],
    rows: &[&str],
    has_blank_cells: bool,
) -> Result<SymbolGrid, ReadError> {
    // An emoji is as wide as two spaces.
    let is_emoji = |letter: char| letter >= '\u{2b00}';
    if rows[0].contains(is_emoji)
        && rows.iter().any(|row| row.contains("  "))
        && !rows.iter().any(|row| row.replace("  ", "").contains(' '))
    {
        let narrowed: Vec<_> = rows
            .iter()
            .map(|row| row.replace("  ", "\u{3000}"))
            .collect();
        let width = widest(&narrowed);
        return source.grid(lines, narrowed.iter().map(|row| padded(row, width)));
    }
    let width = if has_blank_cells { widest(rows) } else { 0 };
    if let Some(halved) = halved(rows, width) {
        let mut grid = source.grid(lines, halved.iter())?;
        if grid.index_of("#").is_some() {
            grid.notes.push(Note::remark(
                "each cell is drawn two characters wide, and counts as one step",
            ));
        }
        return Ok(grid);
    }
    source.grid(lines, rows.iter().map(|row| padded(row, width)))
}

/// The cells of a drawing that gives each two characters to make it square: `██`, `[]` or `S `.
fn halved<'a>(rows: &[&'a str], width: usize) -> Option<Vec<Vec<&'a str>>> {
    let is_end = |symbol: &str| symbols::marker(symbol).is_some();
    let halve = |row: &&'a str| {
        let symbols: Vec<_> = padded(row, width)
            .take(2 * usize::from(limits::MAZE_SIDE.max) + 2)
            .collect();
        let (pairs, []) = symbols.as_chunks() else {
            return None;
        };
        let cell = |pair: &[&'a str; 2]| match *pair {
            ["[", "]"] => Some("█"),
            [left, right] if left == right => Some(left),
            [end, blank] | [blank, end] if is_end(end) && [" ", "."].contains(&blank) => Some(end),
            _ => None,
        };
        pairs.iter().map(cell).collect::<Option<Vec<_>>>()
    };
    let cells = rows.iter().map(halve).collect::<Option<Vec<_>>>()?;
    // A small board can look doubled by chance. A wall along its top makes sure.
    let is_wall =
        |&&symbol: &&&str| symbol == cells[0][0] && symbols::ground(symbol) != Some(Role::Floor);
    let walls_on_top = cells[0].iter().filter(is_wall).count();
    (cells.len() >= 3 && walls_on_top >= 4 && walls_on_top + 2 >= cells[0].len()).then_some(cells)
}
