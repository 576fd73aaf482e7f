//! An argument that is a game or an exported file.

use std::path::Path;

use twenty48_shared::protocol::{Error, ErrorCode, GameRef};

use super::import;

/// A game comes before a file of the same name, which `./NAME` still reaches. `of_file` gets the file's text.
pub(super) fn resolve<T>(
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
    of_file(import::read(source)?).map_err(|error| import::with_file_name(source, error))
}
