//! `import`.

use std::path::Path;

use twenty48_shared::protocol::{Error, ErrorCode, ExportText, MAX_IMPORT, Merged, call};
use twenty48_shared::{GameName, Invalid};

use super::context::Context;
use crate::draw::phrases::counted;
use crate::exit_status::{Exit, Outcome};
use crate::output::ProgressLine;

pub(super) fn run(cx: &Context, file: &Path, name: Option<GameName>) -> Outcome {
    if file != Path::new("-") && file.is_dir() {
        return match name {
            Some(_) => Err(Invalid::new("--name is for an exported file, and not for a folder")
                .hint("leave it out")
                .into()),
            None => merge(cx, file),
        };
    }
    let call = call::Import { text: read(file)?, name, ..call::Import::default() };
    let mut progress_line = ProgressLine::new("Checking");
    let imported = cx.connect()?.import(call, move |progress| progress_line.show(progress));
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
    let mut progress_line = ProgressLine::new("Importing");
    let mut merged = cx
        .connect()?
        .call_long(&call::ImportFolder { folder }, move |progress| progress_line.show(progress))?;
    cx.out.warn(std::mem::take(&mut merged.warnings));
    cx.out.json_or_text(&merged, || describe(&merged)).map(|()| Exit::Done)
}

fn describe(&Merged { added, updated, unchanged, deleted, scores, .. }: &Merged) -> String {
    let games = |count: usize| counted(count as u64, "game");
    let mut text = match added + updated + scores {
        0 => "Nothing new to import\n".into(),
        _ => format!("Added {} and {}\n", games(added), counted(scores as u64, "highscore line")),
    };
    for (count, label) in
        [(updated, "Brought up to date"), (unchanged, "Already here"), (deleted, "Left in the trash")]
    {
        if count > 0 {
            text += &format!("{label}: {}\n", games(count));
        }
    }
    text
}

/// Also takes what `export --json` wrote, once or on several lines.
pub(super) fn read(file: &Path) -> Result<String, Error> {
    let text = super::input_file::read_text(file, MAX_IMPORT)?;
    let unquoted = |line: &str| serde_json::from_str(line).ok().map(|export: ExportText| export.text);
    Ok(unquoted(&text).unwrap_or_else(|| {
        text.split_inclusive('\n').fold(String::new(), |all, line| {
            let json = line.starts_with('{').then(|| unquoted(line)).flatten();
            all + json.as_deref().unwrap_or(line)
        })
    }))
}

pub(super) fn with_file_name(file: &Path, error: Error) -> Error {
    match error.code {
        ErrorCode::BadExport if file != Path::new("-") => {
            Error { message: format!("{}: {}", file.display(), error.message), ..error }
        }
        _ => error,
    }
}
