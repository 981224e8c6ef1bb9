//! Random commands, with the jobs finishing in any order, against a model of what must not be lost.
//!
//! Each edit adds a puzzle whose title is used nowhere else, so the titles in a file or a recovery
//! copy say whose work it holds.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::editor::Editor;
use crate::editor::disk::{Input, Opened};
use crate::editor::document::DocumentId;
use crate::editor::job::Jobs;
use crate::editor::messages::{Answer, NextStep, Purpose, Question, ReadMode};
use crate::editor::pool::{Executor, Work};
use crate::editor::transform::Transform;
use crate::formats::store::tests::BEFORE_CLAIM;
use crate::{Entry, Maze};

type Titles = BTreeSet<String>;

#[derive(Clone, Default)]
struct Manual(Arc<Mutex<Vec<Work>>>);

impl Executor for Manual {
    fn submit(&self, work: Work) {
        self.0.lock().unwrap().push(work);
    }
}

fn entry(title: String) -> Entry {
    Entry::new(title, Maze::new(&["M.F", "#.."]).unwrap())
}

fn titles_in(path: &Path) -> Titles {
    crate::read_file(path, &Default::default())
        .into_iter()
        .flatten()
        .map(|entry| entry.title)
        .collect()
}

/// Another window adds a puzzle to a file.
fn change_on_disk(path: &Path, title: String) {
    let mut pack = crate::read_file(path, &Default::default()).unwrap_or_default();
    pack.push(entry(title));
    fs::write(path, crate::write(&pack)).unwrap();
}

struct World {
    rng: ChaCha8Rng,
    folder: tempfile::TempDir,
    queue: Manual,
    editor: Editor,
    now: f64,
    edits: usize,
    /// What the user has made or another window has saved, and nobody has agreed to drop.
    precious: Titles,
    /// For each file, what it has held that its owner has not let go.
    kept: HashMap<PathBuf, Titles>,
    /// The files that a document was read from or was told to save to.
    files_of: HashMap<DocumentId, BTreeSet<PathBuf>>,
    log: Vec<String>,
}

impl World {
    fn new(seed: u64) -> Self {
        let (folder, queue) = (tempfile::tempdir().unwrap(), Manual::default());
        let mut editor = Editor::new(
            Opened::default(),
            Vec::new(),
            Jobs::on(queue.clone(), || {}),
        );
        editor.guard_work_in(folder.path());
        let (precious, kept, files_of, log) = Default::default();
        Self {
            rng: ChaCha8Rng::seed_from_u64(seed),
            folder,
            queue,
            editor,
            now: 0.0,
            edits: 0,
            precious,
            kept,
            files_of,
            log,
        }
    }

    fn any_file(&mut self) -> PathBuf {
        self.folder
            .path()
            .join(["a.ron", "b.ron"].choose(&mut self.rng).unwrap())
    }

    fn new_title(&mut self) -> String {
        self.edits += 1;
        self.precious.insert(format!("edit {}", self.edits));
        format!("edit {}", self.edits)
    }

    fn open_titles(&self) -> Titles {
        self.editor
            .document()
            .items()
            .iter()
            .map(|item| item.entry.title.clone())
            .collect()
    }

    fn let_go(&mut self, titles: &Titles) {
        self.precious.retain(|title| !titles.contains(title));
    }

    fn run_job(&mut self) -> bool {
        let waiting = self.queue.0.lock().unwrap().len();
        let work = (waiting > 0).then(|| {
            self.queue
                .0
                .lock()
                .unwrap()
                .remove(self.rng.random_range(0..waiting))
        });
        work.map(|work| (work.run)()).is_some()
    }

    fn answer(&mut self) -> String {
        let answer = *[Answer::Yes, Answer::No, Answer::Cancel]
            .choose(&mut self.rng)
            .unwrap();
        match (self.editor.messages.questions().last(), answer) {
            (Some(Question::Unsaved(_)), Answer::No) => self.let_go(&self.open_titles()),
            (Some(Question::Overwrite { path, .. }), Answer::Yes) => {
                let path = path.clone();
                self.let_go(&titles_in(&path));
                self.kept.remove(&path);
            }
            _ => {}
        }
        self.editor.answer(answer);
        format!("answer {answer:?}")
    }

    /// What a user can do: with a question or a file dialog open, only that.
    fn command(&mut self) -> String {
        let (file, roll) = (self.any_file(), self.rng.random_range(0..12));
        if !self.editor.messages.questions().is_empty() {
            return self.answer();
        } else if self.editor.workspace.choosing().is_some() {
            if roll == 0 {
                self.editor.cancel_choice();
            } else {
                self.files_of
                    .entry(self.editor.document().id())
                    .or_default()
                    .insert(file.clone());
                self.editor.file_chosen(file.clone(), false);
            }
            return format!("choose {roll} {file:?}");
        }
        match roll {
            0..=2 => {
                let title = self.new_title();
                self.editor.add(vec![entry(title)]);
            }
            3 => {
                let before = self.open_titles();
                self.editor.undo();
                let undone = &before - &self.open_titles();
                self.let_go(&undone);
                self.kept
                    .values_mut()
                    .for_each(|kept| *kept = &*kept - &undone);
            }
            4 => self.editor.leave(NextStep::Open(Opened::default())),
            5 => self
                .editor
                .read(Input::File(file), ReadMode::Open, Default::default()),
            6 | 7 => self.editor.save(None),
            8 => self.editor.choose_file(Purpose::Save(None)),
            9 => self.editor.transform(Transform::Tidy),
            10 => self.editor.tasks.cancel_latest(),
            _ => self.editor.leave(NextStep::Quit),
        }
        format!("command {roll}")
    }

    fn step(&mut self) {
        let did = match self.rng.random_range(0..20) {
            0 => {
                let file = self.any_file();
                // Once the user has agreed to replace a file, what else lands there goes with it.
                if !self.editor.tasks.is_saving() && self.editor.messages.questions().is_empty() {
                    change_on_disk(&file, self.new_title());
                }
                format!("change {file:?}")
            }
            1..=8 => {
                self.run_job();
                "job".into()
            }
            _ => self.command(),
        };
        self.log.push(did);
        self.now += 0.1;
        self.editor.update(self.now);
    }

    /// Another window saves just as this one is about to write.
    fn save_in_a_race(&mut self) {
        self.settle();
        let Some(path) = self.editor.document().location().path().map(Path::to_owned) else {
            return;
        };
        if self.editor.messages.questions().is_empty() && self.editor.workspace.choosing().is_none()
        {
            let title = self.new_title();
            BEFORE_CLAIM.set(Some(Box::new(move || change_on_disk(&path, title))));
            self.editor.save(None);
            self.log.push("race".into());
            self.settle();
            BEFORE_CLAIM.take().into_iter().for_each(|unused| unused());
        }
    }

    fn settle(&mut self) {
        for _ in 0..3 {
            self.now += 1.0;
            self.editor.update(self.now);
            while self.run_job() {
                self.editor.update(self.now);
            }
        }
    }

    /// `is_settled` says that the recovery copy has had its time, so the window's memory does not count.
    fn check(&mut self, is_settled: bool) {
        let recovery = fs::read_dir(self.folder.path().join("recovery"))
            .into_iter()
            .flatten();
        let mut safe: Titles = recovery
            .flat_map(|copy| titles_in(&copy.unwrap().path().join("pack.ron")))
            .collect();
        for path in ["a.ron", "b.ron"].map(|name| self.folder.path().join(name)) {
            let (holds, kept) = (titles_in(&path), self.kept.entry(path.clone()).or_default());
            let lost: Vec<_> = kept
                .difference(&holds)
                .filter(|title| self.precious.contains(*title))
                .collect();
            assert!(lost.is_empty(), "{path:?} lost {lost:?}: {:#?}", self.log);
            if !self.editor.tasks.is_saving() {
                kept.clone_from(&holds);
            }
            safe.extend(holds);
        }
        if !is_settled && !self.editor.workspace.may_close() {
            safe.extend(self.open_titles());
        }
        assert!(
            self.precious.is_subset(&safe),
            "{:?} are nowhere: {:#?}",
            &self.precious - &safe,
            self.log
        );

        // A document is first seen with the file that it was read from.
        let document = self.editor.document();
        let location = document.location().path().map(Path::to_owned);
        let own = self
            .files_of
            .entry(document.id())
            .or_insert_with(|| location.iter().cloned().collect());
        assert!(
            location.is_none_or(|path| own.contains(&path)),
            "tied to another document's file: {:#?}",
            self.log
        );
    }
}

#[test]
fn no_order_of_commands_and_jobs_loses_work() {
    for seed in 0..150 {
        let mut world = World::new(seed);
        for step in 1..=120 {
            if world.editor.workspace.is_closing() {
                break;
            } else if step % 40 == 0 {
                world.save_in_a_race();
            } else {
                world.step();
            }
            world.check(step % 40 == 0);
        }
        world.settle();
        world.check(true);
    }
}
