//! A scratch folder to hold tournaments in, with mock engines to play them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

static MOCK: LazyLock<PathBuf> = LazyLock::new(|| {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tournaments/mock_engine.rs");
    let name = format!("mock-engine{}", std::env::consts::EXE_SUFFIX);
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "-Copt-level=1", "-o"]).arg(&program).arg(source);
    assert!(rustc.status().unwrap().success());
    program
});

pub fn mock_path() -> &'static Path {
    &MOCK
}

/// The table of a mock player. More keys may follow it.
pub fn mock(name: &str, args: &[&str]) -> String {
    format!("\n[[player]]\nname = {name:?}\ncommand = {:?}\nargs = {args:?}\n", *MOCK)
}

pub struct Arena(TempDir);

impl Arena {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With `t.toml` made of these parts.
    pub fn new(parts: &[&str]) -> Self {
        let arena = Self::empty();
        arena.write("t.toml", parts.concat());
        arena
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), contents).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn quinta(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quinta"));
        command.args(args.split(' ')).current_dir(self.0.path());
        command
    }

    /// Runs `script`, in which `$0` is the program.
    #[cfg(target_os = "linux")]
    pub fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_quinta")]).current_dir(self.0.path());
        command
    }

    pub fn spawn(&self, args: &str) -> Child {
        self.quinta(args).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    /// The stdout of a command that must succeed.
    pub fn text(&self, args: &str) -> String {
        let output = self.quinta(args).output().unwrap();
        assert!(output.status.success(), "{args}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, args: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{args} --json"))).unwrap()
    }

    /// Checks that a command ends with `status` and says `message`.
    #[track_caller]
    pub fn assert_fails(&self, args: &str, status: i32, message: &str) {
        let output = self.quinta(args).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains(message), "expected {message:?} in {said:?}");
        assert_eq!(output.status.code(), Some(status));
    }

    /// The games saved in `folder`, by number and without their times.
    pub fn games(&self, folder: &str) -> Vec<Value> {
        let results = self.read(&format!("{folder}/results.jsonl"));
        let game = |line| {
            without(serde_json::from_str(line).unwrap(), &["times_ms", "clocks", "pondered_ms"])
        };
        let mut games: Vec<_> = results.lines().skip(1).map(game).collect();
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }

    pub fn saved_games(&self, folder: &str) -> usize {
        let results = fs::read(self.path(folder).join("results.jsonl")).unwrap_or_default();
        results.iter().filter(|&&byte| byte == b'\n').count().saturating_sub(1)
    }
}

/// A summary without what the clocks measured.
pub fn untimed(summary: Value) -> Value {
    without(summary, &["mean_move_ms", "longest_move_ms", "pondered"])
}

fn without(value: Value, keys: &[&str]) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(|item| without(item, keys)).collect(),
        Value::Object(fields) => (fields.into_iter())
            .filter(|(key, _)| !keys.contains(&key.as_str()))
            .map(|(key, field)| (key, without(field, keys)))
            .collect(),
        other => other,
    }
}

/// Wins, losses and draws in the first pairing.
pub fn score(summary: &Value) -> [u64; 3] {
    ["wins", "losses", "draws"].map(|key| summary["pairings"][0][key].as_u64().unwrap())
}

#[track_caller]
pub fn wait_until(holds: impl Fn() -> bool) {
    let give_up = Instant::now() + Duration::from_secs(30);
    while !holds() {
        assert!(Instant::now() < give_up, "waited in vain");
        std::thread::sleep(Duration::from_millis(1));
    }
}
