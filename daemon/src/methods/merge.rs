//! `import_folder`, and the same for the copies that a sync tool leaves in our own folder.

use std::fs;
use std::path::PathBuf;

use twenty48_shared::protocol::{Error, Merged, call};

use crate::context::Context;
use crate::disk::spare_path;
use crate::practice;
use crate::store::merge::{Merge, OtherFolder, Source};
use crate::worker::on_worker_thread;

/// Merges another machine's data folder, or a backup.
pub(crate) async fn import_folder(cx: &Context, call: call::ImportFolder) -> Result<Merged, Error> {
    let progress = cx.progress.clone();
    let read = move || {
        Source::all_in(&call.folder)?.into_iter().map(|source| OtherFolder::read(source, &progress)).collect()
    };
    merge(cx, on_worker_thread(read).await?).await
}

/// A copy that has been merged is renamed to `NAME.merged`. One that cannot be stays, and lists say so.
pub(crate) async fn merge_conflict_copies(cx: &Context) {
    let folder = cx.owner().folder.clone();
    let progress = cx.progress.clone();
    let read = move || {
        Source::conflict_copies(&folder)?.map(|source| OtherFolder::read(source, &progress)).transpose()
    };
    let Ok(Some(copies)) = on_worker_thread(read).await else { return };
    let files = copies.used_files.clone();
    if files.is_empty() {
        return;
    }
    match merge(cx, vec![copies]).await {
        Err(error) => tracing::warn!("the copies of a sync tool were not merged: {error}"),
        Ok(report) => {
            report.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
            let is_whole = |file: &&PathBuf| {
                !report.warnings.iter().any(|warning| warning.contains(&*file.to_string_lossy()))
            };
            for file in files.iter().filter(is_whole) {
                let name = file.file_name().unwrap_or_default().to_string_lossy().replace('.', "-");
                let _ = fs::rename(file, spare_path(&file.with_file_name(name), "merged"));
            }
        }
    }
}

async fn merge(cx: &Context, others: Vec<OtherFolder>) -> Result<Merged, Error> {
    let practice_files: Vec<_> = others.iter().flat_map(|other| other.practice_files.clone()).collect();
    let progress = cx.progress.clone();
    let prepare = move |ours: &_| Merge::prepare(ours, &others, &progress);
    let mut report = cx.owner().prepared_change(&cx.progress, prepare, Merge::change).await?;
    cx.owner().record_owed_scores().await;
    for file in practice_files {
        let merged = practice::merge_answers(cx, file).await;
        report.warnings.extend(
            merged.unwrap_or_else(|error| Some(format!("{error}; the practice progress was not imported"))),
        );
    }
    Ok(report)
}
