//! The line under the board. It says the most pressing thing: work in hand, news, why, or how.

mod instruction;
mod legend;

use egui::text::LayoutJob;
use egui::{Color32, Label, TextFormat, Ui};

use self::instruction::instruction;
use crate::base::text;
use crate::editor::view::navigator::Navigator;
use crate::explain::{describe, difficulty, manoeuvres};
use crate::games::maps::Overlay;
use crate::solver::game::Side::First;
use crate::solver::line::Line;
use crate::ui::context::Cx;
use crate::ui::theme::plain;
use crate::ui::widgets;

/// A task that is over sooner than this never shows.
const UNNOTICED_SECONDS: f32 = 0.2;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let is_slow = ui.animate_bool_with_time(
        ui.scope_id().with("task"),
        cx.editor.tasks.latest().is_some(),
        UNNOTICED_SECONDS,
    ) == 1.0;
    if is_slow && let Some(task) = cx.editor.tasks.latest() {
        return widgets::centred_row(ui, |ui| {
            ui.spinner();
            ui.add(Label::new(format!("{}…", task.label)).truncate());
            if let Some(progress) = task.progress().filter(|&progress| progress > 0.0) {
                widgets::progress_bar(ui, 100.0, progress);
            }
            if task.can_cancel() && ui.button("Cancel").clicked() {
                cx.act(|editor| editor.tasks.cancel_latest());
            }
        });
    }
    let legend = legend::keys(cx);
    let notice = || Some((cx.editor.messages.notice()?.to_owned(), cx.palette.text));
    let news = cx
        .navigator()
        .and_then(|navigator| explanation(cx, navigator))
        .or_else(notice)
        .or_else(|| surprise(cx, cx.answers()?))
        .or_else(|| blunder(cx, cx.navigator()?));
    if news.is_none() && !legend.is_empty() {
        return widgets::centred_row(ui, |ui| {
            legend.iter().for_each(|key| legend::show(ui, cx, key));
            if cx.editor.viewer.shown_overlay() == Overlay::WhatIf {
                widgets::note(
                    ui,
                    format!("for each {} added or removed", cx.view.part.name()),
                );
            }
        });
    }
    let (first, second) = match news
        .or_else(|| story(cx))
        .or_else(|| Some((key_to_the_card(cx)?, cx.palette.muted)))
    {
        Some(news) => (
            news.clone(),
            cx.is_designing().then(|| {
                key_to_the_card(cx)
                    .filter(|key| *key != news.0)
                    .unwrap_or_else(|| instruction(cx))
            }),
        ),
        None => ((instruction(cx), cx.palette.muted), None),
    };
    let mut text = LayoutJob {
        halign: egui::Align::Center,
        ..LayoutJob::default()
    };
    text.append(&first.0, 0.0, TextFormat::simple(plain(13.5), first.1));
    // There is room for two lines, and the first may need both.
    let fits = |text: &str, size| widgets::text_width(ui, text, plain(size)) < ui.available_width();
    if let Some(second) = second.filter(|second| fits(&first.0, 13.5) && fits(second, 12.0)) {
        text.append(
            &format!("\n{second}"),
            0.0,
            TextFormat::simple(plain(12.0), cx.palette.muted),
        );
    }
    ui.with_layout(
        egui::Layout::centered_and_justified(egui::Direction::TopDown).with_cross_justify(false),
        |ui| ui.add(Label::new(text).wrap()),
    );
}

/// What the card on the board achieves.
fn story(cx: &Cx) -> Option<(String, Color32)> {
    if cx.offered.is_some() {
        return None;
    }
    let sentence = cx
        .card()?
        .sentence(cx.puzzle().board()?, cx.navigator()?.ply());
    (!sentence.is_empty()).then_some((sentence, cx.palette.text))
}

/// What the marks of a scene mean. While the pointer is at work on the board, the tool matters more.
fn key_to_the_card(cx: &Cx) -> Option<String> {
    let frame = cx.view.canvas.camera.frame();
    let is_at_work = cx.view.canvas.cursor.is_some()
        || cx
            .ctx
            .pointer_hover_pos()
            .is_some_and(|point| frame.bounds().contains(point));
    if is_at_work {
        return None;
    }
    let scene = cx.scene()?;
    let shaded = Some("shaded: the cats stay put while the mouse is here");
    let crossed = (!scene.pitfalls.is_empty()).then_some("crossed: a step that loses for good");
    let keys = Vec::from_iter(shaded.into_iter().chain(crossed));
    (!keys.is_empty()).then(|| text::capitalised(&keys.join(" · ")))
}

/// A mistake is an answer too, so with the answers hidden it waits for the end of the game.
pub fn shows_blunders(cx: &Cx) -> bool {
    cx.shows_answers() || cx.navigator().is_some_and(Navigator::is_played_out)
}

/// Why the move that is pointed at loses or wins, or else the fork or the hint that was asked for.
fn explanation(cx: &Cx, navigator: &Navigator) -> Option<(String, Color32)> {
    let position = &navigator.here.position;
    if let Some(line) = &navigator.here.preview {
        let lead = format!("After {}", describe::play_as_noun(position, line.moves[0]));
        let ending = text::uncapitalised(&describe::ending(line));
        return Some((
            format!("{lead}: {ending}"),
            cx.palette.ink(line.end.value().winner()),
        ));
    }
    if let Some(fork) = &navigator.here.fork {
        return Some((fork.sentence(), cx.palette.text));
    }
    let hint = navigator.here.hint?;
    let lead = if position.winning_moves().is_empty() {
        "Nothing wins here. The best try"
    } else {
        "Hint"
    };
    Some((
        format!("{lead}: {}", describe::play(position, hint)),
        cx.palette.target,
    ))
}

/// Why the first side's latest move is a surprise, if it is one.
fn surprise(cx: &Cx, navigator: &Navigator) -> Option<(String, Color32)> {
    let game = navigator.best.from.game();
    // A level's card tells its story instead.
    if cx.shows_card() && game.is_solitaire {
        return None;
    }
    let ply = (0..navigator.ply()).rfind(|&ply| game.mover_after(ply as u32) == First)?;
    let (before, play) = (navigator.position_at(ply), navigator.moves().nth(ply)?);
    if !difficulty::is_surprise(&before, play) {
        return None;
    }
    // This much of the line holds any usual manoeuvre, and what comes of it.
    const AROUND: usize = 40;
    let first = ply.saturating_sub(if game.is_plain_walk { 0 } else { AROUND });
    let moves = navigator
        .moves()
        .take(navigator.ply())
        .skip(first)
        .chain(navigator.here.best_play().iter().copied().take(AROUND));
    let line = Line::new(navigator.position_at(first), moves.collect());
    let manoeuvre = difficulty::manoeuvres(&line)
        .into_iter()
        .find(|manoeuvre| manoeuvre.plies.contains(&(ply - first)))?;
    let plan = Some(manoeuvres::plan(&line, &manoeuvre)).filter(|plan| !plan.is_empty());
    let why = if manoeuvre.plies.start == ply - first {
        manoeuvres::explanation(&line, &manoeuvre)
    } else {
        plan.or_else(|| describe::surprise(&before))?
    };
    let mark = if play.number().is_some() { ":" } else { "!" };
    let deed = text::capitalised(&describe::deed(&before, play));
    Some((format!("{deed}{mark} {why}"), cx.palette.accent()))
}

fn blunder(cx: &Cx, navigator: &Navigator) -> Option<(String, Color32)> {
    if !shows_blunders(cx) {
        return None;
    }
    let blunder = navigator
        .blunders
        .iter()
        .rfind(|blunder| blunder.after < navigator.ply())?;
    let before = navigator.position_at(blunder.after);
    let instead = blunder.instead.iter().take(4);
    let instead = Vec::from_iter(instead.map(|&play| describe::play_as_noun(&before, play)));
    let (play, ply, instead) = (
        describe::play_as_noun(&before, blunder.play),
        blunder.after as u32 + 1,
        instead.join(" or "),
    );
    let when = text::capitalised(&describe::moment(before.game(), ply));
    let still_wins = before.after(&[blunder.play]).value().winner() == before.to_move();
    let text = if still_wins {
        format!("{when}, {play} left the shortest way: {instead} kept to it.")
    } else {
        format!("{when}, {play} threw the win away: {instead} would have won.")
    };
    Some((text, cx.palette.warning))
}
