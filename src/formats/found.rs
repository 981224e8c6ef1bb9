//! A puzzle that has been read, and the last steps of reading a maze.

use std::sync::Arc;

use super::bitmap::Picture;
use super::doubt::{Doubt, Remedy};
use super::ends;
use super::error::{Cause, Place, ReadError};
use super::legend::{Legend, is_number};
use super::options::ReadOptions;
use super::sketch::{Sketch, UsualEnds};
use super::symbols::quoted;
use crate::base::grid::Cell;
use crate::base::limits::SetupError;
use crate::base::text;
use crate::engine::board::{Board, Piece};
use crate::games::maze::Maze;
use crate::games::puzzle::Puzzle;
use crate::pack::Entry;

/// A title with one of these is about other rules than Pounce's.
const OTHER_RULES: [&str; 9] = [
    "diagonal", "roll", "slide", "knight", "teleport", "portal", "neighbo", "moves", "cost",
];

#[derive(Debug)]
pub struct Found {
    pub entry: Entry,
    /// Where it starts, if it came from text.
    pub place: Option<Place>,
    pub doubts: Vec<Doubt>,
    /// For the editor, if a maze rests on a guess that the user can correct.
    pub draft: Option<Box<Draft>>,
}

/// A maze with its reading still open to change.
#[derive(Clone, Debug)]
pub struct Draft {
    pub sketch: Sketch,
    pub legend: Legend,
    pub picture: Option<Arc<Picture>>,
}

impl Draft {
    pub fn maze(&self) -> Result<Maze, SetupError> {
        Ok(Maze {
            board: board(&self.sketch, &self.legend)?.0,
        })
    }
}

/// Each puzzle of an input, or what is wrong with it.
pub type Finds = Vec<Result<Found, ReadError>>;

impl Found {
    pub fn new(entry: Entry, place: Option<Place>) -> Self {
        Self {
            entry,
            place,
            doubts: Vec::new(),
            draft: None,
        }
    }

    pub fn untitled(puzzle: impl Into<Puzzle>, place: Option<Place>) -> Self {
        Self::new(Entry::new("", puzzle), place)
    }

    /// The maze that a sketch stands for. Outside the editor, an open doubt is an error.
    pub fn maze(
        sketch: Sketch,
        place: Option<Place>,
        options: &ReadOptions,
    ) -> Result<Self, Cause> {
        let ends = [options.start.or(sketch.start), options.goal.or(sketch.goal)];
        for (piece, cell) in ["start", "goal"].into_iter().zip(ends) {
            if let Some(cell) = cell.filter(|&cell| !sketch.size().contains(cell)) {
                return Err(SetupError::Misplaced {
                    piece,
                    cell,
                    why: "that is outside the maze",
                }
                .into());
            }
        }
        let (mut legend, mut doubts) = Legend::infer(&sketch, options.wall.as_deref(), ends);
        doubts.splice(..0, sketch.doubts.iter().cloned());
        if let Some(open) = doubts
            .iter()
            .find(|doubt| doubt.is_open && options.draft.is_none())
        {
            return Err(Cause::Undecided(open.clone()));
        }
        if doubts.iter().any(|doubt| doubt.is_open) {
            legend
                .goal
                .take_if(|goal| legend.roles[sketch.at(*goal)] == super::sketch::Role::Wall);
        }
        let (board, assumed) = board(&sketch, &legend)?;
        let (lacks_start, lacks_goal) =
            (board.mouse.is_none(), board.find(Piece::Cheese).is_none());
        doubts.extend(assumed.map(|assumed| {
            Doubt::guess(
                assumed,
                Remedy::Ends {
                    start: true,
                    goal: true,
                },
            )
        }));
        if sketch.usual_ends == UsualEnds::Unplaced {
            // It is an unfinished puzzle, and says so.
        } else if lacks_start && options.draft.is_none() {
            return Err(Cause::NeedsEnds {
                doors: ends::doors(&board).len(),
                goal: lacks_goal,
            });
        } else if lacks_goal
            && sketch.has_only(|name| ["0", "1"].contains(&name))
            && !sketch.seeks_exit
        {
            let corners = Legend::corner_to_corner(&sketch);
            doubts.push(doubt_about_corners(&sketch, &corners));
            legend = if corners.roles[sketch.at(corners.goal.unwrap_or_default())]
                == corners.roles[sketch.at(Cell::default())]
            {
                corners
            } else {
                legend
            };
        } else if lacks_goal && !lacks_start && !sketch.seeks_exit {
            doubts.push(Doubt::remark("the maze marks no goal, so it has no cheese"));
        }
        let can_be_corrected =
            options.draft.is_some() && doubts.iter().any(|doubt| doubt.remedy.is_some());
        let draft = can_be_corrected.then(|| {
            Box::new(Draft {
                sketch,
                legend,
                picture: None,
            })
        });
        Ok(Self {
            doubts,
            draft,
            ..Self::untitled(Maze { board }, place)
        })
    }

    /// Keeps the text around a puzzle: the first line above as its title if it may be one, and the
    /// rest as its notes.
    pub fn add_prose(&mut self, above: &[&str], below: &[&str], has_title: bool) {
        let mut lines = above
            .iter()
            .chain(below)
            .map(|line| line.trim_matches(|c: char| c.is_whitespace() || "#\",;|`".contains(c)));
        if has_title && !above.is_empty() {
            self.entry.title = lines.next().unwrap_or_default().to_owned();
        }
        let notes: Vec<_> = lines.collect();
        let title = text::excerpt(&self.entry.title, 1000).to_lowercase();
        let is_sentence = |line: &str| {
            line.split_whitespace().count() > 8
                || OTHER_RULES.iter().any(|word| line.contains(word))
        };
        let unfollowed = notes
            .first()
            .copied()
            .or((has_title && is_sentence(&title)).then_some(&self.entry.title));
        if let Some(line) = unfollowed.filter(|_| self.entry.puzzle.game().is_solo()) {
            let rule = "the mouse takes single steps in four directions";
            self.doubts.push(Doubt::remark(format!(
                "\"{}\" was kept as text, but not followed: {rule}",
                text::excerpt(line, 60)
            )));
        }
        for line in notes {
            self.entry.notes += if self.entry.notes.is_empty() {
                ""
            } else {
                "\n"
            };
            self.entry.notes += line;
        }
    }
}

/// The board, and what was assumed about its ends.
fn board(sketch: &Sketch, legend: &Legend) -> Result<(Board, Option<String>), SetupError> {
    let mut board = ends::board(sketch, &legend.roles, [legend.start, legend.goal])?;
    let starts_top_left = sketch.usual_ends == UsualEnds::BySymbols && sketch.has_only(is_number);
    if starts_top_left {
        board.mouse.get_or_insert_default();
        return Ok((board, None));
    }
    let assumed = ends::place_usual(&mut board, sketch.usual_ends);
    Ok((board, assumed))
}

fn doubt_about_corners(sketch: &Sketch, corners: &Legend) -> Doubt {
    let floor = &sketch.symbols[sketch.at(Cell::default())].name;
    let (wall, goal) = (
        if floor == "0" { "1" } else { "0" },
        corners.goal.unwrap_or_default(),
    );
    let outcome = match board(sketch, corners).map(|(board, _)| ends::steps(&board)) {
        Ok(Some(steps)) => format!("it takes {}", text::count(steps, "step", "steps")),
        Ok(None) => "there is no way".into(),
        Err(_) => "the goal would be on a wall".into(),
    };
    let text = format!(
        "the maze has no 9, so it has no cheese; from corner to corner, with {} as wall, {outcome}",
        quoted(wall)
    );
    Doubt::guess(
        text,
        Remedy::Corners {
            wall: wall.into(),
            goal,
        },
    )
}
