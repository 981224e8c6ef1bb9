//! A puzzle that has been read, and the last steps of reading a maze.

use std::sync::Arc;

use super::error::{Cause, Place, ReadError};
use super::mazes::bitmap::Picture;
use super::mazes::legend::Legend;
use super::mazes::symbol_grid::{Role, Sketch, Symbol, UsualEnds};
use super::mazes::symbols::quoted;
use super::mazes::{drawn_chase, ends, trial};
use super::note::{Doubt, Remedy};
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
    pub fn puzzle(&self) -> Result<Puzzle, SetupError> {
        Ok(if self.legend.is_chase {
            drawn_chase::chase(&self.sketch, &self.legend.roles)?.into()
        } else {
            Maze {
                board: self.legend.board(&self.sketch)?.0,
            }
            .into()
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

    /// The chase that a drawing of rooms stands for. Outside the editor, each mark needs its role.
    pub fn level(
        mut sketch: Sketch,
        place: Option<Place>,
        options: &ReadOptions,
    ) -> Result<Self, Cause> {
        options.name_symbols(&mut sketch);
        for index in options
            .wall
            .as_ref()
            .map(|wall| sketch.listed(wall))
            .unwrap_or_default()
        {
            sketch.symbols[index].role = Some(Role::Wall);
        }
        let known = drawn_chase::known_roles(&sketch);
        let unknown = sketch
            .symbols
            .iter()
            .zip(known)
            .filter(|(_, role)| role.is_none());
        let unknown: Vec<_> = unknown
            .take(12)
            .map(|(symbol, _)| quoted(&symbol.name))
            .collect();
        let mut doubts = std::mem::take(&mut sketch.doubts);
        if !options.rooms {
            let doubt = doubt_about_a_hunt(&sketch).unwrap_or_else(|| {
                Doubt::guess(
                    "this stands among drawings of rooms with a hunter",
                    Remedy::Rooms,
                )
            });
            doubts.push(Doubt {
                is_open: true,
                ..doubt
            });
        } else if !unknown.is_empty() {
            doubts.push(Doubt::open(
                format!("the drawing has no role for {}", text::list(unknown)),
                Remedy::Symbol,
            ));
        }
        refuse_if_open(&doubts, options)?;
        let draft = Draft {
            legend: Legend::of_rooms(&sketch),
            sketch,
            picture: None,
        };
        let found = Self::untitled(draft.puzzle()?, place);
        let draft = can_be_corrected(&doubts, options).then(|| Box::new(draft));
        Ok(Self {
            doubts,
            draft,
            ..found
        })
    }

    /// The maze that a sketch stands for, unless it is to be a chase. Outside the editor, an open doubt
    /// is an error.
    pub fn maze(
        mut sketch: Sketch,
        place: Option<Place>,
        options: &ReadOptions,
    ) -> Result<Self, Cause> {
        options.name_symbols(&mut sketch);
        if options.rooms {
            return Self::level(sketch, place, options);
        }
        let is_of_a_chase = |symbol: &&Symbol| symbol.role.is_some_and(|role| !role.is_of_a_maze());
        if let Some(symbol) = sketch.symbols.iter().find(is_of_a_chase) {
            let why = format!("{} has a role that no maze has", quoted(&symbol.name));
            return Err(Cause::Undecided(Doubt::open(why, Remedy::Rooms)));
        }
        let Some(hunt) = doubt_about_a_hunt(&sketch) else {
            return Self::plain_maze(sketch, place, options);
        };
        let mut doubtful = sketch.clone();
        doubtful.doubts.push(hunt);
        // Advice about walls or ends would turn the hunter into one of those.
        let is_about_the_maze = |doubt: &Doubt| {
            doubt
                .remedy
                .as_ref()
                .is_some_and(|remedy| *remedy != Remedy::Rooms)
        };
        match Self::plain_maze(doubtful, place, options) {
            Ok(found) if !found.doubts.iter().any(is_about_the_maze) => Ok(found),
            Err(cause @ Cause::Setup(SetupError::Misplaced { .. })) => Err(cause),
            _ => Self::level(sketch, place, options),
        }
    }

    fn plain_maze(
        mut sketch: Sketch,
        place: Option<Place>,
        options: &ReadOptions,
    ) -> Result<Self, Cause> {
        let is_settled = |doubt: &Doubt| match doubt.remedy {
            Some(Remedy::Ends { start, goal }) => {
                (!start || options.start.is_some()) && (!goal || options.goal.is_some())
            }
            _ => false,
        };
        sketch.doubts.retain(|doubt| !is_settled(doubt));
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
        for doubt in &mut doubts {
            trial::walls(doubt, &sketch, &legend);
        }
        refuse_if_open(&doubts, options)?;
        if doubts.iter().any(|doubt| doubt.is_open) {
            legend
                .goal
                .take_if(|goal| legend.roles[sketch.at(*goal)] == Role::Wall);
        }
        let (board, assumed) = legend.board(&sketch)?;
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
            let (doubt, likely) = trial::bare_digits(&sketch, options.wall.as_deref(), ends[0]);
            doubts.push(doubt);
            legend = likely.unwrap_or(legend);
        } else if lacks_goal && !lacks_start && !sketch.seeks_exit {
            doubts.push(Doubt::remark("the maze marks no goal, so it has no cheese"));
        }
        let draft = can_be_corrected(&doubts, options).then(|| {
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

fn refuse_if_open(doubts: &[Doubt], options: &ReadOptions) -> Result<(), Cause> {
    let open = doubts
        .iter()
        .find(|doubt| doubt.is_open && options.draft.is_none());
    open.map_or(Ok(()), |open| Err(Cause::Undecided(open.clone())))
}

fn can_be_corrected(doubts: &[Doubt], options: &ReadOptions) -> bool {
    options.draft.is_some() && doubts.iter().any(|doubt| doubt.remedy.is_some())
}

fn doubt_about_a_hunt(sketch: &Sketch) -> Option<Doubt> {
    let marks = drawn_chase::marks_of_a_hunt(sketch)?;
    let marks = text::list(marks.into_iter().take(12).map(quoted));
    Some(Doubt::guess(
        format!(
            "this drawing of rooms has the marks {marks}, so it may be a level with a hunter and no maze"
        ),
        Remedy::Rooms,
    ))
}
