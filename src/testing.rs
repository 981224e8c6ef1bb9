//! Random puzzles for the property tests.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::RngSeed;

use crate::base::control::Control;
use crate::base::grid::{Cell, CellSet, Direction, Size};
use crate::board::parts::{Mind, Part, Tile};
use crate::board::{Board, Cat, MOST_CATS, Piece, Square};
use crate::games::level::Level;
use crate::games::maps::{Change, HardnessMap, Map, Query, ValueMap};
use crate::pack::lesson::{Comment, Lesson, MARKS, ROOT};
use crate::solver::game::Move;
use crate::solver::table::{Extent, Table};
use crate::{Chase, Entry, Maze, Numbers, Overshoot, Puzzle};

/// So many cases, the same on every run.
pub fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1728),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Walls of any density, and three different floor cells in any order.
fn ground(rows: u16, cols: u16) -> impl Strategy<Value = (CellSet, Vec<Cell>)> {
    let sizes = (1..=rows, 1..=cols).prop_map(|(rows, cols)| Size::new(rows, cols));
    (
        sizes.prop_filter("room for three pieces", |size| size.area() >= 3),
        0.0..0.45,
    )
        .prop_flat_map(|(size, density)| {
            let places = subsequence(Vec::from_iter(size.cells()), 3).prop_shuffle();
            (vec(prop::bool::weighted(density), size.area()), places).prop_map(
                move |(is_wall, places)| {
                    let walls = size
                        .cells()
                        .zip(is_wall)
                        .filter(|(cell, is_wall)| *is_wall && !places.contains(cell));
                    (
                        CellSet::from_cells(size, walls.map(|(cell, _)| cell)),
                        places,
                    )
                },
            )
        })
}

pub fn chase(rows: u16, cols: u16) -> impl Strategy<Value = Chase> {
    let jump = || prop_oneof![4 => 1..=3_u16, 1 => 4..=20_u16];
    let turn_limit = prop_oneof![4 => Just(1000_u16), 1 => 1..=12_u16];
    (ground(rows, cols), jump(), jump(), turn_limit).prop_map(
        |((walls, places), cat_jump, mouse_jump, turn_limit)| {
            let mut board = Board::with_walls(walls);
            Piece::ALL
                .into_iter()
                .zip(places)
                .for_each(|(piece, cell)| board.put(piece, cell));
            Chase::new(&board.rows(), cat_jump, mouse_jump)
                .unwrap()
                .with_turn_limit(turn_limit)
                .unwrap()
        },
    )
}

/// A finished chase with any of the parts, minds and cheeses.
pub fn general_chase(longest_side: u16) -> impl Strategy<Value = Chase> {
    let parts = vec(
        (
            select(Vec::from_iter(Part::all())),
            any::<Index>(),
            any::<Index>(),
        ),
        0..14,
    );
    let cat = || (select(&Mind::ALL[..]), 1..=3_u16, any::<Index>());
    let cats =
        prop_oneof![2 => vec(cat(), 1), 2 => vec(cat(), 2..=3), 1 => vec(cat(), 4..=MOST_CATS)];
    let cheeses = vec(any::<Index>(), 0..3);
    (
        chase(longest_side, longest_side),
        parts,
        cats,
        cheeses,
        any::<bool>(),
    )
        .prop_map(|(chase, parts, cats, cheeses, needs_all)| {
            let mut board = chase.level.board.clone();
            let size = board.size();
            let cell = |index: Index| size.cell_at(index.index(size.area()));
            board.cats[0].mind = cats[0].0;
            let others = cats[1..].iter().filter(|(mind, ..)| *mind != Mind::Clever);
            for &(mind, jump, at) in others {
                if board.square(cell(at)) == Square::Floor {
                    board.cats.push(Cat {
                        at: Some(cell(at)),
                        mind,
                        jump,
                    });
                }
            }
            for at in cheeses.into_iter().map(cell) {
                if !board.walls.contains(at) && board.has_room_for(Piece::Cheese, at) {
                    board.add_piece(Piece::Cheese, at);
                }
            }
            for (part, at, other) in parts {
                match board.next_tile(part) {
                    None => {
                        _ = board
                            .edges
                            .insert(*at.get(&Vec::from_iter(size.edges())), part)
                    }
                    Some(_) if part == Part::Arrow => {
                        board.lay(cell(at), Tile::arrow(*other.get(&Direction::ALL)))
                    }
                    Some(tile) => [at, other]
                        .into_iter()
                        .for_each(|at| board.lay(cell(at), tile)),
                }
            }
            // A level is finished only with a crate for each plate, and two crates make positions enough.
            board.crates = board.crates.iter().copied().take(2).collect();
            let plates = Vec::from_iter(board.cells_with(Tile::marked('P').unwrap()));
            for &spare in plates.iter().skip(board.crates.len()) {
                board.lift(spare);
            }
            let laid = board.clone();
            board
                .tiles
                .retain(|_, tile| tile.part != Part::Tunnel || laid.cells_with(*tile).count() == 2);
            Chase {
                level: chase.level.with_board(board),
            }
            .with_all_cheeses(needs_all)
        })
}

/// A finished maze with any of the parts, jumps and cheeses.
pub fn general_maze(longest_side: u16) -> impl Strategy<Value = Puzzle> {
    general_chase(longest_side).prop_map(|chase| {
        let board = Board {
            cats: Vec::new(),
            ..chase.level.board.clone()
        };
        Puzzle::from(chase).with_board(board)
    })
}

/// A finished chase or maze with parts.
pub fn general(longest_side: u16) -> impl Strategy<Value = Puzzle> {
    prop_oneof![3 => general_chase(longest_side).prop_map_into(), 1 => general_maze(longest_side)]
}

/// An open board with up to three crates among plates, pits and ice, and at most one cat.
pub fn with_crates() -> impl Strategy<Value = Puzzle> {
    let cells = Just(Vec::from_iter(Size::new(4, 4).cells())).prop_shuffle();
    let tiles = vec(select(&['O', 'O', '~', '~', '~', '.'][..]), 3);
    let cat = prop::option::of(select(&Mind::ALL[..]));
    (cells, 1..=3_usize, 0..=2_usize, tiles, cat).prop_map(|(cells, crates, plates, tiles, cat)| {
        // Crates stand inside, where they can be pushed every way.
        let is_inside = |cell: &Cell| (1..3).contains(&cell.row) && (1..3).contains(&cell.col);
        let mut board = Board::empty(Size::new(4, 4));
        let crates = if cat.is_some() { crates.min(2) } else { crates };
        board.crates = cells
            .iter()
            .copied()
            .filter(is_inside)
            .take(crates)
            .collect();
        let mut free = Vec::from_iter(
            cells
                .into_iter()
                .filter(|cell| !board.crates.contains(cell)),
        );
        board.mouse = free.pop();
        board.cats.extend(cat.map(|mind| Cat {
            at: free.pop(),
            mind,
            jump: 1,
        }));
        if plates != 1 {
            board.add_piece(Piece::Cheese, free.remove(0));
        }
        let marks = std::iter::repeat_n('P', plates.min(crates)).chain(tiles);
        board.tiles.extend(
            free.into_iter()
                .zip(marks)
                .filter_map(|(cell, mark)| Some((cell, Tile::marked(mark)?))),
        );
        Level::on(board).into()
    })
}

/// A maze with up to two cheeses, whose mouse is sometimes in the corner, whatever is there.
pub fn maze(longest_side: u16) -> impl Strategy<Value = Maze> {
    (
        ground(longest_side, longest_side),
        0..=2_usize,
        any::<bool>(),
    )
        .prop_map(|((walls, places), cheeses, in_corner)| {
            let cheeses = CellSet::from_cells(walls.size(), places[1..][..cheeses].iter().copied());
            let mouse = Some(if in_corner {
                Cell::default()
            } else {
                places[0]
            });
            Maze {
                level: Level::on(Board {
                    cheeses,
                    mouse,
                    ..Board::with_walls(walls)
                }),
            }
        })
}

pub fn numbers(most_cards: usize) -> impl Strategy<Value = Numbers> {
    let classic = (1..=most_cards as u16).prop_map(|highest| Vec::from_iter(1..=highest));
    let pool = prop_oneof![
        classic,
        vec(1..=5_u16, 1..=most_cards),
        vec(1..=40_u16, 1..=most_cards)
    ];
    (pool, 0.0..1.1, any::<bool>(), prop::bool::weighted(0.2)).prop_map(
        |(pool, share, passing_wins, reuse)| {
            let target = (f64::from(pool.iter().sum::<u16>()) * share) as u16;
            let overshoot = if passing_wins {
                Overshoot::Wins
            } else {
                Overshoot::Loses
            };
            Numbers::new(&pool, target)
                .unwrap()
                .with_overshoot(overshoot)
                .with_reuse(reuse)
        },
    )
}

/// A small puzzle of any game, which can be solved.
pub fn puzzle() -> impl Strategy<Value = Puzzle> {
    prop_oneof![
        chase(7, 7).prop_map_into(),
        general(4),
        maze(9).prop_map_into(),
        numbers(9).prop_map_into()
    ]
}

/// Any tree, with any comments. Its moves are seldom legal.
pub fn lesson() -> impl Strategy<Value = Lesson> {
    let comment = || {
        prop_oneof![
            Just(String::new()),
            r"[a{}\\ ()\n]{0,8}",
            vec(any::<char>(), 0..8).prop_map(String::from_iter)
        ]
    };
    let play = prop_oneof![
        any::<u16>().prop_map(Move::Pick),
        any::<(u16, u16)>().prop_map(|(row, col)| Move::To(Cell::new(row, col)))
    ];
    (
        comment(),
        vec(
            (any::<prop::sample::Index>(), play, 0..12_usize, comment()),
            0..20,
        ),
    )
        .prop_map(|(first, moves)| {
            let (mut lesson, mut nodes) = (Lesson::default(), vec![ROOT]);
            lesson[ROOT].comment = Comment::new(&first);
            for (parent, play, mark, comment) in moves {
                let node = lesson.play(*parent.get(&nodes), play);
                (lesson[node].mark, lesson[node].comment) =
                    (MARKS.get(mark).unwrap_or(&""), Comment::new(&comment));
                nodes.push(node);
            }
            lesson
        })
}

/// Puzzles with any text as their titles and notes, and some with lessons.
pub fn pack() -> impl Strategy<Value = Vec<Entry>> {
    let text = || vec(any::<char>(), 0..12).prop_map(String::from_iter);
    vec(
        (
            text(),
            text(),
            puzzle(),
            prop::option::weighted(0.3, lesson()),
        )
            .prop_map(|(title, notes, puzzle, lesson)| Entry {
                notes,
                lesson: lesson.unwrap_or_default().into(),
                ..Entry::new(title, puzzle)
            }),
        1..5,
    )
}

/// The start of a puzzle that is written in any notation.
pub fn solved(text: &str) -> crate::Position {
    read(text)[0].puzzle.solve().unwrap()
}

/// The whole table of some rules.
pub fn table<T: Table>(rules: T::Rules) -> T {
    T::solve(rules.into(), Extent::Whole, &Control::default()).unwrap()
}

/// Waits for another thread. The deadline is no measure of speed: it turns a hang into a failure.
#[track_caller]
pub fn eventually(mut is_done: impl FnMut() -> bool) {
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(300);
    while !is_done() {
        assert!(std::time::Instant::now() < deadline, "it never happened");
        std::thread::sleep(std::time::Duration::from_micros(200));
    }
}

/// The puzzles of some text or a picture.
pub fn read(input: impl AsRef<[u8]>) -> Vec<Entry> {
    crate::read(input, &Default::default()).unwrap().entries
}

pub fn read_file(path: impl AsRef<std::path::Path>) -> Vec<Entry> {
    read(std::fs::read(path).unwrap())
}

/// The saved text of some puzzles.
pub fn write(entries: &[Entry]) -> String {
    crate::write(&crate::Pack::new(entries))
}

fn map(puzzle: &Puzzle, query: Query) -> Map {
    puzzle
        .setup()
        .map(query, None, &Control::default(), &|_| {})
        .unwrap()
}

pub fn value_map(puzzle: &Puzzle, change: Change) -> ValueMap {
    map(puzzle, Query::Values(change)).values().unwrap().clone()
}

pub fn hardness_map(puzzle: &Puzzle, change: Change) -> HardnessMap {
    let Map::Hardness(map) = map(puzzle, Query::Hardness(change)) else {
        panic!("another kind of map")
    };
    map
}
