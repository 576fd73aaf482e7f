//! The settings. Each change is written to the config at once.

use twenty48_shared::config::{Animation, Config, Digits, ThemeName};

use crate::draw::{Extent, Rect, draw_tile};
use crate::screen::action::{Action, NameOf};
use crate::screen::context::Context;
use crate::screen::model::Screen;
use crate::screen::widgets::{Button, Canvas};
use crate::wrap_around::{Side, cycle};

const ROWS: i32 = 8;
const TILE: Extent = Extent::new(14, 5);

pub(crate) struct Settings;

fn rows(config: &Config) -> [Button; ROWS as usize] {
    let selector = |key, label, value: &str, change: fn(&mut Config, Side)| {
        Button::selector(key, label, value, |side| {
            let mut changed = config.clone();
            change(&mut changed, side);
            Action::Configure(Box::new(changed))
        })
    };
    let on_or_off = |is_on| if is_on { "on" } else { "off" };
    let name = config.player.as_ref().map(|player| player.as_str());
    [
        selector('1', "theme", config.theme.word(), |c, side| c.theme = cycle(ThemeName::ALL, c.theme, side)),
        selector('2', "animation", config.animation.word(), |c, side| {
            c.animation = cycle(Animation::ALL, c.animation, side)
        }),
        selector('3', "digits", config.digits.word(), |c, side| {
            c.digits = cycle(Digits::ALL, c.digits, side)
        }),
        selector('4', "mouse", on_or_off(config.mouse), |c, _| c.mouse ^= true),
        selector('5', "sound", on_or_off(config.sound), |c, _| c.sound ^= true),
        selector('6', "ask before undo and hints", on_or_off(config.confirm_assist), |c, _| {
            c.confirm_assist ^= true
        }),
        selector('7', "show the time", on_or_off(config.show_time), |c, _| c.show_time ^= true),
        Button::new(
            '8',
            format!("player: {}", name.unwrap_or("your login name")),
            Action::EditName(NameOf::Player, name.unwrap_or_default().into()),
        ),
    ]
}

impl Screen for Settings {
    fn buttons(&self, cx: &Context) -> Vec<Button> {
        rows(&cx.config).into_iter().chain([Button::back()]).collect()
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        let mut area = canvas.page("Settings", Extent::new(70, 28), &[]);
        let mut toolbar = area.take_bottom(1);
        if cx.is_full_screen() && area.h >= ROWS + TILE.h + 2 {
            draw_sample_tiles(canvas, area.take_bottom(TILE.h + 1).take_top(TILE.h));
        }
        let gap = i32::from(area.h >= 2 * ROWS - 1);
        canvas.column(&mut area.centred(Extent::new(46, (1 + gap) * ROWS)), gap, &rows(&cx.config));
        canvas.toolbar(&mut toolbar, &[Button::back()]);
    }
}

fn draw_sample_tiles(canvas: &mut Canvas, area: Rect) {
    let count = (area.w + 2) / (TILE.w + 2);
    let theme = canvas.theme;
    let mut row = area.centred(Extent::new(count * (TILE.w + 2) - 2, TILE.h));
    for value in [2, 16, 256, 2048].into_iter().take(count.max(0) as usize) {
        draw_tile(&mut canvas.frame, row.take_left(TILE.w), value, value, &theme);
        row.take_left(2);
    }
}
