//! The code patterns that the joint matrix step rewrites.

use super::module::Module;

const MATRIX: &str = "target(\"spirv.CooperativeMatrixKHR\", i8, 3, 8, 32, 0)";
const WRAPPER: &str = "%struct.joint_matrix";
const ACCESS_CHAIN: &str = "_Z19__spirv_AccessChainIiE";
const LAYOUT: &str = "joint_matrix_layout_to_spv";

/// Element accesses through a matrix's wrapper, and layouts known at compile time.
pub fn patterns(module: &mut Module) {
    module
        .lines
        .push(format!("{WRAPPER} = type {{ {MATRIX} }}"));
    module.declare(
        "spir_func ptr addrspace(4)",
        ACCESS_CHAIN,
        "(ptr addrspace(4), i64)",
    );
    for _ in 0..module.some() {
        let function = module.any_function();
        access_element(module, function);
    }
    if module.rng.chance(50) {
        module.lines.push(format!(
            "define linkonce_odr spir_func i32 @{LAYOUT}(i32 %layout) {{\n  ret i32 %layout\n}}"
        ));
        for _ in 0..module.rng.between(1, 2) {
            let function = module.any_function();
            convert_layout(module, function);
        }
    }
}

fn access_element(module: &mut Module, function: usize) {
    let mut cast_slot = |slot_type: &str| {
        let slot = module.alloca(function, &format!("{slot_type}, align 8"));
        module.emit(
            function,
            &format!("addrspacecast ptr {slot} to ptr addrspace(4)"),
        )
    };
    let nested = format!("[2 x [3 x {WRAPPER}]]");
    let bases = [cast_slot(WRAPPER), cast_slot(&nested), "%p".to_owned()];
    let matrix = match module.rng.below(4) {
        0 => bases[0].clone(),
        1 => module.emit(
            function,
            &format!(
                "getelementptr inbounds {nested}, ptr addrspace(4) {}, i64 0, i64 1, i64 2",
                bases[1]
            ),
        ),
        2 => module.emit(
            function,
            &format!(
                "getelementptr inbounds {WRAPPER}, ptr addrspace(4) {}, i64 1",
                bases[2]
            ),
        ),
        _ => bases[2].clone(),
    };
    let mut element = module.emit(
        function,
        &format!(
            "call spir_func ptr addrspace(4) @{ACCESS_CHAIN}(ptr addrspace(4) {matrix}, i64 0)"
        ),
    );
    if module.rng.chance(40) {
        let index = module.rng.pick(&[0, 0, 1]);
        element = module.emit(
            function,
            &format!(
                "getelementptr inbounds [2 x i8], ptr addrspace(4) {element}, i64 0, i64 {index}"
            ),
        );
    }
    if module.rng.chance(80) {
        module.emit(
            function,
            &format!("store i8 1, ptr addrspace(4) {element}, align 1"),
        );
    }
}

fn convert_layout(module: &mut Module, function: usize) {
    let slot = module.alloca(function, "i32, align 4");
    let pointer = module.emit(
        function,
        &format!("addrspacecast ptr {slot} to ptr addrspace(4)"),
    );
    let layout = if module.rng.chance(75) {
        module.rng.below(3).to_string()
    } else {
        module.emit(function, "load i32, ptr addrspace(4) %p, align 4")
    };
    module.emit(
        function,
        &format!("store i32 {layout}, ptr addrspace(4) {pointer}, align 4"),
    );
    let loaded = module.emit(
        function,
        &format!("load i32, ptr addrspace(4) {pointer}, align 4"),
    );
    let converted = module.emit(
        function,
        &format!("call spir_func i32 @{LAYOUT}(i32 {loaded})"),
    );
    module.emit(
        function,
        &format!("store i32 {converted}, ptr addrspace(4) %p, align 4"),
    );
}
