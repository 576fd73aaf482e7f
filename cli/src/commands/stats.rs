//! `stats`.

use twenty48_shared::PlayerName;
use twenty48_shared::protocol::{Stats, call};

use super::context::Context;
use crate::draw::{Extent, Frame, Style, stats};
use crate::exit_status::{Exit, Outcome};
use crate::local_time;
use crate::output::{Output, ProgressLine};

const WIDTH: i32 = 72;
const PLOT_HEIGHT: i32 = 6;

pub(super) fn run(cx: &Context, player: Option<PlayerName>) -> Outcome {
    let mut progress_line = ProgressLine::new("Reading games");
    let report = cx.connect()?.call_long(
        &call::Stats { progress: true, player: player.clone(), time_zone: Some(local_time::zone_name()) },
        move |progress| progress_line.show(progress),
    )?;
    cx.out.json_or_text(&report, || describe(&cx.out, &report, player)).map(|()| Exit::Done)
}

fn describe(out: &Output, report: &Stats, player: Option<PlayerName>) -> String {
    let theme = out.theme(true);
    let mut text = match &player {
        _ if !report.tables.is_empty() => String::new(),
        Some(player) => format!("No game that was started with --player {player} has ended yet.\n"),
        None => format!("{}\n", stats::NO_GAMES),
    };
    for table in &report.tables {
        let mut frame = Frame::new(Extent::new(WIDTH, stats::height(table, PLOT_HEIGHT)), Style::default());
        let area = frame.area();
        stats::draw(&mut frame, area, table, &theme);
        text += &format!("{}\n{}\n", table.table, out.render(&frame));
    }
    if player.is_some() { text } else { text + &stats::streak(report) + "\n" }
}
