//! Values, moves and endings in plain words, the same in the window, the terminal and print.

use super::difficulty::{self, Rating};
use crate::base::text::{capitalised, count, list};
use crate::games::level::plans::MOST_COUNTED;
use crate::solver::game::{Choice, Ending, Game, Move, Side, Status, Value};
use crate::solver::line::Line;
use crate::solver::position::Position;

/// A side in one word, as JSON has it.
pub fn short_side(game: &Game, who: Side) -> &'static str {
    let name = game.side(who);
    name.strip_suffix(" player").unwrap_or(name)
}

/// "6 moves", for 11 plies of a chase.
pub fn length(game: &Game, plies: u32) -> String {
    count(game.moves_in(plies), "move", "moves")
}

/// "on move 3".
pub fn moment(game: &Game, ply: u32) -> String {
    format!("on move {}", game.moves_in(ply))
}

/// "Move 3" or "Moves 3 to 5", for some plies that are counted from the start.
pub fn span(game: &Game, plies: std::ops::Range<usize>) -> String {
    let [first, last] = [plies.start + 1, plies.end].map(|ply| game.moves_in(ply as u32));
    if first >= last {
        format!("Move {first}")
    } else {
        format!("Moves {first} to {last}")
    }
}

/// "mouse wins", "solvable", "no solution".
pub fn outcome(game: &Game, value: Value) -> String {
    if game.is_solitaire {
        let is_won = value.winner() == Some(Side::First);
        return if is_won { "solvable" } else { "no solution" }.into();
    }
    match (value, value.winner()) {
        (Value::OnTime, _) => "cat holds out".into(),
        (_, Some(winner)) => format!("{} wins", game.side(winner)),
        (_, None) => "nobody wins".into(),
    }
}

/// The winner's moves, if they are worth saying. How long a lost puzzle can be dragged out is not.
pub fn moves_to_tell(game: &Game, value: Value, mover: Side) -> Option<u32> {
    if game.is_solitaire && value.winner() != Some(Side::First) {
        return None;
    }
    game.winner_moves(value, mover)
        .filter(|&moves| moves > 0 || game.is_solitaire)
}

/// "Mouse wins in 6 moves", "Solvable in 16 moves".
pub fn verdict(game: &Game, value: Value, mover: Side) -> String {
    let outcome = capitalised(&outcome(game, value));
    match moves_to_tell(game, value, mover) {
        Some(moves) => format!("{outcome} in {}", count(moves, "move", "moves")),
        None => outcome,
    }
}

/// The same, of a position.
pub fn standing(position: &Position) -> String {
    verdict(
        position.game(),
        position.value(),
        position.game().mover_after(position.ply()),
    )
}

/// The same for a row of a list: "Mouse in 6", "16 moves".
pub fn label(game: &Game, value: Value) -> String {
    let name = |winner| capitalised(short_side(game, winner));
    match (value.winner(), moves_to_tell(game, value, Side::First)) {
        (_, Some(moves)) if game.is_solitaire => count(moves, "move", "moves"),
        (Some(winner), Some(moves)) => format!("{} in {moves}", name(winner)),
        (Some(winner), None) if !game.is_solitaire && value != Value::OnTime => {
            format!("{} wins", name(winner))
        }
        _ => capitalised(&outcome(game, value)),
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
    match position.after(&[next]).situation().score() {
        Some(total) => format!("picks {next}, total {total}"),
        None => play(position, next),
    }
}

/// The same where there is little room: "+2 = 5".
pub fn in_brief(position: &Position, next: Move) -> String {
    match position.after(&[next]).situation().score() {
        Some(total) => format!("+{next} = {total}"),
        None => play(position, next),
    }
}

/// A move's `name` with its mark. That follows a pick and not the total, which would read as a factorial.
pub fn marked(name: &str, mark: &str) -> String {
    let end = name
        .find(" = ")
        .or(name.find(", total"))
        .unwrap_or(name.len());
    format!("{}{mark}{}", &name[..end], &name[end..])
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

/// How a line's winner gets there, or why nobody does: "by reaching the cheese". A solution needs no such words.
pub fn manner(line: &Line) -> Option<String> {
    let (start, game) = (&line.from, line.from.game());
    let is_lost = start.value().winner() != Some(Side::First);
    if let Value::Wins(Side::First, plies) = start.without_clock().value()
        && is_lost
    {
        return Some(format!(
            "the mouse would need {}, which is over the limit",
            length(game, plies)
        ));
    } else if game.is_solitaire {
        if let Status::Over(Ending::Stuck(_) | Ending::OutOfCrates) = start.status() {
            return Some(crate::base::text::uncapitalised(
                ending(line).trim_end_matches('.'),
            ));
        }
        let usual = if game.has_opponent() {
            "the mouse cannot win uncaught"
        } else {
            "the mouse is cut off"
        };
        return is_lost.then(|| start.obstacle().unwrap_or(usual.into()));
    }
    Some(match line.end.status() {
        Status::Over(Ending::Caught(_)) => "by catching the mouse".into(),
        Status::Over(Ending::Arrived(_)) => "by reaching the cheese".into(),
        Status::Over(Ending::CratesPlaced) => "by filling the plates".into(),
        Status::Over(Ending::Fell(_)) => "as the mouse falls into a pit".into(),
        Status::Over(Ending::Stuck(_) | Ending::OutOfCrates) => {
            "as a plate can get no crate".into()
        }
        Status::Over(Ending::Reached(_)) => "by reaching the target".into(),
        Status::Over(Ending::Passed(_)) => "as the other must pass the target".into(),
        Status::Over(Ending::OutOfNumbers | Ending::WalledIn) => {
            "the numbers fall short of the target".into()
        }
        Status::Over(Ending::OutOfTime) => "the mouse runs out of moves".into(),
        Status::ToMove(_) => start
            .obstacle()
            .unwrap_or("it blocks the way for ever".into()),
    })
}

/// "Mouse wins in 6 moves, by reaching the cheese."
pub fn summary(line: &Line) -> String {
    let (game, value) = (line.from.game(), line.from.value());
    let is_forced =
        !game.is_solitaire && matches!(value, Value::Wins(..) | Value::WinsUncounted(_));
    let link = if is_forced { "," } else { ":" };
    let manner = manner(line).map_or(String::new(), |manner| format!("{link} {manner}"));
    format!("{}{manner}.", standing(&line.from))
}

/// One sentence on how a line ends.
pub fn ending(line: &Line) -> String {
    let (game, ply) = (line.from.game(), line.end.ply());
    let when = moment(game, ply);
    let pick = line
        .moves
        .last()
        .map_or(String::new(), |pick| format!(" with {pick}"));
    let Status::Over(ending) = line.end.status() else {
        return match (line.blockade(), line.end.value()) {
            (_, Value::Wins(Side::First, left)) => {
                format!("The mouse wins {}.", moment(game, ply + left))
            }
            (Some(posts), _) => format!("The cat blocks the way for ever from {}.", list(posts)),
            _ => "There is no way to win from there.".into(),
        };
    };
    match ending {
        Ending::Caught(cell) => format!("The mouse is caught on {cell} {when}."),
        Ending::Arrived(Side::First) => format!("The mouse reaches the cheese {when}."),
        Ending::Arrived(Side::Second) => format!("The cat reaches the cheese first, {when}."),
        Ending::CratesPlaced => format!("The mouse wins {when}, with a crate on every plate."),
        Ending::Fell(cell) => format!("The mouse falls into the pit on {cell} {when}."),
        Ending::Stuck(cell) => format!("The crate on {cell} can never reach a plate."),
        Ending::OutOfCrates => "Too few crates are left for the plates.".into(),
        Ending::OutOfTime => format!("The mouse runs out of moves {when}."),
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
    if position.game().is_solitaire {
        let first = named(&|choice| choice.value == best)
            .join(" or ")
            .replace("stay", "a wait");
        let has_way = mover == Side::First && best.winner() == Some(mover);
        return has_way.then(|| format!("The shortest way starts with {first}."));
    }
    let winning = named(&|choice| choice.value.winner() == Some(mover));
    let noun = position.game().move_noun;
    Some(match (winning.as_slice(), choices.len() - winning.len()) {
        ([], _) => format!("Every {noun} by the {} loses.", position.game().side(mover)),
        (_, 0) => format!("Every {noun} wins."),
        ([only], losing) => {
            let only = match only.as_str() {
                "stay" => "staying".into(),
                number if number.parse::<u16>().is_ok() => format!("picking {number}"),
                cell => cell.into(),
            };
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

/// "difficulty 12" of a level, and "3 surprises" of any other puzzle.
pub fn hardness(game: &Game, figure: u32) -> String {
    if game.is_level() {
        format!("difficulty {figure}")
    } else {
        surprises(figure)
    }
}

/// "3 surprises: waiting and leaping the cat", "Difficulty 12, in 9 decisions".
pub fn rating(game: &Game, rating: &Rating) -> Option<String> {
    let mut words = capitalised(&hardness(game, rating.hardness?));
    if game.is_level() {
        words += &format!(
            ", in {}",
            count(rating.measures?.decisions, "decision", "decisions")
        );
    }
    if !rating.ideas.is_empty() {
        words += &format!(": {}", list(rating.ideas.iter().map(|idea| idea.name())));
    }
    Some(words)
}

/// "one plan", "3 plans".
pub fn plans(plans: u64) -> String {
    match plans {
        1 => "one plan".into(),
        ..=MOST_COUNTED => format!("{plans} plans"),
        _ => "over a billion plans".into(),
    }
}

/// What the count of a level's plans means.
pub fn solutions(count: u64) -> String {
    match count {
        1 => "There is one solution.".into(),
        _ => format!("There are {} that are as short.", plans(count)),
    }
}

/// A move's name where a sentence needs a noun.
pub fn play_as_noun(position: &Position, next: Move) -> String {
    let name = play(position, next);
    if name == "stay" {
        "staying".into()
    } else if next.number().is_some() {
        format!("picking {name}")
    } else {
        name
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
    if game.only_shortest_wins && next.value() == Value::Unreachable {
        let line = Line::new(position.clone(), vec![tried]);
        return format!(
            "loses: {}",
            crate::base::text::uncapitalised(&ending(&line))
        );
    } else if game.only_shortest_wins {
        let extra = next
            .value()
            .plies()
            .zip(position.value().plies())
            .map_or(0, |(then, now)| then + 1 - now);
        let turns_back = next
            .winning_moves()
            .iter()
            .all(|step| step.cell() == position.cell_of(Side::First));
        return if extra == 0 {
            "is as short, but has more forks to guess.".into()
        } else if turns_back {
            "leads astray: the shortest way from there comes straight back.".into()
        } else {
            format!("makes the way {} longer.", length(game, extra))
        };
    }
    // A reply that was no choice is not worth its name.
    let name = |reply: Move| (next.moves().len() > 1).then(|| reply_as_noun(&next, reply));
    if next.value().winner() == position.to_move() {
        let reply = next
            .toughest_move()
            .and_then(name)
            .map_or(String::new(), |reply| format!("after {reply}, "));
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
    let reply = line
        .moves
        .get(1)
        .copied()
        .and_then(name)
        .map_or(String::new(), |reply| format!(" to {reply}"));
    format!(
        "fails{reply}: {}",
        crate::base::text::uncapitalised(&ending(&line))
    )
}

/// Why a move is a surprise: what the natural move was, and how it fails.
pub fn surprise(position: &Position) -> Option<String> {
    let natural = *difficulty::natural_moves(position).first()?;
    let noun = position.game().move_noun;
    let name = match natural {
        Move::Pick(_) => natural.to_string(),
        Move::To(_) => play_as_noun(position, natural),
    };
    Some(format!(
        "The natural {noun}, {name}, {}",
        failure(position, natural)
    ))
}
