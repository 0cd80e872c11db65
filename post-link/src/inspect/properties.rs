//! Gives each SYCL property the type under which a runtime gets it, and reads what it means.
//!
//! A property file knows only numbers and bytes. Which bytes are text, and how the rest are laid
//! out, follows from the set and the key.

use runtime_abi::properties::PADDING;
use runtime_abi::properties::{PropertySets, Value};
use serde::Serialize;
use std::fmt::Display;

#[derive(Serialize)]
pub struct SetView {
    pub name: String,
    pub properties: Vec<PropertyView>,
}

#[derive(Serialize)]
pub struct PropertyView {
    pub name: String,
    #[serde(flatten)]
    pub metadata: Metadata,
    /// A byte array in words, if its layout is known.
    pub decoded: Option<String>,
}

/// The types of program metadata.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "type", content = "value", rename_all = "kebab-case")]
pub enum Metadata {
    U32(u32),
    ByteArray(Vec<u8>),
    String(String),
}

enum Shape {
    Text,
    U32s,
    U64s,
    RemovedArguments,
    DeviceGlobal,
    SpecConstant,
    Opaque,
}

pub fn view(sets: &PropertySets) -> Vec<SetView> {
    let set = |(name, set): (&str, &runtime_abi::properties::Set)| SetView {
        name: name.to_owned(),
        properties: set
            .iter()
            .map(|(key, value)| property(name, key, value))
            .collect(),
    };
    sets.iter().map(set).collect()
}

fn shape(set: &str, key: &str) -> Shape {
    match (set.strip_prefix("SYCL/").unwrap_or(set), key) {
        ("program metadata", _) if key.ends_with("@global_id_mapping") => Shape::Text,
        ("device requirements", "joint_matrix" | "joint_matrix_mad" | "compile_target")
        | ("misc properties", "sanUsed")
        | ("virtual functions" | "registered kernels", _) => Shape::Text,
        ("device requirements", "reqd_work_group_size_uint64_t") => Shape::U64s,
        ("program metadata" | "device requirements" | "host pipes", _) => Shape::U32s,
        ("kernel param opt", _) => Shape::RemovedArguments,
        ("device globals", _) => Shape::DeviceGlobal,
        ("specialization constants", _) => Shape::SpecConstant,
        _ => Shape::Opaque,
    }
}

fn property(set: &str, key: &str, value: &Value) -> PropertyView {
    let (metadata, decoded) = match (value, shape(set, key)) {
        (Value::U32(number), _) => (Metadata::U32(*number), None),
        (Value::Bytes { data, .. }, Shape::Text) => (
            Metadata::String(String::from_utf8_lossy(data).into_owned()),
            None,
        ),
        (Value::Bytes { bits, data }, shape) => (
            Metadata::ByteArray(data.clone()),
            decode(&shape, *bits, data),
        ),
    };
    PropertyView {
        name: key.to_owned(),
        metadata,
        decoded,
    }
}

fn decode(shape: &Shape, bits: u64, data: &[u8]) -> Option<String> {
    let u32s = || {
        Some(
            whole(data)?
                .iter()
                .copied()
                .map(u32::from_le_bytes)
                .collect::<Vec<_>>(),
        )
    };
    Some(match shape {
        Shape::U32s => list(u32s()?),
        Shape::U64s => list(whole(data)?.iter().copied().map(u64::from_le_bytes)),
        Shape::RemovedArguments => {
            let is_set = |&bit: &u64| {
                data.get(bit as usize / 8)
                    .is_some_and(|byte| byte >> (bit % 8) & 1 == 1)
            };
            format!(
                "of {bits} arguments, removed {}",
                list((0..bits).filter(is_set))
            )
        }
        Shape::DeviceGlobal => match u32s()?[..] {
            [size, 0] => format!("{size} bytes"),
            [size, _] => format!("{size} bytes, image scope"),
            _ => return None,
        },
        Shape::SpecConstant => list(whole(&u32s()?)?.iter().map(|[id, offset, size]| match *id {
            PADDING => format!("padding: {size} bytes at {offset}"),
            _ => format!("id {id}: {size} bytes at {offset}"),
        })),
        Shape::Text | Shape::Opaque => return None,
    })
}

/// The items in groups of `N`, unless some would be left over.
fn whole<T, const N: usize>(items: &[T]) -> Option<&[[T; N]]> {
    let (groups, rest) = items.as_chunks();
    rest.is_empty().then_some(groups)
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!(
        "[{}]",
        items
            .into_iter()
            .map(|item| item.to_string())
            .collect::<Vec<_>>()
            .join(", ")
    )
}
