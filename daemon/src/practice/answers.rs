//! `practice.json`: how each position was last answered, and so when it comes back, and how the lessons and drills
//! have gone.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use twenty48_shared::protocol::{Error, ErrorCode, LessonName, Tally};
use twenty48_shared::{files, text};

use crate::context::Context;
use crate::disk::{format_of, spare_path};
use crate::store::{Change, Store};

/// Format 2 adds `learned`, which a reader of format 1 would drop.
const FORMAT: u64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LastAnswer {
    /// How many right answers in a row end with this one.
    pub(super) streak: u32,
    pub(super) answered_ms: u64,
}

/// By the position's text, which stays the same when its game gets another id or is reviewed again.
pub(super) type Answers = BTreeMap<String, LastAnswer>;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Contents {
    format: u64,
    pub(super) positions: Answers,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) learned: BTreeMap<LessonName, Tally>,
}

/// Gives the contents to `change`, and stores them if it has changed them. If the file was damaged, the second value says
/// so for the user.
pub(super) async fn update<T: 'static>(
    cx: &Context,
    change: impl Fn(&mut Contents) -> T,
) -> Result<(T, Option<String>), Error> {
    let folder = &cx.owner().folder;
    let path = folder.practice();
    let set_aside_if_damaged = |_: &mut Store| {
        let kept = spare_path(&path, "damaged");
        let damage = read(&path).err().filter(|error| error.code == ErrorCode::Damaged);
        let warning = damage.map(|error| {
            format!(
                "{error}, so every position is due again and no lesson is done; it is kept as {}",
                kept.display()
            )
        });
        let change =
            if warning.is_some() { Change::keeping_practice_as(folder, kept) } else { Change::default() };
        Ok((change, |_: &mut Store| Ok(warning)))
    };
    let warning = cx.owner().change(&cx.progress, set_aside_if_damaged).await?;
    let step = |_: &mut Store| {
        let before = read(&path)?;
        let mut contents = before.clone();
        let outcome = change(&mut contents);
        let change = if contents == before {
            Change::default()
        } else {
            contents.format = if contents.learned.is_empty() { 1 } else { FORMAT };
            let text = serde_json::to_string(&contents).unwrap_or_default();
            Change::of_practice(folder, text + "\n")
        };
        Ok((change, |_: &mut Store| Ok(outcome)))
    };
    Ok((cx.owner().change(&cx.progress, step).await?, warning))
}

pub(super) fn read(path: &Path) -> Result<Contents, Error> {
    let json = text::decode(&files::read_stored(path).map_err(|error| Error::storage("read", path, &error))?);
    match (format_of(json.as_bytes()), serde_json::from_str(&json)) {
        _ if json.is_empty() => {
            Ok(Contents { format: FORMAT, positions: Answers::new(), learned: BTreeMap::new() })
        }
        (Some(format), _) if format > FORMAT => {
            let message = format!("{} is of a newer format: it has format {format}", path.display());
            Err(Error::new(ErrorCode::NewerFormat, message)
                .hint("upgrade 2048 to practise; the file is left as it is"))
        }
        (_, Ok(contents)) => Ok(contents),
        _ => Err(Error::new(ErrorCode::Damaged, format!("{} is damaged", path.display()))),
    }
}
