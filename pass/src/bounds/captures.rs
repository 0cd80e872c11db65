//! Finds the parameters that always point at the start of one variable.
//!
//! That is how a local array reaches an OpenMP parallel region. The runtime makes the call, so the
//! region's function cannot be given more parameters to carry bounds.

use super::objects::{Objects, Size};
use device_llvm::{Global, ModuleExt, Opcode, Unit, Value};
use rustc_hash::FxHashMap;

/// The parameters of a region's function that come before the captured variables.
const THREAD_PARAMETERS: usize = 2;

/// How many calls deep a variable is followed.
const DEPTH_LIMIT: usize = 8;

/// The variable behind each such parameter.
#[derive(Default)]
pub struct Captures<'m>(FxHashMap<Value<'m>, Value<'m>>);

impl<'m> Captures<'m> {
    pub fn find(unit: Unit<'m>, functions: &[Global<'m>], objects: &Objects<'m>) -> Self {
        let callers: Vec<_> = functions
            .iter()
            .filter(|function| function.is_local())
            .filter_map(|&function| Some((function, argument_lists(unit, function)?)))
            .collect();
        let mut captures = Self::default();
        for _ in 0..DEPTH_LIMIT {
            let known = captures.0.len();
            for (function, lists) in &callers {
                for (index, parameter) in function.parameters().into_iter().enumerate() {
                    let mut variables = lists
                        .iter()
                        .map(|list| captures.start_of(unit, (*list.get(index)?)?));
                    let Some(Some(first)) = variables.next() else {
                        continue;
                    };
                    if variables.all(|variable| variable == Some(first))
                        && matches!(objects.size(first), Some(Size::Fixed(_)))
                        && parameter.held_type().is_none()
                    {
                        captures.0.insert(parameter, first);
                    }
                }
            }
            if captures.0.len() == known {
                break;
            }
        }
        captures
    }

    /// The variable that `root` stands for, or else `root` itself.
    pub fn resolve(&self, root: Value<'m>) -> Value<'m> {
        self.0.get(&root).copied().unwrap_or(root)
    }

    fn start_of(&self, unit: Unit<'m>, argument: Value<'m>) -> Option<Value<'m>> {
        let (base, offset) = argument
            .ty()
            .is_pointer()
            .then(|| unit.layout().constant_base(argument))?;
        (offset == 0).then(|| self.resolve(base))
    }
}

/// What each caller passes, as far as known; `None` if there may be other callers.
fn argument_lists<'m>(unit: Unit<'m>, function: Global<'m>) -> Option<Vec<Vec<Option<Value<'m>>>>> {
    let users = function.users();
    let mut lists = Vec::new();
    let mut wrappers = Vec::new();
    for &call in &users {
        let (callee, arguments) = (call.callee()?, call.arguments());
        if callee == function && !arguments.contains(&function.value()) {
            continue;
        }
        let captured = match callee.label().as_ref() {
            "__kmpc_fork_call" | "__kmpc_fork_teams"
                if arguments.get(2) == Some(&function.value()) =>
            {
                arguments[3..].iter().copied().map(Some).collect()
            }
            "__kmpc_parallel_51" | "__kmpc_parallel_60"
                if arguments.get(5) == Some(&function.value()) =>
            {
                wrappers.push(*arguments.get(6)?);
                stored_in(unit, *arguments.get(7)?)?
            }
            _ => return None,
        };
        lists.push([vec![None; THREAD_PARAMETERS], captured].concat());
    }
    // On a GPU, a wrapper fetches the same arguments for the worker threads.
    let direct = function
        .calls()
        .into_iter()
        .filter(|call| !wrappers.contains(&call.function().value()));
    lists.extend(direct.map(|call| call.arguments().into_iter().map(Some).collect()));
    Some(lists)
}

/// The pointers that clang stores, once each, in the argument array of a parallel region.
fn stored_in<'m>(unit: Unit<'m>, array: Value<'m>) -> Option<Vec<Option<Value<'m>>>> {
    let (slot, _) = array
        .ty()
        .is_pointer()
        .then(|| unit.layout().constant_base(array))?;
    let size = unit
        .layout()
        .allocation_size(slot.held_type().filter(|_| slot.is_instruction())?)?;
    let mut stored = vec![None; usize::from(u16::try_from(size / 8).ok()?)];
    let mut addresses = vec![slot];
    while let Some(address) = addresses.pop() {
        for user in address.users() {
            match user.opcode()? {
                Opcode::LLVMGetElementPtr | Opcode::LLVMAddrSpaceCast => addresses.push(user),
                Opcode::LLVMStore if user.operand(1) == address => {
                    let (base, offset) = unit.layout().constant_base(address);
                    let element = stored
                        .get_mut(usize::try_from(offset / 8).ok().filter(|_| base == slot)?)?;
                    if element.replace(user.operand(0)).is_some() {
                        return None;
                    }
                }
                _ => {}
            }
        }
    }
    Some(stored)
}
