//! `pounce inspect`.

use serde::Serialize;
use serde_json::Value;

use super::json;
use crate::base::control::Control;
use crate::base::text;
use crate::explain::describe;
use crate::explain::inspect::{Fork, Without, count_solutions};
use crate::explain::intended::Intended;
use crate::formats::Found;
use crate::games::level::measures::Measures;
use crate::games::level::omission::Omission;
use crate::games::level::plans::MOST_COUNTED;
use crate::games::level::scenes::Census;
use crate::games::setup::Complete;
use crate::pack::Entry;
use crate::solver::error::SolveError;
use crate::solver::line::Line;
use crate::solver::position::Position;

pub const HELP: &str = "The turn limit counts only for a pinned line.\n\n\
    Examples:\n  pounce inspect levels.ron\n  pounce inspect --json levels.ron";

pub fn answer(
    found: &Found,
    complete: Complete,
    json: bool,
    control: &Control,
) -> Result<Vec<u8>, SolveError> {
    let answers = Answers::of(&found.entry, complete, control)?;
    if json {
        Ok(answers.for_programs(found))
    } else {
        Ok(answers.for_people(&found.entry, control)?.into_bytes())
    }
}

struct Answers {
    start: Position,
    solutions: Option<u64>,
    measures: Option<Measures>,
    census: Option<Census>,
    without: Vec<(Omission, Without)>,
    intended: Option<Intended>,
}

#[derive(Serialize)]
struct Keys {
    moves: Option<u32>,
    without: Option<Value>,
    solutions: Option<Value>,
    plans: Option<Value>,
    decisions: Option<u32>,
    difficulty: Option<f64>,
    positions: Option<usize>,
    winnable: Option<usize>,
    scenes: Option<usize>,
    intended: Option<&'static str>,
}

impl Answers {
    fn of(entry: &Entry, complete: Complete, control: &Control) -> Result<Self, SolveError> {
        let timed = complete.solve_opening(control)?;
        let start = timed.without_clock();
        Ok(Self {
            solutions: count_solutions(&start, control)?,
            measures: Measures::of(&start, control)?,
            census: Census::of(&start, control)?,
            without: Without::each(&entry.puzzle, &control.part(), |_| {})?,
            intended: match entry.pinned() {
                [] => Intended::of_lesson(&entry.lesson, &start, control)?,
                stops => Intended::of(stops, &timed, control)?,
            },
            start,
        })
    }

    fn for_programs(&self, found: &Found) -> Vec<u8> {
        let without = self.without.iter().map(|&(omission, left)| {
            let moves = match left {
                Without::Moves(moves) => moves.into(),
                Without::Lost => Value::Null,
                Without::TooLarge => "too large".into(),
            };
            (omission.key(), moves)
        });
        let count = |count: u64| match count {
            ..=MOST_COUNTED => Value::from(count),
            _ => format!("over {MOST_COUNTED}").into(),
        };
        let keys = Keys {
            moves: self.start.moves_to_win(),
            without: found.entry.puzzle.board().map(|_| without.collect()),
            solutions: self.solutions.map(count),
            plans: self
                .solutions
                .map(|_| count(self.measures.map_or(0, |measures| measures.plans))),
            decisions: self.measures.map(|measures| measures.decisions),
            difficulty: self.measures.map(|measures| measures.difficulty.points()),
            positions: self.census.map(|census| census.positions),
            winnable: self.census.map(|census| census.winnable),
            scenes: self.census.map(|census| census.scenes),
            intended: self.intended.as_ref().map(Intended::key),
        };
        json::answer(found, keys)
    }

    fn for_people(&self, entry: &Entry, control: &Control) -> Result<String, SolveError> {
        let (game, name) = (self.start.game(), text::one_line(&entry.name()));
        let mut lines = vec![format!("{name}: {}.", describe::standing(&self.start))];
        if game.is_level()
            && let Some(Measures {
                difficulty,
                decisions,
                plans,
            }) = self.measures
        {
            let decisions = text::count(decisions, "decision", "decisions");
            lines.push(format!(
                "Difficulty {}, in {decisions}.",
                difficulty.whole()
            ));
            lines.push(describe::solutions(plans));
            let best = Line::best(self.start.clone(), control)?;
            lines.extend(Fork::of_plans(&best, control)?.map(|fork| fork.sentence()));
        }
        lines.extend(self.census.map(
            |Census {
                 positions,
                 winnable,
                 scenes,
             }| {
                let [positions, scenes] = [
                    text::count(positions, "position", "positions"),
                    text::count(scenes, "scene", "scenes"),
                ];
                format!("It has {positions} and {scenes}. The mouse can still win from {winnable}.")
            },
        ));
        if let Some(board) = entry.puzzle.board() {
            for (omission, left) in &self.without {
                let (name, left) = (omission.name(board), left.words(game.is_solitaire));
                lines.push(format!("Without {name}: {left}."));
            }
        }
        if let Some(intended) = &self.intended {
            lines.push(format!("The intended solution is {}.", intended.verdict()));
            lines.extend(intended.reason().filter(|reason| !lines.contains(reason)));
        }
        Ok(lines.join("\n  ") + "\n")
    }
}
