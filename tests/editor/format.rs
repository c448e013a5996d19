use std::fs;
use std::path::Path;
use std::process::Command;

use thymos::internal::{format_file, source_files};

fn format(name: &str, text: &str) -> String {
    String::from_utf8(format_file(Path::new(name), text.as_bytes()).unwrap()).unwrap()
}

const UNTIDY: &str = "

  import\"std/emotions\"//feelings
sort side={left,right,}
fluent  ammo :int 0 .. 9=- 1// é
epistemic 体(s:side):real 0..9{

\t\tterm low=triangle( 0,0 , 9 ) ;drift 1   // one
 // last

}



define d=
if ammo>1 and(
not true
)then 1
else 2
action go{ }
behaviour b{when true do{
if ammo>1
and true{go go}
else{ wait 1 }
}}
// end
";

const TIDY: &str = "import \"std/emotions\"  //feelings
sort side = { left, right, }
fluent ammo: int 0..9 = -1  // é
epistemic 体(s: side): real 0..9 {
  term low = triangle(0, 0, 9); drift 1  // one
  // last
}

define d =
  if ammo > 1 and (
    not true
  ) then 1
  else 2
action go {}
behaviour b { when true  do {
  if ammo > 1
    and true { go  go }
  else { wait 1 }
} }
// end
";

#[test]
fn it_spaces_and_indents_and_keeps_comments_and_line_breaks() {
    assert_eq!(format("a.agent", UNTIDY), TIDY);
    assert_eq!(format("a.agent", TIDY), TIDY);
    assert_eq!(format("a.scene", "sense x=1 .. 2;tick  3\n\n\n  ( x )//c"), "sense x = 1..2; tick 3\n\n(x)  //c\n");
    assert_eq!(format("a.agent", " \n"), "");
}

#[test]
fn it_keeps_the_encoding_and_the_line_ends() {
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let windows = |text: &str| text.replace('\n', "\r\n");
    let format = |bytes: &[u8]| format_file(Path::new("a.agent"), bytes).map_err(|error| error.to_string());
    assert_eq!(format(&utf16(&windows(UNTIDY))), Ok(utf16(&windows(TIDY))));
    assert_eq!(format(b"action  a // caf\xe9\n"), Ok(b"action a  // caf\xe9\n".into()));
    assert!(format(b"\xef\xbb\xbfaction  a // \xff\n").unwrap_err().contains("would be lost"));
}

#[test]
fn all_that_ships_is_formatted() {
    let folders = ["agents", "examples", "benches/workloads", "src", "tests/hosts"];
    let files: Vec<_> = folders.into_iter().flat_map(|it| source_files(Path::new(it))).map(Result::unwrap).collect();
    assert!(files.len() > 40);
    for path in files {
        let bytes = fs::read(&path).unwrap();
        assert!(format_file(&path, &bytes) == Ok(bytes), "run `thymos fmt {}`", path.display());
    }
}

#[test]
fn the_command_checks_or_rewrites_and_leaves_a_broken_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let files = [("a.agent", "action a\naction  b\n"), ("b.agent", "action  ("), ("c.txt", "action  c")];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let run = |arguments: &[&str]| {
        let ran = Command::new(env!("CARGO_BIN_EXE_thymos")).args(arguments).current_dir(&folder).output().unwrap();
        (ran.status.code().unwrap(), String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap())
    };
    let texts = || files.map(|(name, _)| fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!(run(&["fmt", "--check", "a.agent"]), (1, "a.agent:2: not formatted\n".into()));
    assert_eq!(texts(), files.map(|(_, text)| text));
    let (code, said) = run(&["fmt", "."]);
    assert!(code == 1 && said.contains("a.agent: formatted") && said.contains("b.agent:1:9"), "{said}");
    assert_eq!(texts(), ["action a\naction b\n", files[1].1, files[2].1]);
    assert_eq!(run(&["fmt", "--check", "a.agent"]), (0, String::new()));
    assert!(run(&["check", "."]).1.starts_with("./a.agent: ") && run(&["test", "."]).1.contains("b.agent:1:9"));
    assert!(run(&["completions", "bash"]).1.contains("--deny-warnings"));
}
