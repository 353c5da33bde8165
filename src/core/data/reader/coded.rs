//! A column's cells as they were written, with a word that comes again kept only once. Millions of strings, one for each
//! cell, would take many times the memory of their text.

use std::collections::HashMap;

use foldhash::fast::FixedState;

/// So many different words are recognised in a column, and in all columns together. Further ones are kept each time they
/// come, so names that never repeat cost no growing index.
const MOST_KNOWN: usize = 1 << 12;
const MOST_KNOWN_IN_ALL: usize = 1 << 20;

pub struct Coded {
    /// The words, each ended by a carriage return, which no cell has.
    pub words: String,
    /// For each cell, the place of its word among them.
    pub codes: Vec<u32>,
    word_count: u32,
    known: HashMap<Box<str>, u32, FixedState>,
    most_known: usize,
}

impl Coded {
    /// One of `column_count` columns.
    pub fn new(column_count: usize) -> Self {
        Self {
            words: String::new(),
            codes: vec![],
            word_count: 0,
            known: HashMap::default(),
            most_known: MOST_KNOWN.min(MOST_KNOWN_IN_ALL / column_count),
        }
    }

    /// Returns whether the word was not recognised.
    #[inline(always)]
    pub fn push(&mut self, cell: &str) -> bool {
        let known = self.known.get(cell).copied();
        let code = known.unwrap_or_else(|| self.add_word(cell));
        self.codes.push(code);
        known.is_none()
    }

    /// Frees what only further cells would need.
    pub fn close(&mut self) {
        self.known = HashMap::default();
        self.words.shrink_to_fit();
        self.codes.shrink_to_fit();
    }

    fn add_word(&mut self, word: &str) -> u32 {
        if self.known.len() < self.most_known {
            self.known.insert(word.into(), self.word_count);
        }
        self.words += word;
        self.words.push('\r');
        self.word_count += 1;
        self.word_count - 1
    }
}
