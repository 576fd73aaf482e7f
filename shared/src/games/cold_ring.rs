//! The ring of Don't Catch a Cold with the pawns on it, and the ratings by which the computer player moves them.

use super::{Event, Pawn, Player};

/// The largest ring is the rim of 25x50.
const MAX_CELLS: usize = 146;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ring {
    cells: u8,
    /// A bit for each cell.
    safe: [u8; MAX_CELLS.div_ceil(8)],
    /// How far each pawn is from its home. It is done at `cells`.
    progress: [u8; 8],
}

impl Ring {
    pub(crate) fn new(cells: u8, safe_cells: impl Iterator<Item = u8>) -> Self {
        let mut safe = [0; MAX_CELLS.div_ceil(8)];
        for cell in safe_cells.chain([Player::One.home(cells), Player::Two.home(cells)]) {
            safe[usize::from(cell / 8)] |= 1 << (cell % 8);
        }
        Self { cells, safe, progress: [0; 8] }
    }

    pub(crate) fn cells(&self) -> u8 {
        self.cells
    }

    pub(crate) fn is_safe(&self, cell: u8) -> bool {
        self.safe[usize::from(cell / 8)] >> (cell % 8) & 1 == 1
    }

    pub(crate) fn progress(&self, pawn: Pawn) -> u8 {
        self.progress[pawn as usize]
    }

    pub(crate) fn cell(&self, pawn: Pawn) -> u8 {
        (pawn.owner().home(self.cells) + self.progress(pawn)) % self.cells
    }

    pub(crate) fn is_done(&self, pawn: Pawn) -> bool {
        self.progress(pawn) == self.cells
    }

    pub(crate) fn unfinished_pawns(&self, player: Player) -> impl Iterator<Item = Pawn> {
        player.pawns().iter().copied().filter(|&pawn| !self.is_done(pawn))
    }

    pub(crate) fn winner(&self) -> Option<Player> {
        [Player::One, Player::Two].into_iter().find(|&player| self.unfinished_pawns(player).next().is_none())
    }

    pub(crate) fn advance(&mut self, pawn: Pawn, roll: u8, emit: &mut (impl FnMut(Event) + ?Sized)) {
        let from = self.cell(pawn);
        let steps = roll.min(self.cells - self.progress(pawn));
        self.progress[pawn as usize] += steps;
        emit(Event::Walk { pawn, from, steps });
        for &rival in pawn.owner().rival().pawns() {
            let cell = self.cell(rival);
            let ahead = if cell > from { cell - from } else { self.cells - from + cell };
            if ahead <= steps && !self.is_safe(cell) {
                self.progress[rival as usize] = 0;
                emit(Event::Cold { pawn: rival, cell });
            }
        }
        if self.is_done(pawn) {
            emit(Event::Done { pawn });
        }
    }
}

/// What finishing adds to a pawn's value, in rounds: a done pawn can catch no more colds.
const DONE_BONUS: f64 = 0.6;
/// The value of a win, which is more than four pawns can otherwise have.
const WIN: f64 = 8.0;

/// The player to move, with the sum of the dice. It knows nothing of the rolls to come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Turn {
    pub(crate) ring: Ring,
    pub(crate) player: Player,
    pub(crate) roll: u8,
}

impl Turn {
    /// Each pawn that may move, with the expected lead in cells after the rival's best reply to every roll.
    pub(crate) fn ratings(&self) -> Vec<(Pawn, f64)> {
        let rate = |pawn| {
            let moved = after(&self.ring, pawn, self.roll);
            let lead = if moved.winner().is_some() { WIN } else { self.lead_after_reply(&moved) };
            (pawn, lead * f64::from(self.ring.cells()))
        };
        self.ring.unfinished_pawns(self.player).map(rate).collect()
    }

    /// The best pawn, and the first of equals.
    pub(crate) fn choice(&self) -> Option<Pawn> {
        let best = self.ratings().into_iter().reduce(|best, next| if next.1 > best.1 { next } else { best });
        best.map(|(pawn, _)| pawn)
    }

    fn lead_after_reply(&self, ring: &Ring) -> f64 {
        let rival = self.player.rival();
        let worst = |roll: u8| {
            let leads = ring.unfinished_pawns(rival).map(|pawn| after(ring, pawn, roll));
            leads.map(|ring| value(&ring, self.player) - value(&ring, rival)).fold(f64::INFINITY, f64::min)
        };
        (2..=12u8).map(|roll| f64::from(6 - roll.abs_diff(7)) / 36.0 * worst(roll)).sum()
    }
}

fn after(ring: &Ring, pawn: Pawn, roll: u8) -> Ring {
    let mut next = *ring;
    next.advance(pawn, roll, &mut |_| {});
    next
}

/// How far the player's pawns have come, in rounds of the ring.
fn value(ring: &Ring, player: Player) -> f64 {
    if ring.winner() == Some(player) {
        return WIN;
    }
    let pawn_value = |&pawn: &Pawn| {
        let bonus = if ring.is_done(pawn) { DONE_BONUS } else { 0.0 };
        f64::from(ring.progress(pawn)) / f64::from(ring.cells()) + bonus
    };
    player.pawns().iter().map(pawn_value).sum()
}
