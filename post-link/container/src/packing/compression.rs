//! Unpacks zstd, zlib and LZ4, within a limit.

use crate::limits::Budget;
use crate::{Error, Result};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use std::fmt::Display;
use std::io::Read;

pub(crate) const ZSTD_MAGIC: &[u8] = b"\x28\xB5\x2F\xFD";
/// One byte of an LZ4 block never stands for more than this many.
const LZ4_MAX_RATIO: u64 = 255;

#[derive(Clone, Copy)]
pub(crate) enum Method {
    Zlib,
    Zstd,
    Lz4Block,
}

/// How some bytes are compressed.
#[derive(Clone, Copy)]
pub(crate) struct Packed {
    pub method: Method,
    /// The unpacked size, if the container states it.
    pub size: Option<u64>,
}

impl Packed {
    /// Unpacks `data`, within what is left of the budget.
    pub fn unpack(self, data: &[u8], budget: &Budget) -> Result<Vec<u8>> {
        let room = budget.room();
        let most = self.size.unwrap_or(room);
        if most > room {
            return Err(too_large());
        }
        let unpacked = match self.method {
            Method::Zlib => read_past(flate2::read::ZlibDecoder::new(data), most, budget)?,
            Method::Zstd => unpack_zstd(data, most, budget)?,
            Method::Lz4Block => {
                let possible = most.min(data.len() as u64 * LZ4_MAX_RATIO);
                budget.read(possible as usize)?;
                lz4_flex::block::decompress(data, possible as usize).map_err(broken)?
            }
        };
        match self.size {
            None if unpacked.len() as u64 > room => Err(too_large()),
            Some(size) if unpacked.len() as u64 != size => Err(broken(format_args!(
                "it does not unpack to the {size} bytes stated"
            ))),
            _ => Ok(unpacked),
        }
    }
}

/// Reads at most one byte more than `most`, which shows whether there are more.
fn read_past(stream: impl Read, most: u64, budget: &Budget) -> Result<Vec<u8>> {
    let mut unpacked = Vec::new();
    let result = stream.take(most + 1).read_to_end(&mut unpacked);
    budget.read(unpacked.len())?;
    result.map_err(broken)?;
    Ok(unpacked)
}

/// The streaming decoder would not do: it holds back a whole window, whose size the frame chooses.
fn unpack_zstd(mut data: &[u8], most: u64, budget: &Budget) -> Result<Vec<u8>> {
    const STEP: usize = 1 << 20;
    let mut frame = FrameDecoder::new();
    frame.init(&mut data).map_err(broken)?;
    if frame.content_size() > budget.room() {
        return Err(too_large());
    }
    // Each step but the last yields at least `STEP` bytes.
    for step in 0..=most / STEP as u64 {
        budget.read(if step == 0 { 0 } else { STEP })?;
        let strategy = BlockDecodingStrategy::UptoBytes(STEP);
        if frame.decode_blocks(&mut data, strategy).map_err(broken)? {
            return Ok(frame.collect().unwrap_or_default());
        }
    }
    Err(if most < budget.room() {
        broken("it unpacks to more bytes than stated")
    } else {
        too_large()
    })
}

fn too_large() -> Error {
    Error::Limit("compressed data unpacks to over 1 GiB, the limit".to_owned())
}

fn broken(cause: impl Display) -> Error {
    Error::Damaged(format!("compressed data is damaged: {cause}"))
}
