//! What the core does before a launch: it gives the arguments their bounds, and the device its table.

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use runtime_abi::sanitizer::claim::Claim;
use runtime_abi::sanitizer::table::Tree;
use runtime_abi::sanitizer::{
    Grant, HeapControl, LOOKED_UP, NULL_LIMIT, Signature, Tag, UNBOUNDED, Verdict,
};

use super::adapter::{Adapter, DeviceId, ImageId};
use super::heap::{Asker, Standing, View};
use super::image::Image;
use super::state::Core;
use crate::proof::{Prover, Sizes};
use crate::system::lock;

/// The size of a device's first table. Each later one has four times the room that is needed.
const FIRST_SIZE: usize = 1 << 20;

/// How many blocks are confirmed with their runtimes before a launch that looks blocks up.
const SWEEP: usize = 32;

/// A kernel of an image that checks the heap.
#[derive(Clone)]
pub struct Kernel {
    image: Arc<Image>,
    number: usize,
    /// If it has claims.
    prover: Option<Arc<Mutex<Prover>>>,
}

impl Kernel {
    pub fn signature(&self) -> &Signature {
        &self.image.signatures()[self.number]
    }

    pub fn device(&self) -> DeviceId {
        self.image.id.device
    }

    /// A proof has let the kernel itself run, so its mark is no cause for a warning.
    pub fn runs_plain(&self) {
        self.image.runs_plain(self.number);
    }

    /// Whether a proof could make the bounds of its arguments needless.
    pub fn may_need_no_bounds(&self) -> bool {
        self.prover.is_some() && self.signature().claims_all_roots && !self.signature().looks_up
    }

    /// Whether its copy without checks may run. `argument` reads bytes at an offset into a parameter.
    pub fn is_proved(&self, sizes: &Sizes, argument: impl Fn(u32, u32, u32) -> u64) -> bool {
        (self.prover.as_ref()).is_some_and(|prover| lock(prover).proves(sizes, argument))
    }
}

/// What a launch passes for a root.
#[derive(Clone, Copy)]
pub enum Argument {
    Pointer(u64),
    /// A buffer of this size.
    Buffer(u64),
    /// A local accessor of this size.
    Local(u64),
    /// Something else, or nothing yet.
    Unknown,
}

/// How a kernel is launched.
#[derive(Clone, Copy, Default)]
pub struct Launch {
    /// Its context, if it may use only that one's blocks.
    pub owner: u32,
    /// Whether it goes into a graph, to run later.
    pub is_deferred: bool,
    /// Whether its bounds serve only a proof. Those of a block that was freed unseen then do no harm.
    pub is_trial: bool,
}

/// What adapters call.
impl Core {
    /// The kernel of that symbol, if its image is armed and checks the heap.
    pub fn kernel(&self, image: ImageId, symbol: &str) -> Option<Kernel> {
        let image = self.images.get(image)?;
        let number = image.number_of(symbol)?;
        let signature = &image.signatures()[number];
        let claims = Claim::decode(&signature.claims, signature.all_parameters())
            .filter(|claims| self.options.prove_launches && !claims.is_empty());
        Some(Kernel {
            number,
            prover: claims.map(|claims| Arc::new(Prover::new(claims).into())),
            image,
        })
    }

    /// Fills in the further parameters of a kernel's twin, for the `arguments` at its roots.
    pub fn launching(
        &self,
        kernel: &Kernel,
        launch: Launch,
        arguments: impl Iterator<Item = Argument>,
        words: &mut [u64],
    ) {
        let mut needs_judge = false;
        for (argument, room) in arguments.zip(words[1..].chunks_exact_mut(3)) {
            let whole = |size, verdict| Grant {
                lead: 0,
                size,
                object: Tag::of(verdict).to_word(),
            };
            let grant = match argument {
                Argument::Pointer(root) => self.grant(&kernel.image, launch, root),
                Argument::Buffer(size) => whole(size, Verdict::Buffer),
                Argument::Local(size) => whole(size, Verdict::LocalAccessor),
                Argument::Unknown => Grant::unbounded(0),
            };
            let verdict = Tag::from_word(grant.object).map(|tag| tag.verdict);
            needs_judge |= matches!(verdict, Some(Verdict::Inner | Verdict::InnerFreed));
            room.copy_from_slice(&grant.words());
        }
        words[0] = lock(&self.heap)
            .blocks
            .launch()
            .launch(kernel.number as u32);
        let looks_up = kernel.signature().looks_up;
        if (looks_up || needs_judge && !launch.is_trial)
            && let Err(error) = self.serve_table(
                kernel.image.id.device,
                launch.owner,
                &kernel.image,
                looks_up,
            )
        {
            self.warn_of_fewer_checks(kernel.image.symbol_of(kernel.number), &format!("{error:#}"));
        }
    }

    /// Work is about to run whose kernels are not known, or all of whose roots are looked up.
    ///
    /// Without `is_first`, it can only be of images that have needed the table before. Gives whether any
    /// image looks blocks up.
    pub fn running(&self, device: DeviceId, owner: u32, is_first: bool) -> Result<bool> {
        let looks_up = |image: &Arc<Image>| {
            (is_first || image.has_table())
                && image
                    .signatures()
                    .iter()
                    .any(|signature| signature.looks_up)
        };
        let mut images = self.images.on(device);
        images.retain(looks_up);
        for (index, image) in images.iter().enumerate() {
            self.serve_table(device, owner, image, index == 0)?;
        }
        Ok(!images.is_empty())
    }
}

impl Core {
    fn grant(&self, image: &Image, launch: Launch, root: u64) -> Grant {
        if root < NULL_LIMIT {
            return Grant::null(root);
        }
        let asker = Asker {
            owner: launch.owner,
            strict_roots: self.options.strict_roots,
        };
        loop {
            let Some(found) = lock(&self.heap).blocks.grant(root, asker) else {
                break;
            };
            let holds = match found.standing {
                _ if launch.is_trial => true,
                Standing::Captured if !launch.is_deferred => break,
                Standing::Captured => true,
                _ => found.allocation.is_none_or(|at| self.confirm(&at)),
            };
            if holds {
                return found.grant;
            }
        }
        // A graph's own memory is vacant until the graph runs.
        if let Some(block) = (!launch.is_deferred)
            .then(|| self.released_at(root))
            .flatten()
        {
            return Grant {
                lead: 0,
                size: 0,
                object: block.tag(Verdict::Freed),
            };
        }
        match image.variable_at(root) {
            piece if piece.size == UNBOUNDED => Grant::unbounded(root),
            piece => Grant {
                lead: root - piece.start,
                size: piece.size,
                object: LOOKED_UP,
            },
        }
    }

    /// Sees that `image` finds the current table, and `with_hints` that those are on their way too.
    fn serve_table(
        &self,
        device: DeviceId,
        owner: u32,
        image: &Image,
        with_hints: bool,
    ) -> Result<()> {
        let adapter = self
            .adapter_of(device)
            .context("its runtime has no adapter")?;
        let view = loop {
            let (view, size) = {
                let heap = &mut *lock(&self.heap);
                (heap.blocks.table().view(device), heap.blocks.table().size())
            };
            if let Some(view) = view {
                break view;
            }
            let size = (4 * size).next_multiple_of(FIRST_SIZE);
            let new = || new_view(adapter, device, owner, size, image.is_on_cpu());
            let view = new().or_else(|error| {
                if self.release_held() {
                    new()
                } else {
                    Err(error)
                }
            })?;
            lock(&self.heap).blocks.table().add_view(view);
        };
        if with_hints {
            self.sweep();
            if view.control.hints != view.control.table {
                let changes = lock(&self.heap).blocks.table().take_changes(&view);
                for bytes in changes {
                    let (to, from) = (
                        view.control.hints + bytes.start as u64,
                        view.mirror.address() + bytes.start as u64,
                    );
                    adapter.refresh(device, to, from, bytes.len())?;
                }
            }
        }
        image.point_at(adapter, &view.control)
    }

    /// Confirms the next few blocks. Any of them may be looked up, and another library may have freed it.
    fn sweep(&self) {
        let mut some = Vec::with_capacity(SWEEP);
        {
            let heap = &mut *lock(&self.heap);
            let (blocks, last) = (&heap.blocks, heap.swept_up_to);
            let again = blocks
                .after(Tree::Allocated, 0)
                .take_while(|block| block.start <= last);
            let next = blocks.after(Tree::Allocated, last).chain(again).take(SWEEP);
            let mut reached = 0;
            for block in next {
                some.extend(
                    block
                        .allocation
                        .filter(|_| block.standing != Standing::Captured),
                );
                reached = block.start;
            }
            heap.swept_up_to = reached;
        }
        some.iter()
            .for_each(|allocation| _ = self.confirm(allocation));
    }
}

fn new_view(
    adapter: &dyn Adapter,
    device: DeviceId,
    owner: u32,
    size: usize,
    is_cpu: bool,
) -> Result<View> {
    let mirror = adapter
        .share(device, size)
        .context("there is no memory for the table of blocks")?;
    let table = mirror.device_address;
    // Without room on the device, look-ups are slow but right.
    let hints = (!is_cpu)
        .then(|| adapter.allocate(device, size).ok())
        .flatten();
    if let Some(hints) = hints {
        adapter.write(device, hints, &vec![0; size])?;
    }
    let control = HeapControl {
        table,
        hints: hints.unwrap_or(table),
        owner: owner.into(),
    };
    Ok(View {
        device,
        mirror,
        control,
    })
}
