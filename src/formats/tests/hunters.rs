//! Drawings of rooms, read as chases.

use super::*;

fn level(symbols: &str) -> ReadOptions {
    let mut options = ReadOptions {
        rooms: true,
        ..ReadOptions::default()
    };
    symbols
        .split(' ')
        .for_each(|symbol| options.add_symbol(symbol).unwrap());
    options
}

const LETTERS: &str = "T=mouse M=across:2 X=cheese Q=key";
const STYLES: [&str; 10] = [
    "+-+-+-+\n|T .|.|\n+ +-+ +\n|M . .X\n+-+-+-+",
    "+-+-+-+\n|T  | |\n+ +-+ +\n|M     X\n+-+-+-+",
    "   #######\n   #T  # #\n   # ### #\n   #M      X\n   #######",
    "+---+---+---+\n| T     |   |\n+   +---+   +\n| M         X\n+---+---+---+",
    "       \n T .|. \n   -   \n M . .X\n       ",
    " +--+--+--+\n |T    |  |\n +  +--+  +\n |M          X\n +--+--+--+",
    ".___.___.___.\n| T     |   |\n.   .___.   .\n| M           X\n.___.___.___.",
    "Level 1\n\n T .|.\n   -\n M . .X\n",
    " - - -\n|T  | |\n   -\n|M    X\n - - -",
    "┌───┬─┐\n│T  │ │\n│ ╶─┘ ╵\n│M    X\n└─────╴",
];

#[test]
fn a_level_is_the_same_chase_in_every_style() {
    let chase = puzzles(
        r#"{"grid":["M..#","...F"],"mouseJump":1,"cats":[{"at":[1,0],"mind":"across","jump":2}],
        "fences":[[[0,1],[0,2]],[[0,1],[1,1]]]}"#,
    );
    for text in STYLES {
        let found = first(text, &level(LETTERS)).expect(text);
        assert_eq!(
            (&found.entry.puzzle, found.notes.len()),
            (&chase[0], 0),
            "{text}"
        );
        let twice = read(format!("{text}\n\n\n{text}"), &level(LETTERS)).expect(text);
        assert!(twice.len() == 2 && twice[1].puzzle == chase[0], "{text}");
    }
}

#[test]
fn a_level_is_never_read_as_a_maze_without_a_word() {
    let walls = ReadOptions {
        wall: Some("#".into()),
        ..ReadOptions::default()
    };
    for text in STYLES {
        for text in [text.into(), text.replace('X', "E")] {
            for options in [&ReadOptions::default(), &walls, &draft()] {
                let reading = first(&text, options);
                assert!(message(&reading).contains("with a hunter"), "{text}");
                assert!(options.draft.is_none() || reading.unwrap().draft.is_some());
            }
        }
    }
}

#[test]
fn every_role_has_its_part_and_the_cats_their_order() {
    let text = "\n a b c\n   =\n h t i\n\nXk m .\n     X";
    let options = level(
        "a=down:1 b=across:2 c=clever:1 ==open-gate h=hole t=trap i=ice k=key m=mouse X=cheese",
    );
    let chase = puzzles(
        r####"{"grid":["#...","#...","F.M.","###F"],"tiles":["....",".HT~",".K..","...."],"mouseJump":1,
        "cats":[{"at":[0,3],"mind":"clever","jump":1},{"at":[0,2],"mind":"across","jump":2},{"at":[0,1],"mind":"down","jump":1}],
        "gates":[[[0,2],[1,2]]],"gatesOpen":true}"####,
    );
    assert_eq!(first(text, &options).unwrap().entry.puzzle, chase[0]);
}

#[test]
fn a_level_that_breaks_the_rules_is_refused_with_its_cause() {
    let options = level("T=mouse M=across:2 X=cheese g=gate o=open-gate");
    for (middle, cause) in [
        ("#T M V#", "no role for 'V'"),
        (
            "#T M T#",
            "'T' in row 1, column 5 of the drawing, counted from zero, is a second mouse",
        ),
        ("#TM   #", "is not in a room"),
        ("#T M g#", "a gate stands between two"),
        ("gT M  #", "is not between two rooms"),
        ("#T M  #\n#     #", "4 rows from border to border"),
    ] {
        let said = message(&first(format!("#######\n{middle}\n#######"), &options));
        assert!(said.contains(cause), "{said}");
    }
    for symbol in ["", "T", "TT=mouse", "T=minotaur", "T=across:0"] {
        assert!(ReadOptions::default().add_symbol(symbol).is_err());
    }
}

#[test]
fn without_rooms_each_symbol_is_a_cell() {
    let maze = |symbols| {
        first(
            "u.#\n#.v",
            &ReadOptions {
                rooms: false,
                ..level(symbols)
            },
        )
    };
    assert_eq!(rows(&maze("v=mouse u=cheese").unwrap()), "F.# #.M");
    let options = ReadOptions {
        rooms: false,
        wall: Some("X".into()),
        ..level("T=mouse M=across:2 G=cheese")
    };
    let hunt = "XXXXX\nXT MX\nX X X\nXG  X\nXXXXX";
    assert_eq!(
        rows(&first(hunt, &options).unwrap()),
        "##### #M.C# #.#.# #F..# #####"
    );
    assert!(first(hunt, &ReadOptions::default()).is_err());
}

#[test]
fn wide_rooms_have_a_way_out_on_any_side_and_one_mark_each() {
    let narrow = "   X\n  + +-+\n  |T  |\n  + + +-+\nX    M X|\n  +-+-+-+";
    let wide =
        "     X\n   +   +---+\n   | T     |\n   +   +   +---+\nX        M   X |\n   +---+---+---+";
    let puzzle = |text| first(text, &level(LETTERS)).expect(text).entry.puzzle;
    assert_eq!(puzzle(wide), puzzle(narrow));
    for (text, cause) in [
        (wide.replace("| T  ", "|T Q "), "line 3, column 1: the 'Q'"),
        (
            wide.replace("T     |", "T    |"),
            "line 3, column 1: the '|'",
        ),
        (wide.replace("+   +   +", "+    +  +"), "evenly apart"),
        (wide.replace("|\n", "|\n   |\n"), "every other line"),
    ] {
        let said = first(&text, &level(LETTERS)).unwrap_err().to_string();
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn no_mark_in_a_wide_room_is_dropped() {
    let drawing = |room: &str| format!("+---+---+\n| T   X |\n+   +   +\n|{room}    |\n+---+---+");
    let [plain, after_a_dot] =
        [" M ", ". M"].map(|room| read(drawing(room), &level(LETTERS)).unwrap());
    assert_eq!(after_a_dot[0].puzzle, plain[0].puzzle);
    let error = read(drawing("Q M"), &level(LETTERS))
        .unwrap_err()
        .to_string();
    assert!(error.contains("shares its room"), "{error}");
}
