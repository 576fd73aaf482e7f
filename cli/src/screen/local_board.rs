//! A board of tiles that exists only in the front end, for exploring and learning. Nothing of it is stored.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use twenty48_shared::config::{Binding, Key};
use twenty48_shared::games::{Direction, Game, Move, Seed, Setup, View};
use twenty48_shared::protocol::GameId;

use super::animation::LastMove;
use super::context::Context;
use super::widgets::Canvas;
use crate::draw::{Extent, Rect, Scene, renderer};

/// With less width than this, text goes below the board.
const MIN_WIDTH_FOR_PANEL: i32 = 54;

/// What the scratch board opens with.
pub(crate) struct ScratchStart {
    pub(crate) title: String,
    /// Oldest first, each with the move that led to it. The last is shown.
    pub(crate) positions: Vec<(Option<Move>, View)>,
    pub(crate) one_merge: bool,
    /// The game that becomes assisted once its chances are shown.
    pub(crate) unassisted: Option<GameId>,
}

impl ScratchStart {
    pub(crate) fn of(title: String, view: View, one_merge: bool) -> Self {
        Self { title, positions: vec![(None, view)], one_merge, unassisted: None }
    }
}

#[derive(Clone)]
pub(crate) struct LocalBoard {
    pub(crate) game: Game,
    pub(crate) view: View,
    pub(crate) one_merge: bool,
    pub(crate) last_move: LastMove,
}

impl LocalBoard {
    /// The tiles to come are dealt afresh each time. `None` unless the view has tiles.
    pub(crate) fn new(view: &View, one_merge: bool) -> Option<Self> {
        // The standard library gives each of these hashers other random keys.
        let seed = Seed::from_bits(RandomState::new().hash_one(0));
        let game = Setup::from_view(view, one_merge, seed).ok()?.start();
        Some(Self { game, view: view.clone(), one_merge, last_move: LastMove::default() })
    }

    /// Does nothing if the move is blocked.
    pub(crate) fn play(&mut self, step: Move, now: Duration) {
        let mut events = Vec::new();
        if self.game.play_into(step, &mut events) {
            let before = std::mem::replace(&mut self.view, self.game.view());
            self.last_move = LastMove { events, before: Some(before), at: now };
        }
    }

    pub(crate) fn next_frame(&self, cx: &Context) -> Option<Duration> {
        self.last_move.next_frame(&self.view, &cx.config, cx.now)
    }

    /// Draws it in `area`, and leaves room for text: so many columns beside it, or else so many lines below. Returns
    /// that room. The board's own place is then in [`Canvas::board`].
    pub(crate) fn draw(&self, canvas: &mut Canvas, cx: &Context, mut area: Rect, text: Extent) -> Rect {
        const GUTTER: i32 = 2;
        let theme = canvas.theme;
        let fit = |width, height| renderer(&self.view).fit(Extent::new(width, height), &theme);
        let panel = match fit(area.w - text.w - GUTTER, area.h).filter(|_| area.w >= MIN_WIDTH_FOR_PANEL) {
            Some(board) => {
                let mut both = area.centred(Extent::new(board.w + GUTTER + text.w, board.h.max(18)));
                area = both.take_left(board.w);
                both.take_left(GUTTER);
                both
            }
            None => {
                let least = renderer(&self.view).extents(&theme).last().map_or(0, |extent| extent.h);
                area.take_bottom(text.h.min(area.h - least).max(1))
            }
        };
        let scene = Scene {
            is_over: self.game.is_over(),
            ..self.last_move.scene(&self.view, &theme, &cx.config, cx.now)
        };
        canvas.board = fit(area.w, area.h).map(|extent| area.centred(extent));
        if !canvas.preview(area, &self.view, scene) {
            canvas.message(area, "The terminal is too small for this game.");
        }
        panel
    }
}

/// The keys that the config gives to the four directions.
pub(crate) fn direction_keys(cx: &Context) -> Vec<(Key, Direction)> {
    let bindings = [Binding::Left, Binding::Right, Binding::Up, Binding::Down];
    let directions = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];
    let keys =
        |(binding, direction)| cx.config.keys.keys(binding).into_iter().map(move |key| (key, direction));
    bindings.into_iter().zip(directions).flat_map(keys).collect()
}
