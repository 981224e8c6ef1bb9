//! Values, moves and endings in plain words, the same in the window, the terminal and print.

use crate::board::Piece;
use crate::game::{Choice, Ending, Move, Side, Status, Value};
use crate::games::Kind;
use crate::games::numbers::Overshoot;
use crate::line::Line;
use crate::position::{Position, Solved};
use crate::puzzle::Puzzle;
use crate::text::{capitalised, count, list};

pub fn side(kind: Kind, side: Side) -> &'static str {
    match (kind, side) {
        (Kind::Numbers, Side::First) => "first player",
        (Kind::Numbers, Side::Second) => "second player",
        (_, Side::First) => "mouse",
        (_, Side::Second) => "cat",
    }
}

/// A side in one word, as JSON has it.
pub fn short_side(kind: Kind, who: Side) -> &'static str {
    let name = side(kind, who);
    name.strip_suffix(" player").unwrap_or(name)
}

/// A length in the game's unit.
pub fn length(kind: Kind, plies: u32) -> String {
    if kind == Kind::Maze { count(plies, "step", "steps") } else { count(plies, "ply", "plies") }
}

/// "mouse wins", "cat wins on time".
pub fn outcome(kind: Kind, value: Value) -> String {
    match value {
        Value::Wins(..) if kind == Kind::Maze => "cheese reachable".into(),
        Value::Wins(winner, _) | Value::WinsUncounted(winner) => format!("{} wins", side(kind, winner)),
        Value::OnTime => "cat wins on time".into(),
        Value::Nobody => "nobody wins".into(),
        Value::Unreachable => "cheese unreachable".into(),
    }
}

/// "Mouse wins in 11 plies".
pub fn verdict(kind: Kind, value: Value) -> String {
    let outcome = capitalised(&outcome(kind, value));
    value.plies().map_or(outcome.clone(), |plies| format!("{outcome} in {}", length(kind, plies)))
}

/// "Mouse in 11", for a list of puzzles.
pub fn label(kind: Kind, value: Value) -> String {
    let name = |winner| capitalised(short_side(kind, winner));
    match value {
        Value::Wins(_, steps) if kind == Kind::Maze => length(kind, steps),
        Value::Wins(winner, plies) => format!("{} in {plies}", name(winner)),
        Value::WinsUncounted(winner) => format!("{} wins", name(winner)),
        Value::OnTime => "Cat, on time".into(),
        Value::Nobody => "Nobody wins".into(),
        Value::Unreachable => "Unreachable".into(),
    }
}

/// A move's name, from the position that it is played in.
pub fn play(position: &Position, play: Move) -> String {
    let own_cell = position.to_move().and_then(|mover| position.cell_of(mover));
    if own_cell.is_some() && own_cell == play.cell() { "stay".into() } else { play.to_string() }
}

/// How a line's winner gets there, or why nobody does: "by reaching the cheese".
pub fn manner(line: &Line) -> String {
    if let Solved::Maze(table, mouse) = &line.from.solved {
        return match line.from.value() {
            Value::Unreachable if table.board.walls.contains(*mouse) => "the mouse starts on a wall",
            Value::Unreachable if table.board.find(Piece::Cheese).is_none() => "the maze has no cheese",
            Value::Unreachable => "walls cut the mouse off",
            _ => "by the shortest way",
        }
        .into();
    }
    match line.end.status() {
        Status::Over(Ending::Caught(_)) => "by catching the mouse".into(),
        Status::Over(Ending::Cheese(_)) => "by reaching the cheese".into(),
        Status::Over(Ending::Reached(_)) => "by reaching the target".into(),
        Status::Over(Ending::Passed(_)) => "as the other must pass the target".into(),
        Status::Over(Ending::OutOfNumbers | Ending::WalledIn) => "the numbers fall short of the target".into(),
        Status::Over(Ending::OutOfTime) => match &line.from.solved {
            Solved::Chase(table, state) => match table.value_without_clock(*state) {
                Value::Wins(winner, plies) => format!("the {} would need {plies} plies", side(Kind::Chase, winner)),
                _ => "the clock runs out".into(),
            },
            _ => "the clock runs out".into(),
        },
        Status::ToMove(_) if line.is_cut_off() => "walls cut the mouse off".into(),
        Status::ToMove(_) => "it blocks the mouse for ever".into(),
    }
}

/// "Mouse wins in 11 plies, by reaching the cheese."
pub fn summary(line: &Line) -> String {
    let value = line.from.value();
    let is_forced = matches!(value, Value::Wins(..) | Value::WinsUncounted(_));
    format!("{}{} {}.", verdict(line.from.kind(), value), if is_forced { "," } else { ":" }, manner(line))
}

/// The names of a line's moves.
pub fn plays(line: &Line) -> impl Iterator<Item = String> {
    line.steps().map(|(position, next)| play(&position, next))
}

/// One sentence on how a line ends.
pub fn ending(line: &Line) -> String {
    let (kind, ply) = (line.from.kind(), line.end.ply());
    let pick = line.moves.last().map_or(String::new(), |pick| format!(" with {pick}"));
    let Status::Over(ending) = line.end.status() else {
        return match (line.cat_posts(), line.end.value().plies()) {
            (Some(posts), _) => format!("The cat blocks the mouse for ever from {}.", list(posts)),
            (None, Some(left)) => format!("The cheese is reached at step {}.", ply + left),
            (None, None) => "No way leads to a cheese from there.".into(),
        };
    };
    match ending {
        Ending::Caught(cell) => format!("The mouse is caught on {cell} at ply {ply}."),
        Ending::Cheese(_) if kind == Kind::Maze => format!("The cheese is reached at step {ply}."),
        Ending::Cheese(Side::First) => format!("The mouse reaches the cheese at ply {ply}."),
        Ending::Cheese(Side::Second) => format!("The cat reaches the cheese first, at ply {ply}."),
        Ending::OutOfTime => format!("The clock runs out at ply {ply}."),
        Ending::Reached(picker) => format!("The {} reaches the target{pick} at ply {ply}.", side(kind, picker)),
        Ending::Passed(picker) => format!("The {} passes the target{pick} at ply {ply}.", side(kind, picker)),
        Ending::OutOfNumbers => "The numbers run out short of the target.".into(),
        Ending::WalledIn => "The mouse has nowhere to go.".into(),
    }
}

/// Which of a position's `choices` win: "Only b3 wins; the other 4 moves lose."
pub fn winning_moves(position: &Position, choices: &[Choice]) -> Option<String> {
    let (mover, best) = (position.to_move()?, choices.first()?.value);
    let named = |keep: &dyn Fn(&Choice) -> bool| -> Vec<String> {
        let mut kept: Vec<_> = choices.iter().filter(|choice| keep(choice)).map(|choice| choice.play).collect();
        kept.sort_by_key(|play| play.number());
        kept.into_iter().map(|kept| play(position, kept)).collect()
    };
    best.winner()?;
    if position.kind() == Kind::Maze {
        return Some(format!("The shortest way starts with {}.", named(&|choice| choice.value == best).join(" or ")));
    }
    let winning = named(&|choice| choice.value.winner() == Some(mover));
    let noun = if position.kind() == Kind::Numbers { "pick" } else { "move" };
    Some(match (winning.as_slice(), choices.len() - winning.len()) {
        ([], _) => format!("Every {noun} by the {} loses.", side(position.kind(), mover)),
        (_, 0) => format!("Every {noun} wins."),
        ([only], losing) => {
            let only = if only == "stay" { "staying" } else { only };
            let others = if losing == 1 { format!("{noun} loses") } else { format!("{losing} {noun}s lose") };
            format!("Only {only} wins; the other {others}.")
        }
        (many, _) if many.len() > 8 => format!("{} of the {} {noun}s win.", many.len(), choices.len()),
        (several, _) => format!("Winning {noun}s: {}.", several.join(", ")),
    })
}

pub fn how_to_play(kind: Kind) -> &'static str {
    match kind {
        Kind::Chase => {
            "Chase. The mouse moves first, then the cat, in turn. A move is to stay, or to go up to its jump in a straight \
             line; only walls block. The mouse wins by landing on the cheese. The cat wins by sharing the mouse's cell, by \
             landing on the cheese, or by holding out. Who wins, and with which first move?"
        }
        Kind::Maze => "Maze. The mouse steps up, down, left or right. Can it reach a cheese, and in how few steps?",
        Kind::Numbers => {
            "Numbers. Two players take turns to pick a number and add it to one total. Whoever brings the total to the \
             target wins. Who wins, and with which first pick?"
        }
    }
}

/// The rules that a puzzle's picture does not show.
pub fn rules(puzzle: &Puzzle) -> String {
    match puzzle {
        Puzzle::Chase(chase) => {
            let usual = crate::games::chase::RuleSet::default().turn_limit;
            let clock = if chase.turn_limit() == usual {
                String::new()
            } else {
                format!(", turn limit {}", chase.turn_limit())
            };
            format!("Mouse jumps {}, cat jumps {}{clock}", chase.mouse_jump(), chase.cat_jump())
        }
        Puzzle::Maze(maze) => format!("Maze, {}", maze.board.size()),
        Puzzle::Numbers(game) => {
            let overshoot = if game.overshoot == Overshoot::Wins { "wins" } else { "loses" };
            let reuse = if game.reuse { "numbers can be reused" } else { "each number once" };
            format!("Target {}, passing it {overshoot}, {reuse}", game.target)
        }
    }
}
