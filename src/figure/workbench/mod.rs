//! `workbench`: the reader's own table, from its text to the results that they take away.
//!
//! A [`Bench`] outlives its figures. It keeps the table and the latest run, so that looking at another pair
//! of columns, or exporting a picture, neither reads nor fits anything again.

mod contest;
mod csv;
mod dataset;
mod overview;
mod panels;
mod picture;
mod plan;
mod python;
mod saved;
mod text;

use std::cell::RefCell;
use std::rc::Rc;

use super::history::History;
use super::settings::Settings;
use super::{Figure, Status};
use crate::data::reader::sheet::Sheet;
use crate::em::Rules;
use crate::family::FamilyName;
use crate::{Em, Error, Mixture, Reading, Result};
use contest::Contest;
pub use contest::Standing;
use dataset::Dataset;
pub use overview::Overview;
use picture::WorkbenchFigure;
pub use plan::Plan;

/// Where the mixture on show comes from.
#[derive(Clone)]
enum Source {
    /// A run, and its options.
    Run(Box<Em>, Rc<RefCell<History>>),
    Saved(Mixture),
}

pub struct Bench {
    data: Rc<Dataset>,
    source: Option<Source>,
    contest: Option<Contest>,
}

impl Bench {
    pub fn read(text: String, reading: &Reading) -> Result<Self> {
        let sheet = Rc::new(Sheet::read(text, reading)?);
        let plan = Plan::suggested(&sheet);
        Ok(Self { data: Rc::new(Dataset::new(sheet, plan)?), source: None, contest: None })
    }

    pub fn overview(&self) -> Overview {
        Overview::of(&self.data, matches!(self.source, Some(Source::Saved(_))))
    }

    /// The rows that are being fitted, one after another.
    pub fn values(&self) -> Vec<f64> {
        self.data.sample(usize::MAX)
    }

    /// A plan that is refused changes nothing.
    pub fn follow(&mut self, plan: Plan) -> Result<()> {
        let data = Dataset::new(self.data.sheet.clone(), plan)?;
        if !data.plan.has_rows_of(&self.data.plan) {
            (self.source, self.contest) = (None, None);
        }
        self.data = Rc::new(data);
        Ok(())
    }

    /// Scores the rows with a saved model, in place of fitting one. A model that is refused changes nothing.
    pub fn use_model(&mut self, json: &str) -> Result<()> {
        let (mixture, plan) = saved::open(json, &self.data)?;
        self.follow(plan)?;
        (self.source, self.contest) = (Some(Source::Saved(mixture)), None);
        Ok(())
    }

    pub fn forget_model(&mut self) {
        self.source.take_if(|source| matches!(source, Source::Saved(_)));
    }

    fn options(&self, settings: &Settings) -> Em {
        match self.data.family() {
            FamilyName::Gaussian => settings.em(Em::gaussian),
            FamilyName::Bernoulli => settings.em(Em::bernoulli),
        }
    }

    /// The saved model, or the run that the settings ask for, which is begun unless it is the latest.
    fn source_for(&mut self, settings: &Settings) -> Result<Source> {
        let options = self.options(settings);
        Ok(match &self.source {
            Some(saved @ Source::Saved(_)) => saved.clone(),
            Some(run @ Source::Run(own, _)) if **own == options => run.clone(),
            _ => {
                let history = History::new(&options, Rules::default(), &*self.data)?;
                self.source.insert(Source::Run(options.into(), Rc::new(history.into()))).clone()
            }
        })
    }

    pub fn begin_fit(&mut self, settings: &Settings) -> Result<()> {
        self.source_for(settings).map(drop)
    }

    /// Works for a moment on the latest run.
    pub fn advance_fit(&mut self) -> Result<Status> {
        let status = self.source.as_ref().map_or(Ok(Status::STILL), Source::advance);
        // A run that could not start has nothing to show, now or when it is asked for again.
        status.inspect_err(|_| self.source = None)
    }

    pub fn figure(&mut self, settings: &Settings) -> Result<Box<dyn Figure>> {
        Ok(Box::new(WorkbenchFigure::new(self.data.clone(), self.source_for(settings)?)))
    }

    /// Begins to compare every K and covariance by BIC.
    pub fn begin_contest(&mut self, settings: &Settings) {
        self.contest = Some(Contest::new(&self.data, self.options(settings)));
    }

    /// Works for a moment. `None` if the rows have changed since the contest began.
    pub fn advance_contest(&mut self) -> Result<Option<Standing>> {
        self.contest.as_mut().map(Contest::advance).transpose()
    }

    /// The mixture at the end of the run, whichever step is on show.
    fn result(&self) -> Result<Mixture> {
        match &self.source {
            Some(Source::Saved(mixture)) => Some(mixture.clone()),
            Some(Source::Run(_, history)) => history.borrow().mixtures.last().cloned(),
            None => None,
        }
        .ok_or_else(|| Error::BadRows(text::NO_FIT.into()))
    }

    /// Hands over the file in pieces, so that it is never whole in WebAssembly's memory.
    pub fn write_csv(&self, write: &mut dyn FnMut(&str)) -> Result<()> {
        csv::write(&self.data, &self.result()?, write)
    }

    pub fn json(&self) -> Result<String> {
        Ok(saved::write(&self.result()?, &self.data))
    }

    pub fn python(&self) -> Result<String> {
        python::write(&self.result()?, &self.data.names)
    }
}

impl Source {
    fn advance(&self) -> Result<Status> {
        match self {
            Self::Run(_, history) => history.borrow_mut().advance(),
            Self::Saved(_) => Ok(Status::STILL),
        }
    }
}
