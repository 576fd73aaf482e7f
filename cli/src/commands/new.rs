//! `new`.

use twenty48_shared::Invalid;
use twenty48_shared::games::{Options, Seed, Setup};
use twenty48_shared::protocol::{GameRef, ScoreOptions, call};

use super::context::Context;
use super::{attach, safe_cells_file};
use crate::args::New;
use crate::exit_status::{Exit, Outcome};
use crate::tui;

/// With `--game NAME`, the new game has that name and does not become current.
pub(super) fn run(cx: &Context, args: New, flag: Option<GameRef>) -> Outcome {
    let New { kind, name, seed, size, attach, unranked, player, options } = args;
    let safe_cells = options.safe_cells.as_deref().map(safe_cells_file::read).transpose()?;
    let options = Options { safe_cells, ..options.into_options(kind.unwrap_or_default(), size)? };
    // Checked here too, so that a bad option starts no daemon, and a long list of safe cells shrinks to the ring.
    let setup = Setup::new(kind.unwrap_or_default(), &options, Seed::from_bits(0))?;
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
        tui::check_terminal()?;
    }
    let (kind, options) = (setup.kind(), setup.options().clone());
    let score_options = ScoreOptions { unranked, player };
    let mut reply =
        cx.call(&call::New { kind, name, seed, background: flag.is_some(), score_options, options })?;
    reply.warnings.extend_from_slice(setup.warnings());
    if attach { attach::open_on(cx, reply, flag) } else { cx.print(reply, Exit::Done) }
}
