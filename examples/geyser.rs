//! Finds the kinds of eruption in a simulated geyser record: `cargo run --example geyser`.

use mixscope::{Covariance, Em, Flat, Init, Start};

fn main() -> mixscope::Result<()> {
    // A mixture with known parameters: a start, and no iterations. It only needs rows of the right width.
    let truth = Start {
        weights: Some([0.35, 0.65].into()),
        means: [[2.0, 54.5], [4.3, 80.0]].into(),
        covariances: Some([[[0.07, 0.44], [0.44, 33.7]], [[0.17, 0.94], [0.94, 36.0]]].into()),
    };
    let geyser =
        Em::gaussian(2).init(Init::Given(truth)).max_iterations(0).fit(&[[2.0, 54.0], [4.0, 80.0]])?;
    let record = geyser.sample(500, 1)?;
    let rows = Flat::new(&record.values, 2)?;

    // Let BIC choose the number of components and the shape of their covariance.
    let ranking = Em::gaussian(1).select(&rows, &[1, 2, 3, 4], &Covariance::ALL)?;
    let model = &ranking[0].model;
    println!("BIC prefers {} components, with a score of {:.1}.", model.k(), ranking[0].score);
    for (weight, mean) in model.weights().iter().zip(model.means()) {
        println!("{:.0}% last {:.1} minutes, with a wait of {:.0}.", 100.0 * weight, mean[0], mean[1]);
    }

    let filled = model.impute(&[[3.9, f64::NAN]])?;
    println!("After an eruption of 3.9 minutes, expect to wait {:.0}.", filled[1]);
    Ok(())
}
