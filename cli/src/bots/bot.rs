//! A player that sees only the state.

use std::collections::BTreeSet;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use serde::Serialize;
use twenty48_shared::Invalid;
use twenty48_shared::games::Move;
use twenty48_shared::protocol::{GameReply, State, Status};

use super::fault::{Fault, NoMove};
use super::process::BotProcess;
use super::stop_flag::StopFlag;
use crate::args::{BotCommand, BotOptions};
use crate::output::Output;

/// A bot has at least this long to exit once its input has ended, and no longer if the run was stopped.
const LEAST_TIME_TO_EXIT: Duration = Duration::from_secs(2);

pub(crate) enum Bot {
    Random,
    Program(Box<Program>),
}

pub(crate) struct Program {
    command: BotCommand,
    options: BotOptions,
    /// Started when it is first asked, and again once it has ended.
    process: Option<BotProcess>,
    starts: u64,
    /// Whether any of its processes has.
    has_answered: bool,
    /// How many moves the process has been asked for since its last game ended. `None` during its first game.
    asked_since_game_end: Option<u64>,
    /// A signal that has ended a process after a game. Unlike an error of its own, the bot could not report that.
    crash: Option<ExitStatus>,
}

/// What `move - --json` prints, without what a bot may not see.
#[derive(Serialize)]
struct Question {
    #[serde(flatten)]
    state: State,
    #[serde(skip_serializing_if = "Option::is_none")]
    played: Option<u64>,
    blocked: Blocked,
    /// Whether a limit has ended the game.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    stopped: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Blocked {
    Count(u64),
    /// With `--retries`: those that the bot has tried in this position.
    Moves(Vec<Move>),
}

impl Bot {
    /// `None` for the coach, which is given a position instead of a state.
    pub(crate) fn new(command: &BotCommand, options: BotOptions) -> Option<Self> {
        match command {
            BotCommand::Coach(_) => None,
            BotCommand::Random => Some(Self::Random),
            BotCommand::File(_) | BotCommand::Shell(_) => Some(Self::Program(Box::new(Program {
                command: command.clone(),
                options,
                process: None,
                starts: 0,
                has_answered: false,
                asked_since_game_end: None,
                crash: None,
            }))),
        }
    }

    /// One of the state's legal moves.
    pub(crate) fn choose(&mut self, game: &GameReply, stop: &StopFlag) -> Result<Move, NoMove> {
        match self {
            Self::Random => random_move(&game.state).ok_or(NoMove::Stopped),
            Self::Program(program) => program.choose(game, stop).map_err(|failure| program.give_up(failure)),
        }
    }

    /// How many processes it has had.
    pub(crate) fn starts(&self) -> u64 {
        if let Self::Program(program) = self { program.starts } else { 0 }
    }

    /// Whether it has been asked, and has never answered. Then it may not flush its output.
    pub(crate) fn is_mute(&self) -> bool {
        matches!(self, Self::Program(program) if program.starts > 0 && !program.has_answered)
    }

    /// Sends a game's last state, as one that is over even if it was only `stopped`.
    pub(crate) fn end_game(&mut self, game: &GameReply, stopped: bool) {
        let Self::Program(program) = self else { return };
        let mut last = Question { stopped, ..program.question(game) };
        last.state.status = Status::Over;
        last.state.legal.clear();
        if let Some(process) = &mut program.process {
            program.asked_since_game_end = Some(0);
            process.send(&last);
        }
    }
}

/// Ends the input of the bots, and gives them time to exit, for instance to save what they have learnt. Then they are killed.
pub(crate) fn finish(bots: Vec<Bot>, options: BotOptions, stop: &StopFlag, out: &Output) {
    let programs =
        bots.into_iter().filter_map(|bot| if let Bot::Program(program) = bot { Some(program) } else { None });
    let mut programs: Vec<_> = programs.collect();
    programs.iter_mut().filter_map(|program| program.process.as_mut()).for_each(BotProcess::close_input);
    let began = Instant::now();
    let mut wait = |limit: Duration| {
        let is_in_time = || began.elapsed() < if stop.is_set() { LEAST_TIME_TO_EXIT } else { limit };
        let running = |program: &mut Box<Program>| (!program.has_exited(is_in_time)).then(|| program.name());
        BTreeSet::from_iter(programs.iter_mut().filter_map(running))
    };
    let limit = options.timeout().max(LEAST_TIME_TO_EXIT);
    if !wait(LEAST_TIME_TO_EXIT).is_empty() && options.timeout.is_none() && !stop.is_set() {
        out.remark(&format!(
            "waiting for the bot to exit; after {} s it is killed, unless --timeout allows longer",
            limit.as_secs()
        ));
    }
    out.warn(wait(limit).into_iter().map(|command| match stop.is_set() {
        true => format!("the bot {command} was killed, because it did not exit when the run was stopped"),
        false => format!(
            "the bot {command} was killed, because it did not exit within {} s of its input's end; --timeout allows it longer",
            limit.as_secs_f64()
        ),
    }));
    out.warn(BTreeSet::from_iter(programs.iter().filter_map(|program| {
        Some(format!("after a game's end, the bot {} {}", program.name(), Fault::Exited(program.crash?)))
    })));
}

impl Program {
    fn name(&self) -> String {
        Invalid::quote(&self.command.to_string())
    }

    /// Waits for the process, whose input has been closed.
    fn has_exited(&mut self, is_in_time: impl Fn() -> bool) -> bool {
        if let Some(status) = self.process.as_mut().and_then(|process| process.wait_for_exit(is_in_time)) {
            self.crash = status.signal().map(|_| status).or(self.crash);
            self.process = None;
        }
        self.process.is_none()
    }

    fn question(&self, game: &GameReply) -> Question {
        let blocked = if self.options.retries > 0 { Blocked::Moves(Vec::new()) } else { Blocked::Count(0) };
        Question { state: game.state.for_bot(), played: game.counts.played, blocked, stopped: false }
    }

    fn choose(&mut self, game: &GameReply, stop: &StopFlag) -> Result<Move, NoMove> {
        let mut question = self.question(game);
        loop {
            let answer = self.ask(&question, stop)?;
            match (game.state.kind.parse_moves([&answer]).as_deref(), &mut question.blocked) {
                (Ok([step]), _) if game.state.legal.contains(step) => return Ok(*step),
                (Ok([step]), Blocked::Moves(tried)) if tried.len() < self.options.retries.into() => {
                    tried.push(*step)
                }
                (Ok([step]), _) => return Err(Fault::Blocked(*step).into()),
                _ => return Err(Fault::UnknownMove(answer).into()),
            }
            question.played = Some(0);
        }
    }

    fn ask(&mut self, question: &Question, stop: &StopFlag) -> Result<String, NoMove> {
        let process = match &mut self.process {
            Some(process) => process,
            none => {
                self.starts += 1;
                none.insert(
                    BotProcess::start(&self.command)
                        .map_err(|error| Fault::CannotStart(error.to_string()))?,
                )
            }
        };
        self.asked_since_game_end = self.asked_since_game_end.map(|count| count + 1);
        process.send(question);
        let (began, timeout) = (Instant::now(), self.options.timeout());
        let answer = process.read_answer(timeout, stop);
        self.has_answered |= answer.is_ok();
        match answer {
            // A bot may play a single game. It is started again once it has saved what it has learnt.
            Err(NoMove::Fault(Fault::Exited(_) | Fault::ClosedOutput))
                if self.asked_since_game_end == Some(1) =>
            {
                process.close_input();
                if !self.has_exited(|| began.elapsed() < timeout && !stop.is_set()) {
                    return Err(if stop.is_set() { NoMove::Stopped } else { Fault::ClosedOutput.into() });
                }
                self.asked_since_game_end = None;
                self.ask(question, stop)
            }
            answer => answer,
        }
    }

    /// After a fault, ends the process, and adds what may have been the cause.
    fn give_up(&mut self, failure: NoMove) -> NoMove {
        let NoMove::Fault(fault) = failure else { return failure };
        self.process = None;
        NoMove::Fault(match (fault, self.asked_since_game_end.take()) {
            (Fault::Silent(time), _) if !self.has_answered => Fault::NeverAnswered(time),
            (fault @ Fault::Silent(_), _) => fault,
            // An answer to the last state is taken for the next game's first, and shows a move later.
            (fault @ Fault::TooManyLines(_), Some(..=2)) | (fault, Some(1)) => {
                Fault::AfterLastState(Box::new(fault))
            }
            (fault, _) => fault,
        })
    }
}

/// The same game always gets the same moves, on whichever thread it is played.
fn random_move(state: &State) -> Option<Move> {
    /// An odd number that sets the seeds of neighbouring moves far apart.
    const SEED_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
    let game_seed = fastrand::Rng::with_seed(state.seed?.get()).u64(..);
    let move_seed = game_seed.wrapping_add(state.rev.wrapping_mul(SEED_STRIDE));
    fastrand::Rng::with_seed(move_seed).choice(&state.legal).copied()
}
