//! The loop: events go into the update, and its effects go out to the daemon and the terminal. It never blocks.

use std::collections::VecDeque;
use std::io;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use nix::sys::signal::Signal;
use twenty48_shared::config::Key;
use twenty48_shared::paths::Paths;
use twenty48_shared::protocol::Error;

use super::daemon_thread::{DaemonThread, Report};
use super::hint_thread::HintThread;
use super::job_runner::JobRunner;
use super::mailbox::wait_for_any;
use super::mouse::MouseTracker;
use super::render_thread::{Command, RenderThread, STALL_TIME};
use super::signals::Signals;
use super::sound::Hum;
use crate::client::Client;
use crate::screen::animation::FRAME;
use crate::screen::context::Presentation;
use crate::screen::effect::Effect;
use crate::screen::model::Model;
use crate::screen::widgets::Canvas;
use crate::terminal::{Decoder, DecoderSettings, Input};
use crate::tui::event::Event;
use crate::tui::narration::Narrator;
use crate::tui::screens::Play;
use crate::tui::update::update;
use crate::tui::view::view;

/// How long Ctrl-C and Ctrl-Z wait for the daemon to answer the keys before them.
const INTERRUPT_TIMEOUT: Duration = Duration::from_secs(1);
/// Input beyond this is dropped while the daemon does not answer.
const MAX_WAITING_INPUTS: usize = 1 << 16;

pub(super) enum Ending {
    Quit,
    DaemonStopped,
    DaemonLost(Error),
}

pub(super) struct EventLoop {
    pub(super) model: Model,
    pub(super) screen: RenderThread,
    /// Takes the place of the view in plain lines.
    narrator: Option<Narrator>,
    daemon: DaemonThread,
    jobs: JobRunner,
    lookups: JobRunner,
    hints: HintThread,
    signals: Signals,
    decoder: Decoder,
    mouse: MouseTracker,
    hum: Hum,
    began: Instant,
    /// Input that waits for the answer to a request.
    inputs: VecDeque<Input>,
    last_request: Duration,
    needs_frame: bool,
    /// When the last frame goes out of date by itself.
    frame_expires: Option<Duration>,
    /// No frame is drawn before this, except after input, so that a fast script does not flood the terminal.
    next_frame: Duration,
    /// A Ctrl-C or Ctrl-Z among `inputs`, and when it stops waiting for its turn.
    interrupt: Option<(Key, Duration)>,
    /// Set while a suspend waits for open requests, to when it stops waiting.
    suspend_due: Option<Duration>,
    ending: Option<Ending>,
}

impl EventLoop {
    pub(super) fn new(mut model: Model, client: Client, paths: Paths) -> io::Result<Self> {
        let signals = Signals::catch()?;
        // Before any other thread, because starting curses changes the environment for a moment.
        let screen = RenderThread::start(model.cx.presentation, model.cx.terminal.palette)?;
        model.cx.terminal.palette = screen.palette;
        model.cx.extent = screen.extent;
        Ok(Self {
            model,
            screen,
            narrator: None,
            daemon: DaemonThread::start(client)?,
            jobs: JobRunner::new(paths.clone(), Event::JobEnded)?,
            lookups: JobRunner::new(paths, Event::LookUpEnded)?,
            hints: HintThread::new()?,
            signals,
            decoder: Decoder::new(DecoderSettings::from_env()),
            mouse: MouseTracker::default(),
            hum: Hum::default(),
            began: Instant::now(),
            inputs: VecDeque::new(),
            last_request: Duration::ZERO,
            needs_frame: true,
            frame_expires: None,
            next_frame: Duration::ZERO,
            interrupt: None,
            suspend_due: None,
            ending: None,
        })
    }

    pub(super) fn run(&mut self, first_events: Vec<Event>) -> Ending {
        first_events.into_iter().for_each(|event| self.dispatch(event));
        // Only now, because the first events pass through the main menu.
        self.narrator = (self.model.cx.presentation == Presentation::Lines).then(Narrator::default);
        self.narrate();
        loop {
            self.dispatch_inputs();
            if let Some(ending) = self.ending.take() {
                return ending;
            }
            if self
                .suspend_due
                .take_if(|due| self.model.open_requests == 0 || *due <= self.model.cx.now)
                .is_some()
            {
                self.suspend();
                continue;
            }
            let heat = self.model.game_in_front().and_then(|_| Play::hum(&self.model.cx));
            if !self.hum.set(heat) {
                self.model.warn("No sound: none of pw-play, paplay and aplay works here");
            }
            if self.frame_due().is_some_and(|due| due <= self.model.cx.now) {
                self.draw();
            }
            self.wait();
        }
    }

    fn dispatch(&mut self, event: Event) {
        self.needs_frame |= !matches!(event, Event::Tick(_));
        for effect in update(&mut self.model, event) {
            self.perform(effect);
        }
        self.narrate();
    }

    /// After every event and not every frame, so that no move goes untold.
    fn narrate(&mut self) {
        let text = self.narrator.as_mut().map(|narrator| narrator.narrate(&self.model));
        if let Some(text) = text.filter(|text| !text.is_empty()) {
            self.screen.send(Command::Print(text));
        }
    }

    fn perform(&mut self, effect: Effect) {
        match effect {
            Effect::Request(request) => {
                self.last_request = self.model.cx.now;
                self.daemon.request(request);
            }
            Effect::StartJob(request) => self.jobs.start(request),
            Effect::CancelJob => self.jobs.cancel(),
            Effect::LookUp(request) => self.lookups.start(request),
            Effect::Rate(position) => self.hints.rate(position),
            Effect::Redraw => match &mut self.narrator {
                Some(narrator) => narrator.forget(),
                None => self.screen.send(Command::Reset),
            },
            Effect::Suspend => self.suspend_due = Some(self.model.cx.now + INTERRUPT_TIMEOUT),
            Effect::Quit => self.ending = Some(Ending::Quit),
        }
    }

    fn dispatch_inputs(&mut self) {
        if let Some((key, _)) = self.interrupt.take_if(|(_, due)| *due <= self.model.cx.now) {
            self.inputs.clear();
            self.dispatch(Event::Input(Input::Key(key)));
        }
        while self.ending.is_none() && self.suspend_due.is_none() && self.model.open_requests == 0 {
            let Some(input) = self.inputs.pop_front() else { return };
            self.interrupt.take_if(|(key, _)| input == Input::Key(*key));
            if let Some(event) = self.mouse.event(input, &self.model) {
                self.dispatch(event);
                self.next_frame = Duration::ZERO;
            }
        }
    }

    /// `None` while there is nothing to draw, or the last frame is still being written.
    fn frame_due(&self) -> Option<Duration> {
        // Most answers come at once. Waiting a moment for one saves drawing the state before it.
        let awaits_answer = self.model.open_requests > 0 && self.next_frame.is_zero();
        let earliest = if awaits_answer { self.last_request + FRAME } else { self.next_frame };
        (self.needs_frame && self.screen.is_idle()).then_some(earliest)
    }

    fn draw(&mut self) {
        if self.narrator.is_none() {
            let Canvas { frame, theme, cursor, .. } = view(&self.model);
            let wants_mouse = self.model.cx.config.mouse;
            self.screen.send(Command::Draw { frame, palette: theme.palette, cursor, wants_mouse });
        }
        self.needs_frame = false;
        self.next_frame = self.model.cx.now + FRAME;
        self.frame_expires = self.model.next_change();
    }

    /// Sleeps until something happens, and takes it in. While nothing changes by itself, there is no timeout.
    fn wait(&mut self) {
        let now = self.model.cx.now;
        let deadlines = [
            self.frame_expires,
            self.frame_due(),
            self.decoder.deadline(),
            (!self.screen.is_idle() && !self.model.is_terminal_stalled).then_some(now + STALL_TIME),
            self.interrupt.map(|(_, due)| due),
            self.suspend_due,
        ];
        let timeout =
            deadlines.into_iter().flatten().min().map(|due| due.saturating_sub(self.began.elapsed()));
        let stdin = io::stdin();
        let sources = [
            stdin.as_fd(),
            self.signals.as_fd(),
            self.daemon.as_fd(),
            self.jobs.as_fd(),
            self.lookups.as_fd(),
            self.hints.as_fd(),
            self.screen.as_fd(),
        ];
        let [has_keys, has_signals, has_reports, has_job_events, has_lookups, has_hints, has_drawn] =
            wait_for_any(sources, timeout);

        let now = self.began.elapsed();
        self.needs_frame |= self.frame_expires.take_if(|due| *due <= now).is_some();
        self.dispatch(Event::Tick(now));
        if has_drawn {
            self.screen.receive();
        }
        self.check_terminal();
        if has_job_events {
            self.jobs.take_events().into_iter().for_each(|event| self.dispatch(event));
        }
        if has_lookups {
            self.lookups.take_events().into_iter().for_each(|event| self.dispatch(event));
        }
        if has_hints {
            self.hints.take_events().into_iter().for_each(|event| self.dispatch(event));
        }
        if has_reports {
            self.take_reports();
        }
        if has_signals {
            self.take_signals();
        }
        if has_keys {
            self.read_keys()
        } else {
            self.decoder.expire(now)
        }
        while let Some(input) = self.decoder.next() {
            if let Input::Key(key @ Key::Ctrl('c' | 'z')) = input {
                self.interrupt.get_or_insert((key, now + INTERRUPT_TIMEOUT));
            }
            if self.inputs.len() < MAX_WAITING_INPUTS {
                self.inputs.push_back(input);
            }
        }
    }

    fn check_terminal(&mut self) {
        if self.screen.extent != self.model.cx.extent {
            self.dispatch(Event::Resize(self.screen.extent));
        }
        if self.screen.is_stalled() != self.model.is_terminal_stalled {
            self.dispatch(Event::Stalled(!self.model.is_terminal_stalled));
        }
    }

    fn take_reports(&mut self) {
        for report in self.daemon.take_reports() {
            match report {
                Report::Events(events) => events.into_iter().for_each(|event| self.dispatch(event)),
                Report::Stopped => self.ending = Some(Ending::DaemonStopped),
                Report::Lost(error) => self.ending = Some(Ending::DaemonLost(error)),
            }
        }
    }

    fn take_signals(&mut self) {
        self.needs_frame = true;
        for signal in self.signals.take_all() {
            match signal {
                Signal::SIGWINCH => self.screen.send(Command::Reset),
                Signal::SIGCONT => self.screen.send(Command::Resume),
                Signal::SIGTSTP => self.dispatch(Event::SuspendSignal),
                // A sound player has failed. `Hum::set` tries the next one.
                Signal::SIGCHLD => {}
                _ => self.ending = Some(Ending::Quit),
            }
        }
    }

    fn read_keys(&mut self) {
        let mut bytes = [0; 4096];
        match nix::unistd::read(io::stdin(), &mut bytes) {
            Ok(count @ 1..) => self.decoder.feed(&bytes[..count], self.began.elapsed()),
            Err(nix::Error::EINTR | nix::Error::EAGAIN) => {}
            // The terminal has hung up.
            _ => self.ending = Some(Ending::Quit),
        }
    }

    fn suspend(&mut self) {
        self.hum.set(None);
        self.screen.send(Command::Suspend);
        self.screen.wait_until_idle();
        self.signals.stop_process_group();
        self.screen.send(Command::Resume);
        self.dispatch(Event::Tick(self.began.elapsed()));
        self.dispatch(Event::BackFromSuspend);
    }
}
