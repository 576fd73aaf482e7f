//! What is promised to survive a power cut is synced. These tests read the daemon's system calls.

use twenty48_test_support::{Home, Run, eventually, require_tools};

const TRACED: &str = "trace=fsync,fdatasync,rename,pwrite64,sendto,write";

/// The syncs, renames and appends, such as `sync games/1.jsonl`, and `answer` for each answer. Paths start in `root`.
fn steps(home: &Home, root: &str) -> Vec<String> {
    let root = home.path(root).display().to_string();
    let step = |line: &str| {
        let (call, arguments) = line.split_once(' ')?.1.trim_start().split_once('(')?;
        let path = || Some(arguments.rsplit_once(&root)?.1.split(['>', '"']).next()?.trim_start_matches('/'));
        match call {
            "fsync" | "fdatasync" => Some(format!("sync {}", path()?)),
            "rename" => Some(format!("rename to {}", path()?)),
            "pwrite64" => Some(format!("append {}", path()?)),
            _ => arguments.contains(r#"\"result"#).then(|| "answer".into()),
        }
    };
    std::fs::read_to_string(home.path("trace")).unwrap().lines().filter_map(step).collect()
}

#[test]
fn new_games_endings_scores_and_deletions_are_synced_before_the_answer_and_moves_after_it() {
    let home = Home::new();
    let _strace = home.traced_daemon(&["-e", TRACED]);
    let mut wire = home.wire();
    let steps = || steps(&home, "home/.local/share/2048");
    let mut expect = |method: &str, params, expected: &[&str]| {
        wire.call(method, params);
        eventually(&format!("{method} makes the steps {expected:?}"), || {
            let steps = steps();
            let this_request = steps.rsplit(|step| step == "answer").take(2).collect::<Vec<_>>();
            let mut made = this_request[1]
                .iter()
                .map(String::as_str)
                .chain(["answer"])
                .chain(this_request[0].iter().map(String::as_str));
            expected.iter().all(|step| made.any(|other| other == *step))
        });
    };
    let journal = ["sync ", "sync games/.1.jsonl.new", "sync pending", "rename to games/1.jsonl"];
    let state = ["sync .state.json.new", "rename to state.json", "sync ", "sync games", "answer"];
    expect("new", serde_json::json!({"seed": 7}), &[&journal[..], &state].concat());
    expect(
        "move",
        serde_json::json!({"moves": ["left"]}),
        &["append games/1.jsonl", "answer", "sync games/1.jsonl"],
    );
    let ending = ["sync pending", "append games/1.jsonl", "sync games/1.jsonl"];
    let score = ["sync .highscores.txt.new", "rename to highscores.txt", "sync ", "answer"];
    expect("finish", serde_json::json!({}), &[&ending[..], &score].concat());
    expect("delete", serde_json::json!({"game": 1}), &["sync games", "sync trash", "answer"]);
    expect(
        "restore",
        serde_json::json!({}),
        &["rename to games/1.jsonl", "sync games", "sync trash", "answer"],
    );
    home.ok(&["daemon", "stop"]);
}

#[test]
fn a_new_data_folder_is_synced_into_its_parents() {
    require_tools(&["strace"]);
    let home = Home::new();
    Run::of(
        home.program("strace")
            .args(["-f", "-b", "execve", "-y", "-o", "trace", "-e", TRACED, "2048", "show"]),
    )
    .exits(0);
    let steps = steps(&home, "home");
    assert!(
        ["sync ", "sync .local", "sync .local/share"].iter().all(|step| steps.contains(&(*step).into())),
        "{steps:?}"
    );
}
