//! The totals over the ended games: `2048 stats`, their tab, and the drawing that both use.

use twenty48_shared::PlayerName;
use twenty48_shared::games::Table;
use twenty48_shared::protocol::{CommonMistake, Stats, TableStats, call};
use twenty48_shared::review::Cause;

use super::tab::{Tab, table_buttons};
use crate::draw::phrases::{self, counted};
use crate::draw::text_layout::Align;
use crate::draw::{Extent, Frame, Rect, Style, Theme, chart};
use crate::exit_status::{Exit, Outcome};
use crate::output::Output;
use crate::screen::action::Message;
use crate::screen::widgets::{Button, Canvas};
use crate::wrap_around::cycle;
use crate::{context, local_time};

const NO_GAMES: &str = "No game has ended yet.";
const MAX_BARS: usize = 6;
const AXIS_WIDTH: i32 = 9;
const PRINTED_WIDTH: i32 = 72;
const PRINTED_PLOT_HEIGHT: i32 = 6;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The games that were started with this --player, instead of your own
    #[arg(long, value_name = "NAME")]
    player: Option<PlayerName>,
}

pub(crate) fn run(cx: &context::Context, Args { player }: Args) -> Outcome {
    let mut report = cx.call_with_progress("Reading games", &stats_call(player.clone()))?;
    cx.out.warn(std::mem::take(&mut report.warnings));
    cx.out.json_or_text(&report, || describe(&cx.out, &report, player)).map(|()| Exit::Done)
}

pub(crate) fn stats_call(player: Option<PlayerName>) -> call::Stats {
    call::Stats { progress: true, player, time_zone: Some(local_time::zone_name()) }
}

fn describe(out: &Output, report: &Stats, player: Option<PlayerName>) -> String {
    let theme = out.theme(true);
    let mut text = match &player {
        _ if !report.tables.is_empty() => String::new(),
        Some(player) => format!("No game that was started with --player {player} has ended yet.\n"),
        None => format!("{NO_GAMES}\n"),
    };
    for table in &report.tables {
        let mut frame =
            Frame::new(Extent::new(PRINTED_WIDTH, height(table, PRINTED_PLOT_HEIGHT)), Style::default());
        let area = frame.area();
        draw(&mut frame, area, table, &theme);
        text += &format!("{}\n{}\n", table.table, out.render(&frame));
    }
    if player.is_some() { text } else { text + &streak(report) + "\n" }
}

/// Its rows are the tables, of which it shows one at a time.
pub(crate) struct Totals(pub(crate) Stats);

impl Totals {
    /// The first, unless that table has games.
    pub(super) fn row_of(&self, table: Table) -> usize {
        self.0.tables.iter().position(|totals| totals.table == table.to_string()).unwrap_or(0)
    }
}

impl Tab for Totals {
    fn title(&self, row: usize) -> String {
        self.0.tables.get(row).map_or("Statistics".into(), |totals| format!("Statistics {}", totals.table))
    }

    fn rows(&self) -> usize {
        0
    }

    fn buttons(&self, row: usize) -> Vec<Button> {
        let rows = Vec::from_iter(0..self.0.tables.len());
        table_buttons(rows.len(), |side| Message::Select(cycle(&rows, row, side)).into())
    }

    fn table(&self, row: usize) -> Option<Table> {
        self.0.tables.get(row)?.table.parse().ok()
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, row: usize) {
        canvas.frame.label(area.take_top(1), &streak(&self.0), Align::Left, canvas.theme.quiet());
        match self.0.tables.get(row) {
            Some(table) => draw(&mut canvas.frame, area, table, &canvas.theme),
            None => canvas.message(area, &format!("{NO_GAMES} Play one to its end, and it is counted here.")),
        }
    }
}

fn streak(stats: &Stats) -> String {
    format!("Daily streak: {} (best {})", counted(stats.streak.into(), "day"), stats.best_streak)
}

/// How many lines [`draw`] needs for plots of that height.
fn height(table @ TableStats { accuracy, common_mistake, .. }: &TableStats, plot: i32) -> i32 {
    let bars = table.top_tiles.len().min(MAX_BARS) as i32;
    let plots = i32::from(table.best > 0) + i32::from(!accuracy.is_empty());
    2 + i32::from(common_mistake.is_some()) + if bars > 0 { bars + 2 } else { 0 } + plots * (plot + 2)
}

fn draw(frame: &mut Frame, mut area: Rect, table: &TableStats, theme: &Theme) {
    let games = counted(table.games as u64, "game");
    let time = phrases::duration(table.played_ms);
    frame.label(
        area.take_top(1),
        &format!("{games}, {} won, {time} played", table.wins),
        Align::Left,
        theme.text(),
    );
    frame.label(
        area.take_top(1),
        &format!("best {}, mean {}", table.best, table.mean),
        Align::Left,
        theme.text(),
    );
    let gap = i32::from(area.h >= height(table, 3) - 2);
    if let Some(common) = table.common_mistake {
        frame.label(area.take_top(1), &common_mistake(common), Align::Left, theme.text());
    }

    if let Some(most) = table.top_tiles.iter().map(|count| count.games).max() {
        area.take_top(gap);
        frame.label(area.take_top(1), "Top tiles", Align::Left, theme.quiet());
        for count in table.top_tiles.iter().take(MAX_BARS.min(area.h.max(0) as usize)) {
            let mut row = area.take_top(1);
            frame.label(
                row.take_left(AXIS_WIDTH - 1),
                &phrases::tile(count.tile, AXIS_WIDTH - 1),
                Align::Right,
                theme.text(),
            );
            frame.label(row.take_left(6), &format!("{} ", count.games), Align::Right, theme.quiet());
            chart::bar(
                frame,
                row,
                count.games as f64 / most as f64,
                Style::of(theme.tile(count.tile)),
                theme.glyphs,
            );
        }
    }

    let scores: Vec<f64> = table.recent.iter().map(|&score| score as f64).collect();
    let plots = [
        (table.best > 0).then(|| ("Recent scores, oldest first", &scores, chart::range(&scores).1)),
        (!table.accuracy.is_empty()).then_some((
            "Accuracy of the reviewed games, oldest first",
            &table.accuracy,
            100.0,
        )),
    ];
    let plots: Vec<_> = plots.into_iter().flatten().take((area.h / 3).max(0) as usize).collect();
    let each = area.h / plots.len().max(1) as i32;
    for (title, values, top) in plots {
        let mut room = area.take_top(each);
        room.take_top(gap);
        frame.label(room.take_top(1), title, Align::Left, theme.quiet());
        draw_plot(frame, room, values, top, theme);
    }
}

fn draw_plot(frame: &mut Frame, mut area: Rect, values: &[f64], top: f64, theme: &Theme) {
    let axis = Rect { w: AXIS_WIDTH - 1, ..area.take_left(AXIS_WIDTH) };
    let recent = &values[values.len().saturating_sub(area.w.max(0) as usize)..];
    frame.label(axis.row(axis.h - 1), "0", Align::Right, theme.quiet());
    frame.label(axis.row(0), &format!("{top:.0}"), Align::Right, theme.quiet());
    // Every value gets the same width.
    let count = (recent.len() as i32).max(1);
    let plot = Rect { w: count * (area.w / count).min(3), ..area };
    chart::plot(frame, plot, recent, (0.0, top), theme.glyphs, Style::of(theme.inks.accent));
}

fn common_mistake(CommonMistake { cause, count, of }: CommonMistake) -> String {
    let name = match cause {
        Cause::Risk => "taking a risk",
        Cause::Corner => "giving up the corner",
        Cause::Heat => "overheating a tile",
        Cause::Order => "breaking up the large tiles",
        Cause::Merge => "missing a merge",
        Cause::Room => "leaving too little room",
    };
    format!("Most common mistake: {name} ({count} of {of})")
}
