//! Many short lists, end to end.

#[derive(Clone)]
pub struct Lists {
    /// Those past the last bound make up the list that is not ended yet.
    pub items: Vec<u32>,
    bounds: Vec<usize>,
}

impl Default for Lists {
    fn default() -> Self {
        Self { items: vec![], bounds: vec![0] }
    }
}

impl Lists {
    pub fn end_list(&mut self) {
        self.bounds.push(self.items.len());
    }

    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub fn list(&self, index: usize) -> &[u32] {
        &self.items[self.bounds[index]..self.bounds[index + 1]]
    }
}
