use resvg::usvg::{Group, Node};

use super::*;
use crate::board::Board;
use crate::games::level::Level;
use crate::{Chase, Maze, Numbers};

fn race(title: &str) -> Entry {
    Entry::new(
        title,
        Chase::new(&["####F", "#C...", "M...."], 1, 2).unwrap(),
    )
}

fn clockwork() -> Vec<Entry> {
    let saved = include_str!("../../saves/clockwork.ron");
    crate::testing::read(saved)
}

fn bytes(pack: &[Entry], format: Format, solution: bool) -> Result<Vec<u8>, ExportError> {
    Ok(render(
        &Vec::from_iter(pack),
        format,
        &Options {
            solution,
            ..Options::default()
        },
        &Control::default(),
    )?
    .0)
}

/// The texts of an SVG, as a viewer parses them.
fn texts(entry: Entry, solution: bool) -> Vec<String> {
    fn collect(group: &Group) -> Vec<String> {
        let texts = |node: &Node| match node {
            Node::Group(group) => collect(group),
            Node::Text(text) => text
                .chunks()
                .iter()
                .map(|chunk| chunk.text().to_owned())
                .collect(),
            _ => Vec::new(),
        };
        group.children().iter().flat_map(texts).collect()
    }
    collect(
        svg::tree(str::from_utf8(&bytes(&[entry], Format::Svg, solution).unwrap()).unwrap())
            .unwrap()
            .root(),
    )
}

#[test]
fn a_title_stays_text_whatever_it_holds() {
    assert_eq!(
        texts(race("</text><b a='&amp;'>\u{1}"), false)[0],
        "</text><b a='&amp;'>\u{fffd}"
    );
}

#[test]
fn the_answer_is_there_only_when_it_is_asked_for() {
    let tells = |solution| {
        texts(race(""), solution)
            .iter()
            .any(|text| text.contains("Mouse wins in 3 moves"))
    };
    assert_eq!([tells(false), tells(true)], [false, true]);
}

#[test]
fn two_cats_that_meet_are_numbered_once() {
    let level = clockwork()
        .into_iter()
        .find(|entry| entry.title == "Two of a kind");
    let texts = texts(level.unwrap(), true);
    assert!(texts.contains(&"2".into()) && !texts.contains(&"2,2".into()));
}

#[test]
fn a_gif_has_a_frame_for_the_start_and_for_each_ply() {
    let gif = bytes(&[race("")], Format::Gif, false).unwrap();
    assert_eq!(gif::Decoder::new(&gif[..]).unwrap().into_iter().count(), 6);
}

#[test]
fn a_booklet_has_four_puzzles_a_page_and_then_the_answers() {
    let unfinished = Entry::new("", Chase::new(&["M.."], 1, 1).unwrap());
    let others = [
        Entry::new("", Numbers::up_to(4, 6).unwrap()),
        Entry::new("", Maze::new(&["M#F"]).unwrap()),
        unfinished,
    ];
    let pack = [&[race("a"), race("b")], &others[..]].concat();
    // The cover comes first.
    let pages = printed(&pack, Booklet::default()).0.svgs;
    let pages_with =
        |text: &str| Vec::from_iter((0..pages.len()).filter(|&page| pages[page].contains(text)));
    assert_eq!(
        ["1. a", "4. Untitled maze", "5. Untitled chase"].map(pages_with),
        [[1, 3], [1, 3], [2, 3]]
    );
    assert_eq!(
        [
            "Mouse wins in",
            "First player wins",
            "No solution",
            "No answer yet"
        ]
        .map(pages_with),
        [[3]; 4]
    );
    let pdf = bytes(&pack, Format::Pdf, false).unwrap();
    assert!(String::from_utf8_lossy(&pdf).contains("/Count 3"));
}

#[test]
fn a_board_too_large_for_a_format_is_refused_by_name() {
    let maze = Entry::new("Vast", Level::on(Board::empty(Size::new(300, 300))));
    let message = bytes(&[maze], Format::Pdf, false).unwrap_err().to_string();
    assert_eq!(
        message,
        "\"Vast\" is 300 × 300, too large for .pdf: the limit is 256 cells a side"
    );
}

#[test]
fn a_picture_reads_back_until_somebody_draws_on_it() {
    let pack = [
        Entry::new("Two cheeses", Maze::new(&["F#..", ".M.F"]).unwrap()),
        race("</svg> & so on"),
    ];
    for format in [Format::Png, Format::Svg] {
        for solution in [false, true] {
            let picture = bytes(&pack, format, solution).unwrap();
            assert_eq!(crate::testing::read(picture), pack);
        }
    }
    let svg = String::from_utf8(bytes(&pack, Format::Svg, false).unwrap()).unwrap();
    assert!(label::of_svg(svg.trim()).is_some());
    assert!(label::of_svg(&svg.trim().replace("<defs>", r#"<circle r="9"/><defs>"#)).is_none());
}

#[test]
fn a_format_that_cannot_hold_a_lesson_says_so() {
    let entry = Entry {
        lesson: std::sync::Arc::new("c3!".parse().unwrap()),
        ..race("")
    };
    let remark = |format| {
        render(&[&entry], format, &Options::default(), &Control::default())
            .unwrap()
            .1
    };
    assert_eq!(
        (remark(Format::Ron), remark(Format::JsonLines)),
        (None, None)
    );
    assert_eq!(
        remark(Format::Text).unwrap(),
        "this .txt leaves out lessons"
    );
    assert!(remark(Format::Pdf).is_some());
    let mut worksheet = Options::default();
    worksheet.booklet.is_worksheet = true;
    assert_eq!(
        render(&[&entry], Format::Pdf, &worksheet, &Control::default())
            .unwrap()
            .1,
        None
    );
}

#[test]
fn a_solution_shows_the_line_that_was_on_show() {
    let options = Options {
        solution: true,
        opening: vec![Move::To(crate::Cell::new(2, 1))],
        ..Options::default()
    };
    let (svg, _) = render(&[&race("")], Format::Svg, &options, &Control::default()).unwrap();
    assert!(
        String::from_utf8(svg)
            .unwrap()
            .contains("caught on b3 on move 1")
    );
}

#[test]
fn a_booklet_keeps_long_notes_and_their_line_breaks() {
    let notes = String::from_iter((0..200).map(|number| format!("Line {number}.\n")));
    let pages = |key| {
        let options = Options {
            booklet: Booklet {
                key,
                ..Booklet::default()
            },
            ..Options::default()
        };
        booklet::pages(
            &[&Entry {
                notes: notes.clone(),
                ..race("")
            }],
            &options,
            &mut Vec::new(),
            &Control::default(),
        )
        .unwrap()
        .svgs
        .concat()
    };
    let (without, only) = (pages(booklet::Key::Without), pages(booklet::Key::Only));
    assert!(
        (0..200).all(|number| without.contains(&format!(">Line {number}.<")))
            && !without.contains("Only c3")
    );
    assert!(only.contains("Only c3 wins") && !only.contains("Line 1"));
}

#[test]
fn a_letter_that_no_font_has_and_notes_that_are_cut_get_a_warning() {
    let entry = Entry {
        notes: "word ".repeat(1000),
        ..race("\u{10fffd}")
    };
    let remark = render(
        &[&entry],
        Format::Png,
        &Options::default(),
        &Control::default(),
    )
    .unwrap()
    .1
    .unwrap();
    assert!(
        remark.contains("U+10FFFD") && remark.contains("cut short"),
        "{remark}"
    );
}

fn printed(pack: &[Entry], booklet: Booklet) -> (booklet::Pages, Vec<String>) {
    let credits = crate::pack::Credits {
        title: "Class 7".into(),
        author: String::new(),
    };
    let (options, mut remarks) = (
        Options {
            booklet,
            credits,
            ..Options::default()
        },
        Vec::new(),
    );
    let pages = booklet::pages(
        &Vec::from_iter(pack),
        &options,
        &mut remarks,
        &Control::default(),
    );
    (pages.unwrap(), remarks)
}

#[test]
fn the_rules_are_those_of_the_puzzles_and_the_file_has_its_title() {
    let pack = crate::read(
        include_str!("../../saves/clockwork.ron"),
        &Default::default(),
    )
    .unwrap();
    let rules = printed(&pack.entries[..1], Booklet::default())
        .0
        .svgs
        .concat();
    assert!(rules.contains("Clockwork chase.") && !rules.contains("holding out"));
    let options = Options {
        credits: Credits {
            title: "Yard".into(),
            author: "Class 7".into(),
        },
        ..Options::default()
    };
    let (pdf, _) = render(
        &[&pack.entries[0]],
        Format::Pdf,
        &options,
        &Control::default(),
    )
    .unwrap();
    let pdf = String::from_utf8_lossy(&pdf).replace(" (", "(");
    assert!(pdf.contains("/Title(Yard)") && pdf.contains("/Author(Class 7)"));
}

#[test]
fn a_pupils_sheet_asks_the_marked_questions_and_answers_none() {
    let mut entry = Entry::new(
        "Ten",
        Numbers {
            reuse: true,
            ..Numbers::up_to(3, 10).unwrap()
        },
    );
    entry
        .set_lesson(
            "{[%quiz Who starts well?] Secret zero} 2! {Secret one?} 1 {And now? [%ask]} 3! {Secret two} 2 {Last one? [%ask]} 2",
        )
        .unwrap();
    let sheet = Booklet {
        is_worksheet: true,
        key: booklet::Key::Without,
        ..Booklet::default()
    };
    let (pages, remarks) = printed(std::slice::from_ref(&entry), sheet);
    let page_of = |text: &str| pages.svgs.iter().position(|svg| svg.contains(text));
    let asked = [
        "Class 7",
        "Who starts well?",
        "Trees to colour",
        "And now?",
        "Last one?",
    ]
    .map(page_of);
    assert_eq!(asked, [Some(0), Some(0), Some(1), None, None]);
    assert_eq!(page_of("Who wins, and"), None);
    let second = printed(std::slice::from_ref(&entry), Booklet { round: 2, ..sheet })
        .0
        .svgs
        .concat();
    assert!(
        second.contains("And now?") && !second.contains("Last one?") && !second.contains("Secret")
    );
    assert_eq!(["Secret", "wins in", "Only "].map(page_of), [None; 3]);
    assert!(pages.without_answers == 2 && remarks[0].starts_with("this is round 1 of 3"));

    let key = printed(
        std::slice::from_ref(&entry),
        Booklet {
            key: booklet::Key::Only,
            ..sheet
        },
    )
    .0
    .svgs
    .concat();
    for text in [
        "Answers: Class 7",
        "Secret zero",
        "Last one?",
        "Secret two",
        "first picks 2, total 2",
    ] {
        assert!(key.contains(text), "{text}");
    }
    assert!(!key.contains(" ply") && !key.contains(" plies"));
    let asks_too_much = Booklet {
        has_lessons: true,
        marks_difficulty: true,
        ..sheet
    };
    assert_eq!(printed(&[entry], asks_too_much).0.svgs, pages.svgs);
}

#[test]
fn the_key_has_a_caption_for_each_scene_up_to_the_last_move() {
    let pack = clockwork();
    let (pages, _) = printed(
        &pack[pack.len() - 1..],
        Booklet {
            key: booklet::Key::Only,
            ..Booklet::default()
        },
    );
    let key = pages.svgs.concat();
    assert!(key.contains("Solvable in 391 moves") && key.contains("391. "));
    assert!(key.matches("so that the cat").count() >= 10);
}

#[test]
fn an_svg_refers_to_its_pieces_as_older_editors_need() {
    let svg = String::from_utf8(bytes(&[race("")], Format::Svg, false).unwrap()).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let links: Vec<_> = document
        .descendants()
        .filter(|node| node.has_tag_name("use"))
        .map(|node| node.attribute(("http://www.w3.org/1999/xlink", "href")))
        .collect();
    assert!(links.len() >= 3 && !links.contains(&None), "{links:?}");
}

#[test]
fn a_script_that_would_be_garbled_is_refused_by_name() {
    for (title, script) in [
        ("बिल्ली", "Devanagari"),
        ("பூனை", "Tamil"),
        ("বিড়াল", "Bengali"),
        ("น้ำ", "Thai"),
    ] {
        let pack = [race(title)];
        for format in [Format::Png, Format::Gif, Format::Pdf] {
            let refusal = bytes(&pack, format, false).unwrap_err().to_string();
            assert!(
                refusal.contains(script) && refusal.contains(title),
                "{refusal}"
            );
        }
        for format in [Format::Svg, Format::Html] {
            assert!(
                String::from_utf8(bytes(&pack, format, false).unwrap())
                    .unwrap()
                    .contains(title)
            );
        }
    }
    bytes(&[race("Кот, γάτα, แมว")], Format::Pdf, false).unwrap();
}

proptest::proptest! {
 #![proptest_config(crate::testing::cases(40))]

 #[test]
 fn every_question_is_in_a_round_after_all_that_its_diagram_answers(moves in proptest::collection::vec((0..30_usize, 0..3_usize, 0..5), 1..14)) {
  use crate::pack::lesson::comment::Comment;
  use crate::pack::lesson::{Lesson, ROOT};
  let mut entry = Entry::new("", Numbers::up_to(9, 40).unwrap());
  let (start, mut lesson, mut nodes) = (entry.puzzle.solve().unwrap(), Lesson::default(), vec![ROOT]);
  let mut asked = std::collections::BTreeMap::new();
  for (number, (parent, pick, kind)) in moves.into_iter().enumerate() {
   let parent = nodes[parent % nodes.len()];
   let here = start.after(&Vec::from_iter(lesson.path(parent).into_iter().map(|(_, play)| play)));
   let Some(choice) = here.moves().into_iter().nth(pick) else { continue };
   nodes.push(lesson.play(parent, choice.play));
   let name = format!("Q{number}?");
   let comment = match kind { 0 => Comment::new("secret").with_quiz(&name), 1 | 2 => Comment::default().with_ask(Some(&name)), 3 => Comment::new("drafted?").with_drafted_ask(), _ => continue };
   asked.remove(&lesson.path(parent).iter().map(|(_, play)| format!("{play} ")).collect::<String>());
   if kind < 3 { asked.insert(lesson.path(parent).iter().map(|(_, play)| format!("{play} ")).collect::<String>(), name); }
   lesson[parent].comment = comment;
  }
  entry.lesson = lesson.into();
  let sheet = Booklet { is_worksheet: true, key: booklet::Key::Without, ..Booklet::default() };
  let count = printed(std::slice::from_ref(&entry), sheet).0.rounds.len();
  let files = Vec::from_iter((1..=count).map(|round| printed(std::slice::from_ref(&entry), Booklet { round, ..sheet }).0.svgs.concat()));
  assert!(files.iter().all(|file| !file.contains("secret") && !file.contains("drafted")));
  let rounds = |name: &String| Vec::from_iter((0..count).filter(|&round| files[round].contains(name.as_str())));
  for (way, name) in &asked {
   assert_eq!(rounds(name).len(), 1, "{name}");
   assert_eq!(rounds(name)[0] == 0, way.is_empty());
   for (_, earlier) in asked.iter().filter(|(other, _)| *other != way && way.starts_with(*other)) { assert!(rounds(earlier) < rounds(name)); }
  }
 }
}
