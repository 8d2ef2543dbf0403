//! The imports a module may use: waPC's nine functions and WASI's clock.

use std::sync::Arc;
use std::time::Duration;

use fleetwarden_rules::{Metadata, World};
use scoped_tls_hkt::scoped_thread_local;
use wasmtime::error::Context as _;
use wasmtime::{Caller, Engine, Extern, Linker, Memory, Result};

use crate::callback;

/// WASI's error number for an invalid argument.
const INVALID: u32 = 28;
/// WASI's id for the wall clock.
const REALTIME: u32 = 0;
/// WASI's tag for a subscription to a clock.
const CLOCK_EVENT: u8 = 0;

// A wasmtime store cannot hold a borrow, so the world is lent to the thread that makes the call.
scoped_thread_local!(pub(crate) static WORLD: for<'a> &'a (dyn World + 'a));

/// The messages that one instance and its host have sent each other.
pub(crate) struct Exchange {
    operation: &'static str,
    payload: Vec<u8>,
    metadata: Arc<Metadata>,
    host_response: Vec<u8>,
    host_error: Vec<u8>,
    pub(crate) guest_response: Option<Vec<u8>>,
    pub(crate) guest_error: Option<Vec<u8>>,
}

impl Exchange {
    pub(crate) fn new(operation: &'static str, payload: &[u8], metadata: Arc<Metadata>) -> Self {
        Self {
            operation,
            payload: payload.to_vec(),
            metadata,
            host_response: Vec::new(),
            host_error: Vec::new(),
            guest_response: None,
            guest_error: None,
        }
    }
}

type Guest<'a> = Caller<'a, Exchange>;

/// A linker that offers these imports and no others.
pub(crate) fn linker(engine: &Engine) -> Result<Linker<Exchange>> {
    let mut linker = Linker::new(engine);
    linker
        .func_wrap(
            "wapc",
            "__guest_request",
            |mut guest: Guest, operation, payload| {
                write(&mut guest, operation, |exchange| {
                    exchange.operation.as_bytes()
                })?;
                write(&mut guest, payload, |exchange| &exchange.payload)
            },
        )?
        .func_wrap(
            "wapc",
            "__guest_response",
            |mut guest: Guest, address, len| {
                guest.data_mut().guest_response = Some(read(&mut guest, address, len)?);
                Ok(())
            },
        )?
        .func_wrap("wapc", "__guest_error", |mut guest: Guest, address, len| {
            guest.data_mut().guest_error = Some(read(&mut guest, address, len)?);
            Ok(())
        })?
        .func_wrap("wapc", "__console_log", |mut guest: Guest, address, len| {
            eprintln!(
                "module: {}",
                read_text(&mut guest, address, len)?.escape_debug()
            );
            Ok(())
        })?
        .func_wrap("wapc", "__host_call", host_call)?
        .func_wrap("wapc", "__host_response_len", |guest: Guest| {
            Ok(u32::try_from(guest.data().host_response.len())?)
        })?
        .func_wrap("wapc", "__host_response", |mut guest: Guest, address| {
            write(&mut guest, address, |exchange| &exchange.host_response)
        })?
        .func_wrap("wapc", "__host_error_len", |guest: Guest| {
            Ok(u32::try_from(guest.data().host_error.len())?)
        })?
        .func_wrap("wapc", "__host_error", |mut guest: Guest, address| {
            write(&mut guest, address, |exchange| &exchange.host_error)
        })?
        .func_wrap("wasi_snapshot_preview1", "clock_time_get", clock_time_get)?
        .func_wrap("wasi_snapshot_preview1", "poll_oneoff", poll_oneoff)?;
    Ok(linker)
}

#[expect(clippy::too_many_arguments, reason = "waPC fixes the signature")]
fn host_call(
    mut guest: Guest,
    binding: u32,
    binding_len: u32,
    namespace: u32,
    namespace_len: u32,
    operation: u32,
    operation_len: u32,
    payload: u32,
    payload_len: u32,
) -> Result<u32> {
    let binding = read_text(&mut guest, binding, binding_len)?;
    let namespace = read_text(&mut guest, namespace, namespace_len)?;
    let operation = read_text(&mut guest, operation, operation_len)?;
    let payload = read(&mut guest, payload, payload_len)?;

    let exchange = guest.data_mut();
    let answer = WORLD.with(|world| {
        callback::answer(
            [&binding, &namespace, &operation],
            &payload,
            &exchange.metadata,
            world,
        )
    });
    let succeeded = answer.is_ok();
    (exchange.host_response, exchange.host_error) = match answer {
        Ok(reply) => (reply.into_bytes(), Vec::new()),
        Err(refusal) => (Vec::new(), refusal.into_bytes()),
    };
    Ok(succeeded.into())
}

fn clock_time_get(mut guest: Guest, clock: u32, _precision: u64, address: u32) -> Result<u32> {
    let seconds = u64::try_from(WORLD.with(|world| world.now().unix())).ok();
    let (REALTIME, Some(nanoseconds)) = (
        clock,
        seconds.and_then(|seconds| seconds.checked_mul(1_000_000_000)),
    ) else {
        return Ok(INVALID);
    };
    memory(&mut guest)?.write(&mut guest, address as usize, &nanoseconds.to_le_bytes())?;
    Ok(0)
}

/// Implements `poll_oneoff` only for a sleep, which is one subscription to a clock. The timeout is
/// the subscription's fourth 64-bit word.
fn poll_oneoff(
    mut guest: Guest,
    subscription: u32,
    _event: u32,
    count: u32,
    _ready: u32,
) -> Result<u32> {
    let subscription = read(&mut guest, subscription, 48)?;
    let (1, [_, [CLOCK_EVENT, ..], _, timeout, ..]) = (count, subscription.as_chunks::<8>().0)
    else {
        return Ok(INVALID);
    };
    WORLD.with(|world| world.pause(Duration::from_nanos(u64::from_le_bytes(*timeout))));
    Ok(0)
}

fn memory(guest: &mut Guest) -> Result<Memory> {
    let export = guest.get_export("memory").and_then(Extern::into_memory);
    export.context("the module exports no memory")
}

fn read(guest: &mut Guest, address: u32, len: u32) -> Result<Vec<u8>> {
    let rest = memory(guest)?.data(&guest).get(address as usize..);
    let bytes = rest.and_then(|rest| rest.get(..len as usize));
    Ok(bytes
        .context("the module points outside its memory")?
        .to_vec())
}

fn read_text(guest: &mut Guest, address: u32, len: u32) -> Result<String> {
    Ok(String::from_utf8(read(guest, address, len)?)?)
}

fn write(guest: &mut Guest, address: u32, pick: fn(&Exchange) -> &[u8]) -> Result<()> {
    let (memory, exchange) = memory(guest)?.data_and_store_mut(guest);
    let bytes = pick(exchange);
    let rest = memory.get_mut(address as usize..);
    rest.and_then(|rest| rest.get_mut(..bytes.len()))
        .context("the module points outside its memory")?
        .copy_from_slice(bytes);
    Ok(())
}
