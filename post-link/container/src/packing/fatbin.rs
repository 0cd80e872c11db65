//! NVIDIA's fatbin: cubins and PTX for several GPUs, each perhaps compressed.

use super::compression::{Method, Packed};
use super::{Container, Member};
use crate::bytes::Bytes;
use crate::limits::Budget;
use crate::{Error, Result};

pub(crate) const MAGIC: &[u8] = b"\x50\xED\x55\xBA";
const HEADER_SIZE: u16 = 16;
const KIND_PTX: u16 = 1;
const COMPRESSION_FLAGS: [(u64, Method); 2] = [(0x2000, Method::Lz4Block), (0x8000, Method::Zstd)];

pub(crate) fn read<'a>(data: &'a [u8], budget: &Budget) -> Result<Container<'a>> {
    let data = Bytes::new(data, "the CUDA fatbin");
    let version = data.u16(4)?;
    if version != 1 {
        return Err(Error::Unsupported(format!(
            "CUDA fatbin version {version} is not known"
        )));
    }
    let body = data.from(data.u16(6)?.max(HEADER_SIZE).into())?;
    let size = data.u64(8)?;
    let mut left = body.part(0, size)?;
    let mut members = Vec::new();
    while !left.all().is_empty() {
        budget.visit(0)?;
        let header_size = left.u32(4)?.into();
        let header = left.part(0, header_size)?;
        let payload_size = header.u64(8)?;
        members.push(member(header, left.part(header_size, payload_size)?)?);
        left = left.from(header_size + payload_size)?;
    }
    Ok(Container {
        members,
        rest: body.from(size)?.all(),
    })
}

fn member<'a>(header: Bytes<'a>, payload: Bytes<'a>) -> Result<Member<'a>> {
    let flags = header.u64(40)?;
    let (data, packed) = match COMPRESSION_FLAGS.iter().find(|(flag, _)| flags & flag != 0) {
        Some(&(_, method)) => {
            let size = Some(header.u64(56)?);
            (
                payload.part(0, header.u32(16)?.into())?,
                Some(Packed { method, size }),
            )
        }
        None => (payload, None),
    };
    let family = if header.u16(0)? == KIND_PTX {
        "compute"
    } else {
        "sm"
    };
    Ok(Member {
        data: data.all(),
        packed,
        producer: None,
        target: Some(format!("{family}_{}", header.u32(28)?)),
    })
}
