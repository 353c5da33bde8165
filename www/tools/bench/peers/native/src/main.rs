//! Times one EM iteration of mixscope and of linfa. `../../native.ts` sends a request as JSON, and reads the reply.

use std::error::Error;
use std::time::Instant;

use linfa::prelude::*;
use linfa_clustering::{GaussianMixtureModel, GmmError, GmmInitMethod};
use mixscope::{Array, Covariance, Em, Flat, Init, Start, Table};
use ndarray::Array2;
use serde::Deserialize;
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
struct Request {
    file: DataFile,
    timing: Timing,
    iterations: usize,
    k: usize,
    /// Bernoulli mixtures have none. Their file holds bytes, and a Gaussian's holds `f64`s.
    covariance: Option<Covariance>,
    #[serde(with = "StartFields")]
    init: Start,
}

#[derive(Deserialize)]
#[serde(remote = "Start")]
struct StartFields {
    weights: Option<Array>,
    means: Array,
    covariances: Option<Array>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DataFile {
    path: String,
    column_count: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Timing {
    repeats: usize,
    least_ms: f64,
    most_ms: f64,
}

impl Timing {
    /// The rule of `../../timing.ts`.
    fn best<T>(&self, call: impl Fn() -> Result<T>) -> Result<(f64, T)> {
        let mut answer = call()?;
        let (mut best, mut count, mut spent) = (f64::INFINITY, 0, 0.0);
        while (count < self.repeats || spent < self.least_ms) && spent < self.most_ms {
            let began = Instant::now();
            answer = call()?;
            let ms = 1000.0 * began.elapsed().as_secs_f64();
            (best, count, spent) = (best.min(ms), count + 1, spent + ms);
        }
        Ok((best, answer))
    }
}

impl Request {
    /// Milliseconds per iteration by the difference of two runs, and the answer of the longer.
    fn per_iteration<T>(&self, run: impl Fn(usize) -> Result<T>) -> Result<(f64, T)> {
        let (long, answer) = self.timing.best(|| run(1 + self.iterations))?;
        let (short, _) = self.timing.best(|| run(1))?;
        Ok(((long - short) / self.iterations as f64, answer))
    }

    fn time_mixscope(&self, em: Em, rows: &dyn Table) -> Result<Value> {
        let em = em.init(Init::Given(self.init.clone())).tolerance(0.0);
        let (ms, model) = self.per_iteration(|count| Ok(em.clone().max_iterations(count).fit(rows)?))?;
        Ok(json!({ "mixscope": ms, "logLikelihood": model.log_likelihood() }))
    }

    /// linfa takes no given start, and returns no model from a run that it cut short. So all that can be
    /// checked is that it took every iteration.
    fn time_linfa(&self, values: Vec<f64>) -> Result<f64> {
        let columns = self.file.column_count;
        let rows = DatasetBase::from(Array2::from_shape_vec((values.len() / columns, columns), values)?);
        let (ms, ()) = self.per_iteration(|count| {
            let options = GaussianMixtureModel::params(self.k)
                .max_n_iterations(count as u64)
                .tolerance(f64::MIN_POSITIVE)
                .init_method(GmmInitMethod::Random);
            match options.fit(&rows) {
                Err(GmmError::NotConverged(_)) => Ok(()),
                Err(error) => Err(error.into()),
                Ok(_) => Err("linfa stopped early".into()),
            }
        })?;
        Ok(ms)
    }
}

fn main() -> Result<()> {
    let request: Request = serde_json::from_reader(std::io::stdin().lock())?;
    let bytes = std::fs::read(&request.file.path)?;
    let columns = request.file.column_count;
    let reply = match request.covariance {
        None => request.time_mixscope(Em::bernoulli(request.k), &Flat::new(&bytes, columns)?)?,
        Some(covariance) => {
            let values: Vec<f64> = bytes.as_chunks().0.iter().copied().map(f64::from_le_bytes).collect();
            let em = Em::gaussian(request.k).covariance(covariance);
            let mut reply = request.time_mixscope(em, &Flat::new(&values, columns)?)?;
            if covariance == Covariance::Full {
                reply["linfa"] = request.time_linfa(values)?.into();
            }
            reply
        }
    };
    println!("{reply}");
    Ok(())
}
