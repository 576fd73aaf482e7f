//! Reading the files that are named on the command line.

use std::fs::File;
use std::path::Path;

use twenty48_shared::protocol::{Error, ErrorCode, ExportText, GameRef, MAX_IMPORT};
use twenty48_shared::{files, formats};

/// A text file that the user names, or standard input for `-`, in any encoding that people save.
pub(crate) fn read_text(path: &Path, limit: usize) -> Result<String, Error> {
    let bytes = match path == Path::new("-") {
        true => files::read_limited(std::io::stdin(), limit),
        false => File::open(path).and_then(|file| files::read_limited(file, limit)),
    };
    Ok(formats::decode(&bytes.map_err(|error| Error::storage("read", path, &error))?))
}

/// For an argument that is a game or an exported file.
///
/// A game comes before a file of the same name, which `./NAME` still reaches. `of_file` gets the file's text.
pub(crate) fn game_or_file<T>(
    source: &Path,
    of_game: impl FnOnce(GameRef) -> Result<T, Error>,
    of_file: impl FnOnce(String) -> Result<T, Error>,
) -> Result<T, Error> {
    let is_file = source == Path::new("-") || source.exists();
    let no_game = match source.to_string_lossy().parse() {
        Ok(game) => match of_game(game) {
            Err(error) if error.code == ErrorCode::NoSuchGame => error,
            outcome => return outcome,
        },
        Err(invalid) => invalid.into(),
    };
    if !is_file {
        return Err(Error { message: format!("{}, and no such file", no_game.message), ..no_game });
    }
    of_file(read_export(source)?).map_err(|error| with_file_name(source, error))
}

/// Also takes what `export --json` wrote, once or on several lines.
pub(crate) fn read_export(file: &Path) -> Result<String, Error> {
    let text = read_text(file, MAX_IMPORT)?;
    let unquoted = |line: &str| serde_json::from_str(line).ok().map(|export: ExportText| export.text);
    Ok(unquoted(&text).unwrap_or_else(|| {
        text.split_inclusive('\n').fold(String::new(), |all, line| {
            let json = line.starts_with('{').then(|| unquoted(line)).flatten();
            all + json.as_deref().unwrap_or(line)
        })
    }))
}

pub(crate) fn with_file_name(file: &Path, error: Error) -> Error {
    match error.code {
        ErrorCode::BadExport if file != Path::new("-") => {
            Error { message: format!("{}: {}", file.display(), error.message), ..error }
        }
        _ => error,
    }
}
