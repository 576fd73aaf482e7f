//! The ordinary accidents of a background process.

use std::fs;
use std::io::Write;
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::thread::JoinHandle;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};

use twenty48_test_support::{
    Home, NOBODY, Run, Running, Wire, eventually, is_gone, process_field, require_tools,
};

fn peak_memory_kib(pid: Pid) -> u64 {
    process_field(pid, "VmHWM").unwrap().parse().unwrap()
}

#[test]
fn fifty_commands_at_once_share_one_daemon_and_one_game() {
    let home = Home::new();
    let start = |_| {
        home.command(&["move", "ld", "--json"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let children: Vec<_> = (0..50).map(start).collect();
    let runs: Vec<Run> = children.into_iter().map(|child| child.wait_with_output().unwrap().into()).collect();
    let played: u64 = runs.iter().map(|run| run.json()["played"].as_u64().unwrap()).sum();
    assert_eq!(home.json(&["list", "--all"]).as_array().unwrap().len(), 1);
    assert_eq!(home.state()["moves"], played);
    let log = fs::read_to_string(home.path("home/.local/state/2048/daemon.log")).unwrap();
    assert_eq!(log.matches("listens on").count(), 1);
}

#[test]
fn a_stale_socket_is_replaced() {
    let home = Home::new();
    let (moved, socket) = (home.json(&["move", "ldru"]), home.socket());
    home.kill_daemon();
    assert!(socket.exists());
    let state = home.state();
    assert_eq!((&state["board"], &state["status"]), (&moved["board"], &json!("paused")));
    assert_eq!(home.socket(), socket);
}

#[test]
fn a_daemon_that_loses_its_socket_or_its_lock_makes_way() {
    let home = Home::new();
    let moved = home.json(&["move", "ldru"]);
    for accident in
        ["rm run/2048/daemon.sock", "rm home/.local/share/2048/lock", "mv run/2048 run/old", "rm -r run"]
    {
        let old = home.daemon();
        assert_eq!(
            home.shell(&format!("{accident} && 2048 show --json")).exits(0).json()["board"],
            moved["board"]
        );
        eventually(accident, || is_gone(old));
        home.ok(&["show"]);
    }
    assert!(home.socket().starts_with(home.path("tmp")));
}

#[test]
fn an_unusable_runtime_folder_is_passed_over() {
    let long = "x".repeat(110);
    let faults = [
        ("unset", "is not set"),
        ("missing", "does not exist"),
        ("relative", "is not an absolute path"),
        ("open", "only you can use"),
        (&long, "is too long"),
    ];
    for (fault, cause) in faults {
        let mut home = Home::new();
        match fault {
            "unset" => drop(home.env.remove("XDG_RUNTIME_DIR")),
            "missing" => fs::remove_dir(home.path("run")).unwrap(),
            "relative" => drop(home.env.insert("XDG_RUNTIME_DIR", "run".into())),
            "open" => home.chmod("run", 0o777),
            _ => {
                fs::rename(home.path("run"), home.path(fault)).unwrap();
                home.env.insert("XDG_RUNTIME_DIR", home.path(fault).into());
            }
        }
        passes_over_the_runtime_folder(&home, cause);
    }
    let home = Home::new();
    home.ok(&["move", "ldru"]);
    assert_eq!(logged_warnings(&home), [""; 0]);
}

#[test]
#[ignore = "needs root"]
fn another_users_runtime_folder_is_passed_over() {
    let home = Home::new();
    std::os::unix::fs::chown(home.path("run"), Some(NOBODY), None).unwrap();
    passes_over_the_runtime_folder(&home, "only you can use");
}

fn passes_over_the_runtime_folder(home: &Home, cause: &str) {
    home.ok(&["move", "ldru"]);
    assert_eq!(
        home.socket(),
        home.path(&format!("tmp/2048-{}/daemon.sock", nix::unistd::geteuid())),
        "{cause}"
    );
    let warnings = logged_warnings(home);
    assert!(
        matches!(&warnings[..], [line] if line.contains("XDG_RUNTIME_DIR") && line.contains(cause)),
        "{warnings:?}"
    );
}

fn logged_warnings(home: &Home) -> Vec<String> {
    let log = fs::read_to_string(home.path("home/.local/state/2048/daemon.log")).unwrap();
    log.lines().filter(|line| line.contains(" WARN ")).map(Into::into).collect()
}

#[test]
fn the_socket_falls_back_in_the_documented_order() {
    let mut home = Home::new();
    home.env.insert("XDG_DATA_HOME", home.path("data").into());
    let own = format!("2048-{}", nix::unistd::geteuid());
    for folder in [home.path("run/2048"), home.path("tmp").join(&own)] {
        assert_eq!(home.socket().parent(), Some(&*folder));
        home.ok(&["daemon", "stop"]);
        home.chmod(folder, 0o777);
    }
    assert_eq!(home.socket().parent(), Some(&*std::path::Path::new("/tmp").join(own)));
}

/// Only Linux has inotify, so this is how the daemon works on macOS.
#[test]
fn without_inotify_the_daemon_still_makes_way_once_its_socket_is_deleted() {
    let home = Home::new();
    let daemon =
        home.traced_daemon(&["-e", "trace=inotify_init1", "-e", "inject=inotify_init1:error=ENOSYS"]);
    let moved = home.json(&["move", "ldru"]);
    fs::remove_file(home.socket()).unwrap();
    daemon.end().exits(0);
    assert!(fs::read_to_string(home.path("trace")).unwrap().contains("(INJECTED)"));
    assert_eq!((logged_warnings(&home), &home.state()["board"]), (vec![], &moved["board"]));
}

#[test]
fn a_planted_link_in_place_of_the_socket_folder_is_not_followed() {
    let home = Home::new();
    std::os::unix::fs::symlink(home.path("home"), home.path("run/2048")).unwrap();
    assert!(home.socket().starts_with(home.path("tmp")));
}

#[test]
fn a_second_shell_with_other_folders_finds_the_same_daemon() {
    let home = Home::new();
    let status = home.json(&["daemon", "start"]);
    std::os::unix::fs::symlink(home.path("home/.local/share"), home.path("link")).unwrap();
    for change in
        ["unset XDG_RUNTIME_DIR TMPDIR", "XDG_RUNTIME_DIR=$PWD/tmp", "export XDG_DATA_HOME=$PWD/link/"]
    {
        assert_eq!(
            home.shell(&format!("{change}; 2048 daemon start --json")).exits(0).json(),
            status,
            "{change}"
        );
    }
}

#[test]
fn two_data_folders_with_one_runtime_folder_never_share_a_daemon() {
    let first = Home::new();
    let [mut by_variable, mut by_home] = [Home::new(), Home::new()];
    by_variable.env.insert("XDG_DATA_HOME", by_variable.path("elsewhere").into());
    for home in [&mut by_variable, &mut by_home] {
        home.env.insert("XDG_RUNTIME_DIR", first.path("run").into());
    }
    for (home, name) in [(&first, "one"), (&by_variable, "two"), (&by_home, "three")] {
        assert_eq!(home.json(&["new", "--name", name])["id"], 1);
        let socket = home.socket().strip_prefix(first.path("run/2048")).unwrap().to_str().unwrap().to_owned();
        assert_eq!(socket.starts_with("daemon-"), name != "one", "{socket}");
    }
    // Nor does an address that has passed to another daemon mislead.
    first.ok(&["daemon", "stop"]);
    by_home.ok(&["daemon", "stop"]);
    assert_eq!(by_home.socket(), first.path("run/2048/daemon.sock"));
    assert_eq!(first.state()["name"], "one");
}

#[test]
fn the_daemon_keeps_nothing_of_the_shell_that_started_it() {
    let home = Home::new();
    // The substitution returns only once nobody holds its pipe, on any descriptor.
    let run = home.shell("mkdir gone; cd gone; rmdir ../gone; x=$(2048 show --json 3>&1 9>&1); echo \"$x\"");
    assert_eq!(run.exits(0).json()["id"], 1);
    let pid = home.daemon();
    assert_eq!(fs::read_link(format!("/proc/{pid}/cwd")).unwrap().to_str(), Some("/"));
    assert_eq!(nix::unistd::getsid(Some(pid)), Ok(pid));
}

#[test]
fn a_second_daemon_in_the_foreground_is_refused() {
    let home = Home::new();
    let daemon = Running::start(&mut home.command(&["daemon", "run"]));
    eventually("it listens", || home.run(&["daemon", "status"]).code == 0);
    assert_eq!(home.daemon(), daemon.pid());
    home.run(&["daemon", "run"]).fails(1, "already serves");
    kill(daemon.pid(), Signal::SIGTERM).unwrap();
    daemon.end().exits(0);
    assert!(!home.path("run/2048/daemon.sock").exists());
}

#[test]
fn a_client_whose_binary_was_replaced_still_starts_a_daemon() {
    let mut home = Home::new();
    home.install_binary("bin/2048");
    home.ok(&["new"]);
    let watch = Running::start(&mut home.command(&["watch", "--format", "{status}"]));
    assert_eq!(watch.line(), "playing");
    home.install_binary("bin/2048");
    let pid = home.daemon();
    kill(pid, Signal::SIGKILL).unwrap();
    assert_eq!(watch.line(), "paused");
    assert_eq!(fs::read_link(format!("/proc/{}/exe", home.daemon())).unwrap(), home.binary);
}

/// A daemon of another release, which takes `connections` and returns the methods that it was sent.
fn other_release(home: &Home, version: &str, pinned: bool, connections: usize) -> JoinHandle<Vec<Value>> {
    twenty48_shared::files::create_private_dir(&home.path("run/2048")).unwrap();
    let listener = UnixListener::bind(home.path("run/2048/daemon.sock")).unwrap();
    // One result answers both `hello` and `list`.
    let result = json!({
        "version": version, "protocol": 1, "data": home.path("home/.local/share/2048"), "pid": std::process::id(),
        "pinned": pinned, "games": [],
    });
    std::thread::spawn(move || {
        let mut methods = Vec::new();
        let mut listener = Some(listener);
        for number in 1..=connections {
            let mut wire = Wire::over(listener.as_ref().unwrap().accept().unwrap().0);
            listener.take_if(|_| number == connections);
            while let Some(request) = wire.next() {
                wire.write(
                    json!({"jsonrpc": "2.0", "id": request["id"], "result": result}).to_string() + "\n",
                );
                methods.push(request["method"].clone());
                if request["method"] == "shutdown" {
                    assert_eq!(request["params"]["reason"], "upgrade");
                    break;
                }
            }
        }
        methods
    })
}

#[test]
fn an_older_daemon_is_replaced_without_a_word() {
    let home = Home::new();
    let older = other_release(&home, "1.1.0", false, 1);
    let run = home.run(&["move", "ldru", "--json"]).exits(0);
    assert_eq!((run.json()["id"].take(), &run.err[..]), (json!(1), ""));
    assert_eq!(older.join().unwrap(), ["hello", "shutdown"]);
}

#[test]
fn an_older_daemon_that_is_pinned_or_comes_back_is_not_used_and_its_unit_is_named() {
    let home = Home::new();
    let pinned = other_release(&home, "1.0.0", true, 1);
    home.run(&["list"]).fails(1, "2048.service is stale; write it anew with: 2048 daemon install");
    assert_eq!(pinned.join().unwrap(), ["hello"]);

    let home = Home::new();
    let returning = other_release(&home, "1.0.0", false, 2);
    home.run(&["list"]).fails(1, "2048.service is stale");
    assert_eq!(returning.join().unwrap(), ["hello", "shutdown", "hello"]);
}

#[test]
fn a_newer_daemon_is_never_replaced() {
    let home = Home::new();
    let newer = other_release(&home, "99.0.0", false, 1);
    home.ok(&["list"]);
    assert_eq!(newer.join().unwrap(), ["hello", "list"]);
}

#[test]
fn a_subscriber_that_never_reads_holds_nobody_up_and_gets_the_latest_state() {
    let home = Home::new();
    home.ok(&["new", "--size", "8", "--seed", "1"]);
    let (mut stalled, mut player) = (home.wire(), home.wire());
    stalled.call("subscribe", json!({}));
    let before = peak_memory_kib(home.daemon());
    let last = (0..6000)
        .map(|turn| player.call("move", json!({"moves": [(["l", "d", "r", "u"][turn % 4])]})))
        .last()
        .unwrap();
    assert!(peak_memory_kib(home.daemon()) < before + 3000);
    let mut received = 1;
    while stalled.state_where(|_| true)["rev"] != last["rev"] {
        received += 1;
    }
    assert!(received < 2000, "{received}");
}

#[test]
fn half_a_line_and_an_endless_one_hold_nobody_up_in_bounded_memory() {
    let home = Home::new();
    let (mut halting, mut endless) = (home.wire(), home.wire());
    halting.write(r#"{"jsonrpc":"2.0","id":1,"#);
    home.ok(&["show"]);
    let (before, megabyte) = (peak_memory_kib(home.daemon()), vec![b'x'; 1_000_000]);
    for count in 0..100 {
        endless.write(&megabyte);
        if count == 1 {
            assert!(endless.answer()["error"]["message"].as_str().unwrap().contains("limit of 1 MiB"));
            home.ok(&["move", "ldru"]);
        }
    }
    endless.write("\n");
    assert_eq!(endless.call("show", json!({}))["id"], 1);
    assert!(peak_memory_kib(home.daemon()) < before + 5000);
    halting.write("\"method\":\"show\"}\n");
    assert_eq!(halting.answer()["result"]["id"], 1);
}

#[test]
fn connections_past_the_limit_are_refused_by_name() {
    let home = Home::new();
    let socket = home.socket();
    let mut wires = Vec::new();
    // The connection of the command above may take a moment to end.
    eventually("512 connections are served", || {
        let mut wire = Wire::connect(&socket);
        let _ = wire.stream().write_all(b"{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"hello\"}\n");
        wires.extend(wire.answer().get("result").is_some().then_some(wire));
        wires.len() == 512
    });
    assert_eq!(Wire::connect(&socket).error_word(), "too_many_connections");
    home.run(&["show"]).fails(1, "limit of 512 connections");
    assert_eq!(wires[0].call("show", json!({}))["id"], 1);
    wires.truncate(1);
    eventually("there is room again", || home.run(&["show"]).code == 0);
}

#[test]
#[ignore = "needs root"]
fn another_user_is_refused_even_if_the_permissions_let_them_in() {
    require_tools(&["socat"]);
    let home = Home::new();
    let socket = home.socket();
    for place in ["", "run", "run/2048", "run/2048/daemon.sock"] {
        home.chmod(place, 0o777);
    }
    let mut stranger = home.program("socat");
    let run =
        Run::of(stranger.arg("-u").arg(format!("UNIX-CONNECT:{}", socket.display())).arg("-").uid(NOBODY));
    assert!(run.json()["error"]["message"].as_str().unwrap().contains("another user"));
}

#[test]
#[ignore = "needs root"]
fn a_client_does_not_talk_to_another_users_daemon() {
    let (theirs, ours) = (Home::unprivileged(), Home::new());
    theirs.ok(&["new", "--name", "theirs"]);
    // Were they greeted, their data folder would pass for ours.
    fs::create_dir_all(ours.path("home/.local")).unwrap();
    std::os::unix::fs::symlink(theirs.path("home/.local/share"), ours.path("home/.local/share")).unwrap();
    ours.run(&["show"]).fails(1, "already serves");
    fs::remove_file(ours.path("home/.local/share")).unwrap();
}

#[test]
fn the_log_stays_bounded() {
    let home = Home::new();
    let log = home.write("home/.local/state/2048/daemon.log", "old\n".repeat(50_000));
    home.ok(&["daemon", "start"]);
    eventually("the log starts afresh", || {
        fs::read_to_string(&log).is_ok_and(|text| text.lines().count() == 1)
    });
}

#[test]
fn a_lock_that_another_machine_holds_is_named() {
    let home = Home::new();
    home.shell("2048 new && 2048 daemon stop").exits(0);
    let lock = fs::File::open(home.data("lock")).unwrap();
    lock.lock().unwrap();
    home.write(home.data("lock-host"), "desk\n");
    let commands = [&["show"][..], &["daemon", "status"], &["daemon", "stop"]];
    for command in commands.map(|args| Running::start(&mut home.command(args))) {
        command.end().fails(1, "another machine, 'desk'");
    }
}

#[test]
fn status_and_stop_work_at_the_limit_of_connections_which_leaves_descriptors_for_files() {
    let home = Home::new();
    home.shell("ulimit -n 64; 2048 new").exits(0);
    let (socket, pid) = (home.socket(), home.daemon());
    let mut wires: Vec<_> = (0..80).map(|_| Wire::connect(&socket)).collect();
    home.run(&["show"]).fails(1, "limit of 32 connections");
    assert_eq!(wires[0].call("new", json!({}))["id"], 2);
    assert_eq!(home.daemon(), pid);
    home.ok(&["daemon", "stop"]);
    eventually("the daemon is gone", || is_gone(pid));
}
