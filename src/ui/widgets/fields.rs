//! A [`Form`] that is drawn in the window.

use egui::{Align, Button, ComboBox, Layout, Popup, RichText, Ui, Vec2, vec2};

use super::painted::{Painted, Textures};
use super::{segmented, setting};
use crate::base::limits::Limit;
use crate::board::parts::Art;
use crate::games::form::Form;
use crate::picture::{Surface, parts};
use crate::ui::widgets;

/// The fields of one frame. Dragging or typing in one is a single gesture.
pub struct Fields<'a> {
    ui: &'a mut Ui,
    art: &'a Textures,
    pub is_held: bool,
    pub was_let_go: bool,
}

impl<'a> Fields<'a> {
    fn follow(&mut self, field: &egui::Response) {
        self.is_held |= field.dragged() || field.has_focus();
        self.was_let_go |= field.drag_stopped() || field.lost_focus();
    }

    pub fn new(ui: &'a mut Ui, art: &'a Textures) -> Self {
        Self {
            ui,
            art,
            is_held: false,
            was_let_go: false,
        }
    }
}

impl Form for Fields<'_> {
    fn number(&mut self, name: &str, value: &mut u16, limit: Limit) {
        let field = setting(self.ui, name, |ui| widgets::stepper(ui, name, value, limit));
        self.follow(&field);
    }

    fn cat(
        &mut self,
        art: Art,
        place: Option<usize>,
        (chosen, options): (&mut usize, &[&str]),
        (name, value, limit): (&str, &mut u16, Limit),
    ) {
        let row = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let (_, square) = ui.allocate_space(Vec2::splat(24.0));
            let mut surface = Painted {
                painter: ui.painter().clone(),
                art: self.art,
            };
            surface.art(art, square);
            if let Some(place) = place {
                parts::cat_tag(&mut surface, square, place);
            }
            let list = ComboBox::from_id_salt(name).width(0.0);
            let list = list.show_index(ui, chosen, options.len(), |index| options[index]);
            list.accessible_name(name.replace("jump", "mind"));
        };
        widgets::row(self.ui, 29.0, Layout::left_to_right(Align::Center), row);
        let field = setting(self.ui, name, |ui| widgets::stepper(ui, name, value, limit));
        self.follow(&field);
    }

    fn menu(&mut self, label: &str, items: &[&str]) -> Option<usize> {
        let button = self
            .ui
            .add(Button::new(RichText::new(label).weak()).frame(false));
        let list = Popup::menu(&button).show(|ui| {
            let clicks = Vec::from_iter(items.iter().map(|item| ui.button(*item).clicked()));
            clicks.iter().position(|&is_clicked| is_clicked)
        });
        list?.inner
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

    fn switches(&mut self, name: &str, labels: &[&str], are_on: &mut [bool]) {
        self.ui.label(name);
        self.ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            ui.spacing_mut().button_padding = vec2(6.0, 2.0);
            ui.spacing_mut().interact_size.y = 24.0;
            for (label, is_on) in labels.iter().zip(are_on) {
                let button = Button::new(*label).wrap_mode(egui::TextWrapMode::Extend);
                *is_on ^= ui.add(button.selected(*is_on)).clicked();
            }
        });
    }

    fn button(&mut self, name: &str, label: &str) -> bool {
        setting(self.ui, name, |ui| ui.button(label).clicked())
    }

    fn note(&mut self, text: &str) {
        widgets::note(self.ui, text);
    }
}
