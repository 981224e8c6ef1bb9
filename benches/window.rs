//! What a user waits for: a large maze, a frame, the verdict after an edit, and Stop.
//!
//! The maze is a generated one of 6001 × 6001, or the file that `POUNCE_MAZE` names.

mod support;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use divan::Bencher;
use egui::{Event, Key, Modifiers, PointerButton};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use rand::RngExt;
use support::random_rows;

fn main() {
    divan::main();
}

/// The file, and the folder that must outlive it.
fn large_maze() -> (PathBuf, tempfile::TempDir) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let generated = || write_maze(folder.path()).expect("the maze can be written");
    (
        std::env::var_os("POUNCE_MAZE").map_or_else(generated, PathBuf::from),
        folder,
    )
}

#[divan::bench(sample_count = 3, sample_size = 1)]
fn read_and_solve_the_large_maze(bencher: Bencher) {
    let (maze, _folder) = large_maze();
    bencher.bench(|| {
        let pack = pounce::read_file(&maze, &Default::default())
            .expect("the maze reads")
            .entries;
        pack[0].puzzle.solve().expect("it has its ends").best_line()
    });
}

/// A figure of this process in megabytes.
#[cfg(target_os = "linux")]
fn memory(name: &str) -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: u64 = status
        .lines()
        .find_map(|line| line.strip_prefix(name))?
        .trim()
        .strip_suffix(" kB")?
        .parse()
        .ok()?;
    Some(kibibytes * 1024 / 1_000_000)
}

/// From Stop until a solve of 32 numbers has given back its memory.
#[cfg(target_os = "linux")]
#[divan::bench(sample_count = 3, sample_size = 1)]
fn stop_a_large_solve(bencher: Bencher) {
    let before = memory("VmRSS:").unwrap_or(0);
    let solving = || {
        let mut window = window();
        window.event(Event::Paste("canIWin(32, 400)".into()));
        while window.query_by_label("Stop").is_none() {
            window.step();
        }
        window.get_by_label("Stop").click();
        window
    };
    bencher.with_inputs(solving).bench_local_refs(|window| {
        window.step();
        while memory("VmRSS:") > Some(before + 60) {}
    });
}

fn window() -> Harness<'static, impl eframe::App> {
    Harness::builder()
        .with_size([1920.0, 1080.0])
        .build_eframe(|creation| pounce::internal::bare_app(&creation.egui_ctx))
}

/// The work of a frame up to the graphics card: layout, painting and tessellation.
fn frame<App>(window: &mut Harness<App>) {
    window.step();
    window.ctx.tessellate(window.output().shapes.clone(), 1.0);
}

fn await_verdict<App>(window: &mut Harness<App>) {
    frame(window);
    while ["Solving…", "Reading"]
        .iter()
        .any(|text| window.query_all_by_label_contains(text).next().is_some())
    {
        frame(window);
    }
}

#[divan::bench(args = [0, 4, 8, 12, 16, 20], sample_count = 15, sample_size = 1)]
fn pan_the_large_maze(bencher: Bencher, zoom_steps: usize) {
    let (maze, _folder) = large_maze();
    let mut window = window();
    window
        .input_mut()
        .dropped_files
        .push(Arc::new(Dropped(maze)));
    while window.query_by_label_contains("Solvable in").is_none() {
        window.step();
    }
    let centre = window.get_by_label("Board").rect().center();
    window.hover_at(centre);
    for _ in 0..zoom_steps {
        window.key_press(Key::Plus);
        window.step();
    }
    bencher.bench_local(|| {
        let (unit, source, phase) = (
            egui::MouseWheelUnit::Point,
            egui::MouseWheelSource::Unknown,
            egui::TouchPhase::Move,
        );
        window.event(Event::MouseWheel {
            unit,
            delta: [3.0, 2.0].into(),
            source,
            phase,
            modifiers: Modifiers::NONE,
        });
        frame(&mut window);
    });
}

#[divan::bench(args = [8, 16, 32, 64], sample_count = 15, sample_size = 1)]
fn click_to_verdict(bencher: Bencher, side: usize) {
    time_clicks(
        bencher,
        side,
        random_rows(side, "MCF", &mut support::rng()).join("\n"),
    );
}

#[divan::bench(args = ["10 across down across", "10 clever", "32 clever"], sample_count = 15, sample_size = 1)]
fn click_to_verdict_among_tiles(bencher: Bencher, chase: &str) {
    let words = Vec::from_iter(chase.split(' '));
    let side = words[0].parse().expect("a side");
    time_clicks(
        bencher,
        side,
        support::with_parts(side, &words[1..], &mut support::rng()).to_string(),
    );
}

/// The level has about 50,000 positions, with or without the wall that the click sets.
#[divan::bench(sample_count = 15, sample_size = 1)]
fn click_to_verdict_among_crates(bencher: Bencher) {
    time_clicks(bencher, 9, support::CRATES.into());
}

/// From a stroke until What if has an answer for every fence.
#[divan::bench(sample_count = 15, sample_size = 1)]
fn what_if_for_fences(bencher: Bencher) {
    let mut window = window();
    window.event(Event::Paste(
        support::with_parts(10, &["clever"], &mut support::rng()).to_string(),
    ));
    while window.query_by_label("10 × 10").is_none() {
        window.step();
    }
    // The next part after the wall is the fence, and the second overlay from here is What if.
    for key in [Key::T, Key::O, Key::O] {
        window.key_press(key);
        window.step();
    }
    bencher.bench_local(|| {
        window.key_press(Key::X);
        frame(&mut window);
        // The window asks for frames as long as a job runs.
        while window.ctx.has_requested_repaint() {
            frame(&mut window);
        }
    });
}

/// Two changes from a level on which its pinned line is the only way.
const STRAYED: &str = r#"{"grid":[".....F","......","M.....","......","......","......"],"mouseJump":1,"turnLimit":1000,"cats":[{"at":[2,5],"mind":"across","jump":2}],
    "fences":[[[3,4],[3,5]],[[3,4],[4,4]],[[4,3],[4,4]]],
    "pinned":[[3,0],[4,0],[4,1],[4,2],[3,2],[2,2],[1,2],[0,2],[0,3],[0,4],[0,5]]}"#;

/// From the command until boards are offered, on a 6 × 6 level that has lost two of its fences.
#[divan::bench(sample_count = 15, sample_size = 1)]
fn mend_two_changes(bencher: Bencher) {
    let mut window = window();
    window.event(Event::Paste(STRAYED.into()));
    while window.query_by_label("Make it the only way").is_none() {
        window.step();
    }
    bencher.bench_local(|| {
        window.key_press_modifiers(Modifiers::COMMAND, Key::B);
        frame(&mut window);
        frame(&mut window);
        while window
            .query_by_label_contains("Board 1: 2 changes")
            .is_none()
        {
            frame(&mut window);
        }
    });
}

fn time_clicks(bencher: Bencher, side: usize, puzzle: String) {
    let mut window = window();
    window.event(Event::Paste(puzzle));
    while window.query_by_label(&format!("{side} × {side}")).is_none() {
        window.step();
    }
    await_verdict(&mut window);
    let pos = window.get_by_label("Board").rect().center() + [3.0, 3.0].into();
    let click = [true, false].map(|pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    });
    bencher.bench_local(|| {
        window.input_mut().events.extend(click.clone());
        frame(&mut window);
        await_verdict(&mut window);
    });
}

/// A perfect maze in which every room opens upwards or to the left.
fn write_maze(folder: &Path) -> Result<PathBuf, Box<dyn Error>> {
    const SIDE: usize = 6001;
    let (rng, mut pixels) = (&mut support::rng(), vec![0; SIDE * SIDE]);
    for (row, col) in (1..SIDE)
        .step_by(2)
        .flat_map(|row| (1..SIDE).step_by(2).map(move |col| (row, col)))
    {
        let room = row * SIDE + col;
        let door = if col == 1 || row > 1 && rng.random() {
            room - SIDE
        } else {
            room - 1
        };
        (pixels[room], pixels[door]) = (255, 255);
    }
    pixels[SIDE * SIDE - 2] = 255;
    let path = folder.join("maze.png");
    png::Encoder::new(std::fs::File::create(&path)?, SIDE as u32, SIDE as u32)
        .write_header()?
        .write_image_data(&pixels)?;
    Ok(path)
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        Err("the editor reads dropped files by their paths".into())
    }
}
