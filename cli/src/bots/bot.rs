//! A player that sees only the state.

use std::time::Duration;

use twenty48_shared::games::Move;
use twenty48_shared::protocol::{GameReply, State, Status};

use super::fault::{Fault, NoMove};
use super::process::BotProcess;
use super::stop_flag::StopFlag;
use crate::args::BotCommand;

pub(crate) enum Bot {
    Random,
    Program(Program),
}

pub(crate) struct Program {
    command: String,
    timeout: Duration,
    /// Started when it is first asked, and again after a fault.
    process: Option<BotProcess>,
    /// How many moves the process has been asked for since its last game ended. `None` during its first game.
    asked_since_game_end: Option<u64>,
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
            let mut last = for_bot(game);
            last.state.status = Status::Over;
            last.state.legal.clear();
            process.send(&last);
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
    fn choose(&mut self, game: &GameReply, stop: &StopFlag) -> Result<Move, NoMove> {
        let start =
            || BotProcess::start(&self.command).map_err(|error| Fault::CannotStart(error.to_string()));
        let process = match &mut self.process {
            Some(process) => process,
            none => none.insert(start()?),
        };
        self.asked_since_game_end = self.asked_since_game_end.map(|count| count + 1);
        process.send(&for_bot(game));
        let answer = process.read_answer(self.timeout, stop)?;
        match game.state.kind.parse_moves([&answer]).as_deref() {
            Ok([step]) if game.state.legal.contains(step) => Ok(*step),
            Ok([step]) => Err(Fault::Blocked(*step).into()),
            _ => Err(Fault::UnknownMove(answer).into()),
        }
    }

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
}

/// What `move - --json` prints, without what a bot may not see.
fn for_bot(game: &GameReply) -> GameReply {
    GameReply { state: game.state.for_bot(), counts: game.counts, warnings: Vec::new() }
}

/// The same game always gets the same moves, on whichever thread it is played.
fn random_move(state: &State) -> Option<Move> {
    /// An odd number that sets the seeds of neighbouring moves far apart.
    const SEED_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
    let game_seed = fastrand::Rng::with_seed(state.seed?.get()).u64(..);
    let move_seed = game_seed.wrapping_add(state.rev.wrapping_mul(SEED_STRIDE));
    fastrand::Rng::with_seed(move_seed).choice(&state.legal).copied()
}
