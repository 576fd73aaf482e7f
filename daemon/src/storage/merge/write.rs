//! Copying the journals of a merge into our folder, under ids and names that are free here.

use std::collections::{HashMap, HashSet};
use std::fs;

use twenty48_shared::games::Seed;
use twenty48_shared::protocol::{Error, GameId, Summary};
use twenty48_shared::{GameName, files};

use super::game_copy::GameCopy;
use super::plan::{Decision, MergePlan, changed_meanwhile};
use crate::dates;
use crate::progress::ProgressReporter;
use crate::storage::data_folder::Storage;
use crate::storage::file_stamp::Stamp;
use crate::storage::pending::PendingWork;
use crate::storage::record::{Record, RivalLink};
use crate::unique_names::make_unique;

/// A higher id is not kept, so that one odd file cannot use up all ids.
const HIGHEST_KEPT_ID: u64 = u32::MAX as u64;

#[derive(Default)]
pub(crate) struct WrittenGames {
    pub(crate) names: Vec<(GameId, GameName)>,
    /// The other folder's current game, if it is among them.
    pub(crate) current: Option<GameId>,
    /// Those whose score has yet to be recorded.
    pub(crate) unrecorded: Vec<GameId>,
    pub(crate) warnings: Vec<String>,
}

struct Incoming<'a> {
    copy: &'a GameCopy,
    id: GameId,
    name: GameName,
    /// The name that the user gave it, which `name` may have had to give up.
    chosen_name: Option<&'a GameName>,
}

pub(crate) fn write_games(
    storage: &Storage,
    plan: &MergePlan,
    our_games: &[Summary],
    progress: &ProgressReporter,
) -> Result<WrittenGames, Error> {
    let (mut games, mut written) = (assign_ids(storage, plan)?, WrittenGames::default());
    let replaced: HashSet<_> = plan.replaced_ids().into_iter().collect();
    let staying = our_games.iter().filter(|game| !replaced.contains(&game.id));
    // The first to ask for a name gets it, and no game of ours may lose its own.
    let our_names: HashMap<_, _> = our_games.iter().map(|game| (game.id, &game.name)).collect();
    games.sort_by_key(|game| our_names.get(&game.id) != Some(&&game.name));
    make_unique(games.iter_mut().map(|game| &mut game.name).collect(), staying.map(|game| &game.name));
    storage.retire_ids(games.iter().map(|game| game.id), games.iter().map(|game| &game.name))?;
    let ids = ids_by_start(our_games, &games);
    if !games.is_empty() {
        storage.games.create_folder()?;
    }
    for (done, game) in (0..).zip(&games) {
        progress.set(done, games.len() as u64);
        if plan.unrecorded.contains(&game.copy.id) {
            storage.pending.add(PendingWork::Score(game.id))?;
            written.unrecorded.push(game.id);
        }
        let (bytes, path) = (journal_bytes(game, &ids)?, storage.games.path(game.id));
        files::replace(&path, &bytes).map_err(|error| Error::storage("write", &path, &error))?;
        if let Some(chosen) = game.chosen_name.filter(|&chosen| *chosen != game.name) {
            written
                .warnings
                .push(format!("a game here is named {chosen}, so the imported one is {}", game.name));
        }
        written.names.push((game.id, game.name.clone()));
    }
    written.current = games.iter().find(|game| Some(game.copy.id) == plan.current).map(|game| game.id);
    Ok(written)
}

/// A new game keeps its id if no game here has ever had that or a higher one.
fn assign_ids<'a>(storage: &Storage, plan: &'a MergePlan) -> Result<Vec<Incoming<'a>>, Error> {
    let (mut games, mut lowest_free) = (Vec::new(), 0);
    for (copy, decision) in &plan.games {
        let (id, name_giver) = match decision {
            Decision::Skip { .. } | Decision::LeaveDeleted => continue,
            Decision::Replace(ours) => {
                let has_passed_name_on = copy.was_renamed && !copy.name_is_chosen;
                (ours.id, if ours.name_is_chosen && !has_passed_name_on { ours } else { copy })
            }
            Decision::Add { .. } => {
                let own = if copy.id.get() <= HIGHEST_KEPT_ID { copy.id.get() } else { 0 };
                let id = storage.free_id_from(lowest_free.max(own))?;
                lowest_free = id.get() + 1;
                (id, copy)
            }
        };
        let chosen_name = name_giver.name_is_chosen.then_some(&name_giver.name);
        let name = chosen_name.cloned().unwrap_or_else(|| GameName::default_for(copy.identity.kind, id));
        games.push(Incoming { copy, id, name, chosen_name });
    }
    Ok(games)
}

/// A race finds its rival by these, because a merge may give that game another id.
type IdsByStart = HashMap<(u64, Seed), GameId>;

fn ids_by_start(ours: &[Summary], incoming: &[Incoming]) -> IdsByStart {
    let ours = ours.iter().map(|game| ((game.started_ms, game.seed), game.id));
    // A race that began in the same millisecond as its rival comes after it, and must not take its place.
    let incoming = incoming.iter().rev().map(|game| (&game.copy.identity, game.id));
    ours.chain(incoming.map(|(identity, id)| ((identity.started_ms, identity.seed), id))).collect()
}

/// The readable part of the other journal, with records for a new name and for the new id of a rival.
fn journal_bytes(
    Incoming { copy, id, name, chosen_name }: &Incoming,
    ids: &IdsByStart,
) -> Result<Vec<u8>, Error> {
    let mut bytes = fs::read(&copy.path).map_err(|error| Error::storage("read", &copy.path, &error))?;
    if Stamp::of_path(&copy.path).ok() != Some(copy.file.stamp) {
        return Err(changed_meanwhile(&copy.path.to_string_lossy()));
    }
    bytes.truncate(copy.file.length as usize);
    if !bytes.ends_with(b"\n") {
        bytes.push(b'\n');
    }
    let is_name_stored = copy.name_is_chosen || copy.was_renamed;
    let name_in_file =
        if is_name_stored { copy.name.clone() } else { GameName::default_for(copy.identity.kind, *id) };
    let rename = if chosen_name.is_some() { Record::Rename } else { Record::Release };
    let moved_rival = |link: RivalLink| {
        ids.get(&(link.started_ms, copy.identity.seed)).copied().filter(|&rival| rival != link.id)
    };
    let records = [
        copy.rival.and_then(moved_rival).map(Record::Rival),
        // Its line has been merged with the others.
        copy.unfinished_score.is_some().then_some(Record::Scored),
        (*name != name_in_file).then(|| rename(name.clone())),
    ];
    let mut checksum = copy.file.checksum;
    records.iter().flatten().for_each(|record| checksum.encode(dates::now_ms(), record, &mut bytes));
    Ok(bytes)
}
