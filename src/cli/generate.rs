//! `pounce generate`.

use std::io;
use std::time::Duration;

use clap::Args;

use super::output::Output;
use super::{Terminal, input};
use crate::design::generate::{Request, generate};
use crate::games::Kind;
use crate::grid::Size;
use crate::{describe, text};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  pounce generate chase --min-plies 15 --unique --tricky --output set.ron\n  \
    pounce generate chase --longest --seconds 45 --output longest.ron\n  \
    pounce generate maze --size 21x31 --loops --count 4 --output mazes.pdf"
)]
pub struct Arguments {
    /// The game to make puzzles of
    #[arg(value_parser = input::game())]
    game: Kind,
    /// The file to write, in any format of `pounce convert`
    #[arg(long, short, value_name = "OUT", value_parser = Output::parser())]
    output: Output,
    /// Rows and columns of a board
    #[arg(long, value_name = "RxC", default_value = "8x8", value_parser = size)]
    size: Size,
    /// How many puzzles [default: 20, or 1 with --longest]
    #[arg(long)]
    count: Option<usize>,
    /// Without --seconds, the same seed gives the same puzzles
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The least length of the win
    #[arg(long, value_name = "PLIES", default_value_t = 1)]
    min_plies: u32,
    /// Exactly one first move wins
    #[arg(long)]
    unique: bool,
    /// The obvious plan fails: running for the cheese, or taking the highest number
    #[arg(long)]
    tricky: bool,
    /// Keep the longest wins found in --seconds
    #[arg(long)]
    longest: bool,
    /// Stop after this long [default: none, or 60 with --longest]
    #[arg(long, value_parser = seconds)]
    seconds: Option<Duration>,
    /// Give a maze more than one way through
    #[arg(long)]
    loops: bool,
    #[command(flatten)]
    rules: input::RuleFlags,
}

fn size(text: &str) -> Result<Size, &'static str> {
    input::pair(text, &['x', 'X', '×'])
        .map(|(rows, cols)| Size::new(rows, cols))
        .ok_or("expected rows and columns, such as 8x8")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds, such as 45")
}

pub fn run(arguments: &Arguments, terminal: &mut Terminal) -> io::Result<()> {
    let &Arguments {
        game,
        size,
        seed,
        min_plies,
        unique,
        tricky,
        longest,
        loops,
        seconds: time_limit,
        ..
    } = arguments;
    let input::RuleFlags {
        cat_jump,
        mouse_jump,
        turn_limit,
    } = arguments.rules;
    let usual = Request::new(game);
    let count = arguments
        .count
        .unwrap_or(if longest { 1 } else { usual.count });
    let request = Request {
        size,
        count,
        seed,
        min_plies,
        unique,
        tricky,
        longest,
        time_limit,
        cat_jump,
        mouse_jump,
        turn_limit,
        loops,
        ..usual
    };
    if let Err(refusal) = request.check() {
        terminal.fail(refusal);
        return Ok(());
    }
    let board = if game.game().side_limit.is_some() {
        size
    } else {
        Size::new(0, 0)
    };
    if let Err(refusal) = arguments
        .output
        .format
        .check_room(count, game.game().noun, board)
    {
        arguments.output.refuse(refusal, terminal);
        return Ok(());
    } else if !arguments.output.is_writable(terminal) {
        return Ok(());
    }
    let search = |control: &_| {
        super::terminal::wrap_up_on_interrupt(control);
        generate(&request, control, |_| {})
    };
    let Ok(findings) = terminal.with_progress("Searching", search) else {
        return Ok(());
    };
    if let Some(shortfall) = findings.shortfall(&request) {
        terminal.fail(shortfall);
    }
    let lengths = || {
        findings
            .candidates
            .iter()
            .filter_map(|candidate| candidate.quality.plies)
    };
    let (Some(shortest), Some(most)) = (lengths().min(), lengths().max()) else {
        return Ok(());
    };
    if arguments
        .output
        .write(&findings.entries(&request), Default::default(), terminal)
    {
        let (count, most_text) = (
            text::count(findings.candidates.len(), "puzzle", "puzzles"),
            describe::length(game.game(), most),
        );
        let lengths = if shortest == most {
            most_text
        } else {
            format!("{shortest} to {most_text}")
        };
        terminal.print(
            text::one_line(&input::about(
                &arguments.output.path,
                format_args!("{count} of {lengths}"),
            )) + "\n",
        )?;
    }
    Ok(())
}
