//! The weights, and their file. `docs/training-formats.md` gives its layout.

use std::fmt;
use std::sync::{Arc, LazyLock};

use anyhow::{Result, bail, ensure};

use super::threat_net::sizes::{BYTES, NUMBERS};
use super::{Network, Tables, ThreatNet, TileNet, features};

/// Version 1 has no checksum, and no network of the threats' kind.
const VERSION: u16 = 2;
/// The magic, the version, and the kind of network.
const HEADER_BYTES: usize = Weights::MAGIC.len() + 4;
const TABLE_BYTES: usize = 2 * features::COUNT;
const CHECKSUM_BYTES: usize = 4;

const NO_NETWORK: u16 = 0;
const THREATS: u16 = 1;
const TILES: u16 = 32;
const THREAT_NET_BYTES: usize = 2 * NUMBERS - BYTES;

#[derive(Clone)]
pub(crate) struct Weights {
    pub(crate) tables: Box<Tables>,
    /// Trained to correct these very tables.
    pub(crate) network: Option<Network>,
}

impl Weights {
    pub(crate) const MAGIC: &[u8] = b"QUINTA-W";
    pub(crate) const LARGEST_FILE: usize =
        HEADER_BYTES + TABLE_BYTES + THREAT_NET_BYTES + CHECKSUM_BYTES;

    /// The weights that are built in.
    pub(crate) fn shipped() -> Arc<Self> {
        static SHIPPED: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            Arc::new(Weights::read(include_bytes!("weights.bin")).expect("built-in weights"))
        });
        SHIPPED.clone()
    }

    /// Tables with no network, for the levels of fixed breadth. No training replaces them.
    pub(crate) fn for_levels() -> &'static Self {
        static FROZEN: LazyLock<Weights> = LazyLock::new(|| {
            Weights::read(include_bytes!("level_tables.bin")).expect("built-in tables")
        });
        &FROZEN
    }

    /// For the upper levels of the ladder. No training replaces these either.
    pub(crate) fn for_ladder() -> &'static Self {
        static FROZEN: LazyLock<Weights> = LazyLock::new(|| {
            Weights::read(include_bytes!("ladder_weights.bin")).expect("built-in weights")
        });
        &FROZEN
    }

    pub(crate) fn read(file: &[u8]) -> Result<Self> {
        let Some(rest) = file.strip_prefix(Self::MAGIC) else {
            bail!("this is not a file of Quinta's weights");
        };
        let Some(&[version, kind]) = rest.as_chunks().0.first_chunk() else {
            bail!("the weights are cut off after {} bytes", file.len());
        };
        let [version, kind] = [version, kind].map(u16::from_le_bytes);
        ensure!(
            (1..=VERSION).contains(&version),
            "the weights have format {version}, and this build reads up to {VERSION}"
        );
        let network_bytes = match (kind, version) {
            (NO_NETWORK, _) => 0,
            (THREATS, 2..) => THREAT_NET_BYTES,
            (TILES, _) => 2 * TileNet::NUMBERS,
            _ => bail!("the weights are damaged: format {version} has no network of kind {kind}"),
        };
        let end = HEADER_BYTES + TABLE_BYTES + network_bytes;
        let (length, whole) = (file.len(), if version == 1 { end } else { end + CHECKSUM_BYTES });
        ensure!(length >= whole, "the weights are cut off after {length} of {whole} bytes");
        ensure!(length == whole, "the weights go on past their end at {whole} bytes");
        let (contents, checksum) = file.split_at(end);
        ensure!(
            version == 1 || checksum == crc32fast::hash(contents).to_le_bytes(),
            "the weights are damaged: their checksum does not match"
        );

        let (tables, network) = contents[HEADER_BYTES..].split_at(TABLE_BYTES);
        let tables: Vec<_> = words(tables).collect();
        let network = match kind {
            THREATS => {
                let bytes = network[..BYTES].iter().map(|&byte| i16::from(byte as i8));
                let numbers = bytes.chain(words(&network[BYTES..])).collect();
                Some(Network::Threats(ThreatNet::new(numbers)))
            }
            TILES => Some(Network::Tiles(TileNet::new(words(network).collect()))),
            _ => None,
        };
        Ok(Self { tables: Tables::new(|feature| tables[feature]), network })
    }

    #[cfg(feature = "tools")]
    pub(crate) fn to_file(&self) -> Vec<u8> {
        let mut file = self.contents(VERSION);
        file.extend(crc32fast::hash(&file).to_le_bytes());
        file
    }

    /// Tells weights apart. Files of games hold it, so it stays the same in every format.
    #[cfg(feature = "tools")]
    pub(crate) fn fingerprint(&self) -> u32 {
        self.contents(1).iter().fold(0, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
    }

    /// A file, up to its checksum.
    #[cfg(feature = "tools")]
    fn contents(&self, version: u16) -> Vec<u8> {
        let (kind, (bytes, words)) = match &self.network {
            None => (NO_NETWORK, Default::default()),
            Some(Network::Threats(network)) => (THREATS, network.numbers.split_at(BYTES)),
            Some(Network::Tiles(network)) => (TILES, network.numbers.split_at(0)),
        };
        let mut file = [Self::MAGIC, &version.to_le_bytes(), &kind.to_le_bytes()].concat();
        file.extend((0..features::COUNT).flat_map(|n| (self.tables.get(n) as i16).to_le_bytes()));
        file.extend(bytes.iter().map(|&number| number as u8));
        file.extend(words.iter().flat_map(|number| number.to_le_bytes()));
        file
    }
}

fn words(bytes: &[u8]) -> impl Iterator<Item = i16> {
    bytes.as_chunks().0.iter().map(|&word| i16::from_le_bytes(word))
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").finish_non_exhaustive()
    }
}
