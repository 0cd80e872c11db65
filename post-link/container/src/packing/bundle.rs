//! Clang's offload bundle, which HIP uses, plain and compressed.

use super::compression::{Method, Packed};
use super::{Container, Member};
use crate::bytes::Bytes;
use crate::limits::Budget;
use crate::{Error, Result};
use runtime_abi::image::entry::Producer;
use zerocopy::FromBytes;
use zerocopy::little_endian::U64;

/// Starts a bundle, and the name of each section of a bundled object file.
pub const MAGIC: &str = "__CLANG_OFFLOAD_BUNDLE__";
pub(crate) const COMPRESSED_MAGIC: &[u8] = b"CCOB";

/// Describes one member. Its id follows.
#[derive(FromBytes)]
#[repr(C)]
struct Record {
    offset: U64,
    size: U64,
    id_size: U64,
}

pub(crate) fn read<'a>(data: &'a [u8], budget: &Budget) -> Result<Container<'a>> {
    let data = Bytes::new(data, "the offload bundle");
    let mut record = MAGIC.len() as u64 + 8;
    let mut end = record;
    let mut members = Vec::new();
    for _ in 0..data.u64(MAGIC.len() as u64)? {
        budget.visit(0)?;
        let fields: Record = data.read(record)?;
        let (offset, size) = (fields.offset.get(), fields.size.get());
        record += size_of::<Record>() as u64;
        let id = data.part(record, fields.id_size.get())?.all();
        record += id.len() as u64;
        end = end.max(record);
        // The host's member is usually empty, and its offset then means nothing.
        if size > 0 {
            members.extend(member(&budget.name(id)?, data.part(offset, size)?.all()));
            end = end.max(offset + size);
        }
    }
    Ok(Container {
        members,
        rest: data.from(end)?.all(),
    })
}

/// The member whose id is `<kind>-<target>`, unless it is the host's.
pub(crate) fn member<'a>(id: &str, data: &'a [u8]) -> Option<Member<'a>> {
    let (kind, target) = id.split_once('-').unwrap_or((id, ""));
    let producer = match kind {
        "host" => return None,
        "hip" | "hipv4" => Some(Producer::Hip),
        "openmp" => Some(Producer::OpenMp),
        "cuda" => Some(Producer::Cuda),
        "sycl" => Some(Producer::Sycl),
        _ => None,
    };
    let target = Some(target.trim_end_matches('-').to_owned());
    Some(Member {
        data,
        packed: None,
        producer,
        target,
    })
}

/// Reads the compressed form, whose one member is a plain bundle.
pub(crate) fn read_compressed<'a>(data: &'a [u8], _: &Budget) -> Result<Container<'a>> {
    let data = Bytes::new(data, "the compressed offload bundle");
    let unknown = |what, number| {
        Error::Unsupported(format!(
            "{what} {number} of a compressed offload bundle is not known"
        ))
    };
    let (header_size, total, size) = match data.u16(4)? {
        1 => (20, data.all().len() as u64, data.u32(8)?.into()),
        2 => (24, data.u32(8)?.into(), data.u32(12)?.into()),
        3 => (32, data.u64(8)?, data.u64(16)?),
        version => return Err(unknown("version", version)),
    };
    let method = match data.u16(6)? {
        0 => Method::Zlib,
        1 => Method::Zstd,
        method => return Err(unknown("method", method)),
    };
    let member = Member {
        data: data.part(0, total)?.from(header_size)?.all(),
        packed: Some(Packed {
            method,
            size: Some(size),
        }),
        producer: None,
        target: None,
    };
    Ok(Container {
        members: vec![member],
        rest: data.from(total)?.all(),
    })
}
