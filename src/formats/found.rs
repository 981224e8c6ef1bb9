//! A puzzle that has been read, and the last steps of reading a maze.

use std::sync::Arc;

use super::error::{Cause, Place, ReadError};
use super::mazes::bitmap::Picture;
use super::mazes::legend::Legend;
use super::mazes::symbol_grid::{Role, Symbol, SymbolGrid, UsualEnds};
use super::mazes::symbols::quoted;
use super::mazes::{drawn_chase, ends, trial};
use super::note::{Note, Remedy};
use super::options::ReadOptions;
use crate::base::limits::SetupError;
use crate::base::text;
use crate::board::Piece;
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
    pub notes: Vec<Note>,
    /// For the editor, if a maze rests on a guess that the user can correct.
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
        Ok(if self.legend.is_chase {
            drawn_chase::chase(&self.grid, &self.legend.roles)?.into()
        } else {
            Maze::on(self.legend.board(&self.grid)?.0).into()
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
            notes: Vec::new(),
            draft: None,
        }
    }

    pub fn untitled(puzzle: impl Into<Puzzle>, place: Option<Place>) -> Self {
        Self::new(Entry::new("", puzzle), place)
    }

    /// The chase that a drawing of rooms stands for. Outside the editor, each mark needs its role.
    pub fn level(
        mut grid: SymbolGrid,
        place: Option<Place>,
        options: &ReadOptions,
    ) -> Result<Self, Cause> {
        options.name_symbols(&mut grid);
        for index in options
            .wall
            .as_ref()
            .map(|wall| grid.listed(wall))
            .unwrap_or_default()
        {
            grid.symbols[index].role = Some(Role::Wall);
        }
        let known = drawn_chase::known_roles(&grid);
        let unknown = grid
            .symbols
            .iter()
            .zip(known)
            .filter(|(_, role)| role.is_none());
        let unknown: Vec<_> = unknown
            .take(12)
            .map(|(symbol, _)| quoted(&symbol.name))
            .collect();
        let mut notes = std::mem::take(&mut grid.notes);
        if !options.rooms {
            let note = doubt_about_a_hunt(&grid).unwrap_or_else(|| {
                Note::guess(
                    "this stands among drawings of rooms with a hunter",
                    Remedy::Rooms,
                )
            });
            notes.push(Note {
                is_open: true,
                ..note
            });
        } else if !unknown.is_empty() {
            notes.push(Note::open(
                format!("the drawing has no role for {}", text::list(unknown)),
                Remedy::Symbol,
            ));
        }
        refuse_if_open(&notes, options)?;
        let draft = Draft {
            legend: Legend::of_rooms(&grid),
            grid,
            picture: None,
        };
        let found = Self::untitled(draft.puzzle()?, place);
        let draft = can_be_corrected(&notes, options).then(|| Box::new(draft));
        Ok(Self {
            notes,
            draft,
            ..found
        })
    }

    /// The maze that a symbol grid stands for, unless it is to be a chase. Outside the editor, an open note
    /// is an error.
    pub fn maze(
        mut grid: SymbolGrid,
        place: Option<Place>,
        options: &ReadOptions,
    ) -> Result<Self, Cause> {
        options.name_symbols(&mut grid);
        if options.rooms {
            return Self::level(grid, place, options);
        }
        let is_of_a_chase = |symbol: &&Symbol| symbol.role.is_some_and(|role| !role.is_of_a_maze());
        if let Some(symbol) = grid.symbols.iter().find(is_of_a_chase) {
            let why = format!("{} has a role that no maze has", quoted(&symbol.name));
            return Err(Cause::Undecided(Note::open(why, Remedy::Rooms)));
        }
        let Some(hunt) = doubt_about_a_hunt(&grid) else {
            return Self::plain_maze(grid, place, options);
        };
        let mut doubtful = grid.clone();
        doubtful.notes.push(hunt);
        // Advice about walls or ends would turn the hunter into one of those.
        let is_about_the_maze = |note: &Note| {
            note.remedy
                .as_ref()
                .is_some_and(|remedy| *remedy != Remedy::Rooms)
        };
        match Self::plain_maze(doubtful, place, options) {
            Ok(found) if !found.notes.iter().any(is_about_the_maze) => Ok(found),
            Err(cause @ Cause::Setup(SetupError::Misplaced { .. })) => Err(cause),
            _ => Self::level(grid, place, options),
        }
    }

    fn plain_maze(
        mut grid: SymbolGrid,
        place: Option<Place>,
        options: &ReadOptions,
    ) -> Result<Self, Cause> {
        let is_settled = |note: &Note| match note.remedy {
            Some(Remedy::Ends { start, goal }) => {
                (!start || options.start.is_some()) && (!goal || options.goal.is_some())
            }
            _ => false,
        };
        grid.notes.retain(|note| !is_settled(note));
        let ends = [options.start.or(grid.start), options.goal.or(grid.goal)];
        for (piece, cell) in ["start", "goal"].into_iter().zip(ends) {
            if let Some(cell) = cell.filter(|&cell| !grid.size().contains(cell)) {
                return Err(SetupError::Misplaced {
                    piece,
                    cell,
                    why: "that is outside the maze",
                }
                .into());
            }
        }
        let (mut legend, mut notes) = Legend::infer(&grid, options.wall.as_deref(), ends);
        notes.splice(..0, grid.notes.iter().cloned());
        for note in &mut notes {
            trial::walls(note, &grid, &legend);
        }
        refuse_if_open(&notes, options)?;
        if notes.iter().any(|note| note.is_open) {
            legend
                .goal
                .take_if(|goal| legend.roles[grid.at(*goal)] == Role::Wall);
        }
        let (board, assumed) = legend.board(&grid)?;
        let (lacks_start, lacks_goal) =
            (board.mouse.is_none(), board.find(Piece::Cheese).is_none());
        notes.extend(assumed.map(|assumed| {
            Note::guess(
                assumed,
                Remedy::Ends {
                    start: true,
                    goal: true,
                },
            )
        }));
        if grid.usual_ends == UsualEnds::Unplaced {
            // It is an unfinished puzzle, and says so.
        } else if lacks_start && options.draft.is_none() {
            return Err(Cause::NeedsEnds {
                doors: ends::doors(&board).len(),
                goal: lacks_goal,
            });
        } else if lacks_goal && grid.has_only(|name| ["0", "1"].contains(&name)) && !grid.seeks_exit
        {
            let (note, likely) = trial::bare_digits(&grid, options.wall.as_deref(), ends[0]);
            notes.push(note);
            legend = likely.unwrap_or(legend);
        } else if lacks_goal && !lacks_start && !grid.seeks_exit {
            notes.push(Note::remark("the maze marks no goal, so it has no cheese"));
        }
        let draft = can_be_corrected(&notes, options).then(|| {
            Box::new(Draft {
                grid,
                legend,
                picture: None,
            })
        });
        Ok(Self {
            notes,
            draft,
            ..Self::untitled(Maze::on(board), place)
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
        if let Some(line) = unfollowed.filter(|_| self.entry.puzzle.game().is_plain_walk) {
            let rule = "the mouse takes single steps in four directions";
            self.notes.push(Note::remark(format!(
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

fn refuse_if_open(notes: &[Note], options: &ReadOptions) -> Result<(), Cause> {
    let open = notes
        .iter()
        .find(|note| note.is_open && options.draft.is_none());
    open.map_or(Ok(()), |open| Err(Cause::Undecided(open.clone())))
}

fn can_be_corrected(notes: &[Note], options: &ReadOptions) -> bool {
    options.draft.is_some() && notes.iter().any(|note| note.remedy.is_some())
}

fn doubt_about_a_hunt(grid: &SymbolGrid) -> Option<Note> {
    let marks = drawn_chase::marks_of_a_hunt(grid)?;
    let marks = text::list(marks.into_iter().take(12).map(quoted));
    Some(Note::guess(
        format!(
            "this drawing of rooms has the marks {marks}, so it may be a level with a hunter and no maze"
        ),
        Remedy::Rooms,
    ))
}
