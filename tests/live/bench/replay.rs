//! Replays the mix for every contender, write by write in turn.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::contenders::Contender;
use super::kinds::HOSTED_CONTROL_PLANE;
use super::mix::MIX;
use super::writes::{Write, control_plane_namespace, hosted_control_plane};
use super::{median, schemas};
use crate::installer::authorizer;
use crate::kubewarden::webhooks;
use crate::rig::{Api, ControlPlane, in_parallel, until};

/// What became of one row's writes, for one contender.
struct Outcome {
    /// The number of webhooks that each write calls.
    calls: u64,
    times: Vec<Duration>,
}

/// Each contender's outcomes, in the order of [`MIX`].
type Outcomes = BTreeMap<Contender, Vec<Outcome>>;

/// Stores the objects that the writes change. No policy may be in force yet.
pub fn prepare(plane: &ControlPlane) -> Result<()> {
    let api = &plane.api;
    let kinds = MIX
        .iter()
        .map(|row| row.kind)
        .filter(|kind| kind.is_custom());
    let kinds = kinds.chain([&HOSTED_CONTROL_PLANE]);
    let kinds: BTreeSet<_> = kinds.map(|kind| (kind.api_version, kind.name)).collect();
    for &kind in &kinds {
        api.create(&schemas::definition(kind)?)?;
    }
    for (api_version, kind) in kinds {
        until(kind, || api.list(api_version, kind))?;
    }
    // Each row has one write more than it counts, which is not timed.
    let writes = (MIX.iter().enumerate())
        .flat_map(|(row, writes)| (0..=writes.count).map(move |number| Write { row, number }));
    let users = (writes.clone())
        .flat_map(|write| Contender::ALL.map(|contender| write.user(contender.name())));
    let users = Vec::from_iter(BTreeSet::from_iter(users)).join(" --user ");
    let bind = format!(
        "kubectl create clusterrolebinding writers --clusterrole cluster-admin --user {users}"
    );
    plane.run(&bind, "")?.succeeds()?;
    authorizer::settle(api)?;
    in_parallel(&Contender::ALL, |contender| {
        plane.create_namespace(contender.name())?;
        api.create(&hosted_control_plane(contender.name()))?;
        plane.create_namespace(&control_plane_namespace(contender.name()))?;
        (writes.clone()).try_for_each(|write| write.prepare(api, contender.name()))
    })
    .map(drop)
}

/// Prints the results. Fails if a write was refused or went unjudged.
pub fn measure(api: &Api) -> Result<()> {
    let mut outcomes = count_calls(api)?;
    let before = calls(api)?;
    time(api, &mut outcomes)?;
    let after = calls(api)?;
    print_totals(&outcomes);
    print_costly_rows(&outcomes);

    for (contender, outcomes) in &outcomes {
        let rows = MIX.iter().zip(outcomes);
        let expected: u64 = rows
            .map(|(row, outcome)| row.count as u64 * outcome.calls)
            .sum();
        let counted = after[contender] - before[contender];
        ensure!(
            counted == expected,
            "{} made {counted} calls, but the first write of each row foretold {expected}",
            contender.name()
        );
    }
    let failures = webhooks::failures(api)?;
    ensure!(failures.is_empty(), "writes went unjudged: {failures:#?}");
    Ok(())
}

/// Makes the first write of each row, which also warms every cache.
fn count_calls(api: &Api) -> Result<Outcomes> {
    let mut outcomes = Outcomes::new();
    let mut before = calls(api)?;
    for row in 0..MIX.len() {
        for contender in Contender::ALL {
            make(Write { row, number: 0 }, api, contender)?;
        }
        let after = calls(api)?;
        for contender in Contender::ALL {
            outcomes.entry(contender).or_default().push(Outcome {
                calls: after[&contender] - before[&contender],
                times: Vec::new(),
            });
        }
        before = after;
    }
    Ok(outcomes)
}

/// Shuffles the writes, and the contenders for each, so that a slow moment favours none.
fn time(api: &Api, outcomes: &mut Outcomes) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let rows = MIX.iter().enumerate();
    let mut rows: Vec<_> = rows
        .flat_map(|(row, writes)| vec![row; writes.count])
        .collect();
    random.shuffle(&mut rows);
    let mut turns: Vec<_> = outcomes.iter_mut().collect();
    for row in rows {
        random.shuffle(&mut turns);
        for (contender, outcomes) in &mut turns {
            let times = &mut outcomes[row].times;
            let number = times.len() + 1;
            times.push(make(Write { row, number }, api, **contender)?);
        }
    }
    Ok(())
}

fn make(write: Write, api: &Api, contender: Contender) -> Result<Duration> {
    let namespace = contender.name();
    (write.time(api, namespace)).with_context(|| format!("{namespace}, {}", MIX[write.row]))
}

/// The API server's count of its calls to each contender's webhooks.
fn calls(api: &Api) -> Result<BTreeMap<Contender, u64>> {
    let calls = webhooks::calls(api)?;
    let of = |contender: Contender| {
        let start = format!("clusterwide-{}-", contender.name());
        let own = calls.iter().filter(|(name, _)| name.starts_with(&start));
        (contender, own.map(|(_, count)| count).sum())
    };
    Ok(Contender::ALL.map(of).into())
}

fn print_totals(outcomes: &Outcomes) {
    let writes: usize = MIX.iter().map(|row| row.count).sum();
    let total = |outcomes: &[Outcome]| {
        outcomes
            .iter()
            .flat_map(|outcome| &outcome.times)
            .sum::<Duration>()
    };
    // This total counts each write at its row's median, which a stall of the machine does not move.
    let by_medians = |outcomes: &[Outcome]| -> Duration {
        let rows = outcomes.iter();
        (rows.map(|outcome| median(&outcome.times) * outcome.times.len() as u32)).sum()
    };
    let bare = &outcomes[&Contender::NoPolicy];
    let schemas = if schemas::are_real() {
        "their own"
    } else {
        "no"
    };
    println!("\n\nCluster API's kinds have {schemas} schemas.");
    println!("\n{writes} writes          Call no webhook   Total  ÷ no policy  By medians");
    for (contender, outcomes) in outcomes {
        let spared = outcomes.iter().filter(|outcome| outcome.calls == 0);
        let spared: usize = spared.map(|outcome| outcome.times.len()).sum();
        println!(
            "{:<20} {:>14.1}% {:>7.1?} {:>12.3} {:>11.3}",
            contender.name(),
            100.0 * spared as f64 / writes as f64,
            total(outcomes),
            total(outcomes).div_duration_f64(total(bare)),
            by_medians(outcomes).div_duration_f64(by_medians(bare)),
        );
    }
}

/// Prints the rows that call one of the chart's webhooks, and those that its match conditions slow.
fn print_costly_rows(outcomes: &Outcomes) {
    let [bare, chart] =
        [Contender::NoPolicy, Contender::Chart].map(|contender| &outcomes[&contender]);
    println!("\nWhat the chart calls for, or slows by a tenth   Writes  Calls  No policy    Chart");
    for ((row, bare), chart) in MIX.iter().zip(bare).zip(chart) {
        let (calls, bare, chart) = (chart.calls, median(&bare.times), median(&chart.times));
        // Fewer writes give no steady median.
        if calls > 0 || (row.count >= 30 && chart > bare.mul_f64(1.1)) {
            let (title, count) = (row.to_string(), row.count);
            println!("{title:<46} {count:>7} {calls:>6} {bare:>10.1?} {chart:>8.1?}");
        }
    }
}
