//! Counts by length as bars, for a terminal.

/// The bars get at least this many columns, even if the lines then wrap.
const NARROWEST: usize = 20;
const WIDEST: usize = 60;

/// A heading, a line for each pair of steps and decimal count, and the total, within `columns` if possible.
pub fn lines(rows: &[(u64, String)], total: &str, columns: usize) -> Vec<String> {
    let steps_width = rows.last().map_or(0, |(steps, _)| steps.to_string().len()).max("steps".len());
    let count_width = total.len().max("routes".len());
    let bar_width = columns.saturating_sub(steps_width + count_width + 4).clamp(NARROWEST, WIDEST);
    let line =
        |steps: &str, bar: &str, count: &str| format!("{steps:>steps_width$}  {bar:bar_width$}  {count:>count_width$}");

    // As a share of the power of ten above the total, a count fits a float however long it is.
    let size = |count: &str| format!("{count}e-{}", total.len()).parse().unwrap_or(0.0);
    let largest = rows.iter().map(|(_, count)| size(count)).fold(0.0, f64::max);
    let row = |(steps, count): &(u64, String)| {
        line(&steps.to_string(), &bar(size(count) / largest * bar_width as f64), count)
    };
    [line("steps", "", "routes")].into_iter().chain(rows.iter().map(row)).chain([line("total", "", total)]).collect()
}

/// A bar of that many columns, to the nearest eighth, and never empty.
fn bar(columns: f64) -> String {
    let eighths = ((columns * 8.0).round() as usize).max(1);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_are_in_proportion() {
        let rows = [(4, "6"), (6, "4"), (8, "2")].map(|(steps, count)| (steps, count.to_owned()));
        let expected = [
            "steps                        routes",
            "    4  ████████████████████       6",
            "    6  █████████████▍             4",
            "    8  ██████▋                    2",
            "total                            12",
        ];
        assert_eq!(lines(&rows, "12", 30), expected);
    }

    #[test]
    fn counts_beyond_a_float_still_get_bars() {
        let huge = |digit: &str| digit.to_owned() + &"0".repeat(400);
        let lines = lines(&[(2, "1".to_owned()), (4, huge("1")), (6, huge("2"))], &huge("3"), 80);
        assert_eq!(lines[1..4].iter().map(|line| line.matches('█').count()).collect::<Vec<_>>(), [0, 10, 20]);
    }
}
