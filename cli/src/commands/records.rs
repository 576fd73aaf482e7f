//! `records`.

use twenty48_shared::games::Table;
use twenty48_shared::protocol::call;

use super::context::Context;
use crate::draw::phrases;
use crate::draw::records_text::{self, Row};
use crate::draw::text_layout::{Align, columns};
use crate::exit_status::{Exit, Outcome};

pub(super) fn run(cx: &Context, table: Option<Table>) -> Outcome {
    use Align::{Left, Right};
    let records = cx.call(&call::Records { game: cx.game.clone(), table, without: None, progress: true })?;
    let cells = |row: Row| {
        let (date, game) =
            (row.date(), cx.out.name(&phrases::name_and_daily(&row.game.name, row.game.daily)));
        [row.what, row.value, date, game]
    };
    let text = || match records_text::rows(&records) {
        rows if rows.is_empty() => records_text::none_yet(&records) + "\n",
        rows => format!(
            "Records {}\n{}",
            records.table,
            columns(rows.into_iter().map(cells), [Left, Right, Left, Left])
        ),
    };
    cx.out.json_or_text(&records, text).map(|()| Exit::Done)
}
