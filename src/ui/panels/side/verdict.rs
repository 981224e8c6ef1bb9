//! The card that says who wins.

use egui::{Frame, Ui, Vec2};

use crate::base::text;
use crate::board::Piece;
use crate::board::parts::Art;
use crate::editor::view::analysis::Solution;
use crate::editor::view::navigator::Navigator;
use crate::explain::describe::{self, Unit};
use crate::games::puzzle::Puzzle;
use crate::games::setup::{Incomplete, Lack};
use crate::picture::Surface;
use crate::solver::game::Side;
use crate::ui::context::Cx;
use crate::ui::theme::{bold, plain};
use crate::ui::widgets::{self, paragraph};

const PLY: &str = "A ply is one player's move: a move by each side is two plies.";
const SURPRISE: &str = "A surprise is a move that a player would not think of first. This is the fewest that win against the best defence.";
/// A solve that is over sooner than this gets no progress bar, which would only flicker.
const UNNOTICED_SECONDS: f32 = 0.25;

#[derive(Default)]
struct Card {
    winner: Option<Side>,
    headline: String,
    detail: String,
    remark: String,
}

impl Card {
    fn plain(headline: &str, remark: String) -> Self {
        Self {
            headline: headline.into(),
            remark,
            ..Self::default()
        }
    }

    fn of(cx: &Cx) -> Self {
        match cx.editor.viewer.analysis.solution() {
            Solution::Incomplete(Incomplete(Lack::Numbers | Lack::Room(_))) => {
                Self::plain("No numbers yet", "Add a card to see who wins.".into())
            }
            Solution::Incomplete(Incomplete(Lack::OnBoard(pieces, tunnels))) => {
                let twins = tunnels
                    .iter()
                    .map(|cell| format!("a twin for the tunnel on {cell}"));
                let pieces = text::list(
                    pieces
                        .iter()
                        .map(|piece| format!("the {}", piece.name()))
                        .chain(twins),
                );
                let question = if !cx.editor.puzzle().game().has_opponent() {
                    "the way"
                } else {
                    "who wins"
                };
                Self::plain("Unfinished", format!("Place {pieces} to see {question}."))
            }
            Solution::Stopped => Self::plain("Not solved", "The solver was stopped.".into()),
            Solution::Failed(why) => Self::plain("Not solved", why.clone()),
            _ if let Some(navigator) = cx.navigator() => {
                Self::of_navigator(cx.editor.puzzle(), navigator, cx.shows_answers(), cx.unit())
            }
            _ => Self::plain("Solving…", String::new()),
        }
    }

    fn of_navigator(
        puzzle: &Puzzle,
        navigator: &Navigator,
        shows_answers: bool,
        unit: Unit,
    ) -> Self {
        let (position, outlook) = (&navigator.here.position, &navigator.here.outlook);
        let (game, value) = (position.game(), position.value());
        let (winner, headline) = (
            value.winner(),
            text::capitalised(&describe::outcome(game, value)),
        );
        if let Some(last) = navigator.last_move() {
            let headline = if !game.has_opponent() {
                "Cheese reached".into()
            } else {
                headline
            };
            return Self {
                winner,
                headline,
                detail: "The game is over".into(),
                remark: describe::ending(&last, unit),
            };
        } else if !shows_answers {
            let mover = game.side(position.to_move().unwrap_or(Side::First));
            return Self::plain(
                &text::capitalised(&format!("{mover} to move")),
                "The answers are hidden.".into(),
            );
        }
        let manner = describe::manner(outlook, unit);
        let detail = value.plies().map_or(manner.clone(), |plies| {
            format!("in {}, {manner}", unit.length(game, plies))
        });
        let remark = match puzzle.board() {
            Some(board) if board.find(Piece::Cheese).is_none() => {
                Some("Place the cheese to see the way.".into())
            }
            _ if let Some(posts) = outlook.cat_posts() => Some(format!(
                "Play goes in circles while the cat guards {} (hatched).",
                text::list(posts)
            )),
            _ => describe::winning_moves(position, &navigator.here.choices).map(|moves| {
                let shown = navigator.here.best_play().len() as u32;
                if !game.has_opponent() || value.plies().is_none_or(|plies| plies == shown) {
                    moves
                } else {
                    format!(
                        "{moves} The line that shows its surprises takes {}.",
                        unit.figure(game, shown)
                    )
                }
            }),
        };
        Self {
            winner,
            headline,
            detail,
            remark: remark.unwrap_or_default(),
        }
    }
}

/// The puzzle's surprises and ideas, or the surprises that are left in the position on show.
fn rating(cx: &Cx) -> Option<String> {
    let position = &cx.navigator().filter(|_| cx.shows_answers())?.here.position;
    if position.ply() == 0 {
        return describe::rating(cx.editor.viewer.analysis.rating()?);
    }
    let left = describe::surprises(position.to_move().and(position.need())?.surprises);
    Some(text::capitalised(&format!("{left} left to find")))
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let (mut card, palette) = (Card::of(cx), cx.palette);
    // In Teach, the room is the lesson's.
    let is_brief = cx.editor.viewer.is_in_lesson() && cx.navigator().is_some();
    if is_brief {
        card.remark.clear();
    }
    let solving = if let Solution::Solving(job) = cx.editor.viewer.analysis.solution() {
        job.progress()
    } else {
        None
    };
    let is_slow = ui.animate_bool_with_time(
        ui.scope_id().with("slow"),
        solving.is_some(),
        UNNOTICED_SECONDS,
    ) == 1.0;
    // The colour eases from one verdict to the next, so a quick solve between them does not flash.
    let ease = |(channel, value): (usize, u8)| {
        ui.animate_value_with_time(ui.scope_id().with(channel), value.into(), 0.15)
            .round() as u8
    };
    let [r, g, b] =
        std::array::from_fn(|channel| ease((channel, palette.card(card.winner)[channel])));

    Frame::new()
        .fill(egui::Color32::from_rgb(r, g, b))
        .corner_radius(10)
        .inner_margin(13)
        .show(ui, |ui| {
            // The usual colour of a button and of a bar's rail is that of the plain card.
            ui.visuals_mut().widgets.inactive.weak_bg_fill = palette.panel;
            ui.visuals_mut().extreme_bg_color = palette.panel;
            ui.set_min_size(Vec2::new(
                ui.available_width(),
                if is_brief { 46.0 } else { 112.0 },
            ));
            ui.horizontal_top(|ui| {
                if let Some(winner) = card.winner.filter(|_| cx.editor.puzzle().board().is_some()) {
                    let (_, rect) = ui.allocate_space(Vec2::splat(46.0));
                    cx.surface(ui.painter()).art(
                        if winner == Side::First {
                            Art::MOUSE
                        } else {
                            Art::CAT
                        },
                        rect,
                    );
                }
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    let size = 22.0
                        * (ui.available_width()
                            / (widgets::text_width(ui, &card.headline, bold(22.0)) + 8.0))
                            .min(1.0);
                    paragraph(ui, &card.headline, bold(size.floor()), palette.text);
                    if !card.detail.is_empty() {
                        paragraph(ui, &card.detail, plain(13.0), palette.ink(card.winner))
                            .on_hover_text(PLY);
                    }
                });
            });
            if !card.remark.is_empty() {
                ui.add_space((ui.min_rect().top() + 60.0 - ui.cursor().top()).max(0.0));
                paragraph(ui, &card.remark, plain(13.0), palette.text);
            }
            if let Some(rating) = rating(cx).filter(|_| !is_brief) {
                paragraph(ui, &rating, bold(13.0), palette.ink(card.winner))
                    .on_hover_text(SURPRISE);
            }
            if let Some(progress) = solving.filter(|_| is_slow) {
                widgets::progress_bar(ui, ui.available_width(), progress);
                if ui.button("Stop").clicked() {
                    cx.act(|editor| editor.viewer.analysis.stop());
                }
            } else if matches!(
                cx.editor.viewer.analysis.solution(),
                Solution::Stopped | Solution::Failed(_)
            ) && ui.button("Solve again").clicked()
            {
                cx.act(|editor| editor.viewer.restart());
            }
        });
}
