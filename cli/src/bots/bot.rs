//! A player that sees only the state.

use std::time::Duration;

use serde::Serialize;
use twenty48_shared::games::Move;
use twenty48_shared::protocol::{Counts, GameReply, State, Status};

use super::fault::{Fault, NoMove};
use super::process::BotProcess;
use super::stop_flag::StopFlag;
use crate::args::BotCommand;

/// An odd number that sets the seeds of neighbouring moves far apart.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

pub(crate) enum Bot {
    Random,
    Program(Program),
}

pub(crate) struct Program {
    command: String,
    timeout: Duration,
    /// Started when it is first asked, and again after a fault.
    process: Option<BotProcess>,
    /// How many states the process has been asked since a game's last one, if it has had one.
    asked_since_game_end: Option<u64>,
}

/// What `move - --json` prints, without the seed.
#[derive(Serialize)]
struct StateLine<S> {
    #[serde(flatten)]
    state: S,
    #[serde(flatten)]
    counts: Counts,
}

impl Bot {
    /// `None` for the coach, which is given a position instead of a state.
    pub(crate) fn new(command: &BotCommand, timeout: Duration) -> Option<Self> {
        match command {
            BotCommand::Coach => None,
            BotCommand::Random => Some(Self::Random),
            BotCommand::Shell(command) => Some(Self::Program(Program {
                command: command.clone(),
                timeout,
                process: None,
                asked_since_game_end: None,
            })),
        }
    }

    /// One of the state's legal moves.
    pub(crate) fn choose(&mut self, game: &GameReply, stop: &StopFlag) -> Result<Move, NoMove> {
        match self {
            Self::Random => random_move(&game.state).ok_or(NoMove::Stopped),
            Self::Program(program) => program.choose(game, stop).map_err(|failure| program.give_up(failure)),
        }
    }

    /// False if its next move would have to wait for a process to start.
    pub(crate) fn is_running(&self) -> bool {
        !matches!(self, Self::Program(Program { process: None, .. }))
    }

    /// Sends a game's last state, as one that is over even if only a limit has ended it.
    pub(crate) fn end_game(&mut self, game: &GameReply) {
        if let Self::Program(Program { process: Some(process), asked_since_game_end, .. }) = self {
            *asked_since_game_end = Some(0);
            let state = State { status: Status::Over, legal: Vec::new(), ..game.state.clone() };
            process.tell(&StateLine { state: state.for_bot(), counts: game.counts });
        }
    }

    /// Gives a program time to exit by itself. Dropping it kills it at once.
    pub(crate) fn finish(self) {
        if let Self::Program(Program { process: Some(process), .. }) = self {
            process.finish();
        }
    }
}

impl Program {
    /// Ends the process, and adds what may have caused its fault.
    fn give_up(&mut self, failure: NoMove) -> NoMove {
        self.process = None;
        match (failure, self.asked_since_game_end.take()) {
            // An answer to the last state is taken for the next game's first, and shows a move later.
            (NoMove::Fault(fault @ Fault::TooManyLines(_)), Some(..=2)) | (NoMove::Fault(fault), Some(1)) => {
                Fault::AfterLastState(Box::new(fault)).into()
            }
            (failure, _) => failure,
        }
    }

    fn choose(
        &mut self,
        GameReply { state, counts, .. }: &GameReply,
        stop: &StopFlag,
    ) -> Result<Move, NoMove> {
        let start =
            || BotProcess::start(&self.command).map_err(|error| Fault::CannotStart(error.to_string()));
        let process = match &mut self.process {
            Some(process) => process,
            none => none.insert(start()?),
        };
        self.asked_since_game_end = self.asked_since_game_end.map(|count| count + 1);
        let answer =
            process.ask(&StateLine { state: state.for_bot(), counts: *counts }, self.timeout, stop)?;
        match state.kind.parse_moves([&answer]).as_deref() {
            Ok([step]) if state.legal.contains(step) => Ok(*step),
            Ok([step]) => Err(Fault::Blocked(*step).into()),
            _ => Err(Fault::UnknownMove(answer).into()),
        }
    }
}

/// The same game always gets the same moves, on whichever thread it is played.
fn random_move(state: &State) -> Option<Move> {
    let for_game = fastrand::Rng::with_seed(state.seed?.get()).u64(..);
    fastrand::Rng::with_seed(for_game.wrapping_add(state.rev.wrapping_mul(SPREAD)))
        .choice(&state.legal)
        .copied()
}
