//! Finds where a JSON value ends. Most of a request's bytes pass through here and nowhere else.
//!
//! Each function takes the bytes from some place to the end of the text. It returns those that
//! are left after its part or, as its error, from the byte that cannot stand there.

use super::nesting::{Nesting, Shallow};

pub type Scan<'b> = Result<&'b [u8], &'b [u8]>;

/// White space. Kubewarden sends none, so callers look for it last.
#[cold]
#[inline(never)]
pub fn space(mut bytes: &[u8]) -> &[u8] {
    while let [b' ' | b'\n' | b'\r' | b'\t', rest @ ..] = bytes {
        bytes = rest;
    }
    bytes
}

/// White space, where nothing else can stand.
#[inline(always)]
fn some_space(bytes: &[u8]) -> Scan<'_> {
    match space(bytes) {
        rest if rest.len() < bytes.len() => Ok(rest),
        _ => Err(bytes),
    }
}

#[inline(always)]
pub fn colon(mut bytes: &[u8]) -> Scan<'_> {
    loop {
        match bytes {
            [b':', rest @ ..] => return Ok(rest),
            _ => bytes = some_space(bytes)?,
        }
    }
}

/// The position of the first quote or backslash in a chunk, if it has one.
#[cfg(target_feature = "simd128")]
#[inline(always)]
fn first_stop(chunk: &[u8; 16]) -> Option<u32> {
    use std::arch::wasm32::{u8x16_bitmask, u8x16_eq, u8x16_splat, u64x2, v128_or};

    let (low, high) = (chunk.first_chunk()?, chunk.last_chunk()?);
    let chunk = u64x2(u64::from_le_bytes(*low), u64::from_le_bytes(*high));
    let quotes = u8x16_eq(chunk, u8x16_splat(b'"'));
    let backslashes = u8x16_eq(chunk, u8x16_splat(b'\\'));
    let hits = u32::from(u8x16_bitmask(v128_or(quotes, backslashes)));
    (hits != 0).then(|| hits.trailing_zeros())
}

/// The position of the first quote or backslash in a chunk, if it has one.
#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
fn first_stop(chunk: &[u8; 8]) -> Option<u32> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let word = u64::from_le_bytes(*chunk);
    // A byte that equals the one sought becomes zero, and subtracting one sets its top bit.
    let quotes = (word ^ (ONES * b'"' as u64)).wrapping_sub(ONES);
    let backslashes = (word ^ (ONES * b'\\' as u64)).wrapping_sub(ONES);
    let hits = (quotes | backslashes) & !word & (ONES << 7);
    (hits != 0).then(|| hits.trailing_zeros() / 8)
}

/// How many bytes come before the next quote or backslash, or before the end.
#[inline(always)]
pub fn plain_length(bytes: &[u8]) -> usize {
    let mut rest = bytes;
    while let Some((chunk, after)) = rest.split_first_chunk() {
        if let Some(offset) = first_stop(chunk) {
            return bytes.len() - rest.len() + offset as usize;
        }
        rest = after;
    }
    bytes.len() - rest.len() + short_plain_length(rest)
}

#[inline(never)]
fn short_plain_length(bytes: &[u8]) -> usize {
    bytes
        .iter()
        .take_while(|byte| !matches!(byte, b'"' | b'\\'))
        .count()
}

/// The rest of a string, from after its opening quote.
#[inline(always)]
fn string(mut bytes: &[u8]) -> Scan<'_> {
    while let Some((chunk, rest)) = bytes.split_first_chunk() {
        let Some(offset) = first_stop(chunk) else {
            bytes = rest;
            continue;
        };
        match bytes.get(offset as usize % chunk.len()..) {
            Some([b'"', rest @ ..]) => return Ok(rest),
            Some([_, _, rest @ ..]) => bytes = rest,
            _ => return Err(&[]),
        }
    }
    short_string(bytes)
}

#[inline(never)]
fn short_string(mut bytes: &[u8]) -> Scan<'_> {
    loop {
        match bytes.get(short_plain_length(bytes)..) {
            Some([b'"', rest @ ..]) => return Ok(rest),
            Some([_, _, rest @ ..]) => bytes = rest,
            _ => return Err(&[]),
        }
    }
}

/// A word or a number. Any run of the characters of numbers will do for one: it is parsed when a
/// rule reads it.
#[inline(never)]
fn scalar(mut bytes: &[u8]) -> Scan<'_> {
    if let [b'-' | b'0'..=b'9', ..] = bytes {
        while let [b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E', rest @ ..] = bytes {
            bytes = rest;
        }
        return Ok(bytes);
    }
    match bytes.split_first_chunk() {
        Some((word, rest)) if word == b"true" || word == b"null" => Ok(rest),
        Some((b"fals", [b'e', rest @ ..])) => Ok(rest),
        _ => Err(past_start_of_word(bytes)),
    }
}

/// What follows the bytes that could begin one of JSON's words.
#[cold]
#[inline(never)]
fn past_start_of_word(bytes: &[u8]) -> &[u8] {
    let shared = |word: &str| word.bytes().zip(bytes).take_while(|(a, b)| a == *b).count();
    let length = shared("true") + shared("false") + shared("null");
    bytes.get(length..).unwrap_or_default()
}

/// Any value, and the white space before it.
#[inline(always)]
pub fn value(bytes: &[u8]) -> Scan<'_> {
    skim(bytes, Shallow::default())
}

#[cold]
#[inline(never)]
fn deep_value(bytes: &[u8]) -> Scan<'_> {
    skim(bytes, Vec::new())
}

#[inline(always)]
fn skim(start: &[u8], mut nesting: impl Nesting) -> Scan<'_> {
    let (mut bytes, mut is_key) = (start, false);
    loop {
        let [first, rest @ ..] = bytes else {
            return Err(bytes);
        };
        if *first == b'"' {
            bytes = string(rest)?;
            if is_key {
                (bytes, is_key) = (colon(bytes)?, false);
                continue;
            }
        } else if is_key || *first <= b' ' {
            bytes = some_space(bytes)?;
            continue;
        } else if matches!(first, b'{' | b'[') {
            let closer = first + (b'}' - b'{');
            bytes = if let [0..=b' ', ..] = rest {
                space(rest)
            } else {
                rest
            };
            match bytes {
                [next, rest @ ..] if *next == closer => bytes = rest,
                _ if !nesting.open(closer) => return deep_value(start),
                _ => {
                    is_key = closer == b'}';
                    continue;
                }
            }
        } else {
            bytes = scalar(bytes)?;
        }
        // A value has ended: close brackets, up to the comma before the next.
        loop {
            match bytes {
                _ if nesting.is_empty() => return Ok(bytes),
                [b',', rest @ ..] => break bytes = rest,
                [next, rest @ ..] if *next == nesting.closer() => {
                    nesting.close();
                    bytes = rest;
                }
                _ => bytes = some_space(bytes)?,
            }
        }
        is_key = nesting.closer() == b'}';
    }
}
