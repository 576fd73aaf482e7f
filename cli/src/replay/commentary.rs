//! What the coach says beside a replay: its ratings of each position, and the mistakes once the game is reviewed.

use twenty48_shared::coach::{Assessment, Coach, Depth};
use twenty48_shared::games::{Game, Move};
use twenty48_shared::protocol::{Mistake, Progress};

use crate::draw::text_layout::Align;
use crate::draw::{Rect, phrases};
use crate::review;
use crate::screen::widgets::{Canvas, draw_ratings};
use crate::wrap_around::Side;

pub(super) struct Commentary {
    coach: Coach,
    /// Of the position that is shown.
    assessment: Option<Assessment>,
    pub(super) mistakes: Mistakes,
}

pub(super) enum Mistakes {
    Unknown,
    /// The review is under way. The replay will then go to the mistake on this side.
    Awaited(Side, Progress),
    Known(Vec<Mistake>),
}

impl Commentary {
    pub(super) fn new(mistakes: Option<Vec<Mistake>>) -> Self {
        Self {
            coach: Coach::new(Depth::default()),
            assessment: None,
            mistakes: mistakes.map_or(Mistakes::Unknown, Mistakes::Known),
        }
    }

    /// `None` for a position that passes too quickly to be read.
    pub(super) fn assess(&mut self, game: Option<&Game>) {
        self.assessment = game.and_then(Game::position).and_then(|position| self.coach.assess(&position));
    }

    pub(super) fn all_mistakes(&self) -> &[Mistake] {
        if let Mistakes::Known(mistakes) = &self.mistakes { mistakes } else { &[] }
    }

    /// The one that was made after `at` moves.
    pub(super) fn mistake_at(&self, at: usize) -> Option<&Mistake> {
        self.all_mistakes().iter().find(|mistake| mistake.number == at + 1)
    }

    /// After how many moves the nearest one on that side was made.
    pub(super) fn nearest_mistake(&self, at: usize, side: Side) -> Option<usize> {
        let mut places = self.all_mistakes().iter().map(|mistake| mistake.number.saturating_sub(1));
        match side {
            Side::Next => places.find(|&place| place > at),
            Side::Previous => places.rfind(|&place| place < at),
        }
    }

    /// The line that takes the place of the title, if there is something to say.
    pub(super) fn headline(&self, at: usize) -> Option<String> {
        match self.mistakes {
            Mistakes::Awaited(_, Progress { done, total }) => {
                Some(format!("Reviewing: {}%", 100 * done / total.max(1)))
            }
            _ => self.mistake_at(at).map(review::text::verdict),
        }
    }

    /// The ratings after `at` moves, where `played` came next, and the reason if that was a mistake.
    pub(super) fn draw(&self, canvas: &mut Canvas, mut area: Rect, at: usize, played: Option<Move>) {
        let Some(assessment) = &self.assessment else { return };
        let theme = canvas.theme;
        if let Some(played) = played {
            canvas.frame.label(
                area.take_top(2),
                &format!("Move {}: {played}", at + 1),
                Align::Left,
                theme.accent(),
            );
        }
        draw_ratings(canvas, &mut area, &assessment.moves, played);
        area.take_top(1);
        if let Some(reason) =
            self.mistake_at(at).and_then(|one| review::text::reason(one.played, one.reason.as_deref()))
        {
            canvas.paragraph(&mut area, &phrases::capitalised(&reason), theme.text());
        }
    }
}
