//! The waPC glue that every policy module shares: entry point, look-ups, clock and heap.
//!
//! On any target but wasm32 this crate is empty, so that the workspace builds as one.

#[cfg(target_arch = "wasm32")]
mod clock;
#[cfg(target_arch = "wasm32")]
mod heap;
#[cfg(target_arch = "wasm32")]
mod host;
#[cfg(target_arch = "wasm32")]
mod wapc;

#[cfg(target_arch = "wasm32")]
pub use host::serve;

/// Makes the crate a Kubewarden module for one of the policies in `fleetwarden-rules`.
#[macro_export]
macro_rules! policy {
    ($policy:ident) => {
        /// The host's way in.
        ///
        /// # Safety
        ///
        /// Only a waPC host may call it.
        #[cfg(target_arch = "wasm32")]
        #[allow(unsafe_code, reason = "the host finds the entry point by its name")]
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn __guest_call(operation_len: usize, payload_len: usize) -> u32 {
            // SAFETY: these are the host's own lengths.
            unsafe { $crate::serve::<$crate::rules::$policy>(operation_len, payload_len) }
        }
    };
}

#[doc(hidden)]
pub use fleetwarden_rules as rules;
