//! What every policy module shares: its entry point on kubewarden-policy-sdk, the look-ups and
//! the clock.
//!
//! On any target but wasm32 this crate is empty, so that the workspace builds as one.

#[cfg(target_arch = "wasm32")]
mod clock;
#[cfg(target_arch = "wasm32")]
mod host;

#[cfg(target_arch = "wasm32")]
pub use host::register;

/// Makes the crate a Kubewarden module for one of the policies in `fleetwarden-rules`.
#[macro_export]
macro_rules! policy {
    ($policy:ident) => {
        /// The host calls this once on each new instance.
        #[cfg(target_arch = "wasm32")]
        #[allow(unsafe_code, reason = "the host finds the entry point by its name")]
        #[unsafe(no_mangle)]
        pub extern "C" fn wapc_init() {
            $crate::register::<$crate::rules::$policy>();
        }
    };
}

#[doc(hidden)]
pub use fleetwarden_rules as rules;
