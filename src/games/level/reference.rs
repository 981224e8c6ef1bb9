//! A plain reference for any board with parts, for the tests and the benchmarks. It shares no code with Pounce:
//! it reads the JSON of a puzzle, and repeats its passes until nothing changes.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};

use serde_json::Value as Json;

pub type Spot = (i32, i32);
/// Whether it is the mouse that wins, and in how many plies.
pub type Win = (bool, u32);

const WAYS: [Spot; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    mouse: Spot,
    cats: Vec<Option<Spot>>,
    cheeses: BTreeSet<Spot>,
    turned: bool,
    crates: BTreeSet<Spot>,
    filled: BTreeSet<Spot>,
    is_mouse_to_move: bool,
}

pub struct Reference {
    floor: HashSet<Spot>,
    tiles: HashMap<Spot, char>,
    fences: HashSet<[Spot; 2]>,
    /// Whether each starts open.
    gates: HashMap<[Spot; 2], bool>,
    cats: Vec<(String, u64)>,
    mouse_jump: u64,
    needs_all: bool,
    pub start: State,
}

fn marks(rows: &Json) -> HashMap<Spot, char> {
    let rows = (0..).zip(
        rows.as_array()
            .into_iter()
            .flatten()
            .filter_map(Json::as_str),
    );
    rows.flat_map(|(row, text)| {
        (0..)
            .zip(text.chars())
            .map(move |(col, mark)| ((row, col), mark))
    })
    .collect()
}

fn spot(pair: &Json) -> Spot {
    serde_json::from_value(pair.clone()).expect("a row and a column")
}

impl Reference {
    pub fn new(json: &Json) -> Self {
        let grid = marks(&json["grid"]);
        let with = |wanted| {
            grid.iter()
                .filter(move |(_, mark)| **mark == wanted)
                .map(|(&at, _)| at)
        };
        let list = |key: &str| json[key].as_array().into_iter().flatten();
        let edges = |key| -> HashSet<[Spot; 2]> {
            list(key)
                .flat_map(|edge| [[0, 1], [1, 0]].map(|ends| ends.map(|end| spot(&edge[end]))))
                .collect()
        };
        let figure = |value: &Json| value.as_u64().expect("a jump");
        let listed = list("cats").map(|cat| {
            (
                spot(&cat["at"]),
                (
                    cat["mind"].as_str().expect("a mind").into(),
                    figure(&cat["jump"]),
                ),
            )
        });
        let drawn = with('C').map(|at| (at, ("clever".into(), figure(&json["catJump"]))));
        let (places, cats): (Vec<_>, _) = listed.chain(drawn).unzip();
        Self {
            floor: grid.keys().copied().filter(|at| grid[at] != '#').collect(),
            tiles: marks(&json["tiles"]),
            fences: edges("fences"),
            gates: (edges("gates")
                .into_iter()
                .map(|edge| (edge, json["gatesOpen"] == true)))
            .chain(edges("openGates").into_iter().map(|edge| (edge, true)))
            .collect(),
            cats,
            mouse_jump: json["mouseJump"].as_u64().unwrap_or(1),
            needs_all: json["cheeses"] == "all",
            start: State {
                mouse: with('M').next().expect("a mouse"),
                cats: places.into_iter().map(Some).collect(),
                cheeses: with('F').collect(),
                turned: false,
                crates: list("crates").map(spot).collect(),
                filled: BTreeSet::new(),
                is_mouse_to_move: true,
            },
        }
    }

    fn tile(&self, at: Spot) -> char {
        self.tiles.get(&at).copied().unwrap_or('.')
    }

    /// The next cell, unless a wall, an edge or an arrow is against it.
    fn beside(&self, state: &State, at: Spot, way: Spot) -> Option<Spot> {
        let to = (at.0 + way.0, at.1 + way.1);
        let is_shut =
            self.fences.contains(&[at, to]) || self.gates.get(&[at, to]) == Some(&state.turned);
        let arrow = ">v<^".find(self.tile(at));
        let is_against_arrow = arrow.is_some_and(|arrow| WAYS[arrow] != way);
        (!is_shut && !is_against_arrow && self.floor.contains(&to)).then_some(to)
    }

    fn is_pit(&self, state: &State, at: Spot) -> bool {
        self.tile(at) == 'O' && !state.filled.contains(&at)
    }

    /// The cells in a line that a piece can pass through.
    fn ray(&self, state: &State, mut at: Spot, way: Spot, blocked_by: char) -> Vec<Spot> {
        let mut cells = Vec::new();
        while let Some(to) = self.beside(state, at, way)
            && self.tile(to) != blocked_by
            && !(blocked_by == 'H' && self.is_pit(state, to))
            && !state.crates.contains(&to)
        {
            cells.push(to);
            at = to;
        }
        cells
    }

    fn takes_a_crate(&self, at: Spot) -> bool {
        self.floor.contains(&at)
            && ".~PO".contains(self.tile(at))
            && !self.start.cheeses.contains(&at)
    }

    /// Tries every push of a lone crate, with the mouse wherever it is needed.
    fn leads_to_a_plate(&self, from: Spot) -> bool {
        let is_joined =
            |a: Spot, b: Spot| self.floor.contains(&b) && !self.fences.contains(&[a, b]);
        let (mut open, mut seen) = (vec![from], HashSet::new());
        while let Some(at) = open.pop() {
            for (down, right) in WAYS {
                let (to, behind) = ((at.0 + down, at.1 + right), (at.0 - down, at.1 - right));
                if self.takes_a_crate(at)
                    && is_joined(at, to)
                    && is_joined(at, behind)
                    && seen.insert(to)
                {
                    open.push(to);
                }
            }
        }
        seen.iter().chain([&from]).any(|&at| self.tile(at) == 'P')
    }

    fn push(&self, state: &State, way: Spot) -> Option<(Spot, State)> {
        let from = self
            .beside(state, state.mouse, way)
            .filter(|at| state.crates.contains(at))?;
        let mut ray = self.ray(state, from, way, '#');
        let free = ray
            .iter()
            .take_while(|&&at| self.takes_a_crate(at) && !state.cats.contains(&Some(at)));
        ray.truncate(free.count());
        let to = self.rest(&ray)?;
        let mut next = self.after_mouse(state, from);
        next.crates.remove(&from);
        if self.is_pit(state, to) {
            next.filled.insert(to);
        } else {
            next.crates.insert(to);
        }
        Some((from, next))
    }

    /// Where a piece ends that would stop at the start of the rest of its ray.
    fn rest(&self, ray: &[Spot]) -> Option<Spot> {
        let stop = *ray
            .iter()
            .find(|&&at| self.tile(at) != '~')
            .or(ray.last())?;
        let is_twin = |&(&at, &mark): &(&Spot, &char)| at != stop && mark == self.tile(stop);
        Some(if self.tile(stop).is_ascii_digit() {
            *self.tiles.iter().find(is_twin)?.0
        } else {
            stop
        })
    }

    fn reach(&self, state: &State, from: Spot, jump: u64, blocked_by: char) -> BTreeSet<Spot> {
        let mut ends = BTreeSet::from([from]);
        for way in WAYS {
            let ray = self.ray(state, from, way, blocked_by);
            ends.extend(
                (0..ray.len().min(jump as usize)).filter_map(|skipped| self.rest(&ray[skipped..])),
            );
        }
        ends
    }

    fn put_cats(&self, state: &mut State, places: Vec<Option<Spot>>) {
        let presses = |(old, new): (&Option<Spot>, &Option<Spot>)| {
            old != new && new.is_some_and(|at| self.tile(at) == 'K')
        };
        state.turned ^= !self.gates.is_empty() && state.cats.iter().zip(&places).any(presses);
        let mut taken = HashSet::new();
        state.cats = places
            .into_iter()
            .map(|at| at.filter(|&at| taken.insert(at)))
            .collect();
    }

    /// Whether the mouse has won, once the game is over.
    fn result(&self, state: &State) -> Option<bool> {
        let is_robbed = self.cats.first().is_some_and(|(mind, _)| mind == "clever")
            && state.cats[0].is_some_and(|at| state.cheeses.contains(&at));
        let plates = BTreeSet::from_iter(
            self.tiles
                .keys()
                .copied()
                .filter(|&at| self.tile(at) == 'P'),
        );
        let hopeful = state.crates.iter().filter(|&&at| self.leads_to_a_plate(at));
        if is_robbed
            || state.cats.contains(&Some(state.mouse))
            || self.is_pit(state, state.mouse)
            || !plates.is_empty() && hopeful.count() < plates.len()
        {
            Some(false)
        } else {
            (state.cheeses.is_empty() && plates.is_subset(&state.crates)).then_some(true)
        }
    }

    fn after_mouse(&self, state: &State, to: Spot) -> State {
        let mut next = State {
            mouse: to,
            is_mouse_to_move: self.cats.is_empty(),
            ..state.clone()
        };
        next.turned ^= !self.gates.is_empty() && to != state.mouse && self.tile(to) == 'K';
        if next.cheeses.remove(&to) && !self.needs_all {
            next.cheeses.clear();
        }
        next
    }

    fn after_cats(&self, state: &State, lead: Spot) -> State {
        let mut next = State {
            is_mouse_to_move: true,
            ..state.clone()
        };
        self.put_cats(&mut next, [&[Some(lead)], &state.cats[1..]].concat());
        for step in 0..self.cats.iter().map(|(_, jump)| *jump).max().unwrap_or(0) {
            let prowl = |(at, (mind, jump)): (&Option<Spot>, &(String, u64))| {
                let at = (*at)?;
                let mut ways = vec![
                    (0, (next.mouse.1 - at.1).signum()),
                    ((next.mouse.0 - at.0).signum(), 0),
                ];
                ways.rotate_left(usize::from(mind == "down"));
                ways.retain(|&way| way != (0, 0) && mind != "clever" && step < *jump);
                ways.into_iter()
                    .find_map(|way| self.rest(&self.ray(&next, at, way, 'H')))
                    .or(Some(at))
            };
            if self.result(&next).is_none() {
                let places = next.cats.iter().zip(&self.cats).map(prowl).collect();
                self.put_cats(&mut next, places);
            }
        }
        next
    }

    /// By the cell that names each.
    pub fn moves(&self, state: &State) -> BTreeMap<Spot, State> {
        if self.result(state).is_some() {
            return BTreeMap::new();
        }
        match state.cats.first().copied().flatten() {
            Some(lead) if !state.is_mouse_to_move => {
                let jump = if self.cats[0].0 == "clever" {
                    self.cats[0].1
                } else {
                    0
                };
                let replies = self
                    .reach(state, lead, jump, 'H')
                    .into_iter()
                    .map(|to| self.after_cats(state, to));
                replies
                    .filter_map(|next| Some((next.cats[0]?, next)))
                    .collect()
            }
            _ => self
                .reach(state, state.mouse, self.mouse_jump, 'T')
                .into_iter()
                .filter(|&to| !self.cats.is_empty() || to != state.mouse)
                .map(|to| (to, self.after_mouse(state, to)))
                .chain(WAYS.into_iter().filter_map(|way| self.push(state, way)))
                .collect(),
        }
    }

    /// Each state that can be reached, with the indices of those that follow it. The start is the first.
    fn explore(&self) -> (Vec<State>, Vec<Vec<usize>>) {
        let mut states = vec![self.start.clone()];
        let mut known = HashMap::from([(self.start.clone(), 0)]);
        let mut children = Vec::new();
        while let Some(state) = states.get(children.len()) {
            let nexts = self.moves(state);
            let index = |next: State| {
                *known.entry(next).or_insert_with_key(|next| {
                    states.push(next.clone());
                    states.len() - 1
                })
            };
            children.push(nexts.into_values().map(index).collect());
        }
        (states, children)
    }

    /// Each state that a side can force, with no clock.
    pub fn wins(&self) -> HashMap<State, Win> {
        let (states, children) = self.explore();
        let mut wins = Vec::from_iter(states.iter().map(|state| Some((self.result(state)?, 0))));
        for plies in 1.. {
            let decide = |index: usize| {
                let mover = states[index].is_mouse_to_move;
                let mut winners = children[index]
                    .iter()
                    .map(|&child| wins[child].map(|(winner, _)| winner));
                let winner = if winners.clone().any(|winner| winner == Some(mover)) {
                    Some(mover)
                } else {
                    winners.all(|winner| winner.is_some()).then_some(!mover)
                };
                Some((winner?, plies))
            };
            let next = Vec::from_iter(
                (0..states.len()).map(|index| wins[index].or_else(|| decide(index))),
            );
            if next == wins {
                break;
            }
            wins = next;
        }
        states
            .into_iter()
            .zip(wins)
            .filter_map(|(state, win)| Some((state, win?)))
            .collect()
    }

    /// The fewest moves to a win with no cat about.
    fn moves_alone(&self, state: &State) -> usize {
        let alone = |state: State| State {
            cats: vec![None],
            is_mouse_to_move: true,
            ..state
        };
        let mut seen = HashSet::new();
        let mut queue = VecDeque::from([(alone(state.clone()), 0)]);
        while let Some((state, moves)) = queue.pop_front() {
            if self.result(&state) == Some(true) {
                return moves;
            } else if seen.insert(state.clone()) {
                queue.extend(
                    self.moves(&state)
                        .into_values()
                        .map(|next| (alone(next), moves + 1)),
                );
            }
        }
        usize::MAX
    }

    /// The difficulty, the decisions and the plans of a level that can be won, by listing every way.
    pub fn measures(&self) -> Option<(f64, u32, usize)> {
        let ((states, children), wins) = (self.explore(), self.wins());
        let result = |index: usize| self.result(&states[index]);
        let turns = |index: usize| {
            let replied = children[index]
                .iter()
                .map(|&child| match children[child][..] {
                    [reply] if !states[child].is_mouse_to_move => reply,
                    _ => child,
                });
            Vec::from_iter(replied.filter(|&end| result(end) != Some(false)))
        };
        let is_walk = |a: usize, b: usize| {
            let (from, to) = (states[a].mouse, states[b].mouse);
            (from.0 - to.0).abs() + (from.1 - to.1).abs() == 1
                && State {
                    mouse: to,
                    ..states[a].clone()
                } == states[b]
                && turns(b).contains(&a)
        };
        // A scene is named by the least index in it.
        const WON: usize = usize::MAX;
        let mut scene = Vec::from_iter(
            (0..states.len()).map(|index| if result(index).is_some() { WON } else { index }),
        );
        let all = (0..states.len()).filter(|&a| states[a].is_mouse_to_move);
        let steps = Vec::from_iter(all.flat_map(|a| turns(a).into_iter().map(move |b| (a, b))));
        let walks = Vec::from_iter(steps.iter().filter(|&&(a, b)| is_walk(a, b)));
        while walks.iter().any(|&&(a, b)| scene[a] != scene[b]) {
            walks
                .iter()
                .for_each(|&&(a, b)| scene[a] = scene[a].min(scene[b]));
        }
        let mut ways_out = HashMap::<usize, HashSet<usize>>::new();
        for &(a, b) in steps.iter().filter(|&&(a, b)| scene[a] != scene[b]) {
            ways_out.entry(scene[a]).or_default().insert(scene[b]);
        }

        wins.get(&states[0]).filter(|win| win.0)?;
        let mut rated = HashMap::from([(WON, (0.0_f64, 0))]);
        for decisions in 1.. {
            if rated.contains_key(&scene[0]) {
                break;
            }
            let nearer = rated.clone();
            for (&here, ways) in ways_out
                .iter()
                .filter(|(here, _)| !nearer.contains_key(here))
            {
                let good = Vec::from_iter(ways.iter().filter_map(|to| Some(nearer.get(to)?.0)));
                if let Some(least) = good.iter().copied().reduce(f64::min) {
                    rated.insert(
                        here,
                        (
                            (ways.len() as f64 / good.len() as f64).log2() + least,
                            decisions,
                        ),
                    );
                }
            }
        }

        let left = |index: usize| {
            wins.get(&states[index])
                .filter(|win| win.0)
                .map(|win| win.1)
        };
        let mut ways = HashSet::from([(0, vec![scene[0]])]);
        while ways.iter().any(|(end, _)| result(*end).is_none()) {
            let extended = ways.iter().flat_map(|(end, plan)| {
                let onward = turns(*end)
                    .into_iter()
                    .filter(|&next| left(next).is_some() && left(next) < left(*end));
                onward.map(|next| {
                    let mut plan = [&plan[..], &[scene[next]]].concat();
                    plan.dedup();
                    (next, plan)
                })
            });
            ways = extended.collect();
        }
        let plans = HashSet::<_>::from_iter(ways.into_iter().map(|(_, plan)| plan));
        let (difficulty, decisions) = rated[&scene[0]];
        Some((difficulty, decisions, plans.len()))
    }

    /// Of the start, if the mouse can force a win.
    pub fn surprises(&self) -> Option<u32> {
        if self.cats.is_empty() {
            return None;
        }
        let (states, children) = self.explore();
        let is_safe = |index: usize| {
            [index]
                .iter()
                .chain(&children[index])
                .all(|&end| self.result(&states[end]) != Some(false))
        };
        let mut known = HashMap::new();
        let mut distance = |state: &State| {
            *known
                .entry(State {
                    cats: Vec::new(),
                    is_mouse_to_move: true,
                    ..state.clone()
                })
                .or_insert_with(|| self.moves_alone(state))
        };
        let distances = Vec::from_iter(
            (0..states.len()).map(|index| is_safe(index).then(|| distance(&states[index]))),
        );
        let mut needs = Vec::from_iter(
            states
                .iter()
                .map(|state| (self.result(state) == Some(true)).then_some(0)),
        );
        loop {
            let need = |index: usize| {
                let children = children[index].iter().copied();
                if states[index].is_mouse_to_move {
                    let nearest = children.clone().filter_map(|child| distances[child]).min();
                    children
                        .filter_map(|child| {
                            Some(
                                needs[child]?
                                    + u32::from(nearest.is_none() || distances[child] != nearest),
                            )
                        })
                        .min()
                } else {
                    children
                        .map(|child| needs[child])
                        .collect::<Option<Vec<_>>>()?
                        .into_iter()
                        .max()
                }
            };
            let next = Vec::from_iter((0..states.len()).map(|index| need(index).or(needs[index])));
            if next == needs {
                return needs[0];
            }
            needs = next;
        }
    }
}
