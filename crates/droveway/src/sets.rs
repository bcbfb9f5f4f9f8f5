//! Disjoint sets of numbers (Tarjan, 1975), with path halving.

#[derive(Default)]
pub(crate) struct Sets(Vec<u32>);

impl Sets {
    /// Each number below `count` in a set of its own.
    pub(crate) fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The least member of a number's set.
    #[inline]
    pub(crate) fn find(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    #[inline]
    pub(crate) fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b) as usize] = a.min(b);
    }

    /// For each number its set, counted from 0 in the order of their least members, and how many
    /// sets there are.
    pub(crate) fn into_labels(self) -> (Vec<u32>, u32) {
        let (mut labels, mut count) = (self.0, 0);
        for member in 0..labels.len() {
            // A parent is never greater than its child, so it has its label by now.
            let parent = labels[member] as usize;
            labels[member] = if parent == member { count } else { labels[parent] };
            count += u32::from(parent == member);
        }
        (labels, count)
    }
}
