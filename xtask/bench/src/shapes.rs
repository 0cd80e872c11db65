//! Modules that each stress one part of the tool, as IR text of any size.

const HEADER: &str = "source_filename = \"llvm-link\"\n\
target datalayout = \"e-i64:64-G1\"\ntarget triple = \"spir64-unknown-unknown\"\n";

/// One kind of module.
pub struct Shape {
    /// What grows.
    pub title: &'static str,
    /// The smaller of the two sizes measured.
    pub size: usize,
    /// Writes the module.
    pub text: fn(usize) -> String,
}

/// Every shape.
pub const SHAPES: [Shape; 4] = [
    Shape {
        title: "functions in one call chain",
        size: 5000,
        text: call_chain,
    },
    Shape {
        title: "globals, one per kernel",
        size: 1000,
        text: globals,
    },
    Shape {
        title: "kernels with a specialization constant",
        size: 4096,
        text: spec_constants,
    },
    Shape {
        title: "kernels with an indirect call",
        size: 4096,
        text: indirect_calls,
    },
];

fn module(parts: impl Iterator<Item = String>) -> String {
    std::iter::once(HEADER.to_owned()).chain(parts).collect()
}

fn kernel(index: usize, body: &str) -> String {
    format!(
        "define spir_kernel void @kernel{index}(ptr addrspace(4) %p) \"sycl-module-id\"=\"a.cpp\" {{\n{body}\nret void\n}}\n"
    )
}

fn call_chain(depth: usize) -> String {
    let call = |index| format!("call spir_func void @link{index}(ptr addrspace(4) %p)");
    let link = |index| {
        let body = if index + 1 < depth {
            call(index + 1)
        } else {
            String::new()
        };
        format!(
            "define spir_func void @link{index}(ptr addrspace(4) %p) {{\n{body}\nret void\n}}\n"
        )
    };
    module((0..depth).map(link).chain([kernel(0, &call(0))]))
}

fn globals(count: usize) -> String {
    module((0..count).map(|index| {
        let attributes = format!("\"sycl-device-global-size\"=\"4\" \"sycl-device-image-scope\" \"sycl-unique-id\"=\"id{index}\"");
        let user = kernel(index, &format!("store i32 1, ptr addrspace(1) @global{index}"));
        format!("@global{index} = internal addrspace(1) global {{ i32 }} zeroinitializer {attributes}\n{user}")
    }))
}

fn spec_constants(kernels: usize) -> String {
    const GETTER: &str = "@_Z37__sycl_getScalar2020SpecConstantValueIiET_PKcPKvS4_";
    let shared = format!(
        "@id = private addrspace(4) constant [3 x i8] c\"id\\00\"\n\
         @default = internal addrspace(4) constant {{ i32 }} {{ i32 42 }}\n\
         declare spir_func i32 {GETTER}(ptr addrspace(4), ptr addrspace(4), ptr addrspace(4))\n"
    );
    let body = format!(
        "%value = call spir_func i32 {GETTER}(ptr addrspace(4) @id, ptr addrspace(4) @default, ptr addrspace(4) %p)\n\
         store i32 %value, ptr addrspace(4) %p"
    );
    module(
        [shared]
            .into_iter()
            .chain((0..kernels).map(|index| kernel(index, &body))),
    )
}

fn indirect_calls(kernels: usize) -> String {
    let target = |index| {
        format!(
            "define spir_func i32 @target{index}() \"referenced-indirectly\" {{\nret i32 {index}\n}}\n"
        )
    };
    let body = "%callee = load ptr, ptr addrspace(4) %p\n%value = call spir_func i32 %callee()";
    module(
        (0..8)
            .map(target)
            .chain((0..kernels).map(|index| kernel(index, body))),
    )
}
