//! Choosing windows that share no node. They are measured in the contracted graph, so a corridor costs nothing.

use crate::graph::Weighted;

pub(crate) struct Picker<'a> {
    graph: &'a Weighted,
    /// The number of each node's window, from 1, or 0.
    windows: Vec<u32>,
    count: u32,
}

impl<'a> Picker<'a> {
    pub fn new(graph: &'a Weighted) -> Self {
        Self { graph, windows: vec![0; graph.nodes()], count: 0 }
    }

    /// About `size` nodes around the `seeds`, the nearest first. It is empty if earlier windows are in the way.
    /// A hub is near to nothing, and in no window.
    pub fn around(&mut self, seeds: &[u32], size: usize) -> Vec<u32> {
        if seeds.iter().any(|&seed| self.windows[seed as usize] != 0) {
            return Vec::new();
        }
        self.count += 1;
        seeds.iter().for_each(|&seed| self.windows[seed as usize] = self.count);
        let (mut nodes, mut done, mut first_blocked) = (seeds.to_vec(), 0, usize::MAX);
        // A window whose centre is near another's rim would have too little room to work in.
        while nodes.len() < size && done < nodes.len() && first_blocked >= size / 5 {
            for (_, next) in self.graph.neighbours(nodes[done]).filter(|&(_, next)| !self.graph.is_hub(next)) {
                match self.windows[next as usize] {
                    0 => {
                        self.windows[next as usize] = self.count;
                        nodes.push(next);
                    }
                    window if window == self.count => {}
                    _ => first_blocked = first_blocked.min(nodes.len()),
                }
            }
            done += 1;
        }
        if first_blocked != usize::MAX && 2 * nodes.len() < size {
            nodes.drain(..).for_each(|node| self.windows[node as usize] = 0);
        }
        nodes
    }
}
