//! The set as it grows: which puzzles are kept, and which are still wanted.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::duplicates::Seen;
use super::request::{Goal, Request};
use crate::base::grid::Cell;
use crate::base::text;
use crate::explain::describe;
use crate::explain::difficulty::Rating;
use crate::games::puzzle::Puzzle;
use crate::pack::Entry;

#[derive(Clone, Debug)]
pub struct Candidate {
    pub puzzle: Puzzle,
    pub rating: Rating,
    /// The cells that differ from the request's origin.
    pub changed: Vec<Cell>,
}

impl Candidate {
    /// Greater is nearer to what the goal asks for. Of two equally hard puzzles, the shorter is better.
    fn merit(&self, goal: Goal) -> (Option<u32>, Reverse<usize>, Reverse<Option<u32>>) {
        let plies = self.rating.value.plies();
        (
            if goal == Goal::Longest {
                plies
            } else {
                self.rating.surprises
            },
            Reverse(self.changed.len()),
            Reverse(plies),
        )
    }
}

/// What a search has found so far.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// From easy to hard; changes to an origin from the least to the most.
    pub candidates: Vec<Candidate>,
    /// The most plies and surprises of the puzzles that had too few for the request.
    nearest_misses: [Option<u32>; 2],
}

impl Findings {
    pub fn entries(&self, request: &Request) -> Vec<Entry> {
        let name = if request.origin.is_some() {
            "Harder".into()
        } else {
            text::capitalised(request.game.game().key)
        };
        let entry = |(number, candidate): (usize, &Candidate)| {
            let mut entry = Entry::new(format!("{name} {number}"), candidate.puzzle.clone());
            if let Some(origin) = &request.origin {
                entry.set_locked(origin.locked.clone());
            }
            entry
        };
        (1..).zip(&self.candidates).map(entry).collect()
    }

    /// What was found, if that is less than was asked for.
    pub fn shortfall(&self, request: &Request) -> Option<String> {
        let miss = match self.nearest_misses {
            [_, Some(count)] => format!(
                "; the hardest that fell short has {}",
                describe::surprises(count)
            ),
            [Some(plies), _] => format!(
                "; the longest that fell short has {}",
                describe::length(request.game.game(), plies)
            ),
            _ => String::new(),
        };
        let (found, asked) = (
            self.candidates.len(),
            text::count(request.count, "puzzle", "puzzles"),
        );
        (found < request.count)
            .then(|| format!("found {found} of {asked} before the search ended{miss}"))
    }

    pub(super) fn sort(&mut self) {
        self.candidates
            .sort_by_key(|candidate| (candidate.changed.len(), candidate.rating.order()));
    }
}

pub struct Collector<'a> {
    request: &'a Request,
    pub findings: Findings,
    seen: Seen,
    /// In a rising set, how many more puzzles are wanted with each count.
    vacancies: BTreeMap<u32, usize>,
}

impl<'a> Collector<'a> {
    pub fn new(request: &'a Request) -> Self {
        let mut vacancies = BTreeMap::new();
        if let Goal::RisingTo(most) = request.goal {
            let rise = f64::from(most.saturating_sub(request.min_surprises))
                / (request.count - 1).max(1) as f64;
            for place in 0..request.count {
                *vacancies
                    .entry(request.min_surprises + (rise * place as f64).round() as u32)
                    .or_default() += 1;
            }
        }
        Self {
            request,
            findings: Findings::default(),
            seen: Seen::new(request),
            vacancies,
        }
    }

    /// The count that an attempt at a rising set is to aim for.
    pub fn vacancy(&self, attempt: usize) -> Option<u32> {
        self.vacancies
            .keys()
            .nth(attempt % self.vacancies.len().max(1))
            .copied()
    }

    /// Returns whether the candidate was added, or took a place in a search for a record.
    pub fn offer(&mut self, candidate: Candidate, aim: Option<u32>) -> bool {
        let (
            request,
            Findings {
                candidates,
                nearest_misses: [longest, hardest],
            },
        ) = (self.request, &mut self.findings);
        let (plies, surprises) = (candidate.rating.value.plies(), candidate.rating.surprises);
        let count = surprises.unwrap_or(0);
        if count < aim.unwrap_or(request.min_surprises) {
            *hardest = surprises.max(*hardest);
        }
        if plies < Some(request.min_plies) {
            *longest = plies.max(*longest);
            return false;
        } else if count < request.min_surprises {
            return false;
        }
        let is_rising = matches!(request.goal, Goal::RisingTo(_));
        let has_room = if is_rising {
            self.vacancies.contains_key(&count)
        } else {
            candidates.len() < request.count
        };
        if has_room {
            let is_new = self.seen.insert(&candidate.puzzle);
            if let Some(left) = self.vacancies.get_mut(&count).filter(|_| is_new) {
                *left -= 1;
                self.vacancies.retain(|_, left| *left > 0);
            }
            candidates.extend(is_new.then_some(candidate));
            return is_new;
        }
        // In a large set, looking for a rival would take longer than the search.
        let rivals = candidates.iter_mut().rev().take(1000);
        let rivals = rivals.filter(|rival| {
            request.goal.is_a_record()
                || rival.rating.surprises == surprises
                    && rival.rating.ideas.is_subset(&candidate.rating.ideas)
        });
        let weakest = rivals.min_by_key(|rival| rival.merit(request.goal));
        let Some(rival) = weakest.filter(|rival| {
            candidate.merit(request.goal) > rival.merit(request.goal)
                && self.seen.insert(&candidate.puzzle)
        }) else {
            return false;
        };
        *rival = candidate;
        request.goal.is_a_record()
    }
}
