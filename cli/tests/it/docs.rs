//! The examples of the manual. The `console` blocks of one page run in one shell, in order.

use std::fs;

use twenty48_test_support::{Home, Run, repository, require_tools};

const NEXT_COMMAND: &str = "=== next command ===\n";

/// Each command, with the output that the page shows for it.
fn examples(page: &str) -> Vec<(String, String)> {
    let mut examples: Vec<(String, String)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|&line| line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => examples.push((command.into(), String::new())),
                None => examples.last_mut().unwrap().1 += &format!("{line}\n"),
            }
        }
    }
    examples
}

/// `...` stands for any text.
fn fits(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("...") else { return pattern == text };
    text.strip_prefix(start)
        .is_some_and(|text| text.char_indices().any(|(skipped, _)| fits(rest, &text[skipped..])))
}

pub(crate) fn page(name: &str) -> String {
    fs::read_to_string(repository().join("docs").join(name)).unwrap()
}

fn holds(name: &str, tools: &[&str]) {
    require_tools(tools);
    let home = Home::new();
    home.stand_in(
        "ssh",
        "shift; [ \"$1\" = -- ] && shift; cd; unset XDG_RUNTIME_DIR; SHELL=/bin/sh exec sh -c \"$*\"",
    );
    let examples = examples(&page(name));
    let script: String =
        examples.iter().map(|(command, _)| format!("{command}\nprintf '{NEXT_COMMAND}'\n")).collect();
    let run =
        Run::of(home.program("sh").args(["-c", &format!("exec 2>&1\n{script}")]).current_dir(repository()));
    let outputs: Vec<_> = run.out.split_terminator(NEXT_COMMAND).collect();
    assert!(!examples.is_empty() && outputs.len() == examples.len(), "{run:?}");
    for ((command, expected), output) in examples.iter().zip(outputs) {
        assert!(fits(expected, output), "{name}: $ {command}\nshows:\n{expected}but prints:\n{output}");
    }
}

#[test]
fn commands() {
    holds("commands.md", &[]);
}

#[test]
fn scripting() {
    holds("scripting.md", &["jq"]);
}

#[test]
fn bots() {
    holds("bots.md", &["jq", "parallel", "python3"]);
    let code = fs::read_to_string(repository().join("examples/corner.py")).unwrap();
    assert!(page("bots.md").contains(&code));
}

#[test]
fn coach() {
    holds("coach.md", &[]);
}

#[test]
fn competing() {
    holds("competing.md", &[]);
}

#[test]
fn learning() {
    holds("learning.md", &[]);
}

#[test]
fn protocol() {
    holds("protocol.md", &["jq", "socat", "python3"]);
}

#[test]
fn files() {
    holds("files.md", &[]);
}

#[test]
fn the_example_config_is_taken_without_a_warning() {
    let home = Home::new();
    home.configure(page("configuration.md").split("```toml\n").nth(1).unwrap().split("```").next().unwrap());
    assert_eq!(home.run(&["show"]).exits(0).err, "");
}

#[test]
fn the_manual_has_every_command_and_option() {
    let (home, manual) = (Home::new(), page("commands.md") + &page("bots.md"));
    let help = home.ok(&["--help"]);
    let groups = help.split("\nOptions for every command:").next().unwrap();
    let commands: Vec<_> =
        groups.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(groups.contains("\nGet better:\n  hint ") && commands.len() > 30, "{help}");
    for command in commands.into_iter().filter(|&command| !["", "help"].contains(&command)) {
        assert!(manual.contains(&format!("`{command}")), "{command}");
        let help = home.ok(&[command, "--help"]);
        for option in help
            .lines()
            .filter_map(|line| line.split_whitespace().take(2).find(|word| word.starts_with("--")))
        {
            assert!(manual.contains(option), "{command} {option}");
        }
    }
}
