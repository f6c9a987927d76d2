//! Codes a byte as a path through a binary search tree, with statistics for each context at each node.

use crate::coder::Coder;
use crate::mixer::{Counters, Evidence, Mixer};
use crate::syntax::{CLASS_COUNT, CONTEXT_COUNT, Syntax, combine_hash};

const BUCKET_BITS: u32 = 20;
const REPEAT_BITS: u32 = 17;
/// A bucket holds a checksum, and the counters of this many levels of the tree.
const BUCKET_DEPTH: usize = 3;

/// The alignment keeps each pair of buckets within one cache line.
#[repr(C, align(64))]
pub struct Model {
    buckets: [[i16; 1 << BUCKET_DEPTH]; 1 << BUCKET_BITS],
    syntax: Syntax,
    mixer: Mixer,
    trees: [Tree; CLASS_COUNT],
    /// Where each hash of eight bytes last ended.
    repeat_positions: [u32; 1 << REPEAT_BITS],
    repeat_position: usize,
    repeat_length: usize,
}

/// Frequent bytes lie near the root, which takes the mean from eight bits a byte to about five.
struct Tree {
    counts: [u32; 256],
    total_count: u32,
    /// A node is named by the lowest byte of its right half. Entry 0 holds the root.
    children: [[u8; 2]; 256],
}

impl Tree {
    /// Returns the node that splits `low..high` most evenly.
    fn build(&mut self, low: usize, high: usize) -> u8 {
        if high - low < 2 {
            return 0;
        }
        let sum_counts = |end: usize| self.counts[low..end].iter().map(|count| count + 1).sum::<u32>();
        let total = sum_counts(high);
        let node = (low + 1..high - 1)
            .find(|&node| sum_counts(node) + sum_counts(node + 1) >= total)
            .unwrap_or(high - 1);
        self.children[node] = [self.build(low, node), self.build(node, high)];
        node as u8
    }
}

impl Model {
    pub fn initialize(&mut self) {
        self.mixer.initialize();
    }

    /// Writes `plain[position]`, or when decoding reads it. Inlined into its loop, it would miss the engine's
    /// optimising compiler, which replaces a function only between calls.
    #[inline(never)]
    pub fn code_byte(&mut self, coder: &mut Coder, plain: &mut [u8], position: usize) {
        let (class, contexts) = (self.syntax.get_class(), self.syntax.compute_contexts());
        let tree = &mut self.trees[class];
        if matches!(tree.total_count, 0 | 1024) {
            tree.children[0][0] = tree.build(0, 256);
        }
        let (mut node, mut low, mut depth) = (tree.children[0][0], 0, 0);
        let mut repeated_byte = (self.repeat_length > 0).then(|| plain[self.repeat_position]);
        let (mut bucket_indices, mut slot) = ([0; CONTEXT_COUNT], 0);
        while node != 0 {
            if depth % BUCKET_DEPTH == 0 {
                let salt = (class as u32) << 8 | u32::from(node);
                let hashes: [u32; CONTEXT_COUNT] =
                    core::array::from_fn(|index| combine_hash(contexts[index], (index as u32) << 12 | salt));
                // Reading every checksum before any branch lets the cache misses overlap.
                let checksums = hashes.map(|hash| self.buckets[(hash >> (32 - BUCKET_BITS)) as usize][0]);
                bucket_indices =
                    core::array::from_fn(|index| self.find_bucket(hashes[index], checksums[index]));
                slot = 1;
            }
            let mut counters = Counters::from_array(
                bucket_indices.map(|index| self.buckets[index % (1 << BUCKET_BITS)][slot % 8]),
            );
            let repeat_input = repeated_byte.map_or(0.0, |byte| if byte >= node { 2.0 } else { -2.0 });
            let evidence = Evidence { class, depth, node, repeat_input, repeat_length: self.repeat_length };
            let bit = self.mixer.code_bit(coder, plain[position] >= node, evidence, &mut counters);
            for (&counter, &index) in counters.as_array().iter().zip(&bucket_indices) {
                self.buckets[index % (1 << BUCKET_BITS)][slot % 8] = counter;
            }
            repeated_byte = repeated_byte.filter(|&byte| (byte >= node) == bit);
            low = if bit { node } else { low };
            (node, slot, depth) = (
                self.trees[class].children[usize::from(node)][usize::from(bit)],
                2 * slot + usize::from(bit),
                depth + 1,
            );
        }
        plain[position] = low;
        self.trees[class].counts[usize::from(low)] += 1;
        self.trees[class].total_count += 1;
        self.syntax.advance(low);
        self.update_repeat(repeated_byte.is_some(), position + 1);
    }

    /// The bucket of `hash`, which replaces the less used of two if it has none.
    #[inline(always)]
    fn find_bucket(&mut self, hash: u32, first_checksum: i16) -> usize {
        let (first, checksum) = ((hash >> (32 - BUCKET_BITS)) as usize, hash as i16 | 1);
        if first_checksum == checksum {
            return first;
        }
        let second = first ^ 1;
        if self.buckets[second][0] == checksum {
            return second;
        }
        let index = if self.buckets[second][1] & 15 < self.buckets[first][1] & 15 { second } else { first };
        self.buckets[index] = [checksum, 0, 0, 0, 0, 0, 0, 0];
        index
    }

    fn update_repeat(&mut self, was_correct: bool, next_position: usize) {
        let last_position =
            &mut self.repeat_positions[(self.syntax.hash_last_bytes() >> (32 - REPEAT_BITS)) as usize];
        (self.repeat_position, self.repeat_length) = match was_correct {
            true => (self.repeat_position + 1, self.repeat_length + 1),
            false => (*last_position as usize, usize::from(*last_position > 0)),
        };
        *last_position = next_position as u32;
    }
}
