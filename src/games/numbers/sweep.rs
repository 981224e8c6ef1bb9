//! Answers a yes-or-no question about every subset of the cards, 64 subsets a word.
//!
//! A position is the set of cards taken, a bit for each, the smallest card lowest:
//!
//! ```text
//!    31                                    12 11         6 5          0
//!   ┌────────────────────────────────────────┬────────────┬────────────┐
//!   │                  page                  │    word    │    bit     │
//!   └────────────────────────────────────────┴────────────┴────────────┘
//! ```
//!
//! A set bit in the table says that the player to move *fails* to get what the question asks for
//! them, which is so when no card leads to a position that the opponent fails in. Taking a card
//! leads to another page, another word of the page or another bit of the word, always with more
//! cards taken, so the sweep runs from the fullest subsets to the empty one.
//!
//! Only pages that are below the target, and that take equal cards in order, exist at all. That is
//! what makes small targets and repeated cards cheap. The pages with equally many cards are a *level*,
//! and each level needs only the one before, so the fuller ones can be dropped as the sweep goes.

use std::array;

use multiversion::multiversion;
use rayon::prelude::*;

use super::rules::{Numbers, available};
use crate::base::control::Cancelled;
use crate::solver::game::{Side, Value};

/// Cards that choose a bit, and cards that choose a word.
const BIT_CARDS: usize = 6;
pub const PAGE_SHIFT: usize = 2 * BIT_CARDS;
/// For each card that chooses a bit, the bits in which it is not taken yet.
const WITHOUT_CARD: [u64; BIT_CARDS] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];
/// Pages swept between two looks at the cancel flag.
const BATCH: usize = 8192;
/// Fewer pages than this are not worth waking another thread for.
const PAGES_PER_THREAD: usize = 512;

/// A vector register's worth of words.
pub const LANES: usize = 4;

/// One word for each of `N` questions.
type Word<const N: usize> = [u64; N];
type Page<const N: usize> = [Word<N>; 64];

/// The subsets of a word, by how their sum stands to what is left of the target.
#[derive(Clone, Copy, Default)]
struct Standing {
    below: u64,
    exact: u64,
    above: u64,
}

/// Where each subset is in the table.
pub struct Layout {
    page_cards: Vec<u16>,
    /// Each page's cards and what they leave of the target, the pages with the most cards first.
    pages: Vec<(u32, i32)>,
    /// A page's place in its level, by its cards.
    places: Vec<u32>,
    /// For each word of a page, the sum of its cards.
    word_sums: Vec<i32>,
    /// The words of a page by their count of cards, the most first.
    word_levels: Vec<Vec<u8>>,
    /// The sum of the cards that choose a bit or a word.
    sum_in_page: i32,
    /// By one more than what is left of the target.
    standings: Vec<Standing>,
}

impl Layout {
    pub fn new(game: &Numbers) -> Self {
        let cards =
            |from: usize, to: usize| &game.pool[from.min(game.pool.len())..to.min(game.pool.len())];
        let page_cards = cards(PAGE_SHIFT, usize::MAX).to_vec();

        let mut pages = vec![(0_u32, i32::from(game.target))];
        for (index, &card) in page_cards.iter().enumerate() {
            let repeats = index > 0 && page_cards[index - 1] == card;
            for page in 0..pages.len() {
                let (taken, left) = pages[page];
                if left > card.into() && (!repeats || taken >> (index - 1) & 1 == 1) {
                    pages.push((taken | 1 << index, left - i32::from(card)));
                }
            }
        }
        pages.sort_by_key(|(taken, _)| taken.count_zeros());
        let mut places = vec![0; 1 << page_cards.len()];
        for level in levels(&pages) {
            for (place, &(taken, _)) in (0..).zip(level) {
                places[taken as usize] = place;
            }
        }

        let word_sums = subset_sums(cards(BIT_CARDS, PAGE_SHIFT));
        let mut word_levels = vec![Vec::new(); BIT_CARDS + 1];
        for word in 0..word_sums.len() as u8 {
            word_levels[BIT_CARDS - word.count_ones() as usize].push(word);
        }

        let bit_sums = subset_sums(cards(0, BIT_CARDS));
        let standing = |left: i32| {
            let bits = |order| {
                (0..).zip(&bit_sums).fold(0, |bits, (bit, sum)| {
                    bits | u64::from(sum.cmp(&left) == order) << bit
                })
            };
            use std::cmp::Ordering::{Equal, Greater, Less};
            Standing {
                below: bits(Less),
                exact: bits(Equal),
                above: bits(Greater),
            }
        };
        let standings = (-1..=bit_sums[bit_sums.len() - 1] + 1)
            .map(standing)
            .collect();
        Self {
            page_cards,
            pages,
            places,
            word_sums,
            word_levels,
            sum_in_page: cards(0, PAGE_SHIFT).iter().copied().map(i32::from).sum(),
            standings,
        }
    }

    pub fn bytes_per_question(&self) -> usize {
        self.pages.len() * size_of::<Page<1>>()
    }

    #[inline(always)]
    fn standing(&self, left: i32) -> Standing {
        self.standings[((left + 1).max(0) as usize).min(self.standings.len() - 1)]
    }

    /// Finds, for every position and each of the `bars`, whether the first player gets that
    /// outcome or a better one. Only the levels with up to `kept` cards are kept.
    pub fn answer<const N: usize>(
        &self,
        game: &Numbers,
        bars: [Value; N],
        kept: u32,
        report: impl Fn(usize, usize) -> Result<(), Cancelled>,
    ) -> Result<Answers, Cancelled> {
        let finished = Finished::new(game, bars);
        let mut answers = Answers {
            lanes: N,
            levels: vec![Vec::new(); self.page_cards.len() + 2],
        };
        let (mut done, mut spare) = (0, Vec::new());
        for level in levels(&self.pages) {
            let cards = level[0].0.count_ones();
            let mut words = std::mem::take(&mut spare);
            words.resize(level.len() * 64 * N, 0);
            let fuller: &[Page<N>] = answers.levels[cards as usize + 1]
                .as_chunks::<N>()
                .0
                .as_chunks()
                .0;
            let table: &mut [Page<N>] = words.as_chunks_mut::<N>().0.as_chunks_mut().0;
            for (pages, batch) in table.chunks_mut(BATCH).zip(level.chunks(BATCH)) {
                report(done, self.pages.len())?;
                let sweep = |(page, &(taken, left)): (&mut Page<N>, _)| {
                    sweep_page(page, taken, left, fuller, self, &finished)
                };
                if batch.len() < 2 * PAGES_PER_THREAD {
                    pages.iter_mut().zip(batch).for_each(sweep);
                } else {
                    pages
                        .par_iter_mut()
                        .zip(batch)
                        .with_min_len(PAGES_PER_THREAD)
                        .for_each(sweep);
                }
                done += batch.len();
            }
            if cards >= kept {
                // Memory that has been touched is far quicker to fill than fresh memory.
                spare = std::mem::take(&mut answers.levels[cards as usize + 1]);
            }
            answers.levels[cards as usize] = words;
        }
        Ok(answers)
    }
}

fn levels(pages: &[(u32, i32)]) -> impl Iterator<Item = &[(u32, i32)]> {
    pages.chunk_by(|a, b| a.0.count_ones() == b.0.count_ones())
}

fn subset_sums(cards: &[u16]) -> Vec<i32> {
    cards.iter().fold(vec![0], |sums, &card| {
        sums.iter()
            .copied()
            .chain(sums.iter().map(|sum| sum + i32::from(card)))
            .collect()
    })
}

/// A finished sweep.
pub struct Answers {
    lanes: usize,
    /// By the count of cards that choose a page.
    levels: Vec<Vec<u64>>,
}

impl Answers {
    /// How many of the bars the first player reaches from a position in which the game goes on.
    pub fn yeses(&self, layout: &Layout, taken: u32) -> usize {
        let word = layout.places[taken as usize >> PAGE_SHIFT] as usize * 64
            + (taken as usize >> BIT_CARDS) % 64;
        let failures = self.levels[(taken >> PAGE_SHIFT).count_ones() as usize]
            [word * self.lanes..][..self.lanes]
            .iter()
            .filter(|&word| word >> (taken % 64) & 1 == 1)
            .count();
        if Side::after(taken.count_ones()) == Side::First {
            self.lanes - failures
        } else {
            failures
        }
    }
}

/// The table's bits for games that are over, by the count of cards taken outside the word: one word
/// for landing on the target and one for passing it.
struct Finished<const N: usize>(Vec<[Word<N>; 2]>);

impl<const N: usize> Finished<N> {
    fn new(game: &Numbers, bars: [Value; N]) -> Self {
        let mut with_count = [0_u64; BIT_CARDS + 1];
        (0..64_u32).for_each(|bit| with_count[bit.count_ones() as usize] |= 1 << bit);
        let fails = |plies: u32, exact: bool, bar: Value| {
            let next = Side::after(plies);
            let outcome = Value::Wins(game.winner(next.other(), exact), plies);
            (outcome.merit(Side::First) >= bar.merit(Side::First)) != (next == Side::First)
        };
        let word = |outside: u32, exact| {
            bars.map(|bar| {
                let counts = (outside..).zip(with_count);
                let failing = counts.filter(|&(plies, _)| fails(plies, exact, bar));
                failing.map(|(_, bits)| bits).sum()
            })
        };
        let most_outside = game.pool.len().saturating_sub(BIT_CARDS) as u32;
        Self(
            (0..=most_outside)
                .map(|outside| [word(outside, true), word(outside, false)])
                .collect(),
        )
    }

    #[inline(always)]
    fn word(&self, outside: u32, standing: Standing) -> Word<N> {
        let [exact, above] = &self.0[outside as usize];
        array::from_fn(|lane| exact[lane] & standing.exact | above[lane] & standing.above)
    }
}

#[inline(always)]
fn or<const N: usize>(a: Word<N>, b: Word<N>) -> Word<N> {
    array::from_fn(|lane| a[lane] | b[lane])
}

/// Fills the `page`, whose cards are `taken` and leave `left` of the target.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn sweep_page<const N: usize>(
    page: &mut Page<N>,
    taken: u32,
    left: i32,
    fuller: &[Page<N>],
    layout: &Layout,
    finished: &Finished<N>,
) {
    let count = |word: usize| taken.count_ones() + word.count_ones();

    // Where a card of another page succeeds.
    let mut succeeds: Page<N> = [[0; N]; 64];
    *page = succeeds;
    for index in available(&layout.page_cards, taken) {
        let left = left - i32::from(layout.page_cards[index]);
        if left > 0 {
            let next = &fuller[layout.places[(taken | 1 << index) as usize] as usize];
            succeeds
                .as_flattened_mut()
                .iter_mut()
                .zip(next.as_flattened())
                .for_each(|(word, next)| *word |= next);
            continue;
        }
        for (word, sum) in layout.word_sums.iter().enumerate() {
            succeeds[word] = or(
                succeeds[word],
                finished.word(count(word) + 1, layout.standing(left - sum)),
            );
        }
        if left < 0 {
            break; // larger cards pass the target just the same
        }
    }

    // A game that is over has its answer. Most pages are too far from the target to hold one.
    let mut over: Page<N> = [[0; N]; 64];
    if left <= layout.sum_in_page {
        for (word, sum) in layout.word_sums.iter().enumerate() {
            let standing = layout.standing(left - sum);
            over[word] = finished.word(count(word), standing);
            succeeds[word] = or(succeeds[word], [!standing.below; N]);
        }
    }

    // Words with equally many cards do not depend on each other, so they can share a register.
    for words in layout
        .word_levels
        .iter()
        .flat_map(|level| level.chunks(LANES / N))
    {
        let (mut finished, mut candidates) = ([0; LANES], [0; LANES]);
        let word_in = |slot: usize| usize::from(words[slot.min(words.len() - 1)]) % 64;
        for slot in 0..LANES / N {
            let word = word_in(slot);
            // A card that is already taken leads to this very word, which is still zero.
            let succeeds =
                (0..BIT_CARDS).fold(succeeds[word], |any, card| or(any, page[word | 1 << card]));
            candidates.as_chunks_mut().0[slot] = array::from_fn::<_, N, _>(|lane| !succeeds[lane]);
            finished.as_chunks_mut().0[slot] = over[word];
        }
        let fails = settle_words(finished, candidates);
        for slot in 0..LANES / N {
            page[word_in(slot)] = fails.as_chunks().0[slot];
        }
    }
}

/// Finds which of the `candidates` fail, given the finished games in the same word. Each round gets
/// the subsets with one card fewer right.
#[inline(always)]
fn settle_words(finished: Word<LANES>, candidates: Word<LANES>) -> Word<LANES> {
    let mut fails = or(finished, candidates);
    // In most words, every subset has a card that succeeds elsewhere.
    for _ in 0..if candidates == [0; LANES] {
        0
    } else {
        BIT_CARDS
    } {
        let mut succeeds = [0; LANES];
        for (card, without) in WITHOUT_CARD.into_iter().enumerate() {
            succeeds = or(succeeds, fails.map(|fails| fails >> (1 << card) & without));
        }
        fails = array::from_fn(|lane| finished[lane] | candidates[lane] & !succeeds[lane]);
    }
    fails
}
