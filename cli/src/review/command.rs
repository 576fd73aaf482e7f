//! `review`.

use std::cmp::Reverse;
use std::path::PathBuf;

use twenty48_shared::coach::Depth;
use twenty48_shared::games::View;
use twenty48_shared::protocol::{Entry, Error, ErrorCode, Findings, GameRef, Status, Update, call};
use twenty48_shared::text::printable;

use super::{plot, text};
use crate::context::{Context, progress_line};
use crate::draw::text_layout::width;
use crate::draw::{Extent, Frame, Style, phrases};
use crate::exit_status::{Exit, Outcome};
use crate::games::declaration;
use crate::input_files::{file_title, first_game_warning, game_or_file};
use crate::output::Output;

/// So many entries are printed with their boards, which fit a screen or two.
const PRINTED: usize = 8;
const PLOT: Extent = Extent::new(72, 5 + plot::MARGIN);
/// A shorter game has no shape to plot.
const FEWEST_PLOTTED_MOVES: usize = 30;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A game's name or id, an exported file, or a .vrs replay [default: the current game]
    #[arg(value_name = "GAME|FILE")]
    source: Option<PathBuf>,
    /// How hard the coach thinks; higher is stronger and slower
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    depth: Option<Depth>,
    /// Do not ask before an unfinished game becomes assisted
    #[arg(long, short)]
    yes: bool,
}

pub(crate) fn run(cx: &Context, Args { source, depth, yes }: Args) -> Outcome {
    let of_game = |game| {
        let game = if yes { game } else { confirmed_game(cx, game)? };
        let mut review =
            cx.call_with_progress("Reviewing", &call::Review { game, depth, ended: false, progress: true })?;
        cx.out.warn(std::mem::take(&mut review.warnings));
        let title = phrases::name_and_daily(&review.name, review.daily);
        Ok(cx.out.json_or_text(&review, || describe(&cx.out, &title, &review.findings)))
    };
    let Some(path) = source else { return of_game(cx.game.clone())?.map(|()| Exit::Done) };
    let of_file = |text: String| {
        cx.out.warn(first_game_warning(&text));
        let mut client = cx.connect()?;
        let call = call::ReviewExport { text: client.upload(&text)?, depth, progress: true };
        let findings = client.call_with_progress(&call, progress_line("Reviewing"))?;
        Ok(cx.out.json_or_text(&findings, || describe(&cx.out, &printable(&file_title(&path)), &findings)))
    };
    game_or_file(&path, |game| of_game(Some(game)), of_file)?.map(|()| Exit::Done)
}

/// Asks first, as the front end does, if the review would take a game out of its highscore table.
fn confirmed_game(cx: &Context, game: Option<GameRef>) -> Result<Option<GameRef>, Error> {
    if !cx.can_ask() || !cx.config.confirm_assist {
        return Ok(game);
    }
    // The review itself says why a game cannot be found.
    let Ok(Some(Update { state, details, .. })) =
        cx.call(&call::Subscribe { game: game.clone(), attach: false })
    else {
        return Ok(game);
    };
    let is_unassisted = details.table.is_some_and(|table| !table.is_assisted());
    let question = format!(
        "{} is not finished, so a review makes it assisted.\nAssisted games have a separate highscore table. Review it anyway?",
        state.name
    );
    if state.status != Status::Over
        && is_unassisted
        && declaration(state.kind).has_assistance
        && !cx.ask(&question)
    {
        return Err(Error::new(ErrorCode::Failed, "nothing was reviewed"));
    }
    // By id, in case another game becomes current while the question is open.
    Ok(Some(state.id.into()))
}

fn describe(out: &Output, title: &str, findings: &Findings) -> String {
    let mut text = format!("{title}: {}\n", text::summary(findings));
    let fours = findings.luck.filter(|_| findings.moves >= FEWEST_PLOTTED_MOVES).map(|luck| {
        format!(
            "{:.1}% of the new tiles were 4s; 10% is usual.",
            100.0 * luck.fours as f64 / findings.moves as f64
        )
    });
    text.extend(text::conclusions(findings).into_iter().chain(fours).map(|line| line + "\n"));
    if findings.moves >= FEWEST_PLOTTED_MOVES {
        let mut frame = Frame::new(PLOT, Style::default());
        let area = frame.area();
        plot::draw(&mut frame, area, findings, None, &out.theme(true));
        text += &format!("\n{}", out.render(&frame));
    }
    let turning_point = text::turning_point(findings);
    let mut printed = findings.entries();
    printed.sort_by_key(|&entry| {
        Reverse((entry.number() == findings.moves, Some(entry) == turning_point, entry.weight()))
    });
    let left_out = printed.split_off(PRINTED.min(printed.len()));
    for entry in findings.entries().into_iter().filter(|entry| printed.contains(entry)) {
        text += &format!("\n{}\n", heading(entry));
        text.extend(text::reason(entry).map(|line| line + "\n"));
        text += &side_by_side(out, &text::boards(entry, findings.one_merge));
    }
    if !left_out.is_empty() {
        text += "\nAlso:\n";
        text.extend(
            findings
                .entries()
                .into_iter()
                .filter(|entry| left_out.contains(entry))
                .map(|entry| heading(entry) + "\n"),
        );
    }
    text
}

fn heading(entry: Entry) -> String {
    let figures = match entry {
        Entry::Mistake(mistake) if mistake.chance.is_none() => String::new(),
        Entry::Mistake(_) => format!(" ({})", text::figures(entry)),
        Entry::BadLuck(luck) => {
            format!(" ({} to {})", phrases::chance(luck.chance_before), phrases::chance(luck.chance))
        }
    };
    format!("Move {}: {}{figures}", entry.number(), text::verdict(entry))
}

/// Each board under its caption. The first of three is left out unless all fit 80 columns.
fn side_by_side(out: &Output, boards: &[(String, View)]) -> String {
    const GAP: i32 = 3;
    let frames: Vec<_> = boards.iter().map(|(caption, view)| (caption, out.compact(view))).collect();
    let column =
        frames.iter().map(|(caption, frame)| frame.area().w.max(width(caption) + 1)).max().unwrap_or(0) + GAP;
    let shown = &frames[usize::from(frames.len() == 3 && 3 * column - GAP > 80)..];
    let height = shown.iter().map(|(_, frame)| frame.area().h).max().unwrap_or(0);
    let mut all = Frame::new(Extent::new(column * shown.len() as i32, height + 1), Style::default());
    for (place, (caption, frame)) in (0..).zip(shown) {
        all.text(place * column + 1, 0, caption, Style::default());
        all.paste(place * column, 1, frame);
    }
    out.render(&all)
}
