//! `hint`.

use serde::Serialize;
use twenty48_shared::coach::{AssessedMove, Coach, Depth};
use twenty48_shared::games::{Kind, Move, Seed, Setup, View};
use twenty48_shared::protocol::call;

use crate::args::{GameOptions, Hint};
use crate::context::Context;
use crate::draw::phrases;
use crate::draw::text_layout::{Align, columns};
use crate::exit_status::{Exit, Outcome};

/// The fields of a game's hint that a bare board has too.
#[derive(Serialize)]
struct BoardHint {
    kind: Kind,
    top_tile: Option<u64>,
    legal: Vec<Move>,
    #[serde(flatten)]
    view: View,
    #[serde(rename = "move")]
    best: Option<Move>,
    ratings: Vec<AssessedMove>,
}

pub(super) fn run(cx: &Context, Hint { board, heat, size, coach_options, .. }: Hint) -> Outcome {
    let best = match board {
        Some(board) => {
            let kind = if heat.is_some() || board.has_heat() { Kind::Thermal } else { Kind::Classic };
            let options = GameOptions { board: Some(board), heat, ..GameOptions::default() }
                .into_options(kind, size)?;
            for_board(cx, &Setup::new(kind, &options, Seed::from_bits(0))?, coach_options.depth)?
        }
        None => for_game(cx, coach_options.depth)?,
    };
    Ok(if best.is_some() { Exit::Done } else { Exit::AlreadyOver })
}

fn for_game(cx: &Context, depth: Option<Depth>) -> Outcome<Option<Move>> {
    let call = call::Hint { game: cx.game.clone(), depth, progress: true };
    let mut hint = cx.call_with_progress("Thinking", &call)?;
    cx.out.warn(std::mem::take(&mut hint.game.warnings));
    let text =
        || hint.best.map_or_else(|| cx.describe(&hint.game.state), |best| describe(best, &hint.ratings));
    cx.out.json_or_text(&hint, text).map(|()| hint.best)
}

/// This needs no daemon.
fn for_board(cx: &Context, setup: &Setup, depth: Option<Depth>) -> Outcome<Option<Move>> {
    let game = setup.start();
    let mut coach = Coach::new(depth.unwrap_or_default());
    coach.set_threads(std::thread::available_parallelism().map_or(1, usize::from));
    let assessment = game.position().and_then(|position| coach.assess(&position));
    let (best, ratings) = assessment.map(|assessment| (assessment.best, assessment.moves)).unzip();
    let kind = setup.kind();
    let ratings = ratings.unwrap_or_default();
    let hint =
        BoardHint { kind, top_tile: game.top_tile(), legal: game.legal(), view: game.view(), best, ratings };
    let text = || {
        best.map_or_else(|| "No move is left on this board\n".into(), |best| describe(best, &hint.ratings))
    };
    cx.out.json_or_text(&hint, text).map(|()| best)
}

fn describe(best: Move, moves: &[AssessedMove]) -> String {
    let ([first, second], texts) = phrases::hint_columns(moves);
    let row = |(assessed, [first, second]): (&AssessedMove, [String; 2])| {
        let step = assessed.rated.step;
        [if step == best { "*" } else { " " }.into(), step.to_string(), first, second]
    };
    let head = [String::new(), String::new(), first.to_uppercase(), second.to_uppercase()];
    let rows = [head].into_iter().chain(moves.iter().zip(texts).map(row));
    format!("{best}\n") + &columns(rows, [Align::Left, Align::Left, Align::Right, Align::Right])
}
