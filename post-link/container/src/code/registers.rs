//! How many registers the kernels of a cubin have.

use std::collections::HashMap;

use object::read::elf::ElfFile64;
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, SymbolIndex};

/// An entry of `.nv.info` is a format, an attribute and a 16-bit number. In this format, so many bytes follow.
const SIZED: u8 = 4;

/// Its bytes are a symbol's index and a count.
const REGISTER_COUNT: u8 = 0x2f;

/// By the kernels' names. What cannot be read is left out.
pub fn registers(cubin: &[u8]) -> HashMap<String, u32> {
    let mut found = HashMap::new();
    let Ok(file) = ElfFile64::<LittleEndian>::parse(cubin) else {
        return found;
    };
    let mut rest = file
        .section_by_name(".nv.info")
        .and_then(|section| section.data().ok())
        .unwrap_or_default();
    while let Some(&[format, attribute, low, high]) = rest.split_off(..4) {
        let size = if format == SIZED {
            u16::from_le_bytes([low, high])
        } else {
            0
        };
        if let Some(content) = rest.split_off(..size.into())
            && let (REGISTER_COUNT, (&[index, count], [])) = (attribute, content.as_chunks::<4>())
            && let Ok(name) = file
                .symbol_by_index(SymbolIndex(u32::from_le_bytes(index) as usize))
                .and_then(|symbol| symbol.name())
        {
            found.insert(name.to_owned(), u32::from_le_bytes(count));
        }
    }
    found
}
