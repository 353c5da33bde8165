//! Clusters against true labels. Labels only score a result; EM never sees them.

/// The index of the first of the largest shares.
pub fn most_likely(shares: &[f64]) -> usize {
    (0..shares.len()).fold(0, |best, k| if shares[k] > shares[best] { k } else { best })
}

/// The most responsible component of each row.
pub fn assign(responsibilities: &[f64], k: usize) -> Vec<usize> {
    responsibilities.chunks(k).map(most_likely).collect()
}

/// How many rows of each label are in each cluster. Labels are below ten.
pub struct Confusion(pub Vec<[usize; 10]>);

impl Confusion {
    pub fn new(clusters: &[usize], labels: &[usize], k: usize) -> Self {
        let mut counts = vec![[0; 10]; k];
        clusters.iter().zip(labels).for_each(|(&cluster, &label)| counts[cluster][label] += 1);
        Self(counts)
    }

    /// The most common label in a cluster.
    pub fn name(&self, cluster: usize) -> usize {
        most_likely(&self.0[cluster].map(|count| count as f64))
    }

    /// The share of rows whose label is their cluster's most common one.
    pub fn accuracy(&self) -> f64 {
        let right: usize = (0..self.0.len()).map(|cluster| self.0[cluster][self.name(cluster)]).sum();
        right as f64 / self.0.as_flattened().iter().sum::<usize>().max(1) as f64
    }
}
