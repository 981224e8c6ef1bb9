//! Mazes drawn as rooms with thin walls: `+--+`, `o---o`, box drawing, or `_` and `|`.
//! R × C rooms become (2R+1) × (2C+1) cells.

use crate::base::limits;
use crate::formats::error::ReadError;
use crate::formats::mazes::symbol_grid::{Role, SymbolGrid, UsualEnds, symbols_of};
use crate::formats::mazes::symbols::{is_box_drawing, marker};
use crate::formats::scanning::source::{Source, indent};

const POSTS: [char; 4] = ['o', 'O', '+', '.'];
const LEVEL: &str = "-─━═╌┄";
const UPRIGHT: &str = "|│┃║╎┆";
const JOINS_RIGHT: &str = "─━═┌┏╔╭└┗╚╰├┣╠┬┳╦┴┻╩┼╋╬╶╺";
const JOINS_DOWN: &str = "│┃║┌┏╔╭┐┓╗╮├┣╠┤┫╣┬┳╦┼╋╬╷╻";

/// `None` if the lines are in another notation.
pub fn grid(source: &Source, lines: &[&str]) -> Option<Result<SymbolGrid, ReadError>> {
    let top = lines[0].trim();
    let is_made_of = |is_part: &dyn Fn(char) -> bool| {
        top.chars()
            .all(|c| is_part(c) || c == ' ' || marker(c.encode_utf8(&mut [0; 4])).is_some())
    };
    let has_posts = top.starts_with(POSTS)
        && top.ends_with(POSTS)
        && top.contains('-')
        && is_made_of(&|c| c == '-' || POSTS.contains(&c));
    // In a grid of cells, `+` or `.` would also stand at the start of the second line.
    let has_rooms_below = lines
        .get(1)
        .is_none_or(|line| line.contains('|') || !line.contains(POSTS));
    if top.contains(is_box_drawing) || has_posts && has_rooms_below {
        let cells = Drawing::new(lines).posts_and_walls(source, lines);
        Some(cells.and_then(|cells| of_cells(source, lines, &cells)))
    } else if top.contains('_')
        && is_made_of(&|c| "_.".contains(c))
        && lines.len() > 1
        && lines[1..].iter().all(|line| line.contains('|'))
    {
        Some(of_cells(source, lines, &Drawing::new(lines).underscores()))
    } else {
        None
    }
}

fn of_cells(source: &Source, lines: &[&str], cells: &[String]) -> Result<SymbolGrid, ReadError> {
    let mut grid = source.grid(&lines[..1], cells.iter().map(|row| symbols_of(row)))?;
    for symbol in &mut grid.symbols {
        symbol.role = match symbol.name.as_str() {
            "#" => Some(Role::Wall),
            " " => Some(Role::Floor),
            _ => None,
        };
    }
    grid.usual_ends = UsualEnds::DoorsOrContest;
    Ok(grid)
}

struct Drawing(Vec<Vec<char>>);

impl Drawing {
    fn new(lines: &[&str]) -> Self {
        const WIDEST: usize = 8 * limits::MAZE_SIDE.max as usize;
        let indent = indent(lines);
        let letters = |line: &&str| {
            line[indent..]
                .trim_end()
                .chars()
                .take(WIDEST)
                .map(|c| if c == '\u{a0}' { ' ' } else { c })
                .collect()
        };
        Self(lines.iter().map(letters).collect())
    }

    fn at(&self, y: usize, x: usize) -> char {
        self.0[y].get(x).copied().unwrap_or(' ')
    }

    /// The characters across and the lines down from one post to the next.
    fn pitch(&self) -> [usize; 2] {
        let is_post = |c: char| POSTS.contains(&c) || is_box_drawing(c) && !LEVEL.contains(c);
        let across = if self.0[0].iter().any(|&c| is_box_drawing(c)) {
            let posts = self.0.iter().flat_map(|line| {
                (0..line.len()).filter(|&x| is_box_drawing(line[x]) && is_post(line[x]))
            });
            posts.fold(0, common_divisor)
        } else {
            self.0[0]
                .iter()
                .skip(1)
                .position(|&c| is_post(c))
                .map_or(1, |gap| gap + 1)
        };
        let has_level_wall = |line: &[char]| {
            line.iter().any(|&c| {
                LEVEL.contains(c) || "+".contains(c) || is_box_drawing(c) && !UPRIGHT.contains(c)
            })
        };
        let down = (1..self.0.len())
            .filter(|&y| has_level_wall(&self.0[y]) || self.at(y, 0) == self.at(0, 0))
            .fold(0, common_divisor);
        // Only box drawing can do without a line for the rooms.
        [
            across.max(1),
            down.max(if is_box_drawing(self.at(0, 0)) { 1 } else { 2 }),
        ]
    }

    fn posts_and_walls(&self, source: &Source, lines: &[&str]) -> Result<Vec<String>, ReadError> {
        let [across, down] = self.pitch();
        let height = self.0.len();
        let width = self.0[0].len().max(self.0[height - 1].len());
        let is_astray = |&y: &usize| self.0[y].len() > width || !(width - 1).is_multiple_of(across);
        if height < 2 || !(height - 1).is_multiple_of(down) {
            let why = "the maze must end with a line of posts below its last rooms";
            return Err(source.syntax(lines[height - 1], why));
        } else if let Some(y) = (0..height).find(is_astray) {
            let why = "this line does not line up with the first line of posts";
            return Err(source.syntax(lines[y], why));
        }
        let [rows, cols] = [(height - 1) / down, (width - 1) / across].map(|rooms| 2 * rooms + 1);
        limits::MAZE_SIDE
            .check(rows.max(cols))
            .map_err(|error| source.error(lines[0], error))?;
        // A cell stands for a post's one character, or for all those between two posts.
        let span = |index: usize, pitch: usize| {
            index / 2 * pitch + index % 2
                ..index / 2 * pitch + if index.is_multiple_of(2) { 1 } else { pitch }
        };
        let cell = |row: usize, col: usize| {
            let (ys, xs) = (span(row, down), span(col, across));
            let post = self.at(row / 2 * down, col / 2 * across);
            let mut ink = ys
                .clone()
                .flat_map(|y| xs.clone().map(move |x| (y, self.at(y, x))))
                .filter(|&(_, c)| c != ' ' && !(c == '.' && row % 2 == 1 && col % 2 == 1));
            let (walls, joins) = if row.is_multiple_of(2) {
                (LEVEL, JOINS_RIGHT)
            } else {
                (UPRIGHT, JOINS_DOWN)
            };
            let is_a_post = " -|".contains(post) || POSTS.contains(&post) || is_box_drawing(post);
            let is_joined = (ys.is_empty() || xs.is_empty()) && joins.contains(post);
            let fault = |y: usize, mark: char, why: &str| {
                source.syntax(lines[y], format!("the {mark:?} of this line {why}"))
            };
            match (row % 2, col % 2, ink.next()) {
                (0, 0, _) if is_a_post => Ok('#'),
                (1, 1, None) => Ok(' '),
                (1, 1, Some((y, first))) if ink.any(|(_, other)| other != first) => {
                    Err(fault(y, first, "shares its room with another mark"))
                }
                (_, _, None) => Ok(if is_joined { '#' } else { ' ' }),
                (0, 1, Some((_, c))) | (1, 0, Some((_, c))) if walls.contains(c) => Ok('#'),
                (0, 0, Some((y, c))) | (_, _, Some((y, c @ ('|' | '-' | '+' | '#')))) => {
                    Err(fault(y, c, "does not line up with the posts"))
                }
                (_, _, Some((_, c))) => Ok(c),
            }
        };
        (0..rows)
            .map(|row| (0..cols).map(|col| cell(row, col)).collect())
            .collect()
    }

    /// Each line but the first holds a row of rooms with their floors: `|_ _|`.
    fn underscores(&self) -> Vec<String> {
        let bars = self
            .0
            .iter()
            .flat_map(|line| (0..line.len()).filter(|&x| line[x] == '|'));
        let (pitch, right) = bars.fold((0, 0), |(pitch, right), x| {
            (common_divisor(pitch, x), right.max(x))
        });
        let pitch = pitch.max(2);
        let inside = |y: usize, room: usize| {
            (room * pitch + 1..(room + 1) * pitch).map(move |x| self.at(y, x))
        };
        let cell = |row: usize, col: usize| match (row % 2, col % 2) {
            (0, 0) => '#',
            (0, _) if inside(row / 2, col / 2).any(|c| c == '_') => '#',
            (1, 0) if self.at(row / 2 + 1, col / 2 * pitch) == '|' => '#',
            (1, 1) => inside(row / 2 + 1, col / 2)
                .find(|c| !" _.".contains(*c))
                .unwrap_or(' '),
            _ => ' ',
        };
        let line = |row| String::from_iter((0..=2 * (right / pitch)).map(|col| cell(row, col)));
        (0..2 * self.0.len() - 1).map(line).collect()
    }
}

pub fn common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
