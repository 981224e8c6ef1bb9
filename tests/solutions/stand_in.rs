//! A solution of the maze as a command. Its argument says how it misbehaves.

use std::io::Read;
use std::process::Command;

fn reaches(grid: &mut [Vec<u8>], row: usize, col: usize, steps: &[(isize, isize)]) -> bool {
    match grid.get_mut(row).and_then(|cells| cells.get_mut(col)).map(std::mem::take) {
        Some(9) => true,
        Some(1) => steps.iter().any(|&(down, right)| reaches(grid, row.wrapping_add_signed(down), col.wrapping_add_signed(right), steps)),
        _ => false,
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut grid: Vec<Vec<u8>> = text.lines().map(|line| line.split(' ').map(|cell| cell.parse().unwrap()).collect()).collect();
    let mut steps = &[(0, 1), (1, 0), (0, -1), (-1, 0)][..];
    match arguments[1].as_str() {
        "two-ways" => steps = &steps[..2],
        "crash" => assert!(grid.len() < 2, "one row only"),
        "flood" => loop {
            println!("{:>4000}", "noise");
        },
        // It leaves a child that holds a lock on a file, and never answers.
        "parent" => drop(Command::new(&arguments[0]).args(["child", &arguments[2]]).status()),
        "child" => {
            let file = std::fs::File::create(&arguments[2]).unwrap();
            file.lock().unwrap();
            loop {
                std::thread::park();
            }
        }
        _ => println!("false is only a remark"),
    }
    println!("{}", if reaches(&mut grid, 0, 0, steps) { "TRUE" } else { "0" });
}
