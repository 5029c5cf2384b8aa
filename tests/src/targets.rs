//! The verdict of a benchmark.

use std::process::ExitCode;

#[derive(Default)]
pub struct Targets {
    checked: usize,
    missed: usize,
}

impl Targets {
    pub fn check(&mut self, target: &str, is_met: bool) {
        println!("  {}: {target}", if is_met { "met" } else { "MISSED" });
        self.checked += 1;
        self.missed += usize::from(!is_met);
    }

    /// Runs a benchmark. One that ends without a check has missed.
    pub fn judge(&mut self, benchmark: impl FnOnce(&mut Self)) {
        let before = self.checked;
        benchmark(self);
        if self.checked == before {
            self.check("it measures something", false);
        }
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(u8::from(self.missed > 0 || self.checked == 0))
    }
}

/// The value that this share of them do not exceed.
pub fn percentile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() as f64 * share) as usize).min(sorted.len() - 1)]
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_passes_only_if_every_benchmark_measured_and_met_its_targets() {
        let verdict = |benchmarks: &[fn(&mut Targets)]| {
            let mut targets = Targets::default();
            benchmarks.iter().for_each(|benchmark| targets.judge(benchmark));
            targets.exit_code()
        };
        let met = |targets: &mut Targets| targets.check("fast", true);
        assert_eq!(verdict(&[met, met]), ExitCode::SUCCESS);
        assert_eq!(verdict(&[met, |targets| targets.check("fast", false)]), ExitCode::FAILURE);
        assert_eq!(verdict(&[met, |_| {}]), ExitCode::FAILURE);
        assert_eq!(verdict(&[]), ExitCode::FAILURE);
    }
}
