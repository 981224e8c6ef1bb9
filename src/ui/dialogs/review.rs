//! The dialog that shows a maze beside what it was read from, where a click corrects a guess.

use egui::{
    Color32, ColorImage, ComboBox, Label, Rect, RichText, Role as WidgetRole, ScrollArea,
    TextureOptions, Ui,
};

use super::modal::{dialog, wide_room};
use crate::base::{limits, text};
use crate::board::parts::Mind;
use crate::editor::files::review::Review;
use crate::editor::messages::Answer;
use crate::explain::describe;
use crate::formats::mazes::bitmap::Picture;
use crate::formats::{Draft, Legend, Role};
use crate::games::puzzle::Puzzle;
use crate::picture::Frame;
use crate::picture::painter::BoardPainter;
use crate::picture::thumbnail::thumbnail;
use crate::ui::context::Cx;
use crate::ui::theme::bold;
use crate::ui::widgets::painted::WHOLE;
use crate::ui::widgets::{self, segmented, setting};

/// A larger maze is shown by a sample of its cells.
const MOST_DRAWN_CELLS: usize = 100_000;

pub fn show(cx: &mut Cx, review: &Review) -> Option<Answer> {
    let mut buttons = vec![
        (Answer::Yes, "Use this reading"),
        (Answer::Cancel, "Cancel"),
    ];
    if review.guesses_left() > 1 {
        buttons.insert(1, (Answer::No, "Use all as they were read"));
    }
    let height = (cx.ctx.content_rect().height() - 250.0).clamp(120.0, 480.0);
    let title = if review.guess().draft.legend.has_rooms {
        "Is this the level?"
    } else {
        "Is this the maze?"
    };
    dialog(cx, title, 960.0, &buttons, |ui, cx| {
        let notes = Vec::from_iter(review.guess().notes.iter().map(|note| &*note.text));
        ui.label(text::excerpt(
            &format!("In {}, {}.", review.name, notes.join("; ")),
            260,
        ));
        wide_room(ui, height, |ui, whole| {
            let (pictures, controls) = whole.split_left_right_at_x(whole.right() - 250.0);
            let (left, right) = pictures.split_left_right_at_fraction(0.5);
            let mut column = |rect: Rect, name: &str| {
                let mut ui = widgets::within(ui, rect, name);
                widgets::heading(&mut ui, name);
                ui
            };
            original(
                &mut column(left.with_max_x(left.right() - 16.0), "The original"),
                cx,
                review,
            );
            reading(
                &mut column(right.with_max_x(right.right() - 16.0), "As it is read"),
                cx,
                review,
            );
            ScrollArea::vertical().show(&mut column(controls, "Corrections"), |ui| {
                corrections(ui, cx, review)
            });
        });
    })
}

fn correct(cx: &mut Cx, change: impl FnOnce(&mut Legend) + 'static) {
    on_review(cx, |review| review.correct(change));
}

fn on_review(cx: &mut Cx, change: impl FnOnce(&mut Review) + 'static) {
    cx.act(|editor| editor.messages.review_mut().map(change));
}

fn original(ui: &mut Ui, cx: &mut Cx, review: &Review) {
    let Some(picture) = &review.guess().draft.picture else {
        let text = Label::new(RichText::new(&review.guess().original).monospace()).extend();
        ScrollArea::both()
            .auto_shrink(false)
            .show(ui, |ui| ui.add(text));
        return;
    };
    let texture = cx.view.review.original.get_or_insert_with(|| {
        ui.ctx()
            .load_texture("original", reduced(picture), TextureOptions::LINEAR)
    });
    let room = ui.available_rect_before_wrap();
    let size = texture.resolution_vec2() * (room.size() / texture.resolution_vec2()).min_elem();
    let rect = Rect::from_center_size(room.center(), size);
    ui.painter()
        .image(texture.id(), rect, WHOLE, Color32::WHITE);
}

/// Each pixel is the mean of a square, so that thin walls do not vanish.
fn reduced(picture: &Picture) -> ColorImage {
    let stride = picture.width.max(picture.height).div_ceil(1000);
    let [width, height] = [picture.width, picture.height].map(|side| side.div_ceil(stride));
    let mean = |index: usize| {
        let (left, top) = (index % width * stride, index / width * stride);
        let rows = picture.shades.chunks(picture.width).skip(top).take(stride);
        let shades = rows.flat_map(|row| row[left..].iter().take(stride));
        let (sum, count) = shades.fold((0, 0), |(sum, count), &shade| {
            (sum + usize::from(shade), count + 1)
        });
        Color32::from_gray((sum / count) as u8)
    };
    ColorImage::new([width, height], (0..width * height).map(mean).collect())
}

fn reading(ui: &mut Ui, cx: &mut Cx, review: &Review) {
    let Draft { grid, legend, .. } = &review.guess().draft;
    let has_rooms = legend.has_rooms;
    let verdict = match review.preview() {
        None => "Solving…".into(),
        Some(Err(fault)) => text::capitalised(fault),
        Some(Ok((_, None))) if has_rooms => "Choose the mouse, a cat and the cheese".into(),
        Some(Ok((_, None))) => "Click to place the ends".into(),
        Some(Ok((puzzle, _))) if puzzle.lacks_only_a_cheese() => "Click to place the ends".into(),
        Some(Ok((_, Some(way)))) => describe::standing(&way.from),
    };
    widgets::paragraph(ui, &verdict, bold(14.0), cx.palette.accent());
    let size = match review.preview() {
        Some(Ok((Puzzle::Chase(chase), _))) => chase.level.board.size(),
        _ => grid.size(),
    };
    let frame = Frame::fit(size, ui.available_rect_before_wrap().shrink(4.0), 60.0);
    if let Some(Ok((puzzle, way))) = review.preview() {
        let trail = way.as_ref().and_then(|way| way.trail.as_ref());
        draw(ui, cx, puzzle, trail, frame);
    }
    let name = "The maze as it is read";
    let response = widgets::area(ui, frame.bounds(), "reading", WidgetRole::Canvas, name);
    if response.clicked()
        && !has_rooms
        && let Some(cell) = response
            .interact_pointer_pos()
            .map(|point| frame.nearest(point))
        && legend.roles[grid.at(cell)] != Role::Wall
    {
        let places_goal = cx.view.review.places_goal;
        cx.view.review.places_goal = !places_goal;
        correct(cx, move |legend| {
            if places_goal {
                legend.goal = Some(cell)
            } else {
                legend.start = Some(cell)
            }
        });
    }
}

fn draw(
    ui: &Ui,
    cx: &Cx,
    puzzle: &Puzzle,
    trail: Option<&crate::base::grid::CellSet>,
    frame: Frame,
) {
    let mut surface = cx.surface(ui.painter());
    let Some(board) = puzzle
        .board()
        .filter(|board| board.size().area() <= MOST_DRAWN_CELLS && board.size() == frame.size)
    else {
        return thumbnail(&mut surface, puzzle, frame.bounds());
    };
    let mut painter = BoardPainter::new(&mut surface, frame);
    painter.floor();
    painter.ground(board);
    if let Some(trail) = trail {
        painter.trail(trail);
    }
    painter.pieces(board, None, None);
}

/// The symbols that occur, each with its index and its label.
fn symbols(draft: &Draft) -> impl Iterator<Item = (usize, String)> {
    let symbols = draft.grid.symbols.iter().enumerate();
    let used = symbols.filter(|(_, symbol)| symbol.count > 0);
    used.map(|(index, symbol)| match symbol.name.trim() {
        "" => (index, "space".into()),
        // The notation put this in place of its lines or tiles, so the original need not have it.
        "#" if symbol.role == Some(Role::Wall) => (index, "walls".into()),
        name => (index, text::excerpt(name, 9)),
    })
}

/// A list of the roles, and a cat's jump. Returns the role if it was changed.
fn choose_role(ui: &mut Ui, name: &str, role: Role) -> Option<Role> {
    // The Minotaur and the mummies take two steps.
    let jump = if let Role::Cat(_, jump) = role {
        jump
    } else {
        2
    };
    let others = Role::NAMED
        .into_iter()
        .map(|(word, role)| (word.replace('-', " "), role));
    let cats = Mind::ALL.map(|mind| (mind.topic().name, Role::Cat(mind, jump)));
    let roles: Vec<_> = cats.into_iter().chain(others).collect();
    let mut index = roles
        .iter()
        .position(|&(_, other)| other == role)
        .unwrap_or(0);
    setting(ui, name, |ui| {
        let list = ComboBox::from_id_salt(name).width(150.0).height(400.0);
        let list = list.show_index(ui, &mut index, roles.len(), |index| roles[index].0.as_str());
        list.accessible_name(format!("Role of {name}"));
    });
    let mut chosen = roles[index].1;
    if let Role::Cat(_, jump) = &mut chosen {
        let name = format!("Jump of {name}");
        setting(ui, &name, |ui| {
            widgets::stepper(ui, &name, jump, limits::CAT_JUMP)
        });
    }
    (chosen != role).then_some(chosen)
}

fn corrections(ui: &mut Ui, cx: &mut Cx, review: &Review) {
    let draft = &review.guess().draft;
    if draft.picture.is_none() {
        let games = [(false, "a cell each"), (true, "rooms")];
        if let Some(has_rooms) = segmented(ui, 240.0, draft.legend.has_rooms, &games)
            .filter(|&has_rooms| has_rooms != draft.legend.has_rooms)
        {
            on_review(cx, move |review| review.read_as_rooms(has_rooms));
        }
    }
    if !draft.legend.has_rooms {
        correct_the_cells(ui, cx, draft);
    }
    if draft.picture.is_some() {
        return;
    }
    for (index, name) in symbols(draft) {
        if let Some(role) = choose_role(ui, &name, draft.legend.roles[index]) {
            correct(cx, move |legend| legend.roles[index] = role);
        }
    }
    let symbols = draft.grid.symbols.iter().zip(&draft.legend.roles);
    let goals = symbols.filter(|(_, role)| **role == Role::Goal);
    if goals.map(|(symbol, _)| symbol.count).sum::<usize>() > 1 {
        let needs = [(false, "any"), (true, "all")];
        if let Some(all) = setting(ui, "Cheeses needed", |ui| {
            segmented(ui, 110.0, draft.legend.needs_all, &needs)
        }) {
            correct(cx, move |legend| legend.needs_all = all);
        }
    }
}

fn correct_the_cells(ui: &mut Ui, cx: &mut Cx, draft: &Draft) {
    let ends = [(false, "start"), (true, "goal")];
    let chosen = setting(ui, "A click places the", |ui| {
        segmented(ui, 110.0, cx.view.review.places_goal, &ends)
    });
    cx.view.review.places_goal = chosen.unwrap_or(cx.view.review.places_goal);
    if ui.button("Swap wall and floor").clicked() {
        correct(cx, Legend::swap_wall_and_floor);
    }
    if draft.picture.is_some() {
        let mut size = draft.grid.size();
        for (name, side) in [("Rows", &mut size.rows), ("Columns", &mut size.cols)] {
            setting(ui, name, |ui| {
                widgets::stepper(ui, name, side, limits::MAZE_SIDE)
            });
        }
        if size != draft.grid.size() {
            on_review(cx, move |review| review.refit(size));
        }
    }
}
