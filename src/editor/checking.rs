//! The check of a solution, as the window runs it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::Editor;
use super::document::{Document, Item};
use super::jobs::pool::Lane;
use super::jobs::{Job, Jobs};
use super::view::play::Mode;
use crate::checker::{self, CheckError, Language, Program, Report, Request, problems};
use crate::games::Kind;
use crate::pack::Entry;

/// How often a watched file is looked at, in seconds.
const WATCH_INTERVAL: f64 = 0.5;

pub struct Checker {
    pub path: PathBuf,
    /// Whether it runs again when the file is saved.
    pub is_watching: bool,
    pub result: Option<Result<Report, CheckError>>,
    job: Option<Job<Result<Report, CheckError>>>,
    /// When the file was saved, as of the latest run.
    saved: Option<SystemTime>,
    /// The latest counterexample, which the next replaces and a pass removes, unless it has been edited.
    shown: Option<Arc<Item>>,
}

impl Checker {
    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref()?.progress()
    }

    pub fn stage(&self) -> &'static str {
        self.job.as_ref().map_or("", Job::stage)
    }

    fn last_saved(&self) -> Option<SystemTime> {
        self.path.metadata().and_then(|file| file.modified()).ok()
    }

    /// The function that the file has says which game it is for. Each run holds `token` until its processes have ended.
    fn run(&mut self, token: Arc<()>, jobs: &Jobs) {
        let path = self.path.clone();
        (self.saved, self.result) = (self.last_saved(), None);
        self.job = Some(jobs.start(Lane::Background, move |control| {
            let _token = token;
            let source = match checker::source(&path) {
                Ok(source) => source,
                Err(error) => return Ok(Err(error)),
            };
            let Some(game) = problems::game_of(&source) else {
                let language = match Language::of(&path) {
                    Ok(language) => language,
                    Err(why) => return Ok(Err(CheckError::Setup(why))),
                };
                let declarations =
                    Vec::from_iter(Kind::ALL.iter().map(|&game| language.declaration(game)));
                return Ok(Err(CheckError::Setup(format!(
                    "the solution must declare one of these functions: {}",
                    declarations.join("; ")
                ))));
            };
            let [time, timeout] = [20, 10].map(Duration::from_secs);
            Ok(checker::check(
                &Request {
                    game,
                    program: Program::File(path),
                    seed: 1,
                    time,
                    timeout,
                },
                control,
            ))
        }));
    }
}

impl Editor {
    pub fn check(&mut self, path: PathBuf) {
        let (is_watching, shown) = self.checker.take().map_or((false, None), |old| {
            (old.is_watching && old.path == path, old.shown)
        });
        let mut checker = Checker {
            path,
            is_watching,
            result: None,
            job: None,
            saved: None,
            shown,
        };
        checker.run(Arc::clone(&self.running_checks), &self.jobs);
        self.checker = Some(checker);
    }

    /// Waits until no solution is running, since one would outlive the program.
    pub fn end_checks(&mut self) {
        self.checker = None;
        while Arc::strong_count(&self.running_checks) > 1 {
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// Whoever has gone on to another puzzle stays there.
    fn withdraw_counterexample(&mut self, index: usize) {
        let current = self.document().item().id;
        self.select(index);
        self.change(Document::delete);
        if let Some(index) = self.document().index_of(current) {
            self.select(index);
        }
        self.follow_document();
    }

    /// For the selected puzzle's game.
    pub fn copy_empty_solution(&mut self, language: &Language) {
        let game = self.puzzle().kind();
        self.messages.notify(format!(
            "Copied an empty {} solution for a {}",
            language.name,
            game.facts().noun
        ));
        self.messages
            .request(super::messages::Request::Copy(language.empty(game)));
    }

    /// Puts the failing input on the clipboard, as a test case.
    pub fn copy_input(&mut self, test_case: String) {
        self.messages.notify("Copied the test case".to_owned());
        self.messages
            .request(super::messages::Request::Copy(test_case));
    }

    /// Returns the seconds until the file is to be looked at again.
    pub(super) fn update_checker(&mut self) -> Option<f64> {
        let mut checker = self.checker.take()?;
        if let Some(end) = checker.job.as_mut().and_then(Job::finish) {
            let result = end.unwrap_or_else(|panic| Err(CheckError::Setup(panic)));
            let old = checker.shown.as_ref().and_then(|shown| {
                let mut items = self.document().items().iter();
                items.position(|item| item.revision == shown.revision)
            });
            if let Ok(Report {
                failure: Some(failure),
                ..
            }) = &result
            {
                // The storyboard shows best play whole, so it needs no lesson.
                let entry = Entry::new("Counterexample", failure.puzzle.clone());
                match old {
                    Some(index) => {
                        self.select(index);
                        self.edit(self.document().item().id, None, |old| *old = entry);
                    }
                    None => self.add(vec![entry]),
                }
                self.follow_document();
                self.set_mode(Mode::Design);
                checker.shown = Some(Arc::clone(self.document().item()));
            } else if let (Ok(_), Some(index)) = (&result, old) {
                self.withdraw_counterexample(index);
                checker.shown = None;
            }
            (checker.job, checker.result) = (None, Some(result));
        }
        if checker.is_watching
            && checker
                .last_saved()
                .is_some_and(|saved| Some(saved) != checker.saved)
        {
            checker.run(Arc::clone(&self.running_checks), &self.jobs);
        }
        let next = checker.is_watching.then_some(WATCH_INTERVAL);
        self.checker = Some(checker);
        next
    }
}
