//! All that a training needs to go on exactly where it was stopped.

use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::Progress;
use super::adam::AdamState;
use crate::record::write_file;

const VERSION: u16 = 1;
const MAX_UNPACKED_BYTES: u64 = 256 << 20;

/// What decides a training, besides its games.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(crate) seed: u64,
    pub(crate) passes: u32,
    pub(crate) trains_tables: bool,
    pub(crate) trains_network: bool,
}

/// The order of these fields, and of those within them, is the file's.
#[derive(Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    pub(crate) plan: Plan,
    /// A checksum of each file of games.
    pub(crate) files: Vec<u32>,
    /// Once the network is being trained: the file of the weights that it started from.
    pub(crate) network_start: Option<Vec<u8>>,
    pub(crate) progress: Progress,
    /// Empty before the first step.
    pub(crate) optimiser: Vec<AdamState>,
}

impl Checkpoint {
    const MAGIC: &[u8; 8] = b"QUINTA-C";

    pub(crate) fn new(plan: Plan, files: Vec<u32>) -> Self {
        let (progress, optimiser) = Default::default();
        Self { plan, files, network_start: None, progress, optimiser }
    }

    /// `None` where there is no such file yet. One that has another `plan` is refused.
    pub(crate) fn load(path: &Path, plan: Plan) -> Result<Option<Self>> {
        let checkpoint = match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => Self::read(file?)?,
        };
        let difference = match checkpoint.plan {
            stored if stored == plan => return Ok(Some(checkpoint)),
            Plan { seed, .. } if seed != plan.seed => format!("seed {seed}"),
            Plan { passes, .. } if passes != plan.passes => format!("{passes} passes"),
            _ => "another choice of --only".into(),
        };
        bail!("its training had {difference}: keep to that, or choose another file")
    }

    fn read(mut file: impl Read) -> Result<Self> {
        let (mut magic, mut version) = ([0; 8], [0; 2]);
        let is_ours = file.read_exact(&mut magic).is_ok() && magic == *Self::MAGIC;
        ensure!(is_ours, "this is not a checkpoint of Quinta's training");
        file.read_exact(&mut version).context("the checkpoint is cut off")?;
        let version = u16::from_le_bytes(version);
        ensure!(
            version == VERSION,
            "the checkpoint has format {version}, and this build reads {VERSION}"
        );
        let unpack = || {
            let mut bytes = Vec::new();
            zstd::Decoder::new(file)?.take(MAX_UNPACKED_BYTES).read_to_end(&mut bytes)?;
            Ok::<_, anyhow::Error>(postcard::from_bytes(&bytes)?)
        };
        unpack().context("the checkpoint is damaged")
    }

    pub(crate) fn save(&self, path: &Path) -> Result<()> {
        let mut packer =
            zstd::Encoder::new([&Self::MAGIC[..], &VERSION.to_le_bytes()].concat(), 1)?;
        packer.include_checksum(true)?;
        packer.write_all(&postcard::to_stdvec(self)?)?;
        write_file(path, packer.finish()?)
    }
}
