//! Which games may have a name. It spares a request that names its game a look at every journal.

use std::collections::BTreeSet;

use twenty48_shared::GameName;
use twenty48_shared::protocol::{GameId, Summary};

use crate::storage::Stamp;

/// The names of some games, as hashes. Default names are left out, because they tell their id.
#[derive(Default)]
pub(super) struct NameHashes(BTreeSet<(u32, GameId)>);

impl NameHashes {
    pub(super) fn of(games: &[Summary]) -> Self {
        Self(games.iter().filter_map(|game| entry(&game.name, game.id)).collect())
    }
}

/// It holds only hashes and forgets no old name, so each answer must be checked against the game itself.
#[derive(Default)]
pub(super) struct NameIndex {
    scanned: NameHashes,
    /// Names that this daemon has given, which a scan that ran at the time may have missed.
    given: NameHashes,
    /// Of the folder of games, as we last saw or left it.
    folder_stamp: Option<Stamp>,
    /// While we change the folder ourselves, a new stamp means nothing.
    is_changing: bool,
    /// How often somebody else has been seen to change the folder, and that count at the start of the last scan.
    outside_changes: u64,
    scanned_at: Option<u64>,
}

impl NameIndex {
    /// Takes the folder's present stamp. Returns the number to give to [`NameIndex::set_scanned`].
    pub(super) fn observe(&mut self, stamp: Option<Stamp>) -> u64 {
        if !self.is_changing && std::mem::replace(&mut self.folder_stamp, stamp) != stamp {
            self.outside_changes += 1;
        }
        self.outside_changes
    }

    pub(super) fn is_up_to_date(&self) -> bool {
        self.scanned_at == Some(self.outside_changes)
    }

    pub(super) fn set_scanned(&mut self, names: NameHashes, observed_before_scan: u64) {
        (self.scanned, self.scanned_at) = (names, Some(observed_before_scan));
    }

    pub(super) fn begin_own_change(&mut self, stamp: Option<Stamp>) {
        self.observe(stamp);
        self.is_changing = true;
    }

    pub(super) fn end_own_change(&mut self, stamp: Option<Stamp>) {
        (self.folder_stamp, self.is_changing) = (stamp, false);
    }

    pub(super) fn add(&mut self, name: &GameName, id: GameId) {
        self.given.0.extend(entry(name, id));
    }

    pub(super) fn candidates(&self, name: &GameName) -> BTreeSet<GameId> {
        let Ok(lowest) = GameId::try_from(0) else { return BTreeSet::new() };
        let hash = hash(name);
        let listed = [&self.scanned, &self.given]
            .into_iter()
            .flat_map(|names| names.0.range((hash, lowest)..).take_while(|entry| entry.0 == hash));
        let by_default = name.lookup_key().parse().ok().and_then(|name: GameName| name.default_of());
        listed.map(|entry| entry.1).chain(by_default).collect()
    }
}

fn entry(name: &GameName, id: GameId) -> Option<(u32, GameId)> {
    (name.default_of() != Some(id)).then(|| (hash(name), id))
}

fn hash(name: &GameName) -> u32 {
    crc32fast::hash(name.lookup_key().as_bytes())
}
