//! `learn`.

use serde::Serialize;
use twenty48_shared::Invalid;
use twenty48_shared::protocol::{Learned, LessonName, Tally, call};

use super::catalog::{CATALOG, Unit};
use super::list::{self, LearnList, tally};
use crate::context::Context;
use crate::draw::text_layout::{Align, columns};
use crate::exit_status::{Exit, Outcome};
use crate::screen::context::Presentation;
use crate::screen::model::Page;
use crate::tui::{self, Start};
use crate::{practice, terminal};

const PRACTICE: &str = "practice";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The lesson or drill to open, or practice [default: the list of them]
    #[arg(id = "lesson", value_name = "NAME")]
    name: Option<String>,
    /// Print the lessons and drills instead
    #[arg(long, conflicts_with = "lesson")]
    list: bool,
}

/// For `--json`.
#[derive(Serialize)]
struct Listed<'a> {
    name: &'a LessonName,
    kind: &'static str,
    title: &'a str,
    done: bool,
    #[serde(flatten)]
    tally: Tally,
}

pub(crate) fn run(cx: &Context, Args { name, list }: Args) -> Outcome {
    if name.as_deref() == Some(PRACTICE) {
        return practice::command::run(cx, practice::command::Args::default());
    }
    let unit = name.as_deref().map(find).transpose()?;
    let prints = list || (cx.out.json && unit.is_none());
    if !prints {
        terminal::check_terminal().map_err(|error| {
            error.hint("run it at a terminal, or see what there is with: 2048 learn --list")
        })?;
    }
    let mut learned = cx.call(&call::Learn::default())?;
    let warnings = std::mem::take(&mut learned.warnings);
    cx.out.warn(warnings.clone());
    if prints {
        return print(cx, &learned);
    }
    let page = unit
        .and_then(|unit| list::page(unit, &learned))
        .unwrap_or_else(|| Page::new(LearnList::new(learned, None)));
    tui::open(cx, Presentation::FullScreen, None, Start::Page { page, command: "2048 learn" }, warnings)
}

fn find(name: &str) -> Result<&'static Unit, Invalid> {
    CATALOG.iter().find(|unit| unit.name.to_string().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<_> = CATALOG.iter().map(|unit| unit.name.to_string()).collect();
        Invalid::unknown(
            "lesson or drill",
            name,
            &Vec::from_iter(names.iter().map(String::as_str).chain([PRACTICE])),
        )
    })
}

fn print(cx: &Context, learned: &Learned) -> Outcome {
    let listed = |unit: &'static Unit| {
        let tally = tally(unit, learned);
        Listed { name: &unit.name, kind: unit.kind(), title: &unit.title, done: tally.successes > 0, tally }
    };
    let row = |unit: &Unit| {
        [unit.name.to_string(), unit.kind().into(), unit.title.clone(), unit.progress(tally(unit, learned))]
    };
    let text = || {
        let rows =
            [["NAME", "KIND", "TITLE", "DONE"].map(String::from)].into_iter().chain(CATALOG.iter().map(row));
        columns(rows, [Align::Left; 4]) + "Open one with: 2048 learn NAME. Your own mistakes: 2048 practice\n"
    };
    cx.out.json_or_text(&Vec::from_iter(CATALOG.iter().map(listed)), text).map(|()| Exit::Done)
}
