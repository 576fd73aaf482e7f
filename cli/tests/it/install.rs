//! systemd, completions and the manual page.

use std::fs;
use std::os::fd::OwnedFd;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};

use nix::sys::signal::{Signal, kill};
use twenty48_test_support::{
    DEADLINE, Home, Pty, Run, Running, binary, eventually, repository, require_tools,
};

/// Does what the user manager does: holds the socket, and starts the daemon at the first connection.
fn activate(home: &Home, options: &[&str]) -> Running {
    let socket = home.path("run/2048/daemon.sock");
    let mut command = home.program("systemd-socket-activate");
    let manager =
        Running::start(command.arg("-l").arg(&socket).args(options).args([binary(), "daemon", "run"]));
    eventually("the socket listens", || {
        fs::read_to_string("/proc/net/unix")
            .unwrap()
            .lines()
            .any(|line| line.ends_with(socket.to_str().unwrap()) && line.contains(" 00010000 "))
    });
    manager
}

#[test]
fn an_activated_daemon_reports_ready_is_the_only_one_and_leaves_the_socket() {
    require_tools(&["systemd-socket-activate"]);
    let home = Home::new();
    let name = home.path("notify").to_str().unwrap().to_owned();
    let notices = UnixDatagram::bind_addr(&SocketAddr::from_abstract_name(&name).unwrap()).unwrap();
    notices.set_read_timeout(Some(DEADLINE)).unwrap();
    let manager = activate(&home, &["-E", &format!("NOTIFY_SOCKET=@{name}")]);
    home.run(&["daemon", "status"]).exits(1);

    let moved = home.json(&["move", "ldru"]);
    let mut notice = [0; 7];
    notices.recv(&mut notice).unwrap();
    assert_eq!((&notice, home.daemon()), (b"READY=1", manager.pid()));
    home.ok(&["daemon", "stop"]);
    manager.end().exits(0);
    assert!(home.path("run/2048/daemon.sock").exists());
    assert!(home.json(&["move", "ldru"])["moves"].as_u64().unwrap() > moved["moves"].as_u64().unwrap());
}

#[test]
fn a_daemon_that_started_by_itself_gives_way_to_the_activated_one() {
    require_tools(&["systemd-socket-activate"]);
    let home = Home::new();
    home.shell("unset XDG_RUNTIME_DIR; 2048 new --name early").exits(0);
    let manager = activate(&home, &[]);
    let mut wire = twenty48_test_support::Wire::connect(&home.path("run/2048/daemon.sock"));
    assert_eq!(wire.call("show", serde_json::json!({}))["name"], "early");
    assert_eq!(home.daemon(), manager.pid());
}

#[test]
fn a_silent_socket_of_a_manager_gets_a_hint_about_our_daemon_and_not_about_the_manager() {
    let home = Home::new();
    home.shell("mkdir -m 700 run/2048").exits(0);
    // This process is the manager.
    let socket = UnixListener::bind(home.path("run/2048/daemon.sock")).unwrap();
    assert!(!home.run(&["show"]).fails(1, "systemctl --user status 2048.service").err.contains("kill"));

    let mut daemon = home.program("sh");
    daemon.args(["-c", "LISTEN_PID=$$ LISTEN_FDS=1 exec 2048 daemon run 3<&0"]).stdin(OwnedFd::from(socket));
    let mut daemon = daemon.spawn().unwrap();
    home.ok(&["show"]);
    let pid = home.daemon();
    kill(pid, Signal::SIGSTOP).unwrap();
    let run = home.run(&["show"]);
    daemon.kill().and(daemon.wait()).unwrap();
    run.fails(1, &format!("kill -CONT {pid}"));
}

#[test]
fn when_systemd_gives_up_the_command_starts_a_daemon_and_says_that_the_service_has_failed() {
    let home = Home::new();
    let hint = "systemctl --user status 2048.service";
    home.stand_in("systemctl", "test $2 = is-failed");
    assert_eq!(home.run(&["show"]).exits(0).err, "", "no unit is enabled");
    home.shell("mkdir -p ~/.config/systemd/user/sockets.target.wants && touch ~/.config/systemd/user/sockets.target.wants/2048.socket").exits(0);
    for command in [&["show"][..], &["daemon", "start"]] {
        home.ok(&["daemon", "stop"]);
        assert!(home.run(command).exits(0).err.contains(hint), "{command:?}");
    }
    home.ok(&["daemon", "stop"]);
    Pty::open(&home, &[]).sees("systemd cannot start the daemon");
}

#[test]
fn daemon_start_sets_the_log_level_of_a_daemon_that_does_not_have_our_variables() {
    require_tools(&["systemd-socket-activate"]);
    let home = Home::new();
    let _manager = activate(&home, &[]);
    let log = || home.shell("cat home/.local/state/2048/daemon.log").out;
    home.ok(&["list"]);
    home.shell("TWENTY48_LOG=debug 2048 daemon start && 2048 scores").exits(0);
    eventually("the request is logged", || log().contains("scores"));
    assert!(!log().contains("list "), "{}", log());
    home.shell("TWENTY48_LOG=debg 2048 daemon start").fails(2, "did you mean 'debug'?");
}

#[test]
fn uninstall_disables_the_units_of_make_install() {
    let home = Home::new();
    home.write("enabled", "");
    home.stand_in("systemctl", "case $2 in is-enabled) test -e enabled ;; disable) rm enabled ;; esac");
    assert!(home.ok(&["daemon", "uninstall"]).starts_with("Disabled") && !home.path("enabled").exists());
    home.stand_in("systemctl", "");
    let run = home.run(&["daemon", "uninstall"]);
    assert!(run.err.contains("systemctl --user mask --now 2048.socket") && !run.out.contains("Disabled"));
}

#[test]
fn a_path_that_begins_with_a_dot_is_completed_once_the_dot_is_typed() {
    let home = Home::new();
    home.shell("mkdir -p .local/share home/.local a/.b; touch .hidden").exits(0);
    let offered = |verb, start| home.ok(&["completions", "bash", "--", "2048", verb, start]);
    for verb in ["import", "replay"] {
        for (start, path) in [
            (".", ".local/"),
            (".l", ".local/"),
            (".local/", ".local/share/"),
            ("~/.", "~/.local/"),
            ("a/.", "a/.b/"),
            ("./.h", "./.hidden"),
        ] {
            assert!(
                offered(verb, start).lines().any(|line| line == path),
                "{verb} {start}: {}",
                offered(verb, start)
            );
        }
        assert!(offered(verb, "").contains("a/") && !offered(verb, "").contains(".local"));
    }
}

#[test]
fn sockets_that_were_passed_to_another_process_are_ignored() {
    Home::new().shell("LISTEN_FDS=1 LISTEN_PID=1 2048 show").exits(0);
    Home::new().shell("LISTEN_FDS=1 2048 show").exits(0);
}

fn verify(home: &Home, folder: &str) {
    let run =
        home.shell(&format!("systemd-analyze --user verify --man=no --recursive-errors=no {folder}/2048.*"));
    assert_eq!(run.exits(0).err, "");
}

#[test]
fn install_writes_valid_units_for_an_awkward_path_and_uninstall_removes_them() {
    let mut home = Home::new();
    home.install_binary("my games/100%n/2048");
    home.stand_in("systemctl", "echo \"$@\" >> \"$HOME/calls\"");
    let self_started = home.json(&["daemon", "start"]);
    home.ok(&["daemon", "install"]);
    home.run(&["daemon", "status"]).exits(1);

    let units = home.path("home/.config/systemd/user");
    let read = |name: &str| fs::read_to_string(units.join(name)).unwrap();
    let root = home.path("").display().to_string();
    assert!(
        read("2048.service").contains(&format!("\nExecStart=\"{root}my games/100%%n/2048\" daemon run\n"))
    );
    assert!(
        read("2048.service").contains(&format!("\nEnvironment=\"XDG_DATA_HOME={root}home/.local/share\"\n"))
    );
    assert!(
        read("2048.socket")
            .contains(&format!("\nListenStream={}\n", self_started["socket"].as_str().unwrap()))
    );
    let calls = read("../../../calls");
    assert!(calls.contains(&format!("--user enable --force {}/2048.socket\n", units.display())), "{calls}");
    assert!(calls.contains("--user start 2048.socket\n"));
    require_tools(&["systemd-analyze"]);
    verify(&home, "home/.config/systemd/user");

    home.ok(&["daemon", "uninstall"]);
    assert!(read("../../../calls").contains("--user disable --now 2048.socket 2048.service"));
    assert_eq!(fs::read_dir(&units).unwrap().count(), 0);
}

#[test]
fn without_a_user_manager_install_says_that_none_is_needed() {
    let home = Home::new();
    home.stand_in("systemctl", "echo 'Failed to connect to bus' >&2; exit 1");
    assert!(
        home.run(&["daemon", "install"]).fails(1, "no systemd user manager").err.contains("starts by itself")
    );
    assert!(!home.path("home/.config").exists());
}

#[test]
fn make_install_lays_out_a_working_prefix() {
    require_tools(&["make", "systemd-analyze"]);
    let home = Home::new();
    let mut make = home.program("make");
    let variables = [format!("BINARY={}", binary()), format!("PREFIX={}", home.path("prefix").display())];
    Run::of(make.arg("-C").arg(repository()).arg("install").args(&variables)).exits(0);
    verify(&home, "prefix/share/systemd/user");
    let shared = [
        "man/man6/2048.6",
        "bash-completion/completions/2048",
        "zsh/site-functions/_2048",
        "fish/vendor_completions.d/2048.fish",
    ];
    assert!(
        shared.iter().all(|file| fs::metadata(home.path("prefix/share").join(file)).unwrap().len() > 100)
    );
    home.shell("prefix/bin/2048 move ldru").exits(0);
    Run::of(home.program("make").arg("-C").arg(repository()).arg("uninstall").args(&variables)).exits(0);
    assert_eq!(home.shell("find prefix -type f").out, "");
}

#[test]
fn make_install_into_the_home_puts_the_units_where_systemd_looks() {
    require_tools(&["make", "systemd-analyze", "zsh"]);
    let home = Home::new();
    let arguments = ["install", "PREFIX=~/.local", &format!("BINARY={}", binary())];
    let printed = Run::of(home.program("make").arg("-C").arg(repository()).args(arguments)).exits(0).out;
    home.write("zshrc", printed.lines().find(|line| line.starts_with("  fpath=")).unwrap());
    assert_eq!(
        home.shell("zsh -fc '. ./zshrc; autoload -U compinit; compinit -u -D; echo $_comps[2048]'").out,
        "_2048\n"
    );
    let searched = home.shell("systemd-analyze --user unit-paths").exits(0).out;
    let unit = searched.lines().find_map(|folder| fs::read_to_string(format!("{folder}/2048.service")).ok());
    assert!(
        unit.unwrap().contains(&format!("ExecStart=\"{}\"", home.path("home/.local/bin/2048").display()))
    );
}

#[test]
fn the_manual_page_renders_without_warnings_and_has_every_command() {
    require_tools(&["man"]);
    let home = Home::new();
    let run = home.shell("2048 man > page && man --warnings -l page").exits(0);
    assert_eq!(run.err, "");
    for words in ["2048 daemon install", "--safe-cells", "2048 simulate", "EXIT CODES", "highscores.txt"] {
        assert!(run.out.contains(words), "{words}");
    }
}

#[test]
fn each_shell_completes_moves_and_awkward_game_names() {
    let shells: [(&[&str], &str); 3] = [
        (&["bash", "--norc"], "eval \"$(2048 completions bash)\""),
        (&["zsh", "-f"], "autoload -U compinit; compinit -u -D; eval \"$(2048 completions zsh)\""),
        (&["fish", "--no-config"], "2048 completions fish | source"),
    ];
    for (shell, setup) in shells {
        require_tools(&shell[..1]);
        let home = Home::new();
        home.ok(&["new", "--seed", "7", "--name", "my $(game) *"]);
        home.ok(&["new"]);
        let mut pty = Pty::run(&home, shell, 120, 40);
        pty.send(&format!("{setup}; echo set' 'up\n")).sees("set up");
        pty.send("2048 resu\tmy\t\n").sees("my $(game) * score 0");
        pty.send("2048 move lef\t\n").sees("my $(game) * score 4");

        home.shell("2048 new --name lunch && 2048 new --name 'at:noon' && mkdir 'my dir' home/exports")
            .exits(0);
        home.shell("2048 export 1 | tee 'my dir/game.txt' > 'home/exports/one two.txt'").exits(0);
        pty.send("2048 import ~/ex\to\t\n").sees("classic-5 score 4");
        pty.send("2048 show --game=lu\t\n").sees("lunch score 0");
        pty.send("2048 delete --yes at:n\t\n").sees("Deleted at:noon");
        pty.send("2048 replay my\\ dir/ga\t\n").sees("move 0/1");
    }
}

#[test]
fn setup_says_how_to_get_rust_and_installs_what_else_is_missing() {
    let home = Home::new();
    let setup = || Run::of(home.program(repository().join("scripts/setup")).env("PATH", home.path("bin")));
    assert!(setup().exits(1).err.contains("sh.rustup.rs"));

    home.stand_in("cargo", "");
    home.stand_in("id", "echo 1000");
    assert!(setup().exits(1).err.contains("cannot install them here"));
    home.stand_in("dnf", "");
    home.stand_in("sudo", "echo \"$@\"");
    let run = setup().exits(0);
    assert!(run.err.contains("installs them now: gcc pkgconf-pkg-config ncurses-devel"));
    assert_eq!(run.out, "dnf install -y gcc pkgconf-pkg-config ncurses-devel\n");

    home.stand_in("cc", "");
    home.stand_in("pkg-config", "");
    assert_eq!(setup().exits(0).err, "");
}

#[test]
fn setup_on_macos_takes_ncurses_from_homebrew_and_without_sudo() {
    let home = Home::new();
    let setup = || Run::of(home.program(repository().join("scripts/setup")).env("PATH", home.path("bin")));
    for (name, script) in
        [("cargo", ""), ("cc", ""), ("id", "echo 501"), ("uname", "echo Darwin"), ("sudo", "exit 1")]
    {
        home.stand_in(name, script);
    }
    assert!(setup().exits(1).err.contains("https://brew.sh"));
    home.stand_in("brew", "if [ $1 = --prefix ]; then echo /opt/homebrew; else echo brew \"$@\"; fi");
    assert_eq!(setup().exits(0).out, "brew install pkgconf ncurses\n");
    home.stand_in("pkg-config", "[ ${PKG_CONFIG_PATH%%:*} = /opt/homebrew/opt/ncurses/lib/pkgconfig ]");
    assert_eq!(setup().exits(0).err, "");
}
