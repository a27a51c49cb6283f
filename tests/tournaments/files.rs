//! Tournament files: what is wrong with one is said, with its line, before any game.

use serde_json::json;

use crate::arena::{Arena, mock, untimed};

#[test]
fn a_mistake_gets_its_file_and_line() {
    let players = mock("a", &[]) + &mock("b", &[]);
    for (text, message) in [
        ("gmaes = 2", "t.toml:1: unknown field `gmaes`"),
        ("\n[limits]\nturn = 5", "t.toml:3: unknown field `turn`"),
        ("games = 0", "t.toml:1: games must be from 1"),
        ("games = 'ten'", "t.toml:1: invalid type"),
        ("\nrule = 'go'", "t.toml:2: unknown rule \"go\""),
        ("size = 99", "t.toml:1: bad board size \"99\""),
        ("\nname = 'open", "t.toml:2: "),
        ("openings = 'gone.txt'", "t.toml:1: cannot read"),
        ("openings = 'o.txt'", "t.toml:1: o.txt: line 2: move 2 (h8) is already taken"),
        (
            "size = 9\nopenings = 'tuning'",
            "t.toml:2: the built-in openings are for sizes 15 and 20",
        ),
        ("swap2 = true\nopenings = 'report'", "t.toml:2: in Swap2 the players make the openings"),
        ("\n[sprt]\nelo0 = 5\nelo1 = 0", "t.toml:2: elo0 must be below elo1"),
        ("[[player]]\ncommand = './gone'", "t.toml:2: cannot find the program \"./gone\""),
        ("[[player]]\nlevel = 'hrad'", "t.toml:2: \"hrad\" is not a level"),
        ("[[player]]\ncomand = 'x'", "t.toml:2: unknown field `comand`"),
        ("\n[[player]]\nname = 'x'", "t.toml:2: a player has either a `level` or a `command`"),
        ("[[player]]\nlevel = 'easy'\ndir = 'gone'", "t.toml:3: no folder"),
        ("[[player]]\nlevel = 'easy'\ninfo.x = \"1\\nEND\"", "t.toml:3: info \"x\" must be"),
        ("[[player]]\nlevel = 'easy'\nname = 'a'", "t.toml:4: this player needs a `name` other"),
    ] {
        let arena = Arena::new(&[text, &players]);
        arena.write("o.txt", "h8\nh8h8");
        arena.assert_fails("match t.toml --out out", 1, message);
        assert!(!arena.path("out").exists());
    }
    Arena::new(&[&mock("a", &[])]).assert_fails("match t.toml", 1, "2 to 64 [[player]]s, not 1");
}

#[test]
fn a_wrong_name_or_option_is_explained() {
    let arena = Arena::empty();
    arena.assert_fails("match hard-vs-esay", 1, "nor a built-in tournament (hard-vs-easy, ");
    arena.assert_fails("match sprt", 1, "cannot find the program \"./pbrain-quinta-new\"");
    for option in ["--shard 3/2", "--games 0", "--concurrency 0"] {
        arena.assert_fails(&format!("match levels {option}"), 2, "invalid value");
    }
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let arena = Arena::new(&["name = 'Café'\ngames = 2", &mock("a", &[]), &mock("b", &[])]);
    let text = format!("\u{feff}{}", arena.read("t.toml").replace('\n', "\r\n"));
    arena.write("wide.toml", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(untimed(arena.json("match wide.toml")), untimed(arena.json("match t.toml")));
}

#[test]
fn paths_start_from_the_file() {
    let arena = Arena::empty();
    let keys = "games = 2\nopenings = 'o.txt'";
    arena.write("deep/t.toml", [keys, &mock("a", &["sign=."]), &mock("b", &[])].concat());
    arena.write("deep/o.txt", "h8");
    assert_eq!(arena.json("match deep/t.toml --concurrency 1")["games"], 2);
    assert_eq!(arena.path("deep").read_dir().unwrap().count(), 3, "the engine ran there");
}

#[test]
fn the_command_line_can_name_other_openings() {
    let arena = Arena::empty();
    let keys = "games = 2\ndraw_after = 2\nopenings = 'tuning'";
    arena.write("deep/t.toml", [keys, &mock("a", &[]), &mock("b", &[])].concat());
    arena.write("o.txt", "-7,0, 1,1");
    arena.text("match deep/t.toml --openings o.txt --out out");
    assert_eq!(arena.games("out")[1]["moves"], json!([[0, 7], [8, 8]]));
    arena.assert_fails("match deep/t.toml --out out", 1, "(`openings` differs)");
    arena.write("o.txt", "h8\n-9,0");
    arena.assert_fails("match deep/t.toml --openings o.txt", 1, "o.txt: line 2: ");
}
