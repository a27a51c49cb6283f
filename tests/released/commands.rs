//! The released flags and JSON fields of every command.

use std::collections::BTreeSet;

use assert_cmd::Command;
use serde_json::Value;

const SPRT: &str = r#"games = 2
sprt = { elo0 = 0, elo1 = 10 }
player = [{ level = "medium" }, { level = "easy" }]
"#;

/// Adds `value` and all within it to `found`, each by its path alone and again with its type.
fn add_fields(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    let kinds: &[&str] = match value {
        Value::Null => &[],
        Value::Bool(_) => &["truth"],
        Value::Number(number) if number.is_f64() => &["number"],
        Value::Number(_) => &["number", "integer"],
        Value::String(_) => &["text"],
        Value::Array(items) => {
            items.iter().for_each(|item| add_fields(item, &format!("{path}[]"), found));
            &["list"]
        }
        Value::Object(fields) => {
            for (name, field) in fields {
                add_fields(field, format!("{path}.{name}").trim_start_matches('.'), found);
            }
            &[]
        }
    };
    found.extend(kinds.iter().map(|kind| format!("{path}:{kind}")).chain([path.to_owned()]));
}

#[test]
fn every_flag_is_taken_and_every_field_is_printed() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("openings.txt"), "h8i9j9\n").unwrap();
    std::fs::write(folder.path().join("sprt.toml"), SPRT).unwrap();
    for entry in include_str!("commands.txt").split("\n$ ").skip(1) {
        let (words, fields) = entry.split_once('\n').unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_quinta"));
        let run = command.current_dir(&folder).args(words.split(' ')).assert().success();
        let mut found = BTreeSet::new();
        if words.ends_with("--json") {
            add_fields(&serde_json::from_slice(&run.get_output().stdout).unwrap(), "", &mut found);
        }
        for field in fields.split_whitespace() {
            assert!(found.contains(field), "`quinta {words}` lacks {field}");
        }
    }
}
