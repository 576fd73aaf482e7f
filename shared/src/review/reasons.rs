//! Why one move is worse than another: the first of some facts that is true of it, and false of the better one.

use super::flaws::{has_two, largest_unstable, neighbours, second_rank, touch, trapped_tile};
use super::orientation::{Orientation, closeness_to_corner};
use crate::coach::AssessedMove;
use crate::coach::corner::{corner_score, corners_with, slide, top_rank};
use crate::coach::search::TILE_ODDS;
use crate::games::classic::Classic;
use crate::games::position::{Pieces, Position};
use crate::games::tiles::{Board, Merges};
use crate::games::{Cell, Direction, Event, Move};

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
        /// It passes up a merge, or the way to one.
        Merge = "merge",
        /// It leaves less room.
        Room = "room",
    }
}

/// One fact, said both ways. Each text follows the name of its move.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub cause: Cause,
    /// Of the worse move.
    pub fault: String,
    /// Of the better move.
    pub merit: String,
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
    worse: Outcome,
    better: Outcome,
}

/// Gives the fault and the merit, if it holds.
type Fact = fn(&Comparison) -> Option<[String; 2]>;

/// Adds the events of one more move to what a run of moves has done so far.
type Measure = fn(u64, &[Event]) -> u64;

/// The weightiest first.
const FACTS: [(Cause, Fact); 22] = [
    (Cause::Risk, |moves| moves.risk(GRAVE_RISK)),
    (Cause::Corner, |moves| moves.leaves_corner()),
    (Cause::Heat, |moves| moves.cracks()),
    (Cause::Risk, |moves| moves.risk(NOTABLE_RISK)),
    (Cause::Risk, |moves| moves.may_end_game()),
    (Cause::Corner, |moves| moves.may_be_forced_out()),
    (Cause::Order, |moves| moves.parts_largest()),
    (Cause::Merge, |moves| moves.misses_merge(MIN_NOTABLE_TILE)),
    (Cause::Order, |moves| moves.opens_gap()),
    (Cause::Heat, |moves| moves.overheats()),
    (Cause::Order, |moves| moves.traps_small_tile()),
    (Cause::Merge, |moves| moves.keeps_pair_apart(MIN_PAIR_RANK)),
    (Cause::Merge, |moves| moves.gives_up_run()),
    (Cause::Order, |moves| moves.leaves_home_row_open()),
    (Cause::Risk, |moves| moves.risk(SLIGHT_RISK)),
    (Cause::Order, |moves| moves.shifts_large_tile()),
    (Cause::Room, |moves| moves.leaves_less_room()),
    (Cause::Merge, |moves| moves.misses_merge(2)),
    (Cause::Merge, |moves| moves.keeps_pair_apart(1)),
    (Cause::Order, |moves| moves.mixes_sizes()),
    (Cause::Order, |moves| moves.strays_from_corner()),
    (Cause::Merge, |moves| moves.leads_to_fewer_merges()),
];

impl Reason {
    /// `None` in Cold, and if no fact tells the moves apart.
    pub fn find(position: &Position, worse: &AssessedMove, better: &AssessedMove) -> Option<Self> {
        let outcome = |one: &AssessedMove| {
            slide(position, one.rated.step).map(|(board, events)| Outcome { board, events, risk: one.risk })
        };
        let before = position.board()?;
        let moves = Comparison {
            position,
            before,
            top: top_rank(before),
            worse: outcome(worse)?,
            better: outcome(better)?,
        };
        FACTS
            .iter()
            .find_map(|&(cause, fact)| fact(&moves).map(|[fault, merit]| Self { cause, fault, merit }))
    }
}

/// What a new tile on `cell` has done to the position that it is in.
pub fn tile_reason(position: &Position, cell @ Cell(row, col): Cell) -> Option<String> {
    let board = position.board()?;
    let legal: Vec<_> =
        Move::DIRECTIONS.into_iter().filter(|&step| slide(position, step).is_some()).collect();
    let top = top_rank(board);
    let is_cornered = corners_with(board, top).next().is_some();
    let harm = match legal[..] {
        [] => " and ends the game".into(),
        [only] => format!(" and forces you {only}"),
        _ if is_cornered && legal.iter().all(|&step| corner_score(position, step) < 2) => {
            format!(" and forces your {} out of its corner", 1u64 << top)
        }
        _ => match neighbours(board, cell).map(|other| board[other].value()).max() {
            Some(tile) if tile >= 2 * MIN_NOTABLE_TILE => format!(", beside your {tile}"),
            _ => String::new(),
        },
    };
    Some(format!("a new {} lands in row {}, column {}{harm}", board[cell].value(), row + 1, col + 1))
}

impl Comparison<'_> {
    fn tile(&self) -> u64 {
        1 << self.top
    }

    /// Something about the worse move, and the same about the better one.
    fn both<T>(&self, measure: impl Fn(&Outcome) -> T) -> (T, T) {
        (measure(&self.worse), measure(&self.better))
    }

    fn only_worse(&self, fact: impl Fn(&Outcome) -> bool) -> bool {
        fact(&self.worse) && !fact(&self.better)
    }

    fn is_cornered(&self, board: &Board) -> bool {
        corners_with(board, self.top).next().is_some()
    }

    fn risk(&self, min_difference: f64) -> Option<[String; 2]> {
        let (worse, better) = self.worse.risk.zip(self.better.risk)?;
        let texts = || {
            let [worse, better] = [worse, better].map(percentage);
            [
                format!("{} risk of losing within four moves, against {better}", with_article(&worse)),
                format!("avoids {} risk of losing within four moves", with_article(&worse)),
            ]
        };
        (worse - better >= min_difference).then(texts)
    }

    /// The risk does not tell this where all moves lose soon, and thermal has none.
    fn may_end_game(&self) -> Option<[String; 2]> {
        let may_end = |Outcome { board, .. }: &Outcome| {
            [1, 2].map(|rank| board.with(board.free().trailing_zeros() as usize, rank).is_stuck())
        };
        // A new 2 is the likelier tile, and comes first in this order.
        let (worse, better) = self.both(may_end);
        (worse > better)
            .then(|| ["lets the new tile end the game", "is less likely to end the game"].map(String::from))
    }

    fn leaves_corner(&self) -> Option<[String; 2]> {
        let tile = self.tile();
        let own_corners: Vec<Cell> = corners_with(self.before, self.top).collect();
        if own_corners.is_empty() {
            let texts = || {
                [format!("leaves your {tile} out of the corner"), format!("takes your {tile} into a corner")]
            };
            return self.only_worse(|outcome| !self.is_cornered(&outcome.board)).then(texts);
        }
        let is_out =
            |outcome: &Outcome| own_corners.iter().all(|&corner| outcome.board[corner].rank < self.top);
        // In thermal a tile may also shrink where it stands.
        let has_slid = |event: &Event| matches!(event, Event::Slide { from, to, .. } if from != to && own_corners.contains(from));
        (self.only_worse(is_out) && self.worse.events.iter().any(has_slid)).then(|| {
            [format!("pulls your {tile} out of its corner"), format!("keeps your {tile} in its corner")]
        })
    }

    fn may_be_forced_out(&self) -> Option<[String; 2]> {
        let Pieces::Classic(_, merges) = self.position.0 else { return None };
        let corner = corners_with(self.before, self.top).next()?;
        let (worse, better) = self.both(|Outcome { board, .. }| {
            (board[corner].rank >= self.top).then(|| risk_of_being_forced_out(board, corner, merges))
        });
        let (risk, tile) = (worse.filter(|&risk| risk >= NOTABLE_RISK && better == Some(0.0))?, self.tile());
        Some([
            format!(
                "{} risk that your next move must take your {tile} out of its corner",
                with_article(&percentage(risk))
            ),
            format!("lets no new tile force your {tile} out"),
        ])
    }

    fn parts_largest(&self) -> Option<[String; 2]> {
        let second = second_rank(self.before)?;
        let has = |rank| self.worse.board.ranks_present() >> rank & 1 == 1;
        let is_parted = has(self.top)
            && has(second)
            && self.only_worse(|outcome| !touch(&outcome.board, self.top, second));
        let both = || format!("your {} and your {}", self.tile(), 1u64 << second);
        (is_parted && touch(self.before, self.top, second))
            .then(|| [format!("moves {} apart", both()), format!("keeps {} together", both())])
    }

    fn misses_merge(&self, min_tile: u64) -> Option<[String; 2]> {
        let (worse, better) = self.both(|outcome| largest_merge(&outcome.events));
        let halves = better / 2;
        (halves >= min_tile && worse < better).then(|| {
            [format!("misses the merge of your two {halves}s"), format!("merges your two {halves}s")]
        })
    }

    fn opens_gap(&self) -> Option<[String; 2]> {
        let has_gap = |Outcome { board, .. }: &Outcome| {
            corners_with(board, self.top)
                .any(|corner| neighbours(board, corner).any(|cell| board[cell].is_empty()))
        };
        let (worse, better) = self.both(|outcome| 1u64 << top_rank(&outcome.board));
        (self.is_cornered(&self.better.board) && self.only_worse(has_gap)).then(|| {
            [
                format!("leaves a gap beside your {worse}, where a new tile can get stuck"),
                format!("leaves no gap beside your {better}"),
            ]
        })
    }

    fn traps_small_tile(&self) -> Option<[String; 2]> {
        let (Some(tile), None) = self.both(|outcome| trapped_tile(&outcome.board)) else { return None };
        let merit = if trapped_tile(self.before).is_some() {
            "frees your trapped tile"
        } else {
            "traps no small tile"
        };
        Some([
            format!("leaves {} trapped among much larger tiles", with_article(&tile.to_string())),
            merit.into(),
        ])
    }

    fn keeps_pair_apart(&self, min_rank: u8) -> Option<[String; 2]> {
        let has_pair = |board: &Board, rank: u8| {
            let of_rank = |cell: &Cell| board[*cell].rank == rank;
            board
                .size()
                .cells()
                .filter(of_rank)
                .any(|cell| in_line_with(board, cell).any(|other| of_rank(&other)))
        };
        let is_apart = |&rank: &u8| {
            has_two(&self.worse.board, rank) && self.only_worse(|outcome| !has_pair(&outcome.board, rank))
        };
        let tile = 1u64 << (min_rank..=self.top).rfind(is_apart)?;
        Some([
            format!("does not line up your {tile}s for a merge"),
            format!("lines up your {tile}s for a merge"),
        ])
    }

    fn gives_up_run(&self) -> Option<[String; 2]> {
        let largest = |outcome| self.best_run(outcome, |so_far, events| largest_merge(events).max(so_far));
        let better = largest(&self.better);
        let tile = with_article(&better.to_string());
        (better >= 2 * MIN_NOTABLE_TILE && better > largest(&self.worse))
            .then(|| [format!("gives up the quick way to {tile}"), format!("opens a quick way to {tile}")])
    }

    fn leads_to_fewer_merges(&self) -> Option<[String; 2]> {
        let count = |so_far, events: &[Event]| {
            so_far + events.iter().filter(|event| matches!(event, Event::Merge { .. })).count() as u64
        };
        let (worse, better) = self.both(|outcome| self.best_run(outcome, count));
        (better > worse).then(|| ["leads to fewer merges", "leads to more merges"].map(String::from))
    }

    /// The most that a move and three further ones can do, if no new tile gets in the way.
    fn best_run(&self, outcome: &Outcome, measure: Measure) -> u64 {
        self.best_continuation(&outcome.board, measure(0, &outcome.events), 3, measure)
    }

    fn best_continuation(&self, board: &Board, so_far: u64, moves: u8, measure: Measure) -> u64 {
        if moves == 0 {
            return so_far;
        }
        let position = self.position.with_board(*board);
        Move::DIRECTIONS
            .into_iter()
            .filter_map(|step| slide(&position, step))
            .map(|(next, events)| self.best_continuation(&next, measure(so_far, &events), moves - 1, measure))
            .fold(so_far, u64::max)
    }

    /// A full row without a pair stays where it is in three of the four moves.
    fn leaves_home_row_open(&self) -> Option<[String; 2]> {
        let orientation = Orientation::of(self.before);
        let is_open = |outcome: &Outcome| {
            let board = orientation.board(&outcome.board);
            let row = &board.tiles()[..board.size().cols.into()];
            row[0].rank < self.top || row.iter().any(|tile| tile.is_empty())
        };
        let tile = self.tile();
        (self.is_cornered(&self.better.board) && self.only_worse(is_open)).then(|| {
            [
                format!("leaves the row of your {tile} open, so that it can slide"),
                format!("leaves the row of your {tile} full"),
            ]
        })
    }

    fn shifts_large_tile(&self) -> Option<[String; 2]> {
        let (tile, other) = self.both(|outcome| {
            let moved = outcome.events.iter().map(|event| match *event {
                Event::Slide { from, to, value } if from != to => value,
                _ => 0,
            });
            moved.max().unwrap_or(0)
        });
        (tile >= 2 * MIN_NOTABLE_TILE && tile > other).then(|| {
            [format!("moves your {tile} from its place"), format!("leaves your {tile} in its place")]
        })
    }

    fn cracks(&self) -> Option<[String; 2]> {
        let (tile, other) = self.both(|outcome| {
            let cracked = outcome
                .events
                .iter()
                .map(|event| if let Event::Crack { was, .. } = event { *was } else { 0 });
            cracked.max().unwrap_or(0)
        });
        (tile >= MIN_NOTABLE_TILE && tile > other)
            .then(|| [format!("cracks your {tile}"), format!("saves your {tile} from cracking")])
    }

    fn overheats(&self) -> Option<[String; 2]> {
        let (tile, other) = self.both(|outcome| largest_unstable(&outcome.board));
        (tile >= MIN_NOTABLE_TILE && tile > other)
            .then(|| [format!("leaves your {tile} unstable"), format!("leaves no {tile} unstable")])
    }

    fn leaves_less_room(&self) -> Option<[String; 2]> {
        const FEW_CELLS: u32 = 4;
        let (worse, better) = self.both(|outcome| outcome.board.free().count_ones());
        let cells = if worse == 1 { "cell" } else { "cells" };
        (worse <= FEW_CELLS && better > worse).then(|| {
            [
                format!("leaves {worse} empty {cells} for the new tile, against {better}"),
                format!("makes room, with {better} empty cells"),
            ]
        })
    }

    fn mixes_sizes(&self) -> Option<[String; 2]> {
        /// In doublings, over all neighbours, of which each pair counts twice.
        const MIN_DIFFERENCE: u32 = 2;
        let (worse, better) = self.both(|Outcome { board, .. }| {
            let tiles = board.size().cells().filter(|&cell| !board[cell].is_empty());
            let steps = |cell| {
                in_line_with(board, cell)
                    .map(move |other| u32::from(board[cell].rank.abs_diff(board[other].rank)))
            };
            tiles.flat_map(steps).sum::<u32>()
        });
        (worse >= better + MIN_DIFFERENCE).then(|| {
            ["leaves tiles of very different sizes side by side", "keeps tiles of similar size together"]
                .map(String::from)
        })
    }

    fn strays_from_corner(&self) -> Option<[String; 2]> {
        let orientation = Orientation::of(self.before);
        let (worse, better) = self.both(|outcome| closeness_to_corner(&orientation.board(&outcome.board)));
        (worse < better).then(|| {
            ["leaves your tiles further from your corner", "packs your tiles toward your corner"]
                .map(String::from)
        })
    }
}

/// The value of the largest tile that was made, or 0.
fn largest_merge(events: &[Event]) -> u64 {
    events
        .iter()
        .map(|event| if let Event::Merge { value, .. } = event { *value } else { 0 })
        .max()
        .unwrap_or(0)
}

/// The nearest tile in each direction, across any empty cells.
fn in_line_with(board: &Board, cell: Cell) -> impl Iterator<Item = Cell> {
    Direction::ALL.iter().filter_map(move |&direction| {
        let next = |&cell: &Cell| board.size().neighbour(cell, direction);
        std::iter::successors(next(&cell), next).find(|&other| !board[other].is_empty())
    })
}

/// The risk that there are moves after the new tile, and that each takes the tile on `corner` away from there.
fn risk_of_being_forced_out(afterstate: &Board, corner: Cell, merges: Merges) -> f64 {
    let is_forced = |board: Board| {
        let mut afterstates = Direction::ARRAY
            .into_iter()
            .filter_map(|direction| Classic::afterstate(&board, direction, merges));
        !board.is_stuck() && afterstates.all(|next| next[corner].rank < afterstate[corner].rank)
    };
    let free = (0..afterstate.tiles().len()).filter(|&cell| afterstate.tiles()[cell].is_empty());
    let tiles = free
        .flat_map(|cell| (1..).zip(TILE_ODDS).map(move |(rank, odds)| (afterstate.with(cell, rank), odds)));
    tiles.filter(|&(board, _)| is_forced(board)).map(|(_, odds)| odds).sum::<f64>()
        / f64::from(afterstate.free().count_ones())
}

/// A risk that is neither none nor certain never reads as 0% or 100%.
fn percentage(risk: f64) -> String {
    match risk {
        ..=0.0 => "0%".into(),
        ..0.005 => "under 1%".into(),
        ..1.0 => format!("{:.0}%", (100.0 * risk).min(99.0)),
        _ => "100%".into(),
    }
}

/// `a 31%`, or `an 8`.
fn with_article(number: &str) -> String {
    let begins_with_vowel = number.starts_with('8') || ["11%", "18%"].contains(&number);
    format!("{} {number}", if begins_with_vowel { "an" } else { "a" })
}
