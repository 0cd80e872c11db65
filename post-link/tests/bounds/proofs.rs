//! Random kernels on a simulated device: a launch is proved only if it stays in its block.

use std::fs;
use std::path::Path;

use testkit::{Rng, input};

use crate::simulated::Program;

const KERNELS: usize = 40;

/// Writes the body of one kernel. No signed number in it overflows.
struct Author {
    rng: Rng,
    names: Vec<String>,
}

impl Author {
    /// Fills in a pattern: `E` is an expression, `L` a leaf, `K` a small constant, `C` a condition.
    fn fill(&mut self, pattern: &str, depth: u32) -> String {
        let mut text = String::new();
        for (index, part) in pattern.split('$').enumerate() {
            let (hole, rest) = part.split_at(usize::from(index != 0));
            text += &match hole {
                "E" => self.expression(depth),
                "L" => self.expression(0),
                "K" => (1 + self.rng.below(9)).to_string(),
                "C" => self.condition(depth),
                _ => String::new(),
            };
            text += rest;
        }
        text
    }

    fn expression(&mut self, depth: u32) -> String {
        if depth == 0 || self.rng.below(4) == 0 {
            let recent = self
                .rng
                .below(self.names.len())
                .max(self.rng.below(self.names.len()));
            return self.names[recent].clone();
        }
        let pattern = self.rng.pick(&[
            "$E + $E",
            "$E + $E",
            "$E - $E",
            "$E + $K",
            "$E - $K",
            "$E * $K",
            "$E * a",
            "g * nt + t",
            "$L * $L % 1000",
            "$E / $K",
            "$E % $K",
            "$E >> ($K & 3)",
            "$E & $K",
            "$E & ~$K",
            "$E & ($L - 1)",
            "$E ^ $K",
            "$E | $K",
            "$E ^ $L",
            "$E | $L",
            "MIN($E, $L)",
            "MAX($E, $L)",
            "$C ? $E : $E",
            "(unsigned char)($E)",
            "(signed char)($E * 8)",
            "(int)((unsigned)$E % (nt + 1))",
            "(int)((unsigned)$E >> 26)",
            "(int)(($E * 0x40000000u) >> 28)",
            "(int)((unsigned)$E / $K & 255)",
            "1 << ($E & 3)",
            "$E / (nt | 1)",
            "(int)($C)",
            "abs($E)",
        ]);
        format!("({})", self.fill(pattern, depth - 1))
    }

    fn condition(&mut self, depth: u32) -> String {
        let pattern = self.rng.pick(&[
            "$E < $E",
            "$E < $L",
            "$E >= $K",
            "$E <= $L",
            "$E == $L",
            "$E != 0",
            "(unsigned)$E < (unsigned)$L",
            "$L > 0 && $E < $L",
            "$E < 0 || $E > $L",
            "(unsigned)($E - $K) > $K",
        ]);
        format!("({})", self.fill(pattern, depth.min(1)))
    }

    fn statements(&mut self, depth: u32) -> String {
        let known = self.names.len();
        let text = (0..=self.rng.below(2))
            .map(|_| self.statement(depth))
            .collect();
        self.names.truncate(known);
        text
    }

    /// In a pattern, `@` is a new name, and `#` some statements that may use it.
    fn statement(&mut self, depth: u32) -> String {
        let pattern = match depth {
            0 => self.rng.pick(&["at($E);", "at($E);", "at((long)$E + (unsigned)($E & 63));"]),
            _ => self.rng.pick(&[
                "at($E);",
                "int @ = $E; #",
                "int @ = $E; if (@ < $L) { at(@); # }",
                "int @ = $L; if $C { # } else { # }",
                "int @ = $E; if $C return; #",
                "int @ = $E; if $C { @ = $L; at(@); } #",
                "for (int @ = $E; @ < $E && at.tick(); @ += $K) { # }",
                "for (int @ = g * nt + t; @ < $E && at.tick(); @ += nt * ng) { at(@); # }",
                "for (unsigned @_ = t; @_ < ($E & 127) && at.tick(); @_ += nt) { int @ = @_; # }",
                "for (int @ = $E; @ >= $L && at.tick(); --@) { if $C continue; # }",
                "for (int @ = 0; @ != ($E & 15) && at.tick(); ++@) { # if $C break; }",
                "for (int @ = 1; @ < $L && at.tick(); @ *= 2) { at(2 * t - (t & (@ - 1)) + @); # }",
                "for (int @ = nt; @ > 0; @ >>= 1) if (t < @) { # }",
                "for (int @ = $L, @_ = 0; @_ < $L && at.tick(); ++@_, @ += $K) { # }",
                "int @ = $E; do { # @ += 3; } while (@ < $L && at.tick()); at(@);",
                "int @ = $L; for (int @_ = 0; @_ < b && at.tick(); ++@_) { if (@_ < $E) @ = MIN(@ + $K, $L); } #",
                "int @ = 0; bool @_ = false; while (@ < c && at.tick()) { @_ = t > @; if (@_) at(@); ++@; } if (@_) { # }",
            ]),
        };
        let name = format!("v{}", self.names.len());
        let text = self.fill(pattern, 2).replace('@', &name);
        self.names
            .extend(pattern.contains('@').then(|| name.clone()));
        let mut parts = text.split('#');
        let first = parts.next().unwrap().to_owned();
        let text = parts.fold(first, |text, rest| {
            text + &self.statements(depth - 1) + rest
        });
        self.names.retain(|known| *known != name);
        format!("{{ {text} }}")
    }
}

fn source(seed: u64) -> String {
    let names = ["ny", "ng", "c", "y", "nt", "b", "a", "g", "t"]
        .map(String::from)
        .into();
    let mut author = Author {
        rng: Rng::new(seed, 0),
        names,
    };
    let kernel = |number| {
        format!(
            "KERNEL(k{number}, {})\n",
            author.statement(1 + number as u32 % 3)
        )
    };
    let kernels: String = (0..KERNELS).map(kernel).collect();
    format!("#include {:?}\n{kernels}", input("heap/proofs.h"))
}

#[test]
fn only_launches_that_fit_are_proved_and_many_of_those_are() {
    check("clang", Program::build);
}

#[test]
fn so_it_is_under_nvcc() {
    check("nvcc", Program::build_with_nvcc);
}

fn check(compiler: &str, build: fn(&Path) -> Program) {
    compare::parallel::map(&testkit::seeds("PROOF_SEEDS", 2), |&seed| {
        let path = format!(
            "{}/proofs-{compiler}-{seed}.cu",
            env!("CARGO_TARGET_TMPDIR")
        );
        fs::write(&path, source(seed)).unwrap();
        let program = build(path.as_ref());
        let counts = |options: &str| {
            let ran = program.run(
                &format!("halt_on_error=0:log_path=/dev/null:{options}"),
                &["proofs", &seed.to_string()],
            );
            let counts: Option<Vec<u32>> = ran
                .stdout
                .split(' ')
                .map(|at| at.trim().parse().ok())
                .collect();
            counts.unwrap_or_else(|| panic!("{path}: {ran}"))
        };
        let (with, without) = (counts(""), counts("prove_launches=0"));
        assert!(with[0] > 300 && with[1] > with[0] / 2, "{path}: {with:?}");
        assert_eq!(without, [with[0], 0]);
    });
}
