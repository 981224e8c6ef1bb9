//! The line under the board. It says the most pressing thing: work in hand, news, why, or how.

use egui::TextFormat;
use egui::text::LayoutJob;
use egui::{Color32, Label, Ui, Vec2};

use crate::base::text;
use crate::board::Piece;
use crate::board::parts::{Mind, Part};
use crate::editor::paint::stroke::Tool;
use crate::editor::view::navigator::Navigator;
use crate::explain::{describe, difficulty, manoeuvres};
use crate::games::maps::{Map, Overlay};
use crate::picture::{Pen, Surface, colours};
use crate::solver::game::Side::{self, First, Second};
use crate::solver::line::Line;
use crate::ui::context::Cx;
use crate::ui::theme::plain;
use crate::ui::{commands, widgets};

/// A task that is over sooner than this never shows.
const UNNOTICED_SECONDS: f32 = 0.2;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let is_slow = ui.animate_bool_with_time(
        ui.scope_id().with("task"),
        cx.editor.tasks.latest().is_some(),
        UNNOTICED_SECONDS,
    ) == 1.0;
    if let Some(task) = cx.editor.tasks.latest().filter(|_| is_slow) {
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
    let legend = legend(cx);
    let notice = || {
        cx.editor
            .messages
            .notice()
            .map(|notice| (notice.to_owned(), cx.palette.text))
    };
    let news = cx
        .navigator()
        .and_then(|navigator| explanation(cx, navigator))
        .or_else(notice)
        .or_else(|| {
            surprise(cx, cx.navigator()?)
                .filter(|_| !cx.shows_card() || !cx.puzzle().game().is_solitaire)
        })
        .or_else(|| blunder(cx, cx.navigator()?));
    if news.is_none() && !legend.is_empty() {
        return widgets::centred_row(ui, |ui| {
            legend.iter().for_each(|key| legend_key(ui, cx, key));
            if cx.editor.viewer.shown_overlay() == Overlay::WhatIf {
                widgets::note(ui, format!("{}: + added, − removed", cx.view.part.name()));
            }
        });
    }
    let (first, second) = match news.or_else(|| story(cx)) {
        Some(news) => (
            news,
            cx.is_designing()
                .then(|| key_to_the_card(cx).unwrap_or_else(|| instruction(cx))),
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
    let navigator = cx.navigator().filter(|_| cx.shows_card())?;
    let sentence = navigator.card().sentence(cx.puzzle().board()?);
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
    let card = cx
        .navigator()
        .filter(|_| cx.shows_card() && !is_at_work)?
        .card();
    let scene = card.scene.as_ref()?;
    let shaded = (scene.cells.len() > 1).then_some("shaded: where the mouse can roam");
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
    let ply = (0..navigator.ply())
        .rfind(|&ply| game.mover_after(ply as u32) == First)
        .filter(|_| cx.shows_answers())?;
    let (before, play) = (navigator.position_at(ply), navigator.moves().nth(ply)?);
    difficulty::is_surprise(&before, play).then_some(())?;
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
    Some((
        format!(
            "{}{mark} {why}",
            text::capitalised(&describe::deed(&before, play))
        ),
        cx.palette.accent(),
    ))
}

fn blunder(cx: &Cx, navigator: &Navigator) -> Option<(String, Color32)> {
    let blunder = navigator
        .blunders
        .iter()
        .rfind(|blunder| blunder.after < navigator.ply())
        .filter(|_| shows_blunders(cx))?;
    let before = navigator.position_at(blunder.after);
    let instead: Vec<_> = blunder
        .instead
        .iter()
        .take(4)
        .map(|&play| describe::play_as_noun(&before, play))
        .collect();
    let (play, ply, instead) = (
        describe::play_as_noun(&before, blunder.play),
        blunder.after as u32 + 1,
        instead.join(" or "),
    );
    let when = text::capitalised(&describe::moment(before.game(), ply));
    let text = if before.game().only_shortest_wins {
        format!("{when}, {play} left the shortest way: {instead} kept to it.")
    } else {
        format!("{when}, {play} threw the win away: {instead} would have won.")
    };
    Some((text, cx.palette.warning))
}

/// A side's shape, whether it is loud, and what it means.
type Key = (Side, bool, String);

fn legend(cx: &Cx) -> Vec<Key> {
    let game = cx.puzzle().game();
    let is_won = cx
        .navigator()
        .is_some_and(|navigator| navigator.best.from.value().winner() == Some(First));
    let keys: &[(Side, bool, &str)] = match (cx.editor.viewer.shown_overlay(), !game.is_plain_walk)
    {
        _ if cx.view.canvas.cursor.is_some()
            || cx.view.tool == Tool::Lock
            || cx.editor.viewer.no_part_matters() =>
        {
            &[]
        }
        _ if cx.editor.viewer.shows_surprise_map() => &[
            (First, true, "more surprises"),
            (First, false, "no more"),
            (Second, false, "the mouse does not win"),
        ],
        (Overlay::Starts(_), true) if game.is_solitaire => &[
            (First, false, "solvable in so many moves"),
            (Second, false, "no solution"),
        ],
        (Overlay::Starts(_), true) => &[
            (First, false, "mouse wins in so many moves"),
            (Second, false, "cat wins; ∞ is by holding out"),
        ],
        (Overlay::Starts(Piece::Cheese), _) => {
            &[(First, false, "moves from the mouse; darker is nearer")]
        }
        (Overlay::Starts(_), _) => &[(First, false, "moves to the cheese; darker is nearer")],
        (Overlay::WhatIf, true) if is_won => &[
            (Second, true, "the mouse fails"),
            (First, false, "another length"),
        ],
        (Overlay::WhatIf, true) if game.is_solitaire => &[(First, true, "there is a solution")],
        (Overlay::WhatIf, true) => &[
            (First, true, "the mouse wins"),
            (Second, false, "another length"),
        ],
        (Overlay::WhatIf, _) if !is_won => &[(First, true, "the mouse gets through")],
        (Overlay::WhatIf, _) => &[
            (Second, true, "cut off"),
            (Second, false, "longer"),
            (First, false, "shorter"),
        ],
        _ if let Some(Map::CutOff { walls, cheeses, .. }) = cx.editor.viewer.shown().map()
            && !cx.is_playing() =>
        {
            let fewest = format!("the fewest walls to remove: {}", walls.len());
            return [(First, false, "within the mouse's reach".into())]
                .into_iter()
                .chain((walls.len() > 0).then_some((First, true, fewest)))
                .chain((cheeses.len() > 0).then_some((
                    Second,
                    true,
                    "a cheese that it cannot get to".into(),
                )))
                .collect();
        }
        _ => &[],
    };
    keys.iter()
        .map(|&(side, is_loud, text)| (side, is_loud, text.into()))
        .collect()
}

fn legend_key(ui: &mut Ui, cx: &Cx, (side, is_loud, text): &Key) {
    let (hues, (_, rect)) = (colours::of(*side), ui.allocate_space(Vec2::splat(14.0)));
    cx.surface(ui.painter()).token(
        *side,
        rect,
        if *is_loud { hues.strong } else { hues.tint },
        Pen::new(1.0, hues.strong),
    );
    widgets::note(ui, text);
    ui.add_space(8.0);
}

fn instruction(cx: &Cx) -> String {
    let game = cx.puzzle().game();
    let text = match cx.navigator() {
        Some(navigator) if cx.is_playing() => match navigator.here.position.to_move() {
            None if cx.editor.is_won() && commands::NEXT.applies(cx) => {
                "Solved. PageDown goes to the next puzzle"
            }
            None if cx.editor.is_won() => "Solved. That was the last puzzle of the pack",
            None => "The game is over: take a move back, or restart",
            Some(_) if !cx.editor.viewer.play.awaits_person(navigator) => "The computer is to move",
            Some(_) if game.pieces.is_empty() => {
                "Click a card to pick it · or press K, the arrows and Enter"
            }
            Some(_) if !game.has_opponent() => "Click a marked cell, or walk with the arrow keys",
            Some(_) if cx.walks() => {
                "Click a marked cell, or step with the arrow keys · Enter waits"
            }
            Some(_) => {
                "Click a marked cell, or the piece itself to stay · or use the arrows and Enter"
            }
        },
        _ if !cx.is_designing() && game.pieces.is_empty() => {
            "Click a card to pick it · right-click circles it · Left and Right walk the line"
        }
        _ if !cx.is_designing() => {
            "Click a dot to move · right-drag draws an arrow · Left and Right walk the line"
        }
        _ if game.pieces.is_empty() => {
            "Drag the target · click a card to try it · a coloured − or + would change the winner"
        }
        _ if cx.view.canvas.cursor.is_some()
            && cx.view.tool == Tool::Part(cx.view.part)
            && cx.view.part.is_edge() =>
        {
            "Arrows move · Shift and an arrow draws on that side of the cell · Esc leaves the board"
        }
        _ if cx.view.canvas.cursor.is_some() => {
            "Arrows move · Enter paints · Shift and the arrows drag · Esc leaves the board"
        }
        _ if cx.editor.viewer.no_part_matters() => {
            return format!(
                "No single {}, added or removed, would change the answer",
                cx.view.part.name()
            );
        }
        _ if cx.editor.viewer.omission().is_some() => {
            "The design is unchanged · click the board to go back to it"
        }
        Some(navigator) if navigator.ply() > 0 => {
            "This is a position in play, and the design is unchanged · Home goes back"
        }
        _ => match cx.view.tool {
            Tool::Part(Part::Tunnel) => {
                "Click twice, or drag, to place a pair of tunnels · right-click to erase"
            }
            Tool::Part(Part::Arrow) => {
                "Drag the way that the arrows should point · click one to turn it · right-drag to erase"
            }
            Tool::Part(part) if part.is_edge() => {
                return format!(
                    "Drag along the grid lines to draw {} · right-drag to erase",
                    part.facts().plural
                );
            }
            Tool::Part(part) => {
                return format!(
                    "Drag to paint {} · right-drag to erase · drag a piece to move it",
                    part.facts().plural
                );
            }
            Tool::Select => {
                let key = if cx.ctx.os().is_mac() { "Cmd" } else { "Ctrl" };
                return format!(
                    "Drag to select · drag the selection to move it · {key}+C, X and V · Esc deselects"
                );
            }
            Tool::Cat(Mind::Clever) => "Click to place the clever cat · drag a piece to move it",
            Tool::Cat(_) => "Click to add a cat · drag one to move it · right-click to remove it",
            Tool::Erase | Tool::EraseEdges => "Drag to erase parts and pieces",
            Tool::Piece(piece)
                if !cx
                    .editor
                    .puzzle()
                    .board()
                    .is_some_and(|board| cx.view.tool.adds_cheese(board, game)) =>
            {
                return format!("Click to place the {}", piece.name());
            }
            Tool::Piece(_) | Tool::MoreCheese => {
                "Click to add a cheese · drag one to move it · right-click to remove it"
            }
            Tool::Lock => {
                "Drag to lock or unlock cells: “Make this harder” leaves locked cells alone"
            }
        },
    };
    text.into()
}
