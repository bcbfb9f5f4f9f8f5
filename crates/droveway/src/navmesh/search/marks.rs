//! A table that is emptied in no time, by counting generations.

pub(in crate::navmesh) struct Marks<T> {
    entries: Vec<(u32, T)>,
    generation: u32,
}

impl<T> Default for Marks<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), generation: 0 }
    }
}

impl<T: Copy + Default> Marks<T> {
    /// Empties the table, and makes room for the keys below `count`.
    #[inline]
    pub(in crate::navmesh) fn reset(&mut self, count: usize) {
        if self.generation == u32::MAX {
            self.entries.clear();
            self.generation = 0;
        }
        if self.entries.len() < count {
            self.entries.resize(count, (0, T::default()));
        }
        self.generation += 1;
    }

    #[inline]
    pub(in crate::navmesh) fn get(&self, key: u32) -> Option<T> {
        let (generation, value) = self.entries[key as usize];
        (generation == self.generation).then_some(value)
    }

    #[inline]
    pub(in crate::navmesh) fn set(&mut self, key: u32, value: T) {
        self.entries[key as usize] = (self.generation, value);
    }
}

#[cfg(test)]
mod tests {
    use super::Marks;

    #[test]
    fn nothing_comes_back_when_the_generations_wrap() {
        let mut marks = Marks::<u8>::default();
        marks.reset(2);
        marks.set(1, 7);
        marks.generation = u32::MAX;
        marks.reset(2);
        assert_eq!((marks.generation, marks.get(0), marks.get(1)), (1, None, None));
    }
}
