//! Reading standard input, and the files that are named on the command line.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use twenty48_shared::games::Table;
use twenty48_shared::protocol::{Error, ErrorCode, ExportText, GameRef, MAX_IMPORT, MAX_LINE};
use twenty48_shared::text::without_byte_order_mark;
use twenty48_shared::{Export, Invalid, files, formats, text};

/// The next line of standard input, without its line end. `None` at the end.
pub(crate) fn read_line(input: &mut impl BufRead) -> Result<Option<String>, Error> {
    let failed = |error| Error::storage("read", Path::new("standard input"), &error);
    let mut line = Vec::new();
    if input.take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line).map_err(failed)? == 0 {
        return Ok(None);
    }
    if line.len() > MAX_LINE && !line.ends_with(b"\n") {
        return Err(
            Error::new(ErrorCode::TooLarge, "it is longer than the limit of 1 MiB").hint("use shorter lines")
        );
    }
    if line.contains(&0) {
        let error = Invalid::new("it has zero bytes, as UTF-16 does");
        return Err(error.hint("convert the input with: iconv -f UTF-16 -t UTF-8").into());
    }
    Ok(Some(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).into()))
}

/// The file of `--safe-cells`.
pub(crate) fn read_safe_cells(path: &Path) -> Result<Vec<u64>, Error> {
    /// Of the lowest numbers, these are enough for the largest ring, and for the warning about those beyond it.
    const MAX_KEPT_CELLS: usize = 1000;
    let bytes = open(path).and_then(|source| files::read_limited(source, files::MAX_TEXT_FILE));
    let text = text::decode(&bytes.map_err(|error| Error::storage("read", path, &error))?);
    let mut cells = BTreeSet::new();
    for (number, line) in (1..).zip(text.lines()) {
        for word in line
            .split(|letter: char| letter.is_whitespace() || ",;[]".contains(letter))
            .filter(|word| !word.is_empty())
        {
            // A number that overflows is beyond the ring like any other large one.
            let cell =
                word.parse().ok().or(word.bytes().all(|byte| byte.is_ascii_digit()).then_some(u64::MAX));
            cells.insert(cell.ok_or_else(|| {
                Invalid::new(format!("{} is not a cell's number", Invalid::quote(word)))
                    .hint("write whole numbers from 0 up, with spaces, commas or line ends between them")
                    .at(format_args!("{}, line {number}", path.display()))
            })?);
            if cells.len() > MAX_KEPT_CELLS {
                cells.pop_last();
            }
        }
    }
    Ok(cells.into_iter().collect())
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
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

/// What to call the game of a file.
pub(crate) fn file_title(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// For a command that takes one game of a file.
pub(crate) fn first_game_warning(text: &str) -> Option<String> {
    (Export::split(text).len() > 1)
        .then(|| "This is the first game of the file. Import it to see the others".into())
}

/// Also takes what `export --json` wrote, once or on several lines.
pub(crate) fn read_export(file: &Path) -> Result<String, Error> {
    let failed = |error| Error::storage("read", file, &error);
    let mut source = open(file).map_err(failed)?;
    // The beginning tells an archive of any size.
    let mut start = Vec::new();
    source.by_ref().take(512).read_to_end(&mut start).map_err(failed)?;
    check_is_no_backup(file, &start)?;
    let text = formats::decode(&files::read_limited(start.chain(source), MAX_IMPORT).map_err(failed)?);
    let unquoted = |line: &str| serde_json::from_str(line).ok().map(|export: ExportText| export.text);
    Ok(unquoted(&text).unwrap_or_else(|| {
        text.split_inclusive('\n').fold(String::new(), |all, line| {
            let json = line.starts_with('{').then(|| unquoted(line)).flatten();
            all + json.as_deref().unwrap_or(line)
        })
    }))
}

/// People keep a backup as an archive, or take a single file out of one.
fn check_is_no_backup(file: &Path, start: &[u8]) -> Result<(), Error> {
    const IMPORT_FOLDER: &str = "import the folder that it is in: 2048 import FOLDER";
    const UNPACK: &str = "and then import what was in it: 2048 import FOLDER";
    let text = without_byte_order_mark(start);
    let has = |word: &str| String::from_utf8_lossy(text).contains(word);
    let (what, hint) = match start {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => {
            ("a zip archive", format!("unpack it with unzip, {UNPACK}"))
        }
        [b'7', b'z', 0xbc, 0xaf, ..] => ("a 7-Zip archive", format!("unpack it with 7z x, {UNPACK}")),
        // These are gzip, xz, Zstandard and bzip2.
        [0x1f, 0x8b, ..]
        | [0xfd, b'7', b'z', b'X', b'Z', ..]
        | [0x28, 0xb5, 0x2f, 0xfd, ..]
        | [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => (
            "a compressed tar archive, or another compressed file",
            format!("unpack it, as with tar -xf, {UNPACK}"),
        ),
        _ if start.get(257..262) == Some(b"ustar") => {
            ("a tar archive", format!("unpack it with tar -xf, {UNPACK}"))
        }
        _ if text.starts_with(b"{") && ["\"format\":", "\"origin\":"].into_iter().all(has) => {
            ("the journal of a saved game", IMPORT_FOLDER.into())
        }
        _ if is_data_file(file) => ("one file of a data folder", IMPORT_FOLDER.into()),
        _ => return Ok(()),
    };
    let name = if file == Path::new("-") { "the input".into() } else { file.display().to_string() };
    Err(Error::new(ErrorCode::BadExport, format!("{name} is {what}")).hint(hint))
}

fn is_data_file(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    Table::of_file(&name).is_some()
        || ["state.json", "results.jsonl", "index.jsonl", "practice.json"].contains(&&*name)
}

pub(crate) fn with_file_name(file: &Path, error: Error) -> Error {
    match error.code {
        ErrorCode::BadExport if file != Path::new("-") => error.at(file.display()),
        _ => error,
    }
}
