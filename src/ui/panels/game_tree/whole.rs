//! As much of a game's tree as fits, which can be coloured from its ends back: backward induction.

use egui::{Color32, Rect, Ui};

use crate::explain::describe;
use crate::explain::tree::GameTree;
use crate::picture::{Pen, Surface, branches};
use crate::ui::context::Cx;
use crate::ui::widgets;

pub fn controls(ui: &mut Ui, cx: &mut Cx, tree: &GameTree) {
    let coloured = &mut cx.view.coloured_levels;
    if *coloured < tree.levels() {
        *coloured += usize::from(ui.button("Colour a step").clicked());
    } else if ui.button("Clear the colours").clicked() {
        *coloured = 0;
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let Some(navigator) = cx.navigator() else {
        return;
    };
    let tree = navigator.game_tree();
    let coloured = cx.view.coloured_levels.min(tree.levels());
    cx.view.coloured_levels = coloured;
    let mut surface = cx.surface(ui.painter());
    let rects: Vec<Rect> = branches::draw(
        &mut surface,
        tree,
        cx.editor.puzzle().board(),
        ui.available_rect_before_wrap(),
        coloured,
        cx.palette.margin(),
    );
    let here = tree.find(&navigator.here.position);
    for (index, (node, rect)) in tree.nodes.iter().zip(rects).enumerate() {
        if here == Some(index) {
            surface.rect(
                rect.expand(3.0),
                (rect.height() * 0.4).min(12.0),
                Color32::TRANSPARENT,
                Pen::new(2.0, cx.palette.target),
            );
        }
        let outcome = if node.height >= coloured {
            "not coloured".into()
        } else {
            describe::outcome(node.position.game(), node.position.value())
        };
        let turn = node
            .turn()
            .map_or(", over".into(), |side| format!(", {side} to move"));
        let name = format!("{}{turn}: {outcome}", tree.label(node));
        if widgets::hotspot(ui, rect, index, &name, here == Some(index))
            .on_hover_text(name)
            .clicked()
        {
            super::look_at(cx, node.moves.clone());
        }
    }
}
