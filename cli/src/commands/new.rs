//! `new` and `cold`.

use std::collections::BTreeSet;
use std::num::IntErrorKind;
use std::path::Path;

use twenty48_shared::games::{Kind, Options, Seed, Setup, Size};
use twenty48_shared::protocol::{Error, GameRef, ScoreOptions, call};
use twenty48_shared::{Invalid, files};

use crate::args::{Cold, GameOptions, New};
use crate::context::Context;
use crate::exit_status::{Exit, Outcome};
use crate::input_files::read_text;
use crate::{terminal, tui};

/// How many of the lowest numbers are kept: enough for the largest ring, and for the warning about those beyond it.
const MAX_KEPT_CELLS: usize = 1000;

/// With `--game NAME`, the new game has that name and does not become current.
pub(super) fn run(cx: &Context, args: New, flag: Option<GameRef>) -> Outcome {
    let New { kind, name, seed, size, attach, unranked, player, options } = args;
    let safe_cells = options.safe_cells.as_deref().map(read_safe_cells).transpose()?;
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
        kind: Some(Kind::Cold),
        size,
        options: GameOptions { safe_cells, simple: mode == Some(1), ..GameOptions::default() },
        attach: true,
        ..New::default()
    };
    run(cx, args, flag)
}

fn read_safe_cells(path: &Path) -> Result<Vec<u64>, Error> {
    let text = read_text(path, files::MAX_TEXT_FILE)?;
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let cell = |(number, line): (usize, &str)| match line.parse() {
        Ok(cell) => Ok(cell),
        // It is beyond the ring like any other large number.
        Err(error) if is_overflow(&error) && line.bytes().all(|byte| byte.is_ascii_digit()) => Ok(u64::MAX),
        Err(_) => Err(Invalid::new(format!("{} is not a cell's number", Invalid::quote(line)))
            .hint("write one whole number a line, from 0 up")
            .at(format_args!("{}, line {number}", path.display()))),
    };
    let mut cells = BTreeSet::new();
    for line in lines {
        cells.insert(cell(line)?);
        if cells.len() > MAX_KEPT_CELLS {
            cells.pop_last();
        }
    }
    Ok(cells.into_iter().collect())
}

fn is_overflow(error: &std::num::ParseIntError) -> bool {
    *error.kind() == IntErrorKind::PosOverflow
}
