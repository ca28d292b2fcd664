//! Text with fields such as `{t}` and `{steps+1}`, and the message for a name that is not known.

use std::fmt::Write;

#[derive(Clone, Debug, PartialEq)]
pub enum Part<F> {
    Text(String),
    /// With what is added to its value.
    Field(F, i64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Template<F>(pub Vec<Part<F>>);

impl<F: Copy> Template<F> {
    /// A brace that does not enclose a word is text.
    pub fn parse(mut text: &str, mut field: impl FnMut(&str) -> Result<F, String>) -> Result<Self, String> {
        let (mut parts, mut plain) = (Vec::new(), String::new());
        while let Some((before, after)) = text.split_once('{') {
            plain += before;
            match after.split_once('}').filter(|(inner, _)| inner.trim_start().starts_with(char::is_alphabetic)) {
                Some((inner, rest)) => {
                    let (name, offset) = name_and_offset(inner)?;
                    parts.extend([Part::Text(std::mem::take(&mut plain)), Part::Field(field(name)?, offset)]);
                    text = rest;
                }
                None => {
                    plain.push('{');
                    text = after;
                }
            }
        }
        parts.push(Part::Text(plain + text));
        parts.retain(|part| !matches!(part, Part::Text(text) if text.is_empty()));
        Ok(Self(parts))
    }

    pub fn fields(&self) -> impl Iterator<Item = F> + '_ {
        self.0.iter().filter_map(|part| if let Part::Field(field, _) = part { Some(*field) } else { None })
    }

    #[inline]
    pub fn write(&self, out: &mut String, mut field: impl FnMut(&mut String, F, i64)) {
        for part in &self.0 {
            match part {
                Part::Text(text) => out.push_str(text),
                Part::Field(which, offset) => field(out, *which, *offset),
            }
        }
    }
}

impl Template<usize> {
    /// With the numbers of a case.
    pub fn filled(&self, numbers: &[i64]) -> String {
        let mut text = String::new();
        self.write(&mut text, |text, index, offset| push(text, numbers[index].saturating_add(offset)));
        text
    }
}

pub fn push(text: &mut String, value: impl std::fmt::Display) {
    write!(text, "{value}").expect("a string takes any text");
}

/// A whole number, or one of a case's with something added.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount {
    pub number: Option<usize>,
    pub offset: i64,
}

impl Amount {
    pub fn fixed(value: i64) -> Self {
        Self { number: None, offset: value }
    }

    pub fn of(template: &Template<usize>) -> Option<Self> {
        match &template.0[..] {
            [Part::Text(text)] => text.trim().parse().ok().map(Self::fixed),
            &[Part::Field(index, offset)] => Some(Self { number: Some(index), offset }),
            _ => None,
        }
    }

    #[inline]
    pub fn get(self, numbers: &[i64]) -> i64 {
        self.number.map_or(0, |index| numbers[index]).saturating_add(self.offset)
    }
}

/// `t`, `t-1` or `t + 2`.
pub fn name_and_offset(text: &str) -> Result<(&str, i64), String> {
    let text = text.trim();
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    let rest = rest.replace(' ', "");
    let offset =
        if rest.is_empty() { Some(0) } else { rest.parse::<i32>().ok().filter(|_| rest.starts_with(['+', '-'])) };
    let offset =
        offset.ok_or_else(|| format!("`{text}` is no name with a whole number added or taken, as `t-1` is"))?;
    Ok((name, offset.into()))
}

/// "`cels` is no key: is it `cells`?", or with all that are known if none is near.
pub fn unknown<'a>(word: &str, kind: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let distance = |name: &&str| strsim::osa_distance(&word.to_lowercase(), name);
    match known.iter().copied().min_by_key(distance) {
        Some(near) if distance(&near) <= near.len().div_ceil(3) && (near.len() > 2 || distance(&near) == 0) => {
            format!("`{word}` is no {kind}: is it `{near}`?")
        }
        Some(_) => format!("`{word}` is no {kind}: there are {}", known.join(", ")),
        None => format!("`{word}` is no {kind}"),
    }
}
