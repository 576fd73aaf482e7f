//! How long each move of a game took. Only exports and races need that, so it is read from the journal for them.

use twenty48_shared::MoveTimes;
use twenty48_shared::games::Move;
use twenty48_shared::protocol::{Error, GameId, Origin};

use super::history::History;
use super::reader;
use super::record::Record;
use crate::disk::DataFolder;
use crate::worker::ProgressReporter;

pub(crate) struct TimedHistory {
    pub(crate) history: History,
    /// For each move played, the milliseconds since the one before. Moves that came in one request have none.
    pub(crate) gaps: Vec<Option<u64>>,
}

impl TimedHistory {
    pub(crate) fn read(folder: &DataFolder, id: GameId) -> Result<Self, Error> {
        let mut gaps = Vec::new();
        let note = |before: &History, at: u64, record: &Record| {
            let Record::Move(letters) = record else { return };
            gaps.truncate(before.timeline.played().len());
            // An imported game's moves are written along with its header.
            let is_imported = before.rev == 0
                && at == before.started_ms
                && matches!(before.origin, Origin::Import | Origin::Branch);
            match before.imported_times.as_ref().filter(|times| times.gaps().len() == letters.len()) {
                Some(times) => gaps.extend(times.gaps().map(Some)),
                None if letters.len() == 1 && !is_imported => {
                    gaps.push(Some(before.gap_until(at).unwrap_or(0)))
                }
                None => gaps.resize(gaps.len() + letters.len(), None),
            }
        };
        let (reading, _) = reader::inspect_file(&folder.journal(id), id, &ProgressReporter::default(), note)?;
        gaps.truncate(reading.history.timeline.played().len());
        Ok(Self { history: reading.history, gaps })
    }

    /// The times of these first moves. `None` unless the game has them, each with a time.
    pub(crate) fn times_of(&self, moves: &[Move]) -> Option<MoveTimes> {
        let gaps: Vec<u64> = self.gaps.get(..moves.len())?.iter().copied().collect::<Option<_>>()?;
        MoveTimes::new(&gaps).filter(|_| self.history.timeline.played().starts_with(moves))
    }
}
