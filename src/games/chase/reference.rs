//! A plain chase solver that shares no code with the real one. Tests and benchmarks compare the two.
//!
//! It works backwards from the finished games, counting the moves of each position that have not
//! been refuted yet. Cells are numbered in reading order.

use std::collections::VecDeque;

pub const MOUSE: usize = 0;
pub const CAT: usize = 1;

pub struct Reference {
    cells: usize,
    /// The winner and the plies, with no clock.
    wins: Vec<Option<(u8, u16)>>,
}

impl Reference {
    pub fn solve(rows: &[String], cat_jump: usize, mouse_jump: usize) -> Self {
        let symbols = rows.concat().into_bytes();
        let cells = symbols.len();
        let floor = || (0..cells).filter(|&cell| symbols[cell] != b'#');
        let moves = [mouse_jump, cat_jump].map(|jump| {
            (0..cells)
                .map(|cell| moves(rows, cell, jump))
                .collect::<Vec<_>>()
        });
        let mut this = Self {
            cells,
            wins: vec![None; cells * cells * 2],
        };
        let mut unrefuted = vec![0; this.wins.len()];
        let mut decided = VecDeque::new();

        for at in floor().flat_map(|mouse| floor().map(move |cat| [mouse, cat])) {
            let cat_won = at[MOUSE] == at[CAT] || symbols[at[CAT]] == b'F';
            for mover in [MOUSE, CAT] {
                let index = this.index(at, mover);
                unrefuted[index] = moves[mover][at[mover]].len() as u8;
                if cat_won || symbols[at[MOUSE]] == b'F' {
                    this.wins[index] = Some((u8::from(cat_won), 0));
                    decided.push_back((at.map(|cell| cell as u16), mover as u8));
                }
            }
        }
        while let Some((at, mover)) = decided.pop_front() {
            let (at, moved) = (at.map(usize::from), usize::from(1 - mover));
            let (winner, plies) = this
                .win(at, 1 - moved)
                .expect("only decided positions are queued");
            for &from in &moves[moved][at[moved]] {
                let mut before = at;
                before[moved] = from;
                let index = this.index(before, moved);
                if this.wins[index].is_none() {
                    unrefuted[index] -= 1;
                    if winner == moved || unrefuted[index] == 0 {
                        this.wins[index] = Some((winner as u8, plies as u16 + 1));
                        decided.push_back((before.map(|cell| cell as u16), moved as u8));
                    }
                }
            }
        }
        this
    }

    /// The winner and the plies with the mouse and the cat `at` these cells; `None` for a blockade.
    pub fn win(&self, at: [usize; 2], mover: usize) -> Option<(usize, u32)> {
        self.wins[self.index(at, mover)].map(|(winner, plies)| (winner.into(), plies.into()))
    }

    fn index(&self, at: [usize; 2], mover: usize) -> usize {
        (at[MOUSE] * self.cells + at[CAT]) * 2 + mover
    }
}

/// The fewest surprises with which the mouse wins, straight from the definition.
pub fn surprises(rows: &[String], cat_jump: usize, mouse_jump: usize) -> Option<u32> {
    let symbols = rows.concat().into_bytes();
    let [mouse, cat, cheese] = b"MCF".map(|piece| {
        symbols
            .iter()
            .position(|&symbol| symbol == piece)
            .unwrap_or(0)
    });
    let cells = || (0..symbols.len()).filter(|&cell| symbols[cell] != b'#');
    let [runs, pounces] = [mouse_jump, cat_jump]
        .map(|jump| Vec::from_iter((0..symbols.len()).map(|cell| moves(rows, cell, jump))));
    let (mut away, mut queue) = (
        vec![usize::MAX; symbols.len()],
        VecDeque::from([(cheese, 0)]),
    );
    while let Some((cell, distance)) = queue.pop_front() {
        if away[cell] == usize::MAX {
            away[cell] = distance;
            queue.extend(runs[cell].iter().map(|&next| (next, distance + 1)));
        }
    }

    // Each pass lowers what a position is known to need, until nothing changes.
    let mut needs = vec![vec![None; symbols.len()]; symbols.len()];
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (m, c) in cells()
            .flat_map(|m| cells().map(move |c| (m, c)))
            .filter(|&(m, c)| m != c && m != cheese && c != cheese)
        {
            let safe = || {
                runs[m]
                    .iter()
                    .copied()
                    .filter(|to| *to == cheese || !pounces[c].contains(to))
            };
            let nearest = safe().map(|to| away[to]).min();
            let through = |to: usize| {
                let worst = pounces[c]
                    .iter()
                    .try_fold(0, |worst: u32, &reply| Some(worst.max(needs[to][reply]?)));
                if to == cheese {
                    Some(0)
                } else {
                    Some(worst? + u32::from(Some(away[to]) != nearest))
                }
            };
            let fewest = safe().filter_map(through).min();
            has_changed |= std::mem::replace(&mut needs[m][c], fewest) != fewest;
        }
    }
    needs[mouse][cat]
}

fn moves(rows: &[String], cell: usize, jump: usize) -> Vec<usize> {
    let width = rows[0].len();
    let mut moves = vec![cell];
    for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
        let (mut r, mut c) = (cell / width, cell % width);
        for _ in 0..jump {
            (r, c) = (r.wrapping_add_signed(down), c.wrapping_add_signed(right));
            if r >= rows.len() || c >= width || rows[r].as_bytes()[c] == b'#' {
                break;
            }
            moves.push(r * width + c);
        }
    }
    moves
}
