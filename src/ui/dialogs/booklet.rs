//! The booklet's dialog: its settings, beside a page as it would be printed.

use std::cmp::Ordering;
use std::sync::Arc;

use egui::{Button, Color32, ColorImage, Rect, ScrollArea, TextureOptions, Ui, UiBuilder, vec2};

use super::modal::dialog;
use crate::editor::messages::Purpose;
use crate::export::booklet::{Key, Paper};
use crate::export::{Booklet, Format, Options};
use crate::ui::context::Cx;
use crate::ui::widgets::painted::WHOLE;
use crate::ui::widgets::{self, segmented, setting};

/// Returns whether the dialog stays open.
pub fn show(cx: &mut Cx, page: &mut usize) -> bool {
    let height = (cx.ctx.content_rect().height() - 170.0).min(620.0);
    let answer = dialog(
        cx,
        "Booklet",
        760.0,
        &[(true, "Export…"), (false, "Close")],
        |ui, cx| {
            let (_, whole) = ui.allocate_space(vec2(ui.available_width(), height));
            let (left, right) = whole.split_left_right_at_x(whole.left() + 270.0);
            ScrollArea::vertical().show(
                &mut ui.new_child(UiBuilder::new().max_rect(left).id_salt("settings")),
                |ui| settings(ui, cx),
            );
            preview(
                &mut ui.new_child(UiBuilder::new().max_rect(right.with_min_x(right.left() + 20.0))),
                cx,
                page,
            );
        },
    );
    let booklet = cx.view.booklet;
    let wanted = answer.is_none().then_some((booklet, *page));
    if cx.editor.preview.wanted != wanted {
        cx.act(move |editor| editor.preview.wanted = wanted);
    }
    if answer == Some(true) {
        cx.act(move |editor| {
            editor.choose_file(Purpose::Export(
                Format::Pdf,
                Options {
                    booklet,
                    ..Options::default()
                },
            ))
        });
    }
    answer.is_none()
}

fn settings(ui: &mut Ui, cx: &mut Cx) {
    widgets::heading(ui, "Title and author");
    super::credits::show(ui, cx);
    widgets::heading(ui, "Pages");
    fn choose<T: Copy + PartialEq>(ui: &mut Ui, name: &str, value: &mut T, options: &[(T, &str)]) {
        *value = setting(ui, name, |ui| segmented(ui, 180.0, *value, options)).unwrap_or(*value);
    }
    let booklet = &mut cx.view.booklet;
    choose(
        ui,
        "Paper",
        &mut booklet.paper,
        &[(Paper::A4, "A4"), (Paper::Letter, "Letter")],
    );
    choose(
        ui,
        "Per page",
        &mut booklet.per_page,
        &[(1, "1"), (2, "2"), (4, "4"), (6, "6")],
    );
    choose(
        ui,
        "Answer key",
        &mut booklet.key,
        &[
            (Key::With, "With"),
            (Key::Without, "Without"),
            (Key::Only, "Only"),
        ],
    );
    *booklet = booklet.as_its_key_allows();
    ui.checkbox(&mut booklet.is_worksheet, "Worksheet, with questions");
    ui.add_enabled_ui(booklet.key != Key::Without, |ui| {
        ui.checkbox(&mut booklet.marks_difficulty, "Mark the difficulty");
        ui.checkbox(&mut booklet.has_lessons, "Lessons, with their answers");
    });
    if let Some(Ok(pages)) = cx.editor.preview.pages() {
        if booklet.is_worksheet {
            rounds(ui, booklet, &pages.rounds);
        }
        let (first, last) = (pages.without_answers + 1, pages.svgs.len());
        ui.strong(match first.cmp(&last) {
            Ordering::Greater => "No page holds an answer.".into(),
            Ordering::Equal => format!("Page {last} holds answers."),
            Ordering::Less => format!("Pages {first} to {last} hold answers."),
        });
    }
}

/// Without the key a file holds one round, which is chosen here.
fn rounds(ui: &mut Ui, booklet: &mut Booklet, rounds: &[Vec<String>]) {
    booklet.round = booklet.round.min(rounds.len());
    for (round, questions) in (1..).zip(rounds) {
        let name = format!("Round {round}");
        if booklet.key == Key::Without {
            ui.radio_value(&mut booklet.round, round, name);
        } else {
            ui.strong(name);
        }
        if round == 1 {
            widgets::note(ui, "The puzzles.");
        }
        for question in questions {
            widgets::note(ui, question);
        }
    }
}

fn preview(ui: &mut Ui, cx: &mut Cx, page: &mut usize) {
    let preview = &cx.editor.preview;
    ui.horizontal(|ui| match preview.pages() {
        Some(Ok(pages)) => {
            let count = pages.svgs.len();
            *page = (*page).min(count.saturating_sub(1));
            *page -= usize::from(
                ui.add_enabled(*page > 0, Button::new("Previous page"))
                    .clicked(),
            );
            *page += usize::from(
                ui.add_enabled(*page + 1 < count, Button::new("Next page"))
                    .clicked(),
            );
            widgets::note(ui, format!("Page {} of {count}", *page + 1))
        }
        Some(Err(refusal)) => ui.add(egui::Label::new(refusal).wrap()),
        None => widgets::note(ui, "Laying out the pages…"),
    });
    // The last page stays on show until the next is ready.
    if let Some(picture) = preview.picture().filter(|&new| {
        !cx.view
            .page
            .as_ref()
            .is_some_and(|(old, _)| Arc::ptr_eq(old, new))
    }) {
        let image = ColorImage::from_rgba_premultiplied(
            [picture.width(), picture.height()].map(|side| side as usize),
            picture.data(),
        );
        cx.view.page = Some((
            Arc::clone(picture),
            cx.ctx.load_texture(
                "page",
                image,
                TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear)),
            ),
        ));
    }
    if let Some((_, texture)) = &cx.view.page {
        let room = ui.available_rect_before_wrap();
        let size = texture.resolution_vec2() * (room.size() / texture.resolution_vec2()).min_elem();
        ui.painter().image(
            texture.id(),
            Rect::from_min_size(room.min, size),
            WHOLE,
            Color32::WHITE,
        );
    }
}
