//! What the pointer and the keyboard do on the board.

use egui::{CursorIcon, Event, EventFilter, Key, MouseWheelUnit, PointerButton, Response, Ui};

use crate::base::grid::{Aim, Direction, Edge};
use crate::board::Board;
use crate::editor::Editor;
use crate::editor::paint::stroke;
use crate::editor::paint::stroke::{Shape, Tool};
use crate::editor::view::play::Mode;
use crate::games::maps::Overlay;
use crate::pack::lesson::comment::Drawing;
use crate::solver::game::Move;
use crate::ui::context::Cx;
use crate::ui::state::Focus;

const ARROWS: [(Key, Direction); 4] = [
    (Key::ArrowRight, Direction::Right),
    (Key::ArrowDown, Direction::Down),
    (Key::ArrowLeft, Direction::Left),
    (Key::ArrowUp, Direction::Up),
];

const POINTS_IN_A_LINE: f32 = 40.0;

/// Returns what is under the pointer.
pub fn follow(ui: &Ui, cx: &mut Cx, board: &Board, response: &Response) -> Option<Aim> {
    let is_panning = ui.input(|input| input.key_down(Key::Space)) && !cx.ctx.text_edit_focused();
    if !cx.is_covered {
        navigate(ui, cx, response, is_panning);
        if !is_panning {
            pointer(ui, cx, response);
        }
        keyboard(ui, cx, board, response);
    }
    let is_escaped = !cx.is_covered && ui.input(|input| input.key_pressed(Key::Escape));
    if cx.editor.region().is_some() && (is_escaped || cx.view.tool != Tool::Select) {
        cx.act(Editor::deselect);
    }
    let is_held = ui.input(|input| {
        input.pointer.any_down() || input.modifiers.shift && cx.view.canvas.cursor.is_some()
    });
    if cx.editor.is_painting() && !is_held {
        cx.act(Editor::release);
    }
    let frame = cx.view.canvas.camera.frame();
    let aim = response
        .hover_pos()
        .filter(|&point| frame.bounds().contains(point))
        .map(|point| frame.aim(point));
    let hovered = aim.map(|aim| aim.cell);
    let (tool, is_designing) = (cx.view.tool, cx.is_designing());
    let has_handle =
        |aim: Aim| stroke::has_handle(board, aim.cell) && tool.edge_at(board, aim).is_none();
    if is_panning || is_designing && tool != Tool::Route && aim.is_some_and(has_handle) {
        response.clone().on_hover_cursor(CursorIcon::Grab);
    }
    if !cx.editor.is_painting() && cx.editor.viewer.shown_overlay() == Overlay::Moves {
        let hovered = if cx.is_pointing() { hovered } else { None };
        cx.pointed = cx
            .pointed
            .or(cx.view.canvas.cursor.or(hovered).map(Move::To));
    }
    aim
}

fn navigate(ui: &Ui, cx: &mut Cx, response: &Response, is_panning: bool) {
    let camera = &mut cx.view.canvas.camera;
    if response.dragged_by(PointerButton::Middle) || is_panning {
        camera.pan(response.drag_delta());
    }
    let Some(at) = response.hover_pos() else {
        return;
    };
    ui.input(|input| {
        camera.zoom(at, input.zoom_delta());
        for event in &input.events {
            match *event {
                // With Ctrl it is part of the zoom above.
                Event::MouseWheel { modifiers, .. } if modifiers.command => {}
                Event::MouseWheel {
                    unit: MouseWheelUnit::Point,
                    delta,
                    ..
                } => camera.pan(delta),
                // On X11 and Windows two fingers send lines too, but only a wheel sends whole ones straight up or down.
                Event::MouseWheel { delta, .. } if delta.x != 0.0 || delta.y.fract() != 0.0 => {
                    camera.pan(delta * POINTS_IN_A_LINE)
                }
                Event::MouseWheel { delta, .. } => camera.zoom(at, 1.2_f32.powf(delta.y)),
                _ => {}
            }
        }
    });
}

/// Goes by the events, not by where the pointer is now, so that a fast curve keeps its shape.
fn pointer(ui: &Ui, cx: &mut Cx, response: &Response) {
    let frame = cx.view.canvas.camera.frame();
    let mut is_painting = cx.editor.is_painting() && cx.view.canvas.cursor.is_none();
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::PointerButton {
                pos,
                button: button @ (PointerButton::Primary | PointerButton::Secondary),
                pressed: true,
                modifiers,
            } if response.rect.contains(pos) => {
                let Some(cell) = frame.cell_at(pos) else {
                    continue;
                };
                let shape = if modifiers.shift && cx.view.shape == Shape::Brush {
                    Shape::Line
                } else {
                    cx.view.shape
                };
                if cx.is_designing()
                    && cx.view.tool == Tool::Route
                    && button == PointerButton::Secondary
                {
                    cx.act(Editor::shorten_route);
                    continue;
                }
                let tool = match cx.view.tool {
                    tool if button == PointerButton::Primary || tool == Tool::Lock => tool,
                    Tool::Part(part) if part.is_edge() => Tool::EraseEdges,
                    _ => Tool::Erase,
                };
                cx.view.canvas.cursor = None;
                is_painting = cx.is_designing();
                if is_painting || button == PointerButton::Primary {
                    press(cx, frame.aim(pos), tool, shape);
                } else if cx.mode() == Mode::Teach {
                    cx.view.canvas.arrow = Some(cell);
                }
            }
            Event::PointerButton {
                pos,
                pressed: false,
                ..
            } if let Some(from) = cx.view.canvas.arrow.take() => {
                let to = frame.nearest(pos);
                cx.draw(if from == to {
                    Drawing::Circle(Move::To(to))
                } else {
                    Drawing::Arrow(from, to)
                });
            }
            Event::PointerMoved(point) if is_painting => {
                cx.act(move |editor| editor.drag_to(frame.aim(point)))
            }
            Event::PointerButton {
                pos,
                pressed: false,
                ..
            } if std::mem::take(&mut is_painting) => cx.act(move |editor| {
                editor.drag_to(frame.aim(pos));
                editor.release();
            }),
            _ => {}
        }
    }
}

fn press(cx: &mut Cx, aim: impl Into<Aim>, tool: Tool, shape: Shape) {
    let aim @ Aim { cell, .. } = aim.into();
    let position = cx
        .navigator()
        .filter(|navigator| navigator.ply() > 0)
        .map(|navigator| &navigator.here.position);
    if !cx.is_designing() {
        cx.choose(Move::To(cell));
    } else if cx.editor.viewer.omission().is_some() {
        // What is on show is not the design, so nothing may be painted by it.
        cx.act(|editor| editor.viewer.omit(None));
    } else if tool == Tool::Route && !cx.puzzle().game().is_solitaire {
        cx.act(|editor| {
            editor
                .messages
                .notify("A clever cat has choices, so one line cannot be the solution")
        });
    } else if tool != Tool::Route
        && position.is_some_and(|position| {
            let placing = position.situation().placing();
            placing.runners().any(|(_, other)| other == cell)
                || placing.standing_crates().any(|other| other == cell)
        })
    {
        // The piece is not there in the design, so a drag would paint walls instead of moving it.
        cx.act(|editor| editor.viewer.seek(0));
    } else {
        cx.act(move |editor| editor.press(aim, tool, shape));
    }
}

fn keyboard(ui: &Ui, cx: &mut Cx, board: &Board, response: &Response) {
    let was_asked = cx.hand_focus(Focus::Board, response);
    // In a game the arrows belong to the board, unless something else has the keyboard.
    let is_ours = response.has_focus() || cx.is_playing() && cx.is_keyboard_free();
    let position = cx.navigator().map(|navigator| &navigator.here.position);
    let mover = position.and_then(|position| position.cell_of(position.to_move()?));
    let walks = cx.walks();
    let mut cursor = cx
        .view
        .canvas
        .cursor
        .filter(|&cell| is_ours && board.size().contains(cell));
    if !is_ours || ui.input(|input| input.key_pressed(Key::Escape)) {
        cx.view.canvas.cursor = None;
        return;
    }
    let filter = EventFilter {
        horizontal_arrows: true,
        vertical_arrows: true,
        ..EventFilter::default()
    };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
    let hint = cx
        .navigator()
        .and_then(|navigator| navigator.here.hint?.cell());
    let home = hint.or(mover).or(board.mouse).unwrap_or_default();
    if (was_asked || response.gained_focus()) && !walks {
        cursor = Some(home);
    }

    let (tool, shape) = (cx.view.tool, cx.view.shape);
    let mut is_dragging = cx.editor.is_painting();
    for event in ui.input(|input| input.events.clone()) {
        let Event::Key {
            key,
            pressed: true,
            modifiers,
            ..
        } = event
        else {
            continue;
        };
        let from = cursor.unwrap_or(home);
        if let Some(&(_, direction)) = ARROWS
            .iter()
            .find(|&&(arrow, _)| arrow == key && !modifiers.alt)
        {
            if modifiers.shift
                && cx.is_designing()
                && matches!(tool, Tool::Part(part) if part.is_edge())
            {
                if let Some(edge) = Edge::beside(from, direction, board.size()) {
                    press(cx, edge, tool, shape);
                    cx.act(Editor::release);
                }
                cursor = Some(from);
                continue;
            }
            let to = board.size().step(from, direction).unwrap_or(from);
            cx.view.canvas.camera.reveal(to);
            cursor = (!walks).then_some(to);
            if walks {
                cx.act(move |editor| {
                    editor
                        .viewer
                        .navigate(|play, navigator| play.step(navigator, direction))
                });
            } else if modifiers.shift && cx.is_designing() {
                if !std::mem::replace(&mut is_dragging, true) {
                    press(cx, from, tool, shape);
                }
                cx.act(move |editor| editor.drag_to(to));
            }
        } else if key == Key::Enter && cursor.or(hint).is_none() && !walks {
            // Nothing shows yet which cell it would be.
            cursor = Some(home);
        } else if key == Key::Enter {
            press(cx, from, tool, shape);
            cx.act(Editor::release);
        }
    }
    cx.view.canvas.cursor = cursor;
}
