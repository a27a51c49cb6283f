//! The opening list that a tournament names.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::built_in;
use crate::arena::schedule::mix;
use crate::game::{Point, Rule, Size};
use crate::record::{read_openings, read_text};

/// What an opening list must suit.
#[derive(Clone, Copy)]
pub(super) struct OpeningNeeds {
    pub(super) size: Size,
    pub(super) rule: Rule,
    pub(super) swap2: bool,
}

impl OpeningNeeds {
    /// For a tournament that names no list.
    pub(super) fn usual_openings(self) -> Result<Vec<Vec<Point>>> {
        let text = self.built_in("report").filter(|_| !self.swap2);
        text.map_or(Ok(Vec::new()), |text| read_openings(text, self.size, self.rule))
    }

    /// `list` is `none`, a built-in set, or a file whose path starts from `folder`.
    pub(super) fn openings(self, list: &Path, folder: &Path) -> Result<Vec<Vec<Point>>> {
        match list.to_str() {
            Some("none") => Ok(Vec::new()),
            _ if self.swap2 => bail!("in Swap2 the players make the openings: name no list"),
            Some(set @ ("report" | "tuning")) => {
                let text = self.built_in(set);
                let text = text.context("the built-in openings are for sizes 15 and 20")?;
                read_openings(text, self.size, self.rule)
            }
            _ => {
                let text = read_text(&folder.join(list))?;
                read_openings(&text, self.size, self.rule).context(list.display().to_string())
            }
        }
    }

    fn built_in(self, set: &str) -> Option<&'static str> {
        let (width, height) = (self.size.width(), self.size.height());
        built_in::openings(set, width).filter(|_| width == height)
    }
}

/// Stands for the list in a results file.
pub(super) fn digest(openings: &[Vec<Point>]) -> String {
    let add_stone =
        |state, stone: &Point| mix(state, u16::from_be_bytes([stone.x, stone.y]).into());
    let add_opening =
        |state, stones: &Vec<Point>| stones.iter().fold(mix(state, u64::MAX), add_stone);
    format!("{:016x}", openings.iter().fold(0, add_opening))
}
