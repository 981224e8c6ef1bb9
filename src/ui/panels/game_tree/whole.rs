//! As much of a game's tree as fits, which can be coloured from its ends back: backward induction.

use egui::Ui;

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
    let (board, room) = (cx.editor.puzzle().board(), ui.available_rect_before_wrap());
    let margin = cx.palette.margin();
    let rects = branches::draw(&mut surface, tree, board, room, coloured, margin);
    let here = tree.find(&navigator.here.position);
    for (index, (node, rect)) in tree.nodes.iter().zip(rects).enumerate() {
        if here == Some(index) {
            let pen = Pen::new(2.0, cx.palette.target);
            surface.outline(rect.expand(3.0), (rect.height() * 0.4).min(12.0), pen);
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
