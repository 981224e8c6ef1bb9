//! Boards written as plain rows of symbols, one or several, with whatever stands around them.

use std::mem::discriminant;

use super::blocks::{self, Block, figures};
use super::{cells, rooms};
use crate::base::grid::{Cell, Size};
use crate::base::text;
use crate::formats::error::{Cause, ReadError};
use crate::formats::found::{Finds, Found};
use crate::formats::json::record::Record;
use crate::formats::keys::Key;
use crate::formats::mazes::symbol_grid::SymbolGrid;
use crate::formats::mazes::{ends, symbols};
use crate::formats::note::{Note, Remedy};
use crate::formats::options::ReadOptions;
use crate::formats::scanning::source::{Source, is_decoration};
use crate::formats::stated_roles::Stated;
use crate::games::Kind;

/// `rules` are the named values that were found around the boards.
pub fn read<'a>(
    source: &Source<'a>,
    rules: &[Record<'a>],
    options: &ReadOptions,
) -> Result<Finds, ReadError> {
    let mut named: Vec<_> = rules
        .iter()
        .flat_map(Record::values)
        .map(|(key, value)| (source.offset(value), key, value))
        .collect();
    named.sort_by_key(|&(offset, ..)| offset);
    let is_value = |line: &str| {
        let next = named.get(named.partition_point(|&(offset, ..)| offset < source.offset(line)));
        next.is_some_and(|&(offset, ..)| offset <= source.offset(line) + line.len())
    };
    let marks = options.symbols.iter().map(|mark| &*mark.name);
    let given = String::from_iter(marks.chain(options.wall.as_deref()));
    let blocks = blocks::counted(blocks::split(&source.lines()?, &given, is_value))?;

    // A named value belongs to the nearer board.
    let bounds = |block: &Block| {
        [block.lines[0], block.lines[block.lines.len() - 1]].map(|line| source.offset(line))
    };
    let mut records: Vec<_> = blocks
        .iter()
        .map(|block| (Record::new(block.lines[0]), None))
        .collect();
    for &(offset, key, value) in &named {
        let next = blocks.partition_point(|block| bounds(block)[0] < offset);
        let follows = |previous: usize| {
            let last_row = bounds(&blocks[previous])[1];
            let is_among_its_rows = offset <= last_row;
            is_among_its_rows
                || !records[previous].0.has(key) && !source.text[last_row..offset].contains("\n\n")
        };
        let follows = next == blocks.len() || next.checked_sub(1).is_some_and(follows);
        let (record, fault) = &mut records[next - usize::from(follows)];
        if record.has(key) {
            let why = format!("{} is given twice for one board", key.name());
            *fault = Some(source.syntax(value, why));
        }
        record.set(key, value);
    }
    let stated = Stated::of(source.text);
    let found = |(block, (record, fault)): (&Block<'a>, (Record<'a>, Option<ReadError>))| {
        options.control.check().map_err(Cause::from)?;
        let mut found = fault.map_or_else(|| board(source, block, record, options), Err)?;
        found.heed(&stated, options);
        found.settled(options)
    };
    let finds: Finds = blocks.iter().zip(records).map(found).collect();
    // Much text with several blocks that fail in several ways is no text of boards.
    let prose = blocks
        .iter()
        .flat_map(|block| block.above.iter().chain(&block.below));
    let remedy =
        |found: &Result<_, ReadError>| found.as_ref().err()?.remedy().as_ref().map(discriminant);
    let are_alike =
        remedy(&finds[0]).is_some() && finds.iter().all(|found| remedy(found) == remedy(&finds[0]));
    if finds.len() > 1
        && prose.count() > finds.len()
        && finds.iter().all(Result::is_err)
        && !are_alike
    {
        return Err(Cause::Unrecognised.into());
    }
    Ok(finds)
}

fn board<'a>(
    source: &Source<'a>,
    block: &Block<'a>,
    mut record: Record<'a>,
    options: &ReadOptions,
) -> Result<Found, ReadError> {
    if let Some(words) = block.aside {
        let why = "words stand beside a row of the board; give them a line of their own";
        return Err(source.syntax(words, why));
    }
    let lines = with_ends_first(&block.lines);
    let mut lines = &lines[..];
    if let [rows @ .., cat, mouse] = lines
        && [cat, mouse]
            .iter()
            .all(|line| line.trim().parse::<i64>().is_ok())
        && rows.iter().any(|row| row.contains(['C', 'c']))
    {
        record.set(Key::CatJump, cat);
        record.set(Key::MouseJump, mouse);
        lines = rows;
    }
    let grid = with_header(source, lines)?;
    let rows = &lines[lines.len().saturating_sub(grid.size().rows.into())..];
    let may_lack_floor = may_lack_floor(&grid);
    let mut found = record.board(source, grid, rows, options)?;
    found.place = Some(source.place(lines[0]));
    let span = source.offset(rows[0])..source.offset(rows[rows.len() - 1]);
    let gaps = Vec::from_iter(
        block
            .gaps
            .iter()
            .filter(|gap| span.contains(&source.offset(gap))),
    );
    let accept = Remedy::Accept(found.entry.puzzle.kind());
    if may_lack_floor && has_margin(source, rows) {
        let why =
            "the empty cells round the board were left out; if they are floor, fill them with dots";
        found.notes.push(Note::question(why, accept));
    } else if (1..rows.len() - 1).contains(&gaps.len()) {
        // A gap after every row is only double spacing.
        let why = format!("line {} is no row", source.place(gaps[0]).line);
        // One mouse and one cheese among all the rows show that they belong together.
        let marks_its_ends =
            !record.has(Key::Start) && rows.iter().any(|row| row.contains(char::is_alphabetic));
        found.notes.push(if may_lack_floor {
            Note::question(
                why + ", but may have been one of floor before its spaces were trimmed",
                accept,
            )
        } else if marks_its_ends {
            Note::remark(why + "; the rows above and below it were read as one board")
        } else {
            Note::question(
                why + ", so the rows above and below it may be one board or two",
                accept,
            )
        });
    }
    found.add_prose(&block.above, &block.below, found.entry.title.is_empty());
    Ok(found)
}

/// Whether its floor is blank and its border open, so that blanks which were left out could be a way round.
fn may_lack_floor(grid: &SymbolGrid) -> bool {
    let is_end = |name: &str| symbols::marker(name).is_some();
    let is_wall = |name: &str| !" .".contains(name) && !is_end(name);
    let has_blank_floor =
        grid.count_of(" ") > 0 || grid.has_only(|name| name == "#" || is_end(name));
    has_blank_floor && !ends::is_closed_by(grid, |index| is_wall(&grid.symbols[index].name))
}

/// Whether a blank column, or an empty row of a spreadsheet, lies beside some rows.
fn has_margin(source: &Source, rows: &[&str]) -> bool {
    const BLANKS: [char; 4] = [' ', '\t', ',', ';'];
    let above = source.text[..source.offset(rows[0])].lines().next_back();
    let below = source.text[source.offset(rows[rows.len() - 1])..]
        .lines()
        .nth(1);
    let is_empty_row = |line: &str| is_decoration(line) && line.contains(&BLANKS[1..]);
    above.into_iter().chain(below).any(is_empty_row)
        || rows.iter().all(|row| row.starts_with(BLANKS))
        || rows.iter().all(|row| row.ends_with(BLANKS))
}

/// A contest's input may have a size, the rows and then the two ends, which are moved up to the size.
fn with_ends_first<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let mut lines = lines.to_vec();
    let is_a_pair = |line: &&str| figures(line).is_some_and(|pair| pair.len() == 2);
    if let Some(&[rows, _]) = figures(lines[0]).as_deref()
        && let Some(ends @ [_, _]) = lines.get(1 + rows as usize..)
        && ends.iter().all(is_a_pair)
        && !is_a_pair(&lines[1])
    {
        lines[1..].rotate_right(2);
    }
    lines
}

fn grid(source: &Source, lines: &[&str]) -> Result<SymbolGrid, ReadError> {
    rooms::grid(source, lines).unwrap_or_else(|| cells::grid(source, lines))
}

/// The grid of some lines, of which as few as may be are numbers above it.
fn with_header(source: &Source, lines: &[&str]) -> Result<SymbolGrid, ReadError> {
    const MOST_HEADER_LINES: usize = 4;
    let numbers = lines[..lines.len() - 1].iter().take(MOST_HEADER_LINES);
    let numbers = Vec::from_iter(numbers.map_while(|line| figures(line)));
    let below = |header: usize| {
        let mut grid = grid(source, &lines[header..])?;
        let misfit = apply_header(&mut grid, &numbers[..header].concat()).err();
        Ok::<_, ReadError>((grid, misfit))
    };
    // Above rows of 0, 1 and 9, a line with another digit is their size if it fits, even if it is as wide as they are.
    let is_odd_one_out = !is_classic(lines[0]) && lines[1..].iter().all(|line| is_classic(line));
    if is_odd_one_out
        && !numbers.is_empty()
        && let Ok((grid, None)) = below(1)
    {
        return Ok(grid);
    }
    let is_drawn = !lines[lines.len() - 1].contains(|c: char| c.is_ascii_digit());
    let fewest = if is_drawn { numbers.len() } else { 0 };
    let may_be_rows =
        |header: usize| !is_drawn && lines[..header].iter().all(|line| is_classic(line));
    let mut reading = below(fewest);
    for header in fewest + 1..=numbers.len() {
        if reading.is_err() {
            // Rows of the wrong length are a fault, and no header.
            let next = below(header);
            if !may_be_rows(header) || matches!(next, Ok((_, None))) {
                reading = next;
            }
        }
    }
    let (mut grid, misfit) = reading?;
    // They may be its ends, or a rule of another game.
    let has_ends = !grid.has_only(|name| symbols::marker(name).is_none());
    let remedy = if has_ends {
        Remedy::Accept(Kind::Maze)
    } else {
        Remedy::BOTH_ENDS
    };
    grid.notes
        .extend(misfit.map(|why| Note::question(why, remedy)));
    Ok(grid)
}

/// Whether a line has no digit but 0, 1 and 9.
fn is_classic(line: &str) -> bool {
    !line.contains(|c: char| matches!(c, '2'..='8'))
}

/// Takes the numbers as a size and then the ends, if the size fits.
fn apply_header(grid: &mut SymbolGrid, stated: &[u32]) -> Result<(), String> {
    const MISFIT: &str = "the numbers above the board are not its size";
    let (size, pairs) = match *stated {
        [side] | [side, _, _, _, _] => ([side, side], &stated[1..]),
        [a, b] | [a, b, _, _] | [a, b, _, _, _, _] if a > 0 && b > 0 => ([a, b], &stated[2..]),
        [] => return Ok(()),
        _ => return Err(MISFIT.into()),
    };
    let Size { rows, cols } = grid.size();
    let is_row_first = size == [rows, cols].map(u32::from);
    let is_its_size = |[a, b]: [u32; 2]| [[a, b], [b, a]].contains(&[rows, cols].map(u32::from));
    let counts_rooms = pairs.is_empty() && is_its_size(size.map(|rooms| 2 * rooms + 1));
    if !is_its_size(size) && !counts_rooms {
        let ([a, b], rows) = (size, text::count(rows, "row", "rows"));
        return Err(format!(
            "{MISFIT}: they say {a} rows of {b} cells, but there are {rows} of {cols}"
        ));
    }
    let cell = |&[a, b]: &[u32; 2]| {
        let [row, col] = if is_row_first { [a, b] } else { [b, a] }
            .map(|figure| figure.try_into().unwrap_or(u16::MAX));
        Cell::new(row, col)
    };
    let mut ends = pairs.as_chunks().0.iter().map(cell);
    (grid.start, grid.goal) = (ends.next(), ends.next());
    let mut ends = grid.start.iter().chain(&grid.goal);
    if rows == cols && ends.any(|cell| cell.row != cell.col) {
        let assumed =
            "the maze is square, so its size does not say whether the ends are row, then column";
        grid.notes.push(Note::question(assumed, Remedy::BOTH_ENDS));
    }
    Ok(())
}
