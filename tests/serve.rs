//! `quinta serve` over HTTP. The page itself is tested in `browser/`.
#![cfg(feature = "tools")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

struct Server {
    process: Child,
    /// `127.0.0.1:PORT`.
    address: String,
}

fn serve(port: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quinta"));
    command.args(["serve", "--port", port]);
    command
}

impl Server {
    fn start() -> Self {
        Self::of(serve("0").arg("--no-open"))
    }

    fn of(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let first_line = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let address = first_line.unwrap().unwrap().split('/').nth(2).unwrap().to_owned();
        Self { process, address }
    }

    /// The status, and the connection at the start of the body. HTTP/1.0 has no chunks to undo.
    fn open(&self, request: &str, headers: &str, body: &[u8]) -> (u16, BufReader<TcpStream>) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let content = format!("Content-Type: application/json\r\nContent-Length: {}", body.len());
        let head = format!("{request} HTTP/1.0\r\n{headers}\r\n{content}\r\n\r\n");
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut reader = BufReader::new(stream);
        let lines = reader.by_ref().lines().map(Result::unwrap);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        (head[0].split(' ').nth(1).unwrap().parse().unwrap(), reader)
    }

    fn send_with(&self, request: &str, headers: &str, body: &[u8]) -> (u16, String) {
        let (status, mut reader) = self.open(request, headers, body);
        let mut text = String::new();
        reader.read_to_string(&mut text).unwrap();
        (status, text)
    }

    fn host(&self) -> String {
        format!("Host: {}", self.address)
    }

    fn post(&self, route: &str, body: impl ToString) -> (u16, String) {
        self.send_with(&format!("POST /api/{route}"), &self.host(), body.to_string().as_bytes())
    }

    /// Each line of a successful answer.
    fn ask(&self, route: &str, body: impl ToString) -> Vec<Value> {
        let (status, text) = self.post(route, body);
        assert_eq!(status, 200, "{text}");
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn it_serves_the_page_on_loopback_and_names_a_port_in_use() {
    let server = Server::start();
    let port = server.address.strip_prefix("127.0.0.1:").unwrap();
    let (status, page) = server.send_with("GET /", &server.host(), b"");
    assert!(status == 200 && page.contains("<title>Quinta</title>"));
    let second = serve(port).arg("--no-open").output().unwrap();
    assert_eq!(second.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&second.stderr).contains(&format!("port {port} is in use")));
}

#[test]
#[cfg(target_os = "linux")]
fn it_opens_its_address_in_the_browser() {
    use std::os::unix::fs::symlink;

    // Reading a named pipe waits until the launcher has written to it.
    let folder = tempfile::TempDir::new().unwrap();
    let pipe = folder.path().join("opened");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let launcher = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/fake-launcher");
    symlink(launcher, folder.path().join("xdg-open")).unwrap();
    let server = Server::of(serve("0").env("PATH", folder.path()).env("OPENED", &pipe));
    assert_eq!(std::fs::read_to_string(pipe).unwrap(), format!("http://{}/\n", server.address));
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start();
    let own = server.host();
    for (headers, wanted) in [
        (format!("{own}\r\nOrigin: http://{}", server.address), 200),
        ("Host: localhost:8000\r\nOrigin: http://localhost:8000".into(), 200),
        ("Host: quinta.invalid".into(), 403),
        ("Host: localhost.invalid".into(), 403),
        ("Host: localhost:80@quinta.invalid".into(), 403),
        ("Accept: */*".into(), 403),
        (format!("{own}\r\nOrigin: http://quinta.invalid"), 403),
        (format!("{own}\r\nOrigin: http://127.0.0.1:1"), 403),
        (format!("{own}\r\nOrigin: null"), 403),
    ] {
        assert_eq!(server.send_with("GET /", &headers, b"").0, wanted, "{headers}");
        assert_eq!(server.send_with("POST /api/game", &headers, br#"{"link":{}}"#).0, wanted);
    }
}

#[test]
fn a_malformed_request_is_told_its_cause() {
    let server = Server::start();
    let padded = |length: usize| format!(r#"{{"link":{{}}}}{}"#, " ".repeat(length - 11));
    assert_eq!(server.post("game", padded(65_536)).0, 200);
    let won = r#"{"link":{"moves":"a1a2b1b2c1c2d1d2e1"},"time":1}"#;
    for (route, body, status, cause) in [
        ("game", "{", 400, "EOF"),
        ("game", &"[".repeat(60_000), 422, "invalid type"),
        ("game", &padded(65_537), 413, "64 KiB"),
        ("game", r#"{"link":{"szie":"9"}}"#, 400, "szie"),
        ("game", r#"{"link":{"v":"2"}}"#, 400, "newer Quinta"),
        ("game", r#"{"link":{"size":"99"}}"#, 400, "from 5 to 32"),
        ("game", r#"{"link":{"colour":"red"}}"#, 400, "neither black nor white"),
        ("game", r#"{"link":{"moves":"h8h8"}}"#, 400, "move 2: 7,7 is already taken"),
        ("game", r#"{"link":{"moves":"h8","ply":"2"}}"#, 400, "past the game's"),
        ("game", r#"{"link":{},"action":{"play":[15,0]}}"#, 409, "off the 15x15 board"),
        ("game", r#"{"link":{},"action":"undo"}"#, 409, "nothing to undo"),
        ("reply", r#"{"link":{}}"#, 409, "not the computer's turn"),
        ("analysis", r#"{"link":{},"time":30001}"#, 400, "30000 ms"),
        ("analysis", won, 409, "game is over"),
        ("save/game.doc", r#"{"link":{}}"#, 400, ".sgf or .psq"),
        ("load/game.sgf", "", 400, "game.sgf: it is empty"),
        ("nothing", "", 404, "no such page"),
    ] {
        let answer = server.post(route, body);
        assert!(answer.0 == status && answer.1.contains(cause), "{cause}: {answer:?}");
    }
    assert_eq!(server.send_with("GET /api/game", &server.host(), b"").0, 405);
}

#[test]
fn searches_are_bounded_and_stop_when_their_client_leaves() {
    let server = Server::start();
    let long = json!({"link": {"moves": "a1o15"}, "time": 30_000}).to_string();
    let start = |_| server.open("POST /api/analysis", &server.host(), long.as_bytes());
    let mut clients: Vec<_> = (0..4).map(start).collect();
    assert!(clients.iter().all(|(status, _)| *status == 200));
    assert_eq!(server.post("hint", json!({"link": {}})).0, 503);
    assert_eq!(server.post("game", json!({"link": {}})).0, 200);
    clients.pop();
    assert_eq!(server.ask("hint", json!({"link": {}})), [json!([7, 7])]);
}

#[test]
fn the_computer_replies_legally_under_every_rule() {
    let server = Server::start();
    for rule in ["freestyle", "standard", "renju", "caro", "caro-exact"] {
        let mut view = json!({"link": {"rule": rule, "size": "9", "colour": "white", "seed": "1"}});
        while view["outcome"].is_null() {
            let link = &view["link"];
            view = if view["awaits_reply"] == false {
                let hint = server.ask("hint", json!({"link": link})).remove(0);
                server.ask("game", json!({"link": link, "action": {"play": hint}})).remove(0)
            } else {
                server.ask("reply", json!({"link": link})).remove(0)
            };
        }
        let is_draw = view["outcome"] == "draw";
        assert_eq!(view["winning_line"] == json!([]), is_draw, "{view}");
        assert_eq!(view["link"]["rule"], rule);
    }
}

#[test]
fn a_saved_game_loads_as_it_was() {
    let server = Server::start();
    let game = json!({"size": "30x20", "rule": "caro", "moves": "29,19 0,0", "seed": "0"});
    let link = &server.ask("game", json!({"link": game}))[0]["link"];
    for name in ["game.psq", "game.sgf"] {
        let (_, file) = server.post(&format!("save/{name}"), json!({"link": link}));
        let loaded = server.ask(&format!("load/{name}"), file);
        assert_eq!(loaded, [json!({"link": link, "games": 1})]);
    }
}

#[test]
fn analysis_marks_proofs_and_a_review_finds_the_missed_win() {
    let server = Server::start();
    let link = json!({"moves": "h8a1i8a3j8a5o15", "ply": "6"});
    let best = server.ask("analysis", json!({"link": link, "time": 300})).pop().unwrap();
    assert_eq!((&best[0]["proved"], best.as_array().unwrap().len()), (&json!("win"), 3));
    let verdicts = server.ask("review", json!({"link": link}));
    assert!(
        verdicts
            .iter()
            .map(|verdict| &verdict["ply"])
            .eq(&[7, 6, 5, 4, 3, 2, 1, 0].map(Value::from))
    );
    assert_eq!(verdicts[1]["fault"]["mark"], "missed-win");
}

#[test]
fn every_released_route_answers_with_its_released_fields() {
    let server = Server::start();
    let has = |value: &Value, fields: &str| {
        for field in fields.split_whitespace() {
            assert!(value.pointer(&format!("/{field}")).is_some(), "no {field} in {value}");
        }
    };
    let link = json!({ "moves": "h8a1i8a3j8a15a9" });
    let request = json!({ "link": link });
    for route in ["game", "reply"] {
        let view = &server.ask(route, &request)[0];
        has(view, "width height black white moves ply to_move outcome status winning_line banned");
        has(view, "can_undo awaits_reply heat/aggression heat/totals/0/0/1 heat/totals/0/1");
        has(&view["link"], "v size rule opponent colour level seed black white first moves ply");
    }
    for (action, plies) in [(json!({ "play": [9, 9] }), 3), (json!("undo"), 0), (json!("new"), 0)] {
        let request = json!({ "link": { "moves": "h8a1" }, "action": action });
        assert_eq!(server.ask("game", request)[0]["ply"], plies);
    }
    let looking_back = json!({ "link": { "moves": "h8a1i8a3", "ply": "0" }, "action": "undo" });
    assert_eq!(server.ask("game", looking_back)[0]["link"]["moves"], "h8a1");
    has(&server.ask("hint", json!({ "link": { "moves": "h8a1" } }))[0], "0 1");
    let lines = server.ask("analysis", json!({ "link": link, "time": 100 }));
    has(lines.last().unwrap(), "0/moves/0/1 0/depth 0/win_rate 0/proved");
    // Black passes up a five and allows one, which is a fault however deep the review gets.
    let blunder = json!({ "link": { "moves": "h8a1i8a2j8a3k8a4o15" } });
    has(&server.ask("review", blunder)[1], "ply to_move win_rate fault/mark fault/better/1");
    let (_, file) = server.post("save/game.psq", &request);
    has(&server.ask("load/game.psq", file)[0], "link/moves games");
}

#[test]
fn a_file_is_not_held_to_the_limit_of_a_message() {
    let games = "(;GM[4]SZ[15];B[hh];W[ii])".repeat(100_000);
    assert_eq!(Server::start().ask("load/all.sgf", games)[0]["games"], 100_000);
}
