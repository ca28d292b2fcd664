//! The problem files that come with the library. The first line of each is its title.

macro_rules! shipped {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("shipped/", $name, ".toml")))),*]
    };
}

pub const SHIPPED: &[(&str, &str)] = shipped![
    "bone",
    "tom",
    "cses-1193",
    "cses-1638",
    "baekjoon-2178",
    "baekjoon-2206",
    "hdu-1242",
    "hdu-1429",
    "leetcode-490",
    "leetcode-505",
    "leetcode-864",
    "leetcode-980",
    "leetcode-1091",
    "leetcode-1219",
    "leetcode-1293",
    "aoc-2021-15",
    "aoc-2023-23",
];
