//! `import_folder`: merges another machine's data folder, or a backup.

use std::rc::Rc;

use twenty48_shared::protocol::{Error, Merged, call};

use super::context::Context;
use crate::sessions::{Access, Change, lock_for_replacement, retry_unrecorded, take_over_unrecorded};
use crate::storage::merge::{MergePlan, OtherFolder, merge_scores, write_games};
use crate::storage::{Scan, Storage};
use crate::tasks::{on_worker_thread, to_completion};

pub(super) async fn import_folder(cx: &Rc<Context>, call: call::ImportFolder) -> Result<Merged, Error> {
    let (cx, progress) = (cx.clone(), cx.progress.clone());
    let other = on_worker_thread(move || OtherFolder::read(&call.folder, &progress)).await?;
    to_completion(async move { merge(&cx, other).await }).await
}

async fn merge(cx: &Context, mut other: OtherFolder) -> Result<Merged, Error> {
    let answers = std::mem::take(&mut other.practice);
    let (sessions, lookup, catalog) = (cx.sessions(), &cx.daemon.lookup, cx.daemon.catalog.lock().await?);
    let (storage, progress) = (cx.daemon.storage.clone(), cx.progress.clone());
    let plan = lookup
        .scan(&cx.progress, move |scan| MergePlan::new(&storage, other, &scan.games, &progress))
        .await?;
    let (mut report, replaced, mut locks) = (plan.report(), plan.replaced_ids(), Vec::new());
    for &id in &replaced {
        locks.push(lock_for_replacement(sessions, id).await?);
    }
    let has_current = !matches!(cx.find(None, Access::Read).await, Ok(None));

    let (tables, storage) = (sessions.keeper.lock_tables().await?, cx.daemon.storage.clone());
    let add_scores = move |scan: Scan| {
        plan.check_still_holds()?;
        Ok((merge_scores(&storage, &plan, &scan)?, plan, scan.games))
    };
    let (scores, plan, our_games) = lookup.scan(&cx.progress, add_scores).await?;
    drop(tables);
    let progress = cx.progress.clone();
    let written = catalog
        .change_files(move |storage: &Storage| write_games(storage, &plan, &our_games, &progress))
        .await;
    drop(locks);
    let written = written.map_err(|error| Error {
        message: format!("the import is not complete: {}", error.message),
        ..error
    })?;
    written.names.iter().for_each(|(id, name)| catalog.note_name(name, *id));

    let current = written.current.filter(|_| !has_current);
    if let Some(id) = current {
        catalog.make_current(id).await?;
    }
    for id in replaced.into_iter().chain(current) {
        let session = cx.open(Some(&id.into())).await?;
        // That its file was replaced is no news to whoever asked for it.
        session.take_warnings();
        sessions.commit(&session, Change::default())?;
    }
    for id in written.unrecorded {
        take_over_unrecorded(sessions, id).await;
    }
    retry_unrecorded(sessions).await;
    report.warnings.extend(written.warnings);
    let merged = catalog.change_files(move |storage| storage.practice.merge(answers)).await;
    report.warnings.extend(
        merged.unwrap_or_else(|error| {
            Some(format!("{}; the practice progress was not imported", error.message))
        }),
    );
    Ok(Merged { scores, ..report })
}
