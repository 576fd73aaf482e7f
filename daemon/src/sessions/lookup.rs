//! Which game a request means, and the list of all games.

use std::cmp::Reverse;
use std::rc::Rc;

use tokio::sync::Mutex;
use twenty48_shared::protocol::{Error, ErrorCode, GameId, GameRef, Games, Status};
use twenty48_shared::{GameName, Invalid};

use super::catalog::Catalog;
use super::name_index::NameHashes;
use super::open_games::Access;
use super::session::Session;
use crate::progress::ProgressReporter;
use crate::storage::Scan;
use crate::tasks::on_worker_thread;
use crate::unique_names;

/// How sure a search for a name must be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Freshness {
    /// Looks at every journal only if the folder has changed.
    Cached,
    /// Also if no game is found.
    RescanIfMissing,
    /// Always. Only this finds a second game of the name in a journal that was overwritten in place.
    Rescan,
}

/// The games with some name.
#[derive(Default)]
struct Matches {
    sessions: Vec<Rc<Session>>,
    /// The error of a game that cannot be opened, and might have the name.
    unreadable: Option<Error>,
}

pub(crate) struct Lookup {
    catalog: Rc<Catalog>,
    /// One scan runs at a time, because each holds a summary of every game.
    scanning: Mutex<()>,
}

impl Lookup {
    pub(crate) fn new(catalog: Rc<Catalog>) -> Self {
        Self { catalog, scanning: Mutex::new(()) }
    }

    /// The named game, or else the current one. `None` if no game is named and none is current.
    pub(crate) async fn find(
        &self,
        game: Option<&GameRef>,
        access: Access,
        progress: &ProgressReporter,
    ) -> Result<Option<Rc<Session>>, Error> {
        let sessions = &self.catalog.sessions;
        loop {
            let id = match game {
                None => self.catalog.current().await?,
                Some(GameRef::Id(id)) => Some(*id),
                Some(GameRef::Name(name)) => {
                    Some(self.id_of(name, Freshness::RescanIfMissing, progress).await?)
                }
            };
            let Some(id) = id else { return Ok(None) };
            // While the game was awaited, a restart may have put another in its place.
            match (sessions.open(id, access, progress).await, game) {
                (_, None) if sessions.current() != Some(id) => {}
                (Ok(session), Some(GameRef::Name(name))) if !has_name(&session, name) => {}
                (Err(error), None) if error.code == ErrorCode::NoSuchGame => return Ok(None),
                (outcome, _) => return outcome.map(Some),
            }
        }
    }

    /// Fails unless exactly one game has the name. The caller must not hold the catalog's lock.
    pub(crate) async fn id_of(
        &self,
        name: &GameName,
        freshness: Freshness,
        progress: &ProgressReporter,
    ) -> Result<GameId, Error> {
        let mut matches = self.search(name, freshness, progress).await?;
        if matches.sessions.len() > 1 {
            // In the middle of a restart, the old game and the new one both have the name.
            let _folder = self.catalog.lock().await?;
            matches = self.open_candidates(name, progress).await;
        }
        let Matches { mut sessions, unreadable } = matches;
        // Release 1.0.0 took names that differ only in what cannot be seen.
        if sessions.iter().any(|session| session.history().name == *name) {
            sessions.retain(|session| session.history().name == *name);
        }
        match &sessions[..] {
            [] => Err(unreadable.unwrap_or_else(|| Error::no_such_game(&GameRef::Name(name.clone())))),
            [only] => Ok(only.id),
            [.., last] => Err(Error::ambiguous_name(name, sessions.iter().map(|session| session.id))
                .hint(format!("give the id instead, or tell them apart with: 2048 rename {} NAME", last.id))),
        }
    }

    /// Fails if the name may not be given, or if a game other than `owner` has it.
    pub(crate) async fn check_name(
        &self,
        name: &GameName,
        owner: Option<GameId>,
        freshness: Freshness,
        progress: &ProgressReporter,
    ) -> Result<(), Error> {
        name.check_new()?;
        let Some(id) = self.other_owner(name, owner, freshness, progress).await? else { return Ok(()) };
        let message = format!("game {id} is already named {}", Invalid::quote(name.as_str()));
        Err(Error::new(ErrorCode::NameInUse, message).hint("choose another name, or rename that game"))
    }

    /// The name itself if no game but `owner` has it, else `NAME-2`, `NAME-3` and so on.
    pub(crate) async fn free_name(
        &self,
        name: &GameName,
        owner: Option<GameId>,
        progress: &ProgressReporter,
    ) -> Result<GameName, Error> {
        for candidate in unique_names::candidates(name) {
            if self.other_owner(&candidate, owner, Freshness::Cached, progress).await?.is_none() {
                return Ok(candidate);
            }
        }
        Err(Error::new(ErrorCode::NameInUse, format!("no name like {name} is left")))
    }

    /// Gives the list of all games, latest first, to `digest`, which runs on a worker thread too.
    pub(crate) async fn with_all_games<T: Send + 'static>(
        &self,
        progress: &ProgressReporter,
        digest: impl FnOnce(Games) -> T + Send + 'static,
    ) -> Result<T, Error> {
        let current = self.catalog.current().await?;
        self.scan(progress, move |Scan { mut games, faults, .. }| {
            // An empty list would say that there are no games.
            if let Some(fault) =
                faults.iter().find(|fault| games.is_empty() && fault.code == ErrorCode::Storage)
            {
                return Err(fault.clone());
            }
            games.iter_mut().for_each(|game| game.current = Some(game.id) == current);
            games.sort_unstable_by_key(|game| Reverse((game.updated_ms, game.id)));
            Ok(digest(Games { games, warnings: faults.into_iter().map(|fault| fault.message).collect() }))
        })
        .await
    }

    /// A game that cannot be opened must not stand in the way of the others, so it counts as no owner.
    async fn other_owner(
        &self,
        name: &GameName,
        owner: Option<GameId>,
        freshness: Freshness,
        progress: &ProgressReporter,
    ) -> Result<Option<GameId>, Error> {
        let matches = self.search(name, freshness, progress).await?;
        Ok(matches.sessions.iter().map(|session| session.id).find(|&id| Some(id) != owner))
    }

    async fn search(
        &self,
        name: &GameName,
        freshness: Freshness,
        progress: &ProgressReporter,
    ) -> Result<Matches, Error> {
        self.observe_folder();
        if freshness != Freshness::Rescan && self.catalog.names.borrow().is_up_to_date() {
            let matches = self.open_candidates(name, progress).await;
            if freshness == Freshness::Cached || !matches.sessions.is_empty() {
                return Ok(matches);
            }
        }
        let unreadable =
            |scan: Scan| Ok(scan.faults.into_iter().find(|fault| fault.code == ErrorCode::Storage));
        let unreadable = self.scan(progress, unreadable).await?;
        let matches = self.open_candidates(name, progress).await;
        Ok(Matches { unreadable: matches.unreadable.or(unreadable), ..matches })
    }

    async fn open_candidates(&self, name: &GameName, progress: &ProgressReporter) -> Matches {
        let (candidates, mut matches) = (self.catalog.names.borrow().candidates(name), Matches::default());
        for id in candidates {
            match self.catalog.sessions.open(id, Access::Read, progress).await {
                Ok(session) => matches.sessions.extend(has_name(&session, name).then_some(session)),
                Err(error) if error.code == ErrorCode::NoSuchGame => {}
                Err(error) => matches.unreadable = Some(error),
            }
        }
        matches
    }

    /// Looks at every journal on a worker thread, and brings the index of names up to date on the way.
    pub(crate) async fn scan<T: Send + 'static>(
        &self,
        progress: &ProgressReporter,
        digest: impl FnOnce(Scan) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let _turn = self.scanning.lock().await;
        let (storage, progress, observed) =
            (self.catalog.storage.clone(), progress.clone(), self.observe_folder());
        let (known, playing) = self.catalog.sessions.known_games();
        let (names, digested) = on_worker_thread(move || {
            let mut scan = storage.index.scan(known, &progress)?;
            let summaries = scan.games.iter_mut();
            for game in summaries.filter(|game| game.status == Status::Paused && playing.contains(&game.id)) {
                game.status = Status::Playing;
            }
            let outcome = (NameHashes::of(&scan.games), digest(scan));
            crate::platform::release_memory();
            Ok(outcome)
        })
        .await?;
        self.catalog.names.borrow_mut().set_scanned(names, observed);
        digested
    }

    fn observe_folder(&self) -> u64 {
        self.catalog.names.borrow_mut().observe(self.catalog.storage.games.folder_stamp())
    }
}

fn has_name(session: &Session, name: &GameName) -> bool {
    let own = &session.history().name;
    own == name || own.lookup_key() == name.lookup_key()
}
