//! The main colours of a picture, and which two of them might be the walls and the floor.

use super::decode::{Colour, Pixels, brightness};

/// Colours nearer to each other than this are one colour with noise on it.
const SAME_COLOUR: f32 = 40.0;
const MOST_COLOURS: usize = 8;
const MOST_SAMPLES: usize = 1 << 22;

/// Two colours, of which either might be the walls.
#[derive(Clone, Copy)]
pub struct Pair {
    pub dark: Colour,
    pub light: Colour,
}

pub fn distance(a: Colour, b: Colour) -> f32 {
    (0..3).map(|channel| (f32::from(a[channel]) - f32::from(b[channel])).powi(2)).sum::<f32>().sqrt()
}

/// Whether a colour has a hue to speak of.
pub fn is_vivid(colour: Colour) -> bool {
    distance(colour, [colour[1]; 3]) > 40.0
}

/// Whether these might be the two values of a saved array: any but a vivid colour that stands out, which may be a mark.
pub fn are_of_mask([dark, light]: [Colour; 2]) -> bool {
    distance(dark, light) < 2.0 * SAME_COLOUR || !is_vivid(dark) && !is_vivid(light)
}

/// The mean of some colours.
#[derive(Clone, Copy, Default)]
pub struct Blend {
    pub count: u64,
    sums: [u64; 3],
}

impl Blend {
    pub fn add(&mut self, colour: Colour) {
        self.count += 1;
        self.sums = [0, 1, 2].map(|channel| self.sums[channel] + u64::from(colour[channel]));
    }

    pub fn mean(&self) -> Colour {
        self.sums.map(|sum| ((sum + self.count / 2) / self.count.max(1)) as u8)
    }
}

/// The commonest colours with their counts, commonest first.
fn main_colours(pixels: &Pixels) -> Vec<(Colour, u64)> {
    let mut bins = vec![Blend::default(); 1 << 12];
    let step = (pixels.count() / MOST_SAMPLES).max(1);
    // The varying offset keeps the samples from falling into step with the maze.
    for (sample, first) in (0..=pixels.count() - step).step_by(step).enumerate() {
        let colour = pixels.get(first + (sample.wrapping_mul(0x9E37_79B9) >> 16) % step);
        bins[colour.iter().fold(0, |bin, &channel| bin << 4 | usize::from(channel >> 4))].add(colour);
    }
    bins.retain(|bin| bin.count > 0);
    bins.sort_by_key(|bin| std::cmp::Reverse(bin.count));

    let mut colours: Vec<(Colour, u64)> = Vec::new();
    for bin in bins {
        match colours.iter_mut().find(|(colour, _)| distance(*colour, bin.mean()) < SAME_COLOUR) {
            Some((_, count)) => *count += bin.count,
            None => colours.push((bin.mean(), bin.count)),
        }
    }
    colours.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let least = colours[0].1 / 500;
    // One pixel in colour is a mark.
    colours
        .into_iter()
        .take(MOST_COLOURS)
        .filter(|&(colour, count)| count > least.max(is_vivid(colour).into()))
        .collect()
}

/// The likeliest pairs first: strong contrast counts for most, since blurred edges add many pixels of the shades
/// between the true colours.
pub fn pairs(pixels: &Pixels) -> Vec<Pair> {
    let colours = main_colours(pixels);
    let mut pairs = Vec::new();
    for (index, &(common, many)) in colours.iter().enumerate().take(3) {
        for &(rare, few) in &colours[index + 1..] {
            let (dark, light) = if brightness(rare) < brightness(common) { (rare, common) } else { (common, rare) };
            let promise = distance(dark, light).powi(2) * (many as f32 * few as f32).sqrt().sqrt();
            pairs.push((promise, Pair { dark, light }));
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    pairs.into_iter().map(|(_, pair)| pair).collect()
}
