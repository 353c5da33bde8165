//! Clusters against true labels. Labels only score a result; EM never sees them.

/// The index of the first of the largest shares.
pub fn most_likely(shares: &[f64]) -> usize {
    (0..shares.len()).fold(0, |best, k| if shares[k] > shares[best] { k } else { best })
}

/// Responsibilities that give each row wholly to its cluster.
pub fn certain(clusters: &[usize], k: usize) -> Vec<f64> {
    clusters.iter().flat_map(|&cluster| (0..k).map(move |other| f64::from(other == cluster))).collect()
}

/// The most responsible component of each row.
pub fn assign(responsibilities: &[f64], k: usize) -> Vec<usize> {
    responsibilities.chunks(k).map(most_likely).collect()
}

/// How many rows of each label are in each cluster.
pub struct Confusion {
    /// Cluster after cluster.
    pub counts: Vec<usize>,
    label_count: usize,
}

impl Confusion {
    /// Takes the cluster and the label of each row that has both.
    pub fn new(rows: impl Iterator<Item = (usize, usize)>, k: usize, label_count: usize) -> Self {
        let mut counts = vec![0; k * label_count];
        rows.for_each(|(cluster, label)| counts[cluster * label_count + label] += 1);
        Self { counts, label_count }
    }

    /// For labels below ten.
    pub fn of_small_labels(clusters: &[usize], labels: &[usize], k: usize) -> Self {
        Self::new(clusters.iter().copied().zip(labels.iter().copied()), k, 10)
    }

    /// The counts of each cluster.
    pub fn clusters(&self) -> impl Iterator<Item = &[usize]> {
        self.counts.chunks(self.label_count)
    }

    /// The most common label in each cluster that has any rows.
    pub fn names(&self) -> Vec<Option<usize>> {
        let name = |counts: &[usize]| counts.iter().position(|&count| count > 0 && count == most(counts));
        self.clusters().map(name).collect()
    }

    /// The share of rows whose label is their cluster's most common one, if there are any rows.
    pub fn accuracy(&self) -> Option<f64> {
        let (right, total): (usize, usize) = (self.clusters().map(most).sum(), self.counts.iter().sum());
        (total > 0).then(|| right as f64 / total as f64)
    }
}

fn most(counts: &[usize]) -> usize {
    counts.iter().copied().fold(0, usize::max)
}
