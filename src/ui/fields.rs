//! A [`Form`] that is drawn in the window.

use egui::Ui;

use super::widgets::{self, segmented, setting};
use crate::base::limits::Limit;
use crate::engine::form::Form;

/// The fields of one frame. Dragging or typing in one is a single gesture.
pub struct Fields<'a> {
    ui: &'a mut Ui,
    pub is_held: bool,
    pub was_let_go: bool,
}

impl<'a> Fields<'a> {
    pub fn new(ui: &'a mut Ui) -> Self {
        Self {
            ui,
            is_held: false,
            was_let_go: false,
        }
    }
}

impl Form for Fields<'_> {
    fn number(&mut self, name: &str, value: &mut u16, limit: Limit) {
        let field = setting(self.ui, name, |ui| widgets::stepper(ui, name, value, limit));
        self.is_held |= field.dragged() || field.has_focus();
        self.was_let_go |= field.drag_stopped() || field.lost_focus();
    }

    fn choice(&mut self, name: &str, chosen: &mut usize, options: &[&str]) {
        let options = Vec::from_iter(options.iter().copied().enumerate());
        let clicked = if name.is_empty() {
            segmented(self.ui, self.ui.available_width(), *chosen, &options)
        } else {
            let width = 62.0 * options.len() as f32;
            setting(self.ui, name, |ui| segmented(ui, width, *chosen, &options))
        };
        *chosen = clicked.unwrap_or(*chosen);
    }

    fn switch(&mut self, name: &str, is_on: &mut bool) {
        self.ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = 24.0;
            ui.checkbox(is_on, name)
        });
    }

    fn button(&mut self, name: &str, label: &str) -> bool {
        setting(self.ui, name, |ui| ui.button(label).clicked())
    }

    fn note(&mut self, text: &str) {
        widgets::note(self.ui, text);
    }
}
