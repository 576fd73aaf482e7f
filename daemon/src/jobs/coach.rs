//! `hint` and `auto`.

use std::time::Duration;

use tokio::time::Instant;
use twenty48_shared::protocol::{Counts, Error, GameReply, HintReply, Progress, call};

use super::Workshop;
use crate::host::{SharedHost, Ticket};

pub(crate) async fn hint(shop: Workshop, call: call::Hint) -> Result<HintReply, Error> {
    // The state is taken now, so that it is the one that the hint is for.
    let (position, game) = {
        let mut host = shop.host.borrow_mut();
        let id = host.resolve(call.game.as_ref())?;
        (host.consult(id)?, host.reply(id, Counts::default())?)
    };
    let advice = shop.think(call.depth, move |coach| coach.advise(&position?)).await?;
    let (best, ratings) = advice.map(|advice| (advice.best, advice.ratings)).unzip();
    Ok(HintReply { game, best, ratings: ratings.unwrap_or_default() })
}

/// Hands the game back however the job ends.
struct Controls {
    host: SharedHost,
    ticket: Ticket,
}

impl Drop for Controls {
    fn drop(&mut self) {
        self.host.borrow_mut().hand_back(self.ticket);
    }
}

pub(crate) async fn auto(shop: Workshop, call: call::Auto) -> Result<GameReply, Error> {
    let id = shop.host.borrow_mut().resolve(call.game.as_ref())?;
    let ticket = shop.host.borrow_mut().take_controls(id)?;
    let controls = Controls { host: shop.host.clone(), ticket };
    let (mut played, mut not_before) = (0, Instant::now());
    while call.moves.is_none_or(|limit| played < limit) {
        let Some(position) = shop.host.borrow_mut().consult(id)? else { break };
        let Some(advice) = shop.think(call.depth, move |coach| coach.advise(&position)).await? else { break };
        if call.delay_ms > 0 {
            tokio::time::sleep_until(not_before).await;
            not_before = Instant::now() + Duration::from_millis(call.delay_ms.into());
        }
        if !shop.host.borrow_mut().steer(ticket, advice.best)? {
            break;
        }
        played += 1;
        shop.meter.set(Progress { done: played, total: call.moves.unwrap_or(0) });
    }
    drop(controls);
    shop.host.borrow_mut().reply(id, Counts { played: Some(played), ..Counts::default() })
}
