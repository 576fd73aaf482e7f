//! The game of a replay or of the scratch board, from the daemon or from a file.

use std::path::Path;

use twenty48_shared::protocol::{Error, ErrorCode, GameId, GameRef, Progress, State, call};
use twenty48_shared::{Export, Standing};

use crate::client::Client;
use crate::context::Context;
use crate::draw::phrases;
use crate::input_files::{file_title, first_game_warning, game_or_file};
use crate::screen::local_board::ScratchStart;

/// So many moves can be taken back on the scratch board.
const EARLIER_MOVES: usize = 500;

pub(crate) struct ReplaySource {
    pub(crate) title: String,
    pub(crate) export: Export,
    /// `None` for a file.
    pub(crate) game: Option<State>,
    pub(crate) warning: Option<String>,
}

impl ReplaySource {
    /// For a command's `GAME|FILE`.
    pub(crate) fn find(cx: &Context, source: Option<&Path>) -> Result<Self, Error> {
        let of_game = |game| Self::of_game(&mut cx.connect()?, game, &|_| {});
        let Some(path) = source else { return of_game(cx.game.clone()) };
        let of_file = |text: String| {
            Ok(Self {
                title: file_title(path),
                export: parse(&text)?,
                game: None,
                warning: first_game_warning(&text),
            })
        };
        game_or_file(path, |game| of_game(Some(game)), of_file)
    }

    pub(super) fn of_game(
        client: &mut Client,
        game: Option<GameRef>,
        on_progress: &dyn Fn(Progress),
    ) -> Result<Self, Error> {
        let mut shown = client.call_with_progress(&call::Show { game, existing: true }, on_progress)?;
        let state = shown.state;
        let export = parse(
            &client.call_with_progress(&call::Export { game: Some(state.id.into()) }, on_progress)?.text,
        )?;
        Ok(Self {
            title: phrases::title(&state.name, state.daily),
            export,
            game: Some(state),
            warning: shown.warnings.pop(),
        })
    }

    pub(super) fn id(&self) -> Option<GameId> {
        self.game.as_ref().map(|state| state.id)
    }

    /// The game, if it is the user's and may still be played to a score without help.
    pub(super) fn unassisted(&self) -> Option<GameId> {
        let Export { timeline, standing, assisted } = &self.export;
        let has_ended = matches!(standing, Standing::Over | Standing::Finished);
        self.id().filter(|_| !has_ended && !assisted && timeline.setup().table().is_some())
    }

    /// At the timeline's cursor.
    pub(crate) fn scratch_start(&self) -> ScratchStart {
        let timeline = &self.export.timeline;
        let played = timeline.played();
        let first = played.len().saturating_sub(EARLIER_MOVES);
        let mut game = timeline.after(first);
        let mut positions = vec![(played[..first].last().copied(), game.view())];
        for &step in &played[first..] {
            game.play(step);
            positions.push((Some(step), game.view()));
        }
        ScratchStart {
            title: self.title.clone(),
            positions,
            one_merge: timeline.setup().options().one_merge,
            unassisted: self.unassisted(),
        }
    }
}

fn parse(text: &str) -> Result<Export, Error> {
    text.parse().map_err(|invalid| Error::invalid(ErrorCode::BadExport, invalid))
}
