//! The card of a solution that is being checked.

use egui::{Frame, ScrollArea, Ui};

use crate::base::text;
use crate::editor::checking::Checker;
use crate::editor::disk::file_name;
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
            paragraph(
                ui,
                &text::excerpt(&file_name(&checker.path), 60),
                bold(13.5),
                cx.palette.text,
            );
            let (headline, is_good, details) = match &checker.result {
                None => ("Checking…".into(), true, String::new()),
                Some(Ok(report)) => {
                    let reasons = report.failure.iter().flat_map(|failure| failure.reasons());
                    (
                        report.headline(),
                        report.failure.is_none(),
                        Vec::from_iter(reasons.chain([report.tally()])).join("\n"),
                    )
                }
                Some(Err(error)) => (
                    text::capitalised(&format!("{error}.")),
                    false,
                    error.output().into(),
                ),
            };
            ScrollArea::vertical()
                .id_salt("check")
                .max_height(130.0)
                .show(ui, |ui| {
                    paragraph(
                        ui,
                        &headline,
                        plain(13.0),
                        if is_good {
                            cx.palette.accent()
                        } else {
                            cx.palette.warning
                        },
                    );
                    if !details.is_empty() {
                        widgets::note(ui, details);
                    }
                });
            if let Some(progress) = checker.progress() {
                widgets::progress_bar(ui, ui.available_width(), progress);
            }
            ui.horizontal_wrapped(|ui| {
                if checker.result.is_some() && ui.button("Again").clicked() {
                    let path = checker.path.clone();
                    cx.act(|editor| editor.check(path));
                }
                if ui
                    .button(if checker.result.is_some() {
                        "Close"
                    } else {
                        "Stop"
                    })
                    .clicked()
                {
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
