//! How any board is played: with tiles, edges, several cheeses, and any number of cats.

use smallvec::SmallVec;

use super::plates::Plates;
use super::state::{Arrangement, GONE, NoCrates, State, shift};
use super::{Level, clockwork};
use crate::base::grid::{Cell, CellSet, Direction, Size, ones};
use crate::base::limits;
use crate::board::parts::{Mind, Part};
use crate::board::placing::{Beat, Crate, Hop, Placing};
use crate::board::terrain::{Place, Terrain};
use crate::board::{Board, Cat, MOST_CATS, Piece};
use crate::games::facts;
use crate::solver::game::{Ending, Game, Move, Side, Status};
use crate::solver::rules::Rules;

/// A finished chase, or with no cat a finished maze.
#[derive(Clone, Debug)]
pub struct LevelRules {
    pub terrain: Terrain,
    pub start: State,
    /// In reading order.
    pub cheeses: SmallVec<[Place; 8]>,
    pub needs_all: bool,
    pub mouse_jump: u16,
    /// Each cat's mind and jump.
    pub cats: SmallVec<[(Mind, u16); MOST_CATS]>,
    /// Without any, a key changes nothing, and is left out of the state.
    pub has_gates: bool,
    pub plates: Plates,
    pub turn_limit: Option<u16>,
}

/// What there is to see of the cats' reply.
pub enum Event<C> {
    Hop(Hop<Place>),
    /// The hops of one beat are over, and have left this state.
    Beat(State<C>),
}

impl LevelRules {
    /// The level must be finished.
    pub fn of(level: &Level) -> Self {
        let Level {
            ref board,
            mouse_jump,
            needs_all,
            turn_limit,
        } = *level;
        let terrain = Terrain::of(board);
        let place = |piece| board.find(piece).map_or(GONE, |cell| terrain.place(cell));
        let cheeses: SmallVec<_> = board
            .cheeses
            .iter()
            .map(|cell| terrain.place(cell))
            .collect();
        let mut rules = Self {
            plates: Plates::of(&terrain, &cheeses),
            start: State {
                crates: board
                    .crates
                    .iter()
                    .map(|&cell| terrain.place(cell))
                    .collect(),
                mouse: place(Piece::Mouse),
                cats: std::array::from_fn(|index| place(Piece::Cat(index))),
                cheeses: 0,
                turned: false,
                mover: Side::First,
            },
            cheeses,
            needs_all,
            mouse_jump,
            cats: board.cats.iter().map(|cat| (cat.mind, cat.jump)).collect(),
            has_gates: board.has_gates(),
            turn_limit: level.is_chase().then_some(turn_limit),
            terrain,
        };
        // A maze's mouse may start on a cheese.
        rules.start.cheeses = rules.after_eating(rules.all_cheeses(), rules.start.mouse);
        rules
    }

    /// The level that these are the rules of.
    pub fn level(&self) -> Level {
        let cell = |place| self.terrain[place].cell;
        let cat = |(&(mind, jump), place): (&(Mind, u16), Place)| Cat {
            at: Some(cell(place)),
            mind,
            jump,
        };
        let board = Board {
            mouse: Some(cell(self.start.mouse)),
            crates: self.start.crates.into_iter().map(cell).collect(),
            cats: self.cats.iter().zip(self.start.cats).map(cat).collect(),
            cheeses: CellSet::from_cells(
                self.terrain.size(),
                self.cheeses.iter().copied().map(cell),
            ),

            ..self.terrain.board()
        };
        let turn_limit = self.turn_limit.unwrap_or(limits::TURN_LIMIT.max);
        Level {
            board,
            mouse_jump: self.mouse_jump,
            needs_all: self.needs_all,
            turn_limit,
        }
        .tidied()
    }

    pub fn without_cats(&self) -> Self {
        Self {
            start: self.start.alone(),
            cats: SmallVec::new(),
            turn_limit: None,
            ..self.clone()
        }
    }

    #[inline]
    pub fn has_clever_cat(&self) -> bool {
        matches!(self.cats.first(), Some((Mind::Clever, _)))
    }

    fn all_cheeses(&self) -> u16 {
        ((1_u32 << self.cheeses.len()) - 1) as u16
    }

    /// Where the cheeses lie that are left in a state.
    pub fn cheeses_left<C>(&self, state: State<C>) -> impl Iterator<Item = Place> + use<'_, C> {
        ones(state.cheeses.into()).map(|index| self.cheeses[index])
    }

    /// The bit of the cheese in a place, if there is one.
    #[inline(always)]
    fn cheese_at(&self, place: Place) -> u16 {
        let index = self.cheeses.iter().position(|&cheese| cheese == place);
        index.map_or(0, |index| 1 << index)
    }

    #[inline(always)]
    fn after_eating(&self, cheeses: u16, place: Place) -> u16 {
        match self.cheese_at(place) {
            bit if bit == 0 || self.needs_all => cheeses & !bit,
            _ => 0,
        }
    }

    #[inline(always)]
    pub fn presses_key(&self, from: Place, to: Place) -> bool {
        self.has_gates && to != from && self.terrain[to].is(Part::Key)
    }

    #[inline(always)]
    pub fn ending(&self, state: State<impl Arrangement>) -> Option<Ending> {
        self.ending_unless_stuck(state)
            .or_else(|| self.stuck(state.crates.as_ref()))
    }

    #[inline(always)]
    pub fn ending_unless_stuck(&self, state: State<impl Arrangement>) -> Option<Ending> {
        let (mouse, crates) = (&self.terrain[state.mouse], state.crates.as_ref());
        if state.is_caught() {
            Some(Ending::Caught(mouse.cell))
        } else if self.has_clever_cat() && state.cheeses & self.cheese_at(state.cats[0]) != 0 {
            Some(Ending::Arrived(Side::Second))
        } else if mouse.is(Part::Pit) && !crates.contains(&state.mouse) {
            Some(Ending::Fell(mouse.cell))
        } else if self.plates.count == 0 {
            (state.cheeses == 0).then_some(Ending::Arrived(Side::First))
        } else {
            (state.cheeses == 0 && self.covers_every_plate(crates)).then_some(Ending::CratesPlaced)
        }
    }

    /// The ways that the mover may go, but for pushes. Two may end in one place. A clockwork cat has no choice, which stands
    /// here as a stay, and a mouse with no cat to wait for has no stay.
    #[inline(always)]
    pub fn for_each_hop(&self, state: State<impl Arrangement>, mut visit: impl FnMut(Hop<Place>)) {
        let (from, jump, piece) = match state.mover {
            Side::First => (state.mouse, self.mouse_jump, Piece::Mouse),
            Side::Second if self.has_clever_cat() => (state.cats[0], self.cats[0].1, Piece::CAT),
            Side::Second => (state.cats[0], 0, Piece::CAT),
        };
        let may_stay = !self.cats.is_empty();
        self.terrain.for_each_hop(
            from,
            jump,
            state.runner(piece),
            #[inline(always)]
            |hop| {
                if may_stay || hop.rest != from {
                    visit(hop);
                }
            },
        );
    }

    #[inline(always)]
    pub fn after_mouse<C: Copy>(&self, state: State<C>, to: Place) -> State<C> {
        State {
            crates: state.crates,
            mouse: to,
            cats: state.cats,
            cheeses: self.after_eating(state.cheeses, to),
            turned: state.turned != self.presses_key(state.mouse, to),
            mover: if self.cats.is_empty() {
                Side::First
            } else {
                Side::Second
            },
        }
    }

    /// The state after the mouse's move to a place, which may be a push.
    pub fn after_move(&self, state: State<impl Arrangement>, to: Place) -> State {
        let mut moved = self.after_mouse(state, to).owned();
        if let Some(push) = self.push_to(state, to) {
            shift(&mut moved.crates, push);
        }
        moved
    }

    /// The cats' whole reply, in which a clever cat makes the run `clever`.
    #[inline(always)]
    pub fn after_cats<C: Arrangement>(
        &self,
        mut state: State<C>,
        clever: Hop<Place>,
        mut watch: impl FnMut(Event<C>),
    ) -> State<C> {
        state.mover = Side::First;
        if clever.rest != clever.from {
            state.cats[0] = clever.rest;
            watch(Event::Hop(clever));
            self.end_beat(&mut state, self.presses_key(clever.from, clever.rest));
            watch(Event::Beat(state));
            if self.ending(state).is_some() {
                return state;
            }
        }
        for step in 0.. {
            let (mut has_moved, mut is_pressed, mut is_caught) = (false, false, false);
            for (index, &(mind, jump)) in (0..MOST_CATS).zip(&self.cats) {
                let from = state.cats[index];
                if mind != Mind::Clever
                    && step < jump
                    && from != GONE
                    && let Some(hop) = clockwork::step(
                        &self.terrain,
                        state.runner(Piece::Cat(index)),
                        from,
                        mind,
                        self.terrain[state.mouse].cell,
                    )
                {
                    state.cats[index] = hop.rest;
                    watch(Event::Hop(hop));
                    has_moved = true;
                    is_pressed |= self.presses_key(from, hop.rest);
                    is_caught |= hop.rest == state.mouse;
                }
            }
            if !has_moved {
                break;
            }
            self.end_beat(&mut state, is_pressed);
            watch(Event::Beat(state));
            if is_caught {
                break;
            }
        }
        state
    }

    /// The gates turn once however many keys are pressed, and of cats that meet the earliest stays.
    #[inline(always)]
    fn end_beat<C>(&self, state: &mut State<C>, is_key_pressed: bool) {
        state.turned ^= is_key_pressed;
        for later in 1..self.cats.len().min(MOST_CATS) {
            if state.cats[..later]
                .iter()
                .any(|&cat| cat == state.cats[later])
            {
                state.cats[later] = GONE;
            }
        }
    }

    /// The state once clockwork cats, if there are any, have replied to the mouse's move.
    #[inline(always)]
    pub fn after_clockwork<C: Arrangement>(&self, moved: State<C>) -> State<C> {
        if moved.mover == Side::First || self.ending(moved).is_some() {
            return moved;
        }
        self.after_cats(moved, Hop::straight(Piece::CAT, GONE, GONE), |_| {})
    }

    /// How far some stops are from a solution: a point for each that no move reaches, and for each that is left when the
    /// game ends. No cat may be clever.
    pub fn missteps(&self, stops: &[Cell]) -> usize {
        let (mut state, mut count) = (self.start, 0);
        for (done, &stop) in stops.iter().enumerate() {
            if self.ending(state).is_some() || !self.terrain.size().contains(stop) {
                return count + 1 + stops.len() - done;
            }
            let to = self.terrain.place(stop);
            let mut is_legal = self.push_to(state, to).is_some();
            self.for_each_hop(state, |hop| is_legal |= hop.rest == to);
            count += usize::from(!is_legal);
            state = self.after_clockwork(self.after_move(state, to));
        }
        let winner = self.ending(state).and_then(|ending| ending.winner());
        count + usize::from(winner != Some(Side::First))
    }

    /// The most direct of the hops that end in a move's cell.
    fn hop_of(&self, state: State, play: Move) -> Option<Hop<Place>> {
        let cell = |place| self.terrain[place].cell;
        let mut hops = SmallVec::<[Hop<Place>; 32]>::new();
        self.for_each_hop(state, |hop| hops.push(hop));
        hops.into_iter().min_by_key(|hop| {
            let is_elsewhere = Some(cell(hop.rest)) != play.cell();
            (
                is_elsewhere,
                hop.stop != hop.rest,
                cell(hop.from).steps_from(cell(hop.stop)),
            )
        })
    }

    /// `None` for a stay.
    fn in_cells(&self, hop: Hop<Place>) -> Option<Hop> {
        let [from, stop, rest] =
            [hop.from, hop.stop, hop.rest].map(|place| self.terrain[place].cell);
        (from != stop).then_some(Hop {
            piece: hop.piece,
            from,
            stop,
            rest,
        })
    }

    /// How many ways the cheeses and the gates can be while the game goes on.
    pub fn phases(&self) -> usize {
        let cheeses = if self.needs_all {
            usize::from(self.all_cheeses())
        } else {
            1
        };
        cheeses << u8::from(self.has_gates)
    }

    /// Which of the [phases](Self::phases) a state has. It must have a cheese left.
    #[inline(always)]
    pub fn phase<C>(&self, state: State<C>) -> usize {
        let cheeses = if self.needs_all {
            usize::from(state.cheeses) - 1
        } else {
            0
        };
        cheeses << u8::from(self.has_gates) | usize::from(self.has_gates && state.turned)
    }

    /// The start of a board with no crate, but in one of the [phases](Self::phases).
    pub fn start_in(&self, phase: usize) -> State<NoCrates> {
        State {
            cheeses: if self.needs_all {
                (phase >> u8::from(self.has_gates)) as u16 + 1
            } else {
                self.all_cheeses()
            },
            turned: self.has_gates && phase % 2 == 1,
            ..self.start.with_crates([])
        }
    }
}

impl Rules for LevelRules {
    type State = State;

    fn game(&self) -> &'static Game {
        if self.cats.is_empty() {
            &facts::MAZE_WITH_PARTS
        } else if self.has_clever_cat() {
            &facts::CHASE
        } else {
            &facts::CLOCKWORK
        }
    }

    fn start(&self) -> State {
        self.start
    }

    fn status(&self, state: State, _ply: u32) -> Status {
        let mut can_move = !self.cats.is_empty();
        if !can_move {
            self.for_each_hop(state, |_| can_move = true);
            self.for_each_push(state, |_| can_move = true);
        }
        let ending = self
            .ending(state)
            .or((!can_move).then_some(Ending::WalledIn));
        ending.map_or(Status::ToMove(state.mover), Status::Over)
    }

    fn turn_limit(&self) -> Option<u16> {
        self.turn_limit
    }

    fn for_each_move(&self, state: State, mut visit: impl FnMut(Move)) {
        let mut places = SmallVec::<[Place; 32]>::new();
        if state.mover == Side::Second && !self.has_clever_cat() {
            places.push(self.after_clockwork(state).cats[0]);
        } else {
            self.for_each_hop(state, |hop| {
                if !places.contains(&hop.rest) {
                    places.push(hop.rest);
                }
            });
        }
        if state.mover == Side::First {
            self.for_each_push(state, |push| places.push(push.from));
        }
        for place in places {
            visit(Move::To(self.terrain[place].cell));
        }
    }

    fn play(&self, state: State, play: Move) -> State {
        let to = self.terrain.place(play.cell().unwrap_or_default());
        match state.mover {
            Side::First => self.after_move(state, to),
            Side::Second if self.has_clever_cat() => {
                self.after_cats(state, Hop::straight(Piece::CAT, state.cats[0], to), |_| {})
            }
            Side::Second => self.after_clockwork(state),
        }
    }

    fn start_with(&self, piece: Piece, cell: Cell) -> State {
        let (mut start, place) = (self.start, self.terrain.place(cell));
        if let Piece::Cat(index) = piece {
            start.cats[index] = place;
        } else {
            start.mouse = place;
            start.cheeses = self.after_eating(self.all_cheeses(), place);
        }
        start
    }

    fn board_size(&self) -> Size {
        self.terrain.size()
    }

    fn placing(&self, state: State) -> Placing {
        let cell = |place| (place != GONE).then(|| self.terrain[place].cell);
        Placing {
            mouse: cell(state.mouse),
            cats: state.cats.map(cell),
            crates: self
                .terrain
                .crates(&state.crates)
                .map(|(place, is_sunk)| Crate {
                    cell: self.terrain[place].cell,
                    is_sunk,
                })
                .collect(),
            // The cheese that ends the game stays in the picture, unless there were more to eat or to do.
            eaten: if self.needs_all || self.plates.count > 0 {
                self.all_cheeses() & !state.cheeses
            } else {
                0
            },
            turned: state.turned,
        }
    }

    fn beats(&self, state: State, play: Move) -> Vec<Beat> {
        let to = self.terrain.place(play.cell().unwrap_or_default());
        if state.mover == Side::First
            && let Some(push) = self.push_to(state, to)
        {
            let hops = [Hop::straight(Piece::Mouse, state.mouse, to), push];
            return vec![Beat {
                hops: hops
                    .into_iter()
                    .filter_map(|hop| self.in_cells(hop))
                    .collect(),
                after: self.placing(self.after_move(state, to)),
            }];
        }
        let Some(hop) = self.hop_of(state, play) else {
            return Vec::new();
        };
        if state.mover == Side::First {
            return vec![Beat {
                hops: Vec::from_iter(self.in_cells(hop)),
                after: self.placing(self.after_mouse(state, hop.rest)),
            }];
        }
        let (mut beats, mut hops) = (Vec::new(), Vec::new());
        self.after_cats(state, hop, |event| match event {
            Event::Hop(hop) => hops.extend(self.in_cells(hop)),
            Event::Beat(after) => beats.push(Beat {
                hops: std::mem::take(&mut hops),
                after: self.placing(after),
            }),
        });
        beats
    }

    fn step(&self, state: State, direction: Direction) -> Option<Move> {
        let to = match self.push(state, direction) {
            Some(push) => push.from,
            None => {
                self.terrain
                    .step(state.mouse, direction, state.runner(Piece::Mouse))?
                    .rest
            }
        };
        Some(Move::To(self.terrain[to].cell))
    }
}
