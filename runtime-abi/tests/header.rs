//! The C header agrees with the Rust types: every size, offset, field size and constant.

use std::mem::offset_of;
use std::process::Command;

use runtime_abi::layer::{self, Call, *};
use runtime_abi::sanitizer::table::{self, Entry, Head, Tree};
use runtime_abi::sanitizer::{self, *};

fn field_size<T, F>(_: fn(&T) -> &F) -> usize {
    size_of::<F>()
}

/// C conditions for each structure. The pattern stops compiling when Rust gains a field.
macro_rules! structures {
    ($($ours:ident = $theirs:literal { $($field:ident),* })*) => {{
        let mut conditions = Vec::new();
        $(
            let _ = |$ours { $($field: _),* }: $ours| ();
            conditions.push(format!("sizeof({}) == {}", $theirs, size_of::<$ours>()));
            $(conditions.push(format!(
                "offsetof({0}, {1}) == {2} && sizeof((({0} *)0)->{1}) == {3}",
                $theirs, stringify!($field), offset_of!($ours, $field),
                field_size(|value: &$ours| &value.$field),
            ));)*
        )*
        conditions
    }};
}

fn conditions() -> Vec<String> {
    let mut conditions = structures! {
        Header = "devsan_header" {
            magic, version, placement_count, catalog, catalog_size, placements, pieces
        }
        Control = "devsan_control" { lowest, extent, sink, piece_count, strict_roots }
        Tally = "devsan_tally" { keys, counts, dropped, reserved }
        Record = "devsan_record" {
            ready, kernel, site, object, offset, size, width, address, block, thread
        }
        State = "devsan_state" { header, control, tally, records }
        Placement = "devsan_placement" { address, size, object }
        Piece = "devsan_piece" { from, start, size, object_end }
        LinkRecord = "devsan_link_record" { magic, sanitized, layer_path }
        Runtimes = "devsan_runtimes" {
            openmp, sycl, cuda_get_func_by_symbol, cuda_peek_at_last_error, cuda_get_last_error
        }
        OpenMpLaunch = "devsan_openmp_launch" {
            run, location, device, teams, threads, region, arguments, caller
        }
        Hooks = "devsan_hooks" {
            synchronized, openmp_register, openmp_unregister, openmp_launch, cuda_register,
            cuda_prepare, cuda_reset
        }
        Dispatch = "devsan_dispatch" { runtimes, hooks }
        Interface = "devsan_interface" { init, tear_down }
        HeapHeader = "devsan_heap_header" { signatures, signatures_size, marks }
        HeapControl = "devsan_heap_control" { table, hints, owner }
        HeapState = "devsan_heap_state" { state, header, control }
        Entry = "devsan_entry" { from, start, size, born, died, reach, tag, owner, flags }
        Head = "devsan_table" { none, trees, is_outgrown, version, reserved, starts }
        Call = "devsan_call" { function, caller }
        CudaLaunch = "devsan_cuda_launch" { runtimes, kernel, symbol_of, values, stream, sizes, takes_proof }
        Arguments = "devsan_arguments" { values, words }
        OpenMpMaps = "devsan_openmp_maps" {
            location, device, count, bases, starts, sizes, types, names, mappers
        }
        HeapHooks = "devsan_heap_hooks" {
            pool_alloc, pool_free, may_touch, release_held, cuda_made, cuda_free, cuda_launch,
            cuda_graph_launch, openmp_made, openmp_free, openmp_map, openmp_component
        }
        HeapDispatch = "devsan_heap_dispatch" { dispatch, hooks }
    };
    let numbers = [
        ("STATE_MAGIC", sanitizer::MAGIC),
        ("STATE_VERSION", sanitizer::VERSION.into()),
        ("RECORD_CAPACITY", sanitizer::RECORD_CAPACITY as u64),
        ("INTERFACE_VERSION", layer::INTERFACE_VERSION.into()),
        ("PATH_CAPACITY", layer::PATH_CAPACITY as u64),
        ("HEAP_STATE_VERSION", HEAP_VERSION.into()),
        ("HEAP_INTERFACE_VERSION", HEAP_INTERFACE_VERSION.into()),
        ("BOUND", layer::BOUND as u64),
        ("PROVED", layer::PROVED as u64),
        ("PLAIN", layer::PLAIN as u64),
        ("NULL_LIMIT", NULL_LIMIT),
        ("KERNEL_BITS", KERNEL_BITS.into()),
        ("ALIGNMENT_MASK", ALIGNMENT_MASK),
        ("ROOT_TAG", Tag::ROOT),
        ("OUTSIDE", Verdict::Outside as u64),
        ("FREED", Verdict::Freed as u64),
        ("NULL", Verdict::Null as u64),
        ("FOREIGN", Verdict::Foreign as u64),
        ("BUFFER", Verdict::Buffer as u64),
        ("LOCAL_ACCESSOR", Verdict::LocalAccessor as u64),
        ("MISALIGNED", Verdict::Misaligned as u64),
        ("INNER", Verdict::Inner as u64),
        ("INNER_FREED", Verdict::InnerFreed as u64),
        ("DIGIT_BITS", table::DIGIT_BITS.into()),
        ("ADDRESS_BITS", table::ADDRESS_BITS.into()),
        ("START_BITS", table::START_BITS.into()),
        ("IS_POOL", Entry::IS_POOL.into()),
        ("FOLLOWS_UNKNOWN", Entry::FOLLOWS_UNKNOWN.into()),
        ("BASES", Tree::Bases as u64),
        ("POOLED", Tree::Pooled as u64),
        ("ALLOCATED", Tree::Allocated as u64),
        ("MOST_PARAMETERS", MOST_PARAMETERS as u64),
        ("MOST_ROOTS", MOST_ROOTS as u64),
        ("CUDA_DEVICE", CudaMemory::Device as u64),
        ("CUDA_MANAGED", CudaMemory::Managed as u64),
        ("CUDA_PINNED", CudaMemory::Pinned as u64),
        ("CUDA_ORDERED", CudaMemory::Ordered as u64),
    ];
    let strings = [
        ("STATE_SYMBOL", sanitizer::STATE_SYMBOL),
        ("LAYER_FILE", layer::LAYER_FILE),
        ("ENTRY_POINT", layer::ENTRY_POINT),
        ("LOADER_SECTION", layer::LOADER_SECTION),
        (
            "LOADER_MAGIC",
            str::from_utf8(&layer::LOADER_MAGIC)
                .unwrap()
                .trim_end_matches('\0'),
        ),
    ];
    conditions.extend(numbers.map(|(name, value)| format!("DEVSAN_{name} == {value}u")));
    conditions.extend(strings.map(|(name, text)| format!("!strcmp(DEVSAN_{name}, \"{text}\")")));
    conditions
}

#[test]
fn the_header_agrees_with_the_rust_types() {
    let checks: String = conditions()
        .iter()
        .map(|holds| format!("  assert({holds});\n"))
        .collect();
    let folder = testkit::scratch();
    let (source, program) = (folder.path().join("check.c"), folder.path().join("check"));
    let headers = ["device_sanitizer.h", "assert.h", "stddef.h", "string.h"];
    let includes = headers.map(|name| format!("#include <{name}>\n")).concat();
    std::fs::write(
        &source,
        format!("{includes}int main(void) {{\n{checks}}}\n"),
    )
    .unwrap();
    for compiler in ["cc", "c++"] {
        testkit::succeed(
            Command::new(compiler)
                .args(["-Wall", "-Wextra", "-pedantic", "-Werror", "-I"])
                .arg(testkit::root().join("runtime-abi/include"))
                .arg(&source)
                .arg("-o")
                .arg(&program),
        );
        testkit::succeed(&mut Command::new(&program));
    }
}
