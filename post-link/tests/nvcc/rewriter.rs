//! `rewrite` on PTX that is bad, large, or saved in another way.

use crate::Project;

const HEADER: &str = ".version 8.0\n.target sm_90\n.address_size 64\n";

fn kernel(body: &str) -> String {
    format!(
        "{HEADER}.visible .entry k(.param .u64 p) {{\n.reg .b64 %a<99999>; .reg .pred %p;\nld.param.u64 %a0, [p];\n{body}\nret; }}\n"
    )
}

#[test]
fn what_cannot_be_read_names_its_line_and_leaves_no_file() {
    let project = Project::new(13);
    for (text, cause) in [
        (
            "int main() {}".to_owned(),
            "line 1 of the PTX: expected .version",
        ),
        (
            HEADER.replace("64", "32"),
            "line 3 of the PTX: addresses must have 64 bits",
        ),
        (
            kernel("bra nowhere;"),
            "line 7 of the PTX: a jump leads to no label",
        ),
        (
            kernel("st.u8 [%a0, 1;"),
            "line 7 of the PTX: a bracket is left open",
        ),
        (
            kernel("@%q ret;"),
            "line 7 of the PTX: a guard is no declared predicate",
        ),
        (
            kernel(&"{".repeat(100_000)),
            "line 7 of the PTX: over 64 scopes",
        ),
        (kernel("{"), "the text is cut short"),
    ] {
        project.write("bad.ptx", &text);
        project.assert_refused(
            "\"$TOOL\" rewrite bad.ptx -o out.ptx",
            &format!(
                "error: cannot check bad.ptx: {}",
                if cause.starts_with("line") { cause } else { "" }
            ),
        );
        assert!(!project.has("out.ptx"));
    }
}

#[test]
fn a_file_gives_the_same_however_it_was_saved_and_only_once() {
    let project = Project::new(13);
    project.write("plain.ptx", &kernel("st.u8 [%a0], 1; // é"));
    let ran = project.run(
        "iconv -t UTF-16 plain.ptx >wide.ptx; iconv -t LATIN1 plain.ptx >latin.ptx; sed 's/$/\\r/' plain.ptx >dos.ptx
         for name in plain wide latin dos; do \"$TOOL\" rewrite $name.ptx -o $name.out; grep -qa __devsan_bounded_k $name.out; done
         \"$TOOL\" rewrite plain.out -o again.out; cmp plain.out again.out",
    );
    assert_eq!(
        ran.stderr
            .matches("1 memory operation: 0 proved safe, 1 checked")
            .count(),
        4,
        "{ran}"
    );
}

#[test]
fn a_tangle_of_jumps_is_left_unchecked_and_a_long_chain_is_not() {
    let project = Project::new(13);
    let each = |line: &dyn Fn(usize) -> String| (1..3000).map(line).collect::<String>();
    let chain = each(&|at| {
        format!(
            "add.s64 %a{at}, %a{}, 1; st.u8 [%a{at}], 1; @%p bra end;\n",
            at - 1
        )
    });
    let nest = each(&|at| format!("l{at}: add.s64 %a{at}, %a{at}, 1;\n"))
        + &each(&|at| format!("@%p bra l{};\n", 3000 - at));
    for (body, counts) in [
        (chain + "end:", "2999 checked, 0 ignored, 0 unchecked"),
        (
            nest + "st.u8 [%a0], 1;",
            "0 checked, 0 ignored, 1 unchecked",
        ),
    ] {
        project.write("large.ptx", &kernel(&body));
        let ran = project.run("\"$TOOL\" rewrite large.ptx -o out.ptx");
        assert!(ran.stderr.contains(counts), "{ran}");
    }
}
