//! Command lines for the random modules: near the driver's, with any option left out or added.

use testkit::Rng;

/// Options that `-ir-output-only` forbids, each with its chance in a hundred.
const TABLE_OPTIONS: [(&str, usize); 9] = [
    ("-properties", 92),
    ("-symbols", 85),
    ("-emit-param-info", 80),
    ("-emit-exported-symbols", 80),
    ("-emit-imported-symbols", 80),
    ("-emit-program-metadata", 40),
    ("-emit-kernel-names", 40),
    ("-split-esimd", 75),
    ("-generate-device-image-default-spec-consts", 25),
];

const OTHER_OPTIONS: [(&str, usize); 6] = [
    ("-device-globals", 85),
    ("-lower-esimd", 75),
    ("-emit-only-kernels-as-entry-points", 55),
    ("-allow-device-image-dependencies", 25),
    ("-O2", 70),
    ("-S", 5),
];

const TARGETS: [&str; 8] = [
    "intel_gpu_pvc",
    "intel_gpu_skl",
    "intel_gpu_tgllp",
    "spir64_x86_64",
    "intel_cpu_spr",
    "spir64_gen",
    "intel_gpu_dg2_g10",
    "unheard_of",
];

/// Chooses options. `library_folder` holds the bfloat16 libraries.
pub fn choose(rng: &mut Rng, is_openmp: bool, library_folder: &str) -> Vec<String> {
    let one_module = rng.chance(if is_openmp { 50 } else { 8 });
    let split = match (one_module, is_openmp) {
        (true, _) => rng.pick(&["", "-split=auto"]),
        (false, true) => "-split=kernel",
        (false, false) => rng.pick(&[
            "",
            "-split=auto",
            "-split=source",
            "-split=kernel",
            "-split=kernel",
        ]),
    };
    let spec_constants = rng.pick(&[
        "-spec-const=native",
        "-spec-const=native",
        "-spec-const=emulation",
        "-spec-const=emulation",
        "",
    ]);
    let libraries = format!("--device-lib-dir={library_folder}");

    let mut weighted = vec![(split, 100), (spec_constants, 100), (&libraries, 70)];
    weighted.extend(OTHER_OPTIONS);
    if one_module {
        weighted.push(("-ir-output-only", 100));
    } else {
        weighted.extend(TABLE_OPTIONS);
        weighted.push(("-out-dir=images", 10));
    }
    if is_openmp {
        let entries = rng.pick(&[
            "--ompoffload-link-entries",
            "--ompoffload-link-entries",
            "--ompoffload-link-entries=entries",
        ]);
        weighted.extend([
            (entries, 100),
            ("--ompoffload-sort-entries", 80),
            ("--ompoffload-make-globals-static", 80),
        ]);
    }
    weighted.retain(|(option, percent)| rng.chance(*percent) && !option.is_empty());

    let mut options: Vec<_> = weighted
        .iter()
        .map(|(option, _)| (*option).to_owned())
        .collect();
    options.push(format!("--jobs={}", rng.pick(&[1, 1, 2, 3])));
    rng.shuffle(&mut options);
    if one_module {
        options.push("-o=out.bc".to_owned());
        return options;
    }
    let targets = if rng.chance(30) {
        rng.subset(&TARGETS, 25)
    } else {
        Vec::new()
    };
    options.extend(
        targets
            .iter()
            .map(|target| format!("-o={target},{target}.table")),
    );
    if targets.is_empty() || rng.chance(20) {
        options.push("-o=out.table".to_owned());
    }
    options
}
