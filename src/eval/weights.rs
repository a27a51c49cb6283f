//! The weights, and their file. `docs/training-formats.md` gives its layout.

use std::fmt;
use std::sync::{Arc, LazyLock};

use anyhow::{Result, bail, ensure};

use super::network::WIDTH;
use super::{Network, Tables, features};

const VERSION: u16 = 1;
/// The magic, the version, and the network's width or 0.
const HEADER_BYTES: usize = Weights::MAGIC.len() + 4;

#[derive(Clone)]
pub(crate) struct Weights {
    pub(crate) tables: Box<Tables>,
    /// Trained to correct these very tables.
    pub(crate) network: Option<Box<Network>>,
}

impl Weights {
    pub(crate) const MAGIC: &[u8] = b"QUINTA-W";
    pub(crate) const LARGEST_FILE: usize = HEADER_BYTES + 2 * (features::COUNT + Network::NUMBERS);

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
        let Some((&[version, width], numbers)) = rest.as_chunks().0.split_first_chunk() else {
            bail!("the weights are cut off after {} bytes", file.len());
        };
        let [version, width] = [version, width].map(u16::from_le_bytes);
        ensure!(
            version == VERSION,
            "the weights have format {version}, and this build reads {VERSION}"
        );
        let whole = match usize::from(width) {
            0 => HEADER_BYTES + 2 * features::COUNT,
            WIDTH => Self::LARGEST_FILE,
            _ => bail!("the network is {width} channels wide, and this build reads {WIDTH}"),
        };
        let length = file.len();
        ensure!(length >= whole, "the weights are cut off after {length} of {whole} bytes");
        ensure!(length == whole, "the weights go on past their end at {whole} bytes");

        let (tables, network) = numbers.split_at(features::COUNT);
        let network = network.iter().map(|&bytes| i16::from_le_bytes(bytes));
        Ok(Self {
            tables: Tables::new(|feature| i16::from_le_bytes(tables[feature])),
            network: (width != 0).then(|| Network::new(network.collect())),
        })
    }

    #[cfg(feature = "tools")]
    pub(crate) fn to_file(&self) -> Vec<u8> {
        let width = if self.network.is_some() { WIDTH as i16 } else { 0 };
        let tables = (0..features::COUNT).map(|feature| self.tables.get(feature) as i16);
        let network = self.network.iter().flat_map(|network| network.numbers()).copied();
        let numbers = [VERSION as i16, width].into_iter().chain(tables).chain(network);
        Self::MAGIC.iter().copied().chain(numbers.flat_map(i16::to_le_bytes)).collect()
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").finish_non_exhaustive()
    }
}
