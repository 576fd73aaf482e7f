//! `delete` and `restore`.

use std::io::{self, IsTerminal};

use twenty48_shared::Invalid;
use twenty48_shared::protocol::{ChangedGames, Error, ErrorCode, GameRef, Restored, TRASH_DAYS, call};

use super::game_choice::{Choice, choose};
use super::list::NO_MATCH;
use crate::args::Delete;
use crate::client::Client;
use crate::context::{Context, progress_line};
use crate::draw::phrases::{changed_games, counted};
use crate::exit_status::{Exit, Outcome};

pub(super) fn run(cx: &Context, args: &Delete) -> Outcome {
    let only_game = match &args.games[..] {
        [] if args.filter.is_empty() => {
            let hint = "name them, or choose them with a filter such as --ended or --match 'bot-*'";
            return Err(Invalid::new("delete needs to know which games").hint(hint).into());
        }
        [game] if args.filter.is_empty() => Some(game),
        _ => None,
    };
    let client = &mut cx.connect()?;
    let deleted = match only_game {
        Some(game) if !args.scores => delete_one(cx, client, game, args)?,
        _ => delete_chosen(cx, client, args)?,
    };
    let text = || match deleted.games.is_empty() {
        true => NO_MATCH.into(),
        false => format!("Deleted {}{}\n", changed_games(&deleted), for_good(args)),
    };
    match only_game.and(deleted.games.first()) {
        Some(game) => cx.out.json_or_text(game, text)?,
        None => cx.out.json_or_text(&deleted, text)?,
    }
    if !args.purge && !deleted.games.is_empty() && io::stderr().is_terminal() {
        cx.out.remark(&format!("the trash keeps games for {TRASH_DAYS} days; undo this with: 2048 restore"));
    }
    Ok(Exit::Done)
}

/// This needs no list of all games.
fn delete_one(
    cx: &Context,
    client: &mut Client,
    game: &GameRef,
    args: &Delete,
) -> Result<ChangedGames, Error> {
    let delete = |client: &mut Client, game, yes| match args.purge {
        true => client.call(&call::Purge { game: Some(game), yes, deleted: false }),
        false => client.call(&call::Delete { game: Some(game), yes }),
    };
    let deleted = match delete(client, game.clone(), args.yes) {
        Err(error) if error.code == ErrorCode::Unfinished && cx.can_ask() => {
            // By id, in case the name passes to another game while the question is open.
            let state = client.call(&call::Show { game: Some(game.clone()), existing: true })?.state;
            confirm(
                cx,
                &format!(
                    "{} is not finished, with {} points. Delete it{}?",
                    state.name,
                    state.score,
                    for_good(args)
                ),
            )?;
            delete(client, state.id.into(), true)
        }
        other => other,
    }?;
    Ok(ChangedGames { games: vec![deleted], scores: 0 })
}

fn delete_chosen(cx: &Context, client: &mut Client, args: &Delete) -> Result<ChangedGames, Error> {
    let choice = choose(cx, client, args)?;
    let is_confirmed = args.yes || ask_if_needed(cx, &choice, args)?;
    let call = call::DeleteMany {
        games: choice.not_in_trash,
        yes: is_confirmed,
        scores: args.scores,
        purge: args.purge,
    };
    let mut deleted = client.call_with_progress(&call, progress_line("Deleting"))?;
    for id in choice.in_trash {
        deleted.games.push(client.call(&call::Purge { game: Some(id.into()), yes: true, deleted: true })?);
    }
    Ok(deleted)
}

/// Returns whether the user has said yes. A script needs `--yes` for unfinished games, and to purge by a filter.
fn ask_if_needed(cx: &Context, choice: &Choice, args: &Delete) -> Result<bool, Error> {
    let count = choice.not_in_trash.len() + choice.in_trash.len();
    let scores = if args.scores { " with their highscore lines and results" } else { "" };
    let unfinished =
        if choice.unfinished > 0 { format!(" ({} not finished)", choice.unfinished) } else { String::new() };
    let what = format!("{}{unfinished}{scores}{}", counted(count as u64, "game"), for_good(args));
    let needs_yes = choice.unfinished > 0 || (args.purge && !args.filter.is_empty() && count > 0);
    if cx.can_ask() && (count > 1 || needs_yes) {
        return confirm(cx, &format!("Delete {what}?")).map(|()| true);
    }
    if needs_yes {
        return Err(Error::new(ErrorCode::Unfinished, format!("this would delete {what}"))
            .hint("add --yes to go ahead"));
    }
    Ok(false)
}

fn for_good(args: &Delete) -> &'static str {
    if args.purge { " for good" } else { "" }
}

fn confirm(cx: &Context, question: &str) -> Result<(), Error> {
    if cx.ask(question) { Ok(()) } else { Err(Error::new(ErrorCode::Failed, "nothing was deleted")) }
}

pub(super) fn restore(cx: &Context, game: Option<GameRef>) -> Outcome {
    let Restored { all, game } = cx.call(&call::Restore { game })?;
    cx.out.warn(game.warnings);
    let text = || format!("Restored {}\n", changed_games(&all));
    if all.games.len() == 1 {
        cx.out.json_or_text(&game.state, text)?
    } else {
        cx.out.json_or_text(&all, text)?
    }
    Ok(Exit::Done)
}
