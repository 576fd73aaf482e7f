//! Don't Catch a Cold: two players race four pawns each once around a ring.

use std::collections::BTreeSet;

use super::cold_ring::{Ring, Turn};
use super::position::{Pieces, Position};
use super::rng::Rng;
use super::rules::{Definition, Opening, Rules};
use super::{ColdView, Event, Move, Opponent, Options, Pawn, PawnView, Player, Size, View};
use crate::Invalid;

const DEFAULT_SIZE: Size = Size::new(3, 7);

pub(super) const DEFINITION: Definition = {
    use {Move::Advance as Go, Pawn::*};
    Definition {
        moves: &[Go(A), Go(B), Go(C), Go(D), Go(W), Go(X), Go(Y), Go(Z)],
        options: &["size", "safe-cells", "vs", "simple"],
        has_clock: false,
        open,
    }
};

#[derive(Clone, Copy)]
struct Cold {
    size: Size,
    ring: Ring,
    player: Player,
    dice: [u8; 2],
    rng: Rng,
    opponent: Opponent,
    simple: bool,
}

fn open(options: &Options, mut rng: Rng) -> Result<Opening, Invalid> {
    let size = options.size.unwrap_or(DEFAULT_SIZE).within(3..=25, 5..=50)?;
    if size.rows.is_multiple_of(2) {
        return Err(Invalid::new(format!("the size {size} has an even number of rows"))
            .hint("use an odd number from 3 to 25, so that each side has a middle for a home"));
    }
    let cells = 2 * (size.rows + size.cols) - 4;
    let (safe, beyond): (BTreeSet<u64>, BTreeSet<u64>) =
        options.safe_cells.iter().flatten().partition(|&&cell| cell < cells.into());
    let ring = Ring::new(cells, safe.iter().map(|&cell| cell as u8));
    let dice = roll(&mut rng);
    let opponent = options.vs.unwrap_or_default();
    Ok(Opening {
        rules: Box::new(Cold {
            size,
            ring,
            player: Player::One,
            dice,
            rng,
            opponent,
            simple: options.simple,
        }),
        options: Options {
            size: Some(size),
            safe_cells: (!safe.is_empty()).then(|| safe.into_iter().collect()),
            vs: Some(opponent),
            ..options.clone()
        },
        table: None,
        warnings: ignored_cells_warning(&beyond, cells).into_iter().collect(),
    })
}

fn ignored_cells_warning(beyond: &BTreeSet<u64>, cells: u8) -> Option<String> {
    const LISTED: usize = 10;
    let listed: Vec<_> = beyond.iter().take(LISTED).map(u64::to_string).collect();
    let more = if beyond.len() > LISTED { ", ..." } else { "" };
    (!beyond.is_empty()).then(|| {
        format!(
            "ignored safe cells beyond the ring, which ends at {}: {}{more}",
            cells - 1,
            listed.join(", ")
        )
    })
}

fn roll(rng: &mut Rng) -> [u8; 2] {
    [(); 2].map(|()| rng.below(6) as u8 + 1)
}

impl Cold {
    fn turn(&self) -> Turn {
        Turn { ring: self.ring, player: self.player, roll: self.dice[0] + self.dice[1] }
    }
}

impl Rules for Cold {
    fn boxed_clone(&self) -> Box<dyn Rules> {
        Box::new(*self)
    }

    fn allows(&self, step: Move) -> bool {
        matches!(step, Move::Advance(pawn) if pawn.owner() == self.player && !self.ring.is_done(pawn))
    }

    fn play(&mut self, step: Move, emit: &mut dyn FnMut(Event)) -> bool {
        let Move::Advance(pawn) = step else { return false };
        if !self.allows(step) {
            return false;
        }
        self.ring.advance(pawn, self.dice[0] + self.dice[1], emit);
        if !self.is_over() {
            self.player = self.player.rival();
            self.dice = roll(&mut self.rng);
        }
        true
    }

    fn is_over(&self) -> bool {
        self.ring.winner().is_some()
    }

    fn has_won(&self) -> bool {
        self.is_over()
    }

    fn score(&self) -> u64 {
        0
    }

    fn view(&self) -> View {
        let ring = &self.ring;
        let place = |&pawn| (pawn, PawnView { cell: ring.cell(pawn), done: ring.is_done(pawn) });
        View::Cold(ColdView {
            size: self.size,
            cells: ring.cells(),
            safe: (0..ring.cells()).filter(|&cell| ring.is_safe(cell)).collect(),
            turn: self.player,
            dice: self.dice,
            pawns: Pawn::ALL.iter().map(place).collect(),
            winner: ring.winner(),
            simple: self.simple,
        })
    }

    fn fingerprint(&self) -> Vec<u64> {
        Pawn::ALL.iter().map(|&pawn| self.ring.progress(pawn)).chain(self.dice).map(u64::from).collect()
    }

    fn position(&self) -> Option<Position> {
        Some(Position(Pieces::Cold(self.turn())))
    }

    fn is_computers_turn(&self) -> bool {
        self.opponent == Opponent::Computer && self.player == Player::Two
    }

    fn computers_move(&self) -> Option<Move> {
        self.turn().choice().map(Move::Advance)
    }
}
