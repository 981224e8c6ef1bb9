//! What is copied, cut, pasted or dropped on the window.

use egui::Event;

use super::context::Cx;
use crate::editor::Editor;
use crate::editor::files::disk::Input;
use crate::editor::paint::stroke::Tool;

/// Turns the frame's clipboard events and dropped files into actions.
pub fn receive(cx: &mut Cx) {
    let (events, files) = cx
        .ctx
        .input(|input| (input.events.clone(), input.raw.dropped_files.clone()));
    for file in files {
        let path = file.path().into();
        cx.act(|editor| editor.add_from(Input::File(path)));
    }
    // A text field has its own clipboard keys.
    if cx.ctx.text_edit_focused() || cx.is_covered {
        return;
    }
    for event in events {
        match event {
            Event::Copy => cx.act(Editor::copy),
            Event::Cut => cx.act(Editor::cut),
            Event::Paste(text) => paste(cx, text),
            Event::PasteImage(image) => {
                let [width, height] = image.resolution().map(|side| side as u32);
                let pixels = image.pixels().iter();
                let bytes = pixels.flat_map(|pixel| pixel.to_srgba_unmultiplied());
                if let Some(pixels) = image::RgbaImage::from_raw(width, height, bytes.collect()) {
                    cx.act(|editor| editor.add_from(Input::Pixels(pixels.into())));
                }
            }
            _ => {}
        }
    }
}

fn paste(cx: &mut Cx, text: String) {
    let canvas = &cx.view.canvas;
    let pointer = cx.ctx.pointer_hover_pos();
    let pointed = pointer.and_then(|point| canvas.camera.frame().cell_at(point));
    let at = canvas.cursor.or(pointed);
    if cx.editor.would_paste_region(&text) {
        cx.view.tool = Tool::Select;
    }
    cx.act(move |editor| editor.paste(text, at));
}
