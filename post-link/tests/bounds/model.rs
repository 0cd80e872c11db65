//! Random kernels, and a model that runs them: a bad access is skipped, and a bad load gives zero.

use std::fmt::Write;

use serde_json::Value;
use testkit::{Ran, Rng};

use testkit::sanitizer::{reports, summary};

/// So many kernels cannot run out of record slots together.
pub const BATCH: usize = 16;

/// Each array's name, element type, element size and length. The first three are global.
const ARRAYS: [(&str, &str, i64, i64); 5] = [
    ("g0", "unsigned", 4, 13),
    ("g1", "unsigned char", 1, 7),
    ("g2", "unsigned long", 8, 32),
    ("l0", "unsigned", 4, 9),
    ("l1", "unsigned short", 2, 16),
];
const GLOBALS: usize = 3;

const HELPERS: &str = "\
template <class T> __attribute__((noinline)) T get(T *p, long i) { return ((volatile T *)p)[i]; }
template <class T> __attribute__((noinline)) T *move(T *p, long i) { return p + i; }
";

/// How a statement reaches its element.
#[derive(Clone, Copy, PartialEq)]
enum Route {
    Load,
    Store,
    /// A store through a pointer to this element, which may lie outside.
    Shifted(i64),
    /// A store through a pointer that the loop advances.
    Walk,
    /// A load in a function that is not inlined.
    Call,
    /// A store through the result of such a function.
    Returned,
}

/// One access in each of `trips` rounds, at `start + step * round`, unless that is round `except`.
struct Statement {
    array: usize,
    route: Route,
    start: i64,
    step: i64,
    trips: i64,
    except: Option<i64>,
    /// Whether the compiler is kept from seeing the start and the trips.
    hidden: [bool; 2],
}

impl Statement {
    fn random(rng: &mut Rng, risky: bool) -> Self {
        let mut between = |low, high| rng.signed_between(low, high);
        let array = between(0, 4) as usize;
        let length = ARRAYS[array].3;
        let step = between(-3, 3);
        let trips = between(1, (length - 1) / step.abs().max(1) + 1);
        // The indexes fit exactly at one end, and then may slip over it.
        let covered = step.abs() * (trips - 1);
        let slip = if risky {
            [1, 1, 2, 5, 1 << 33][between(0, 4) as usize]
        } else {
            0
        };
        let lowest = if between(0, 1) == 0 {
            -slip
        } else {
            length - 1 - covered + slip
        };
        let shifted = Route::Shifted([-1, 1, length, -length][between(0, 3) as usize]);
        Self {
            array,
            route: [
                Route::Load,
                Route::Store,
                shifted,
                Route::Walk,
                Route::Call,
                Route::Returned,
            ][between(0, 5) as usize],
            start: if step < 0 { lowest + covered } else { lowest },
            step,
            trips,
            except: [None, None, Some(0), Some(trips - 1)][between(0, 3) as usize],
            hidden: [between(0, 1) == 0, between(0, 1) == 0],
        }
    }

    fn source(&self) -> String {
        let Self { step, .. } = self;
        let name = ARRAYS[self.array].0;
        let hide = |number, hidden| {
            if hidden {
                format!("({number} + zero)")
            } else {
                format!("({number})")
            }
        };
        let (start, trips) = (
            hide(self.start, self.hidden[0]),
            hide(self.trips, self.hidden[1]),
        );
        let index = format!("{start} + {step} * j");
        let access = match self.route {
            Route::Load => format!("sum = sum * 3 + {name}[{index}]"),
            Route::Store => format!("{name}[{index}] = sum + j"),
            Route::Shifted(by) => format!("(&{name}[0] + {by})[{index} - ({by})] = sum + j"),
            Route::Walk => "*p = sum + j".to_owned(),
            Route::Call => format!("sum = sum * 3 + get(&{name}[0], {index})"),
            Route::Returned => format!("*move(&{name}[0], {index}) = sum + j"),
        };
        let guard = self
            .except
            .map_or(String::new(), |round| format!("if (j != {round} + zero) "));
        format!(
            "{{ auto *p = &{name}[0] + {start}; for (int j = 0; j < {trips}; ++j, p += {step}) {guard}{access}; }}"
        )
    }
}

/// A kernel, with what the model says of it.
pub struct Kernel {
    /// Its statements, each on a line. They leave a checksum in `sum`, given that `zero` is 0.
    pub body: String,
    checksum: u64,
    /// The summary of the first bad access.
    first_bad: Option<String>,
}

impl Kernel {
    pub fn random(seed: u64) -> Self {
        let mut rng = Rng::new(seed, 0);
        let risky = [(); 2].map(|()| rng.signed_between(0, 11));
        let statements: Vec<_> = (0..6)
            .map(|at| Statement::random(&mut rng, risky.contains(&at)))
            .collect();
        let mut kernel = Self {
            body: String::new(),
            checksum: 0,
            first_bad: None,
        };
        kernel.write(&statements);
        kernel.simulate(&statements);
        kernel
    }

    fn write(&mut self, statements: &[Statement]) {
        let body = &mut self.body;
        for (name, element, _, length) in &ARRAYS[GLOBALS..] {
            writeln!(body, "{element} {name}[{length}];").unwrap();
        }
        for (name, _, _, length) in ARRAYS {
            writeln!(
                body,
                "for (int j = 0; j < {length}; ++j) {name}[j] = j + 1;"
            )
            .unwrap();
        }
        for statement in statements {
            writeln!(body, "{}", statement.source()).unwrap();
        }
        for (name, _, _, length) in ARRAYS {
            writeln!(
                body,
                "for (int j = 0; j < {length}; ++j) sum = sum * 3 + {name}[j];"
            )
            .unwrap();
        }
    }

    fn simulate(&mut self, statements: &[Statement]) {
        let mut memory = ARRAYS.map(|(.., length)| (1..=length as u64).collect::<Vec<_>>());
        let mix = |sum: u64, value: u64| sum.wrapping_mul(3).wrapping_add(value);
        for statement in statements {
            let (name, _, size, length) = ARRAYS[statement.array];
            let reads = matches!(statement.route, Route::Load | Route::Call);
            for round in (0..statement.trips).filter(|&round| Some(round) != statement.except) {
                let index = statement.start + statement.step * round;
                let cell = usize::try_from(index)
                    .ok()
                    .and_then(|index| memory[statement.array].get_mut(index));
                if cell.is_none() {
                    let access = if reads { "read" } else { "write" };
                    let space = if statement.array < GLOBALS {
                        "global"
                    } else {
                        "local"
                    };
                    let bad = format!(
                        "{access} {size} at {} of {space} {name}[{}]",
                        index * size,
                        length * size
                    );
                    self.first_bad.get_or_insert(bad);
                }
                if reads {
                    self.checksum = mix(self.checksum, cell.map_or(0, |cell| *cell));
                } else if let Some(cell) = cell {
                    *cell =
                        self.checksum.wrapping_add(round as u64) & (u64::MAX >> (64 - 8 * size));
                }
            }
        }
        self.checksum = memory.into_iter().flatten().fold(self.checksum, mix);
    }
}

/// What kernels need before them. `declare` gives a global's declaration from its type and name.
pub fn prelude(declare: impl Fn(&str, &str) -> String) -> String {
    let globals = ARRAYS[..GLOBALS]
        .iter()
        .map(|(name, element, _, length)| declare(&format!("{element}[{length}]"), name));
    globals.chain([HELPERS.to_owned()]).collect()
}

/// Requires that a run of `kernels`, from number `first` on, went as the model says.
///
/// The name of kernel `n` must hold `case_n_`, and the run must print each checksum on a line.
#[track_caller]
pub fn assert_agrees(kernels: &[Kernel], first: usize, ran: &Ran) {
    let reports = reports(ran);
    let checksums: Vec<_> = ran.stdout.lines().collect();
    assert_eq!(checksums.len(), kernels.len(), "{ran}");
    let bad = kernels
        .iter()
        .filter(|kernel| kernel.first_bad.is_some())
        .count();
    assert!(
        0 < bad && bad < kernels.len(),
        "the batch must have both good and bad kernels"
    );
    for ((number, kernel), checksum) in (first..).zip(kernels).zip(checksums) {
        let is_own = |report: &&Value| {
            report["kernel"]
                .as_str()
                .unwrap()
                .contains(&format!("case_{number}_"))
        };
        assert_eq!(
            reports.iter().find(is_own).map(summary),
            kernel.first_bad,
            "kernel {number}:\n{}",
            kernel.body
        );
        assert_eq!(
            checksum,
            kernel.checksum.to_string(),
            "kernel {number}:\n{}",
            kernel.body
        );
    }
}
