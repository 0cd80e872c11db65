//! A reason why an image would fail or misbehave, and how it is shown.

use super::names;
use runtime_abi::names::printable;
use serde::Serialize;
use std::fmt;

/// The rule that a fault breaks. The names are part of the JSON output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    MissingSymbol,
    HiddenSymbol,
    WrongKind,
    WrongSize,
    IllegalMode,
    MissingImage,
    MissingLoader,
    Damaged,
    OverLimit,
    Unreadable,
}

/// One fault.
#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    pub rule: Rule,
    pub file: String,
    pub image: Option<String>,
    /// The kernel's symbol.
    pub kernel: Option<String>,
    pub kernel_demangled: Option<String>,
    pub symbol: Option<String>,
    /// What is wrong.
    pub problem: String,
    /// What would happen at run time.
    pub effect: String,
    /// The likely cause, and the fix.
    pub cause: String,
}

impl Fault {
    /// A fault that has yet to be given its place, with [`Self::at`].
    pub fn new(
        rule: Rule,
        problem: impl Into<String>,
        effect: impl Into<String>,
        cause: impl Into<String>,
    ) -> Self {
        Self {
            rule,
            file: String::new(),
            image: None,
            kernel: None,
            kernel_demangled: None,
            symbol: None,
            problem: problem.into(),
            effect: effect.into(),
            cause: cause.into(),
        }
    }

    pub fn at(self, file: &str, image: Option<&str>) -> Self {
        Self {
            file: file.to_owned(),
            image: image.map(str::to_owned),
            ..self
        }
    }

    pub fn about(self, symbol: &str) -> Self {
        Self {
            symbol: Some(symbol.to_owned()),
            ..self
        }
    }

    pub fn in_kernel(self, kernel: &str) -> Self {
        Self {
            kernel: Some(kernel.to_owned()),
            kernel_demangled: Some(names::demangle(kernel)),
            ..self
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{}: {}",
            printable(&self.file),
            printable(&self.problem)
        )?;
        let details = [
            ("image:", self.image.as_ref()),
            ("kernel:", self.kernel_demangled.as_ref()),
            ("at run time:", Some(&self.effect)),
            ("likely cause:", Some(&self.cause)),
        ];
        for (label, text) in details {
            if let Some(text) = text.filter(|text| !text.is_empty()) {
                write!(out, "\n  {label:<13} {}", printable(text))?;
            }
        }
        Ok(())
    }
}

/// One error that lists all the faults, if there are any.
pub fn fail_on(faults: impl IntoIterator<Item = Fault>) -> anyhow::Result<()> {
    let listed: Vec<String> = faults.into_iter().map(|fault| fault.to_string()).collect();
    match listed.as_slice() {
        [] => Ok(()),
        [only] => anyhow::bail!("{only}"),
        all => anyhow::bail!("{} faults in device code\n{}", all.len(), all.join("\n")),
    }
}
