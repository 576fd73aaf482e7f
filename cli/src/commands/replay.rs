//! `replay`.

use std::path::Path;

use twenty48_shared::Export;
use twenty48_shared::protocol::{Error, ErrorCode, GameRef, call};

use super::context::Context;
use super::{attach, game_or_file};
use crate::draw::phrases;
use crate::exit_status::Outcome;
use crate::tui::{self, ReplaySource, Start};

pub(super) fn run(cx: &Context, source: Option<&Path>) -> Outcome {
    tui::check_terminal()?;
    let mut warnings = Vec::new();
    let replay = match source {
        None => of_game(cx, cx.game.clone()),
        Some(path) => {
            let of_file = |text: String| {
                if Export::split(&text).len() > 1 {
                    warnings.push("This is the first game of the file. Import it to see the others".into());
                }
                let title = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                Ok(ReplaySource { title, export: parse(&text)?, game: None })
            };
            game_or_file::resolve(path, |game| of_game(cx, Some(game)), of_file)
        }
    }?;
    attach::open(cx, cx.game.clone(), Start::Replay(Box::new(replay)), warnings)
}

fn of_game(cx: &Context, game: Option<GameRef>) -> Result<ReplaySource, Error> {
    let reply = cx.call(&call::Show { game, existing: true })?;
    cx.out.warn(reply.warnings);
    let export = parse(&cx.call(&call::Export { game: Some(reply.state.id.into()) })?.text)?;
    Ok(ReplaySource {
        title: phrases::title(&reply.state.name, reply.state.daily),
        export,
        game: Some(reply.state.id),
    })
}

fn parse(text: &str) -> Result<Export, Error> {
    text.parse().map_err(|invalid| Error::invalid(ErrorCode::BadExport, invalid))
}
