//! Folders and files that belong to someone else, or that are not there yet.

use std::fs;

use serde_json::json;

use twenty48_test_support::{Home, NOBODY, Run, Running, require_tools};

fn is_untouched(home: &Home) -> bool {
    ["home", "run", "tmp"].iter().all(|folder| fs::read_dir(home.path(folder)).unwrap().next().is_none())
}

#[test]
#[ignore = "needs root"]
fn root_through_sudo_is_kept_out_of_the_users_folders() {
    let mut home = Home::new();
    home.env.insert("SUDO_UID", NOBODY.to_string().into());
    std::os::unix::fs::chown(home.path("home"), Some(NOBODY), None).unwrap();
    for args in
        [&[][..], &["show"], &["list"], &["daemon", "start"], &["daemon", "run"], &["daemon", "install"]]
    {
        home.run(args).fails(1, "without sudo");
    }
    // `sudo make install` needs the manual page.
    for args in [&["man"][..], &["completions", "bash"], &["--version"]] {
        home.ok(args);
    }
    assert!(is_untouched(&home));

    // Root in a container has no SUDO_UID, and root's own home is root's to use.
    Run::of(home.command(&["show"]).env_remove("SUDO_UID")).exits(0);
    std::os::unix::fs::chown(home.path("home"), Some(0), None).unwrap();
    home.ok(&["show"]);
}

#[test]
fn a_status_bar_creates_nothing_where_there_is_no_data_folder() {
    let home = Home::new();
    let watch = Running::start(&mut home.command(&["watch", "--format", "{name}"]));
    home.run(&["show", "--format", "{score}"]).fails(1, "no current game");
    home.run(&["show", "--format", "{score}", "--game", "lunch"]).fails(1, "no game 'lunch'");
    assert!(is_untouched(&home));
    home.ok(&["new", "--name", "lunch"]);
    assert_eq!(watch.line(), "lunch");
    home.ok(&["daemon", "stop"]);
    watch.end().exits(0);
}

#[test]
fn what_cannot_be_read_is_named_with_its_owner_and_never_taken_for_empty() {
    let home = Home::unprivileged();
    let owner = format!("belongs to {}", home.shell("id -un").out.trim());
    home.shell("2048 new --seed 7 --name lunch && 2048 move left && 2048 daemon stop").exits(0);
    for (file, mode) in [("games", 0o700), ("games/1.jsonl", 0o600), ("state.json", 0o600)] {
        home.chmod(home.data(file), 0);
        for args in [&["list"][..], &["show"], &["move", "down"], &["stats"]] {
            home.run(args).fails(1, file).fails(1, "Permission denied").fails(1, &owner);
        }
        if file != "state.json" {
            home.run(&["show", "--game", "lunch"]).fails(1, file);
        }
        home.chmod(home.data(file), mode);
        assert_eq!(home.ok(&["show", "--format", "{name} {moves}"]), "lunch 1\n");
        home.ok(&["daemon", "stop"]);
    }
}

#[test]
fn play_goes_on_without_highscores_that_cannot_be_read_and_the_best_comes_back() {
    let home = Home::unprivileged();
    home.shell("2048 new --seed 7 && echo 'TOM 500' > home/.local/share/2048/highscores.txt").exits(0);
    home.chmod(home.data("highscores.txt"), 0);
    let run = home.run(&["move", "left"]).exits(0);
    assert!(run.err.contains("highscores.txt: Permission denied (it belongs to"), "{run:?}");
    home.run(&["scores"]).fails(1, "Permission denied");
    home.chmod(home.data("highscores.txt"), 0o600);
    assert_eq!(home.state()["best"], 500);
}

#[test]
fn without_a_free_descriptor_requests_fail_and_say_so() {
    require_tools(&["prlimit"]);
    let home = Home::new();
    home.write(home.data("highscores.txt"), "TOM 500\n");
    home.shell("2048 new --name lunch && 2048 daemon stop").exits(0);
    let (mut wire, pid) = (home.wire(), home.daemon());
    wire.call("hello", json!({}));
    home.shell(&format!("prlimit --pid {pid} --nofile=3:")).exits(0);
    for (method, params) in
        [("list", json!({})), ("show", json!({})), ("show", json!({"game": "lunch"})), ("daily", json!({}))]
    {
        wire.send(method, params);
        let answer = wire.answer();
        assert!(
            answer["error"]["message"].as_str().is_some_and(|text| text.contains("Too many open files")),
            "{answer}"
        );
    }
    home.shell(&format!("prlimit --pid {pid} --nofile=1000:")).exits(0);
    assert_eq!(home.ok(&["show", "--format", "{name} {best}"]), "lunch 500\n");
}

#[test]
fn a_link_to_a_disk_that_is_not_there_is_not_taken_for_an_empty_file() {
    let home = Home::new();
    home.shell("2048 new --seed 7 && 2048 move left && 2048 finish && 2048 daemon stop").exits(0);
    for (file, commands) in
        [("games", ["list", "show"]), ("games/1.jsonl", ["list", "show"]), ("highscores.txt", ["scores"; 2])]
    {
        fs::rename(home.data(file), home.path("away")).unwrap();
        std::os::unix::fs::symlink(home.path("disk/file"), home.data(file)).unwrap();
        for command in commands {
            home.run(&[command]).fails(1, &format!("{file}: it is a link to"));
        }
        fs::remove_file(home.data(file)).and(fs::rename(home.path("away"), home.data(file))).unwrap();
    }
}

#[test]
fn a_game_that_starts_because_the_state_file_is_damaged_says_so() {
    let home = Home::new();
    for damage in ["", "<<<<<<< HEAD"] {
        home.shell("2048 new && 2048 daemon stop").exits(0);
        home.write(home.data("state.json"), damage);
        assert!(home.run(&["show"]).exits(0).err.contains("state.json was damaged"));
    }
}
