//! Text files of formats 1 and 2 become UTF-8, once.

use std::fs;

use serde_json::{Value, json};

use twenty48_test_support::Home;

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

fn players(home: &Home) -> Value {
    let run = home.run(&["scores", "4x4", "--all", "--json"]).exits(0);
    assert_eq!(run.err, "");
    run.json().as_array().unwrap().iter().map(|line| line["player"].clone()).collect()
}

#[test]
fn each_name_that_was_ranked_stays_the_same_in_our_folder_and_in_an_imported_one_and_the_original_is_kept() {
    let files: [(Vec<u8>, &str); 6] = [
        (b"Lo\xefc 500\n".into(), "Loïc 500\n"),
        (
            b"Zo\xeb 500\r\n\xe5\xa4\xaa\xe9\x83\x8e 400\r\nJ\xf6rg 300\r\n".into(),
            "Zoë 500\r\n太郎 400\r\nJörg 300\r\n",
        ),
        (b"\xef\xbb\xbfZo\xeb 500\nRen\xc3\xa9 4\n".into(), "Zoë 500\nRené 4\n"),
        (utf16("Zoë 500\nANN 4\n", u16::to_le_bytes), "Zoë 500\nANN 4\n"),
        (utf16("\u{feff}Zoë 500\nANN 4\n", u16::to_be_bytes), "Zoë 500\nANN 4\n"),
        // A score was added in UTF-8 to a file in Windows-1251, whose own lines were not ranked.
        (
            b"\xc0\xeb\xe5\xea\xf1\xe5\xe9 900\n\xcc\xe0\xf0\xe8\xff 800\nZo\xc3\xab 4\n".into(),
            "Алексей 900\nМария 800\nZoë 4\n",
        ),
    ];
    for (stored, converted) in files {
        let expected: Value = converted.lines().map(|line| json!(line.split(' ').next())).collect();
        let (home, importer) = (Home::new(), Home::new());
        home.write(home.data("highscores.txt"), &stored);
        importer.ok(&["import", home.data("").to_str().unwrap()]);
        assert_eq!([players(&home), players(&importer)], [expected.clone(), expected]);
        assert_eq!(home.read("highscores.txt"), converted);
        assert_eq!(fs::read(home.data("highscores.original")).unwrap(), stored);
    }
}

#[test]
fn a_recorded_name_that_does_not_look_western_stays_the_same_too() {
    let home = Home::new();
    home.shell("2048 new --seed 7 && 2048 move left && 2048 finish --player ÅÄÖ && 2048 daemon stop")
        .exits(0);
    home.write(home.data("state.json"), r#"{"format":1,"current":1,"next_id":2}"#);
    home.write(
        home.data("highscores.txt"),
        b"\xc0\xeb\xe5\xea\xf1\xe5\xe9 900\n\xcc\xe0\xf0\xe8\xff 800\n\xc5\xc4\xd6 4\n",
    );
    assert_eq!(players(&home)[2], "ÅÄÖ");
}

#[test]
fn the_config_is_converted_too() {
    let home = Home::new();
    let stored = b"# \xe5\xa4\xaa\nplayer = 'Lo\xefc'\n";
    home.write(home.config_file(), stored);
    home.shell("2048 new --seed 7 && 2048 move left && 2048 finish").exits(0);
    assert_eq!(home.read("highscores.txt"), "Loïc 4\n");
    assert_eq!(fs::read(home.config_file().with_extension("original")).unwrap(), stored);
}

#[test]
fn a_file_that_is_saved_later_is_read_by_its_content_and_left_as_it_is() {
    let home = Home::new();
    home.shell("2048 new && 2048 daemon stop").exits(0);
    let czech = b"Ji\xf8\xed Dvo\xf8\xe1k 900\nTom\xe1\x9a \xc8ern\xfd 800\n";
    home.write(home.data("highscores.txt"), czech);
    assert_eq!(players(&home), json!(["Jiří Dvořák", "Tomáš Černý"]));
    assert_eq!(fs::read(home.data("highscores.txt")).unwrap(), czech);
}

#[test]
fn a_table_that_could_not_be_converted_is_converted_before_a_score_enters_it() {
    let home = Home::new();
    home.write(home.data("highscores.txt"), b"Zo\xeb 500\n\xe5\xa4\xaa 400\n");
    // A folder in the place of the draft makes each write fail.
    fs::create_dir(home.data(".highscores.txt.new")).unwrap();
    home.shell("2048 new --seed 7 && 2048 move left && 2048 finish").exits(0);
    fs::remove_dir(home.data(".highscores.txt.new")).unwrap();
    assert_eq!(players(&home), json!(["Zoë", "太", "tester"]));
}
