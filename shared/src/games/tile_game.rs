//! A tile game from its opening to its end.

use std::marker::PhantomData;

use super::position::Position;
use super::rng::Rng;
use super::rules::{Opening, Rules};
use super::tiles::{Board, Goal, Matrix, Merges, Shift, Tile};
use super::{Cell, Direction, Event, Move, Options, Size, Table, UNSTABLE, View};
use crate::Invalid;

/// The largest tile of a given board. Whatever it merges into stays exact in JSON.
const MAX_GIVEN_RANK: u32 = 40;

/// What sets one tile game apart from the other.
pub(crate) trait Variant: Copy + Send + Sync + 'static {
    const DEFAULT_SIZE: Size;

    /// A whole move except for its new tile. `None`, with the board as it was, if it is blocked.
    fn shift(
        board: &mut Board,
        direction: Direction,
        merges: Merges,
        emit: &mut (impl FnMut(Event) + ?Sized),
    ) -> Option<Shift>;

    /// The table of a game that has neither a given board nor `--one-merge`.
    fn table(size: Size, goal: Goal) -> Option<Table>;
    fn view(board: &Board, goal: Goal) -> View;
    fn position(board: Board, merges: Merges) -> Position;
}

#[derive(Clone, Copy)]
pub(super) struct TileGame<V> {
    board: Board,
    merges: Merges,
    goal: Goal,
    rng: Rng,
    score: u64,
    won: bool,
    variant: PhantomData<V>,
}

impl<V: Variant> TileGame<V> {
    pub(super) fn new(board: Board, merges: Merges, goal: Goal, rng: Rng) -> Self {
        Self { board, merges, goal, rng, score: 0, won: false, variant: PhantomData }
    }

    /// `tile` is the cell and the rank of the new tile, or `None` for a random one.
    #[inline]
    pub(super) fn play_with_tile(
        &mut self,
        step: Move,
        tile: Option<(Cell, u8)>,
        emit: &mut dyn FnMut(Event),
    ) -> bool {
        let Move::Go(direction) = step else { return false };
        let Some(shift) = V::shift(&mut self.board, direction, self.merges, emit) else { return false };
        self.score += shift.points;
        self.won |= 1 << shift.top_rank >= self.goal.get();
        match tile {
            Some((cell, rank)) => emit(self.board.put(cell, rank)),
            None => self.board.spawn(&mut self.rng).into_iter().for_each(emit),
        }
        true
    }
}

pub(crate) fn open<V: Variant>(options: &Options, mut rng: Rng) -> Result<Opening, Invalid> {
    let board = match (&options.board, &options.heat) {
        (Some(values), heat) => given_board(values, heat.as_ref(), options.size)?,
        (None, Some(_)) => {
            return Err(Invalid::new("--heat needs --board").hint("give both, in the same shape"));
        }
        (None, None) => {
            let mut board = Board::empty(options.size.unwrap_or(V::DEFAULT_SIZE).within(2..=8, 2..=8)?);
            board.spawn(&mut rng);
            board.spawn(&mut rng);
            board
        }
    };
    let goal = options.goal.unwrap_or_default();
    let merges = if options.one_merge { Merges::First } else { Merges::All };
    Ok(Opening {
        rules: Box::new(TileGame::<V>::new(board, merges, goal, rng)),
        options: Options { size: Some(board.size()), goal: Some(goal), ..options.clone() },
        table: V::table(board.size(), goal).filter(|_| options.board.is_none() && merges == Merges::All),
        warnings: Vec::new(),
    })
}

fn given_board(values: &Matrix, heat: Option<&Matrix>, wanted: Option<Size>) -> Result<Board, Invalid> {
    let size = values.size();
    if let Some(wanted) = wanted.filter(|&wanted| wanted != size) {
        return Err(
            Invalid::new(format!("the board is {size}, but --size is {wanted}")).hint("leave --size out")
        );
    }
    if let Some(other) = heat.map(Matrix::size).filter(|&other| other != size) {
        return Err(Invalid::new(format!("the board is {size}, but the heat is {other}"))
            .hint("give both in the same shape"));
    }
    let mut board = Board::empty(size);
    for cell @ Cell(row, col) in size.cells() {
        board[cell] = given_tile(values.get(cell), heat.map_or(0, |heat| heat.get(cell)))
            .map_err(|error| error.at(format_args!("row {}, column {}", row + 1, col + 1)))?;
    }
    if board.tiles().iter().all(|tile| tile.is_empty()) {
        return Err(Invalid::new("the board has no tiles").hint("put at least one tile on it"));
    }
    Ok(board)
}

fn given_tile(value: u64, heat: u64) -> Result<Tile, Invalid> {
    if value == 0 {
        let misplaced = || Invalid::new("heat on an empty cell").hint("only a tile has heat; write . there");
        return if heat == 0 { Ok(Tile::default()) } else { Err(misplaced()) };
    }
    if !value.is_power_of_two() || !(1..=MAX_GIVEN_RANK).contains(&value.ilog2()) {
        return Err(Invalid::new(format!("{value} is not a tile"))
            .hint(format!("use a power of two from 2 to 2^{MAX_GIVEN_RANK}, or . for an empty cell")));
    }
    if heat > UNSTABLE.into() {
        return Err(
            Invalid::new(format!("a heat of {heat} is too high")).hint(format!("use 0 to {UNSTABLE}"))
        );
    }
    Ok(Tile { rank: value.ilog2() as u8, heat: heat as u8 })
}

impl<V: Variant> Rules for TileGame<V> {
    fn boxed_clone(&self) -> Box<dyn Rules> {
        Box::new(*self)
    }

    fn allows(&self, step: Move) -> bool {
        matches!(step, Move::Go(direction) if self.board.can_slide(direction))
    }

    fn play(&mut self, step: Move, emit: &mut dyn FnMut(Event)) -> bool {
        self.play_with_tile(step, None, emit)
    }

    fn is_over(&self) -> bool {
        self.board.is_stuck()
    }

    fn has_won(&self) -> bool {
        self.won
    }

    fn score(&self) -> u64 {
        self.score
    }

    fn view(&self) -> View {
        V::view(&self.board, self.goal)
    }

    fn fingerprint(&self) -> Vec<u64> {
        self.board.tiles().iter().flat_map(|tile| [tile.value(), tile.heat.into()]).collect()
    }

    fn top_tile(&self) -> Option<u64> {
        self.board.tiles().iter().map(|tile| tile.value()).max()
    }

    fn position(&self) -> Option<Position> {
        Some(V::position(self.board, self.merges))
    }
}
