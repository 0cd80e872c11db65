//! Declares variables with their contents.

pub fn bytes(out: &mut String, linkage: &str, name: &str, content: &[u8]) {
    array(
        out,
        &format!("{linkage}.global .align 8 .b8 {name}"),
        content.iter().map(u8::to_string),
    );
}

pub fn words(out: &mut String, linkage: &str, name: &str, content: impl Iterator<Item = String>) {
    array(
        out,
        &format!("{linkage}.global .align 32 .u64 {name}"),
        content,
    );
}

/// An empty one gets a zero, as PTX has no others.
fn array(out: &mut String, declaration: &str, content: impl Iterator<Item = String>) {
    let mut content = Vec::from_iter(content);
    content.resize(content.len().max(1), "0".to_owned());
    let lines = Vec::from_iter(content.chunks(64).map(|line| line.join(",")));
    *out += &format!(
        "{declaration}[{}] = {{{}}};\n",
        content.len(),
        lines.join(",\n")
    );
}
