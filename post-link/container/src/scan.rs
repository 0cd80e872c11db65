//! The walk from a file down to its images.

use crate::code::{self, Code, Kind};
use crate::elf::Elf;
use crate::host::memory::Memory;
use crate::host::{entries, sycl};
use crate::limits::{Budget, MAX_DEPTH};
use crate::packing::compression::{Method, Packed};
use crate::packing::{Container, Member, bundle, fatbin, offload_binary};
use crate::{Error, Image, Registration, Result, Unit, UnitKind, detect};
use object::elf::{SHF_ALLOC, SHF_EXCLUDE, SHT_NOBITS};
use object::read::archive::ArchiveFile;
use runtime_abi::image::entry::{self, Layout, Producer};
use runtime_abi::image::{Format, openmp};
use runtime_abi::layer::LOADER_SECTION;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// The sections in which host code keeps containers, and whose runtime reads them.
const CONTAINER_SECTIONS: [(&str, Option<Producer>); 4] = [
    (".llvm.offloading", None),
    (".nv_fatbin", Some(Producer::Cuda)),
    (RELOCATABLE_FATBIN_SECTION, Some(Producer::Cuda)),
    (".hip_fatbin", Some(Producer::Hip)),
];
/// Where nvcc leaves the inputs of its device link.
const RELOCATABLE_FATBIN_SECTION: &str = "__nv_relfatbin";
/// Starts the names of the sections of the ELF file in which Intel's OpenMP wraps SPIR-V.
const OPENMP_SPIRV_SECTION: &[u8] = b"__openmp_offload_spirv_";
/// The sections in which Intel's native binaries keep the IR that they were compiled from.
const INTEL_IR_SECTIONS: [&str; 3] = [".ocl.ir", ".spv", "SPIRV Object"];

/// What an [`IrReader`] finds in a module.
#[derive(Serialize, Deserialize)]
pub struct Ir {
    /// Its symbols.
    pub code: Code,
    /// Whether it is host code.
    pub is_host: bool,
    /// The section and the content of each of its byte arrays that has a section.
    pub embedded: Vec<(String, Vec<u8>)>,
}

/// Reads LLVM bitcode or text.
pub type IrReader<'a> = &'a dyn Fn(&[u8]) -> Result<Ir>;

/// Finds the images in a file. What cannot be read is recorded in the result, and the walk goes on.
pub fn scan(name: &str, data: &[u8], read_ir: IrReader) -> Vec<Unit> {
    let scanner = Scanner {
        budget: Budget::for_file(data.len()),
        read_ir,
    };
    let mut units = Vec::new();
    // Each unit has recorded why, if the walk stops early.
    _ = scanner.file(name.to_owned(), data, &Place::default(), &mut units);
    units
}

/// What the containers around some bytes say about them.
#[derive(Clone, Default)]
struct Place {
    depth: usize,
    path: Vec<String>,
    producer: Option<Producer>,
    target: Option<String>,
    unlinked: bool,
    registration: Option<Rc<Registration>>,
}

impl Place {
    fn deeper(&self) -> Result<Self> {
        if self.depth == MAX_DEPTH {
            return Err(Error::Limit(format!(
                "its containers nest over {MAX_DEPTH} deep, the limit"
            )));
        }
        Ok(Self {
            depth: self.depth + 1,
            ..self.clone()
        })
    }

    fn inside(&self, container: impl ToString) -> Result<Self> {
        let mut inner = self.deeper()?;
        inner.path.push(container.to_string());
        Ok(inner)
    }

    /// The bytes that each copy of this takes.
    fn weight(&self) -> usize {
        self.path
            .iter()
            .chain(&self.target)
            .map(|text| text.len() + size_of::<String>())
            .sum()
    }
}

/// Records an error in the unit. Only a limit is passed on, to end the walk.
fn tolerate(unit: &mut Unit, result: Result<()>) -> Result<()> {
    match result {
        Err(error @ (Error::Damaged(_) | Error::Unsupported(_))) => {
            unit.errors.push(error);
            Ok(())
        }
        other => other,
    }
}

/// Calls `visit` with the name and the bytes of each member of an archive.
fn archive_members(
    data: &[u8],
    budget: &Budget,
    mut visit: impl FnMut(String, &[u8]) -> Result<()>,
) -> Result<()> {
    let archive = ArchiveFile::parse(data)?;
    if archive.is_thin() {
        return Err(Error::Unsupported(
            "a thin archive only names its members; give those files instead".to_owned(),
        ));
    }
    archive.members().try_for_each(|member| {
        let member = member?;
        visit(budget.name(member.name())?, member.data(data)?)
    })
}

struct Scanner<'a> {
    budget: Budget,
    read_ir: IrReader<'a>,
}

/// The walk ended at a limit, which a unit has recorded.
struct Stopped;

impl Scanner<'_> {
    /// Reads a file, or a member of an archive of host code.
    fn file(
        &self,
        name: String,
        data: &[u8],
        place: &Place,
        units: &mut Vec<Unit>,
    ) -> std::result::Result<(), Stopped> {
        let mut unit = Unit {
            name,
            format: detect(data),
            kind: UnitKind::Lone,
            entries: Vec::new(),
            versioned_entries: false,
            has_loader: false,
            images: Vec::new(),
            errors: Vec::new(),
        };
        let mut member_stopped = false;
        let result = self
            .budget
            .visit(data.len())
            .and_then(|()| match unit.format {
                Format::Archive => archive_members(data, &self.budget, |member, data| {
                    let name = self
                        .budget
                        .name(format!("{}({member})", unit.name).as_bytes())?;
                    member_stopped =
                        member_stopped || self.file(name, data, &place.deeper()?, units).is_err();
                    Ok(())
                }),
                Format::Elf => self.host_elf(&mut unit, data, place),
                Format::LlvmBitcode | Format::LlvmText => self.ir_file(&mut unit, data, place),
                Format::Unknown => Ok(()),
                _ => self.part(&mut unit, data, place),
            });
        let stopped = member_stopped || matches!(result, Err(Error::Limit(_)));
        unit.errors.extend(result.err());
        units.push(unit);
        if stopped { Err(Stopped) } else { Ok(()) }
    }

    fn ir_file(&self, unit: &mut Unit, data: &[u8], place: &Place) -> Result<()> {
        match (self.read_ir)(data) {
            Ok(ir) if ir.is_host => {
                unit.kind = UnitKind::Object;
                ir.embedded.iter().try_for_each(|(section, data)| {
                    let unlinked = detect(data) == Format::OffloadBinary;
                    self.section(
                        unit,
                        section,
                        data,
                        &Place {
                            unlinked,
                            ..place.clone()
                        },
                    )
                })
            }
            ir => self.image(unit, unit.format, data, place, ir.map(|ir| ir.code)),
        }
    }

    fn host_elf(&self, unit: &mut Unit, data: &[u8], place: &Place) -> Result<()> {
        let file = Elf::parse(data, &self.budget)?;
        if wraps_spirv(&file) {
            return self.part(unit, data, place);
        }
        unit.kind = if file.identity.is_relocatable() {
            UnitKind::Object
        } else {
            UnitKind::Program
        };
        unit.has_loader = file.section(LOADER_SECTION).is_some();
        let is_sycl = sycl::registers_images(&file, &self.budget)?;
        for section in file
            .sections
            .iter()
            .filter(|section| section.kind != SHT_NOBITS)
        {
            let name = str::from_utf8(section.name).unwrap_or_default();
            let is_loaded = section.has_flag(SHF_ALLOC);
            // The SYCL wrapper's section has many images; only its records tell them apart.
            if !(is_sycl && is_loaded && name.starts_with(&format!("{}sycl-", bundle::MAGIC))) {
                let unlinked = section.has_flag(SHF_EXCLUDE) || name == RELOCATABLE_FATBIN_SECTION;
                self.section(
                    unit,
                    name,
                    section.data,
                    &Place {
                        unlinked,
                        ..place.clone()
                    },
                )?;
            }
        }
        if is_sycl
            || entry::SECTIONS
                .iter()
                .any(|(name, _)| file.section(name).is_some())
        {
            let result = self.host_tables(unit, &file, is_sycl, place);
            tolerate(unit, result)?;
        }
        if unit.images.is_empty() && !unit.entries.is_empty() {
            // An image for the host target has an entry table too, and defines the kernels itself.
            let code = code::elf::read(&file, &self.budget);
            let has_regions = |code: &Code| {
                code.defined(Kind::Function).any(|(name, symbol)| {
                    symbol.reach == code::Reach::Visible && openmp::is_target_region(name)
                })
            };
            if code.as_ref().is_ok_and(has_regions) {
                let unlinked =
                    std::mem::replace(&mut unit.kind, UnitKind::Lone) == UnitKind::Object;
                let place = Place {
                    producer: Some(Producer::OpenMp),
                    unlinked,
                    ..place.clone()
                };
                self.image(unit, Format::Elf, data, &place, code)?;
            }
        }
        Ok(())
    }

    /// Reads a section of host code, if its name says that it holds device code.
    fn section(&self, unit: &mut Unit, name: &str, data: &[u8], place: &Place) -> Result<()> {
        let known = CONTAINER_SECTIONS.iter().find(|(known, _)| *known == name);
        let member = match (known, name.strip_prefix(bundle::MAGIC)) {
            (Some(&(_, producer)), _) => Some(Member {
                data,
                packed: None,
                producer,
                target: None,
            }),
            (None, Some(id)) => bundle::member(id, data),
            (None, None) => None,
        };
        match member.filter(|_| !data.is_empty()) {
            Some(member) => self.member(
                unit,
                &member,
                &place.inside(self.budget.name(name.as_bytes())?)?,
            ),
            None => Ok(()),
        }
    }

    fn host_tables(&self, unit: &mut Unit, file: &Elf, is_sycl: bool, place: &Place) -> Result<()> {
        let memory = Memory::new(file, &self.budget)?;
        for section in file
            .sections
            .iter()
            .filter(|section| !section.data.is_empty())
        {
            let known = entry::SECTIONS
                .iter()
                .find(|(name, _)| name.as_bytes() == section.name);
            if let Some(&(_, producer)) = known {
                let address = memory.address_of(section);
                let size = section.data.len();
                unit.entries.extend(entries::read(
                    &memory,
                    address,
                    size,
                    producer,
                    &self.budget,
                )?);
                unit.versioned_entries |= entries::layout(&memory, address)? == Layout::VERSIONED;
            }
        }
        if !is_sycl {
            return Ok(());
        }
        let records = sycl::read(&memory, &self.budget)?;
        if records.is_empty() {
            return Err(Error::Unsupported(
                "it registers SYCL images in a form that is not known".to_owned(),
            ));
        }
        records.into_iter().try_for_each(|record| {
            let place = Place {
                producer: Some(Producer::Sycl),
                target: Some(record.target),
                registration: Some(Rc::new(record.registration)),
                ..place.inside("SYCL wrapper")?
            };
            self.part(unit, record.code, &place)
        })
    }

    fn member(&self, unit: &mut Unit, member: &Member, outer: &Place) -> Result<()> {
        let mut place = outer.clone();
        place.producer = outer.producer.or(member.producer);
        place.target = member.target.clone().or(place.target);
        let Some(packed) = member.packed else {
            return self.part(unit, member.data, &place);
        };
        let result = packed
            .unpack(member.data, &self.budget)
            .and_then(|unpacked| {
                self.budget
                    .holding(unpacked.len(), || self.part(unit, &unpacked, &place))
            });
        tolerate(unit, result)
    }

    /// Reads bytes that hold device code: an image, or more containers.
    fn part(&self, unit: &mut Unit, data: &[u8], place: &Place) -> Result<()> {
        self.budget.visit(data.len())?;
        self.budget.keep(place.weight())?;
        let budget = &self.budget;
        let format = detect(data);
        let result = match format {
            Format::OffloadBinary
            | Format::CudaFatbin
            | Format::OffloadBundle
            | Format::CompressedBundle => self.containers(unit, data, place),
            Format::Zstd => {
                let packed = Some(Packed {
                    method: Method::Zstd,
                    size: None,
                });
                self.member(
                    unit,
                    &Member {
                        data,
                        packed,
                        producer: None,
                        target: None,
                    },
                    &place.inside(format)?,
                )
            }
            Format::Archive => archive_members(data, budget, |name, data| {
                self.part(
                    unit,
                    data,
                    &place.inside(format_args!("archive member {name}"))?,
                )
            }),
            Format::Elf | Format::Cubin | Format::Hsaco => {
                self.device_elf(unit, format, data, place)
            }
            Format::LlvmBitcode | Format::LlvmText => self.image(
                unit,
                format,
                data,
                place,
                (self.read_ir)(data).map(|ir| ir.code),
            ),
            Format::Ptx => self.image(unit, format, data, place, code::ptx::read(data, budget)),
            Format::Spirv => self.image(unit, format, data, place, code::spirv::read(data, budget)),
            Format::IntelOpencl | Format::IntelZebin => {
                self.image(unit, format, data, place, self.intel_ir(data))
            }
            Format::IntelPatchTokens | Format::Unknown => {
                let cause =
                    Error::Unsupported("the symbols of this format cannot be read".to_owned());
                self.image(unit, format, data, place, Err(cause))
            }
        };
        tolerate(unit, result)
    }

    /// Reads containers that lie end to end, with zeros between them.
    fn containers(&self, unit: &mut Unit, mut data: &[u8], place: &Place) -> Result<()> {
        while !data.is_empty() {
            let format = detect(data);
            let read = match format {
                Format::OffloadBinary => offload_binary::read,
                Format::CudaFatbin => fatbin::read,
                Format::OffloadBundle => bundle::read,
                Format::CompressedBundle => bundle::read_compressed,
                _ => {
                    return Err(Error::damaged(
                        "a container is followed by bytes that are not one",
                    ));
                }
            };
            let Container { members, rest } = read(data, &self.budget)?;
            self.budget.keep(place.weight())?;
            let inside = place.inside(format)?;
            members
                .iter()
                .try_for_each(|member| self.member(unit, member, &inside))?;
            data = &rest[rest.iter().take_while(|&&byte| byte == 0).count()..];
        }
        Ok(())
    }

    fn device_elf(
        &self,
        unit: &mut Unit,
        format: Format,
        data: &[u8],
        place: &Place,
    ) -> Result<()> {
        let file = match Elf::parse(data, &self.budget) {
            Ok(file) => file,
            Err(error) => return self.image(unit, format, data, place, Err(error)),
        };
        if wraps_spirv(&file) {
            let inside = Place {
                producer: Some(Producer::OpenMp),
                ..place.inside(format)?
            };
            let mut modules = file
                .sections
                .iter()
                .filter(|s| s.name.starts_with(OPENMP_SPIRV_SECTION));
            return modules.try_for_each(|module| self.part(unit, module.data, &inside));
        }
        let code = code::elf::read(&file, &self.budget);
        // The driver also loads a relocatable cubin, so that alone does not make an image unlinked.
        let awaits_runtime = |code: &Code| {
            code.symbols
                .iter()
                .any(|(name, symbol)| !symbol.is_defined() && name.starts_with("__kmpc_"))
        };
        let unlinked = place.unlinked
            || file.identity.is_relocatable() && code.as_ref().is_ok_and(awaits_runtime);
        self.image(
            unit,
            format,
            data,
            &Place {
                unlinked,
                ..place.clone()
            },
            code,
        )
    }

    /// The symbols of the IR that one of Intel's native binaries carries beside its machine code.
    fn intel_ir(&self, data: &[u8]) -> Result<Code> {
        let file = Elf::parse(data, &self.budget)?;
        let ir = INTEL_IR_SECTIONS.iter().find_map(|name| file.section(name));
        let ir = ir.map(|section| section.data).unwrap_or_default();
        match detect(ir) {
            Format::Spirv => code::spirv::read(ir, &self.budget),
            Format::LlvmBitcode => (self.read_ir)(ir).map(|ir| ir.code),
            _ => Err(Error::Unsupported(
                "it holds only machine code, whose symbols cannot be read".to_owned(),
            )),
        }
    }

    fn image(
        &self,
        unit: &mut Unit,
        format: Format,
        data: &[u8],
        place: &Place,
        code: Result<Code>,
    ) -> Result<()> {
        if let Err(limit @ Error::Limit(_)) = code {
            return Err(limit);
        }
        let own_target = || code.as_ref().ok().map(|code| code.target.clone());
        unit.images.push(Image {
            path: place.path.clone(),
            format,
            size: data.len() as u64,
            producer: place.producer,
            target: place.target.clone().or_else(own_target).unwrap_or_default(),
            linked: !place.unlinked,
            registration: place.registration.clone(),
            code,
        });
        Ok(())
    }
}

fn wraps_spirv(file: &Elf) -> bool {
    file.sections
        .iter()
        .any(|section| section.name.starts_with(OPENMP_SPIRV_SECTION))
}
