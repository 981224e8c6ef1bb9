//! Runs solution.rs on the puzzles that come on standard input. src/checker/language.rs has the protocol.
//!
//! The solution is the root of the crate, as on the site, so that its `crate::` paths work.

/// A solution's own items and imports take precedence over these, since they come in by a glob.
mod pounce_judge {
    pub struct Solution;
}

#[allow(unused_imports, reason = "a solution may use none of them")]
use {pounce_judge::*, std::collections::*};

include!("solution.rs");

mod pounce_harness {
    use super::Solution;

    #[cfg(canMouseWin)]
    fn answer(cat: i32, mouse: i32, rows: &[&str]) -> bool {
        Solution::can_mouse_win(rows.iter().map(|&row| row.into()).collect(), cat, mouse)
    }

    #[cfg(canIWin)]
    fn answer(highest: i32, target: i32, _: &[&str]) -> bool {
        Solution::can_i_win(highest, target)
    }

    #[cfg(canReachCheese)]
    fn answer(_: i32, _: i32, rows: &[&str]) -> bool {
        let cells = |row: &&str| row.bytes().map(|cell| i32::from(cell - b'0')).collect();
        Solution::can_reach_cheese(rows.iter().map(cells).collect())
    }

    fn serve() {
        let marker = std::env::args().next_back().unwrap_or_default();
        println!("\n{marker}ready");
        for line in std::io::stdin().lines().map_while(Result::ok) {
            let words: Vec<&str> = line.split_whitespace().collect();
            let number = |index: usize| words[index].parse().unwrap_or_default();
            println!("\n{marker}{}", answer(number(0), number(1), &words[3..]));
        }
    }

    pub fn run() {
        let thread = std::thread::Builder::new().stack_size(256 << 20);
        let served = thread.name("solution".into()).spawn(serve);
        if !served.is_ok_and(|thread| thread.join().is_ok()) {
            std::process::exit(1);
        }
    }
}

fn main() {
    pounce_harness::run();
}
