//! When a game first had each of its largest tiles, and whether that time is one that a person has played.

use twenty48_shared::games::Game;
use twenty48_shared::protocol::{FIRST_SPLIT_TILE, Split};

/// No person plays more than 100 moves a second.
const MIN_MOVE_MS: u64 = 10;
/// A slow connection may deliver some keys at once. Moves that are further ahead of that pace come from a program.
const MAX_BURST_MS: u64 = 30 * MIN_MOVE_MS;
/// A time says too little if more than one move in so many had a gap that was not counted.
const MOVES_PER_UNCOUNTED_GAP: usize = 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct FirstTile {
    pub(crate) tile: u64,
    pub(crate) moves: usize,
    pub(crate) played_ms: u64,
    /// In milliseconds since 1970.
    pub(crate) at: u64,
    has_time: bool,
}

/// How long one move took.
#[derive(Clone, Copy)]
pub(super) enum Gap {
    Counted(u64),
    /// It was long, and the journal does not say whether that was a pause.
    Uncounted,
    /// The move came in one request with others, or from a replay.
    Unknown,
}

pub(crate) struct Splits {
    /// With those of the moves that are undone, which a redo brings back.
    all: Vec<FirstTile>,
    /// The largest tile of the opening board. `None` in a game without tiles.
    opening_tile: Option<u64>,
    /// How far the last moves are ahead of the fastest person.
    burst_ms: u64,
    uncounted_gaps: usize,
    is_timed: bool,
}

impl Splits {
    pub(super) fn new(start: &Game) -> Self {
        Self {
            all: Vec::new(),
            opening_tile: start.top_tile(),
            burst_ms: 0,
            uncounted_gaps: 0,
            is_timed: true,
        }
    }

    pub(super) fn note_gap(&mut self, gap: Gap) {
        match gap {
            Gap::Counted(ms) => self.burst_ms = (self.burst_ms + MIN_MOVE_MS).saturating_sub(ms),
            Gap::Uncounted => self.uncounted_gaps += 1,
            Gap::Unknown => self.is_timed = false,
        }
        self.is_timed &= self.burst_ms <= MAX_BURST_MS;
    }

    /// Takes note of the move with the number `moves`, which has led to `game` and scored `points`.
    pub(super) fn note_move(&mut self, game: &Game, points: u64, moves: usize, played_ms: u64, at: u64) {
        while self.all.pop_if(|undone| undone.moves >= moves).is_some() {}
        // A merge scores at least its tile, so most moves need no look at the board.
        let top = self.all.last().map(|last| last.tile).or(self.opening_tile).filter(|&top| points > top);
        if let Some(tile) = top.and_then(|top| game.top_tile().filter(|&tile| tile > top)) {
            let has_time = self.is_timed
                && played_ms >= moves as u64 * MIN_MOVE_MS
                && self.uncounted_gaps * MOVES_PER_UNCOUNTED_GAP <= moves;
            self.all.push(FirstTile { tile, moves, played_ms, at, has_time });
        }
    }

    pub(crate) fn within(&self, moves: usize) -> impl Iterator<Item = FirstTile> {
        self.all.iter().copied().take_while(move |first| first.moves <= moves)
    }

    /// As players are told them.
    pub(super) fn large(&self, moves: usize) -> Vec<Split> {
        let split = |first: FirstTile| Split {
            tile: first.tile,
            ms: first.has_time.then_some(first.played_ms),
            moves: first.moves,
        };
        self.within(moves).filter(|first| first.tile >= FIRST_SPLIT_TILE).map(split).collect()
    }
}
