//! Where the pawns are while they walk.

use std::collections::BTreeMap;

use twenty48_shared::games::{ColdView, Event, Pawn, PawnView, Player};

const BEATS_A_STEP: f32 = 0.7;
/// The pause between a player's walk and the computer's. The computer's dice show from its second beat on.
const REST_BEATS: f32 = 8.0;

/// The game at one moment of an animation.
pub(super) struct Moment {
    pub(super) pawns: BTreeMap<Pawn, PawnView>,
    pub(super) walker: Option<Pawn>,
    /// Whose turn is being shown. `None` once the animation is over.
    pub(super) player: Option<Player>,
}

pub(super) fn beats(events: &[Event]) -> f32 {
    let length = |event: &Event| match event {
        Event::Walk { steps, .. } => f32::from(*steps) * BEATS_A_STEP + REST_BEATS,
        _ => 0.0,
    };
    (events.iter().map(length).sum::<f32>() - REST_BEATS).max(0.0)
}

/// After `beats` of the events, which led to `view`.
pub(super) fn moment(view: &ColdView, events: &[Event], mut beats: f32) -> Moment {
    let mut pawns = view.pawns.clone();
    if beats >= self::beats(events) {
        return Moment { pawns, walker: None, player: None };
    }
    for event in events.iter().rev() {
        if let Event::Walk { pawn, from: cell, .. } | Event::Cold { pawn, cell } = *event {
            pawns.insert(pawn, PawnView { cell, done: false });
        }
    }
    let cells = i32::from(view.cells.max(1));
    let mut walker = None;
    let mut start = 0;
    let mut walked = 0;
    for event in events {
        match *event {
            Event::Walk { .. } if beats < 1.0 - REST_BEATS => break,
            Event::Walk { pawn, .. } if beats < 0.0 => {
                return Moment { pawns, walker: None, player: Some(pawn.owner()) };
            }
            Event::Walk { pawn, from, steps } => {
                walker = Some(pawn);
                start = i32::from(from);
                walked = ((beats / BEATS_A_STEP).ceil() as i32).min(steps.into());
                pawns.insert(pawn, PawnView { cell: ((start + walked) % cells) as u8, done: false });
                beats -= f32::from(steps) * BEATS_A_STEP + REST_BEATS;
            }
            Event::Cold { pawn, cell } if (i32::from(cell) - start).rem_euclid(cells) <= walked => {
                pawns.insert(pawn, PawnView { cell: pawn.owner().home(view.cells), done: false });
            }
            Event::Done { pawn } if beats >= -REST_BEATS => {
                pawns.entry(pawn).and_modify(|at| at.done = true);
            }
            _ => {}
        }
    }
    Moment { pawns, walker, player: walker.map(Pawn::owner) }
}
