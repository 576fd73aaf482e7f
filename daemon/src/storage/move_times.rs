//! How long each move of a game took. Only exports and races need that, so it is read from the journal for them.

use twenty48_shared::MoveTimes;
use twenty48_shared::games::Timeline;
use twenty48_shared::protocol::{Error, GameId, Origin};

use super::game_files::GameFiles;
use super::game_history::History;
use super::journal_reader;
use super::record::Record;
use crate::progress::ProgressReporter;

/// The game, and for each move played the milliseconds since the one before. Moves that came in one request have none.
pub(crate) fn read(games: &GameFiles, id: GameId) -> Result<(Timeline, Vec<Option<u64>>), Error> {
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
            None if letters.len() == 1 && !is_imported => gaps.push(Some(before.gap_until(at).unwrap_or(0))),
            None => gaps.resize(gaps.len() + letters.len(), None),
        }
    };
    let (reading, _) = journal_reader::inspect_file(&games.path(id), id, &ProgressReporter::default(), note)?;
    gaps.truncate(reading.history.timeline.played().len());
    Ok((reading.history.timeline, gaps))
}

/// The times of the moves of `timeline`. `None` unless each has one, and the file still has those moves.
pub(crate) fn read_whole(games: &GameFiles, id: GameId, timeline: &Timeline) -> Option<MoveTimes> {
    let (stored, mut gaps) = read(games, id).ok()?;
    gaps.truncate(timeline.played().len());
    let gaps: Vec<u64> = gaps.into_iter().collect::<Option<_>>()?;
    MoveTimes::new(&gaps).filter(|_| stored.played().starts_with(timeline.played()))
}
