//! Turns exports into games, once their moves have given their results.

use std::ops::ControlFlow;

use tokio::sync::Mutex;
use twenty48_shared::protocol::{Error, ErrorCode, MAX_IMPORT, Origin, ScoreOptions};
use twenty48_shared::{Export, Invalid, MAX_EXPORTS, Postscript, Standing};

use crate::memory_budget::{Reservation, TransferBudget};
use crate::progress::ProgressReporter;
use crate::storage::{NewGame, Record};
use crate::tasks::on_worker_thread;

/// An import of up to this size does not wait for a larger one.
const SMALL_IMPORT_BYTES: usize = 1 << 20;

/// The parts of a text that a connection has sent so far.
pub(crate) struct Upload {
    text: String,
    room: Reservation,
}

impl Upload {
    pub(crate) fn new(budget: &TransferBudget) -> Self {
        Self { text: String::new(), room: budget.empty_reservation() }
    }

    /// If the part is refused, the earlier ones are dropped too.
    pub(crate) fn add(&mut self, part: &str) -> Result<(), Error> {
        let fits = match self.text.len() + part.len() {
            length @ ..=MAX_IMPORT => self.room.resize(length),
            _ => Err(Error::new(ErrorCode::TooLarge, "the import is larger than the limit of 64 MiB")),
        };
        fits.map(|()| self.text.push_str(part)).inspect_err(|_| {
            self.text = String::new();
            let _ = self.room.resize(0);
        })
    }
}

pub(crate) struct CheckedImport {
    pub(crate) first: NewGame,
    pub(crate) others: Vec<NewGame>,
    /// One for each export or postscript that is left out because it is damaged.
    pub(crate) warnings: Vec<String>,
}

/// Checks one large import at a time, because that takes several times its size in memory.
#[derive(Default)]
pub(crate) struct Importer(Mutex<()>);

impl Importer {
    /// With `branch`, takes only that many moves of the first game.
    pub(crate) async fn check(
        &self,
        upload: Upload,
        branch: Option<usize>,
        progress: &ProgressReporter,
    ) -> Result<CheckedImport, Error> {
        let (Upload { text, room: _room }, progress) = (upload, progress.clone());
        let _turn = if text.len() > SMALL_IMPORT_BYTES { Some(self.0.lock().await) } else { None };
        on_worker_thread(move || check(text, branch, &progress)).await
    }
}

fn check(text: String, branch: Option<usize>, progress: &ProgressReporter) -> Result<CheckedImport, Error> {
    let mut exports = Export::split(&text);
    drop(text);
    if branch.is_some() {
        exports.truncate(1);
    } else if exports.len() > MAX_EXPORTS {
        let message = format!("the text has more than the limit of {MAX_EXPORTS} exports");
        return Err(Error::new(ErrorCode::TooLarge, message).hint("import it in parts"));
    }
    let mut report =
        |done, total| progress.advance(done, total).map_or(ControlFlow::Break(()), ControlFlow::Continue);
    let (mut games, mut faults, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    for (number, export) in (1..).zip(&exports) {
        match export.check_with_progress(&mut report) {
            Ok(checked) => {
                let postscript = export.postscript(checked.timeline.played().len());
                let postscript = postscript.inspect_err(|fault| warnings.push(fault.message.clone()));
                games.push(new_game(checked, postscript.unwrap_or_default(), branch)?);
            }
            Err(fault) if exports.len() == 1 => faults.push(fault),
            Err(fault) => faults.push(fault.at(format_args!("export {number} of {}", exports.len()))),
        }
    }
    if games.is_empty() {
        return Err(Error::invalid(ErrorCode::BadExport, faults.swap_remove(0)));
    }
    warnings.extend(faults.iter().map(|fault| format!("{}; it was not imported", fault.message)));
    Ok(CheckedImport { first: games.remove(0), others: games, warnings })
}

fn new_game(export: Export, postscript: Postscript, branch: Option<usize>) -> Result<NewGame, Invalid> {
    let Export { mut timeline, standing, assisted } = export;
    if let Some(count) = branch {
        let total = timeline.played().len();
        if count > total {
            return Err(Invalid::new(format!(
                "cannot branch after move {count}: the game has {total} moves"
            )));
        }
        timeline.seek(count);
        timeline.drop_undone();
    }
    while timeline.now().computers_move().is_some_and(|answer| timeline.play(answer)) {}

    let mut records = Vec::from_iter(assisted.then_some(Record::Assist));
    records.extend(match standing {
        _ if branch.is_some() => None,
        Standing::Finished if !timeline.now().is_over() => Some(Record::Finish),
        Standing::Unfinished if timeline.now().has_won() => Some(Record::KeepGoing),
        _ => None,
    });
    let origin = if branch.is_some() { Origin::Branch } else { Origin::Import };
    // A branch is the user's own game.
    let Postscript { player, times } = if branch.is_some() { Postscript::default() } else { postscript };
    records.extend(player.map(Record::Player));
    let times = times.filter(|times| times.gaps().len() == timeline.played().len());
    Ok(NewGame {
        timeline,
        origin,
        name: None,
        score_options: ScoreOptions::default(),
        records,
        times,
        rival: None,
        second_try: false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_check_stops_when_its_client_has_left() {
        let text = format!(
            "2048 export; format: 1; kind: classic; seed: 1; size: 8; moves: {}; end;",
            "ldru".repeat(5000)
        );
        let progress = ProgressReporter::default();
        let fault = || check(text.clone(), None, &progress).err().unwrap().message;
        assert!(fault().contains("'count' is missing") && progress.get().total == 20_000, "{}", fault());
        progress.cancel();
        assert_eq!(fault(), "the check was stopped");
    }

    #[test]
    fn an_upload_that_was_refused_frees_its_memory() {
        let (budget, part) = (TransferBudget::default(), " ".repeat(60 << 20));
        let [mut first, mut second, mut third] = [(); 3].map(|()| Upload::new(&budget));
        first.add(&part).unwrap();
        assert_eq!(second.add(&part).unwrap_err().code, ErrorCode::Failed);
        assert_eq!(first.add(&part).unwrap_err().code, ErrorCode::TooLarge);
        assert!(third.add(&part).is_ok());
    }
}
