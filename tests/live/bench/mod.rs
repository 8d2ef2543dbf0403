//! `make bench-live`: what the policies add to a write, behind a real API server and policy-server.

mod calls;
mod contenders;
mod kinds;
mod mix;
mod replay;
mod schemas;
mod writes;

use std::fs;
use std::time::Duration;

use anyhow::Result;

use self::contenders::Chart;
use crate::kubewarden::{NAMESPACE, policy_server};
use crate::rig::{Api, ControlPlane};
use crate::upstream::Need::Program;
use crate::upstream::{self};

pub fn run() -> Result<()> {
    upstream::require(&[Program(upstream::POLICY_SERVER)])?;
    let plane = ControlPlane::start("bench")?;
    plane.create_namespace(NAMESPACE)?;
    let chart = Chart::install(&plane)?;
    let modules = calls::modules(&plane)?;

    let mut entries = chart.entries();
    entries.extend(modules.clone());
    let token = chart.token(&plane)?;
    let (_server, address) = policy_server::start(&entries, &chart.server, &[], &token, &plane)?;

    replay::prepare(&plane)?;
    chart.enforce(&plane, address)?;
    replay::measure(&plane.api)?;
    print_load()?;
    calls::measure(&Api::new(address, &plane.certificate, "")?, &modules)?;
    print_load()
}

fn print_load() -> Result<()> {
    let load = fs::read_to_string("/proc/loadavg")?;
    let last_minute = load.split(' ').next().unwrap_or_default();
    println!("\nLoad average: {last_minute}");
    Ok(())
}

fn median(times: &[Duration]) -> Duration {
    let mut times = times.to_vec();
    times.sort();
    times[times.len() / 2]
}
