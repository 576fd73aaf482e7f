//! The shape of each network: which groups of cells, called tuples, have a weight for each way to fill them.

use super::scale::Scale;
use crate::games::tiles::Board;
use crate::games::{Cell, Size};

/// The rank on each cell, row by row. A smaller board lies in the top left of a 4x4 one, whose other cells are 0.
pub type Ranks = [u8; ROW * ROW];
pub(super) const ROW: usize = 4;

/// The tiles 4096, 8192 and 16384. With these on a 4x4, the next 4096 makes 32768, and has only 13 cells to grow in.
pub const ENDGAME_RANKS: [u8; 3] = [12, 13, 14];

const ENDGAME_GOAL: u8 = 15;
/// About how many moves follow the endgame, for a player without search.
const MOVES_AFTER_ENDGAME: f32 = 4000.0;

/// Which part of a game a network judges.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Whole,
    /// The boards with three different tiles from 4096 up, on which most of the coach's games are lost.
    Endgame,
}

impl Phase {
    /// The value of a board that has reached the goal of this phase. The network is not trained on those.
    #[inline]
    pub fn value_at_goal(self, ranks: &Ranks) -> Option<f32> {
        let has_goal = || ranks.iter().fold(0, |top, &rank| top.max(rank)) >= ENDGAME_GOAL;
        (self == Self::Endgame && has_goal()).then_some(MOVES_AFTER_ENDGAME)
    }
}

#[derive(Clone, Copy)]
pub struct Layout {
    /// With no more rows than columns.
    pub size: Size,
    pub phase: Phase,
    /// How many ranks it tells apart, the empty cell among them. A higher one looks like the highest.
    pub ranks: u8,
    /// From this sum of the tiles on, the network is shown the large ones halved, until the largest has `halved_top_rank`.
    /// It judges those boards better.
    pub(crate) halving_sum: u64,
    pub(crate) halved_top_rank: u8,
    /// With up to this many different tiles from 32 up, a search has the plain budget of its depth.
    pub(crate) usual_large_tiles: u8,
    /// Each is drawn on the board, with `x` for its cells and `/` between rows. A board's value is the sum of their
    /// weights over all of its symmetries.
    pub tuples: &'static [&'static str],
    pub scale: Scale,
}

pub const LAYOUTS: [Layout; 5] = [
    Layout {
        size: Size::new(2, 4),
        phase: Phase::Whole,
        ranks: 9,
        halving_sum: 1024,
        halved_top_rank: 8,
        usual_large_tiles: 2,
        tuples: &["xxx./xxx.", "xxxx/xx..", "xx.x/xx.x", "xxxx/.x.."],
        scale: Scale::Logarithmic { max: 1000.0 },
    },
    Layout {
        size: Size::new(3, 3),
        phase: Phase::Whole,
        ranks: 10,
        halving_sum: 1024,
        halved_top_rank: 8,
        usual_large_tiles: 3,
        tuples: &["xxx/xxx", "xxx/xx.", "xxx/x../x..", "xxx/.x./.x."],
        scale: Scale::Logarithmic { max: 2000.0 },
    },
    Layout {
        size: Size::new(3, 4),
        phase: Phase::Whole,
        ranks: 13,
        halving_sum: 8192,
        halved_top_rank: 11,
        usual_large_tiles: 4,
        tuples: &["xxxx/x...", "xxx./xx..", "xx../xx../x...", "x.../xxxx", ".xx./.xx./.x..", "xx../xxx."],
        scale: Scale::Logarithmic { max: 8000.0 },
    },
    Layout {
        size: Size::new(4, 4),
        phase: Phase::Whole,
        ranks: 16,
        halving_sum: 16384 + 8192,
        halved_top_rank: 13,
        usual_large_tiles: 5,
        tuples: &["xxxx/x...", "xxx./xx..", "..../xxx./xx..", "..../xxxx", ".xx./.xx."],
        scale: Scale::Linear,
    },
    Layout {
        size: Size::new(4, 4),
        phase: Phase::Endgame,
        ranks: 15,
        halving_sum: 32768 + 512,
        halved_top_rank: 14,
        usual_large_tiles: 5,
        tuples: &["xxxx/x...", "xxx./xx..", "..../xxx./xx..", "..../xxxx/.x.."],
        scale: Scale::Logarithmic { max: 6000.0 },
    },
];

impl Layout {
    fn of(size: Size, phase: Phase) -> Option<&'static Self> {
        LAYOUTS.iter().find(|layout| (layout.size, layout.phase) == (size, phase))
    }

    pub(crate) fn for_board(board: &Board) -> Option<&'static Self> {
        let is_endgame =
            (board.ranks_present() >> ENDGAME_RANKS[0]).count_ones() as usize == ENDGAME_RANKS.len();
        let endgame = Self::of(board.size(), Phase::Endgame).filter(|_| is_endgame);
        endgame.or_else(|| Self::of(board.size(), Phase::Whole))
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        (self.size, self.phase) == (other.size, other.phase)
    }

    /// Runs of tuples that have eight placements together. The search handles each at once, and each has its own levels.
    pub fn groups(&self) -> impl Iterator<Item = &'static [&'static str]> {
        self.tuples.chunks(if self.size.rows == self.size.cols { 1 } else { 2 })
    }

    pub fn weight_count(&self, tuples: &[&str]) -> usize {
        tuples.iter().map(|tuple| self.strides()[tuple.matches('x').count()] as usize).sum()
    }

    /// How far apart the weights lie for each further rank on a tuple's first cell, its second, and so on.
    ///
    /// The third cell's stride has a gap added, which the later ones inherit. Without it, 16 ranks give strides that
    /// are powers of two, and the weights that are used most fight for the same few places in the processor's caches.
    pub fn strides(&self) -> [u32; 7] {
        const GAP: u32 = 5;
        let ranks = u32::from(self.ranks);
        let mut strides = [1; 7];
        for cell in 1..strides.len() {
            strides[cell] = strides[cell - 1] * ranks + if cell == 2 { GAP } else { 0 };
        }
        strides
    }

    /// For each turn and reflection that keeps the board's shape: the places of the tuple's cells in [`Ranks`].
    pub fn placements(&self, tuple: &str) -> Vec<Vec<u8>> {
        let rows = (0..).zip(tuple.split('/'));
        let cells =
            rows.flat_map(|(row, text)| text.match_indices('x').map(move |(col, _)| Cell(row, col as u8)));
        let places =
            |cells: Vec<(usize, usize)>| cells.iter().map(|(row, col)| (row * ROW + col) as u8).collect();
        self.size.symmetries(cells).into_iter().map(places).collect()
    }
}
