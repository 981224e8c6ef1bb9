//! A random maze, drawn in a random notation or picture style, reads back.

use std::io::Cursor;

use image::imageops::FilterType;
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::base::grid::{Cell, CellSet, Size};
use crate::board::{Board, Piece, Square};
use crate::design::generator::{Request, generate};
use crate::games::level::Level;
use crate::{Kind, Puzzle};

/// A maze of rooms inside a wall, with its ends in two rooms or at two doors.
fn maze(rng: &mut ChaCha8Rng, has_doors: bool) -> Board {
    let inner = Size::new(
        2 * rng.random_range(5..14) + 1,
        2 * rng.random_range(5..14) + 1,
    );
    let request = Request {
        size: inner,
        count: 1,
        seed: rng.random(),
        loops: rng.random(),
        ..Request::new(Kind::Maze)
    };
    let carved = generate(&request, &Default::default(), |_| {})
        .unwrap()
        .entries(&request)
        .remove(0)
        .puzzle;
    let size = Size::new(inner.rows + 2, inner.cols + 2);
    let is_wall = |cell: Cell| {
        let within = Cell::new(cell.row.wrapping_sub(1), cell.col.wrapping_sub(1));
        !inner.contains(within) || carved.board().unwrap().walls.contains(within)
    };
    let mut board = Board::with_walls(CellSet::from_fn(size, is_wall));
    let inset = u16::from(!has_doors);
    for (piece, row) in [
        (Piece::Mouse, inset),
        (Piece::Cheese, size.rows - 1 - inset),
    ] {
        let cell = Cell::new(row, 2 * rng.random_range(0..size.cols / 2) + 1);
        board.walls.set(cell, false);
        board.put(piece, cell);
    }
    board
}

#[track_caller]
fn assert_reads_as(input: &[u8], board: Board, style: &str) {
    let read = crate::read(input, &Default::default()).map(|pack| pack.entries[0].puzzle.clone());
    let rows = |puzzle: Puzzle| puzzle.board().unwrap().rows();
    assert_eq!(
        read.map(rows).map_err(|error| error.to_string()),
        Ok(rows(Level::on(board).into())),
        "{style}"
    );
}

#[test]
fn any_symbols_read_back() {
    let rng = &mut ChaCha8Rng::seed_from_u64(11);
    for _ in 0..400 {
        let has_doors = rng.random();
        let board = maze(rng, has_doors);
        let wall = *[
            "#", "X", "*", "█", "%", "@", "W", "Z", "1", "0", "🧱", "⬛", "▓", "&",
        ]
        .choose(rng)
        .unwrap();
        let floors: &[_] = match wall {
            "1" => &["0"],
            "0" => &["1"],
            "🧱" | "⬛" => &["⬜", "🌿"],
            _ => &[" ", ".", "-", "_", "o", "░"],
        };
        let floor = *floors.choose(rng).unwrap();
        let is_marked = !has_doors || ["0", "1"].contains(&wall) || rng.random();
        let [start, goal] = if is_marked {
            *[["S", "E"], ["s", "g"], ["A", "B"], ["🐭", "🧀"]]
                .choose(rng)
                .unwrap()
        } else {
            [floor; 2]
        };
        let (between, repeats) = *[("", 1), ("", 1), (" ", 1), (",", 1), ("\t", 1), ("", 2)]
            .choose(rng)
            .unwrap();
        let symbol = |cell| match board.square(cell) {
            Square::Wall => wall,
            Square::Floor => floor,
            Square::Piece(Piece::Mouse) => start,
            Square::Piece(_) => goal,
        };
        let repeats = if ["0", "1"].contains(&wall) {
            1
        } else {
            repeats
        };
        let row = |row| {
            Vec::from_iter(
                (0..board.size().cols).map(|col| symbol(Cell::new(row, col)).repeat(repeats)),
            )
            .join(between)
        };
        let title = ["", "Maze 3\n", "Level one\n\n"]
            .choose(rng)
            .unwrap()
            .to_string();
        let text = (0..board.size().rows).fold(title, |text, index| {
            text + row(index).trim_end_matches(' ') + "\n"
        });
        assert_reads_as(text.as_bytes(), board, &text);
    }
}

#[test]
fn any_drawing_of_rooms_reads_back() {
    let rng = &mut ChaCha8Rng::seed_from_u64(12);
    for _ in 0..100 {
        let (board, width, is_boxed) = (maze(rng, true), rng.random_range(1..=4), rng.random());
        let is_wall = |cell: Option<Cell>| cell.is_some_and(|cell| board.walls.contains(cell));
        let part = |cell: Cell| match (cell.row % 2, cell.col % 2, board.walls.contains(cell)) {
            (0, 0, _) if is_boxed => {
                let arms = crate::base::grid::Direction::ALL
                    .iter()
                    .rev()
                    .map(|&direction| is_wall(board.size().step(cell, direction)));
                let index = arms.fold(0, |index, arm| 2 * index + usize::from(arm));
                " ╶╷┌╴─┐┬╵└│├┘┴┤┼".chars().nth(index).unwrap().to_string()
            }
            (0, 0, _) => "+".into(),
            (_, 1, false) => " ".repeat(width),
            (_, 1, true) => if is_boxed { "─" } else { "-" }.repeat(width),
            (_, _, true) => if is_boxed { "│" } else { "|" }.into(),
            _ => " ".into(),
        };
        let row = |row| {
            String::from_iter((0..board.size().cols).map(|col| part(Cell::new(row, col)))) + "\n"
        };
        let text: String = (0..board.size().rows).map(row).collect();
        assert_reads_as(text.as_bytes(), board, &text);
    }
}

#[test]
fn any_picture_reads_back() {
    let rng = &mut ChaCha8Rng::seed_from_u64(13);
    for case in 0..120 {
        let (has_doors, room) = (rng.random_bool(0.7), rng.random_range(7..18));
        let (board, wall) = (
            maze(rng, has_doors),
            if rng.random() {
                room
            } else {
                rng.random_range(2..=room / 3)
            },
        );
        let margin = *[0, 0, 13, 31].choose(rng).unwrap();
        let (white, black, clear) = (Rgba([255; 4]), Rgba([0, 0, 0, 255]), Rgba([0; 4]));
        let styles = [
            [black, white],
            [black, white],
            [Rgba([20, 30, 140, 255]), Rgba([250, 245, 225, 255])],
            [black, clear],
            [white, black],
        ];
        // Light blocks on dark are the same picture as dark blocks on light.
        let [ink, paper] = *styles[..4 + usize::from(wall < room)].choose(rng).unwrap();
        let is_uneven = wall < room && rng.random();
        let mut cells_along = |count: u16| {
            let widths = (0..count).flat_map(|index| {
                vec![
                    Some(index);
                    if index % 2 == 0 {
                        wall
                    } else {
                        room + usize::from(is_uneven && rng.random())
                    }
                ]
            });
            [vec![None; margin], widths.collect(), vec![None; margin]].concat()
        };
        let (rows, cols) = (
            cells_along(board.size().rows),
            cells_along(board.size().cols),
        );
        let mut picture = DynamicImage::from(RgbaImage::from_fn(
            cols.len() as u32,
            rows.len() as u32,
            |x, y| {
                match rows[y as usize]
                    .zip(cols[x as usize])
                    .map(|(row, col)| board.square(Cell::new(row, col)))
                {
                    Some(Square::Wall) => ink,
                    Some(Square::Piece(piece)) if !has_doors => Rgba(if piece == Piece::Mouse {
                        [0, 190, 0, 255]
                    } else {
                        [230, 0, 0, 255]
                    }),
                    // A faint watermark.
                    _ if paper == white && (x + 2 * y) % 90 < 12 => Rgba([232, 232, 232, 255]),
                    _ => paper,
                }
            },
        ));
        let scale: f32 = *[1.0, 1.0, 0.83, 1.37].choose(rng).unwrap();
        picture = picture.resize_exact(
            (cols.len() as f32 * scale) as u32,
            (rows.len() as f32 * scale) as u32,
            FilterType::Triangle,
        );
        let format = if paper != clear && rng.random() {
            ImageFormat::Jpeg
        } else {
            ImageFormat::Png
        };
        let mut bytes = Cursor::new(Vec::new());
        if format == ImageFormat::Jpeg {
            picture.into_rgb8().into()
        } else {
            picture
        }
        .write_to(&mut bytes, format)
        .unwrap();
        let style = format!(
            "{case}: wall {wall}, room {room}, margin {margin}, {ink:?} on {paper:?}, × {scale}, {format:?}"
        );
        assert_reads_as(bytes.get_ref(), board, &style);
    }
}
