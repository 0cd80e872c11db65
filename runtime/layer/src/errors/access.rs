//! Who made a bad access, and where: the part of an error that does not depend on what was missed.

use std::fmt;

use runtime_abi::sanitizer::{Access as Direction, Call, Catalog, Record, Site};
use serde_json::{Value, json};

use super::dialect::Device;
use super::{frame, location};
use crate::names::readable;

/// One access by a kernel, with readable names.
#[derive(Clone, Debug)]
pub struct Access {
    pub origin: Origin,
    /// Its size in bytes.
    pub width: u64,
    block: [u32; 3],
    thread: [u32; 3],
    pub device: Device,
    /// How often it had failed when the error was made, if the device could say.
    pub count: Option<u32>,
}

/// The code that makes an access. It is the same in every image and on every device.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    site: Site,
    /// The inlined calls that lead to it, innermost first.
    callers: Vec<Call>,
    /// Tells apart the sites of a function that has no line numbers.
    site_key: Option<u64>,
    kernel: Option<String>,
}

impl Access {
    /// Gives `None` if the record names a site that the catalog lacks.
    pub fn new(
        record: &Record,
        catalog: &Catalog,
        device: Device,
        count: Option<u32>,
    ) -> Option<Self> {
        let site = catalog.sites.get(&record.site)?;
        let caller = |call: &Call| Call {
            function: readable(&call.function),
            location: call.location.clone(),
        };
        let origin = Origin {
            callers: catalog.callers(record.site).map(caller).collect(),
            site: Site {
                function: readable(&site.function),
                ..site.clone()
            },
            site_key: (site.location.line == 0).then_some(record.site),
            kernel: catalog
                .kernels
                .get(record.kernel as usize)
                .map(|kernel| readable(kernel)),
        };
        Some(Self {
            origin,
            width: record.width,
            block: record.block,
            thread: record.thread,
            device,
            count,
        })
    }

    pub fn direction(&self) -> &'static str {
        match self.origin.site.access {
            Direction::Read => "read",
            Direction::Write => "write",
        }
    }

    /// The keys of [`Access::to_json`], for an error that has no access.
    pub fn no_json() -> Value {
        json!({
            "access": null, "size": null, "kernel": null, "function": null, "location": null,
            "block": null, "thread": null, "device": null, "count": null, "callers": null,
        })
    }

    /// Adds a line if it has failed more than once.
    pub fn write_count(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.count {
            Some(count @ 2..) => write!(f, "\nThis access has failed {count} times so far."),
            _ => Ok(()),
        }
    }

    pub fn to_json(&self) -> Value {
        let caller = |call: &Call| json!({ "function": call.function, "location": location::json(&call.location) });
        json!({
            "access": self.direction(),
            "size": self.width,
            "kernel": self.origin.kernel,
            "function": self.origin.site.function,
            "location": location::json(&self.origin.site.location),
            "callers": Vec::from_iter(self.origin.callers.iter().map(caller)),
            "block": self.block,
            "thread": self.thread,
            "device": self.device.name,
            "count": self.count,
        })
    }
}

/// What, by whom, and where.
impl fmt::Display for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Origin { site, kernel, .. } = &self.origin;
        let kernel = match kernel {
            Some(kernel) => format!("kernel {}", frame::name(kernel)),
            None => "an unknown kernel".into(),
        };
        let direction = self.direction().to_uppercase();
        writeln!(f, "{direction} of size {} in {kernel}", self.width)?;
        let triple = |[x, y, z]: [u32; 3]| format!("({x}, {y}, {z})");
        let (block, thread) = self.device.dialect.block_and_thread();
        write!(
            f,
            "    by {block} {}, {thread} {} on {}",
            triple(self.block),
            triple(self.thread),
            self.device.name
        )?;
        let advice = "(build with -g, or nvcc's -lineinfo, for the line)";
        frame::write(f, 0, &site.function, &site.location, advice)?;
        for (number, call) in (1..).zip(&self.origin.callers) {
            frame::write(f, number, &call.function, &call.location, "")?;
        }
        Ok(())
    }
}
