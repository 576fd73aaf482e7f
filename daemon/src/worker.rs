//! Slow work, which runs on a worker thread so that the serving thread goes on with other requests.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use tokio::task::{JoinError, spawn_blocking, spawn_local};
use tracing::{Instrument, Span};
use twenty48_shared::protocol::{Error, ErrorCode, Progress};

pub(crate) async fn on_worker_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    let span = Span::current();
    spawn_blocking(move || span.in_scope(work)).await.map_err(interrupted)?
}

/// Runs work that must not stop half way. It goes on even if the caller is cancelled.
pub(crate) async fn to_completion<T: 'static>(
    work: impl Future<Output = Result<T, Error>> + 'static,
) -> Result<T, Error> {
    spawn_local(work.in_current_span()).await.map_err(interrupted)?
}

fn interrupted(error: JoinError) -> Error {
    Error::new(ErrorCode::Failed, error.to_string())
}

/// How far a request is, and whether its client is still there. A connection shares it with the threads that work for it.
#[derive(Clone, Default)]
pub(crate) struct ProgressReporter(Arc<Shared>);

#[derive(Default)]
struct Shared {
    done: AtomicU64,
    total: AtomicU64,
    is_cancelled: AtomicBool,
}

impl ProgressReporter {
    /// `total` is 0 if it is not known.
    pub(crate) fn set(&self, done: u64, total: u64) {
        self.0.done.store(done, Relaxed);
        self.0.total.store(total, Relaxed);
    }

    /// Like [`ProgressReporter::set`], and fails if nobody waits for the work any more.
    pub(crate) fn advance(&self, done: u64, total: u64) -> Result<(), Error> {
        self.set(done, total);
        match self.0.is_cancelled.load(Relaxed) {
            true => Err(Error::new(ErrorCode::Failed, "the client has left")),
            false => Ok(()),
        }
    }

    pub(crate) fn get(&self) -> Progress {
        Progress { done: self.0.done.load(Relaxed), total: self.0.total.load(Relaxed) }
    }

    pub(crate) fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }
}
