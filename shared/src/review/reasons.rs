//! Why a move was worse than another: the first of some facts that is true of it, and false of the better one.

use crate::coach::AssessedMove;
use crate::coach::corner::{corners_with, slide, top_rank};
use crate::coach::search::TILE_ODDS;
use crate::games::classic::Classic;
use crate::games::position::{Pieces, Position};
use crate::games::tiles::{Board, Merges};
use crate::games::{Cell, Direction, Event, UNSTABLE};

word_enum! {
    /// A kind of mistake.
    pub enum Cause("cause") {
        /// It risks losing within four moves.
        Risk = "risk",
        /// It takes the largest tile out of its corner, leaves it out, or may force it out.
        Corner = "corner",
        /// It cracks a tile, or makes one unstable.
        Heat = "heat",
        /// It parts or shifts the large tiles, opens a gap beside them, or traps a small one among them.
        Order = "order",
        /// It passes up a large merge, or the way to one.
        Merge = "merge",
        /// It leaves less room.
        Room = "room",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub cause: Cause,
    /// One line, which follows the name of the move.
    pub reason: String,
}

/// Differences in risk: one that outweighs every other fact, one that outweighs most, and one that is worth naming.
const GRAVE_RISK: f64 = 0.2;
const NOTABLE_RISK: f64 = 0.05;
const SLIGHT_RISK: f64 = 0.015;
const MIN_NOTABLE_TILE: u64 = 16;
const MIN_PAIR_RANK: u8 = 3;

/// A move's board before its new tile, and what it did.
struct Outcome {
    board: Board,
    events: Vec<Event>,
    risk: Option<f64>,
}

struct Comparison<'a> {
    position: &'a Position,
    before: &'a Board,
    /// The rank of the largest tile before the move.
    top: u8,
    played: Outcome,
    better: Outcome,
}

pub(super) fn find(position: &Position, played: &AssessedMove, better: &AssessedMove) -> Option<Fault> {
    let outcome = |one: &AssessedMove| {
        slide(position, one.rated.step).map(|(board, events)| Outcome { board, events, risk: one.risk })
    };
    let before = position.board()?;
    let comparison = Comparison {
        position,
        before,
        top: top_rank(before),
        played: outcome(played)?,
        better: outcome(better)?,
    };
    let facts = [
        (Cause::Risk, comparison.risk(GRAVE_RISK)),
        (Cause::Corner, comparison.leaves_corner()),
        (Cause::Heat, comparison.cracks()),
        (Cause::Risk, comparison.risk(NOTABLE_RISK)),
        (Cause::Corner, comparison.may_be_forced_out()),
        (Cause::Order, comparison.parts_largest()),
        (Cause::Merge, comparison.misses_merge()),
        (Cause::Order, comparison.opens_gap()),
        (Cause::Heat, comparison.overheats()),
        (Cause::Room, comparison.leaves_less_room()),
        (Cause::Order, comparison.traps_small_tile()),
        (Cause::Merge, comparison.keeps_pair_apart()),
        (Cause::Risk, comparison.risk(SLIGHT_RISK)),
        (Cause::Order, comparison.shifts_large_tile()),
    ];
    facts.into_iter().find_map(|(cause, reason)| Some(Fault { cause, reason: reason? }))
}

impl Comparison<'_> {
    fn tile(&self) -> u64 {
        1 << self.top
    }

    /// Whether a fact holds after the move that was played, and not after the better one.
    fn only_played(&self, fact: impl Fn(&Outcome) -> bool) -> bool {
        fact(&self.played) && !fact(&self.better)
    }

    fn is_cornered(&self, board: &Board) -> bool {
        corners_with(board, self.top).next().is_some()
    }

    fn risk(&self, min_difference: f64) -> Option<String> {
        let (played, better) = self.played.risk.zip(self.better.risk)?;
        let text = || {
            format!(
                "{} risk of losing within four moves, against {}",
                with_article(&percentage(played)),
                percentage(better)
            )
        };
        (played - better >= min_difference).then(text)
    }

    fn leaves_corner(&self) -> Option<String> {
        let own_corners: Vec<Cell> = corners_with(self.before, self.top).collect();
        if own_corners.is_empty() {
            let text = || format!("leaves your {} out of the corner", self.tile());
            return self.only_played(|outcome| !self.is_cornered(&outcome.board)).then(text);
        }
        let is_out =
            |outcome: &Outcome| own_corners.iter().all(|&corner| outcome.board[corner].rank < self.top);
        // In thermal a tile may also shrink where it stands.
        let has_slid = |event: &Event| matches!(event, Event::Slide { from, to, .. } if from != to && own_corners.contains(from));
        (self.only_played(is_out) && self.played.events.iter().any(has_slid))
            .then(|| format!("pulls your {} out of its corner", self.tile()))
    }

    fn may_be_forced_out(&self) -> Option<String> {
        let Pieces::Classic(_, merges) = self.position.0 else { return None };
        let corner = corners_with(self.before, self.top).next()?;
        let chance = |board: &Board| {
            (board[corner].rank >= self.top).then(|| chance_of_being_forced_out(board, corner, merges))
        };
        let (played, better) = chance(&self.played.board).zip(chance(&self.better.board))?;
        let text = || {
            format!(
                "{} risk that your next move must take your {} out of its corner",
                with_article(&percentage(played)),
                self.tile()
            )
        };
        (played >= NOTABLE_RISK && better == 0.0).then(text)
    }

    fn parts_largest(&self) -> Option<String> {
        let second = (self.before.ranks_present() & ((1 << self.top) - 1)).checked_ilog2()? as u8;
        let has = |board: &Board, rank| board.ranks_present() >> rank & 1 == 1;
        let touch = |board: &Board| {
            let mut largest = board.size().cells().filter(|&cell| board[cell].rank == self.top);
            largest.any(|cell| neighbours(board, cell).any(|other| board[other].rank == second))
        };
        let is_parted = has(&self.played.board, self.top)
            && has(&self.played.board, second)
            && !touch(&self.played.board);
        (1 << second >= MIN_NOTABLE_TILE && touch(self.before) && touch(&self.better.board) && is_parted)
            .then(|| format!("moves your {} and your {} apart", self.tile(), 1u64 << second))
    }

    fn misses_merge(&self) -> Option<String> {
        let largest = |outcome: &Outcome| {
            let made = outcome
                .events
                .iter()
                .map(|event| if let Event::Merge { value, .. } = event { *value } else { 0 });
            made.max().unwrap_or(0)
        };
        let halves = largest(&self.better) / 2;
        (halves >= MIN_NOTABLE_TILE && largest(&self.played) < 2 * halves)
            .then(|| format!("misses the merge of your two {halves}s"))
    }

    fn opens_gap(&self) -> Option<String> {
        let has_gap = |board: &Board| {
            corners_with(board, self.top)
                .any(|corner| neighbours(board, corner).any(|cell| board[cell].is_empty()))
        };
        (self.is_cornered(&self.better.board) && self.only_played(|outcome| has_gap(&outcome.board))).then(
            || {
                format!(
                    "leaves a gap beside your {}, where a new tile can get stuck",
                    1u64 << top_rank(&self.played.board)
                )
            },
        )
    }

    fn traps_small_tile(&self) -> Option<String> {
        /// Each neighbour is at least eight times as large.
        const RANKS_ABOVE: u8 = 3;
        let trapped = |board: &Board| {
            let is_trapped = |&cell: &Cell| {
                !board[cell].is_empty()
                    && neighbours(board, cell)
                        .all(|other| board[other].rank >= board[cell].rank + RANKS_ABOVE)
            };
            board.size().cells().find(is_trapped).map(|cell| board[cell].value())
        };
        let tile = trapped(&self.played.board).filter(|_| trapped(&self.better.board).is_none())?;
        Some(format!("leaves {} trapped among much larger tiles", with_article(&tile.to_string())))
    }

    fn keeps_pair_apart(&self) -> Option<String> {
        let has_pair = |board: &Board, rank: u8| {
            let of_rank = |cell: &Cell| board[*cell].rank == rank;
            board
                .size()
                .cells()
                .filter(of_rank)
                .any(|cell| in_line_with(board, cell).any(|other| of_rank(&other)))
        };
        let has_two =
            |rank: u8| self.played.board.tiles().iter().filter(|tile| tile.rank == rank).count() >= 2;
        let mut ranks = (MIN_PAIR_RANK..=self.top).rev();
        let rank = ranks
            .find(|&rank| has_two(rank) && self.only_played(|outcome| !has_pair(&outcome.board, rank)))?;
        Some(format!("does not line up your {}s for a merge", 1u64 << rank))
    }

    fn shifts_large_tile(&self) -> Option<String> {
        let largest = |outcome: &Outcome| {
            let afterstate = outcome.events.iter().map(|event| match *event {
                Event::Slide { from, to, value } if from != to => value,
                _ => 0,
            });
            afterstate.max().unwrap_or(0)
        };
        let tile = largest(&self.played);
        (tile >= 2 * MIN_NOTABLE_TILE && tile > largest(&self.better))
            .then(|| format!("moves your {tile} from its place"))
    }

    fn cracks(&self) -> Option<String> {
        let largest = |outcome: &Outcome| {
            outcome
                .events
                .iter()
                .map(|event| if let Event::Crack { was, .. } = event { *was } else { 0 })
                .max()
                .unwrap_or(0)
        };
        let tile = largest(&self.played);
        (tile >= MIN_NOTABLE_TILE && tile > largest(&self.better)).then(|| format!("cracks your {tile}"))
    }

    fn overheats(&self) -> Option<String> {
        let largest = |board: &Board| {
            board
                .tiles()
                .iter()
                .filter(|tile| tile.heat == UNSTABLE)
                .map(|tile| tile.value())
                .max()
                .unwrap_or(0)
        };
        let tile = largest(&self.played.board);
        (tile >= MIN_NOTABLE_TILE && tile > largest(&self.better.board))
            .then(|| format!("leaves your {tile} unstable"))
    }

    fn leaves_less_room(&self) -> Option<String> {
        const FEW_CELLS: u32 = 3;
        let [played, better] = [&self.played, &self.better].map(|outcome| outcome.board.free().count_ones());
        let cells = if played == 1 { "cell" } else { "cells" };
        (played <= FEW_CELLS && better >= played + 2)
            .then(|| format!("leaves {played} empty {cells} for the new tile, against {better}"))
    }
}

fn neighbours(board: &Board, cell: Cell) -> impl Iterator<Item = Cell> {
    Direction::ALL.iter().filter_map(move |&direction| board.size().neighbour(cell, direction))
}

/// The nearest tile in each direction, across any empty cells.
fn in_line_with(board: &Board, cell: Cell) -> impl Iterator<Item = Cell> {
    Direction::ALL.iter().filter_map(move |&direction| {
        let next = |&cell: &Cell| board.size().neighbour(cell, direction);
        std::iter::successors(next(&cell), next).find(|&other| !board[other].is_empty())
    })
}

/// The chance that there are moves after the new tile, and that each takes the tile on `corner` away from there.
fn chance_of_being_forced_out(afterstate: &Board, corner: Cell, merges: Merges) -> f64 {
    let is_forced = |board: Board| {
        let afterstates = Classic::afterstates(&board, merges);
        !board.is_stuck()
            && afterstates.iter().flatten().all(|next| next[corner].rank < afterstate[corner].rank)
    };
    let free = (0..afterstate.tiles().len()).filter(|&cell| afterstate.tiles()[cell].is_empty());
    let tiles = free
        .flat_map(|cell| (1..).zip(TILE_ODDS).map(move |(rank, odds)| (afterstate.with(cell, rank), odds)));
    tiles.filter(|&(board, _)| is_forced(board)).map(|(_, odds)| odds).sum::<f64>()
        / f64::from(afterstate.free().count_ones())
}

/// A chance that is neither none nor certain never reads as 0% or 100%.
fn percentage(chance: f64) -> String {
    match chance {
        ..=0.0 => "0%".into(),
        ..0.005 => "under 1%".into(),
        ..1.0 => format!("{:.0}%", (100.0 * chance).min(99.0)),
        _ => "100%".into(),
    }
}

/// `a 31%`, or `an 8`.
fn with_article(number: &str) -> String {
    format!(
        "{} {number}",
        if number.starts_with('8') || ["11%", "18%"].contains(&number) { "an" } else { "a" }
    )
}
