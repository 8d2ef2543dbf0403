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

/// The next byte that is not white space, and its position.
#[inline(always)]
pub fn token(bytes: &[u8], mut at: usize) -> (u8, usize) {
    loop {
        let next = byte(bytes, at);
        if next > b' ' || !matches!(next, b' ' | b'\n' | b'\r' | b'\t') {
            return (next, at);
        }
        at += 1;
    }
}

/// The position of the next quote or backslash, or of the end. Tests eight bytes at a time.
#[inline(always)]
pub fn quote_or_backslash(bytes: &[u8], mut at: usize) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    while let Some(chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let word = u64::from_le_bytes(*chunk);
        // A byte that equals the one sought becomes zero, and subtracting one sets its top bit.
        let quotes = (word ^ (ONES * b'"' as u64)).wrapping_sub(ONES);
        let backslashes = (word ^ (ONES * b'\\' as u64)).wrapping_sub(ONES);
        let hits = (quotes | backslashes) & !word & (ONES << 7);
        if hits != 0 {
            return at + hits.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    while at < bytes.len() && !matches!(byte(bytes, at), b'"' | b'\\') {
        at += 1;
    }
    at
}

#[inline(always)]
pub fn string(bytes: &[u8], at: usize) -> Scan {
    let mut at = at + 1;
    loop {
        at = quote_or_backslash(bytes, at);
        match byte(bytes, at) {
            b'"' => return Ok(at + 1),
            b'\\' => at += 2,
            _ => return Err(at),
        }
    }
}

fn literal(bytes: &[u8], at: usize, word: &[u8]) -> Scan {
    match (at..).zip(word).find(|&(at, &b)| byte(bytes, at) != b) {
        Some((at, _)) => Err(at),
        None => Ok(at + word.len()),
    }
}

/// Takes any run of the characters of numbers. One that a rule reads is parsed then.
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
    let end = match token(bytes, at) {
        (b'"', at) => string(bytes, at)?,
        (_, at) => return Err(at),
    };
    match token(bytes, end) {
        (b':', at) => Ok(at + 1),
        (_, at) => Err(at),
    }
}

/// The brackets that are open, one bit each, so that depth costs no stack and has no limit.
#[derive(Default)]
struct Nesting {
    depth: usize,
    objects: u64,
    outer: Vec<u64>,
}

impl Nesting {
    #[inline(always)]
    fn open(&mut self, object: bool) {
        if self.depth % 64 == 63 {
            self.outer.push(self.objects);
        }
        self.depth += 1;
        self.objects = self.objects << 1 | u64::from(object);
    }

    #[inline(always)]
    fn close(&mut self) {
        self.depth -= 1;
        self.objects >>= 1;
        if self.depth % 64 == 63 {
            self.objects = self.outer.pop().unwrap_or(0);
        }
    }

    #[inline(always)]
    fn in_object(&self) -> bool {
        self.objects & 1 == 1
    }
}

pub fn value(bytes: &[u8], mut at: usize) -> Scan {
    let mut nesting = Nesting::default();
    loop {
        at = match token(bytes, at) {
            (b'"', at) => string(bytes, at)?,
            (b'{', start) => match token(bytes, start + 1) {
                (b'}', end) => end + 1,
                (_, first) => {
                    nesting.open(true);
                    at = key(bytes, first)?;
                    continue;
                }
            },
            (b'[', start) => match token(bytes, start + 1) {
                (b']', end) => end + 1,
                (_, first) => {
                    nesting.open(false);
                    at = first;
                    continue;
                }
            },
            (b't', at) => literal(bytes, at, b"true")?,
            (b'f', at) => literal(bytes, at, b"false")?,
            (b'n', at) => literal(bytes, at, b"null")?,
            (b'-' | b'0'..=b'9', at) => number(bytes, at),
            (_, at) => return Err(at),
        };
        at = loop {
            if nesting.depth == 0 {
                return Ok(at);
            }
            let (next, here) = token(bytes, at);
            match (next, nesting.in_object()) {
                (b',', true) => break key(bytes, here + 1)?,
                (b',', false) => break here + 1,
                (b'}', true) | (b']', false) => nesting.close(),
                _ => return Err(here),
            }
            at = here + 1;
        };
    }
}
