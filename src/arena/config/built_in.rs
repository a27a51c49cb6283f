//! The files of `tournaments/`, built in so that an installed binary has them.

macro_rules! files {
    ($folder:literal, $extension:literal, $($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../", $folder, $name, $extension)))),*]
    };
}

const TOURNAMENTS: [(&str, &str); 7] = files!(
    "tournaments/",
    ".toml",
    "hard-vs-easy",
    "medium-vs-easy",
    "levels",
    "gauntlet",
    "sprt",
    "standard",
    "release"
);

const OPENINGS: [(&str, &str); 4] =
    files!("tournaments/openings/", ".txt", "report-15", "report-20", "tuning-15", "tuning-20");

/// The tournament of this name, which may keep its `.toml`.
pub(super) fn tournament(name: &str) -> Option<&'static str> {
    find(&TOURNAMENTS, name.strip_suffix(".toml").unwrap_or(name))
}

pub(super) fn tournament_names() -> String {
    TOURNAMENTS.map(|(name, _)| name).join(", ")
}

/// The opening list `set` for a square board of this `side`.
pub(in crate::arena) fn openings(set: &str, side: u8) -> Option<&'static str> {
    find(&OPENINGS, &format!("{set}-{side}"))
}

fn find(files: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    files.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, text)| text)
}
