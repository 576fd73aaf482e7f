//! The JSON-RPC 2.0 envelope.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use twenty48_shared::Invalid;
use twenty48_shared::protocol::call::Request;
use twenty48_shared::protocol::{Error, ErrorCode};
use twenty48_shared::text::printable;

use crate::context::Json;

const EXAMPLE: &str = r#"send one object a line, such as {"jsonrpc":"2.0","id":1,"method":"show"}"#;

const MAX_BATCH: usize = 10_000;

/// `None` for a notification, which gets no answer.
pub(crate) type Id = Option<Box<RawValue>>;

/// One line from a client.
pub(crate) enum Incoming {
    Single(Message),
    /// Never empty.
    Batch(Vec<Message>),
}

pub(crate) struct Message {
    pub(crate) id: Id,
    pub(crate) request: Result<Request, Error>,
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

/// The id for an error that belongs to no known request.
fn unknown_id() -> Id {
    Some(RawValue::NULL.to_owned())
}

pub(crate) fn parse(line: &[u8]) -> Incoming {
    let is_array = line.trim_ascii_start().starts_with(b"[");
    let Some(items) = is_array.then(|| serde_json::from_slice::<Vec<&RawValue>>(line).ok()).flatten() else {
        return Incoming::Single(parse_message(line));
    };
    match items.len() {
        0 => refused(invalid("the batch is empty")),
        1..=MAX_BATCH => {
            Incoming::Batch(items.iter().map(|item| parse_message(item.get().as_bytes())).collect())
        }
        _ => refused(too_large("the batch has more than the limit of 10,000 requests")),
    }
}

fn parse_message(line: &[u8]) -> Message {
    let Envelope { jsonrpc, id, method, params } = match parse_envelope(line) {
        Ok(envelope) => envelope,
        Err(error) => return Message { id: unknown_id(), request: Err(error) },
    };
    let id = id.map(RawValue::to_owned);
    let fault = match (jsonrpc.map(RawValue::get), method.and_then(text_of)) {
        (Some("\"2.0\""), Some(method)) => return Message { id, request: parse_request(&method, params) },
        (Some("\"2.0\""), None) => "the request names no method",
        _ => "the request lacks \"jsonrpc\":\"2.0\"",
    };
    Message { id: id.or_else(unknown_id), request: Err(invalid(fault)) }
}

pub(super) fn too_large(message: &str) -> Error {
    Error::new(ErrorCode::TooLarge, message).hint("send it in parts")
}

pub(super) fn refused(error: Error) -> Incoming {
    Incoming::Single(Message { id: unknown_id(), request: Err(error) })
}

fn parse_envelope(line: &[u8]) -> Result<Envelope<'_>, Error> {
    let not_json = |cause: String| {
        Error::new(ErrorCode::ParseError, format!("the line is not JSON: {cause}")).hint(EXAMPLE)
    };
    let text = str::from_utf8(line).map_err(|error| not_json(error.to_string()))?;
    match serde_json::from_str::<Envelope>(text).ok().filter(|_| text.trim_start().starts_with('{')) {
        Some(envelope) if envelope.id.is_some_and(|id| id.get().starts_with(['{', '[', 't', 'f'])) => {
            Err(invalid("the id must be a number or a string"))
        }
        Some(envelope) => Ok(envelope),
        None => {
            serde_json::from_str::<serde::de::IgnoredAny>(text)
                .map_err(|error| not_json(error.to_string()))?;
            Err(invalid("a request is a JSON object"))
        }
    }
}

fn text_of(json: &RawValue) -> Option<Cow<'_, str>> {
    serde_json::from_str(json.get())
        .map(Cow::Borrowed)
        .or_else(|_| serde_json::from_str(json.get()).map(Cow::Owned))
        .ok()
}

fn parse_request(method: &str, params: Option<&RawValue>) -> Result<Request, Error> {
    let params = params.map(RawValue::get).filter(|&text| text != "[]").unwrap_or("{}");
    let refuse = |cause: &str| Error::new(ErrorCode::BadValue, format!("bad params of {method}: {cause}"));
    match Request::parse(method, params) {
        None => {
            Err(Error::new(ErrorCode::UnknownMethod, format!("unknown method {}", Invalid::quote(method)))
                .hint("methods are named after the commands: show, move, new, list and so on"))
        }
        Some(_) if !params.starts_with('{') => Err(refuse("they must be an object")),
        Some(request) => request.map_err(|error| {
            let cause = error.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(&cause[..], |(cause, _)| cause);
            refuse(&printable(&cause.chars().take(400).collect::<String>()))
        }),
    }
}

fn invalid(fault: &str) -> Error {
    Error::new(ErrorCode::InvalidRequest, fault).hint(EXAMPLE)
}

/// Appends an answer's line.
pub(crate) fn write_outcome(out: &mut Vec<u8>, id: &RawValue, outcome: &Result<Json, Error>) {
    let (field, json) = match outcome {
        Ok(result) => (r#","result":"#, result),
        Err(error) => (r#","error":"#, &Json::of(error)),
    };
    for part in [br#"{"jsonrpc":"2.0","id":"#, id.get().as_bytes(), field.as_bytes(), &json.0, b"}\n"] {
        out.extend_from_slice(part);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_request_gets_its_id_back_where_it_has_one() {
        for (line, id, code) in [
            ("{", Some("null"), ErrorCode::ParseError),
            ("[]", Some("null"), ErrorCode::InvalidRequest),
            (r#"{"id":"a","method":"show"}"#, Some("\"a\""), ErrorCode::InvalidRequest),
            (r#"{"jsonrpc":"2.0","id":7,"method":"shw"}"#, Some("7"), ErrorCode::UnknownMethod),
            (r#"{"jsonrpc":"2.0","method":"show","params":{"gmae":1}}"#, None, ErrorCode::BadValue),
        ] {
            let Incoming::Single(message) = parse(line.as_bytes()) else { panic!("{line}") };
            assert_eq!(
                (message.id.as_deref().map(RawValue::get), message.request.unwrap_err().code),
                (id, code),
                "{line}"
            );
        }
    }
}
