//! The text of `--format`.

use std::str::FromStr;

use serde_json::Value;
use twenty48_shared::Invalid;
use twenty48_shared::games::{Kind, Options, Seed, Setup};
use twenty48_shared::protocol::State;

const COMMON_FIELDS: [&str; 12] =
    ["id", "name", "kind", "status", "won", "assisted", "rev", "seed", "score", "moves", "best", "top_tile"];

/// The state leaves these out unless they are set, so a new game does not show that they exist.
const OPTIONAL_FIELDS: [&str; 2] = ["daily", "simple"];
/// The fields of every kind that are lists or objects.
const COMPOUND_FIELDS: [&str; 2] = ["legal", "race"];

#[derive(Clone, Debug)]
pub(crate) struct Template(Vec<Piece>);

#[derive(Clone, Debug)]
enum Piece {
    Text(String),
    Field(String),
}

impl Template {
    /// Another kind's field is empty, so that one status bar serves every game.
    pub(crate) fn fill(&self, state: &State) -> String {
        let state = serde_json::to_value(state).unwrap_or_default();
        let fill = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Field(name) => match &state[name] {
                Value::String(text) => text.clone(),
                Value::Null => String::new(),
                other => other.to_string(),
            },
        };
        self.0.iter().map(fill).collect()
    }
}

impl FromStr for Template {
    type Err = Invalid;

    fn from_str(mut text: &str) -> Result<Self, Invalid> {
        let mut pieces = Vec::new();
        while let Some(brace) = text.find(['{', '}']) {
            let (before, rest) = text.split_at(brace);
            pieces.push(Piece::Text(before.into()));
            text = if rest.starts_with("{{") || rest.starts_with('}') {
                pieces.push(Piece::Text(rest[..1].into()));
                rest.strip_prefix("{{").or(rest.strip_prefix("}}")).unwrap_or(&rest[1..])
            } else {
                let unclosed = || Invalid::new("a { is not closed").hint("write {{ for a brace");
                let (name, after) = rest[1..].split_once('}').ok_or_else(unclosed)?;
                check(name)?;
                pieces.push(Piece::Field(name.into()));
                after
            };
        }
        pieces.push(Piece::Text(text.into()));
        Ok(Self(pieces))
    }
}

fn check(name: &str) -> Result<(), Invalid> {
    if COMMON_FIELDS.contains(&name) {
        return Ok(());
    }
    let setups =
        Kind::ALL.iter().filter_map(|&kind| Setup::new(kind, &Options::default(), Seed::from_bits(0)).ok());
    let views: Vec<Value> =
        setups.filter_map(|setup| serde_json::to_value(setup.start().view()).ok()).collect();
    let fields = || views.iter().filter_map(Value::as_object).flatten();
    let mut scalars = [&COMMON_FIELDS[..], &OPTIONAL_FIELDS].concat();
    for (field, value) in fields() {
        if !value.is_array() && !value.is_object() && !scalars.contains(&&field[..]) {
            scalars.push(field);
        }
    }
    if scalars.contains(&name) {
        Ok(())
    } else if COMPOUND_FIELDS.contains(&name) || fields().any(|(field, _)| field == name) {
        Err(Invalid::new(format!("the field '{name}' is not a single value")).hint("use --json to get it"))
    } else {
        Err(Invalid::unknown("field", name, &scalars))
    }
}
