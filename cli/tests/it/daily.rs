//! The daily game: its name, its history, sharing it, and the streak.

use serde_json::json;
use twenty48_shared::DailyDate;
use twenty48_shared::games::{Kind, Options, Setup, Timeline};
use twenty48_test_support::{Home, Pty, eventually};

const HOUR_MS: u64 = 3_600_000;

#[test]
fn a_second_daily_returns_to_the_first() {
    // Midnight may pass during the test, and then it is run again.
    eventually("a run within one day", || {
        let home = Home::new();
        let today = || home.shell("date -u +%Y%m%d").out.trim().parse::<u64>().unwrap();
        let (date, first) = (today(), home.json(&["daily"]));
        let moved = home.json(&["move", "ldru"]);
        home.shell("2048 new && 2048 daemon stop").exits(0);
        let (second, streak) = (home.json(&["daily"]), home.json(&["stats"])["streak"].take());
        if today() == date {
            assert_eq!(
                [&first["seed"], &second["id"], &second["board"], &streak],
                [&json!(date), &first["id"], &moved["board"], &json!(1)]
            );
            assert_eq!(home.state()["id"], first["id"]);
        }
        today() == date
    });
}

/// Stores the game of a day, which was played so many hours after it began.
pub(crate) fn store(home: &Home, id: u64, date: &str, hours: u64) {
    let date: DailyDate = date.parse().unwrap();
    let mut game = Timeline::new(Setup::new(Kind::Classic, &Options::default(), date.seed()).unwrap());
    for _ in 0..30 {
        game.play(game.now().legal()[0]);
    }
    home.store_game(id, &game, "daily", date.start_ms() + hours * HOUR_MS, 2500);
}

#[test]
fn the_streak_goes_by_the_days_of_the_client_too_and_not_by_catching_up() {
    let home = Home::new();
    // At UTC-8 these are 15:00 on the 7th, and 17:00 on the 8th.
    store(&home, 1, "2025-01-07", 23);
    store(&home, 2, "2025-01-09", 1);
    home.shell("2048 daily --date 2025-01-08 && 2048 move ldru").exits(0);
    for (zone, days) in [("UTC", 1), ("PST8", 2), ("<+0530>-5:30", 2), ("<-0030>0:30", 1)] {
        assert_eq!(
            home.shell(&format!("TZ='{zone}' 2048 stats --json")).exits(0).json()["best_streak"],
            days,
            "{zone}"
        );
    }
    assert_eq!(home.wire().refused("stats", json!({"time_zone": "../../etc/passwd"})), "bad_value");
}

#[test]
fn an_earlier_day_is_played_listed_and_shared() {
    let home = Home::new();
    home.run(&["daily", "--share", "--date", "2025-01-07"])
        .fails(1, "you have not played the daily game of 2025-01-07");
    store(&home, 1, "2025-01-07", 12);
    let game = home.json(&["daily", "--date", "2025-01-07"]);
    assert_eq!(
        [&game["id"], &game["name"], &game["daily"]],
        [&json!(1), &json!("classic-1"), &json!("2025-01-07")]
    );
    let lines = format!(
        "2048 Daily 2025-01-07\nScore {}, top tile {}\n30 moves in 1:15, ",
        game["score"], game["top_tile"]
    );
    assert_eq!(
        home.ok(&["daily", "--share", "--date", "20250107"]),
        lines.clone() + "not assisted, unfinished\n"
    );
    home.shell("2048 hint && 2048 finish").exits(0);
    assert_eq!(home.ok(&["daily", "--share", "--date", "2025-01-07"]), lines + "assisted\n");
    for command in [&["show"][..], &["list", "--all"], &["review"]] {
        assert!(home.ok(command).contains("Daily 2025-01-07"), "{command:?}");
    }

    assert_eq!(home.json(&["daily", "--date", "2024-02-29"])["seed"], 20240229);
    let history = home.json(&["daily", "--history"]);
    let facts =
        |day: usize| ["date", "assisted", "on_time"].map(|field| history[day][field].to_string()).join(" ");
    assert_eq!([facts(0), facts(1)], ["\"2025-01-07\" true true", "\"2024-02-29\" false false"]);
    home.run(&["daily", "--date", "9000-01-01"]).fails(2, "has not begun yet");
    for date in ["2025-02-29", "yesterday", "07/01/2025", "2025-01-07T23:00", "-000001-01-01", ""] {
        home.run(&["daily", &format!("--date={date}")]).fails(2, "is no date of a daily game");
    }
}

#[test]
fn the_next_daily_is_announced_in_local_time() {
    let home = Home::new();
    for (zone, time) in [("UTC", "00:00"), ("PST8", "16:00"), ("<+0530>-5:30", "05:30")] {
        let text = home.shell(&format!("TZ='{zone}' 2048 daily")).exits(0).out;
        assert!(
            text.contains("The next daily game begins to") && text.ends_with(&format!(" at {time}.\n")),
            "{text}"
        );
    }
}

#[test]
fn a_second_try_has_the_same_tiles_and_does_not_replace_the_first() {
    let home = Home::new();
    let first = home.json(&["daily", "--date", "2025-01-07"]);
    home.ok(&["move", "ldru"]);
    let second = home.json(&["restart", "--same-seed"]);
    assert_eq!([&second["board"], &second["daily"]], [&first["board"], &first["daily"]]);
    home.play_out();
    assert_eq!(home.read("highscores.txt").lines().count(), 1);
    assert_eq!(home.json(&["daily", "--date", "2025-01-07"])["id"], first["id"]);
    let other = home.run(&["restart"]).exits(0);
    assert!(other.err.contains("2048 restart 1 --same-seed") && !other.out.contains("Daily"), "{other:?}");
}

#[test]
fn every_time_zone_that_date_knows_is_ours_too_and_an_unknown_one_gets_a_warning() {
    let mut home = Home::new();
    home.set_clock("2027-07-12T10:00Z");
    home.shell("2048 daemon start && mkdir zones && cp /usr/share/zoneinfo/Europe/Berlin zones/Home")
        .exits(0);
    for variables in
        ["TZ=posix/Europe/Berlin", "TZ=:right/Europe/Berlin", "TZ=CET-1CEST", "TZDIR=$PWD/zones TZ=Home"]
    {
        let run =
            home.shell(&format!("export {variables}; 2048 daily && 2048 stats && 2048 practice")).exits(0);
        assert!(
            (run.out + &run.err).contains("tomorrow at 02:00") && !run.err.contains("warning"),
            "{variables}"
        );
    }
    assert!(
        home.shell("TZ=Europe/Berln 2048 stats").exits(0).err.contains("unknown time zone 'Europe/Berln'")
    );
    Pty::run(&home, &["env", "TZ=Europe/Berln", "2048", "new", "--attach"], 120, 30)
        .sees("unknown time zone");
    home.shell("2048 daemon stop && TZDIR=$PWD/zones TZ=Home 2048 stats && TZ=Europe/Paris 2048 stats")
        .exits(0);
}
