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
    if !args.games.is_empty() && (args.purge || places_of(&args.games, &games).is_err()) {
        games.extend(client.call(&call::ListDeleted {})?.games.into_iter().map(|game| game.summary));
    }
    let places =
        if args.games.is_empty() { (0..games.len()).collect() } else { places_of(&args.games, &games)? };
    let mut choice = Choice::default();
    for place in places.into_iter().filter(|&place| args.filter.matches(&games[place])) {
        let game = &games[place];
        if place < kept_count {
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
fn places_of(wanted: &[GameRef], games: &[Summary]) -> Result<BTreeSet<usize>, Error> {
    // A name is never all digits, so names and ids can share one table.
    let mut places = HashMap::<String, Vec<usize>>::new();
    for (place, summary) in games.iter().enumerate() {
        for key in [summary.id.to_string(), summary.name.lookup_key()] {
            places.entry(key).or_default().push(place);
        }
    }
    let place_of = |game: &GameRef| {
        let key = if let GameRef::Name(name) = game { name.lookup_key() } else { game.to_string() };
        match (places.get(&key).map_or(&[][..], Vec::as_slice), game) {
            ([], _) => Err(Error::no_such_game(game)),
            ([place], _) | ([place, ..], GameRef::Id(_)) => Ok(*place),
            (several, GameRef::Name(name)) => {
                let ids = several.iter().map(|&place| games[place].id);
                Err(Error::ambiguous_name(name, ids).hint("give the id instead"))
            }
        }
    };
    wanted.iter().map(place_of).collect()
}
