//! Seeded random commands against a model of the board, and the same commands mangled.

use std::collections::HashSet;

use quinta::Point;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::manager::*;

#[derive(Debug)]
enum Step {
    Start(u8, u8),
    Restart,
    Begin,
    Turn(Point),
    Board(Vec<(Point, u8)>),
    Play(Point),
    Takeback(Point),
    /// A command that gets no answer.
    Silent(String),
}

impl Step {
    /// Small boards, so that they fill up and points are often taken or off the board.
    fn random(rng: &mut Rng) -> Self {
        let point = |rng: &mut Rng| Point::new(rng.random_range(0..7), rng.random_range(0..7));
        match rng.random_range(0..100) {
            0..2 => Self::Start(rng.random_range(4..8), rng.random_range(5..8)),
            2 => Self::Restart,
            3..25 => Self::Begin,
            25..55 => Self::Turn(point(rng)),
            55..58 => {
                let count = rng.random_range(0..8);
                Self::Board((0..count).map(|_| (point(rng), rng.random_range(1..=3))).collect())
            }
            58..68 => Self::Play(point(rng)),
            68..78 => Self::Takeback(point(rng)),
            _ => Self::Silent(silent_command(rng)),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Start(width, height) => format!("RECTSTART {width},{height}"),
            Self::Restart => "RESTART".to_owned(),
            Self::Begin => "BEGIN".to_owned(),
            Self::Turn(point) => format!("TURN {point}"),
            Self::Board(stones) => {
                let lines = stones.iter().map(|(point, field)| format!("{point},{field}\n"));
                format!("BOARD\n{}DONE", lines.collect::<String>())
            }
            Self::Play(point) => format!("PLAY {point}"),
            Self::Takeback(point) => format!("TAKEBACK {point}"),
            Self::Silent(text) => text.clone(),
        }
    }
}

fn silent_command(rng: &mut Rng) -> String {
    const EXTREMES: &str = "-1 0 1 2147483647 9223372036854775807 99999999999999999999";
    let choices = [
        ("INFO rule", "0 1 2 3 4 6 8 9"),
        ("INFO level", "easy medium hard points max"),
        ("INFO thread_num", "1 2 3"),
        ("INFO hash_size", "-1 0 1 1024"),
        ("INFO show_detail", "0 1 2 3"),
        ("INFO timeout_turn", EXTREMES),
        ("INFO timeout_match", EXTREMES),
        ("INFO time_left", EXTREMES),
        ("INFO time_increment", EXTREMES),
        ("INFO max_memory", EXTREMES),
        ("INFO max_depth", EXTREMES),
        ("INFO seed", EXTREMES),
        ("YXSTOP", ""),
        ("YXHASHCLEAR", ""),
    ];
    let (start, values) = choices.choose(rng).unwrap();
    format!("{start} {}", values.split(' ').collect::<Vec<_>>().choose(rng).unwrap())
}

#[derive(Clone)]
struct Model {
    width: u8,
    height: u8,
    taken: HashSet<Point>,
}

impl Model {
    fn empty(width: u8, height: u8) -> Self {
        Self { width, height, taken: HashSet::new() }
    }

    fn with(mut self, point: Point) -> Option<Self> {
        (point.x < self.width && point.y < self.height && self.taken.insert(point)).then_some(self)
    }

    fn unless_full(self) -> Option<Self> {
        (self.taken.len() < usize::from(self.width * self.height)).then_some(self)
    }

    /// The board before the engine's own move. `None` if `step` must be refused.
    fn after(mut self, step: &Step) -> Option<Self> {
        let cleared = Self::empty(self.width, self.height);
        match *step {
            Step::Start(width, height) => (width >= 5).then(|| Self::empty(width, height)),
            Step::Restart => Some(cleared),
            Step::Begin => self.unless_full(),
            Step::Turn(point) => self.with(point)?.unless_full(),
            Step::Board(ref stones) => stones.iter().try_fold(cleared, |m, stone| m.with(stone.0)),
            Step::Play(point) => self.with(point),
            Step::Takeback(point) => self.taken.remove(&point).then_some(self),
            Step::Silent(_) => Some(self),
        }
    }
}

/// The engine hides a failed search behind a legal move, but logs it.
fn assert_no_fault(engine: &Manager, seed: u64) {
    let fault = engine.remarks.iter().find(|line| line.starts_with("DEBUG "));
    assert_eq!(fault, None, "seed {seed}");
}

#[test]
fn random_commands_get_the_replies_that_a_model_predicts() {
    for seed in 0..20 {
        let mut rng = Rng::seed_from_u64(seed);
        let (mut engine, mut model) = (Manager::quick(), Model::empty(6, 6));
        engine.expect("INFO max_node 300 / START 6", "OK");
        for step in (0..300).map(|_| Step::random(&mut rng)) {
            engine.send(&step.text());
            match (model.clone().after(&step), &step) {
                (_, Step::Silent(_)) => {}
                (None, _) => assert!(engine.reply().starts_with("ERROR "), "seed {seed}: {step:?}"),
                (Some(next), Step::Begin | Step::Turn(_) | Step::Board(_)) => {
                    let reply = engine.reply();
                    let moved = reply.parse().ok().and_then(|point| next.with(point));
                    model = moved.unwrap_or_else(|| panic!("seed {seed}: {reply} after {step:?}"));
                }
                (Some(next), _) => {
                    let echo = if let Step::Play(point) = step { &point.to_string() } else { "OK" };
                    assert_eq!(engine.reply(), echo, "seed {seed}: {step:?}");
                    model = next;
                }
            }
            assert_no_fault(&engine, seed);
        }
        engine.expect_silence();
    }
}

fn mangle(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.random_range(0..bytes.len());
    match rng.random_range(0..6) {
        0 => bytes[at] = rng.random(),
        1 => bytes.insert(at, *b"\0\r\n\t ,-9\xff".choose(rng).unwrap()),
        2 => drop(bytes.remove(at)),
        3 => bytes.truncate(at),
        4 => bytes.extend_from_within(at..),
        _ => bytes[at..].reverse(),
    }
}

#[test]
fn mangled_commands_draw_only_protocol_lines_and_the_engine_recovers() {
    let extensions = [
        "SWAP2BOARD\nDONE",
        "SWAP2BOARD\n1,1\n2,2\n3,1\nDONE",
        "YXBOARD 1,1,1 2,2,2 3,3,3 DONE",
        "YXBLOCK\n2,3\nDONE",
        "YXNBEST 40",
        "YXSHOWFORBID",
    ];
    for seed in 0..30 {
        let mut rng = Rng::seed_from_u64(seed);
        let mut engine = Manager::quick();
        engine.expect("INFO max_node 300 / START 7", "OK");
        for _ in 0..200 {
            let mut bytes = match rng.random_ratio(1, 8) {
                true => extensions.choose(&mut rng).unwrap().as_bytes().to_vec(),
                false => Step::random(&mut rng).text().into_bytes(),
            };
            if rng.random_ratio(1, 3) {
                mangle(&mut bytes, &mut rng);
            }
            bytes.push(b'\n');
            engine.send_bytes(&bytes);
        }
        engine.send("DONE / INFO rule 0 / YXBLOCKRESET / START 15");
        engine.send(&board(BOTH_FOURS));
        engine.close_input();
        assert_eq!(engine.last_replies().last().unwrap(), "4,0", "seed {seed}");
        assert_no_fault(&engine, seed);
    }
}
