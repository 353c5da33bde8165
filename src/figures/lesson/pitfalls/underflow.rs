//! The one place where mixscope multiplies pixel probabilities, to show why it never does elsewhere.

use std::f64::consts::LN_10;

use crate::prelude::*;

const SHOWN: usize = 16;
/// log₁₀ of the smallest positive f64.
const SMALLEST: f64 = -323.3;

pub struct Underflow {
    images: Images,
    history: History,
    in_log_space: bool,
}

impl Underflow {
    pub fn open(digits: &[u8], seed: u64, in_log_space: bool) -> Result<Self> {
        let images = Images::unpack(digits)?;
        let textbook = Em::bernoulli(3)
            .init(Init::Book)
            .seed(seed)
            .starts(1)
            .max_iterations(10)
            .tolerance(0.0)
            .regularization(0.0);
        Ok(Self {
            history: History::new(&textbook, Rules::default(), &images.bits)?.finished()?,
            images,
            in_log_space,
        })
    }

    /// The responsibilities, K for each row. From the plain product, they are NaN where it underflows.
    fn responsibilities(&self, mixture: &Mixture) -> Result<Vec<f64>> {
        if self.in_log_space {
            return mixture.predict_proba(&self.images.bits);
        }
        let mut shares = vec![];
        for image in (0..self.images.count()).map(|row| self.images.row(row)) {
            let density = |master: &Vec<f64>| {
                image
                    .iter()
                    .zip(master)
                    .map(|(&bit, &chance)| if bit == 1.0 { chance } else { 1.0 - chance })
                    .product::<f64>()
            };
            let parts: Vec<f64> = mixture
                .means()
                .iter()
                .zip(mixture.weights())
                .map(|(master, weight)| weight * density(master))
                .collect();
            let total: f64 = parts.iter().sum();
            shares.extend(parts.iter().map(|part| part / total));
        }
        Ok(shares)
    }

    pub fn status(&self) -> Status {
        // With 0 / 0 among the responsibilities there can be no M step.
        Status { last_step: if self.in_log_space { self.history.last_step() } else { Some(1) }, ended: true }
    }

    /// With the number of images that are lost.
    pub fn show(&self, step: usize) -> Result<(Shown, usize)> {
        let (images, mixture) = (&self.images, self.history.at(step));
        let shares = self.history.scorer(step).map_or(Ok(vec![]), |scorer| self.responsibilities(scorer))?;
        let rows: Vec<&[f64]> = shares.chunks(mixture.k()).collect();
        let lost = rows.iter().filter(|shares| shares[0].is_nan()).count();
        let mut shown = Shown::of(mixture);
        let share = say!(run::share_of, part = number::count(lost), whole = number::count(images.count()));
        if lost > 0 {
            shown.trouble = say!(underflow::trouble, share = &*share);
        }

        let tile = |row: usize| {
            let (ink, caption) = match rows.get(row).map(|shares| (most_likely(shares), shares)) {
                None => (Ink::Text, " ".into()),
                Some((_, shares)) if shares[0].is_nan() => (Ink::Neutral, "0 / 0".into()),
                Some((k, shares)) => (Ink::Component(k), number::fixed(shares[k], 2)),
            };
            Tile { ink, caption, ..Tile::new(&images.row(row)) }
        };
        let powers: Vec<f64> = mixture.score_samples(&images.bits)?.iter().map(|log| log / LN_10).collect();
        let mut plot = plane::histogram(
            &powers,
            &[],
            0,
            Axis::new(-720.0, 0.0, &say!(underflow::axis)),
            Height { share: 0.4, least: 150.0, most: 200.0 },
        );
        plot.rule(Stroke::Thick, Ink::Component(1), SMALLEST);
        let top = plot.axes[1].range[1];
        plot.mark(Symbol::Label, Ink::Component(1), [SMALLEST, 0.93 * top]).text = say!(underflow::smallest);

        let sizes = Panel::new("likelihood", say!(underflow::sizes), plot);
        shown.frame.row(290.0, vec![(1.3, vec![images::masters(mixture.into(), true)]), (1.0, vec![sizes])]);
        let tiles = Tiles::loose((0..SHOWN).map(tile).collect(), [38.0, 64.0]);
        let first = Panel::new("points", say!(underflow::first), tiles).note(say!(underflow::first_note));
        shown.summary = say!(underflow::lost, share);
        shown.frame.whole(first.value(if step > 0 { shown.summary.clone() } else { String::new() }));
        Ok((shown, lost))
    }
}
