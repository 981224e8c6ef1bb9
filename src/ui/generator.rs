//! The generator's dialog: what to search for, and what has been found so far.

use std::time::Duration;

use egui::{Align2, Button, Rect, ScrollArea, Ui, UiBuilder, Vec2, vec2};

use super::context::Cx;
use super::modal::dialog;
use super::state::Form;
use super::theme::plain;
use super::widgets::{self, segmented, setting, stepper};
use crate::design::generate::{Findings, Request};
use crate::editor::disk::Opened;
use crate::editor::messages::NextStep;
use crate::editor::search::Search;
use crate::games::Kind;
use crate::limits::{self, Limit};
use crate::picture::thumbnail::thumbnail;
use crate::puzzle::{Entry, Puzzle};
use crate::{describe, text};

const COUNT: Limit = Limit::new("the count", 1, 200);
const SEED: Limit = Limit::new("the seed", 0, u16::MAX);
/// How long a search for the longest puzzle runs.
const LONGEST_SECONDS: u64 = 20;

/// Returns whether the dialog stays open.
pub fn show(cx: &mut Cx) -> bool {
    let title = if cx.view.form.harder.is_some() {
        "Make this harder"
    } else {
        "Generate puzzles"
    };
    let is_running = cx
        .editor
        .search
        .as_ref()
        .is_some_and(|search| search.progress().is_some());
    let height = (cx.ctx.content_rect().height() - 170.0).min(500.0);
    let buttons = [
        (true, if is_running { "Stop" } else { "Search" }),
        (false, "Close"),
    ];
    let answer = dialog(cx, title, 900.0, &buttons, |ui, cx| {
        let (_, whole) = ui.allocate_space(vec2(ui.available_width(), height));
        let (left, right) = whole.split_left_right_at_x(whole.left() + 250.0);
        let Form { usual, harder } = &mut cx.view.form;
        let request = harder.as_mut().unwrap_or(usual);
        ScrollArea::vertical().show(
            &mut ui.new_child(UiBuilder::new().max_rect(left).id_salt("form")),
            |ui| form(ui, request),
        );
        results(
            &mut ui.new_child(UiBuilder::new().max_rect(right.with_min_x(right.left() + 22.0))),
            cx,
        );
    });
    if answer == Some(true) && !is_running {
        let request = cx
            .view
            .form
            .harder
            .as_ref()
            .unwrap_or(&cx.view.form.usual)
            .clone();
        cx.act(|editor| editor.start_search(request));
    } else if answer.is_some() {
        cx.act(|editor| editor.search.iter_mut().for_each(Search::stop));
    }
    answer != Some(false)
}

fn number<T: TryInto<u16> + From<u16> + Copy>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    limit: Limit,
) {
    let mut small = (*value)
        .try_into()
        .unwrap_or(limit.max)
        .clamp(limit.min, limit.max);
    setting(ui, name, |ui| stepper(ui, name, &mut small, limit));
    *value = small.into();
}

fn form(ui: &mut Ui, request: &mut Request) {
    ui.spacing_mut().item_spacing.y = 3.0;
    if let Some(origin) = &request.origin {
        let locked = text::count(origin.locked.len(), "cell is", "cells are");
        let how = "The search starts from this board and keeps its rules.";
        widgets::note(
            ui,
            format!("{how} {locked} locked; to lock some, use Puzzle › Lock cells."),
        );
    } else {
        let games = [
            (Kind::Chase, "Chase"),
            (Kind::Maze, "Maze"),
            (Kind::Numbers, "Numbers"),
        ];
        request.game =
            segmented(ui, ui.available_width(), request.game, &games).unwrap_or(request.game);
        if let Some(limit) = request.game.game().side_limit {
            number(ui, "Rows", &mut request.size.rows, limit);
            number(ui, "Columns", &mut request.size.cols, limit);
        }
    }
    number(ui, "How many", &mut request.count, COUNT);
    number(
        ui,
        "Least length",
        &mut request.min_plies,
        limits::TURN_LIMIT,
    );
    number(ui, "Seed", &mut request.seed, SEED);
    ui.spacing_mut().interact_size.y = 24.0;
    match request.game {
        Kind::Chase => {
            ui.checkbox(&mut request.unique, "Only one first move wins");
            ui.checkbox(&mut request.tricky, "Just running fails");
            ui.checkbox(
                &mut request.longest,
                format!("The longest in {LONGEST_SECONDS} seconds"),
            );
        }
        Kind::Maze => {
            ui.checkbox(&mut request.unique, "Only one first step is right");
            ui.checkbox(&mut request.tricky, "The way takes a detour");
            ui.checkbox(&mut request.loops, "With loops");
        }
        _ => drop(ui.checkbox(&mut request.tricky, "The highest number loses")),
    }
    request.longest &= request.game == Kind::Chase;
    request.time_limit = request
        .longest
        .then_some(Duration::from_secs(LONGEST_SECONDS));
    if request.game == Kind::Chase && request.origin.is_none() {
        let mut is_set = request.cat_jump.is_some();
        ui.checkbox(&mut is_set, "Set the jumps");
        for (name, jump, usual, limit) in [
            ("Mouse jump", &mut request.mouse_jump, 2, limits::MOUSE_JUMP),
            ("Cat jump", &mut request.cat_jump, 1, limits::CAT_JUMP),
        ] {
            *jump = is_set.then(|| jump.unwrap_or(usual));
            jump.iter_mut()
                .for_each(|jump| number(ui, name, jump, limit));
        }
    }
}

fn results(ui: &mut Ui, cx: &mut Cx) {
    let Some(search @ Search { request, .. }) = &cx.editor.search else {
        ui.centered_and_justified(|ui| {
            widgets::note(
                ui,
                "Press Search. Puzzles appear here from easy to hard, and a click adds one.",
            )
        });
        return;
    };
    let nothing = Findings::default();
    let findings = search.findings().unwrap_or(&nothing);
    let is_in_pack = |entry: &Entry| {
        cx.editor
            .document()
            .items()
            .iter()
            .any(|item| item.entry.puzzle == entry.puzzle)
    };
    let entries: Vec<_> = findings
        .entries(request)
        .into_iter()
        .map(|entry| (is_in_pack(&entry), entry))
        .collect();
    ui.horizontal(|ui| {
        let new: Vec<_> = entries
            .iter()
            .filter(|(is_added, _)| !is_added)
            .map(|(_, entry)| entry.clone())
            .collect();
        if ui
            .add_enabled(!new.is_empty(), Button::new("Add all"))
            .clicked()
        {
            cx.act(|editor| editor.add(new));
        }
        if ui
            .add_enabled(!entries.is_empty(), Button::new("Open as a new pack"))
            .clicked()
        {
            let pack = Opened {
                is_unsaved: true,
                ..Opened::new(findings.entries(request))
            };
            cx.act(|editor| editor.workspace.leave(NextStep::Open(pack)));
        }
        search
            .progress()
            .into_iter()
            .for_each(|progress| widgets::progress_bar(ui, 120.0, progress));
        let shortfall = findings
            .shortfall(request)
            .filter(|_| search.progress().is_none())
            .map(|text| text::capitalised(&text));
        let found = format!(
            "Found {} of {}. Click one to add it.",
            entries.len(),
            request.count
        );
        ui.add(
            egui::Label::new(
                egui::RichText::new(shortfall.unwrap_or(found))
                    .size(12.5)
                    .weak(),
            )
            .wrap(),
        );
    });
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            for ((is_added, entry), candidate) in entries.into_iter().zip(&findings.candidates) {
                let length = candidate
                    .quality
                    .plies
                    .filter(|_| cx.shows_answers())
                    .map(|plies| describe::length(request.game.game(), plies));
                if tile(ui, cx, &entry, length, is_added) && !is_added {
                    cx.act(|editor| editor.add(vec![entry]));
                }
            }
        });
    });
}

/// Returns whether it was clicked.
fn tile(ui: &mut Ui, cx: &Cx, entry: &Entry, length: Option<String>, is_added: bool) -> bool {
    let response = widgets::plate(ui, vec2(112.0, 128.0), &entry.title, is_added);
    if ui.is_rect_visible(response.rect) {
        let picture = Rect::from_min_size(response.rect.min + Vec2::splat(8.0), Vec2::splat(96.0));
        thumbnail(&mut cx.surface(ui.painter()), &entry.puzzle, picture);
        let jumps = if let Puzzle::Chase(chase) = &entry.puzzle {
            format!(" · {}/{}", chase.mouse_jump(), chase.cat_jump())
        } else {
            String::new()
        };
        let text = if is_added {
            "Added".into()
        } else {
            length.map_or(entry.title.clone(), |length| length + &jumps)
        };
        ui.painter().text(
            picture.center_bottom() + vec2(0.0, 12.0),
            Align2::CENTER_CENTER,
            text,
            plain(12.0),
            cx.palette.text,
        );
    }
    response.on_hover_text(entry.puzzle.caption()).clicked()
}
