//! Other people's programs as players.

mod auto;
mod faults;
mod positions;
mod simulate;

use nix::unistd::Pid;
use serde_json::Value;
use twenty48_test_support::{Home, eventually, is_gone};

/// Installs a bot that plays the first legal move. Before each answer it runs `step`, with the state in `$state`.
fn install_bot(home: &Home, name: &str, step: &str) {
    let script = format!(
        r#"while read -r state; do
            printf '%s\n' "$state" >> "states-$$"
            case $state in *'"status":"over"'*) continue ;; esac
            move=${{state#*'"legal":["'}}; move=${{move%%'"'*}}
            {step}
            echo "$move"
        done"#
    );
    home.stand_in(name, &script);
}

fn home_with_bot() -> Home {
    let home = Home::new();
    install_bot(&home, "bot", "");
    home
}

/// What each process of a bot was sent.
fn states_sent(home: &Home) -> Vec<Vec<Value>> {
    let files = home.path("").read_dir().unwrap().map(|file| file.unwrap());
    let logs = files.filter(|file| file.file_name().to_str().unwrap().starts_with("states-"));
    logs.map(|log| json_lines(&std::fs::read_to_string(log.path()).unwrap())).collect()
}

fn column(games: &Value, field: &str) -> Vec<Value> {
    games.as_array().unwrap().iter().map(|game| game[field].clone()).collect()
}

/// The processes that have written their ids to `pids`.
fn noted_processes(home: &Home) -> Vec<Pid> {
    let text = std::fs::read_to_string(home.path("pids")).unwrap_or_default();
    text.split_whitespace().map(|pid| Pid::from_raw(pid.parse().unwrap())).collect()
}

#[track_caller]
fn assert_no_bot_is_left(home: &Home) {
    assert!(!noted_processes(home).is_empty());
    eventually("every bot has ended", || noted_processes(home).into_iter().all(is_gone));
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
