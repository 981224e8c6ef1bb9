//! Works out what each symbol of a symbol grid means. This is the one place that does so.
//!
//! The evidence is heard from the surest to the weakest, and each kind speaks only of the symbols
//! that are still unknown: the user, the notation, a well-known set of symbols, marker letters, usual
//! walls and floors, the cells of the named ends, a closed border, and symbols that occur once.

use std::cmp::Reverse;

use super::symbol_grid::{Role, Symbol, SymbolGrid, UsualEnds};
use super::symbols::{self, quoted};
use super::{drawn_chase, ends};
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

    /// The length of the maze's shortest way.
    pub fn steps(&self, grid: &SymbolGrid) -> Option<u32> {
        ends::steps(&self.board(grid).ok()?.0)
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
        }
        inquiry.take_single_symbols_as_ends();
        if wall.is_none() {
            inquiry.settle_the_rest();
        } else {
            inquiry.tell_of_the_rest();
            inquiry.go_by_the_doors();
        }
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

    /// The walls so far and perhaps one more.
    fn walls_with(&self, extra: impl Into<Option<usize>>) -> Remedy {
        let extra = extra.into();
        let walls = (0..self.roles.len())
            .filter(|&index| Some(index) == extra || self.roles[index] == Some(Role::Wall));
        Remedy::Wall(Some(self.grid.list(walls)))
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
                self.notes.push(Note::question(why, Remedy::Symbol));
            }
            &[
                ("%", Role::Wall),
                ("P", Role::Start),
                (".", Role::Goal),
                ("o", Role::Floor),
                ("G", Role::Floor),
            ]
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

    fn look_under_the_ends(&mut self) {
        let mut under: Vec<_> = [self.start, self.goal]
            .into_iter()
            .flatten()
            .map(|cell| self.grid.at(cell))
            .collect();
        under.dedup();
        under.retain(|&index| self.roles[index].is_none());
        match under[..] {
            [start, goal]
                if self.unknown().len() == 2
                    && !self.has(Role::Wall)
                    && self.count(start).min(self.count(goal)) > 1 =>
            {
                let why = format!(
                    "the start is on {} and the goal on {}, so either could be the wall",
                    quoted(self.name(start)),
                    quoted(self.name(goal))
                );
                self.notes.push(Note::question(why, self.walls_with(goal)));
                (self.roles[start], self.roles[goal]) = (Some(Role::Floor), Some(Role::Wall));
            }
            _ => under
                .into_iter()
                .for_each(|index| self.roles[index] = Some(Role::Floor)),
        }
    }

    fn look_at_the_border(&mut self) {
        const MOST_DOORS: usize = 4;
        let border = ends::border(self.grid.size());
        let size = self.grid.size();
        if size.rows.min(size.cols) < 3 {
            return;
        }
        for index in self.unknown() {
            let holes = border
                .iter()
                .filter(|&&cell| self.grid.at(cell) != index)
                .count();
            if holes <= MOST_DOORS.min(border.len() / 6) && !self.has(Role::Wall) {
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

    fn connects(&self, legend: &Legend) -> bool {
        ends::board(self.grid, &legend.roles, [legend.start, legend.goal])
            .is_ok_and(|board| ends::steps(&board).is_some())
    }

    fn only_the_swap_connects(&self) -> bool {
        let mut swapped = self.legend();
        swapped.swap_wall_and_floor();
        !self.connects(&self.legend()) && self.connects(&swapped)
    }

    fn take_single_symbols_as_ends(&mut self) {
        let is_classic = self.grid.count_of("9") > 0 && self.grid.has_only(is_number);
        let has_start = self.start.is_some() || self.has(Role::Start) || is_classic;
        let has_goal = self.goal.is_some() || self.has(Role::Goal) || self.grid.seeks_exit;
        let mut single: Vec<_> = self
            .unknown()
            .into_iter()
            .filter(|&index| self.count(index) == 1 && symbols::ground(self.name(index)).is_none())
            .collect();
        single.retain(|&index| !["0", "1"].contains(&self.name(index)));
        // Numbered ends go by their numbers, and others by reading order.
        single.sort_by_key(|&index| self.name(index).parse::<i64>().ok());
        let missing: &[_] = match (has_start, has_goal, single.len()) {
            (false, false, 2) => &[(Role::Start, "start"), (Role::Goal, "goal")],
            (false, true, 1) => &[(Role::Start, "start")],
            (true, false, 1) => &[(Role::Goal, "goal")],
            (false, false, 1) if self.grid.has_only(is_number) => &[(Role::Goal, "goal")],
            _ => return,
        };
        let taken = text::list(
            single
                .iter()
                .zip(missing)
                .map(|(&index, (_, end))| format!("{} as the {end}", quoted(self.name(index)))),
        );
        self.notes.push(Note::question(
            format!("the best guess is {taken}, since there is only one"),
            Remedy::Symbol,
        ));
        for (index, &(role, _)) in single.into_iter().zip(missing) {
            self.roles[index] = Some(role);
        }
    }

    /// Once the user has named the walls, the rest is floor. A rare symbol may have meant more.
    fn tell_of_the_rest(&mut self) {
        let mut rest = self.unknown();
        rest.sort_by_key(|&index| self.count(index));
        if !self.has(Role::Floor) {
            rest.pop();
        }
        rest.retain(|&index| symbols::ground(self.name(index)).is_none());
        if !rest.is_empty() && self.has(Role::Wall) {
            let names = symbols::listed(rest.iter().map(|&index| self.name(index)));
            self.notes.push(Note::remark(format!(
                "read {names} as plain floor, with nothing to collect or avoid"
            )));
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

    fn settle_the_rest(&mut self) {
        let unknown = self.unknown();
        match (&unknown[..], self.has(Role::Wall), self.has(Role::Floor)) {
            ([], ..) => {}
            (&[only], true, false) => self.roles[only] = Some(Role::Floor),
            (&[only], false, true) if self.count(only) > 1 || is_number(self.name(only)) => {
                self.roles[only] = Some(Role::Wall)
            }
            (&[only], false, false) if is_number(self.name(only)) => {
                self.roles[only] = Some(Role::Floor)
            }
            (&[first, second], false, false) => self.choose_the_wall([first, second]),
            _ => {
                let rarest = unknown
                    .iter()
                    .copied()
                    .min_by_key(|&index| self.count(index))
                    .unwrap_or(0);
                let cell = self.grid.first_cell_of(rarest).unwrap_or_default();
                let why = format!(
                    "cell {cell} is {}, which could be wall or floor",
                    quoted(self.name(rarest))
                );
                let likely = symbols::is_likely_wall(self.name(rarest)).then_some(rarest);
                self.notes
                    .push(Note::question(why, self.walls_with(likely)));
            }
        }
    }

    /// Of two symbols that nothing speaks for. The best guess is the one that leaves a way through.
    fn choose_the_wall(&mut self, mut pair: [usize; 2]) {
        pair.sort_by_key(|&index| self.count(index));
        let connecting = pair.map(|wall| {
            let mut legend = self.legend();
            legend.roles[wall] = Role::Wall;
            self.connects(&legend)
        });
        let [wall, floor] = if connecting == [false, true] {
            [pair[1], pair[0]]
        } else {
            pair
        };
        let (wall_name, floor_name) = (quoted(self.name(wall)), quoted(self.name(floor)));
        let why = format!("either {wall_name} or {floor_name} could be the wall");
        self.notes.push(Note::question(why, self.walls_with(wall)));
        (self.roles[wall], self.roles[floor]) = (Some(Role::Wall), Some(Role::Floor));
    }
}
