//! Log records and panics, as `DEBUG` lines or in a file.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::Context;
use env_logger::{Builder, Target};
use log::LevelFilter;

pub(super) fn start(file: Option<&Path>) -> anyhow::Result<()> {
    let mut builder = Builder::new();
    let default_level = if let Some(path) = file {
        let file = File::options().create(true).append(true).open(path);
        let file = file.with_context(|| format!("cannot write the log {}", path.display()))?;
        builder.target(Target::Pipe(Box::new(file)));
        LevelFilter::Trace
    } else {
        builder.target(Target::Stdout);
        LevelFilter::Warn
    };
    let is_file = file.is_some();
    builder
        .filter_level(level_from_environment().unwrap_or(default_level))
        .format(move |out, record| {
            let (level, text) = (record.level().as_str().to_ascii_lowercase(), record.args());
            if is_file {
                writeln!(out, "{level}: {text}")
            } else {
                writeln!(out, "DEBUG {level}: {}", super::reply::printable(&text.to_string()))
            }
        })
        .try_init()?;
    std::panic::set_hook(Box::new(|panic| log::error!("{panic}")));
    Ok(())
}

/// Read here because `env_logger` complains of a bad `RUST_LOG` on stderr.
fn level_from_environment() -> Option<LevelFilter> {
    let level_of = |directive: &str| match directive.split_once('=') {
        Some((module, level)) if module.trim().starts_with("quinta") => level.trim().parse().ok(),
        _ => directive.trim().parse().ok(),
    };
    std::env::var("RUST_LOG").ok()?.split(',').filter_map(level_of).max()
}
