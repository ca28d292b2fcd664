/// Reads the value of `--size`.
pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let parse = |(rows, columns): (&str, &str)| Some((rows.trim().parse().ok()?, columns.trim().parse().ok()?));
    text.split_once(['x', 'X', '×']).and_then(parse).ok_or("expected rows and columns, such as 9x12")
}
