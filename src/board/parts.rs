//! What a board is built of, and how a cat may think. Each has one entry here, which the palette,
//! the files, the pictures, the booklet and the page all read.

use crate::base::grid::{Direction, Rearrangement};

/// A picture of 100 × 100, as SVG.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Art {
    pub name: &'static str,
    pub svg: &'static str,
}

macro_rules! art {
    ($folder:literal, $name:literal) => {
        Art {
            name: $name,
            svg: include_str!(concat!("../../assets/", $folder, $name, ".svg")),
        }
    };
}

impl Art {
    pub const MOUSE: Self = art!("", "mouse");
    pub const CAT: Self = art!("", "cat");
    pub const CLOCKWORK_CAT: Self = art!("", "clockwork-cat");
    pub const CHEESE: Self = art!("", "cheese");
    pub const CRATE: Self = art!("parts/", "crate");
    pub const PLACED_CRATE: Self = art!("parts/", "placed-crate");
    pub const FILLED_PIT: Self = art!("parts/", "filled-pit");

    /// Without its outer element, to go into another SVG.
    pub fn shapes(self) -> &'static str {
        let inside = self.svg.split_once('>').map_or("", |(_, rest)| rest);
        inside.trim_end().trim_end_matches("</svg>")
    }
}

/// A rule that players are told of, beside its picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topic {
    pub art: Art,
    pub name: String,
    pub sentence: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Part {
    #[default]
    Wall,
    Fence,
    Ice,
    Arrow,
    Tunnel,
    Hole,
    Trap,
    Pit,
    Key,
    /// One that starts shut.
    Gate,
    OpenGate,
    /// It is painted as a part is, and then stands on the board as a piece.
    Crate,
    Plate,
}

#[derive(Debug)]
pub struct Facts {
    pub part: Part,
    pub art: Art,
    /// As flags name it.
    pub plural: &'static str,
    /// The characters that stand for it in a row. A part that lies on an edge has none.
    pub marks: &'static str,
    pub sentence: &'static str,
}

macro_rules! parts {
    ($($part:ident, $name:literal, $plural:literal, $marks:literal, $sentence:literal;)*) => {
        [$(Facts { part: Part::$part, art: art!("parts/", $name), plural: $plural, marks: $marks, sentence: $sentence }),*]
    };
}

/// In the order of [`Part`].
pub const PARTS: &[Facts] = &parts! {
    Wall, "wall", "walls", "#", "Nobody passes a wall.";
    Fence, "fence", "fences", "", "Nobody crosses a fence.";
    Ice, "ice", "ice", "~", "Whoever would stop on ice slides on, even over a cheese.";
    Arrow, "arrow", "arrows", ">v<^", "An arrow can be left only the way that it points.";
    Tunnel, "tunnel", "tunnels", "123456789", "Stop on a tunnel to come out at its twin.";
    Hole, "hole", "holes", "H", "No cat can enter a hole.";
    Trap, "trap", "traps", "T", "The mouse cannot enter a trap.";
    Pit, "pit", "pits", "O", "The mouse must not stop on a pit. No cat enters one, and a crate fills it.";
    Key, "key", "keys", "K", "Landing on a key opens or shuts the gates.";
    Gate, "gate", "gates", "", "A gate is a fence while it is shut.";
    OpenGate, "open-gate", "open gates", "", "An open gate lets anybody pass, until a key shuts it.";
    Crate, "crate", "crates", "$", "The mouse pushes a crate by stepping into it, one at a time. It is a wall to a cat.";
    Plate, "plate", "plates", "P", "To win, the mouse must push a crate onto every plate.";
};

impl Part {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        PARTS.iter().map(|facts| facts.part)
    }

    pub fn facts(self) -> &'static Facts {
        &PARTS[self as usize]
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::OpenGate => "open gate",
            _ => self.facts().art.name,
        }
    }

    pub fn is_gate(self) -> bool {
        matches!(self, Self::Gate | Self::OpenGate)
    }

    /// What an edge is like once the gates have been `turned`, or before.
    pub fn turned(self, turned: bool) -> Self {
        match self {
            Self::Gate if turned => Self::OpenGate,
            Self::OpenGate if turned => Self::Gate,
            _ => self,
        }
    }

    pub fn is_edge(self) -> bool {
        self.facts().marks.is_empty()
    }

    /// The tiles that it can be: for a tunnel one for each pair, and for an arrow one for each [`Direction`].
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        self.facts()
            .marks
            .bytes()
            .map(move |mark| Tile { part: self, mark })
    }

    pub fn topic(self) -> Topic {
        let Facts { art, sentence, .. } = *self.facts();
        Topic {
            art,
            name: self.name().into(),
            sentence: sentence.into(),
        }
    }
}

/// A part that lies in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub part: Part,
    pub mark: u8,
}

impl Tile {
    pub const WALL: Self = Self {
        part: Part::Wall,
        mark: b'#',
    };

    /// Walls and crates are kept apart from the tiles, since they can lie on one.
    pub fn marked(mark: char) -> Option<Self> {
        let mut tiles = Part::all()
            .filter(|part| ![Part::Wall, Part::Crate].contains(part))
            .flat_map(Part::tiles);
        tiles.find(|tile| char::from(tile.mark).eq_ignore_ascii_case(&mark))
    }

    pub fn arrow(way: Direction) -> Self {
        Self {
            part: Part::Arrow,
            mark: Part::Arrow.facts().marks.as_bytes()[way as usize],
        }
    }

    /// The way that it points, if it is an arrow.
    pub fn way(self) -> Option<Direction> {
        (self.part == Part::Arrow).then(|| {
            Direction::ALL
                .into_iter()
                .find(|&way| Self::arrow(way) == self)
        })?
    }

    pub fn rearranged(self, how: Rearrangement) -> Self {
        self.way()
            .map_or(self, |way| Self::arrow(how.direction(way)))
    }

    pub fn art(self) -> Art {
        match self.way() {
            Some(Direction::Down) => art!("parts/", "arrow-down"),
            Some(Direction::Left) => art!("parts/", "arrow-left"),
            Some(Direction::Up) => art!("parts/", "arrow-up"),
            _ => self.part.facts().art,
        }
    }

    /// What tells it from others of its part, in words.
    pub fn detail(self) -> Option<String> {
        self.way()
            .map(|way| way.name().into())
            .or(self.label().map(String::from))
    }

    /// What is written on it. A tunnel shows a letter, as the numbers on a board are moves.
    pub fn label(self) -> Option<char> {
        (self.part == Part::Tunnel).then(|| char::from(self.mark - b'1' + b'A'))
    }
}

/// How a cat chooses its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mind {
    /// It plays perfectly, and wins by landing on a cheese too.
    Clever,
    /// Clockwork: each step is towards the mouse's column if it can be, or else towards its row.
    Across,
    /// Clockwork: each step is towards the mouse's row if it can be, or else towards its column.
    Down,
}

impl Mind {
    pub(crate) const ALL: [Self; 3] = [Self::Clever, Self::Across, Self::Down];

    /// As flags and JSON name it.
    pub(crate) fn key(self) -> &'static str {
        ["clever", "across", "down"][self as usize]
    }

    pub(crate) fn named(key: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|mind| mind.key().eq_ignore_ascii_case(key.trim()))
    }

    pub(crate) fn label(self) -> &'static str {
        ["Clever", "Across first", "Down first"][self as usize]
    }

    pub(crate) fn art(self) -> Art {
        if self == Self::Clever {
            Art::CAT
        } else {
            Art::CLOCKWORK_CAT
        }
    }

    /// The same mind once rows have become columns.
    pub(crate) fn turned(self) -> Self {
        [Self::Clever, Self::Down, Self::Across][self as usize]
    }

    pub(crate) fn topic(self) -> Topic {
        let (name, sentence) = match self {
            Self::Clever => (
                "clever cat",
                "The clever cat plays perfectly, and also wins by landing on a cheese.",
            ),
            Self::Across => (
                "across-first cat",
                "This clockwork cat steps towards the mouse: sideways if it can, or else up or down.",
            ),
            Self::Down => (
                "down-first cat",
                "This clockwork cat steps towards the mouse: up or down if it can, or else sideways.",
            ),
        };
        Topic {
            art: self.art(),
            name: name.into(),
            sentence: sentence.into(),
        }
    }
}
