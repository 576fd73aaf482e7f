//! The screen on which practice, lessons and drills are played: a board, with text beside it.

use std::time::Duration;

use twenty48_shared::coach::Position;
use twenty48_shared::config::Key;
use twenty48_shared::games::{Move, View};

use crate::draw::text_layout::{self, Align};
use crate::draw::{Extent, Style, Theme};
use crate::screen::action::{Action, Message};
use crate::screen::context::Context;
use crate::screen::local_board::{LocalBoard, ScratchStart, direction_keys};
use crate::screen::model::{Role, Screen};
use crate::screen::widgets::{Button, Canvas};

const PAGE: Extent = Extent::new(130, 44);
/// For a page without a board.
const TEXT_PAGE: Extent = Extent::new(72, 20);
const PANEL_WIDTH: i32 = 26;

/// What is being played.
pub(crate) trait Course: Send + 'static {
    fn title(&self) -> String;

    /// `None` where there is only text.
    fn board(&self) -> Option<&LocalBoard>;

    /// The most important first, because the last are left out where room is short.
    fn paragraphs(&self, cx: &Context, theme: &Theme) -> Vec<(String, Style)>;

    /// Besides those for moving, exploring and going back.
    fn buttons(&self, cx: &Context) -> Vec<Button>;

    fn takes_moves(&self) -> bool;

    /// The move is legal.
    fn play(&mut self, step: Move, now: Duration) -> Option<Action>;

    fn update(&mut self, message: Message);

    /// Boards with captions, which are shown side by side in the place of the one board.
    fn comparison(&self) -> Vec<(String, View)> {
        Vec::new()
    }

    /// The position that the scratch board opens with.
    fn view_to_explore(&self) -> Option<View> {
        self.board().map(|board| board.view.clone())
    }

    fn position_to_rate(&self) -> Option<Position> {
        None
    }
}

pub(crate) struct CourseScreen<C>(pub(crate) C);

impl<C: Course> Screen for CourseScreen<C> {
    fn role(&self) -> Role {
        Role::Board
    }

    fn buttons(&self, cx: &Context) -> Vec<Button> {
        let moves = self
            .legal_moves()
            .into_iter()
            .map(|step| Button::with_key(None, step.word(), Action::Play(step)));
        let explore = self.0.view_to_explore().map(|_| Button::explore());
        moves.chain(self.0.buttons(cx)).chain(explore).chain([Button::back()]).collect()
    }

    fn shortcuts(&self, cx: &Context) -> Vec<(Key, Action)> {
        // Even while no move is taken, so that a late arrow does not choose a button for Enter.
        let moves =
            direction_keys(cx).into_iter().map(|(key, direction)| (key, Action::Play(Move::Go(direction))));
        moves.chain([(Key::Char('q'), Action::Back)]).collect()
    }

    fn update(&mut self, message: Message, _: Duration) {
        self.0.update(message);
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.0.board().filter(|_| self.0.takes_moves()).map_or(Vec::new(), |board| board.game.legal())
    }

    fn play(&mut self, step: Move, now: Duration) -> Option<Action> {
        self.0.play(step, now)
    }

    fn scratch_start(&self) -> Option<ScratchStart> {
        Some(ScratchStart::of("the position".into(), self.0.view_to_explore()?, self.0.board()?.one_merge))
    }

    fn position_to_rate(&self) -> Option<Position> {
        self.0.position_to_rate()
    }

    fn next_change(&self, cx: &Context) -> Option<Duration> {
        self.0.board()?.next_frame(cx)
    }

    fn game<'a>(&'a self, _: &'a Context) -> Option<&'a View> {
        self.0.board().map(|board| &board.view)
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        let board = self.0.board();
        let mut area =
            canvas.page(&self.0.title(), if board.is_some() { PAGE } else { TEXT_PAGE }, &self.buttons(cx));
        let paragraphs = self.0.paragraphs(cx, &canvas.theme);
        let height = |width| {
            paragraphs.iter().map(|(text, _)| text_layout::wrap(text, width).len() as i32).sum::<i32>()
        };
        let comparison = self.0.comparison();
        let (mut panel, align) = match board {
            Some(_) if !comparison.is_empty() => {
                let panel = area.take_bottom(height(area.w).min(area.h / 2));
                canvas.boards(area, &comparison, None);
                (panel, Align::Centre)
            }
            Some(board) => {
                (board.draw(canvas, cx, area, Extent::new(PANEL_WIDTH, height(area.w))), Align::Left)
            }
            None => {
                (area.centred(Extent::new(area.w, height(area.w) + paragraphs.len() as i32)), Align::Centre)
            }
        };
        let gap = i32::from(height(panel.w) + paragraphs.len() as i32 - 1 <= panel.h);
        for (index, (text, style)) in paragraphs.iter().enumerate() {
            let lines = text_layout::wrap(text, panel.w);
            if index > 0 && lines.len() as i32 > panel.h {
                break;
            }
            lines.iter().for_each(|line| canvas.frame.label(panel.take_top(1), line, align, *style));
            panel.take_top(gap);
        }
    }
}
