use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

const TMUX: DecoderSettings = DecoderSettings { esc_delay: DEFAULT_ESC_DELAY, alt_means_esc: true };

/// The inputs, as words, for pieces that each arrive at a time in milliseconds.
fn decode_at(settings: DecoderSettings, pieces: &[(u64, &[u8])]) -> String {
    let mut decoder = Decoder::new(settings);
    for &(at, bytes) in pieces {
        decoder.expire(Duration::from_millis(at));
        decoder.feed(bytes, Duration::from_millis(at));
    }
    decoder.expire(Duration::from_secs(3600));
    let word = |input| match input {
        Input::Key(key) => key.to_string(),
        Input::LateSequence(key) => format!("late:{}", key.map_or("none".into(), |key| key.to_string())),
        Input::Mouse(kind, x, y) => format!("{kind:?}:{x},{y}"),
        Input::Paste(text) => format!("paste:{text}"),
        Input::FocusLost => "unfocused".into(),
    };
    std::iter::from_fn(|| decoder.next()).map(word).collect::<Vec<_>>().join(" ")
}

fn decode(bytes: &[u8]) -> String {
    decode_at(DecoderSettings::default(), &[(0, bytes)])
}

/// Each with the inputs that it stands for.
const SAMPLES: &[(&[u8], &str)] = &[
    ("aé太\r\n".as_bytes(), "a é 太 enter"),
    (b"\x1b[A\x1bOD\x1b[3~", "up left delete"),
    (b"\x1b[1;2D\x1b[c\x1bO2A", "left right up"),
    (b"\x1b[1;5C\x1b[1;3C\x1bOc\x1b[15~\x1b[[A\x1b[3$\x1bd\x1b\x1b[C", ""),
    (b"\x1b[<0;300;9M\x1b[M !!", "Press:299,8 Press:0,0"),
    ("\x1b[M \u{100}d".as_bytes(), "Press:223,67"),
    (b"\x1b[200~We\x1b[d\x03\x1b\x1b[201~", "paste:We\x1b[d\x03\x1b"),
    // Replies and reports.
    (
        b"\x1b]11;rgb:dada/adad/dddd\x07\x1b]10;rgb:aa/aa/aa\x1b\\\x1bP>|XTerm(379)\x1b\\\x1b_Gi=1;OK\x1b\\",
        "",
    ),
    ("\x1b]lМир wasd\x1b\\".as_bytes(), ""),
    (b"\x1b[?62;22c\x1b[?1007;1$y\x1b[4;2$y\x1b[?1u\x1b[12;40R\x1b[32;5;5M", ""),
    (b"\x1b[I\x1b[O", "unfocused"),
    // The kitty protocol, with releases, lock keys, the keypad, Shift alone and a Russian layout.
    (b"\x1b[97u\x1b[97;1:3u\x1b[97;2u\x1b[27u\x1b[99;5u\x1b[13;129u", "a A esc ctrl-c enter"),
    (b"\x1b[1;129:1D\x1b[1;1:3D\x1b[57419u\x1b[57400u\x1b[57441;2u\x1b[47;2u", "left up 1 ?"),
    (b"\x1b[1089::99;5u\x1b[49:33;2u", "ctrl-c !"),
    // modifyOtherKeys, the keypad in application mode, Windows Terminal and 8-bit controls.
    (b"\x1b[27;5;99~\x1b[27;2;63~\x1b[27;3;100~", "ctrl-c ?"),
    (b"\x1bOq\x1bOM", "1 enter"),
    (b"\x1b[65;30;97;1;0;1_\x1b[65;30;97;0;0;1_\x1b[37;75;0;1;256;1_", "a left"),
    (b"\x9bD\xc2\x9bA\x9d11;rgb:d\x9c", "left up"),
    (b"\x9b200~Wed\x9b201~a", "paste:Wed a"),
];

#[test]
fn each_sample_means_what_it_should() {
    for (bytes, expected) in SAMPLES {
        assert_eq!(decode(bytes), *expected, "{}", bytes.escape_ascii());
    }
}

#[test]
fn the_tail_of_a_slow_sequence_is_never_a_letter() {
    let split = |gap, tail| decode_at(DecoderSettings::default(), &[(0, b"\x1b"), (gap, tail)]);
    assert_eq!(split(50, b"[D"), "left");
    assert_eq!(split(500, b"[D"), "esc late:left");
    assert_eq!(split(500, b"OD"), "esc late:left");
    assert_eq!(split(500, b"]11;rgb:dd/dd/dd\x07"), "esc late:none");
    assert_eq!(split(500, b"[200~d\x1b[201~"), "esc late:none paste:d");
    assert_eq!(split(200, b"d"), "esc d");
    assert_eq!(split(200, b"O"), "esc O");
    assert_eq!(split(2000, b"[D"), "esc [ D");
    let patient = DecoderSettings { esc_delay: Duration::from_secs(3), ..DecoderSettings::default() };
    assert_eq!(decode_at(patient, &[(0, b"\x1b"), (2000, b"[D")]), "left");
}

#[test]
fn under_tmux_alt_is_esc_and_then_the_key() {
    for (bytes, expected) in [
        (&b"\x1b1"[..], "esc 1"),
        (b"\x1b[1;3B", "esc down"),
        (b"\x1b\x1b[B", "esc down"),
        (b"\x1b\x1b", "esc esc"),
        (b"\x1bO", "esc O"),
        (b"\x1b]11;rgb:dd\x1b\\", ""),
    ] {
        assert_eq!(decode_at(TMUX, &[(0, bytes)]), expected);
    }
}

#[test]
fn a_paste_or_a_reply_that_never_ends_gives_the_keyboard_back() {
    for start in [&b"\x1b[200~Wed"[..], b"\x1b]11;rgb", b"\x1bP"] {
        assert_eq!(decode_at(DecoderSettings::default(), &[(0, start), (400, b"dd"), (9000, b"a")]), "a");
    }
}

#[test]
fn a_paste_may_stall_but_a_person_who_types_on_is_heard_again() {
    let decode = |pieces: &[(u64, &[u8])]| decode_at(DecoderSettings::default(), pieces);
    assert_eq!(decode(&[(0, b"\x1b[200~a "), (9000, b"try\x1b[201~")]), "paste:a try");
    for start in [&b"\x1b[200~x"[..], b"\x1b]"] {
        assert_eq!(
            decode(&[(0, start), (400, b"a"), (800, b"s"), (1200, b"d"), (1600, b"\x03")]),
            "d ctrl-c"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..Default::default() })]

    #[test]
    fn inputs_are_the_same_however_their_bytes_are_cut(
        samples in proptest::collection::vec(select(SAMPLES), 0..8),
        size in 1..6usize,
    ) {
        let bytes: Vec<u8> = samples.iter().flat_map(|sample| sample.0).copied().collect();
        let pieces: Vec<_> = (0..).step_by(50).zip(bytes.chunks(size)).collect();
        let expected: Vec<_> = samples.iter().map(|sample| sample.1).filter(|words| !words.is_empty()).collect();
        prop_assert_eq!(decode_at(DecoderSettings::default(), &pieces), expected.join(" "));
    }
}
