//! `export`.

use twenty48_shared::formats::verse;
use twenty48_shared::protocol::call;

use super::context::Context;
use crate::args::ExportFormat;
use crate::exit_status::{Exit, Outcome};

pub(super) fn run(cx: &Context, format: ExportFormat) -> Outcome {
    let game = cx.game.clone();
    let mut export = match format {
        ExportFormat::Text => cx.call(&call::Export { game }),
        ExportFormat::Vrs => cx.call(&call::ExportVrs { game }),
    }?;
    cx.out.warn(std::mem::take(&mut export.warnings));
    match format {
        ExportFormat::Vrs if !cx.out.json => cx.out.write_bytes(&verse::to_latin1(&export.text)),
        _ => cx.out.json_or_text(&export, || export.text.clone()),
    }
    .map(|()| Exit::Done)
}
