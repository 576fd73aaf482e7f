//! The JSON-RPC 2.0 envelope.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use std::borrow::Cow;
use twenty48_shared::protocol::{Error, ErrorCode, Notification};
use twenty48_shared::text::printable;

const EXAMPLE: &str = r#"send one object a line, such as {"jsonrpc":"2.0","id":1,"method":"show"}"#;

pub(super) struct Request<'a> {
    /// `None` for a notification, which gets no answer.
    pub(super) id: Option<&'a RawValue>,
    pub(super) method: Cow<'a, str>,
    params: Option<&'a RawValue>,
}

/// Takes any JSON in each field, so that even a wrong request gets its id back.
#[derive(Deserialize)]
struct Envelope<'a> {
    #[serde(borrow)]
    jsonrpc: Option<&'a RawValue>,
    #[serde(default, deserialize_with = "even_if_null")]
    id: Option<&'a RawValue>,
    method: Option<&'a RawValue>,
    params: Option<&'a RawValue>,
}

fn even_if_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<&'de RawValue>, D::Error> {
    <&RawValue>::deserialize(deserializer).map(Some)
}

impl<'a> Request<'a> {
    /// On failure, also gives the id to answer with.
    pub(super) fn parse(line: &'a [u8]) -> Result<Self, (&'a RawValue, Error)> {
        let not_json = |cause: String| {
            (
                RawValue::NULL,
                Error::new(ErrorCode::ParseError, format!("the line is not JSON: {cause}")).hint(EXAMPLE),
            )
        };
        let invalid = |id: Option<&'a RawValue>, fault: &str| {
            (id.unwrap_or(RawValue::NULL), Error::new(ErrorCode::InvalidRequest, fault).hint(EXAMPLE))
        };
        let text = std::str::from_utf8(line).map_err(|error| not_json(error.to_string()))?;
        let envelope = match serde_json::from_str::<Envelope>(text) {
            Ok(envelope) if text.trim_start().starts_with('{') => envelope,
            _ => {
                serde_json::from_str::<serde::de::IgnoredAny>(text)
                    .map_err(|error| not_json(error.to_string()))?;
                return Err(invalid(None, "a request is one JSON object; to send many, pipeline them"));
            }
        };
        let Envelope { jsonrpc, id, method, params } = envelope;
        if id.is_some_and(|id| id.get().starts_with(['{', '[', 't', 'f'])) {
            return Err(invalid(None, "the id must be a number or a string"));
        }
        if jsonrpc.map(RawValue::get) != Some("\"2.0\"") {
            return Err(invalid(id, "the request lacks \"jsonrpc\":\"2.0\""));
        }
        let method = method.and_then(|raw| {
            let borrowed = serde_json::from_str(raw.get()).map(Cow::Borrowed);
            borrowed.or_else(|_| serde_json::from_str(raw.get()).map(Cow::Owned)).ok()
        });
        Ok(Self { id, method: method.ok_or_else(|| invalid(id, "the request names no method"))?, params })
    }

    pub(super) fn params<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let refuse =
            |cause: &str| Error::new(ErrorCode::BadValue, format!("bad params of {}: {cause}", self.method));
        let text = self.params.map(RawValue::get).filter(|&text| text != "[]").unwrap_or("{}");
        if !text.starts_with('{') {
            return Err(refuse("they must be an object"));
        }
        serde_json::from_str(text).map_err(|error| {
            let cause = error.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(&cause[..], |(cause, _)| cause);
            refuse(&printable(&cause.chars().take(400).collect::<String>()))
        })
    }
}

pub(super) fn write_answer(out: &mut Vec<u8>, id: Option<&RawValue>, answer: &Result<impl Serialize, Error>) {
    let Some(id) = id else { return };
    out.extend_from_slice(br#"{"jsonrpc":"2.0","id":"#);
    out.extend_from_slice(id.get().as_bytes());
    out.extend_from_slice(if answer.is_ok() { br#","result":"# } else { br#","error":"# });
    // Neither a `Vec` nor the protocol's types can fail to serialise.
    let _ = match answer {
        Ok(result) => serde_json::to_writer(&mut *out, result),
        Err(error) => serde_json::to_writer(&mut *out, error),
    };
    out.extend_from_slice(b"}\n");
}

pub(super) fn write_error(out: &mut Vec<u8>, id: &RawValue, error: Error) {
    write_answer(out, Some(id), &Err::<(), _>(error));
}

pub(super) fn write_notification(out: &mut Vec<u8>, notification: &Notification) {
    #[derive(Serialize)]
    struct Message<'a> {
        jsonrpc: &'static str,
        #[serde(flatten)]
        notification: &'a Notification,
    }

    let _ = serde_json::to_writer(&mut *out, &Message { jsonrpc: "2.0", notification });
    out.push(b'\n');
}
