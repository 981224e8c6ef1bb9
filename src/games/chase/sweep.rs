//! Backward induction on 4096 positions at a time.
//!
//! A set of positions is a matrix of blocks, one for each pair of [tiles](super::tiling):
//!
//! ```text
//!                    the cat's tile              a block is 64 words
//!                    0     1     2
//!                 ┌─────┬─────┬─────┐            word 0    0110…0010     a word for each cat cell,
//!   the mouse's 0 │     │  ■ ─┼─────┼──────▶     word 1    0111…0000     a bit for each mouse cell
//!   tile          ├─────┼─────┼─────┤              :
//!               1 │     │     │     │            word 63   0000…1110
//! ```
//!
//! Call a set of positions *good* for the mouse. With the mouse to move, a position is good if any
//! move keeps it so: an OR of shifted words. With the cat to move, every move must: an AND of
//! neighbouring words. Applying the two in turn does all the work, twice:
//!
//! 1. From the positions with the mouse on the cheese, the good set grows. What joins it in round
//!    `r` is won by the mouse in `r` of its moves.
//! 2. From every position that is not yet lost, the good set shrinks. What leaves it in round `r`
//!    is won by the cat in `r` of its moves.
//!
//! What neither pass decides is a blockade. The passes do not depend on each other, so when only the
//! opening is wanted they take turns, the likelier winner first, until that is decided. Only blocks
//! next to a change are looked at again, which keeps long corridors cheap.

use multiversion::multiversion;
use smallvec::{SmallVec, smallvec};

use super::positions::{Block, Positions};
use super::rules::{Arena, State};
use super::tiling::{Hop, Jumps, PerTile, Tiling};
use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Cell, ones};
use crate::base::limits;
use crate::solver::game::Side;
use crate::solver::rules::Rules;
use crate::solver::table::Extent;

/// For each mouse tile, a set of cat tiles.
type BlockSet = PerTile<u64>;

/// What is known of the positions in which one side is to move.
struct Half {
    good: Positions,
    undecided: Positions,
    /// The round that decided each position, from zero, in binary: a set for each binary digit.
    round_digits: Vec<Positions>,
    /// The blocks that still hold an undecided position.
    unfinished: BlockSet,
    /// The blocks whose good set changed in this side's latest step.
    changed: BlockSet,
}

/// How far the search for one side's wins has come.
struct Pass {
    round: u32,
    is_done: bool,
    /// The blocks that the loser's latest step changed.
    changed: BlockSet,
}

pub struct Sweep {
    pub tiling: Tiling,
    /// By the side to move.
    halves: [Half; 2],
    /// The most moves that any win of the mouse takes.
    longest_mouse_win: u32,
}

impl Sweep {
    pub fn solve(arena: &Arena, extent: Extent, control: &Control) -> Result<Self, Cancelled> {
        let tiling = Tiling::new(&arena.walls);
        let jumps = [Side::First, Side::Second].map(|side| tiling.jumps(arena.rules.jump(side)));
        let at_the_end = Half::at_the_end(&tiling, arena);
        let halves = [at_the_end.copy(), at_the_end];
        let mut sweep = Self {
            tiling,
            halves,
            longest_mouse_win: 0,
        };
        let mut wanted: SmallVec<[State; 32]> = smallvec![arena.start()];
        if extent == Extent::Opening {
            let mut want = |mouse| {
                let (cat, mover) = (arena.cat, Side::Second);
                wanted.push(State { mouse, cat, mover })
            };
            want(arena.mouse);
            arena
                .walls
                .for_each_in_reach(arena.mouse, arena.rules.mouse_jump, want);
        }
        // Every position that best play passes is decided sooner than the one it starts from.
        let mut has_enough = |sweep: &Self| {
            while wanted.last().is_some_and(|&state| sweep.is_decided(state)) {
                wanted.pop();
            }
            wanted.is_empty() && matches!(extent, Extent::Start | Extent::Opening)
        };

        let all_blocks: BlockSet =
            smallvec![u64::MAX >> (64 - sweep.tiling.len()); sweep.tiling.len()];
        let mut passes = [all_blocks.clone(), all_blocks].map(|changed| Pass {
            round: 0,
            is_done: false,
            changed,
        });
        passes[Side::Second as usize].is_done = extent == Extent::FirstWins;
        let (mut winner, mut rounds) = match extent {
            Extent::Start | Extent::Opening => favourite(arena),
            Extent::Whole | Extent::Starts(_) | Extent::FirstWins => (Side::First, u32::MAX),
        };
        // The undecided positions are good in the cat's pass, and not in the mouse's.
        let mut is_set_for = Side::First;
        while passes.iter().any(|pass| !pass.is_done) && !has_enough(&sweep) {
            let pass = &mut passes[winner as usize];
            if !pass.is_done {
                if std::mem::replace(&mut is_set_for, winner) != winner {
                    sweep.halves.iter_mut().for_each(Half::flip_undecided);
                }
                sweep.run(winner, pass, rounds, &jumps, &mut has_enough, control)?;
            }
            (winner, rounds) = (winner.other(), rounds.saturating_add(rounds / 2));
        }
        sweep.longest_mouse_win = passes[Side::First as usize].round;
        Ok(sweep)
    }

    /// Goes on finding `winner`'s wins, until the pass has had so many rounds.
    fn run(
        &mut self,
        winner: Side,
        pass: &mut Pass,
        rounds: u32,
        jumps: &[Jumps; 2],
        mut has_enough: impl FnMut(&Self) -> bool,
        control: &Control,
    ) -> Result<(), Cancelled> {
        // No clock lets a longer win count, and this bounds the digits at 15.
        const MOST_ROUNDS: u32 = (limits::TURN_LIMIT.max as u32).div_ceil(2);
        let loser = winner.other() as usize;
        self.halves[loser].changed.copy_from_slice(&pass.changed);
        while !pass.is_done && pass.round < rounds && !has_enough(self) {
            let mut has_changed = |mover: Side| {
                let [mouse, cat] = &mut self.halves;
                let (half, replies) = if mover == Side::First {
                    (mouse, cat)
                } else {
                    (cat, mouse)
                };
                step(
                    half,
                    replies,
                    mover,
                    &jumps[mover as usize],
                    pass.round,
                    control,
                )
            };
            let has_won_more = has_changed(winner)?;
            pass.is_done =
                !has_won_more || !has_changed(winner.other())? || pass.round + 1 == MOST_ROUNDS;
            pass.round += u32::from(has_won_more);
        }
        pass.changed.copy_from_slice(&self.halves[loser].changed);
        Ok(())
    }

    /// One if a set holds the position, and zero if not.
    #[inline(always)]
    fn probe(&self, state: State) -> impl Fn(&Positions) -> u64 + use<> {
        let (mouse_tile, bit) = self.tiling.locate(state.mouse);
        let (cat_tile, word) = self.tiling.locate(state.cat);
        let index = (mouse_tile * self.tiling.len() + cat_tile) * 64 + word;
        move |set| set.word(index) >> bit & 1
    }

    fn is_decided(&self, state: State) -> bool {
        self.probe(state)(&self.halves[state.mover as usize].undecided) == 0
    }

    /// Who forces a win from a position in which the game goes on, and in how many plies.
    #[inline(always)]
    pub fn win(&self, state: State) -> Option<(Side, u32)> {
        let (holds, half) = (self.probe(state), &self.halves[state.mover as usize]);
        if holds(&half.undecided) == 1 {
            return None;
        }
        let winner = if holds(&half.good) == 1 {
            Side::First
        } else {
            Side::Second
        };
        let round = half
            .round_digits
            .iter()
            .rev()
            .fold(0, |round, digit| round << 1 | holds(digit)) as u32;
        Some((
            winner,
            2 * round + if state.mover == winner { 1 } else { 2 },
        ))
    }

    pub fn longest_mouse_win(&self) -> u32 {
        self.longest_mouse_win
    }

    /// The positions that the mouse, to move, wins in exactly this many moves, which must be two
    /// or more: round zero has no digits to tell it from the games that are over.
    pub fn mouse_wins_in(&self, moves: u32) -> impl Iterator<Item = State> {
        let (half, tiles) = (&self.halves[Side::First as usize], self.tiling.len());
        (0..tiles * tiles * 64).flat_map(move |index| {
            let (block, word) = (index / 64, index % 64);
            let mice = half.round_digits.iter().enumerate().fold(
                half.good.block(block)[word],
                |mice, (place, digit)| {
                    mice & if (moves - 1) >> place & 1 == 1 {
                        digit.block(block)[word]
                    } else {
                        !digit.block(block)[word]
                    }
                },
            );
            ones(mice).map(move |bit| State {
                mouse: self.tiling.cell(block / tiles, bit),
                cat: self.tiling.cell(block % tiles, word),
                mover: Side::First,
            })
        })
    }
}

/// Who would get to the cheese first on an open board, and about how many rounds that win takes with walls.
fn favourite(arena: &Arena) -> (Side, u32) {
    let moves = |from: Cell, jump: u16| {
        u32::from(
            from.row.abs_diff(arena.cheese.row).div_ceil(jump)
                + from.col.abs_diff(arena.cheese.col).div_ceil(jump),
        )
    };
    let (mouse, cat) = (
        moves(arena.mouse, arena.rules.mouse_jump),
        moves(arena.cat, arena.rules.cat_jump),
    );
    let side = if mouse <= cat {
        Side::First
    } else {
        Side::Second
    };
    (side, mouse.min(cat) * 5 / 4 + 3)
}

impl Half {
    /// Before any round.
    fn copy(&self) -> Self {
        let tiles = self.changed.len();
        let (mut good, mut undecided) = (Positions::new(tiles, 64), Positions::new(tiles, 0));
        for block in 0..tiles * tiles {
            (*good.block_mut(block), *undecided.block_mut(block)) =
                (*self.good.block(block), *self.undecided.block(block));
        }
        Self {
            good,
            undecided,
            round_digits: Vec::new(),
            unfinished: self.unfinished.clone(),
            changed: self.changed.clone(),
        }
    }

    fn flip_undecided(&mut self) {
        for block in 0..self.changed.len().pow(2) {
            for (good, undecided) in self
                .good
                .block_mut(block)
                .iter_mut()
                .zip(self.undecided.block(block))
            {
                *good ^= undecided;
            }
        }
    }

    /// Only the games that are over are decided. Those with the mouse on the cheese are good.
    fn at_the_end(tiling: &Tiling, arena: &Arena) -> Self {
        let tiles = tiling.len();
        let (cheese_tile, cheese_bit) = tiling.locate(arena.cheese);
        let cheese_in = |tile: usize| u64::from(tile == cheese_tile) << cheese_bit;
        let (mut good, mut undecided) = (Positions::new(tiles, 64), Positions::new(tiles, 0));
        for block in 0..tiles * tiles {
            let (mouse_tile, cat_tile) = (block / tiles, block % tiles);
            let (good, undecided) = (good.block_mut(block), undecided.block_mut(block));
            let (cheese, cats) = (
                cheese_in(mouse_tile),
                tiling.floor[cat_tile] & !cheese_in(cat_tile),
            );
            let (mice, is_one_tile) = (
                tiling.floor[mouse_tile] & !cheese,
                u64::from(mouse_tile == cat_tile),
            );
            for cat in ones(cats) {
                (good[cat], undecided[cat]) = (cheese, mice & !(is_one_tile << cat));
            }
        }
        let unfinished = smallvec![u64::MAX >> (64 - tiles); tiles];
        Self {
            good,
            undecided,
            round_digits: Vec::new(),
            unfinished,
            changed: smallvec![0; tiles],
        }
    }

    /// Takes in a block's new good set. Returns whether that decided anything, and whether
    /// anything in the block is left to decide.
    #[inline(always)]
    fn settle(&mut self, block: usize, mut next: Block, round: u32) -> (bool, bool) {
        let (good, undecided) = (self.good.block_mut(block), self.undecided.block_mut(block));
        let (mut any_fresh, mut any_left) = (0, 0);
        for ((fresh, good), undecided) in next.iter_mut().zip(good).zip(undecided) {
            *fresh = (*fresh ^ *good) & *undecided;
            *good ^= *fresh;
            *undecided ^= *fresh;
            any_fresh |= *fresh;
            any_left |= *undecided;
        }
        if any_fresh != 0 {
            for place in ones(round.into()) {
                let digit = self.round_digits[place].block_mut(block);
                digit
                    .iter_mut()
                    .zip(&next)
                    .for_each(|(digit, fresh)| *digit |= fresh);
            }
        }
        (any_fresh != 0, any_left != 0)
    }
}

/// One ply backwards: updates `half` from the `replies` that its moves lead to. Returns whether
/// anything changed.
#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512dq+avx512vl+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn step(
    half: &mut Half,
    replies: &Half,
    mover: Side,
    jumps: &Jumps,
    round: u32,
    control: &Control,
) -> Result<bool, Cancelled> {
    let tiles = half.changed.len();
    if round >> half.round_digits.len() != 0 {
        half.round_digits.push(Positions::new(tiles, 0));
    }
    for mouse_tile in 0..tiles {
        control.check()?;
        let stale = match mover {
            Side::First => ones(jumps.tiles_near(mouse_tile))
                .fold(0, |stale, tile| stale | replies.changed[tile]),
            Side::Second => ones(replies.changed[mouse_tile])
                .fold(0, |stale, tile| stale | jumps.tiles_near(tile)),
        };
        half.changed[mouse_tile] = 0;
        for cat_tile in ones(stale & half.unfinished[mouse_tile]) {
            let block = mouse_tile * tiles + cat_tile;
            let mut next = *replies.good.block(block); // staying
            for (part, words) in next.as_chunks_mut().0.iter_mut().enumerate() {
                *words = match mover {
                    Side::First => any_mouse_move(*words, jumps.hops_from(mouse_tile), |hop| {
                        replies
                            .good
                            .window(hop.into_tile * tiles + cat_tile, (part * PART) as isize)
                    }),
                    Side::Second => {
                        every_cat_move(*words, jumps.hops_from(cat_tile), part, |hop| {
                            replies.good.window(
                                mouse_tile * tiles + hop.into_tile,
                                (part * PART) as isize + hop.offset,
                            )
                        })
                    }
                };
            }
            let (changed, unfinished) = half.settle(block, next, round);
            half.changed[mouse_tile] |= u64::from(changed) << cat_tile;
            half.unfinished[mouse_tile] &= !(u64::from(!unfinished) << cat_tile);
        }
    }
    let left: u32 = half
        .unfinished
        .iter()
        .map(|blocks| blocks.count_ones())
        .sum();
    control.report(tiles * tiles - left as usize, tiles * tiles)?;
    Ok(half.changed.iter().any(|&blocks| blocks != 0))
}

/// The words of a block that are worked on together: as many as stay in vector registers.
const PART: usize = 32;
type Part = [u64; PART];

#[inline(always)]
fn any_mouse_move<'a>(mut good: Part, hops: &[Hop], landing: impl Fn(&Hop) -> &'a Part) -> Part {
    for hop in hops {
        let (landing, shift) = (landing(hop), hop.offset.unsigned_abs());
        if hop.offset > 0 {
            (0..PART).for_each(|cat| good[cat] |= landing[cat] >> shift & hop.from);
        } else {
            (0..PART).for_each(|cat| good[cat] |= landing[cat] << shift & hop.from);
        }
    }
    good
}

#[inline(always)]
fn every_cat_move<'a>(
    mut good: Part,
    hops: &[Hop],
    part: usize,
    landing: impl Fn(&Hop) -> &'a Part,
) -> Part {
    for hop in hops {
        let (landing, from) = (landing(hop), hop.from >> (part * PART));
        for row in 0..PART / 8 {
            let barred = &BARRED[usize::from((from >> (row * 8)) as u8)];
            (0..8).for_each(|col| good[row * 8 + col] &= landing[row * 8 + col] | barred[col]);
        }
    }
    good
}

/// For a row of eight cells, a word of ones for each cell that is not in it: a cat that cannot make
/// a jump takes nothing away from the good set.
static BARRED: [[u64; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        table[index / 8][index % 8] = (((index / 8) >> (index % 8) & 1) as u64).wrapping_sub(1);
        index += 1;
    }
    table
};
