//! A comment: prose, and tags as lichess writes them.

use std::sync::Arc;

use crate::base::grid::Cell;
use crate::solver::game::Move;

const ARROWS: &str = "[%cal ";
const CIRCLES: &str = "[%csl ";
const ASK: &str = "[%ask";
const QUIZ: &str = "[%quiz";
/// Beside a question that Pounce wrote.
const DRAFTED: &str = "[%drafted]";

/// It is kept as it was written, so that a tag that Pounce does not know survives a save.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comment(Arc<str>);

/// What an author draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawing {
    Arrow(Cell, Cell),
    /// Around a cell or a card.
    Circle(Move),
}

impl Comment {
    pub fn new(written: &str) -> Self {
        Self(written.into())
    }

    pub fn written(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each stretch of prose, with the tag that follows it or nothing.
    fn parts(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut rest = self.written();
        std::iter::from_fn(move || {
            let whole = |(start, _)| Some(start..start + tag_length(&rest[start..])?);
            let tag = rest
                .match_indices("[%")
                .find_map(whole)
                .unwrap_or(rest.len()..rest.len());
            let part = (&rest[..tag.start], &rest[tag.clone()]);
            rest = &rest[tag.end..];
            (tag.end > 0).then_some(part)
        })
    }

    fn tags(&self) -> impl Iterator<Item = &str> {
        self.parts()
            .map(|(_, tag)| tag)
            .filter(|tag| !tag.is_empty())
    }

    /// The words for the reader. The space before a tag goes with the tag.
    pub fn prose(&self) -> String {
        let prose: String = self
            .parts()
            .map(|(prose, tag)| {
                if tag.is_empty() {
                    prose
                } else {
                    prose.strip_suffix(' ').unwrap_or(prose)
                }
            })
            .collect();
        match prose.strip_prefix(' ') {
            Some(answer) if self.0.starts_with(QUIZ) => answer.into(),
            _ => prose,
        }
    }

    fn of(prose: &str, tags: impl Iterator<Item = impl AsRef<str>>) -> Self {
        let mut written = prose.to_owned();
        for tag in tags {
            written += if written.is_empty() { "" } else { " " };
            written += tag.as_ref();
        }
        Self::new(&written)
    }

    /// What its author types in: all but the tags at its end.
    pub fn body(&self) -> &str {
        let mut body = self.written();
        for (prose, tag) in Vec::from_iter(self.parts()).into_iter().rev() {
            if tag.is_empty() {
                break;
            }
            body = &body[..body.len() - tag.len()];
            body = body.strip_suffix(' ').unwrap_or(body);
            if !matches!(prose, "" | " ") {
                break;
            }
        }
        body
    }

    pub fn with_body(&self, body: &str) -> Self {
        Self::of(body, Self::new(&self.0[self.body().len()..]).tags())
    }

    /// If the class is to choose the next move: the words that ask for it, which may be none.
    pub fn ask(&self) -> Option<&str> {
        self.tags().find_map(|tag| words(tag, ASK))
    }

    pub fn asks(&self) -> bool {
        self.ask().is_some()
    }

    /// A question about anything but the next move. The prose is its answer, even while the question is empty.
    pub fn quiz(&self) -> Option<&str> {
        self.tags().find_map(|tag| words(tag, QUIZ))
    }

    pub fn is_question(&self) -> bool {
        self.asks() || self.quiz().is_some()
    }

    /// Whether it was Pounce that asked for the move.
    pub fn is_drafted(&self) -> bool {
        self.tags().any(|tag| tag == DRAFTED)
    }

    /// An answer stays one when its question is cleared, so the tag goes only when both are empty.
    pub fn with_quiz(&self, question: &str) -> Self {
        let has_answer = self.quiz().is_some() && !self.prose().is_empty();
        self.with_tag(
            QUIZ,
            (has_answer || !question.is_empty()).then_some(question),
        )
    }

    /// Asks for the next move in these words, or with `None` does not.
    pub fn with_ask(&self, prompt: Option<&str>) -> Self {
        Self::of(&self.prose(), self.tags().filter(|&tag| tag != DRAFTED)).with_tag(ASK, prompt)
    }

    pub fn with_drafted_ask(&self) -> Self {
        let asking = self.with_ask(Some(""));
        Self::of(&asking.prose(), asking.tags().chain([DRAFTED]))
    }

    /// A square bracket could end the tag, so it becomes a round one.
    fn with_tag(&self, name: &str, text: Option<&str>) -> Self {
        let tag = text.map(|text| match text {
            "" => format!("{name}]"),
            _ => format!("{name} {}]", text.replace('[', "(").replace(']', ")")),
        });
        let others = self.tags().filter(|tag| words(tag, name).is_none());
        Self::of(&self.prose(), others.chain(tag.as_deref()))
    }

    pub fn drawings(&self) -> Vec<Drawing> {
        self.tags()
            .filter_map(items)
            .flatten()
            .filter_map(drawing)
            .collect()
    }

    /// Adds a drawing, or takes it away if it is there.
    pub fn toggled(&self, toggled: Drawing) -> Self {
        let without = |tag: &str| match items(tag) {
            Some(items) => {
                let kept: Vec<_> = items
                    .filter(|item| drawing(item) != Some(toggled))
                    .collect();
                (!kept.is_empty()).then(|| format!("{}{}]", &tag[..ARROWS.len()], kept.join(",")))
            }
            None => Some(tag.to_owned()),
        };
        // The letter is a colour, which other programs expect.
        let added = (!self.drawings().contains(&toggled)).then(|| match toggled {
            Drawing::Arrow(from, to) => format!("{ARROWS}G{from}{to}]"),
            Drawing::Circle(place) => format!("{CIRCLES}G{place}]"),
        });
        Self::of(&self.prose(), self.tags().filter_map(without).chain(added))
    }

    /// Renames the cells of its drawings, and the words of its prose that name a cell that `is_meant`.
    pub(super) fn with_cells_moved(
        &self,
        is_meant: impl Fn(Cell) -> bool,
        moved: impl Fn(Cell) -> Cell,
    ) -> Self {
        let mut written = String::new();
        for (prose, tag) in self.parts() {
            let (quiz, tag) = if words(tag, QUIZ).or(words(tag, ASK)).is_some() {
                (tag, "")
            } else {
                ("", tag)
            };
            for piece in [prose, quiz]
                .concat()
                .split_inclusive(|letter: char| !letter.is_alphanumeric())
            {
                let (word, after) = piece.split_at(
                    piece
                        .trim_end_matches(|letter: char| !letter.is_alphanumeric())
                        .len(),
                );
                written += &Cell::named(word)
                    .filter(|&cell| is_meant(cell))
                    .map_or(word.into(), |cell| moved(cell).to_string());
                written += after;
            }
            let renamed = |item: &str| {
                let colour = item.trim_end_matches(|letter: char| !letter.is_ascii_uppercase());
                match drawing(item) {
                    Some(Drawing::Arrow(from, to)) => {
                        format!("{colour}{}{}", moved(from), moved(to))
                    }
                    Some(Drawing::Circle(Move::To(cell))) => format!("{colour}{}", moved(cell)),
                    _ => item.to_owned(),
                }
            };
            written += &items(tag).map_or(tag.into(), |items| {
                format!(
                    "{}{}]",
                    &tag[..ARROWS.len()],
                    Vec::from_iter(items.map(renamed)).join(",")
                )
            });
        }
        Self::new(&written)
    }
}

/// Of the tag that a text starts with. Brackets may nest in a question, but one that is still being typed stops at the next tag.
fn tag_length(text: &str) -> Option<usize> {
    let text = &text[..text[1..].find("[%").map_or(text.len(), |next| next + 1)];
    if !text.starts_with(QUIZ) && !text.starts_with(ASK) {
        let end = 1 + text[1..].find(['[', ']'])?;
        return text[end..].starts_with(']').then_some(end + 1);
    }
    let (mut depth, mut first_end) = (0, None);
    for (index, bracket) in text.match_indices(['[', ']']) {
        depth += if bracket == "[" { 1 } else { -1 };
        if depth == 0 {
            return Some(index + 1);
        } else if bracket == "]" {
            first_end.get_or_insert(index + 1);
        }
    }
    first_end
}

/// What follows a tag's name, if it has this one.
fn words<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    let rest = tag.strip_prefix(name)?.strip_suffix(']')?;
    if rest.is_empty() {
        Some(rest)
    } else {
        rest.strip_prefix(char::is_whitespace)
    }
}

/// The entries of a tag that draws.
fn items(tag: &str) -> Option<impl Iterator<Item = &str>> {
    let list = tag.strip_prefix(ARROWS).or(tag.strip_prefix(CIRCLES))?;
    Some(list.trim_end_matches(']').split(',').map(str::trim))
}

fn drawing(item: &str) -> Option<Drawing> {
    let places = item.trim_start_matches(|letter: char| letter.is_ascii_uppercase());
    let second = places
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .trim_end_matches(|c: char| c.is_ascii_lowercase())
        .len();
    if second == 0 {
        return Move::named(places).map(Drawing::Circle);
    }
    Some(Drawing::Arrow(
        Cell::named(&places[..second])?,
        Cell::named(&places[second..])?,
    ))
}
