//! The pages that the solver sees: the rules, and each puzzle with its notes.

use emath::{Rect, Vec2, vec2};

use super::blanks::{ANSWER_LINE, blank};
use super::flow::{Flow, PROSE, TITLE};
use super::questions::Rounds;
use super::{Booklet, LAYOUTS};
use crate::base::control::{Cancelled, Control};
use crate::base::text;
use crate::board::Piece;
use crate::board::parts::{Mind, Part};
use crate::explain::difficulty::Rating;
use crate::explain::question::Question;
use crate::export::diagram::Diagram;
use crate::export::prose::{self, LINE_HEIGHT, paragraph};
use crate::export::svg::Svg;
use crate::pack::Entry;
use crate::picture::colours::{self, ON_PAPER};
use crate::picture::{Font, Pen, Surface};
use crate::solver::game::{Game, Side};

const GUTTER: Vec2 = vec2(18.0, 12.0);

pub fn write(
    flow: &mut Flow,
    pack: &[&Entry],
    booklet: Booklet,
    rounds: &Rounds,
    control: &Control,
) -> Result<(), Cancelled> {
    if booklet.is_worksheet {
        blank(
            &mut flow.svg,
            "Name",
            Rect::from_min_size(flow.room.min, vec2(280.0, ANSWER_LINE)),
        );
        flow.skip(ANSWER_LINE + 10.0);
    }

    rules(flow, pack, booklet, rounds);

    let (per_page, across) = LAYOUTS
        .into_iter()
        .find(|&(count, _)| count == booklet.per_page)
        .unwrap_or(LAYOUTS[2]);
    let (mut slot, mut overflowing) = (Rect::ZERO, Vec::new());
    for (index, entry) in pack.iter().enumerate() {
        control.report(index, pack.len())?;
        let place = index % per_page;
        if place == 0 {
            if index > 0 {
                flow.new_page();
            }
            slot = Rect::from_min_size(
                flow.room.min,
                (flow.room.size() + GUTTER) / vec2(across as f32, (per_page / across) as f32),
            );
            flow.skip(1.0);
        }
        let room = Rect::from_min_size(
            slot.min + slot.size() * vec2((place % across) as f32, (place / across) as f32),
            slot.size() - GUTTER,
        );
        let rating = if booklet.marks_difficulty {
            Rating::of_puzzle(&entry.puzzle, &control.part())?
        } else {
            None
        };
        let opening = rounds.at_start(index + 1);
        if !figure(
            &mut flow.svg,
            room,
            index + 1,
            entry,
            rating.and_then(|rating| rating.hardness),
            booklet.is_worksheet,
            &opening,
        ) {
            overflowing.push((index + 1, entry, opening));
        }
    }
    if !overflowing.is_empty() {
        flow.section("Notes");
    }
    for (number, entry, opening) in overflowing {
        flow.skip(8.0);
        flow.paragraph(&format!("{number}. {}", entry.name()), TITLE);
        flow.paragraph(&notes(entry, &opening), PROSE);
    }
    Ok(())
}

/// How to play each game of the pack, and each part and kind of cat in it.
fn rules(flow: &mut Flow, pack: &[&Entry], booklet: Booklet, rounds: &Rounds) {
    let small = Font::plain(9.0, ON_PAPER.text);
    let mut games: Vec<&Game> = Vec::new();
    for game in pack.iter().map(|entry| entry.puzzle.game()) {
        if games
            .iter()
            .all(|other| other.how_to_play != game.how_to_play)
        {
            games.push(game);
            let alike = || {
                (1..)
                    .zip(pack)
                    .filter(|(_, entry)| entry.puzzle.game().how_to_play == game.how_to_play)
            };
            let with_own = alike()
                .filter(|&(number, _)| !rounds.at_start(number).is_empty())
                .count();
            let question = match with_own {
                0 => game.question.into(),
                all if all == alike().count() => String::new(),
                _ => format!(
                    "Where a puzzle asks nothing else: {}",
                    text::uncapitalised(game.question)
                ),
            };
            // The usual rules speak of cheese.
            let mut without_cheese = alike().map(|(_, entry)| entry).filter(|entry| {
                entry.puzzle.board().is_some_and(|board| {
                    board.has(Part::Plate) && board.find(Piece::Cheese).is_none()
                })
            });
            let how = match without_cheese.next() {
                Some(entry) if 1 + without_cheese.count() == alike().count() => {
                    format!("{} {}", entry.puzzle.setup().goal(), game.turn)
                }
                _ => game.how_to_play.into(),
            };
            flow.paragraph(&format!("{how} {question}"), small);
            flow.skip(3.0);
        }
    }
    let mut topics = Vec::new();
    for topic in pack.iter().flat_map(|entry| entry.puzzle.setup().topics()) {
        if !topics.contains(&topic) {
            topics.push(topic);
        }
    }
    // The rules above are those of the clever cat.
    if topics == [Mind::Clever.topic()] {
        topics.clear();
    }
    for topic in topics {
        let square = Rect::from_min_size(flow.room.min - vec2(0.0, 1.0), Vec2::splat(13.0));
        flow.svg.art(topic.art, square);
        flow.indent = 18.0;
        flow.paragraph(&topic.sentence, small);
        flow.indent = 0.0;
        flow.skip(3.0);
    }
    let has = |is_level| {
        booklet.marks_difficulty
            && pack
                .iter()
                .any(|entry| entry.puzzle.game().is_level() == is_level)
    };
    if has(true) {
        flow.paragraph(
            "Each point of difficulty halves the chance of solving a level blindly.",
            small,
        );
    }
    if has(false) {
        flow.paragraph("Each dot is a move that few would think of first.", small);
    }
    flow.skip(10.0);
}

fn notes(entry: &Entry, opening: &[&Question]) -> String {
    let prompts = opening.iter().map(|question| &*question.prompt);
    Vec::from_iter([&*entry.notes].into_iter().chain(prompts)).join("\n")
}

/// Returns whether its title and notes fitted.
fn figure(
    svg: &mut Svg,
    mut room: Rect,
    number: usize,
    entry: &Entry,
    hardness: Option<u32>,
    is_worksheet: bool,
    opening: &[&Question],
) -> bool {
    let title = format!("{number}. {}", text::shortened(&entry.name(), 1000));
    let has_title = paragraph(svg, &mut room, &title, TITLE, 2);
    let caption = entry.puzzle.setup().caption();
    let font = Font::plain(9.0, ON_PAPER.muted);
    paragraph(svg, &mut room, &caption, font, 2);
    if let Some(difficulty) = hardness
        && entry.puzzle.game().is_level()
    {
        let font = Font::bold(9.0, colours::of(Side::First).ink);
        paragraph(svg, &mut room, &format!("Difficulty {difficulty}"), font, 1);
    } else if let Some(count) = hardness {
        for dot in 0..count.min((room.width() / 8.0) as u32) {
            let rect =
                Rect::from_min_size(room.min + vec2(8.0 * dot as f32, 2.0), Vec2::splat(6.0));
            svg.token(
                Side::First,
                rect,
                colours::of(Side::First).strong,
                Pen::NONE,
            );
        }
        room.min.y += 9.0;
    }
    let for_answer = if is_worksheet { 2.0 * ANSWER_LINE } else { 0.0 };
    let line = PROSE.size * LINE_HEIGHT;
    let most = (((room.height() - for_answer) * 0.4 / line) as usize).max(1);
    let notes = notes(entry, opening);
    let fits = prose::count_lines(&notes, PROSE, room.width(), most + 1) <= most;
    let notes = if fits {
        &notes
    } else {
        "Its notes follow the last puzzle."
    };
    let for_notes = prose::count_lines(notes, PROSE, room.width(), most) as f32 * line;
    let diagram = Diagram {
        has_ruler: is_worksheet,
        drawings: opening
            .iter()
            .flat_map(|question| question.drawings.clone())
            .collect(),
        ..Diagram::of(&entry.puzzle)
    };
    let picture = room.with_max_y(room.bottom() - for_answer - for_notes - 5.0);
    room.min.y = diagram.draw_reduced(
        svg,
        picture,
        (picture.size().min_elem() / 330.0).clamp(0.4, 0.9),
    ) + 4.0;
    paragraph(svg, &mut room, notes, PROSE, most);
    if is_worksheet {
        for label in ["Answer", "Why"] {
            blank(svg, label, room.with_max_y(room.top() + ANSWER_LINE));
            room.min.y += ANSWER_LINE;
        }
    }
    fits && has_title
}
