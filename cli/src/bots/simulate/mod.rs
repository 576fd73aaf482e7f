//! `simulate`: bots play many games, without a daemon.

mod game;
mod report;
mod saved_games;
mod statistics;
mod text;
mod workers;

use nix::sys::signal::Signal;
use twenty48_shared::Invalid;
use twenty48_shared::games::{Kind, Opponent, Seed, Setup};
use twenty48_shared::protocol::{Error, ErrorCode};

use self::report::Report;
use self::workers::{Ending, Results};
use super::bot::{self, Bot};
use super::stop_flag::StopFlag;
use crate::args::{BotCommand, Simulate};
use crate::exit_status::{Exit, Outcome};
use crate::output::Output;

pub(crate) fn run(out: &Output, mut args: Simulate) -> Outcome {
    let first = first_game(&mut args)?;
    out.warn(first.warnings().to_vec());
    saved_games::create_folder(&args)?;
    let stop = StopFlag::on(&[Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP]);
    let (results, ending) = workers::play_all(&first, &args, &stop);
    // The report comes first, because whoever has stopped the run may not wait for the bots.
    let outcome = conclude(out, &args, &first, &results, ending);
    bot::finish(results.players, args.bot_options, &stop, out);
    stop.die_of_signal();
    outcome
}

fn conclude(out: &Output, args: &Simulate, first: &Setup, results: &Results, ending: Ending) -> Outcome {
    let report = Report::new(args, first, results);
    // A program can use the games so far, but for a person they would bury the error.
    if !matches!(ending, Ending::Failed(_)) || (out.json && !report.games.is_empty()) {
        out.json_or_text(&report, || text::describe(&report, args, out))?;
    }
    match ending {
        Ending::Failed(error) => Err(error.into()),
        Ending::Interrupted => {
            out.warn([format!("interrupted after {} of {} games", report.games.len(), args.games)]);
            if results.bots.iter().any(|bot| bot.games.is_empty()) && results.players.iter().any(Bot::is_mute)
            {
                out.remark("the bot has not answered yet; check that it flushes its output after each move");
            }
            Err(Error::new(ErrorCode::Failed, "interrupted").into())
        }
        Ending::Complete => Ok(if report.has_failures() { Exit::BotFailed } else { Exit::Done }),
    }
}

fn first_game(args: &mut Simulate) -> Outcome<Setup> {
    let options = &mut args.game_options;
    if options.kind == Some(Kind::Cold) && *options.vs.get_or_insert(Opponent::Computer) != Opponent::Computer
    {
        return Err(Invalid::new("in simulate, the computer plays player 2").hint("leave out --vs").into());
    }
    let first = options.setup(args.seed)?;
    Seed::try_from(args.seed.get().saturating_add(args.games - 1))
        .map_err(|error| error.at("the last game"))?;
    if first.start().position().is_none() && args.bots.iter().any(|bot| matches!(bot, BotCommand::Coach(_))) {
        let hint = "give a bot of your own with --bot COMMAND, or try --bot random";
        return Err(Error::new(ErrorCode::NoCoach, format!("{} has no coach", first.kind()))
            .hint(hint)
            .into());
    }
    Ok(first)
}
