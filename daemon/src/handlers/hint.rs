//! `hint`: the coach rates the legal moves.

use twenty48_shared::coach::Coach;
use twenty48_shared::protocol::{Error, HintReply, call};

use super::assistance::position_for_coach;
use super::context::Context;
use crate::jobs::JobContext;

pub(super) async fn hint(cx: &Context, call: call::Hint) -> Result<HintReply, Error> {
    let session = cx.open(call.game.as_ref()).await?;
    // The state is taken now, so that it is the one that the hint is for.
    let (position, game) = (position_for_coach(cx.sessions(), &session)?, cx.reply(&session));
    let job = JobContext::new(&cx.daemon.coaches, call.depth);
    let assess = move |coach: &mut Coach| {
        coach.set_threads(std::thread::available_parallelism().map_or(1, usize::from));
        let assessment = position.and_then(|position| coach.assess(&position));
        // Other jobs keep the cores busy by running several coaches.
        coach.set_threads(1);
        assessment
    };
    let assessment = job.with_coach(assess).await?;
    let (best, for_person) =
        assessment.as_ref().map(|assessment| (assessment.best, assessment.for_person)).unzip();
    Ok(HintReply {
        game,
        best,
        for_person,
        ratings: assessment.map_or(Vec::new(), |assessment| assessment.moves),
    })
}
