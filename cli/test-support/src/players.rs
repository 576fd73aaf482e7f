//! Programs that play classic 4x4 about as well as people do. They share no code with the coach, whose reviews they
//! measure.

use std::sync::LazyLock;

use fastrand::Rng;
use serde_json::Value;
use twenty48_shared::games::{Kind, Move, Options, Seed, Setup, Timeline, View};

/// The exponent of each tile, row by row.
type Board = [[u8; 4]; 4];

const MOVES: [&str; 4] = ["left", "right", "up", "down"];

#[derive(Clone, Copy, Debug)]
pub enum Style {
    Random,
    /// Lines its tiles up along the bottom row and back, and thinks of the next new tile.
    Snake,
    /// Likes empty cells and falling lines, with its largest tile in the top right. It thinks of the next new tile too.
    Tidy,
    /// Heaps its tiles toward the top left, and plans three moves as if no tile would come.
    Planner,
}

#[derive(Clone, Copy, Debug)]
pub struct Player {
    pub style: Style,
    /// The share of its moves that are random.
    pub slips: f64,
}

/// What the better move of a review clearly does for a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Helps,
    Hurts,
    Unclear,
}

impl Player {
    /// A whole game.
    pub fn play(self, seed: u64) -> Timeline {
        let setup = Setup::new(Kind::Classic, &Options::default(), Seed::from_bits(seed)).unwrap();
        let (mut timeline, mut rng) = (Timeline::new(setup), Rng::with_seed(seed));
        while let View::Classic(view) = timeline.now().view()
            && let Some(way) = self.choose(&board_of(view.board.values()), &mut rng)
        {
            let step: Move = Kind::Classic.parse_moves([MOVES[way]]).unwrap()[0];
            assert!(timeline.play(step));
        }
        timeline
    }

    /// Plays on from both moves of one of a review's `mistakes`. The shares that last must differ by two standard errors.
    pub fn effect_of_advice(self, mistake: &Value, rng: &mut Rng) -> Effect {
        const MOVES_TO_LAST: usize = 150;
        const TRIES: usize = 200;
        let board =
            board_of(&serde_json::from_value::<Vec<Vec<u64>>>(mistake["board"].clone()).unwrap().concat());
        let [played, better] = ["played", "better"].map(|field| {
            self.share_that_lasts(&board, mistake[field].as_str().unwrap(), MOVES_TO_LAST, TRIES, rng)
        });
        let error = ((played * (1.0 - played) + better * (1.0 - better)) / TRIES as f64).sqrt();
        match better - played {
            gain if gain > 2.0 * error => Effect::Helps,
            gain if gain < -2.0 * error => Effect::Hurts,
            _ => Effect::Unclear,
        }
    }

    /// In how many of `tries` games it makes `moves` more moves, after the one given.
    fn share_that_lasts(self, board: &Board, first: &str, moves: usize, tries: usize, rng: &mut Rng) -> f64 {
        let first = slide(board, MOVES.iter().position(|&word| word == first).unwrap()).unwrap();
        let mut lasts = || {
            (0..moves).try_fold(first, |slid, _| {
                let board = with_new_tile(slid, rng);
                slide(&board, self.choose(&board, rng)?)
            })
        };
        (0..tries).filter(|_| lasts().is_some()).count() as f64 / tries as f64
    }

    fn choose(self, board: &Board, rng: &mut Rng) -> Option<usize> {
        let is_random = matches!(self.style, Style::Random) || rng.f64() < self.slips;
        let rate = |slid: &Board, rng: &mut Rng| match self.style {
            _ if is_random => rng.f32(),
            Style::Planner => self.plan(slid, 2),
            _ => self.mean_over_new_tiles(slid),
        };
        let rated = (0..4).filter_map(|way| Some((way, rate(&slide(board, way)?, rng))));
        rated.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(way, _)| way)
    }

    fn plan(self, board: &Board, moves: usize) -> f32 {
        let ways = if moves == 0 { 0..0 } else { 0..4 };
        let later = ways.filter_map(|way| slide(board, way)).map(|slid| self.plan(&slid, moves - 1));
        self.looks(board) + later.reduce(f32::max).unwrap_or(moves as f32 * self.looks(board))
    }

    fn mean_over_new_tiles(self, slid: &Board) -> f32 {
        const LOST: f32 = -1e6;
        let (mut sum, mut count) = (0.0, 0.0);
        for (row, col) in empty_cells(slid) {
            for (exponent, odds) in [(1, 0.9), (2, 0.1)] {
                let mut board = *slid;
                board[row][col] = exponent;
                sum += odds
                    * (0..4)
                        .filter_map(|way| slide(&board, way))
                        .map(|next| self.looks(&next))
                        .fold(LOST, f32::max);
            }
            count += 1.0;
        }
        sum / count
    }

    fn looks(self, board: &Board) -> f32 {
        const SNAKE: [[f32; 4]; 4] =
            [[0., 0., 1., 2.], [8., 6., 4., 3.], [12., 18., 27., 40.], [400., 200., 100., 60.]];
        const HEAP: [[f32; 4]; 4] = [[64., 32., 16., 10.], [3., 4., 5., 6.], [2., 1.5, 1., 0.5], [0.; 4]];
        let weighed = |weights: &[[f32; 4]; 4]| -> f32 {
            let tiles = board.as_flattened().iter().map(|&exponent| (1u32 << exponent & !1) as f32);
            tiles.zip(weights.as_flattened()).map(|(tile, weight)| tile * weight).sum()
        };
        let empty = || empty_cells(board).count() as f32;
        match self.style {
            Style::Random => 0.0,
            Style::Snake => weighed(&SNAKE) + 150.0 * empty(),
            Style::Planner => weighed(&HEAP) + 25.0 * empty(),
            Style::Tidy => {
                let square = |row: usize, col: usize| f32::from(board[row][col]).powi(2);
                let rise = |near: f32, far: f32| (far - near).max(0.0);
                let steps = (0..4).flat_map(|line| (0..3).map(move |place| (line, place)));
                let rises = steps.map(|(line, place)| {
                    rise(square(line, place + 1), square(line, place))
                        + rise(square(place, line), square(place + 1, line))
                });
                12.0 * empty() + 2.0 * square(0, 3) - rises.sum::<f32>()
            }
        }
    }
}

/// From the tiles' values, in reading order.
fn board_of(values: &[u64]) -> Board {
    std::array::from_fn(|row| std::array::from_fn(|col| values[4 * row + col].max(1).ilog2() as u8))
}

fn empty_cells(board: &Board) -> impl Iterator<Item = (usize, usize)> {
    (0..16).map(|cell| (cell / 4, cell % 4)).filter(|&(row, col)| board[row][col] == 0)
}

fn with_new_tile(mut board: Board, rng: &mut Rng) -> Board {
    let (row, col) = empty_cells(&board).nth(rng.usize(..empty_cells(&board).count())).unwrap();
    board[row][col] = if rng.f32() < 0.1 { 2 } else { 1 };
    board
}

/// `way` is an index of [`MOVES`]. `None` if the move is blocked.
fn slide(board: &Board, way: usize) -> Option<Board> {
    static LEFT: LazyLock<Vec<[u8; 4]>> = LazyLock::new(|| (0..1 << 16).map(slide_left).collect());
    let left = |[a, b, c, d]: [u8; 4]| {
        LEFT[[a, b, c, d].iter().rfold(0, |index, &tile| index << 4 | usize::from(tile))]
    };
    let reversed = |[a, b, c, d]: [u8; 4]| [d, c, b, a];
    let right = |row| reversed(left(reversed(row)));
    let turned =
        |board: Board| -> Board { std::array::from_fn(|row| std::array::from_fn(|col| board[col][row])) };
    let slid = match way {
        0 => board.map(left),
        1 => board.map(right),
        2 => turned(turned(*board).map(left)),
        _ => turned(turned(*board).map(right)),
    };
    (slid != *board).then_some(slid)
}

/// `row` has four bits for each cell.
fn slide_left(row: u32) -> [u8; 4] {
    let mut tiles = (0..4).map(|cell| (row >> (4 * cell) & 15) as u8).filter(|&tile| tile > 0).peekable();
    std::array::from_fn(|_| tiles.next().map_or(0, |tile| tile + u8::from(tiles.next_if_eq(&tile).is_some())))
}
