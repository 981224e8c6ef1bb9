//! `pounce build`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::output::{Force, Output};
use super::terminal::{self, Terminal};
use super::{Failure, generate, input};
use crate::base::control::Control;
use crate::base::text;
use crate::board::parts::Part;
use crate::design::generator::Request;
use crate::design::generator::build::{Order, build};
use crate::export;
use crate::pack::Entry;

#[derive(Args)]
#[command(after_help = "Examples:\n  pounce build drawn.ron -o built.ron\n  \
    pounce build rink.json --with walls --seconds 30 -o built.jsonl")]
pub struct Arguments {
    /// Levels with pinned lines; - is standard input
    file: PathBuf,
    /// The file to write, in any format of `pounce convert`
    #[arg(long, short, value_name = "OUT", value_parser = Output::parser())]
    output: Output,
    #[command(flatten)]
    force: Force,
    /// What it may add and remove [default: the parts that the board has, or else fences among cats and walls without]
    #[arg(long, value_name = "PARTS", value_delimiter = ',', value_parser = |text: &str| generate::part(text, Request::changeable()))]
    with: Vec<Part>,
    /// Give up on a level after this long
    #[arg(long, default_value = "10", value_parser = generate::seconds)]
    seconds: Duration,
    #[command(flatten)]
    reading: input::Flags,
}

pub fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<(), Failure> {
    let (path, output) = (&arguments.file, &arguments.output);
    output.check(arguments.force)?;
    let reading = input::read(path, &arguments.reading);
    let (mut pack, mut report, count) = (Vec::new(), String::new(), reading.puzzles.len());
    for found in reading.puzzles {
        let found = match found {
            Ok(found) => found,
            Err(error) => {
                terminal.fail(input::about_error(path, &error));
                continue;
            }
        };
        terminal.warn(path, &found);
        let name = text::excerpt(&found.entry.name(), 60);
        match built(found.entry, arguments, terminal) {
            Ok((entry, changes)) => {
                report += &text::one_line(&format!(
                    "{name}: {}.",
                    text::count(changes, "change", "changes")
                ));
                report += "\n";
                pack.push(entry);
            }
            Err(why) => terminal.fail(input::about(path, format!("{name} was not built: {why}"))),
        }
    }
    if (1..count).contains(&pack.len()) && output.is_in_use() {
        return Err(output.refusal("not every level was built, so the file is left as it is"));
    }
    if !pack.is_empty() {
        let options = export::Options {
            credits: reading.credits,
            ..Default::default()
        };
        output.write(&pack, &options, arguments.force, terminal)?;
        terminal.print(report)?;
    }
    terminal.outcome()
}

/// The entry as it was built, with the number of changes.
fn built(
    entry: Entry,
    arguments: &Arguments,
    terminal: &Terminal,
) -> Result<(Entry, usize), String> {
    let mut order = Order::of(&entry).map_err(|why| why.to_string())?;
    order.time = arguments.seconds;
    if !arguments.with.is_empty() {
        order.with.clone_from(&arguments.with);
    }
    let search = |control: &_| {
        terminal::on_interrupt(control, Control::wrap_up);
        build(&order, control)
    };
    let offers = terminal
        .with_progress("Building", search)
        .map_err(|cancelled| cancelled.to_string())?;
    let best = offers
        .map_err(|nearest| text::uncapitalised(&nearest))?
        .swap_remove(0);
    let puzzle = best.level.into();
    Ok((Entry { puzzle, ..entry }, best.changed.len()))
}
