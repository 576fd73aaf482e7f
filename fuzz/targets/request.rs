//! The request reader: lines, the envelope, and the parameters with the most structure.

#![no_main]
#![allow(dead_code)]

#[path = "../../daemon/src/server/lines.rs"]
mod lines;
#[path = "../../daemon/src/server/rpc.rs"]
mod rpc;

use twenty48_shared::games::{Seed, Setup};
use twenty48_shared::protocol::call;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut lines, mut out) = (lines::Lines::default(), Vec::new());
    for chunk in bytes.chunks(7).chain([&b"\n"[..]]) {
        lines.room().extend(chunk);
        while let Some(lines::Line::Whole(line)) = lines.next() {
            match rpc::Request::parse(line) {
                Err((id, error)) => rpc::write_error(&mut out, id, error),
                Ok(request) => {
                    rpc::write_answer(&mut out, request.id, &request.params::<call::Move>());
                    rpc::write_answer(&mut out, request.id, &request.params::<call::Scores>());
                    if let Ok(new) = request.params::<call::New>() {
                        drop(Setup::new(new.kind, &new.options, Seed::from_bits(1)));
                    }
                }
            }
        }
    }
    // Whatever came in, each answer is one line of JSON.
    for answer in out.split_inclusive(|&byte| byte == b'\n') {
        serde_json::from_slice::<serde::de::IgnoredAny>(answer).unwrap();
    }
});
