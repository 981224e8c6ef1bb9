//! A plain maze solver that shares no code with the real one. Tests and benchmarks compare the two.

use std::collections::VecDeque;

/// The steps from each cell to the nearest `F`.
pub fn solve(rows: &[String]) -> Vec<Vec<Option<u32>>> {
    let mut steps = vec![vec![None; rows[0].len()]; rows.len()];
    let mut queue = VecDeque::new();
    for (r, row) in rows.iter().enumerate() {
        for (c, _) in row.match_indices('F') {
            steps[r][c] = Some(0);
            queue.push_back((r, c, 0));
        }
    }
    while let Some((r, c, so_far)) = queue.pop_front() {
        for (r, c) in [
            (r + 1, c),
            (r, c + 1),
            (r.wrapping_sub(1), c),
            (r, c.wrapping_sub(1)),
        ] {
            let is_floor = rows
                .get(r)
                .and_then(|row| row.as_bytes().get(c))
                .is_some_and(|&symbol| symbol != b'#');
            if is_floor && steps[r][c].is_none() {
                steps[r][c] = Some(so_far + 1);
                queue.push_back((r, c, so_far + 1));
            }
        }
    }
    steps
}
