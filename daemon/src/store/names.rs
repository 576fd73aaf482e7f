//! Which game has a name, and which names and ids are free. A name that is taken becomes `lunch-2`, `lunch-3` and so on.

use std::collections::HashSet;

use twenty48_shared::protocol::{Error, ErrorCode, GameId, GameRef};
use twenty48_shared::{GameName, Invalid};

use super::change::{Change, Halt, Transition};
use super::contents::{Busy, Store};
use crate::disk::{DataFolder, is_taken};
use crate::journal::NewGame;

/// Leaves room for the number within a name's 64 characters.
const STEM_CHARACTERS: usize = 56;

impl Store {
    /// Fails unless exactly one game has the name.
    pub(super) fn id_of(&mut self, name: &GameName) -> Result<GameId, Halt> {
        let mut ids = self.games_named(name)?;
        if ids.len() != 1 {
            self.rescan()?;
            // Stored names may differ only in what cannot be seen. The one that is spelt as asked wins.
            let is_exact = |id: &GameId| self.catalog.entries[id].result.summary.name == *name;
            if ids.iter().any(is_exact) {
                ids.retain(is_exact);
            }
        }
        match ids[..] {
            [only] => Ok(only),
            [.., last] => Err(Error::ambiguous_name(name, ids.into_iter())
                .hint(format!("give the id instead, or tell them apart with: 2048 rename {last} NAME"))
                .into()),
            // A default name tells its id, and opening that game tells what is wrong with its file.
            [] => match name
                .default_of()
                .filter(|id| !self.catalog.entries.contains_key(id))
                .map(|id| self.open(id).map(drop))
            {
                Some(Err(Halt::Failed(error))) if error.code != ErrorCode::NoSuchGame => Err(error.into()),
                Some(Err(halt @ (Halt::Load(_) | Halt::Wait))) => Err(halt),
                _ => {
                    let missing = || Error::no_such_game(&GameRef::Name(name.clone()));
                    Err(self.catalog.unreadable().cloned().unwrap_or_else(missing).into())
                }
            },
        }
    }

    fn games_named(&mut self, name: &GameName) -> Result<Vec<GameId>, Halt> {
        self.complete_catalog()?;
        let games = self.catalog.entries.values().map(|entry| &entry.result.summary);
        Ok(games.filter(|game| game.name.looks_like(name)).map(|game| game.id).collect())
    }

    /// The names that games have, and those that they are about to get.
    pub(super) fn taken_names(&self) -> impl Iterator<Item = (GameId, &GameName)> {
        let stored =
            self.catalog.entries.values().map(|entry| (entry.result.summary.id, &entry.result.summary.name));
        stored.chain(self.coming_names())
    }

    fn coming_names(&self) -> impl Iterator<Item = (GameId, &GameName)> {
        self.busy.iter().filter_map(|(&id, busy)| match busy {
            Busy::Writing { new_name } => Some((id, new_name.as_ref()?)),
            Busy::Loading => None,
        })
    }

    fn other_owner(&self, name: &GameName, owner: Option<GameId>) -> Option<GameId> {
        self.taken_names().find(|&(id, taken)| Some(id) != owner && taken.looks_like(name)).map(|(id, _)| id)
    }

    /// Fails if the name may not be given, or if a game other than `owner` has it.
    pub(crate) fn check_name(&mut self, name: &GameName, owner: Option<GameId>) -> Result<(), Halt> {
        name.check_new()?;
        self.complete_catalog()?;
        let Some(id) = self.other_owner(name, owner) else { return Ok(()) };
        self.rescan()?;
        let message = format!("game {id} is already named {}", Invalid::quote(name.as_str()));
        Err(Error::new(ErrorCode::NameInUse, message).hint("choose another name, or rename that game").into())
    }

    /// Those of `name`, `NAME-2`, `NAME-3` and so on that no game but `owner` has.
    pub(crate) fn free_names(
        &mut self,
        name: &GameName,
        owner: Option<GameId>,
        count: usize,
    ) -> Result<Vec<GameName>, Halt> {
        self.complete_catalog()?;
        let taken: HashSet<_> = self
            .taken_names()
            .filter(|&(id, _)| Some(id) != owner)
            .map(|(_, name)| name.lookup_key())
            .collect();
        Ok(numbered_names(name).filter(|name| !taken.contains(&name.lookup_key())).take(count).collect())
    }

    /// Adds a new game to a change. The caller has checked its name.
    pub(crate) fn create(
        &mut self,
        mut change: Change,
        game: NewGame,
        transition: Transition,
    ) -> Result<Change, Halt> {
        let after_the_last = change.arrivals.last().map_or(0, |game| game.id.get() + 1);
        let id = self.free_ids()?.first_from(after_the_last)?;
        if let Some(table) = game.timeline.setup().table() {
            self.ranking(table);
        }
        change.create(id, self.folder.journal(id), game, transition);
        Ok(change)
    }

    pub(super) fn free_ids(&mut self) -> Result<FreeIds, Error> {
        let saved = self.read_state()?.saved.clone();
        let mut taken: HashSet<_> = self.busy.keys().copied().chain(saved.reserved).collect();
        taken.extend(
            self.coming_names().filter_map(|(id, name)| name.default_of().filter(|&other| other != id)),
        );
        Ok(FreeIds { folder: self.folder.clone(), lowest: saved.next_id, taken })
    }
}

pub(super) struct FreeIds {
    folder: DataFolder,
    lowest: u64,
    taken: HashSet<GameId>,
}

impl FreeIds {
    /// Skips files that are there already, as when someone has copied a game in. No id is given twice.
    pub(super) fn first_from(&mut self, lowest: u64) -> Result<GameId, Error> {
        let mut ids = (self.lowest.max(lowest)..=u64::MAX).map_while(|number| GameId::try_from(number).ok());
        let free = ids.find(|&id| !self.taken.contains(&id) && !is_taken(&self.folder.journal(id)));
        let id =
            free.ok_or_else(|| Error::new(ErrorCode::Storage, "no id is left").hint("delete state.json"))?;
        self.lowest = id.get() + 1;
        Ok(id)
    }
}

/// The name itself, and then its numbered forms.
fn numbered_names(name: &GameName) -> impl Iterator<Item = GameName> + use<> {
    let stem: String = name.as_str().chars().take(STEM_CHARACTERS).collect();
    std::iter::once(name.clone())
        .chain((2u32..).map_while(move |number| format!("{stem}-{number}").parse().ok()))
}

/// Numbers those of `names` that are taken. A name that is free is never used up by another's number.
pub(super) fn make_unique<'a>(names: Vec<&mut GameName>, taken: impl Iterator<Item = &'a GameName>) {
    let mut taken: HashSet<String> = taken.map(GameName::lookup_key).collect();
    let clashing: Vec<_> = names.into_iter().filter(|name| !taken.insert(name.lookup_key())).collect();
    for name in clashing {
        if let Some(free) = numbered_names(name).find(|candidate| taken.insert(candidate.lookup_key())) {
            *name = free;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_skips_the_names_that_come_later() {
        let mut names = ["lunch", "lunch-2", "tea", "tea"].map(|name| name.parse::<GameName>().unwrap());
        make_unique(names.iter_mut().collect(), ["lunch".parse().unwrap()].iter());
        assert_eq!(names.map(|name| name.to_string()), ["lunch-3", "lunch-2", "tea", "tea-2"]);
    }
}
