//! `import` and `import_part`. Everything is imported or nothing.

use std::mem::discriminant;
use std::ops::ControlFlow;

use twenty48_shared::protocol::{Counts, Error, ErrorCode, GameId, Imported, Origin, Status, call};
use twenty48_shared::{Export, Invalid, MAX_EXPORTS, Postscript, Standing};

use crate::context::Context;
use crate::journal::{NewGame, Record};
use crate::store::{Change, Halt, Snapshot, Store, Transition};
use crate::worker::{ProgressReporter, on_worker_thread};

/// The first game becomes current. It gets the name, and the others get that name with a number. Without a name, a game
/// that has been imported before is not imported again.
pub(crate) async fn import(cx: &Context, call: call::Import) -> Result<Imported, Error> {
    let CheckedImport { games, warnings } = check_upload(cx, &call.text, call.branch).await?;
    let may_be_here = call.name.is_none() && call.branch.is_none();
    if may_be_here {
        // Otherwise the step below would start anew for each game that it has to load.
        for game in &games {
            cx.read(|store| store.snapshot().and_then(|all| earlier_import(store, &all, game))).await?;
        }
    }
    let step = |store: &mut Store| {
        let mut names = Vec::new().into_iter();
        if let Some(name) = &call.name {
            store.check_name(name, None)?;
            names = store.free_names(name, None, games.len())?.into_iter();
        }
        let all = may_be_here.then(|| store.snapshot()).transpose()?;
        let mut change = Change::default();
        let mut ids = Vec::new();
        let mut warnings = warnings.clone();
        for game in &games {
            let transition = if ids.is_empty() { Transition::Resume } else { Transition::None };
            if let Some(id) = all.as_ref().map_or(Ok(None), |all| earlier_import(store, all, game))? {
                let earlier = store.open(id)?;
                warnings.push(format!("this game is already here, as {}", earlier.history().name));
                if ids.is_empty() {
                    change = earlier.edit([]).then(transition).into();
                }
                ids.push(id);
            } else {
                change = store.create(change, NewGame { name: names.next(), ..game.clone() }, transition)?;
                ids.extend(change.subject().map(|(id, _)| id));
            }
        }
        let change = change.with_current(ids[0]);
        let answer = move |store: &mut Store| {
            let mut first = store.reply(ids[0], Counts::default())?;
            first.warnings.extend(warnings);
            let others = ids[1..].iter().map(|&id| Ok(store.reply(id, Counts::default())?.state));
            Ok(Imported { first, others: others.collect::<Result<_, Error>>()? })
        };
        Ok((change, answer))
    };
    cx.owner().change(&cx.progress, step).await
}

/// A game that was imported from the same text, and has not been played on.
pub(crate) fn earlier_import(
    store: &mut Store,
    all: &Snapshot,
    game: &NewGame,
) -> Result<Option<GameId>, Halt> {
    let setup = game.timeline.setup();
    let moves = game.timeline.played();
    let has =
        |wanted: Record| game.records.iter().any(|record| discriminant(record) == discriminant(&wanted));
    let status = match game.timeline.now() {
        now if now.is_over() || has(Record::Finish) => Status::Over,
        now if now.has_won() && !has(Record::KeepGoing) => Status::Won,
        _ => Status::Paused,
    };
    let player = game
        .records
        .iter()
        .find_map(|record| if let Record::Player(name) = record { Some(name) } else { None });
    let wanted = (Origin::Import, setup.seed(), moves.len());
    let games = all.entries().map(|entry| &entry.summary);
    for candidate in games.filter(|other| (other.origin, other.seed, other.moves) == wanted) {
        let other = store.open(candidate.id)?.history();
        let is_same = (
            other.setup().kind(),
            other.setup().options(),
            other.setup().recording(),
            other.timeline.played(),
        ) == (setup.kind(), setup.options(), setup.recording(), moves)
            && (other.stored_status(), other.player.as_ref()) == (status, player)
            && (other.assisted || !has(Record::Assist))
            && game.times.as_ref().is_none_or(|times| Some(times.gaps().sum()) == other.imported_ms);
        if is_same {
            return Ok(Some(candidate.id));
        }
    }
    Ok(None)
}

pub(crate) struct CheckedImport {
    /// Never empty.
    pub(crate) games: Vec<NewGame>,
    /// One for each export or postscript that is left out because it is damaged.
    pub(crate) warnings: Vec<String>,
}

/// Turns the exports of the upload into games, once their moves have given their results. With `branch`, it takes only
/// that many moves of the first game.
pub(crate) async fn check_upload(
    cx: &Context,
    last_part: &str,
    branch: Option<usize>,
) -> Result<CheckedImport, Error> {
    cx.add_to_upload(last_part)?;
    let text = cx.upload.take();
    let progress = cx.progress.clone();
    on_worker_thread(move || check(text, branch, &progress)).await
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
    let mut games = Vec::new();
    let mut faults = Vec::new();
    let mut warnings = Vec::new();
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
    Ok(CheckedImport { games, warnings })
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
    Ok(NewGame { records, times, ..NewGame::with_moves(timeline, origin) })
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
}
