//! `replay`.

use std::path::Path;

use twenty48_shared::Export;
use twenty48_shared::protocol::{Error, ErrorCode, GameId, GameRef, GameReply, call};

use super::context::Context;
use super::{attach, import};
use crate::exit_status::Outcome;
use crate::tui::{self, ReplaySource, Start};

pub(super) fn run(cx: &Context, source: Option<&Path>) -> Outcome {
    tui::check_terminal()?;
    let (title, text, game) = match source {
        None => of_game(cx, cx.game.clone())?,
        // A game comes before a file of the same name, which `./NAME` still reaches.
        Some(source) => match source
            .to_string_lossy()
            .parse()
            .map_err(Error::from)
            .and_then(|game| of_game(cx, Some(game)))
        {
            Err(error) if matches!(error.code, ErrorCode::NoSuchGame | ErrorCode::BadValue) => {
                of_file(source, error)?
            }
            other => other?,
        },
    };
    let export: Export = text.parse().map_err(|invalid| {
        import::with_file_name(
            source.unwrap_or(Path::new("-")),
            Error::invalid(ErrorCode::BadExport, invalid),
        )
    })?;
    let has_more = Export::split(&text).len() > 1;
    let warnings = Vec::from_iter(
        has_more.then(|| "This is the first game of the file. Import it to see the others".into()),
    );
    attach::open(cx, cx.game.clone(), Start::Replay(Box::new(ReplaySource { title, export, game })), warnings)
}

fn of_game(cx: &Context, game: Option<GameRef>) -> Result<(String, String, Option<GameId>), Error> {
    let mut client = cx.connect()?;
    let GameReply { state, warnings, .. } = client.call(&call::Show { game, existing: true })?;
    cx.out.warn(warnings);
    Ok((
        state.name.to_string(),
        client.call(&call::Export { game: Some(state.id.into()) })?.text,
        Some(state.id),
    ))
}

fn of_file(path: &Path, no_game: Error) -> Result<(String, String, Option<GameId>), Error> {
    if !path.exists() {
        return Err(Error { message: format!("{}, and no such file", no_game.message), ..no_game });
    }
    Ok((path.file_name().unwrap_or_default().to_string_lossy().into_owned(), import::read(path)?, None))
}
