//! A field for the user's own text.

use egui::text::CCursorRange;
use egui::{Id, ScrollArea, TextEdit, Ui};

use crate::base::text;
use crate::ui::theme::{bold, plain};
use crate::ui::widgets;

/// A field lays all its text out, at a few hundred bytes a letter.
const MOST_BYTES: usize = 50_000;
const ROW_HEIGHT: f32 = 19.0;

pub struct TextField {
    name: &'static str,
    /// Whose text it is.
    id: Id,
    rows: usize,
    /// Takes the keyboard, with all the text selected.
    takes_focus: bool,
}

#[derive(Default)]
pub struct Typing {
    pub changed: Option<String>,
    pub was_left: bool,
}

impl TextField {
    pub fn new(name: &'static str, id: Id, rows: usize) -> Self {
        Self {
            name,
            id,
            rows,
            takes_focus: false,
        }
    }

    pub fn taking_focus(mut self, takes_focus: bool) -> Self {
        self.takes_focus = takes_focus;
        self
    }

    pub fn show(self, ui: &mut Ui, old: &str) -> Typing {
        if old.len() > MOST_BYTES {
            ui.label(text::excerpt(old, 20 * self.rows));
            widgets::note(ui, "This is too long to edit here. It is saved whole.");
            let is_cleared = ui
                .button(format!("Clear the {}", self.name.to_lowercase()))
                .clicked();
            return Typing {
                changed: is_cleared.then(String::new),
                was_left: is_cleared,
            };
        }
        // While it is edited, the cursor needs the words in the order that they were typed.
        let is_edited =
            self.takes_focus || ui.memory(|memory| memory.has_focus(self.id.with(self.name)));
        let mut new = if is_edited || self.rows > 1 {
            old.to_owned()
        } else {
            super::bidi::in_reading_order(old).into_owned()
        };
        let is_as_typed = new == old;
        let field = match self.rows {
            1 => TextEdit::singleline(&mut new).font(bold(13.0)),
            rows => TextEdit::multiline(&mut new)
                .font(plain(12.5))
                .desired_rows(rows),
        };
        let field = field
            .id(self.id.with(self.name))
            .hint_text(self.name)
            .desired_width(f32::INFINITY)
            .margin(6);
        let mut output = if self.rows == 1 {
            field.show(ui)
        } else {
            let height = ROW_HEIGHT * self.rows as f32;
            let area = ScrollArea::vertical()
                .id_salt(self.name)
                .max_height(height)
                .min_scrolled_height(height);
            area.show(ui, |ui| field.show(ui)).inner
        };
        let response = output.response.response.clone().accessible_name(self.name);
        widgets::list_field(ui, response.id);
        if self.takes_focus {
            response.request_focus();
            output
                .state
                .cursor
                .set_char_range(Some(CCursorRange::select_all(&output.galley)));
            output.state.store(ui.ctx(), response.id);
        }
        Typing {
            changed: (response.changed() && is_as_typed).then_some(new),
            was_left: response.lost_focus(),
        }
    }
}
