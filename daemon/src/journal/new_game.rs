//! A game that is yet to be stored.

use std::sync::Arc;

use twenty48_shared::games::{Setup, Timeline};
use twenty48_shared::protocol::{Origin, ScoreOptions};
use twenty48_shared::{GameName, MoveTimes};

use super::record::{Checksum, Header, RECORDED_FORMAT, Record, RivalLink, SEEDED_FORMAT};
use crate::disk::now_ms;

/// Keeps an imported game's lines as short as a request's. A game with times fits one record, as its history expects.
const MOVES_PER_RECORD: usize = 100_000;

#[derive(Clone)]
pub(crate) struct NewGame {
    /// With no moves past its cursor.
    pub(crate) timeline: Arc<Timeline>,
    pub(crate) origin: Origin,
    pub(crate) started_ms: u64,
    pub(crate) name: Option<GameName>,
    pub(crate) score_options: ScoreOptions,
    /// What follows the moves.
    pub(crate) records: Vec<Record>,
    /// One for each move.
    pub(crate) times: Option<MoveTimes>,
    pub(crate) rival: Option<RivalLink>,
    pub(crate) second_try: bool,
}

impl NewGame {
    pub(crate) fn new(setup: Setup, origin: Origin) -> Self {
        Self::with_moves(Timeline::new(setup), origin)
    }

    pub(crate) fn with_moves(timeline: Timeline, origin: Origin) -> Self {
        Self {
            timeline: Arc::new(timeline),
            origin,
            started_ms: now_ms(),
            name: None,
            score_options: ScoreOptions::default(),
            records: Vec::new(),
            times: None,
            rival: None,
            second_try: false,
        }
    }

    /// Its whole journal.
    pub(crate) fn encode(self) -> Vec<u8> {
        let at = self.started_ms;
        let setup = self.timeline.setup();
        let header = Header {
            format: if setup.recording().is_some() { RECORDED_FORMAT } else { SEEDED_FORMAT },
            kind: setup.kind(),
            seed: setup.seed(),
            options: setup.options().clone(),
            origin: self.origin,
            name: self.name,
            score_options: self.score_options,
            at,
            recording: setup.recording().cloned(),
            times: self.times,
            rival: self.rival,
            second_try: self.second_try,
        };
        let mut bytes = serde_json::to_vec(&header).unwrap_or_default();
        bytes.push(b'\n');
        let mut checksum = Checksum::after_header(&bytes);
        for record in
            self.timeline.played().chunks(MOVES_PER_RECORD).map(Record::of_moves).chain(self.records)
        {
            checksum.encode(at, &record, &mut bytes);
        }
        bytes
    }
}
