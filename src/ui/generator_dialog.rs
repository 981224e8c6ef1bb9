//! The generator's dialog: what to search for, and what has been found so far.

use egui::{Align2, Button, Rect, ScrollArea, Ui, UiBuilder, Vec2, vec2};

use super::context::Cx;
use super::modal::dialog;
use super::state::Form;
use super::theme::plain;
use super::widgets::{self};
use crate::base::text;
use crate::design::generator::{Candidate, Findings};
use crate::editor::disk::Opened;
use crate::editor::messages::NextStep;
use crate::editor::search::Search;
use crate::explain::describe;
use crate::pack::Entry;
use crate::picture::thumbnail::thumbnail;
use crate::picture::{Frame, Pen, Surface, colours};
use crate::ui::fields::Fields;
use egui::Color32;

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
    let mut is_done = false;
    let answer = dialog(cx, title, 900.0, &buttons, |ui, cx| {
        let (_, whole) = ui.allocate_space(vec2(ui.available_width(), height));
        let (left, right) = whole.split_left_right_at_x(whole.left() + 250.0);
        let Form { usual, harder } = &mut cx.view.form;
        let request = harder.as_mut().unwrap_or(usual);
        ScrollArea::vertical().show(
            &mut ui.new_child(UiBuilder::new().max_rect(left).id_salt("form")),
            |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                request.settings(&mut Fields::new(ui, cx.art));
            },
        );
        is_done = results(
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
    } else if answer.is_some() || is_done {
        cx.act(|editor| editor.search.iter_mut().for_each(Search::stop));
    }
    answer != Some(false) && !is_done
}

/// Returns whether a harder board was taken, which is all that its search is for.
fn results(ui: &mut Ui, cx: &mut Cx) -> bool {
    let Some(search @ Search { request, .. }) = &cx.editor.search else {
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.4);
            widgets::note(
                ui,
                "Press Search. Puzzles appear here from easy to hard, and a click adds one.",
            )
        });
        return false;
    };
    let mut is_taken = false;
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
            is_taken = true;
            cx.act(|editor| editor.add_found(new));
        }
        if ui
            .add_enabled(!entries.is_empty(), Button::new("Open as a new pack"))
            .clicked()
        {
            let pack = Opened {
                is_unsaved: true,
                ..Opened::new(findings.entries(request))
            };
            cx.act(|editor| editor.leave(NextStep::Open(pack)));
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
                if tile(ui, cx, &entry, candidate, is_added) && !is_added {
                    is_taken = true;
                    cx.act(move |editor| editor.add_found(vec![entry]));
                }
            }
        });
    });
    is_taken && request.origin.is_some()
}

/// Returns whether it was clicked.
fn tile(ui: &mut Ui, cx: &Cx, entry: &Entry, candidate: &Candidate, is_added: bool) -> bool {
    let response = widgets::plate(ui, vec2(112.0, 142.0), &entry.title, is_added);
    let Candidate {
        rating,
        changed,
        puzzle,
    } = candidate;
    if ui.is_rect_visible(response.rect) {
        let (mut surface, picture) = (
            cx.surface(ui.painter()),
            Rect::from_min_size(response.rect.min + Vec2::splat(8.0), Vec2::splat(96.0)),
        );
        thumbnail(&mut surface, puzzle, picture);
        if let Some(board) = puzzle.board() {
            let frame = Frame::fit(board.size(), picture, f32::MAX);
            for &cell in changed {
                surface.rect(
                    frame.rect(cell).expand(2.0),
                    3.0,
                    Color32::TRANSPARENT,
                    Pen::new(2.5, colours::MARKER),
                );
            }
        }
        let detail = match changed.len() {
            0 => rating
                .value
                .plies()
                .map(|plies| describe::length(puzzle.game(), plies)),
            cells => Some(text::count(cells, "cell changed", "cells changed")),
        };
        let lines = match rating.surprises {
            _ if is_added => [Some("Added".into()), None],
            _ if !cx.shows_answers() => [Some(entry.title.clone()), None],
            surprises => [surprises.map(describe::surprises), detail],
        };
        for (line, (drop, colour)) in lines
            .into_iter()
            .flatten()
            .zip([(12.0, cx.palette.text), (27.0, cx.palette.muted)])
        {
            ui.painter().text(
                picture.center_bottom() + vec2(0.0, drop),
                Align2::CENTER_CENTER,
                line,
                plain(12.0),
                colour,
            );
        }
    }
    let ideas = describe::rating(rating)
        .filter(|_| cx.shows_answers())
        .unwrap_or_default();
    response
        .on_hover_text(format!("{}\n{ideas}", puzzle.caption()).trim_end())
        .clicked()
}
