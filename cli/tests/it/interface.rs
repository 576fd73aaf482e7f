//! Every command, flag, socket method, parameter and result field that the tables of the docs name is there.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use twenty48_test_support::{Home, Wire};

use crate::docs::page;
use crate::practice::make_mistake;

/// The cells of each row, from all tables whose heading begins like this.
fn table_rows(page_name: &str, heading: &str) -> Vec<Vec<String>> {
    let cells = |line: &str| line.split(" |").map(|cell| cell.replace("\\|", "|")).collect();
    let text = page(page_name);
    let tables = text.split("\n\n").filter(|block| block.starts_with(&format!("| {heading} |")));
    let rows: Vec<_> = tables.flat_map(|table| table.lines().skip(2).map(cells)).collect();
    assert!(!rows.is_empty(), "{page_name} has no table '{heading}'");
    rows
}

/// The pieces of a cell that stand in backticks.
fn code_spans(cell: &str) -> Vec<&str> {
    cell.split('`').skip(1).step_by(2).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-')
        .filter(|word| !word.is_empty())
}

/// The command's help must have each flag and each literal value of `usage`. Capitals are placeholders.
#[track_caller]
fn assert_takes(home: &Home, command: &[&str], usage: &str) {
    let help = home.ok(&[command, &["--help"]].concat());
    for word in words(usage).filter(|word| !word.contains(char::is_uppercase)) {
        assert!(words(&help).any(|other| other == word), "{command:?} lacks {word}:\n{help}");
    }
}

#[test]
fn every_documented_command_takes_its_documented_flags() {
    let home = Home::new();
    let is_command_word = |word: &&str| word.bytes().all(|byte| byte.is_ascii_lowercase());
    for row in table_rows("commands.md", "Command") {
        for usage in code_spans(&row[0]) {
            let command: Vec<_> = usage.split(' ').take_while(is_command_word).collect();
            assert_takes(&home, &command, usage);
        }
    }
    let option_tables = [
        ("commands.md", "Option", "show"),
        ("commands.md", "Option of `new`", "new"),
        ("commands.md", "Filter", "list"),
        ("commands.md", "Filter", "delete"),
        ("bots.md", "Option", "simulate"),
    ];
    for (page_name, heading, command) in option_tables {
        for row in table_rows(page_name, heading) {
            assert_takes(&home, &[command], &code_spans(&row[0]).join(" "));
        }
    }
}

/// A connection that records which parameters each method has accepted, and which fields it has returned.
struct Recorder {
    wire: Wire,
    parameters: BTreeSet<(String, String)>,
    fields: BTreeSet<(String, String)>,
    methods: BTreeSet<String>,
}

impl Recorder {
    #[track_caller]
    fn call(&mut self, method: &str, params: Value) -> Value {
        let result = self.wire.call(method, params.clone());
        let keys = |object: &Value| -> Vec<_> {
            object.as_object().unwrap().keys().map(|key| (method.to_owned(), key.clone())).collect()
        };
        self.parameters.extend(keys(&params));
        self.fields.extend(keys(&result));
        self.methods.insert(method.into());
        result
    }
}

fn call_every_method(home: &Home, client: &mut Recorder) {
    let mut call = |method: &str, params: Value| client.call(method, params);
    call("hello", json!({"progress": true, "urgent": true}));

    make_mistake(home, 0, &[]);
    let exercise = call("practice", json!({"progress": true}))["due"][0].take();
    call("practice_answer", json!({"exercise": exercise, "move": exercise["better"]}));
    call("practice_answer", json!({"exercise": exercise, "move": "down", "time_zone": "UTC"}));
    call("practice", json!({"time_zone": "UTC"}));
    call("learn", json!({"name": "merging", "tried": true, "succeeded": true}));

    let board = json!([[2, 2], [0, 0]]);
    call("new", json!({"kind": "thermal", "goal": 64, "one_merge": true, "board": board, "heat": "1 0/0 0"}));
    let snake =
        call("new", json!({"kind": "snake", "speed": 2, "background": true, "unranked": true}))["id"].take();
    // A move is queued only while Snake runs, which it does for a front end.
    call("subscribe", json!({"game": snake, "attach": true}));
    call("resume", json!({"game": snake, "background": true, "countdown": true}));
    call("move", json!({"game": snake, "moves": ["up"]}));
    call("pause", json!({"game": snake, "unfocused": true}));
    call("unsubscribe", json!({}));
    call(
        "new",
        json!({"kind": "cold", "safe_cells": [3], "vs": "computer", "simple": true, "player": "BOT"}),
    );
    call("daily", json!({"date": "2026-03-09", "time_zone": "UTC"}));
    call("daily_history", json!({"progress": true}));
    let other_export = call("export", json!({}))["text"].as_str().unwrap().to_owned();

    let game = call("new", json!({"name": "lunch", "seed": 7, "size": "4x4"}))["id"].take();
    let rev = call("show", json!({"game": game, "existing": true}))["rev"].take();
    let rev = call("move", json!({"game": game, "moves": ["ldr"], "if_rev": rev}))["rev"].take();
    let rev = call("undo", json!({"game": game, "count": 1, "if_rev": rev}))["rev"].take();
    call("redo", json!({"game": game, "count": 1, "if_rev": rev}));
    call("hint", json!({"game": game, "depth": 1, "chance": true, "progress": true}));
    call("hint", json!({"board": board, "heat": "1 0/0 0", "one_merge": true}));
    call("auto", json!({"game": game, "moves": 1, "depth": 1, "delay_ms": 0, "progress": true}));
    let step = call("auto_start", json!({"game": game}))["legal"][0].take();
    call("auto_move", json!({"move": step}));
    for method in ["interrupt", "pause", "select", "export_vrs"] {
        call(method, json!({"game": game}));
    }
    call("rename", json!({"game": game, "name": "dinner"}));
    call("finish", json!({"game": game, "player": "ANN"}));
    call("review", json!({"game": game, "ended": true, "depth": 1, "progress": true}));

    call("log", json!({"level": "info"}));
    call("list", json!({"all": true, "progress": true}));
    call("scores", json!({"game": game, "all": true, "with_games": true}));
    call("scores", json!({"table": "4x4"}));
    call("records", json!({"game": game, "without": game, "progress": true}));
    call("records", json!({"table": "4x4"}));
    call("stats", json!({"player": "BOT", "time_zone": "UTC", "progress": true}));

    let export = call("export", json!({"game": game}))["text"].as_str().unwrap().to_owned();
    call("review_export", json!({"text": export, "depth": 1, "progress": true}));
    call("race", json!({"rival": game}));
    call("race", json!({"text": export}));
    call("import", json!({"text": export, "name": "copy", "branch": 1, "progress": true}));
    call("import_part", json!({"text": export}));
    call("import", json!({"text": other_export}));
    let backup = Home::new();
    backup.shell("2048 new && 2048 daemon stop").exits(0);
    call("import_folder", json!({"folder": backup.data("")}));

    call("restart", json!({"game": "copy", "same_seed": true}));
    call("delete", json!({"game": game, "yes": true}));
    call("list_deleted", json!({}));
    call("restore", json!({"game": game}));
    call("delete_many", json!({"games": [game], "yes": true, "scores": true, "purge": false}));
    call("purge", json!({"game": game, "yes": true, "deleted": true}));
    call("shutdown", json!({"reason": "stop"}));
}

/// Words in the column "Result" that are not fields of that method's result.
const OTHER_WORDS: [(&str, &[&str]); 9] = [
    ("purge", &["deleted"]),
    ("restore", &["game"]),
    ("scores", &["with_games"]),
    ("auto_start", &["auto_move"]),
    ("interrupt", &["auto"]),
    ("review_export", &["id", "name"]),
    ("import_part", &["import"]),
    ("import", &["branch"]),
    ("subscribe", &["state", "null"]),
];

#[test]
fn every_documented_method_takes_its_parameters_and_returns_its_fields() {
    let home = Home::new();
    let mut client =
        Recorder { wire: home.wire(), parameters: [].into(), fields: [].into(), methods: [].into() };
    call_every_method(&home, &mut client);

    let is_name = |span: &&str| span.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    for row in table_rows("protocol.md", "Method | Parameters | Result") {
        for method in code_spans(&row[0]) {
            assert!(client.methods.contains(method), "no call above is of {method}");
            // The parameters of `race` are explained with the method `import`.
            for parameter in code_spans(&row[1]).into_iter().filter(|&word| word != "import") {
                let is_sent = client.parameters.contains(&(method.into(), parameter.into()));
                assert!(is_sent, "no call of {method} above has {parameter}");
            }
            let mut fields: Vec<_> = code_spans(&row[2]).into_iter().filter(is_name).collect();
            fields.retain(|field| {
                !OTHER_WORDS.iter().any(|(of, words)| *of == method && words.contains(field))
            });
            if row[2].trim_start().starts_with("State") {
                fields.extend(["id", "name", "kind", "status", "rev", "score", "moves", "legal"]);
            }
            for field in fields {
                assert!(
                    client.fields.contains(&(method.into(), field.into())),
                    "{method} returns no {field}"
                );
            }
        }
    }
}
