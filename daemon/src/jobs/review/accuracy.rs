//! How well a game was played, as one number.

use super::rated_move::RatedMove;

/// How much the player has avoided, in percent, of what random moves would have lost in the same positions. A mean of
/// the losses alone would favour a random player, who never gets far enough to have much to lose.
pub(super) fn accuracy(moves: &[RatedMove]) -> Option<f64> {
    let (own, random) =
        moves.iter().fold((0.0, 0.0), |(own, random), one| (own + one.penalty, random + one.random_penalty));
    let lost = if own > 0.0 { f64::min(own / random, 1.0) } else { 0.0 };
    (!moves.is_empty()).then(|| (1000.0 * (1.0 - lost)).round() / 10.0)
}
