//! `delete`.

use std::io::{self, IsTerminal, Write};

use twenty48_shared::protocol::{Error, ErrorCode, GameRef, call};

use super::Context;
use crate::outcome::{Exit, Outcome};

pub(super) fn run(cx: &Context, game: GameRef, yes: bool) -> Outcome {
    let mut client = cx.connect()?;
    let deleted = match client.call(&call::Delete { game: Some(game.clone()), yes }) {
        Err(error) if error.code == ErrorCode::Unfinished && io::stdin().is_terminal() && !cx.out.json => {
            // By id, in case the name passes to another game while the question is open.
            let state = client.call(&call::Show { game: Some(game), existing: true })?.state;
            if !confirm(&format!("{} is not finished, with {} points. Delete it?", state.name, state.score)) {
                return Err(Error::new(ErrorCode::Failed, "nothing was deleted").into());
            }
            client.call(&call::Delete { game: Some(state.id.into()), yes: true })
        }
        other => other,
    }?;
    cx.out.either(&deleted, || format!("Deleted {}\n", deleted.name)).map(|()| Exit::Done)
}

fn confirm(question: &str) -> bool {
    let mut answer = String::new();
    let asked = write!(io::stderr(), "{question} y/n ").and_then(|()| io::stdin().read_line(&mut answer));
    asked.is_ok() && matches!(&answer.trim().to_lowercase()[..], "y" | "yes")
}
