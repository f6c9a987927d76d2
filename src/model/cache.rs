//! Fits scenes one after another, and keeps what the next can use.

use super::{Model, PlotSpaceCache};
use crate::Result;
use crate::engine::cached::Cached;
use crate::scene::{DataConfig, KernelConfig, ModelConfig, Scene, compute_scale_gamma};
use kernel_methods::{Dataset, Scheduler, Trainer};
use std::sync::Arc;

/// A new gamma reuses the data set, and a new learner or step reuses the Gram rows too.
#[derive(Default)]
pub struct ModelCache {
    data: Cached<DataConfig, DataEntry>,
}

/// A data set, with everything that is computed from it.
struct DataEntry {
    dataset: Arc<Dataset>,
    scale_gamma: f64,
    trainer: Cached<KernelConfig, Trainer>,
    plot_space: PlotSpaceCache,
}

impl ModelCache {
    pub async fn fit(&mut self, scene: &Scene, scheduler: &Scheduler) -> Result<Model> {
        let config = scene.config();
        let fitted = self.get_trainer(config)?.fit(&config.fit, scheduler).await?;
        self.wrap_model(scene, fitted)
    }

    /// The scene's points and kernel, with all weights 0.
    pub(crate) fn build_untrained_model(&mut self, scene: &Scene) -> Result<Model> {
        let trainer = self.get_trainer(scene.config())?;
        let untrained = kernel_methods::Model::untrained(trainer.dataset().clone(), trainer.kernel())?;
        self.wrap_model(scene, untrained)
    }

    fn wrap_model(&mut self, scene: &Scene, fitted: kernel_methods::Model) -> Result<Model> {
        let plot_space = self.get_data_entry(&scene.config().data)?.plot_space.clone();
        Ok(Model::new(self.fill_defaults(scene)?, fitted.into(), plot_space))
    }

    /// The trainer for the data and the kernel of `config`.
    pub fn get_trainer(&mut self, config: &ModelConfig) -> Result<&mut Trainer> {
        let DataEntry { dataset, scale_gamma, trainer, .. } = self.get_data_entry(&config.data)?;
        trainer.get_or_try_insert_with(config.kernel.clone(), || {
            Ok(Trainer::new(
                dataset.clone(),
                config.kernel.build_kernel(dataset.feature_count(), *scale_gamma)?,
            )?)
        })
    }

    /// `scene` with all its defaults, including a gamma that depends on the data.
    pub fn fill_defaults(&mut self, scene: &Scene) -> Result<Scene> {
        let scale_gamma = if scene.uses_scale_gamma() {
            self.get_data_entry(&scene.config().data)?.scale_gamma
        } else {
            f64::NAN
        };
        Ok(scene.with_defaults(|| scale_gamma))
    }

    /// Frees the large caches that unfinished work has left behind.
    pub(crate) fn trim(&mut self) {
        if let Some(trainer) = self.data.get_last().and_then(|entry| entry.trainer.get_last()) {
            trainer.trim_cache();
        }
    }

    fn get_data_entry(&mut self, config: &DataConfig) -> Result<&mut DataEntry> {
        self.data.get_or_try_insert_with(config.clone(), || {
            let dataset = Arc::new(config.build_dataset()?);
            Ok(DataEntry {
                scale_gamma: compute_scale_gamma(&dataset),
                dataset,
                trainer: Cached::default(),
                plot_space: PlotSpaceCache::default(),
            })
        })
    }
}
