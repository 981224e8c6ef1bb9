//! A puzzle that has been read, and the last steps of reading a maze.

use std::sync::Arc;

use super::error::{Cause, Place, ReadError};
use super::mazes::bitmap::Picture;
use super::mazes::legend::Legend;
use super::mazes::symbol_grid::{Role, SymbolGrid, UsualEnds};
use super::mazes::symbols::{self};
use super::mazes::{drawn_chase, ends, legend};
use super::note::{Note, Remedy};
use super::options::ReadOptions;
use crate::base::limits::SetupError;
use crate::base::text;
use crate::board::parts::Part;
use crate::board::{Board, Piece};
use crate::games::Kind;
use crate::games::puzzle::Puzzle;
use crate::pack::{Credits, Entry};

#[derive(Debug)]
pub struct Found {
    pub entry: Entry,
    /// Where it starts, if it came from text.
    pub place: Option<Place>,
    pub notes: Vec<Note>,
    /// How its symbols were read. Once it is settled, only for the editor, and if the user has a guess to correct.
    pub draft: Option<Box<Draft>>,
}

/// A maze with its reading still open to change.
#[derive(Clone, Debug)]
pub struct Draft {
    pub grid: SymbolGrid,
    pub legend: Legend,
    pub picture: Option<Arc<Picture>>,
}

impl Draft {
    pub fn puzzle(&self) -> Result<Puzzle, SetupError> {
        self.legend.puzzle(if self.legend.has_rooms {
            drawn_chase::board(&self.grid, &self.legend.roles)?
        } else {
            self.legend.board(&self.grid)?.0
        })
    }
}

/// Each puzzle of an input, or what is wrong with it.
pub type Finds = Vec<Result<Found, ReadError>>;

#[derive(Debug)]
pub struct Reading {
    pub puzzles: Finds,
    pub credits: Credits,
    /// Whether the input was Pounce's own format, which alone may be saved over.
    pub is_ron: bool,
    /// Whether it was written as a judge writes its cases.
    pub is_test_case: bool,
}

impl Reading {
    pub fn imported(puzzles: Finds) -> Self {
        Self {
            puzzles,
            credits: Credits::default(),
            is_ron: false,
            is_test_case: false,
        }
    }
}

impl From<Found> for Reading {
    fn from(found: Found) -> Self {
        Self::imported(vec![Ok(found)])
    }
}

impl Found {
    pub fn new(entry: Entry, place: Option<Place>) -> Self {
        Self {
            entry,
            place,
            notes: Vec::new(),
            draft: None,
        }
    }

    pub fn untitled(puzzle: impl Into<Puzzle>, place: Option<Place>) -> Self {
        Self::new(Entry::new("", puzzle), place)
    }

    /// The chase that a drawing of rooms stands for. Outside the editor, each mark needs its role.
    pub fn level(mut grid: SymbolGrid, options: &ReadOptions) -> Result<Self, Cause> {
        options.name_symbols(&mut grid);
        if let Some(wall) = &options.wall {
            for index in grid.listed(wall) {
                grid.symbols[index].role = Some(Role::Wall);
            }
        }
        let known = drawn_chase::known_roles(&grid);
        let unknown = Vec::from_iter((0..known.len()).filter(|&index| known[index].is_none()));
        let mut notes = std::mem::take(&mut grid.notes);
        if !options.rooms {
            let why = "this stands among drawings of rooms with a hunter";
            notes.push(doubt_about_a_hunt(&grid).unwrap_or(Note::question(why, Remedy::Rooms)));
        } else {
            notes.extend(legend::question_about(&grid, unknown));
        }
        refuse_questions(&mut notes, options)?;
        let legend = Legend::of_rooms(&grid);
        let board = drawn_chase::board(&grid, &legend.roles)?;
        Self::drawn(board, grid, legend, notes)
    }

    fn drawn(
        board: Board,
        grid: SymbolGrid,
        legend: Legend,
        notes: Vec<Note>,
    ) -> Result<Self, Cause> {
        let mut found = Self::untitled(legend.puzzle(board)?, None);
        let picture = None;
        found.draft = Some(Box::new(Draft {
            grid,
            legend,
            picture,
        }));
        Ok(Self { notes, ..found })
    }

    /// The puzzle that a symbol grid stands for.
    pub fn maze(mut grid: SymbolGrid, options: &ReadOptions) -> Result<Self, Cause> {
        options.name_symbols(&mut grid);
        if options.rooms || options.game != Some(Kind::Maze) && doubt_about_a_hunt(&grid).is_some()
        {
            Self::level(grid, options)
        } else {
            Self::of_cells(grid, options)
        }
    }

    fn of_cells(grid: SymbolGrid, options: &ReadOptions) -> Result<Self, Cause> {
        let ends = [options.start.or(grid.start), options.goal.or(grid.goal)];
        for (piece, cell) in ["start", "goal"].into_iter().zip(ends) {
            if let Some(cell) = cell.filter(|&cell| !grid.size().contains(cell)) {
                return Err(SetupError::misplaced(piece, cell, "that is outside the maze").into());
            }
        }
        let (mut legend, mut notes) = Legend::infer(&grid, options.wall.as_deref(), ends);
        notes.splice(..0, grid.notes.iter().cloned());

        refuse_questions(&mut notes, options)?;
        if notes.iter().any(|note| note.is_question) {
            legend.drop_a_walled_goal(&grid);
        }
        let (board, assumed) = legend.board(&grid)?;
        let lacks_start = board.mouse.is_none();
        let lacks_goal = board.find(Piece::Cheese).is_none() && !board.has(Part::Plate);
        notes.extend(assumed.map(|assumed| Note::question(assumed, Remedy::BOTH_ENDS)));
        let remedy = Remedy::Ends {
            start: lacks_start,
            goal: lacks_goal,
        };
        if grid.usual_ends == UsualEnds::Unplaced {
            // It is an unfinished puzzle, and says so.
        } else if lacks_start && options.draft.is_none() {
            let gaps = text::count(ends::doors(&board).len(), "gap", "gaps");
            let end = if lacks_goal { " and ends" } else { "" };
            let why =
                format!("the maze does not mark where it starts{end}, and its border has {gaps}");
            return Err(Cause::Lacks(Note::question(why, remedy)));
        } else if !lacks_goal || grid.seeks_exit {
            // It has both ends, or no way out.
        } else if grid.may_lack_goal {
            notes.push(Note::remark("the maze has no cheese"));
        } else if grid.has_only(|name| ["0", "1"].contains(&name)) {
            // For the editor's review, the mouse at least stands on floor.
            if board.hidden_mouse().is_some() {
                legend.swap_wall_and_floor();
            }
            notes.push(match options.wall {
                None => Note::question(
                    "the maze has no 9, so its ends and its wall are unknown",
                    Remedy::Digits,
                ),
                Some(_) => Note::question(
                    "the maze has no 9, so its ends are unknown",
                    Remedy::BOTH_ENDS,
                ),
            });
        } else if !lacks_start {
            notes.push(Note::question("the maze marks no goal", remedy));
        }
        Self::drawn(board, grid, legend, notes)
    }

    /// A question is an error, unless the editor can show it for review.
    pub fn settled(mut self, options: &ReadOptions) -> Result<Self, ReadError> {
        let question = open_question(&mut self.notes, options);
        let is_picture = self
            .draft
            .as_ref()
            .is_some_and(|draft| draft.picture.is_some());
        self.draft
            .take_if(|_| options.draft.is_none() || question.is_none() && !is_picture);
        match question {
            Some(question) if self.draft.is_none() => Err(ReadError::new(self.place, question)),
            _ => Ok(self),
        }
    }
}

/// Drops the questions that the options settle, and gives the first that is left.
fn open_question(notes: &mut Vec<Note>, options: &ReadOptions) -> Option<Cause> {
    notes.retain(|note| !note.remedy.iter().any(|remedy| options.settles(remedy)));
    let question = notes.iter().find(|note| note.is_question)?;
    Some(Cause::Undecided(question.clone()))
}

/// Outside the editor a question comes first, since a fault further on may be that of the guess.
fn refuse_questions(notes: &mut Vec<Note>, options: &ReadOptions) -> Result<(), Cause> {
    match open_question(notes, options) {
        Some(question) if options.draft.is_none() => Err(question),
        _ => Ok(()),
    }
}

fn doubt_about_a_hunt(grid: &SymbolGrid) -> Option<Note> {
    let marks = symbols::listed(drawn_chase::marks_of_a_hunt(grid)?);
    let why = format!("this drawing has the marks {marks}, so it may be a level with a hunter");
    Some(Note::question(why, Remedy::Rooms))
}
