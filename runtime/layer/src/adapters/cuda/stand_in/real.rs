//! The driver's own functions, which the replacements end in.
#![allow(unsafe_code)]

use std::sync::OnceLock;

use crate::system::library::Library;

macro_rules! declare {
    ($($name:ident)*) => {
        /// The address of each, or zero if the driver lacks it.
        #[allow(non_snake_case)]
        pub struct Real {
            $(pub $name: usize,)*
        }

        impl Real {
            pub fn of(library: &Library) -> Self {
                // SAFETY: only the addresses are taken.
                Self { $($name: unsafe { library.function::<extern "C" fn()>(stringify!($name)) }.map_or(0, |found| found as usize),)* }
            }
        }
    };
}

runtime_abi::with_driver_calls!(declare);

pub static REAL: OnceLock<Real> = OnceLock::new();

/// Defines replacements. In each body, `$real` is the driver's function of the same name and type.
macro_rules! replacements {
    ($real:ident; $(fn [$($name:ident),+] $parameters:tt $body:block)*) => {
        $($(replacements!(@one $real $name $parameters $body);)+)*
    };
    (@one $real:ident $name:ident ($($parameter:ident: $type:ty),*) $body:block) => {
        /// # Safety
        /// As for the driver's function.
        #[allow(non_snake_case)]
        pub unsafe extern "C" fn $name($($parameter: $type),*) -> std::ffi::c_int {
            let address = $crate::adapters::cuda::stand_in::real::REAL.wait().$name;
            // SAFETY: this is handed out only in place of that function, whose type it has.
            let function = unsafe { std::mem::transmute::<usize, unsafe extern "C" fn($($type),*) -> std::ffi::c_int>(address) };
            // SAFETY: it gets the program's arguments, or ones that stand for them.
            let function = |$($parameter: $type),*| unsafe { function($($parameter),*) };
            let $real = $crate::adapters::cuda::stand_in::real::Named { name: concat!(stringify!($name), "\0"), function };
            $body
        }
    };
}
pub(super) use replacements;

/// A function of the driver.
pub struct Named<F> {
    /// With a zero byte after it.
    pub name: &'static str,
    pub function: F,
}

impl<F> Named<F> {
    /// A stream of its, as the driver names it for any thread's call.
    pub fn stream(&self, stream: usize) -> usize {
        const PER_THREAD: usize = 2;
        if stream == 0 && self.name.ends_with("_ptsz\0") {
            PER_THREAD
        } else {
            stream
        }
    }
}
