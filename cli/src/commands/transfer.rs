//! `export` and `import`.

use std::io::{self, IsTerminal};
use std::path::Path;

use twenty48_shared::formats::verse;
use twenty48_shared::protocol::{Error, Merged, call};
use twenty48_shared::{GameName, Invalid};

use crate::args::ExportFormat;
use crate::context::{Context, progress_line};
use crate::draw::phrases::counted;
use crate::exit_status::{Exit, Outcome};
use crate::input_files::{read_export, with_file_name};

pub(super) fn export(cx: &Context, format: ExportFormat) -> Outcome {
    let game = cx.game.clone();
    let mut export = match format {
        ExportFormat::Text => cx.call(&call::Export { game }),
        ExportFormat::Vrs => cx.call(&call::ExportVrs { game }),
    }?;
    cx.out.warn(std::mem::take(&mut export.warnings));
    match format {
        // A file is Latin-1, as the site has it. On a terminal it is text, to be copied.
        ExportFormat::Vrs if !cx.out.json && io::stdout().is_terminal() => {
            cx.out.write(&(export.text + "\n"))
        }
        ExportFormat::Vrs if !cx.out.json => cx.out.write_bytes(&verse::to_latin1(&export.text)),
        _ => cx.out.json_or_text(&export, || export.text.clone()),
    }
    .map(|()| Exit::Done)
}

pub(super) fn import(cx: &Context, file: &Path, name: Option<GameName>) -> Outcome {
    if file != Path::new("-") && file.is_dir() {
        return match name {
            Some(_) => Err(Invalid::new("--name is for an exported file, and not for a folder")
                .hint("leave it out")
                .into()),
            None => merge(cx, file),
        };
    }
    let call = call::Import { text: read_export(file)?, name, ..call::Import::default() };
    let imported = cx.connect()?.import(call, progress_line("Checking"));
    let mut imported = imported.map_err(|error| with_file_name(file, error))?;
    cx.out.warn(std::mem::take(&mut imported.first.warnings));
    cx.out.json_or_text(&imported, || {
        let games = std::iter::once(&imported.first.state).chain(&imported.others);
        games.map(|state| cx.describe(state)).collect::<Vec<_>>().join("\n")
    })?;
    Ok(Exit::Done)
}

fn merge(cx: &Context, folder: &Path) -> Outcome {
    // The daemon reads the folder itself, and has another working directory.
    let folder = folder.canonicalize().map_err(|error| Error::storage("read", folder, &error))?;
    if folder.to_str().is_none() {
        let message = format!("the path {} is not UTF-8", folder.display());
        return Err(Invalid::new(message).hint("rename the folder, or move it").into());
    }
    let mut merged = cx.call_with_progress("Importing", &call::ImportFolder { folder })?;
    cx.out.warn(std::mem::take(&mut merged.warnings));
    cx.out.json_or_text(&merged, || describe(&merged)).map(|()| Exit::Done)
}

fn describe(&Merged { added, updated, unchanged, deleted, scores, results, .. }: &Merged) -> String {
    let games = |count: usize| counted(count as u64, "game");
    let mut text = match added + updated + scores + results {
        0 => "Nothing new to import\n".into(),
        _ => format!("Added {} and {}\n", games(added), counted(scores as u64, "highscore line")),
    };
    for (count, label) in [
        (updated, "Brought up to date"),
        (results, "Only the result, as it was deleted there"),
        (unchanged, "Already here"),
        (deleted, "Left in the trash"),
    ] {
        if count > 0 {
            text += &format!("{label}: {}\n", games(count));
        }
    }
    text
}
