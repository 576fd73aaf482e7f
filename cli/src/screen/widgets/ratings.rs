//! The coach's table of moves, for a hint and for a replay.

use twenty48_shared::coach::AssessedMove;
use twenty48_shared::games::Move;

use super::canvas::Canvas;
use crate::draw::{Rect, phrases};

/// Cuts its lines off the top of `area`. The move `marked` stands out.
pub(crate) fn draw_ratings(
    canvas: &mut Canvas,
    area: &mut Rect,
    moves: &[AssessedMove],
    marked: Option<Move>,
) {
    let theme = canvas.theme;
    let (headings, texts) = phrases::hint_columns(moves);
    // Five columns hold `<0.1%`.
    let joined = |[first, second]: &[String; 2]| {
        if second.is_empty() { first.clone() } else { format!("{first} {second:>5}") }
    };
    canvas.pair(area.take_top(1), "move", &joined(&headings), [theme.quiet(); 2]);
    for (assessed, texts) in moves.iter().zip(&texts) {
        let step = assessed.rated.step;
        let style = if Some(step) == marked { theme.accent() } else { theme.text() };
        canvas.pair(area.take_top(1), step.word(), &joined(texts), [style; 2]);
    }
}
