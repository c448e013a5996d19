//! Maps' files.

use thymos::arena::{Map, Supply, Tile};

fn drawn(map: &Map) -> (Vec<Vec<Tile>>, Vec<Supply>) {
    let row = |row| (0..map.columns()).map(|column| map.tile(column, row)).collect();
    ((0..map.rows()).map(row).collect(), map.items().iter().map(|item| item.kind).collect())
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let clean = "#####\n#S.M#\n#+GS#\n";
    let expected = drawn(&Map::parse("a.txt", clean).unwrap());
    assert_eq!(expected.0[2], [Tile::Wall, Tile::Cover, Tile::Floor, Tile::Floor, Tile::Wall]);
    assert_eq!(expected.1, [Supply::Medkit, Supply::Shotgun]);

    let utf16: Vec<_> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let untidy = "\u{feff}// a title\r\n\r\n  #####  \r\n  #s m# // spaces\r\n  #+gs#\r\n\r\n";
    let folder = tempfile::tempdir().unwrap();
    for bytes in [&utf16, untidy.as_bytes(), clean.replace('\n', "\r").as_bytes(), b"// caf\xe9\n#####\n#S.M#\n#+GS#"] {
        std::fs::write(folder.path().join("my map.txt"), bytes).unwrap();
        let map = Map::load(folder.path().join("my map.txt")).unwrap();
        assert_eq!((map.name(), &drawn(&map)), ("my map", &expected));
    }
}

#[test]
fn a_bad_map_is_refused_at_its_place() {
    for (text, message) in [
        ("S..\n.xS", "a.txt:2:2: error: `x` is not a cell of a map"),
        ("S..\n.é S", "a.txt:2:2: error: `é` is not a cell"),
        ("S.\n..S\n...", "a.txt:1:2: error: this row is 2 wide, but the map is 3 wide"),
        ("S..\n..S.", "a.txt:2:4: error: this row is 4 wide, but the map is 3 wide"),
        ("S.S#M", "a.txt:1:5: error: there is no way between here and the first spawn point"),
        ("S#\n+S", "a.txt:2:2: error: there is no way"),
        ("S..", "error: a map needs at least 2 spawn points, but `a.txt` has 1"),
        ("", "error: a map needs at least 2 spawn points, but `a.txt` has 0"),
        (&"S".repeat(1_000), "a.txt:1:65: error: a map can be at most 64 cells wide and high"),
        (&"S\n".repeat(1_000), "a.txt:65:1: error: a map can be at most 64"),
        (&"SMMMMM\n".repeat(20), "a.txt:13:6: error: a map can have at most 64 pick-ups"),
    ] {
        let error = Map::parse("a.txt", text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert!(Map::load("src").unwrap_err().to_string().contains("can't read `src`"));
    assert!(Map::load("nowhere.txt").unwrap_err().to_string().ends_with("there is no such file"));
}
