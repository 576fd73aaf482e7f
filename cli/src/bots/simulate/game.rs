//! One bot plays one game.

use std::time::{Duration, Instant};

use serde::{Serialize, Serializer};
use twenty48_shared::GameName;
use twenty48_shared::coach::Coach;
use twenty48_shared::games::{Game, Move, Seed, Setup, Timeline};
use twenty48_shared::protocol::{Counts, GameId, GameReply, State, Status};

use crate::args::{BotCommand, Simulate};
use crate::bots::{Bot, Fault, NoMove, StopFlag};

/// On a board with more tiles a good player goes on for hours or for ever, so by default a game stops at its win.
const MAX_CELLS_PLAYED_OUT: u8 = 16;
const DEFAULT_MAX_MOVES: u64 = 100_000;

/// The result of one game.
#[derive(Serialize)]
pub(super) struct Played {
    pub(super) seed: Seed,
    pub(super) score: u64,
    pub(super) moves: u64,
    /// 0 in a game without tiles.
    pub(super) top_tile: u64,
    pub(super) won: bool,
    /// Whether a limit has ended it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) stopped: bool,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_text")]
    pub(super) failure: Option<Box<Fault>>,
}

fn as_text<S: Serializer>(fault: &Option<Box<Fault>>, serializer: S) -> Result<S::Ok, S::Error> {
    fault.as_ref().map(ToString::to_string).serialize(serializer)
}

/// How long a bot took for how many moves. A move for which it had to start is left out.
#[derive(Clone, Copy, Default)]
pub(super) struct Thinking {
    pub(super) time: Duration,
    pub(super) moves: u64,
}

pub(super) enum Player {
    Coach(Box<Coach>),
    Bot(Bot),
}

impl Player {
    pub(super) fn new(command: &BotCommand, args: &Simulate) -> Self {
        let coach = || Self::Coach(Box::new(Coach::new(args.coach_options.depth.unwrap_or_default())));
        Bot::new(command, args.bot_options.timeout).map_or_else(coach, Self::Bot)
    }

    pub(super) fn finish(self) {
        if let Self::Bot(bot) = self {
            bot.finish();
        }
    }

    /// `None` if the run was stopped before the game's end. `id` is the game's number in the run.
    pub(super) fn play(
        &mut self,
        setup: Setup,
        id: GameId,
        args: &Simulate,
        stop: &StopFlag,
    ) -> Option<(Played, Thinking, Timeline)> {
        let is_roomy = setup.start().top_tile().is_some()
            && setup
                .options()
                .size
                .is_some_and(|size| size.rows.saturating_mul(size.cols) > MAX_CELLS_PLAYED_OUT);
        let until_won = args.until_won || (is_roomy && args.moves.is_none());
        let (mut timeline, mut thinking, mut failure) = (Timeline::new(setup), Thinking::default(), None);
        let mut told = first_state(&timeline, id);
        let has_ended = |timeline: &Timeline| {
            let (game, moves) = (timeline.now(), timeline.played().len() as u64);
            game.is_over()
                || (until_won && game.has_won())
                || moves >= args.moves.unwrap_or(DEFAULT_MAX_MOVES)
        };
        while !has_ended(&timeline) && failure.is_none() {
            let began = (!matches!(self, Self::Bot(bot) if !bot.is_running())).then(Instant::now);
            match self.choose(timeline.now(), &told, stop) {
                Ok(step) => {
                    if let Some(began) = began {
                        thinking =
                            Thinking { time: thinking.time + began.elapsed(), moves: thinking.moves + 1 };
                    }
                    timeline.play(step);
                    while timeline.now().computers_move().is_some_and(|answer| timeline.play(answer)) {}
                    update_state(&mut told, &timeline);
                }
                Err(NoMove::Fault(fault)) => failure = Some(Box::new(fault)),
                Err(NoMove::Stopped) => return None,
            }
        }
        if let Self::Bot(bot) = self {
            bot.end_game(&told);
        }
        let game = timeline.now();
        let played = Played {
            seed: timeline.setup().seed(),
            score: game.score(),
            moves: timeline.played().len() as u64,
            top_tile: game.top_tile().unwrap_or(0),
            won: game.has_won() && !game.has_computer_won() && failure.is_none(),
            stopped: !game.is_over() && failure.is_none(),
            failure,
        };
        Some((played, thinking, timeline))
    }

    fn choose(&mut self, game: &Game, told: &GameReply, stop: &StopFlag) -> Result<Move, NoMove> {
        match self {
            _ if stop.is_set() => Err(NoMove::Stopped),
            Self::Bot(bot) => bot.choose(told, stop),
            Self::Coach(coach) => game
                .position()
                .and_then(|position| coach.advise(&position))
                .map(|advice| advice.best)
                .ok_or(NoMove::Stopped),
        }
    }
}

/// As the daemon would tell it of an unranked game.
fn first_state(timeline: &Timeline, id: GameId) -> GameReply {
    let (setup, game) = (timeline.setup(), timeline.now());
    let state = State {
        id,
        name: GameName::default_for(setup.kind(), id),
        kind: setup.kind(),
        status: Status::Playing,
        won: false,
        assisted: false,
        rev: 0,
        seed: Some(setup.seed()),
        score: 0,
        moves: 0,
        best: 0,
        legal: game.legal(),
        top_tile: game.top_tile(),
        view: game.view(),
        daily: None,
        race: None,
    };
    GameReply {
        state,
        counts: Counts { played: Some(0), blocked: Some(0), ..Counts::default() },
        warnings: Vec::new(),
    }
}

fn update_state(GameReply { state, counts, .. }: &mut GameReply, timeline: &Timeline) {
    let game = timeline.now();
    state.status = if game.has_won() && !state.won { Status::Won } else { Status::Playing };
    (state.won, state.score, state.moves) = (game.has_won(), game.score(), timeline.played().len());
    (state.rev, state.legal, state.view) = (state.moves as u64, game.legal(), game.view());
    state.top_tile = game.top_tile();
    counts.played = Some(1);
}
