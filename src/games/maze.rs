//! The search for a plain maze: only walls, and a mouse that takes single steps to any cheese.
//!
//! Such a maze may have millions of cells, so it has a breadth-first search of its own. [`rules`] and [`table`] show
//! that to the rest of Pounce, and [`maps`] answers for its walls and ends with a few more searches.

pub mod maps;
#[cfg(test)]
pub mod reference;
mod rules;
pub mod surprises;
mod table;

pub use rules::Course;
pub use table::MazeTable;

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solver::table::Table;
    use crate::testing;

    proptest! {
        #![proptest_config(testing::cases(60))]

        #[test]
        fn every_distance_matches_the_reference(maze in testing::maze(70)) {
            let expected = reference::solve(&maze.rows());
            let table: MazeTable = testing::table(maze.level.course().unwrap());
            for cell in maze.level.board.size().cells() {
                prop_assert_eq!(table.value(cell, 0).plies(), expected[usize::from(cell.row)][usize::from(cell.col)]);
            }
        }
    }
}
