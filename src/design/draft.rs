//! Writes a first lesson for a puzzle. Every sentence of it comes from the solver.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::base::control::{Cancelled, Control};
use crate::base::text;
use crate::explain::deeds::deeds;
use crate::explain::difficulty::{self, Rating};
use crate::explain::scene::is_walk;
use crate::explain::{describe, manoeuvres};
use crate::games::level::measures::Survey;
use crate::games::puzzle::Puzzle;
use crate::pack::lesson::comment::Drawing;
use crate::pack::lesson::{Comment, Lesson, NodeId, ROOT};
use crate::solver::game::{Choice, Move, Side, Value};
use crate::solver::line::Line;
use crate::solver::position::Position;

/// The plies of a refutation that are played out.
const REFUTATION_PLIES: usize = 12;
const MOST_REFUTED: usize = 10;

pub fn draft(puzzle: &Puzzle, start: &Position, control: &Control) -> Result<Lesson, Cancelled> {
    let rating = Rating::of(start, control)?;
    // A puzzle's main line is its shortest solution. A game teaches most against the toughest defence.
    let line = Arc::new(if start.game().is_solitaire {
        Line::best(start.clone(), control)?
    } else {
        difficulty::easiest_way(start, control)?
    });
    let mut lesson = Lesson::default();
    let deeds = puzzle
        .board()
        .map_or(Vec::new(), |board| deeds(&line, board));
    let hardest = hardest_decisions(&line);
    lesson[ROOT].comment = Comment::new(&outlook(&rating, &line));

    let mut here = ROOT;
    let manoeuvres = difficulty::manoeuvres(&line);
    for (index, (position, play)) in line.steps().enumerate() {
        control.check()?;
        let next = lesson.play(here, play);
        let deed = deeds.iter().find(|deed| deed.plies.start == index);
        let sentence = deed.map(|deed| &deed.sentence);
        if difficulty::is_surprise(&position, play) {
            lesson[next].mark = "!";
        }
        if let Some(manoeuvre) = manoeuvres
            .iter()
            .find(|manoeuvre| manoeuvre.plies.start == index)
        {
            let plan = if sentence.is_some() && start.game().is_solitaire {
                String::new()
            } else {
                manoeuvres::plan(&line, manoeuvre)
            };
            ask(&mut lesson, here, &position, play, &plan);
        } else if hardest.contains(&index) {
            ask(&mut lesson, here, &position, play, "");
            lesson[next].mark = "!";
            let loses = |choice: &Choice| {
                choice.value == Value::Unreachable
                    && position.after(&[choice.play]).to_move().is_some()
            };
            if let Some(mistake) = position.moves().into_iter().find(loses) {
                refute(&mut lesson, here, &position, mistake.play, "This");
            }
        } else if index == 0 && rating.value.winner() == Some(Side::Second) {
            // All fail, so it shows all or none.
            let moves = position.moves();
            if moves.len() <= MOST_REFUTED {
                for other in moves.iter().skip(1) {
                    refute(&mut lesson, here, &position, other.play, "This");
                }
            }
        }
        // It comes with the deed's first move, since before that it would answer the question.
        if (start.game().is_solitaire || lesson[next].comment.is_empty())
            && let Some(sentence) = sentence
        {
            lesson[next].comment =
                Comment::new(format!("{sentence} {}", lesson[next].comment.prose()).trim_end());
        }
        here = next;
    }
    if here != ROOT
        && !lesson[here]
            .comment
            .prose()
            .contains(&describe::ending(&line))
    {
        let prose = format!(
            "{} {}",
            lesson[here].comment.prose(),
            describe::ending(&line)
        );
        lesson[here].comment = Comment::new(prose.trim_start());
    }
    Ok(lesson)
}

/// In a maze with parts, the plies of the decisions that take the most luck.
fn hardest_decisions(line: &Line) -> Vec<usize> {
    const MOST_ASKED: usize = 3;
    if line.from.game().has_opponent() {
        return Vec::new();
    }
    let luck = |(ply, (position, play)): (usize, (Position, Move))| {
        let luck = Survey::known(&position)?.luck()?;
        (luck.whole() > 0 && !is_walk(position.situation(), play)).then_some((Reverse(luck), ply))
    };
    let mut decisions = Vec::from_iter(line.steps().enumerate().filter_map(luck));
    decisions.sort_unstable();
    decisions
        .into_iter()
        .take(MOST_ASKED)
        .map(|(_, ply)| ply)
        .collect()
}

fn outlook(rating: &Rating, line: &Line) -> String {
    if line.from.game().is_level()
        && let Some(difficulty) = rating.hardness
    {
        return format!("This level has a difficulty of {difficulty}.");
    }
    match rating.surprises {
        Some(0) => "The natural moves are enough.".into(),
        Some(count) if line.from.game().is_solitaire => {
            format!("This takes at least {}.", describe::hard_moves(count))
        }
        Some(count) => format!(
            "Against the toughest defence, this takes {}.",
            describe::hard_moves(count)
        ),
        // Otherwise the start asks no question, and so may give the answer.
        None => describe::summary(line),
    }
}

/// Asks for a move, praises it, and shows how each natural move falls short.
fn ask(lesson: &mut Lesson, here: NodeId, position: &Position, play: Move, plan: &str) {
    // The outlook says who wins, so it gives way to a question at the start.
    let prompt = if here == ROOT {
        Comment::default()
    } else {
        lesson[here].comment.clone()
    };
    lesson[here].comment = prompt.with_drafted_ask();
    let next = lesson.play(here, play);
    lesson[next].comment = Comment::new(format!("{plan} {}", standing(position, play)).trim());
    let subject = format!("The natural {}", position.game().move_noun);
    for natural in difficulty::natural_moves(position) {
        if natural != play {
            refute(lesson, here, position, natural, &subject);
        }
    }
}

/// How a winning move stands among the others.
fn standing(position: &Position, play: Move) -> String {
    let (game, winning) = (position.game(), position.winning_moves());
    let others = winning
        .iter()
        .filter(|&&other| other != play)
        .take(4)
        .map(|&other| describe::play_as_noun(position, other));
    if winning.len() == 1 && game.only_shortest_wins {
        "Only this keeps to the shortest way.".into()
    } else if winning.len() == 1 {
        format!("This is the only {} that wins.", game.move_noun)
    } else if position.cell_of(Side::Second).is_some() {
        String::new()
    } else {
        format!("This wins, and so would {}.", text::list(others))
    }
}

/// Adds a move that falls short as a variation, with what comes of it.
fn refute(lesson: &mut Lesson, parent: NodeId, position: &Position, tried: Move, subject: &str) {
    let (node, next) = (lesson.play(parent, tried), position.after(&[tried]));
    let keeps_the_win = position.winning_moves().contains(&tried);
    let mut comment = Comment::new(&format!("{subject} {}", describe::failure(position, tried)));
    let answer = if position.game().only_shortest_wins {
        Vec::new()
    } else if keeps_the_win {
        Vec::from_iter(next.toughest_move())
    } else if next.value() == Value::OnTime {
        next.best_line_within(1)
    } else {
        next.best_line_within(REFUTATION_PLIES)
    };
    if let Some((from, to)) = next
        .cell_of(Side::Second)
        .zip(answer.first().and_then(|reply| reply.cell()))
    {
        comment = comment.toggled(if from == to {
            Drawing::Circle(Move::To(to))
        } else {
            Drawing::Arrow(from, to)
        });
    }
    (lesson[node].mark, lesson[node].comment) = (if keeps_the_win { "?!" } else { "?" }, comment);
    lesson.play_line(node, answer);
}
