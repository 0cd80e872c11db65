//! What each ahead-of-time target supports, as of oneAPI 2025.3.2.

/// Devices that support the same things.
pub struct Family {
    prefix: &'static str,
    names: &'static [&'static str],
    aspects: &'static [&'static [&'static str]],
    /// The sub-group sizes that these devices can run.
    pub sub_group_sizes: &'static [u64],
}

impl Family {
    /// The family of a target. An unknown target has none, and is given every image.
    pub fn of(target: &str) -> Option<&'static Self> {
        FAMILIES.iter().find(|family| {
            target
                .strip_prefix(family.prefix)
                .is_some_and(|name| family.names.contains(&name))
        })
    }

    /// Whether these devices have the aspect of this name.
    pub fn has(&self, aspect: &[u8]) -> bool {
        self.aspects
            .iter()
            .copied()
            .flatten()
            .any(|name| name.as_bytes() == aspect)
    }
}

const COMMON: &[&str] = &[
    "atomic64",
    "fp16",
    "ext_oneapi_ballot_group",
    "ext_oneapi_fixed_size_group",
    "ext_oneapi_opportunistic_group",
    "ext_oneapi_tangle_group",
];
const GPU: &[&str] = &["ext_intel_esimd"];
const FP64: &[&str] = &["fp64"];
const CPU: &[&str] = &[
    "cpu",
    "online_compiler",
    "online_linker",
    "queue_profiling",
    "usm_device_allocations",
    "usm_host_allocations",
    "usm_shared_allocations",
    "usm_system_allocations",
    "usm_atomic_host_allocations",
    "usm_atomic_shared_allocations",
    "ext_intel_device_id",
    "ext_intel_legacy_image",
    "ext_intel_gpu_slices",
    "ext_intel_gpu_subslices_per_slice",
    "ext_intel_gpu_eu_count_per_subslice",
    "ext_intel_gpu_hw_threads_per_eu",
    "ext_oneapi_native_assert",
    "ext_oneapi_private_alloca",
    "ext_oneapi_srgb",
    "ext_oneapi_virtual_functions",
];

const FAMILIES: [Family; 5] = [
    Family {
        prefix: "intel_gpu_",
        names: &[
            "bdw", "skl", "kbl", "cfl", "apl", "glk", "whl", "aml", "cml", "mtl_u", "mtl_h",
            "arl_h",
        ],
        aspects: &[COMMON, GPU, FP64],
        sub_group_sizes: &[8, 16, 32],
    },
    Family {
        prefix: "intel_gpu_",
        names: &[
            "icllp", "ehl", "tgllp", "rkl", "adl_s", "adl_p", "adl_n", "dg1", "acm_g10", "acm_g11",
            "acm_g12",
        ],
        aspects: &[COMMON, GPU],
        sub_group_sizes: &[8, 16, 32],
    },
    Family {
        prefix: "intel_gpu_",
        names: &[
            "pvc", "pvc_vg", "bmg_g21", "bmg_g31", "lnl_m", "ptl_h", "ptl_u", "wcl",
        ],
        aspects: &[COMMON, GPU, FP64],
        sub_group_sizes: &[16, 32],
    },
    Family {
        prefix: "",
        names: &["spir64_x86_64", "x86_64", "intel_cpu_spr"],
        aspects: &[COMMON, CPU, FP64],
        sub_group_sizes: &[4, 8, 16, 32, 64],
    },
    Family {
        prefix: "",
        names: &["spir64", "spir64_gen", "spir64_fpga"],
        aspects: &[],
        sub_group_sizes: &[],
    },
];
