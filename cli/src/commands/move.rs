//! `move`, from arguments or from standard input.

use std::io::{self, IsTerminal};

use twenty48_shared::Invalid;
use twenty48_shared::protocol::{Counts, Error, Status, call};

use crate::args::Moves;
use crate::context::Context;
use crate::draw::phrases;
use crate::exit_status::{Exit, Outcome};
use crate::input_files::read_line;
use crate::output::Template;

pub(super) fn run(cx: &Context, Moves { moves, style, .. }: Moves) -> Outcome {
    let format = style.format.as_ref();
    if moves == ["-"] {
        return from_input(cx, format);
    }
    if moves.iter().any(|word| word == "-") {
        return Err(Invalid::new("- stands alone")
            .hint("give the moves as arguments, or all on standard input")
            .into());
    }
    if moves.iter().any(|word| word.trim_matches([' ', ',']).is_empty()) {
        return Err(Invalid::new("a move is empty").hint("name one, as in: 2048 move left").into());
    }
    let call = call::Move { game: cx.game.clone(), moves, if_rev: None };
    let reply = cx.call(&call)?;
    let exit = exit_code(effect(reply.counts), reply.state.status);
    if exit == Exit::Blocked && reply.counts.blocked > Some(0) {
        let steps = reply.state.kind.parse_moves(&call.moves).unwrap_or_default();
        cx.out.remark(&phrases::blocked(
            steps.first().copied().filter(|_| steps.len() == 1),
            &reply.state.legal,
        ));
    }
    cx.print_as(format, reply, exit)
}

fn effect(counts: Counts) -> u64 {
    counts.played.unwrap_or(0) + counts.queued.unwrap_or(0)
}

fn exit_code(played: u64, status: Status) -> Exit {
    match (played, status) {
        (1.., _) => Exit::Done,
        (0, Status::Over) => Exit::AlreadyOver,
        (0, _) => Exit::Blocked,
    }
}

/// Plays each line as it arrives, on the game that was current at the start.
fn from_input(cx: &Context, format: Option<&Template>) -> Outcome {
    let mut client = cx.connect()?;
    let mut last = client.call(&call::Move { game: cx.game.clone(), ..call::Move::default() })?;
    if last.state.status == Status::Over {
        return cx.print_as(format, last, Exit::AlreadyOver);
    }
    cx.out.warn(std::mem::take(&mut last.warnings));
    let game = Some(last.state.id.into());
    let answers_each_line = cx.out.json || format.is_some() || io::stdin().is_terminal();
    let mut input = io::stdin().lock();
    let mut played = 0;
    for number in 1u64.. {
        let at_line = |error: Error| error.at(format_args!("line {number}"));
        let Some(line) = read_line(&mut input).map_err(at_line)? else { break };
        let request = |if_rev| call::Move { game: game.clone(), moves: vec![line.trim().into()], if_rev };
        // Others may have moved while the line was awaited.
        let show = call::Show { game: game.clone(), existing: true };
        let before = client.call(&show).map_err(at_line)?;
        cx.out.warn(before.warnings);
        last = match client.call_once(before.state.rev, request).map_err(at_line)? {
            Some(reply) => reply,
            None => {
                // The line was played, and only its answer died with the daemon.
                let mut now = client.call(&show)?;
                let played = Some(now.state.rev.saturating_sub(before.state.rev));
                now.counts = Counts { played, blocked: Some(0), ..Counts::default() };
                now
            }
        };
        played += effect(last.counts);
        cx.out.warn(std::mem::take(&mut last.warnings));
        if answers_each_line {
            cx.print_as(format, last.clone(), Exit::Done)?;
        }
        if last.state.status == Status::Over {
            break;
        }
    }
    let exit = exit_code(played, last.state.status);
    if answers_each_line { Ok(exit) } else { cx.print_as(format, last, exit) }
}
