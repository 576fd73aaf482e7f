//! `import`.

use std::path::Path;

use twenty48_shared::GameName;
use twenty48_shared::protocol::{Error, ErrorCode, ExportText, MAX_IMPORT, call};

use super::Context;
use crate::outcome::{Exit, Outcome};
use crate::output::Meter;

pub(super) fn run(cx: &Context, file: &Path, name: Option<GameName>) -> Outcome {
    let call = call::Import { text: read(file)?, name, ..call::Import::default() };
    let mut meter = Meter::new("Checking");
    let reply = cx.connect()?.import(call, move |progress| meter.show(progress));
    cx.print(reply.map_err(|error| blame(file, error))?, Exit::Done)
}

/// Also takes what `export --json` wrote.
pub(super) fn read(file: &Path) -> Result<String, Error> {
    let text = super::read_text(file, MAX_IMPORT)?;
    Ok(serde_json::from_str(&text).map_or(text, |export: ExportText| export.text))
}

pub(super) fn blame(file: &Path, error: Error) -> Error {
    match error.code {
        ErrorCode::BadExport if file != Path::new("-") => {
            Error { message: format!("{}: {}", file.display(), error.message), ..error }
        }
        _ => error,
    }
}
