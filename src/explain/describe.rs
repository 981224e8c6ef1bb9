//! Values, moves and endings in plain words, the same in the window, the terminal and print.

use super::difficulty::{self, Rating};
use crate::base::text::{capitalised, count, list};
use crate::solver::game::{Choice, Ending, Game, Move, Side, Status, Value};
use crate::solver::line::Line;
use crate::solver::position::Position;

/// A side in one word, as JSON has it.
pub fn short_side(game: &Game, who: Side) -> &'static str {
    let name = game.side(who);
    name.strip_suffix(" player").unwrap_or(name)
}

/// How a length is counted. The editor counts plies, and players and pupils their own moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Plies,
    Moves,
}

impl Unit {
    pub fn figure(self, game: &Game, plies: u32) -> u32 {
        if self == Self::Plies {
            plies
        } else {
            plies.div_ceil(game.sides.len() as u32)
        }
    }

    /// A value with its length in this unit, for a figure on a cell or a card.
    pub fn counted(self, game: &Game, value: Value) -> Value {
        match value {
            Value::Wins(winner, plies) => Value::Wins(winner, self.figure(game, plies)),
            other => other,
        }
    }

    pub fn length(self, game: &Game, plies: u32) -> String {
        if self == Self::Plies || !game.has_opponent() {
            length(game, plies)
        } else {
            count(self.figure(game, plies), "move", "moves")
        }
    }

    /// "at ply 6", "on move 3".
    pub fn moment(self, game: &Game, ply: u32) -> String {
        match self {
            _ if !game.has_opponent() => format!("at step {ply}"),
            Self::Plies => format!("at ply {ply}"),
            Self::Moves => format!("on move {}", self.figure(game, ply)),
        }
    }

    /// "Mouse wins in 6 moves".
    pub fn verdict(self, game: &Game, value: Value) -> String {
        let outcome = capitalised(&outcome(game, value));
        value.plies().map_or(outcome.clone(), |plies| {
            format!("{outcome} in {}", self.length(game, plies))
        })
    }
}

/// A length in the game's unit.
pub fn length(game: &Game, plies: u32) -> String {
    count(plies, game.unit[0], game.unit[1])
}

/// "mouse wins", "cat wins on time".
pub fn outcome(game: &Game, value: Value) -> String {
    match value {
        Value::Wins(..) if !game.has_opponent() => "cheese reachable".into(),
        Value::Wins(winner, _) | Value::WinsUncounted(winner) => {
            format!("{} wins", game.side(winner))
        }
        Value::OnTime => "cat wins on time".into(),
        Value::Nobody => "nobody wins".into(),
        Value::Unreachable => "cheese unreachable".into(),
    }
}

/// "Mouse wins in 11 plies".
pub fn verdict(game: &Game, value: Value) -> String {
    Unit::Plies.verdict(game, value)
}

/// "Mouse in 11", for a list of puzzles.
pub fn label(game: &Game, value: Value) -> String {
    let name = |winner| capitalised(short_side(game, winner));
    match value {
        Value::Wins(_, steps) if !game.has_opponent() => length(game, steps),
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
    if own_cell.is_some() && own_cell == play.cell() {
        "stay".into()
    } else {
        play.to_string()
    }
}

/// A move where a bare number would be misread: "picks 2, total 5".
pub fn spelt_out(position: &Position, next: Move) -> String {
    match position.after(&[next]).situation().total() {
        Some(total) => format!("picks {next}, total {total}"),
        None => play(position, next),
    }
}

/// The same where there is little room: "+2 = 5".
pub fn in_brief(position: &Position, next: Move) -> String {
    match position.after(&[next]).situation().total() {
        Some(total) => format!("+{next} = {total}"),
        None => play(position, next),
    }
}

/// A move with its mover: "Mouse to f5", "Cat waits", "First player picks 2, total 5".
pub fn deed(position: &Position, next: Move) -> String {
    let mover = capitalised(
        position
            .game()
            .side(position.to_move().unwrap_or(Side::First)),
    );
    let has_moved = position
        .situation()
        .beats(next)
        .iter()
        .any(|beat| !beat.hops.is_empty());
    match spelt_out(position, next) {
        name if name == "stay" && has_moved => "The cats move".into(),
        name if name == "stay" => format!("{mover} waits"),
        name if next.cell().is_some() => format!("{mover} to {name}"),
        name => format!("{mover} {name}"),
    }
}

/// A lesson's mark in words, to follow a [`deed`].
pub fn mark(sign: &str) -> &'static str {
    match sign {
        "!" | "!!" => ": well found",
        "?" | "??" => ": a mistake",
        "!?" => ": worth a try",
        "?!" => ": doubtful",
        _ => "",
    }
}

/// What is asked where the author has not said. `None` once the game is over.
pub fn question(position: &Position) -> Option<String> {
    let game = position.game();
    Some(format!(
        "Which {} should the {} make?",
        game.move_noun,
        game.side(position.to_move()?)
    ))
}

/// How a line's winner gets there, or why nobody does: "by reaching the cheese".
pub fn manner(line: &Line, unit: Unit) -> String {
    if !line.from.game().has_opponent() {
        return line.from.obstacle().unwrap_or("by the shortest way".into());
    }
    match line.end.status() {
        Status::Over(Ending::Caught(_)) => "by catching the mouse".into(),
        Status::Over(Ending::Cheese(_)) => "by reaching the cheese".into(),
        Status::Over(Ending::Reached(_)) => "by reaching the target".into(),
        Status::Over(Ending::Passed(_)) => "as the other must pass the target".into(),
        Status::Over(Ending::OutOfNumbers | Ending::WalledIn) => {
            "the numbers fall short of the target".into()
        }
        Status::Over(Ending::OutOfTime) => match line.from.without_clock().value() {
            Value::Wins(winner, plies) => format!(
                "the {} would need {}",
                line.from.game().side(winner),
                unit.length(line.from.game(), plies)
            ),
            _ => "the clock runs out".into(),
        },
        Status::ToMove(_) => line
            .from
            .obstacle()
            .unwrap_or("it blocks the mouse for ever".into()),
    }
}

/// "Mouse wins in 11 plies, by reaching the cheese."
pub fn summary(line: &Line, unit: Unit) -> String {
    let value = line.from.value();
    let is_forced = matches!(value, Value::Wins(..) | Value::WinsUncounted(_));
    format!(
        "{}{} {}.",
        unit.verdict(line.from.game(), value),
        if is_forced { "," } else { ":" },
        manner(line, unit)
    )
}

/// One sentence on how a line ends.
pub fn ending(line: &Line, unit: Unit) -> String {
    let when = unit.moment(line.from.game(), line.end.ply());
    let (game, ply) = (line.from.game(), line.end.ply());
    let pick = line
        .moves
        .last()
        .map_or(String::new(), |pick| format!(" with {pick}"));
    let Status::Over(ending) = line.end.status() else {
        return match (line.cat_posts(), line.end.value().plies()) {
            (Some(posts), _) => format!("The cat blocks the mouse for ever from {}.", list(posts)),
            (None, Some(left)) => format!("The cheese is reached at step {}.", ply + left),
            (None, None) => "No way leads to a cheese from there.".into(),
        };
    };
    match ending {
        Ending::Caught(cell) => format!("The mouse is caught on {cell} {when}."),
        Ending::Cheese(_) if !game.has_opponent() => {
            format!("The cheese is reached at step {ply}.")
        }
        Ending::Cheese(Side::First) => format!("The mouse reaches the cheese {when}."),
        Ending::Cheese(Side::Second) => format!("The cat reaches the cheese first, {when}."),
        Ending::OutOfTime => format!("The clock runs out {when}."),
        Ending::Reached(picker) => {
            format!("The {} reaches the target{pick} {when}.", game.side(picker))
        }
        Ending::Passed(picker) => {
            format!("The {} passes the target{pick} {when}.", game.side(picker))
        }
        Ending::OutOfNumbers => "The numbers run out short of the target.".into(),
        Ending::WalledIn => "The mouse has nowhere to go.".into(),
    }
}

/// Which of a position's `choices` win: "Only b3 wins; the other 4 moves lose."
pub fn winning_moves(position: &Position, choices: &[Choice]) -> Option<String> {
    let (mover, best) = (position.to_move()?, choices.first()?.value);
    let named = |keep: &dyn Fn(&Choice) -> bool| -> Vec<String> {
        let mut kept: Vec<_> = choices
            .iter()
            .filter(|choice| keep(choice))
            .map(|choice| choice.play)
            .collect();
        kept.sort_by_key(|play| play.number());
        kept.into_iter().map(|kept| play(position, kept)).collect()
    };
    best.winner()?;
    if position.game().only_shortest_wins {
        return Some(format!(
            "The shortest way starts with {}.",
            named(&|choice| choice.value == best).join(" or ")
        ));
    }
    let winning = named(&|choice| choice.value.winner() == Some(mover));
    let noun = position.game().move_noun;
    Some(match (winning.as_slice(), choices.len() - winning.len()) {
        ([], _) => format!("Every {noun} by the {} loses.", position.game().side(mover)),
        (_, 0) => format!("Every {noun} wins."),
        ([only], losing) => {
            let only = if only == "stay" { "staying" } else { only };
            let others = if losing == 1 {
                format!("{noun} loses")
            } else {
                format!("{losing} {noun}s lose")
            };
            format!("Only {only} wins; the other {others}.")
        }
        (many, _) if many.len() > 8 => {
            format!("{} of the {} {noun}s win.", many.len(), choices.len())
        }
        (several, _) => format!("Winning {noun}s: {}.", several.join(", ")),
    })
}

pub fn surprises(number: u32) -> String {
    if number == 0 {
        "no surprise".into()
    } else {
        count(number, "surprise", "surprises")
    }
}

/// The same, for somebody who has not met the word.
pub fn hard_moves(number: u32) -> String {
    if number == 0 {
        "only natural moves".into()
    } else {
        count(
            number,
            "move that is hard to find",
            "moves that are hard to find",
        )
    }
}

/// "3 surprises: waiting and leaping the cat".
pub fn rating(rating: &Rating) -> Option<String> {
    let ideas = list(rating.ideas.iter().map(|idea| idea.name()));
    let number = capitalised(&surprises(rating.surprises?));
    Some(if ideas.is_empty() {
        number
    } else {
        format!("{number}: {ideas}")
    })
}

/// A move's name where a sentence needs a noun.
pub fn play_as_noun(position: &Position, next: Move) -> String {
    let name = play(position, next);
    match name.as_str() {
        "stay" => "staying".into(),
        _ if next.number().is_some() => format!("picking {name}"),
        _ => name,
    }
}

/// "Staying" alone would read as the move that is answered.
fn reply_as_noun(position: &Position, reply: Move) -> String {
    match (play(position, reply), position.to_move()) {
        (name, Some(side)) if name == "stay" => {
            format!("the {}'s wait", position.game().side(side))
        }
        (name, _) if reply.number().is_some() => format!("a pick of {name}"),
        (name, _) => name,
    }
}

/// What comes of a move that is not the best: "fails to c4: the mouse is caught on d4 on move 3."
pub fn failure(position: &Position, tried: Move) -> String {
    let (game, next) = (position.game(), position.after(&[tried]));
    if game.only_shortest_wins {
        let extra = next
            .value()
            .plies()
            .zip(position.value().plies())
            .map_or(0, |(then, now)| then + 1 - now);
        let turns_back = next
            .winning_moves()
            .iter()
            .all(|step| step.cell() == position.cell_of(Side::First));
        return match extra {
            0 => "is as short, but has more forks to guess.".into(),
            _ if turns_back => {
                "leads astray: the shortest way from there comes straight back.".into()
            }
            _ => format!("makes the way {} longer.", length(game, extra)),
        };
    }
    if next.value().winner() == position.to_move() {
        let reply = next
            .toughest_move()
            .filter(|_| next.moves().len() > 1)
            .map_or(String::new(), |reply| {
                format!("after {}, ", reply_as_noun(&next, reply))
            });
        let left = next.need().map_or(String::new(), |need| {
            format!(", and still needs {}", hard_moves(need.surprises))
        });
        return format!(
            "gains nothing: {reply}the {} has yet to break through{left}.",
            game.side(Side::First)
        );
    }
    let line = Line::new(
        position.clone(),
        [tried].into_iter().chain(next.best_line()).collect(),
    );
    // A reply that was no choice is not worth its name.
    let reply = line
        .moves
        .get(1)
        .filter(|_| next.moves().len() > 1)
        .map_or(String::new(), |&reply| {
            format!(" to {}", reply_as_noun(&next, reply))
        });
    format!(
        "fails{reply}: {}",
        crate::base::text::uncapitalised(&ending(&line, Unit::Moves))
    )
}

/// Why a move is a surprise: what the natural move was, and how it fails.
pub fn surprise(position: &Position) -> Option<String> {
    let natural = *difficulty::natural_moves(position).first()?;
    let (noun, name) = (
        position.game().move_noun,
        if natural.number().is_some() {
            natural.to_string()
        } else {
            play_as_noun(position, natural)
        },
    );
    Some(format!(
        "The natural {noun}, {name}, {}",
        failure(position, natural)
    ))
}
