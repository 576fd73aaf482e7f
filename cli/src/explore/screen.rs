//! The scratch board, on which moves are tried and tiles are changed. It always shows each move's chance.

use std::time::Duration;

use twenty48_shared::coach::Position;
use twenty48_shared::config::{Binding, Key};
use twenty48_shared::games::{Cell, Direction, Move, Seed, Setup, View};
use twenty48_shared::protocol::{GameId, call};

use crate::draw::{Extent, Rect, phrases, renderer};
use crate::screen::action::{Action, Message, Question, TileChange};
use crate::screen::animation::LastMove;
use crate::screen::context::Context;
use crate::screen::effect::{Effect, Request};
use crate::screen::local_board::{LocalBoard, ScratchStart, direction_keys};
use crate::screen::model::{Model, Role, Screen};
use crate::screen::widgets::{Button, Canvas, draw_ratings};

const PAGE: Extent = Extent::new(130, 44);
/// The width of the text beside the board, or its height below.
const TEXT: Extent = Extent::new(22, 3);

/// Opens the position of the screen in front.
pub(crate) fn open(model: &mut Model) -> Vec<Effect> {
    match model.page.screen.scratch_start().and_then(Explore::new) {
        Some(_) if !model.cx.is_full_screen() => {
            model.tell("The scratch board needs the full screen: 2048 explore")
        }
        Some(explore) => model.push(explore),
        None => {}
    }
    assist_unless_asking(model)
}

/// Answers the question for a player who has switched it off.
pub(crate) fn assist_unless_asking(model: &Model) -> Vec<Effect> {
    let game = model.screen::<Explore>().and_then(|explore| explore.unassisted);
    game.filter(|_| !model.cx.config.confirm_assist).map_or(Vec::new(), assist)
}

/// Asking for a hint makes the game assisted. Its answer is not needed.
pub(crate) fn assist(game: GameId) -> Vec<Effect> {
    let request = Request::new(call::Hint { game: Some(game.into()), ..Default::default() }, |model, _| {
        let pages = model.history.iter_mut().chain([&mut model.page]);
        pages.for_each(|page| page.screen.update(Message::Assisted, model.cx.now));
        Vec::new()
    });
    request.into()
}

pub(crate) struct Explore {
    title: String,
    now: Step,
    /// Oldest first.
    earlier: Vec<Step>,
    /// Set while tiles are being changed.
    cursor: Option<Cell>,
    unassisted: Option<GameId>,
}

struct Step {
    board: LocalBoard,
    /// The move that led here from the step before.
    played: Option<Move>,
}

impl Explore {
    /// `None` in a game without tiles.
    pub(crate) fn new(
        ScratchStart { title, positions, one_merge, unassisted }: ScratchStart,
    ) -> Option<Self> {
        let step = |(played, view): &(Option<Move>, View)| {
            Some(Step { board: LocalBoard::new(view, one_merge)?, played: *played })
        };
        let mut earlier: Vec<_> = positions.iter().map(step).collect::<Option<_>>()?;
        Some(Self { title, now: earlier.pop()?, earlier, cursor: None, unassisted })
    }

    fn push(&mut self, board: LocalBoard, played: Option<Move>) {
        self.earlier.push(std::mem::replace(&mut self.now, Step { board, played }));
    }

    /// Gives the last move another new tile, if there can be another, and deals all later tiles afresh.
    fn deal_again(&mut self, now: Duration) {
        const TRIES: usize = 100;
        let (from, step) = match self.earlier.last().zip(self.now.played) {
            Some((before, step)) => (&before.board, Some(step)),
            None => (&self.now.board, None),
        };
        let deal = |_| {
            let mut board = LocalBoard::new(&from.view, from.one_merge)?;
            step.into_iter().for_each(|step| board.play(step, now));
            Some(board)
        };
        let is_new = |board: &LocalBoard| step.is_none() || board.view != self.now.board.view;
        if let Some(board) = (0..TRIES).filter_map(deal).find(is_new) {
            self.now.board = board;
        }
    }

    /// A change that would leave no tile, or one that is too large, is not made.
    fn change_tile(&mut self, cell: Cell, change: TileChange) {
        let LocalBoard { view, one_merge, .. } = &self.now.board;
        let value = match (change, renderer(view).tiles().map_or(0, |tiles| tiles.get(cell))) {
            (TileChange::Double, value) => (2 * value).max(2),
            (TileChange::Halve, value @ 4..) => value / 2,
            _ => 0,
        };
        let changed = view.clone().with_tile(cell, value).filter(|changed| changed != view);
        if let Some(board) = changed.and_then(|view| LocalBoard::new(&view, *one_merge)) {
            self.push(board, None);
        }
    }

    fn keep(&self) -> Action {
        let LocalBoard { game, view, one_merge, .. } = &self.now.board;
        match Setup::from_view(view, *one_merge, Seed::from_bits(0)) {
            Ok(setup) if !game.is_over() => Action::Keep(setup.kind(), Box::new(setup.options().clone())),
            _ => Action::Tell("No move is left here. Take one back first"),
        }
    }

    fn draw_cursor(&self, canvas: &mut Canvas) {
        let (view, theme) = (&self.now.board.view, canvas.theme);
        let Some(board) = canvas.board else { return };
        for cell in view.size().cells() {
            let Some(place) = renderer(view).tile_area(board, &theme, cell) else { continue };
            if self.cursor != Some(cell) {
                canvas.clickable(place, Message::MoveCursor(Some(cell)));
                continue;
            }
            canvas.clickable(place, Message::ChangeTile(TileChange::Double));
            let sides = place.inset(0, 1);
            for (x, mark) in [(sides.x, "["), (sides.right() - 1, "]")] {
                let side = Rect { x, w: 1, ..sides };
                canvas.frame.fill(side, theme.marked(theme.inks.gold));
                canvas.frame.centre(side, &[mark], theme.marked(theme.inks.gold));
            }
            canvas.rest_cursor_on(sides.centred(Extent::new(sides.w, 1)));
        }
    }

    fn remark(&self, cx: &Context) -> Option<String> {
        match cx.hint() {
            _ if self.cursor.is_some() => Some("Choose a cell with the arrows or a click.".into()),
            _ if self.now.board.game.is_over() => Some("No move is left.".into()),
            hint => {
                let (step, reason) = hint?.for_person.zip(hint?.reason.as_ref())?;
                Some(format!("{} {reason}.", phrases::capitalised(step.word())))
            }
        }
    }
}

impl Screen for Explore {
    fn role(&self) -> Role {
        Role::Board
    }

    fn question(&self, cx: &Context) -> Option<Question> {
        self.unassisted.filter(|_| cx.config.confirm_assist).map(Question::Explore)
    }

    fn buttons(&self, cx: &Context) -> Vec<Button> {
        let undo = Button::undo(&cx.config, Message::Undo);
        if self.cursor.is_some() {
            return vec![
                Button::new('+', "double", Message::ChangeTile(TileChange::Double)),
                Button::new('-', "halve", Message::ChangeTile(TileChange::Halve)),
                Button::with_key(Some(Key::Delete), "empty", Message::ChangeTile(TileChange::Empty)),
                undo,
                Button::with_key(Some(Key::Enter), "done", Message::MoveCursor(None)),
            ];
        }
        vec![
            undo,
            Button::new('r', "deal again", Message::DealAgain),
            Button::new('i', "set tiles", Message::MoveCursor(Some(Cell(0, 0)))),
            Button::new('n', "keep as a game", self.keep()),
            Button::back(),
        ]
    }

    fn shortcuts(&self, cx: &Context) -> Vec<(Key, Action)> {
        let go = |direction: Direction| match self.cursor {
            Some(cell) => {
                Message::MoveCursor(self.now.board.view.size().neighbour(cell, direction).or(Some(cell)))
                    .into()
            }
            None => Action::Play(Move::Go(direction)),
        };
        let mut keys: Vec<_> =
            direction_keys(cx).into_iter().map(|(key, direction)| (key, go(direction))).collect();
        keys.extend(cx.config.keys.keys(Binding::Undo).into_iter().map(|key| (key, Message::Undo.into())));
        keys.extend(match self.cursor {
            Some(_) => vec![
                (Key::Char('='), Message::ChangeTile(TileChange::Double).into()),
                (Key::Esc, Message::MoveCursor(None).into()),
            ],
            None => vec![(Key::Char('q'), Action::Back)],
        });
        keys
    }

    fn update(&mut self, message: Message, now: Duration) {
        match (message, self.cursor) {
            (Message::Undo, _) => {
                if let Some(step) = self.earlier.pop() {
                    self.now = step;
                    self.now.board.last_move = LastMove::default();
                }
            }
            (Message::Assisted, _) => self.unassisted = None,
            (Message::DealAgain, _) => self.deal_again(now),
            (Message::MoveCursor(cursor), _) => self.cursor = cursor,
            (Message::ChangeTile(change), Some(cell)) => self.change_tile(cell, change),
            _ => {}
        }
    }

    fn legal_moves(&self) -> Vec<Move> {
        if self.cursor.is_some() { Vec::new() } else { self.now.board.game.legal() }
    }

    fn play(&mut self, step: Move, now: Duration) -> Option<Action> {
        let mut board = self.now.board.clone();
        board.play(step, now);
        self.push(board, Some(step));
        None
    }

    fn position_to_rate(&self) -> Option<Position> {
        self.now.board.game.position().filter(|_| self.unassisted.is_none())
    }

    fn next_change(&self, cx: &Context) -> Option<Duration> {
        self.now.board.next_frame(cx)
    }

    fn game<'a>(&'a self, _: &'a Context) -> Option<&'a View> {
        Some(&self.now.board.view)
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        let area = canvas.page(&format!("Exploring {}", self.title), PAGE, &self.buttons(cx));
        let mut panel = self.now.board.draw(canvas, cx, area, TEXT);
        self.draw_cursor(canvas);
        let theme = canvas.theme;
        if panel.h > TEXT.h {
            draw_ratings(
                canvas,
                &mut panel,
                &self.now.board.game.legal(),
                cx.hint(),
                cx.hint().and_then(|hint| hint.for_person),
            );
            panel.take_top(1);
        } else if let Some(hint) = cx.hint() {
            canvas.paragraph(&mut panel, &phrases::chances(&hint.ratings), theme.accent());
        }
        canvas.paragraph(&mut panel, &self.remark(cx).unwrap_or_default(), theme.text());
    }
}
