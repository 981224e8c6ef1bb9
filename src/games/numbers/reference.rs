//! A plain number-game solver that shares no code with the real one. Tests and benchmarks compare
//! the two. It is minimax with a memo.

/// Whether the player to move wins, and in how many plies. `None` if the numbers run out.
pub type Outcome = Option<(bool, u16)>;

pub struct Reference {
    pool: Vec<u32>,
    target: u32,
    passing_wins: bool,
    reuse: bool,
    memo: Vec<Option<Outcome>>,
}

impl Reference {
    pub fn new(pool: &[u16], target: u16, passing_wins: bool, reuse: bool) -> Self {
        let positions = if reuse {
            usize::from(target) + 1
        } else {
            1 << pool.len()
        };
        let pool = pool.iter().map(|&card| card.into()).collect();
        Self {
            pool,
            target: target.into(),
            passing_wins,
            reuse,
            memo: vec![None; positions],
        }
    }

    /// The outcome of a game that is not over, with the cards in the bits of `taken` gone.
    pub fn solve(&mut self, taken: u32, total: u32) -> Outcome {
        let key = if self.reuse { total } else { taken } as usize;
        if let Some(outcome) = self.memo[key] {
            return outcome;
        }
        let rank = |outcome: Outcome| {
            outcome.map(|(wins, plies)| {
                (
                    wins,
                    if wins {
                        -i32::from(plies)
                    } else {
                        plies.into()
                    },
                )
            })
        };
        let mut best = None;
        for index in (0..self.pool.len())
            .rev()
            .filter(|index| taken >> index & 1 == 0)
        {
            let total = total + self.pool[index];
            let outcome = if total >= self.target {
                Some((self.passing_wins || total == self.target, 1))
            } else {
                let taken = if self.reuse { 0 } else { taken | 1 << index };
                self.solve(taken, total)
                    .map(|(wins, plies)| (!wins, plies + 1))
            };
            if rank(outcome) > rank(best) {
                best = outcome;
            }
            if best == Some((true, 1)) {
                break;
            }
        }
        self.memo[key] = Some(best);
        best
    }
}
