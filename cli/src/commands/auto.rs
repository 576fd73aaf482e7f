//! `auto`.

use std::time::{Duration, Instant};

use nix::sys::signal::Signal;
use twenty48_shared::Invalid;
use twenty48_shared::protocol::{Counts, Error, ErrorCode, GameRef, GameReply, Progress, Status, call};

use crate::args::Auto;
use crate::bots::{self, Bot, NoMove, StopFlag};
use crate::client::Client;
use crate::context::Context;
use crate::exit_status::{Exit, Outcome};
use crate::output::ProgressLine;

/// Ctrl-C ends the play, and the game is still printed.
pub(super) fn run(cx: &Context, args: &Auto) -> Outcome {
    let mut client = cx.connect()?;
    let before = client.call(&call::Show { game: cx.game.clone(), existing: false })?;
    cx.out.warn(before.warnings.clone());
    let stop = StopFlag::on(&[Signal::SIGINT]);
    let reply = match Bot::new(&args.bot, args.bot_options) {
        None => let_coach_play(cx, &mut client, before.state.id.into(), args, &stop)?,
        Some(mut bot) => {
            // The daemon knows the player by this connection, so no other can take its moves.
            let reply = let_bot_play(cx, &mut client.without_retries(), before, &mut bot, args, &stop);
            bots::finish(vec![bot], args.bot_options, &stop, &cx.out);
            reply?
        }
    };
    if reply.counts.played == Some(0) { cx.print_unless_over(reply) } else { cx.print(reply, Exit::Done) }
}

fn let_coach_play(
    cx: &Context,
    client: &mut Client,
    game: GameRef,
    args: &Auto,
    stop: &StopFlag,
) -> Result<GameReply, Error> {
    let game = Some(game);
    let mut progress_line = ProgressLine::new("Playing");
    let call = call::Auto {
        game: game.clone(),
        moves: args.moves,
        depth: args.bot.depth(args.coach_options.depth),
        delay_ms: args.delay,
        progress: true,
    };
    client.call_with_progress(&call, move |progress| {
        progress_line.show(progress);
        if stop.is_set() {
            let _ = cx.call(&call::Interrupt { game: game.clone() });
        }
    })
}

fn let_bot_play(
    cx: &Context,
    client: &mut Client,
    mut game: GameReply,
    bot: &mut Bot,
    args: &Auto,
    stop: &StopFlag,
) -> Result<GameReply, Error> {
    let mut progress_line = ProgressLine::new("Playing");
    let mut played = 0;
    let mut not_before = Instant::now();
    game.counts = Counts { played: Some(0), blocked: Some(0), ..Counts::default() };
    while game.state.status != Status::Over && args.moves.is_none_or(|limit| played < limit) && !stop.is_set()
    {
        let step = match bot.choose(&game, stop) {
            Ok(step) => step,
            Err(NoMove::Stopped) => break,
            Err(NoMove::Fault(fault)) => {
                let command = Invalid::quote(&args.bot.to_string());
                let message = format!(
                    "the bot {command} {fault}; {} stays at move {}",
                    game.state.name, game.state.moves
                );
                return Err(Error::new(ErrorCode::Failed, message).hint(fault.hint()));
            }
        };
        // The game becomes assisted only now, so that a mistyped command costs it nothing.
        if played == 0 {
            let started = client.call(&call::AutoStart { game: Some(game.state.id.into()) })?;
            if started.state.rev != game.state.rev || started.state.status == Status::Over {
                game = started;
                continue;
            }
        }
        sleep_until(not_before, stop);
        not_before = Instant::now() + Duration::from_millis(args.delay.into());
        game = client.call(&call::AutoMove { step: Some(step) })?;
        cx.out.warn(std::mem::take(&mut game.warnings));
        if game.counts.played != Some(1) {
            break;
        }
        played += 1;
        progress_line.show(Progress { done: played, total: args.moves.unwrap_or(0) });
    }
    bot.end_game(&game, game.state.status != Status::Over);
    Ok(GameReply {
        counts: Counts { played: Some(played), ..Counts::default() },
        warnings: Vec::new(),
        ..game
    })
}

fn sleep_until(time: Instant, stop: &StopFlag) {
    const LONGEST_SLEEP: Duration = Duration::from_millis(50);
    while let Some(left) = time.checked_duration_since(Instant::now()).filter(|_| !stop.is_set()) {
        std::thread::sleep(left.min(LONGEST_SLEEP));
    }
}
