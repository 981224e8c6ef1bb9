//! A chase's settings, and its rules in words.

use super::Chase;
use super::classic::rules::RuleSet;
use crate::base::{limits, text};
use crate::board::parts::{Art, Mind, Part, Topic};
use crate::board::{Cat, Piece};
use crate::games::form::Form;

const CLOCKWORK: [Mind; 2] = [Mind::Across, Mind::Down];
const USUAL_STEPS: u16 = 2;

impl Chase {
    pub(super) fn show_settings(&mut self, form: &mut dyn Form) {
        form.number("Mouse jump", &mut self.mouse_jump, limits::MOUSE_JUMP);
        let is_classic = self.is_classic();
        if is_classic {
            form.number("Cat jump", &mut self.board.cats[0].jump, limits::CAT_JUMP);
        } else {
            self.show_cats(form);
        }
        if self.board.cats.len() < limits::CATS.max.into() {
            let items = [
                "One that goes across first",
                "One that goes down first",
                "Make this one clockwork instead",
            ];
            match form.menu("+ Add a cat", &items[..2 + usize::from(is_classic)]) {
                Some(index) if let Some(&mind) = CLOCKWORK.get(index) => self.add_cat(mind),
                Some(_) => self.board.cats[0].mind = Mind::Across,
                None => {}
            }
        }
        if self.board.has(Part::Gate) {
            form.pick(
                "Gates start",
                &mut self.board.gates_open,
                &[(false, "shut"), (true, "open")],
            );
        }
        if self.board.cheeses.len() > 1 {
            form.pick(
                "Cheeses needed",
                &mut self.needs_all,
                &[(false, "any"), (true, "all")],
            );
        }
        form.number(
            "Turn limit (plies)",
            &mut self.turn_limit,
            limits::TURN_LIMIT,
        );
    }

    fn show_cats(&mut self, form: &mut dyn Form) {
        let has_several = self.board.cats.len() > 1;
        let mut removed = None;
        for (index, cat) in self.board.cats.iter_mut().enumerate() {
            let may_be_clever =
                index == 0 && cat.at.is_none_or(|cell| !self.board.cheeses.contains(cell));
            let minds = if may_be_clever {
                &Mind::ALL[..]
            } else {
                &CLOCKWORK
            };
            let options = Vec::from_iter(
                minds
                    .iter()
                    .map(|mind| mind.label())
                    .chain(has_several.then_some("Remove this cat")),
            );
            let mut chosen = minds.iter().position(|&mind| mind == cat.mind).unwrap_or(0);
            let name = text::capitalised(&format!("{} jump", Piece::Cat(index).name()));
            form.pair(
                cat.mind.art(),
                (&mut chosen, &options),
                (&name, &mut cat.jump, limits::CAT_JUMP),
            );
            match minds.get(chosen) {
                Some(&mind) => cat.mind = mind,
                None => removed = Some(index),
            }
        }
        if let Some(index) = removed {
            self.board.cats.remove(index);
        }
    }

    /// It goes as far from the other pieces as there is room.
    fn add_cat(&mut self, mind: Mind) {
        let board = &self.board;
        let taken = Vec::from_iter(board.size().cells().filter(|&cell| board.has_piece(cell)));
        let free = board.size().cells().filter(|&cell| {
            !board.walls.contains(cell) && board.has_room_for(Piece::Cat(board.cats.len()), cell)
        });
        if let Some(cell) =
            free.max_by_key(|&cell| taken.iter().map(|other| other.steps_from(cell)).min())
        {
            self.board.cats.retain(|cat| cat.at.is_some());
            self.board.cats.push(Cat {
                at: Some(cell),
                mind,
                jump: USUAL_STEPS,
            });
        }
    }

    pub(super) fn figures_in_words(&self) -> String {
        let mut clauses = vec![format!("Mouse jumps {}", self.mouse_jump)];
        clauses.extend(self.board.cats.iter().map(|cat| match cat.mind {
            Mind::Clever => format!("cat jumps {}", cat.jump),
            mind => format!(
                "cat takes {} {} first",
                text::count(cat.jump, "step", "steps"),
                mind.key()
            ),
        }));
        if self.board.cheeses.len() > 1 {
            clauses.push(
                if self.needs_all {
                    "every cheese is needed"
                } else {
                    "any cheese will do"
                }
                .into(),
            );
        }
        if ![RuleSet::default().turn_limit, limits::TURN_LIMIT.max].contains(&self.turn_limit) {
            clauses.push(format!("turn limit {}", self.turn_limit));
        }
        clauses.join(", ")
    }

    pub(super) fn topics_used(&self) -> Vec<Topic> {
        let board = &self.board;
        let minds = Mind::ALL
            .into_iter()
            .filter(|&mind| board.cats.iter().any(|cat| cat.mind == mind));
        let parts = Part::all().filter(|&part| part != Part::Wall && board.has(part));
        let mut topics = Vec::from_iter(minds.map(Mind::topic).chain(parts.map(Part::topic)));
        let mut add = |art, name: &str, sentence: &str| {
            topics.push(Topic {
                art,
                name: name.into(),
                sentence: sentence.into(),
            })
        };
        if board.cats.len() > 1 {
            add(
                Art::CLOCKWORK_CAT,
                "several cats",
                "When two cats meet, one drives the other off the board.",
            );
        }
        match board.cheeses.len() {
            0 | 1 => {}
            _ if self.needs_all => add(
                Art::CHEESE,
                "every cheese",
                "The mouse must eat every cheese.",
            ),
            _ => add(Art::CHEESE, "any cheese", "Any one of the cheeses will do."),
        }
        topics
    }
}
