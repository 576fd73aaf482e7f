//! One journal of a game, of which there may be others, and how two of them compare.

use std::cmp::{Ordering, Reverse};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use twenty48_shared::GameName;
use twenty48_shared::protocol::{Error, GameId};

use crate::journal::reader::{self, Reading, Tail};
use crate::journal::{GameResult, History, Record, ResultsByGame, RivalLink, Scoring};
use crate::store::change::JournalCopy;
use crate::worker::ProgressReporter;

/// What was played, whenever that was and whatever the game and its player are called.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Play {
    /// Each move is one, and so is each undo, ending and the like.
    steps: u64,
    /// Of the options and the steps.
    hash: u64,
}

#[derive(Clone)]
pub(in crate::store) struct GameCopy {
    pub(in crate::store) file: JournalCopy,
    pub(in crate::store) tail: Tail,
    /// In its own folder.
    pub(in crate::store) id: GameId,
    pub(in crate::store) result: GameResult,
    play: Play,
    /// What it has taken over from another copy, and its file does not have. Each record comes with its time.
    pub(in crate::store) corrections: Vec<(u64, Record)>,
    pub(super) rival: Option<RivalLink>,
    pub(super) name_is_chosen: bool,
    /// Whether a record has changed its name. If that is not a chosen one, a restart has passed its name on.
    pub(super) was_renamed: bool,
    /// Whether it ends between a `scoring` and its `scored`.
    pub(super) is_half_scored: bool,
    /// What its folder says of it.
    pub(super) is_owed_a_score: bool,
    pub(super) is_current: bool,
}

impl GameCopy {
    pub(in crate::store) fn read(path: &Path, id: GameId) -> Result<Self, Error> {
        Self::read_with_steps(path, id, u64::MAX)
    }

    pub(super) fn name(&self) -> &GameName {
        &self.result.summary.name
    }

    /// The name that its file gives it under an id. A default name follows the id.
    pub(in crate::store) fn name_in_file(&self, id: GameId) -> GameName {
        if self.name_is_chosen || self.was_renamed {
            self.name().clone()
        } else {
            GameName::default_for(self.result.summary.kind, id)
        }
    }

    pub(super) fn steps(&self) -> u64 {
        self.play.steps
    }

    /// Whether this copy has all that `other`, a copy of the same game, has played.
    pub(super) fn contains(&self, other: &Self) -> Result<bool, Error> {
        Ok(match self.play.steps.cmp(&other.play.steps) {
            Ordering::Less => false,
            Ordering::Equal => self.play == other.play,
            Ordering::Greater => {
                Self::read_with_steps(&self.file.path, self.id, other.play.steps)?.play == other.play
            }
        })
    }

    pub(in crate::store) fn continues(&self, other: &Self) -> Result<bool, Error> {
        Ok(self.play.steps > other.play.steps && self.contains(other)?)
    }

    /// Of two copies of which one contains the other, both machines keep the same.
    pub(super) fn is_preferred_to(&self, other: &Self) -> bool {
        let order = |copy: &Self| {
            let GameResult { lines, named_ms, summary, .. } = &copy.result;
            (copy.play.steps, lines.len(), *named_ms, Reverse(summary.updated_ms))
        };
        order(self) > order(other)
    }

    /// Like [`GameResult::take_later_player`], with the records that do the same to the journal.
    pub(in crate::store) fn take_later_player(&mut self, all: &ResultsByGame) -> bool {
        let before = self.result.clone();
        if !self.result.take_later_player(all.copies_of(&before)) {
            return false;
        }
        let mut records = Vec::from_iter(self.result.player.clone().map(Record::Player));
        for ((table, old), (_, line)) in before.lines.into_iter().zip(self.result.lines.clone()) {
            if old != line {
                records.extend([
                    Record::Scoring(Scoring { table, line, equal: 0, replaces: Some(old) }),
                    Record::Scored,
                ]);
            }
        }
        self.corrections = records.into_iter().map(|record| (self.result.named_ms, record)).collect();
        true
    }

    /// Only the first `max_steps` count toward its [`Play`].
    fn read_with_steps(path: &Path, id: GameId, max_steps: u64) -> Result<Self, Error> {
        let mut hasher = DefaultHasher::new();
        let mut steps = 0;
        let mut was_renamed = false;
        let inspect = |_: &History, _, record: &Record| {
            let mut step = |detail: usize| {
                if steps < max_steps {
                    (std::mem::discriminant(record), detail).hash(&mut hasher);
                    steps += 1;
                }
            };
            match record {
                Record::Move(letters) => letters.bytes().for_each(|letter| step(letter.into())),
                Record::Undo(count) | Record::Redo(count) => step(*count),
                Record::Assist | Record::KeepGoing | Record::Finish | Record::Reopen => step(0),
                Record::Rename(_) | Record::Release(_) => was_renamed = true,
                Record::Took(_)
                | Record::UtcOffset(_)
                | Record::Rival(_)
                | Record::Player(_)
                | Record::Scoring(_)
                | Record::Scored => {}
            }
        };
        let (Reading { history, checksum, length, tail }, stamp) =
            reader::inspect_file(path, id, &ProgressReporter::default(), inspect)?;
        serde_json::to_string(history.setup().options()).unwrap_or_default().hash(&mut hasher);
        Ok(Self {
            file: JournalCopy { path: path.into(), stamp, length, checksum },
            tail,
            id,
            result: history.result(),
            play: Play { steps, hash: hasher.finish() },
            corrections: Vec::new(),
            rival: history.rival,
            name_is_chosen: history.name_is_chosen,
            was_renamed,
            is_half_scored: history.scoring.is_some(),
            is_owed_a_score: false,
            is_current: false,
        })
    }
}
