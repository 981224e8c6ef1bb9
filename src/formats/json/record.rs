//! A puzzle as named values, which is what both JSON objects and problem statements come down to.

use crate::base::grid::Cell;
use crate::base::limits::{self, Limit};
use crate::board::parts::Part;
use crate::formats::error::ReadError;
use crate::formats::found::Found;
use crate::formats::keys::{KEYS, Key};
use crate::formats::mazes::symbol_grid::{Role, SymbolGrid, UsualEnds, symbols_of};
use crate::formats::note::{Note, Remedy};
use crate::formats::options::ReadOptions;
use crate::formats::scanning::literal::{self, Lexeme, Lexer};
use crate::formats::scanning::source::{Row, Source};
use crate::games::Kind;
use crate::games::fronts::{Chase, Maze};
use crate::games::level::Level;
use crate::games::numbers::{Numbers, Overshoot};
use crate::games::puzzle::Puzzle;

#[derive(Clone, Debug)]
pub struct Record<'a> {
    pub at: &'a str,
    /// For each key, the text that starts with its value.
    values: [Option<&'a str>; KEYS.len()],
    pub is_json: bool,
}

impl<'a> Record<'a> {
    pub fn new(at: &'a str) -> Self {
        Self {
            at,
            values: [None; KEYS.len()],
            is_json: false,
        }
    }

    pub fn set(&mut self, key: Key, value: &'a str) {
        self.values[key as usize] = Some(value);
    }

    pub fn has(&self, key: Key) -> bool {
        self.get(key).is_some()
    }

    pub fn values(&self) -> impl Iterator<Item = (Key, &'a str)> {
        KEYS.iter()
            .filter_map(|&(key, _)| Some((key, self.values[key as usize]?)))
    }

    pub fn take(&mut self, key: Key) -> Option<&'a str> {
        self.values[key as usize].take()
    }

    pub fn get(&self, key: Key) -> Option<&'a str> {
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
        let mut found = match (self.get(Key::Grid), self.get(Key::Maze), self.has_numbers()) {
            (Some(rows), None, false) | (None, Some(rows), false) => {
                self.listed_board(source, rows, options)?
            }
            (None, None, true) => Found::untitled(self.numbers(source)?, place),
            (None, None, false) => {
                let why = "no puzzle here: expected grid, maze, maxChoosableInteger or pool";
                return Err(source.syntax(self.at, why));
            }
            _ => {
                let why = "this has the keys of two games; keep one of grid, maze and the numbers";
                return Err(source.syntax(self.at, why));
            }
        };
        self.add_words(&mut found);
        if let Some(value) = self.get(Key::Lesson) {
            let lesson = found.entry.set_lesson(&self.text(Key::Lesson));
            lesson.map_err(|error| source.syntax(value, error.to_string()))?;
        }
        let pinned = found.entry.set_pinned(self.cells(source, Key::Pinned)?);
        pinned.map_err(|error| self.error(source, Some(Key::Pinned), error))?;
        Ok(Found { place, ..found })
    }

    fn text(&self, key: Key) -> String {
        match self.get(key).and_then(|value| Lexer::new(value).next()) {
            Some(token) if token.kind != Lexeme::Open => token.unescaped().into_owned(),
            _ => String::new(),
        }
    }

    fn add_words(&self, found: &mut Found) {
        (found.entry.title, found.entry.notes) = (self.text(Key::Title), self.text(Key::Notes));
    }

    fn listed_board(
        &self,
        source: &Source,
        list: &str,
        options: &ReadOptions,
    ) -> Result<Found, ReadError> {
        let mut rows = literal::list(source, list, limits::MAZE_SIDE)?;
        let in_digits = rows
            .first()
            .is_some_and(|row| row.cells.starts_with(|c: char| c.is_ascii_digit()));
        let has_cat = || rows.iter().any(|row| row.cells.contains(['C', 'c']));

        let lists_cats = self.has(Key::Cats) || self.has(Key::CatJump);
        if !in_digits && (self.has_no_cats() || self.has_parts() && !lists_cats && !has_cat()) {
            return Ok(Found::untitled(self.maze_with_parts(source, &rows)?, None));
        } else if !in_digits && self.is_chase(options, has_cat) {
            return Ok(Found::untitled(self.chase(source, &rows, options)?, None));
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
        let lines = Vec::from_iter(rows.iter().map(|row| row.at).chain([list]));
        let mut grid = source.grid(&lines, rows.iter().map(|row| symbols_of(&row.cells)))?;
        for (name, mark) in literal::TRUTHS {
            if let Some(index) = grid.index_of(mark) {
                grid.symbols[index].name = name.into();
            }
        }
        self.maze(source, grid, options)
    }

    fn is_chase(&self, options: &ReadOptions, has_cat: impl FnOnce() -> bool) -> bool {
        let is_a_maze = self.has(Key::Maze) || options.wall.is_some();
        !is_a_maze
            && (self.has_jumps()
                || self.has(Key::Cats)
                || options.game == Some(Kind::Chase)
                || !options.rooms && options.symbols.is_empty() && has_cat())
    }

    /// The chase or maze that a symbol grid of some `lines` shows, under this record's rules.
    pub fn board(
        &self,
        source: &Source,
        grid: SymbolGrid,
        lines: &[&str],
        options: &ReadOptions,
    ) -> Result<Found, ReadError> {
        let count = |name| grid.count_of(name);
        let has_cat = || {
            count("C") + count("c") > 0 && 2 * (count(".") + count("#")) + 6 >= grid.size().area()
        };
        let mut found = if count("0") + count("1") == 0 && self.is_chase(options, has_cat) {
            let rows: Vec<_> = lines
                .iter()
                .zip(grid.rows())
                .map(|(at, cells)| Row {
                    at,
                    cells: cells.into(),
                })
                .collect();
            Found {
                notes: grid.notes,
                ..Found::untitled(self.chase(source, &rows, options)?, None)
            }
        } else {
            self.maze(source, grid, options)?
        };
        self.add_words(&mut found);
        Ok(found)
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
    ) -> Result<Level, ReadError> {
        let chase = Chase::new(rows, 1, 1).map_err(|error| source.board_error(rows, error))?;
        let mut chase = self.add_parts(chase.level, source)?;
        let listed = self.has(Key::Cats).then(|| chase.board.cats[0].jump);
        let cat = self.number(source, Key::CatJump, limits::CAT_JUMP)?;
        if cat.zip(listed).is_some_and(|(cat, listed)| cat != listed) {
            let why = "catJump and the jump of the first of the cats disagree; leave catJump out";
            return Err(source.syntax(self.at, why));
        }
        let mouse = self.number(source, Key::MouseJump, limits::MOUSE_JUMP)?;
        (chase.board.cats[0].jump, chase.mouse_jump) = options
            .jumps(cat.or(listed), mouse)
            .map_err(|cause| source.error(self.at, cause))?;
        chase.turn_limit = self
            .number(source, Key::TurnLimit, limits::TURN_LIMIT)?
            .unwrap_or(chase.turn_limit);
        Ok(chase)
    }

    /// A board in Pounce's own letters, with the keys of a chase but no cat.
    fn maze_with_parts(&self, source: &Source, rows: &[Row]) -> Result<Level, ReadError> {
        let mut maze = Maze::new(rows).map_err(|error| source.board_error(rows, error))?;
        if let Some(value) = self.get(Key::Start) {
            let start = cell(source, Key::Start, value)?;
            maze = maze
                .with_start(start)
                .map_err(|error| source.error(value, error))?;
        }
        maze.level.mouse_jump = self
            .number(source, Key::MouseJump, limits::MOUSE_JUMP)?
            .unwrap_or(1);
        self.add_parts(maze.level, source)
    }

    fn maze(
        &self,
        source: &Source,
        mut grid: SymbolGrid,
        options: &ReadOptions,
    ) -> Result<Found, ReadError> {
        let [start, entrance, goal] = [Key::Start, Key::Entrance, Key::Goal].map(|key| {
            self.get(key)
                .map(|value| cell(source, key, value))
                .transpose()
        });
        let mut named = [start?.or(entrance?), goal?];
        let fits = |ends: [Option<Cell>; 2]| {
            ends.into_iter()
                .flatten()
                .all(|cell| grid.size().contains(cell))
        };
        let swapped = named.map(|end| end.map(|cell| Cell::new(cell.col, cell.row)));
        if named[1].is_some() && !fits(named) && fits(swapped) {
            let assumed =
                "the ends may be column, then row, since only then are they inside the maze";
            grid.notes.push(Note::question(assumed, Remedy::BOTH_ENDS));
            named = swapped;
        }
        (grid.start, grid.goal) = (named[0].or(grid.start), named[1].or(grid.goal));
        grid.seeks_exit = self.has(Key::Entrance);
        if self.values[Key::Start as usize].is_some() && !self.has(Key::Start) {
            grid.usual_ends = UsualEnds::Unplaced;
        }
        let goal_is_named = |name| {
            self.get(Key::Goal).is_some_and(|value| {
                source.text[..source.offset(value)]
                    .trim_end_matches(|c: char| !c.is_alphabetic())
                    .ends_with(name)
            })
        };
        options.name_symbols(&mut grid);
        if self.has(Key::Start) && (goal_is_named("estination") || goal_is_named("hole")) {
            ask_about_rolling(&mut grid);
        }
        let hole = if goal_is_named("hole") {
            grid.goal
        } else {
            None
        };
        if self.has_jumps() || self.has(Key::TurnLimit) {
            let why = "this has the jumps or the turn limit of a chase, but no cat";
            grid.notes
                .push(Note::question(why, Remedy::Accept(Kind::Maze)));
        }
        grid.may_lack_goal |= self.is_json && (self.has(Key::Maze) || grid.index_of("M").is_some());
        let mut found = Found::maze(grid, options).map_err(|cause| source.error(self.at, cause))?;
        // A ball drops into its hole, where it would roll over a cheese.
        if let Some((cell, level)) = hole.zip(found.entry.puzzle.level_mut()) {
            level.board.tiles.remove(&cell);
        }
        if self.has_parts()
            && let Puzzle::Maze(Maze { level }) = &mut found.entry.puzzle
        {
            *level = self.add_parts(level.clone(), source)?;
            // Reading it again from its symbols would lose the parts.
            found.draft = None;
        }
        Ok(found)
    }

    fn numbers(&self, source: &Source) -> Result<Numbers, ReadError> {
        let refusal = |why| source.syntax(self.at, why);
        let highest = self.number(source, Key::Highest, limits::HIGHEST)?;
        let mut pool = Vec::from_iter(1..=highest.unwrap_or(0));
        if let Some(list) = self.get(Key::Pool) {
            let items = literal::list(source, list, limits::POOL_SIZE)?;
            let card = |Row { at, .. }| {
                limits::CARD
                    .parse(at)
                    .map_err(|error| source.error(at, error))
            };
            let mut cards = items.into_iter().map(card).collect::<Result<Vec<_>, _>>()?;
            cards.sort_unstable();
            if highest.is_some() && cards != pool {
                return Err(source.syntax(list, "pool and maxChoosableInteger disagree; keep one"));
            }
            pool = cards;
        } else if highest.is_none() {
            return Err(refusal(
                "the numbers are missing: give maxChoosableInteger or pool",
            ));
        }
        let target = self.number(source, Key::Target, limits::TARGET)?;
        let target = target.ok_or_else(|| refusal("the target is missing: give desiredTotal"))?;
        let game = Numbers::new(&pool, target).map_err(|error| source.error(self.at, error))?;
        let endings = [("wins", Overshoot::Wins), ("loses", Overshoot::Loses)];
        let overshoot = self.choice(source, Key::Overshoot, endings)?;
        let reuse = self.choice(source, Key::Reuse, [("false", false), ("true", true)])?;
        Ok(game.with_overshoot(overshoot).with_reuse(reuse))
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
        let (found, [(first, _), (second, _)]) = (self.text(key), words);
        let why = format!(
            "{} must be {first} or {second}, not {found:.40}",
            key.name()
        );
        let is_chosen = |(word, _): &(&str, T)| word.eq_ignore_ascii_case(found.trim());
        let (_, choice) = words
            .into_iter()
            .find(is_chosen)
            .ok_or_else(|| source.syntax(value, why))?;
        Ok(choice)
    }
}

/// A row and a column, with or without brackets.
fn cell(source: &Source, key: Key, value: &str) -> Result<Cell, ReadError> {
    let lexer = Lexer::new(value);
    let member = |names: &[&str]| {
        let mut tokens = lexer.take_while(|token| token.kind != Lexeme::Close);
        tokens.find(|token| names.contains(&token.text))?;
        tokens.nth(1)?.text.parse().ok()
    };
    if value.starts_with('{')
        && let (Some(row), Some(col)) = (
            member(&["y", "row", "r"]),
            member(&["x", "col", "column", "c"]),
        )
    {
        return Ok(Cell::new(row, col));
    }
    let figures: Vec<_> = match lexer.at_list() {
        Some(_) => literal::list(source, value, limits::MAZE_SIDE)?
            .iter()
            .map(|part| part.cells.parse())
            .collect(),
        None => lexer
            .take(3)
            .filter(|token| token.text != ",")
            .take(2)
            .map(|token| token.text.parse())
            .collect(),
    };
    let [Ok(row), Ok(col)] = figures[..] else {
        return Err(source.syntax(
            value,
            format!(
                "the {} must be [row, column], counted from zero and inside the maze",
                key.name()
            ),
        ));
    };
    Ok(Cell::new(row, col))
}

/// Unless the ground under the start has a role. The best guess is ice, where a board so large can have it.
fn ask_about_rolling(grid: &mut SymbolGrid) {
    let Some(start) = grid.start.filter(|&start| grid.size().contains(start)) else {
        return;
    };
    let (index, fits) = (
        grid.at(start),
        limits::SIDE_WITH_PARTS
            .check(grid.size().longer_side())
            .is_ok(),
    );
    let ground = &mut grid.symbols[index];
    if ground.role.is_none() {
        ground.role = fits.then_some(Role::Tile(Part::Ice));
        let why = "these are the keys of LeetCode's ball, which rolls until a wall stops it";
        grid.notes
            .push(Note::question(why, Remedy::Roll(ground.name.clone())));
    }
}
