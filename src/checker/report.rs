//! What a check found, and how that is put.

use super::problems::Family;
use crate::base::text;
use crate::games::puzzle::Puzzle;
use crate::pack::Entry;
use crate::pack::lesson::comment::Drawing;
use crate::pack::lesson::{Comment, Lesson, MOST_MOVES, ROOT};
use crate::solver::game::{Move, Side};

/// What a solution did with one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Answered(bool),
    Crashed(String),
    TimedOut,
}

#[derive(Debug)]
pub struct Report {
    /// By [family](Family::ALL): the count of cases.
    pub tried: [usize; Family::ALL.len()],
    pub failure: Option<Failure>,
    /// How the run differed from what the solution's author may expect.
    pub caveats: Vec<&'static str>,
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
    /// From the start. The last is the move that decides the last position that it gets wrong.
    pub line: Vec<Move>,
    pub text: String,
}

impl Report {
    pub fn total(&self) -> usize {
        self.tried.iter().sum()
    }

    pub fn verdict(&self) -> &'static str {
        match self.failure.as_ref().map(|failure| &failure.outcome) {
            None => "passed",
            Some(Outcome::Answered(_)) => "wrong",
            Some(Outcome::Crashed(_)) => "crashed",
            Some(Outcome::TimedOut) => "timeout",
        }
    }

    /// The verdict, and then what is known of its cause: a paragraph each.
    pub fn diagnosis(&self) -> Vec<String> {
        let mut paragraphs = vec![self.headline()];
        paragraphs.extend(self.failure.iter().flat_map(Failure::reasons));
        paragraphs.extend(self.caveats.iter().map(|&caveat| caveat.into()));
        paragraphs
    }

    fn headline(&self) -> String {
        let Some(Failure {
            expected, outcome, ..
        }) = &self.failure
        else {
            return format!(
                "Passed {}. That is no proof.",
                text::count(self.total(), "case", "cases")
            );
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
            [] if self.outcome == Outcome::TimedOut => "It is slow: asked again, it answered only just in time.".into(),
[] => "It was right when asked again, so its answers vary: look for chance, or memory that is not set.".into(),
            [only] => format!("State is kept between calls. It is right in a fresh process, and fails after this puzzle:\n{}", only.setup().test_case().unwrap_or_default().trim_end()),
            many => format!("State is kept between calls. It is right in a fresh process, and fails after {} other puzzles.", many.len()),
        });
        let unfinished = (!self.is_smallest && self.earlier.is_none())
            .then(|| "It is too slow to shrink this puzzle to the end.".into());
        let mistake = self
            .mistake
            .as_ref()
            .map(|mistake| format!("On every case tried, it {mistake}."));
        [mistake, state, unfinished].into_iter().flatten().collect()
    }

    /// The puzzle, with a lesson that leads to the deciding move, marks it and plays on to the end.
    pub fn entry(&self) -> Entry {
        let mut lesson = Lesson::default();
        if let Some(Oversight { line, text }) = &self.oversight
            && let Some((&deciding, before)) = line.split_last()
        {
            let (fork, at) = (
                lesson.play_line(ROOT, before.iter().copied()),
                self.puzzle.start().map(|start| start.after(before)),
            );
            let from = at.and_then(|at| at.cell_of(at.to_move().unwrap_or(Side::First)));
            let mark = from
                .zip(deciding.cell())
                .filter(|(from, to)| from != to)
                .map_or(Drawing::Circle(deciding), |(from, to)| {
                    Drawing::Arrow(from, to)
                });
            lesson[fork].comment = Comment::new(text).toggled(mark);
            let rest = self
                .puzzle
                .solve()
                .map(|start| start.after(line).best_line_within(MOST_MOVES - line.len()));
            lesson.play_line(fork, [deciding].into_iter().chain(rest.unwrap_or_default()));
        }
        Entry {
            lesson: lesson.into(),
            ..Entry::new("Counterexample", self.puzzle.clone())
        }
    }
}
