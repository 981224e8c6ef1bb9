//! The card that says who wins.

use egui::{Frame, RichText, Ui, Vec2};

use crate::base::text;
use crate::editor::view::analysis::Solution;
use crate::editor::view::navigator::{Current, Navigator};
use crate::explain::describe;
use crate::explain::inspect::Fork;
use crate::games::level::measures::Survey;
use crate::games::setup::{Incomplete, Lack};
use crate::solver::game::Side;
use crate::ui::context::Cx;
use crate::ui::theme::{bold, plain};
use crate::ui::widgets::{self, paragraph};

const LENGTH: &str = "A length counts the winner's own moves, with best play by both sides.";
const SURPRISE: &str = "A surprise is a move that a player would not think of first. This is the fewest that win against the best defence.";
const DIFFICULTY: &str = "Each point halves the chance of solving it blindly. A decision is any move but a plain walk: a push, a slide, a key, or a step that draws a cat.";
const PLAN: &str = "Solutions that differ only in how they walk are one plan.";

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
        match cx.editor.viewer.shown().solution() {
            Solution::Incomplete(Incomplete(Lack::Numbers)) => {
                Self::plain("No numbers yet", "Add a card to see who wins.".into())
            }
            Solution::Incomplete(lack) => {
                Self::plain("Unfinished", text::capitalised(&format!("{lack} yet.")))
            }
            Solution::Stopped => Self::plain("Not solved", "The solver was stopped.".into()),
            Solution::Failed(why) => Self::plain("Not solved", why.clone()),
            _ => match cx.navigator() {
                Some(navigator) => Self::of_navigator(cx, navigator),
                None => Self::plain("Solving…", String::new()),
            },
        }
    }

    fn of_navigator(cx: &Cx, navigator: &Navigator) -> Self {
        let Current {
            position,
            outlook,
            choices,
            ..
        } = &navigator.here;
        let (game, value) = (position.game(), position.value());
        let winner = value.winner().or(game.is_solitaire.then_some(Side::Second));
        if let Some(last) = navigator.last_move() {
            let headline = match winner {
                Some(Side::First) if game.is_solitaire => "Solved".into(),
                Some(Side::Second) if game.is_solitaire => "Not solved".into(),
                _ => text::capitalised(&describe::outcome(game, value)),
            };
            return Self {
                winner,
                headline,
                detail: String::new(),
                remark: describe::ending(&last),
            };
        } else if !cx.shows_answers() {
            let mover = game.side(position.to_move().unwrap_or(Side::First));
            return Self::plain(
                &text::capitalised(&format!("{mover} to move")),
                "The answers are hidden.".into(),
            );
        }
        let design = cx.editor.puzzle().board();
        let omission = cx.editor.viewer.omission().zip(design);
        let detail = match omission {
            Some((omission, board)) => format!("without {}", omission.name(board)),
            None if game.is_solitaire && position.ply() > 0 => "from this position".into(),
            None if game.is_solitaire => String::new(),
            None => describe::manner(outlook).unwrap_or_default(),
        };
        let remark = if cx.puzzle().lacks_only_a_cheese() {
            Some("Place the cheese to see the way.".into())
        } else if let Some(posts) = outlook.blockade() {
            Some(format!(
                "Play goes in circles while the cat guards {} (hatched).",
                text::list(posts)
            ))
        } else if game.is_solitaire
            && let Some(why) = describe::manner(outlook)
        {
            Some(text::capitalised(&why) + ".")
        } else if game.is_level() && position.ply() == 0 {
            let rating = cx.editor.viewer.shown().rating();
            let measures = rating.and_then(|rating| rating.measures);
            measures.map(|measures| describe::solutions(measures.plans))
        } else {
            describe::winning_moves(position, choices)
        };
        Self {
            winner,
            headline: describe::standing(position),
            detail,
            remark: remark.unwrap_or_default(),
        }
    }
}

/// How hard the puzzle is, with its ideas, or how hard it is from the position on show.
fn rating(cx: &Cx) -> Option<String> {
    let position = &cx.answers()?.here.position;
    if position.ply() == 0 {
        return describe::rating(position.game(), cx.editor.viewer.shown().rating()?);
    } else if position.game().is_level() {
        position.to_move()?;
        let left = Survey::known(position)?.difficulty()?;
        return Some(format!("Difficulty {} from here", left.whole()));
    }
    let left = describe::surprises(position.to_move().and(position.need())?.surprises);
    Some(text::capitalised(&format!("{left} left to find")))
}

/// Where a second plan parts from the first, while the start is on show.
fn fork<'a>(cx: &Cx<'a>) -> Option<&'a Fork> {
    let viewer = &cx.editor.viewer;
    let is_offered = cx.is_designing() && viewer.omission().is_none() && cx.answers()?.ply() == 0;
    if is_offered {
        viewer.analysis.fork()
    } else {
        None
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let (mut card, palette) = (Card::of(cx), cx.palette);
    // In Teach, the room is the lesson's.
    let is_brief = cx.editor.viewer.is_in_lesson() && cx.navigator().is_some();
    if is_brief {
        card.remark.clear();
    }
    let solving = if let Solution::Solving(job) = cx.editor.viewer.shown().solution() {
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
                if is_brief { 46.0 } else { 92.0 },
            ));
            ui.spacing_mut().item_spacing.y = 3.0;
            let fit =
                ui.available_width() / (widgets::text_width(ui, &card.headline, bold(22.0)) + 8.0);
            let font = bold((22.0 * fit.min(1.0)).floor());
            paragraph(ui, &card.headline, font, palette.text).on_hover_text(LENGTH);
            if !card.detail.is_empty() {
                paragraph(ui, &card.detail, plain(13.0), palette.ink(card.winner));
            }
            if !card.remark.is_empty() {
                paragraph(ui, &card.remark, plain(13.0), palette.text);
            }
            if let Some(fork) = fork(cx)
                && ui
                    .link(RichText::new("Show where they part").size(13.0).underline())
                    .on_hover_text(PLAN)
                    .clicked()
            {
                let fork = fork.clone();
                cx.in_design(|navigator| navigator.show_fork(fork));
            }
            if !is_brief && let Some(rating) = rating(cx) {
                let is_level = cx.puzzle().game().is_level();
                let tip = if is_level { DIFFICULTY } else { SURPRISE };
                paragraph(ui, &rating, bold(13.0), palette.ink(card.winner)).on_hover_text(tip);
            }
            if is_slow && let Some(progress) = solving {
                widgets::progress_bar(ui, ui.available_width(), progress);
                if ui.button("Stop").clicked() {
                    cx.act(|editor| editor.viewer.shown_mut().stop());
                }
            } else if matches!(
                cx.editor.viewer.shown().solution(),
                Solution::Stopped | Solution::Failed(_)
            ) && ui.button("Solve again").clicked()
            {
                cx.act(|editor| editor.viewer.restart());
            }
        });
}
