//! Which games the names and filters of `delete` stand for. One list of all games answers for any number of names.

use std::collections::{BTreeSet, HashMap};

use twenty48_shared::protocol::{Error, ErrorCode, GameId, GameRef, Status, Summary, call};

use crate::args::Delete;
use crate::client::Client;
use crate::context::Context;

#[derive(Default)]
pub(super) struct Choice {
    pub(super) not_in_trash: Vec<GameId>,
    /// How many of those are not over.
    pub(super) unfinished: usize,
    /// Only `--purge` takes these, and only by name or id.
    pub(super) in_trash: Vec<GameId>,
}

pub(super) fn choose(cx: &Context, client: &mut Client, args: &Delete) -> Result<Choice, Error> {
    let mut games = cx.list_games(true)?;
    let kept_count = games.len();
    if !args.games.is_empty() && (args.purge || indices_of(&args.games, &games).is_err()) {
        games.extend(client.call(&call::ListDeleted {})?.games.into_iter().map(|game| game.summary));
    }
    let indices =
        if args.games.is_empty() { (0..games.len()).collect() } else { indices_of(&args.games, &games)? };
    let mut choice = Choice::default();
    for index in indices.into_iter().filter(|&index| args.filter.matches(&games[index])) {
        let game = &games[index];
        if index < kept_count {
            choice.not_in_trash.push(game.id);
            choice.unfinished += usize::from(game.status != Status::Over);
        } else if args.scores || !args.purge {
            let error = Error::new(ErrorCode::NoSuchGame, format!("{} is in the trash already", game.name));
            return Err(
                error.hint(format!("to delete it with its scores, first run: 2048 restore {}", game.id))
            );
        } else {
            choice.in_trash.push(game.id);
        }
    }
    choice.not_in_trash.sort_unstable();
    Ok(choice)
}

/// Fails unless each is exactly one of `games`.
fn indices_of(wanted: &[GameRef], games: &[Summary]) -> Result<BTreeSet<usize>, Error> {
    // A name is never all digits, so names and ids can share one table.
    let mut indices = HashMap::<String, Vec<usize>>::new();
    for (index, summary) in games.iter().enumerate() {
        for key in [summary.id.to_string(), summary.name.lookup_key()] {
            indices.entry(key).or_default().push(index);
        }
    }
    let index_of = |game: &GameRef| {
        let key = if let GameRef::Name(name) = game { name.lookup_key() } else { game.to_string() };
        match (indices.get(&key).map_or(&[][..], Vec::as_slice), game) {
            ([], _) => Err(Error::no_such_game(game)),
            ([index], _) | ([index, ..], GameRef::Id(_)) => Ok(*index),
            (several, GameRef::Name(name)) => {
                let ids = several.iter().map(|&index| games[index].id);
                Err(Error::ambiguous_name(name, ids).hint("give the id instead"))
            }
        }
    };
    wanted.iter().map(index_of).collect()
}
