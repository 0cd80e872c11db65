//! Bytes that one stage of the pass leaves in metadata for a later one.

use device_llvm::inkwell::context::ContextRef;
use device_llvm::{Metadata, ModuleExt, Unit, Value};

fn node<'m>(context: ContextRef<'m>, bytes: &[u8]) -> Metadata<'m> {
    let text = (!bytes.is_empty()).then(|| Metadata::from_string(context, bytes));
    Metadata::tuple(context, text.as_slice())
}

fn bytes(node: Metadata<'_>) -> &[u8] {
    node.operand(0)
        .and_then(Metadata::string)
        .unwrap_or_default()
}

/// Puts a note, which may be empty, on an instruction or a variable.
pub fn attach(value: Value<'_>, kind: &str, bytes: &[u8]) {
    value.attach(kind, node(value.ty().context(), bytes));
}

/// The note of this kind on `value`.
pub fn on<'m>(value: Value<'m>, kind: &str) -> Option<&'m [u8]> {
    value.attachment(kind).map(bytes)
}

/// Adds a note to a list of the module. Linking modules joins their lists.
pub fn add(unit: Unit<'_>, list: &str, bytes: &[u8]) {
    unit.extend_named_list(list, &[node(unit.context(), bytes)]);
}

/// Removes a list, and gives its notes.
pub fn take<'m>(unit: Unit<'m>, list: &str) -> Vec<&'m [u8]> {
    let nodes = unit.named_list(list).unwrap_or_default();
    unit.remove_named_list(list);
    nodes.into_iter().map(bytes).collect()
}
