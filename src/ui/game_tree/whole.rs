//! The whole tree of a small game, which can be coloured from its leaves back: backward induction.

use egui::{Align2, Button, Color32, Rect, Stroke, Ui, Vec2, pos2};

use crate::editor::navigator::Navigator;
use crate::engine::game::{Move, Side};
use crate::engine::position::Position;
use crate::explain::describe;
use crate::picture::{Font, Pen, Surface, colours};
use crate::ui::context::Cx;
use crate::ui::widgets;

const MOST_LEAVES: usize = 40;
const MOST_PLIES: usize = 7;

struct Node {
    moves: Vec<Move>,
    position: Position,
    /// From the left, in leaves.
    place: f32,
    /// The plies to its farthest leaf. It can be coloured once all that is lower has been.
    height: usize,
    children: Vec<usize>,
}

/// A parent comes after its children.
#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
    leaves: usize,
}

impl Tree {
    /// `None` unless the game is small.
    pub fn of(start: &Position) -> Option<Self> {
        let mut tree = Self::default();
        tree.grow(start.clone(), Vec::new()).map(|_| tree)
    }

    fn grow(&mut self, position: Position, moves: Vec<Move>) -> Option<usize> {
        if self.leaves > MOST_LEAVES || moves.len() > MOST_PLIES {
            return None;
        }
        let mut plays: Vec<_> = position
            .moves()
            .into_iter()
            .map(|choice| choice.play)
            .collect();
        plays.sort_by_key(|play| (play.number(), play.cell()));
        let grow = |play| self.grow(position.after(&[play]), [&moves[..], &[play]].concat());
        let children: Vec<_> = plays.into_iter().map(grow).collect::<Option<_>>()?;
        let ends = children.first().zip(children.last());
        let place = ends.map_or(self.leaves as f32 + 0.5, |(&first, &last)| {
            (self.nodes[first].place + self.nodes[last].place) / 2.0
        });
        self.leaves += usize::from(children.is_empty());
        let height = children
            .iter()
            .map(|&child| self.nodes[child].height + 1)
            .max()
            .unwrap_or(0);
        self.nodes.push(Node {
            moves,
            position,
            place,
            height,
            children,
        });
        Some(self.nodes.len() - 1)
    }

    fn levels(&self) -> usize {
        self.nodes.last().map_or(0, |root| root.height + 1)
    }

    pub fn controls(&self, ui: &mut Ui, cx: &mut Cx) {
        let is_done = cx.view.coloured_levels >= self.levels();
        if ui
            .add(Button::new(if is_done {
                "Clear the colours"
            } else {
                "Colour a step"
            }))
            .clicked()
        {
            cx.view.coloured_levels = if is_done {
                0
            } else {
                cx.view.coloured_levels + 1
            };
        }
    }

    pub fn show(&self, ui: &mut Ui, cx: &mut Cx, navigator: &Navigator) {
        let coloured = cx.view.coloured_levels;
        widgets::note(
            ui,
            match coloured {
                0 => "Every way that the game can go. Start with the games that are over.",
                1 => {
                    "A finished game takes its winner's colour: a blue circle or an orange square."
                }
                _ => "The side to move wins if any move below has its colour, and otherwise loses.",
            },
        );
        let room = ui.available_rect_before_wrap();
        let pitch = room.size() / egui::vec2(self.leaves as f32, self.levels() as f32);
        let centre = |node: &Node| {
            room.min + pitch * pos2(node.place, node.moves.len() as f32 + 0.5).to_vec2()
        };
        let (mut surface, path) = (
            cx.surface(ui.painter()),
            Vec::from_iter(navigator.moves().take(navigator.ply())),
        );
        for node in &self.nodes {
            for child in node.children.iter().map(|&child| &self.nodes[child]) {
                let stroke = if path.starts_with(&child.moves) {
                    Stroke::new(2.5, cx.palette.text)
                } else {
                    Stroke::new(1.0, cx.palette.muted)
                };
                ui.painter()
                    .line_segment([centre(node), centre(child)], stroke);
            }
        }
        for node in &self.nodes {
            let rect = Rect::from_center_size(
                centre(node),
                Vec2::splat((pitch.min_elem() - 2.0).clamp(8.0, 28.0)),
            );
            let winner = node
                .position
                .value()
                .winner()
                .filter(|_| node.height < coloured);
            let (fill, ink) = winner.map_or((cx.palette.hovered, cx.palette.text), |side| {
                (colours::of(side).strong, Color32::WHITE)
            });
            let rim = if node.moves == path {
                Pen::new(2.0, cx.palette.text)
            } else {
                Pen::NONE
            };
            surface.token(winner.unwrap_or(Side::First), rect, fill, rim);
            let text = node.moves.last().map_or(String::new(), Move::to_string);
            surface.text(
                rect.center(),
                Align2::CENTER_CENTER,
                &text,
                Font::bold(13.0, ink).fitting(&text, rect.width() - 3.0),
            );
            let line = Vec::from_iter(node.moves.iter().map(Move::to_string)).join(" ");
            let outcome = winner.map_or("not coloured".into(), |_| {
                describe::outcome(node.position.game(), node.position.value())
            });
            let name = if line.is_empty() {
                format!("The start: {outcome}")
            } else {
                format!("After {line}: {outcome}")
            };
            if widgets::hotspot(ui, rect, &node.moves, &name, node.moves == path)
                .on_hover_text(name)
                .clicked()
            {
                super::play_from(cx, 0, node.moves.clone());
            }
        }
    }
}
