//! What the coach says beside a replay: the chances of each position, and the review's entries once there is one.

use twenty48_shared::games::{Game, Move};
use twenty48_shared::protocol::{Entry, Findings, Progress};
use twenty48_shared::review::Hint;

use crate::draw::text_layout::Align;
use crate::draw::{Rect, phrases};
use crate::review;
use crate::screen::widgets::{Canvas, draw_ratings};
use crate::wrap_around::Side;

pub(super) enum Commentary {
    Unreviewed,
    /// The review is under way. The replay will then go to the entry on this side.
    Reviewing(Side, Progress),
    Reviewed(Box<Findings>),
}

impl Commentary {
    pub(super) fn new(findings: Option<Findings>) -> Self {
        findings.map_or(Self::Unreviewed, |findings| Self::Reviewed(Box::new(findings)))
    }

    pub(super) fn entries(&self) -> Vec<Entry<'_>> {
        if let Self::Reviewed(findings) = self { findings.entries() } else { Vec::new() }
    }

    /// The one for the move that comes after `at` moves.
    pub(super) fn entry_at(&self, at: usize) -> Option<Entry<'_>> {
        self.entries().into_iter().find(|entry| entry.number() == at + 1)
    }

    /// After how many moves the nearest one on that side comes.
    pub(super) fn nearest_entry(&self, at: usize, side: Side) -> Option<usize> {
        let mut places = self.entries().into_iter().map(|entry| entry.number().saturating_sub(1));
        match side {
            Side::Next => places.find(|&place| place > at),
            Side::Previous => places.rfind(|&place| place < at),
        }
    }

    /// The line that takes the place of the title, if there is something to say.
    pub(super) fn headline(&self, at: usize) -> Option<String> {
        match self {
            Self::Reviewing(_, Progress { done, total }) => {
                Some(format!("Reviewing: {}%", 100 * done / total.max(&1)))
            }
            _ => self.entry_at(at).map(review::text::verdict),
        }
    }

    /// The chances of `game` after `at` moves, where `played` came next, and the reason if that has an entry.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        game: &Game,
        hint: Option<&Hint>,
        at: usize,
        played: Option<Move>,
    ) {
        let theme = canvas.theme;
        if let Some(played) = played {
            canvas.frame.label(
                area.take_top(2),
                &format!("Move {}: {played}", at + 1),
                Align::Left,
                theme.accent(),
            );
        }
        draw_ratings(canvas, &mut area, &game.legal(), hint, played);
        area.take_top(1);
        if let Some(reason) = self.entry_at(at).and_then(review::text::reason) {
            canvas.paragraph(&mut area, &phrases::capitalised(&reason), theme.text());
        }
    }
}
