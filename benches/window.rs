//! What a user waits for: a large maze, a frame, the verdict after an edit, and Stop.
//!
//! The maze is a generated one of 6001 × 6001, or the file that `POUNCE_MAZE` names.

mod support;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use rand::RngExt;
use support::{median_time, random_rows, report, time};

const FRAME: Duration = Duration::from_micros(16_667);

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let maze = std::env::var_os("POUNCE_MAZE").map_or_else(|| write_maze(folder.path()), |path| Ok(path.into()))?;
    let mut line = Ok(0);
    let solve =
        || Ok::<_, Box<dyn Error>>(pounce::read_file(&maze, &Default::default())?[0].puzzle.solve()?.best_line().len());
    let solving = time(|| line = solve());
    let peak = memory("VmHWM:").map_or("unknown".into(), |megabytes| format!("{megabytes} MB"));
    report(format_args!("Large maze: read and solved ({} steps) in {solving:.2?}, peak memory {peak}", line?));
    frames(maze);
    [8, 16, 32, 64].into_iter().for_each(edit_to_verdict);
    memory("VmRSS:").into_iter().for_each(cancelling);
    Ok(())
}

/// A figure of this process in megabytes, on Linux.
fn memory(name: &str) -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: u64 =
        status.lines().find_map(|line| line.strip_prefix(name))?.trim().strip_suffix(" kB")?.parse().ok()?;
    Some(kibibytes * 1024 / 1_000_000)
}

fn cancelling(megabytes_before: u64) {
    let mut window = window();
    window.event(Event::Paste("canIWin(32, 400)".into()));
    while memory("VmRSS:") < Some(megabytes_before + 400) {
        window.step();
    }
    window.get_by_label("Stop").click();
    let wait = time(|| {
        window.step();
        while memory("VmRSS:") > Some(megabytes_before + 50) {}
    });
    report(format_args!("Numbers 1 to 32: from Stop until its 400 MB are given back: {wait:.1?}, {}", in_frames(wait)));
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
    while ["Solving…", "Reading"].iter().any(|text| window.query_all_by_label_contains(text).next().is_some()) {
        frame(window);
    }
}

fn frames(maze: PathBuf) {
    let mut window = window();
    window.input_mut().dropped_files.push(Arc::new(Dropped(maze)));
    while window.query_by_label("Cheese reachable").is_none() {
        window.step();
    }
    let centre = window.get_by_label("Board").rect().center();
    window.hover_at(centre);
    let slowest = (0..20).map(|_| {
        window.key_press(Key::Plus);
        window.step();
        median_time(15, || {
            let (unit, source, phase) =
                (egui::MouseWheelUnit::Point, egui::MouseWheelSource::Unknown, egui::TouchPhase::Move);
            window.event(Event::MouseWheel {
                unit,
                delta: [3.0, 2.0].into(),
                source,
                phase,
                modifiers: Modifiers::NONE,
            });
            frame(&mut window);
        })
    });
    let slowest = slowest.max().unwrap_or_default();
    report(format_args!(
        "Large maze: a frame while panning, at the slowest of 20 zooms: {slowest:.1?}, {}",
        in_frames(slowest)
    ));
}

fn edit_to_verdict(side: usize) {
    let mut window = window();
    window.event(Event::Paste(random_rows(side, "MCF", &mut support::rng()).join("\n")));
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
    let wait = median_time(15, || {
        window.input_mut().events.extend(click.clone());
        frame(&mut window);
        await_verdict(&mut window);
    });
    report(format_args!(
        "Chase {side} × {side}: from a click to the frame with the new verdict: {wait:.1?}, {}",
        in_frames(wait)
    ));
}

fn in_frames(time: Duration) -> String {
    format!("{:.2} of a 60 Hz frame", time.div_duration_f64(FRAME))
}

/// A perfect maze in which every room opens upwards or to the left.
fn write_maze(folder: &Path) -> Result<PathBuf, Box<dyn Error>> {
    const SIDE: usize = 6001;
    let (rng, mut pixels) = (&mut support::rng(), vec![0; SIDE * SIDE]);
    for (row, col) in (1..SIDE).step_by(2).flat_map(|row| (1..SIDE).step_by(2).map(move |col| (row, col))) {
        let room = row * SIDE + col;
        let door = if col == 1 || row > 1 && rng.random() { room - SIDE } else { room - 1 };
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
