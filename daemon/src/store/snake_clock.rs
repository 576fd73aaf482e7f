//! The clock of a running Snake: when its next step is due, and the turns that wait for it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use twenty48_shared::games::{Game, Move, Speed};

const MAX_QUEUED_TURNS: usize = 3;
const COUNTDOWN: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Start {
    AtOnce,
    /// Leaves the player time to get ready.
    AfterCountdown,
}

pub(super) struct Clock {
    period: Duration,
    pub(super) next_step: Instant,
    /// One is made at each step, so that a quick double turn is neither lost nor fatal.
    turns: VecDeque<Move>,
}

impl Clock {
    pub(super) fn new(speed: Speed, start: Start, now: Instant) -> Self {
        let period = Duration::from_secs(1) / speed.get().into();
        let next_step = now + if start == Start::AfterCountdown { COUNTDOWN } else { period };
        Self { period, next_step, turns: VecDeque::new() }
    }

    pub(super) fn countdown_ms(&self, now: Instant) -> u64 {
        Some(self.next_step - now)
            .filter(|&wait| wait > self.period)
            .map_or(0, |wait| wait.as_millis() as u64)
    }

    /// Returns how many of the turns were taken. The others are blocked.
    pub(super) fn queue(&mut self, game: &Game, turns: &[Move]) -> usize {
        let before = self.turns.len();
        for &turn in turns {
            if self.turns.len() < MAX_QUEUED_TURNS && game.is_turn_after(self.turns.iter().copied(), turn) {
                self.turns.push_back(turn);
            }
        }
        self.turns.len() - before
    }

    pub(super) fn next_move(&self, game: &Game) -> Option<Move> {
        self.turns.front().copied().or(game.default_move())
    }

    /// Once that move has been made.
    pub(super) fn tick(&mut self, now: Instant) {
        // After a stall the game does not race to catch up.
        self.next_step = (self.next_step + self.period).max(now + self.period / 2);
        self.turns.pop_front();
    }
}

#[cfg(test)]
mod tests {
    use twenty48_shared::games::{Kind, Options, Seed, Setup};

    use super::*;

    #[test]
    fn turns_queue_one_a_step_and_a_stall_is_not_made_up_for() {
        let game = Setup::new(Kind::Snake, &Options::default(), Seed::from_bits(1)).unwrap().start();
        let moves = |text| Kind::Snake.parse_moves([text]).unwrap();
        let now = Instant::now();
        let mut clock = Clock::new(10.try_into().unwrap(), Start::AfterCountdown, now);
        assert_eq!(clock.countdown_ms(now), 1500);
        assert_eq!(clock.queue(&game, &moves("ruudldr")), 3);
        let late = now + Duration::from_secs(60);
        for expected in moves("uldr") {
            assert_eq!(clock.next_move(&game), Some(expected));
            clock.tick(late);
        }
        assert!(clock.next_step > late);
    }
}
