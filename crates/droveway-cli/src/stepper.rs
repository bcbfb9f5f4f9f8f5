//! Steps a scene and times that, with its flocks on the CPU or on a GPU.

use std::time::{Duration, Instant};

use anyhow::Result;
use droveway_scene::Simulation;

#[derive(Default)]
pub struct Stepper {
    spent: Duration,
    #[cfg(feature = "gpu")]
    flocks: Option<droveway_scene::OnGpu>,
}

impl Stepper {
    pub fn step(&mut self, simulation: &mut Simulation) -> Result<()> {
        let start = Instant::now();
        self.advance(simulation)?;
        self.spent += start.elapsed();
        Ok(())
    }

    /// In steps, and in waiting for them. Copies to and from a GPU count only where an event needs them.
    pub fn spent(&self) -> Duration {
        self.spent
    }
}

#[cfg(feature = "gpu")]
impl Stepper {
    pub fn on_gpu(simulation: &Simulation) -> Result<Self> {
        use anyhow::{Context, ensure};

        ensure!(!simulation.flocks().is_empty(), "--gpu is for flocks, and the scene has none");
        let gpu = droveway_gpu::Gpu::allowing_software().context("cannot use --gpu")?;
        if gpu.is_software() {
            let message =
                format!("{} imitates a GPU on the CPU, which is slower than no --gpu", gpu.name());
            crate::terminal::note("warning", &message);
        }
        let flocks = droveway_scene::OnGpu::new(&gpu, simulation).context("cannot use --gpu")?;
        Ok(Self { flocks: Some(flocks), ..Self::default() })
    }

    pub fn gpu_name(&self) -> Option<&str> {
        self.flocks.as_ref().map(|it| it.gpu().name())
    }

    /// Call it before looking at the simulation's flocks.
    pub fn catch_up(&mut self, simulation: &mut Simulation) -> Result<()> {
        let (Some(flocks), start) = (&self.flocks, Instant::now()) else { return Ok(()) };
        flocks.wait()?;
        self.spent += start.elapsed();
        Ok(flocks.read_back(simulation)?)
    }

    fn advance(&mut self, simulation: &mut Simulation) -> Result<(), droveway_scene::Error> {
        match &mut self.flocks {
            Some(flocks) => flocks.step(simulation),
            None => simulation.step(),
        }
    }
}

#[cfg(not(feature = "gpu"))]
impl Stepper {
    pub fn on_gpu(_: &Simulation) -> Result<Self> {
        anyhow::bail!("--gpu is not in this build of the program: build it with `--features gpu`")
    }

    pub fn gpu_name(&self) -> Option<&str> {
        None
    }

    pub fn catch_up(&mut self, _: &mut Simulation) -> Result<()> {
        Ok(())
    }

    fn advance(&mut self, simulation: &mut Simulation) -> Result<(), droveway_scene::Error> {
        simulation.step()
    }
}
