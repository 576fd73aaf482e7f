//! The floor for the socket: a tokio server that parses each line and answers with a fixed reply.

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

pub(crate) fn serve(socket: &str, reply: &str) {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap();
    runtime.block_on(async {
        let listener = tokio::net::UnixListener::bind(socket).unwrap();
        println!("ready");
        let mut stream = BufReader::new(listener.accept().await.unwrap().0);
        let (mut line, mut out) = (Vec::new(), Vec::new());
        while stream.read_until(b'\n', &mut line).await.unwrap() > 0 {
            std::hint::black_box(serde_json::from_slice::<serde_json::Value>(&line).unwrap());
            line.clear();
            out.extend_from_slice(reply.as_bytes());
            // Like the daemon, it answers all that has arrived with one write.
            if !stream.buffer().contains(&b'\n') {
                stream.write_all(&out).await.unwrap();
                out.clear();
            }
        }
    });
}
