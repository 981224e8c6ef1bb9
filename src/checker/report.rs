//! What a check found, and how that is put.

use super::problems::Family;
use crate::base::text;
use crate::engine::game::{Move, Side};
use crate::games::puzzle::Puzzle;
use crate::pack::Entry;
use crate::pack::lesson::comment::Drawing;
use crate::pack::lesson::{Comment, Lesson, ROOT};

/// What a solution did with one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Answered(bool),
    Crashed(String),
    TimedOut,
}

#[derive(Debug)]
pub struct Report {
    /// By [family](Family::ALL): the cases whose right answer is false, and true.
    pub tried: [[usize; 2]; Family::ALL.len()],
    pub failure: Option<Failure>,
}

#[derive(Debug)]
pub struct Failure {
    pub puzzle: Puzzle,
    pub expected: bool,
    pub outcome: Outcome,
    /// Whether shrinking ran to its end.
    pub is_smallest: bool,
    /// Set if it is right in a fresh process: the puzzles after which it fails, or none if that did not repeat.
    pub earlier: Option<Vec<Puzzle>>,
    pub oversight: Option<Oversight>,
    /// A known mistake that gives the same answer on every case tried.
    pub mistake: Option<String>,
}

#[derive(Debug)]
pub struct Oversight {
    /// From the start. The last is the move that the solution overlooks.
    pub line: Vec<Move>,
    pub text: String,
}

impl Report {
    pub fn total(&self) -> usize {
        self.tried.as_flattened().iter().sum()
    }

    pub fn verdict(&self) -> &'static str {
        match self.failure.as_ref().map(|failure| &failure.outcome) {
            None => "passed",
            Some(Outcome::Answered(_)) => "wrong",
            Some(Outcome::Crashed(_)) => "crashed",
            Some(Outcome::TimedOut) => "timeout",
        }
    }

    pub fn tally(&self) -> String {
        let of_family =
            |(family, [no, yes]): (Family, [usize; 2])| format!("{} {}", no + yes, family.name());
        let (families, yes) = (
            text::list(Family::ALL.into_iter().zip(self.tried).map(of_family)),
            self.tried.iter().map(|[_, yes]| yes).sum::<usize>(),
        );
        format!(
            "Tried {}, {yes} of them true: {families}.",
            text::count(self.total(), "case", "cases")
        )
    }

    pub fn headline(&self) -> String {
        let Some(Failure {
            expected, outcome, ..
        }) = &self.failure
        else {
            return "Passed. That is no proof: only these cases were tried.".into();
        };
        match outcome {
            Outcome::Answered(got) => {
                format!("Wrong: it answers {got}, and the right answer is {expected}.")
            }
            Outcome::Crashed(why) => format!("Crashed: {why}"),
            Outcome::TimedOut => "Timeout: it gave no answer in the time for one puzzle.".into(),
        }
    }
}

impl Failure {
    /// What is known of why it fails, a sentence or two each.
    pub fn reasons(&self) -> Vec<String> {
        let state = self.earlier.as_ref().map(|earlier| match &earlier[..] {
            [] => "It was right when asked again, so its answers vary: look for chance, or memory that is not set.".into(),
            [only] => format!("State is kept between calls. It is right in a fresh process, and fails after this puzzle:\n{}", only.test_case().unwrap_or_default().trim_end()),
            many => format!("State is kept between calls. It is right in a fresh process, and fails after {} other puzzles.", many.len()),
        });
        let unfinished = (!self.is_smallest && self.earlier.is_none())
            .then(|| "It is too slow to shrink this puzzle to the end.".into());
        let mistake = self
            .mistake
            .as_ref()
            .map(|mistake| format!("On every case tried, it {mistake}."));
        [
            state,
            self.oversight
                .as_ref()
                .map(|oversight| oversight.text.clone()),
            mistake,
            unfinished,
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// The puzzle, with a lesson that leads to the move that was overlooked and marks it.
    pub fn entry(&self, headline: &str) -> Entry {
        let mut lesson = Lesson::default();
        if let Some(Oversight { line, text }) = &self.oversight
            && let Some((&overlooked, before)) = line.split_last()
        {
            let (fork, at) = (
                lesson.play_line(ROOT, before.iter().copied()),
                self.puzzle.start().map(|start| start.after(before)),
            );
            let from = at.and_then(|at| at.cell_of(at.to_move().unwrap_or(Side::First)));
            let mark = from
                .zip(overlooked.cell())
                .filter(|(from, to)| from != to)
                .map_or(Drawing::Circle(overlooked), |(from, to)| {
                    Drawing::Arrow(from, to)
                });
            lesson[fork].comment = Comment::new(text).toggled(mark);
            lesson.play(fork, overlooked);
        }
        let notes = [headline.to_owned()]
            .into_iter()
            .chain(self.reasons())
            .collect::<Vec<_>>()
            .join("\n");
        Entry {
            notes,
            lesson: lesson.into(),
            ..Entry::new("Counterexample", self.puzzle.clone())
        }
    }
}
