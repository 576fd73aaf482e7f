//! What the drawing of each game provides.

use std::time::Duration;

use twenty48_shared::games::{Cell, Event, Matrix, Move, Opponent, View};
use twenty48_shared::protocol::ComputerTurn;

use crate::draw::{Extent, Frame, Rect, Theme};

/// The moment at which a game is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) theme: &'a Theme,
    /// What the last move did, or nothing if there is nothing to animate.
    pub(crate) events: &'a [Event],
    /// The game before that move.
    pub(crate) before: Option<&'a View>,
    /// How far its animation is, in beats. Tiles take one beat, whatever speed the user has set.
    pub(crate) beats: f32,
    /// The time, for continuous animations. `None` while they are stopped.
    pub(crate) clock: Option<Duration>,
    /// The move that the coach suggests, or that the arrows have chosen.
    pub(crate) choice: Option<Move>,
    pub(crate) is_over: bool,
    /// Whether the game's keys act now. They do not in a preview or under a dialog, so they are not named there.
    pub(crate) takes_keys: bool,
    /// The tile that has made the goal, while the player is asked whether to keep going.
    pub(crate) winning_tile: Option<Cell>,
    /// Who plays the second side, in a game for two.
    pub(crate) opponent: Opponent,
    /// The last move, if the computer made it.
    pub(crate) computer_turn: Option<ComputerTurn>,
}

impl<'a> Scene<'a> {
    pub(crate) fn still(theme: &'a Theme) -> Self {
        Self {
            theme,
            events: &[],
            before: None,
            beats: f32::MAX,
            clock: None,
            choice: None,
            is_over: false,
            takes_keys: false,
            winning_tile: None,
            opponent: Opponent::Human,
            computer_turn: None,
        }
    }

    /// Swings from 0 to 1 and back while the clock runs.
    pub(super) fn pulse(&self) -> f32 {
        self.clock.map_or(0.0, |clock| 0.5 - 0.5 * libm::cosf(clock.as_secs_f32() * 7.0))
    }
}

/// All that the commands and the front end need to show a game.
pub(crate) trait Renderer {
    /// For `show`.
    fn compact(&self, theme: &Theme) -> Frame;
    /// The sizes at which it can be drawn, best first. There is at least one.
    fn extents(&self, theme: &Theme) -> Vec<Extent>;
    /// `area` has one of those sizes. Returns the places at which a click makes a move.
    fn draw(&self, frame: &mut Frame, area: Rect, scene: &Scene) -> Vec<(Rect, Move)>;
    /// One line for a game that is over.
    fn game_over_text(&self, won: bool, opponent: Opponent) -> String;

    /// The best size that fits.
    fn fit(&self, room: Extent, theme: &Theme) -> Option<Extent> {
        self.extents(theme).into_iter().find(|extent| extent.fits(room))
    }

    /// The theme, with the game's own colours if it has any.
    fn theme(&self, chosen: Theme) -> Theme {
        chosen
    }

    /// How many beats the events take to animate.
    fn beats(&self, _events: &[Event]) -> f32 {
        0.0
    }

    /// What the events are worth telling, besides their points.
    fn event_message(&self, _events: &[Event]) -> Option<String> {
        None
    }

    /// Whether anything moves by itself, given a clock.
    fn shimmers(&self) -> bool {
        false
    }

    /// The average heat, from 0 to 1, for the gauge and the hum.
    fn heat(&self) -> Option<f32> {
        None
    }

    /// The values of the tiles, in a game that has tiles.
    fn tiles(&self) -> Option<&Matrix> {
        None
    }

    /// Where a tile is drawn within `area`, with its glow.
    fn tile_area(&self, _area: Rect, _theme: &Theme, _tile: Cell) -> Option<Rect> {
        None
    }

    /// The number in the win question.
    fn goal(&self) -> Option<u64> {
        None
    }

    /// Whether a second player or the computer takes part.
    fn has_opponent(&self) -> bool {
        false
    }

    fn has_score(&self) -> bool {
        true
    }

    /// Whether `compact` uses more than ASCII where it may.
    fn needs_glyphs(&self) -> bool {
        false
    }
}
