//! `simulate`: bots play many games, without a daemon.

mod game;
mod report;
mod saved_games;
mod statistics;
mod text;
mod workers;

use twenty48_shared::games::{Kind, Opponent, Options, Seed, Setup};
use twenty48_shared::protocol::{Error, ErrorCode};

use self::report::Report;
use self::workers::Ending;
use crate::args::{BotCommand, Simulate};
use crate::bots::StopFlag;
use crate::exit_status::{Exit, Outcome};
use crate::output::Output;

pub(crate) fn run(out: &Output, args: &Simulate) -> Outcome {
    let first = first_game(args)?;
    saved_games::create_folder(args)?;
    let (results, ending) = workers::play_all(&first, args, &StopFlag::on_ctrl_c());
    let report = Report::new(args, &first, &results);
    // A program can use the games so far, but for a person they would bury the error.
    if !matches!(ending, Ending::Failed(_)) || (out.json && !report.games.is_empty()) {
        out.json_or_text(&report, || text::describe(&report, args, out))?;
    }
    match ending {
        Ending::Failed(error) => Err(error.into()),
        Ending::Interrupted => {
            out.remark(&format!("interrupted after {} of {} games", report.games.len(), args.games));
            if report.games.is_empty() && matches!(args.bots[..], [BotCommand::Shell(_), ..]) {
                out.remark("if the bot seems stuck, check that it flushes its output after each move");
            }
            StopFlag::die_of_ctrl_c();
            Err(Error::new(ErrorCode::Failed, "interrupted").into())
        }
        Ending::Complete => Ok(if report.has_failures() { Exit::BotFailed } else { Exit::Done }),
    }
}

fn first_game(args: &Simulate) -> Outcome<Setup> {
    let kind = args.kind.unwrap_or_default();
    let vs = (kind == Kind::Cold).then_some(Opponent::Computer);
    let first = Setup::new(kind, &Options { size: args.size, vs, ..Options::default() }, args.seed)?;
    Seed::try_from(args.seed.get().saturating_add(args.games - 1))
        .map_err(|error| error.at("the last game"))?;
    if first.start().position().is_none() && args.bots.contains(&BotCommand::Coach) {
        let hint = "give a bot of your own with --bot COMMAND, or try --bot random";
        return Err(Error::new(ErrorCode::NoCoach, format!("{kind} has no coach")).hint(hint).into());
    }
    Ok(first)
}
