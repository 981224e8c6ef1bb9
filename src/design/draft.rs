//! Writes a first lesson for a puzzle. Every sentence of it comes from the solver.

use crate::base::control::{Control, Halt};
use crate::base::text;
use crate::engine::game::{Move, Side, Value};
use crate::engine::position::Position;
use crate::engine::surprises::{Idea, Turn};
use crate::explain::describe;
use crate::explain::difficulty::{self, Rating};
use crate::pack::lesson::comment::Drawing;
use crate::pack::lesson::{Comment, Lesson, NodeId, ROOT};

/// The plies of a refutation that are played out.
const REFUTATION_PLIES: usize = 12;

pub fn draft(start: &Position, control: &Control) -> Result<Lesson, Halt> {
    let rating = Rating::of(start, control)?;
    let (line, mut lesson) = (difficulty::main_line(start, control)?, Lesson::default());
    let outlook = match rating.surprises {
        Some(0) => "The natural moves are enough.".into(),
        Some(count) => format!(
            "Against the toughest defence, this takes {}.",
            describe::surprises(count)
        ),
        // Otherwise the start asks no question, and so may give the answer.
        None => describe::summary(&line),
    };
    lesson[ROOT].comment = Comment::new(&outlook);

    let mut here = ROOT;
    for (index, (position, play)) in line.steps().enumerate() {
        control.check()?;
        let next = lesson.play(here, play);
        if difficulty::is_surprise(&position, play) {
            let turn = Turn {
                play,
                is_surprise: true,
                reply: line.moves.get(index + 1).copied(),
            };
            lesson[here].comment = lesson[here].comment.with_question(true);
            (lesson[next].mark, lesson[next].comment) =
                ("!", Comment::new(&praise(&position, turn)));
            if let Some(&natural) = difficulty::natural_moves(&position).first() {
                refute(
                    &mut lesson,
                    here,
                    &position,
                    natural,
                    &format!("The natural {}", position.game().move_noun),
                );
            }
        } else if index == 0 && rating.value.winner() == Some(Side::Second) {
            for other in position.moves().iter().skip(1).take(2) {
                refute(&mut lesson, here, &position, other.play, "This");
            }
        }
        here = next;
    }
    if here != ROOT {
        let prose = format!(
            "{} {}",
            lesson[here].comment.prose(),
            describe::ending(&line)
        );
        lesson[here].comment = Comment::new(prose.trim_start());
    }
    Ok(lesson)
}

/// What a surprise does.
fn praise(position: &Position, turn: Turn) -> String {
    let ideas = position.counts().map_or(Vec::new(), |counts| {
        counts.ideas(position.situation(), turn)
    });
    let reply = turn.reply.map_or(String::new(), |reply| reply.to_string());
    let sentence = |idea: &Idea| match idea {
        Idea::Waiting if ideas.contains(&Idea::Luring) => "A waiting move.".into(),
        Idea::Waiting if turn.reply.and_then(Move::cell) == position.cell_of(Side::Second) => {
            "A waiting move, to which the cat's toughest answer is to stay.".into()
        }
        Idea::Waiting => {
            format!("The mouse comes no nearer, and leaves the cat to commit itself to {reply}.")
        }
        Idea::Retreating => "The mouse steps away from the cheese.".into(),
        Idea::Luring => {
            format!("The cat's toughest answer, {reply}, draws it away from the cheese.")
        }
        Idea::Leaping => "It leaps right over the cat.".into(),
    };
    let (game, winning) = (position.game(), position.winning_moves());
    let others = winning
        .iter()
        .filter(|&&other| other != turn.play)
        .take(4)
        .map(|&other| describe::play_as_noun(position, other));
    let standing = match (winning.len(), game.is_solo()) {
        (1, true) => "The shortest way turns off here.".into(),
        (1, false) => format!("This is the only {} that wins.", game.move_noun),
        _ if ideas.is_empty() => format!("This wins, and so would {}.", text::list(others)),
        _ => String::new(),
    };
    Vec::from_iter(ideas.iter().map(sentence).chain([standing]))
        .join(" ")
        .trim()
        .to_owned()
}

/// Adds a move that falls short as a variation, with what comes of it.
fn refute(lesson: &mut Lesson, parent: NodeId, position: &Position, tried: Move, subject: &str) {
    let (node, next) = (lesson.play(parent, tried), position.after(&[tried]));
    let keeps_the_win = position.winning_moves().contains(&tried);
    let mut comment = Comment::new(&format!("{subject} {}", describe::failure(position, tried)));
    let answer = match next.value() {
        _ if position.game().is_solo() => Vec::new(),
        _ if keeps_the_win => Vec::from_iter(next.toughest_move()),
        Value::OnTime => next.best_line_within(1),
        _ => next.best_line_within(REFUTATION_PLIES),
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
