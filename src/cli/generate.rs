//! `pounce generate`.

use std::collections::HashSet;
use std::time::Duration;

use clap::{ArgMatches, Args};

use super::failure::{Failure, refuse_flags};
use super::output::{Force, Output};
use super::{Terminal, input, terminal};
use crate::base::control::Control;
use crate::base::grid::Size;
use crate::base::text;
use crate::board::parts::{Mind, Part};
use crate::design::generator::{Goal, Request, Results, generate};
use crate::explain::describe;
use crate::games::Kind;
use crate::solver::game::Side;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  pounce generate chase --surprises 1-8 --count 10 --unique --output set.ron\n  \
    pounce generate chase --hardest --seconds 45 --output hardest.ron\n  \
    pounce generate chase --varied --with fences,ice,keys --cats across:2 --size 6x6 --difficulty 4-15 --count 12 -o b.ron\n  \
    pounce generate maze --with walls,plates --crates 2 --size 6x6 --difficulty 5-20 -o crates.ron\n  \
    pounce generate maze --size 21x31 --loops --count 4 --output mazes.pdf"
)]
pub struct Arguments {
    /// The game to make puzzles of
    #[arg(value_parser = input::game())]
    game: Kind,
    /// The file to write, in any format of `pounce convert`
    #[arg(long, short, value_name = "OUT", value_parser = Output::parser())]
    output: Output,
    #[command(flatten)]
    force: Force,
    /// Rows and columns of a board
    #[arg(long, value_name = "RxC", default_value = "8x8", value_parser = size)]
    size: Size,
    /// How many puzzles [default: 20, or 1 with --longest or --hardest]
    #[arg(long)]
    count: Option<usize>,
    /// Without --seconds, the same seed gives the same puzzles
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The least length of the win
    #[arg(long, value_name = "PLIES", default_value_t = 1)]
    min_plies: u32,
    /// At least N moves that a player would not think of first, or a set that rises evenly from A to B
    #[arg(long, value_name = "N|A-B", value_parser = hardness)]
    surprises: Option<(u32, Option<u32>)>,
    /// For levels: at least this difficulty, or a set that rises evenly from A to B
    #[arg(long, value_name = "N|A-B", value_parser = hardness, conflicts_with = "surprises")]
    difficulty: Option<(u32, Option<u32>)>,
    /// Keep the hardest puzzles found in --seconds
    #[arg(long, conflicts_with = "longest")]
    hardest: bool,
    /// Exactly one first move wins
    #[arg(long)]
    unique: bool,
    /// The obvious plan fails: running for the cheese, or taking the highest number
    #[arg(long)]
    tricky: bool,
    /// Keep the longest wins found in --seconds
    #[arg(long)]
    longest: bool,
    /// Stop after this long [default: none, or 60 with --longest or --hardest]
    #[arg(long, value_parser = seconds)]
    seconds: Option<Duration>,
    /// What the search may place: walls, fences, ice, arrows, tunnels, holes, traps, pits, keys (with gates), crates, plates (with crates)
    #[arg(long, value_name = "PARTS", value_delimiter = ',', default_value = "walls", value_parser = |text: &str| part(text, Request::placeable()))]
    with: Vec<Part>,
    /// Each cat as MIND:JUMP, in order. A mind is clever, across or down
    #[arg(long, value_name = "CATS", value_delimiter = ',', value_parser = input::cat, conflicts_with = "cat_jump")]
    cats: Vec<(Mind, u16)>,
    /// How many crates, with crates or plates
    #[arg(long, value_name = "N", default_value_t = 2)]
    crates: u16,
    /// The mouse needs all of so many cheeses
    #[arg(long, value_name = "N", default_value_t = 1)]
    cheeses: u16,
    /// Vary the sizes up to --size, the jumps that are not fixed, and the parts through the set
    #[arg(long)]
    varied: bool,
    /// So many of the set are won by the cat, though one small edit would turn them
    #[arg(long, value_name = "N", default_value_t = 0)]
    decoys: usize,
    /// Mirror the parts from left to right
    #[arg(long)]
    symmetric: bool,
    /// Give a plain maze more than one way through
    #[arg(long)]
    loops: bool,
    #[command(flatten)]
    rules: input::RuleFlags,
}

pub fn part(text: &str, known: impl Iterator<Item = Part> + Clone) -> Result<Part, String> {
    let is_named = |part: &Part| [part.facts().plural, part.name()].contains(&text.trim());
    let names = || text::list(known.clone().map(|part| part.facts().plural));
    known
        .clone()
        .find(is_named)
        .ok_or_else(|| format!("the parts are {}; keys bring their gates", names()))
}

fn size(text: &str) -> Result<Size, &'static str> {
    input::pair(text, &['x', 'X', '×'])
        .map(|(rows, cols)| Size::new(rows, cols))
        .ok_or("expected rows and columns, such as 8x8")
}

fn hardness(text: &str) -> Result<(u32, Option<u32>), &'static str> {
    match (text.trim().parse::<u16>(), input::pair(text, &['-', '–'])) {
        (Ok(least), _) => Ok((least.into(), None)),
        (_, Some((least, most))) if least <= most => Ok((least.into(), Some(most.into()))),
        _ => Err("expected a count such as 3, or a rising range such as 1-8"),
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds, such as 45")
}

impl Arguments {
    fn check_flags(&self, given: &ArgMatches) -> Result<(), Failure> {
        let game = format!("a {}", self.game.facts().noun);
        if self.game != Kind::Chase {
            let chase = ["cats", "decoys", "cat-jump", "turn-limit"];
            refuse_flags(given, &chase, &game)?;
        }
        if self.game != Kind::Maze {
            refuse_flags(given, &["loops"], &game)?;
        }
        if self.game == Kind::Numbers {
            refuse_flags(
                given,
                &[
                    "size",
                    "with",
                    "cheeses",
                    "varied",
                    "symmetric",
                    "mouse-jump",
                ],
                &game,
            )?;
        }
        let request = self.request();
        if self.difficulty.is_some() && !request.makes_levels() {
            return Err(Failure::Usage(
                "--difficulty is for mazes with parts and for clockwork cats; use --surprises"
                    .into(),
            ));
        } else if self.surprises.is_some() && self.game == Kind::Maze && request.makes_levels() {
            return Err(Failure::Usage(
                "a maze with parts has no surprises; use --difficulty".into(),
            ));
        }
        if request.crates_wanted() == 0 {
            refuse_flags(
                given,
                &["crates"],
                "a board without --with crates or --with plates",
            )?;
        }
        if !request.is_carved() {
            refuse_flags(given, &["loops"], "a maze with parts")?;
        }
        if self.longest || self.hardest {
            refuse_flags(given, &["varied", "decoys"], "a search for a record")?;
            if let Some((_, Some(_))) = self.surprises.or(self.difficulty) {
                let flag = if self.surprises.is_some() {
                    "--surprises"
                } else {
                    "--difficulty"
                };
                return Err(Failure::Usage(format!(
                    "a range of {flag} does not apply to a search for a record; give the least alone"
                )));
            }
        }
        Ok(())
    }

    fn request(&self) -> Request {
        let (min_hardness, most) = self.surprises.or(self.difficulty).unwrap_or_default();
        let goal = if self.hardest {
            Goal::Hardest
        } else if self.longest {
            Goal::Longest
        } else {
            most.map_or(Goal::Any, Goal::RisingTo)
        };
        let usual = Request::new(self.game);
        let mut with = self.with.clone();
        let mut seen = HashSet::new();
        with.retain(|&part| seen.insert(part));
        Request {
            size: self.size,
            count: self
                .count
                .unwrap_or(if goal.is_a_record() { 1 } else { usual.count }),
            seed: self.seed,
            min_plies: self.min_plies,
            unique: self.unique,
            tricky: self.tricky,
            goal,
            min_hardness,
            time_limit: self.seconds,
            cat_jump: self.rules.cat_jump,
            mouse_jump: self.rules.mouse_jump,
            turn_limit: self.rules.turn_limit,
            loops: self.loops,
            with,
            crates: self.crates,
            by_surprises: self.surprises.is_some(),
            cats: self.cats.clone(),
            cheeses: self.cheeses,
            varied: self.varied,
            decoys: self.decoys,
            symmetric: self.symmetric,
            ..usual
        }
    }
}

pub fn run(
    arguments: &Arguments,
    given: &ArgMatches,
    terminal: &mut Terminal,
) -> Result<(), Failure> {
    arguments.check_flags(given)?;
    let (request, output, game) = (
        arguments.request(),
        &arguments.output,
        arguments.game.facts(),
    );
    request
        .check()
        .map_err(|refusal| Failure::Refused(refusal.to_string()))?;
    let board = game.side_limit.map_or(Size::new(0, 0), |_| request.size);
    output
        .format
        .check_room(request.count, game.noun, board)
        .map_err(|refusal| output.refusal(refusal))?;
    output.check(arguments.force)?;

    let search = |control: &_| {
        terminal::on_interrupt(control, Control::wrap_up);
        generate(&request, control, |_| {})
    };
    let results = terminal
        .with_progress("Searching", search)
        .map_err(|cancelled| output.refusal(cancelled))?;
    if let Some(shortfall) = results.shortfall(&request) {
        terminal.fail(shortfall);
    }
    if !results.candidates.is_empty() {
        output.write(
            &results.entries(&request),
            &Default::default(),
            arguments.force,
            terminal,
        )?;
        let summary = input::about(&output.path, summary(&results, &request));
        terminal.print(text::one_line(&summary) + "\n")?;
    }
    terminal.outcome()
}

/// "10 puzzles of 3 to 9 moves, with 1 to 4 surprises".
fn summary(results: &Results, request: &Request) -> String {
    let game = request.kind.facts();
    let ratings = || results.candidates.iter().map(|candidate| &candidate.rating);
    let wins = ratings().filter(|rating| rating.value.winner() == Some(Side::First));
    let lengths = range(
        wins.filter_map(|rating| Some(game.moves_in(rating.value.plies()?))),
        |moves| text::count(moves, "move", "moves"),
    );
    let figures = ratings().filter_map(|rating| request.hardness_of(rating));
    let hardness = if request.counts_difficulty() {
        range(figures, |figure| figure.to_string()).map(|range| format!("a difficulty of {range}"))
    } else {
        range(figures, describe::surprises)
    };
    format!(
        "{}{}{}",
        text::count(results.candidates.len(), "puzzle", "puzzles"),
        lengths.map_or(String::new(), |range| format!(" of {range}")),
        hardness.map_or(String::new(), |range| format!(", with {range}")),
    )
}

/// "3 to 9 moves".
fn range(figures: impl Iterator<Item = u32>, with_unit: impl Fn(u32) -> String) -> Option<String> {
    let figures: Vec<_> = figures.collect();
    let (&least, &most) = figures.iter().min().zip(figures.iter().max())?;
    Some(if least == most {
        with_unit(most)
    } else {
        format!("{least} to {}", with_unit(most))
    })
}
