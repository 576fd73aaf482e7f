//! The other games and sizes.

use twenty48_shared::games::{Kind, Opponent, Options, Seed, Setup, Speed};

use super::{around, draw_message, draw_preview, fits};
use crate::draw::{Extent, Rect, Scene, look};
use crate::tui::action::Action;
use crate::tui::canvas::{Button, Canvas};
use crate::tui::model::{Model, Screen};

const WIDTH: i32 = 30;
const SPEEDS: [u64; 8] = [4, 6, 8, 10, 13, 16, 22, 30];

fn sample(kind: Kind, options: &Options) -> Option<Setup> {
    Setup::new(kind, options, Seed::from_bits(2048)).ok()
}

pub(super) fn is_playable(kind: Kind, options: &Options, model: &Model) -> bool {
    sample(kind, options).is_some_and(|setup| fits(&setup.start().view(), model))
}

pub(super) fn draw(canvas: &mut Canvas, model: &Model, kind: Kind, wanted: &Options) {
    let Some(setup) = sample(kind, wanted) else { return };
    let mut options = setup.options().clone();
    let with_size = |size| Options { size: Some(size), ..setup.options().clone() };
    let offered = look(&setup.start().view()).sizes().iter().copied();
    let sizes: Vec<_> = offered.filter(|&size| is_playable(kind, &with_size(size), model)).collect();
    // The terminal may be too small for the default, or may have shrunk since the choice.
    options.size = options.size.filter(|size| sizes.contains(size)).or(sizes.last().copied());

    let start = Action::Start(kind, Box::new(options.clone()));
    let start_button = options.size.map(|_| Button::new('n', "start", start.clone()));
    let mut area =
        canvas.page("New game", Extent::new(110, 32), start_button.into_iter().chain([Button::back()]));
    let mut menu = if area.w >= 2 * WIDTH { area.take_left(WIDTH) } else { area.take_top(area.h) };
    let gap = i32::from(menu.h >= 15);
    for (key, &other) in ('1'..).zip(Kind::ALL) {
        let title =
            sample(other, &Options::default()).map_or("", |setup| look(&setup.start().view()).title());
        let marks = canvas.theme.glyphs.pick(["○", "●"], [" ", "*"]);
        let label = format!("{} {title}", marks[usize::from(other == kind)]);
        let choose = Action::Become(Box::new(Screen::Chooser(other, Options::default())));
        canvas.column(&mut menu, gap, [Button::new(key, label, choose)]);
    }
    menu.take_top(1);
    draw_dials(canvas, menu, gap, kind, &options, &sizes);

    let theme = canvas.theme;
    let preview = sample(kind, &options).filter(|_| options.size.is_some()).map(|setup| setup.start().view());
    area.take_left(2);
    match preview {
        Some(view)
            if draw_preview(canvas, area, &view, Scene::still(&theme, model.config.digits)).is_some() => {}
        Some(view) => draw_message(canvas, area, &look(&view).rules().join(" ")),
        None => draw_message(canvas, area, "The terminal is too small for this game."),
    }
}

fn draw_dials(
    canvas: &mut Canvas,
    mut area: Rect,
    gap: i32,
    kind: Kind,
    options: &Options,
    sizes: &[twenty48_shared::games::Size],
) {
    let mut dial = |key, label: &str, value: String, neighbours: [Options; 2]| {
        let [back, forward] =
            neighbours.map(|options| Action::Become(Box::new(Screen::Chooser(kind, options))));
        canvas.dial(area.take_top(1 + gap).row(0), Button::new(key, label, forward), &value, back);
    };
    if let Some(size) = options.size {
        dial(
            's',
            "size",
            size.to_string(),
            around(sizes, size).map(|size| Options { size: Some(size), ..options.clone() }),
        );
    }
    if let Some(speed) = options.speed {
        let speeds = around(&SPEEDS, speed.get().into()).map(|speed| Speed::try_from(speed).ok());
        dial('p', "speed", speed.to_string(), speeds.map(|speed| Options { speed, ..options.clone() }));
    }
    if let Some(vs) = options.vs {
        dial(
            'v',
            "player 2",
            vs.to_string(),
            around(Opponent::ALL, vs).map(|vs| Options { vs: Some(vs), ..options.clone() }),
        );
    }
}
