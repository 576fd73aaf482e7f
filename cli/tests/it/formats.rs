//! What earlier releases have stored opens whole. The samples in `tests/formats` are never edited.

use std::fs;

use serde_json::Value;

use twenty48_test_support::{Home, Run, repository};

/// A home with a copy of a release's files, and the answers that this release gave for them.
fn restored(version: &str) -> (Home, Value) {
    let (home, samples) = (Home::new(), repository().join("cli/tests/formats").join(version));
    Run::of(home.program("cp").arg("-r").arg(&samples).arg("samples")).exits(0);
    home.shell("mkdir -p home/.local/share home/.config/2048 && cp -r samples/data home/.local/share/2048 && cp samples/config.toml home/.config/2048").exits(0);
    (home, serde_json::from_slice(&fs::read(samples.join("expected.json")).unwrap()).unwrap())
}

/// Later releases may add fields.
#[track_caller]
pub(crate) fn has_all(actual: &Value, expected: &Value, except: &[&str]) {
    for (field, value) in
        expected.as_object().unwrap().iter().filter(|(field, _)| !except.contains(&field.as_str()))
    {
        assert_eq!(&actual[field], value, "{field} of {}", expected["name"]);
    }
}

#[test]
fn format_1_games_and_highscores_open_whole_and_play_on() {
    let (home, expected) = restored("1");
    let list = home.run(&["list", "--all", "--json"]).exits(0);
    assert_eq!(list.err, "");
    for (index, summary) in expected["list"].as_array().unwrap().iter().enumerate() {
        has_all(&list.json()[index], summary, &[]);
    }
    for state in expected["games"].as_array().unwrap() {
        let run = home.run(&["show", "--json", "--game", state["name"].as_str().unwrap()]).exits(0);
        has_all(&run.json(), state, &[]);
        assert_eq!(run.err, "");
    }
    for (table, scores) in expected["scores"].as_object().unwrap() {
        assert_eq!(&home.json(&["scores", table, "--all"]), scores);
    }
    home.ok(&["redo"]);
    assert_eq!(home.json(&["new"])["id"], expected["next_id"]);
    let score = home.play_out()["score"].take();
    assert!(home.read("highscores.txt").contains(&format!("Zoë {score}\n")));
}

#[test]
fn format_1_exports_import() {
    let (home, expected) = restored("1");
    for state in expected["games"].as_array().unwrap() {
        home.ok(&["import", &format!("samples/exports/{}.txt", state["id"])]);
        home.run(&["pause"]);
        has_all(&home.state(), state, &["id", "name", "rev", "best"]);
    }
}

/// Additions to format 1: fields of the header, the trash, and config keys.
#[test]
fn the_additions_of_release_1_1_open_whole() {
    let (home, expected) = restored("1.1");
    assert_eq!(home.ok(&["restore"]), "Restored 2 games and 1 highscore line\n");
    let list = home.run(&["list", "--all", "--json"]).exits(0);
    assert_eq!(list.err, "");
    for (index, summary) in expected["list"].as_array().unwrap().iter().enumerate() {
        has_all(&list.json()[index], summary, &[]);
    }
    assert_eq!(home.json(&["scores", "4x4"]), expected["scores"]);
}

/// Format 2 is that of a game from a `.vrs` replay. The answers of practice came with it.
#[test]
fn format_2_games_exports_and_practice_open_whole() {
    let (home, expected) = restored("2");
    has_all(&home.run(&["show", "--json"]).exits(0).json(), &expected["game"], &[]);
    has_all(&home.json(&["list", "--all"])[0], &expected["summary"], &[]);
    let (answers, replay) =
        (home.read("practice.json"), fs::read(home.path("samples/exports/1.vrs")).unwrap());
    assert_eq!(
        (home.run(&["practice", "--list"]).exits(0).err, home.read("practice.json")),
        ("".into(), answers)
    );
    for export in ["1.txt", "1.vrs"] {
        home.ok(&["import", &format!("samples/exports/{export}")]);
        has_all(&home.state(), &expected["game"], &["id", "name", "status", "assisted"]);
        assert_eq!(home.command(&["export", "--as", "vrs"]).output().unwrap().stdout, replay);
    }
}

/// Move times and a name in exports, races, second tries, and the config key `show_time`.
#[test]
fn the_races_and_timed_exports_of_release_1_1_open_whole() {
    let (home, expected) = restored("1.1-races");
    let race = home.run(&["show", "--json"]).exits(0);
    has_all(&race.json(), &expected["race"], &[]);
    assert_eq!(race.err, "");
    let list = home.json(&["list", "--all"]);
    for (index, summary) in expected["list"].as_array().unwrap().iter().enumerate() {
        has_all(&list[index], summary, &[]);
    }
    let export = fs::read_to_string(home.path("samples/exports/1.txt")).unwrap();
    home.ok(&["import", "samples/exports/1.txt"]);
    assert_eq!([home.ok(&["export", "ann"]), home.ok(&["export"])], [&*export; 2]);
}

/// The first sample's daemon was killed during a restart, and its text files mix encodings. In the second,
/// format 3 has the log of a deletion that was killed.
#[test]
fn folders_that_a_kill_has_left_open_whole() {
    for version in ["2-interrupted", "3"] {
        let (home, expected) = restored(version);
        for game in expected["list"].as_array().unwrap() {
            let list = home.json(&["list", "--match", game["name"].as_str().unwrap(), "--all"]);
            has_all(&list[0], game, &[]);
        }
        assert_eq!(home.json(&["scores", "4x4", "--all"]), expected["scores"]);
        assert_eq!(home.json(&["list", "--deleted"]), Value::Array(Vec::new()));
        home.has_no_leftovers();
    }
}

/// The first sample has one reviewed game, and a daily game in the trash. Format 3 has the results
/// of deleted games. Each `expected.json` is from before the deletion.
#[test]
fn what_deleted_games_have_achieved_opens_whole_and_can_be_imported() {
    for version in ["2-trash", "3-results"] {
        let (home, expected) = restored(version);
        let importer = Home::new();
        importer.ok(&["import", home.path("samples/data").to_str().unwrap()]);
        for home in [&home, &importer] {
            assert_eq!(home.json(&["scores", "4x4", "--all"]), expected["scores"]);
            has_all(&home.json(&["stats"]), &expected["stats"], &[]);
            assert_eq!(home.json(&["stats", "--player", "BOT"])["tables"], Value::Array(Vec::new()));
            has_all(&home.json(&["daily", "--history"])[0], &expected["daily"][0], &["id"]);
            let records = home.json(&["records", "4x4"]);
            has_all(&records, &expected["records"], &["best_game", "top_tile_game", "splits"]);
            has_all(&records["splits"][0], &expected["records"]["splits"][0], &["ms_game", "moves_game"]);
        }
        assert_eq!([(); 2].map(|()| home.json(&["restore"])["id"].take()), [1, 3]);
        has_all(&home.json(&["stats"]), &expected["stats"], &[]);
        home.has_no_leftovers();
    }
}

/// Progress in lessons and practice, a review with chances, and the config's `[tiles]`.
#[test]
fn what_was_learned_opens_whole_and_can_be_imported() {
    let (home, expected) = restored("3-learned");
    let (answers, importer) = (home.read("practice.json"), Home::new());
    importer.ok(&["import", home.path("samples/data").to_str().unwrap()]);
    for home in [&home, &importer] {
        let list = home.run(&["learn", "--list", "--json"]).exits(0);
        assert_eq!(list.err, "");
        for lesson in expected["learned"].as_array().unwrap() {
            assert!(list.json().as_array().unwrap().contains(lesson), "{lesson}");
        }
        has_all(&home.json(&["list", "--all"])[0], &expected["game"], &[]);
        assert_eq!(home.json(&["review"])["mistakes"][0]["better"], "right");
        assert_eq!(home.read("practice.json"), answers);
    }
    let mut show = home.command(&["show", "--color", "always"]);
    assert!(Run::of(show.env("COLORTERM", "truecolor")).exits(0).out.contains("48;2;18;52;86"));
}
