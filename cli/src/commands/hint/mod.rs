//! `hint`.

mod stream;
mod text;

use twenty48_shared::games::Move;
use twenty48_shared::protocol::{BoardHint, call};
use twenty48_shared::review::Hinter;

use crate::args;
use crate::context::Context;
use crate::exit_status::{Exit, Outcome};

pub(super) fn run(cx: &Context, args: args::Hint) -> Outcome {
    let best = match args.board_options.board.as_deref() {
        Some("-") => return stream::run(&cx.out, args),
        Some(board) => for_board(cx, board, &args)?,
        None => for_game(cx, &args)?,
    };
    Ok(if best.is_some() { Exit::Done } else { Exit::AlreadyOver })
}

fn for_game(cx: &Context, args: &args::Hint) -> Outcome<Option<Move>> {
    let (depth, chance) = (args.coach_options.depth, args.chance);
    let call = call::Hint { game: cx.game.clone(), depth, chance, progress: true, ..Default::default() };
    let mut reply = cx.call_with_progress("Thinking", &call)?;
    cx.out.warn(std::mem::take(&mut reply.game.warnings));
    let text = || text::table(&reply.hint).unwrap_or_else(|| cx.describe(&reply.game.state));
    cx.out.json_or_text(&reply, text).map(|()| reply.hint.best)
}

/// This needs no daemon.
fn for_board(cx: &Context, board: &str, args: &args::Hint) -> Outcome<Option<Move>> {
    let game = args.board_options.setup_of(board)?.start();
    let mut hinter = Hinter::new(args.coach_options.depth.unwrap_or_default());
    hinter.coach.set_threads(std::thread::available_parallelism().map_or(1, usize::from));
    let reply = BoardHint::new(&game, hinter.hint(game.position(), args.chance));
    let text = || text::table(&reply.hint).unwrap_or_else(|| "No move is left on this board\n".into());
    cx.out.json_or_text(&reply, text).map(|()| reply.hint.best)
}
