//! From a file, the clipboard or a recovery copy into the editor.

use crate::base::text;
use crate::editor::Editor;
use crate::editor::files::disk::{Input, Opened};
use crate::editor::files::recovery::RecoveryFolder;
use crate::editor::files::review::Review;
use crate::editor::messages::{NextStep, Question, ReadMode};
use crate::editor::tasks::{Outcome, TaskKind};
use crate::formats::{ReadError, ReadOptions, Remedy};

impl Editor {
    /// Reads puzzles into the pack that is open now.
    pub fn add_from(&mut self, input: Input) {
        self.read(
            input,
            ReadMode::Add(self.document.id()),
            ReadOptions::default(),
        );
    }

    /// Reads in the background. Bare chase rows get the jumps of the selected puzzle.
    pub fn read(&mut self, mut input: Input, mode: ReadMode, mut options: ReadOptions) {
        options.draft_beside(self.puzzle());
        let label = format!("Reading {}", input.name());
        self.tasks.start(TaskKind::Read, label, move |control| {
            options.control = control.clone();
            let result = input.read(&options);
            Ok(Outcome::Read {
                input,
                mode,
                result,
            })
        });
    }

    pub(in crate::editor) fn finish_read(
        &mut self,
        input: Input,
        mode: ReadMode,
        result: Result<Opened, ReadError>,
    ) {
        let name = input.name();
        let opened = match result {
            Ok(opened) => opened,
            Err(error) if matches!(error.remedy(), Some(Remedy::Game | Remedy::Accept(_))) => {
                return self.messages.ask(Question::WhichGame(input, mode, error));
            }
            Err(error) => return self.messages.complain(format!("Cannot read {name}"), error),
        };
        if let Some(first) = opened.skipped.first() {
            let count = text::count(opened.skipped.len(), "puzzle", "puzzles");
            self.messages
                .complain(format!("Left out {count} of {name}"), first);
        }
        if let Some(((index, first), rest)) = opened.warnings.split_first() {
            let more = match rest.len() {
                0 => String::new(),
                more => format!(" (and {more} more)"),
            };
            let subject = match opened.entries.len() {
                1 => name.clone(),
                _ => text::excerpt(&opened.entries[*index].name(), 60),
            };
            self.messages.complain(
                format!("A warning about {subject}"),
                format!("{first}{more}."),
            );
        }

        if opened.is_test_case {
            self.test_cases
                .extend(opened.entries.iter().map(|entry| entry.puzzle.clone()));
        }
        self.receive(name, opened, mode);
    }

    pub(super) fn receive(&mut self, name: String, opened: Opened, mode: ReadMode) {
        if matches!(mode, ReadMode::Add(pack) if pack != self.document.id()) {
            return self.messages.notify(format!(
                "Nothing was added from {name}, as its pack has been closed"
            ));
        } else if !opened.guesses.is_empty() {
            return self
                .messages
                .ask(Question::Review(Review::new(name, opened).into(), mode));
        }
        let count = text::count(opened.entries.len(), "puzzle", "puzzles");
        let warned_of = opened.warned_of();
        if mode == ReadMode::Open {
            self.leave(NextStep::Open(opened));
        } else if self.try_change(|document| document.add(opened.entries)) {
            if let Some(index) = warned_of {
                self.select(self.document.selected() + index);
            }
            let dropped = self.document.credits().loss_of(&opened.credits);
            let dropped = dropped.map_or(String::new(), |words| format!(", without {words}"));
            self.messages
                .notify(format!("Added {count} from {name}{dropped}"));
        }
    }

    /// One window holds one pack, so any other offers wait for the next start.
    pub(super) fn recover(&mut self, folder: RecoveryFolder) {
        if self
            .messages
            .withdraw(|question| matches!(question, Question::Recover(..)))
        {
            self.messages
                .notify("More unsaved work will be offered at the next start");
        }
        self.tasks
            .start(TaskKind::Read, "Recovering".into(), move |_| {
                let result = folder.read();
                Ok(Outcome::Recovered(folder, result))
            });
    }
}
