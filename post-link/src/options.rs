//! The options that are this tool's own, which the post-link step and `exec` share.

use clap::{ArgAction, Args, Command, FromArgMatches, ValueEnum};
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

/// The values of `--sanitize`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Sanitizer {
    /// Pad SYCL image-scope globals for Intel's address sanitizer
    Redzones,
    /// Check accesses to heap blocks, globals, shared arrays and local arrays
    Bounds,
}

/// A number of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(pub u64);

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let unit = unit.to_uppercase();
        let power = ["", "K", "M", "G", "T"]
            .iter()
            .position(|letter| *letter == unit.trim_end_matches('B').trim_end_matches('I'));
        let bytes = power
            .zip(number.trim().parse::<f64>().ok())
            .map(|(power, number)| number * (1_u64 << (10 * power)) as f64);
        bytes
            .filter(|&bytes| bytes >= 1.0)
            .map(|bytes| Self(bytes as u64))
            .ok_or("give a size above zero, such as 500M or 20G")
    }
}

/// The options that are this tool's own.
#[derive(Args, Clone, Debug, Default, PartialEq, Eq)]
#[command(next_help_heading = "Own options", about = None, long_about = None)]
pub struct OwnOptions {
    /// Sanitize the device code
    #[arg(long, value_name = "KIND", value_delimiter = ',', action = ArgAction::Append)]
    pub sanitize: Vec<Sanitizer>,

    /// Leave the functions, files and variables listed in FILE unchecked
    #[arg(long = "sanitize-ignorelist", value_name = "FILE", action = ArgAction::Append)]
    pub ignore_lists: Vec<PathBuf>,

    /// Link in the loader, so that DEVSAN_OPTIONS=trace=FILE works
    #[arg(long)]
    pub trace: bool,

    /// Leave out each unit's imports, enums and retained types, unless code refers to them
    #[arg(long)]
    pub trim_debug_info: bool,

    /// The most workers to run [default: the cores, or what a jobserver grants]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,

    /// Print the time of each phase
    #[arg(long)]
    pub time: bool,

    /// Keep the results of the device link in DIR, and make only what has changed [default: $DEVICE_POST_LINK_LINK_CACHE, or in the user's cache]
    #[arg(long, value_name = "DIR", require_equals = true)]
    pub cache: Option<Option<PathBuf>>,

    /// The most that the cache may hold, such as 500M or 20G [default: 5G]
    #[arg(long, value_name = "SIZE")]
    pub cache_size: Option<Size>,

    /// Keep a SYCL image from changing when another unit does; it then differs from Intel's
    #[arg(long)]
    pub stable_images: bool,

    /// Let icpx run the jobs of a link itself
    #[arg(long)]
    pub driver_jobs: bool,

    /// Process input from an untested oneAPI version, rather than hand it to Intel's tool
    #[arg(long)]
    pub allow_untested_version: bool,

    /// Options for the verifier.
    #[command(flatten)]
    pub rules: Rules,
}

/// What the verifier cannot tell from an image.
#[derive(Args, Clone, Debug, Default, PartialEq, Eq)]
#[command(about = None, long_about = None)]
pub struct Rules {
    /// Kernels built with ompx_bare, which need no kernel environment
    #[arg(long, value_name = "NAME", value_delimiter = ',', action = ArgAction::Append)]
    pub bare_kernels: Vec<String>,

    /// Check for the OpenMP runtime of this LLVM major version [default: detected]
    #[arg(long, value_name = "VERSION")]
    pub openmp_runtime: Option<u32>,
}

impl OwnOptions {
    /// Whether `--sanitize=redzones` was given.
    pub fn redzones(&self) -> bool {
        self.sanitize.contains(&Sanitizer::Redzones)
    }

    /// Whether `--sanitize=bounds` was given.
    pub fn bounds(&self) -> bool {
        self.sanitize.contains(&Sanitizer::Bounds)
    }

    /// The arguments that [`Self::from_args`] reads back as these options, one word each.
    pub fn to_args(&self) -> Vec<OsString> {
        let switches = [
            (self.redzones(), "--sanitize=redzones"),
            (self.bounds(), "--sanitize=bounds"),
            (self.trace, "--trace"),
            (self.trim_debug_info, "--trim-debug-info"),
            (self.time, "--time"),
            (self.stable_images, "--stable-images"),
            (self.driver_jobs, "--driver-jobs"),
            (self.cache == Some(None), "--cache"),
            (self.allow_untested_version, "--allow-untested-version"),
        ];
        let mut args: Vec<OsString> = switches
            .iter()
            .filter(|(on, _)| *on)
            .map(|(_, name)| name.into())
            .collect();
        args.extend(self.jobs.map(|jobs| format!("--jobs={jobs}").into()));
        args.extend(
            self.rules
                .bare_kernels
                .iter()
                .map(|name| format!("--bare-kernels={name}").into()),
        );
        args.extend(
            self.rules
                .openmp_runtime
                .map(|major| format!("--openmp-runtime={major}").into()),
        );
        args.extend(
            self.cache_size
                .map(|size| format!("--cache-size={}", size.0).into()),
        );
        if let Some(Some(folder)) = &self.cache {
            args.push(OsString::from_iter([
                "--cache=".as_ref(),
                folder.as_os_str(),
            ]));
        }
        for list in &self.ignore_lists {
            let mut arg = OsString::from("--sanitize-ignorelist=");
            arg.push(list);
            args.push(arg);
        }
        args
    }

    /// Reads a list that holds only own options.
    pub fn from_args(args: impl IntoIterator<Item = OsString>) -> Result<Self, clap::Error> {
        let command = Command::new("device-post-link")
            .no_binary_name(true)
            .args_override_self(true);
        Self::from_arg_matches(&Self::augment_args(command).try_get_matches_from(args)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn survive_the_trip_to_a_hook() {
        let args = "--sanitize redzones,bounds --trace --trim-debug-info --jobs 3 --time \
                    --cache=c --cache-size 1.5GiB --stable-images --driver-jobs --bare-kernels=a,b --openmp-runtime=19 \
                    --allow-untested-version --sanitize-ignorelist=a --sanitize-ignorelist=-b";
        let options = OwnOptions::from_args(args.split_whitespace().map(Into::into)).unwrap();
        assert!(options.redzones() && options.bounds() && options.ignore_lists.len() == 2);
        assert_eq!(options.cache_size, Some(Size(3 << 29)));
        assert_eq!(OwnOptions::from_args(options.to_args()).unwrap(), options);
    }
}
