//! What to search for.

use std::sync::Arc;
use std::time::Duration;

use crate::base::grid::{Cell, CellSet, Size};
use crate::base::limits::{self, Limit};
use crate::base::text;
use crate::board::parts::{Mind, Part};
use crate::board::{Board, Cat};
use crate::design::criteria::Criterion;
use crate::explain::describe;
use crate::explain::difficulty::Rating;
use crate::games::Kind;
use crate::games::level::Level;
use crate::games::puzzle::Puzzle;
use crate::pack::Entry;

/// How long a search for the longest or the hardest puzzle runs unless it is told.
const USUAL_TIME: Duration = Duration::from_secs(60);
/// A solution is not asked to range over a board with more cells than this.
const MOST_CELLS_IN_USE: usize = 144;

pub const CRATES: Limit = Limit::new("the count of crates", 1, 6);

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub kind: Kind,
    pub size: Size,
    pub count: usize,
    pub seed: u64,
    pub goal: Goal,
    pub min_plies: u32,
    /// A level's difficulty, or any other puzzle's surprises.
    pub min_hardness: u32,
    /// Levels with clockwork cats go by their surprises, in place of their difficulty.
    pub by_surprises: bool,
    /// Exactly one first move wins.
    pub unique: bool,
    /// The obvious plan fails: running for the cheese, or taking the highest number.
    pub tricky: bool,
    pub time_limit: Option<Duration>,
    pub cat_jump: Option<u16>,
    pub mouse_jump: Option<u16>,
    pub turn_limit: Option<u16>,
    /// What the search may place. Keys bring their gates, and plates their crates.
    pub with: Vec<Part>,
    /// Each cat's mind and jump. With none, there is one clever cat.
    pub cats: Vec<(Mind, u16)>,
    /// How many, if it may place crates or plates.
    pub crates: u16,
    /// How much of a board is ice and wall. With none, that is left to the search.
    pub look: Option<Look>,
    /// The mouse needs them all.
    pub cheeses: u16,
    /// Sizes, jumps and parts change through the set.
    pub varied: bool,
    /// How many of the set the cat wins.
    pub decoys: usize,
    /// The parts are mirrored from left to right.
    pub symmetric: bool,
    /// A maze has more than one way between its cells.
    pub loops: bool,
    /// A board to change as little as will do, in place of random boards.
    pub origin: Option<Origin>,
    /// The number in the title of the first puzzle.
    pub first_number: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The first puzzles that will do.
    Any,
    /// A hardness that rises evenly from the least to this.
    RisingTo(u32),
    /// The longest that are found in the time.
    Longest,
    Hardest,
}

/// The shares of a board that are ice and wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub ice: f32,
    pub wall: f32,
}

impl Look {
    pub fn of(board: &Board) -> Self {
        let share = |count: usize| count as f32 / board.size().area() as f32;
        let ice = board
            .tiles
            .keys()
            .filter(|&&cell| board.part_at(cell) == Some(Part::Ice));
        Self {
            ice: share(ice.count()),
            wall: share(board.walls.len()),
        }
    }

    pub fn walls(self, size: Size) -> usize {
        (self.wall * size.area() as f32).round() as usize
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    /// Finished, and small enough for parts.
    pub level: Level,
    /// Cells whose wall, floor or piece must stay.
    pub locked: CellSet,
    /// The line that must stay the only way. Empty if there is none.
    pub pinned: Arc<[Cell]>,
    /// Where the mouse ends its moves in best play, if that is known.
    pub solution: Arc<[Cell]>,
}

impl Origin {
    /// `None` unless it is a finished board that may have parts.
    pub fn of(entry: &Entry) -> Option<Self> {
        let level = entry
            .puzzle
            .level()
            .filter(|level| level.rules().is_some())?;
        let unlocked = || CellSet::empty(level.board.size());
        Some(Self {
            level: level.clone(),
            locked: entry.locked().cloned().unwrap_or_else(unlocked),
            pinned: Arc::clone(&entry.pinned),
            solution: Arc::default(),
        })
    }
}

impl Goal {
    /// Whether the search uses all its time.
    pub fn is_a_record(self) -> bool {
        matches!(self, Self::Longest | Self::Hardest)
    }
}

impl Request {
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            size: Size::new(8, 8),
            count: 20,
            seed: 1,
            goal: Goal::Any,
            min_plies: 1,
            min_hardness: 0,
            by_surprises: false,
            unique: false,
            tricky: false,
            time_limit: None,
            cat_jump: None,
            mouse_jump: None,
            turn_limit: None,
            with: vec![Part::Wall],
            cats: Vec::new(),
            crates: 2,
            look: None,
            cheeses: 1,
            varied: false,
            decoys: 0,
            symmetric: false,
            loops: false,
            origin: None,
            first_number: 1,
        }
    }

    /// A search for a board like this one that is harder than it is.
    pub fn harder(origin: Origin, hardness: u32) -> Self {
        let board = &origin.level.board;
        let kind = if origin.level.is_chase() {
            Kind::Chase
        } else {
            Kind::Maze
        };
        Self {
            size: board.size(),
            count: 8,
            min_hardness: hardness + 1,
            with: Self::parts_of(board),
            origin: Some(origin),
            ..Self::new(kind)
        }
    }

    /// The kinds of part that a board has, or walls if it has none.
    pub(super) fn parts_of(board: &Board) -> Vec<Part> {
        let parts = Vec::from_iter(Self::placeable().filter(|&part| board.has(part)));
        if parts.is_empty() {
            vec![Part::Wall]
        } else {
            parts
        }
    }

    /// What the titles of its puzzles start with.
    pub fn name(&self) -> String {
        if self.origin.is_some() {
            "Harder".into()
        } else {
            text::capitalised(self.kind.facts().key)
        }
    }

    /// What [`Self::with`] may name.
    pub fn placeable() -> impl Iterator<Item = Part> + Clone {
        Part::all().filter(|&part| !part.is_gate())
    }

    /// What may be added to a board that is there. A crate is a piece and a plate the aim, so those stay.
    pub fn changeable() -> impl Iterator<Item = Part> + Clone {
        Self::placeable().filter(|part| ![Part::Crate, Part::Plate].contains(part))
    }

    /// Whether its chases have one clever cat and one cheese, and no parts but these.
    pub(super) fn has_only(&self, parts: &[Part]) -> bool {
        let is_plain = match &self.origin {
            Some(origin) => origin.level.arena().is_some(),
            None => self.cats.iter().all(|&(mind, _)| mind == Mind::Clever) && self.cheeses == 1,
        };
        self.kind == Kind::Chase && is_plain && self.with.iter().all(|part| parts.contains(part))
    }

    pub fn is_classic(&self) -> bool {
        self.has_only(&[Part::Wall])
    }

    /// Whether it asks for plain mazes, which are carved and not searched for.
    pub fn is_carved(&self) -> bool {
        self.kind == Kind::Maze
            && self.with == [Part::Wall]
            && self.cheeses == 1
            && self.mouse_jump.is_none_or(|jump| jump == 1)
            && !self.varied
            && !self.symmetric
            && self.origin.is_none()
    }

    /// The first cat's jump, if that is fixed.
    pub fn fixed_cat_jump(&self) -> Option<u16> {
        self.cats.first().map(|&(_, jump)| jump).or(self.cat_jump)
    }

    /// Whether its puzzles are mazes with parts, or chases with only clockwork cats.
    pub fn makes_levels(&self) -> bool {
        let origin = self.origin.as_ref().map(|origin| &origin.level);
        let first_mind = match origin {
            Some(level) => level.board.cats.first().map(|cat| cat.mind),
            None => self.cats.first().map(|&(mind, _)| mind),
        };
        let is_plain = origin.map_or(
            self.cheeses == 1 && self.mouse_jump.is_none_or(|jump| jump == 1),
            Level::is_plain,
        );
        match self.kind {
            Kind::Chase => first_mind.is_some_and(|mind| mind != Mind::Clever),
            Kind::Maze => !is_plain || self.with != [Part::Wall],
            Kind::Numbers => false,
        }
    }

    /// On a new board.
    pub fn crates_wanted(&self) -> u16 {
        if self.with.contains(&Part::Crate) || self.with.contains(&Part::Plate) {
            self.crates
        } else {
            0
        }
    }

    /// Whether its hardness is a difficulty, and not a count of surprises.
    pub fn counts_difficulty(&self) -> bool {
        self.makes_levels() && !self.by_surprises
    }

    pub fn hardness_of(&self, rating: &Rating) -> Option<u32> {
        if self.by_surprises {
            rating.surprises
        } else {
            rating.hardness
        }
    }

    /// "difficulty 12", "3 surprises".
    pub fn name_hardness(&self, figure: u32) -> String {
        if self.counts_difficulty() {
            format!("difficulty {figure}")
        } else {
            describe::surprises(figure)
        }
    }

    pub fn is_by_hardness(&self) -> bool {
        self.min_hardness > 0 || matches!(self.goal, Goal::RisingTo(_) | Goal::Hardest)
    }

    /// About the most memory that the search takes.
    pub fn solving_bytes(&self) -> usize {
        self.bytes_of_attempt() * limits::side_by_side(self.bytes_of_attempt())
    }

    pub(super) fn bytes_of_attempt(&self) -> usize {
        let mut board = Board::empty(self.size);
        let cats = self.cats.iter().map(|&(mind, jump)| Cat {
            at: Some(Cell::default()),
            mind,
            jump,
        });
        board.cats = cats.collect();
        if self.kind == Kind::Chase && board.cats.is_empty() {
            board.cats.push(Cat::clever(Some(Cell::default()), 1));
        }
        board
            .crates
            .extend(self.size.cells().take(self.crates_wanted().into()));
        if !self.is_classic() && !self.is_carved() {
            board
                .edges
                .extend(self.size.edges().take(1).map(|edge| (edge, Part::Gate)));
        }
        Puzzle::blank(self.kind).with_board(board).solving_bytes()
    }

    pub(super) fn time(&self) -> Option<Duration> {
        self.time_limit
            .or(self.goal.is_a_record().then_some(USUAL_TIME))
    }

    /// How long a search for a record runs. Any other may end sooner than its time.
    pub(super) fn record_time(&self) -> Option<Duration> {
        if self.goal.is_a_record() {
            self.time()
        } else {
            None
        }
    }

    /// What a board with so many cats must meet. The dear tests come last.
    pub(super) fn criteria(&self, cats: usize, is_decoy: bool) -> Vec<Criterion> {
        let mut criteria = vec![Criterion::LeastMoves(
            self.kind.facts().moves_in(self.min_plies),
        )];
        if self.is_by_hardness() && self.counts_difficulty() {
            criteria.push(Criterion::LeastDifficulty(self.min_hardness));
        } else if self.is_by_hardness() {
            criteria.push(Criterion::LeastSurprises(self.min_hardness));
        }
        if self.unique {
            criteria.push(Criterion::OneWinningMove);
        }
        if self.tricky {
            criteria.push(Criterion::Tricky);
        }
        match &self.origin {
            // A decoy must be won without any one of its parts, so it cannot need them.
            None if !self.makes_levels() || self.goal.is_a_record() || is_decoy => {
                criteria.extend(Criterion::all_matter(&self.with, cats))
            }
            None => {
                criteria.push(Criterion::Plans(1));
                criteria.extend(
                    (self.size.area() <= MOST_CELLS_IN_USE).then_some(Criterion::UsesBoard),
                );
                criteria.extend(Criterion::all_needed(&self.with, cats));
            }
            Some(_) if !self.makes_levels() => {}
            Some(origin) if origin.pinned.is_empty() => criteria.extend([
                Criterion::Plans(1),
                Criterion::NoPaddingOf(Arc::clone(&origin.solution)),
            ]),
            Some(origin) => criteria.extend(Criterion::only_way(&origin.pinned)),
        }
        criteria
    }
}
