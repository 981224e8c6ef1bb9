//! The result that is chosen: its solution, its figures, and a board to play it on.

use egui::{Button, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo};

use crate::board::Board;
use crate::design::generator::Candidate;
use crate::editor::search::Search;
use crate::editor::view::navigator::Navigator;
use crate::explain::describe;
use crate::picture::Frame;
use crate::picture::painter::{BoardPainter, Showing};
use crate::picture::thumbnail::thumbnail;
use crate::solver::game::{Move, Side};
use crate::ui::board::pinned::mark_changes;
use crate::ui::context::Cx;
use crate::ui::theme::bold;
use crate::ui::widgets;

/// A larger board is shown by its thumbnail.
const MOST_DRAWN_CELLS: usize = 10_000;

pub fn show(ui: &mut Ui, cx: &mut Cx, search: &Search, candidate: &Candidate) {
    let side = ui
        .available_width()
        .min(ui.available_height() - 190.0)
        .max(60.0);
    let (square, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "The chosen board"));
    let (puzzle, navigator) = (&candidate.puzzle, search.navigator.as_ref());
    let mut surface = cx.surface(ui.painter());
    match puzzle
        .board()
        .filter(|board| board.size().area() <= MOST_DRAWN_CELLS)
    {
        Some(board) => {
            let frame = Frame::fit(board.size(), square.shrink(4.0), 90.0);
            let mut painter = BoardPainter::new(&mut surface, frame);
            draw(&mut painter, board, navigator, cx.shows_answers());
            mark_changes(&mut surface, frame, &candidate.changed);
            if response.clicked()
                && let Some(cell) = response
                    .interact_pointer_pos()
                    .and_then(|point| frame.cell_at(point))
            {
                cx.on_search(move |search| search.play(Move::To(cell)));
            }
            if let Some(navigator) = navigator {
                walk(ui, cx, navigator);
            }
        }
        None => thumbnail(&mut surface, puzzle, square),
    }
    ScrollArea::vertical().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        if cx.shows_answers() {
            figures(ui, cx, search, candidate);
        }
        widgets::note(ui, puzzle.setup().caption());
    });
}

/// The solution gives way to a game.
fn draw(
    painter: &mut BoardPainter,
    board: &Board,
    navigator: Option<&Navigator>,
    shows_answers: bool,
) {
    painter.floor();
    painter.ground(board);
    let showing = navigator.map(|navigator| Showing {
        position: &navigator.here.position,
        choices: &[],
        line: if shows_answers && navigator.tried() == 0 {
            navigator.card().arrows_after(navigator.ply())
        } else {
            &[]
        },
        is_numbered: true,
    });
    painter.pieces(board, showing, None);
}

fn walk(ui: &mut Ui, cx: &mut Cx, navigator: &Navigator) {
    ui.horizontal(|ui| {
        let next = navigator.card().plies().end;
        if navigator.tried() == 0
            && next < navigator.len()
            && cx.shows_answers()
            && ui.button("Next picture").clicked()
        {
            cx.on_search(move |search| search.navigator.iter_mut().for_each(|it| it.seek(next)));
        }
        if navigator.ply() == 0 {
            widgets::note(ui, "Click a cell to play.");
        } else if ui.add(Button::new("Start again")).clicked() {
            cx.on_search(|search| search.navigator = None);
        }
    });
    if let Some(last) = navigator.last_move() {
        widgets::note(ui, describe::ending(&last));
    }
}

fn figures(ui: &mut Ui, cx: &Cx, search: &Search, Candidate { puzzle, rating, .. }: &Candidate) {
    let game = puzzle.game();
    let mut words = describe::verdict(game, rating.value, Side::First) + ".";
    words.extend(describe::rating(game, rating).map(|rating| format!(" {rating}.")));
    if let Some(measures) = rating.measures
        && game.is_level()
    {
        words += &format!(" {}", describe::solutions(measures.plans));
    }
    let ink = cx.palette.ink(rating.value.winner());
    widgets::paragraph(ui, &words, bold(13.0), ink);
    for ((omission, left), board) in search
        .without()
        .iter()
        .zip(puzzle.board().into_iter().cycle())
    {
        let (name, left) = (omission.name(board), left.words(game.is_solitaire));
        widgets::note(ui, format!("Without {name}: {left}"));
    }
}
