//! Random commands, with the jobs finishing in any order, against a model of what must not be lost.
//!
//! Each edit adds a puzzle whose title is used nowhere else, so the titles in a file or a recovery
//! copy say whose work it holds. Every kind of job and dialog takes part.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::base::store::tests::BEFORE_CLAIM;
use crate::design::generator::{Origin, Request};
use crate::editor::Editor;
use crate::editor::document::DocumentId;
use crate::editor::files::disk::{Input, Opened};
use crate::editor::jobs::Jobs;
use crate::editor::jobs::pool::{Executor, Work};
use crate::editor::messages::{Answer, NextStep, Purpose, Question, ReadMode};
use crate::editor::paint::stroke::{Shape, Tool};
use crate::editor::paint::transform::Transform;
use crate::export::Format;
use crate::{Chase, Entry};

type Titles = BTreeSet<String>;

#[derive(Clone, Default)]
struct Manual(Arc<Mutex<Vec<Work>>>);

impl Executor for Manual {
    fn submit(&self, work: Work) {
        self.0.lock().unwrap().push(work);
    }
}

fn entry(title: String) -> Entry {
    // Their sizes differ, so that what belongs to one board does not fit another.
    let rows = ["M..F", "#...", "..C.", "...."];
    let chase = Chase::new(
        &rows[..3 + title.bytes().last().map_or(0, usize::from) % 2],
        1,
        2,
    );
    Entry::new(title, chase.unwrap())
}

/// Texts that read at once, that ask which game they are, and that need a review.
const TEXTS: [&str; 3] = [
    "Pasted\nM.F\n#..",
    "10\n19",
    "qqqqqqq\nqjzzqzq\nqzqzzzq\nqzzzqkq\nqqqqqqq",
];

fn titles_in(path: &Path) -> Titles {
    let pack = path.exists().then(|| crate::testing::read_file(path));
    pack.into_iter()
        .flatten()
        .map(|entry| entry.title)
        .collect()
}

/// Another window adds a puzzle to a file.
fn change_on_disk(path: &Path, title: String) {
    let mut pack = crate::read_file(path, &Default::default())
        .unwrap_or_default()
        .entries;
    pack.push(entry(title));
    fs::write(path, crate::testing::write(&pack)).unwrap();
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
    /// The packs that the user has done something to.
    touched: HashSet<DocumentId>,
    /// The files whose last change was this window's save.
    ours: HashSet<PathBuf>,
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

        Self {
            rng: ChaCha8Rng::seed_from_u64(seed),
            folder,
            queue,
            editor,
            now: 0.0,
            edits: 0,
            precious: Titles::new(),
            kept: HashMap::new(),
            files_of: HashMap::new(),
            touched: HashSet::new(),
            ours: HashSet::new(),
            log: Vec::new(),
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
        if self.rng.random()
            && let Some(review) = self.editor.messages.review_mut()
        {
            review.correct(crate::formats::Legend::swap_wall_and_floor);
        }
        let answer = *[
            Answer::Yes,
            Answer::No,
            Answer::Cancel,
            Answer::Game(crate::Kind::Numbers),
        ]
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
        let (file, roll) = (self.any_file(), self.rng.random_range(0..24));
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
        if !matches!(roll, 4..=8 | 10 | 11) {
            self.touched.insert(self.editor.document().id());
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
            11 => self.editor.leave(NextStep::Quit),
            _ => self.design(roll),
        }
        format!("command {roll}")
    }

    /// The commands that start jobs whose results change the pack.
    fn design(&mut self, roll: u32) {
        let editor = &mut self.editor;
        match roll {
            12 | 13 => {
                let text = TEXTS.choose(&mut self.rng).unwrap();
                editor.add_from(Input::Bytes("the text", text.as_bytes().into()));
            }
            14 => editor.select(self.rng.random_range(0..4)),
            15 => super::stroke(editor, Tool::Lock, Shape::Brush, &[(0, 0), (2, 0)]),
            16 => editor.transform(Transform::Rotate),
            17 => editor.sort_by_difficulty(),
            18 => editor.draft_lesson(),
            19 if self.rng.random() => editor.copy(),
            19 => editor.check(self.folder.path().join("absent.py")),
            20 => editor.choose_file(Purpose::Export(Format::JsonLines, Default::default())),
            21 => {
                if let Some(origin) = Origin::of(editor.document().entry()) {
                    let usual = Request::new(crate::Kind::Chase);
                    let time_limit = Some(std::time::Duration::ZERO);
                    editor.start_search(Request {
                        size: origin.locked.size(),
                        count: 1,
                        time_limit,
                        origin: Some(origin),
                        ..usual
                    });
                }
            }
            _ => {
                let found = editor
                    .search
                    .as_ref()
                    .and_then(|search| Some(search.results()?.entries(&search.request)));
                editor.add_found(found.unwrap_or_default());
            }
        }
    }

    fn step(&mut self) {
        let did = match self.rng.random_range(0..20) {
            0 => {
                let file = self.any_file();
                // Once the user has agreed to replace a file, what else lands there goes with it.
                if !self.editor.tasks.is_saving() && self.editor.messages.questions().is_empty() {
                    self.ours.remove(&file);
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
        self.update();
    }

    fn update(&mut self) {
        let before = self.editor.document().location().clone();
        let id = self.editor.document().id();
        self.editor.update(self.now);
        let document = self.editor.document();
        if document.id() == id && *document.location() != before {
            self.ours
                .extend(document.location().path().map(Path::to_owned));
        }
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
            self.ours.remove(&path);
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
            self.update();
            while self.run_job() {
                self.update();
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
        let is_touched = self.touched.contains(&document.id());
        assert!(
            is_touched || !document.can_undo() && self.editor.checker.is_none(),
            "another pack's work landed here: {:#?}",
            self.log
        );
        if let Some(path) = location
            .as_ref()
            .filter(|path| is_settled && !document.is_edited() && self.ours.contains(*path))
        {
            let reopened = crate::testing::read_file(path);
            assert_eq!(
                Vec::from_iter(&reopened),
                document.snapshot().entries(),
                "{:#?}",
                self.log
            );
        }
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

#[test]
fn a_corrected_reading_opens_as_unsaved() {
    for is_corrected in [false, true] {
        let mut world = World::new(0);
        let path = world.folder.path().join("guess.txt");
        fs::write(&path, TEXTS[2]).unwrap();
        world
            .editor
            .read(Input::File(path), ReadMode::Open, Default::default());
        world.settle();
        let review = world.editor.messages.review_mut().unwrap();
        if is_corrected {
            review.correct(|legend| legend.start = Some(crate::Cell::new(3, 1)));
        }
        world.editor.answer(Answer::Yes);
        assert_eq!(world.editor.document().is_edited(), is_corrected);
    }
}
