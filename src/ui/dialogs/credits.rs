//! The fields of the pack's title and author.

use crate::pack::Credits;
use crate::ui::context::Cx;
use crate::ui::widgets::text_field::TextField;

pub fn show(ui: &mut egui::Ui, cx: &mut Cx) {
    let (old, id) = (
        cx.editor.document().credits(),
        egui::Id::unique(cx.editor.document().id()),
    );
    let fields = [
        ("The pack's title", &old.title),
        ("Its author", &old.author),
    ];
    let [title, author] = fields.map(|(name, text)| TextField::new(name, id, 1).show(ui, text));
    if title.changed.is_some() || author.changed.is_some() {
        let credits = Credits {
            title: title.changed.unwrap_or(old.title.clone()),
            author: author.changed.unwrap_or(old.author.clone()),
        };
        cx.act(|editor| editor.try_change(|document| document.set_credits(credits)));
    }
}
