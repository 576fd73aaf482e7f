//! One bot plays one game.

use std::ops::AddAssign;
use std::time::{Duration, Instant};

use serde::{Serialize, Serializer};
use twenty48_shared::coach::Coach;
use twenty48_shared::games::{Game, Move, Seed, Setup, Timeline};
use twenty48_shared::protocol::{Counts, GameId, GameReply, State};

use crate::args::{BotCommand, Simulate};
use crate::bots::{Bot, Fault, NoMove, StopFlag};

/// On a board with more tiles a good player goes on for hours or for ever, so by default a game stops at its win.
const MAX_CELLS_PLAYED_OUT: u8 = 16;
const DEFAULT_MAX_MOVES: u64 = 100_000;

#[derive(Serialize)]
pub(super) struct GameResult {
    pub(super) seed: Seed,
    pub(super) score: u64,
    pub(super) moves: u64,
    /// 0 in a game without tiles.
    pub(super) top_tile: u64,
    pub(super) won: bool,
    /// Whether a limit has ended it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) stopped: bool,
    /// Boxed, because a run keeps every result and few have a fault.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_text")]
    pub(super) failure: Option<Box<Fault>>,
}

fn as_text<S: Serializer>(fault: &Option<Box<Fault>>, serializer: S) -> Result<S::Ok, S::Error> {
    fault.as_ref().map(ToString::to_string).serialize(serializer)
}

/// How long a bot took for how many moves. A move for which it had to start is left out.
#[derive(Clone, Copy, Default)]
pub(super) struct ThinkingTime {
    pub(super) total: Duration,
    pub(super) moves: u64,
}

impl AddAssign for ThinkingTime {
    fn add_assign(&mut self, other: Self) {
        self.total += other.total;
        self.moves += other.moves;
    }
}

pub(super) enum Player {
    Coach(Box<Coach>),
    Bot(Bot),
}

impl Player {
    pub(super) fn new(command: &BotCommand, args: &Simulate) -> Self {
        let coach =
            || Self::Coach(Box::new(Coach::new(command.depth(args.coach_options.depth).unwrap_or_default())));
        Bot::new(command, args.bot_options).map_or_else(coach, Self::Bot)
    }

    pub(super) fn into_bot(self) -> Option<Bot> {
        if let Self::Bot(bot) = self { Some(bot) } else { None }
    }

    fn starts(&self) -> u64 {
        if let Self::Bot(bot) = self { bot.starts() } else { 0 }
    }

    /// `None` if the run was stopped before the game's end. `id` is the game's number in the run.
    pub(super) fn play(
        &mut self,
        setup: Setup,
        id: GameId,
        args: &Simulate,
        stop: &StopFlag,
    ) -> Option<(GameResult, ThinkingTime, Timeline)> {
        let until_won = args.until_won || (args.moves.is_none() && has_large_board(&setup));
        let max_moves = args.moves.unwrap_or(DEFAULT_MAX_MOVES);
        let has_ended = |timeline: &Timeline| {
            let game = timeline.now();
            game.is_over() || (until_won && game.has_won()) || timeline.played().len() as u64 >= max_moves
        };
        let mut timeline = Timeline::new(setup);
        let mut reply = as_reply(&timeline, id, false);
        let mut thinking_time = ThinkingTime::default();
        let mut failure = None;
        while !has_ended(&timeline) && failure.is_none() {
            let starts = self.starts();
            let began = Instant::now();
            match self.choose(timeline.now(), &reply, stop) {
                Ok(step) => {
                    if self.starts() == starts {
                        thinking_time += ThinkingTime { total: began.elapsed(), moves: 1 };
                    }
                    timeline.play(step);
                    while timeline.now().computers_move().is_some_and(|answer| timeline.play(answer)) {}
                    reply = as_reply(&timeline, id, reply.state.won);
                }
                Err(NoMove::Fault(fault)) => failure = Some(Box::new(fault)),
                Err(NoMove::Stopped) => return None,
            }
        }
        if let Self::Bot(bot) = self {
            bot.end_game(&reply, !timeline.now().is_over());
        }
        let game = timeline.now();
        let result = GameResult {
            seed: timeline.setup().seed(),
            score: game.score(),
            moves: timeline.played().len() as u64,
            top_tile: game.top_tile().unwrap_or(0),
            won: game.has_won() && !game.has_computer_won() && failure.is_none(),
            stopped: !game.is_over() && failure.is_none(),
            failure,
        };
        Some((result, thinking_time, timeline))
    }

    fn choose(&mut self, game: &Game, reply: &GameReply, stop: &StopFlag) -> Result<Move, NoMove> {
        match self {
            _ if stop.is_set() => Err(NoMove::Stopped),
            Self::Bot(bot) => bot.choose(reply, stop),
            Self::Coach(coach) => game
                .position()
                .and_then(|position| coach.advise(&position))
                .map(|advice| advice.best)
                .ok_or(NoMove::Stopped),
        }
    }
}

fn has_large_board(setup: &Setup) -> bool {
    let has_tiles = setup.start().top_tile().is_some();
    let cells = setup.options().size.map_or(0, |size| size.rows.saturating_mul(size.cols));
    has_tiles && cells > MAX_CELLS_PLAYED_OUT
}

/// What the daemon would answer in an unranked game. `was_won` is about the position before the last move.
fn as_reply(timeline: &Timeline, id: GameId, was_won: bool) -> GameReply {
    let moves = timeline.played().len();
    let state = State::unstored(id, timeline.setup(), timeline.now(), moves, was_won);
    let counts = Counts { played: Some(u64::from(moves > 0)), blocked: Some(0), ..Counts::default() };
    GameReply { state, counts, warnings: Vec::new() }
}
