//! The table of each move's chance, or in Cold of its lead.

use twenty48_shared::games::Move;
use twenty48_shared::review::Hint;

use super::canvas::Canvas;
use crate::draw::{Rect, phrases};

/// Cuts its lines off the top of `area`. The move `marked` stands out. Without `hint` the figures are still on their way.
pub(crate) fn draw_ratings(
    canvas: &mut Canvas,
    area: &mut Rect,
    legal: &[Move],
    hint: Option<&Hint>,
    marked: Option<Move>,
) {
    let theme = canvas.theme;
    let Some(first) = legal.first() else { return };
    let heading = if matches!(first, Move::Go(_)) { "chance" } else { "lead" };
    canvas.pair(area.take_top(1), "move", heading, [theme.quiet(); 2]);
    for &step in legal {
        let rated = hint.and_then(|hint| hint.ratings.iter().find(|one| one.rated.step == step));
        let style = if Some(step) == marked { theme.accent() } else { theme.text() };
        canvas.pair(
            area.take_top(1),
            step.word(),
            &rated.map(phrases::chance_or_lead).unwrap_or_default(),
            [style; 2],
        );
    }
}
