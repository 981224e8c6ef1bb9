//! A lesson as text: PGN's movetext, without move numbers.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Comment, Lesson, MARKS, MOST_LEVELS, MOST_MOVES, NodeId, ROOT, Token, TooLarge};
use crate::base::text;
use crate::solver::game::Move;

/// Why a lesson's text could not be read. The message names the place and the cause.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("at character {character} of the lesson, {cause}")]
pub struct LessonError {
    /// From one.
    character: usize,
    cause: String,
}

impl fmt::Display for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comment = |f: &mut fmt::Formatter, gap: &str, id: NodeId| {
            let written = self[id].comment.written();
            if written.is_empty() {
                Ok(())
            } else {
                write!(
                    f,
                    "{gap}{{{}}}",
                    written.replace('\\', r"\\").replace('}', r"\}")
                )
            }
        };
        comment(f, "", ROOT)?;
        let mut gap = if self[ROOT].comment.is_empty() {
            ""
        } else {
            " "
        };
        for token in self.tokens() {
            match token {
                Token::Move(id, play) => {
                    write!(f, "{gap}{play}{}", self[id].mark).and_then(|()| comment(f, " ", id))?
                }
                Token::Open => f.write_str(" (")?,
                Token::Close => f.write_char(')')?,
            }
            gap = if token == Token::Open { "" } else { " " };
        }
        Ok(())
    }
}

impl FromStr for Lesson {
    type Err = LessonError;

    fn from_str(text: &str) -> Result<Self, LessonError> {
        let mut parser = Parser::default();
        let error = |rest: &str, cause| LessonError {
            character: text[..text.len() - rest.len()].chars().count() + 1,
            cause,
        };
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            rest = parser
                .read_one(rest)
                .map_err(|cause| error(rest, cause))?
                .trim_start();
        }
        if let Some(&(_, opening)) = parser.outer.last() {
            return Err(error(opening, "this ( is never closed".into()));
        }
        for (node, written) in parser.lesson.nodes.iter_mut().zip(parser.comments) {
            node.comment = Comment::new(&written);
        }
        Ok(parser.lesson)
    }
}

#[derive(Default)]
struct Parser<'a> {
    lesson: Lesson,
    /// By node. They grow in place, as a move may have any number.
    comments: Vec<String>,
    here: NodeId,
    /// For each open variation: where its line goes on afterwards, and the text from its bracket.
    outer: Vec<(NodeId, &'a str)>,
    /// A variation has been opened, and has no move yet.
    awaits_move: bool,
}

impl<'a> Parser<'a> {
    /// Returns the text after what it read.
    fn read_one(&mut self, text: &'a str) -> Result<&'a str, String> {
        match text.as_bytes()[0] {
            b'{' => return self.comment(&text[1..]),
            b'}' => return Err("this } closes no comment".into()),
            b'(' if self.outer.len() == MOST_LEVELS => return Err(TooLarge::Levels.to_string()),
            b'(' => {
                let (Some((parent, _)), false) = (self.lesson[self.here].step, self.awaits_move)
                else {
                    return Err("a variation must follow the move that it replaces".into());
                };
                self.outer.push((self.here, text));
                (self.here, self.awaits_move) = (parent, true);
            }
            b')' if self.awaits_move => return Err("the variation has no move".into()),
            b')' => (self.here, _) = self.outer.pop().ok_or("this ) closes no variation")?,
            _ => return self.word(text),
        }
        Ok(&text[1..])
    }

    fn comment(&mut self, inside: &'a str) -> Result<&'a str, String> {
        // One that opens a variation goes with its first move.
        let node = if self.awaits_move {
            self.lesson.nodes.len()
        } else {
            self.here.0
        };
        self.comments
            .resize(self.comments.len().max(node + 1), String::new());
        let written = &mut self.comments[node];
        *written += if written.is_empty() { "" } else { " " };
        let mut letters = inside.chars();
        loop {
            match letters
                .next()
                .ok_or("this { is never closed; write \\} for a brace within a comment")?
            {
                '}' => return Ok(letters.as_str()),
                '\\' if letters.as_str().starts_with(['\\', '}']) => written.extend(letters.next()),
                letter => written.push(letter),
            }
        }
    }

    fn word(&mut self, text: &'a str) -> Result<&'a str, String> {
        let (word, rest) = text.split_at(
            text.find(|letter: char| letter.is_whitespace() || "(){}".contains(letter))
                .unwrap_or(text.len()),
        );
        let (name, signs) = word.split_at(word.trim_end_matches(['!', '?']).len());
        let mark = MARKS.into_iter().chain([""]).find(|&mark| mark == signs);
        let (Some(play), Some(mark)) = (Move::named(&name.to_ascii_lowercase()), mark) else {
            let hint = if name == "stay" {
                "to stay, name the piece's own cell"
            } else if name.contains('.') {
                "leave move numbers out"
            } else {
                "write a cell such as f5 or a number, and put words in { }"
            };
            return Err(format!(
                "\"{}\" is no move; {hint}",
                text::excerpt(word, 20)
            ));
        };
        if self.lesson.nodes.len() > MOST_MOVES {
            return Err(TooLarge::Moves.to_string());
        }
        (self.here, self.awaits_move) = (self.lesson.add(self.here, play), false);
        self.lesson[self.here].mark = mark;
        Ok(rest)
    }
}
