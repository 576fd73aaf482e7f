//! The choice of a game, its size and its options.

use std::time::Duration;

use twenty48_shared::games::{Goal, Kind, Opponent, Options, Seed, Setup, Size};

use super::play::fits;
use crate::draw::text_layout::Align;
use crate::draw::{Extent, Scene};
use crate::games::{declaration, goals};
use crate::screen::action::{Action, Message};
use crate::screen::context::Context;
use crate::screen::live_game::LiveGame;
use crate::screen::model::Screen;
use crate::screen::widgets::{Button, Canvas};
use crate::wrap_around::{Side, cycle};

const MENU_WIDTH: i32 = 35;

#[derive(Default)]
pub(crate) struct NewGame {
    kind: Kind,
    options: Options,
    /// The game from which this screen was opened.
    previous: Option<(Kind, Options)>,
}

/// The player's choice, as far as the terminal allows it.
struct Selection {
    kind: Kind,
    /// Without a size if none fits.
    options: Options,
    sizes: Vec<Size>,
    is_same_again: bool,
}

fn sample(kind: Kind, options: &Options) -> Option<Setup> {
    Setup::new(kind, options, Seed::from_bits(2048)).ok()
}

pub(super) fn is_playable(kind: Kind, options: &Options, cx: &Context) -> bool {
    sample(kind, options).is_some_and(|setup| fits(&setup.start().view(), cx))
}

/// Whoever opens this screen most likely sits at the keyboard alone.
fn first_options(kind: Kind) -> Options {
    Options { vs: (kind == Kind::Cold).then_some(Opponent::Computer), ..Options::default() }
}

/// The options for another size: with a goal that fits it, and without what was made for the old board.
fn resized(options: &Options, size: Size) -> Options {
    if options.size == Some(size) {
        return options.clone();
    }
    let goal = options.goal.map(|_| goals::fitting(size));
    Options { size: Some(size), goal, board: None, heat: None, safe_cells: None, ..options.clone() }
}

impl NewGame {
    pub(crate) fn like(game: &LiveGame) -> Self {
        let kind = game.state.kind;
        let options = game.details.options.clone();
        Self { previous: Some((kind, options.clone())), kind, options }
    }

    fn selection(&self, cx: &Context) -> Selection {
        let kind = self.kind;
        let options = sample(kind, &self.options).map(|setup| setup.options().clone()).unwrap_or_default();
        let mut sizes: Vec<_> = declaration(kind).sizes.iter().copied().chain(options.size).collect();
        sizes.sort_by_key(|size| (size.rows, size.cols));
        sizes.dedup();
        sizes.retain(|&size| is_playable(kind, &resized(&options, size), cx));
        // The terminal may be too small for the default, or may have shrunk since the choice.
        let options = match options.size.filter(|size| sizes.contains(size)).or(sizes.last().copied()) {
            Some(size) => resized(&options, size),
            None => Options { size: None, ..options },
        };
        let is_same_again =
            self.previous.as_ref().is_some_and(|previous| (previous.0, &previous.1) == (kind, &options));
        Selection { kind, options, sizes, is_same_again }
    }
}

impl Selection {
    fn toolbar(&self) -> Vec<Button> {
        let start = Button::new(
            'n',
            if self.is_same_again { "the same again" } else { "start" },
            Action::Start(self.kind, Box::new(self.options.clone())),
        );
        self.options.size.map(|_| start).into_iter().chain([Button::back()]).collect()
    }

    fn kinds(&self, cx: &Context) -> Vec<(Kind, Button)> {
        let marks = cx.terminal.glyphs.pick(["○", "●"], [" ", "*"]);
        let button = |(key, &kind): (char, &Kind)| {
            let label = format!("{} {}", marks[usize::from(kind == self.kind)], declaration(kind).title);
            (kind, Button::new(key, label, Message::ChooseGame(kind, Box::new(first_options(kind)))))
        };
        let is_offered = |kind: &&Kind| cx.is_full_screen() || is_playable(**kind, &Options::default(), cx);
        ('1'..).zip(Kind::ALL.iter().filter(is_offered)).map(button).collect()
    }

    fn selectors(&self) -> Vec<Button> {
        let selector = |key, label, value: String, change: &dyn Fn(&mut Options, Side)| {
            Button::selector(key, label, value, |side| {
                let mut options = self.options.clone();
                change(&mut options, side);
                Message::ChooseGame(self.kind, Box::new(options)).into()
            })
        };
        let size = self.options.size.map(|size| {
            selector('5', "size", size.to_string(), &|options, side| {
                *options = resized(options, cycle(&self.sizes, size, side))
            })
        });
        let others = declaration(self.kind).options.iter().zip('6'..).filter_map(|(option, key)| {
            Some(selector(key, option.label, (option.value)(&self.options)?, &option.change))
        });
        size.into_iter().chain(others).collect()
    }
}

impl Screen for NewGame {
    fn buttons(&self, cx: &Context) -> Vec<Button> {
        let selection = self.selection(cx);
        let kinds = selection.kinds(cx).into_iter().map(|(_, button)| button);
        selection.toolbar().into_iter().chain(kinds).chain(selection.selectors()).collect()
    }

    fn update(&mut self, message: Message, _: Duration) {
        if let Message::ChooseGame(kind, options) = message {
            self.kind = kind;
            self.options = *options;
        }
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        let selection = self.selection(cx);
        let theme = canvas.theme;
        let mut area = canvas.page("New game", Extent::new(110, 32), &selection.toolbar());
        let mut menu =
            if area.w >= MENU_WIDTH + 24 { area.take_left(MENU_WIDTH) } else { area.take_top(area.h) };
        let height = menu.h;
        for (kind, button) in selection.kinds(cx) {
            canvas.button(menu.take_top(1), &button);
            // Where room is short, only the chosen game says what it is.
            if height >= 16 || (kind == self.kind && height >= 8) {
                for line in declaration(kind).summary {
                    canvas.frame.label(menu.take_top(1).inset(2, 0), line, Align::Left, theme.quiet());
                }
            }
            menu.take_top(i32::from(height >= 22));
        }
        menu.take_top(i32::from(height > 9));
        canvas.column(&mut menu, 0, &selection.selectors());
        if let Some(goal) = selection
            .options
            .goal
            .map(Goal::get)
            .filter(|&goal| goals::is_reachable(goal, &selection.options))
        {
            canvas.pair(
                menu.take_top(1).inset(1, 0),
                "    goal",
                &format!("{goal}  "),
                [theme.quiet(), theme.text()],
            );
        }

        area.take_left(1);
        let Some(setup) = sample(self.kind, &selection.options).filter(|_| selection.options.size.is_some())
        else {
            return canvas.message(area, "The terminal is too small for this game.");
        };
        if !canvas.preview(area, &setup.start().view(), Scene::still(&theme)) {
            canvas.message(area, declaration(self.kind).rules[0]);
        }
    }
}
