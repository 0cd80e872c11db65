//! How the OpenMP runtime passes data to parallel regions and tasks.

use crate::ir::prelude::*;
use device_llvm::{Global, Kind, Value};

/// The parameters of a region's function that come before the captured variables.
pub const THREAD_PARAMETERS: u32 = 2;

/// The parameter in which a task's function gets the task.
pub const TASK_PARAMETER: u32 = 1;

/// A call of the runtime that will call a function of the program.
#[derive(Clone, Copy)]
pub enum Start<'m> {
    /// On the host. The captured variables are its operands from [`Start::FIRST_CAPTURE`] on.
    Fork { body: Value<'m> },
    /// On a GPU. They lie in `array`, from which `wrapper` passes them on for worker threads.
    Parallel {
        body: Value<'m>,
        wrapper: Value<'m>,
        array: Value<'m>,
    },
    /// Makes a task. Its first word points at a block for the addresses of shared variables.
    Task { body: Value<'m> },
}

impl<'m> Start<'m> {
    pub const FIRST_CAPTURE: u32 = 3;

    pub fn of(call: Value<'m>) -> Option<Self> {
        let callee = call.callee()?;
        let argument = |index: usize| call.arguments().get(index).copied();
        Some(match callee.name() {
            b"__kmpc_fork_call" | b"__kmpc_fork_teams" => Self::Fork { body: argument(2)? },
            b"__kmpc_parallel_51" | b"__kmpc_parallel_60" => Self::Parallel {
                body: argument(5)?,
                wrapper: argument(6)?,
                array: argument(7)?,
            },
            b"__kmpc_omp_task_alloc" => Self::Task { body: argument(5)? },
            _ => return None,
        })
    }

    /// The function that it starts, if the module defines it.
    pub fn body(self) -> Option<Global<'m>> {
        let (Self::Fork { body } | Self::Parallel { body, .. } | Self::Task { body }) = self;
        (body.as_global()).filter(|body| body.is_function() && !body.is_declaration())
    }
}

/// Whether `value` is a parameter through which the runtime tells a region its thread's number.
pub fn is_thread_parameter(value: Value<'_>) -> bool {
    let is_started = |function: Global<'_>| {
        let mut starts = function.users().into_iter().filter_map(Start::of);
        starts.any(|start| !matches!(start, Start::Task { .. }) && start.body() == Some(function))
    };
    value.kind() == Kind::Parameter
        && value.parameter_index() < THREAD_PARAMETERS
        && value.function().label().contains("omp_outlined")
        && is_started(value.function())
}

/// Whether `call` is one of the runtime's that neither changes the pointers in the block that it
/// is given, nor hands that block to any code but a task's own function.
pub fn leaves_block_alone(call: Value<'_>) -> bool {
    let Some(callee) = call.callee() else {
        return false;
    };
    // A loop of tasks may be given a function that copies private variables.
    let passes_code = || {
        (call.arguments().iter())
            .any(|argument| argument.as_global().is_some_and(Global::is_function))
    };
    let name = callee.name();
    name == b"__kmpc_free_shared"
        || name.starts_with(b"__kmpc_omp_task")
        || name.starts_with(b"__kmpc_taskloop") && !passes_code()
}
