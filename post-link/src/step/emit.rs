//! Writes the files of one image.

use super::files::{self, Files, ImageName, STANDARD_STREAM};
use crate::builtins::devicelib;
use crate::cli::Options;
use crate::describe::{self, properties};
use crate::ir_file;
use crate::load::ir;
use crate::lower::esimd::{SplitStatus, add_split_status};
use crate::lower::openmp;
use crate::lower::spec_const::Constants;
use crate::oneapi::Release;
use crate::process::{Outputs, message};
use crate::split::SplitImage;
use crate::verify::Verified;
use anyhow::{Context, Result, ensure};
use device_container::code::EncodedCounts;
use device_llvm::inkwell::context::Context as LlvmContext;
use device_llvm::inkwell::module::Module;
use device_pass::ir::prelude::*;
use runtime_abi::properties::PropertySets;
use serde::{Deserialize, Serialize};
use std::io::IsTerminal;
use std::path::Path;

/// What a worker tells of an image that it has written.
#[derive(Default, Deserialize, Serialize)]
pub struct Written {
    /// Which image it is.
    pub name: ImageName,
    /// The tables, by index, whose targets cannot run the image.
    pub left_out_of: Vec<usize>,
    /// Whether the input file stands for the code, which was therefore not written.
    pub is_the_input: bool,
    /// Whether the image calls the bfloat16 libraries.
    pub needs_bfloat16: bool,
    /// The functions that nothing will supply.
    pub undefined: Vec<String>,
    /// What the bounds pass made of its accesses.
    pub counts: EncodedCounts,
}

/// Writes images.
pub struct Emitter<'a> {
    /// What was asked for.
    pub options: &'a Options,
    /// The oneAPI release whose run time will read the images.
    pub release: &'a Release,
    /// Where the files go.
    pub files: &'a Files,
    /// Removes the files if the run fails.
    pub guard: &'a Outputs,
    /// What verifying the input has shown.
    pub verified: Verified,
    /// Whether the table may name the input, if the only image turns out to need no lowering.
    pub may_name_input: bool,
    /// Holds one image's code at a time.
    pub buffer: Vec<u8>,
}

impl Emitter<'_> {
    /// Verifies an image and writes its files.
    pub fn image(&mut self, image: &SplitImage<'_, '_>, constants: &Constants) -> Result<Written> {
        let name = ImageName::plain(image.number);
        self.verified
            .check_image(image.module, &format!("image {}", image.number))?;
        // An image with default constants repeats the code of another.
        let counts = match self.options.own.bounds() && !image.has_default_constants {
            true => ir::counts(image.module),
            false => EncodedCounts::default(),
        };
        if self.options.ir_output_only {
            let path = &self.files.outputs[0].path;
            let shows_bitcode =
                path == STANDARD_STREAM && !self.options.text && std::io::stdout().is_terminal();
            ensure!(
                !shows_bitcode || self.options.force,
                "bitcode would garble the terminal; name a file with -o, or pass -S or -f"
            );
            self.encode(image.module);
            return Ok(Written {
                undefined: image.undefined.to_vec(),
                counts,
                ..Written::default()
            });
        }
        let mut written = Written {
            name,
            left_out_of: Vec::new(),
            is_the_input: self.may_name_input && constants.is_empty(),
            needs_bfloat16: needs_bfloat16(image.module),
            undefined: image.undefined.to_vec(),
            counts,
        };
        let (sets, requirements) =
            properties::of_image(image, constants, self.options, self.release)?;
        if self.files.has_symbols {
            files::write(
                &self.files.symbols(name),
                describe::symbols(&image.entries)?.as_bytes(),
            )?;
        }
        for (table, output) in self.files.outputs.iter().enumerate() {
            if !requirements.fit(&output.target, self.release)
                && !openmp::shares_variables(self.options)
            {
                written.left_out_of.push(table);
            } else {
                self.properties(name, &sets, &output.target)?;
            }
        }
        if !written.is_the_input {
            self.encode(image.module);
            files::write(&self.files.code(name), &self.buffer)?;
        }
        Ok(written)
    }

    /// Writes the bfloat16 libraries as images from `first` on.
    pub fn bfloat16_libraries(&mut self, folder: &Path, first: usize) -> Result<Vec<Written>> {
        let mut written = Vec::new();
        for (file, number) in devicelib::BFLOAT16_LIBRARIES.into_iter().zip(0..) {
            let path = folder.join(file);
            let label = path.display().to_string();
            let context = LlvmContext::create();
            let bytes = std::fs::read(&path).with_context(|| label.clone());
            let module = match bytes.and_then(|bytes| ir_file::read(&context, &bytes, &label)) {
                Ok(module) => module,
                Err(cause) => {
                    message::note(format_args!(
                        "fail to load bfloat16 device library modules: {cause:#}"
                    ));
                    continue;
                }
            };
            add_split_status(&module, SplitStatus::Both);
            let name = ImageName::plain(first + written.len());
            self.guard.announce(self.files.of_image(name))?;
            self.encode(&module);
            files::write(&self.files.code(name), &self.buffer)?;
            if self.files.has_symbols {
                files::write(&self.files.symbols(name), b"")?;
            }
            let sets = properties::of_bfloat16_library(&module, number)?;
            for output in &self.files.outputs {
                self.properties(name, &sets, &output.target)?;
            }
            written.push(Written {
                name,
                ..Written::default()
            });
        }
        Ok(written)
    }

    /// Writes an image's properties for the table of this target, if they were asked for.
    pub fn properties(&self, name: ImageName, sets: &PropertySets, target: &str) -> Result<()> {
        if !self.files.has_properties {
            return Ok(());
        }
        let text = describe::properties_for(sets, target);
        files::write(&self.files.properties(name, target), text.as_bytes())
    }

    /// The module in the form that was asked for.
    pub fn encode(&mut self, module: &Module<'_>) -> &[u8] {
        self.buffer.clear();
        if self.options.text {
            self.buffer.extend(module.print_to_string().to_bytes());
        } else if !self.options.own.stable_images
            || device_llvm::write_stable_bitcode(module, &mut self.buffer).is_none()
        {
            device_llvm::write_bitcode(module, &mut self.buffer);
        }
        &self.buffer
    }
}

/// Whether an image calls the bfloat16 libraries.
pub fn needs_bfloat16(image: &Module<'_>) -> bool {
    ir_file::architecture(image).is_spir_or_spirv()
        && image.functions().iter().any(|function| {
            function.is_declaration() && devicelib::is_bfloat16_conversion(function.name())
        })
}
