//! `--checkpoint`: its flags, and the signals that save a run before it ends.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::Arc;
use std::time::Duration;

use boardcover::{Checkpoint, Tiler};
use grid_core::printable;
use grid_core::program::{self, Failure};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::cli::meter::Meter;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Args {
    /// Save the run in this folder, or go on from what is saved there
    #[arg(long, value_name = "DIR", conflicts_with_all = ["by", "estimate"])]
    checkpoint: Option<PathBuf>,

    /// The time between two saves [default: 10m, or more if saving is slow]
    #[arg(long, value_name = "TIME", requires = "checkpoint", value_parser = humantime::parse_duration)]
    checkpoint_every: Option<Duration>,
}

pub(super) struct Saving {
    checkpoint: Checkpoint,
    /// The folder, as messages show it.
    folder: String,
    /// Whether the user is still to be told that the run goes on from a checkpoint.
    is_resuming: AtomicBool,
    /// Whether the user has been told that a signal has come.
    has_answered: AtomicBool,
    is_interrupted: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
}

impl Saving {
    pub(super) fn new(args: &Args) -> Option<Self> {
        let folder = args.checkpoint.as_ref()?;
        let mut checkpoint = Checkpoint::new(folder);
        if let Some(interval) = args.checkpoint_every {
            checkpoint = checkpoint.every(interval);
        }
        Some(Self {
            is_resuming: checkpoint.exists().into(),
            has_answered: false.into(),
            checkpoint,
            folder: printable(&folder.to_string_lossy()),
            is_interrupted: Arc::default(),
            signal: Arc::default(),
        })
    }

    /// Also starts to catch the signals. Until now, while input was read, they ended the process.
    pub(super) fn apply<'a>(&'a self, tiler: Tiler<'a>) -> Tiler<'a> {
        // A second signal waits for the save too, since `timeout` and schedulers send theirs twice.
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, self.signal.clone(), signal as usize)
                .and_then(|_| flag::register(signal, self.is_interrupted.clone()))
                .expect("these signals can be caught");
        }
        tiler.checkpoint(&self.checkpoint).cancel_on(&self.is_interrupted)
    }

    /// Call this as the run makes progress, which also shows that the checkpoint was not refused.
    pub(super) fn announce(&self, meter: &Meter) {
        if self.is_resuming.swap(false, Relaxed) {
            meter.note(format_args!("going on from the checkpoint in {}", self.folder));
        }
        if self.is_interrupted.load(Relaxed) && !self.has_answered.swap(true, Relaxed) {
            meter.note("saving the run before it stops");
        }
    }

    pub(super) fn interrupted(&self) -> Failure {
        let folder = &self.folder;
        Failure::new(format_args!(
            "interrupted; the same command goes on from the checkpoint in {folder}"
        ))
    }

    /// Reports `failure`, and ends the process by the signal that it has caught, so that a script
    /// around it stops too. Returns the failure if there has been no signal.
    pub(super) fn pass_signal_on(&self, failure: Failure) -> Failure {
        let signal = self.signal.load(Relaxed) as i32;
        if signal == 0 {
            return failure;
        }
        program::exit(Err(failure));
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(1)
    }
}
