//! The coach's review: its rating over the game, and the costliest moves.

use twenty48_shared::protocol::{Progress, Review};

use super::{draw_message, draw_pair, draw_preview};
use crate::draw::phrases;
use crate::draw::words::Align;
use crate::draw::{Extent, Rect, Scene, chart};
use crate::tui::action::Action;
use crate::tui::canvas::{Button, Canvas};
use crate::tui::model::Model;

const LIST_WIDTH: i32 = 36;

pub(super) fn draw_progress(canvas: &mut Canvas, Progress { done, total }: Progress) {
    let (theme, area) = (canvas.theme, canvas.page("Review", Extent::new(50, 9), [Button::back()]));
    let area = area.centred(Extent::new(area.w, 3));
    let text = if total > 0 {
        format!("The coach is at move {done} of {total}")
    } else {
        "The coach is reading".into()
    };
    canvas.frame.label(area.row(0), &text, Align::Centre, theme.text());
    chart::bar(
        &mut canvas.frame,
        area.row(2),
        done as f64 / total.max(1) as f64,
        theme.accent(),
        theme.glyphs,
    );
}

pub(super) fn draw(canvas: &mut Canvas, model: &Model, review: &Review) {
    let (theme, cursor) = (canvas.theme, model.page.cursor);
    let selected = review.blunders.get(cursor);
    let at = selected.map_or(0, |blunder| blunder.number.saturating_sub(1));
    let replay = Action::Replay { game: review.id, at, better: selected.map(|blunder| blunder.better) };
    let buttons = [Button::new('r', "replay from here", replay.clone()), Button::back()];
    let mut area = canvas.page(&format!("Review of {}", review.name), Extent::new(120, 44), buttons);
    canvas.frame.label(area.take_top(1), &phrases::agreement(review), Align::Centre, theme.text());

    let marked = selected.map(|_| at * review.ratings.len() / review.moves.max(1));
    let plot = area.take_top(area.h / 4);
    chart::plot(&mut canvas.frame, plot, &review.ratings, theme.glyphs, |range| {
        if marked.is_some_and(|point| range.contains(&point)) { theme.accent() } else { theme.quiet() }
    });
    if let Some(point) = marked.filter(|_| area.h > 10) {
        let x = plot.x + (((point + 1) * plot.w.max(1) as usize - 1) / review.ratings.len().max(1)) as i32;
        canvas.frame.text(x, plot.bottom(), theme.glyphs.pick("▲", "^"), theme.accent());
    }
    area.take_top(i32::from(area.h > 10));
    let Some(selected) = selected else {
        return draw_message(canvas, area, "The coach finds nothing to improve.");
    };

    let mut list = area.take_left(if area.w >= LIST_WIDTH + 20 { LIST_WIDTH } else { area.w });
    let columns = |number: &str, played: &str, better: &str| format!("{number:>6}  {played:<7} {better:<7}");
    let text_area = |row: Rect| Rect { w: row.w - 1, ..row };
    draw_pair(
        canvas,
        text_area(list.take_top(1)),
        &columns("move", "played", "better"),
        "cost",
        [theme.quiet(); 2],
    );
    for (index, row) in canvas.list(list, review.blunders.len(), cursor) {
        let (blunder, style) = (&review.blunders[index], canvas.bar(row, index == cursor));
        let text = columns(&blunder.number.to_string(), blunder.played.word(), blunder.better.word());
        draw_pair(canvas, text_area(row), &text, &phrases::rating(blunder.cost), [style; 2]);
        if index == cursor {
            canvas.clickable(row, replay.clone());
        }
    }
    area.take_left(2);
    draw_preview(
        canvas,
        area,
        &selected.view,
        Scene { choice: Some(selected.better), ..Scene::still(&theme, model.config.digits) },
    );
}
