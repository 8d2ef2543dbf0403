//! The results as one Markdown table.

use crate::measure::Figures;

const HEADER: [&str; 11] = [
    "Request",
    "Module",
    "Size KB",
    "Memory KiB",
    "Median µs",
    "p99 µs",
    "Fuel",
    "Own µs",
    "Own fuel",
    "Time ÷ baseline",
    "Fuel ÷ baseline",
];

type Row = [String; HEADER.len()];

/// Each group is a request with the empty module's figures, the baseline's and ours.
pub fn markdown(groups: &[(String, [Figures; 3])]) -> String {
    let header = HEADER.map(str::to_owned);
    let rows: Vec<_> = groups
        .iter()
        .flat_map(|(title, figures)| rows(title, figures))
        .collect();
    let mut widths = [0; HEADER.len()];
    for row in rows.iter().chain([&header]) {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().max(*width);
        }
    }
    let is_text = |column| column < 2;
    let line = |row: &Row| {
        let cells = row
            .iter()
            .zip(widths)
            .enumerate()
            .map(|(column, (cell, width))| {
                if is_text(column) {
                    format!("| {cell:<width$} ")
                } else {
                    format!("| {cell:>width$} ")
                }
            });
        cells.collect::<String>() + "|\n"
    };
    let rule = widths.iter().enumerate().map(|(column, width)| {
        format!(
            "|-{}{}",
            "-".repeat(*width),
            if is_text(column) { '-' } else { ':' }
        )
    });
    line(&header) + &rule.collect::<String>() + "|\n" + &rows.iter().map(line).collect::<String>()
}

fn rows(title: &str, [empty, baseline, ours]: &[Figures; 3]) -> [Row; 3] {
    let own = |figures: &Figures| {
        [(figures.median, empty.median), (figures.fuel, empty.fuel)]
            .map(|(it, empty)| Some(it? - empty?))
    };
    let ([time, fuel], [baseline_time, baseline_fuel]) = (own(ours), own(baseline));
    let shares = [(time, baseline_time), (fuel, baseline_fuel)].map(|(it, of)| Some(it? / of?));
    [
        row(title, empty, [None; 2], [None; 2]),
        row("", baseline, own(baseline), [None; 2]),
        row("", ours, own(ours), shares),
    ]
}

fn row(title: &str, figures: &Figures, own: [Option<f64>; 2], shares: [Option<f64>; 2]) -> Row {
    let whole = |number: Option<f64>| number.map_or_else(String::new, |it| format!("{it:.0}"));
    let [own_time, own_fuel] = own.map(whole);
    let [time_share, fuel_share] =
        shares.map(|it| it.map_or_else(String::new, |it| format!("{it:.3}")));
    [
        title.to_owned(),
        figures.module.clone(),
        figures.size.div_ceil(1000).to_string(),
        (figures.memory / 1024).to_string(),
        whole(figures.median),
        whole(figures.p99),
        whole(figures.fuel),
        own_time,
        own_fuel,
        time_share,
        fuel_share,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_compares_what_each_takes_above_the_empty_module() {
        let figures = |median, fuel| Figures {
            module: String::new(),
            size: 0,
            median: Some(median),
            p99: None,
            fuel: Some(fuel),
            memory: 0,
        };
        let group = [
            figures(100.0, 10.0),
            figures(300.0, 1010.0),
            figures(150.0, 110.0),
        ];
        let [.., ours] = rows("", &group);
        assert_eq!(ours[7..], ["50", "100", "0.250", "0.100"]);
    }
}
