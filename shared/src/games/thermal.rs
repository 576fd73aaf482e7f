//! Thermal 2048: merges make heat, heat spreads, the rim vents it, and what stays too hot cracks.

use super::position::{Pieces, Position};
use super::rules::Definition;
use super::tile_game::{self, Variant};
use super::tiles::{Board, Merges, Shift, Source, Tile};
use super::{Cell, Direction, Event, Goal, Kind, Move, Size, Table, ThermalView, UNSTABLE, View};

pub(super) const DEFINITION: Definition = Definition {
    moves: &Move::DIRECTIONS,
    options: &["size", "goal", "one-merge", "board", "heat"],
    has_clock: false,
    open: tile_game::open::<Thermal>,
};

#[derive(Clone, Copy)]
pub(crate) struct Thermal;

impl Variant for Thermal {
    const DEFAULT_SIZE: Size = Size::new(5, 5);

    fn shift(
        board: &mut Board,
        direction: Direction,
        merges: Merges,
        emit: &mut (impl FnMut(Event) + ?Sized),
    ) -> Option<Shift> {
        let size = board.size();
        let shift = board.slide(direction, merges, |first, second| merge(size, first, second), emit)?;
        let after_slide = *board;
        for at in size.cells().filter(|&at| !after_slide[at].is_empty()) {
            let mut tile = Tile { heat: spread(&after_slide, at), ..after_slide[at] };
            if size.is_edge(at) && tile.heat > 0 {
                tile.heat -= 1;
                emit(Event::Vent { at });
            }
            // An unstable tile cannot have merged, so these are the ones that were unstable before the move.
            let was_unstable = after_slide[at].heat == UNSTABLE && shift.merged >> size.index(at) & 1 == 0;
            if was_unstable && tile.heat == UNSTABLE {
                tile = Tile { rank: (tile.rank - 1).max(1), heat: 1 };
                emit(Event::Crack { at, was: after_slide[at].value(), value: tile.value() });
            }
            board[at] = tile;
        }
        Some(shift)
    }

    fn table(size: Size, goal: Goal) -> Option<Table> {
        (size == Self::DEFAULT_SIZE && goal == Goal::default()).then_some(Table::named(Kind::Thermal))
    }

    fn view(board: &Board, goal: Goal) -> View {
        let heat = board.matrix(|tile| tile.heat.into());
        View::Thermal(ThermalView { goal, board: board.matrix(Tile::value), heat })
    }

    fn position(board: Board, merges: Merges) -> Position {
        Position(Pieces::Thermal(board, merges))
    }
}

fn merge(size: Size, first: Source, second: Source) -> (Tile, u64) {
    let rank = first.tile.rank + 1;
    let merged = Tile { rank, heat: (first.tile.heat.max(second.tile.heat) + rank / 2).min(UNSTABLE) };
    if size.is_edge(first.cell) || size.is_edge(second.cell) {
        (Tile { rank, heat: merged.heat - 1 }, merged.value() + merged.value() / 4)
    } else {
        (merged, merged.value())
    }
}

/// A tile's heat after the exchange with its neighbours. It moves by at most one each way: a point for each
/// hotter neighbour would crack tiles so often that random play never ends.
fn spread(board: &Board, at: Cell) -> u8 {
    let heat = board[at].heat;
    let mut gains = false;
    let mut loses = false;
    for &direction in Direction::ALL {
        if let Some(next) = board.size().neighbour(at, direction).map(|cell| board[cell]) {
            gains |= next.heat > heat;
            loses |= !next.is_empty() && next.heat < heat;
        }
    }
    heat + u8::from(gains) - u8::from(loses && heat < UNSTABLE)
}
