//! WASI's clock. No Kubewarden capability gives the time, but the host always links WASI preview 1.

#![allow(unsafe_code, reason = "the clock is an import")]

use std::mem::MaybeUninit;
use std::time::Duration;

use fleetwarden_rules::Timestamp;

pub fn now() -> Timestamp {
    // SAFETY: the call takes no memory of ours. It fails only for an unknown clock.
    let nanoseconds = unsafe { wasip1::clock_time_get(wasip1::CLOCKID_REALTIME, 0) };
    let since = Duration::from_nanos(nanoseconds.unwrap_or_default());
    Timestamp::from_unix(since.as_secs().cast_signed())
}

pub fn sleep(length: Duration) {
    let clock = wasip1::SubscriptionClock {
        id: wasip1::CLOCKID_MONOTONIC,
        timeout: length.as_nanos().try_into().unwrap_or_default(),
        precision: 0,
        flags: 0,
    };
    let subscription = wasip1::Subscription {
        userdata: 0,
        u: wasip1::SubscriptionU {
            tag: wasip1::EVENTTYPE_CLOCK.raw(),
            u: wasip1::SubscriptionUU { clock },
        },
    };
    let mut event = MaybeUninit::uninit();
    // SAFETY: there is one subscription, and room for one event. A failure only ends the wait.
    _ = unsafe { wasip1::poll_oneoff(&subscription, event.as_mut_ptr(), 1) };
}
