//! The player for thermal, and for boards that are too large for the corner players. It picks the healthiest board.

use crate::coach::random::Random;
use crate::coach::search::Model;

/// How many moves it makes after the move `way`, up to `most`. `way` is an index of left, right, up and down.
pub(super) fn play_on<M: Model>(
    model: &M,
    board: &M::Board,
    way: usize,
    most: usize,
    random: &mut Random,
) -> usize {
    let Some(mut slid) = model.slides(board)[way] else { return 0 };
    let next = |_| {
        let (cell, rank) = random.new_tile(model.free(&slid));
        let slides = model.slides(&model.spawn(&slid, cell, rank));
        let rated = slides.into_iter().flatten().map(|slid| (model.worth(&slid), slid));
        slid = rated.reduce(|best, other| if other.0 > best.0 { other } else { best })?.1;
        Some(())
    };
    (0..most).map_while(next).count()
}
