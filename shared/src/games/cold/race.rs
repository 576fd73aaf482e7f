//! The ring and the pawns on it, without the dice.

use serde::{Deserialize, Serialize};

use crate::games::Event;

/// Player 1 or player 2, which is how JSON has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Player {
    /// Has the pawns `a b c d`, and starts.
    One = 1,
    /// Has the pawns `w x y z`.
    Two = 2,
}

impl Player {
    /// The four pawns.
    pub fn pawns(self) -> &'static [Pawn] {
        match self {
            Self::One => &Pawn::ALL[..4],
            Self::Two => &Pawn::ALL[4..],
        }
    }

    /// The home cell on a ring of `cells` cells.
    pub fn home(self, cells: u8) -> u8 {
        match self {
            Self::One => 0,
            Self::Two => cells / 2,
        }
    }

    pub(crate) fn rival(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
}

impl From<Player> for u8 {
    fn from(player: Player) -> Self {
        player as Self
    }
}

impl TryFrom<u8> for Player {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        [Self::One, Self::Two].into_iter().find(|&player| player as u8 == number).ok_or("a player is 1 or 2")
    }
}

word_enum! {
    /// A pawn, by its letter.
    #[allow(missing_docs, reason = "the letters speak for themselves")]
    pub enum Pawn("pawn") {
        A = "a", B = "b", C = "c", D = "d",
        W = "w", X = "x", Y = "y", Z = "z",
    }
}

impl Pawn {
    /// Whose it is.
    pub fn owner(self) -> Player {
        if self < Self::W { Player::One } else { Player::Two }
    }
}

/// The largest ring is the rim of 25x50.
const MAX_CELLS: usize = 146;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Race {
    cells: u8,
    /// A bit for each cell.
    safe: [u8; MAX_CELLS.div_ceil(8)],
    /// How far each pawn is from its home. It is done at `cells`.
    progress: [u8; 8],
}

impl Race {
    pub(super) fn new(cells: u8, safe_cells: impl Iterator<Item = u8>) -> Self {
        let mut safe = [0; MAX_CELLS.div_ceil(8)];
        for cell in safe_cells.chain([Player::One.home(cells), Player::Two.home(cells)]) {
            safe[usize::from(cell / 8)] |= 1 << (cell % 8);
        }
        Self { cells, safe, progress: [0; 8] }
    }

    pub(super) fn cells(&self) -> u8 {
        self.cells
    }

    pub(super) fn is_safe(&self, cell: u8) -> bool {
        self.safe[usize::from(cell / 8)] >> (cell % 8) & 1 == 1
    }

    pub(super) fn progress(&self, pawn: Pawn) -> u8 {
        self.progress[pawn as usize]
    }

    pub(super) fn cell(&self, pawn: Pawn) -> u8 {
        (pawn.owner().home(self.cells) + self.progress(pawn)) % self.cells
    }

    pub(super) fn is_done(&self, pawn: Pawn) -> bool {
        self.progress(pawn) == self.cells
    }

    /// The player's pawns that are not done.
    pub(super) fn runners(&self, player: Player) -> impl Iterator<Item = Pawn> {
        player.pawns().iter().copied().filter(|&pawn| !self.is_done(pawn))
    }

    pub(super) fn winner(&self) -> Option<Player> {
        [Player::One, Player::Two].into_iter().find(|&player| self.runners(player).next().is_none())
    }

    pub(super) fn advance(&mut self, pawn: Pawn, roll: u8, emit: &mut (impl FnMut(Event) + ?Sized)) {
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
