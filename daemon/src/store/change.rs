//! What a step asks for: a [`Change`] to what is stored, or something that it needs first.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use twenty48_shared::games::{Event, Table};
use twenty48_shared::protocol::{Counts, Deleted, Error, GameId};
use twenty48_shared::{GameName, Invalid};

use super::results::ResultChanges;
use super::snake_clock::Start;
use super::transaction::{Operation, changed_meanwhile};
use crate::disk::{DataFolder, Stamp};
use crate::highscores::LineChanges;
use crate::journal::{Checksum, NewGame, Record};

/// Why a step has ended early. For all but `Failed`, the owner provides what is missing and runs the step again.
pub(crate) enum Halt {
    Failed(Error),
    /// The game must be read from its file.
    Load(GameId),
    /// Every journal must be looked at.
    Scan,
    /// The game's score must be recorded.
    RecordScore(GameId),
    /// A file that the step needs is being read or written.
    Wait,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Invalid> for Halt {
    fn from(invalid: Invalid) -> Self {
        Self::Failed(invalid.into())
    }
}

/// Everything that one step changes. It is made whole or not at all.
#[derive(Default)]
pub(crate) struct Change {
    pub(super) edits: Vec<Edit>,
    pub(super) arrivals: Vec<Arrival>,
    /// Their journals are moved or removed by `files`.
    pub(super) departures: Vec<Deleted>,
    pub(super) files: Vec<Operation>,
    pub(super) lines: BTreeMap<Table, LineChanges>,
    pub(super) results: ResultChanges,
    /// Files that are of no use once it is made, and need not go in the same step.
    pub(super) obsolete: Vec<PathBuf>,
    pub(super) current: Option<NewCurrent>,
    /// The subscribers of the first game pass to the second.
    pub(super) successor: Option<(GameId, GameId)>,
    /// The games whose score may be due once the change is made.
    pub(super) owed_scores: Vec<GameId>,
    /// The game whose score is no longer due then.
    pub(super) settled_score: Option<GameId>,
    /// It writes nothing that it can do without, not even the log that keeps it whole in a crash.
    pub(super) is_for_full_disk: bool,
    /// The game that was added last, and what its reply counts.
    pub(super) subject: Option<(GameId, Counts)>,
}

#[derive(Clone, Copy)]
pub(super) enum NewCurrent {
    Always(GameId),
    IfThereIsNone(GameId),
}

/// A game that gets a file in `games/`, or another one.
pub(super) struct Arrival {
    pub(super) id: GameId,
    pub(super) name: GameName,
    /// Set for a new game, which stays in memory.
    pub(super) start: Option<NewGameStart>,
}

pub(super) struct NewGameStart {
    pub(super) transition: Transition,
    pub(super) moves: usize,
    pub(super) warnings: Vec<String>,
}

/// A change to one game. Only an [`OpenGame`](super::OpenGame) makes one, so it starts from the game as it is now.
pub(crate) struct Edit {
    pub(super) id: GameId,
    pub(super) records: Vec<Record>,
    /// What the last move did, for front ends to animate.
    pub(super) events: Vec<Event>,
    pub(super) transition: Transition,
    pub(super) stops_autoplay: bool,
    /// Whether the game is over afterwards, with a score or a name that may not be recorded yet.
    pub(super) ends: bool,
    /// Whether the game enters a highscore table.
    pub(super) is_ranked: bool,
    pub(super) counts: Counts,
}

/// What an edit does to the pause. That is not stored, so a new daemon has every game paused.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Transition {
    None,
    Pause,
    /// Pauses a game that is being played, because its front end has lost the focus.
    LoseFocus,
    /// Does nothing to a game with a clock.
    Resume,
    /// Like `Resume`, and starts the clock of a game that a front end shows.
    Run(Start),
    /// The game's clock has made this move.
    Tick,
}

impl Edit {
    pub(crate) fn then(self, transition: Transition) -> Self {
        Self { transition, ..self }
    }

    pub(crate) fn stopping_autoplay(self) -> Self {
        Self { stops_autoplay: true, ..self }
    }

    pub(crate) fn with_counts(self, counts: Counts) -> Self {
        Self { counts, ..self }
    }

    pub(super) fn new_name(&self) -> Option<&GameName> {
        self.records.iter().find_map(|record| match record {
            Record::Rename(name) | Record::Release(name) => Some(name),
            _ => None,
        })
    }
}

impl From<Edit> for Change {
    fn from(edit: Edit) -> Self {
        Self {
            owed_scores: Vec::from_iter((edit.ends && edit.is_ranked).then_some(edit.id)),
            subject: Some((edit.id, edit.counts)),
            edits: vec![edit],
            ..Self::default()
        }
    }
}

impl Change {
    /// One that changes nothing, and is answered with this game.
    pub(crate) fn none(id: GameId) -> Self {
        Self { subject: Some((id, Counts::default())), ..Self::default() }
    }

    /// The game that was added last.
    pub(crate) fn subject(&self) -> Option<(GameId, Counts)> {
        self.subject
    }

    /// Makes the game that was added last the current one.
    pub(crate) fn made_current(self) -> Self {
        Self { current: self.subject.map(|(id, _)| NewCurrent::Always(id)), ..self }
    }

    pub(crate) fn with_current(self, id: GameId) -> Self {
        Self { current: Some(NewCurrent::Always(id)), ..self }
    }

    /// Passes the subscribers of `old` to the game that was added last.
    pub(crate) fn succeeding(self, old: GameId) -> Self {
        Self { successor: self.subject.map(|(new, _)| (old, new)), ..self }
    }

    /// Replaces `practice.json`.
    pub(crate) fn of_practice(folder: &DataFolder, text: String) -> Self {
        Self { files: vec![Operation::Write { path: folder.practice(), text }], ..Self::default() }
    }

    /// Moves a damaged `practice.json` out of the way.
    pub(crate) fn keeping_practice_as(folder: &DataFolder, kept: PathBuf) -> Self {
        Self { files: vec![Operation::Move { from: folder.practice(), to: kept }], ..Self::default() }
    }

    pub(super) fn create(&mut self, id: GameId, path: PathBuf, game: NewGame, transition: Transition) {
        let setup = game.timeline.setup();
        let name = game.name.clone().unwrap_or_else(|| GameName::default_for(setup.kind(), id));
        let start = NewGameStart {
            transition,
            moves: game.timeline.played().len(),
            warnings: setup.warnings().to_vec(),
        };
        self.arrivals.push(Arrival { id, name, start: Some(start) });
        self.files.push(Operation::Create { path, contents: Box::new(|| Ok(game.encode())) });
        self.subject = Some((id, Counts::default()));
    }

    /// The games whose journals it touches.
    pub(super) fn games(&self) -> impl Iterator<Item = GameId> {
        let edited = self.edits.iter().map(|edit| edit.id);
        edited
            .chain(self.arrivals.iter().map(|game| game.id))
            .chain(self.departures.iter().map(|game| game.id))
    }

    /// The games of which it takes back the ending, or takes away the journal. An owed score could not be known then.
    pub(super) fn games_whose_score_must_be_recorded(&self) -> impl Iterator<Item = GameId> {
        let goes_back = |edit: &&Edit| {
            edit.records.iter().any(|record| matches!(record, Record::Undo(_) | Record::Reopen))
        };
        let replaced = self.arrivals.iter().filter(|game| game.start.is_none()).map(|game| game.id);
        let deleted = self.departures.iter().map(|game| game.id);
        self.edits.iter().filter(goes_back).map(|edit| edit.id).chain(replaced).chain(deleted)
    }

    /// Whether its `files` take so long that other changes should go on meanwhile.
    pub(super) fn is_large(&self) -> bool {
        const MANY_FILES: usize = 8;
        const MANY_MOVES: usize = 10_000;
        // A game that is not new has a journal of any length, which is read when it has arrived.
        let is_long = |game: &Arrival| game.start.as_ref().is_none_or(|start| start.moves > MANY_MOVES);
        self.files.len() > MANY_FILES || self.arrivals.iter().any(is_long)
    }
}

/// The readable part of a journal, as it was when it was read.
#[derive(Clone)]
pub(super) struct JournalCopy {
    pub(super) path: PathBuf,
    pub(super) stamp: Stamp,
    pub(super) length: u64,
    pub(super) checksum: Checksum,
}

impl JournalCopy {
    /// The bytes of that part, followed by further records, each with its time.
    pub(super) fn with_records(mut self, records: &[(u64, Record)]) -> Result<Vec<u8>, Error> {
        let mut bytes = fs::read(&self.path).map_err(|error| Error::storage("read", &self.path, &error))?;
        if Stamp::of_path(&self.path).ok() != Some(self.stamp) {
            return Err(changed_meanwhile(&self.path));
        }
        bytes.truncate(self.length as usize);
        if !bytes.ends_with(b"\n") {
            bytes.push(b'\n');
        }
        records.iter().for_each(|(at, record)| self.checksum.encode(*at, record, &mut bytes));
        Ok(bytes)
    }
}
