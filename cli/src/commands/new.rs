//! `new` and `cold`.

use twenty48_shared::Invalid;
use twenty48_shared::games::{Kind, Seed, Size};
use twenty48_shared::protocol::{GameRef, ScoreOptions, call};

use crate::args::{Cold, GameOptions, New};
use crate::context::Context;
use crate::exit_status::{Exit, Outcome};
use crate::{terminal, tui};

/// With `--game NAME`, the new game has that name and does not become current.
pub(super) fn run(cx: &Context, args: New, flag: Option<GameRef>) -> Outcome {
    let New { name, seed, attach, unranked, player, options } = args;
    // Checked here too, so that a bad option starts no daemon, and a long list of safe cells shrinks to the ring.
    let setup = options.setup(Seed::from_bits(0))?;
    let name = match (name, &flag) {
        (name, None) => name,
        (None, Some(GameRef::Name(name))) => Some(name.clone()),
        _ => {
            let hint = "use --name NAME, or --game NAME for a game that does not become current";
            return Err(Invalid::new("on new, --game takes the place of --name, and cannot be an id")
                .hint(hint)
                .into());
        }
    };
    if attach {
        terminal::check_terminal()?;
    }
    let kind = setup.kind();
    let options = setup.options().clone();
    let score_options = ScoreOptions { unranked, player };
    let mut reply =
        cx.call(&call::New { kind, name, seed, background: flag.is_some(), score_options, options })?;
    reply.warnings.extend_from_slice(setup.warnings());
    if attach { tui::open_game(cx, reply, flag) } else { cx.print(reply, Exit::Done) }
}

/// Short for `new cold --attach`.
pub(super) fn cold(
    cx: &Context,
    Cold { mode, rows, cols, safe_cells }: Cold,
    flag: Option<GameRef>,
) -> Outcome {
    let size = rows.map(|rows| Size::new(rows, cols.unwrap_or(7)));
    let args = New {
        options: GameOptions {
            kind: Some(Kind::Cold),
            size,
            safe_cells,
            simple: mode == Some(1),
            ..GameOptions::default()
        },
        attach: true,
        ..New::default()
    };
    run(cx, args, flag)
}
