//! `thymos arena`, run as a user runs it, in a folder that has no agents.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

fn command(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_thymos"));
    command.arg("arena").args(arguments.split_whitespace()).current_dir(folder).env("TERM", "xterm");
    command
}

/// The exit code, standard output and standard error.
fn run(folder: &TempDir, arguments: &str) -> (i32, String, String) {
    let output = command(folder, arguments).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!out.contains('\x1b') && !errors.contains('\x1b'), "a pipe gets no colour:\n{out}{errors}");
    (output.status.code().unwrap(), out, errors)
}

fn folder() -> TempDir {
    TempDir::new().unwrap()
}

#[test]
fn without_agents_it_plays_the_default_match() {
    let (code, out, errors) = run(&folder(), "--seconds 30");
    assert_eq!((code, errors.as_str()), (0, ""));
    for part in ["a match of 30 s · yard · seed 0", "first blood", "hubot", "berserker", "coward", "reactive", "fear"]
    {
        assert!(out.contains(part), "{out}");
    }
}

#[test]
fn it_plays_a_users_agent_team_and_map() {
    let folder = folder();
    fs::copy("agents/starter.agent", folder.path().join("mine.agent")).unwrap();
    fs::write(folder.path().join("duel.txt"), "S....S").unwrap();
    let (code, out, _) = run(&folder, "mine.agent+mine.agent player:0.1 --map duel.txt --seconds 10 --json");
    let json: Value = serde_json::from_str(&out).unwrap();
    let bots: Vec<_> = (0..3).map(|at| format!("{} {}", json["bots"][at]["name"], json["bots"][at]["team"])).collect();
    assert_eq!(bots, [r#""mine 1" 0"#, r#""mine 2" 0"#, r#""scripted player" 1"#]);
    assert_eq!(
        (code, &json["map"], &json["winners"][0], &json["kills"][0]["victim"]),
        (0, &"duel".into(), &0.into(), &3.into())
    );
}

#[test]
fn many_matches_end_in_a_table_that_threads_do_not_change() {
    let arguments = "player:1 player:0 --map pit --seconds 20 --matches 10 --threads";
    let [one, three] = [1, 3].map(|threads| run(&folder(), &format!("{arguments} {threads}")));
    assert_eq!(one, three);
    assert!(
        one.1.contains("10 matches") && one.1.contains("100% (72–100)") && one.1.contains("95% confidence"),
        "{}",
        one.1
    );
}

#[test]
fn the_experiment_plots_a_line_for_each_bot_and_calls_the_player_scripted() {
    let folder = folder();
    let (code, out, _) = run(&folder, "--experiment --matches 1 --seconds 2 --plot fig4.svg");
    let plot = fs::read_to_string(folder.path().join("fig4.svg")).unwrap();
    for part in ["scripted player", "emotionless", "hubot", "reactive"] {
        assert!(code == 0 && out.contains(part) && plot.contains(part), "{out}");
    }
    let (_, out, _) = run(&folder, "player --experiment --map pit --matches 4 --seconds 20 --json");
    let wins = &serde_json::from_str::<Value>(&out).unwrap()["sides"][0]["wins"];
    assert!(wins[0]["mean"].as_f64() > wins[10]["mean"].as_f64(), "{wins}");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = folder();
    fs::write(folder.path().join("a.agent"), "action roam\nfluent ammo: bool = true").unwrap();
    for (arguments, code, cause) in [
        ("a.agent player", 1, "--> a.agent:2:8"),
        ("hubbot player", 1, "`hubbot` is neither a file nor a built-in agent; those are hubot,"),
        ("b.agent player", 1, "there is no such file"),
        ("player+ player", 1, "a side lacks a name"),
        ("player:2 player", 1, "from 0 to 1"),
        ("player player --map moon", 1, "those are yard, halls, pit"),
        ("player player --seconds 0", 1, "a match can last"),
        ("--matches 0", 2, "--matches"),
        ("--plot a.svg", 2, "--experiment"),
    ] {
        let ran = run(&folder, arguments);
        assert!(ran.0 == code && ran.1.is_empty() && ran.2.contains(cause), "{arguments}: {ran:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_the_field_until_ctrl_c_skips_to_the_result() {
    let folder = folder();
    let mut shell = Command::new("sh");
    let script = r#"stty rows 24 cols 80; exec "$0" arena player player --map pit --speed 0.1"#;
    shell.args(["-c", script, env!("CARGO_BIN_EXE_thymos")]).current_dir(&folder).env("TERM", "xterm");
    let mut terminal = rexpect::session::spawn_command(shell, Some(120_000)).unwrap();
    terminal.exp_string("Ctrl-C skips").unwrap();
    terminal.send_control('c').unwrap();
    terminal.exp_string("first blood").unwrap();
    terminal.exp_string("accuracy").unwrap();
    terminal.exp_eof().unwrap();
}
