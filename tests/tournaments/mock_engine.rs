//! A small Gomocup engine that behaves, or misbehaves, as its arguments say. It needs nothing but
//! `rustc`. Each argument is `word` or `word=value`.
//!
//! By default it plays at once, on a point drawn from `INFO seed`.

use std::collections::HashMap;
use std::io::{BufRead, Write};
use std::time::{Duration, Instant};

type Point = (i32, i32);

#[derive(Default)]
struct Mock {
    options: HashMap<String, String>,
    size: Point,
    /// Whether each stone is our own.
    stones: HashMap<Point, bool>,
    random: u64,
    moves_made: usize,
    games_started: usize,
    /// How far `fill` has looked.
    cursor: i32,
    moved_at: Option<Instant>,
    hoard: Vec<u8>,
}

pub fn main() {
    let option = |arg: String| {
        let (word, value) = arg.split_once('=').unwrap_or((&arg, ""));
        (word.to_owned(), value.to_owned())
    };
    let options = std::env::args().skip(1).map(option).collect();
    let mut mock = Mock { options, random: 1, ..Mock::default() };
    if let Some(folder) = mock.options.get("sign") {
        std::fs::write(format!("{folder}/{}", std::process::id()), "").unwrap();
    }
    if mock.has("parent") {
        let sign = format!("sign={}", mock.options["sign"]);
        let program = std::env::current_exe().unwrap();
        let mut child = std::process::Command::new(&program);
        if mock.has("daemon") {
            child = std::process::Command::new("setsid");
            child.arg("--fork").arg(program);
        }
        let child = child.args(["linger", &sign]).stdin(std::process::Stdio::null()).spawn();
        std::mem::forget(child.unwrap());
    }
    if mock.has("ponder") {
        std::thread::spawn(|| while std::hint::black_box(true) {});
    }
    if mock.has("big-start") {
        mock.hoard = std::hint::black_box(vec![1; 64 << 20]);
        sleep(150);
        mock.hoard = Vec::new();
    }
    let mut lines = std::io::stdin().lock().lines().map_while(Result::ok);
    while let Some(line) = lines.next().filter(|line| line != "END") {
        let (command, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let is_busy = mock.moved_at.is_some_and(|at| at.elapsed() < Duration::from_millis(3));
        if !(mock.has("rapfi") && is_busy) {
            mock.obey(command, rest, &mut lines);
        }
    }
    if mock.has("linger") {
        sleep(60_000);
    }
}

impl Mock {
    fn has(&self, word: &str) -> bool {
        self.options.contains_key(word)
    }

    fn number(&self, word: &str) -> u64 {
        self.options.get(word).map_or(0, |value| value.parse().unwrap())
    }

    fn obey(&mut self, command: &str, rest: &str, lines: &mut impl Iterator<Item = String>) {
        match command {
            "ABOUT" if self.has("no-about") => {}
            "ABOUT" if self.has("error-about") => println!("ERROR unknown command"),
            "ABOUT" if self.has("rapfi") => println!("name=\"Rapfi\", version=\"0\""),
            "ABOUT" => println!("name=\"mock\", version=\"1\""),
            "START" => self.start(&format!("{rest},{rest}")),
            "RECTSTART" => self.start(rest),
            "INFO" => {
                if let Some(seed) = rest.strip_prefix("seed ") {
                    self.random = seed.parse().unwrap();
                } else if self.options.get("reject").is_some_and(|key| rest.starts_with(key)) {
                    println!("ERROR cannot do that");
                }
            }
            "BEGIN" => self.answer(),
            "TURN" => {
                self.stones.insert(point(rest), false);
                self.answer();
            }
            "BOARD" => {
                let stones = lines.take_while(|line| line != "DONE");
                self.stones = stones.map(|line| (point(&line), line.ends_with(",1"))).collect();
                self.answer();
            }
            "SWAP2BOARD" => {
                let stones = lines.take_while(|line| line != "DONE").count();
                println!("{}", self.options[&format!("swap{stones}")]);
            }
            "PLAY" => println!("{rest}"),
            _ => println!("UNKNOWN {command}"),
        }
    }

    fn start(&mut self, size: &str) {
        self.games_started += 1;
        (self.size, self.moves_made, self.cursor) = (point(size), 0, 0);
        self.stones.clear();
        if self.has("refuse") {
            println!("ERROR unsupported size");
        } else if !(self.has("mute") || self.has("one-game") && self.games_started > 1) {
            println!("OK");
        }
        if self.has("warn") {
            println!("ERROR no book, playing without");
        }
    }

    fn answer(&mut self) {
        self.moves_made += 1;
        sleep(self.number("delay"));
        if self.games_started == 1 && self.moves_made == 1 {
            sleep(self.number("first-delay"));
        }
        if self.moves_made == 2 && self.misbehave() {
            return;
        }
        let mut out = std::io::stdout();
        if self.has("raw") {
            out.write_all(b"MESSAGE \xff\xfe\0\n\x80\r\x1b[2J 3,\n\nDEBUG 7,7\nERROR\n").unwrap();
        }
        if self.has("chatty") {
            out.write_all(&[vec![b'x'; 300_000], b"\nMESSAGE 1\n".repeat(5000)].concat()).unwrap();
            std::io::stderr().write_all(&[b'e'; 300_000]).unwrap();
        }
        if let Some(text) = self.options.get("say") {
            println!("{text}");
        }
        let (x, y) = self.choose();
        self.stones.insert((x, y), true);
        println!("{}{x},{y}", if self.has("suggest") { "SUGGEST " } else { "" });
        self.moved_at = Some(Instant::now());
    }

    /// Whether that took the place of a move.
    fn misbehave(&mut self) -> bool {
        match self.options.get("fault").map(String::as_str) {
            None => return false,
            Some("crash") => std::process::exit(3),
            Some("hang") => sleep(60_000),
            Some("flood") => while std::io::stdout().write_all(&[b'x'; 4096]).is_ok() {},
            Some("taken") => {
                let (x, y) = self.stones.keys().min().unwrap();
                println!("{x},{y}");
            }
            Some("hog") => {
                self.hoard = std::hint::black_box(vec![1; 64 << 20]);
                sleep(self.number("hog-for"));
                return false;
            }
            Some(text) => println!("{text}"),
        }
        true
    }

    fn choose(&mut self) -> Point {
        if let Some(script) = self.options.get("script") {
            return point(script.split(' ').nth(self.moves_made - 1).unwrap());
        }
        let width = self.size.0;
        if self.has("fill") {
            // Two by two, in a pattern that holds no five, until the board is full.
            let is_white = self.stones.len() as i32 % 2;
            let mut points = (self.cursor..).map(|n| (n % width, n / width));
            let (x, y) = points.find(|&(x, y)| (x / 2 + y) % 2 == is_white).unwrap();
            self.cursor = y * width + x + 1;
            return (x, y);
        }
        // It draws `skill` more points, and takes the one that makes the longest row.
        let drawn: Vec<_> = (0..=self.number("skill")).map(|_| self.random_empty_point()).collect();
        drawn.into_iter().max_by_key(|&point| self.longest_row(point)).unwrap()
    }

    fn random_empty_point(&mut self) -> Point {
        loop {
            self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let index = (self.random >> 33) as i32 % (self.size.0 * self.size.1);
            let point = (index % self.size.0, index / self.size.0);
            if !self.stones.contains_key(&point) {
                return point;
            }
        }
    }

    fn longest_row(&self, (x, y): Point) -> usize {
        let run = |dx: i32, dy: i32| {
            (1..5).take_while(|n| self.stones.get(&(x + n * dx, y + n * dy)) == Some(&true)).count()
        };
        let rows = [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(dx, dy)| run(dx, dy) + run(-dx, -dy));
        rows.into_iter().max().unwrap()
    }
}

fn point(text: &str) -> Point {
    let mut numbers = text.split(',').map(|number| number.trim().parse().unwrap());
    (numbers.next().unwrap(), numbers.next().unwrap())
}

fn sleep(millis: u64) {
    if millis > 0 {
        std::thread::sleep(Duration::from_millis(millis));
    }
}
