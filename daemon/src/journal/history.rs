//! All that a journal says of a game. Playing and loading go through the same `apply`, so they cannot differ.

use std::collections::BTreeMap;

use twenty48_shared::games::{Game, Setup, Table, Timeline};
use twenty48_shared::protocol::{GameId, Origin, Score, ScoreOptions, Split, Status, Summary};
use twenty48_shared::{DailyDate, Export, GameName, Invalid, MAX_GAP_MS, MoveTimes, PlayerName, Standing};

use super::record::{Header, Record, RivalLink, Scoring};
use super::result::{DailyMove, GameResult, Moment};
use super::splits::{Gap, Splits};

pub(crate) struct History {
    pub(crate) id: GameId,
    pub(crate) name: GameName,
    pub(crate) name_is_chosen: bool,
    pub(crate) timeline: Timeline,
    pub(crate) rev: u64,
    pub(crate) assisted: bool,
    /// Ended by the player, as opposed to the rules.
    pub(crate) finished: bool,
    pub(crate) score_options: ScoreOptions,
    /// The name for its highscores: the one that it was started with, or a later one.
    pub(crate) player: Option<PlayerName>,
    /// The game's line in each table that it has entered.
    pub(crate) entries: BTreeMap<Table, Score>,
    /// A change to a highscore file that may or may not have been made.
    pub(crate) scoring: Option<Scoring>,
    pub(crate) origin: Origin,
    win_is_answered: bool,
    pub(crate) started_ms: u64,
    pub(crate) updated_ms: u64,
    /// The time of the last move, undo or redo.
    pub(crate) moved_ms: u64,
    pub(crate) played_ms: u64,
    /// From a [`Record::Took`], until the change that it is for.
    next_gap_ms: Option<u64>,
    /// From the header, until the moves that they are for.
    pub(super) imported_times: Option<MoveTimes>,
    /// The sum of those.
    pub(crate) imported_ms: Option<u64>,
    /// Whether each move has a time of its own, which those that came in one request have not.
    has_times: bool,
    pub(crate) splits: Splits,
    pub(crate) rival: Option<RivalLink>,
    second_try: bool,
    pub(crate) utc_offset: Option<i32>,
    /// These are for its [`GameResult`].
    earlier: Vec<Moment>,
    unassisted_splits: Option<Vec<Split>>,
    former_lines: Vec<(Table, Score)>,
    named_ms: u64,
    first_move_ms: Option<u64>,
    daily_moves: Vec<DailyMove>,
}

/// A record that cannot follow the ones before it.
#[derive(Debug)]
pub(super) struct UnplayableRecord;

impl History {
    pub(super) fn new(id: GameId, header: Header) -> Result<Self, Invalid> {
        let imported = header.recording.iter().filter(|_| header.origin == Origin::Import);
        let recorded_times = imported.flat_map(|recording| recording.move_times()).map(u64::from);
        let played_ms = recorded_times.filter(|&gap| gap <= MAX_GAP_MS).sum();
        let setup =
            Setup::new(header.kind, &header.options, header.seed)?.with_recording(header.recording)?;
        Ok(Self {
            id,
            name_is_chosen: header.name.is_some(),
            name: header.name.unwrap_or_else(|| GameName::default_for(header.kind, id)),
            splits: Splits::new(&setup.start()),
            has_times: setup.recording().is_none(),
            timeline: Timeline::new(setup),
            rev: 0,
            assisted: false,
            finished: false,
            player: header.score_options.player.clone(),
            score_options: header.score_options,
            entries: BTreeMap::new(),
            scoring: None,
            origin: header.origin,
            win_is_answered: false,
            started_ms: header.at,
            updated_ms: header.at,
            moved_ms: header.at,
            played_ms,
            next_gap_ms: None,
            imported_ms: header.times.as_ref().map(|times| times.gaps().sum()),
            imported_times: header.times,
            rival: header.rival,
            second_try: header.second_try,
            utc_offset: None,
            earlier: Vec::new(),
            unassisted_splits: None,
            former_lines: Vec::new(),
            named_ms: 0,
            first_move_ms: None,
            daily_moves: Vec::new(),
        })
    }

    pub(super) fn apply(&mut self, at: u64, record: Record) -> Result<(), UnplayableRecord> {
        let rev = self.rev;
        let cursor = self.timeline.played().len();
        let gap = self.gap_until(at).filter(|&gap| gap <= MAX_GAP_MS);
        match record {
            Record::Move(letters) => self.play(&letters, at, gap)?,
            Record::Undo(count) => {
                self.keep_achievements(true);
                self.seek(cursor.checked_sub(count).ok_or(UnplayableRecord)?);
            }
            Record::Redo(count) if count <= self.timeline.undone().len() => self.seek(cursor + count),
            Record::Redo(_) => return Err(UnplayableRecord),
            Record::Took(ms) => self.next_gap_ms = Some(ms),
            Record::Rival(id) => self.rival.as_mut().ok_or(UnplayableRecord)?.id = id,
            Record::UtcOffset(seconds) => self.utc_offset = Some(seconds),
            Record::Assist => self.keep_achievements(true),
            Record::KeepGoing => self.win_is_answered = true,
            Record::Finish => {
                self.win_is_answered |= self.game().has_won();
                (self.finished, self.updated_ms) = (true, at);
            }
            Record::Reopen => {
                self.keep_achievements(false);
                self.finished = false;
                self.rev += 1;
            }
            Record::Rename(name) => (self.name, self.name_is_chosen) = (name, true),
            Record::Release(name) => (self.name, self.name_is_chosen) = (name, false),
            Record::Player(player) => {
                self.player = Some(player);
                // A correction is the later name, whatever the clock says.
                self.named_ms = at.max(self.named_ms.saturating_add(1));
            }
            Record::Scoring(scoring) => self.scoring = Some(scoring),
            Record::Scored => {
                let scoring = self.scoring.take().ok_or(UnplayableRecord)?;
                let former = self.entries.insert(scoring.table, scoring.line);
                self.former_lines.extend(former.map(|line| (scoring.table, line)));
            }
        }
        if self.rev != rev {
            self.played_ms += gap.unwrap_or(0);
            self.updated_ms = at;
            self.next_gap_ms = None;
        }
        if self.timeline.played().len() != cursor {
            self.moved_ms = at;
        }
        Ok(())
    }

    fn play(&mut self, letters: &str, at: u64, gap: Option<u64>) -> Result<(), UnplayableRecord> {
        let imported_times =
            self.imported_times.take_if(|times| self.rev == 0 && times.gaps().len() == letters.len());
        self.has_times &= letters.len() == 1 || imported_times.is_some();
        let mut imported_gaps = imported_times.iter().flat_map(MoveTimes::gaps);
        for letter in letters.chars() {
            self.win_is_answered |= self.game().has_won();
            let step = self.setup().kind().move_for(letter).ok_or(UnplayableRecord)?;
            let score = self.game().score();
            self.timeline.play(step).then_some(()).ok_or(UnplayableRecord)?;
            self.rev += 1;
            let imported_gap = imported_gaps.next();
            self.played_ms += imported_gap.unwrap_or(0);
            self.splits.note_gap(match imported_gap.or(gap) {
                _ if !self.has_times => Gap::Unknown,
                Some(ms) => Gap::Counted(ms),
                None => Gap::Uncounted,
            });
            let game = self.timeline.now();
            let moves = self.timeline.played().len();
            let played_ms = self.played_ms + gap.unwrap_or(0);
            self.splits.note_move(game, game.score().saturating_sub(score), moves, played_ms, at);
        }
        self.first_move_ms.get_or_insert(at);
        self.note_daily_move(at);
        Ok(())
    }

    fn note_daily_move(&mut self, at: u64) {
        /// Whoever starts the game just before midnight may make the first move just after it.
        const GRACE_MS: u64 = 600_000;
        let Some(date) = self.daily() else { return };
        let is_just_late = self.rev == 1 && self.started_ms < date.end_ms() && at < date.end_ms() + GRACE_MS;
        let at = if is_just_late { at.min(date.end_ms() - 1) } else { at };
        let is_later = self.daily_moves.last().is_none_or(|last| last.at < at);
        if is_later && (date.start_ms()..date.end_ms()).contains(&at) {
            if matches!(self.daily_moves[..], [.., one, other] if [one.utc_offset, other.utc_offset] == [self.utc_offset; 2])
            {
                self.daily_moves.pop();
            }
            self.daily_moves.push(DailyMove { at, utc_offset: self.utc_offset });
        }
    }

    /// Keeps what the game has achieved, before it gets help or its ending is taken back.
    fn keep_achievements(&mut self, gets_help: bool) {
        let is_first_help = gets_help && !self.assisted;
        let is_outdone = |Moment { summary, .. }: &Moment| {
            summary.status == Status::Over
                && summary.table == self.table()
                && summary.score >= self.game().score()
        };
        if (self.is_over() || is_first_help) && !self.earlier.iter().any(is_outdone) {
            self.earlier.push(Moment { rev: self.rev, summary: self.summary() });
        }
        if is_first_help {
            self.unassisted_splits = Some(self.large_splits());
            self.assisted = true;
        }
    }

    /// The milliseconds from the last change to one at `at`. `None` if the clock has been put back.
    pub(crate) fn gap_until(&self, at: u64) -> Option<u64> {
        self.next_gap_ms.or(at.checked_sub(self.updated_ms))
    }

    fn seek(&mut self, count: usize) {
        self.rev += count.abs_diff(self.timeline.played().len()) as u64;
        self.timeline.seek(count);
    }

    pub(crate) fn setup(&self) -> &Setup {
        self.timeline.setup()
    }

    pub(crate) fn game(&self) -> &Game {
        self.timeline.now()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.finished || self.game().is_over()
    }

    /// The status while nobody plays. That a game is being played is not stored, so a restart pauses it.
    pub(crate) fn stored_status(&self) -> Status {
        if self.is_over() {
            Status::Over
        } else if self.game().has_won() && !self.win_is_answered {
            Status::Won
        } else {
            Status::Paused
        }
    }

    /// The table that the game would enter if it ended now.
    pub(crate) fn table(&self) -> Option<Table> {
        let is_ranked = matches!(self.origin, Origin::New | Origin::Daily) && !self.score_options.unranked;
        let table = self.setup().table().filter(|_| is_ranked)?;
        Some(table.with_assistance(self.assisted))
    }

    pub(crate) fn daily(&self) -> Option<DailyDate> {
        DailyDate::of_seed(self.setup().seed()).filter(|_| self.origin == Origin::Daily)
    }

    /// Whether it is worth reading the journal for the times of the moves.
    pub(crate) fn has_move_times(&self) -> bool {
        self.has_times && self.timeline.played().len() <= MoveTimes::MAX_MOVES
    }

    pub(crate) fn large_splits(&self) -> Vec<Split> {
        self.splits.large(self.timeline.played().len())
    }

    /// About how many bytes it takes: two for a move, and a copy of the game at each of up to 2,048 checkpoints.
    pub(crate) fn memory_estimate(&self) -> usize {
        let moves = self.timeline.played().len() + self.timeline.undone().len();
        let cells =
            self.setup().options().size.map_or(0, |size| usize::from(size.rows) * usize::from(size.cols));
        let recorded = self.setup().recording().map_or(0, |recording| recording.memory());
        1024 + recorded + 2 * moves + (moves / 128 + 3).min(2048) * (200 + 2 * cells)
    }

    pub(crate) fn result(&self) -> GameResult {
        let renamed = |Moment { rev, summary }: &Moment| Moment {
            rev: *rev,
            summary: Summary { name: self.name.clone(), ..summary.clone() },
        };
        let mut lines = self.entries.clone();
        lines.extend(self.scoring.iter().map(|scoring| (scoring.table, scoring.line.clone())));
        GameResult {
            summary: self.summary(),
            rev: self.rev,
            earlier: self.earlier.iter().map(renamed).collect(),
            splits: self.unassisted_splits.clone().unwrap_or_else(|| self.large_splits()),
            lines: lines.into_iter().collect(),
            former_lines: self.former_lines.clone(),
            player: self.player.clone(),
            named_ms: self.named_ms,
            first_move_ms: self.first_move_ms,
            daily_moves: self.daily_moves.clone(),
        }
    }

    pub(crate) fn summary(&self) -> Summary {
        Summary {
            id: self.id,
            name: self.name.clone(),
            kind: self.setup().kind(),
            status: self.stored_status(),
            score: self.game().score(),
            current: false,
            deleted: false,
            moves: self.timeline.played().len(),
            won: self.game().has_won(),
            table: self.table(),
            top_tile: self.game().top_tile(),
            origin: self.origin,
            seed: self.setup().seed(),
            updated_ms: self.updated_ms,
            played_ms: self.played_ms,
            size: self.setup().options().size,
            started_ms: self.started_ms,
            rival: self.rival.map(|rival| rival.id),
            second_try: self.second_try,
            computer_won: self.game().has_computer_won(),
            recorded: self.setup().recording().is_some(),
            score_options: self.score_options.clone(),
        }
    }

    pub(crate) fn export(&self) -> Export {
        let standing = match self.stored_status() {
            Status::Over if self.game().is_over() => Standing::Over,
            Status::Over => Standing::Finished,
            Status::Won => Standing::Asking,
            Status::Playing | Status::Paused => Standing::Unfinished,
        };
        Export { timeline: self.timeline.clone(), standing, assisted: self.assisted }
    }
}
