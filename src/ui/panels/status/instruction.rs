//! What the pointer and the keys would do now.

use crate::board::parts::{Mind, Part};
use crate::editor::paint::stroke::Tool;
use crate::editor::view::navigator::Navigator;
use crate::ui::commands;
use crate::ui::context::Cx;

pub fn instruction(cx: &Cx) -> String {
    let has_cards = cx.puzzle().board().is_none();
    let text = if cx.is_playing()
        && let Some(navigator) = cx.navigator()
    {
        in_play(cx, navigator)
    } else if !cx.is_designing() && has_cards {
        "Click a card to pick it · right-click circles it · Left and Right walk the line"
    } else if !cx.is_designing() {
        "Click a dot to move · right-drag draws an arrow · Left and Right walk the line"
    } else if has_cards {
        "Drag the target · click a card to try it · a coloured − or + would change the winner"
    } else {
        return in_design(cx);
    };
    text.into()
}

fn in_play(cx: &Cx, navigator: &Navigator) -> &'static str {
    let game = cx.puzzle().game();
    if cx.editor.is_won() && commands::NEXT.applies(cx) {
        "Solved. PageDown goes to the next puzzle"
    } else if cx.editor.is_won() {
        "Solved. That was the last puzzle of the pack"
    } else if navigator.here.position.to_move().is_none() {
        "The game is over: take a move back, or restart"
    } else if !cx.editor.viewer.play.awaits_person(navigator) {
        "The computer is to move"
    } else if game.pieces.is_empty() {
        "Click a card to pick it · or press K, the arrows and Enter"
    } else if !game.has_opponent() {
        "Click a marked cell, or walk with the arrow keys"
    } else if cx.walks() {
        "Click a marked cell, or step with the arrow keys · Enter waits"
    } else {
        "Click a marked cell, or the piece itself to stay · or use the arrows and Enter"
    }
}

fn in_design(cx: &Cx) -> String {
    let (viewer, has_cursor) = (&cx.editor.viewer, cx.view.canvas.cursor.is_some());
    if has_cursor && matches!(cx.view.tool, Tool::Part(part) if part.is_edge()) {
        "Arrows move · Shift and an arrow draws on that side of the cell · Esc leaves the board"
            .into()
    } else if has_cursor {
        "Arrows move · Enter paints · Shift and the arrows drag · Esc leaves the board".into()
    } else if viewer.no_part_matters() {
        format!(
            "No single {}, added or removed, would change the answer",
            cx.view.part.name()
        )
    } else if viewer.omission().is_some() {
        "The design is unchanged · click the board to go back to it".into()
    } else if cx.navigator().is_some_and(|navigator| navigator.ply() > 0) {
        "This is a position in play, and the design is unchanged · Home goes back".into()
    } else {
        with_tool(cx)
    }
}

fn with_tool(cx: &Cx) -> String {
    let puzzle = cx.editor.puzzle();
    let adds_cheese = puzzle
        .board()
        .is_some_and(|board| cx.view.tool.adds_cheese(board, puzzle.game()));
    match cx.view.tool {
        Tool::Part(Part::Tunnel) => {
            "Click twice, or drag, to place a pair of tunnels · right-click to erase".into()
        }
        Tool::Part(Part::Crate) => {
            "Click to add a crate · drag one to move it · right-click to remove it".into()
        }
        Tool::Part(Part::Arrow) => {
            "Drag the way that the arrows should point · click one to turn it · right-drag to erase"
                .into()
        }
        Tool::Part(part) if part.is_edge() => format!(
            "Drag along the grid lines to draw {} · right-drag to erase",
            part.facts().plural
        ),
        Tool::Part(part) => format!(
            "Drag to paint {} · right-drag to erase · drag a piece to move it",
            part.facts().plural
        ),
        Tool::Select => {
            let key = if cx.ctx.os().is_mac() { "Cmd" } else { "Ctrl" };
            format!(
                "Drag to select · drag the selection to move it · {key}+C, X and V · Esc deselects"
            )
        }
        Tool::Cat(Mind::Clever) => "Click to place the clever cat · drag a piece to move it".into(),
        Tool::Cat(_) => {
            "Click to add a cat · drag one to move it · right-click to remove it".into()
        }
        Tool::Erase | Tool::EraseEdges => "Drag to erase parts and pieces".into(),
        Tool::Piece(piece) if !adds_cheese => format!("Click to place the {}", piece.name()),
        Tool::Piece(_) | Tool::MoreCheese => {
            "Click to add a cheese · drag one to move it · right-click to remove it".into()
        }
Tool::Route => "Click or drag through the cells where the mouse should stop · right-click takes one back".into(),
        Tool::Lock => {
            "Drag to lock or unlock cells: a search for a changed board leaves them alone".into()
        }
    }
}
