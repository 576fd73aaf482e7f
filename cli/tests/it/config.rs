//! The config, as people save it.

use twenty48_test_support::Home;

#[test]
fn an_unknown_key_gets_a_warning_with_the_nearest_right_one() {
    let home = Home::new();
    home.configure("# mine\nthme = \"paper\"\n[keys]\nlfet = \"x\"\nsound = true\n");
    let err = home.run(&["show"]).exits(0).err;
    for warning in [
        "line 2: unknown key 'thme'; did you mean 'theme'?",
        "line 4: unknown key 'lfet'; did you mean 'left'?",
        "move it above [keys]",
    ] {
        assert!(err.contains(warning), "{err}");
    }
}

#[test]
fn a_bad_value_is_an_error_with_its_line() {
    let home = Home::new();
    let mistakes = [
        ("theme = \"papr\"", "line 2: theme: unknown theme 'papr'"),
        ("theme = paper", "line 2: "),
        ("theme = “paper”", "the line has U+201C"),
        ("theme\u{a0}= 'paper'", "the line has U+00A0"),
        ("mouse = \"yes\"", "true or false"),
        ("keys == \"x\"\nkeys.undo = \"x\"", "line 2: extra `=`"),
        ("player = \"\"", "line 2: player: "),
        ("tiles.2 = \"#12345\"", "is not a colour"),
        ("keys.undo = \"ctrl-c\"", "ctrl-c cannot be bound"),
        ("keys = { undo = \"x\", hint = \"X\" }", "bound to both undo and hint"),
    ];
    for (line, words) in mistakes {
        home.configure(&format!("sound = false\n{line}\n"));
        home.run(&["show"]).fails(2, words);
    }
    home.write(home.config_file(), vec![b'#'; (16 << 20) + 1]);
    home.run(&["show"]).fails(1, "limit of 16 MiB");
    home.ok(&["daemon", "start"]);
}

#[test]
fn the_player_is_read_from_any_encoding_while_the_daemon_runs() {
    let home = Home::new();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let files = [
        ("Zoé 1", "\u{feff}player = \"Zoé 1\"\r\n".into()),
        ("Zoé 2", utf16("\u{feff}player = \"Zoé 2\"\r\n")),
        ("Zoé 3", b"player = 'Zo\xe9 3'".to_vec()),
        ("Zoé 4", "# old Mac\rplayer = \"Zoé 4\"\r".into()),
    ];
    for (name, bytes) in files {
        home.write(home.config_file(), bytes);
        home.ok(&["new", "--seed", "1"]);
        let score = home.play_out()["score"].take();
        assert!(home.read("highscores.txt").contains(&format!("{name} {score}\n")), "{name}");
    }
}

#[test]
fn a_huge_array_is_refused_before_it_is_parsed_and_long_comments_are_not() {
    let home = Home::new();
    home.configure(&format!("[keys]\nleft = [{}]", "1,".repeat(8_000_000)));
    home.shell("ulimit -v 500000; 2048 show").fails(1, "limit of 256 KiB");
    home.configure(&format!("# {}\ntheme = \"paper\"", "x".repeat(1 << 20)));
    home.ok(&["show"]);
}
