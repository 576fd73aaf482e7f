//! `import`: an export becomes a game, once its moves have given its result.

use twenty48_shared::protocol::{Error, ErrorCode, GameReply, MAX_IMPORT, Origin, call};
use twenty48_shared::{Export, GameName, Invalid, Standing};

use super::{Workshop, beside};
use crate::store::{Draft, Place, Record};

/// The parts of an export that a connection has sent so far.
#[derive(Default)]
pub(crate) struct Upload(String);

impl Upload {
    pub(crate) fn add(&mut self, part: &str) -> Result<(), Error> {
        if self.0.len() + part.len() > MAX_IMPORT {
            *self = Self::default();
            return Err(Error::new(ErrorCode::TooLarge, "the import is larger than the limit of 64 MiB"));
        }
        self.0.push_str(part);
        Ok(())
    }
}

pub(crate) async fn import(
    shop: Workshop,
    call: call::Import,
    mut upload: Upload,
) -> Result<GameReply, Error> {
    upload.add(&call.text)?;
    let draft = beside(move || {
        let export = upload.0.parse().map_err(|error| Error::invalid(ErrorCode::BadExport, error))?;
        draft(export, call.name, call.branch)
    });
    let draft = draft.await??;
    shop.host.borrow_mut().start(draft, Place::Current)
}

fn draft(export: Export, name: Option<GameName>, branch: Option<usize>) -> Result<Draft, Error> {
    let Export { mut timeline, standing, assisted } = export;
    if let Some(count) = branch {
        let total = timeline.played().len();
        if count > total {
            return Err(Invalid::new(format!(
                "cannot branch after move {count}: the game has {total} moves"
            ))
            .into());
        }
        timeline.seek(count);
        timeline.drop_undone();
    }
    while timeline.now().computers_move().is_some_and(|answer| timeline.play(answer)) {}

    let mut records = Vec::from_iter(assisted.then_some(Record::Assist));
    records.extend(match standing {
        _ if branch.is_some() => None,
        Standing::Finished if !timeline.now().is_over() => Some(Record::Finish),
        Standing::Unfinished if timeline.now().has_won() => Some(Record::KeepGoing),
        _ => None,
    });
    let origin = if branch.is_some() { Origin::Branch } else { Origin::Import };
    Ok(Draft { timeline, origin, name, records })
}
