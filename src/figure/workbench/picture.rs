//! The workbench as a figure: a run to step through, or a saved model on new rows.

use std::rc::Rc;

use super::dataset::Dataset;
use super::panels::{self, Drawn};
use super::plan::is_square;
use super::{Source, text};
use crate::figure::frame::Panel;
use crate::figure::history::History;
use crate::figure::part::images::{self, Images};
use crate::figure::part::likelihood;
use crate::figure::settings::Settings;
use crate::figure::view::View;
use crate::figure::view::bars::Bars;
use crate::figure::{Figure, Shown, Status, text as shared};
use crate::{Array, Mixture, Result, Table};

pub struct WorkbenchFigure {
    data: Rc<Dataset>,
    source: Source,
    /// The points to draw. Bits have none.
    drawn: Option<Drawn>,
}

/// One step of a run, or a saved model.
pub struct Moment<'a> {
    pub mixture: &'a Mixture,
    /// The parameters that give the rows their colours. There are none before the first E step.
    pub scorer: Option<&'a Mixture>,
    pub run: Option<(&'a History, usize)>,
}

impl WorkbenchFigure {
    pub fn new(data: Rc<Dataset>, source: Source) -> Self {
        Self { drawn: data.bits.is_none().then(|| Drawn::new(&data)), data, source }
    }

    fn compose(&self, moment: &Moment, settings: &Settings) -> Result<Shown> {
        let (data, mixture) = (&*self.data, moment.mixture);
        let images = data
            .bits
            .clone()
            .filter(|_| is_square(data.column_count()))
            .map(|bits| Images { bits, labels: vec![] });
        let clusters = match moment.scorer {
            Some(scorer) if images.is_some() || data.labels.is_some() => scorer.predict(data)?,
            _ => vec![],
        };
        let mut shown = Shown::of(mixture);
        shown.number("rowCount", data.row_count() as f64);

        let mut side = vec![];
        if images.is_none() {
            side.push(Panel::new("weights", shared::WEIGHTS, View::Bars(Bars::new(mixture.weights()))));
        }
        side.extend(moment.run.map(|(history, step)| likelihood::panel(history, step)));
        if let Some(labels) = &data.labels {
            let (panel, accuracy) = panels::labels(labels, &clusters, mixture.k());
            accuracy.into_iter().for_each(|accuracy| shown.number("accuracy", accuracy));
            side.push(panel);
        }

        match (&self.drawn, images) {
            (Some(drawn), _) => {
                shown.facts.push(("deviations", deviations(mixture)));
                drawn.add_panels(&mut shown.frame, moment, side)?;
            }
            (_, Some(images)) => {
                // Many components need the whole width.
                let least = if mixture.k() > 10 { f64::INFINITY } else { 290.0 };
                let members = images.members(mixture, &clusters, settings.focus(images.count()));
                let mut side = side.into_iter();
                for panel in [images::masters(mixture, shared::MASTERS), members] {
                    shown
                        .frame
                        .row(least, vec![(1.7, vec![panel]), (1.0, side.next().into_iter().collect())]);
                }
                if let Some((history, step)) = moment.run {
                    shown.frame.even_row(0.0, vec![images::filmstrip(history, step)]);
                }
            }
            _ => shown.frame.row(290.0, vec![(1.9, vec![panels::chances(mixture)]), (1.0, side)]),
        }
        shown.summary = text::summary(data, mixture, moment.run.map(|(_, step)| step));
        Ok(shown)
    }
}

/// Each component's standard deviation along each column.
fn deviations(mixture: &Mixture) -> Array {
    let roots = |matrix: Vec<f64>| -> Vec<f64> {
        matrix.into_iter().step_by(mixture.column_count() + 1).map(f64::sqrt).collect()
    };
    mixture.covariances().map(roots).collect::<Vec<_>>().into()
}

impl Figure for WorkbenchFigure {
    fn advance(&mut self) -> Result<Status> {
        self.source.advance()
    }

    fn show(&self, step: usize, settings: &Settings) -> Result<Shown> {
        let (shown, trouble) = match &self.source {
            Source::Saved(mixture) => {
                let mut shown =
                    self.compose(&Moment { mixture, scorer: Some(mixture), run: None }, settings)?;
                // The saved figures are for the rows that it was fitted to.
                shown.facts.retain(|(name, _)| *name != "objective");
                shown.number("logLikelihood", mixture.score_samples(&*self.data)?.iter().sum());
                (shown, text::warnings(mixture, &self.data.names))
            }
            Source::Run(_, history) => {
                let history = &*history.borrow();
                let moment = Moment {
                    mixture: history.at(step),
                    scorer: history.scorer(step),
                    run: Some((history, step)),
                };
                // Only a run that failed ends on an E step.
                let trouble = match history.last_step() {
                    Some(last) if step < last => String::new(),
                    Some(last) if last % 2 == 1 => history.trouble(step),
                    _ => text::warnings(moment.mixture, &self.data.names),
                };
                (self.compose(&moment, settings)?, trouble)
            }
        };
        Ok(Shown { trouble, ..shown })
    }
}
