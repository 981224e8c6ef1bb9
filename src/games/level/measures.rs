//! What the scenes of a solved level say about a position and a line. The turn limit plays no part.

use super::plans;
use super::reachable::Reachable;
use super::scenes::{Census, Scenes};
use super::state::State;
use super::table::LevelTable;
use crate::base::control::{Cancelled, Control, to_the_end};
use crate::games::maze::MazeTable;
use crate::solver::game::{Move, Side};
use crate::solver::line::Line;
use crate::solver::numbering::Id;
use crate::solver::position::Position;
use crate::solver::table::Table;

/// In hundredths of a point. Each point halves the chance of solving a level blindly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Difficulty(u32);

impl Difficulty {
    pub fn of(points: f32) -> Self {
        Self((points * 100.0).round() as u32)
    }

    pub fn points(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    /// As people see it.
    pub fn whole(self) -> u32 {
        (self.0 + 50) / 100
    }
}

/// Of a level that can be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measures {
    pub difficulty: Difficulty,
    /// The fewest that win.
    pub decisions: u32,
    pub plans: u64,
}

/// A position of a level, with the mouse to move, once its scenes have been found.
pub struct Survey<'a> {
    position: Position,
    level: &'a Reachable,
    scenes: &'a Scenes,
}

impl<'a> Survey<'a> {
    /// Finds the scenes, unless that has been done. `None` unless it is a level.
    pub fn of(position: &'a Position, control: &Control) -> Result<Option<Self>, Cancelled> {
        if let Some(table) = position.table::<LevelTable>() {
            table.find_scenes(control)?;
        }
        Ok(Self::known(position))
    }

    /// For a frame, which must not wait: `None` too until a job has found the scenes.
    pub fn known(position: &'a Position) -> Option<Self> {
        let (level, scenes) = position.table::<LevelTable>()?.scenes()?;
        Some(Self {
            position: position.without_clock(),
            level,
            scenes,
        })
    }

    fn id(&self, position: &Position) -> Option<Id> {
        self.level.id(position.situation().state::<State>())
    }

    /// `None` if there is no win.
    pub fn difficulty(&self) -> Option<Difficulty> {
        let outlook = self.scenes.outlook(self.id(&self.position)?)?;
        Some(Difficulty::of(outlook.difficulty))
    }

    /// The points that the next decision takes.
    pub fn luck(&self) -> Option<Difficulty> {
        let outlook = self.scenes.outlook(self.id(&self.position)?)?;
        Some(Difficulty::of(outlook.difficulty - outlook.after_next))
    }

    pub fn plans(&self, control: &Control) -> Result<u64, Cancelled> {
        self.id(&self.position)
            .filter(|&id| self.scenes.outlook(id).is_some())
            .map_or(Ok(0), |id| {
                plans::count(self.level, self.scenes, id, control)
            })
    }

    /// The positions between the turns of a line that starts here.
    fn ids_along(&self, line: &Line) -> Option<Vec<Id>> {
        let turns = line.steps().step_by(line.from.game().sides.len());
        let positions = turns
            .map(|(position, _)| position)
            .chain([line.end.clone()]);
        positions.map(|position| self.id(&position)).collect()
    }

    /// The line through some positions, and from there best play.
    fn line_through(&self, ids: &[Id], control: &Control) -> Result<Line, Cancelled> {
        let cell = |&id: &Id| self.level.rules().terrain[self.level.stored(id).mouse].cell;
        let stops = Vec::from_iter(ids[1..].iter().map(cell));
        let opening: Vec<Move> = self.position.situation().turns_to(&stops);
        Line::opening_with(self.position.clone(), &opening, control)
    }

    /// The way that the difficulty counts, unless the `best` line is one.
    pub fn easier_than(&self, best: &Line, control: &Control) -> Result<Option<Line>, Cancelled> {
        let ids = self.ids_along(best).unwrap_or_default();
        if ids
            .windows(2)
            .all(|step| self.scenes.is_easiest(step[0], step[1]))
        {
            return Ok(None);
        }
        let way = self.scenes.easiest_way(self.level, ids[0]);
        way.map(|way| self.line_through(&way, control)).transpose()
    }

    /// A shortest solution with another plan than this one has.
    pub fn rival_of(&self, solution: &Line, control: &Control) -> Result<Option<Line>, Cancelled> {
        let way = self
            .ids_along(solution)
            .and_then(|ids| plans::rival(self.level, self.scenes, &ids));
        way.map(|way| self.line_through(&way, control)).transpose()
    }
}

impl Measures {
    /// `None` if there is no win, against a clever cat, and in a number game.
    pub fn of(start: &Position, control: &Control) -> Result<Option<Self>, Cancelled> {
        if start.game().is_plain_walk {
            // All that lies before the cheeses is one scene.
            return Ok(start.moves_to_win().map(|moves| Self {
                difficulty: Difficulty::default(),
                decisions: moves.min(1),
                plans: 1,
            }));
        }
        let Some(survey) = Survey::of(start, control)? else {
            return Ok(None);
        };
        let Some(outlook) = survey.id(start).and_then(|id| survey.scenes.outlook(id)) else {
            return Ok(None);
        };
        Ok(Some(Self {
            difficulty: Difficulty::of(outlook.difficulty),
            decisions: outlook.decisions,
            plans: survey.plans(control)?,
        }))
    }
}

impl Position {
    /// How hard a level is, in points of luck: each halves the chance of solving it blindly. A level is a maze, or a
    /// chase with only clockwork cats. It is `None` for any other puzzle, with a cat to move, and if there is no win.
    ///
    /// ```
    /// let maze = pounce::Maze::new(&["..M.F"])?.with_tiles(&[".<..."])?;
    /// assert_eq!(pounce::Puzzle::from(maze).solve()?.difficulty(), Some(1.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn difficulty(&self) -> Option<f64> {
        let measures = to_the_end(|control| Measures::of(self, control))?;
        Some(measures.difficulty.points())
    }

    /// The figure that people compare puzzles by: a level's difficulty, or any other puzzle's surprises. `None`
    /// unless the first side wins.
    pub(crate) fn hardness(&self, control: &Control) -> Result<Option<u32>, Cancelled> {
        if self.value().winner() != Some(Side::First) {
            return Ok(None);
        }
        if let Some(survey) = Survey::of(self, control)? {
            return Ok(survey.difficulty().map(Difficulty::whole));
        }
        self.count_surprises(control)?;
        Ok(self.need().map(|need| need.surprises))
    }
}

impl Census {
    /// `None` against a clever cat, and in a number game.
    pub fn of(start: &Position, control: &Control) -> Result<Option<Self>, Cancelled> {
        let Some(table) = start.table::<MazeTable>() else {
            return Ok(Survey::of(start, control)?.map(|survey| survey.scenes.census));
        };
        let (board, mouse) = (&table.rules().board, table.rules().start);
        let positions = if board.cheeses.contains(mouse) {
            0
        } else if board.walls.contains(mouse) {
            1
        } else {
            let ends = board.walls.clone().with(board.cheeses.iter());
            ends.region_of(mouse, control)?.len()
        };
        Ok(Some(Self {
            positions,
            winnable: if start.moves_to_win().is_some() {
                positions
            } else {
                0
            },
            scenes: positions.min(1),
        }))
    }
}
