//! One game in memory: its journal, and what is true of it only while this daemon runs.

use std::time::Instant;

use twenty48_shared::games::{Event, Game, Move};
use twenty48_shared::protocol::{Counts, Error, GameId, Status};

use super::change::{Edit, Transition};
use super::race::RivalSchedule;
use super::snake_clock::Clock;
use super::stopwatch::Stopwatch;
use crate::disk::DataFolder;
use crate::journal::{History, Journal, Record};
use crate::worker::ProgressReporter;

/// The one place that says whether a game is running.
enum Activity {
    Paused,
    /// It is paused, and only because its front end has lost the focus.
    Unfocused,
    /// It is played in turns.
    Playing,
    /// It moves by itself.
    Running(Clock),
}

/// Names one run of `auto`. The run ends when its game has another id, or none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct AutoplayId(pub(super) u64);

pub(crate) struct OpenGame {
    pub(super) journal: Journal,
    /// Set in a race, for as long as the rival is there.
    pub(super) rival: Option<RivalSchedule>,
    pub(super) stopwatch: Stopwatch,
    activity: Activity,
    pub(super) autoplay: Option<AutoplayId>,
    /// What its player has not been told yet.
    pub(super) warnings: Vec<String>,
    /// When a step last made sure that its file is unchanged.
    pub(super) checked: Instant,
    /// Whether it has moved on since its entry in the catalog was made.
    pub(super) is_ahead_of_catalog: bool,
}

impl OpenGame {
    /// This blocks.
    pub(super) fn read(folder: &DataFolder, id: GameId, progress: &ProgressReporter) -> Result<Self, Error> {
        let (journal, damage) = Journal::open(folder.journal(id), id, progress)?;
        damage.iter().for_each(|warning| tracing::warn!("{warning}"));
        Ok(Self {
            rival: RivalSchedule::read(folder, journal.history()),
            journal,
            stopwatch: Stopwatch::default(),
            activity: Activity::Paused,
            autoplay: None,
            warnings: Vec::from_iter(damage),
            checked: Instant::now(),
            is_ahead_of_catalog: false,
        })
    }

    /// Takes the game as it has been read again, after somebody else has changed its file. Returns whether it differs.
    pub(super) fn replace_with(&mut self, new: Self) -> bool {
        let old = std::mem::replace(&mut self.journal, new.journal);
        self.rival = new.rival;
        if new.warnings.is_empty() && self.journal.has_same_records(&old) {
            return false;
        }
        let replaced = format!(
            "the file of {} was replaced, so the game is now as that file has it",
            old.history().name
        );
        self.warnings.push(new.warnings.into_iter().next().unwrap_or(replaced));
        self.autoplay = None;
        // A running Snake runs on, because a turn that arrives after a pause would count as assistance.
        let is_same_kind = self.history().setup().kind() == old.history().setup().kind();
        self.apply(if is_same_kind { Transition::None } else { Transition::Pause });
        true
    }

    pub(crate) fn id(&self) -> GameId {
        self.history().id
    }

    pub(crate) fn history(&self) -> &History {
        self.journal.history()
    }

    pub(crate) fn status(&self) -> Status {
        match self.history().stored_status() {
            Status::Paused if !self.is_paused() => Status::Playing,
            status => status,
        }
    }

    pub(super) fn is_paused(&self) -> bool {
        matches!(self.activity, Activity::Paused | Activity::Unfocused)
    }

    pub(super) fn is_unfocused(&self) -> bool {
        matches!(self.activity, Activity::Unfocused)
    }

    pub(super) fn clock(&self) -> Option<&Clock> {
        if let Activity::Running(clock) = &self.activity { Some(clock) } else { None }
    }

    pub(crate) fn has_running_clock(&self) -> bool {
        self.clock().is_some()
    }

    /// It is none once its rival has been deleted.
    pub(crate) fn is_race(&self) -> bool {
        self.rival.is_some()
    }

    pub(crate) fn autoplay(&self) -> Option<AutoplayId> {
        self.autoplay
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Returns how many turns were queued, or `None` if the game has no running clock.
    pub(crate) fn queue_turns(&mut self, turns: &[Move]) -> Option<usize> {
        let Activity::Running(clock) = &mut self.activity else { return None };
        Some(clock.queue(self.journal.history().game(), turns))
    }

    /// An edit that adds these records. Moves go through [`OpenGame::play`].
    pub(crate) fn edit(&self, records: impl IntoIterator<Item = Record>) -> Edit {
        let history = self.history();
        let mut records = Vec::from_iter(records);
        let ends = records.iter().any(|record| match record {
            // Only playing it tells whether a move ends the game.
            Record::Finish | Record::Move(_) => true,
            Record::Player(_) => history.is_over(),
            Record::Redo(count) => history.timeline.after(history.timeline.played().len() + count).is_over(),
            _ => false,
        });
        if records.iter().any(Record::is_timed)
            && let Some(correction) = self.stopwatch.correction(history)
        {
            records.insert(0, correction);
        }
        Edit {
            id: history.id,
            records,
            events: Vec::new(),
            transition: Transition::None,
            stops_autoplay: false,
            ends,
            is_ranked: history.table().is_some(),
            counts: Counts::default(),
        }
    }

    /// An edit that plays those of the moves that are not blocked, with the computer's answers.
    pub(crate) fn play(&self, moves: &[Move]) -> Edit {
        let history = self.history();
        let trial = Trial::play(history.game().clone(), if history.finished { &[] } else { moves });
        let counts = Counts { played: Some(trial.played), blocked: Some(trial.blocked), ..Counts::default() };
        if trial.made.is_empty() {
            return self.edit([]).with_counts(counts);
        }
        // Stepping a paused Snake removes the time pressure, so it counts as assistance.
        let is_help = history.setup().kind().has_clock() && !self.has_running_clock() && !history.assisted;
        let edit =
            self.edit(is_help.then_some(Record::Assist).into_iter().chain([Record::of_moves(&trial.made)]));
        Edit {
            events: trial.events,
            ends: trial.game.is_over(),
            transition: Transition::Resume,
            counts,
            ..edit
        }
    }

    /// A game that is over is paused, whatever the transition.
    pub(super) fn apply(&mut self, transition: Transition) {
        let history = self.journal.history();
        let now = Instant::now();
        match (transition, history.setup().options().speed, &mut self.activity) {
            _ if history.is_over() => {
                self.activity = Activity::Paused;
                self.autoplay = None;
            }
            (Transition::Pause, ..) => self.activity = Activity::Paused,
            (Transition::LoseFocus, _, Activity::Playing | Activity::Running(_)) => {
                self.activity = Activity::Unfocused
            }
            (Transition::Resume | Transition::Run(_), None, _) => self.activity = Activity::Playing,
            // A clock that runs already keeps its turns, and only loses its countdown.
            (Transition::Run(start), Some(speed), Activity::Running(clock)) => {
                clock.next_step = clock.next_step.min(Clock::new(speed, start, now).next_step);
            }
            (Transition::Run(start), Some(speed), _) => {
                self.activity = Activity::Running(Clock::new(speed, start, now))
            }
            (Transition::Tick, _, Activity::Running(clock)) => clock.tick(now),
            _ => {}
        }
        // A race begins with the racer's first move.
        let awaits_start = history.rival.is_some() && history.timeline.played().is_empty();
        self.stopwatch.set_running(!self.is_paused() && !awaits_start);
    }
}

/// Moves played on a copy of a game, so that the game itself changes only once they are written.
struct Trial {
    game: Game,
    /// The moves that were not blocked, with the computer's answers.
    made: Vec<Move>,
    /// Of the last move and its answer.
    events: Vec<Event>,
    played: u64,
    blocked: u64,
}

impl Trial {
    fn play(game: Game, moves: &[Move]) -> Self {
        let mut trial = Self { game, made: Vec::new(), events: Vec::new(), played: 0, blocked: 0 };
        for &step in moves {
            let earlier_events = trial.events.len();
            if trial.game.is_over() {
                break;
            } else if trial.play_one(step) {
                trial.events.drain(..earlier_events);
                trial.played += 1;
                while trial.game.computers_move().is_some_and(|answer| trial.play_one(answer)) {}
            } else {
                trial.blocked += 1;
            }
        }
        trial
    }

    fn play_one(&mut self, step: Move) -> bool {
        let is_played = self.game.play_into(step, &mut self.events);
        self.made.extend(is_played.then_some(step));
        is_played
    }
}
