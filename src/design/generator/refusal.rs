//! What is refused before any search, and what may help after one that found nothing.

use super::request::{CRATES, Request};
use crate::base::control::to_the_end;
use crate::base::grid::{Cell, CellSet, Rearrangement, Size};
use crate::base::limits::{self, Limit, SetupError};
use crate::board::parts::{Mind, Part};
use crate::games::Kind;
use crate::games::chase::surprises;
use crate::games::level::Level;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("the count must be from 1 to the limit of 100,000 puzzles")]
    Count,
    /// A cat that is as fast and can get in a running mouse's way is no farther from the cheese than
    /// the mouse, so a mouse that loses a move loses the race.
    #[error(
        "found 0 puzzles: a chase can be tricky, or need a surprise, only if the mouse jumps further than the cat"
    )]
    NeverTricky,
    #[error("{0}")]
    Conflict(&'static str),
    #[error("a {0} board has no room for the pieces")]
    Cramped(Size),
    #[error(
        "a {0} board is past the limit for counting surprises: 1024 cells in a chase, 1024 × 1024 in a maze"
    )]
    Uncounted(Size),
    #[error("{0} boards of {1} would pass a file's limit of 256 MiB; ask for fewer")]
    TooLarge(usize, Size),
}

impl Request {
    fn check_parts(&self) -> Result<(), Refusal> {
        Limit::new("the count of cheeses", 1, limits::CHEESES.max).check(self.cheeses)?;
        limits::CATS.check(self.cats.len().max(1))?;
        CRATES.check(self.crates)?;
        let conflicts = [
            (
                self.kind != Kind::Chase && (!self.cats.is_empty() || self.decoys > 0),
                "cats and decoys are for chases",
            ),
            (
                self.cats
                    .iter()
                    .skip(1)
                    .any(|&(mind, _)| mind == Mind::Clever),
                "only the first cat can be clever",
            ),
            (
                self.by_surprises && self.kind == Kind::Maze && self.makes_levels(),
                "a maze with parts has no surprises",
            ),
            (
                self.with.contains(&Part::Plate) && self.cheeses > 1,
                "plates take the place of the cheese",
            ),
            (
                self.with.is_empty(),
                "the search needs at least one part to place",
            ),
            (
                self.decoys > self.count,
                "there cannot be more decoys than puzzles",
            ),
            (
                self.varied && self.with.len() > self.count,
                "a varied set needs at least a puzzle for each part",
            ),
            (
                self.goal.is_a_record() && (self.varied || self.decoys > 0),
                "a search for a record is neither varied nor has decoys",
            ),
        ];
        conflicts
            .into_iter()
            .find(|(applies, _)| *applies)
            .map_or(Ok(()), |(_, why)| Err(Refusal::Conflict(why)))
    }

    /// What might help a search for a harder board that found nothing, each with its name.
    pub fn remedies(&self) -> Vec<(&'static str, Self)> {
        let Some(origin) = &self.origin else {
            return Vec::new();
        };
        let with_origin = |level: Level, locked: CellSet| {
            let mut changed = origin.clone();
            (changed.level, changed.locked) = (level, locked);
            Self {
                size: changed.locked.size(),
                origin: Some(changed),
                ..self.clone()
            }
        };
        let larger = Size::new(self.size.rows + 1, self.size.cols + 1);
        let grow = Rearrangement::resize(self.size, larger, Cell::default());
        let board = to_the_end(|control| origin.level.board.rearranged(grow, control));
        let locked = to_the_end(|control| grow.cells(&origin.locked, control));
        let mut faster = origin.level.clone();
        faster.mouse_jump = (faster.mouse_jump + 1).min(limits::MOUSE_JUMP.max);
        let mut freer = self.clone();
        freer.with = Self::changeable().collect();
        let larger = with_origin(origin.level.with_board(board), locked);
        let faster = with_origin(faster, origin.locked.clone());
        let remedies = [
            ("Allow fences and every tile", freer),
            ("Try a larger board", larger),
            ("Try a longer mouse jump", faster),
        ];
        remedies
            .into_iter()
            .filter(|(_, request)| request != self && request.check().is_ok())
            .collect()
    }

    pub fn check(&self) -> Result<(), Refusal> {
        let figures = [
            (limits::CAT_JUMP, self.cat_jump),
            (limits::MOUSE_JUMP, self.mouse_jump),
            (limits::TURN_LIMIT, self.turn_limit),
        ];
        for (limit, figure) in figures {
            limit.check(figure.unwrap_or(limit.min))?;
        }
        if !(1..=limits::PUZZLES).contains(&self.count) {
            return Err(Refusal::Count);
        }
        self.check_parts()?;
        let rules = self
            .origin
            .as_ref()
            .and_then(|origin| origin.level.arena())
            .map(|arena| arena.rules);
        let cat = rules
            .map(|rules| rules.cat_jump)
            .or(self.fixed_cat_jump())
            .unwrap_or(limits::CAT_JUMP.min);
        let mouse = rules
            .map(|rules| rules.mouse_jump)
            .or(self.mouse_jump)
            .unwrap_or(limits::MOUSE_JUMP.max);
        let is_chase = self.kind == Kind::Chase;
        if is_chase
            && self.has_only(&[Part::Wall, Part::Fence])
            && (self.tricky || self.min_hardness > 0)
            && cat >= mouse
        {
            return Err(Refusal::NeverTricky);
        }
        let Some(side) = self.kind.facts().side_limit else {
            return Ok(());
        };
        let side = if self.kind == Kind::Maze && !self.is_carved() {
            Limit::new(
                "the number of rows or columns of a generated maze with parts",
                1,
                limits::SEARCHED_SIDE,
            )
        } else {
            side
        };
        side.check(self.size.rows).and(side.check(self.size.cols))?;
        let can_count = if is_chase {
            surprises::can_count(self.size)
        } else {
            self.size.area() <= crate::games::maze::surprises::MOST_CELLS
        };
        let more_pieces = self.cats.len().saturating_sub(1)
            + usize::from(self.cheeses + 2 * self.crates_wanted())
            - 1;
        if self.size.area() < self.kind.facts().pieces.len() + more_pieces {
            Err(Refusal::Cramped(self.size))
        } else if self.is_by_hardness() && !self.counts_difficulty() && !can_count {
            Err(Refusal::Uncounted(self.size))
        } else if self.count * self.size.area() > limits::FILE_BYTES / 100 * 99 {
            Err(Refusal::TooLarge(self.count, self.size))
        } else {
            Ok(())
        }
    }
}
