//! Works out what each symbol of a symbol grid means. This is the one place that does so.
//!
//! The evidence is heard from the surest to the weakest, and each kind speaks only of the symbols
//! that are still unknown: the user, the notation, a well-known set of symbols, marker letters, usual
//! walls and floors, the cells of the named ends, and a closed border. Whatever is left is asked about.

use std::cmp::Reverse;

use super::symbol_grid::{Role, Symbol, SymbolGrid, UsualEnds, symbols_of};
use super::symbols::{self, quoted};
use super::{drawn_chase, ends};
use crate::base::control::to_the_end;
use crate::base::grid::Cell;
use crate::base::limits::SetupError;
use crate::base::text;
use crate::board::Board;
use crate::board::parts::{Mind, Part};
use crate::formats::note::{Note, Remedy};
use crate::games::level::Level;
use crate::games::puzzle::Puzzle;

/// A reading of a symbol grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend {
    /// By symbol.
    pub roles: Vec<Role>,
    /// These take the place of any that the symbols mark.
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    /// The walls stand between rooms, and are fences. Otherwise each symbol is a cell.
    pub has_rooms: bool,
    pub needs_all: bool,
}

impl Legend {
    /// A chase, in which a mark that has no role yet is floor.
    pub fn of_rooms(grid: &SymbolGrid) -> Self {
        Self {
            has_rooms: true,
            ..Self::of_known(&drawn_chase::known_roles(grid), None, None)
        }
    }

    /// A symbol with no role is floor.
    fn of_known(roles: &[Option<Role>], start: Option<Cell>, goal: Option<Cell>) -> Self {
        Self {
            roles: Vec::from_iter(roles.iter().map(|role| role.unwrap_or(Role::Floor))),
            start,
            goal,
            has_rooms: false,
            needs_all: false,
        }
    }

    /// The maze's board, and what was assumed about its ends.
    pub fn board(&self, grid: &SymbolGrid) -> Result<(Board, Option<String>), SetupError> {
        let mut board = ends::board(grid, &self.roles, [self.start, self.goal])?;
        if starts_top_left(grid) {
            board.mouse.get_or_insert_default();
            return Ok((board, None));
        }
        let assumed = ends::place_usual(&mut board, grid.usual_ends);
        Ok((board, assumed))
    }

    /// The mouse jumps 1.
    pub fn puzzle(&self, mut board: Board) -> Result<Puzzle, SetupError> {
        board
            .cats
            .sort_by_key(|cat| (cat.mind != Mind::Clever, Reverse(cat.jump)));
        let level = Level {
            needs_all: self.needs_all,
            ..Level::on(board)
        };
        Ok(level.checked()?.into())
    }

    /// Whether the mouse can walk to a cheese.
    pub fn has_a_way(&self, grid: &SymbolGrid) -> bool {
        self.board(grid).is_ok_and(|(board, _)| {
            let reach = |mouse| to_the_end(|control| board.walls.region_of(mouse, control));
            board
                .mouse
                .map(reach)
                .is_some_and(|reach| board.cheeses.iter().any(|cheese| reach.contains(cheese)))
        })
    }

    /// `wall` is the user's list of the symbols that are wall. `ends` are the user's, and else the input's.
    pub fn infer(
        grid: &SymbolGrid,
        wall: Option<&str>,
        [start, goal]: [Option<Cell>; 2],
    ) -> (Self, Vec<Note>) {
        let roles = grid
            .symbols
            .iter()
            .map(|symbol| symbol.role.or((symbol.count == 0).then_some(Role::Floor)))
            .collect();
        let mut inquiry = Inquiry {
            grid,
            roles,
            start,
            goal,
            notes: Vec::new(),
        };
        match wall {
            Some(wall) => inquiry.follow_the_user(wall),
            None => inquiry.recognise_the_set(),
        }
        inquiry.find_markers();
        if wall.is_none() {
            inquiry.find_usual_ground();
            inquiry.look_under_the_ends();
            inquiry.look_at_the_border();
            inquiry.settle_the_last();
        } else {
            inquiry.look_under_the_ends();
            inquiry.take_the_commonest_as_floor();
            inquiry.go_by_the_doors();
        }
        inquiry.doubt_ruled_lines();
        inquiry.ask_about_the_rest();
        inquiry.ask_about_holes();
        inquiry.tell_of_several_goals();
        let legend = inquiry.legend();
        (legend, inquiry.notes)
    }

    pub fn swap_wall_and_floor(&mut self) {
        for role in &mut self.roles {
            *role = match *role {
                Role::Wall => Role::Floor,
                Role::Floor => Role::Wall,
                end => end,
            };
        }
    }

    /// With its goal in a wall, a guess would have no board to show.
    pub fn drop_a_walled_goal(&mut self, grid: &SymbolGrid) {
        self.goal
            .take_if(|goal| self.roles[grid.at(*goal)] == Role::Wall);
    }
}

/// The one question for the symbols that have no role, if there are any.
pub fn question_about(grid: &SymbolGrid, unknown: Vec<usize>) -> Option<Note> {
    const MOST_LISTED: usize = 12;
    let marks = || {
        unknown
            .iter()
            .take(MOST_LISTED)
            .map(|&index| &grid.symbols[index])
    };
    let counted = marks().map(|mark| {
        let cells = text::count(mark.count, "cell", "cells");
        format!("{} ({cells})", quoted(&mark.name))
    });
    let why = format!("the board has no role for {}", text::list(counted));
    // Only a single character can be given a role. Of a map's layers and tiles, the walls are named.
    let remedy = if marks().all(|mark| symbols_of(&mark.name).count() == 1) {
        Remedy::Symbols(marks().map(|mark| mark.name.clone()).collect())
    } else {
        Remedy::Wall("NAME,NAME".into())
    };
    (!unknown.is_empty()).then(|| Note::question(why, remedy))
}

fn starts_top_left(grid: &SymbolGrid) -> bool {
    grid.usual_ends == UsualEnds::BySymbols && grid.has_only(is_number)
}

fn is_number(name: &str) -> bool {
    name.trim_start_matches('-')
        .starts_with(|letter: char| letter.is_ascii_digit())
}

struct Inquiry<'a> {
    grid: &'a SymbolGrid,
    roles: Vec<Option<Role>>,
    start: Option<Cell>,
    goal: Option<Cell>,
    notes: Vec<Note>,
}

impl Inquiry<'_> {
    fn legend(&self) -> Legend {
        Legend::of_known(&self.roles, self.start, self.goal)
    }

    fn unknown(&self) -> Vec<usize> {
        (0..self.roles.len())
            .filter(|&index| self.roles[index].is_none())
            .collect()
    }

    fn name(&self, index: usize) -> &str {
        &self.grid.symbols[index].name
    }

    fn count(&self, index: usize) -> usize {
        self.grid.symbols[index].count
    }

    /// `None` if the grid lacks the symbol.
    fn role_of(&self, name: &str) -> Option<Option<Role>> {
        Some(self.roles[self.grid.index_of(name)?])
    }

    fn has(&self, role: Role) -> bool {
        let is_such =
            |other| other == role || role == Role::Floor && other == Role::Tile(Part::Ice);
        (0..self.roles.len())
            .any(|index| self.roles[index].is_some_and(is_such) && self.count(index) > 0)
    }

    fn assign(&mut self, role_of: impl Fn(&str) -> Option<Role>) {
        for index in self.unknown() {
            self.roles[index] = role_of(self.name(index));
        }
    }

    fn follow_the_user(&mut self, wall: &str) {
        let named = self.grid.listed(wall);
        if named.is_empty() {
            let present = symbols::listed(self.grid.symbols.iter().map(|symbol| &*symbol.name));
            let remark = format!(
                "the maze has no {}: its symbols are {present}",
                quoted(wall)
            );
            return self.notes.push(Note::remark(remark));
        }
        for (index, role) in self.roles.iter_mut().enumerate() {
            if named.contains(&index) {
                *role = Some(Role::Wall);
            } else if *role == Some(Role::Wall) {
                *role = Some(Role::Floor);
            }
        }
        self.recognise_the_set();
    }

    /// Some problems and courses have symbols of their own.
    fn recognise_the_set(&mut self) {
        let only = |names: &[&str]| self.grid.has_only(|name| names.contains(&name));
        let is_plain_text = self.grid.usual_ends != UsualEnds::Doors;
        let set: &[_] = if is_plain_text && self.is_classic() {
            // If the user has made 1 the wall, 0 is no longer one.
            let zero = if self.has(Role::Wall) {
                Role::Floor
            } else {
                Role::Wall
            };
            let has_floor_of_zeros = self
                .role_of("0")
                .flatten()
                .is_some_and(|role| role != Role::Wall);
            let one = if has_floor_of_zeros && !self.has(Role::Wall) {
                Role::Wall
            } else {
                Role::Floor
            };
            &[("0", zero), ("1", one), ("9", Role::Goal)]
        } else if only(&["X", "O", "*", "#"])
            && self.grid.count_of("*") == 1
            && self.grid.count_of("O") + self.grid.count_of("X") > 0
        {
            // LeetCode 1730.
            &[
                ("X", Role::Wall),
                ("O", Role::Floor),
                ("*", Role::Start),
                ("#", Role::Goal),
            ]
        } else if self.grid.count_of("%") > 0
            && self.grid.count_of("P") == 1
            && self.grid.count_of(".") > 0
            && (self.grid.count_of(" ") + self.grid.count_of("-") > 0 || only(&["%", "P", "."]))
        {
            // Pac-Man.
            if self.role_of("G") == Some(None) {
                let why = "'G' is a ghost, which could be a cat, a trap or floor";
                self.notes
                    .push(Note::question(why, Remedy::Symbols(vec!["G".into()])));
            }
            &[
                ("%", Role::Wall),
                ("P", Role::Start),
                (".", Role::Goal),
                ("o", Role::Floor),
                ("G", Role::Floor),
            ]
        } else if only(&[".", "0", "S", "F"])
            && self.grid.count_of("0") > 0
            && self.role_of(".") == Some(None)
        {
            let why =
                "these are the marks of a course's puzzle in which the ground is ice, and 0 a rock";
            self.notes
                .push(Note::question(why, Remedy::Roll(".".into())));
            &[(".", Role::Tile(Part::Ice)), ("0", Role::Wall)]
        } else {
            &[]
        };
        self.assign(|name| {
            set.iter()
                .find(|(known, _)| *known == name)
                .map(|&(_, role)| role)
        });
    }

    /// The 0/1/9 maze. Without a 9, a goal or an entrance on a 0 says that it is another kind.
    fn is_classic(&self) -> bool {
        let is_on_zero =
            |cell: Option<Cell>| cell.is_some_and(|cell| self.name(self.grid.at(cell)) == "0");
        let has_floor_of_zeros = is_on_zero(self.goal)
            || is_on_zero(self.start) && (self.grid.seeks_exit || self.grid.goal.is_some());
        let is_bare = self.grid.has_only(|name| ["0", "1"].contains(&name));
        self.grid.count_of("9") > 0 && self.grid.has_only(is_number)
            || is_bare && !has_floor_of_zeros && !self.has(Role::Wall)
    }

    /// A letter that fills much of the grid is ground, unless other symbols are the wall and the floor.
    fn find_markers(&mut self) {
        let is_usual = |symbol: &&Symbol| {
            symbol.count > 0 && symbol.role.or(symbols::ground(&symbol.name)).is_some()
        };
        let usual = self.grid.symbols.iter().filter(is_usual).count();
        let is_drawn_as_usual = self.grid.has_only(|name| {
            symbols::ground(name).is_some() || "SAMEFGB".contains(&name.to_ascii_uppercase())
        });
        let few = (self.grid.size().area() / 20).max(2);
        // The surest letters go first, so that an `S` leaves a `P` or an `@` to be asked about.
        for is_sure in [true, false] {
            let taken =
                [Role::Start, Role::Goal].map(|role| (!is_sure && self.has(role)).then_some(role));
            for index in self.unknown() {
                let (name, count) = (self.name(index), self.count(index));
                let role = symbols::marker(name).filter(|&role| !taken.contains(&Some(role)));
                let has_its_turn = is_sure == "SAMEFGB".contains(&name.to_ascii_uppercase());
                let is_usual = is_drawn_as_usual
                    && (usual >= 2 || self.grid.symbols.len() <= 3 || count <= few);
                let is_rare = match role {
                    Some(Role::Start) => count == 1,
                    _ => count <= few || usual >= 2,
                };
                if has_its_turn && (is_usual || is_rare) {
                    self.roles[index] = role;
                }
            }
        }
    }

    fn find_usual_ground(&mut self) {
        self.assign(symbols::ground);
        let likely = self
            .unknown()
            .into_iter()
            .filter(|&index| symbols::is_likely_wall(self.name(index)));
        if !self.has(Role::Wall)
            && let Some(index) = likely.max_by_key(|&index| self.count(index))
        {
            self.roles[index] = Some(Role::Wall);
        }
    }

    /// Beside another floor, dashes that only fill whole rows may be lines that were ruled above or below the board.
    fn doubt_ruled_lines(&mut self) {
        let (grid, cols) = (self.grid, usize::from(self.grid.size().cols));
        if let Some(dash) = grid.index_of("-")
            && grid.symbols[dash].role.is_none()
            && self.roles[dash] == Some(Role::Floor)
            && (0..self.roles.len())
                .any(|other| other != dash && self.roles[other] == Some(Role::Floor))
            && grid
                .rows()
                .iter()
                .all(|row| [0, cols].contains(&row.matches('-').count()))
        {
            self.roles[dash] = None;
        }
    }

    /// Unless that would leave nothing to be the wall.
    fn look_under_the_ends(&mut self) {
        let ends = [self.start, self.goal].into_iter().flatten();
        let under = Vec::from_iter(
            ends.map(|cell| self.grid.at(cell))
                .filter(|&index| self.roles[index].is_none()),
        );
        let are_all_ground = self.unknown().len() == 2
            && self
                .unknown()
                .iter()
                .all(|index| under.contains(index) && self.count(*index) > 1);
        if self.has(Role::Wall) || !are_all_ground {
            for index in under {
                self.roles[index] = Some(Role::Floor);
            }
        }
    }

    fn look_at_the_border(&mut self) {
        for index in self.unknown() {
            if !self.has(Role::Wall) && ends::is_closed_by(self.grid, |other| other == index) {
                self.roles[index] = Some(Role::Wall);
                // An open field has a closed border too, of floor.
                if self.unknown().len() == 1
                    && !self.has(Role::Floor)
                    && self.only_the_swap_connects()
                {
                    self.roles[index] = None;
                }
            }
        }
    }

    fn only_the_swap_connects(&self) -> bool {
        let mut swapped = self.legend();
        swapped.swap_wall_and_floor();
        !self.legend().has_a_way(self.grid) && swapped.has_a_way(self.grid)
    }

    /// Once the user has named the walls. So are the usual grounds that they left out, and a map's other tiles.
    fn take_the_commonest_as_floor(&mut self) {
        self.assign(|name| {
            (symbols::ground(name).is_some() || symbols_of(name).count() > 1).then_some(Role::Floor)
        });
        if !self.has(Role::Floor)
            && let Some(index) = self
                .unknown()
                .into_iter()
                .max_by_key(|&index| self.count(index))
        {
            self.roles[index] = Some(Role::Floor);
        }
    }

    /// A grid of digits does not start top left if the user says that a wall is there.
    fn go_by_the_doors(&mut self) {
        let has_an_end =
            self.start.or(self.goal).is_some() || self.has(Role::Start) || self.has(Role::Goal);
        if starts_top_left(self.grid)
            && !has_an_end
            && self.roles[self.grid.at(Cell::default())] == Some(Role::Wall)
            && let Ok(board) = ends::board(self.grid, &self.legend().roles, [None; 2])
            && let [start, goal] = ends::doors(&board)[..]
        {
            (self.start, self.goal) = (Some(start), Some(goal));
        }
    }

    /// Many games want them all. Any one will do in Pounce's own rows, the 0/1/9 maze, LeetCode 1730
    /// and the centre of a micromouse maze.
    fn tell_of_several_goals(&mut self) {
        let is_centre =
            |index| self.name(index) == "G" && self.grid.usual_ends == UsualEnds::DoorsOrContest;
        let goals = (0..self.roles.len()).filter(|&index| self.roles[index] == Some(Role::Goal));
        let goals = goals.filter(|&index| {
            !["F", "f", "9", "#"].contains(&self.name(index)) && !is_centre(index)
        });
        let count: usize = goals.map(|index| self.count(index)).sum();
        if count > 1 && self.goal.is_none() {
            let why = format!(
                "the maze has {count} goals, and does not say whether the mouse needs any or all"
            );
            self.notes.push(Note::question(why, Remedy::Cheeses));
        }
    }

    /// A board has a floor, and most have a wall. A mark that occurs once may as well be an end.
    fn settle_the_last(&mut self) {
        let [last] = self.unknown()[..] else { return };
        let is_number = is_number(self.name(last));
        self.roles[last] = match (self.has(Role::Wall), self.has(Role::Floor)) {
            (true, false) => Some(Role::Floor),
            (false, false) if is_number => Some(Role::Floor),
            (false, true) if self.count(last) > 1 || is_number => Some(Role::Wall),
            _ => None,
        };
    }

    fn ask_about_the_rest(&mut self) {
        self.notes.extend(question_about(self.grid, self.unknown()));
    }

    fn ask_about_holes(&mut self) {
        let is_a_hole = |&role: &Option<Role>| role == Some(Role::Tile(Part::Hole));
        let is_a_cat = |role: &Option<Role>| matches!(role, Some(Role::Cat(..)));
        if let Some(hole) = self.roles.iter().position(is_a_hole)
            && !self.roles.iter().any(is_a_cat)
        {
            let why = quoted(self.name(hole))
                + " is a hole, which stops only cats, and there is no cat; a cell that the mouse falls into is a pit";
            let remedy = Remedy::Symbols(vec![self.name(hole).into()]);
            self.notes.push(Note::question(why, remedy));
        }
    }
}
