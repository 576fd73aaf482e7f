//! The settings. Each change is written to the config at once.

use twenty48_shared::config::{Animation, Config, Digits, ThemeName};

use super::around;
use crate::draw::{Extent, Scene, draw_tile};
use crate::tui::action::Action;
use crate::tui::canvas::{Button, Canvas};
use crate::tui::model::{Dialog, Subject};

const ROWS: i32 = 7;
const TILE: Extent = Extent::new(10, 5);

pub(super) fn draw(canvas: &mut Canvas, config: &Config) {
    let mut area = canvas.page("Settings", Extent::new(70, 26), []);
    let mut toolbar = area.take_bottom(1);
    if area.h >= ROWS + TILE.h + 2 {
        let mut samples = area.take_bottom(TILE.h + 1);
        let count = (samples.w + 2) / (TILE.w + 2);
        samples = samples.take_top(TILE.h).centred(Extent::new(count * (TILE.w + 2) - 2, TILE.h));
        for value in [2, 4, 16, 128, 2048, 16384].into_iter().take(count.max(0) as usize) {
            let theme = canvas.theme;
            draw_tile(
                &mut canvas.frame,
                samples.take_left(TILE.w),
                value,
                value,
                &Scene::still(&theme, config.digits),
            );
            samples.take_left(2);
        }
    }
    let pitch = 1 + i32::from(area.h >= 2 * ROWS - 1);
    let mut rows = area.centred(Extent::new(46, pitch * ROWS));
    let mut dial = |key, label: &str, value: &str, change: &dyn Fn(&mut Config, usize)| {
        let [back, forward] = [0, 1].map(|side| {
            let mut changed = config.clone();
            change(&mut changed, side);
            Action::Configure(Box::new(changed))
        });
        canvas.dial(rows.take_top(pitch).row(0), Button::new(key, label, forward), value, back);
    };
    let on_or_off = |is_on| if is_on { "on" } else { "off" };
    dial('t', "theme", config.theme.word(), &|c, side| c.theme = around(ThemeName::ALL, c.theme)[side]);
    dial('a', "animation", config.animation.word(), &|c, side| {
        c.animation = around(Animation::ALL, c.animation)[side]
    });
    dial('d', "digits", config.digits.word(), &|c, side| c.digits = around(Digits::ALL, c.digits)[side]);
    dial('m', "mouse", on_or_off(config.mouse), &|c, _| c.mouse ^= true);
    dial('s', "sound", on_or_off(config.sound), &|c, _| c.sound ^= true);
    dial('c', "ask before assisting", on_or_off(config.confirm_assist), &|c, _| c.confirm_assist ^= true);
    let name = config.player.as_ref().map(|player| player.as_str());
    let label = format!("player: {}", name.unwrap_or("your login name"));
    canvas.column(
        &mut rows,
        0,
        [Button::new('p', label, Action::ask(Dialog::prompt(Subject::Player, name.unwrap_or(""))))],
    );
    canvas.toolbar(&mut toolbar, [Button::back()]);
}
