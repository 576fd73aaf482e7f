//! What `hint`, `auto` and `review` have in common.

use twenty48_shared::coach::Position;
use twenty48_shared::games::Kind;
use twenty48_shared::protocol::{Error, ErrorCode};

use crate::sessions::{Change, Session, Sessions};
use crate::storage::Record;

/// Marks the game as assisted, and returns what the coach is to look at. `None` if the game is over.
pub(super) fn position_for_coach(sessions: &Sessions, session: &Session) -> Result<Option<Position>, Error> {
    let history = session.history();
    let (position, is_assisted) =
        (history.game().position().ok_or_else(|| no_coach(history.setup().kind()))?, history.assisted);
    if history.is_over() {
        return Ok(None);
    }
    drop(history);
    if !is_assisted {
        sessions.commit(session, Change::of([Record::Assist]))?;
    }
    Ok(Some(position))
}

pub(super) fn no_coach(kind: Kind) -> Error {
    Error::new(ErrorCode::NoCoach, format!("{kind} has no coach"))
}
