//! What the editor has to say to the user, and to ask of the window.

use std::fmt::Display;
use std::path::PathBuf;

use super::document::DocumentId;
use super::files::disk::{Expected, Input, Opened};
use super::files::recovery::RecoveryFolder;
use super::files::review::Review;
use crate::base::text;
use crate::export::{self, Format};
use crate::formats::ReadError;
use crate::games::Kind;

/// How long a notice stays, in seconds.
const NOTICE_TIME: f64 = 5.0;

/// Something that closes the open pack.
pub enum NextStep {
    Open(Opened),
    Recover(Opened, RecoveryFolder),
    Quit,
    QuitAfterExports,
}

/// What to do with puzzles once they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadMode {
    Open,
    /// To this pack, and to no other.
    Add(DocumentId),
}

/// What a file is being chosen for.
pub enum Purpose {
    Read(ReadMode),
    /// To run it as a solution.
    Check,
    Save(Option<NextStep>),
    Export(Format, export::Options),
}

impl Purpose {
    /// What its dialog is called.
    pub fn title(&self) -> &'static str {
        match self {
            Self::Read(ReadMode::Open) => "Open a file",
            Self::Read(_) => "Add puzzles from a file",
            Self::Check => "Choose a solution to check",
            Self::Save(_) => "Save as",
            Self::Export(..) => "Export as",
        }
    }

    /// The format of the file to be written.
    pub fn format(&self) -> Option<Format> {
        match self {
            Self::Read(_) | Self::Check => None,
            Self::Save(_) => Some(Format::Ron),
            Self::Export(format, _) => Some(*format),
        }
    }
}

/// Something that the user must see or settle before going on.
pub enum Question {
    Problem {
        title: String,
        detail: String,
    },
    Unsaved(NextStep),
    Overwrite {
        /// Why the file is worth a thought.
        why: &'static str,
        path: PathBuf,
        purpose: Purpose,
        /// What the user agrees to replace.
        agreed: Expected,
    },
    /// Quitting would cut an export short.
    Exporting,
    WhichGame(Input, ReadMode, ReadError),
    Review(Box<Review>, ReadMode),
    /// The name of the pack that a dead window had open.
    Recover(String, RecoveryFolder),
}

#[derive(Clone, Copy, Debug)]
pub enum Answer {
    Yes,
    No,
    Game(Kind),
    Cancel,
}

/// What only the window can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Copy(String),
    Close,
}

#[derive(Default)]
pub struct Messages {
    /// The last is asked first.
    questions: Vec<Question>,
    /// A line of news and, once it is on show, the time at which it goes.
    notice: Option<(String, Option<f64>)>,
    requests: Vec<Request>,
}

impl Messages {
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    pub fn ask(&mut self, question: Question) {
        self.questions.push(question);
    }

    pub fn take_question(&mut self) -> Option<Question> {
        self.questions.pop()
    }

    /// The review that is on show.
    pub fn review_mut(&mut self) -> Option<&mut Review> {
        if let Question::Review(review, _) = self.questions.last_mut()? {
            Some(review)
        } else {
            None
        }
    }

    /// Returns whether there were any.
    pub fn withdraw(&mut self, is_moot: impl Fn(&Question) -> bool) -> bool {
        self.questions
            .extract_if(.., |question| is_moot(question))
            .count()
            > 0
    }

    /// A fault that repeats, as on each move of a stroke, is told once.
    pub fn complain(&mut self, title: impl Into<String>, detail: impl Display) {
        let (title, detail) = (title.into(), text::one_line(&detail.to_string()));
        self.withdraw(
            |question| matches!(question, Question::Problem { title: t, detail: d } if (t, d) == (&title, &detail)),
        );
        self.ask(Question::Problem { title, detail });
    }

    pub fn notice(&self) -> Option<&str> {
        self.notice.as_ref().map(|(text, _)| text.as_str())
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), None));
    }

    pub fn clear_notice(&mut self) {
        self.notice = None;
    }

    /// Returns the seconds until the notice goes.
    pub fn update(&mut self, now: f64) -> Option<f64> {
        let left = *self.notice.as_mut()?.1.get_or_insert(now + NOTICE_TIME) - now;
        self.notice.take_if(|_| left <= 0.0);
        Some(left.max(0.0))
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }
}
