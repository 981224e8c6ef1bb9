//! The booklet's dialog: its settings, beside a page as it would be printed.

use std::cmp::Ordering;
use std::sync::Arc;

use egui::{Button, Color32, ColorImage, Rect, ScrollArea, TextureOptions, Ui};

use super::modal::{dialog, wide_room};
use crate::editor::messages::Purpose;
use crate::export::booklet::{Key, Paper};
use crate::export::{Booklet, Format, Options};
use crate::ui::context::Cx;
use crate::ui::widgets::painted::WHOLE;
use crate::ui::widgets::{self, segmented, setting};

/// Returns whether the dialog stays open.
pub fn show(cx: &mut Cx, page: &mut usize) -> bool {
    let height = (cx.ctx.content_rect().height() - 170.0).min(620.0);
    let buttons = [(true, "Export…"), (false, "Close")];
    let answer = dialog(cx, "Booklet", 760.0, &buttons, |ui, cx| {
        wide_room(ui, height, |ui, whole| {
            let (left, right) = whole.split_left_right_at_x(whole.left() + 270.0);
            let mut left = widgets::within(ui, left, "settings");
            ScrollArea::vertical().show(&mut left, |ui| settings(ui, cx));
            let right = right.with_min_x(right.left() + 20.0);
            preview(&mut widgets::within(ui, right, "preview"), cx, page);
        });
    });
    let booklet = cx.view.booklet;
    let wanted = answer.is_none().then_some((booklet, *page));
    if cx.editor.preview.wanted != wanted {
        cx.act(move |editor| editor.preview.wanted = wanted);
    }
    if answer == Some(true) {
        let options = Options {
            booklet,
            ..Options::default()
        };
        cx.act(move |editor| editor.choose_file(Purpose::Export(Format::Pdf, options)));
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
    let papers = &[(Paper::A4, "A4"), (Paper::Letter, "Letter")];
    choose(ui, "Paper", &mut booklet.paper, papers);
    let counts = &[(1, "1"), (2, "2"), (4, "4"), (6, "6")];
    choose(ui, "Per page", &mut booklet.per_page, counts);
    let keys = &[
        (Key::With, "With"),
        (Key::Without, "Without"),
        (Key::Only, "Only"),
    ];
    choose(ui, "Answer key", &mut booklet.key, keys);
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
    let shown = cx
        .view
        .page
        .as_ref()
        .map(|(picture, _)| Arc::as_ptr(picture));
    if let Some(picture) = preview.picture()
        && shown != Some(Arc::as_ptr(picture))
    {
        let image = ColorImage::from_rgba_premultiplied(
            [picture.width(), picture.height()].map(|side| side as usize),
            picture.data(),
        );
        let options = TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
        let texture = cx.ctx.load_texture("page", image, options);
        cx.view.page = Some((Arc::clone(picture), texture));
    }
    if let Some((_, texture)) = &cx.view.page {
        let room = ui.available_rect_before_wrap();
        let size = texture.resolution_vec2() * (room.size() / texture.resolution_vec2()).min_elem();
        let rect = Rect::from_min_size(room.min, size);
        ui.painter()
            .image(texture.id(), rect, WHOLE, Color32::WHITE);
    }
}
