//! Deleting games, with or without their scores.

use std::collections::HashSet;

use twenty48_shared::games::Table;
use twenty48_shared::protocol::{ChangedGames, Deleted, Error, ErrorCode, GameId, Status};

use super::change::{Change, Halt};
use super::contents::Store;
use super::transaction::Operation;
use super::trash::{DeletionNote, RemovedScore, Trash, TrashedFile, note_path};
use crate::highscores::LineCounts;
use crate::saved_reviews::SavedReview;

/// How games are deleted.
#[derive(Clone, Copy, Default)]
pub(crate) struct Deletion {
    pub(crate) even_if_unfinished: bool,
    pub(crate) with_scores: bool,
    pub(crate) for_good: bool,
    /// Only moves or removes the journals. That needs no space, and cannot take scores along.
    pub(crate) is_disk_full: bool,
}

impl Store {
    /// The step has opened the games, or has called [`Store::rescan`]. Fails unless all of them may be deleted.
    pub(crate) fn delete(&mut self, ids: &[GameId], how: Deletion) -> Result<(Change, ChangedGames), Halt> {
        let current = self.current()?.filter(|current| ids.contains(current));
        self.update_catalog();
        let mut change = Change { is_for_full_disk: how.is_disk_full, ..Change::default() };
        let mut lines = Vec::new();
        for &id in ids {
            self.wait_for(id)?;
            let result =
                &self.catalog.entries.get(&id).ok_or_else(|| Error::no_such_game(&id.into()))?.result;
            let name = result.summary.name.clone();
            if result.summary.status != Status::Over && !how.even_if_unfinished {
                let error = Error::new(ErrorCode::Unfinished, format!("{name} is not finished"));
                return Err(error.hint("add --yes to delete it anyway").into());
            }
            lines.extend(result.lines.iter().cloned().map(|(table, line)| RemovedScore {
                game: id,
                table,
                line,
                equal: 0,
            }));
            match how.with_scores {
                _ if !result.counts() => {}
                true => change.results.removed.push(result.clone()),
                false => change.results.added.push(result.clone().deleted_as(id)),
            }
            // The statistics need the reviews of every game that has a result, or may get it back.
            if !result.counts() || (how.with_scores && how.for_good) {
                change.obsolete.extend(result.moments().map(|game| SavedReview::path(&self.folder, game)));
            }
            change.departures.push(Deleted { id, name });
        }
        let scores = if how.with_scores { self.lines_to_remove(ids, lines)? } else { Vec::new() };
        scores
            .iter()
            .for_each(|score| change.lines.entry(score.table).or_default().removed.push(score.line.clone()));
        let report = ChangedGames { games: change.departures.clone(), scores: scores.len() };
        if how.for_good {
            change.files.extend(ids.iter().map(|&id| Operation::Remove { path: self.folder.journal(id) }));
            return Ok((change, report));
        }

        let deletion = Trash::read(&self.folder)?.next_deletion(self.last_deletion);
        self.last_deletion = deletion;
        if (current.is_some() || how.with_scores) && !how.is_disk_full && !ids.is_empty() {
            let note = DeletionNote { current, scores, with_results: how.with_scores };
            let text = serde_json::to_string(&note).unwrap_or_default();
            change.files.push(Operation::Write { path: note_path(&self.folder, deletion), text });
        }
        change.files.extend(ids.iter().map(|&id| Operation::Move {
            from: self.folder.journal(id),
            to: TrashedFile::new(&self.folder, id, deletion).path,
        }));
        Ok((change, report))
    }

    /// An equal line of a game that stays is never taken, even if the deleted game's own was removed by hand.
    fn lines_to_remove(
        &mut self,
        ids: &[GameId],
        mut lines: Vec<RemovedScore>,
    ) -> Result<Vec<RemovedScore>, Halt> {
        let going: HashSet<_> = ids.iter().collect();
        let staying = self.catalog.entries.values().filter(|entry| !going.contains(&entry.result.summary.id));
        let mut claimed: LineCounts = staying.flat_map(|entry| entry.result.lines.iter().cloned()).collect();
        let mut present = LineCounts::default();
        for table in HashSet::<Table>::from_iter(lines.iter().map(|score| score.table)) {
            let scores = self.ranking(table).scores.as_ref().map_err(Error::clone)?;
            present.extend(scores.iter().map(|line| (table, line.clone())));
        }
        lines.retain_mut(|score| {
            let line = (score.table, score.line.clone());
            score.equal = present.get(&line);
            let is_free = score.equal > claimed.get(&line);
            claimed.extend([line]);
            is_free
        });
        Ok(lines)
    }

    /// Deletes a game of the trash for good.
    pub(crate) fn purge(&self, trash: &Trash, file: &TrashedFile) -> Result<Change, Halt> {
        self.wait_for(file.id)?;
        let files = [file.path.clone()].into_iter().chain(trash.note_left_over(file, 1));
        Ok(Change { files: files.map(|path| Operation::Remove { path }).collect(), ..Change::default() })
    }
}
