//! LLVM's `OffloadBinary`: a header, one entry, a table of strings and one image.

use super::{Container, Member};
use crate::bytes::Bytes;
use crate::limits::Budget;
use crate::{Error, Result};
use runtime_abi::image::entry::Producer;

pub(crate) const MAGIC: &[u8] = b"\x10\xFF\x10\xAD";
const STRING_PAIR_SIZE: u64 = 16;

pub(crate) fn read<'a>(data: &'a [u8], budget: &Budget) -> Result<Container<'a>> {
    let data = Bytes::new(data, "the OffloadBinary");
    let version = data.u32(4)?;
    if version != 1 {
        return Err(Error::Unsupported(format!(
            "OffloadBinary version {version} is not known"
        )));
    }
    let size = data.u64(8)?;
    let binary = data.part(0, size)?;
    let entry = binary.from(binary.u64(16)?)?;
    let pairs = binary.part(
        entry.u64(8)?,
        entry.u64(16)?.saturating_mul(STRING_PAIR_SIZE),
    )?;
    let (mut triple, mut arch) = (String::new(), String::new());
    for offset in (0..pairs.all().len() as u64).step_by(STRING_PAIR_SIZE as usize) {
        let key = binary.string(pairs.u64(offset)?)?;
        budget.read(key.len())?;
        let field = match key {
            b"triple" => &mut triple,
            b"arch" => &mut arch,
            _ => continue,
        };
        *field = budget.name(binary.string(pairs.u64(offset + 8)?)?)?;
    }
    let member = Member {
        data: binary.part(entry.u64(24)?, entry.u64(32)?)?.all(),
        packed: None,
        producer: Producer::from_number(entry.u16(2)?),
        target: Some(match arch.as_str() {
            "" | "generic" => triple,
            _ => format!("{triple} {arch}"),
        }),
    };
    Ok(Container {
        members: vec![member],
        rest: data.from(size)?.all(),
    })
}
