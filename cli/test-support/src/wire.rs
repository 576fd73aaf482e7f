//! The socket, as any other program would speak to it.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Instant;

use serde_json::{Value, json};

use super::DEADLINE;

pub struct Wire(BufReader<UnixStream>);

impl Wire {
    pub fn connect(socket: &Path) -> Self {
        Self::over(UnixStream::connect(socket).unwrap())
    }

    pub fn over(stream: UnixStream) -> Self {
        stream.set_read_timeout(Some(DEADLINE)).and(stream.set_write_timeout(Some(DEADLINE))).unwrap();
        Self(BufReader::new(stream))
    }

    pub fn stream(&self) -> &UnixStream {
        self.0.get_ref()
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.stream().write_all(bytes.as_ref()).unwrap();
    }

    pub fn send(&mut self, method: &str, params: Value) {
        self.write(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string() + "\n");
    }

    /// `None` at the end of the stream.
    #[track_caller]
    pub fn next(&mut self) -> Option<Value> {
        let mut line = String::new();
        match self.0.read_line(&mut line) {
            Err(error) if error.kind() == std::io::ErrorKind::WouldBlock => {
                panic!("the other side is silent")
            }
            _ => line.ends_with('\n').then(|| serde_json::from_str(&line).unwrap()),
        }
    }

    #[track_caller]
    pub fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let began = Instant::now();
        loop {
            assert!(began.elapsed() < DEADLINE, "the message never came");
            let message = self.next().expect("the stream has ended");
            if is_wanted(&message) {
                return message;
            }
        }
    }

    /// The next state notification that fits.
    #[track_caller]
    pub fn state_where(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        self.until(|message| message["method"] == "state" && is_wanted(&message["params"]))["params"].take()
    }

    #[track_caller]
    pub fn answer(&mut self) -> Value {
        self.until(|message| message.get("method").is_none())
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.send(method, params);
        let mut answer = self.answer();
        assert!(answer.get("result").is_some(), "{answer}");
        answer["result"].take()
    }

    /// The stable word of the next answer, which must be an error.
    #[track_caller]
    pub fn error_word(&mut self) -> String {
        let answer = self.answer();
        assert!(answer["error"]["code"].is_i64() && answer["error"]["message"].is_string(), "{answer}");
        answer["error"]["data"]["code"].as_str().unwrap().into()
    }

    #[track_caller]
    pub fn refused(&mut self, method: &str, params: Value) -> String {
        self.send(method, params);
        self.error_word()
    }
}
