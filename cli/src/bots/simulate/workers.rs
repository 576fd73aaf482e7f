//! The threads that play. Each has one process of each bot, and takes the next game that nobody has taken.
//!
//! All bots play a seed before any plays the next, so that a run that is cut short can still compare them.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use twenty48_shared::Invalid;
use twenty48_shared::games::{Seed, Setup};
use twenty48_shared::protocol::{Error, ErrorCode, GameId, Progress};

use super::game::{GameResult, Player, ThinkingTime};
use super::saved_games;
use crate::args::Simulate;
use crate::bots::{Bot, Fault, StopFlag};
use crate::output::ProgressLine;

/// A bot that loses so many first games by a fault is broken, and not worth waiting for.
const FIRST_GAMES: u64 = 3;
const PROGRESS_EVERY: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct BotResults {
    /// In the order of their seeds, once the run has ended.
    pub(super) games: Vec<GameResult>,
    pub(super) thinking_time: ThinkingTime,
    failed_first_games: u64,
}

pub(super) struct Results {
    pub(super) bots: Vec<BotResults>,
    pub(super) time: Duration,
    pub(super) threads: u64,
    /// Their processes are still running.
    pub(super) players: Vec<Bot>,
}

pub(super) enum Ending {
    Complete,
    Interrupted,
    Failed(Error),
}

struct Run<'a> {
    first: &'a Setup,
    args: &'a Simulate,
    stop: &'a StopFlag,
    /// Counts through the bots within each seed.
    next_task: AtomicU64,
    results: Mutex<Vec<BotResults>>,
}

pub(super) fn play_all(first: &Setup, args: &Simulate, stop: &StopFlag) -> (Results, Ending) {
    let total = args.games.saturating_mul(args.bots.len() as u64);
    let cores = || std::thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
    let threads = args.jobs.unwrap_or_else(cores).min(total);
    let results = Mutex::new(args.bots.iter().map(|_| BotResults::default()).collect());
    let run = &Run { first, args, stop, next_task: AtomicU64::new(0), results };
    let began = Instant::now();
    let mut players = Vec::new();
    let mut first_error = None;
    let mut progress_line = ProgressLine::new("Simulating");
    std::thread::scope(|scope| {
        let (sender, outcomes) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, threads as usize) {
            let workers_sender = sender.clone();
            let work = move || drop(workers_sender.send(run.work()));
            if let Err(cause) = std::thread::Builder::new().spawn_scoped(scope, work) {
                let error = Error::no_thread(&cause);
                let _ = sender.send((Vec::new(), Err(error.hint("use fewer --jobs"))));
            }
        }
        loop {
            match outcomes.recv_timeout(PROGRESS_EVERY) {
                Ok((bots, outcome)) => {
                    players.extend(bots);
                    if let Err(error) = outcome {
                        first_error.get_or_insert(error);
                        stop.set();
                    }
                }
                Err(RecvTimeoutError::Timeout) => {
                    progress_line.show(Progress { done: run.games_played(), total })
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
    });
    let ending = if run.games_played() == total { Ending::Complete } else { Ending::Interrupted };
    let mut bots = std::mem::take(&mut *run.results());
    bots.iter_mut().for_each(|bot| bot.games.sort_unstable_by_key(|game| game.seed));
    (Results { bots, time: began.elapsed(), threads, players }, first_error.map_or(ending, Ending::Failed))
}

impl Run<'_> {
    fn work(&self) -> (Vec<Bot>, Result<(), Error>) {
        let mut players: Vec<_> =
            self.args.bots.iter().map(|command| Player::new(command, self.args)).collect();
        let outcome = self.play_games(&mut players);
        (players.into_iter().filter_map(Player::into_bot).collect(), outcome)
    }

    fn play_games(&self, players: &mut [Player]) -> Result<(), Error> {
        let bot_count = players.len() as u64;
        loop {
            let task = self.next_task.fetch_add(1, Ordering::Relaxed);
            let number = task / bot_count;
            let bot = (task % bot_count) as usize;
            if number >= self.args.games {
                return Ok(());
            }
            let seed = Seed::from_bits(self.args.seed.get() + number);
            let setup = Setup::new(self.first.kind(), self.first.options(), seed)?;
            let id = GameId::try_from(number + 1)?;
            let Some((game, thinking_time, timeline)) = players[bot].play(setup, id, self.args, self.stop)
            else {
                return Ok(());
            };
            if let Some(fault @ Fault::CannotStart(_)) = game.failure.as_deref() {
                return Err(self.broken_bot_error(bot, &fault.to_string(), fault));
            }
            let saved = saved_games::save(self.args, bot, timeline);
            self.record(bot, number, game, thinking_time)?;
            saved?;
        }
    }

    /// Fails if the bot is too broken to go on.
    fn record(
        &self,
        bot: usize,
        number: u64,
        game: GameResult,
        thinking_time: ThinkingTime,
    ) -> Result<(), Error> {
        let seed = game.seed;
        let fault = game.failure.clone();
        let results = &mut self.results()[bot];
        results.games.push(game);
        results.thinking_time += thinking_time;
        if let Some(fault) = fault
            && number < FIRST_GAMES
        {
            results.failed_first_games += 1;
            if results.failed_first_games == FIRST_GAMES {
                let what_it_did = format!("failed its first three games; on seed {seed} it {fault}");
                return Err(self.broken_bot_error(bot, &what_it_did, &fault));
            }
        }
        Ok(())
    }

    fn broken_bot_error(&self, bot: usize, what_it_did: &str, fault: &Fault) -> Error {
        let command = Invalid::quote(&self.args.bots[bot].to_string());
        Error::new(ErrorCode::Failed, format!("the bot {command} {what_it_did}")).hint(fault.hint())
    }

    fn games_played(&self) -> u64 {
        self.results().iter().map(|bot| bot.games.len() as u64).sum()
    }

    fn results(&self) -> MutexGuard<'_, Vec<BotResults>> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
