//! The results, with a line for each request.

use crate::measure::Measurement;

/// Each result is a request's title, with the baseline's figures and ours.
pub fn text(results: &[(String, [Measurement; 2])]) -> String {
    let is_timed = results.iter().any(|(_, [_, ours])| ours.median.is_some());
    let times = if is_timed {
        "        µs  ÷ baseline"
    } else {
        ""
    };
    let header = format!(
        "{:<23}{:<49}{:<13}{:>10}  ÷ baseline{times}\n",
        "Policy", "Request", "Baseline", "Fuel"
    );
    let lines = results.iter().map(|(title, [baseline, ours])| {
        format!(
            "{:<23}{title:<49}{:<13}{}{}\n",
            ours.module,
            baseline.module,
            compared(ours.fuel, baseline.fuel),
            compared(ours.median, baseline.median),
        )
    });
    header + &lines.collect::<String>()
}

fn compared(ours: Option<f64>, baseline: Option<f64>) -> String {
    let cells = |(ours, baseline): (f64, f64)| format!("{ours:>10.0}{:>12.2}", ours / baseline);
    ours.zip(baseline).map(cells).unwrap_or_default()
}
