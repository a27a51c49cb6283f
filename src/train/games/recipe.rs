//! The header of a file of games.

use anyhow::{Context, Result, bail, ensure};

use super::Judge;
use crate::game::Rule;

pub(crate) const MAGIC: &[u8; 8] = b"QUINTA-G";
/// In place of a rule's code.
const MIXED: u8 = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Version {
    One = 1,
    Two = 2,
}

/// What decides the games of a file. More games can be added only by the same recipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Recipe {
    pub(crate) seed: u64,
    /// For each move.
    pub(crate) nodes: u32,
    /// `None` for a mix of all rules.
    pub(crate) rule: Option<Rule>,
    /// A checksum of the weights that played, or [`TEACHER`](Self::TEACHER).
    pub(crate) weights: u32,
    /// Whether the sides searched with varied constants.
    pub(crate) is_tuning: bool,
}

impl Recipe {
    pub(crate) const TEACHER: u32 = 0;

    pub(super) fn judge(&self) -> Judge {
        if self.weights == Self::TEACHER { Judge::Teacher } else { Judge::Engine }
    }

    pub(super) fn header(&self, version: Version) -> Vec<u8> {
        let (seed, nodes) = (self.seed.to_le_bytes(), self.nodes.to_le_bytes());
        let weights = self.weights.to_le_bytes();
        let rule = [self.rule.map_or(MIXED, Rule::code), self.is_tuning.into()];
        let mut header =
            [&MAGIC[..], &(version as u16).to_le_bytes(), &rule, &seed, &nodes, &weights].concat();
        if version == Version::Two {
            header.extend(crc32fast::hash(&header).to_le_bytes());
        }
        header
    }

    /// From the start of `file`.
    pub(super) fn read(file: &[u8]) -> Result<(Self, Version)> {
        let rest = &mut file
            .strip_prefix(MAGIC)
            .context("this is not a file of Quinta's self-play games")?;
        let version = match u16::from_le_bytes(take(rest)?) {
            1 => Version::One,
            2 => Version::Two,
            other => bail!("the games have format {other}, and this build reads 1 and 2"),
        };
        let [rule, is_tuning] = take(rest)?;
        let (seed, nodes, weights) = (take(rest)?, take(rest)?, take(rest)?);
        if version == Version::Two {
            let checksum = crc32fast::hash(&file[..file.len() - rest.len()]);
            ensure!(take(rest)? == checksum.to_le_bytes(), "the header at byte 0 is damaged");
        }
        let known_rule = || Rule::from_code(rule).context("its header names an unknown rule");
        let recipe = Self {
            rule: (rule != MIXED).then(known_rule).transpose()?,
            is_tuning: is_tuning != 0,
            seed: u64::from_le_bytes(seed),
            nodes: u32::from_le_bytes(nodes),
            weights: u32::from_le_bytes(weights),
        };
        Ok((recipe, version))
    }

    /// Names the first setting in which the `stored` recipe differs.
    pub(super) fn check(self, stored: Self) -> Result<()> {
        let difference = match stored {
            _ if stored == self => return Ok(()),
            Self { rule, .. } if rule != self.rule => {
                rule.map_or("--mixed".into(), |rule| format!("the rule {rule}"))
            }
            Self { is_tuning, .. } if is_tuning != self.is_tuning => {
                "another choice of --tune".into()
            }
            Self { seed, .. } if seed != self.seed => format!("seed {seed}"),
            Self { nodes, .. } if nodes != self.nodes => format!("{nodes} nodes a move"),
            _ => "other weights".into(),
        };
        bail!("its games were played with {difference}: keep to that, or choose another file")
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk().context("it is cut off before its first game")?;
    *bytes = rest;
    Ok(*first)
}
