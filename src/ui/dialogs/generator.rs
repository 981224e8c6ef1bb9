//! The generator's dialog: what to search for, what has been found so far, and one of those seen large.

mod chosen;

use egui::{Button, Checkbox, Label, Rect, RichText, ScrollArea, Ui, UiBuilder, Vec2, vec2};

use super::modal::{dialog, wide_room};
use crate::base::text;
use crate::design::generator::{Candidate, Request, Results};
use crate::editor::files::disk::Opened;
use crate::editor::messages::NextStep;
use crate::editor::search::Search;
use crate::explain::describe;
use crate::pack::Entry;
use crate::picture::Frame;
use crate::picture::thumbnail::thumbnail;
use crate::ui::board::pinned::mark_changes;
use crate::ui::context::Cx;
use crate::ui::state::Form;
use crate::ui::theme::plain;
use crate::ui::widgets;
use crate::ui::widgets::fields::Fields;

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
    let height = (cx.ctx.content_rect().height() - 170.0).min(600.0);
    let buttons = [
        (true, if is_running { "Stop" } else { "Search" }),
        (false, "Close"),
    ];
    let answer = dialog(cx, title, 1040.0, &buttons, |ui, cx| {
        wide_room(ui, height, |ui, whole| {
            let (left, right) = whole.split_left_right_at_x(whole.left() + 262.0);
            ScrollArea::vertical().show(&mut widgets::within(ui, left, "form"), |ui| form(ui, cx));
            let right = right.with_min_x(right.left() + 18.0);
            results(&mut widgets::within(ui, right, "results"), cx);
        });
    });
    if answer == Some(true) && !is_running {
        let form = &mut cx.view.form;
        let request = form.harder.as_mut().unwrap_or(&mut form.usual);
        // The same search again would only find the same puzzles.
        if cx.editor.search.as_ref().map(|last| last.request.seed) == Some(request.seed) {
            request.seed = (request.seed + 1) % u64::from(u16::MAX);
        }
        let request = request.clone();
        cx.act(|editor| editor.start_search(request));
    } else if answer.is_some() {
        cx.act(|editor| editor.search.iter_mut().for_each(Search::stop));
    }
    answer != Some(false)
}

fn form(ui: &mut Ui, cx: &mut Cx) {
    let Form {
        usual,
        harder,
        shows_more,
        ..
    } = &mut cx.view.form;
    let request = harder.as_mut().unwrap_or(usual);
    ui.spacing_mut().item_spacing.y = 3.0;
    let presets = request
        .origin
        .is_none()
        .then(|| Request::presets(cx.editor.puzzle()));
    // "More like this" may be the same as a later preset, and only one is lit.
    let mut is_any_lit = false;
    for (name, preset) in presets.into_iter().flatten() {
        let preset = Request {
            count: request.count,
            seed: request.seed,
            ..preset
        };
        let is_lit = *request == preset && !std::mem::replace(&mut is_any_lit, true);
        let button = Button::new(name).selected(is_lit);
        if ui.add_sized([ui.available_width(), 26.0], button).clicked() {
            *request = preset;
        }
    }
    ui.add_space(6.0);
    request.main_settings(&mut Fields::new(ui, cx.art));
    *shows_more ^= widgets::fold(ui, "More settings", *shows_more, |ui| {
        request.more_settings(&mut Fields::new(ui, cx.art))
    });
}

struct Find<'a> {
    entry: Entry,
    candidate: &'a Candidate,
    is_added: bool,
    is_ticked: bool,
}

fn results(ui: &mut Ui, cx: &mut Cx) {
    let Some(search @ Search { request, .. }) = &cx.editor.search else {
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.4);
            widgets::note(ui, "Press Search. Puzzles appear here from easy to hard.")
        });
        return;
    };
    let nothing = Results::default();
    let results = search.results().unwrap_or(&nothing);
    let items = cx.editor.document().items();
    let find = |(entry, candidate): (Entry, _)| Find {
        is_ticked: search.ticked.contains(&entry.puzzle),
        is_added: items.iter().any(|item| item.entry.puzzle == entry.puzzle),
        entry,
        candidate,
    };
    let entries = results.entries(request).into_iter();
    let finds = Vec::from_iter(entries.zip(&results.candidates).map(find));
    ui.horizontal_wrapped(|ui| top_row(ui, cx, search, results, &finds));
    if finds.is_empty() && search.progress().is_none() {
        return remedies(ui, cx, search);
    }
    let room = ui.available_rect_before_wrap();
    let columns = (room.width() * 0.52 / 118.0).floor().max(1.0);
    let (grid, side) = room.split_left_right_at_x(room.left() + columns * 118.0 + 12.0);
    let chosen = finds
        .iter()
        .position(|find| Some(&find.entry.puzzle) == search.chosen())
        .unwrap_or(0);
    let mut grid = widgets::within(ui, grid, "finds");
    let scrolling = ScrollArea::vertical().auto_shrink(false);
    scrolling.show(&mut grid, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(6.0);
        ui.horizontal_wrapped(|ui| {
            for (index, find) in finds.iter().enumerate() {
                tile(ui, cx, find, index == chosen);
            }
        });
    });
    if let Some(find) = finds.get(chosen) {
        let place = UiBuilder::new()
            .max_rect(side.with_min_x(side.left() + 8.0))
            .id_salt("large");
        chosen::show(&mut ui.new_child(place), cx, search, find.candidate);
    }
}

fn top_row(ui: &mut Ui, cx: &mut Cx, search: &Search, results: &Results, finds: &[Find]) {
    let ticked = finds.iter().filter(|find| find.is_ticked && !find.is_added);
    let new = Vec::from_iter(ticked.map(|find| find.entry.clone()));
    let add = Button::new(format!("Add {} ticked", new.len()));
    if ui.add_enabled(!new.is_empty(), add).clicked() {
        cx.act(|editor| editor.add_found(new));
    }
    if ui
        .add_enabled(!finds.is_empty(), Button::new("Open as a new pack"))
        .clicked()
    {
        let pack = Opened {
            is_unsaved: true,
            ..Opened::new(results.entries(&search.request))
        };
        cx.act(|editor| editor.leave(NextStep::Open(pack)));
    }
    if let Some(progress) = search.progress() {
        widgets::progress_bar(ui, 120.0, progress);
    }
    let shortfall = if search.progress().is_none() {
        results.shortfall(&search.request)
    } else {
        None
    };
    let found =
        shortfall.unwrap_or_else(|| format!("found {} of {}", finds.len(), search.request.count));
    let found = RichText::new(text::capitalised(&found) + ".")
        .size(12.5)
        .weak();
    ui.add(Label::new(found).wrap());
}

fn remedies(ui: &mut Ui, cx: &mut Cx, search: &Search) {
    let remedies = search.request.remedies();
    ui.add_space(20.0);
    ui.label(if remedies.is_empty() {
        "A larger board, an easier puzzle or more kinds of part would give the search more room."
    } else {
        "This board may be as hard as its size, its jumps and these parts allow. One of these may help:"
    });
    for (name, request) in remedies {
        if ui.button(name).clicked() {
            cx.view.form.harder = Some(request.clone());
            cx.act(|editor| editor.start_search(request));
        }
    }
}

fn tile(
    ui: &mut Ui,
    cx: &mut Cx,
    Find {
        entry,
        candidate,
        is_added,
        is_ticked,
    }: &Find,
    is_chosen: bool,
) {
    let response = widgets::plate(ui, vec2(112.0, 146.0), &entry.title, is_chosen);
    let Candidate {
        rating,
        changed,
        puzzle,
        ..
    } = candidate;
    if ui.is_rect_visible(response.rect) {
        let mut surface = cx.surface(ui.painter());
        let picture = Rect::from_min_size(response.rect.min + Vec2::splat(8.0), Vec2::splat(96.0));
        thumbnail(&mut surface, puzzle, picture);
        if let Some(board) = puzzle.board() {
            mark_changes(
                &mut surface,
                Frame::fit(board.size(), picture, f32::MAX),
                changed,
            );
        }
        let detail = match changed.len() {
            0 => describe::label(puzzle.game(), rating.value),
            count => text::count(count, "change", "changes"),
        };
        let lines = if *is_added {
            [Some("Added".into()), None]
        } else if cx.shows_answers() {
            [
                rating
                    .hardness
                    .map(|figure| describe::hardness(puzzle.game(), figure)),
                Some(detail),
            ]
        } else {
            [Some(entry.title.clone()), None]
        };
        for (line, (drop, colour)) in lines
            .into_iter()
            .flatten()
            .zip([(12.0, cx.palette.text), (27.0, cx.palette.muted)])
        {
            let at = picture.left_bottom() + vec2(25.0, drop + 2.0);
            widgets::text_from(ui, at, line, plain(11.5), colour);
        }
    }
    let corner = Rect::from_min_size(
        response.rect.left_bottom() + vec2(6.0, -33.0),
        Vec2::splat(20.0),
    );
    let place = UiBuilder::new().max_rect(corner).id_salt(&entry.title);
    let tick = ui.new_child(place).add_enabled(
        !is_added,
        Checkbox::without_text(&mut (*is_ticked || *is_added)),
    );
    let puzzle = puzzle.clone();
    if tick
        .accessible_name(format!("Tick {}", entry.title))
        .clicked()
    {
        cx.on_search(|search| search.toggle_tick(puzzle));
    } else if response.clicked() {
        cx.on_search(|search| search.choose(puzzle));
    }
}
