//! How long each move of a game took. Only an export needs that, so it is read from the journal and not kept in memory.

use twenty48_shared::games::Timeline;
use twenty48_shared::protocol::{Error, GameId};

use super::game_files::GameFiles;
use super::game_history::History;
use super::journal_reader;
use super::record::Record;
use crate::progress::ProgressReporter;

/// The game, and each move's milliseconds since the one before. Moves that came in one request have none.
pub(crate) fn read(games: &GameFiles, id: GameId) -> Result<(Timeline, Vec<Option<u32>>), Error> {
    let mut times = Vec::new();
    let note = |before: &History, at: u64, record: &Record| {
        if let Record::Move(letters) = record {
            // An imported game's moves are written along with its header.
            let is_timed = letters.len() == 1 && at != before.started_ms;
            let ms = at.checked_sub(before.updated_ms).filter(|_| is_timed).and_then(|ms| ms.try_into().ok());
            times.truncate(before.timeline.played().len());
            times.extend(std::iter::repeat_n(ms, letters.len()));
        }
    };
    let (reading, _) = journal_reader::inspect_file(&games.path(id), id, &ProgressReporter::default(), note)?;
    Ok((reading.history.timeline, times))
}
