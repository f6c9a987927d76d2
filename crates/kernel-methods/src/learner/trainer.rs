//! Repeated fits on one data set and kernel.

use super::perceptron::PerceptronRun;
use super::{
    FitParams, History, Learner, Margin, PerceptronParams, Posterior, Problem, UpdateRules, WarmStart,
    evaluation, margin, svm,
};
use crate::error::check_indices;
use crate::gram::{KernelRowCache, PsdViolation, find_psd_violation};
use crate::{
    Dataset, DecisionFunction, Error, Kernel, Model, Predictor, Result, Scheduler, Submodel, Task, TiePolicy,
};
use std::pin::Pin;
use std::sync::Arc;

/// Fits models on one data set and kernel, and caches what the next fit can use: Gram rows, perceptron runs and
/// the last ridge factorization. No result depends on the contents of those caches.
///
/// Its methods are `async` so that a [`Scheduler`] can suspend them; [`Scheduler::block_on`] runs one to completion.
#[derive(Debug)]
pub struct Trainer {
    rows: KernelRowCache,
    /// At most one for each task.
    runs: Vec<PerceptronRun>,
    posterior: Option<Arc<Posterior>>,
    psd_violation: Option<Option<PsdViolation>>,
}

impl Trainer {
    /// Fails if the kernel's hyperparameters are invalid.
    pub fn new(dataset: Arc<Dataset>, kernel: Kernel) -> Result<Self> {
        kernel.validate()?;
        Ok(Self {
            rows: KernelRowCache::new(kernel, dataset),
            runs: Vec::new(),
            posterior: None,
            psd_violation: None,
        })
    }

    /// The data set of every fit.
    pub fn dataset(&self) -> &Arc<Dataset> {
        &self.rows.dataset
    }

    /// The kernel of every fit.
    pub fn kernel(&self) -> &Kernel {
        &self.rows.kernel
    }

    /// Trains on the data set's training points.
    pub async fn fit(&mut self, params: &FitParams, scheduler: &Scheduler) -> Result<Model> {
        let dataset = self.dataset().clone();
        let model = self.fit_subset(dataset.training_indices(), params, scheduler).await;
        // After a cancellation the next fit follows at once, and can use the rows.
        if !scheduler.is_cancelled() {
            self.trim_cache();
        }
        model
    }

    /// Trains on the distinct points at `indices`, and predicts at every point. It keeps all cached rows, so call
    /// [`Self::trim_cache`] after the last of a series.
    pub async fn fit_subset(
        &mut self,
        indices: &[usize],
        params: &FitParams,
        scheduler: &Scheduler,
    ) -> Result<Model> {
        self.fit_warm(indices, params, &mut WarmStart::default(), scheduler).await
    }

    /// [`Self::fit_subset`] within a series on the same `indices`. An SVM starts from the last one's weights, so
    /// within the solver's tolerance its result depends on the series.
    ///
    /// The future is boxed so that the learners are compiled once, with this crate's optimisation level.
    #[inline(never)]
    pub(crate) fn fit_warm<'a>(
        &'a mut self,
        indices: &'a [usize],
        params: &'a FitParams,
        warm_start: &'a mut WarmStart,
        scheduler: &'a Scheduler,
    ) -> Pin<Box<dyn Future<Output = Result<Model>> + 'a>> {
        Box::pin(self.fit_and_predict(indices, params, warm_start, scheduler))
    }

    async fn fit_and_predict(
        &mut self,
        indices: &[usize],
        params: &FitParams,
        warm_start: &mut WarmStart,
        scheduler: &Scheduler,
    ) -> Result<Model> {
        let submodels = self.fit_submodels(indices, params, warm_start, scheduler).await?;
        warm_start.record_fit(&params.learner, &submodels);
        let weights: Vec<_> = submodels.iter().map(Submodel::weights).collect();
        let predictor = Predictor::new(self.kernel(), self.dataset(), &weights, params.tie)?;
        if !matches!(params.learner, Learner::Perceptron(_)) {
            predictor
                .decisions()
                .iter()
                .try_for_each(|decision| evaluation::check_conditioning(decision, self.dataset()))?;
        }
        let predictions =
            evaluation::predict_dataset(&mut self.rows, &submodels, &predictor, scheduler).await?;
        Ok(Model { dataset: self.dataset().clone(), submodels, predictor, predictions })
    }

    async fn fit_submodels(
        &mut self,
        indices: &[usize],
        params: &FitParams,
        warm_start: &WarmStart,
        scheduler: &Scheduler,
    ) -> Result<Vec<Submodel>> {
        let dataset = self.dataset().clone();
        check_indices("indices", indices, dataset.point_count())?;
        params.learner.validate(dataset.targets())?;
        if !matches!(params.learner, Learner::Perceptron(_))
            && let Some(violation) = self.find_psd_violation()?
        {
            return Err(Error::NotPositiveSemiDefinite(violation));
        }
        let (tasks, mut submodels) = (Task::list(dataset.targets(), indices, params.multiclass), Vec::new());
        for (index, &task) in tasks.iter().enumerate() {
            let _subtask = scheduler.enter_subtask(index, tasks.len());
            let problem = Problem::new(task, dataset.targets(), indices);
            let initial_alpha = warm_start.predict_alpha(&params.learner, task);
            submodels.push(self.fit_problem(&problem, params, initial_alpha.as_deref(), scheduler).await?);
        }
        Ok(submodels)
    }

    async fn fit_problem(
        &mut self,
        problem: &Problem,
        params: &FitParams,
        initial_alpha: Option<&[f64]>,
        scheduler: &Scheduler,
    ) -> Result<Submodel> {
        match &params.learner {
            Learner::Perceptron(perceptron) => {
                let visit_limit = perceptron.compute_visit_limit(problem.indices.len());
                let run =
                    self.advance_run(problem, &perceptron.rules, params.tie, visit_limit, scheduler).await?;
                run.build_submodel(perceptron, scheduler).await
            }
            Learner::Svm(svm) => {
                svm::fit_classifier(&mut self.rows, problem, *svm, initial_alpha, scheduler).await
            }
            Learner::Svr(svr) => {
                svm::fit_regressor(&mut self.rows, problem, *svr, initial_alpha, scheduler).await
            }
            Learner::Ridge(ridge) | Learner::GaussianProcess(ridge) => {
                let posterior = match self
                    .posterior
                    .take()
                    .filter(|cached| cached.matches(&problem.indices, ridge.ridge))
                {
                    Some(cached) => cached,
                    None => {
                        Posterior::new(&mut self.rows, &problem.indices, ridge.ridge, scheduler).await?.into()
                    }
                };
                let submodel = self.posterior.insert(posterior).build_submodel(problem);
                let has_variance = matches!(params.learner, Learner::GaussianProcess(_));
                Ok(Submodel { posterior: self.posterior.clone().filter(|_| has_variance), ..submodel })
            }
        }
    }

    /// The history of a perceptron on one task, at least up to the visit limit of `params` or its convergence.
    pub async fn run_perceptron(
        &mut self,
        task: Task,
        params: &PerceptronParams,
        tie: TiePolicy,
        scheduler: &Scheduler,
    ) -> Result<&History> {
        let problem = self.make_classification_problem(task)?;
        let visit_limit = params.compute_visit_limit(problem.indices.len());
        Ok(&self.advance_run(&problem, &params.rules, tie, visit_limit, scheduler).await?.history)
    }

    async fn advance_run(
        &mut self,
        problem: &Problem,
        rules: &UpdateRules,
        tie: TiePolicy,
        visit_limit: usize,
        scheduler: &Scheduler,
    ) -> Result<&PerceptronRun> {
        let cached = self.runs.extract_if(.., |run| run.problem.task == problem.task).next();
        let mut run = match cached
            .filter(|run| run.problem == *problem && run.history.rules() == rules && run.tie == tie)
        {
            Some(run) => run,
            None => PerceptronRun::new(&self.rows, problem, rules, tie)?,
        };
        match run.advance(&mut self.rows, visit_limit, scheduler).await {
            // A cancelled run stops between visits and can continue. A failed visit may be half done.
            result @ (Ok(()) | Err(Error::Cancelled)) => result.and(Ok(&*self.runs.push_mut(run))),
            Err(error) => Err(error),
        }
    }

    /// The perceptron's convergence bound on one task; `None` if K is not a kernel or there is no usable margin.
    pub async fn compute_margin(
        &mut self,
        task: Task,
        has_bias: bool,
        scheduler: &Scheduler,
    ) -> Result<Option<Margin>> {
        let problem = self.make_classification_problem(task)?;
        if self.find_psd_violation()?.is_some() {
            return Ok(None);
        }
        let margin = margin::compute_margin(&mut self.rows, &problem, has_bias, scheduler).await;
        self.trim_cache();
        margin
    }

    /// ‖w‖ for w = Σ weightᵢ φ(xᵢ) of a decision function with this kernel; `None` if K is not a kernel.
    pub async fn compute_weight_norm(
        &mut self,
        decision: &DecisionFunction,
        scheduler: &Scheduler,
    ) -> Result<Option<f64>> {
        match self.find_psd_violation()? {
            Some(_) => Ok(None),
            None => evaluation::compute_weight_norm(decision, scheduler).await.map(Some),
        }
    }

    /// The cached result of [`find_psd_violation`].
    pub fn find_psd_violation(&mut self) -> Result<Option<PsdViolation>> {
        Ok(match self.psd_violation {
            Some(cached) => cached,
            None => *self.psd_violation.insert(find_psd_violation(&self.rows.kernel, &self.rows.dataset)?),
        })
    }

    /// Frees the cached rows if they take much memory.
    pub fn trim_cache(&mut self) {
        self.rows.trim();
    }

    fn make_classification_problem(&self, task: Task) -> Result<Problem> {
        let dataset = self.dataset();
        if dataset.targets().is_real() {
            return Err(Error::LabelsRequired);
        }
        Ok(Problem::new(task, dataset.targets(), dataset.training_indices()))
    }
}
