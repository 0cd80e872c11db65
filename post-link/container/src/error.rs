//! Why some bytes could not be read.

/// The result of reading untrusted bytes.
pub type Result<T> = std::result::Result<T, Error>;

/// Why some bytes could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// They break their format's rules, so no runtime could load them.
    #[error("{0}")]
    Damaged(String),
    /// They go beyond one of [`crate::limits`].
    #[error("{0}")]
    Limit(String),
    /// They may be sound, but this crate does not know their kind.
    #[error("{0}")]
    Unsupported(String),
}

impl Error {
    pub(crate) fn damaged(cause: impl Into<String>) -> Self {
        Self::Damaged(cause.into())
    }

    pub(crate) fn cut(what: &str) -> Self {
        Self::Damaged(format!("{what} is cut short, or points outside its data"))
    }
}

impl From<object::Error> for Error {
    fn from(error: object::Error) -> Self {
        Self::Damaged(format!("it is cut short or malformed ({error})"))
    }
}

impl From<device_ptx::tokens::Error> for Error {
    fn from(error: device_ptx::tokens::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}
