//! The guest's side of waPC. The wapc-guest crate would fill a hash map of handlers on every
//! instance.

#![allow(unsafe_code, reason = "waPC passes buffers by pointer")]

#[link(wasm_import_module = "wapc")]
unsafe extern "C" {
    fn __guest_request(operation: *mut u8, payload: *mut u8);
    fn __guest_response(response: *const u8, len: usize);
    fn __guest_error(error: *const u8, len: usize);
    fn __host_call(
        binding: *const u8,
        binding_len: usize,
        namespace: *const u8,
        namespace_len: usize,
        operation: *const u8,
        operation_len: usize,
        payload: *const u8,
        payload_len: usize,
    ) -> u32;
    safe fn __host_response_len() -> usize;
    fn __host_response(response: *mut u8);
    safe fn __host_error_len() -> usize;
    fn __host_error(error: *mut u8);
}

/// The operation and the payload of the call in progress.
///
/// # Safety
///
/// The lengths must be those that the host passed to `__guest_call`.
pub unsafe fn request(operation_len: usize, payload_len: usize) -> (Vec<u8>, Vec<u8>) {
    let mut operation = Vec::with_capacity(operation_len);
    let mut payload = Vec::with_capacity(payload_len);
    // SAFETY: the host writes exactly as many bytes as it announced.
    unsafe {
        __guest_request(operation.as_mut_ptr(), payload.as_mut_ptr());
        operation.set_len(operation_len);
        payload.set_len(payload_len);
    }
    (operation, payload)
}

/// Hands the host the result of its call, and gives the status for `__guest_call` to return.
pub fn respond(result: Result<&[u8], &str>) -> u32 {
    // SAFETY: the host only reads the slice, before it returns.
    unsafe {
        match result {
            Ok(response) => __guest_response(response.as_ptr(), response.len()),
            Err(error) => __guest_error(error.as_ptr(), error.len()),
        }
    }
    result.is_ok().into()
}

/// Calls the host, which gives a reply or an error's text.
pub fn call(
    binding: &str,
    namespace: &str,
    operation: &str,
    payload: &[u8],
) -> Result<Vec<u8>, Vec<u8>> {
    // SAFETY: the host only reads the four slices, before it returns.
    let status = unsafe {
        __host_call(
            binding.as_ptr(),
            binding.len(),
            namespace.as_ptr(),
            namespace.len(),
            operation.as_ptr(),
            operation.len(),
            payload.as_ptr(),
            payload.len(),
        )
    };
    let succeeded = status == 1;
    let len = if succeeded {
        __host_response_len()
    } else {
        __host_error_len()
    };
    let mut bytes = Vec::with_capacity(len);
    // SAFETY: the host writes exactly as many bytes as it announced.
    unsafe {
        if succeeded {
            __host_response(bytes.as_mut_ptr());
        } else {
            __host_error(bytes.as_mut_ptr());
        }
        bytes.set_len(len);
    }
    if succeeded { Ok(bytes) } else { Err(bytes) }
}
