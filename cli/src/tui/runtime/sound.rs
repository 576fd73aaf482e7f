//! The reactor's hum: synthesised here, and piped to whichever player the system has.

use std::f32::consts::TAU;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::platform;

const RATE: u32 = 22_050;
const COLD_HERTZ: f32 = 55.0;
/// At full heat. The average is mostly low, so the scale is steep.
const OCTAVES: f32 = 2.5;

/// Each with its arguments for 16-bit mono at `RATE` on standard input, and the bytes that it wants first.
const PLAYERS: [(&str, &[&str], &[u8]); 3] = [
    // Older releases read standard input as raw samples and newer ones as a file, so it gets an endless WAV.
    (
        "pw-play",
        &["--format=s16", "--rate=22050", "--channels=1", "-"],
        b"RIFF\xff\xff\xff\x7fWAVEfmt \x10\0\0\0\x01\0\x01\0\x22\x56\0\0\x44\xac\0\0\x02\0\x10\0data\xd0\xff\xff\x7f",
    ),
    ("paplay", &["--raw", "--format=s16le", "--rate=22050", "--channels=1", "--latency-msec=100"], b""),
    ("aplay", &["-q", "-t", "raw", "-f", "S16_LE", "-r", "22050", "-c", "1", "-B", "100000", "-"], b""),
];

#[derive(Default)]
struct Synth {
    phase: f32,
    /// These follow their targets smoothly, because a jump would click.
    heat: f32,
    volume: f32,
}

impl Synth {
    fn sample(&mut self, heat: f32) -> i16 {
        self.heat += (heat - self.heat) / 2000.0;
        self.volume += (1.0 - self.volume) / 2000.0;
        self.phase = (self.phase + COLD_HERTZ * libm::exp2f(OCTAVES * self.heat) / RATE as f32).fract();
        // Overtones, because small speakers cannot play the root.
        let wave: f32 =
            [1.0, 2.0, 3.0].iter().map(|overtone| libm::sinf(TAU * overtone * self.phase) / overtone).sum();
        (wave * self.volume * (2500.0 + 2500.0 * self.heat)) as i16
    }
}

#[derive(Default)]
pub(super) struct Hum {
    player: Option<Child>,
    /// How many of `PLAYERS` have failed.
    failed: usize,
    /// The bits of an `f32`.
    heat: Arc<AtomicU32>,
}

impl Hum {
    /// Hums at a heat from 0 to 1, or not at all. Returns false once, when the last player has failed.
    pub(super) fn set(&mut self, heat: Option<f32>) -> bool {
        let Some(heat) = heat.filter(|_| self.failed < PLAYERS.len()) else {
            if let Some(mut player) = self.player.take() {
                let _ = player.kill().and_then(|()| player.wait());
            }
            return true;
        };
        self.heat.store(heat.to_bits(), Ordering::Relaxed);
        if self.player.take_if(|player| !matches!(player.try_wait(), Ok(None))).is_some() {
            self.failed += 1;
        }
        while self.player.is_none() && self.failed < PLAYERS.len() {
            self.player = self.start(PLAYERS[self.failed]);
            self.failed += usize::from(self.player.is_none());
        }
        self.player.is_some()
    }

    fn start(&self, (name, args, header): (&str, &[&str], &[u8])) -> Option<Child> {
        let mut command = Command::new(name);
        let mut player = command
            .args(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .ok()?;
        let mut pipe = player.stdin.take()?;
        // A full pipe of the usual size would hold the pitch back by more than a second.
        platform::shrink_pipe(&pipe);
        let heat = self.heat.clone();
        let mut synth = Synth::default();
        let mut bytes = header.to_vec();
        let feed = move || {
            while pipe.write_all(&bytes).is_ok() {
                let heat = f32::from_bits(heat.load(Ordering::Relaxed));
                bytes = (0..1024).flat_map(|_| synth.sample(heat).to_le_bytes()).collect();
            }
        };
        // Without the thread the pipe closes, and the player ends like any that fails.
        let _ = std::thread::Builder::new().spawn(feed);
        Some(player)
    }
}

impl Drop for Hum {
    fn drop(&mut self) {
        self.set(None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts the rises through zero in one second, once the pitch has settled.
    fn hertz(heat: f32) -> usize {
        let mut synth = Synth::default();
        let samples: Vec<i16> = (0..2 * RATE).map(|_| synth.sample(heat)).skip(RATE as usize).collect();
        samples.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count()
    }

    #[test]
    fn the_pitch_starts_low_and_rises_with_the_heat() {
        let pitches = [0.0, 0.1, 0.3, 0.6, 1.0].map(hertz);
        assert!((54..=56).contains(&pitches[0]), "{pitches:?}");
        assert!(pitches.windows(2).all(|pair| pair[1] > pair[0] + 5), "{pitches:?}");
    }
}
