//! `records`: the user's best in one table.

use twenty48_shared::protocol::{Error, Records, call};

use super::context::Context;
use super::scores::chosen_table;
use crate::jobs;

pub(super) async fn records(cx: &Context, call: call::Records) -> Result<Records, Error> {
    let table = chosen_table(cx, call.table, call.game.as_ref()).await?;
    // The records of an assisted game are those that it would have set without help.
    let table = if call.table.is_some() { table } else { table.with_assistance(false) };
    cx.daemon.lookup.scan(&cx.progress, move |scan| Ok(jobs::records(&scan, table, call.without))).await
}
