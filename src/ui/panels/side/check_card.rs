//! The card of a solution that is being checked.

use egui::{FontId, Frame, Label, RichText, ScrollArea, Ui};

use crate::base::text;
use crate::checker::{Report, problems};
use crate::editor::checking::Checker;
use crate::editor::document::location::file_name;
use crate::ui::context::Cx;
use crate::ui::theme::{bold, plain};
use crate::ui::widgets::{self, paragraph};

pub fn show(ui: &mut Ui, cx: &mut Cx, checker: &Checker) {
    Frame::new()
        .stroke((1.0, cx.palette.hovered))
        .corner_radius(10)
        .inner_margin(10)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            let name = text::excerpt(&file_name(&checker.path), 60);
            paragraph(ui, &name, bold(13.5), cx.palette.text);
            ScrollArea::vertical()
                .id_salt("check")
                .max_height(170.0)
                .show(ui, |ui| results(ui, cx, checker));
            if let Some(progress) = checker.progress() {
                widgets::progress_bar(ui, ui.available_width(), progress);
            }
            ui.horizontal_wrapped(|ui| {
                if let Some(Ok(Report {
                    failure: Some(failure),
                    ..
                })) = &checker.result
                    && ui
                        .button("Copy")
                        .on_hover_text("Copy the input as a test case")
                        .clicked()
                {
                    let test_case = failure.puzzle.setup().test_case().unwrap_or_default();
                    cx.act(|editor| editor.copy_input(test_case));
                }
                if checker.result.is_some() && ui.button("Again").clicked() {
                    let path = checker.path.clone();
                    cx.act(|editor| editor.check(path));
                }
                let has_ended = checker.result.is_some();
                let name = if has_ended { "Close" } else { "Stop" };
                if ui.button(name).clicked() {
                    cx.act(|editor| editor.checker = None);
                }
                let mut is_watching = checker.is_watching;
                if ui.checkbox(&mut is_watching, "On each save").changed() {
                    cx.act(move |editor| {
                        editor
                            .checker
                            .as_mut()
                            .map(|checker| checker.is_watching = is_watching)
                    });
                }
            });
        });
}

/// The diagnosis, then the input, then the last position that it gets wrong.
fn results(ui: &mut Ui, cx: &Cx, checker: &Checker) {
    let report = match &checker.result {
        None => {
            paragraph(ui, "Checking…", plain(13.0), cx.palette.accent());
            widgets::note(ui, checker.stage());
            return;
        }
        Some(Err(error)) => {
            let headline = text::capitalised(&format!("{error}."));
            paragraph(ui, &headline, plain(13.0), cx.palette.warning);
            if !error.output().is_empty() {
                // Unwrapped, since a compiler's carets point into the line above.
                let output = RichText::new(error.output()).font(FontId::monospace(12.0));
                ScrollArea::horizontal().show(ui, |ui| ui.add(Label::new(output).extend()));
            }
            return;
        }
        Some(Ok(report)) => report,
    };
    let verdict = if report.failure.is_some() {
        cx.palette.warning
    } else {
        cx.palette.accent()
    };
    for (index, text) in report.diagnosis().iter().enumerate() {
        let colour = if index == 0 { verdict } else { cx.palette.text };
        paragraph(ui, text, plain(13.0), colour);
    }
    if let Some(failure) = &report.failure {
        let puzzle = &failure.puzzle;
        // The statement names the numbers, which a test case only lists.
        let input = if problems::of(puzzle.kind()).is_on_leetcode {
            puzzle.setup().statement()
        } else {
            puzzle.setup().test_case()
        };
        let input = input.unwrap_or_default();
        let font = FontId::monospace(12.0);
        paragraph(ui, input.trim_end(), font, cx.palette.text);
        if let Some(oversight) = &failure.oversight {
            paragraph(ui, &oversight.text, plain(13.0), cx.palette.text);
        }
    }
}
