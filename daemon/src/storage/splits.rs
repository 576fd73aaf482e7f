//! When a game first had each of its largest tiles.

use twenty48_shared::games::Game;

#[derive(Clone, Copy, Debug)]
pub(crate) struct FirstTile {
    pub(crate) tile: u64,
    pub(crate) moves: usize,
    pub(crate) played_ms: u64,
    /// In milliseconds since 1970.
    pub(crate) at: u64,
}

pub(crate) struct Splits {
    /// With those of the moves that are undone, which a redo brings back.
    all: Vec<FirstTile>,
    /// The largest tile of the opening board. `None` in a game without tiles.
    opening_tile: Option<u64>,
}

impl Splits {
    pub(super) fn new(start: &Game) -> Self {
        Self { all: Vec::new(), opening_tile: start.top_tile() }
    }

    /// Takes note of the move with the number `moves`, which has led to `game` and scored `points`.
    pub(super) fn note_move(&mut self, game: &Game, points: u64, moves: usize, played_ms: u64, at: u64) {
        while self.all.pop_if(|undone| undone.moves >= moves).is_some() {}
        // A merge scores at least its tile, so most moves need no look at the board.
        let top = self.all.last().map(|last| last.tile).or(self.opening_tile).filter(|&top| points > top);
        let tile = top.and_then(|top| game.top_tile().filter(|&tile| tile > top));
        self.all.extend(tile.map(|tile| FirstTile { tile, moves, played_ms, at }));
    }

    pub(crate) fn within(&self, moves: usize) -> impl Iterator<Item = FirstTile> {
        self.all.iter().copied().take_while(move |first| first.moves <= moves)
    }
}
