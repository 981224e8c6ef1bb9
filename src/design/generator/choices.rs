//! A request as the settings that a person is shown.

use std::time::Duration;

use super::request::{CRATES, Goal, Request};
use crate::base::limits::{self, Limit};
use crate::base::text;
use crate::board::Piece;
use crate::board::parts::{Mind, Part};
use crate::games::Kind;
use crate::games::form::Form;

const COUNT: Limit = Limit::new("the count", 1, 200);
const SEED: Limit = Limit::new("the seed", 0, u16::MAX);
const HARDNESS: Limit = Limit::new("the hardness", 0, 99);
/// How long a search for the longest or the hardest puzzle runs.
const RECORD_TIME: Duration = Duration::from_secs(20);

impl Request {
    /// The few settings that are always in sight.
    pub fn main_settings(&mut self, form: &mut dyn Form) {
        if let Some(origin) = &self.origin {
            let locked = text::count(origin.locked.len(), "cell is", "cells are");
            let how = "The search makes this board harder, and changes as little as it can.";
            form.note(&format!(
                "{how} {locked} locked; the padlock in the palette locks cells."
            ));
        } else {
            form.note(&self.summary());
        }
        form.figure("How many", &mut self.count, COUNT);
    }

    /// "Chases of 6 × 6, with 1 cat and fences, from 1 to 8 surprises."
    fn summary(&self) -> String {
        let cats =
            (self.kind == Kind::Chase).then(|| text::count(self.cats.len().max(1), "cat", "cats"));
        let parts = self.with.iter().map(|part| part.facts().plural.to_owned());
        let board = match self.kind {
            Kind::Numbers => String::new(),
            _ => format!(
                " of {}, with {}",
                self.size,
                text::list(cats.into_iter().chain(parts))
            ),
        };
        let goal = match self.goal {
            Goal::Any => String::new(),
            Goal::RisingTo(most) if self.counts_difficulty() => {
                format!(", of difficulty {} to {most}", self.min_hardness)
            }
            Goal::RisingTo(most) => format!(", from {} to {most} surprises", self.min_hardness),
            Goal::Longest => ", as long as can be found".into(),
            Goal::Hardest => ", as hard as can be found".into(),
        };
        format!(
            "{}s{board}{goal}.",
            text::capitalised(self.kind.facts().noun)
        )
    }

    /// All the others.
    pub fn more_settings(&mut self, form: &mut dyn Form) {
        if self.origin.is_none() {
            let games = [
                (Kind::Chase, "Chase"),
                (Kind::Maze, "Maze"),
                (Kind::Numbers, "Numbers"),
            ];
            let before = self.kind;
            form.pick("", &mut self.kind, &games);
            if before != self.kind {
                self.varied = self.kind == Kind::Chase;
            }
            if let Some(limit) = self.kind.facts().side_limit {
                form.figure("Rows", &mut self.size.rows, limit);
                form.figure("Columns", &mut self.size.cols, limit);
            }
        }
        self.difficulty(form);
        let game = self.kind.facts();
        let mut moves = game.moves_in(self.min_plies);
        form.figure("Least moves", &mut moves, limits::MOVE_LIMIT);
        self.min_plies = (moves - 1) * game.sides.len() as u32 + 1;
        form.figure("Seed", &mut self.seed, SEED);
        if self.kind != Kind::Chase {
            self.cats.clear();
            self.decoys = 0;
        }
        if self.kind == Kind::Numbers {
            self.varied = false;
            form.switch("The highest number loses", &mut self.tricky);
        } else {
            self.board_settings(form);
        }
    }

    fn board_settings(&mut self, form: &mut dyn Form) {
        form.switch("Only one first move wins", &mut self.unique);
        if self.origin.is_none() {
            self.set_settings(form);
        }
        let names = Vec::from_iter(Self::placeable().map(|part| part.facts().plural));
        let mut are_on = Vec::from_iter(Self::placeable().map(|part| self.with.contains(&part)));
        let before = are_on.clone();
        form.switches("May place", &names, &mut are_on);
        if are_on != before {
            self.look = None;
        }
        self.with = Self::placeable()
            .zip(are_on)
            .filter_map(|(part, is_on)| is_on.then_some(part))
            .collect();
        if self.origin.is_none() {
            self.piece_settings(form);
        }
        if self.is_carved() {
            form.switch("The way takes a detour", &mut self.tricky);
            form.switch("With loops", &mut self.loops);
        } else {
            self.tricky = false;
        }
    }

    fn set_settings(&mut self, form: &mut dyn Form) {
        if self.goal.is_a_record() {
            self.varied = false;
            self.decoys = 0;
        } else {
            form.switch("Vary sizes, jumps and parts", &mut self.varied);
            if self.kind == Kind::Chase {
                form.figure(
                    "Won by the cat",
                    &mut self.decoys,
                    Limit::new("the decoys", 0, self.count as u16),
                );
            }
        }
        form.switch("Symmetric", &mut self.symmetric);
    }

    fn piece_settings(&mut self, form: &mut dyn Form) {
        let mut count = self.cats.len();
        if self.kind == Kind::Chase {
            form.figure(
                "Chosen cats",
                &mut count,
                Limit::new("the cats", 0, limits::CATS.max),
            );
        }
        self.cats.resize(count, (Mind::Across, 2));
        for (index, (mind, jump)) in self.cats.iter_mut().enumerate() {
            let minds = &Mind::ALL[index.min(1)..];
            let labels = Vec::from_iter(minds.iter().map(|mind| mind.label()));
            let mut chosen = minds.iter().position(|other| other == mind).unwrap_or(0);
            let name = text::capitalised(&format!("{} jump", Piece::Cat(index).name()));
            form.cat(
                mind.art(),
                (count > 1).then_some(index),
                (&mut chosen, &labels),
                (&name, jump, limits::CAT_JUMP),
            );
            *mind = minds[chosen];
        }
        if self.with.contains(&Part::Plate) {
            // Plates take the place of the cheese.
            self.cheeses = 1;
        } else {
            let cheeses = Limit::new("the cheeses", 1, limits::CHEESES.max);
            form.figure("Cheeses", &mut self.cheeses, cheeses);
        }
        if self.crates_wanted() > 0 {
            form.figure("Crates", &mut self.crates, CRATES);
        }
        let mut is_set = self.mouse_jump.is_some();
        form.switch("Set the jumps", &mut is_set);
        self.mouse_jump = is_set.then(|| self.mouse_jump.unwrap_or(2));
        self.cat_jump = (is_set && self.cats.is_empty() && self.kind == Kind::Chase)
            .then(|| self.cat_jump.unwrap_or(1));
        for (name, jump, limit) in [
            ("Mouse jump", &mut self.mouse_jump, limits::MOUSE_JUMP),
            ("Cat jump", &mut self.cat_jump, limits::CAT_JUMP),
        ] {
            if let Some(jump) = jump {
                form.figure(name, jump, limit);
            }
        }
    }

    fn difficulty(&mut self, form: &mut dyn Form) {
        let has_both = self.makes_levels() && self.kind == Kind::Chase;
        if has_both {
            form.switch("Go by surprises", &mut self.by_surprises);
        } else {
            self.by_surprises = false;
        }
        let [least, from, to] = if self.counts_difficulty() {
            ["Least difficulty", "Difficulty, from", "Difficulty, to"]
        } else {
            ["Least surprises", "Surprises, from", "Surprises, to"]
        };
        if self.origin.is_some() {
            return form.figure(least, &mut self.min_hardness, HARDNESS);
        }
        let mut most = if let Goal::RisingTo(most) = self.goal {
            most
        } else {
            6
        };
        let goals = [
            (Goal::RisingTo(most), "Rising"),
            (Goal::Any, "Any"),
            (Goal::Hardest, "Hardest"),
            (Goal::Longest, "Longest"),
        ];
        form.pick("", &mut self.goal, &goals);
        self.time_limit = self.goal.is_a_record().then_some(RECORD_TIME);
        if let Goal::RisingTo(_) = self.goal {
            form.figure(from, &mut self.min_hardness, HARDNESS);
            form.figure(to, &mut most, HARDNESS);
            self.goal = Goal::RisingTo(most.max(self.min_hardness));
        } else {
            self.min_hardness = 0;
        }
        if let Some(time) = self.time_limit {
            form.note(&format!(
                "The best that are found in {} seconds.",
                time.as_secs()
            ));
        }
    }
}
