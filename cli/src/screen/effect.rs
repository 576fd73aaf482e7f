//! What the update asks the runtime to do. Above all, that is a call to the daemon.

use std::fmt::{self, Debug};

use twenty48_shared::coach::Position;
use twenty48_shared::protocol::{Call, Error, Progress};

use super::model::{Job, Model};
use crate::client::Client;

#[derive(Debug, PartialEq)]
pub(crate) enum Effect {
    /// These are made in order on the main connection, and keys wait for their answers.
    Request(Request),
    /// Work that may take long. It has a connection of its own, and cancels the job before it.
    StartJob(Request),
    CancelJob,
    /// For what the player has not asked for. It runs beside any job, and does not cancel it.
    LookUp(Request),
    /// Works out the chances of a position, without the daemon.
    Rate(Position),
    Redraw,
    Suspend,
    Quit,
}

/// A call of the protocol, and what its reply or its error does to the model.
///
/// A reply need not change the game in the model: that has happened before, by a notification.
pub(crate) struct Request {
    /// The call with its parameters. Requests are compared and printed by this.
    description: String,
    work: Work,
    on_error: ErrorHandler,
}

type Work = Box<dyn FnOnce(&mut Client, &dyn Fn(Progress)) -> Result<ReplyHandler, Error> + Send>;
/// It holds the reply.
type ReplyHandler = Box<dyn FnOnce(&mut Model) -> Vec<Effect> + Send>;
type ErrorHandler = Box<dyn FnOnce(&mut Model, Error) -> Vec<Effect> + Send>;

impl Request {
    pub(crate) fn new<C: Call>(
        call: C,
        on_reply: impl FnOnce(&mut Model, C::Reply) -> Vec<Effect> + Send + 'static,
    ) -> Self {
        Self::custom(
            call,
            |client, call, on_progress| client.call_with_progress(&call, on_progress),
            on_reply,
        )
    }

    pub(crate) fn ignoring_reply(call: impl Call) -> Self {
        Self::new(call, |_, _| Vec::new())
    }

    /// For what is more than sending `call`. `work` gets it back on the thread that has the connection.
    pub(crate) fn custom<C: Debug + Send + 'static, R: Send + 'static>(
        call: C,
        work: impl FnOnce(&mut Client, C, &dyn Fn(Progress)) -> Result<R, Error> + Send + 'static,
        on_reply: impl FnOnce(&mut Model, R) -> Vec<Effect> + Send + 'static,
    ) -> Self {
        Self {
            description: format!("{call:?}"),
            work: Box::new(|client, on_progress| {
                let reply = work(client, call, on_progress)?;
                Ok(Box::new(|model| on_reply(model, reply)))
            }),
            on_error: Box::new(|model, error| {
                model.show_error(error);
                Vec::new()
            }),
        }
    }

    /// Takes the place of showing the error.
    pub(crate) fn on_error(
        self,
        handler: impl FnOnce(&mut Model, Error) -> Vec<Effect> + Send + 'static,
    ) -> Self {
        Self { on_error: Box::new(handler), ..self }
    }

    pub(crate) fn send(self, client: &mut Client, on_progress: &dyn Fn(Progress)) -> Answer {
        Answer { result: (self.work)(client, on_progress), on_error: self.on_error }
    }

    /// For a request that cannot be sent.
    pub(crate) fn fail(self, error: Error) -> Answer {
        Answer { result: Err(error), on_error: self.on_error }
    }
}

impl Debug for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description)
    }
}

impl PartialEq for Request {
    fn eq(&self, other: &Self) -> bool {
        self.description == other.description
    }
}

impl From<Request> for Vec<Effect> {
    fn from(request: Request) -> Self {
        vec![Effect::Request(request)]
    }
}

/// The outcome of a request, on its way back to the update.
pub(crate) struct Answer {
    pub(crate) result: Result<ReplyHandler, Error>,
    on_error: ErrorHandler,
}

impl Answer {
    pub(crate) fn apply(self, model: &mut Model) -> Vec<Effect> {
        match self.result {
            Ok(on_reply) => on_reply(model),
            Err(error) => (self.on_error)(model, error),
        }
    }
}

impl Model {
    pub(crate) fn start_job(&mut self, job: Job, request: Request) -> Vec<Effect> {
        self.job = Some(job);
        vec![Effect::StartJob(request)]
    }

    pub(crate) fn cancel_job(&mut self) -> Vec<Effect> {
        self.job.take().map(|_| Effect::CancelJob).into_iter().collect()
    }
}
