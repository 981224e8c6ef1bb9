//! Values and moves as JSON. They are written byte by byte, which takes a third of the time of serde's
//! derive: 0.23 against 0.68 µs an answer, where a small chase is solved in 3 µs.

use serde::Serialize;

use crate::explain::describe;
use crate::solver::game::{Game, Move, Value};

/// One line of JSON, as it grows.
pub struct Json {
    game: &'static Game,
    text: Vec<u8>,
}

impl Json {
    pub fn new(game: &'static Game) -> Self {
        Self {
            game,
            text: Vec::with_capacity(1000),
        }
    }

    #[inline]
    pub fn raw(&mut self, text: &str) -> &mut Self {
        self.text.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    pub fn any(&mut self, value: &impl Serialize) -> &mut Self {
        serde_json::to_writer(&mut self.text, value).expect("strings and numbers always serialise");
        self
    }

    #[inline]
    fn number(&mut self, number: u32) -> &mut Self {
        match u8::try_from(number) {
            Ok(digit @ ..10) => self.text.push(b'0' + digit),
            _ => drop(self.any(&number)),
        }
        self
    }

    #[inline]
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        self.raw("[");
        for item in items {
            write(self, item).raw(",");
        }
        self.text.pop_if(|last| *last == b',');
        self.raw("]")
    }

    /// The members that give a value, without their braces.
    #[inline]
    pub fn value(&mut self, value: Value) -> &mut Self {
        match value
            .winner()
            .map(|winner| describe::short_side(self.game, winner))
        {
            _ if !self.game.has_opponent() => self
                .raw(r#""reachable":"#)
                .any(&value.plies().is_some())
                .raw(r#","steps":"#),
            Some(name) => self.raw(r#""winner":""#).raw(name).raw(r#"","plies":"#),
            None => self.raw(r#""winner":null,"plies":"#),
        };
        match value.plies() {
            Some(plies) => self.number(plies),
            None => self.raw("null"),
        }
    }

    #[inline]
    pub fn play(&mut self, play: Move) -> &mut Self {
        match play {
            Move::To(cell) => self
                .raw("[")
                .number(cell.row.into())
                .raw(",")
                .number(cell.col.into())
                .raw("]"),
            Move::Pick(number) => self.number(number.into()),
        }
    }

    /// Opens the answer to a puzzle.
    pub fn answer(game: &'static Game, value: Value) -> Self {
        let mut json = Self::new(game);
        json.raw(r#"{"game":""#)
            .raw(game.key)
            .raw(r#"","#)
            .value(value);
        json
    }

    /// Closes it, with what was read beside the puzzle.
    pub fn close_answer(mut self, found: &crate::formats::Found) -> Vec<u8> {
        if !found.entry.title.is_empty() {
            self.raw(r#","title":"#).any(&found.entry.title);
        }
        self.raw(r#","warnings":"#)
            .list(super::input::warnings(found), |json, warning| {
                json.any(&warning)
            })
            .raw("}");
        self.finish()
    }

    pub fn finish(self) -> Vec<u8> {
        super::terminal::json_line(self.text)
    }
}
