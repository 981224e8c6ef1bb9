//! A line cut into cards, each of which can be drawn without a tangle, and a sentence for each.
//!
//! A card begins where the mouse enters a [scene](crate::games::level::scenes), and where its way would cross itself or
//! grow long. Against a clever cat and in a plain maze there are no scenes, so only the crossings cut.

use std::ops::Range;
use std::sync::Arc;

use super::describe;
use crate::base::grid::Cell;
use crate::base::text;
use crate::board::parts::Part;
use crate::board::placing::{Hop, Placing};
use crate::board::{Board, Piece};
use crate::games::level::scenes::{Scene, Scenes};
use crate::solver::game::{Ending, Move, Side, Status};
use crate::solver::line::Line;
use crate::solver::position::Position;

const MOST_MOVES: usize = 12;
/// Each of the cats' replies adds arrows of its own.
const MOST_REPLIES: usize = 5;
/// A plain maze's way is drawn as one thick line once it has more moves than this.
const MOST_NUMBERED_STEPS: usize = 30;
/// A plain maze's way that is longer than this is not searched for crossings. A shortest one has none.
const MOST_SEARCHED_STEPS: usize = 5000;

#[derive(Clone, Debug)]
pub struct Card {
    pub line: Arc<Line>,
    /// The scene that it starts in.
    pub scene: Option<Arc<Scene>>,
}

/// It has a card even if there is no move.
#[derive(Clone, Debug)]
pub struct Storyboard {
    pub cards: Vec<Card>,
}

/// What has been drawn on the card so far.
#[derive(Default)]
struct Drawn {
    moves: usize,
    replies: usize,
    covered: Vec<(Piece, Cell)>,
    /// Of the mouse's way with itself, and of each cat's with its own.
    crossings: [usize; 2],
}

impl Drawn {
    fn add(&mut self, hops: &[Hop]) {
        self.moves += 1;
        self.replies += usize::from(hops.iter().any(|hop| hop.piece != Piece::Mouse));
        let mut crosses = [false; 2];
        for hop in hops {
            let entered = hop
                .from
                .span_to(hop.stop)
                .chain((hop.rest != hop.stop).then_some(hop.rest));
            let entered = Vec::from_iter(
                entered
                    .filter(|&cell| cell != hop.from)
                    .map(|cell| (hop.piece, cell)),
            );
            crosses[usize::from(hop.piece != Piece::Mouse)] |=
                entered.iter().any(|place| self.covered.contains(place));
            self.covered
                .extend(entered.into_iter().chain([(hop.piece, hop.from)]));
        }
        self.crossings = [0, 1].map(|side| self.crossings[side] + usize::from(crosses[side]));
    }

    /// A step out and back that lures a clockwork cat is one thought, so there the way may cross itself once.
    fn is_crowded(&self, start: &Position) -> bool {
        let game = start.game();
        let allowed = usize::from(game.is_solitaire && self.replies > 0);
        let is_long = !game.is_plain_walk && self.moves > MOST_MOVES || self.replies > MOST_REPLIES;
        is_long || self.crossings[0] > allowed || self.crossings[1] > 1
    }
}

impl Storyboard {
    /// The line must start with the first side to move. That of a number game stays whole.
    pub fn of(line: &Arc<Line>) -> Self {
        let (start, game) = (&line.from, line.from.game());
        if start.cell_of(Side::First).is_none()
            || game.is_plain_walk && line.moves.len() > MOST_SEARCHED_STEPS
        {
            return Self {
                cards: vec![Card {
                    line: Arc::clone(line),
                    scene: None,
                }],
            };
        }
        let mut scenes = Scenes::of(start);
        // The scene that the mouse was last in, with its number.
        let mut latest: Option<(u32, Arc<Scene>)> = None;
        let mut scene_of = |position: &Position| {
            let scenes = scenes.as_mut()?;
            let number = scenes.number(position)?;
            let is_new = latest.as_ref().is_none_or(|(known, _)| *known != number);
            if is_new {
                latest = Some((number, scenes.scene(position)?.into()));
            }
            Some((Arc::clone(&latest.as_ref()?.1), is_new))
        };

        let mut parts = vec![(
            start.clone(),
            Vec::new(),
            scene_of(start).map(|(scene, _)| scene),
        )];
        let (mut position, mut drawn) = (start.clone(), Drawn::default());
        for turn in line.moves.chunks(game.sides.len()) {
            let (hops, scene) = (hops(&position, turn), scene_of(&position));
            drawn.add(&hops);
            let enters_scene = scene.as_ref().is_some_and(|&(_, is_new)| is_new);
            if drawn.moves > 1 && (enters_scene || drawn.is_crowded(start)) {
                parts.push((position.clone(), Vec::new(), scene.map(|(scene, _)| scene)));
                drawn = Drawn::default();
                drawn.add(&hops);
            }
            parts.last_mut().expect("it began with one").1.extend(turn);
            position = position.after(turn);
        }
        let card = |(from, moves, scene)| Card {
            line: Line::new(from, moves).into(),
            scene,
        };
        Self {
            cards: parts.into_iter().map(card).collect(),
        }
    }

    /// The card that has the move after so many plies, or else the last.
    pub fn index_at(&self, ply: usize) -> usize {
        self.cards
            .partition_point(|card| card.plies().start <= ply)
            .saturating_sub(1)
    }

    pub fn card_at(&self, ply: usize) -> &Card {
        &self.cards[self.index_at(ply)]
    }
}

fn hops(from: &Position, moves: &[Move]) -> Vec<Hop> {
    from.steps(moves.iter().copied())
        .flat_map(|(position, play)| position.situation().hops(play))
        .collect()
}

impl Card {
    /// Counted from the start of the game.
    pub fn plies(&self) -> Range<usize> {
        self.line.from.ply() as usize..self.line.end.ply() as usize
    }

    /// Whether it is drawn as one thick line, with no numbers.
    pub fn is_trail(&self) -> bool {
        self.line.from.game().is_plain_walk && self.line.moves.len() > MOST_NUMBERED_STEPS
    }

    /// The moves to draw as arrows once so many plies of the game have been played.
    pub fn arrows_after(&self, ply: usize) -> &[Move] {
        if self.is_trail() {
            return &[];
        }
        self.line
            .moves
            .get(ply.saturating_sub(self.plies().start)..)
            .unwrap_or_default()
    }

    /// "8–12", to stand under a small picture.
    pub fn numbers(&self) -> String {
        let Range { start, end } = self.plies();
        let [first, last] = [start + 1, end].map(|ply| self.line.from.game().moves_in(ply as u32));
        if first >= last {
            first.to_string()
        } else {
            format!("{first}–{last}")
        }
    }

    /// Whether the cats stay where they are while the mouse roams.
    pub fn has_stuck_cats(&self) -> bool {
        self.line.from.game().has_opponent()
            && self
                .scene
                .as_ref()
                .is_some_and(|scene| scene.cells.len() > 1)
    }

    /// What it achieves: "The cat is stuck on e4. Go to c2, so that it comes to e2." Empty if it has no move.
    pub fn sentence(&self, board: &Board) -> String {
        let Line {
            from, end, moves, ..
        } = &*self.line;
        let [before, after] = [from, end].map(|position| position.situation().placing());
        let (Some(to), [_, ..]) = (after.mouse, &moves[..]) else {
            return String::new();
        };
        let cats = Vec::from_iter(before.cats.into_iter().flatten());
        let stuck = if !self.has_stuck_cats() {
            String::new()
        } else if let [cat] = cats[..] {
            format!("The cat is stuck on {cat}. ")
        } else {
            format!("The cats are stuck on {}. ", text::list(&cats))
        };
        let deed = self.deed(to);
        match end.status() {
            Status::Over(Ending::Arrived(Side::First)) if before.eaten != 0 => {
                format!("{stuck}{deed}, for the last cheese.")
            }
            Status::Over(Ending::Arrived(Side::First)) => {
                format!("{stuck}{deed}, where the cheese is.")
            }
            Status::Over(_) => format!("{stuck}{deed}. {}", describe::ending(&self.line)),
            Status::ToMove(_) => format!("{stuck}{deed}{}.", self.gains(board, before, after)),
        }
    }

    /// "Go to c2", "Go by c4 to d4", "Wait on c2".
    fn deed(&self, to: Cell) -> String {
        let Line { from, moves, .. } = &*self.line;
        let start = from.cell_of(Side::First).unwrap_or(to);
        let stops = || {
            moves
                .iter()
                .step_by(from.game().sides.len())
                .filter_map(|play| play.cell())
        };
        if self.is_trail() {
            return format!("Follow the line to {to}");
        } else if stops().all(|stop| stop == start) {
            return format!("Wait on {to}");
        }
        let detour =
            |stop: &Cell| start.steps_from(*stop) + stop.steps_from(to) - start.steps_from(to);
        let by = stops().max_by_key(detour).filter(|stop| detour(stop) > 0);
        let ends_waiting =
            stops().filter(|&stop| stop == to).count() > 1 && stops().rev().nth(1) == Some(to);
        let wait = if ends_waiting { " and wait" } else { "" };
        match by {
            Some(by) if to == start => format!("Go to {by} and back to {to}{wait}"),
            Some(by) => format!("Go by {by} to {to}{wait}"),
            None => format!("Go to {to}{wait}"),
        }
    }

    /// What has changed besides the mouse, to follow the deed.
    fn gains(&self, board: &Board, before: Placing, after: Placing) -> String {
        let eaten = Placing {
            eaten: after.eaten & !before.eaten,
            ..after
        };
        let eaten = Vec::from_iter(eaten.eaten_cells(board));
        let meal = match eaten.len() {
            0 => String::new(),
            1 => format!(", eating the cheese on {}", eaten[0]),
            _ => format!(", eating the cheeses on {}", text::list(eaten)),
        };
        let count = |placing: Placing| placing.cats.iter().flatten().count();
        let moved = before
            .cats
            .into_iter()
            .zip(after.cats)
            .filter(|(was, is)| was != is);
        let moved = Vec::from_iter(moved.filter_map(|(_, cell)| cell));
        let cats = if count(after) < count(before) {
            Some("two cats collide".into())
        } else {
            match moved[..] {
                [] => None,
                [cell] if count(before) > 1 => Some(format!("one cat comes to {cell}")),
                [cell] if self.has_stuck_cats() => Some(format!("it comes to {cell}")),
                [cell] => Some(format!("the cat comes to {cell}")),
                _ => Some(format!("the cats come to {}", text::list(&moved))),
            }
        };
        let gates = (before.turned != after.turned).then(|| {
            match (board.has(Part::Gate), board.has(Part::OpenGate)) {
                (true, true) => "the gates turn",
                (starts_shut, _) if starts_shut == after.turned => "the gates open",
                _ => "the gates shut",
            }
            .into()
        });
        let is_plan = self.line.from.game().is_solitaire
            && self.line.end.value().winner() == Some(Side::First);
        match Vec::from_iter(cats.into_iter().chain(gates)) {
            changes if changes.is_empty() => meal,
            changes if is_plan => format!("{meal}, so that {}", text::list(changes)),
            changes => format!("{meal}, while {}", text::list(changes)),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::control::to_the_end;
    use crate::games::puzzle::Puzzle;
    use crate::testing;

    fn storyboard(puzzle: &Puzzle) -> Storyboard {
        Storyboard::of(&to_the_end(|control| Line::best(puzzle.solve().unwrap(), control)).into())
    }

    #[test]
    fn the_frozen_yard_has_six_cards() {
        let pack = crate::read(
            include_str!("../../saves/clockwork.ron"),
            &Default::default(),
        )
        .unwrap();
        let yard = &pack
            .entries
            .iter()
            .find(|entry| entry.title == "The frozen yard")
            .unwrap()
            .puzzle;
        let cards = storyboard(yard).cards;
        assert_eq!(
            Vec::from_iter(cards.iter().map(Card::numbers)),
            ["1", "2", "3–5", "6–7", "8–12", "13–16"]
        );
        assert_eq!(
            cards[4].sentence(yard.board().unwrap()),
            "The cat is stuck on e4. Go to c2, so that it comes to e2."
        );
        let scene = cards[4].scene.as_ref().unwrap();
        assert!(scene.cells.contains(Cell::named("a5").unwrap()) && !scene.pitfalls.is_empty());
    }

    proptest! {
        #![proptest_config(testing::cases(200))]

        #[test]
        fn the_cards_make_up_the_line_and_a_crossed_step_loses(puzzle in testing::puzzle()) {
            let (start, cards) = (puzzle.solve().unwrap(), storyboard(&puzzle).cards);
            prop_assert_eq!(Vec::from_iter(cards.iter().flat_map(|card| card.line.moves.clone())), start.best_line());
            for Card { line, scene } in &cards {
                let here = line.from.without_clock();
                for &(cell, way) in scene.iter().flat_map(|scene| &scene.pitfalls) {
                    if here.cell_of(Side::First) == Some(cell) && let Some(play) = here.situation().step(way) {
                        prop_assert_ne!(here.after(&[play]).value().winner(), Some(Side::First));
                    }
                }
            }
        }
    }
}
