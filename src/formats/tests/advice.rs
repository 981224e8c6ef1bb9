//! What the readers say of their guesses, and whether their advice works.

use std::io::Cursor;

use image::codecs::gif::GifEncoder;
use image::{Frame, ImageFormat, Rgba, RgbaImage};

use super::*;

fn said(input: impl AsRef<[u8]>) -> String {
    message(&first(input, &ReadOptions::default()))
}

fn any_grid() -> impl Strategy<Value = String> {
    let alphabets = [
        "01",
        "0001",
        "1110",
        "nnnuuuSE",
        "###...xSE",
        "1110000PEC",
        "0123456789ABCDEF",
    ];
    let grid = |(alphabet, rows, cols)| {
        prop::collection::vec(
            prop::string::string_regex(&format!("[{alphabet}]{{{cols}}}")).unwrap(),
            rows,
        )
    };
    let with_ends = |(mut rows, has_ends): (Vec<String>, bool)| {
        if has_ends {
            rows.iter_mut()
                .for_each(|row| *row = row.replace(['S', 'E'], &row[..1].replace(['S', 'E'], "n")));
            rows[0].replace_range(..1, "S");
            rows[2].replace_range(2..3, "E");
        }
        rows.join("\n")
    };
    (
        (
            prop::sample::select(alphabets.to_vec()),
            3..6_usize,
            3..6_usize,
        )
            .prop_flat_map(grid),
        any::<bool>(),
    )
        .prop_map(with_ends)
}

proptest! {
    #![proptest_config(testing::cases(2000))]

    #[test]
    fn advice_never_leads_back_to_the_same_message(text in any_grid()) {
        let mut options = ReadOptions { game: Some(Kind::Maze), ..ReadOptions::default() };
        let mut heard = Vec::new();
        while let Err(error) = first(&text, &options) {
            prop_assert!(!heard.contains(&error.to_string()), "{}", error);
            heard.push(error.to_string());
            match error.remedy() {
                Some(Remedy::Digits) => options.wall = Some("1".into()),
                Some(Remedy::Cheeses) => options.needs_all = Some(false),
                Some(Remedy::Ends { start, goal }) => {
                    options.start = options.start.or(start.then(Cell::default));
                    options.goal = options.goal.or(goal.then(|| Cell::new(2, 2)));
                }
                Some(Remedy::Symbols(marks)) => {
                    marks.iter().for_each(|mark| options.add_symbol(&format!("{mark}=floor")).unwrap());
                }
                _ => break,
            }
        }
    }
}

#[test]
fn digits_with_two_gaps_run_between_them_once_the_wall_is_named() {
    let text = "1 1 1 1\n0 0 1 1\n1 0 0 0\n1 1 1 1";
    assert!(said(text).contains("its ends and its wall are unknown"));
    let options = ReadOptions {
        wall: Some("1".into()),
        ..ReadOptions::default()
    };
    assert_eq!(rows(&first(text, &options).unwrap()), "#### M.## #..F ####");
}

#[test]
fn ends_that_are_given_settle_the_doubt_about_them() {
    let text = "maze = [[0,0,0],[1,1,0]], start = [0,0], goal = [2,1]";
    assert!(said(text).contains("column, then row"));
    let options = ReadOptions {
        start: Some(Cell::new(0, 0)),
        goal: Some(Cell::new(1, 2)),
        ..ReadOptions::default()
    };
    assert_eq!(message(&first(text, &options)), "");
}

#[test]
fn no_guess_is_silent() {
    let closed = |rooms: usize| {
        let rule = "+-".repeat(rooms) + "+\n";
        format!(
            "{rule}{}",
            format!("|{}|\n{rule}", " ".repeat(2 * rooms - 1)).repeat(rooms)
        )
    };
    for (text, words) in [
        ("[[1 1 ... 1 1]\n [0 0 ... 1 9]]", "shortened"),
        ("array([[1, 1],\n ...,\n [0, 9]])", "shortened"),
        ("1 1 ... 1 1\n0 0 ... 1 9", "shortened"),
        (
            "maze = [[0,0],[1,0]], start = [0,0], destination = [1,1]",
            "rolls until a wall",
        ),
        (
            r#"{"maze":[[0,0],[1,0]],"start":[0,0],"destination":[1,1]}"#,
            "rolls until a wall",
        ),
        (&closed(6), "from the bottom left to the centre"),
        ("%%%%%%\n%P ..%\n%%%%%%", "needs any or all"),
        ("B7D3\n9A6E\nC548", "no role for"),
        ("0,1,2,3,4\n1,1,0,0,0\n0,9,0,0,0", "read as labels"),
    ] {
        assert!(said(text).contains(words), "{text}: {}", said(text));
    }
    assert_eq!(said(closed(16)), "");
    let options = ReadOptions {
        wall: Some("1".into()),
        ..ReadOptions::default()
    };
    assert!(
        message(&first("111111\n1P0k01\n1000E1\n111111", &options))
            .contains("no role for 'k' (1 cell)")
    );
}

#[test]
fn an_animation_is_named() {
    let maze = image::open("tests/data/wild/thin-walls.png")
        .unwrap()
        .into_rgba8();
    let blank = RgbaImage::from_pixel(maze.width(), maze.height(), Rgba([255; 4]));
    let gif = |frames: &[&RgbaImage]| {
        let mut bytes = Vec::new();
        GifEncoder::new(&mut bytes)
            .encode_frames(frames.iter().map(|&frame| Frame::new(frame.clone())))
            .unwrap();
        bytes
    };
    assert_eq!(said(gif(&[&maze])), "");
    assert!(said(gif(&[&maze, &blank])).contains("only its first frame"));
    assert!(said(gif(&[&blank, &maze])).contains("an animation"));
}

#[test]
fn a_round_maze_is_not_asked_for_its_ends() {
    let rings = RgbaImage::from_fn(300, 300, |x, y| {
        let radius = (x as f32 - 150.0).hypot(y as f32 - 150.0) as u32;
        Rgba(if radius < 140 && radius % 20 < 3 {
            [0, 0, 0, 255]
        } else {
            [255; 4]
        })
    });
    let mut png = Cursor::new(Vec::new());
    rings.write_to(&mut png, ImageFormat::Png).unwrap();
    assert!(
        said(png.get_ref()).contains("no grid of"),
        "{}",
        said(png.get_ref())
    );
}

#[test]
fn truth_values_and_labelled_tables_are_read() {
    let digits = "1,1,1,1,1\n0,0,1,1,1\n1,0,0,0,0\n1,1,1,1,1";
    let words = digits.replace('1', "True").replace('0', "False");
    let listed = format!("[[{}]]", words.replace('\n', "],\n ["));
    let labelled = |table: &str| {
        let lines = table
            .lines()
            .enumerate()
            .map(|(index, line)| format!("\n{index},{line}"));
        format!(",0,1,2,3,4{}", String::from_iter(lines))
    };
    for (text, wall) in [
        (listed.replace(',', " "), None),
        (format!(r#"{{"maze": {}}}"#, listed.to_lowercase()), None),
        (listed, Some("true")),
        (words.to_uppercase(), None),
        (words.replace(',', " "), None),
        (labelled(&words), None),
        (labelled(digits), Some("1")),
        (labelled(digits).replacen('\n', "\n\n", 1), Some("1")),
        (labelled(digits).replace(",1", ",1.0"), Some("1")),
    ] {
        let options = ReadOptions {
            wall: wall.map(String::from),
            ..ReadOptions::default()
        };
        let found = first(&text, &options).expect(&text);
        assert_eq!(
            (rows(&found).as_str(), found.notes.len()),
            ("##### M.### #...F #####", 0),
            "{text}"
        );
    }
}

#[test]
fn labels_that_are_names_are_dropped_with_a_word() {
    for text in [
        ",a,b,c\n0,1,1,0\n1,0,1,0\n2,0,1,9",
        ",0,one,2\n0,1,1,0\n1,0,1,0\n2,0,1,9",
        ",left,middle,right\nr0,1,1,0\nr1,0,1,0\nr2,0,1,9",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,1,0\n\"2\",0,1,0\n\"3\",0,1,9",
    ] {
        let found = first(text, &ReadOptions::default()).expect(text);
        assert_eq!(
            (rows(&found).as_str(), found.entry.title.as_str()),
            ("M.# #.# #.F", ""),
            "{text}"
        );
        assert!(said(text).contains("read as labels"), "{text}");
    }
}

#[test]
fn an_svg_is_a_picture_that_loads_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let cover = folder.path().join("cover.svg");
    let svg = |shapes: &str| {
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 5 5">{shapes}</svg>"#)
    };
    fs::write(&cover, svg(r#"<rect x="-1" y="-1" width="5" height="5"/>"#)).unwrap();
    let walls = r#"<path d="M1 0H3V3M2 3H0V0M0 1H2M1 2H3" fill="none" stroke="black" stroke-width="0.1" stroke-linecap="square"/>"#;
    let link = format!(
        r#"<image x="-1" y="-1" width="5" height="5" href="{}"/>"#,
        cover.display()
    );
    for text in [svg(walls), svg(&format!("{walls}{link}"))] {
        let found = first(&text, &ReadOptions::default()).unwrap();
        assert_eq!(
            rows(&found),
            "#M##### #.....# #####.# #.....# #.##### #.....# #####F#"
        );
        assert_eq!(found.notes.is_empty(), !text.contains("<image"));
    }
    assert!(said("<svg><g></svg>").contains("the SVG cannot be read"));
}

/// The options that some flags stand for.
fn given(symbols: &str, change: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut options = ReadOptions::default();
    symbols
        .split_whitespace()
        .for_each(|symbol| options.add_symbol(symbol).unwrap());
    change(&mut options);
    options
}

#[test]
fn a_question_has_no_answer_until_it_is_settled() {
    let ball = "maze = [[0,0,0],[1,1,0]], start = [0,0], destination = [1,2]";
    for (text, options, plies) in [
        (ball, given("0=ice", |_| {}), Some(2)),
        (ball, given("0=floor", |_| {}), Some(3)),
        (
            "%%%%%%\n%.P .%\n%%%%%%",
            given("", |options| options.needs_all = Some(true)),
            Some(4),
        ),
        (
            "%%%%%%\n%.P .%\n%%%%%%",
            given("", |options| options.needs_all = Some(false)),
            Some(1),
        ),
        ("1 1 0\n0 1 1\n0 0 1", given("9=cheese", |_| {}), None),
        (
            "Diagonal moves count\n110\n019",
            given("", |options| options.game = Some(Kind::Maze)),
            Some(3),
        ),
        (
            "#######\n#S.<.E#\n#######",
            given("<=arrow-left", |_| {}),
            None,
        ),
        (
            "########\n#S?#?.E#\n########",
            given("?=tunnel", |_| {}),
            Some(3),
        ),
    ] {
        assert_eq!(
            read(text, &ReadOptions::default()).expect_err(text).kind(),
            ErrorKind::Ambiguous,
            "{text}"
        );
        let start = read(text, &options).expect(text)[0].puzzle.solve().unwrap();
        let win = match start.value() {
            crate::Value::Wins(crate::Side::First, plies) => Some(plies),
            _ => None,
        };
        assert_eq!(win, plies, "{text}");
    }
}

#[test]
fn an_objects_keys_are_read_however_they_are_quoted() {
    let json = r#"{"fences":[[[0,1],[0,2]]],"grid":["M.F","..C"],"catJump":1,"mouseJump":2,"gates":[[[0,0],[1,0]]],"gatesOpen":true}"#;
    for text in [
        format!("Level 1\n{json}"),
        format!("```json\n{json}\n```"),
        format!("level = {}", json.replace('"', "'").replace("true", "True")),
        format!(
            "const level = {};",
            json.replace("\":", ": ")
                .replace("{\"", "{")
                .replace("],\"", "], ")
                .replace("1,\"", "1, ")
                .replace("2,\"", "2, ")
        ),
    ] {
        assert_eq!(puzzles(&text), puzzles(json), "{text}");
    }
    for text in [
        json.replace("gates\"", "gate\""),
        format!("Level 1\n{}", json.replace("gates\"", "gate\"")),
    ] {
        assert!(refusal(text).contains(r#"did you mean "gates""#));
    }
}

#[test]
fn parts_that_are_named_beside_plain_rows_are_on_the_board() {
    for (rows, object) in [
        ("M.F\n...", r#""grid":["M.F","..."],"cats":[]"#),
        (
            "M.F\n..C\ncatJump = 1, mouseJump = 2",
            r#""grid":["M.F","..C"],"catJump":1,"mouseJump":2"#,
        ),
    ] {
        let fences = "[[[0,1],[0,2]]]";
        assert_eq!(
            puzzles(format!("{rows}\nfences = {fences}")),
            puzzles(format!(r#"{{{object},"fences":{fences}}}"#))
        );
    }
}

/// A PNG of so many pixels, which are white unless they are ink.
fn drawn(width: u32, height: u32, is_ink: impl Fn(u32, u32) -> bool) -> Vec<u8> {
    let shade = |x, y| image::Luma([if is_ink(x, y) { 0_u8 } else { 255 }]);
    let mut bytes = Cursor::new(Vec::new());
    let picture = image::GrayImage::from_fn(width, height, shade);
    picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
fn a_picture_that_is_weak_evidence_is_asked_about() {
    const BLOCKS: [&str; 7] = [
        "..#....", "#.#.##.", "....#..", ".##.#.#", ".#.....", ".#.###.", "...#...",
    ];
    let no_border = drawn(70, 70, |x, y| {
        BLOCKS[y as usize / 10].as_bytes()[x as usize / 10] == b'#'
    });
    // Six rooms each way, with a door at the top left and one at the bottom right.
    let rooms = |inside: &dyn Fn(u32, u32) -> bool| {
        drawn(122, 122, |x, y| {
            let is_door = y < 2 && (2..20).contains(&x) || y >= 120 && (102..120).contains(&x);
            let is_border = x.min(y) < 2 || x.max(y) >= 120;
            is_border && !is_door || inside(x, y)
        })
    };
    let combs = |x: u32, y: u32| x % 20 < 2 && y / 20 != x / 20 % 2 * 5;
    let few_walls = rooms(&|x, y| {
        x / 2 == 30 && y < 62 || y / 2 == 30 && x >= 100 || y / 2 == 10 && (60..82).contains(&x)
    });
    let square_in_the_entrance =
        rooms(&|x, y| combs(x, y) || (5..17).contains(&x) && (5..17).contains(&y));
    for (name, picture) in [
        ("no border", no_border),
        ("few walls", few_walls),
        ("square", square_in_the_entrance),
    ] {
        let error = read(picture, &ReadOptions::default()).expect_err(name);
        assert_eq!(error.kind(), ErrorKind::Ambiguous, "{name}: {error}");
    }
}

#[test]
fn a_page_gives_just_its_puzzles_and_is_told_when_it_is_wrong() {
    let code = "int f(int x)\n{\n    if (x==9)\n    {\n        x=x+1;\n    }\n    return 0;\n}";
    let page = format!(
        "Mazes\nExample 1:\n110\n019\nThe mouse can reach the 9 in this one.\nExample 2:\n100\n009\n{code}"
    );
    let pack = crate::read(page, &ReadOptions::default()).unwrap();
    assert_eq!(
        Vec::from_iter(pack.entries.iter().map(|entry| &*entry.title)),
        ["Example 1", "Example 2"]
    );
    assert!(pack.warnings().is_empty());
    let example = "Input: maxChoosableInteger = 10, desiredTotal = 11\nOutput: ";
    assert!(said(format!("{example}true")).contains("but it is false. Second player wins"));
    assert_eq!(said(format!("{example}false")), "");
    let source =
        "A sprite\nin green\n00100\n01000\n00010\n\nThe levels\nso far\n#####\n#P.O#\n#####";
    assert!(refusal(source).starts_with("no puzzle found"));

    assert_eq!(
        puzzles("   0  1  2\n0  1  1  1\n1  0  0  9"),
        puzzles("111\n009\n")
    );
}
