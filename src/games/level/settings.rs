//! A level's settings, and its rules in words.

use super::Level;
use crate::base::{limits, text};
use crate::board::parts::{Art, Mind, Part, Topic};
use crate::board::{Board, Cat, MOST_CATS, Piece};
use crate::games::chase::RuleSet;
use crate::games::form::Form;
use crate::games::setup::Setup;

const CLOCKWORK: [Mind; 2] = [Mind::Across, Mind::Down];

pub fn show(level: &mut Level, form: &mut dyn Form, is_out_of_time: bool) {
    if !level.may_have_parts() {
        return;
    }
    form.number("Mouse jump", &mut level.mouse_jump, limits::MOUSE_JUMP);
    if level.board.cheeses.len() > 1 {
        form.pick(
            "Cheeses needed",
            &mut level.needs_all,
            &[(false, "any"), (true, "all")],
        );
    }
    // Clockwork cats gain nothing by holding out, so there the limit shows only if it has been set, or bites.
    if level.is_chase() && (!level.game().is_level() || has_own_limit(level) || is_out_of_time) {
        let mut moves = move_limit(level);
        form.number("Move limit", &mut moves, limits::MOVE_LIMIT);
        if moves != move_limit(level) {
            level.turn_limit = 2 * moves;
        }
    }
    if let Some(board) = cats(&level.board, form) {
        *level = level.with_board(board);
    }
}

fn has_own_limit(level: &Level) -> bool {
    ![RuleSet::default().turn_limit, limits::TURN_LIMIT.max].contains(&level.turn_limit)
}

/// The most moves that the mouse may take.
fn move_limit(level: &Level) -> u16 {
    level.turn_limit.div_ceil(2)
}

/// Shows a row for each cat. Returns the board if its cats were changed.
fn cats(old: &Board, form: &mut dyn Form) -> Option<Board> {
    if old.size().longer_side() > limits::CHASE_SIDE.max {
        return None;
    }
    let mut board = old.clone();
    let mut removed = None;
    for (index, cat) in board.cats.iter_mut().enumerate() {
        let may_be_clever = index == 0 && cat.at.is_none_or(|cell| !old.cheeses.contains(cell));
        let minds = if may_be_clever {
            &Mind::ALL[..]
        } else {
            &CLOCKWORK
        };
        let removal = cat.at.map(|_| "Remove this cat");
        let options = Vec::from_iter(minds.iter().map(|mind| mind.label()).chain(removal));
        let mut chosen = minds.iter().position(|&mind| mind == cat.mind).unwrap_or(0);
        let name = text::capitalised(&format!("{} jump", Piece::Cat(index).name()));
        form.cat(
            cat.mind.art(),
            (old.cats.len() > 1).then_some(index),
            (&mut chosen, &options),
            (&name, &mut cat.jump, limits::CAT_JUMP),
        );
        match minds.get(chosen) {
            Some(&mind) => cat.mind = mind,
            None => removed = Some(index),
        }
    }
    if let Some(index) = removed {
        board.cats.remove(index);
    }
    let first_mind = usize::from(old.has_cat());
    let items = [
        "A clever one",
        "One that goes across first",
        "One that goes down first",
    ];
    if board.cats.len() < MOST_CATS
        && let Some(index) = form.menu("+ Add a cat", &items[first_mind..])
    {
        add_cat(&mut board, Mind::ALL[first_mind + index]);
    }
    (board.cats != old.cats).then_some(board)
}

/// It goes as far from the other pieces as there is room.
fn add_cat(board: &mut Board, mind: Mind) {
    let taken = Vec::from_iter(board.size().cells().filter(|&cell| board.has_piece(cell)));
    let free = board.size().cells().filter(|&cell| {
        !board.walls.contains(cell) && board.has_room_for(Piece::Cat(board.cats.len()), cell)
    });
    if let Some(cell) =
        free.max_by_key(|&cell| taken.iter().map(|other| other.steps_from(cell)).min())
    {
        board.cats.retain(|cat| cat.at.is_some());
        board.cats.push(Cat::usual(Some(cell), mind));
    }
}

/// "Mouse jumps 2, cat jumps 1".
pub fn caption(level: &Level) -> String {
    let Level {
        ref board,
        mouse_jump,
        needs_all,
        ..
    } = *level;
    let mut clauses = vec![match mouse_jump {
        1 if !level.is_chase() => format!("Maze, {}", board.size()),
        _ => format!("Mouse jumps {mouse_jump}"),
    }];
    if level.is_plain() {
        return clauses.concat();
    }
    clauses.extend(board.cats.iter().map(|cat| match cat.mind {
        Mind::Clever => format!("cat jumps {}", cat.jump),
        mind => format!(
            "cat takes {} {} first",
            text::count(cat.jump, "step", "steps"),
            mind.key()
        ),
    }));
    if board.cheeses.len() > 1 {
        clauses.push(if needs_all {
            "every cheese is needed".into()
        } else {
            "any cheese will do".into()
        });
    }
    if has_own_limit(level) {
        clauses.push(format!("move limit {}", move_limit(level)));
    }
    clauses.join(", ")
}

/// "Get the mouse to the cheese without being caught."
pub fn goal(level: &Level) -> String {
    let board = &level.board;
    let cheese = match board.cheeses.iter().nth(1) {
        None => "the cheese",
        Some(_) if level.needs_all => "every cheese",
        Some(_) => "a cheese",
    };
    let aim = if !board.has(Part::Plate) {
        format!("Get the mouse to {cheese}")
    } else if board.cheeses.first().is_none() {
        "Push a crate onto every plate".into()
    } else {
        format!("Push a crate onto every plate and eat {cheese}")
    };
    aim + if level.is_chase() {
        " without being caught."
    } else {
        "."
    }
}

/// The rules that a board has beyond walls and one cheese.
pub fn topics(level: &Level) -> Vec<Topic> {
    if level.is_plain() {
        return Vec::new();
    }
    let board = &level.board;
    let minds = Mind::ALL
        .into_iter()
        .filter(|&mind| board.cats.iter().any(|cat| cat.mind == mind));
    let parts = Part::all().filter(|&part| part != Part::Wall && board.has(part));
    let mut topics = Vec::from_iter(minds.map(Mind::topic).chain(parts.map(Part::topic)));
    let mut add = |art, name: &str, sentence: &str| {
        topics.push(Topic {
            art,
            name: name.into(),
            sentence: sentence.into(),
        })
    };
    if board.cats.len() > 1 {
        add(
            Art::CLOCKWORK_CAT,
            "several cats",
            "When two cats meet, one drives the other off the board.",
        );
    }
    if level.needs_all {
        add(
            Art::CHEESE,
            "every cheese",
            "The mouse must eat every cheese.",
        );
    } else if board.cheeses.len() > 1 {
        add(Art::CHEESE, "any cheese", "Any one of the cheeses will do.");
    }
    topics
}
