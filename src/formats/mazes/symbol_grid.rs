//! A grid of symbols and the ends that the input names: what every notation of a maze comes down to.

use std::collections::HashMap;

use unicode_segmentation::UnicodeSegmentation;

use crate::base::grid::{Cell, Direction, Size};
use crate::base::limits::{Limit, MAZE_SIDE, SetupError};
use crate::board::parts::{Mind, Part, Tile};
use crate::formats::note::Note;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Wall,
    Floor,
    Start,
    Goal,
    Tile(Part),
    Arrow(Direction),
    Crate,
    /// Between two rooms, or on each side of a cell.
    Gate {
        is_open: bool,
    },
    Cat(Mind, u16),
}

impl Role {
    /// As flags name them, apart from the cats.
    pub const NAMED: [(&str, Self); 18] = [
        ("wall", Self::Wall),
        ("floor", Self::Floor),
        ("mouse", Self::Start),
        ("cheese", Self::Goal),
        ("hole", Self::Tile(Part::Hole)),
        ("trap", Self::Tile(Part::Trap)),
        ("pit", Self::Tile(Part::Pit)),
        ("ice", Self::Tile(Part::Ice)),
        ("plate", Self::Tile(Part::Plate)),
        ("crate", Self::Crate),
        ("key", Self::Tile(Part::Key)),
        ("tunnel", Self::Tile(Part::Tunnel)),
        ("arrow-up", Self::Arrow(Direction::Up)),
        ("arrow-down", Self::Arrow(Direction::Down)),
        ("arrow-left", Self::Arrow(Direction::Left)),
        ("arrow-right", Self::Arrow(Direction::Right)),
        ("gate", Self::Gate { is_open: false }),
        ("open-gate", Self::Gate { is_open: true }),
    ];

    pub fn is_of_a_plain_maze(self) -> bool {
        matches!(self, Self::Wall | Self::Floor | Self::Start | Self::Goal)
    }

    /// The tile that a symbol stands for. Each symbol for a tunnel is a tunnel of its own.
    pub fn tile(roles: &[Self], symbol: usize) -> Option<Tile> {
        match roles[symbol] {
            Self::Arrow(way) => Some(Tile::arrow(way)),
            role @ Self::Tile(part) => {
                let alike = roles[..=symbol].iter().filter(|&&other| other == role);
                part.tiles().take(alike.count()).last()
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: String,
    pub count: usize,
    /// What the notation itself says that it is.
    pub role: Option<Role>,
    /// The tile that a piece stands on.
    pub under: Option<Tile>,
}

/// Where a maze starts and ends if nothing marks that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum UsualEnds {
    /// Top left in a grid of digits, and otherwise at the doors.
    #[default]
    BySymbols,
    /// At the two gaps in its border.
    Doors,
    /// At the doors, or if it is closed as in a micromouse contest.
    DoorsOrContest,
    /// The same, in a notation that only micromouse has.
    Contest,
    /// Nowhere: they must be given.
    None,
    /// The input says that the mouse has not been placed.
    Unplaced,
}

#[derive(Clone, Debug)]
pub struct SymbolGrid {
    size: Size,
    cells: Vec<u8>,
    pub symbols: Vec<Symbol>,
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    /// The start is an entrance, and any other way out of the grid is a goal.
    pub seeks_exit: bool,
    /// The input or the user has named the cheese, so a maze without one is meant so.
    pub may_lack_goal: bool,
    pub usual_ends: UsualEnds,
    /// What the notation had to assume.
    pub notes: Vec<Note>,
}

impl SymbolGrid {
    /// `cells` index the `symbols`, in reading order.
    pub fn new(
        size: Size,
        cells: Vec<u8>,
        symbols: impl IntoIterator<Item = (String, Option<Role>)>,
    ) -> Self {
        let mut counts = [0; 256];
        for &cell in &cells {
            counts[usize::from(cell)] += 1;
        }
        let symbols = symbols
            .into_iter()
            .zip(counts)
            .map(|((name, role), count)| Symbol {
                name,
                count,
                role,
                under: None,
            })
            .collect();
        Self {
            size,
            cells,
            symbols,
            start: None,
            goal: None,
            seeks_exit: false,
            may_lack_goal: false,
            usual_ends: UsualEnds::default(),
            notes: Vec::new(),
        }
    }

    /// From the symbols of each row. A fault comes with the index of its row.
    pub fn of_rows(
        rows: impl Iterator<Item: IntoIterator<Item: AsRef<str>>>,
    ) -> Result<Self, (usize, SetupError)> {
        let mut names = Names {
            all: Vec::new(),
            ascii: [0; 128],
            others: HashMap::new(),
        };
        let (mut cells, mut size) = (Vec::new(), Size::new(0, 0));
        for (row, symbols) in rows.enumerate() {
            let fault = |error| (row, error);
            let before = cells.len();
            for symbol in symbols.into_iter().take(usize::from(MAZE_SIDE.max) + 1) {
                cells.push(names.index(symbol.as_ref()).map_err(fault)?);
            }
            let (found, expected) = (cells.len() - before, size.cols.into());
            size.cols = MAZE_SIDE.check(found).map_err(fault)?;
            size.rows = MAZE_SIDE.check(row + 1).map_err(fault)?;
            if row > 0 && found != expected {
                return Err(fault(SetupError::Ragged {
                    row,
                    found,
                    expected,
                }));
            }
        }
        MAZE_SIDE.check(size.rows).map_err(|error| (0, error))?;
        let symbols = names.all.into_iter().map(|name| (name, None));
        Ok(Self::new(size, cells, symbols))
    }

    /// A grid whose notation knows wall from floor.
    pub fn of_walls(size: Size, names: [&str; 2], is_wall: impl FnMut(Cell) -> bool) -> Self {
        let symbols = names
            .map(String::from)
            .into_iter()
            .zip([Role::Floor, Role::Wall].map(Some));
        Self::new(
            size,
            size.cells().map(is_wall).map(u8::from).collect(),
            symbols,
        )
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The index of a cell's symbol.
    #[inline]
    pub fn at(&self, cell: Cell) -> usize {
        self.cells[self.size.index_of(cell)].into()
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.symbols
            .iter()
            .position(|symbol| symbol.name == name && symbol.count > 0)
    }

    pub fn count_of(&self, name: &str) -> usize {
        self.index_of(name)
            .map_or(0, |index| self.symbols[index].count)
    }

    pub fn has_only(&self, is_allowed: impl Fn(&str) -> bool) -> bool {
        self.symbols
            .iter()
            .all(|symbol| symbol.count == 0 || is_allowed(&symbol.name))
    }

    /// The symbols that a user's list names: characters, or any names with commas between.
    pub fn listed(&self, list: &str) -> Vec<usize> {
        let has_long_names = !self.has_only(|name| symbols_of(name).count() == 1);
        let is_named = |name: &str| {
            list.split(',')
                .any(|part| part == name || name.len() > 1 && part.eq_ignore_ascii_case(name))
                || !has_long_names && symbols_of(list).any(|symbol| symbol == name)
        };
        (0..self.symbols.len())
            .filter(|&index| is_named(&self.symbols[index].name))
            .collect()
    }

    /// The tile of a cell, if the symbols have these roles.
    pub fn tile_at(&self, cell: Cell, roles: &[Role]) -> Option<Tile> {
        Role::tile(roles, self.at(cell)).or(self.symbols[self.at(cell)].under)
    }

    pub fn rows(&self) -> Vec<String> {
        let spell = |row: &[u8]| {
            row.iter()
                .map(|&cell| self.symbols[usize::from(cell)].name.as_str())
                .collect()
        };
        self.cells
            .chunks(self.size.cols.into())
            .map(spell)
            .collect()
    }
}

const KINDS_OF_SYMBOL: Limit = Limit::new("the count of different symbols in a maze", 1, 255);

/// The symbols that have been met so far.
struct Names {
    all: Vec<String>,
    /// One more than the index of each ASCII symbol, as a large maze has millions.
    ascii: [u8; 128],
    others: HashMap<String, u8>,
}

impl Names {
    #[inline]
    fn index(&mut self, name: &str) -> Result<u8, SetupError> {
        let slot = match name.as_bytes() {
            &[byte] => &mut self.ascii[usize::from(byte)],
            _ => {
                if let Some(known) = self.others.get(name) {
                    return Ok(known - 1);
                }
                self.others.entry(name.into()).or_default()
            }
        };
        if *slot == 0 {
            *slot = KINDS_OF_SYMBOL.check(self.all.len() + 1)? as u8;
            self.all.push(name.into());
        }
        Ok(*slot - 1)
    }
}

/// The symbols of a packed row, as a reader sees them. An emoji is the same with or without its
/// variation selector.
pub fn symbols_of(row: &str) -> impl Iterator<Item = &str> {
    let (ascii, other) = if row.is_ascii() { (row, "") } else { ("", row) };
    let wide = other
        .graphemes(true)
        .map(|symbol| symbol.trim_end_matches(['\u{fe0e}', '\u{fe0f}']));
    (0..ascii.len())
        .map(move |index| &ascii[index..=index])
        .chain(wide)
}

/// The count of symbols in the longest row.
pub fn widest(rows: &[impl AsRef<str>]) -> usize {
    let widths = rows.iter().map(|row| symbols_of(row.as_ref()).count());
    widths.max().unwrap_or(0)
}

/// The symbols of a row, with spaces after them up to a width.
pub fn padded(row: &str, width: usize) -> impl Iterator<Item = &str> {
    let missing = width.saturating_sub(symbols_of(row).take(width).count());
    symbols_of(row).chain(std::iter::repeat_n(" ", missing))
}
