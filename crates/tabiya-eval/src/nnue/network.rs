//! The weights of a network, and their file. `docs/network.md` describes it.

use alloc::vec::Vec;

use super::{
    aligned::Aligned,
    arithmetic::{BLOCK, Block, MAX_INPUT_WEIGHT, MAX_OUTPUT_WEIGHT, RELATED_BLOCKS},
    inputs::INPUTS,
    relations::RELATIONS,
    rice,
};

const MAGIC: &[u8; 7] = b"TBYNNUE";
const VERSION: u8 = 2;
const HEADER_LEN: usize = 12;
const MAX_HIDDEN: usize = 4_096;
const MAX_BUCKETS: usize = 32;

/// Bytes that are not a network.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct NetworkError(Cause);

/// The cause of a [`NetworkError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NetworkErrorKind {
    /// The bytes are some other kind of file, such as another engine's network.
    NotANetwork,
    /// The version or the shape is one that this release does not know.
    Unsupported,
    /// The file is cut off, or its contents have changed.
    Damaged,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("this is not a Tabiya network: it does not begin with TBYNNUE")]
    Magic,
    #[error("the network has format version {0}, and this release reads up to {VERSION}")]
    Version(u8),
    #[error(
        "the network has {0} hidden units and {1} outputs; the units must be a multiple of \
         {BLOCK} up to {MAX_HIDDEN}, at least 128 from version 2 on, and the outputs from 1 to {MAX_BUCKETS}"
    )]
    Shape(usize, usize),
    #[error("the network is damaged: it has {found} bytes, and its shape takes at least {least}")]
    Length { found: usize, least: usize },
    #[error("the network is damaged: its checksum does not match")]
    Checksum,
    #[error("the network is damaged: its weights do not fit its shape")]
    Count,
    #[error("the network is damaged: a weight is out of range")]
    Weight,
}

impl NetworkError {
    /// The cause.
    pub fn kind(&self) -> NetworkErrorKind {
        match self.0 {
            Cause::Magic => NetworkErrorKind::NotANetwork,
            Cause::Version(_) | Cause::Shape(..) => NetworkErrorKind::Unsupported,
            Cause::Length { .. } | Cause::Checksum | Cause::Count | Cause::Weight => {
                NetworkErrorKind::Damaged
            }
        }
    }
}

pub(super) struct Network {
    /// The blocks in the hidden layer.
    pub(super) width: usize,
    /// A row of `width` blocks for each input, one for the biases, and two for each output.
    rows: Aligned,
    /// A row of [`RELATED_BLOCKS`] for each relation. Version 1 has none.
    pub(super) relations: Aligned,
    pub(super) output_biases: Vec<i32>,
}

impl Network {
    pub(super) fn read(bytes: &[u8]) -> Result<Network, NetworkError> {
        Network::decode(bytes, |checked, checksum| {
            checksum == crc32fast::hash(checked).to_le_bytes()
        })
        .map_err(NetworkError)
    }

    /// Without the checksum, whose tables would add 16 KB to a program that loads no other file.
    pub(super) fn read_trusted(bytes: &[u8]) -> Result<Network, NetworkError> {
        Network::decode(bytes, |_, _| true).map_err(NetworkError)
    }

    fn decode(bytes: &[u8], is_intact: fn(&[u8], &[u8]) -> bool) -> Result<Network, Cause> {
        let header = bytes.strip_prefix(MAGIC).ok_or(Cause::Magic)?;
        let &[version, h0, h1, b0, b1] =
            header.first_chunk().ok_or(Cause::Length { found: bytes.len(), least: HEADER_LEN })?;
        let [hidden, buckets] =
            [[h0, h1], [b0, b1]].map(|pair| usize::from(u16::from_le_bytes(pair)));
        if !(1..=VERSION).contains(&version) {
            return Err(Cause::Version(version));
        }
        let related = if version == 1 { 0 } else { RELATED_BLOCKS };
        if hidden % BLOCK != 0
            || !(BLOCK * related.max(1)..=MAX_HIDDEN).contains(&hidden)
            || !(1..=MAX_BUCKETS).contains(&buckets)
        {
            return Err(Cause::Shape(hidden, buckets));
        }
        let blocks = [hidden / BLOCK * (INPUTS + 1 + 2 * buckets), RELATIONS * related];
        let weights = BLOCK * (blocks[0] + blocks[1]);
        let least = HEADER_LEN + if version == 1 { 2 * weights } else { 0 } + 4 * buckets + 4;
        if bytes.len() < least {
            return Err(Cause::Length { found: bytes.len(), least });
        } else if version == 1 && bytes.len() > least {
            return Err(Cause::Count);
        }
        let (checked, checksum) = bytes.split_at(bytes.len() - 4);
        if !is_intact(checked, checksum) {
            return Err(Cause::Checksum);
        }

        let (rows, biases) = checked.split_at(checked.len() - 4 * buckets);
        let rows = &rows[HEADER_LEN..];
        let mut network = Network {
            width: hidden / BLOCK,
            rows: Aligned::zeros(blocks[0]),
            relations: Aligned::zeros(blocks[1]),
            output_biases: biases.as_chunks().0.iter().copied().map(i32::from_le_bytes).collect(),
        };
        if version == 1 {
            let weights = network.rows.as_flattened_mut().iter_mut();
            weights.zip(rows.as_chunks().0).for_each(|(it, &pair)| *it = i16::from_le_bytes(pair));
        } else {
            let mut reader = rice::Reader::new(rows);
            for block in network.rows.iter_mut().chain(network.relations.iter_mut()) {
                *block = reader.read().ok_or(Cause::Count)?;
            }
            if !reader.is_done() {
                return Err(Cause::Count);
            }
        }
        let (inputs, outputs) = network.rows.split_at((INPUTS + 1) * network.width);
        let largest =
            |blocks: &[Block]| blocks.as_flattened().iter().copied().map(i16::unsigned_abs).max();
        if largest(inputs).max(largest(&network.relations)) > Some(MAX_INPUT_WEIGHT as u16)
            || largest(outputs) > Some(MAX_OUTPUT_WEIGHT as u16)
        {
            return Err(Cause::Weight);
        }
        Ok(network)
    }

    /// The weights from one input to the hidden layer.
    #[inline(always)]
    pub(super) fn row(&self, input: usize) -> &[Block] {
        &self.rows[input * self.width..][..self.width]
    }

    #[inline(always)]
    pub(super) fn biases(&self) -> &[Block] {
        self.row(INPUTS)
    }

    /// The weights to one output from the mover's hidden layer, and from the opponent's.
    #[inline(always)]
    pub(super) fn output_rows(&self, bucket: usize) -> [&[Block]; 2] {
        [self.row(INPUTS + 1 + 2 * bucket), self.row(INPUTS + 2 + 2 * bucket)]
    }
}

/// The hidden units, rows and output biases that [`encode`] made this file from.
///
/// # Errors
///
/// If the bytes are not a network.
pub fn decode(bytes: &[u8]) -> Result<(usize, Vec<i16>, Vec<i32>), NetworkError> {
    let Network { width, rows, relations, output_biases } = Network::read(bytes)?;
    Ok((width * BLOCK, [rows.as_flattened(), relations.as_flattened()].concat(), output_biases))
}

/// The file for these weights, in the order in which a network keeps them: the rows, then the relations.
///
/// # Panics
///
/// If a weight is far out of range.
pub fn encode(hidden: usize, rows: &[i16], output_biases: &[i32]) -> Vec<u8> {
    let mut bytes = [&MAGIC[..], &[VERSION]].concat();
    bytes.extend(
        [hidden, output_biases.len()].into_iter().flat_map(|len| (len as u16).to_le_bytes()),
    );
    bytes.extend(rice::write(rows.as_chunks().0));
    bytes.extend(output_biases.iter().flat_map(|bias| bias.to_le_bytes()));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}
