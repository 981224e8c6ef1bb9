//! The set as it grows: which puzzles are kept, and which are still wanted.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::duplicates::Seen;
use super::request::{Goal, Request};
use super::{ATTEMPTS_PER_ROUND, briefs};
use crate::base::grid::Cell;
use crate::base::text;
use crate::design::tidy::Site;
use crate::explain::describe;
use crate::explain::difficulty::Rating;
use crate::games::puzzle::Puzzle;
use crate::pack::Entry;

#[derive(Clone, Debug)]
pub struct Candidate {
    pub puzzle: Puzzle,
    pub rating: Rating,
    /// Where the mouse starts, and ends its moves in best play. Empty unless it is a level.
    pub way: Vec<Cell>,
    /// Where it differs from the request's origin.
    pub changed: Vec<Site>,
    /// In a set whose puzzles were each asked for by themselves.
    pub place: Option<usize>,
}

impl Candidate {
    /// Greater is nearer to what the goal asks for. Of two equally hard puzzles, the shorter is better.
    fn merit(&self, request: &Request) -> (Option<u32>, Reverse<usize>, Reverse<Option<u32>>) {
        let plies = self.rating.value.plies();
        let figure = match request.goal {
            Goal::Longest => plies,
            _ => request.hardness_of(&self.rating),
        };
        (figure, Reverse(self.changed.len()), Reverse(plies))
    }
}

/// What a search has found so far.
#[derive(Clone, Debug, Default)]
pub struct Results {
    /// From easy to hard; changes to an origin from the least to the most.
    pub candidates: Vec<Candidate>,
    /// The most plies and hardness of the puzzles that had too little for the request.
    nearest_misses: [Option<u32>; 2],
}

impl Results {
    pub fn entries(&self, request: &Request) -> Vec<Entry> {
        let name = request.name();
        let entry = |(number, candidate): (usize, &Candidate)| {
            let mut entry = Entry::new(format!("{name} {number}"), candidate.puzzle.clone());
            if let Some(origin) = &request.origin {
                entry.set_locked(origin.locked.clone());
                entry.pinned = Arc::clone(&origin.pinned);
            }
            entry
        };
        (request.first_number..)
            .zip(&self.candidates)
            .map(entry)
            .collect()
    }

    /// What was found, if that is less than was asked for.
    pub fn shortfall(&self, request: &Request) -> Option<String> {
        let miss = match self.nearest_misses {
            [_, Some(count)] => format!(
                "; the hardest that fell short has {}",
                request.name_hardness(count)
            ),
            [Some(plies), _] => format!(
                "; the longest that fell short has {}",
                describe::length(request.kind.facts(), plies)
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
        let order = |it: &Candidate| (it.place, it.changed.len(), it.rating.order());
        self.candidates.sort_by_key(order);
    }
}

pub struct Collector<'a> {
    request: &'a Request,
    pub results: Results,
    seen: Seen,
    /// In a rising set, how many more puzzles are wanted with each count.
    vacancies: BTreeMap<u32, usize>,
    /// In a set of briefs, the places that are open, and how often each has been tried.
    open_places: BTreeMap<usize, usize>,
    decoys: Vec<usize>,
}

/// What an attempt is to look for.
pub struct Vacancy {
    pub brief: Request,
    /// The hardness, in a rising set.
    pub aim: Option<u32>,
    pub place: Option<usize>,
    pub is_decoy: bool,
}

impl<'a> Collector<'a> {
    pub fn new(request: &'a Request) -> Self {
        let mut vacancies = BTreeMap::new();
        for hardness in (0..request.count).filter_map(|place| briefs::hardness_at(request, place)) {
            *vacancies.entry(hardness).or_default() += 1;
        }
        let has_briefs = request.varied || request.decoys > 0;
        Self {
            open_places: if has_briefs {
                (0..request.count).map(|place| (place, 0)).collect()
            } else {
                Default::default()
            },
            decoys: briefs::decoy_places(request),
            request,
            results: Results::default(),
            seen: Seen::new(request),
            vacancies,
        }
    }

    pub fn vacancy(&self, attempt: usize) -> Vacancy {
        // Only the first few are looked at, so that a large set costs no more for each.
        let open = self.open_places.len().min(ATTEMPTS_PER_ROUND);
        if let Some((&place, &failed)) = self.open_places.iter().nth(attempt % open.max(1)) {
            return Vacancy {
                brief: briefs::brief(self.request, place, failed),
                aim: briefs::hardness_at(self.request, place),
                place: Some(place),
                is_decoy: self.decoys.contains(&place),
            };
        }
        let aim = self
            .vacancies
            .keys()
            .nth(attempt % self.vacancies.len().max(1))
            .copied();
        Vacancy {
            brief: self.request.clone(),
            aim,
            place: None,
            is_decoy: false,
        }
    }

    /// Takes in what an attempt came to. Returns whether the set gained by it.
    pub fn record(
        &mut self,
        found: Option<Candidate>,
        aim: Option<u32>,
        place: Option<usize>,
    ) -> bool {
        let Some(place) = place else {
            return found.is_some_and(|candidate| self.offer(candidate, aim));
        };
        let Some(failed) = self.open_places.get_mut(&place) else {
            return false;
        };
        *failed += 1;
        let Some(candidate) = found else { return false };
        let value = candidate.rating.value;
        let count = self.request.hardness_of(&candidate.rating).unwrap_or(0);
        let is_hard_enough = aim.map_or(count >= self.request.min_hardness, |aim| count == aim);
        let fits = self.decoys.contains(&place)
            || is_hard_enough && value.plies() >= Some(self.request.min_plies);
        if !fits || !self.seen.insert(&candidate) {
            return false;
        }
        self.open_places.remove(&place);
        self.results.candidates.push(candidate);
        true
    }

    /// Returns whether the candidate was added, or took a place in a search for a record.
    fn offer(&mut self, candidate: Candidate, aim: Option<u32>) -> bool {
        let (request, candidates) = (self.request, &mut self.results.candidates);
        let [longest, hardest] = &mut self.results.nearest_misses;
        let (plies, hardness) = (
            candidate.rating.value.plies(),
            request.hardness_of(&candidate.rating),
        );
        let count = hardness.unwrap_or(0);
        if count < aim.unwrap_or(request.min_hardness) {
            *hardest = hardness.max(*hardest);
        }
        if plies < Some(request.min_plies) {
            *longest = plies.max(*longest);
            return false;
        } else if count < request.min_hardness {
            return false;
        }
        let is_rising = matches!(request.goal, Goal::RisingTo(_));
        let has_room = if is_rising {
            self.vacancies.contains_key(&count)
        } else {
            candidates.len() < request.count
        };
        if has_room {
            let is_new = self.seen.insert(&candidate);
            if is_new && let Some(left) = self.vacancies.get_mut(&count) {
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
                || request.hardness_of(&rival.rating) == hardness
                    && rival.rating.ideas.is_subset(&candidate.rating.ideas)
        });
        let weakest = rivals.min_by_key(|rival| rival.merit(request));
        let Some(rival) = weakest.filter(|rival| {
            candidate.merit(request) > rival.merit(request) && self.seen.insert(&candidate)
        }) else {
            return false;
        };
        *rival = candidate;
        request.goal.is_a_record()
    }
}
