//! Redirects the calls that one loaded library makes to others, by rewriting its import table.
//!
//! Unlike symbol interposition, this works whatever order the libraries were loaded in.
#![allow(unsafe_code)]

use std::collections::HashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, ensure};
use object::elf::{DT_JMPREL, DT_NULL, DT_PLTRELSZ, DT_STRTAB, DT_SYMTAB};

use super::library::text;
use super::modules::Module;

/// The slots through which a library calls the functions that it imports.
pub struct Imports {
    slots: HashMap<String, usize>,
    /// The part of the library that was made read-only after loading.
    read_only: Range<usize>,
    /// Slots that were rewritten, and what they held.
    replaced: Vec<(usize, usize)>,
}

impl Imports {
    /// Reads the table of the library that holds `address`. The library must stay loaded.
    pub fn of(address: usize) -> Result<Self> {
        let module = Module::containing(address).context("no library holds the runtime")?;
        let dynamic = module
            .ranges(libc::PT_DYNAMIC)
            .next()
            .context("it is not dynamic")?;
        // SAFETY: the segment is a mapped array of tags and values.
        let entries = unsafe {
            std::slice::from_raw_parts(dynamic.start as *const [usize; 2], dynamic.len() / 16)
        };
        let value = |tag: u32| {
            let mut entries = entries
                .iter()
                .take_while(|[tag, _]| *tag != DT_NULL as usize);
            let entry = entries.find(|[found, _]| *found == tag as usize);
            entry
                .map(|[_, value]| *value)
                .context("it imports no functions")
        };
        // glibc relocates these values in place; other loaders do not.
        let table = |tag| {
            value(tag).map(|at| {
                if at < module.bias {
                    at + module.bias
                } else {
                    at
                }
            })
        };
        let (strings, symbols) = (
            table(DT_STRTAB)?,
            table(DT_SYMTAB)? as *const libc::Elf64_Sym,
        );
        let count = value(DT_PLTRELSZ)? / size_of::<[usize; 3]>();
        // SAFETY: the dynamic linker has used these tables in the same way.
        let slots = unsafe {
            let relocations =
                std::slice::from_raw_parts(table(DT_JMPREL)? as *const [usize; 3], count);
            let named = relocations.iter().map(|[offset, info, _]| {
                let name = strings + (*symbols.add(info >> 32)).st_name as usize;
                (text(name as *const _), module.bias + offset)
            });
            named.collect()
        };
        let read_only = module.ranges(libc::PT_GNU_RELRO).next().unwrap_or_default();
        Ok(Self {
            slots,
            read_only,
            replaced: Vec::new(),
        })
    }

    /// The names of the imported functions.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.slots.keys().map(String::as_str)
    }

    /// Sends the library's calls of `name`, if it makes any, to `hook`.
    ///
    /// # Safety
    /// `hook` must be a function with the signature of `name`.
    pub unsafe fn redirect(&mut self, name: &str, hook: *const ()) -> Result<()> {
        if let Some(&slot) = self.slots.get(name) {
            let before = self.swap(slot, hook.addr())?;
            self.replaced.push((slot, before));
        }
        Ok(())
    }

    /// Undoes every redirection.
    pub fn restore(&mut self) -> Result<()> {
        while let Some((slot, before)) = self.replaced.pop() {
            self.swap(slot, before)?;
        }
        Ok(())
    }

    fn swap(&self, slot: usize, function: usize) -> Result<usize> {
        // SAFETY: `slot` is an aligned word of the import table, and its page ends up as it was.
        unsafe {
            let size = libc::sysconf(libc::_SC_PAGESIZE) as usize;
            let page = slot / size * size;
            let protect = |access| {
                let is_protected =
                    self.read_only.contains(&slot) && page + size <= self.read_only.end;
                ensure!(
                    !is_protected || libc::mprotect(page as *mut _, size, access) == 0,
                    "cannot write to its import table: {}",
                    std::io::Error::last_os_error()
                );
                Ok(())
            };
            protect(libc::PROT_READ | libc::PROT_WRITE)?;
            let before = AtomicUsize::from_ptr(slot as *mut _).swap(function, Ordering::AcqRel);
            protect(libc::PROT_READ)?;
            Ok(before)
        }
    }
}
