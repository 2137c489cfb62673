//! Prints a workload's medians, each beside its ratio to the first contender's.

use super::job::Measurement;
use super::workload::Contender;
use crate::table;

pub fn print(name: &str, contenders: &[Contender], runs: &[Vec<Measurement>]) {
    let (first, vectors) = (&runs[0], runs[0][0].vectors);
    let row = |(index, (contender, runs)): (usize, (&Contender, &Vec<Measurement>))| {
        let figure = |read: fn(&Measurement) -> f64, show: fn(f64) -> String| {
            let value = median(runs, read);
            match index {
                _ if value.is_nan() => "-".into(),
                0 => show(value),
                _ => format!("{} ({:.2}x)", show(value), value / median(first, read)),
            }
        };
        let work = vectors.unwrap_or(contender.job.game_ticks());
        let times = runs.iter().map(|run| run.run_seconds);
        let (least, most) = (times.clone().fold(f64::MAX, f64::min), times.fold(0.0, f64::max));
        vec![
            contender.label.clone(),
            number(work as f64 / median(runs, |run| run.run_seconds)),
            figure(|run| run.run_seconds, seconds),
            format!("{} to {}", seconds(least), seconds(most)),
            figure(|run| run.setup_seconds, seconds),
            figure(|run| run.peak_bytes.map_or(f64::NAN, |bytes| bytes as f64), megabytes),
            runs[0].compiled_share.map_or("-".into(), |share| format!("{:.1}%", 100.0 * share)),
            if index == 0 { "-".into() } else { agreement(&first[0].outputs, &runs[0].outputs) },
        ]
    };
    let (work, unit) =
        vectors.map_or((contenders[0].job.game_ticks(), "game ticks"), |n| (n, "vectors"));
    println!("\n{name}: {} {unit}, median of {}\n", number(work as f64), first.len());
    let rate = format!("{unit}/s");
    let heading = ["", &rate, "run", "range", "set-up", "peak memory", "compiled", "outputs"];
    table::print(&heading, &contenders.iter().zip(runs).enumerate().map(row).collect::<Vec<_>>());
}

fn median(runs: &[Measurement], read: fn(&Measurement) -> f64) -> f64 {
    let mut values: Vec<_> = runs.iter().map(read).collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

fn agreement(ours: &[String], theirs: &[String]) -> String {
    match ours.iter().zip(theirs).filter(|(a, b)| a != b).count() {
        _ if ours.is_empty() || theirs.is_empty() => "-".into(),
        0 => format!("all {} same", ours.len()),
        different => format!("{different} of {} differ", ours.len()),
    }
}

fn seconds(value: f64) -> String {
    format!("{:.2?}", std::time::Duration::from_secs_f64(value))
}

fn megabytes(bytes: f64) -> String {
    format!("{:.0} MB", bytes / 1e6)
}

fn number(value: f64) -> String {
    if value < 10.0 && value.fract() != 0.0 {
        return format!("{value:.2}");
    }
    let mut digits = format!("{value:.0}");
    for comma in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(comma, ',');
    }
    digits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_ignores_an_outlier_and_splits_an_even_count() {
        let runs = |times: &[f64]| {
            let run = |&run_seconds| Measurement { run_seconds, ..Measurement::default() };
            median(&times.iter().map(run).collect::<Vec<_>>(), |run| run.run_seconds)
        };
        assert_eq!([runs(&[90.0, 1.0, 2.0]), runs(&[4.0, 1.0])], [2.0, 2.5]);
    }

    #[test]
    fn large_numbers_have_commas() {
        assert_eq!(
            [0.25, 999.0, 1000.0, 1234567.0].map(number),
            ["0.25", "999", "1,000", "1,234,567"]
        );
    }
}
