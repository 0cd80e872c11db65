//! The checks that ask the judge as soon as they fail.

use super::bounds::Three;
use super::guard;
use super::text::put;
use crate::plan::groups::Group;
use crate::tables::support::{MEMBER_SIZE, SETTLE};
use crate::trace::code::Code;

/// Sets `skip` if the group must not run. Its members start at position `first` of `table`.
pub fn check(
    out: &mut String,
    code: &Code<'_, '_>,
    group: &Group<'_>,
    bounds: &Three,
    skip: &str,
    (table, first): (&str, usize),
) {
    let ((mut address, bits), space) = (guard::base(out, code, group), group.first().space);
    if !space.is_flat() {
        let widen = if bits == 32 { "cvt.s64.s32" } else { "mov.b64" };
        put!(
            out,
            "{widen} %ds_address, {address};\ncvta.{}.u64 %ds_address, %ds_address;",
            space.name()
        );
        address = "%ds_address".to_owned();
    }
    guard::compare(out, code, group, &address, bounds);
    if space.is_flat() {
        guard::test_alignment(out, group, &address, &["%ds_bad"]);
    }
    guard::test_activity(out, code, group, &["%ds_bad"]);
    put!(out, "mov.pred {skip}, 0;\n{{\n@!%ds_bad bra $ds_passed;");
    put!(
        out,
        "mov.u64 %ds_left, {table};\nadd.s64 %ds_left, %ds_left, {};",
        first * MEMBER_SIZE
    );
    settle(out, SETTLE, "%ds_offset", bounds, "%ds_width");
    put!(out, "setp.eq.u32 {skip}, %ds_word, 0;\n$ds_passed:\n}}");
}

/// Calls the judge on the members at `%ds_left`. It leaves zero in `%ds_word` if one of them is bad.
pub fn settle(
    out: &mut String,
    function: &str,
    offset: &str,
    [start, size, object]: &Three,
    width: &str,
) {
    put!(
        out,
        "call (%ds_word), {function}, (%ds_left, {offset}, {start}, {size}, {object}, %ds_launch, {width});"
    );
}
