//! A drill: one position, from which its goal is to be made with fresh tiles each time.

use std::time::Duration;

use twenty48_shared::games::{Move, View};
use twenty48_shared::protocol::Tally;

use super::board::Course;
use super::catalog::Unit;
use crate::draw::phrases::counted;
use crate::draw::{Style, Theme, renderer};
use crate::screen::action::{Action, Message};
use crate::screen::context::Context;
use crate::screen::local_board::LocalBoard;
use crate::screen::widgets::Button;

pub(crate) struct Drill {
    unit: &'static Unit,
    tally: Tally,
    board: LocalBoard,
    moves: u64,
}

impl Drill {
    pub(crate) fn new(unit: &'static Unit, tally: Tally) -> Option<Self> {
        Some(Self { unit, tally, board: LocalBoard::new(&unit.first_view()?, false)?, moves: 0 })
    }
}

impl Course for Drill {
    fn title(&self) -> String {
        self.unit.title.clone()
    }

    fn board(&self) -> Option<&LocalBoard> {
        Some(&self.board)
    }

    fn paragraphs(&self, _: &Context, theme: &Theme) -> Vec<(String, Style)> {
        let goal = renderer(&self.board.view).goal().unwrap_or_default();
        let moves = counted(self.moves, "move");
        let headline = match &self.board.game {
            game if game.has_won() => format!("You made {goal} in {moves}!"),
            game if game.is_over() => format!("No move is left, after {moves}."),
            _ => format!("Make {goal} from here."),
        };
        let tally = match self.tally {
            Tally { tries: 0, .. } => "Each deal has other new tiles.".into(),
            Tally { tries, successes } => {
                format!("Made in {successes} of {}.", counted(tries.into(), "deal"))
            }
        };
        vec![(headline, theme.accent()), (tally, theme.text()), (self.unit.text.clone(), theme.quiet())]
    }

    fn buttons(&self, _: &Context) -> Vec<Button> {
        let next = self.unit.next_button().filter(|_| self.board.game.has_won());
        next.into_iter().chain([Button::new('r', "deal again", Message::DealAgain)]).collect()
    }

    fn takes_moves(&self) -> bool {
        !self.board.game.has_won()
    }

    /// A try counts from its first move, so that giving up is no way round a failure.
    fn play(&mut self, step: Move, now: Duration) -> Option<Action> {
        self.board.play(step, now);
        self.moves += 1;
        let (tried, succeeded) = (self.moves == 1, self.board.game.has_won());
        self.tally.tries = self.tally.tries.saturating_add(tried.into());
        self.tally.successes = self.tally.successes.saturating_add(succeeded.into());
        (tried || succeeded).then(|| Action::Count { name: self.unit.name.clone(), tried, succeeded })
    }

    fn update(&mut self, message: Message) {
        if let Some(again) = Self::new(self.unit, self.tally).filter(|_| message == Message::DealAgain) {
            *self = again;
        }
    }

    /// During a try the chances would be help, so this is always the start.
    fn view_to_explore(&self) -> Option<View> {
        self.unit.first_view()
    }
}
