//! The brackets that are open. They are not on the call stack, so depth has no limit.

pub trait Nesting {
    /// False when there is no room for another.
    fn open(&mut self, closer: u8) -> bool;
    fn close(&mut self);
    fn is_empty(&self) -> bool;
    /// What closes the innermost.
    fn closer(&self) -> u8;
}

/// Room for 63, in a register: a leading one, and then a bit for each, which is one for an object.
pub struct Shallow(u64);

impl Default for Shallow {
    fn default() -> Self {
        Self(1)
    }
}

impl Nesting for Shallow {
    fn open(&mut self, closer: u8) -> bool {
        let has_room = self.0.leading_zeros() > 0;
        self.0 = self.0 << 1 | u64::from(closer == b'}');
        has_room
    }

    fn close(&mut self) {
        self.0 >>= 1;
    }

    fn is_empty(&self) -> bool {
        self.0 == 1
    }

    fn closer(&self) -> u8 {
        if self.0 & 1 == 1 { b'}' } else { b']' }
    }
}

impl Nesting for Vec<u8> {
    fn open(&mut self, closer: u8) -> bool {
        self.push(closer);
        true
    }

    fn close(&mut self) {
        self.pop();
    }

    fn is_empty(&self) -> bool {
        self.as_slice().is_empty()
    }

    fn closer(&self) -> u8 {
        self.last().copied().unwrap_or_default()
    }
}
