//! What the person reading a file adds to it or changes in it.

use super::error::{Cause, ReadError};
use super::mazes::symbol_grid::{Role, SymbolGrid, symbols_of};
use super::note::{Note, Remedy};
use crate::base::grid::Cell;
use crate::base::limits::{self, SetupError};
use crate::board::parts::{Mind, Part, Tile};
use crate::board::{Board, Piece};
use crate::games::Kind;
use crate::games::chase::RuleSet;
use crate::games::puzzle::Puzzle;
use crate::solver::game::Game;

/// Settings for reading. Each one that is set overrides the input, in every puzzle that has such a
/// thing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The game to expect. It settles text that reads as two games, and refuses any other game.
    pub game: Option<Kind>,
    /// The cat's jump. Bare chase rows need it.
    pub cat_jump: Option<u16>,
    /// The mouse's jump, in a chase or a maze that is not plain. Bare chase rows need it.
    pub mouse_jump: Option<u16>,
    /// The turn limit of a chase.
    pub turn_limit: Option<u16>,
    /// Where the mouse starts. A maze with no markers needs it.
    pub start: Option<Cell>,
    /// Where the cheese is. A maze with no markers needs it.
    pub goal: Option<Cell>,
    /// The symbols that are wall in a maze: characters such as `#x`, or numbers with commas between.
    pub wall: Option<String>,
    /// Counts `start` and `goal` in the cells that fit a PNG, not in its pixels, and accepts a poor fit.
    pub fit: bool,
    /// Reads a drawing of rooms as a chase, in which a wall between two rooms is a fence.
    /// [`Self::add_symbol`] says what its marks are.
    pub rooms: bool,
    /// Whether the mouse needs all the cheeses, or any one. A maze with several dots needs it.
    pub needs_all: Option<bool>,
    pub(crate) symbols: Vec<Mark>,
    /// Set by the editor, which opens what is incomplete: missing jumps are taken from these rules,
    /// and a missing start or goal is left for the user to place.
    pub(crate) draft: Option<RuleSet>,
    pub(crate) control: crate::base::control::Control,
}

/// `across:2`.
pub fn cat(text: &str) -> Result<(Mind, u16), String> {
    let expected = "expected a mind and a jump, such as across:2; a mind is clever, across or down";
    let (mind, jump) = text.split_once(':').ok_or(expected)?;
    Ok((
        Mind::named(mind).ok_or(expected)?,
        limits::CAT_JUMP
            .parse(jump)
            .map_err(|error| error.to_string())?,
    ))
}

/// The roles that a symbol can be given, as a message lists them.
pub fn roles() -> String {
    format!(
        "{} or a cat such as across:2",
        Role::NAMED.map(|(name, _)| name).join(", ")
    )
}

/// A character of a drawing, with what the user says that it is.
#[derive(Clone, Debug)]
pub struct Mark {
    pub name: String,
    role: Role,
    under: Option<Tile>,
}

/// `T=mouse`, `==gate` or `G=cheese+ice`.
pub fn symbol(text: &str) -> Result<Mark, String> {
    let expected = || {
        format!(
            "expected a character and its role, such as T=mouse; a role is {}",
            roles()
        )
    };
    let name = symbols_of(text).next().ok_or_else(expected)?;
    let words = text[name.len()..]
        .trim_start_matches(['\u{fe0e}', '\u{fe0f}'])
        .strip_prefix('=')
        .ok_or_else(expected)?;
    let role = |word: &str| match Role::NAMED
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(word))
    {
        Some(&(_, role)) => Ok(role),
        None if word.contains(':') => cat(word).map(|(mind, jump)| Role::Cat(mind, jump)),
        None => Err(expected()),
    };
    let (piece, tile) = words.split_once('+').unzip();
    let (role, tile) = (role(piece.unwrap_or(words))?, tile.map(role).transpose()?);
    let under = tile.and_then(|tile| Role::tile(&[tile], 0));
    let is_a_piece = matches!(role, Role::Start | Role::Goal | Role::Crate | Role::Cat(..));
    if tile.is_some() && !(is_a_piece && under.is_some_and(|tile| tile.part != Part::Tunnel)) {
        return Err("a + joins a piece to a tile other than a tunnel, as in G=cheese+ice".into());
    }
    let name = name.into();
    Ok(Mark { name, role, under })
}

impl ReadOptions {
    /// Gives a character of a drawing its role, as `X=ROLE`. A role is `wall`, `floor`, `mouse`, `cheese`,
    /// `crate`, `plate`, `hole`, `trap`, `pit`, `ice`, `key`, `tunnel`, `arrow-up`, `arrow-down`, `arrow-left`, `arrow-right`, `gate`,
    /// `open-gate`, or a cat as `MIND:JUMP`. A piece and its tile are joined by `+`, as in `G=cheese+ice`.
    /// Without [`Self::rooms`], each character is a cell.
    ///
    /// ```
    /// let mut options = pounce::ReadOptions::default();
    /// options.rooms = true;
    /// for symbol in ["T=mouse", "M=across:2", "E=cheese"] {
    ///     options.add_symbol(symbol)?;
    /// }
    /// let pack = pounce::read("+-+-+\n|M|T E\n+-+-+", &options)?;
    /// assert_eq!(pack.entries[0].puzzle.kind(), pounce::Kind::Chase);
    /// # Ok::<(), pounce::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not a character, `=` and a role.
    pub fn add_symbol(&mut self, text: &str) -> Result<(), ReadError> {
        self.symbols.push(symbol(text).map_err(Cause::Syntax)?);
        Ok(())
    }

    /// Gives a symbol grid's symbols the roles that the user named. Of two for one symbol, the later holds.
    pub(super) fn name_symbols(&self, grid: &mut SymbolGrid) {
        for Mark { name, role, under } in &self.symbols {
            grid.may_lack_goal |= *role == Role::Goal;
            if let Some(index) = grid.index_of(name) {
                (grid.symbols[index].role, grid.symbols[index].under) = (Some(*role), *under);
            }
        }
    }

    /// For the editor: what a puzzle lacks is left open, or taken from the one that is on show.
    pub(crate) fn draft_beside(&mut self, puzzle: &Puzzle) {
        self.draft = Some(match puzzle {
            Puzzle::Chase(chase) => chase.level.rule_set(),
            _ => RuleSet::default(),
        });
    }

    /// Whether these say what a remedy asks for.
    pub(super) fn settles(&self, remedy: &Remedy) -> bool {
        match *remedy {
            Remedy::Ends { start, goal } => {
                (!start || self.start.is_some()) && (!goal || self.goal.is_some())
            }
            Remedy::Wall(_) => self.wall.is_some(),
            Remedy::Cheeses => self.needs_all.is_some(),
            Remedy::Accept(_) => self.game.is_some(),
            _ => false,
        }
    }

    /// Whether a puzzle may come out other than the input has it.
    pub(crate) fn overrides(&self) -> bool {
        let figure = self.cat_jump.or(self.mouse_jump).or(self.turn_limit);
        figure.is_some() || self.start.or(self.goal).is_some() || self.needs_all.is_some()
    }

    /// The cat's and the mouse's jump, given what the input says of them.
    pub(super) fn jumps(&self, cat: Option<u16>, mouse: Option<u16>) -> Result<(u16, u16), Cause> {
        let usual = self.draft.map(|rules| (rules.cat_jump, rules.mouse_jump));
        let cat = self.cat_jump.or(cat).or(usual.unzip().0);
        let mouse = self.mouse_jump.or(mouse).or(usual.unzip().1);
        let remedy = Remedy::Jumps {
            cat: cat.is_none(),
            mouse: mouse.is_none(),
        };
        let lack = || Cause::Lacks(Note::question("the jump lengths are missing", remedy));
        cat.zip(mouse).ok_or_else(lack)
    }

    pub(super) fn apply(&self, puzzle: &mut Puzzle, notes: &mut Vec<Note>) -> Result<(), Cause> {
        if let Some(wanted) = self.game.filter(|&wanted| wanted != puzzle.kind()) {
            return Err(Cause::OtherGame {
                found: puzzle.kind(),
                wanted,
            });
        }
        let game = puzzle.game();
        let Some(level) = puzzle.level_mut() else {
            return Ok(());
        };
        self.move_pieces(&mut level.board, game)?;
        if let Some(cat) = level.board.cats.first_mut() {
            cat.jump = limits::CAT_JUMP.check(self.cat_jump.unwrap_or(cat.jump))?;
            level.turn_limit =
                limits::TURN_LIMIT.check(self.turn_limit.unwrap_or(level.turn_limit))?;
        }
        if !level.is_plain() {
            level.mouse_jump =
                limits::MOUSE_JUMP.check(self.mouse_jump.unwrap_or(level.mouse_jump))?;
        } else if self.mouse_jump.is_some_and(|jump| jump != 1) {
            notes.push(Note::remark(
                "the mouse's jump was passed over, since it takes single steps in a plain maze",
            ));
        }
        if self.start.or(self.goal).is_some() || self.needs_all.is_some() {
            level.needs_all = self.needs_all.unwrap_or(level.needs_all);
            *level = level.clone().checked()?;
        }
        Ok(())
    }

    fn move_pieces(&self, board: &mut Board, game: &Game) -> Result<(), SetupError> {
        let start = self.start.map(|cell| (Piece::Mouse, "start", cell));
        let goal = self.goal.map(|cell| (Piece::Cheese, "goal", cell));
        let moves = || start.into_iter().chain(goal);
        for (piece, name, cell) in moves() {
            if !board.size().contains(cell) {
                let why = "that is outside the board";
                return Err(SetupError::misplaced(name, cell, why));
            }
            board.put(piece, cell);
        }
        for (piece, name, cell) in moves() {
            let is_shared = board.pieces_at(cell).count() > 1
                || board.cats.iter().any(|cat| cat.at == Some(cell));
            if board.walls.contains(cell) && !(game.mouse_starts_anywhere && piece == Piece::Mouse)
            {
                return Err(SetupError::misplaced(name, cell, "that is a wall"));
            } else if !game.mouse_starts_anywhere && is_shared {
                return Err(SetupError::misplaced(name, cell, "another piece is there"));
            }
        }
        Ok(())
    }
}
