impl Solution {
    pub fn can_i_win(highest: i32, target: i32) -> bool {
        let mut known = vec![None; 1 << highest];
        highest * (highest + 1) / 2 >= target && Self::wins(highest, target, 0, &mut known)
    }

    fn wins(highest: i32, left: i32, taken: usize, known: &mut [Option<bool>]) -> bool {
        if let Some(answer) = known[taken] {
            return answer;
        }
        let answer = (1..=highest).rev().any(|card| {
            let bit = 1 << (card - 1);
            taken & bit == 0
                && (card >= left || !Self::wins(highest, left - card, taken | bit, known))
        });
        known[taken] = Some(answer);
        answer
    }
}
