//! Compiles a module once and runs each call on a fresh instance of it.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use fleetwarden_rules::{Metadata, World};
use wasmtime::error::Context as _;
use wasmtime::{Config, Engine, InstancePre, Store, Trap};

use crate::metadata;
use crate::wapc::{self, Exchange, WORLD};

/// How often the time limit is checked.
const TICK: Duration = Duration::from_millis(100);

/// How a [`Host`] runs modules.
#[derive(Debug, Clone, Copy)]
pub struct HostOptions {
    /// The time after which a call is interrupted. policy-server's default is two seconds.
    pub time_limit: Duration,
    /// Whether to count instructions, which slows modules down.
    pub count_fuel: bool,
}

impl Default for HostOptions {
    fn default() -> Self {
        Self {
            time_limit: Duration::from_secs(2),
            count_fuel: false,
        }
    }
}

/// A wasmtime engine set up as policy-server sets up its own.
pub struct Host {
    engine: Engine,
    options: HostOptions,
}

impl Host {
    /// Starts an engine, and a timer that ends when its last module is dropped.
    pub fn new(options: HostOptions) -> Result<Self, SetupError> {
        let mut config = Config::new();
        config
            .epoch_interruption(true)
            .consume_fuel(options.count_fuel);
        let engine = Engine::new(&config).map_err(SetupError)?;
        let weak = engine.weak();
        thread::spawn(move || {
            while let Some(engine) = weak.upgrade() {
                engine.increment_epoch();
                drop(engine);
                thread::sleep(TICK);
            }
        });
        Ok(Self { engine, options })
    }

    /// Compiles a module. One that is not annotated, or imports anything but waPC and the
    /// clock, is refused.
    pub fn load(&self, wasm: &[u8]) -> Result<Module, SetupError> {
        self.link(wasm).map_err(SetupError)
    }

    fn link(&self, wasm: &[u8]) -> wasmtime::Result<Module> {
        let module = wasmtime::Module::from_binary(&self.engine, wasm)?;
        Ok(Module {
            linked: wapc::linker(&self.engine)?.instantiate_pre(&module)?,
            metadata: Arc::new(metadata::read(wasm)?),
            options: self.options,
        })
    }
}

/// Why an engine cannot start or a module cannot be loaded.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub struct SetupError(wasmtime::Error);

/// What Kubewarden asks of a module.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum GuestOperation {
    /// Judge `{request, settings}`.
    Validate,
    /// Check a settings object.
    ValidateSettings,
    /// Name the version of the protocol.
    ProtocolVersion,
}

/// Why a call gave no answer, as policy-server reports it with code 500.
#[derive(Debug, thiserror::Error)]
pub enum CallError {
    /// The call ran past [`HostOptions::time_limit`].
    #[error("Policy execution interrupted because it exceeded the allowed execution time")]
    TimedOut,
    /// The module trapped, or broke the waPC protocol.
    #[error("internal server error: {0:#}")]
    Trapped(wasmtime::Error),
    /// The module reported an error of its own.
    #[error("internal server error: Guest call failure: {0}")]
    Guest(String),
    /// The request, the settings or the module's answer is not the JSON that Kubewarden expects.
    #[error("internal server error: {0}")]
    Unreadable(#[from] serde_json::Error),
}

/// A module's answer to one call, and what it cost.
#[derive(Debug)]
pub struct CallOutput {
    /// The bytes that the module answered with.
    pub output: Vec<u8>,
    /// Roughly the instructions run, start-up included, with [`HostOptions::count_fuel`].
    pub fuel: Option<u64>,
    /// The final size of the instance's memory in bytes. Wasm memory never shrinks.
    pub peak_memory: usize,
}

/// A compiled and linked module, which any number of threads may call.
#[derive(Clone)]
pub struct Module {
    linked: InstancePre<Exchange>,
    metadata: Arc<Metadata>,
    options: HostOptions,
}

impl Module {
    /// The module's metadata section. The module is granted the kinds and host calls it lists.
    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    /// Changes what the module is granted, as a ClusterAdmissionPolicy does. Clones of the module
    /// keep their own grants.
    pub fn metadata_mut(&mut self) -> &mut Metadata {
        Arc::make_mut(&mut self.metadata)
    }

    /// The module and the name of each import.
    pub fn imports(&self) -> impl Iterator<Item = (&str, &str)> {
        self.linked
            .module()
            .imports()
            .map(|import| (import.module(), import.name()))
    }

    /// Sends these exact bytes to a fresh instance.
    pub fn call(
        &self,
        operation: GuestOperation,
        payload: &[u8],
        world: &dyn World,
    ) -> Result<CallOutput, CallError> {
        let exchange = Exchange::new(operation.into(), payload, Arc::clone(&self.metadata));
        let mut store = Store::new(self.linked.module().engine(), exchange);
        let (succeeded, peak_memory) = WORLD
            .set(world, || self.run(&mut store, operation, payload.len()))
            .map_err(|error| match error.downcast_ref() {
                Some(Trap::Interrupt) => CallError::TimedOut,
                _ => CallError::Trapped(error),
            })?;
        let fuel = store.get_fuel().ok().map(|left| u64::MAX - left);
        let exchange = store.into_data();
        match exchange.guest_response {
            Some(output) if succeeded => Ok(CallOutput {
                output,
                fuel,
                peak_memory,
            }),
            _ => Err(CallError::Guest(exchange.guest_error.map_or_else(
                || "the module gave neither an answer nor an error".into(),
                |error| String::from_utf8_lossy(&error).into_owned(),
            ))),
        }
    }

    /// Runs one call. Returns whether the module reported success, and the size of its memory.
    fn run(
        &self,
        store: &mut Store<Exchange>,
        operation: GuestOperation,
        payload_len: usize,
    ) -> wasmtime::Result<(bool, usize)> {
        // The first tick may come at once, so it does not count.
        let ticks = self
            .options
            .time_limit
            .as_millis()
            .div_ceil(TICK.as_millis())
            + 1;
        store.set_epoch_deadline(ticks.try_into()?);
        if self.options.count_fuel {
            store.set_fuel(u64::MAX)?;
        }
        let instance = self.linked.instantiate(&mut *store)?;
        for name in ["_start", "wapc_init"] {
            if let Some(start) = instance.get_func(&mut *store, name) {
                start.typed::<(), ()>(&*store)?.call(&mut *store, ())?;
            }
        }
        let lengths = (
            <&str>::from(operation).len().try_into()?,
            payload_len.try_into()?,
        );
        let status = instance
            .get_typed_func::<(u32, u32), u32>(&mut *store, "__guest_call")?
            .call(&mut *store, lengths)?;
        let memory = instance.get_memory(&mut *store, "memory");
        let memory = memory.context("the module exports no memory")?;
        Ok((status != 0, memory.data_size(&*store)))
    }
}
