//! Choosing neighbourhoods that share no node. They are measured in the contracted graph, so a corridor costs nothing.

use crate::graph::Graph;

pub(crate) struct Picker<'a> {
    graph: &'a Graph,
    /// The number of each node's neighbourhood, from 1, or 0.
    neighbourhoods: Vec<u32>,
    count: u32,
}

impl<'a> Picker<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, neighbourhoods: vec![0; graph.nodes()], count: 0 }
    }

    /// About `size` nodes around the `seeds`, the nearest first. It is empty if earlier neighbourhoods are in the way.
    /// A hub is near to nothing, and in no neighbourhood.
    pub fn around(&mut self, seeds: &[u32], size: usize) -> Vec<u32> {
        if seeds.iter().any(|&seed| self.neighbourhoods[seed as usize] != 0) {
            return Vec::new();
        }
        self.count += 1;
        seeds.iter().for_each(|&seed| self.neighbourhoods[seed as usize] = self.count);
        let (mut nodes, mut done, mut first_blocked) = (seeds.to_vec(), 0, usize::MAX);
        // A neighbourhood whose centre is near another's rim would have too little room to work in.
        while nodes.len() < size && done < nodes.len() && first_blocked >= size / 5 {
            for (_, next) in self.graph.neighbours(nodes[done]).filter(|&(_, next)| !self.graph.is_hub(next)) {
                match self.neighbourhoods[next as usize] {
                    0 => {
                        self.neighbourhoods[next as usize] = self.count;
                        nodes.push(next);
                    }
                    neighbourhood if neighbourhood == self.count => {}
                    _ => first_blocked = first_blocked.min(nodes.len()),
                }
            }
            done += 1;
        }
        if first_blocked != usize::MAX && 2 * nodes.len() < size {
            nodes.drain(..).for_each(|node| self.neighbourhoods[node as usize] = 0);
        }
        nodes
    }
}
