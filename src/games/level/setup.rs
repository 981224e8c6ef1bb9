//! A level as a [`Setup`]: which game it is, and which solver answers for it.

use super::table::LevelTable;
use super::{Level, changes, settings};
use crate::base::control::Control;
use crate::base::grid::Cell;
use crate::board::Piece;
use crate::board::parts::{Mind, Part, Topic};
use crate::games::chase::{ClassicTable, RuleSet};
use crate::games::facts;
use crate::games::form::Form;
use crate::games::level::rules::LevelRules;
use crate::games::maps::{Change, Map, MapError, Overlay, Query};
use crate::games::maze::{self, MazeTable};
use crate::games::setup::{Complete, Incomplete, Lack, Setup};
use crate::solver::game::Game;
use crate::solver::position::Position;
use crate::solver::rules::Situation;

impl Level {
    /// What keeps it from being finished.
    pub(super) fn lack(&self) -> Option<Lack> {
        let board = &self.board;
        let plates = board.count_tiles(Part::Plate);
        let mut pieces = board.missing(self.game().pieces);
        pieces.retain(|&piece| piece != Piece::Cheese || plates == 0);
        let pieces = pieces.iter().map(|piece| piece.name().to_owned());
        let tunnels = board.lone_tunnels();
        let twins = tunnels
            .iter()
            .map(|cell| format!("twin for the tunnel on {cell}"));
        let mut lacking = Vec::from_iter(pieces.chain(twins));
        if board.crates.len() < plates {
            let bare = plates - board.crates.len();
            lacking.push(match plates {
                1 => "crate for its plate".into(),
                _ => format!("crate for {bare} of its {plates} plates"),
            });
        }
        (!lacking.is_empty()).then_some(Lack::OnBoard(lacking))
    }

    fn quoted_rows(&self) -> String {
        format!("[\"{}\"]", self.board.rows().join("\",\""))
    }
}

impl Setup for Level {
    fn game(&self) -> &'static Game {
        match self.board.cats.first() {
            Some(cat) if cat.mind == Mind::Clever => &facts::CHASE,
            Some(_) => &facts::CLOCKWORK,
            None if self.is_plain() => &facts::MAZE,
            None => &facts::MAZE_WITH_PARTS,
        }
    }

    fn complete(&self) -> Result<Complete, Incomplete> {
        if let Some(arena) = self.arena() {
            Ok(Complete::new::<ClassicTable>(arena))
        } else if let Some(course) = self.course() {
            Ok(Complete::new::<MazeTable>(course))
        } else if let Some(lack) = self.lack() {
            Err(Incomplete(lack))
        } else {
            Ok(Complete::new::<LevelTable>(LevelRules::of(self)))
        }
    }

    fn starting_at(&self, at: &Situation) -> Self {
        let mut rest = self.with_board(self.board.with_placing(at.placing()));
        if self.is_chase() {
            rest.turn_limit -= at.ply() as u16;
        }
        rest
    }

    fn solving_bytes(&self) -> usize {
        let area = self.board.size().area();
        if self.is_classic() {
            5 * area.pow(2)
        } else if self.is_plain() {
            5 * area
        } else {
            LevelTable::bytes(self)
        }
    }

    fn settings(&mut self, form: &mut dyn Form, is_out_of_time: bool) {
        settings::show(self, form, is_out_of_time);
    }

    fn caption(&self) -> String {
        settings::caption(self)
    }

    fn goal(&self) -> String {
        settings::goal(self)
    }

    fn topics(&self) -> Vec<Topic> {
        settings::topics(self)
    }

    fn test_case(&self) -> Option<String> {
        if self.is_classic() {
            let (grid, rules) = (self.quoted_rows(), self.rule_set());
            return Some(format!(
                "{grid}\n{}\n{}\n",
                rules.cat_jump, rules.mouse_jump
            ));
        }
        let spaced =
            |row: String| row.split_inclusive(|_| true).collect::<Vec<_>>().join(" ") + "\n";
        (self.is_plain() && self.board.mouse == Some(Cell::default()))
            .then(|| self.board.digit_rows().map(spaced).collect())
    }

    fn statement(&self) -> Option<String> {
        if self.is_classic() {
            let RuleSet {
                cat_jump,
                mouse_jump,
                turn_limit,
            } = self.rule_set();
            let grid = self.quoted_rows();
            // The site's own limit is not among its inputs.
            let limit = (turn_limit != RuleSet::default().turn_limit)
                .then(|| format!(", turnLimit = {turn_limit}"));
            return Some(format!(
                "grid = {grid}, catJump = {cat_jump}, mouseJump = {mouse_jump}{}\n",
                limit.unwrap_or_default()
            ));
        }
        self.is_plain().then(|| self.board.rows().join("\n") + "\n")
    }

    fn map(
        &self,
        query: Query,
        solved: Option<&Position>,
        control: &Control,
        show: &dyn Fn(Map),
    ) -> Result<Map, MapError> {
        if let Some(table) = solved.and_then(Position::table::<MazeTable>)
            && let Some(map) = maze::maps::answer(table, query, control)?
        {
            return Ok(map);
        }
        if query == Query::Overlay(Overlay::Moves)
            && let Some(table) = solved.and_then(Position::table::<LevelTable>)
            && let Some(map) = table.cut_off()
        {
            return Ok(map);
        }
        changes::map(self, query, control, show)
    }

    fn family(&self) -> Option<Self> {
        self.changed(Change::Jumps, Cell::default())
    }
}
