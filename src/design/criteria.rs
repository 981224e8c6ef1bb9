//! What a board should be. The generator's search, its neatening, `build` and Tidy all judge a board by a list of these
//! criteria, so that none of them spoils what another keeps.

use std::borrow::Cow;
use std::sync::Arc;

use crate::base::control::{Cancelled, Control};
use crate::base::grid::Cell;
use crate::base::limits;
use crate::board::parts::Part;
use crate::explain::intended::stops_of;
use crate::games::level::Level;
use crate::games::level::forward_search::ForwardSearch;
use crate::games::level::measures::{Difficulty, Measures};
use crate::games::level::omission::Omission;
use crate::games::level::rules::LevelRules;
use crate::games::level::table::LevelTable;
use crate::games::setup::Setup;
use crate::solver::error::unless_too_large;
use crate::solver::game::{Move, Side, Value};
use crate::solver::position::Position;
use crate::solver::rules::Situation;
use crate::solver::table::Extent;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Criterion {
    /// The winner, and the length of the win.
    Value(Value),
    /// Just these first moves win.
    WinningMoves(Vec<Move>),
    OneWinningMove,
    Surprises(Option<u32>),
    LeastSurprises(u32),
    /// In moves of the mouse.
    LeastMoves(u32),
    /// The cats cost the mouse a move, or in a maze it needs a detour.
    Tricky,
    Has(Part),
    /// Without this, the mouse's win is longer, shorter or gone.
    Matters(Omission),
    /// Without this, there is no win.
    Needs(Omission),
    /// Without this, there is no win or an easier one.
    Eases(Omission),
    /// Best play ends a move on one of these.
    Visits(Part),
    /// Best play moves each of them.
    PushesEveryCrate,
    /// Best play ranges over two thirds of the rows, and of the columns.
    UsesBoard,
    LeastWalls(usize),
    Plans(u64),
    Difficulty(Difficulty),
    /// As people see it.
    LeastDifficulty(u32),
    /// A line through these stops wins.
    Allows(Arc<[Cell]>),
    /// In moves of the mouse.
    Moves(u32),
    /// Best play is not this way with a step or two added.
    NoPaddingOf(Arc<[Cell]>),
}

impl Criterion {
    /// That each of these kinds of part matters, and each of so many cats. Keys and gates are two kinds.
    pub fn all_matter(parts: &[Part], cats: usize) -> impl Iterator<Item = Self> {
        let gates = parts.contains(&Part::Key).then_some(Part::Gate);
        // Plates are the aim, and their crates go with them.
        let is_aim =
            |part| parts.contains(&Part::Plate) && [Part::Plate, Part::Crate].contains(&part);
        let kinds = parts
            .iter()
            .copied()
            .filter(move |&part| part != Part::Gate && !is_aim(part))
            .chain(gates);
        let omissions = kinds
            .map(Omission::Part)
            .chain((0..cats).map(Omission::Cat));
        omissions.map(Self::Matters)
    }

    /// That a level has each of these kinds of part, and that it needs them and each of so many cats.
    pub fn all_needed(parts: &[Part], cats: usize) -> Vec<Self> {
        let of_part = |&part: &Part| match part {
            Part::Wall => vec![Self::Has(part)],
            Part::Plate => vec![Self::PushesEveryCrate],
            Part::Crate if parts.contains(&Part::Plate) => Vec::new(),
            Part::Crate => vec![Self::PushesEveryCrate, Self::Needs(Omission::Part(part))],
            Part::Tunnel => vec![Self::Needs(Omission::Part(part))],
            Part::Key => vec![
                Self::Needs(Omission::Part(part)),
                Self::Eases(Omission::Part(Part::Gate)),
            ],
            // An arrow that is never stood on is only a wall, as is a crate that is never pushed.
            Part::Arrow => vec![Self::Visits(part), Self::Eases(Omission::Part(part))],
            _ => vec![Self::Eases(Omission::Part(part))],
        };
        let cats = (0..cats).map(|index| Self::Eases(Omission::Cat(index)));
        parts.iter().flat_map(of_part).chain(cats).collect()
    }

    /// What must stay as it is when a level loses a part. `None` if it is unfinished, or too large to solve.
    pub fn kept_by(
        level: &Level,
        pinned: &[Cell],
        control: &Control,
    ) -> Result<Option<Vec<Self>>, Cancelled> {
        let search = &mut ForwardSearch::default();
        let mut trial = Trial::new(Form::Level(level), &[Self::OneWinningMove], search, control);
        let Some(start) = trial.start()? else {
            return Ok(None);
        };
        let mut kept = vec![
            Self::Value(start.value()),
            Self::WinningMoves(start.winning_moves()),
        ];
        if start.game().has_opponent() || level.is_plain() {
            kept.push(Self::Surprises(trial.surprises()?));
        }
        if start.game().is_level()
            && let Some(measures) = trial.measures()?
        {
            kept.extend([
                Self::Plans(measures.plans),
                Self::Difficulty(measures.difficulty),
            ]);
            let lines = [trial.best_stops()?.into(), pinned.into()].map(Self::Allows);
            for criterion in lines
                .into_iter()
                .chain(Omission::all(&level.board).into_iter().map(Self::Needs))
            {
                if trial.meets(&criterion)? {
                    kept.push(criterion);
                }
            }
        }
        Ok(Some(kept))
    }

    /// That a pinned line is the only way.
    pub fn only_way(stops: &Arc<[Cell]>) -> [Self; 3] {
        [
            Self::Allows(Arc::clone(stops)),
            Self::Moves(stops.len() as u32),
            Self::Plans(1),
        ]
    }

    /// How much of a table it looks at, if it is among the first that are asked.
    fn extent(&self) -> Option<Extent> {
        match self {
            Self::WinningMoves(_) | Self::OneWinningMove => Some(Extent::Opening),
            Self::Value(_)
            | Self::Surprises(_)
            | Self::LeastSurprises(_)
            | Self::Difficulty(_)
            | Self::LeastDifficulty(_) => Some(Extent::Start),
            _ => None,
        }
    }
}

/// Whether a finished level meets every criterion.
pub fn are_met(
    criteria: &[Criterion],
    level: &Level,
    control: &Control,
) -> Result<bool, Cancelled> {
    let search = &mut ForwardSearch::default();
    Trial::new(Form::Level(level), criteria, search, control).meets_all(criteria)
}

/// A search changes the engine's form of a board, which is quicker. A level may have a quicker solver.
#[derive(Clone, Copy)]
pub enum Form<'a> {
    Level(&'a Level),
    Rules(&'a LevelRules),
}

/// A board under judgement. Each fact about it is worked out once, when a criterion first asks.
pub struct Trial<'a> {
    form: Form<'a>,
    /// `None` if no criterion needs a table.
    extent: Option<Extent>,
    start: Option<Option<Position>>,
    moves: Option<Option<u32>>,
    measures: Option<Option<Measures>>,
    /// A board with more moves than this counts as too large.
    most_moves: usize,
    /// The positions of every board that it has solved, which is what it has cost.
    pub positions: usize,
    search: &'a mut ForwardSearch,
    control: &'a Control,
}

impl<'a> Trial<'a> {
    /// The `criteria` say how much to solve.
    pub fn new(
        form: Form<'a>,
        criteria: &[Criterion],
        search: &'a mut ForwardSearch,
        control: &'a Control,
    ) -> Self {
        let extents = criteria.iter().filter_map(Criterion::extent);
        Self {
            form,
            extent: extents.max_by_key(|&extent| extent == Extent::Opening),
            start: None,
            moves: None,
            measures: None,
            most_moves: limits::MOVES,
            positions: 0,
            search,
            control,
        }
    }

    /// Spares a search for the length of a win that is known.
    pub fn won_in(mut self, moves: Option<u32>) -> Self {
        self.moves = moves.map(Some);
        self
    }

    /// Gives up on a board with more moves than this.
    pub fn within(self, most_moves: usize) -> Self {
        Self { most_moves, ..self }
    }

    fn rules(&self) -> Cow<'a, LevelRules> {
        match self.form {
            Form::Level(level) => Cow::Owned(LevelRules::of(level)),
            Form::Rules(rules) => Cow::Borrowed(rules),
        }
    }

    /// `None` if the board is unfinished, or too large to solve.
    fn start(&mut self) -> Result<Option<Position>, Cancelled> {
        if self.start.is_none() {
            let extent = self.extent.unwrap_or(Extent::Start);
            self.start = Some(match self.form {
                Form::Level(level) => level.try_solve(extent, self.control)?.ok(),
                Form::Rules(rules) => {
                    let rules = Arc::new(rules.clone());
                    let table = unless_too_large(LevelTable::within(
                        Arc::clone(&rules),
                        extent,
                        self.most_moves,
                        self.control,
                    ))?;
                    self.positions += table
                        .as_ref()
                        .map_or(self.most_moves / 3, LevelTable::explored);
                    table.map(|table| Position::new(Situation::start(rules), table))
                }
            });
        }
        Ok(self.start.clone().flatten())
    }

    /// The mouse's win in its own moves, with all the time there is.
    pub fn moves_to_win(&mut self) -> Result<Option<u32>, Cancelled> {
        if self.moves.is_none() {
            self.moves = Some(match self.form {
                Form::Rules(rules) if self.extent.is_none() && ForwardSearch::suits(rules) => {
                    unless_too_large(self.search.shortest_win(rules, self.control))?.flatten()
                }
                _ => self.start()?.and_then(|start| start.moves_to_win()),
            });
        }
        Ok(self.moves.flatten())
    }

    /// `None` unless the mouse wins.
    pub fn surprises(&mut self) -> Result<Option<u32>, Cancelled> {
        // Only the plain search counts a maze's.
        if let Form::Rules(rules) = self.form
            && rules.cats.is_empty()
        {
            return Trial::new(Form::Level(&rules.level()), &[], self.search, self.control)
                .surprises();
        }
        let Some(start) = self.start()? else {
            return Ok(None);
        };
        if start.value().winner() == Some(Side::First) {
            start.count_surprises(self.control)?;
        }
        Ok(start.need().map(|need| need.surprises))
    }

    /// `None` unless it is a level that can be won.
    pub fn measures(&mut self) -> Result<Option<Measures>, Cancelled> {
        if self.measures.is_none() {
            let measures = self
                .start()?
                .map(|start| Measures::of(&start, self.control));
            self.measures = Some(measures.transpose()?.flatten());
        }
        Ok(self.measures.flatten())
    }

    pub fn difficulty(&mut self) -> Result<Option<Difficulty>, Cancelled> {
        Ok(self.measures()?.map(|measures| measures.difficulty))
    }

    /// Where the mouse ends its moves in best play.
    fn best_stops(&mut self) -> Result<Vec<Cell>, Cancelled> {
        let Some(start) = self.start()? else {
            return Ok(Vec::new());
        };
        Ok(stops_of(&start, start.trace_best_line(self.control)?))
    }

    /// Asks about another board, at this one's cost.
    fn ask<T>(
        &mut self,
        other: &LevelRules,
        question: impl FnOnce(&mut Trial) -> Result<T, Cancelled>,
    ) -> Result<T, Cancelled> {
        // Without its walls, a board has more positions.
        let most_moves = self.most_moves.saturating_mul(4).min(limits::MOVES);
        let mut trial =
            Trial::new(Form::Rules(other), &[], self.search, self.control).within(most_moves);
        let answer = question(&mut trial);
        self.positions += trial.positions;
        answer
    }

    fn moves_to_win_on(&mut self, other: &LevelRules) -> Result<Option<u32>, Cancelled> {
        self.ask(other, |trial| trial.moves_to_win())
    }

    fn is_easier_without(&mut self, omission: Omission) -> Result<bool, Cancelled> {
        let without = self.ask(&omission.left_of(&self.rules()), |trial| trial.difficulty())?;
        Ok(without.map(Difficulty::whole) < self.difficulty()?.map(Difficulty::whole))
    }

    fn uses_board(&mut self) -> Result<bool, Cancelled> {
        let (rules, mut cells) = (self.rules(), self.best_stops()?);
        cells.push(rules.terrain[rules.start.mouse].cell);
        let spans = |side: u16, index: fn(&Cell) -> u16| {
            let (least, most) = (cells.iter().map(index).min(), cells.iter().map(index).max());
            least
                .zip(most)
                .is_some_and(|(least, most)| 3 * (most - least + 1) >= 2 * side)
        };
        let size = rules.terrain.size();
        Ok(spans(size.rows, |cell| cell.row) && spans(size.cols, |cell| cell.col))
    }

    fn winning_moves(&mut self) -> Result<Vec<Move>, Cancelled> {
        Ok(self
            .start()?
            .map_or(Vec::new(), |start| start.winning_moves()))
    }

    pub fn meets_all(&mut self, criteria: &[Criterion]) -> Result<bool, Cancelled> {
        for criterion in criteria {
            if !self.meets(criterion)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn meets(&mut self, criterion: &Criterion) -> Result<bool, Cancelled> {
        Ok(match criterion {
            Criterion::Value(value) => self.start()?.is_some_and(|start| start.value() == *value),
            Criterion::WinningMoves(wanted) => {
                let found = self.winning_moves()?;
                found.len() == wanted.len() && found.iter().all(|play| wanted.contains(play))
            }
            Criterion::OneWinningMove => self.winning_moves()?.len() == 1,
            Criterion::Surprises(count) => self.surprises()? == *count,
            Criterion::LeastSurprises(count) => self.surprises()?.unwrap_or(0) >= *count,
            Criterion::LeastMoves(moves) => self.moves_to_win()? >= Some(*moves),
            Criterion::Tricky => self.is_tricky()?,
            Criterion::Has(part) => match self.form {
                Form::Level(level) => level.board.has(*part),
                Form::Rules(rules) => rules.terrain.has(*part),
            },
            Criterion::Needs(omission) => self
                .moves_to_win_on(&omission.left_of(&self.rules()))?
                .is_none(),
            Criterion::Eases(omission) => self.is_easier_without(*omission)?,
            Criterion::Visits(part) => {
                let rules = self.rules();
                self.best_stops()?
                    .into_iter()
                    .any(|stop| rules.terrain[rules.terrain.place(stop)].is(*part))
            }
            Criterion::PushesEveryCrate => {
                let (rules, stops) = (self.rules(), self.best_stops()?);
                rules
                    .start
                    .crates
                    .iter()
                    .all(|&place| stops.contains(&rules.terrain[place].cell))
            }
            Criterion::UsesBoard => self.uses_board()?,
            Criterion::LeastWalls(least) => self.rules().terrain.count(Part::Wall) >= *least,
            Criterion::Plans(plans) => self.measures()?.is_some_and(|found| found.plans == *plans),
            Criterion::Difficulty(wanted) => self.difficulty()? == Some(*wanted),
            Criterion::LeastDifficulty(least) => {
                self.difficulty()?.map(Difficulty::whole) >= Some(*least)
            }
            Criterion::Allows(stops) => self.rules().missteps(stops) == 0,
            Criterion::Moves(moves) => self.moves_to_win()? == Some(*moves),
            Criterion::NoPaddingOf(old) => !is_padded(old, &self.best_stops()?),
            Criterion::Matters(omission) => {
                self.moves_to_win_on(&omission.left_of(&self.rules()))? != self.moves_to_win()?
            }
        })
    }

    fn is_tricky(&mut self) -> Result<bool, Cancelled> {
        let (rules, moves) = (self.rules(), self.moves_to_win()?);
        if !rules.cats.is_empty() {
            return Ok(self.moves_to_win_on(&rules.without_cats())? != moves);
        }
        let cell = |place| rules.terrain[place].cell;
        let steps = rules
            .cheeses
            .iter()
            .map(|&cheese| cell(cheese).steps_from(cell(rules.start.mouse)));
        Ok(steps.max() < moves)
    }
}

fn is_padded(old: &[Cell], new: &[Cell]) -> bool {
    let mut rest = new.iter();
    (old.len() + 1..=old.len() + 2).contains(&new.len())
        && old.iter().all(|stop| rest.any(|other| other == stop))
}
