//! Waiting on conditions, and on several requests at once.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

/// The timeout that ends a hang. No passing test comes near it, even on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(600);

const WORKERS: usize = 4;

/// Repeats `attempt` until it succeeds. Its last error explains a timeout.
pub fn until<T>(what: &str, mut attempt: impl FnMut() -> Result<T>) -> Result<T> {
    let start = Instant::now();
    loop {
        match attempt() {
            Err(error) if start.elapsed() > PATIENCE => {
                return Err(error.context(format!("gave up waiting for {what}")));
            }
            // The pause grows with the wait, so that polling stays cheap.
            Err(_) => thread::sleep(Duration::from_millis(20) + start.elapsed() / 10),
            done => return done,
        }
    }
}

/// Maps `items` on a few threads, and keeps their order.
pub fn in_parallel<T: Sync, U: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    thread::scope(|scope| {
        let workers: Vec<_> = items
            .chunks(items.len().div_ceil(WORKERS).max(1))
            .map(|share| scope.spawn(|| share.iter().map(&work).collect::<Result<Vec<_>>>()))
            .collect();
        let mut results = Vec::new();
        for worker in workers {
            results.extend(worker.join().map_err(|_| anyhow!("a worker panicked"))??);
        }
        Ok(results)
    })
}
