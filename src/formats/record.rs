//! A puzzle as named values, which is what both JSON objects and problem statements come down to.

use super::literal::{self, Lexeme, Lexer};
use super::source::{Row, Source};
use super::{Found, ReadError, ReadOptions, digits, drawn};
use crate::games::Kind;
use crate::games::chase::Chase;
use crate::games::maze::Maze;
use crate::games::numbers::{Numbers, Overshoot};
use crate::grid::Cell;
use crate::limits::{self, Limit};
use crate::puzzle::{Entry, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Grid,
    CatJump,
    MouseJump,
    TurnLimit,
    Maze,
    Start,
    Highest,
    Pool,
    Target,
    Overshoot,
    Reuse,
    Title,
    Notes,
}

const KEYS: [(Key, &str); 13] = [
    (Key::Grid, "grid"),
    (Key::CatJump, "catJump"),
    (Key::MouseJump, "mouseJump"),
    (Key::TurnLimit, "turnLimit"),
    (Key::Maze, "maze"),
    (Key::Start, "start"),
    (Key::Highest, "maxChoosableInteger"),
    (Key::Pool, "pool"),
    (Key::Target, "desiredTotal"),
    (Key::Overshoot, "overshoot"),
    (Key::Reuse, "reuse"),
    (Key::Title, "title"),
    (Key::Notes, "notes"),
];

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

impl Key {
    pub fn named(word: &str) -> Option<Self> {
        KEYS.iter()
            .find(|(_, name)| is_spelling_of(word, name))
            .map(|&(key, _)| key)
    }

    pub fn name(self) -> &'static str {
        KEYS[self as usize].1
    }
}

#[derive(Clone, Debug)]
pub struct Record<'a> {
    pub at: &'a str,
    /// For each key, the text that starts with its value.
    values: [Option<&'a str>; KEYS.len()],
}

impl<'a> Record<'a> {
    pub fn new(at: &'a str) -> Self {
        Self {
            at,
            values: [None; KEYS.len()],
        }
    }

    pub fn set(&mut self, key: Key, value: &'a str) {
        self.values[key as usize] = Some(value);
    }

    pub fn has(&self, key: Key) -> bool {
        self.get(key).is_some()
    }

    fn get(&self, key: Key) -> Option<&'a str> {
        self.values[key as usize].filter(|value| !value.starts_with("null"))
    }

    pub fn has_board(&self) -> bool {
        self.has(Key::Grid) || self.has(Key::Maze)
    }

    pub fn has_numbers(&self) -> bool {
        self.has(Key::Highest) || self.has(Key::Pool) || self.has(Key::Target)
    }

    /// Whether this is a puzzle, rather than rules for one that is written some other way.
    pub fn has_subject(&self) -> bool {
        self.has_board() || self.has_numbers()
    }

    pub fn has_jumps(&self) -> bool {
        self.has(Key::CatJump) || self.has(Key::MouseJump)
    }

    pub fn build(&self, source: &Source, options: &ReadOptions) -> Result<Found, ReadError> {
        let place = Some(source.place(self.at));
        let puzzle = match (self.get(Key::Grid), self.get(Key::Maze), self.has_numbers()) {
            (Some(rows), None, false) | (None, Some(rows), false) => {
                let rows = literal::list(source, rows, limits::MAZE_SIDE)?;
                self.board(source, rows, options)?
            }
            (None, None, true) => self.numbers(source)?.into(),
            (None, None, false) => {
                return Err(source.syntax(
                    self.at,
                    "no puzzle here: expected grid, maze, maxChoosableInteger or pool",
                ));
            }
            _ => {
                return Err(source.syntax(
                    self.at,
                    "this has the keys of two games; keep one of grid, maze and the numbers",
                ));
            }
        };
        let text = |key| {
            self.get(key)
                .and_then(|value| Lexer::new(value).next())
                .filter(|token| token.kind != Lexeme::Open)
        };
        let [title, notes] = [Key::Title, Key::Notes].map(|key| {
            text(key)
                .map(|token| token.unescaped().into_owned())
                .unwrap_or_default()
        });
        Ok(Found {
            entry: Entry {
                notes,
                ..Entry::new(title, puzzle)
            },
            place,
        })
    }

    /// The chase or maze that `rows` spell, under this record's rules.
    pub fn board(
        &self,
        source: &Source,
        mut rows: Vec<Row>,
        options: &ReadOptions,
    ) -> Result<Puzzle, ReadError> {
        let in_digits = rows
            .first()
            .is_some_and(|row| row.cells.starts_with(|c: char| c.is_ascii_digit()));
        let has_cat = || rows.iter().any(|row| row.cells.contains(['C', 'c']));
        if !in_digits
            && !self.has(Key::Maze)
            && (self.has_jumps() || options.game == Some(Kind::Chase) || has_cat())
        {
            return Ok(self.chase(source, &rows, options)?.into());
        }
        // `[1, 1, 9]` is one row, where `[[1], [1], [9]]` is one column.
        if in_digits
            && rows
                .iter()
                .all(|row| row.at.len() == 1 && row.at == row.cells)
        {
            rows = vec![Row {
                at: rows[0].at,
                cells: rows.iter().map(Row::as_ref).collect(),
            }];
        }
        let maze = if in_digits {
            digits::maze(source, &rows)?
        } else {
            drawn::maze(source, &rows)?
        };
        let maze = self.with_start(source, maze)?;
        if !in_digits {
            options
                .require_ends(&maze.board)
                .map_err(|cause| source.error(self.at, cause))?;
        }
        Ok(maze.into())
    }

    fn number(&self, source: &Source, key: Key, limit: Limit) -> Result<Option<u16>, ReadError> {
        self.get(key)
            .map(|value| literal::number(source, value, limit))
            .transpose()
    }

    fn chase(
        &self,
        source: &Source,
        rows: &[Row],
        options: &ReadOptions,
    ) -> Result<Chase, ReadError> {
        let mut chase = Chase::new(rows, 1, 1).map_err(|error| source.board_error(rows, error))?;
        let cat = self.number(source, Key::CatJump, limits::CAT_JUMP)?;
        let mouse = self.number(source, Key::MouseJump, limits::MOUSE_JUMP)?;
        let rules = &mut chase.rules;
        (rules.cat_jump, rules.mouse_jump) = options
            .jumps(cat, mouse)
            .map_err(|cause| source.error(self.at, cause))?;
        rules.turn_limit = self
            .number(source, Key::TurnLimit, limits::TURN_LIMIT)?
            .unwrap_or(rules.turn_limit);
        Ok(chase)
    }

    fn with_start(&self, source: &Source, mut maze: Maze) -> Result<Maze, ReadError> {
        let Some(value) = self.values[Key::Start as usize] else {
            return Ok(maze);
        };
        if !self.has(Key::Start) {
            maze.board.mouse = None; // `null`: not placed yet
            return Ok(maze);
        }
        let parts: Vec<_> = literal::list(source, value, limits::MAZE_SIDE)?
            .iter()
            .map(|part| part.cells.parse())
            .collect();
        let [Ok(row), Ok(col)] = parts[..] else {
            return Err(source.syntax(
                value,
                "the start must be [row, column], counted from zero and inside the maze",
            ));
        };
        maze.with_start(Cell::new(row, col))
            .map_err(|error| source.error(value, error))
    }

    fn numbers(&self, source: &Source) -> Result<Numbers, ReadError> {
        let pool: Vec<u16> = match (
            self.get(Key::Pool),
            self.number(source, Key::Highest, limits::HIGHEST)?,
        ) {
            (Some(pool), highest) => {
                let card = |item: &Row| {
                    limits::CARD
                        .parse(item.at)
                        .map_err(|error| source.error(item.at, error))
                };
                let mut cards = literal::list(source, pool, limits::POOL_SIZE)?
                    .iter()
                    .map(card)
                    .collect::<Result<Vec<_>, _>>()?;
                cards.sort_unstable();
                if highest.is_some_and(|highest| !cards.iter().copied().eq(1..=highest)) {
                    return Err(
                        source.syntax(pool, "pool and maxChoosableInteger disagree; keep one")
                    );
                }
                cards
            }
            (None, Some(highest)) => (1..=highest).collect(),
            (None, None) => {
                return Err(source.syntax(
                    self.at,
                    "the numbers are missing: give maxChoosableInteger or pool",
                ));
            }
        };
        let target = self.number(source, Key::Target, limits::TARGET)?;
        let target = target
            .ok_or_else(|| source.syntax(self.at, "the target is missing: give desiredTotal"))?;
        let game = Numbers::new(&pool, target).map_err(|error| source.error(self.at, error))?;
        let overshoot = self.choice(
            source,
            Key::Overshoot,
            [("wins", Overshoot::Wins), ("loses", Overshoot::Loses)],
        )?;
        Ok(game.with_overshoot(overshoot).with_reuse(self.choice(
            source,
            Key::Reuse,
            [("false", false), ("true", true)],
        )?))
    }

    /// One of two words; the first if the key is missing.
    fn choice<T: Copy>(
        &self,
        source: &Source,
        key: Key,
        words: [(&str, T); 2],
    ) -> Result<T, ReadError> {
        let Some(value) = self.get(key) else {
            return Ok(words[0].1);
        };
        let found = Lexer::new(value)
            .next()
            .map_or("", |token| token.text.trim());
        let chosen = words
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(found));
        let refusal = || {
            source.syntax(
                value,
                format!(
                    "{} must be {} or {}, not {found:.40}",
                    key.name(),
                    words[0].0,
                    words[1].0
                ),
            )
        };
        chosen.map(|&(_, choice)| choice).ok_or_else(refusal)
    }
}
