//! Finds where a JSON value ends. Most of a request's bytes pass through here and nowhere else.
//!
//! Each function takes the position of a first byte and returns the position after the last,
//! or as its error the position of the byte that cannot stand there.

type Scan = Result<usize, usize>;

/// The byte at `at`; past the end, one that no token starts with.
#[inline(always)]
pub fn byte(bytes: &[u8], at: usize) -> u8 {
    bytes.get(at).copied().unwrap_or(0)
}

#[inline(always)]
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\r' | b'\t')
}

/// The next byte that is not white space, and its position.
pub fn token(bytes: &[u8], mut at: usize) -> (u8, usize) {
    while is_space(byte(bytes, at)) {
        at += 1;
    }
    (byte(bytes, at), at)
}

/// A byte of punctuation. Kubewarden sends no white space, so that is looked for second.
#[inline(always)]
pub fn expect(bytes: &[u8], mut at: usize, wanted: u8) -> Scan {
    while bytes.get(at) != Some(&wanted) {
        if !is_space(byte(bytes, at)) {
            return Err(at);
        }
        at += 1;
    }
    Ok(at + 1)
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

/// The position of the next quote or backslash, or of the end.
#[inline(always)]
pub fn quote_or_backslash(bytes: &[u8], mut at: usize) -> usize {
    while let Some(chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        if let Some(offset) = first_stop(chunk) {
            return at + offset as usize;
        }
        at += chunk.len();
    }
    while at < bytes.len() && !matches!(byte(bytes, at), b'"' | b'\\') {
        at += 1;
    }
    at
}

/// The rest of a string, from after its opening quote.
#[inline(always)]
pub fn string(bytes: &[u8], mut at: usize) -> Scan {
    loop {
        at = quote_or_backslash(bytes, at);
        match bytes.get(at) {
            Some(b'"') => return Ok(at + 1),
            Some(_) => at += 2,
            None => return Err(at),
        }
    }
}

#[inline(always)]
fn literal<const N: usize>(bytes: &[u8], at: usize, word: &[u8; N]) -> Scan {
    let rest = bytes.get(at..).unwrap_or_default();
    if rest.first_chunk() == Some(word) {
        return Ok(at + N);
    }
    Err(at + rest.iter().zip(word).take_while(|(a, b)| a == b).count())
}

/// Takes any run of the characters of numbers. One that a rule reads is parsed then.
#[inline(always)]
fn number(bytes: &[u8], mut at: usize) -> usize {
    while matches!(
        byte(bytes, at),
        b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E'
    ) {
        at += 1;
    }
    at
}

/// A key and its colon.
#[inline(always)]
fn key(bytes: &[u8], at: usize) -> Scan {
    let end = string(bytes, expect(bytes, at, b'"')?)?;
    expect(bytes, end, b':')
}

/// The brackets that are open, one bit each, so that depth costs no stack and has no limit.
struct Nesting {
    /// A leading one, and then a bit for each of the innermost brackets: one for an object.
    inner: u64,
    /// Where `inner` goes whenever it is full.
    outer: Vec<u64>,
}

impl Nesting {
    const EMPTY: u64 = 1;

    #[inline(always)]
    fn open(&mut self, object: bool) {
        if self.inner.leading_zeros() == 0 {
            self.outer.push(self.inner);
            self.inner = Self::EMPTY;
        }
        self.inner = self.inner << 1 | u64::from(object);
    }

    /// Whether a bracket is still open.
    #[inline(always)]
    fn close(&mut self) -> bool {
        self.inner >>= 1;
        if self.inner == Self::EMPTY {
            let Some(outer) = self.outer.pop() else {
                return false;
            };
            self.inner = outer;
        }
        true
    }

    #[inline(always)]
    fn in_object(&self) -> bool {
        self.inner & 1 == 1
    }
}

/// Any value, and the white space before it.
#[inline(always)]
pub fn value(bytes: &[u8], at: usize) -> Scan {
    match byte(bytes, at) {
        b'"' => string(bytes, at + 1),
        _ => nested(bytes, at),
    }
}

fn nested(bytes: &[u8], mut at: usize) -> Scan {
    let mut nesting = Nesting {
        inner: Nesting::EMPTY,
        outer: Vec::new(),
    };
    loop {
        let first = byte(bytes, at);
        at = if first == b'"' {
            string(bytes, at + 1)?
        } else if first == b'{' {
            at += 1;
            if let Ok(inside) = expect(bytes, at, b'"') {
                nesting.open(true);
                at = expect(bytes, string(bytes, inside)?, b':')?;
                continue;
            }
            expect(bytes, at, b'}')?
        } else {
            match first {
                b'[' => match expect(bytes, at + 1, b']') {
                    Ok(end) => end,
                    Err(item) => {
                        nesting.open(false);
                        at = item;
                        continue;
                    }
                },
                b't' => literal(bytes, at, b"true")?,
                b'f' => literal(bytes, at, b"false")?,
                b'n' => literal(bytes, at, b"null")?,
                b'-' | b'0'..=b'9' => number(bytes, at + 1),
                _ if is_space(first) => {
                    at += 1;
                    continue;
                }
                _ => return Err(at),
            }
        };
        if nesting.inner == Nesting::EMPTY {
            return Ok(at);
        }
        // A value has ended: close brackets, up to the comma before the next.
        loop {
            let next = byte(bytes, at);
            at += 1;
            if next == b',' {
                break;
            } else if next == if nesting.in_object() { b'}' } else { b']' } {
                if !nesting.close() {
                    return Ok(at);
                }
            } else if !is_space(next) {
                return Err(at - 1);
            }
        }
        if nesting.in_object() {
            at = key(bytes, at)?;
        }
    }
}
