//! Who moves the walk along: the user, the computer as an opponent, or playback.

use super::navigator::Navigator;
use crate::base::grid::Direction;
use crate::solver::game::{Move, Side, Value};

/// Seconds a step, at the usual speed.
const PACE: f64 = 0.7;
/// The computer's pause before it answers, so that the two moves can be told apart.
const REPLY_PAUSE: f64 = 0.45;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Design,
    Play,
    /// Moves go into the puzzle's lesson.
    Teach,
    /// The lesson is walked, and left as it is.
    Present,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Person,
    Computer,
}

pub struct Play {
    pub mode: Mode,
    /// By side.
    pub players: [Player; 2],
    pub speed: f64,
    pub is_playing_back: bool,
    /// Whether the second side is clockwork, which nobody can play.
    pub has_clockwork: bool,
    /// When the next move that makes itself is due.
    due: Option<f64>,
}

impl Default for Play {
    fn default() -> Self {
        Self {
            mode: Mode::Design,
            players: [Player::Person, Player::Computer],
            speed: 1.0,
            is_playing_back: false,
            has_clockwork: false,
            due: None,
        }
    }
}

impl Play {
    fn is_computer(&self, side: Option<Side>) -> bool {
        self.mode == Mode::Play
            && side.is_some_and(|side| {
                self.players[side as usize] == Player::Computer
                    || side == Side::Second && self.has_clockwork
            })
    }

    /// Whether a move that the user chooses now would be played.
    pub fn awaits_person(&self, navigator: &Navigator) -> bool {
        let mover = navigator.here.position.to_move();
        mover.is_some() && !self.is_computer(mover)
    }

    pub fn is_won(&self, navigator: &Navigator) -> bool {
        let position = &navigator.here.position;
        let is_over = self.mode == Mode::Play && position.to_move().is_none();
        let winner = if is_over {
            position.value().winner()
        } else {
            None
        };
        let has_beaten_computer =
            |side: Side| !position.game().has_opponent() || self.is_computer(Some(side.other()));
        winner.is_some_and(|side| !self.is_computer(Some(side)) && has_beaten_computer(side))
    }

    pub fn choose(&mut self, navigator: &mut Navigator, play: Move) {
        if self.awaits_person(navigator) {
            self.pause();
            self.make(navigator, play);
        }
    }

    /// A game goes on from its latest move, even if that has been played and answered before.
    fn make(&self, navigator: &mut Navigator, play: Move) {
        navigator.play(play);
        if self.mode == Mode::Play {
            navigator.cut(navigator.ply());
        }
    }

    /// Moves the mouse one step. A reply that is due is made first, so that quick keys are not lost.
    pub fn step(&mut self, navigator: &mut Navigator, direction: Direction) {
        let position = &navigator.here.position;
        if position.to_move() == Some(Side::Second)
            && self.computer_is_due(navigator)
            && let Some(reply) = position.toughest_move()
        {
            self.make(navigator, reply);
        }
        if let Some(play) = navigator.here.position.situation().step(direction) {
            self.choose(navigator, play);
        }
    }

    /// Takes back a person's latest move, with the computer's answer to it.
    pub fn take_back(&mut self, navigator: &mut Navigator) {
        self.pause();
        let by_person = |&ply: &usize| {
            !self.is_computer(Some(navigator.best.from.game().mover_after(ply as u32)))
        };
        navigator.cut((0..navigator.ply()).rev().find(by_person).unwrap_or(0));
    }

    pub fn pause(&mut self) {
        (self.is_playing_back, self.due) = (false, None);
    }

    pub fn toggle_playback(&mut self, navigator: &mut Navigator) {
        (self.is_playing_back, self.due) = (!self.is_playing_back, None);
        if self.is_playing_back {
            navigator.seek(if navigator.ply() == navigator.len() {
                0
            } else {
                navigator.next_stop(true)
            });
        }
    }

    /// Makes the move that is due at the time `now`, if any. Returns the seconds until the next one.
    pub fn tick(&mut self, navigator: &mut Navigator, now: f64) -> Option<f64> {
        if self.due.take_if(|due| *due <= now).is_some() {
            if self.is_playing_back {
                navigator.seek(navigator.next_stop(true));
            } else if self.computer_is_due(navigator)
                && let Some(play) = navigator.here.position.toughest_move()
            {
                self.make(navigator, play);
            }
        }
        self.is_playing_back &= navigator.ply() < navigator.len();
        let pause = if self.is_playing_back {
            Some(PACE)
        } else {
            self.computer_is_due(navigator).then_some(REPLY_PAUSE)
        };
        self.due = pause.map(|pause| self.due.unwrap_or(now + pause / self.speed));
        self.due.map(|due| due - now)
    }

    /// The computer waits while earlier moves are looked at, and does not wander in a hopeless maze.
    fn computer_is_due(&self, navigator: &Navigator) -> bool {
        let position = &navigator.here.position;
        self.is_computer(position.to_move())
            && navigator.ply() == navigator.len()
            && position.value() != Value::Unreachable
    }
}
