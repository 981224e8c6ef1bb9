//! A request as the settings that a person is shown.

use std::time::Duration;

use super::request::{Goal, Request};
use crate::base::limits::{self, Limit};
use crate::base::text;
use crate::engine::form::Form;
use crate::games::Kind;

const COUNT: Limit = Limit::new("the count", 1, 200);
const SEED: Limit = Limit::new("the seed", 0, u16::MAX);
const SURPRISES: Limit = Limit::new("the surprises", 0, 40);
/// How long a search for the longest or the hardest puzzle runs.
const RECORD_TIME: Duration = Duration::from_secs(20);

impl Request {
    pub fn settings(&mut self, form: &mut dyn Form) {
        if let Some(origin) = &self.origin {
            let locked = text::count(origin.locked.len(), "cell is", "cells are");
            let how =
                "The search adds surprises to this board, and changes as few cells as it can.";
            form.note(&format!(
                "{how} {locked} locked; to lock some, use Puzzle › Lock cells."
            ));
        } else {
            let games = [
                (Kind::Chase, "Chase"),
                (Kind::Maze, "Maze"),
                (Kind::Numbers, "Numbers"),
            ];
            form.pick("", &mut self.game, &games);
            if let Some(limit) = self.game.game().side_limit {
                form.figure("Rows", &mut self.size.rows, limit);
                form.figure("Columns", &mut self.size.cols, limit);
            }
        }
        form.figure("How many", &mut self.count, COUNT);
        self.difficulty(form);
        form.figure("Least length", &mut self.min_plies, limits::TURN_LIMIT);
        form.figure("Seed", &mut self.seed, SEED);
        match self.game {
            Kind::Chase => self.chase_settings(form),
            Kind::Maze => {
                form.switch("Only one first step is right", &mut self.unique);
                form.switch("The way takes a detour", &mut self.tricky);
                form.switch("With loops", &mut self.loops);
            }
            Kind::Numbers => form.switch("The highest number loses", &mut self.tricky),
        }
    }

    fn chase_settings(&mut self, form: &mut dyn Form) {
        self.tricky = false;
        form.switch("Only one first move wins", &mut self.unique);
        if self.origin.is_some() {
            return;
        }
        let mut is_set = self.cat_jump.is_some();
        form.switch("Set the jumps", &mut is_set);
        for (name, jump, usual, limit) in [
            ("Mouse jump", &mut self.mouse_jump, 2, limits::MOUSE_JUMP),
            ("Cat jump", &mut self.cat_jump, 1, limits::CAT_JUMP),
        ] {
            *jump = is_set.then(|| jump.unwrap_or(usual));
            if let Some(jump) = jump {
                form.figure(name, jump, limit);
            }
        }
    }

    fn difficulty(&mut self, form: &mut dyn Form) {
        if self.origin.is_some() {
            return form.figure("Least surprises", &mut self.min_surprises, SURPRISES);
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
            form.figure("Surprises, from", &mut self.min_surprises, SURPRISES);
            form.figure("Surprises, to", &mut most, SURPRISES);
            self.goal = Goal::RisingTo(most.max(self.min_surprises));
        } else {
            self.min_surprises = 0;
        }
        if let Some(time) = self.time_limit {
            form.note(&format!(
                "The best that are found in {} seconds.",
                time.as_secs()
            ));
        }
    }
}
